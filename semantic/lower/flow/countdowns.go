package flow

import (
	"cmp"
	"slices"

	"xlate/semantic/analysis/cfg"
	"xlate/semantic/analysis/escape"
	"xlate/semantic/analysis/liveness"
	"xlate/semantic/ir"
	"xlate/semantic/lower/pass"
)

// countdown is a loop whose test steps a variable after reading it.
type countdown struct {
	slot     *ir.Expr // of the step
	variable *ir.Var
	probe    *ir.ExprStmt // `v = v` behind the loop, which tells whether the last value is read
}

// MoveStepsIntoLoops frees the test of a While from its effect. The last line is left out where nothing reads n.
//
//	while (n--) body  becomes  while (n) { n--; body } n--;
func MoveStepsIntoLoops(_ *pass.Lowering, f *ir.Func) {
	loops := map[ir.Stmt]*countdown{}
	var escapes *escape.Facts
	var variables []*ir.Var
	ir.EachNode(func(loop *ir.While) {
		slot := stepIn(&loop.Cond)
		if slot == nil {
			return
		}
		if escapes == nil {
			escapes = escape.In(f.Body)
		}
		ref := (*slot).(*ir.IncDec).Target.(*ir.VarRef)
		if v := ref.Var; escapes.IsPrivate(v) && !ir.IsVolatile(ref) && ir.Mentions(loop.Cond, v) == 1 {
			probe := ir.Do(ir.NewAssign(ir.Clone(ref), ir.Clone(ref)))
			loops[loop], variables = &countdown{slot, v, probe}, append(variables, v)
		}
	}, f.Body)
	if len(loops) == 0 {
		return
	}
	ir.Rewriter{Stmt: func(out []ir.Stmt, s ir.Stmt) []ir.Stmt {
		if c := loops[s]; c != nil {
			return append(out, s, c.probe)
		}
		return append(out, s)
	}}.Symbol(f)
	live := liveness.Solve(cfg.New(f), variables)
	ir.Rewriter{Stmt: func(out []ir.Stmt, s ir.Stmt) []ir.Stmt {
		if len(out) == 0 || loops[out[len(out)-1]] == nil || loops[out[len(out)-1]].probe != s {
			return append(out, s)
		}
		loop := out[len(out)-1].(*ir.While)
		c := loops[loop]
		delete(loops, loop)
		return append(out, c.move(loop, live.IsDead(c.probe.X))...)
	}}.Symbol(f)
}

// stepIn finds `n--` or `n++` of an integer that must be evaluated for the test to hold, and is only tested.
func stepIn(slot *ir.Expr) *ir.Expr {
	switch x := (*slot).(type) {
	case *ir.IncDec:
		if x.Postfix && ir.IsNumber(x.T) && ir.IsNode[*ir.VarRef](x.Target) {
			return slot
		}
	case *ir.Cast:
		if !ir.IsBool(x.X.Type()) {
			return stepIn(&x.X)
		}
	case *ir.Binary:
		if x.Op == ir.LogicalAnd {
			return cmp.Or(stepIn(&x.X), stepIn(&x.Y))
		}
		if x.Op.IsComparison() && !ir.IsBool(x.X.Type()) {
			return stepIn(&x.X)
		}
	}
	return nil
}

// move gives what must follow the loop. Where the last value matters, every exit must have been through the step.
func (c *countdown) move(loop *ir.While, dead bool) []ir.Stmt {
	isOtherExit := func(n ir.Node) bool { exit, ok := n.(*ir.Break); return ok && exit.Label == loop.Label }
	isJoined := func(n ir.Node) bool { test, ok := n.(*ir.Binary); return ok && test.Op.IsLogical() }
	if !dead && (ir.Contains(loop, isOtherExit) || ir.Contains(loop.Cond, isJoined)) {
		return nil
	}
	step := ir.Do(*c.slot)
	*c.slot = ir.Ref(step.Pos, c.variable)
	at := 0
	if len(loop.Body.Stmts) > 0 && ir.IsTrailingNote(loop.Body.Stmts[0]) {
		at++
	}
	loop.Body.Stmts = slices.Insert(loop.Body.Stmts, at, ir.Stmt(step))
	if dead {
		return nil
	}
	return []ir.Stmt{ir.Clone(step)}
}
