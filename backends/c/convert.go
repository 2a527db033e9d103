package c

import (
	"xlate/backends/layout"
	"xlate/semantic/ir"
)

// C's levels of precedence, from the loosest.
const (
	precComma = iota
	precAssign
	precConditional
	precLogicalOr
	precLogicalAnd
	precOr
	precXor
	precAnd
	precEquality
	precRelation
	precShift
	precSum
	precProduct
	precUnary
	precPostfix
)

// value is the text of an expression and the type that C gives that text, which need not be the IR's: a comparison
// is an int, and a conversion that keeps the value is not written. Whoever uses the text adds a cast only if C's
// own conversions would go another way than the IR's.
type value struct {
	text string
	prec int
	t    ir.Type
}

// at gives the text for a place that takes nothing looser than prec.
func (v value) at(prec int) string {
	if v.prec < prec {
		return "(" + layout.Group(v.text) + ")"
	}
	if v.prec < precUnary {
		return layout.Group(v.text)
	}
	return v.text
}

// alike tells whether computing in the arithmetic types a and b gives the same.
func alike(a, b ir.Type) bool {
	if ir.IsInteger(a) && ir.IsInteger(b) {
		return ir.Size(a) == ir.Size(b) && ir.IsSigned(a) == ir.IsSigned(b)
	}
	return ir.Identical(a, b)
}

// assignable tells whether C converts from one type to the other unasked, and without a warning.
func assignable(to, from ir.Type) bool {
	if !ir.IsPointer(to) || !ir.IsPointer(from) {
		return ir.IsPointer(to) == ir.IsPointer(from) || ir.IsBool(to)
	}
	a, b := ir.Elem(to), ir.Elem(from)
	if ir.IsArray(a) && ir.IsArray(b) && ir.QualsOf(a) != ir.QualsOf(b) || ir.QualsOf(b)&^ir.QualsOf(a) != 0 {
		return false
	}
	return ir.Identical(a, b) || ir.IsVoid(a) && !ir.IsFunc(b) || ir.IsVoid(b) && !ir.IsFunc(a)
}

func keepsValue(x ir.Expr, t ir.Type) bool {
	return ir.IsLossless(x, t) || ir.IsPointer(x.Type()) && ir.IsPointer(t) && assignable(t, x.Type())
}

func (p *printer) castTo(t ir.Type, v value) value {
	return value{"(" + p.typeName(ir.Unqualified(t)) + ")" + v.at(precUnary), precUnary, t}
}

func (p *printer) cast(x *ir.Cast) value {
	switch {
	case x.Implicit && keepsValue(x.X, x.T):
		return p.same(x.X)
	case x.Implicit && ir.IsBool(x.T):
		zero := "0"
		if ir.IsPointer(x.X.Type()) {
			zero = p.null().text
		}
		return value{p.same(x.X).at(precShift) + " != " + zero, precEquality, ir.Int}
	}
	inner := p.same(x.X)
	if ir.IsPointer(x.T) && ir.IsInteger(x.X.Type()) || ir.IsComplex(x.T) {
		inner = p.exactly(x.X, inner) // a pointer takes the sign from the type
	}
	return p.castTo(x.T, inner)
}

// unconverted prints e for a place where C converts to e's type anyway.
func (p *printer) unconverted(e ir.Expr) value {
	if cast, ok := e.(*ir.Cast); ok && cast.Implicit && !ir.IsVoid(cast.T) && assignable(cast.T, cast.X.Type()) {
		return p.same(cast.X)
	}
	return p.same(e)
}

// assigned prints e as an argument, a result, an initialiser or the right side of "=".
func (p *printer) assigned(e ir.Expr) string {
	v := p.unconverted(e)
	if ir.IsPointer(e.Type()) && !isNull(e) && !assignable(e.Type(), v.t) {
		v = p.castTo(e.Type(), v)
	}
	return v.at(precAssign)
}

func isNull(e ir.Expr) bool {
	switch x := ir.Strip(e).(type) {
	case *ir.Null:
		return true
	case *ir.Cast:
		return x.Implicit && ir.IsPointer(x.X.Type()) && isNull(x.X)
	}
	return false
}

// exact prints e so that, once promoted, it has e's type.
func (p *printer) exact(e ir.Expr) value { return p.exactly(e, p.same(e)) }

func (p *printer) exactly(e ir.Expr, v value) value {
	t := e.Type()
	switch {
	case ir.IsArithmetic(t) && !alike(ir.Promoted(v.t), ir.Promoted(t)):
		if lit, ok := e.(*ir.IntLit); ok {
			return p.typedInteger(lit)
		}
		return p.castTo(t, v)
	case ir.IsPointer(t) && !samePointer(t, v.t):
		return p.castTo(t, v)
	}
	return v
}

func samePointer(a, b ir.Type) bool {
	if !ir.IsPointer(b) {
		return false
	}
	a, b = ir.Elem(a), ir.Elem(b)
	return ir.Identical(a, b) && ir.QualsOf(a)&^ir.QualConst == ir.QualsOf(b)&^ir.QualConst
}

// operands prints two expressions of one arithmetic type so that the usual conversions lead to that type.
func (p *printer) operands(x, y ir.Expr) (a, b value) {
	t := x.Type()
	if ir.IsInteger(t) && ir.Size(t) < ir.Int.Size {
		return p.exact(x), p.exact(y)
	}
	a, b = p.unconverted(x), p.unconverted(y)
	if !meetIn(t, a.t, b.t) {
		a = p.raise(x, a)
	}
	if !meetIn(t, a.t, b.t) {
		b = p.raise(y, b)
	}
	return a, b
}

func meetIn(t, a, b ir.Type) bool { return alike(ir.Common(a, b), t) }

// raise gives v, the unconverted text of e, the type of e.
func (p *printer) raise(e ir.Expr, v value) value {
	if alike(ir.Promoted(v.t), e.Type()) {
		return v
	}
	return p.exactly(e, v)
}

// condition prints a Bool for a place where C compares with zero.
func (p *printer) condition(e ir.Expr) value { return p.unconverted(e) }
