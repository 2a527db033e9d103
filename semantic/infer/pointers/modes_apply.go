package pointers

import "xlate/semantic/ir"

func (m *modes) applyModes() {
	pointers := map[*ir.Var]ir.Type{}
	for _, b := range m.ordered {
		before := len(pointers)
		for _, param := range b.Params {
			if s := m.slotOf(param); m.hasMode(s) {
				pointers[param] = ir.Unqualified(param.Type)
				param.Type, param.Passing = m.modeOf(param, s)
			}
		}
		if len(pointers) > before {
			updateSignature(b.Func, b.Type.Result)
		}
	}
	if len(pointers) == 0 {
		return
	}
	r := modeRewriter{pointers}
	m.program.Rewrite(r.rewrite)
}

func (m *modes) modeOf(param *ir.Var, s *slot) (ir.Type, ir.Passing) {
	t := ir.Unqualified(s.elem)
	if passing, given := m.given[param]; given {
		return t, passing
	}
	if takesArray(s) {
		t = &ir.Array{Elem: t, Len: ir.LenUnknown}
	}
	if s.has(writes) {
		return t, ir.ByRef
	}
	return t, ir.ByConstRef
}

// modeRewriter turns each use of a parameter into its address, and takes that back where it is followed at once.
type modeRewriter struct {
	pointers map[*ir.Var]ir.Type // the types that the parameters had
}

func (r modeRewriter) rewrite(e ir.Expr) ir.Expr {
	switch x := e.(type) {
	case *ir.FuncRef:
		x.T = x.Func.Type
	case *ir.VarRef:
		if t := r.pointers[x.Var]; t != nil && ir.IsArray(x.Var.Type) {
			return &ir.Decay{ExprInfo: ir.At(x.Pos, t), X: ir.Ref(x.Pos, x.Var)}
		} else if t != nil {
			return &ir.AddressOf{ExprInfo: ir.At(x.Pos, t), X: ir.Ref(x.Pos, x.Var)}
		}
	case *ir.Deref, *ir.Index:
		return r.followed(e)
	case *ir.Call:
		for i, param := range x.Signature().Params {
			if param.Passing != ir.ByValue {
				x.Args[i] = r.borrow(x.Args[i], param)
			}
		}
	}
	return e
}

func (r modeRewriter) borrow(arg ir.Expr, param ir.Param) ir.Expr {
	write := param.Passing == ir.ByRef
	if ir.IsArray(param.Type) {
		whole := withoutQualifying(arg, write).(*ir.Decay).X
		return &ir.Borrow{ExprInfo: ir.At(arg.Position(), param.Type), X: whole, Write: write}
	}
	place := r.followed(pointee(arg, write))
	return &ir.Borrow{ExprInfo: ir.At(arg.Position(), place.Type()), X: place, Write: write}
}

// followed names the parameter, or its element, where a place is reached through its address.
func (r modeRewriter) followed(place ir.Expr) ir.Expr {
	var base, at ir.Expr
	switch x := place.(type) {
	case *ir.Index:
		base, at = x.X, x.At
	case *ir.Deref:
		base, at = x.X, ir.NewInt(x.Pos, ir.Int, 0)
		if moved, ok := base.(*ir.Offset); ok && !moved.Subtract {
			base, at = moved.Ptr, moved.Count
		}
	}
	switch x := base.(type) {
	case *ir.AddressOf:
		if r.isParameter(x.X) && ir.IsZero(at) {
			return x.X
		}
	case *ir.Decay:
		if r.isParameter(x.X) {
			return &ir.Index{ExprInfo: ir.At(place.Position(), ir.Elem(x.X.Type())), X: x.X, At: at}
		}
	}
	return place
}

func (r modeRewriter) isParameter(e ir.Expr) bool {
	ref, ok := e.(*ir.VarRef)
	return ok && r.pointers[ref.Var] != nil
}

// pointee gives the object that an argument points to.
func pointee(arg ir.Expr, write bool) ir.Expr {
	arg = withoutQualifying(arg, write)
	if decay, ok := arg.(*ir.Decay); ok && ir.IsLvalue(decay.X) && ir.ArrayOf(decay.X.Type()).Len > 0 {
		first := ir.NewInt(decay.Pos, ir.Int, 0)
		return &ir.Index{ExprInfo: ir.At(decay.Pos, ir.Elem(decay.X.Type())), X: decay.X, At: first}
	}
	if step, ok := arg.(*ir.Offset); ok && !step.Subtract { // as `&a[i]` was, in case it pointed past the end
		first, _ := step.Ptr.(*ir.Decay)
		if first != nil && ir.IsNode[*ir.VarRef](first.X) && ir.ArrayOf(first.X.Type()).Len > 0 {
			return &ir.Index{ExprInfo: ir.At(step.Pos, ir.Elem(step.T)), X: first.X, At: step.Count}
		}
	}
	return ir.NewDeref(arg)
}

// withoutQualifying drops the casts that only add const to what a pointer points to, or that take it off for a reader.
func withoutQualifying(e ir.Expr, write bool) ir.Expr {
	for {
		cast, ok := e.(*ir.Cast)
		if !ok || !ir.IsDataPointer(cast.X.Type()) {
			return e
		}
		from, to := ir.Elem(cast.X.Type()), ir.Elem(cast.T)
		if !ir.Identical(ir.Unqualified(from), ir.Unqualified(to)) || isShared(from) || write && ir.IsConst(from) {
			return e
		}
		e = cast.X
	}
}
