package ada

import (
	"xlate/semantic/ir"
	"xlate/semantic/lower/exact"
)

// This file spares conversions between integer types.

// findNamedNumbers picks the constants that are used at other types than their own, and so are better off with none.
// Those of bindings keep the type that their users know.
func findNamedNumbers(program *ir.Program) map[*ir.Const]bool {
	found := map[*ir.Const]bool{}
	if program.Kind == ir.Bindings {
		return found
	}
	var mark func(e ir.Expr)
	mark = func(e ir.Expr) {
		switch x := e.(type) {
		case *ir.ConstRef:
			c := x.Const
			_, enumerated := ir.Under(c.Type).(*ir.Enum)
			found[c] = found[c] || isNumber(c.Type) && !enumerated && exact.IsStatic(x)
		case *ir.Unary:
			mark(x.X)
		case *ir.Binary:
			if _, constant := ir.ConstBig(x); constant {
				mark(x.X)
				mark(x.Y)
			}
		}
	}
	program.Walk(func(n ir.Node) {
		if cast, ok := n.(*ir.Cast); ok && isNumber(cast.T) && !ir.Identical(cast.T, cast.X.Type()) {
			mark(cast.X)
		}
	})
	return found
}

// maxUniversalDepth keeps the work on a long chain of operations linear.
const maxUniversalDepth = 8

// isUniversal tells whether the constant e can be spelled without a type, and so computed in t with the same value.
func (p *printer) isUniversal(e ir.Expr, t ir.Type, depth int) bool {
	switch x := e.(type) {
	case *ir.IntLit:
		return isNumber(x.T) && ir.KeepsValue(x, t)
	case *ir.ConstRef:
		return p.namedNumbers[x.Const] && ir.KeepsValue(x, t)
	case *ir.Cast:
		return isNumber(x.T) && p.isUniversal(x.X, t, depth) && ir.KeepsConstant(x.X, x.T)
	case *ir.Binary:
		if depth == maxUniversalDepth || !ir.IsNaturalConstant(x) || !ir.KeepsConstant(x, t) {
			return false
		}
		if x.Op.IsShift() {
			return isShiftOfLiteral(x) && is[*ir.IntLit](x.Y) && ir.Size(t) >= ir.Size(x.T) && !exact.Wraps(x)
		}
		return x.Op <= ir.Rem && p.isUniversal(x.X, t, depth+1) && p.isUniversal(x.Y, t, depth+1) && !exact.Wraps(x)
	}
	return false
}

// universalIn prints such a constant with the operators of t.
func (p *printer) universalIn(e ir.Expr, t ir.Type) value {
	switch x := e.(type) {
	case *ir.Cast:
		return p.universalIn(x.X, t)
	case *ir.IntLit:
		return p.literal(x, t)
	case *ir.Binary:
		p.operatorsOf(t)
		if x.Op.IsShift() {
			return p.staticShift(x)
		}
		return infix(p.universalIn(x.X, t), operators[x.Op], p.universalIn(x.Y, t))
	}
	return p.expr(e)
}

// narrowType gives the modular type from which the operands of the bitwise operation e were widened, or nil. It can
// be done in that type.
func (p *printer) narrowType(e ir.Expr) ir.Type {
	x, ok := e.(*ir.Binary)
	if !ok || x.Op < ir.And || x.Op > ir.Xor {
		return nil
	}
	t := ir.WithoutWidening(x.X).Type()
	if !isNumber(t) || ir.IsSigned(t) || ir.Size(t) >= ir.Size(x.T) || ir.BitFieldOf(ir.WithoutWidening(x.X)) != nil {
		return nil
	}
	if other := ir.WithoutWidening(x.Y); p.same(other.Type(), t) || p.isUniversal(other, t, 0) {
		return ir.Unqualified(t)
	}
	return nil
}

// narrowed gives e as an operation in its narrowType, if it has one.
func (p *printer) narrowed(e ir.Expr) ir.Expr {
	t := p.narrowType(e)
	if t == nil {
		return e
	}
	x := e.(*ir.Binary)
	return ir.NewBinary(x.Op, ir.WithoutWidening(x.X), ir.Convert(ir.WithoutWidening(x.Y), t))
}

// lastValue spells a constant that was converted from -1, or nothing.
func (p *printer) lastValue(e ir.Expr, t ir.Type) (value, bool) {
	minus, ok := e.(*ir.Unary)
	if !ok || minus.Op != ir.Neg || !is[*ir.IntLit](minus.X) || !isNumber(t) || ir.IsSigned(t) {
		return value{}, false
	}
	if n, _ := ir.ConstInt(e); n != -1 || !ir.IsSigned(e.Type()) {
		return value{}, false
	}
	return name(p.typeName(t) + "'Last"), true
}
