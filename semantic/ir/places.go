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
