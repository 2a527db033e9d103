package rust

import "xlate/semantic/ir"

func isVolatile(e ir.Expr) bool {
	return ir.QualsOf(e.Type())&ir.QualVolatile != 0 && ir.IsLvalue(e)
}

// load reads the object e.
func (p *printer) load(e ir.Expr) value {
	if isVolatile(e) {
		p.isUnsafe = true
		return p.pointerTo(e, false).method("read_volatile")
	}
	return p.accessed(e, true)
}

// accessed gives the place e in order to read or to write it.
func (p *printer) accessed(e ir.Expr, reads bool) value {
	if v := ir.RootVar(e); v != nil && isStatic(v) && (!v.Defined || isMutableStatic(v)) || reads && isUnionMember(e) {
		p.isUnsafe = true
	}
	return p.place(e)
}

func isUnionMember(e ir.Expr) bool {
	member, ok := e.(*ir.Member)
	return ok && member.Field.Record.Union
}

// place spells the object e without touching it.
func (p *printer) place(e ir.Expr) value {
	switch x := e.(type) {
	case *ir.VarRef:
		return p.variable(x.Var)
	case *ir.Deref:
		if isNull(x.X) {
			p.lints["deref_nullptr"] = true
		}
		return p.deref(p.natural(x.X, alone))
	case *ir.Index:
		switch {
		case isText(x.X):
			return p.deref(p.offset(p.decay(x.X), x.At, false))
		case ir.IsArray(x.X.Type()):
			return atom(p.container(x.X).atLeast(precAtom).text + "[" + p.to(x.At, usize, coerced).text + "]")
		case isLiteral(x.At) && ir.IsZero(x.At):
			return p.deref(p.natural(x.X, alone))
		}
		return p.deref(p.offset(p.natural(x.X, alone), x.At, false))
	case *ir.Member:
		v := p.container(x.X).field(p.names.Of(x.Field))
		if p.shapes[x.Field.Record].unaligned[x.Field] {
			return v.field("0")
		}
		return v
	}
	if isText(e) {
		return p.deref(p.address(e))
	}
	return p.natural(e, alone)
}

// container spells the array or record of which a part is meant.
func (p *printer) container(e ir.Expr) value {
	if ref, ok := e.(*ir.VarRef); ok && ref.Var.Passing != ir.ByValue {
		return atom(p.name(ref.Var))
	}
	return p.accessed(e, true)
}

func (p *printer) deref(pointer value) value {
	p.isUnsafe = true
	return pointer.prefixed("*")
}

func (p *printer) variable(v *ir.Var) value {
	place := atom(p.name(v))
	switch {
	case v.Passing != ir.ByValue:
		return place.prefixed("*")
	case v.ThreadLocal:
		place = p.deref(place.method("with", cellType+"::as_ptr"))
	}
	if raisedAlign(v) != 0 {
		p.isUnsafe = p.isUnsafe || isStatic(v) && isMutableStatic(v)
		return place.field("0")
	}
	return place
}

// raisedAlign gives the alignment of v if that needs a wrapper, else 0.
func raisedAlign(v *ir.Var) int64 {
	if align := max(v.Align, ir.Align(v.Type)); align > rustAlign(v.Type) && v.Storage != ir.Parameter &&
		(v.Defined || v.Storage != ir.Global) {
		return align
	}
	return 0
}

func isStatic(v *ir.Var) bool { return v.Storage == ir.Global || v.Storage == ir.StaticLocal }

// isMutableStatic tells whether v is a `static mut`, as whatever holds a raw pointer must be.
func isMutableStatic(v *ir.Var) bool {
	reachable := v.AddressTaken || v.Exported || !v.Defined && v.Storage == ir.Global
	return v.Assigned || v.ThreadLocal || reachable && !isConst(v.Type) || ir.QualsOf(v.Type)&ir.QualVolatile != 0 ||
		containsType(v.Type, isRawPointer)
}

// writable tells whether Rust lets one take a mutable pointer to the place e.
func (p *printer) writable(e ir.Expr) bool {
	switch x := e.(type) {
	case *ir.VarRef:
		return x.Var.Passing != ir.ByConstRef && (!isStatic(x.Var) || isMutableStatic(x.Var))
	case *ir.Deref:
		return !isConst(ir.Elem(p.typeOf(x.X)))
	case *ir.Index:
		if ir.IsArray(x.X.Type()) {
			return p.writable(x.X)
		}
		return !isConst(ir.Elem(p.typeOf(x.X)))
	case *ir.Member:
		return p.writable(x.X)
	}
	return false
}

// canBorrow tells whether rustc accepts a reference to e without a word.
func (p *printer) canBorrow(e ir.Expr) bool {
	switch x := e.(type) {
	case *ir.VarRef:
		return !isStatic(x.Var) || !isMutableStatic(x.Var)
	case *ir.Index:
		return !ir.IsArray(x.X.Type()) || p.canBorrow(x.X)
	case *ir.Member:
		shape := p.shapes[x.Field.Record]
		return shape.pack == 0 && !shape.unaligned[x.Field] && p.canBorrow(x.X)
	}
	return true
}

// copied prints e for a use that takes a reference to it.
func (p *printer) copied(e ir.Expr, s site) value {
	v := p.natural(e, s)
	for cast, ok := e.(*ir.Cast); ok && sameType(cast.T, p.typeOf(cast.X)); cast, ok = e.(*ir.Cast) {
		e = cast.X
	}
	if p.canBorrow(e) || isVolatile(e) {
		return v
	}
	return value{text: "{ " + v.text + " }", prec: precBlock, isBlock: true}
}

// address gives a pointer to e, of the type that typeOf says.
func (p *printer) address(e ir.Expr) value {
	if isText(e) {
		return p.decay(e).as(p.typ(ir.PointerTo(ir.Qualify(e.Type(), ir.QualConst))))
	}
	return p.pointerTo(e, !isConst(ir.Elem(p.pointerInto(e, e.Type()))))
}

// pointerTo gives a raw pointer to e, never by way of a reference, which would promise that nothing else points there.
func (p *printer) pointerTo(e ir.Expr, mutable bool) value {
	switch x := e.(type) {
	case *ir.Deref:
		return p.natural(x.X, alone)
	case *ir.Index:
		if ir.IsPointer(x.X.Type()) {
			return p.offset(p.natural(x.X, alone), x.At, false)
		}
	}
	return raw(p.place(e), mutable)
}

func raw(place value, mutable bool) value {
	if mutable {
		return place.prefixed("&raw mut ")
	}
	return place.prefixed("&raw const ")
}

// decay gives a pointer to the first element of the array e.
func (p *printer) decay(e ir.Expr) value {
	if isText(e) {
		return p.textPointer(e)
	}
	mutable := !isConst(ir.Elem(p.pointerInto(e, e.Type())))
	array := ir.ArrayOf(p.typeOf(e))
	if v := ir.RootVar(e); v != nil && isStatic(v) && !isMutableStatic(v) && array.Len > 0 && !p.constant &&
		p.canBorrow(e) {
		return p.container(e).method("as_ptr")
	}
	if array.Len <= 0 {
		return p.pointerTo(e, mutable).method("cast::<" + p.typ(array.Elem) + ">")
	}
	return raw(atom(p.container(e).atLeast(precAtom).text+"[0]"), mutable)
}
