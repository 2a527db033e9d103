package exact

import (
	"math"
	"math/big"

	"xlate/semantic/ir"
)

// Constants remembers which named constants are static, so that a chain of them is followed only once.
type Constants map[*ir.Const]bool

// IsStatic tells whether the integer constant e can stand in a bound or a case without losing a name.
func (known Constants) IsStatic(e ir.Expr) bool {
	return !hasPart(e, func(x ir.Expr) bool {
		ref, named := x.(*ir.ConstRef)
		size, _ := x.(*ir.SizeOf)
		return size != nil && !IsStaticSize(size) || !ir.IsArithmetic(x.Type()) || named && !known.Holds(ref.Const)
	})
}

// IsStaticSize tells whether x measures a plain number, whose size is known before any record is laid out.
func IsStaticSize(x *ir.SizeOf) bool {
	basic, _ := ir.Under(x.Of).(*ir.Basic)
	return basic != nil && ir.IsArithmetic(basic) && basic.Size <= 8 && !x.Alignment && x.Operand == nil
}

// Holds tells whether the value of c is static.
func (known Constants) Holds(c *ir.Const) bool {
	if _, seen := known[c]; !seen {
		known[c] = c.Value == nil || known.IsStatic(c.Value)
	}
	return known[c]
}

func hasPart(e ir.Expr, test func(ir.Expr) bool) bool {
	return ir.Contains(e, func(n ir.Node) bool {
		x, ok := n.(ir.Expr)
		return ok && test(x)
	})
}

// computes holds for the integer types that are no character or truth.
func computes(t ir.Type) bool { return ir.IsNumber(t) && !ir.IsPlainChar(t) }

// exactValue evaluates a constant exactly, or gives nil.
func (known Constants) exactValue(e ir.Expr) *big.Rat {
	if n, ok := ir.ConstBig(e); ok && known.IsStatic(e) &&
		!hasPart(e, func(x ir.Expr) bool { return ir.IsFloat(x.Type()) }) {
		return new(big.Rat).SetInt(n)
	}
	switch x := e.(type) {
	case *ir.FloatLit:
		if !math.IsNaN(x.Value) && !math.IsInf(x.Value, 0) && !math.Signbit(x.Value) && !x.IsLargest() {
			value, _ := new(big.Rat).SetString(x.Decimal())
			return value
		}
	case *ir.ConstRef:
		if float, ok := ir.ConstFloat(x); ok && !float.IsInf() && known.exactValue(x.Const.Value) != nil {
			value, _ := float.Rat(nil)
			return value
		}
	case *ir.Cast:
		if ir.IsFloat(x.T) {
			return known.exactValue(x.X)
		}
	case *ir.Unary:
		if value := known.exactValue(x.X); value != nil && x.Op == ir.Neg {
			return value.Neg(value)
		}
	case *ir.Binary:
		if a, b := known.exactValue(x.X), known.exactValue(x.Y); a != nil && b != nil && ir.IsFloat(x.T) &&
			(x.Op != ir.Div || b.Sign() != 0) {
			return map[ir.Op]func(a, b *big.Rat) *big.Rat{
				ir.Add: a.Add, ir.Sub: a.Sub, ir.Mul: a.Mul, ir.Div: a.Quo,
			}[x.Op](a, b)
		}
	}
	return nil
}

// HasStaticForm tells whether predefined operators can do the top operation of the constant e.
func HasStaticForm(e ir.Expr) bool {
	if cast, ok := e.(*ir.Cast); ok {
		from := cast.X.Type()
		if ir.IsPlainChar(from) || ir.IsPlainChar(cast.T) {
			return ir.IsNaturalConstant(cast) && ir.KeepsConstant(cast.X, cast.T)
		}
		return !computes(from) || !computes(cast.T) || !ir.IsSigned(cast.T) || ir.KeepsConstant(cast.X, cast.T)
	}
	switch x := e.(*ir.Binary); x.Op {
	case ir.And, ir.Or, ir.Xor:
		return !ir.IsSigned(x.T) || ir.IsNaturalConstant(x.X) && ir.IsNaturalConstant(x.Y)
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

// Wraps tells whether the exact result of the constant integer operation x differs from C's.
func Wraps(x *ir.Binary) bool {
	a, _ := ir.ConstBig(x.X)
	b, _ := ir.ConstBig(x.Y)
	if a == nil || b == nil { // an operand that is never evaluated
		return false
	}
	result := new(big.Int)
	switch x.Op {
	case ir.Add:
		result.Add(a, b)
	case ir.Sub:
		result.Sub(a, b)
	case ir.Mul:
		result.Mul(a, b)
	case ir.Shl:
		result.Lsh(a, uint(b.Uint64()))
	default:
		return false
	}
	return !ir.Fits(result, x.T)
}
