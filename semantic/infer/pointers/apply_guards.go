package pointers

import (
	"slices"

	"xlate/semantic/analysis/cfg"
	"xlate/semantic/ir"
)

// guarded rewrites the test and the body of an if or a while. Where the test is that an optional variable is not null,
// the body starts by unwrapping it once.
func (a *applier) guarded(cond *ir.Expr, body *ir.Block) {
	v, holdsIfNull := nullTest(*cond)
	var view *ir.Declare
	var advance *ir.Assign
	if v != nil && !holdsIfNull {
		view, advance = a.unwrapped(v, body)
	}
	if *cond != nil {
		*cond = a.value(*cond)
	}
	if view == nil {
		body.Stmts = a.list(body.Stmts)
		return
	}
	a.standIns[v], a.advances[advance] = ir.Ref(v.Pos, view.Var), true
	body.Stmts = ir.Prepend(a.list(body.Stmts), view)
	delete(a.standIns, v)
}

// ruledOut gives the variables that cannot be null after s, because it leaves if they are.
func ruledOut(s ir.Stmt) (variables []*ir.Var) {
	test, ok := s.(*ir.If)
	if !ok || test.Else != nil || !cfg.EndsInJump(test.Then) || ir.Contains(test.Cond, ir.IsNode[*ir.Assign]) {
		return nil
	}
	for pending := []ir.Expr{test.Cond}; len(pending) > 0; pending = pending[1:] {
		if either, ok := pending[0].(*ir.Binary); ok && either.Op == ir.LogicalOr {
			pending = append(pending, either.X, either.Y)
		} else if v, holdsIfNull := nullTest(pending[0]); v != nil && holdsIfNull {
			variables = append(variables, v)
		}
	}
	return variables
}

func isAlternative(cond ir.Expr) bool {
	either, ok := cond.(*ir.Binary)
	return ok && either.Op == ir.LogicalOr
}

// firstAlternative gives the place of a in `a || b || c`.
func firstAlternative(cond *ir.Expr) *ir.Expr {
	for isAlternative(*cond) {
		cond = &(*cond).(*ir.Binary).X
	}
	return cond
}

// isLoneReturn tells whether b is short enough to stand twice.
func isLoneReturn(b *ir.Block) bool {
	if len(b.Stmts) != 1 {
		return false
	}
	exit, ok := b.Stmts[0].(*ir.Return)
	if !ok || exit.Value == nil {
		return ok
	}
	_, number := ir.ConstInt(exit.Value)
	return number || ir.IsNullPointer(exit.Value)
}

// takeFirstAlternative leaves `if (b) return;` of `if (a || b) return;`, and gives `if (a) return;`.
func takeFirstAlternative(test *ir.If) *ir.If {
	slot := &test.Cond
	for isAlternative((*slot).(*ir.Binary).X) {
		slot = &(*slot).(*ir.Binary).X
	}
	either := (*slot).(*ir.Binary)
	*slot = either.Y
	return &ir.If{StmtInfo: test.StmtInfo, Cond: either.X, Then: ir.Clone(test.Then)}
}

// joinAlternatives undoes takeFirstAlternative where nothing has come between the two tests.
func joinAlternatives(list []ir.Stmt) []ir.Stmt {
	for i := len(list) - 2; i >= 0; i-- {
		first, _ := list[i].(*ir.If)
		second, _ := list[i+1].(*ir.If)
		if first == nil || second == nil || first.Pos != second.Pos || first.Else != nil || second.Else != nil ||
			!isLoneReturn(first.Then) || !isLoneReturn(second.Then) || !ir.Equal(first.Then, second.Then) {
			continue
		}
		slot := firstAlternative(&second.Cond)
		*slot = ir.NewBinary(ir.LogicalOr, first.Cond, *slot)
		list = slices.Delete(list, i, i+1)
	}
	return list
}

// unwrapForRest unwraps v once for the rest of a block, or gives nil. The caller ends its stand-in.
func (a *applier) unwrapForRest(v *ir.Var, rest []ir.Stmt) *ir.Declare {
	view, advance := a.unwrapped(v, ir.NewBlock(v.Pos, rest...))
	if view != nil {
		a.standIns[v], a.advances[advance] = ir.Ref(v.Pos, view.Var), true
	}
	return view
}

// unwrapped declares what stands for v in body, or gives nil if the borrow check has seen something else. The body
// may end by advancing v.
func (a *applier) unwrapped(v *ir.Var, body *ir.Block) (view *ir.Declare, advance *ir.Assign) {
	own := ir.PointerOf(v.Type)
	if !own.Optional || v.AddressTaken || ir.IsStatic(v) || a.standIns[v] != nil || a.isBaseOfCursor(v) {
		return nil, nil
	}
	if last := ir.LastCode(body.Stmts); last >= 0 && !isMutable(own) {
		if assigned, _ := ir.WholeAssignment(body.Stmts[last]); assigned == v {
			advance = body.Stmts[last].(*ir.ExprStmt).X.(*ir.Assign)
		}
	}
	uses, write, fits := 0, false, true
	ir.Walk(body, func(n ir.Node) bool {
		for _, e := range a.events[a.spans[n].from:a.spans[n].to] {
			if p := e.target(); p == nil || p.root != v || n == advance && len(p.steps) == 0 {
				continue
			}
			_, written := a.touch(e)
			uses, write, fits = uses+1, write || written, fits && fitsView(e, isMutable(own))
		}
		return true
	})
	if uses == 0 || !fits {
		return nil, nil
	}
	init := required(ir.Unwrap, a.viewed(pointer{form: held, base: ir.Ref(v.Pos, v)}, write))
	shadow := &ir.Var{
		SymbolInfo: ir.SymbolInfo{Name: v.Name, Pos: v.Pos, Invented: true}, Type: init.Type(), Shadows: v,
		Beside: advance != nil,
	}
	return declare(shadow, init), advance
}

// fitsView tells whether an event can go through a borrow of its variable instead.
func fitsView(e event, exclusive bool) bool {
	steps, f := e.target().steps, e.flow
	switch {
	case f == nil:
		return len(steps) > 0
	case len(steps) == 1 && (f.use != isStored || f.narrows || f.moves()):
		return false
	case !exclusive || f.moves() || f.use != isStored:
		return true
	}
	return f.call != nil && !f.call.lendsFrom(f.argument)
}

// giveUpParameters uses an optional parameter itself where it is borrowed for the last time.
func giveUpParameters(f *ir.Func) {
	for _, param := range f.Params {
		own := ir.PointerOf(param.Type)
		if ir.IsSafePointer(param.Type) && own.Optional && isMutable(own) && !ir.IsOwner(own) {
			giveUp(param, f.Body)
		}
	}
}

func giveUp(v *ir.Var, b *ir.Block) {
	for _, s := range slices.Backward(b.Stmts) {
		mentions := ir.Mentions(ir.NewBlock(v.Pos, s), v)
		if _, loop := ir.LoopOf(s); mentions == 0 {
			continue
		} else if loop != nil {
			return
		}
		if branches := blocksOf(s); len(branches) > 0 {
			for _, branch := range branches {
				giveUp(v, branch)
			}
		} else if mentions == 1 && !ir.Contains(s, ir.IsNode[*ir.BlockExpr]) && !updatesThrough(s, v) {
			ir.Rewriter{Expr: func(e ir.Expr) ir.Expr {
				if view, ok := e.(*ir.PointerOp); ok && view.Step == ir.View && isMutable(ir.PointerOf(view.T)) &&
					ir.RefersTo(view.Args[0].(*ir.Borrow).X, v) {
					return ir.Ref(view.Pos, v)
				}
				return e
			}}.Below(s)
		}
		return
	}
}

// updatesThrough finds `*v += n`, whose target stands twice where the operator has no compound form.
func updatesThrough(s ir.Stmt, v *ir.Var) bool {
	return ir.Contains(s, func(n ir.Node) bool {
		update, ok := n.(*ir.Assign)
		return ok && update.Op != ir.OpNone && ir.Mentions(update.Target, v) > 0
	})
}
