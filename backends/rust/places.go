package rust

import (
	"xlate/semantic/ir"
	"xlate/semantic/strict"
)

// load reads the object e.
func (p *printer) load(e ir.Expr) value {
	if ir.IsVolatile(e) && ir.MayBeMisaligned(e) {
		return p.unalignedView(p.pointerTo(e, false), e).method("read_volatile").field("0")
	}
	if ir.IsVolatile(e) {
		return p.pointerTo(e, false).method("read_volatile")
	}
	return p.place(e)
}

// unalignedView casts a pointer to e for a volatile access, which Rust allows only at an aligned address.
func (p *printer) unalignedView(pointer value, e ir.Expr) value {
	return pointer.method("cast::<" + p.crt(partAlignment, "Unaligned") + "<" + p.typ(e.Type()) + ">>")
}

// place spells the object e without touching it.
func (p *printer) place(e ir.Expr) value {
	if p.isArgument(e) {
		return p.argument(e, func() value { return p.place(e) })
	}
	if each, ok := p.elementFor(e); ok {
		return each.place()
	}
	if v, safe := p.safePlace(e); safe {
		return v
	}
	switch x := e.(type) {
	case *ir.VarRef:
		return p.variable(x.Var)
	case *ir.Deref:
		if isNull(x.X) {
			p.lints["deref_nullptr"] = true
		}
		return deref(p.natural(x.X, alone))
	case *ir.Index:
		switch {
		case isText(x.X):
			return deref(p.offset(p.decay(x.X), x.At, false))
		case ir.IsArray(x.X.Type()):
			return atom(p.container(x.X).atLeast(precAtom).text + "[" + p.to(x.At, usize, coerced).text + "]")
		case isLiteral(x.At) && ir.IsZero(x.At):
			return deref(p.natural(x.X, alone))
		}
		return deref(p.offset(p.natural(x.X, alone), x.At, false))
	case *ir.Member:
		if v, invoked := p.invokedMember(x); invoked {
			return v
		}
		return p.selected(p.container(x.X), x.Field)
	}
	if isText(e) {
		return deref(p.address(e))
	}
	return p.natural(e, alone)
}

func (p *printer) selected(record value, f *ir.Field) value {
	v := record.field(p.names.Of(f))
	if p.shapes[f.Record].unaligned[f] {
		return v.field("0")
	}
	return v
}

// container spells the array or record of which a part is meant.
func (p *printer) container(e ir.Expr) value {
	if each, ok := p.elementFor(e); ok {
		return atom(each.name)
	}
	if through, ok := e.(*ir.Deref); ok && ir.IsSafePointer(through.X.Type()) {
		return p.holder(through.X)
	}
	if ref, ok := e.(*ir.VarRef); ok && ref.Var.Passing != ir.ByValue {
		return atom(p.name(ref.Var))
	}
	return p.place(e)
}

func (p *printer) variable(v *ir.Var) value {
	place := atom(p.name(v))
	switch {
	case v.Passing != ir.ByValue:
		return place.prefixed("*")
	case v.ThreadLocal:
		place = deref(p.threadsOwn(v))
	}
	if strict.RaisedAlign(v) != 0 {
		return place.field("0")
	}
	return place
}

// threadsOwn gives the address of a thread-local variable.
func (p *printer) threadsOwn(v *ir.Var) value {
	return atom(p.name(v)).method("with", cellType+"::as_ptr")
}

// canBorrow tells whether rustc accepts a reference to e without a word.
func (p *printer) canBorrow(e ir.Expr) bool {
	switch x := e.(type) {
	case *ir.VarRef:
		return !ir.IsStatic(x.Var) || !x.Var.Mutable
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
	for cast, ok := e.(*ir.Cast); ok && strict.Same(cast.T, strict.TypeOf(cast.X)); cast, ok = e.(*ir.Cast) {
		e = cast.X
	}
	switch {
	case p.canBorrow(e) || ir.IsVolatile(e):
		return v
	case v.inside != nil:
		return value{text: v.text, prec: precBlock, isBlock: true}
	}
	return value{text: "{ " + v.text + " }", prec: precBlock, isBlock: true}
}

// address gives a pointer to e, of the type that strict.TypeOf says.
func (p *printer) address(e ir.Expr) value {
	if isText(e) {
		return p.decay(e).as(p.typ(ir.PointerTo(ir.Qualify(e.Type(), ir.QualConst))))
	}
	return p.pointerTo(e, isChangeable(e))
}

// pointerTo gives a raw pointer to e, never by way of a reference, which would promise that nothing else points there.
func (p *printer) pointerTo(e ir.Expr, mutable bool) value {
	if v, safe := p.safePlace(e); safe {
		return raw(v, mutable)
	}
	switch x := e.(type) {
	case *ir.VarRef:
		if x.Var.ThreadLocal && strict.RaisedAlign(x.Var) == 0 {
			if mutable {
				return p.threadsOwn(x.Var)
			}
			return p.threadsOwn(x.Var).method("cast_const")
		}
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
	mutable := isChangeable(e)
	array := ir.ArrayOf(strict.TypeOf(e))
	if v := ir.RootVar(e); v != nil && ir.IsStatic(v) && !v.Mutable && array.Len > 0 && !p.constant &&
		p.canBorrow(e) {
		return p.container(e).method("as_ptr")
	}
	if array.Len <= 0 {
		return p.pointerTo(e, mutable).method("cast::<" + p.typ(array.Elem) + ">")
	}
	return raw(atom(p.container(e).atLeast(precAtom).text+"[0]"), mutable)
}

func isChangeable(e ir.Expr) bool { return !ir.IsConst(e.Type()) && strict.Writable(e) }

func deref(pointer value) value { return pointer.prefixed("*") }
