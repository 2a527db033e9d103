// Package streams lets the target's own statements do standard input and output, where that is exact.
package streams

import (
	"fmt"
	"slices"
	"strings"

	"xlate/semantic/infer"
	"xlate/semantic/ir"
	"xlate/semantic/target"
	"xlate/support/diag"
	"xlate/support/source"
)

// harmlessImports have nothing to do with standard input or output, with the order in which streams are written, or
// with how the process ends, unless they are handed a stream. Any other import might.
var harmlessImports = strings.Fields(`malloc calloc realloc free aligned_alloc posix_memalign abs labs llabs div ldiv
	atoi atol atoll atof qsort bsearch rand srand random srandom getenv time clock difftime mktime gmtime localtime
	clock_gettime gettimeofday tolower toupper sprintf snprintf vsprintf vsnprintf sscanf frexp modf ldexp abort
	__assert_fail __errno_location __ctype_b_loc __ctype_tolower_loc __ctype_toupper_loc
	isalnum isalpha isblank iscntrl isdigit isgraph islower isprint ispunct isspace isupper isxdigit
	fprintf vfprintf fputs fputc putc fwrite perror stderr`)

var inputImports = strings.Fields("scanf vscanf getchar gets stdin")

func harmless(s ir.Symbol) bool {
	name := s.Info().Name
	if f, ok := s.(*ir.Func); ok && len(f.Type.Params) > 0 &&
		(ir.IsFloat(f.Type.Params[0].Type) || ir.IsComplex(f.Type.Params[0].Type)) {
		return f.System
	}
	return s.Info().System && (strings.HasPrefix(name, "str") || strings.HasPrefix(name, "mem") ||
		slices.Contains(harmlessImports, name))
}

// streams finds out whether the target's own statements can do all of the program's standard input and output.
type streams struct {
	prints        func(*ir.PrintItem) bool
	unfolded      map[ir.Stmt]*ir.Print
	scans         map[ir.Expr]bool // the calls whose result is dropped, and the tests that one read all
	reads, writes bool
	obstacle      *diag.Note // the first
	errno         *diag.Note // an obstacle if there is a scan
}

// Unfold replaces all uses of standard input and output or none: two buffers must not mix, and libc shows a
// pending prompt before it reads. It gives the reason why each stream stays with libc. It needs the facts,
// and keeps them up to date.
func Unfold(p *ir.Program, t target.Target) (obstacles []diag.Note) {
	if p.Kind != ir.Executable || t.Prints == nil {
		return nil
	}
	s := &streams{prints: t.Prints, unfolded: map[ir.Stmt]*ir.Print{}, scans: map[ir.Expr]bool{}}
	for symbol := range p.Symbols {
		if f, ok := symbol.(*ir.Func); ok && f.Defined && (f.Exported || f.Destructor != 0) {
			s.obstruct(f.Pos, f.Name+" may run where the program does not call it")
		}
		for root := range ir.Roots(symbol) {
			ir.Walk(root, s.visit)
		}
	}
	if s.obstacle == nil && len(s.scans) > 0 {
		s.obstacle = s.errno
	}
	if s.obstacle == nil {
		s.unfold(scanner{p})
		return nil
	}
	for i, stream := range []string{"input", "output"} {
		if []bool{s.reads, s.writes}[i] {
			obstacles = append(obstacles,
				diag.Note{Pos: s.obstacle.Pos, Text: "standard " + stream + " stays with libc: " + s.obstacle.Text})
		}
	}
	return obstacles
}

func (s *streams) unfold(input scanner) {
	writer := ir.Rewriter{Stmt: func(out []ir.Stmt, stmt ir.Stmt) []ir.Stmt {
		if replacement := s.unfolded[stmt]; replacement == nil {
			out = append(out, stmt)
		} else if len(replacement.Items) > 0 {
			out = append(out, replacement)
		}
		return out
	}}
	reader := ir.Rewriter{Expr: func(x ir.Expr) ir.Expr {
		if readsByte(x) {
			return input.take(x.Position())
		}
		if !s.scans[x] {
			return x
		}
		args, _ := readCall(scanIn(x), "scanf", "fscanf")
		steps, _ := stepsOf(args) // again, as the arguments have been rewritten
		all := input.scan(x.Position(), steps)
		if test, ok := x.(*ir.Binary); ok && test.Op != ir.Eq {
			return ir.Negate(all)
		}
		return all
	}}
	for _, f := range slices.Collect(input.program.Funcs) {
		writer.Symbol(f)
		if s.reads {
			reader.Symbol(f)
		}
	}
	if s.reads {
		infer.Facts(input.program)
	}
}

func (s *streams) obstruct(pos source.Pos, reason string) {
	if s.obstacle == nil {
		s.obstacle = &diag.Note{Pos: pos, Text: reason}
	}
}

func readsByte(x ir.Expr) bool {
	args, ok := readCall(x, "getchar", "getc", "fgetc")
	return ok && len(args) == 0
}

// scanIn gives the left operand of a comparison, or else x.
func scanIn(x ir.Expr) ir.Expr {
	if test, ok := x.(*ir.Binary); ok && (test.Op == ir.Eq || test.Op == ir.Ne || test.Op == ir.Lt) {
		return test.X
	}
	return x
}

// scan notes x if it is a call of scanf or a comparison of its result, and tells whether it is.
func (s *streams) scan(x ir.Expr, dropped bool) bool {
	args, ok := readCall(scanIn(x), "scanf", "fscanf")
	if !ok {
		return false
	}
	steps, obstacle := stepsOf(args)
	if test, compared := x.(*ir.Binary); compared {
		count, _ := ir.ConstInt(test.Y)
		dropped = count > 0 && count == conversionCount(steps)
	}
	if obstacle == "" && !dropped {
		obstacle = "has a result that is used other than to test that it read all"
	}
	s.reads, s.scans[x] = true, true
	if obstacle != "" {
		s.obstruct(x.Position(), "this scanf "+obstacle)
	}
	for _, arg := range args {
		ir.Walk(arg, s.visit)
	}
	return true
}

func (s *streams) visit(n ir.Node) bool {
	if x, ok := n.(ir.Expr); ok && (readsByte(x) || s.scan(x, false)) {
		s.reads = true
		return false
	}
	switch x := n.(type) {
	case *ir.ExprStmt:
		call := droppedCall(x.X)
		if call != nil && s.scan(call, true) {
			return false
		}
		if call == nil || !writesOutput(call) {
			break
		}
		s.writes = true
		items, obstacle := itemsOf(call)
		if i := slices.IndexFunc(items, func(item *ir.PrintItem) bool { return !s.prints(item) }); i >= 0 {
			obstacle = "writes " + describeItem(items[i]) + ", which the target's own statements do not do exactly"
		}
		if obstacle != "" {
			s.obstruct(call.Pos, fmt.Sprintf("this %s %s", call.Callee().Name, obstacle))
		}
		s.unfolded[x] = &ir.Print{StmtInfo: x.StmtInfo, Items: items}
		for _, item := range items {
			ir.Walk(item, s.visit)
		}
		return false
	case *ir.Call:
		if writesOutput(x) {
			s.writes = true
			s.obstruct(x.Pos, fmt.Sprintf("this %s is part of a larger expression", x.Callee().Name))
		}
	case *ir.FuncRef:
		s.mention(x.Pos, x.Func, x.Func.Defined)
	case *ir.VarRef:
		s.mention(x.Pos, x.Var, x.Var.Defined || x.Var.Storage != ir.Global)
	}
	return true
}

func (s *streams) mention(pos source.Pos, symbol ir.Symbol, own bool) {
	name := symbol.Info().Name
	if own {
		return
	}
	s.reads = s.reads || slices.Contains(inputImports, name)
	if !harmless(symbol) {
		s.obstruct(pos, name+" may use it, or depend on its buffer")
	} else if s.errno == nil && (name == "__errno_location" || name == "perror") {
		s.errno = &diag.Note{Pos: pos, Text: "this reads errno, which scanf may set"}
	}
}

// droppedCall gives the call that is all of a statement, or nil.
func droppedCall(x ir.Expr) *ir.Call {
	if cast, ok := x.(*ir.Cast); ok {
		return droppedCall(cast.X)
	}
	call, _ := x.(*ir.Call)
	return call
}

func writesOutput(call *ir.Call) bool {
	f := call.Callee()
	if f == nil || f.Defined || len(call.Args) == 0 {
		return false
	}
	switch f.Name {
	case "printf":
		return true
	case "puts", "putchar":
		return len(call.Args) == 1
	case "fprintf":
		return len(call.Args) > 1 && isStream(call.Args[0], "stdout")
	case "fputs", "fputc", "putc":
		return len(call.Args) == 2 && isStream(call.Args[1], "stdout")
	}
	return false
}

func isStream(x ir.Expr, name string) bool {
	ref, ok := x.(*ir.VarRef)
	return ok && ref.Var.System && ref.Var.Name == name
}

func describeItem(item *ir.PrintItem) string {
	if item.Value == nil {
		return fmt.Sprintf("%q", item.Text)
	}
	return fmt.Sprintf("a %%%c conversion", item.Verb)
}
