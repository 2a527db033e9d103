package pascal

import (
	"math"

	"xlate/semantic/ir"
)

// exactly notes that v has just the type t.
func exactly(v value, t ir.Type) value {
	v.exact, v.excess, v.signed = true, none, ir.IsSigned(t) && !isChar(t)
	return v
}

func (p *printer) typecast(v value, t ir.Type) value {
	if ir.IsArithmetic(t) && p.item.Section == constSection {
		t = ir.BasicOf(t) // so that a constant needs no type declared before it
	}
	return exactly(call(p.typeName(t), v.text), t)
}

// typed gives v with just the type t.
func (p *printer) typed(v value, t ir.Type) value {
	if v.exact || !ir.IsArithmetic(t) || ir.IsBool(t) || isHuge(t) {
		return v
	}
	return p.typecast(v, t)
}

// within gives v with no more than the excess allowed.
func (p *printer) within(v value, t ir.Type, allowed excess) value {
	if v.excess > allowed {
		return p.typecast(v, t)
	}
	return v
}

func (p *printer) clean(e ir.Expr) value { return p.within(p.expr(e), e.Type(), none) }

// count prints an index, an offset or a shift count.
func (p *printer) count(e ir.Expr) value {
	switch {
	case isHuge(e.Type()):
		return p.converted(e, ir.Long)
	case !ir.IsNumber(e.Type()) || isChar(e.Type()):
		return p.converted(e, ir.Int)
	}
	return p.within(p.expr(e), e.Type(), overflow)
}

// direct prints what is assigned, passed or returned, where the compiler converts by itself.
func (p *printer) direct(e ir.Expr) value {
	switch x := e.(type) {
	case *ir.IntLit:
		if isOrdinaryNumber(x.T) && x.Value > math.MaxInt32 {
			return p.integer(x, ir.LongLong)
		}
	case *ir.FloatLit:
		return p.float(x)
	case *ir.Decay:
		if isNarrowText(x.X) && same(x.T, charPointer) {
			return p.narrowText(x.X)
		}
	case *ir.Cast:
		from := x.X.Type()
		data := ir.IsPointer(x.T) && ir.IsPointer(from) && !ir.IsFuncPointer(x.T) && !ir.IsFuncPointer(from)
		switch {
		case same(from, x.T):
			return p.direct(x.X)
		case data && x.Implicit && (isVoidPointer(x.T) || isVoidPointer(from)):
			return p.expr(x.X)
		case !isOrdinaryNumber(from) || !isOrdinaryNumber(x.T):
		case ir.KeepsConstant(x.X, x.T), ir.Size(x.T) > ir.Size(from) && !isConstantInteger(x.X):
			return p.clean(x.X)
		case !isConstantInteger(x.X): // a store keeps the low bits
			return p.expr(x.X)
		}
	}
	return p.expr(e)
}

// stored prints the value of an assignment to a t.
func (p *printer) stored(e ir.Expr, t ir.Type) value {
	if isOrdinaryNumber(t) && ir.Size(t) <= ir.Int.Size && ir.Size(e.Type()) <= ir.Int.Size {
		if v, ok := p.lowBits(withoutWider(e, ir.Size(t)), ir.Size(t), 0); ok {
			return v
		}
	}
	return p.direct(e)
}

// withoutWider drops the conversions between numbers of up to 32 bits that leave the low bytes of e alone.
func withoutWider(e ir.Expr, bytes int64) ir.Expr {
	for {
		cast, ok := e.(*ir.Cast)
		if !ok || !isOrdinaryNumber(cast.T) || !isOrdinaryNumber(cast.X.Type()) || ir.Size(cast.T) < bytes ||
			max(ir.Size(cast.T), ir.Size(cast.X.Type())) > ir.Int.Size || isConstantInteger(cast) {
			return e
		}
		e = cast.X
	}
}

// maxLowDepth keeps the work on a long chain of operations linear.
const maxLowDepth = 6

// lowBits prints a bitwise operation or a left shift of which only the low bytes are kept. Those depend only on the
// low bytes of its operands, which therefore need no typecast.
func (p *printer) lowBits(e ir.Expr, bytes int64, depth int) (v value, ok bool) {
	x, ok := e.(*ir.Binary)
	if !ok || x.Op != ir.Or && x.Op != ir.Xor && x.Op != ir.Shl || depth == maxLowDepth || isConstantInteger(x) {
		return v, false
	}
	operand := func(e ir.Expr) value {
		e = withoutWider(e, bytes)
		if v, ok := p.lowBits(e, bytes, depth+1); ok {
			return v
		}
		return p.expr(e)
	}
	if x.Op == ir.Shl {
		return infix(operand(x.X), "shl", p.shiftCount(x.Y)), true
	}
	return infix(operand(x.X), operators[x.Op], operand(x.Y)), true
}

func isOrdinaryNumber(t ir.Type) bool { return ir.IsNumber(t) && !isChar(t) && !isHuge(t) }

func (p *printer) converted(e ir.Expr, t ir.Type) value {
	if same(e.Type(), t) {
		return p.expr(e)
	}
	return p.cast(&ir.Cast{ExprInfo: ir.At(e.Position(), t), X: e})
}

func (p *printer) cast(x *ir.Cast) value {
	e, t := x.X, x.T
	if lit, ok := e.(*ir.IntLit); ok && ir.IsInteger(t) && ir.KeepsValue(lit, t) {
		return p.integer(lit, t)
	}
	if n, known := ir.ConstInt(x); known && !isHuge(t) &&
		(!ir.IsInteger(e.Type()) || isHuge(e.Type()) || ir.IsBool(t) && isLiteral(e)) {
		return p.integer(ir.NewInt(x.Pos, t, n), t)
	}
	switch {
	case ir.IsPointer(t) && ir.IsPointer(e.Type()):
		return p.pointer(ir.OperandFor(e, t), t)
	case ir.IsBool(t) && !ir.IsBool(e.Type()):
		return p.comparison(ir.NewBinary(ir.Ne, e, ir.ZeroOf(x.Pos, e.Type())))
	case isOrdinaryNumber(t) && isOrdinaryNumber(e.Type()) && !same(t, e.Type()):
		return p.renumbered(e, t)
	}
	return p.convert(p.expr(e), e.Type(), t)
}

// renumbered converts between integers, and leaves the typecast to whoever would see a difference without it.
func (p *printer) renumbered(e ir.Expr, t ir.Type) value {
	v, from := p.expr(e), e.Type()
	n, constant := ir.ConstBig(e)
	switch {
	case constant:
		if n.Sign() < 0 || n.BitLen() > 31 || !ir.Fits(n, t) || v.exact || v.excess != none || ir.Size(from) > 4 {
			return p.convert(v, from, t)
		}
		v.signed = false // it acts as a literal does
	case ir.Size(t) == 4 && ir.Size(from) == 4:
		v.excess = any32
	case ir.Size(t) == 8 && ir.Size(from) < 8 && ir.Holds(t, from) && v.exact:
	default:
		return p.convert(v, from, t)
	}
	v.exact = false
	return v
}

func isLiteral(e ir.Expr) bool {
	_, is := e.(*ir.IntLit)
	return is
}

// convert changes the type of v as a C cast does.
func (p *printer) convert(v value, from, to ir.Type) value {
	via := func(middle ir.Type) value { return p.convert(p.convert(v, from, middle), middle, to) }
	switch {
	case same(from, to):
		return v
	case ir.IsFuncPointer(from) && !isVoidPointer(to), ir.IsFuncPointer(to) && !isVoidPointer(from):
		return via(voidPointer)
	case ir.IsPointer(from) && ir.IsPointer(to), ir.IsPointer(from) && ir.Size(to) == ir.Size(from):
		return p.typecast(v, to)
	case ir.IsPointer(from):
		return via(ir.ULong)
	case ir.IsBool(from), isChar(from) && !ir.IsSigned(from):
		return p.convert(exactly(call(p.system("Ord"), v.text), ir.UChar), ir.UChar, to)
	case isChar(from) && !same(to, ir.UChar):
		return p.convert(p.typecast(v, ir.SChar), ir.SChar, to)
	case ir.IsPointer(to) && ir.Size(from) != ir.Size(to):
		return via(ir.Long)
	case ir.IsPointer(to):
		return p.typecast(p.typed(v, from), to)
	case isHuge(to):
		return p.toHuge(v, from, to)
	case isHuge(from):
		return p.fromHuge(v, from, to)
	case ir.IsFloat(from) && !ir.IsFloat(to):
		return p.convert(exactly(call(p.system("Trunc"), v.text), ir.Int64), ir.Int64, to)
	case same(from, ir.UInt64) && ir.IsFloat(to):
		return p.typecast(call(p.runtimeName("UnsignedToExtended"), v.text), to)
	case isOrdinaryNumber(from) && isOrdinaryNumber(to) && ir.Size(to) <= 4 && ir.Holds(to, from):
		v.exact = false
		return v
	case ir.Size(to) > ir.Size(from) || ir.IsFloat(to):
		v = p.within(v, from, none)
	}
	return p.typecast(v, to)
}

func (p *printer) toHuge(v value, from, to ir.Type) value {
	p.runtimeName("Int128")
	switch name := "To" + basicName(ir.BasicOf(to)); {
	case isHuge(from):
		return exactly(call(p.typeName(to), v.text), to)
	case ir.IsFloat(from):
		return p.convert(call("ExtendedToInt128", v.text), ir.Int128, to)
	default:
		wide := ir.IntegerOfSize(8, ir.IsSigned(from))
		return exactly(call(name, p.typed(p.convert(v, from, wide), wide).text), to)
	}
}

func (p *printer) fromHuge(v value, from, to ir.Type) value {
	p.runtimeName("Int128")
	if ir.IsFloat(to) {
		return p.typecast(call(basicName(ir.BasicOf(from))+"ToExtended", v.text), to)
	}
	return p.convert(exactly(atom(v.atLeast(precAtom).text+".Lo"), ir.UInt64), ir.UInt64, to)
}

// pointer prints the pointer e as a t, and goes straight from an object to its address.
func (p *printer) pointer(e ir.Expr, t ir.Type) value {
	switch x := e.(type) {
	case *ir.Null:
		return atom("nil")
	case *ir.Decay:
		switch {
		case ir.TextOf(x.X) != nil:
			return p.textPointer(x.X, t)
		case same(x.T, t) && ir.Size(x.X.Type()) > 0:
			return atom(p.place(x.X).text + "[0]").prefixed("@")
		}
		return p.typecast(p.place(x.X).prefixed("@"), t)
	case *ir.AddressOf:
		if ref, ok := x.X.(*ir.FuncRef); ok {
			name := p.nameOf(ref.Func)
			if p.routine != nil && ref.Func == p.function { // its plain name stands for its result
				name = p.item.Home.Name + "." + p.names.Of(ref.Func)
			}
			if !same(x.T, t) {
				return p.typecast(atom(name).prefixed("@"), t)
			}
			return atom(name).prefixed("@")
		}
		if ir.TextOf(x.X) != nil {
			return p.textPointer(x.X, t)
		}
		if address := p.place(x.X).prefixed("@"); same(x.T, t) && ir.Size(x.X.Type()) > 0 {
			return address
		}
		return p.typecast(p.place(x.X).prefixed("@"), t)
	}
	return p.convert(p.expr(e), e.Type(), t)
}
