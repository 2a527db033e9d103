package rust

import (
	"xlate/backends/layout"
	"xlate/semantic/ir"
	"xlate/semantic/strict"
)

// precedence says how tightly an expression holds together.
type precedence uint8

const (
	precBlock precedence = iota // an if, which is no operand without parentheses
	precOr
	precAnd
	precCompare
	precBitOr
	precBitXor
	precBitAnd
	precShift
	precSum
	precProduct
	precCast
	precPrefix
	precAtom
)

var precedences = [...]precedence{
	ir.Add: precSum, ir.Sub: precSum, ir.Mul: precProduct, ir.Div: precProduct, ir.Rem: precProduct,
	ir.And: precBitAnd, ir.Or: precBitOr, ir.Xor: precBitXor, ir.Shl: precShift, ir.Shr: precShift,
	ir.Eq: precCompare, ir.Ne: precCompare, ir.Lt: precCompare, ir.Le: precCompare, ir.Gt: precCompare,
	ir.Ge:         precCompare,
	ir.LogicalAnd: precAnd, ir.LogicalOr: precOr,
}

// value is a printed expression.
type value struct {
	text       string
	prec       precedence
	endsInType bool   // a following < would open generic arguments
	isBlock    bool   // it needs no parentheses as a right operand
	chain      string // of a binary operation: the text without its group, for the next of the same precedence
	inside     *value // of an unsafe block
}

// inUnsafeBlock gives a block that takes in each operation of which it becomes the first operand. At the start of a
// statement, Rust would end the expression after the block.
func (v value) inUnsafeBlock() value {
	return value{text: braced("unsafe {", v.text), prec: precAtom, inside: &v}
}

func atom(text string) value { return value{text: text, prec: precAtom} }

func (v value) parenthesised() value { return atom("(" + v.text + ")") }

func (v value) atLeast(prec precedence) value {
	if v.prec < prec {
		return v.parenthesised()
	}
	return v
}

func (v value) prefixed(op string) value {
	if v.inside != nil {
		return v.inside.prefixed(op).inUnsafeBlock()
	}
	return value{text: op + v.atLeast(precPrefix).text, prec: precPrefix}
}

func (v value) as(t string) value {
	if v.inside != nil {
		return v.inside.as(t).inUnsafeBlock()
	}
	return value{text: v.atLeast(precCast).text + " as " + t, prec: precCast, endsInType: true}
}

func (v value) field(name string) value { return atom(v.atLeast(precAtom).text + "." + name) }

func (v value) method(name string, args ...string) value {
	if v.inside != nil {
		return v.inside.method(name, args...).inUnsafeBlock()
	}
	return call(v.field(name).text, args...)
}

func call(function string, args ...string) value {
	return atom(function + layout.ListComma("(", args, ")"))
}

func binary(op ir.Op, x, y value) value {
	if x.inside != nil {
		if y.inside != nil {
			y = *y.inside
		}
		return binary(op, *x.inside, y).inUnsafeBlock()
	}
	prec := precedences[op]
	unclear := func(v value) bool {
		bitwise := prec >= precBitOr && prec <= precShift
		return bitwise && v.prec > prec && v.prec <= precProduct || prec == precOr && v.prec == precAnd
	}
	if x.prec < prec || x.prec == precCompare && prec == precCompare || unclear(x) ||
		x.endsInType && (op == ir.Lt || op == ir.Shl) {
		x = x.parenthesised()
	}
	if y.prec <= prec && !y.isBlock || unclear(y) {
		y = y.parenthesised()
	}
	left := x.text
	if x.prec == prec && x.chain != "" {
		left = x.chain
	}
	gap := layout.Fill
	if op.IsLogical() {
		gap = layout.Space
	}
	chain := left + gap + op.String() + " " + y.text
	return value{text: layout.Group(chain), prec: prec, endsInType: y.endsInType, chain: chain}
}

// braced gives a block that stays on its line if it fits.
func braced(open, inside string) string {
	return layout.Group(open + layout.Space + inside + layout.Return + "}")
}

// site says what the surroundings of an expression tell rustc about its type.
type site uint8

const (
	coerced  site = iota // the type is known, and coercions apply: an argument, or what is assigned or returned
	inferred             // the type is known from another operand
	alone                // nothing is known, so a number without a suffix is an i32 or an f64
	casting              // the operand of `as`, where a number without a suffix would take the type cast to
)

// operandSite gives the site of the operand that decides the type of an operation at s.
func (s site) operandSite() site {
	if s <= inferred {
		return inferred
	}
	return alone
}

// commonType gives the type in which to compare x and y.
func commonType(x, y ir.Expr) ir.Type {
	if strict.IsAnyWord(x) {
		return strict.TypeOf(y)
	}
	return strict.TypeOf(x)
}

// isUntyped tells whether e is made of plain numbers, so that its surroundings decide its type.
func isUntyped(e ir.Expr) bool {
	switch x := e.(type) {
	case *ir.IntLit:
		return (!ir.IsCharacter(x) || x.Value == 0) && !ir.IsBool(x.T)
	case *ir.FloatLit, *ir.Null, *ir.Zero:
		return true
	case *ir.Cast:
		unspelled := strict.Same(x.T, x.X.Type()) || strict.IsWord(x.T) && strict.IsWord(x.X.Type())
		return (unspelled || isLiteral(x.X)) && isUntyped(x.X)
	case *ir.Unary:
		return isUntyped(x.X)
	case *ir.Binary:
		return !ir.IsBool(x.T) && (x.Op.IsShift() || isUntyped(x.Y)) && isUntyped(x.X)
	case *ir.Conditional:
		return isUntyped(x.Then) && isUntyped(x.Else)
	case *ir.BlockExpr:
		return x.Value != nil && isUntyped(x.Value)
	}
	return false
}

func isLiteral(e ir.Expr) bool {
	_, is := e.(*ir.IntLit)
	return is
}

// siteBeside gives the site of an operand whose partner is other, in an operation at s.
func siteBeside(other ir.Expr, s site) site {
	if isUntyped(other) {
		return s.operandSite()
	}
	return inferred
}
