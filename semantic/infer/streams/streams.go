// Package streams lets the target's own statements do standard input and output, where that is exact.
package streams

import (
	"fmt"
	"slices"
	"strings"

	"xlate/semantic/infer"
	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/target"
	"xlate/support/diag"
	"xlate/support/source"
)

// runtimeImports are what the targets' statements use of the C library.
var runtimeImports = strings.Fields(`stdin stdout stderr fwrite fputc putchar fflush getc fgetc ungetc flockfile
	funlockfile snprintf strlen strnlen`)

var threadStarters = strings.Fields("pthread_create thrd_create clone timer_create")

// scanWitnesses can tell scanf from the same steps done byte by byte: it sets errno, and gives up when a read is
// interrupted or would block.
var scanWitnesses = strings.Fields("__errno_location perror warn err sigaction siginterrupt fcntl ioctl")

// unfolder replaces calls one by one.
type unfolder struct {
	target.Streams
	prints   func(*ir.PrintItem) bool
	input    scanner
	threaded bool   // the program's code may run in several threads
	witness  string // one of the scanWitnesses that the program uses
	remarks  []diag.Note
}

// Unfold replaces each call that writes to a standard stream or reads from one, if the target's own statements do
// exactly the same. It gives the reason for each call that stays. It needs the facts, and keeps them up to date.
func Unfold(p *ir.Program, t target.Target) (remarks []diag.Note) {
	if p.Kind == ir.Bindings || t.Prints == nil {
		return nil
	}
	u := &unfolder{Streams: t.Streams, prints: t.Prints, input: scanner{p}, threaded: p.Kind == ir.Library}
	for symbol := range p.Symbols {
		name, linkage := symbol.Info().Name, ir.LinkageOrNone(symbol)
		if linkage.Exported && linkage.Defined && slices.Contains(runtimeImports, linkage.LinkName) {
			text := "the standard streams stay with libc: the program exports its own " + name
			return []diag.Note{{Pos: symbol.Info().Pos, Text: text}}
		}
		u.threaded = u.threaded || linkage.Exported && linkage.Defined || slices.Contains(threadStarters, name)
		if linkage.External && !linkage.Defined && slices.Contains(scanWitnesses, name) {
			u.witness = name
		}
	}
	for _, f := range slices.Collect(p.Funcs) {
		u.function(f)
	}
	infer.Facts(p)
	return u.remarks
}

func (u *unfolder) function(f *ir.Func) {
	// A scan's result may be dropped, or compared to see that it read all.
	dropped, compared := map[ir.Expr]bool{}, map[ir.Expr]bool{}
	ir.Walk(f.Body, func(n ir.Node) bool {
		switch x := n.(type) {
		case *ir.ExprStmt:
			if call, ok := withoutCasts(x.X).(*ir.Call); ok {
				dropped[call] = true
			}
		case *ir.Binary:
			if testsWholeScan(x) {
				compared[x.X] = true
			}
		}
		return true
	})
	scanned := map[ir.Expr]bool{}
	rewriter := ir.Rewriter{Stmt: u.statement, Expr: func(x ir.Expr) ir.Expr {
		if test, ok := x.(*ir.Binary); ok && scanned[test.X] {
			if test.Op == ir.Eq {
				return test.X
			}
			return ir.Negate(test.X)
		}
		call, ok := x.(*ir.Call)
		if !ok {
			return x
		}
		replacement := u.call(call, dropped[x], compared[x])
		if replacement != x && compared[x] {
			scanned[replacement] = true
		}
		return replacement
	}}
	rewriter.Symbol(f)
}

func (u *unfolder) keep(call *ir.Call, obstacle string) {
	text := fmt.Sprintf("this %s stays with libc: it %s", call.Callee().Name, obstacle)
	u.remarks = append(u.remarks, diag.Note{Pos: call.Pos, Text: text})
}

// call gives what stands for a call that reads or flushes.
func (u *unfolder) call(call *ir.Call, dropped, compared bool) ir.Expr {
	if args, ok := readCall(call, "getchar", "getc", "fgetc"); ok && len(args) == 0 {
		return operation(call.Pos, ir.ReadByte)
	}
	if args, ok := readCall(call, "scanf", "fscanf"); ok {
		return u.scan(call, args, dropped || compared)
	}
	if u.Flushes && isImport(call, "fflush") && len(call.Args) == 1 {
		if isStream(call.Args[0], "stdout") {
			return operation(call.Pos, ir.FlushOutput)
		} else if isStream(call.Args[0], "stderr") {
			return operation(call.Pos, ir.FlushErrors)
		}
	}
	if _, writes := u.outputOf(call); writes && !dropped {
		u.keep(call, "is part of a larger expression")
	}
	return call
}

func operation(pos source.Pos, op ir.BuiltinOp) ir.Expr { return build.Builtin(pos, op, ir.Int) }

func (u *unfolder) scan(call *ir.Call, args []ir.Expr, onlySuccessCounts bool) ir.Expr {
	steps, obstacle := stepsOf(args)
	switch {
	case obstacle != "":
	case !onlySuccessCounts:
		obstacle = "has a result that is used other than to test that it read all"
	case u.threaded:
		obstacle = "may share its stream with another thread"
	case u.witness != "":
		obstacle = "may fail in ways that the program sees through " + u.witness
	default:
		return u.input.scan(call.Pos, steps)
	}
	u.keep(call, obstacle)
	return call
}

// testsWholeScan tells whether test compares the result of scanf with the number of its conversions.
func testsWholeScan(test *ir.Binary) bool {
	args, scans := readCall(test.X, "scanf", "fscanf")
	if !scans || test.Op != ir.Eq && test.Op != ir.Ne && test.Op != ir.Lt {
		return false
	}
	steps, _ := stepsOf(args)
	count, _ := ir.ConstInt(test.Y)
	return count > 0 && count == conversionCount(steps)
}

// statement makes a Print of a call whose result is dropped.
func (u *unfolder) statement(out []ir.Stmt, s ir.Stmt) []ir.Stmt {
	statement, ok := s.(*ir.ExprStmt)
	if !ok {
		return append(out, s)
	}
	call, _ := withoutCasts(statement.X).(*ir.Call)
	stream, writes := u.outputOf(call)
	if !writes {
		return append(out, s)
	}
	items, obstacle := itemsOf(call)
	unfit := slices.IndexFunc(items, func(item *ir.PrintItem) bool { return !u.prints(item) })
	switch {
	case obstacle != "":
	case unfit >= 0:
		obstacle = "writes " + describeItem(items[unfit]) + ", which the target's own statements do not do exactly"
	case u.threaded && !u.AtOnce:
		obstacle = "may share its stream with another thread"
	case len(items) == 0:
		return out
	default:
		return append(out, &ir.Print{StmtInfo: statement.StmtInfo, Errors: stream == "stderr", Items: items})
	}
	u.keep(call, obstacle)
	return append(out, s)
}

func withoutCasts(x ir.Expr) ir.Expr {
	if cast, ok := x.(*ir.Cast); ok {
		return withoutCasts(cast.X)
	}
	return x
}

func isImport(call *ir.Call, names ...string) bool {
	return call != nil && call.Callee() != nil && !call.Callee().Defined && slices.Contains(names, call.Callee().Name)
}

// outputOf names the stream that a call writes to, if the target's own statements can write there.
func (u *unfolder) outputOf(call *ir.Call) (stream string, ok bool) {
	var named ir.Expr
	switch {
	case isImport(call, "printf") && len(call.Args) > 0, isImport(call, "puts", "putchar") && len(call.Args) == 1:
		return "stdout", true
	case isImport(call, "fprintf") && len(call.Args) > 1:
		named = call.Args[0]
	case isImport(call, "fputs", "fputc", "putc") && len(call.Args) == 2:
		named = call.Args[1]
	}
	if u.Errors && isStream(named, "stderr") {
		return "stderr", true
	}
	return "stdout", isStream(named, "stdout")
}

func isStream(x ir.Expr, name string) bool {
	ref, ok := x.(*ir.VarRef)
	return ok && ref.Var.System && ref.Var.Name == name
}

func describeItem(item *ir.PrintItem) string {
	if item.Value == nil {
		return fmt.Sprintf("%q", item.Text)
	}
	return "a " + item.Conversion() + " conversion"
}
