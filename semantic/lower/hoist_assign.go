package lower

import (
	"xlate/semantic/ir"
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
	address := h.order.address(x.Target)
	if h.ofSlots(address).conflicts(h.of(x.Value)) {
		return false
	}
	h.sequence(address)
	h.makeRepeatable(address)
	var flag *ir.Var
	if ref, ok := x.Target.(*ir.VarRef); ok && h.isPrivate(ref.Var) && !isVolatile(ref) &&
		mentions(x.Value, ref.Var) == 0 {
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
	address, value := h.order.address(x.Target), elementSlots(nil, &x.Value)
	last := withoutRelabelling(x.Value)
	_, call := last.(*ir.Call)
	switch {
	case h.order == OrderLeftToRight:
		h.sequence(append(address, value...))
	case h.order == OrderGCC && len(address) > 0 && (call || ir.IsLvalue(last)):
		h.kept++
		h.sequence(append(h.order.operands(last), address...))
		h.saveConflicting(address, h.of(last))
	default:
		h.sequence(append(value, address...))
	}
	if ir.BitFieldOf(x.Target) != nil && !h.target.Has(target.BitFields) {
		// The store will read the neighbouring bits too.
		var load effects
		h.access(x.Target, &load, false)
		h.makeRepeatable(address)
		h.saveConflicting([]*ir.Expr{&x.Value}, &load)
	}
	if _, list := x.Value.(*ir.InitList); list {
		// A target may store the elements one by one.
		var store effects
		h.access(x.Target, &store, true)
		if address := h.ofSlots(address); address.acts() || store.conflicts(address) || store.conflicts(h.of(x.Value)) {
			x.Value = h.save(x.Value)
		}
	}
}

// orderCompound hoists out of both sides of `op=`, and spells the operation out unless it can stay.
func (h *hoister) orderCompound(x *ir.Assign) {
	address := h.order.address(x.Target)
	var load effects
	h.access(x.Target, &load, false)
	if h.order == OrderLeftToRight && load.conflicts(h.of(x.Value)) {
		h.sequence(address)
		h.makeRepeatable(address)
		h.saveConflicting(address, h.of(x.Value))
		spellOut(x)
		x.Value = h.value(x.Value)
		return
	}
	if h.order == OrderRightToLeft || h.order == OrderGCC && ir.HasEffects(x.Value) {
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
	case wrapsAlike(x.Op) && ir.IsInteger(t) && ir.IsInteger(x.Compute):
		x.Compute, x.Value = t, ir.Convert(x.Value, t)
	default:
		spellOut(x)
	}
}

// wrapsAlike tells whether the low bits of the result depend only on the low bits of the operands.
func wrapsAlike(op ir.Op) bool {
	return op == ir.Add || op == ir.Sub || op == ir.Mul || op == ir.And || op == ir.Or || op == ir.Xor
}

// spellOut turns `x op= y` into `x = x op y`. The target must be repeatable.
func spellOut(x *ir.Assign) {
	x.Value, x.Op, x.Compute = updated(x, ir.Clone(x.Target), x.Value), ir.OpNone, nil
}

// updated gives what the compound assignment x stores, given the values of its two sides.
func updated(x *ir.Assign, old, operand ir.Expr) ir.Expr {
	t := ir.Unqualified(x.Target.Type())
	if ir.IsPointer(t) {
		return &ir.Offset{ExprInfo: ir.At(x.Pos, t), Ptr: old, Count: operand, Subtract: x.Op == ir.Sub}
	}
	compute := ir.Promoted(x.Compute) // it may have been narrowed to the target's type
	if !x.Op.IsShift() {
		operand = ir.Convert(operand, compute)
	}
	return ir.Convert(ir.NewBinary(x.Op, ir.Convert(old, compute), operand), t)
}

// saveConflicting evaluates those slots now that the other effects could affect or be affected by.
func (h *hoister) saveConflicting(slots []*ir.Expr, other *effects) {
	for _, slot := range slots {
		if h.of(*slot).conflicts(other) {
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
			return f == nil || f.Origin == nil && h.ofCallee(f) != touchesNothing
		case *ir.BlockExpr:
			return true
		}
		return false
	}
	for _, slot := range slots {
		if ir.HasEffects(*slot) && (contains(*slot, costly) || h.of(*slot).acts()) {
			*slot = h.save(*slot)
		}
	}
}

// storeAndKeep emits the hoisted assignment x and gives its value.
func (h *hoister) storeAndKeep(x *ir.Assign) ir.Expr {
	address := h.order.address(x.Target)
	var store effects
	h.access(x.Target, &store, true)
	bitField := ir.BitFieldOf(x.Target) != nil
	if x.Op == ir.OpNone && !bitField && isLiteral(x.Value) {
		h.emit(ir.Do(x))
		return ir.Clone(x.Value)
	}
	if located := h.ofSlots(address); bitField ||
		!isVolatile(x.Target) && !located.acts() && !located.conflicts(&store) {
		h.makeRepeatable(address)
		h.saveConflicting(address, &store)
		h.emit(ir.Do(x))
		if isVolatile(x.Target) {
			return h.save(ir.Clone(x.Target))
		}
		return ir.Clone(x.Target)
	}
	if x.Op != ir.OpNone {
		spellOut(x)
	}
	if ref, ok := x.Value.(*ir.VarRef); !ok || !h.isPrivate(ref.Var) || isVolatile(ref) || h.of(ref).conflicts(&store) {
		x.Value = h.save(x.Value)
	}
	h.emit(ir.Do(x))
	return ir.Clone(x.Value)
}

func isLiteral(x ir.Expr) bool {
	switch x.(type) {
	case *ir.IntLit, *ir.FloatLit, *ir.Null, *ir.ConstRef:
		return true
	}
	return false
}

// stepAssignment gives `x += 1` or `x -= 1`.
func stepAssignment(x *ir.IncDec) *ir.Assign {
	t := ir.Unqualified(x.Target.Type())
	assign := &ir.Assign{
		ExprInfo: ir.At(x.Pos, t), Op: ir.Add, Target: x.Target, Value: ir.NewInt(x.Pos, ir.Int, 1), Compute: t,
	}
	if x.Decrement {
		assign.Op = ir.Sub
	}
	if !ir.IsPointer(t) {
		assign.Compute = ir.Promoted(t)
		assign.Value = ir.Convert(assign.Value, assign.Compute)
	}
	return assign
}

// stepValue emits a ++ or -- whose value is used, and gives that value.
func (h *hoister) stepValue(x *ir.IncDec) ir.Expr {
	assign := stepAssignment(x)
	if !x.Postfix {
		return h.assignment(assign, true)
	}
	address := h.order.address(x.Target)
	h.sequence(address)
	if h.late[x] {
		h.pending = append(h.pending, x)
		return ir.Clone(x.Target)
	}
	h.makeRepeatable(address)
	old := h.save(ir.Clone(x.Target))
	if isVolatile(x.Target) {
		assign = ir.NewAssign(x.Target, updated(assign, ir.Clone(old), assign.Value))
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
		h.assignment(stepAssignment(step), false)
	}
	h.late, h.pending = late, pending
}

// lateSteps finds the x++ and x-- that nothing else in the full expression can notice.
func (h *hoister) lateSteps(full ir.Expr) map[*ir.IncDec]bool {
	var late map[*ir.IncDec]bool
	var search func(ir.Expr)
	search = func(x ir.Expr) {
		for _, slot := range h.order.operands(x) {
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
	var store effects
	h.access(step.Target, &store, true)
	address := h.ofSlots(h.order.address(step.Target))
	return !contains(full, func(n ir.Node) bool {
		var other effects
		switch n := n.(type) {
		case *ir.BlockExpr:
			return true
		case *ir.InitList:
			return !h.isPrivate(ir.RootVar(step.Target))
		case *ir.Call, *ir.Builtin:
			h.step(n, &other)
			return other.conflicts(&store) || other.conflicts(address)
		case *ir.Assign, *ir.IncDec:
			h.step(n, &other)
			return n != ir.Node(step) && other.conflicts(address)
		case *ir.VarRef, *ir.Member, *ir.Index, *ir.Deref:
			return n != ir.Node(step.Target) && ir.Equal(n, step.Target)
		}
		return false
	})
}
