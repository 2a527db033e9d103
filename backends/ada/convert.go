package ada

import (
	"cmp"
	"math"

	"xlate/semantic/ir"
	"xlate/semantic/lower/exact"
)

// converted prints e as a value of type t.
func (p *printer) converted(e ir.Expr, t ir.Type) value {
	if p.same(e.Type(), t) {
		return p.expr(e)
	}
	return p.expr(p.folded(&ir.Cast{ExprInfo: ir.At(e.Position(), t), X: e}))
}

// folded gives an operation of the printer's own making as the pass would have left it.
func (p *printer) folded(e ir.Expr) ir.Expr { return cmp.Or(p.constants.Literal(e, p.mode), e) }

func (p *printer) cast(e ir.Expr, t ir.Type) value {
	if direct := p.computedIn(e, t); direct != nil {
		return p.expr(direct)
	}
	if choice, ok := ir.WithoutCasts(e).(*ir.Conditional); ok && isChar(t) && isChoiceOfCharacters(e) {
		return p.expr(&ir.Conditional{
			ExprInfo: ir.At(choice.Pos, t), Cond: choice.Cond,
			Then: ir.Convert(ir.WithoutCasts(choice.Then), t), Else: ir.Convert(ir.WithoutCasts(choice.Else), t),
		})
	}
	e = p.narrowed(ir.OperandFor(e, t))
	if last, ok := p.lastValue(e, t); ok {
		return last
	}
	switch from := e.Type(); {
	case p.same(from, t):
		return p.expr(e)
	case isNumber(t) && ir.IsOrdinal(e) && ir.ClosedEnum(e.(*ir.Builtin).Args[0].Type()) != nil &&
		ir.Size(t) >= ir.Size(from):
		return p.expr(e)
	case isNumber(t) && p.isUniversal(e, t, 0):
		return p.universalIn(e, t)
	case isNumber(t) && is[*ir.SizeOf](e) && ir.KeepsConstant(e, t) && ir.Size(t) >= ir.Int.Size &&
		ir.Size(e.(*ir.SizeOf).Of) < math.MaxInt32/8:
		return p.sizeOf(e.(*ir.SizeOf), t)
	case ir.IsBool(t):
		return p.comparison(ir.NewBinary(ir.Ne, e, ir.ZeroOf(e.Position(), from)))
	case ir.IsPointer(t) && ir.IsPointer(from):
		return p.pointer(e, t)
	case isNumber(from) && isNumber(t) && isNegativeLiteral(e) && ir.KeepsConstant(e, t):
		n, _ := ir.ConstBig(e)
		return p.integer(n, t)
	case isNumber(from) && isNumber(t) && fits(e, t):
	case !ir.IsInteger(from) || !ir.IsInteger(t) || ir.IsBool(from) || !ir.KeepsConstant(e, t):
		return p.convert(p.expr(e), from, t)
	case isChar(t) && (ir.IsNaturalConstant(e) || !ir.IsSigned(t) || !ir.IsSigned(from)):
		return call(p.typeName(t)+"'Val", p.alone(e))
	case isChar(t):
		return p.convert(p.expr(e), from, t)
	case isChar(from) && (!ir.IsSigned(from) || ir.IsNaturalConstant(e)):
		position := call(p.typeName(from)+"'Pos", p.expr(e))
		position.loose = true
		return position
	case isChar(from):
		return p.convert(p.expr(e), from, t)
	}
	return call(p.typeName(t), p.alone(e))
}

// isChoiceOfCharacters tells whether e is `test ? 'a' : 'b'`, in any integer types that hold those.
func isChoiceOfCharacters(e ir.Expr) bool {
	for ir.IsNode[*ir.Cast](e) && isNumber(e.Type()) {
		e = e.(*ir.Cast).X
	}
	choice, ok := e.(*ir.Conditional)
	return ok && ir.IsCharacter(choice.Then) && ir.IsCharacter(choice.Else)
}

// convert changes the type of v as a C cast does.
func (p *printer) convert(v value, from, to ir.Type) value {
	via := func(middle ir.Type) value { return p.convert(p.convert(v, from, middle), middle, to) }
	switch {
	case p.same(from, to):
		return v
	case ir.IsBool(to):
		p.operatorsOf(from)
		return infix(p.typed(v, from), "/=", p.zero(from))
	case ir.IsBool(from) && isNumber(to):
		position := call("Boolean'Pos", v)
		position.loose = true
		return position
	case ir.IsBool(from):
		return via(ir.Int)
	case ir.IsPointer(from) && (ir.IsPointer(to) || p.same(to, ir.ULong)), ir.IsPointer(to) && p.same(from, ir.ULong):
		return p.reinterpreted(v, from, to)
	case ir.IsPointer(from) || ir.IsPointer(to):
		return via(ir.ULong)
	case ir.IsFloat(from) && isChar(to):
		return via(ir.Int)
	case ir.IsFloat(from) && !ir.IsFloat(to):
		return call(p.typeName(to), call(p.typeName(from)+"'Truncation", v))
	case isChar(from) && ir.BasicOf(to) != ir.UChar && ir.BasicOf(to) != ir.SChar &&
		(!ir.IsSigned(from) || ir.BasicOf(to) != ir.Int):
		return via(ir.IntegerOfSize(1, ir.IsSigned(from)))
	case isChar(from) || isChar(to):
		return p.wrapped(v, from, to)
	case ir.IsFloat(to) || ir.Holds(to, from):
		return call(p.typeName(to), p.typed(v, from))
	// GNAT raises an exception for the Mod of a negative variable whose value it has traced.
	case !ir.IsSigned(to) && ir.Size(from) <= 8 && ir.Size(to) <= 8 && (!ir.IsSigned(from) || p.mode != exact.Running):
		return call(p.typeName(to)+"'Mod", p.typed(v, from))
	}
	return p.wrapped(v, from, to)
}

// pointer prints the pointer e as a t, and goes straight from an object to its address.
func (p *printer) pointer(e ir.Expr, t ir.Type) value {
	switch x := e.(type) {
	case *ir.Null:
		return p.null(t)
	case *ir.Decay:
		if ir.TextOf(x.X) != nil {
			return p.textPointer(x.X, t)
		}
		if array := ir.ArrayOf(x.X.Type()); array.Len > 0 && p.same(x.T, t) && p.hasAccess(x.X, array.Elem) {
			return p.accessTo(x.X, true)
		}
		return p.addressOf(x.X, t)
	case *ir.AddressOf:
		if ref, ok := x.X.(*ir.FuncRef); ok {
			return p.convert(p.functionAccess(ref.Func), x.T, t)
		}
		if ir.TextOf(x.X) != nil {
			return p.textPointer(x.X, t)
		}
		if index, ok := x.X.(*ir.Index); ok && ir.IsPointer(index.X.Type()) {
			return p.convert(p.offset(p.alone(index.X), index.X.Type(), "+", index.At), x.T, t)
		}
		if p.same(x.T, t) && p.hasAccess(x.X, x.X.Type()) {
			return p.accessTo(x.X, false)
		}
		return p.addressOf(x.X, t)
	}
	return p.convert(p.expr(e), e.Type(), t)
}

// hasAccess tells whether an access value can be made straight from the object e, or its element, of type t.
// GNAT would copy a misaligned one first.
func (p *printer) hasAccess(e ir.Expr, t ir.Type) bool {
	if ir.IsArray(t) || p.isCString(ir.PointerTo(t)) || ir.QualsOf(t)&ir.QualVolatile != 0 {
		return false
	}
	for {
		switch x := e.(type) {
		case *ir.Member:
			e = x.X
			if !x.Field.Record.Natural {
				return false
			}
		case *ir.Index:
			e = x.X
			if !ir.IsArray(e.Type()) {
				return true
			}
		default:
			return true
		}
	}
}

func (p *printer) addressOf(e ir.Expr, t ir.Type) value {
	if deref, ok := e.(*ir.Deref); ok {
		return p.converted(deref.X, t)
	}
	return p.convert(name(p.place(e).text+"'Address"), voidPointer, t)
}

func (p *printer) functionAccess(f *ir.Func) value {
	if p.usesAnonymousAccess(f) {
		return p.convert(name(p.nameOf(f)+"'Address"), voidPointer, ir.PointerTo(f.Type))
	}
	return value{text: p.nameOf(f) + "'Access", prec: precName, loose: true}
}
