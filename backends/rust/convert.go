package rust

import (
	"xlate/semantic/ir"
	"xlate/semantic/strict"
)

// natural prints e in the type that it has of itself.
func (p *printer) natural(e ir.Expr, s site) value { return p.to(e, strict.TypeOf(e), s) }

// to prints e converted to t, with no more casts than Rust needs.
func (p *printer) to(e ir.Expr, t ir.Type, s site) value {
	if p.isConvertedArgument(e) {
		return p.argument(e, func() value { return p.to(e, t, s) })
	}
	if ir.IsSafePointer(t) {
		return p.expr(e, t, s)
	}
	if from := strict.TypeOf(e); ir.IsNode[*ir.Cast](e) && (!ir.IsBool(t) || ir.IsBool(from)) {
		if v, invoked := p.invokedValue(e, from); invoked {
			return p.convert(v, from, t, s)
		}
	}
	if p.constant && containsLongDouble(e) {
		e = folded(e)
	}
	switch x := e.(type) {
	case *ir.IntLit:
		if ir.IsNumber(t) && ir.KeepsValue(x, t) && (x.Value >= 0 || ir.Size(t) <= 8) {
			return p.integer(x, t, s)
		}
		if number, exact := asFloat(x, t); exact {
			return p.float(number, s)
		}
	case *ir.Builtin:
		if x.Builtin == ir.Ordinal && ir.IsNumber(t) && ir.Size(t) >= ir.Size(x.T) &&
			ir.FlagsEnum(x.Args[0].Type()) == nil {
			return p.natural(x.Args[0], alone).as(p.typ(t))
		}
	case *ir.Null:
		if ir.IsPointer(t) {
			return p.null(t, s)
		}
	case *ir.Cast:
		if n, known := ir.PlainAddress(x); known {
			return p.to(ir.NewInt(x.Pos, x.T, n), t, s)
		}
		if passesThrough(x, t) {
			return p.to(x.X, t, s)
		}
	case *ir.AddressOf:
		if ref, ok := x.X.(*ir.FuncRef); ok {
			return p.functionAddress(ref.Func, t, s)
		}
	case *ir.Conditional:
		if ir.IsDataPointer(x.T) && ir.IsDataPointer(t) && s == coerced {
			return p.conditional(x, t, s)
		}
	}
	from := strict.TypeOf(e)
	switch {
	case strict.Same(from, t), strict.IsWord(t) && ir.IsSigned(t) == ir.IsSigned(from) && strict.IsAnyWord(e):
		return p.expr(e, t, s)
	case ir.IsBool(t):
		return p.truth(e, true)
	}
	return p.convert(p.expr(e, from, casting), from, t, s)
}

// passesThrough adds to ir.CanSkip the casts that change nothing in Rust, or that `as` does in one step.
func passesThrough(x *ir.Cast, t ir.Type) bool {
	switch {
	case ir.FlagsEnum(x.T) != nil:
		return false
	case strict.Same(x.T, t), ir.IsDataPointer(x.T) && ir.IsDataPointer(t):
		return true
	case !ir.IsNumber(x.T) || !ir.IsNumber(t):
		return false
	case ir.Size(x.T) == ir.Size(t) && (ir.IsPointer(x.X.Type()) || ir.IsSigned(x.T) == ir.IsSigned(t)):
		return true
	}
	return ir.CanSkip(x, t)
}

// convert changes the type of v, which has no doubt about its own.
func (p *printer) convert(v value, from, to ir.Type, s site) value {
	switch {
	case strict.Same(from, to):
		return v
	case !ir.IsScalar(to):
		return p.transmuted(v, from, to)
	case ir.IsFuncPointer(to):
		if ir.IsInteger(from) {
			v, from = p.convert(v, from, isize, casting), isize
		}
		return p.transmuted(v, from, to)
	case ir.IsFuncPointer(from):
		return p.convert(call(p.crt(partFunctions, "address")+"!", v.text), ir.PointerTo(ir.Void), to, s)
	case ir.IsLongDouble(to):
		return call(p.typ(ir.LongDouble)+"::from", v.text)
	case ir.IsLongDouble(from):
		return p.fromLongDouble(v, to)
	case ir.IsPointer(from) && ir.IsPointer(to):
		return p.repointed(v, ir.Elem(from), to, s)
	case ir.IsBool(from) && !ir.IsInteger(to):
		v = v.as("u8")
	}
	return v.as(p.typ(to))
}

func (p *printer) repointed(v value, from, to ir.Type, s site) value {
	elem := ir.Elem(to)
	same, dropsConst := strict.Same(from, elem), ir.IsConst(from) && !ir.IsConst(elem)
	switch {
	case same && dropsConst:
		return v.method("cast_mut")
	case same && s == coerced:
		return v
	case same:
		return v.method("cast_const")
	case s == coerced && !dropsConst:
		return v.method("cast")
	}
	return v.as(p.typ(to))
}

func (p *printer) fromLongDouble(v value, to ir.Type) value {
	via := ir.Type(ir.Int64)
	if ir.IsFloat(to) || ir.Size(to) > 8 {
		via = ir.BasicOf(to)
	}
	return p.convert(v.method("to_"+primitive(via)), via, to, casting)
}

func (p *printer) transmuted(v value, from, to ir.Type) value {
	source := "_"
	if !ir.IsFuncPointer(from) {
		source = p.typ(from)
	}
	return call(p.std("mem", "transmute")+"::<"+source+", "+p.typ(to)+">", v.text)
}

// functionAddress gives the address of f as a t.
func (p *printer) functionAddress(f *ir.Func, t ir.Type, s site) value {
	name := atom(p.name(f))
	switch {
	case ir.IsBool(t):
		return atom("true")
	case ir.IsDataPointer(t):
		return name.as(p.typ(t))
	case ir.IsFuncPointer(t) && strict.Same(f.Type, ir.Elem(t)):
		if s != coerced {
			name = name.as(p.typ(ir.Elem(t)))
		}
		if isNeverNull(t) {
			return name
		}
		return call("Some", name.text)
	}
	untyped := ir.PointerTo(ir.Void)
	return p.convert(name.as(p.typ(untyped)), untyped, t, s)
}

// truth tests whether the scalar e is other than zero, or, if not wanted, zero.
func (p *printer) truth(e ir.Expr, wanted bool) value {
	switch t := e.Type(); {
	case isAddressOfObject(e):
		return p.to(ir.NewBool(e.Position(), wanted), ir.Bool, coerced)
	case ir.IsFuncPointer(t) && wanted:
		return p.copied(e, alone).method("is_some")
	case ir.IsFuncPointer(t):
		return p.copied(e, alone).method("is_none")
	case ir.IsPointer(t) && wanted:
		return p.natural(e, alone).method("is_null").prefixed("!")
	case ir.IsPointer(t):
		return p.natural(e, alone).method("is_null")
	}
	op := ir.Eq
	if wanted {
		op = ir.Ne
	}
	return p.comparison(ir.NewBinary(op, e, ir.ZeroOf(e.Position(), e.Type())))
}

// isAddressOfObject tells whether e is plainly not null, which rustc would warn of.
func isAddressOfObject(e ir.Expr) bool {
	switch x := e.(type) {
	case *ir.Cast:
		return ir.IsPointer(x.X.Type()) && isAddressOfObject(x.X)
	case *ir.AddressOf:
		_, function := x.X.(*ir.FuncRef)
		return function
	case *ir.Decay:
		return isText(x.X)
	}
	return false
}
