package ada

import (
	"math"

	"xlate/semantic/analysis/ranges"
	"xlate/semantic/ir"
	"xlate/semantic/lower/exact"
)

// This file spares conversions between integer types.

// findNamedNumbers picks the constants that are used at other types than their own, or beside a narrower operand, and
// so are better off with none. Those of bindings keep the type that their users know.
func findNamedNumbers(program *ir.Program, constants exact.Constants) map[*ir.Const]bool {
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
			found[c] = isNumber(c.Type) && !enumerated && constants.Holds(c)
		case *ir.Unary:
			mark(x.X)
		case *ir.Binary:
			if isConstantInteger(x) {
				mark(x.X)
				mark(x.Y)
			}
		}
	}
	program.Walk(func(n ir.Node) {
		switch x := n.(type) {
		case *ir.Cast:
			if isNumber(x.T) && !ir.Identical(x.T, x.X.Type()) {
				mark(x.X)
			}
		case *ir.Binary:
			if narrow := ir.WithoutWidening(x.X); narrow != x.X && isNumber(narrow.Type()) && !x.Op.IsShift() {
				mark(x.Y)
			}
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

// narrowType gives the modular type from which the operands of the bitwise operation or right shift e were widened, or
// nil. It can be done in that type.
func (p *printer) narrowType(e ir.Expr) ir.Type {
	x, ok := e.(*ir.Binary)
	if !ok {
		return nil
	}
	shifts := x.Op == ir.Shr && ir.Identical(x.T, ir.Int) && !isConstantInteger(x)
	if !shifts && (x.Op < ir.And || x.Op > ir.Xor) {
		return nil
	}
	t := ir.WithoutWidening(x.X).Type()
	if !isNumber(t) || ir.IsSigned(t) || ir.Size(t) >= ir.Size(x.T) || ir.BitFieldOf(ir.WithoutWidening(x.X)) != nil {
		return nil
	}
	if other := ir.WithoutWidening(x.Y); shifts || p.same(other.Type(), t) || p.isUniversal(other, t, 0) {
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
	if x.Op == ir.Shr {
		return ir.NewBinary(x.Op, ir.WithoutWidening(x.X), x.Y)
	}
	return ir.NewBinary(x.Op, ir.WithoutWidening(x.X), ir.Convert(ir.WithoutWidening(x.Y), t))
}

// unwidened gives the number that e only widens, or else e.
func (p *printer) unwidened(e ir.Expr) ir.Expr {
	inner := ir.WithoutWidening(e)
	if isNumber(inner.Type()) && !p.same(inner.Type(), e.Type()) && ir.BitFieldOf(inner) == nil &&
		!isConstantInteger(inner) {
		return inner
	}
	return e
}

// fits tells whether t holds every value that e may have.
func fits(e ir.Expr, t ir.Type) bool {
	values, all := ranges.Of(e), ranges.OfType(t)
	return values.Within(max(all.Low, math.MinInt64+1), min(all.High, math.MaxInt64-1))
}

// computedIn gives the conversion of e to a modular type as operations in that type, or nil unless that takes fewer
// conversions. The low bits of a sum, a product, a bitwise operation or a left shift depend only on the operands'.
func (p *printer) computedIn(e ir.Expr, t ir.Type) ir.Expr {
	if p.mode != exact.Running || !isNumber(t) || ir.IsSigned(t) || ir.Size(t) > 8 || p.same(e.Type(), t) ||
		ir.DistinctOf(t) != nil || !isNumber(e.Type()) || ir.Size(e.Type()) < ir.Size(t) {
		return nil
	}
	m := modular{printer: p, t: ir.Unqualified(t), saved: 1}
	if direct := m.operation(e, 0); direct != nil && m.saved > 0 {
		return direct
	}
	return nil
}

// modular rewrites an expression for a modular type, and counts the conversions that this saves.
type modular struct {
	*printer
	t     ir.Type
	saved int
}

// operation gives nil if e is none that can be done in the type.
func (m *modular) operation(e ir.Expr, depth int) ir.Expr {
	if depth == maxUniversalDepth || !isNumber(e.Type()) || ir.Size(e.Type()) < ir.Size(m.t) || isConstantInteger(e) {
		return nil
	}
	at := ir.At(e.Position(), m.t)
	switch x := e.(type) {
	case *ir.Conditional:
		then, otherwise := m.operand(x.Then, depth), m.operand(x.Else, depth)
		return &ir.Conditional{ExprInfo: at, Cond: x.Cond, Then: then, Else: otherwise}
	case *ir.Unary:
		if x.Op == ir.Complement {
			return &ir.Unary{ExprInfo: at, Op: x.Op, X: m.operand(x.X, depth)}
		}
	case *ir.Binary:
		switch {
		case x.Op == ir.Shl && ir.Size(x.T) == max(ir.Size(m.t), ir.Int.Size):
			return &ir.Binary{ExprInfo: at, Op: x.Op, X: m.operand(x.X, depth), Y: x.Y}
		case x.Op == ir.Add || x.Op == ir.Sub || x.Op == ir.Mul || x.Op >= ir.And && x.Op <= ir.Xor:
			return &ir.Binary{ExprInfo: at, Op: x.Op, X: m.operand(x.X, depth), Y: m.operand(x.Y, depth)}
		}
	}
	return nil
}

func (m *modular) operand(e ir.Expr, depth int) ir.Expr {
	if m.isUniversal(e, m.t, 0) {
		return ir.Convert(e, m.t)
	}
	for {
		cast, ok := e.(*ir.Cast)
		if !ok || !isNumber(cast.T) || !isNumber(cast.X.Type()) || ir.Size(cast.T) < ir.Size(m.t) {
			break
		}
		e = cast.X
		m.saved++
	}
	if inner := m.operation(e, depth+1); inner != nil {
		return inner
	}
	e = m.narrowed(e)
	if m.same(e.Type(), m.t) {
		return e
	}
	m.saved--
	if isConstantInteger(e) && !ir.KeepsConstant(e, m.t) { // its spelling would be lost
		m.saved = math.MinInt32
	}
	return m.folded(&ir.Cast{ExprInfo: ir.At(e.Position(), m.t), X: e})
}

func isNegativeLiteral(e ir.Expr) bool {
	minus, ok := e.(*ir.Unary)
	return ok && minus.Op == ir.Neg && is[*ir.IntLit](minus.X)
}

// lastValue spells a constant that was converted from -1, or nothing.
func (p *printer) lastValue(e ir.Expr, t ir.Type) (value, bool) {
	if !isNegativeLiteral(e) || !isNumber(t) || ir.IsSigned(t) {
		return value{}, false
	}
	if n, _ := ir.ConstInt(e); n != -1 || !ir.IsSigned(e.Type()) {
		return value{}, false
	}
	return name(p.typeName(t) + "'Last"), true
}
