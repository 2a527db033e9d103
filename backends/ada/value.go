package ada

import (
	"strconv"
	"strings"

	"xlate/backends/layout"
	"xlate/semantic/ir"
)

// precedence says how tightly an expression holds together.
type precedence uint8

const (
	precLogical precedence = iota
	precRelation
	precSum
	precProduct
	precFactor
	precPrimary
	precName
)

var precedences = map[string]precedence{
	"and": precLogical, "or": precLogical, "xor": precLogical, "and then": precLogical, "or else": precLogical,
	"=": precRelation, "/=": precRelation, "<": precRelation, "<=": precRelation, ">": precRelation, ">=": precRelation,
	"+": precSum, "-": precSum, "*": precProduct, "/": precProduct, "rem": precProduct, "**": precFactor,
}

// value is a printed expression.
type value struct {
	text  string
	prec  precedence
	loose bool   // its surroundings decide its type, as for a literal
	inner string // of something in parentheses that needs none as the only argument of a call
	op    string // of a binary operation
	chain string // and its text without its group, for the next operation of the same precedence
}

func name(text string) value { return value{text: text, prec: precName} }

func universal(text string) value { return value{text: text, prec: precPrimary, loose: true} }

func number(n int64) value { return universal(strconv.FormatInt(n, 10)) }

func (v value) parenthesised() value {
	return value{text: "(" + v.text + ")", prec: precPrimary, loose: v.loose, inner: v.text}
}

func (v value) atLeast(prec precedence) value {
	if v.prec < prec {
		return v.parenthesised()
	}
	return v
}

func (v value) bare() string {
	if v.inner != "" {
		return v.inner
	}
	return v.text
}

func (v value) negated() value {
	return value{text: "-" + v.atLeast(precPrimary).text, prec: precSum, loose: v.loose}
}

func (v value) inverted() value {
	return value{text: "not " + v.atLeast(precPrimary).text, prec: precFactor, loose: v.loose}
}

func call(function string, args ...value) value {
	switch len(args) {
	case 0:
		return name(function)
	case 1:
		if args[0].prec == precName && strings.HasSuffix(args[0].text, ")") { // it breaks inside
			return name(function + " (" + args[0].text + ")")
		}
		return name(function + layout.List(" (", []string{args[0].bare()}, ")"))
	}
	texts := make([]string, len(args))
	for i, arg := range args {
		texts[i] = arg.text
	}
	return name(function + layout.List(" (", texts, ")"))
}

func infix(x value, op string, y value) value {
	prec := precedences[op]
	chains := x.prec == prec && (prec == precSum || prec == precProduct || prec == precLogical && x.op == op)
	left := x.atLeast(prec + 1).text
	if chains {
		left = x.text
		if x.chain != "" {
			left = x.chain
		}
	}
	if x.prec == precFactor && (op == "and" || op == "or" || op == "xor") && strings.HasPrefix(left, "not ") {
		left = "(" + left + ")" // as GNAT asks
	}
	chain := left + layout.Fill + op + " " + y.atLeast(prec+1).text
	return value{
		text: layout.Group(chain), prec: prec, loose: x.loose && y.loose && prec != precRelation, op: op, chain: chain,
	}
}

// qualified names the type of v.
func (p *printer) qualified(v value, t ir.Type) value {
	if v.prec == precPrimary && v.inner == "" && v.text[0] == '(' {
		return name(p.typeName(t) + "'" + v.text) // an aggregate
	}
	return name(p.typeName(t) + "'(" + v.bare() + ")")
}

// typed gives v, of type t, for a place that says nothing of its type.
func (p *printer) typed(v value, t ir.Type) value {
	if v.loose {
		return p.qualified(v, t)
	}
	return v
}

func (p *printer) alone(e ir.Expr) value { return p.typed(p.expr(e), e.Type()) }
