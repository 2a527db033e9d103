package infer

import (
	"fmt"
	"slices"
	"strings"

	"xlate/internal/diag"
	"xlate/internal/source"
	"xlate/semantic/ir"
)

// harmlessImports have nothing to do with standard output, with the order in which streams are written, or with
// how the process ends, unless they are handed a stream. Any other import might.
var harmlessImports = strings.Fields(`malloc calloc realloc free aligned_alloc posix_memalign abs labs llabs div ldiv
	atoi atol atoll atof qsort bsearch rand srand random srandom getenv time clock difftime mktime gmtime localtime
	clock_gettime gettimeofday tolower toupper sprintf snprintf vsprintf vsnprintf sscanf frexp modf ldexp abort
	__assert_fail __errno_location __ctype_b_loc __ctype_tolower_loc __ctype_toupper_loc
	isalnum isalpha isblank iscntrl isdigit isgraph islower isprint ispunct isspace isupper isxdigit
	fprintf vfprintf fputs fputc putc fwrite perror stderr`)

var inputImports = strings.Fields("scanf vscanf getchar gets stdin")

func harmless(s ir.Symbol) bool {
	name := s.Info().Name
	if f, ok := s.(*ir.Func); ok && len(f.Type.Params) > 0 && (ir.IsFloat(f.Type.Params[0].Type) || ir.IsComplex(f.Type.Params[0].Type)) {
		return f.System
	}
	return s.Info().System && (strings.HasPrefix(name, "str") || strings.HasPrefix(name, "mem") || slices.Contains(harmlessImports, name))
}

// streams finds out whether the target's own statements can do all of the program's standard output.
type streams struct {
	prints        func(*ir.PrintItem) bool
	unfolded      map[ir.Stmt]*ir.Print
	writes        bool
	output, input *diag.Note // the first obstacle for each
}

// unfoldIO replaces all writes to standard output or none, so that two buffers never mix.
func unfoldIO(p *ir.Program, prints func(*ir.PrintItem) bool) (obstacles []diag.Note) {
	if p.Kind != ir.Executable {
		return nil
	}
	s := &streams{prints: prints, unfolded: map[ir.Stmt]*ir.Print{}}
	for symbol := range p.Symbols {
		if f, ok := symbol.(*ir.Func); ok && f.Defined && (f.Exported || f.Destructor != 0) {
			s.obstruct(f.Pos, f.Name+" may run where the program does not call it")
		}
		for root := range ir.Roots(symbol) {
			ir.Walk(root, s.visit)
		}
	}
	if s.input != nil {
		obstacles = append(obstacles, *s.input)
	}
	if s.output != nil {
		if s.writes {
			obstacles = append(obstacles, *s.output)
		}
		return obstacles
	}
	for f := range p.Funcs {
		ir.Rewriter{Stmt: func(out []ir.Stmt, stmt ir.Stmt) []ir.Stmt {
			if replacement := s.unfolded[stmt]; replacement == nil {
				out = append(out, stmt)
			} else if len(replacement.Items) > 0 {
				out = append(out, replacement)
			}
			return out
		}}.Symbol(f)
	}
	return obstacles
}

func (s *streams) obstruct(pos source.Pos, reason string) {
	if s.output == nil {
		s.output = &diag.Note{Pos: pos, Text: "standard output stays with libc: " + reason}
	}
}

func (s *streams) visit(n ir.Node) bool {
	switch x := n.(type) {
	case *ir.ExprStmt:
		call := droppedCall(x.X)
		if call == nil || !writesOutput(call) {
			break
		}
		s.writes = true
		items, obstacle := itemsOf(call)
		if i := slices.IndexFunc(items, func(item *ir.PrintItem) bool { return !s.prints(item) }); i >= 0 {
			obstacle = "writes " + describe(items[i]) + ", which the target's own statements do not do exactly"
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
	switch {
	case own || harmless(symbol):
	case slices.Contains(inputImports, name):
		// On malformed input, and in what they leave unread, the targets' statements all differ from libc's.
		if s.input == nil {
			s.input = &diag.Note{Pos: pos, Text: "standard input stays with libc: the target's own statements do not read exactly as " + name + " does"}
		}
		s.obstruct(pos, "libc shows a pending prompt before it reads with "+name)
	default:
		s.obstruct(pos, name+" may use it, or depend on its buffer")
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
		return len(call.Args) > 1 && isStdout(call.Args[0])
	case "fputs", "fputc", "putc":
		return len(call.Args) == 2 && isStdout(call.Args[1])
	}
	return false
}

func isStdout(x ir.Expr) bool {
	ref, ok := x.(*ir.VarRef)
	return ok && ref.Var.System && ref.Var.Name == "stdout"
}

func describe(item *ir.PrintItem) string {
	if item.Value == nil {
		return fmt.Sprintf("%q", item.Text)
	}
	return fmt.Sprintf("a %%%c conversion", item.Verb)
}
