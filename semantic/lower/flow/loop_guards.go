package flow

import (
	"xlate/semantic/analysis/holders"
	"xlate/semantic/analysis/ranges"
	"xlate/semantic/ir"
	"xlate/semantic/lower/pass"
)

// DropLoopGuards removes the test round a counted loop where no value that the program gives its limit can wrap.
//
//	if (n > 0) for i in 0 .. n - 1   becomes   for i in 0 .. n - 1
func DropLoopGuards(l *pass.Lowering) {
	var wanted []ir.Symbol
	var guarded []*ir.Func
	for f := range l.Program.Funcs {
		before := len(wanted)
		ir.EachNode(func(test *ir.If) {
			if loop := guardedBy(test); loop != nil {
				ir.Walk(loop.Limit, func(n ir.Node) bool {
					wanted = append(wanted, holders.At(n))
					return true
				})
			}
		}, f.Body)
		if len(wanted) > before {
			guarded = append(guarded, f)
		}
	}
	trusts := l.Program.Kind == ir.Executable && !l.SignedWraps
	flow := ranges.Across(holders.Analysis.Of(l.Analyses), wanted, trusts).Anywhere()
	for _, f := range guarded {
		ir.Rewriter{Stmt: func(out []ir.Stmt, s ir.Stmt) []ir.Stmt {
			if loop := guardedBy(s); loop != nil && !holdsExtreme(flow.Of(loop.Limit), loop.Limit.Type(), loop.Down) {
				s = loop
			}
			return append(out, s)
		}}.Symbol(f)
	}
}

// guardedBy gives the loop that s only keeps from running over an empty range, or nil.
func guardedBy(s ir.Stmt) *ir.Counted {
	test, _ := s.(*ir.If)
	if test == nil || test.Else != nil || len(test.Then.Stmts) != 1 {
		return nil
	}
	loop, _ := test.Then.Stmts[0].(*ir.Counted)
	if loop == nil || !loop.Exclusive || ir.HasEffects(test.Cond) ||
		!ir.Equal(test.Cond, notEmpty(loop, map[bool]ir.Op{false: ir.Lt, true: ir.Gt}[loop.Down])) {
		return nil
	}
	return loop
}
