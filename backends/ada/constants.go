package ada

import (
	"math"
	"math/big"

	"xlate/backends"
	"xlate/semantic/ir"
)

// constancy says how much the place of an expression wants it to be static in Ada's sense, which rules out the
// operators of the runtime.
type constancy uint8

const (
	running   constancy = iota
	preferred           // a constant or an initialiser: only sizes stay non-static
	static
)

// demand sets the constancy until the function that it gives is called.
func (p *printer) demand(mode constancy) (restore func()) {
	outer := p.mode
	p.mode = mode
	return func() { p.mode = outer }
}

// isStatic tells whether the integer constant e can be spelled for a bound or a choice without losing a name.
func isStatic(e ir.Expr) bool {
	return !holdsWhere(e, func(x ir.Expr) bool {
		ref, named := x.(*ir.ConstRef)
		return is[*ir.SizeOf](x) || !ir.IsArithmetic(x.Type()) ||
			named && ref.Const.Value != nil && !isStatic(ref.Const.Value)
	})
}

// foldedConstant gives a literal for a constant whose own form Ada would refuse here, or compute differently.
func (p *printer) foldedConstant(e ir.Expr) (value, bool) {
	switch x := e.(type) {
	case *ir.ConstRef:
		if p.mode != static || isStatic(e) {
			return value{}, false
		}
	case *ir.SizeOf:
		if p.mode != static && !x.Alignment {
			return value{}, false
		}
	case *ir.Cast:
		if !ir.IsPointer(x.X.Type()) && !is[*ir.IntLit](x.X) && (p.mode == running || hasStaticForm(x)) {
			return value{}, false
		}
	case *ir.Binary:
		if !x.Op.IsComparison() && p.mode == running || x.Op.IsComparison() && ir.IsInteger(x.X.Type()) ||
			hasStaticForm(x) {
			return value{}, false
		}
	case *ir.OffsetOf, *ir.Distance, *ir.Builtin:
	default:
		return value{}, false
	}
	n, constant := ir.ConstBig(e)
	if !constant {
		return value{}, false
	}
	if cast, ok := e.(*ir.Cast); ok && is[*ir.IntLit](cast.X) && ir.KeepsValue(cast.X, cast.T) {
		return p.literal(cast.X.(*ir.IntLit), cast.T), true
	}
	return p.integer(n, e.Type()), true
}

func isNatural(e ir.Expr) bool {
	n, constant := ir.ConstBig(e)
	return constant && n.Sign() >= 0
}

func keepsItsValue(x ir.Expr, t ir.Type) bool {
	if ir.KeepsValue(x, t) {
		return true
	}
	after, constant := ir.ConstBig(&ir.Cast{ExprInfo: ir.At(x.Position(), t), X: x})
	before, _ := ir.ConstBig(x)
	return constant && before != nil && before.Cmp(after) == 0
}

// hasStaticForm tells whether predefined operators can do the top operation of the constant e.
func hasStaticForm(e ir.Expr) bool {
	if cast, ok := e.(*ir.Cast); ok {
		from := cast.X.Type()
		if isChar(from) || isChar(cast.T) {
			return isNatural(cast) && keepsItsValue(cast.X, cast.T)
		}
		return !isNumber(from) || !isNumber(cast.T) || !ir.IsSigned(cast.T) || keepsItsValue(cast.X, cast.T)
	}
	switch x := e.(*ir.Binary); x.Op {
	case ir.And, ir.Or, ir.Xor:
		return !ir.IsSigned(x.T) || isNatural(x.X) && isNatural(x.Y)
	case ir.Shl, ir.Shr:
		count, constant := ir.ConstInt(x.Y)
		n, _ := ir.ConstBig(x.X)
		if !constant || n == nil || count < 0 || count >= 8*ir.Size(x.T) {
			return false
		}
		return !ir.IsSigned(x.T) || n.Sign() >= 0 && (x.Op == ir.Shr || int64(n.BitLen())+count < 8*ir.Size(x.T))
	default:
		return !x.Op.IsComparison()
	}
}

// staticBits spells a bitwise operation on signed constants that are not negative.
func (p *printer) staticBits(x *ir.Binary) value {
	unsigned := ir.Unsigned(ir.BasicOf(x.T))
	p.operatorsOf(unsigned)
	var operand func(e ir.Expr) value
	operand = func(e ir.Expr) value {
		if inner, ok := e.(*ir.Binary); ok && inner.Op >= ir.And && inner.Op <= ir.Xor && hasStaticForm(inner) {
			return p.operation(operand(inner.X), inner.Op, operand(inner.Y), unsigned)
		}
		if isShiftOfLiteral(e) {
			return p.expr(e)
		}
		return p.converted(ir.WithoutWidening(e), unsigned)
	}
	return call(p.typeName(x.T), operand(x))
}

func isShiftOfLiteral(e ir.Expr) bool {
	x, ok := e.(*ir.Binary)
	return ok && x.Op.IsShift() && is[*ir.IntLit](x.X) && hasStaticForm(x)
}

func (p *printer) staticShift(x *ir.Binary) value {
	count := p.expr(x.Y)
	if !is[*ir.IntLit](x.Y) {
		count = call("Integer", p.typed(count, x.Y.Type()))
	}
	power := infix(number(2), "**", count)
	power.loose = true
	if lit, ok := x.X.(*ir.IntLit); ok && lit.Value == 1 && x.Op == ir.Shl {
		return power
	}
	return infix(p.expr(x.X), map[ir.Op]string{ir.Shl: "*", ir.Shr: "/"}[x.Op], power)
}

// roundedConstant gives a literal for a constant with floating operations, unless Ada gets the same value. Ada
// computes them exactly, and rounds only the result.
func (p *printer) roundedConstant(e ir.Expr) (v value, folded, checked bool) {
	cast, converts := e.(*ir.Cast)
	if p.exact || !ir.IsFloat(e.Type()) && (!converts || !ir.IsFloat(cast.X.Type())) || is[*ir.FloatLit](e) ||
		is[*ir.ConstRef](e) {
		return value{}, false, false
	}
	if n, constant := ir.ConstBig(e); constant {
		exact := exactValue(cast.X)
		if exact == nil || ir.IsBool(cast.T) || p.mode == static ||
			new(big.Int).Quo(exact.Num(), exact.Denom()).Cmp(n) != 0 {
			return p.integer(n, cast.T), true, true
		}
		return value{}, false, true
	}
	real, constant := ir.ConstFloat(e)
	if !constant {
		return value{}, false, false
	}
	precision := map[*ir.Basic]uint{ir.Float: 24, ir.Double: 53, ir.LongDouble: 64}[ir.BasicOf(e.Type())]
	if exact := exactValue(e); exact != nil && real.Sign() != 0 && (!converts || !is[*ir.FloatLit](cast.X)) &&
		new(big.Float).SetPrec(precision).SetRat(exact).Cmp(real) == 0 {
		return value{}, false, true
	}
	lit := &ir.FloatLit{ExprInfo: *e.Info()}
	lit.Value, _ = real.Float64()
	if ir.BasicOf(lit.T) == ir.LongDouble && !real.IsInf() {
		lit.Exact = real
	}
	return p.float(lit), true, true
}

// exactValue evaluates a constant as Ada does, or gives nil.
func exactValue(e ir.Expr) *big.Rat {
	if n, ok := ir.ConstBig(e); ok && isStatic(e) &&
		!holdsWhere(e, func(x ir.Expr) bool { return ir.IsFloat(x.Type()) }) {
		return new(big.Rat).SetInt(n)
	}
	switch x := e.(type) {
	case *ir.FloatLit:
		if !math.IsNaN(x.Value) && !math.IsInf(x.Value, 0) && !math.Signbit(x.Value) && !isLargest(x) {
			exact, _ := new(big.Rat).SetString(backends.Decimal(x))
			return exact
		}
	case *ir.ConstRef:
		if real, ok := ir.ConstFloat(x); ok && !real.IsInf() && exactValue(x.Const.Value) != nil {
			exact, _ := real.Rat(nil)
			return exact
		}
	case *ir.Cast:
		if ir.IsFloat(x.T) {
			return exactValue(x.X)
		}
	case *ir.Unary:
		if exact := exactValue(x.X); exact != nil && x.Op == ir.Neg {
			return exact.Neg(exact)
		}
	case *ir.Binary:
		if a, b := exactValue(x.X), exactValue(x.Y); a != nil && b != nil && ir.IsFloat(x.T) &&
			(x.Op != ir.Div || b.Sign() != 0) {
			return map[ir.Op]func(a, b *big.Rat) *big.Rat{
				ir.Add: a.Add, ir.Sub: a.Sub, ir.Mul: a.Mul, ir.Div: a.Quo,
			}[x.Op](a, b)
		}
	}
	return nil
}

// predecessor spells e - 1.
func (p *printer) predecessor(e ir.Expr) value { return p.neighbour(e, ir.Sub) }

func (p *printer) neighbour(e ir.Expr, op ir.Op) value {
	one := ir.NewInt(e.Position(), e.Type(), 1)
	if x, ok := e.(*ir.Binary); ok && x.Op == ir.Add+ir.Sub-op && ir.Equal(x.Y, one) {
		return p.expr(x.X)
	}
	next := ir.NewBinary(op, e, one)
	if n, constant := ir.ConstBig(next); constant && is[*ir.IntLit](e) {
		return p.integer(n, e.Type())
	}
	return p.expr(next)
}
