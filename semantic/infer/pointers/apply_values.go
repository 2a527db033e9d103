package pointers

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/strict"
)

// aheadLabel marks the blocks that only hold the applier's temporaries. Nothing jumps to it.
var aheadLabel = &ir.Label{}

// enclose builds an expression, and puts the temporaries that it needs before it.
func (a *applier) enclose(build func() ir.Expr) ir.Expr {
	outer, giving := a.ahead, a.giving
	a.ahead, a.giving = nil, nil
	e := build()
	if a.ahead != nil {
		block := ir.NewBlock(e.Position(), a.ahead...)
		block.Label = aheadLabel
		e = &ir.BlockExpr{ExprInfo: ir.At(e.Position(), e.Type()), Body: block, Value: e}
	}
	a.ahead, a.giving = outer, giving
	return e
}

func (a *applier) computeAhead(name string, e ir.Expr, t ir.Type) ir.Expr {
	temporary := ir.NewTemp(e.Position(), name, t)
	a.ahead = append(a.ahead, declare(temporary, e))
	return ir.Ref(e.Position(), temporary)
}

// stored rewrites a value that goes into an object of type t.
func (a *applier) stored(e ir.Expr, t ir.Type) ir.Expr {
	switch x := e.(type) {
	case *ir.InitList:
		if holdsSafe(t) {
			x.T = t
		}
		for _, elem := range x.Elems {
			if elem.Field != nil {
				elem.Value = a.stored(elem.Value, elem.Field.Type)
			} else {
				elem.Value = a.stored(elem.Value, ir.Elem(x.T))
			}
		}
		return x
	case *ir.Zero:
		if holdsSafe(t) {
			return ir.ZeroOf(x.Pos, t)
		}
	}
	if ir.IsSafePointer(t) {
		return a.give(e, ir.PointerOf(t))
	}
	return a.value(e)
}

// value rewrites an expression that gives no safe pointer.
func (a *applier) value(e ir.Expr) ir.Expr {
	switch e.(type) {
	case *ir.IntLit, *ir.FloatLit, *ir.ConstRef:
		return e
	}
	return a.enclose(func() ir.Expr {
		if a.isPointerValue(e) {
			f := a.flowOf[e]
			return a.raw(e, f == nil || f.demands()&(writes|kept) != 0)
		}
		return a.operation(e)
	})
}

func (a *applier) operation(e ir.Expr) ir.Expr {
	if measured := a.measured(e); measured != nil {
		return measured
	}
	switch x := e.(type) {
	case *ir.VarRef, *ir.Member, *ir.Index, *ir.Deref:
		if t := ir.Unqualified(e.Type()); a.emptied[e] && isOwned(t) {
			return runtimeCall("replace", t, lend(a.place(e, true), reference(t, true)), ir.ZeroOf(e.Position(), t))
		}
		return a.place(e, false)
	case *ir.Assign:
		return a.assignment(x)
	case *ir.Call:
		return a.call(x)
	case *ir.InitList:
		return a.stored(x, x.T)
	case *ir.FuncRef:
		x.T = x.Func.Type
	case *ir.Distance:
		return a.distance(x)
	case *ir.Cast:
		if ir.IsBool(x.T) && ir.IsDataPointer(x.X.Type()) {
			if present := a.present(x.X); present != nil {
				return present
			}
			x.X = a.raw(x.X, false)
			return x
		}
	case *ir.Binary:
		if ir.IsDataPointer(x.X.Type()) {
			return a.comparison(x)
		}
	}
	ir.Editor{Expr: a.value, Stmts: a.list}.Children(e)
	return e
}

func (a *applier) assignment(x *ir.Assign) ir.Expr {
	value := x.Value
	if x.Op != ir.OpNone && ir.IsDataPointer(x.T) {
		value = a.sums[x]
	}
	if ref, ok := x.Target.(*ir.VarRef); ok && a.cursors[ref.Var] != nil {
		return a.moveCursor(a.cursors[ref.Var], a.decompose(value).terms, x)
	}
	switch t := a.typeAt(x.Target); {
	case a.advances[x]:
		v := x.Target.(*ir.VarRef).Var
		x.Value, x.Target, x.T = a.give(value, ir.PointerOf(v.Type)), ir.Ref(x.Pos, v), ir.Unqualified(v.Type)
	case isAtomic(x.Target):
		if x.Op != ir.OpNone && !ir.IsDataPointer(x.T) {
			value = build.Updated(x, ir.Clone(x.Target), x.Value)
		}
		return operate(ir.Store, ir.Void, x.Target, a.value(value))
	case ir.IsSafePointer(t):
		target := ir.Clone(x.Target)
		x.Value = a.give(value, ir.PointerOf(t))
		x.Op, x.Compute, x.Target, x.T = ir.OpNone, nil, a.place(target, true), ir.Unqualified(t)
	default:
		x.Value = a.stored(x.Value, t)
		x.Target = a.place(x.Target, true)
	}
	return x
}

func isAtomic(e ir.Expr) bool {
	ref, ok := e.(*ir.VarRef)
	return ok && ref.Var.Atomic
}

func (a *applier) moveCursor(c *cursor, terms []term, like *ir.Assign) ir.Expr {
	index, t := ir.Ref(like.Pos, c.index), c.index.Type
	if len(terms) != 2 || terms[0].cursor != c {
		return ir.NewAssign(index, a.count(terms, t))
	}
	step := &ir.Assign{ExprInfo: ir.At(like.Pos, t), Op: ir.Add, Target: index, Compute: t}
	if terms[1].subtract {
		step.Op = ir.Sub
	}
	step.Value = a.count([]term{{count: terms[1].count}}, t)
	return step
}

// count adds up terms in the type t. If that is nil, a single term keeps its own.
func (a *applier) count(terms []term, t ir.Type) ir.Expr {
	if t == nil && (len(terms) != 1 || terms[0].subtract) {
		t = a.countType(terms)
	}
	var sum ir.Expr
	for _, part := range terms {
		var e ir.Expr
		if part.cursor != nil {
			e = ir.Ref(part.cursor.index.Pos, part.cursor.index)
		} else {
			e = a.value(part.count)
		}
		if t != nil {
			e = asWord(e, t)
		}
		switch {
		case sum == nil && part.subtract:
			sum = &ir.Unary{ExprInfo: ir.At(e.Position(), t), Op: ir.Neg, X: e}
		case sum == nil:
			sum = e
		case part.subtract:
			sum = ir.NewBinary(ir.Sub, sum, e)
		default:
			sum = ir.NewBinary(ir.Add, sum, e)
		}
	}
	if sum == nil {
		return ir.NewInt(a.position(), t, 0)
	}
	return sum
}

func (a *applier) countType(terms []term) ir.Type {
	if a.mayBeNegative(terms) {
		return strict.Distance
	}
	return strict.Size
}

// asWord converts an integer to strict.Size or strict.Distance.
func asWord(e ir.Expr, t ir.Type) ir.Expr {
	if strict.WordOf(e.Type()) == t {
		return e
	}
	if converted := ir.Convert(e, t); converted != e {
		return converted
	}
	return &ir.Cast{ExprInfo: ir.At(e.Position(), t), X: e}
}

// typeAt gives the type that an object or a call is now declared with.
func (a *applier) typeAt(e ir.Expr) ir.Type {
	if view := a.viewOf(e); view != nil {
		return view.Type
	}
	switch x := e.(type) {
	case *ir.VarRef:
		if standIn := a.standIns[x.Var]; standIn != nil {
			if ref, ok := standIn.(*ir.VarRef); ok && ref.Var.Storage != ir.Global && a.standIns[ref.Var] != nil {
				return a.typeAt(ref)
			}
			return standIn.Type()
		}
		return x.Var.Type
	case *ir.Member:
		return x.Field.Type
	case *ir.Call:
		if site := a.sites[x]; site != nil && site.callee != nil {
			return site.callee.Type.Result
		} else if site != nil && site.isNative() {
			return typeFor(site.result, site.resultType())
		}
	case *ir.Deref, *ir.Index:
		p, _ := a.locate(e)
		if p.reinterpreted || !ir.IsPointer(e.Type()) && !ir.IsArray(e.Type()) || p.base == nil || p.form == opaque {
			break
		}
		t := a.typeAt(p.base)
		if p.form != object {
			t = ir.Elem(t)
		}
		if holdsSafe(t) {
			return t
		}
	}
	return e.Type()
}

// safeBase gives the type of the safe pointer that p is counted from, or nil.
func (a *applier) safeBase(p pointer) *ir.Pointer {
	if p.form != held && p.form != called {
		return nil
	}
	if t := a.typeAt(p.base); ir.IsSafePointer(t) {
		return ir.PointerOf(t)
	}
	return nil
}

// place rewrites an object that is read, or else written.
func (a *applier) place(e ir.Expr, write bool) ir.Expr {
	if view := a.viewOf(e); view != nil {
		return ir.Ref(e.Position(), view)
	}
	switch x := e.(type) {
	case *ir.VarRef:
		if standIn := a.standIns[x.Var]; standIn != nil {
			if ref, ok := standIn.(*ir.VarRef); ok {
				return a.place(ir.Ref(x.Pos, ref.Var), write)
			}
			return ir.Clone(standIn)
		}
		if x.Var.Atomic {
			return operate(ir.Load, ir.Unqualified(x.T), ir.Ref(x.Pos, x.Var))
		}
		if holdsSafe(x.Var.Type) || !ir.IsArray(x.T) || ir.IsConst(x.Var.Type) {
			return ir.Ref(x.Pos, x.Var)
		}
		return &ir.VarRef{ExprInfo: x.ExprInfo, Var: x.Var}
	case *ir.Member:
		member := ir.NewMember(a.place(x.X, write), x.Field)
		member.Pos, member.T = x.Pos, ir.Qualify(member.T, ir.QualsOf(x.T))
		return member
	}
	p, located := a.locate(e)
	if !located {
		return a.operation(e)
	}
	if found := a.element(p, e.Type(), write); found != nil {
		return found
	}
	if at, ok := e.(*ir.Index); ok && ir.IsArray(at.X.Type()) {
		whole := a.place(at.X, write)
		return &ir.Index{ExprInfo: at.ExprInfo, X: whole, At: a.index(whole, a.value(at.At), write)}
	} else if ok {
		return &ir.Index{ExprInfo: at.ExprInfo, X: a.raw(at.X, write), At: a.value(at.At)}
	}
	return &ir.Deref{ExprInfo: *e.Info(), X: a.raw(e.(*ir.Deref).X, write)}
}

// element gives the object of type t that p points to, if that takes no raw pointer; else nil.
func (a *applier) element(p pointer, t ir.Type, write bool) ir.Expr {
	var whole ir.Expr
	switch base := a.safeBase(p); {
	case p.reinterpreted:
		return nil
	case base != nil && (base.Kind == ir.Reference || base.Kind == ir.Owner):
		whole = a.through(p, write)
		return &ir.Deref{ExprInfo: ir.At(whole.Position(), ir.Elem(whole.Type())), X: whole}
	case base != nil:
		whole = a.through(p, write)
	case p.form == literal && !write && a.Func != nil:
		whole = lend(p.base, sliceOf(ir.Elem(p.base.Type()), false))
	case p.form == array && a.isBounded(p):
		whole = a.place(p.base, write)
	default:
		return nil
	}
	if !strict.Same(ir.Elem(whole.Type()), t) && isByte(t) {
		whole = recast(reborrow(whole, sliceOf(ir.Elem(whole.Type()), write)), sliceOf(t, write))
	}
	at := a.index(whole, a.count(p.terms, nil), write)
	return &ir.Index{ExprInfo: ir.At(whole.Position(), ir.Elem(whole.Type())), X: whole, At: at}
}

// isBounded tells whether the elements that p reaches lie within the array as it is declared.
func (a *applier) isBounded(p pointer) bool {
	whole := ir.ArrayOf(p.base.Type())
	if whole.Len <= 0 || isOutside(step{array: whole, terms: p.terms}) ||
		ir.IsVolatile(ir.NewDeref(ir.NewDecay(p.base))) {
		return false
	}
	if len(p.terms) > 0 && p.terms[0].cursor != nil || ir.IsNode[*ir.VarRef](p.base) || holdsSafe(a.typeAt(p.base)) {
		return true
	}
	member, ok := p.base.(*ir.Member)
	if !ok {
		return false
	}
	inner := ir.Expr(member)
	for ok {
		inner = member.X
		member, ok = inner.(*ir.Member)
	}
	outer, located := a.locate(inner)
	return located && !outer.reinterpreted && (a.safeBase(outer) != nil || outer.form == array && a.isBounded(outer))
}

// index computes an index ahead if it looks at what reaching the array has borrowed.
func (a *applier) index(whole, at ir.Expr, write bool) ir.Expr {
	byCall := ir.Contains(whole, func(n ir.Node) bool {
		e, ok := n.(ir.Expr)
		return ir.IsNode[*ir.PointerOp](n) || ok && ir.KindOf(e.Type()) == ir.OwnedSlice
	})
	if byCall && clash(mentionsOfPlace(whole, write || a.giving != nil), mentionsIn(at)) {
		return a.computeAhead("at", at, at.Type())
	}
	return at
}

// holder rewrites the safe pointer that p is counted from. Writing through an owner writes what holds that.
func (a *applier) holder(p pointer, write bool) ir.Expr {
	if p.form == called {
		return a.call(p.base.(*ir.Call))
	}
	return a.place(p.base, write && ir.IsOwner(a.typeAt(p.base)))
}

// viewed gives the optional pointer that p is counted from, as an optional borrow.
func (a *applier) viewed(p pointer, write bool) ir.Expr {
	holder := a.holder(p, write)
	own := ir.PointerOf(holder.Type())
	if ref, ok := holder.(*ir.VarRef); ir.IsConst(own.Elem) || p.form == called || ok && ref.Var == a.giving {
		return holder
	}
	view := reference(own.Elem, write)
	view.Optional = true
	if own.Kind == ir.Slice || own.Kind == ir.OwnedSlice {
		view.Kind = ir.Slice
	}
	return operate(ir.View, view, borrowed(holder, write))
}

// through gives the pointer that p is counted from, once it is known not to be null.
func (a *applier) through(p pointer, write bool) ir.Expr {
	if a.safeBase(p).Optional {
		return required(ir.Unwrap, a.viewed(p, write))
	}
	return a.holder(p, write)
}

// present tests a safe pointer for null. It gives nil for any other.
func (a *applier) present(e ir.Expr) ir.Expr {
	p := a.decompose(ir.WithoutPointerCasts(e))
	base := a.safeBase(p)
	if base == nil || len(p.terms) > 0 || p.reinterpreted || !base.Optional && base.Kind != ir.OwnedSlice {
		return nil
	}
	return operate(ir.Present, ir.Bool, a.holder(p, false))
}

func (a *applier) comparison(x *ir.Binary) ir.Expr {
	if operand := x.X; ir.IsNullPointer(x.X) != ir.IsNullPointer(x.Y) && (x.Op == ir.Eq || x.Op == ir.Ne) {
		if ir.IsNullPointer(operand) {
			operand = x.Y
		}
		if present := a.present(operand); present != nil && x.Op == ir.Ne {
			return present
		} else if present != nil {
			return ir.Negate(present)
		}
	}
	if left, right := a.counts(x.X, x.Y, nil); left != nil {
		return ir.NewBinary(x.Op, left, right)
	}
	retyped := a.leadsToSafe(x.X) || a.leadsToSafe(x.Y)
	x.X, x.Y = a.address(x.X), a.address(x.Y)
	if retyped { // the two may now point to pointers of different kinds
		x.X, x.Y = untyped(x.X), untyped(x.Y)
	}
	if x.Op != ir.Eq && x.Op != ir.Ne && a.Func != nil {
		x.X, x.Y = unbounded(x.X), unbounded(x.Y)
	}
	return x
}

// leadsToSafe tells whether e points to a safe pointer.
func (a *applier) leadsToSafe(e ir.Expr) bool {
	f := a.flowOf[e]
	return f != nil && f.place != nil && pointerIn(f.place.t) != nil && a.slotAt(f.place).root().isSafe()
}

// unbounded lets a sum leave its object. Tests such as `p + 4 <= end` count on that, though C does not promise it.
func unbounded(e ir.Expr) ir.Expr {
	switch x := e.(type) {
	case *ir.Cast:
		x.X = unbounded(x.X)
	case *ir.Offset:
		count := x.Count
		if x.Subtract {
			count = &ir.Unary{ExprInfo: ir.At(x.Pos, strict.Distance), Op: ir.Neg, X: asWord(count, strict.Distance)}
		}
		return operate(ir.Expose, x.T, unbounded(x.Ptr), count)
	}
	return e
}

// counts gives the positions of two pointers into one safe array, or nil.
func (a *applier) counts(x, y ir.Expr, t ir.Type) (left, right ir.Expr) {
	p, q := a.decompose(x), a.decompose(y)
	if !shareBase(p, q) || p.form == held && a.safeBase(p) == nil {
		return nil, nil
	}
	if t == nil {
		t = a.countType(slices.Concat(p.terms, q.terms))
	}
	return a.count(p.terms, t), a.count(q.terms, t)
}

func (a *applier) distance(x *ir.Distance) ir.Expr {
	if left, right := a.counts(x.X, x.Y, strict.Distance); left != nil && ir.IsZero(right) {
		return left
	} else if left != nil {
		return ir.NewBinary(ir.Sub, left, right)
	}
	isSafe := a.safeBase(a.decompose(x.X)) != nil || a.safeBase(a.decompose(x.Y)) != nil
	x.X, x.Y = a.address(x.X), a.address(x.Y)
	// Code that works on bytes often measures from a base outside its buffer, which the target's own form forbids.
	if !isSafe && (a.Func == nil || !isByte(ir.Elem(x.X.Type()))) {
		return x
	}
	t := ir.PointerTo(ir.Qualify(ir.Elem(x.X.Type()), ir.QualConst))
	x.T = strict.Distance
	return nativeCall("distance", x, ir.Convert(x.X, t), ir.Convert(x.Y, t))
}

// address gives a raw pointer that is only compared.
func (a *applier) address(e ir.Expr) ir.Expr {
	return a.enclose(func() ir.Expr {
		p := a.decompose(e)
		if p.form == array && !p.reinterpreted && len(p.terms) > 0 && ir.IsNode[*ir.VarRef](p.base) && a.isBounded(p) {
			if v := rootOf(p.base); !ir.IsStatic(v) && a.exposed[v] == nil ||
				ir.IsStatic(v) && a.homes[v].cause == nil {
				first := operate(ir.Expose, rawTo(ir.Elem(p.base.Type()), false), a.place(p.base, false),
					a.count(p.terms, nil))
				return ir.Convert(first, e.Type())
			}
		}
		return a.raw(e, false)
	})
}

func rawTo(elem ir.Type, write bool) *ir.Pointer { return ir.PointerTo(reference(elem, write).Elem) }

// raw rewrites a pointer that stays raw, or becomes so. Unless it may write, it asks only for a shared borrow.
func (a *applier) raw(e ir.Expr, write bool) ir.Expr {
	p := a.decompose(e)
	if base := a.safeBase(p); base != nil && !p.reinterpreted {
		return ir.Convert(a.exposure(p, base, write && !ir.IsConst(base.Elem)), e.Type())
	}
	switch x := e.(type) {
	case *ir.VarRef:
		if a.cursors[x.Var] != nil {
			first := ir.NewDecay(a.addressed(p.base, write))
			return ir.Convert(&ir.Offset{ExprInfo: first.ExprInfo, Ptr: first, Count: a.count(p.terms, nil)}, x.T)
		}
	case *ir.Cast:
		if ir.IsDataPointer(x.X.Type()) {
			return &ir.Cast{ExprInfo: x.ExprInfo, X: a.raw(x.X, write), Implicit: x.Implicit}
		}
	case *ir.Offset:
		return &ir.Offset{ExprInfo: x.ExprInfo, Ptr: a.raw(x.Ptr, write), Count: a.value(x.Count), Subtract: x.Subtract}
	case *ir.Decay:
		return &ir.Decay{ExprInfo: x.ExprInfo, X: a.addressed(x.X, write)}
	case *ir.AddressOf:
		if at, ok := x.X.(*ir.Index); ok && !ir.IsArray(at.X.Type()) && a.mentionsCursor(at.X) {
			return &ir.Offset{ExprInfo: x.ExprInfo, Ptr: a.raw(at.X, write), Count: a.value(at.At)}
		} else if deref, ok := x.X.(*ir.Deref); ok {
			return ir.Convert(a.raw(deref.X, write), x.T)
		}
		return &ir.AddressOf{ExprInfo: x.ExprInfo, X: a.addressed(x.X, write), Implicit: x.Implicit}
	}
	return a.operation(e)
}

// addressed rewrites an object whose raw address is taken.
func (a *applier) addressed(e ir.Expr, write bool) ir.Expr {
	if at, ok := e.(*ir.Index); ok && ir.IsNode[*ir.Decay](at.X) { // it may be the end of its array
		return &ir.Index{ExprInfo: at.ExprInfo, X: a.raw(at.X, write), At: a.value(at.At)}
	}
	found := a.place(e, write)
	if !write && ir.TextOf(e) == nil && a.mayBeOnLoan(found) {
		found.Info().T = ir.Qualify(found.Type(), ir.QualConst)
	}
	return found
}

func isOwned(t ir.Type) bool { return ir.ContainsType(t, ir.IsOwner) }

// mayBeOnLoan tells whether the target keeps track of the borrows of an object.
func (a *applier) mayBeOnLoan(e ir.Expr) bool {
	if v := ir.RootVar(e); v != nil {
		return !ir.IsStatic(v) && a.exposed[v] == nil
	}
	operands := ir.AddressSlots(nil, e)
	return len(operands) > 0 && ir.IsSafePointer((*operands[0]).Type())
}

// exposure makes a raw pointer of a safe one.
func (a *applier) exposure(p pointer, base *ir.Pointer, write bool) ir.Expr {
	var args []ir.Expr
	if base.Optional || base.Kind == ir.OwnedSlice && len(p.terms) == 0 {
		args = append(args, a.viewed(p, write))
	} else if holder := a.holder(p, write); ir.IsOwner(base) {
		args = append(args, borrowed(holder, write))
	} else {
		args = append(args, holder)
	}
	if len(p.terms) > 0 {
		args = append(args, a.count(p.terms, nil))
	}
	return operate(ir.Expose, rawTo(base.Elem, write), args...)
}
