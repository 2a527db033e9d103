package flow

import (
	"math/big"
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
)

// counters recognises the counted loops of one function.
type counters struct {
	*scopes
	exclusive bool // the target has exclusive ranges
	// loops holds those that start by setting a variable which is dead outside such loops.
	loops    map[*ir.For]*ir.Var
	jumps    map[*ir.Label]int
	replaced map[*ir.Var]bool
}

func newCounters(f *ir.Func, exclusive bool) *counters {
	c := &counters{
		scopes: newScopes(f.Body), exclusive: exclusive,
		loops: map[*ir.For]*ir.Var{}, jumps: map[*ir.Label]int{}, replaced: map[*ir.Var]bool{},
	}
	if ir.HoldsSetJump(f.Body) {
		return c
	}
	ir.EachNode(func(jump *ir.Goto) { c.jumps[jump.Label]++ }, f.Body)
	ir.EachNode(func(address *ir.LabelAddress) { c.jumps[address.Label]++ }, f.Body)
	covered := map[*ir.Var]int{}
	nested := map[*ir.Var]bool{} // one such loop goes on with what another leaves in it
	ir.EachNode(func(loop *ir.For) {
		v, from := firstValue(loop)
		if v == nil || ir.Mentions(from, v) > 0 || c.entered(loop.Body) {
			return
		}
		c.loops[loop] = v
		covered[v] += ir.Mentions(loop, v)
		ir.EachNode(func(inner *ir.For) {
			if other, _ := firstValue(inner); other == v {
				nested[v] = true
			}
		}, loop.Body)
	}, f.Body)
	for loop, v := range c.loops {
		declared := ir.IsNode[*ir.Declare](loop.Init[len(loop.Init)-1])
		if !declared && (nested[v] || covered[v] != c.uses[v]) {
			delete(c.loops, loop)
		}
	}
	return c
}

// firstValue gives the variable that the last statement of the loop's Init sets, and its value.
func firstValue(loop *ir.For) (*ir.Var, ir.Expr) {
	if len(loop.Init) == 0 {
		return nil, nil
	}
	last := loop.Init[len(loop.Init)-1]
	if d, ok := last.(*ir.Declare); ok && d.Init != nil {
		return d.Var, d.Init
	}
	return ir.WholeAssignment(last)
}

// entered tells whether a jump from outside leads into body.
func (c *counters) entered(body *ir.Block) bool {
	inside := map[*ir.Label]int{}
	ir.EachNode(func(jump *ir.Goto) { inside[jump.Label]++ }, body)
	entered := holdsCase(body)
	ir.EachNode(func(mark *ir.Mark) { entered = entered || inside[mark.Label] != c.jumps[mark.Label] }, body)
	return entered
}

// counted gives the statements that replace loop, or nil if it does not just count.
func (c *counters) counted(loop *ir.For) []ir.Stmt {
	v := c.loops[loop]
	test, _ := loop.Cond.(*ir.Binary)
	if v == nil || test == nil || !c.mayCount(v) || !ir.RefersTo(test.X, v) || ir.Mentions(test.Y, v) > 0 {
		return nil
	}
	_, from := firstValue(loop)
	result := &ir.Counted{
		StmtInfo: loop.StmtInfo, Label: loop.Label, Var: v, From: from, Limit: test.Y, Body: loop.Body,
		Down: test.Op == ir.Gt || test.Op == ir.Ge, Exclusive: test.Op == ir.Lt || test.Op == ir.Gt,
	}
	writes := writesOf(loop.Body)
	if test.Op < ir.Lt || test.Op > ir.Ge || !stepsByOne(loop.Post, v, result.Down) || writes.vars[v] ||
		ir.HasEffects(from) || !c.invariant(test.Y, writes) {
		return nil
	}
	// An inclusive test against the type's last value always holds. Overflow is undefined, so only unsigned
	// counters may rely on that.
	if !result.Exclusive && !ir.IsSigned(v.Type) && mayBeExtreme(result.Limit, !result.Down) {
		return nil
	}
	var s ir.Stmt = result
	if result.Exclusive && !c.exclusive && mayBeExtreme(result.Limit, result.Down) {
		reversed := map[ir.Op]ir.Op{ir.Lt: ir.Gt, ir.Gt: ir.Lt}[test.Op]
		guard := ir.NewBinary(reversed, ir.Clone(result.Limit), ir.Clone(from))
		if ir.IsLiteral(result.Limit) {
			guard.Op, guard.X, guard.Y = test.Op, guard.Y, guard.X
		}
		c.count(guard)
		s = build.IfThen(guard, result)
	}
	last := len(loop.Init) - 1
	if !ir.IsNode[*ir.Declare](loop.Init[last]) {
		c.giveOwnVariable(result)
	}
	return append(loop.Init[:last], s)
}

func (c *counters) mayCount(v *ir.Var) bool {
	_, enum := ir.Under(v.Type).(*ir.Enum)
	size := ir.Size(v.Type)
	return v.Storage == ir.Automatic && v.Cleanup == nil && !c.escapes.Addressed(v) && ir.QualsOf(v.Type) == 0 &&
		ir.IsInteger(v.Type) && !enum && (size == ir.Int.Size || size == ir.Long.Size)
}

func stepsByOne(post ir.Expr, v *ir.Var, down bool) bool {
	switch step := post.(type) {
	case *ir.IncDec:
		return ir.RefersTo(step.Target, v) && step.Decrement == down
	case *ir.Assign:
		amount, known := ir.ConstInt(step.Value)
		return ir.RefersTo(step.Target, v) && known && amount == 1 &&
			(step.Op == ir.Add && !down || step.Op == ir.Sub && down)
	}
	return false
}

// mayBeExtreme tells whether x may be the greatest value of its type, or else the least.
func mayBeExtreme(x ir.Expr, greatest bool) bool {
	t := x.Type()
	if value, known := ir.ConstBig(x); known {
		step := big.NewInt(-1)
		if greatest {
			step.Neg(step)
		}
		next, bits := step.Add(step, value), int(ir.Size(t)*8)
		if ir.IsSigned(t) {
			return next.BitLen() >= bits
		}
		return next.Sign() < 0 || next.BitLen() > bits
	}
	cast, ok := x.(*ir.Cast)
	widened := ok && ir.IsInteger(cast.X.Type()) && ir.Size(cast.X.Type()) < ir.Size(t) && ir.Holds(t, cast.X.Type())
	return !widened || !greatest && !ir.IsSigned(t)
}

// stores is what a loop's body may change.
type stores struct {
	vars     map[*ir.Var]bool
	indirect bool // it stores through a pointer or a reference
	calls    bool
}

func writesOf(body *ir.Block) stores {
	w := stores{vars: map[*ir.Var]bool{}}
	ir.Walk(body, func(n ir.Node) bool {
		switch x := n.(type) {
		case *ir.Call, *ir.Builtin:
			w.calls = true
		case *ir.Assign, *ir.IncDec, *ir.Borrow:
			if borrow, ok := x.(*ir.Borrow); !ok || borrow.Write {
				v := ir.RootVar(ir.PlaceOf(x))
				w.vars[v] = true
				w.indirect = w.indirect || v == nil || v.Passing != ir.ByValue
			}
		}
		return true
	})
	return w
}

// invariant tells whether x has no effects and the same value in every round.
func (c *counters) invariant(x ir.Expr, w stores) bool {
	shared := func(v *ir.Var) bool { return ir.IsStatic(v) || c.escapes.Addressed(v) || v.Passing != ir.ByValue }
	memoryChanges := w.calls || w.indirect
	for v := range w.vars {
		memoryChanges = memoryChanges || v != nil && shared(v)
	}
	steady := !ir.HasEffects(x)
	ir.Walk(x, func(n ir.Node) bool {
		switch e := n.(type) {
		case *ir.SizeOf:
			return false
		case *ir.VarRef, *ir.Deref, *ir.Index:
			v := ir.RootVar(e.(ir.Expr))
			steady = steady && !w.vars[v] && (!memoryChanges || v != nil && !shared(v))
		}
		return steady
	})
	return steady
}

// giveOwnVariable replaces a variable that was declared outside the loop.
func (c *counters) giveOwnVariable(loop *ir.Counted) {
	outer := loop.Var
	own := *outer
	loop.Var, c.replaced[outer] = &own, true
	ir.EachNode(func(ref *ir.VarRef) {
		if ref.Var == outer {
			ref.Var = &own
		}
	}, loop.Body)
}

// dropReplaced removes the declarations of the counters that no loop needs any more.
func (c *counters) dropReplaced(f *ir.Func) {
	if len(c.replaced) == 0 {
		return
	}
	uses := newScopes(f.Body).uses
	ir.EachList(f.Body, func(list []ir.Stmt) []ir.Stmt {
		for i, s := range list {
			if d, ok := s.(*ir.Declare); ok && c.replaced[d.Var] && uses[d.Var] == 0 &&
				(d.Init == nil || !ir.HasEffects(d.Init)) {
				list[i] = nil
				if i+1 < len(list) && ir.IsTrailingNote(list[i+1]) {
					list[i+1].(*ir.Note).Trailing = i > 0 && list[i-1] != nil &&
						list[i-1].Position().Line() == d.Pos.Line()
				}
			}
		}
		return slices.DeleteFunc(list, func(s ir.Stmt) bool { return s == nil })
	})
}
