package pascal

import "xlate/backends/layout"

// precedence says how tightly an expression holds together.
type precedence uint8

const (
	precRelation precedence = iota
	precSum
	precProduct
	precPrefix
	precAtom
)

var precedences = map[string]precedence{
	"=": precRelation, "<>": precRelation, "<": precRelation, "<=": precRelation, ">": precRelation, ">=": precRelation,
	"+": precSum, "-": precSum, "or": precSum, "xor": precSum,
	"*": precProduct, "/": precProduct, "div": precProduct, "mod": precProduct, "and": precProduct,
	"shl": precProduct, "shr": precProduct,
}

// excess says what an integer may hold beyond the 32 bits that C computes, since the compiler computes in 64.
type excess uint8

const (
	none     excess = iota
	overflow        // only where a signed operation overflowed
	any32           // only its low 32 bits count
)

// value is a printed expression.
type value struct {
	text   string
	prec   precedence
	excess excess
	// exact says that the compiler gives it just the type that C does.
	exact bool
	// signed says that the compiler gives it a signed type, so that a sum with it is not unsigned.
	signed bool
	op     string // of a binary operation
	chain  string // and its text without its group, for the next operation of the same precedence
}

func atom(text string) value { return value{text: text, prec: precAtom} }

func (v value) atLeast(prec precedence) value {
	if v.prec < prec {
		v.text, v.prec, v.chain = "("+v.text+")", precAtom, ""
	}
	return v
}

func (v value) prefixed(op string) value {
	return value{text: op + v.atLeast(precAtom).text, prec: precPrefix}
}

func call(function string, args ...string) value {
	if len(args) == 1 && len(args[0]) > 0 && args[0][len(args[0])-1] == ')' ||
		len(args) == 1 && layout.Width(args[0]) < 20 {
		return atom(function + "(" + args[0] + ")")
	}
	return atom(function + layout.List("(", args, ")"))
}

func isWord(op string) bool {
	return op == "and" || op == "or" || op == "xor" || op == "shl" || op == "shr"
}

func infix(x value, op string, y value) value {
	prec := precedences[op]
	// Few readers know how tightly the word operators bind.
	unclear := func(v value) bool {
		return v.op != "" && v.op != op && prec != precRelation && (isWord(op) || isWord(v.op))
	}
	left := x.atLeast(max(prec, precSum))
	if unclear(left) {
		left = left.atLeast(precPrefix)
	} else if left.prec == prec && left.chain != "" {
		left.text = left.chain
	}
	right := y.atLeast(prec + 1)
	if unclear(right) || right.text[0] == '-' && prec != precRelation {
		right = right.atLeast(precAtom)
	}
	chain := left.text + layout.Fill + op + " " + right.text
	return value{text: layout.Group(chain), prec: prec, op: op, chain: chain}
}
