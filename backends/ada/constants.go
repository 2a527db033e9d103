package ada

import (
	"xlate/backends"
	"xlate/semantic/ir"
	"xlate/semantic/lower/exact"
)

// demand sets how static the expressions must be, until the function that it gives is called.
func (p *printer) demand(mode exact.Demand) (restore func()) {
	outer := p.mode
	p.mode = mode
	return func() { p.mode = outer }
}

// staticBits spells a bitwise operation on signed constants that are not negative.
func (p *printer) staticBits(x *ir.Binary) value {
	unsigned := ir.Unsigned(ir.BasicOf(x.T))
	p.operatorsOf(unsigned)
	var operand func(e ir.Expr) value
	operand = func(e ir.Expr) value {
		if inner, ok := e.(*ir.Binary); ok && inner.Op >= ir.And && inner.Op <= ir.Xor && exact.HasStaticForm(inner) {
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
	return ok && x.Op.IsShift() && is[*ir.IntLit](x.X) && exact.HasStaticForm(x)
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

// stepped spells e + 1 or e - 1.
func (p *printer) stepped(e ir.Expr, step int64) value {
	return p.expr(p.folded(backends.Stepped(e, step)))
}

func isConstantInteger(e ir.Expr) bool {
	_, constant := ir.ConstBig(e)
	return constant
}
