package order

import (
	"xlate/semantic/analysis/effects"
	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/target"
)

// assignment emits x as a statement, and gives the value stored if it is wanted.
func (h *hoister) assignment(x *ir.Assign, wanted bool) ir.Expr {
	if x.Op == ir.OpNone && !wanted && h.assignInBranches(x) {
		return nil
	}
	if x.Op == ir.OpNone {
		h.orderPlain(x)
	} else {
		h.orderCompound(x)
	}
	if !wanted {
		h.emit(ir.Do(x))
		return nil
	}
	return h.storeAndKeep(x)
}

// assignInBranches turns `x = c ? a : b` into an if statement, where it does not matter when x is located.
func (h *hoister) assignInBranches(x *ir.Assign) bool {
	if !h.branches(x.Value) {
		return false
	}
	address := h.order.Address(x.Target)
	if h.OfSlots(address).Conflicts(h.Of(x.Value)) {
		return false
	}
	h.sequence(address)
	h.makeRepeatable(address)
	var flag *ir.Var
	if ref, ok := x.Target.(*ir.VarRef); ok && h.IsPrivate(ref.Var) && !ir.IsVolatile(ref) &&
		ir.Mentions(x.Value, ref.Var) == 0 {
		flag = ref.Var
	}
	h.stmts(h.distribute(x.Value, flag, func(arm ir.Expr) ir.Stmt {
		return ir.Do(ir.NewAssign(ir.Clone(x.Target), arm))
	}))
	return true
}

// orderPlain hoists out of both sides of `=`. gcc evaluates the operands of the right side, then the left side,
// and only then makes the right side's own call or load.
func (h *hoister) orderPlain(x *ir.Assign) {
	address, value := h.order.Address(x.Target), ir.ElementSlots(nil, &x.Value)
	last := ir.WithoutRelabelling(x.Value)
	_, call := last.(*ir.Call)
	switch {
	case h.order == ir.OrderLeftToRight:
		h.sequence(append(address, value...))
	case h.order == ir.OrderGCC && len(address) > 0 && (call || ir.IsLvalue(last)):
		h.kept++
		h.sequence(append(h.order.Operands(last), address...))
		h.saveConflicting(address, h.Of(last))
	default:
		h.sequence(append(value, address...))
	}
	if ir.BitFieldOf(x.Target) != nil && !h.target.Has(target.BitFields) {
		// The store will read the neighbouring bits too.
		var load effects.Set
		h.AddAccess(x.Target, &load, false)
		h.makeRepeatable(address)
		h.saveConflicting([]*ir.Expr{&x.Value}, &load)
	}
	if _, list := x.Value.(*ir.InitList); list {
		// A target may store the elements one by one.
		var store effects.Set
		h.AddAccess(x.Target, &store, true)
		if address := h.OfSlots(address); address.Acts() || store.Conflicts(address) || store.Conflicts(h.Of(x.Value)) {
			x.Value = h.save(x.Value)
		}
	}
}

// orderCompound hoists out of both sides of `op=`, and spells the operation out unless it can stay.
func (h *hoister) orderCompound(x *ir.Assign) {
	address := h.order.Address(x.Target)
	var load effects.Set
	h.AddAccess(x.Target, &load, false)
	if h.order == ir.OrderLeftToRight && load.Conflicts(h.Of(x.Value)) {
		h.sequence(address)
		h.makeRepeatable(address)
		h.saveConflicting(address, h.Of(x.Value))
		spellOut(x)
		x.Value = h.value(x.Value)
		return
	}
	if h.order == ir.OrderRightToLeft || h.order == ir.OrderGCC && ir.HasEffects(x.Value) {
		h.sequence(append([]*ir.Expr{&x.Value}, address...))
	} else {
		h.sequence(append(address, &x.Value))
	}
	h.makeRepeatable(address)
	h.saveConflicting([]*ir.Expr{&x.Value}, &load)
	switch t := ir.Unqualified(x.Target.Type()); {
	case h.sparing:
	case ir.BitFieldOf(x.Target) != nil || ir.IsBool(t):
		spellOut(x)
	case ir.IsPointer(t) || ir.Identical(x.Compute, t):
	case build.WrapsAlike(x.Op) && ir.IsInteger(t) && ir.IsInteger(x.Compute):
		x.Compute, x.Value, x.Wraps = t, ir.Convert(x.Value, t), true
	default:
		spellOut(x)
	}
}

// spellOut turns `x op= y` into `x = x op y`. The target must be repeatable.
func spellOut(x *ir.Assign) {
	x.Value, x.Op, x.Compute = build.Updated(x, ir.Clone(x.Target), x.Value), ir.OpNone, nil
}

// saveConflicting evaluates those slots now that the other effects could affect or be affected by.
func (h *hoister) saveConflicting(slots []*ir.Expr, other *effects.Set) {
	for _, slot := range slots {
		if h.Of(*slot).Conflicts(other) {
			*slot = h.save(*slot)
		}
	}
}

// makeRepeatable evaluates those slots now that would be wrong or slow to evaluate twice.
func (h *hoister) makeRepeatable(slots []*ir.Expr) {
	costly := func(n ir.Node) bool {
		switch x := n.(type) {
		case *ir.Call:
			f := x.Callee()
			return f == nil || f.Origin == nil && h.OfCallee(f) != effects.TouchesNothing
		case *ir.BlockExpr:
			return true
		}
		return false
	}
	for _, slot := range slots {
		if ir.HasEffects(*slot) && (ir.Contains(*slot, costly) || h.Of(*slot).Acts()) {
			*slot = h.save(*slot)
		}
	}
}

// storeAndKeep emits the hoisted assignment x and gives its value.
func (h *hoister) storeAndKeep(x *ir.Assign) ir.Expr {
	address := h.order.Address(x.Target)
	var store effects.Set
	h.AddAccess(x.Target, &store, true)
	bitField := ir.BitFieldOf(x.Target) != nil
	if x.Op == ir.OpNone && !bitField && ir.IsLiteral(x.Value) {
		h.emit(ir.Do(x))
		return ir.Clone(x.Value)
	}
	if located := h.OfSlots(address); bitField ||
		!ir.IsVolatile(x.Target) && !located.Acts() && !located.Conflicts(&store) {
		h.makeRepeatable(address)
		h.saveConflicting(address, &store)
		h.emit(ir.Do(x))
		if ir.IsVolatile(x.Target) {
			return h.save(ir.Clone(x.Target))
		}
		return ir.Clone(x.Target)
	}
	if x.Op != ir.OpNone {
		spellOut(x)
	}
	if ref, ok := x.Value.(*ir.VarRef); !ok || !h.IsPrivate(ref.Var) || ir.IsVolatile(ref) ||
		h.Of(ref).Conflicts(&store) {
		x.Value = h.save(x.Value)
	}
	h.emit(ir.Do(x))
	return ir.Clone(x.Value)
}

// stepValue emits a ++ or -- whose value is used, and gives that value.
func (h *hoister) stepValue(x *ir.IncDec) ir.Expr {
	assign := build.StepAssignment(x)
	if !x.Postfix {
		return h.assignment(assign, true)
	}
	address := h.order.Address(x.Target)
	h.sequence(address)
	if h.late[x] {
		h.pending = append(h.pending, x)
		return ir.Clone(x.Target)
	}
	h.makeRepeatable(address)
	old := h.save(ir.Clone(x.Target))
	if ir.IsVolatile(x.Target) {
		assign = ir.NewAssign(x.Target, build.Updated(assign, ir.Clone(old), assign.Value))
	}
	h.assignment(assign, false)
	return old
}

// fullExpression runs work, which emits the statement that holds x, and then the steps that could wait for it.
// That is how `*p++ = c` needs no temporary.
func (h *hoister) fullExpression(x ir.Expr, work func()) {
	late, pending := h.late, h.pending
	h.late, h.pending = h.lateSteps(x), nil
	work()
	for _, step := range h.pending {
		h.assignment(build.StepAssignment(step), false)
	}
	h.late, h.pending = late, pending
}

// lateSteps finds the x++ and x-- that nothing else in the full expression can notice.
func (h *hoister) lateSteps(full ir.Expr) map[*ir.IncDec]bool {
	var late map[*ir.IncDec]bool
	var search func(ir.Expr)
	search = func(x ir.Expr) {
		for _, slot := range h.order.Operands(x) {
			if step, ok := (*slot).(*ir.IncDec); ok && step.Postfix && h.canWait(step, full) {
				if late == nil {
					late = map[*ir.IncDec]bool{}
				}
				late[step] = true
			}
			search(*slot)
		}
	}
	if !h.sparing {
		search(full)
	}
	if step, ok := full.(*ir.IncDec); ok && step.Postfix && !h.sparing && h.canWait(step, full) {
		late = map[*ir.IncDec]bool{step: true}
	}
	return late
}

// canWait counts on C's rule that no other operand touches the object by another name, though a call may.
func (h *hoister) canWait(step *ir.IncDec, full ir.Expr) bool {
	if ir.HasEffects(step.Target) {
		return false
	}
	var store effects.Set
	h.AddAccess(step.Target, &store, true)
	address := h.OfSlots(h.order.Address(step.Target))
	return !ir.Contains(full, func(n ir.Node) bool {
		var other effects.Set
		switch n := n.(type) {
		case *ir.BlockExpr:
			return true
		case *ir.InitList:
			return !h.IsPrivate(ir.RootVar(step.Target))
		case *ir.Call, *ir.Builtin:
			h.AddStep(n, &other)
			return other.Conflicts(&store) || other.Conflicts(address)
		case *ir.Assign, *ir.IncDec:
			h.AddStep(n, &other)
			return n != ir.Node(step) && other.Conflicts(address)
		case *ir.VarRef, *ir.Member, *ir.Index, *ir.Deref:
			return n != ir.Node(step.Target) && ir.Equal(n, step.Target)
		}
		return false
	})
}
