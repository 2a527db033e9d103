package rust

import (
	"xlate/backends/layout"
	"xlate/semantic/ir"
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
