package ir

// IsAtomic tells whether x designates an _Atomic object.
func IsAtomic(x Expr) bool {
	return QualsOf(x.Type())&QualAtomic != 0 && !IsArray(x.Type()) && IsLvalue(x)
}

// IsStatic tells whether v lives for ever.
func IsStatic(v *Var) bool { return v.Storage == Global || v.Storage == StaticLocal }

// IsVolatile tells whether reading x is itself an effect.
func IsVolatile(x Expr) bool {
	return QualsOf(x.Type())&(QualVolatile|QualAtomic) != 0 && !IsArray(x.Type()) && IsLvalue(x)
}

// PlaceOf gives the object that n reads, stores into or takes the address of, or nil.
func PlaceOf(n Node) Expr {
	switch x := n.(type) {
	case *VarRef, *Deref, *Index, *Member:
		return x.(Expr)
	case *AddressOf:
		return x.X
	case *Decay:
		if designates(x.X) {
			return x.X
		}
	case *Borrow:
		return x.X
	case *Assign:
		return x.Target
	case *IncDec:
		return x.Target
	}
	return nil
}

// designates tells whether x names an object or a part of a value, rather than computing one.
func designates(x Expr) bool {
	switch Strip(x).(type) {
	case *Member, *Index:
		return true
	}
	return IsLvalue(x)
}

// AddressSlots appends the values, from left to right, that it takes to find the object x.
func AddressSlots(slots []*Expr, x Expr) []*Expr {
	whole := func(slot *Expr) []*Expr {
		if designates(*slot) {
			return AddressSlots(slots, *slot)
		}
		return append(slots, slot)
	}
	switch x := Strip(x).(type) {
	case *Deref:
		return append(slots, &x.X)
	case *Member:
		return whole(&x.X)
	case *Unary:
		return whole(&x.X)
	case *Index:
		if IsArray(x.X.Type()) {
			return append(whole(&x.X), &x.At)
		}
		return append(slots, &x.X, &x.At)
	case *CompoundLit:
		return ElementSlots(slots, &x.Init)
	}
	return slots
}

// ElementSlots appends the leaves of an initialiser.
func ElementSlots(slots []*Expr, slot *Expr) []*Expr {
	list, ok := (*slot).(*InitList)
	if !ok {
		return append(slots, slot)
	}
	for _, elem := range list.Elems {
		slots = ElementSlots(slots, &elem.Value)
	}
	return slots
}

// WholeOf gives the object that n is a member or an element of, or nil.
func WholeOf(n Node) Expr {
	switch x := n.(type) {
	case *Member:
		return x.X
	case *Index:
		if IsArray(x.X.Type()) {
			return x.X
		}
	case *Unary:
		if x.Op == Real || x.Op == Imag {
			return x.X
		}
	}
	return nil
}

// Overwritten gives the variable of `v = value`, or nil for any other node.
func Overwritten(n Node) *Var {
	if assign, ok := n.(*Assign); ok && assign.Op == OpNone {
		if ref, ok := Strip(assign.Target).(*VarRef); ok {
			return ref.Var
		}
	}
	return nil
}

// NamedVars visits the variables that n itself reads, changes, lends or takes the address of, in whole or in part,
// once its operands are evaluated.
func NamedVars(n Node, visit func(*Var)) {
	switch x := n.(type) {
	case *Call:
		for _, arg := range x.Args {
			if IsNode[*Borrow](arg) {
				NamedVars(arg, visit)
			}
		}
	case *Declare:
		for t := x.Var.Type; t != nil; t = Elem(t) {
			if array := ArrayOf(t); array != nil && array.LenVar != nil {
				visit(array.LenVar)
			}
		}
	case *Unary:
		if v := RootVar(x); v != nil {
			visit(v)
		}
	default:
		if v := RootVar(PlaceOf(n)); v != nil {
			visit(v)
		}
	}
}
