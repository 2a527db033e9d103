package cpp

import (
	"cmp"
	"strconv"
	"strings"
	"unicode/utf8"

	"xlate/support/source"
)

// value is an intmax_t or a uintmax_t.
type value struct {
	bits     uint64
	unsigned bool
}

func truth(b bool) value {
	if b {
		return value{bits: 1}
	}
	return value{}
}

// evaluator computes the expression of an #if while its macros expand.
type evaluator struct {
	p      *preprocessor
	at     source.Pos
	token  Token
	depth  int
	failed bool
}

func (p *preprocessor) condition(at source.Pos, operands []Token) bool {
	return p.evaluate(at, operands).bits != 0
}

// evaluate gives zero after an error.
func (p *preprocessor) evaluate(at source.Pos, operands []Token) value {
	defer p.beginDirective(at, operands, InCondition)()
	e := &evaluator{p: p, at: at}
	e.advance()
	result := e.binary(0, true)
	if e.token.Kind != endOfInput {
		e.fail("expected an operator")
	}
	if e.failed {
		return value{}
	}
	return result
}

func (e *evaluator) advance() {
	if !e.failed {
		e.token = e.p.expandToken()
	}
}

func (e *evaluator) fail(text string) {
	switch {
	case e.failed:
	case e.token.Kind == endOfInput:
		e.p.errorf(e.at, "%s at the end of #if", text)
	default:
		e.p.errorf(cmp.Or(e.token.Pos, e.at), "%s at '%s' in #if", text, e.token.Text)
	}
	e.failed, e.token = true, Token{Kind: endOfInput}
}

func (e *evaluator) expect(punct string) {
	if !e.token.is(punct) {
		e.fail("expected '" + punct + "'")
	}
	e.advance()
}

func (e *evaluator) nest() {
	e.depth++
	if e.depth > 2*maxNesting {
		e.p.fatalf(e.at, "the expression of #if is nested more than %d deep", maxNesting)
	}
}

var precedence = map[string]int{
	",": 1, "?": 2, "||": 3, "&&": 4, "|": 5, "^": 6, "&": 7, "==": 8, "!=": 8, "<": 9, ">": 9, "<=": 9, ">=": 9,
	"<<": 10, ">>": 10, "+": 11, "-": 11, "*": 12, "/": 12, "%": 12,
}

// binary reads the operators that bind tighter than above. Only live operands can divide by zero.
func (e *evaluator) binary(above int, live bool) value {
	e.nest()
	left := e.unary(live)
	for e.token.Kind == Punct && precedence[e.token.Text] > above {
		op := e.token.Text
		level, holds := precedence[op], left.bits != 0
		e.advance()
		switch op {
		case "?":
			then := e.binary(0, live && holds)
			e.expect(":")
			left = e.binary(level-1, live && !holds)
			left.unsigned = left.unsigned || then.unsigned
			if holds {
				left.bits = then.bits
			}
		case "||":
			left = truth(e.binary(level, live && !holds).bits != 0 || holds)
		case "&&":
			left = truth(e.binary(level, live && holds).bits != 0 && holds)
		default:
			right := e.binary(level, live)
			if right.bits == 0 && (op == "/" || op == "%") {
				right.bits = 1
				if live {
					e.fail("division by zero")
				}
			}
			left = apply(op, left, right)
		}
	}
	e.depth--
	return left
}

func apply(op string, a, b value) value {
	unsigned := a.unsigned || b.unsigned
	order, quotient := cmp.Compare(int64(a.bits), int64(b.bits)), uint64(0)
	if unsigned {
		order = cmp.Compare(a.bits, b.bits)
	}
	switch op {
	case ",":
		return b
	case "==", "!=":
		return truth((order == 0) == (op == "=="))
	case "<", ">=":
		return truth((order < 0) == (op == "<"))
	case ">", "<=":
		return truth((order > 0) == (op == ">"))
	case "<<", ">>":
		return shifted(a, b, op == "<<")
	case "|":
		return value{a.bits | b.bits, unsigned}
	case "^":
		return value{a.bits ^ b.bits, unsigned}
	case "&":
		return value{a.bits & b.bits, unsigned}
	case "+":
		return value{a.bits + b.bits, unsigned}
	case "-":
		return value{a.bits - b.bits, unsigned}
	case "*":
		return value{a.bits * b.bits, unsigned}
	}
	quotient = a.bits / b.bits
	if !unsigned {
		quotient = uint64(int64(a.bits) / int64(b.bits))
	}
	if op == "/" {
		return value{quotient, unsigned}
	}
	return value{a.bits - quotient*b.bits, unsigned}
}

// shifted follows gcc, where a negative count shifts the other way.
func shifted(a, count value, left bool) value {
	if !count.unsigned && int64(count.bits) < 0 {
		count.bits, left = -count.bits, !left
	}
	switch {
	case left:
		a.bits <<= count.bits
	case a.unsigned:
		a.bits >>= count.bits
	default:
		a.bits = uint64(int64(a.bits) >> count.bits)
	}
	return a
}

func (e *evaluator) unary(live bool) (v value) {
	e.nest()
	defer func() { e.depth-- }()
	switch t := e.token; {
	case t.is("("):
		e.advance()
		v = e.binary(0, live)
		e.expect(")")
		return v
	case t.is("+"), t.is("-"), t.is("~"), t.is("!"):
		e.advance()
		switch v = e.unary(live); t.Text {
		case "-":
			v.bits = -v.bits
		case "~":
			v.bits = ^v.bits
		case "!":
			v = truth(v.bits == 0)
		}
		return v
	case t.Text == "defined":
		v = e.defined()
	case t.Kind == Number:
		v = e.number()
	case t.Kind == Char:
		v = e.character()
	case t.Text == "true" && IsC23(e.p.opts.Std):
		v = truth(true)
	case t.Kind != Ident:
		e.fail("expected a value")
	}
	e.advance()
	return v
}

func (e *evaluator) defined() value {
	e.token = e.p.readToken()
	parenthesised := e.token.is("(")
	if parenthesised {
		e.token = e.p.readToken()
	}
	name := e.token
	if name.Kind != Ident {
		e.fail("'defined' needs a macro name")
		return value{}
	}
	e.p.mention(name.Text, InCondition, name.Pos)
	if parenthesised {
		e.token = e.p.readToken()
		if !e.token.is(")") {
			e.fail("expected ')'")
		}
	}
	return truth(e.p.macro(name.Text) != nil)
}

var plainNumber = strings.NewReplacer("'", "", "wb", "", "WB", "")

func (e *evaluator) number() value {
	text := plainNumber.Replace(e.token.Text)
	digits := strings.TrimRight(text, "uUlL")
	bits, err := strconv.ParseUint(digits, 0, 64)
	if err != nil || strings.ContainsAny(digits, "_oO") {
		e.fail("expected an integer of at most 64 bits")
	}
	return value{bits, int64(bits) < 0 || strings.ContainsAny(text[len(digits):], "uU")}
}

func (e *evaluator) character() value {
	prefix, body, _ := strings.Cut(strings.TrimSuffix(e.token.Text, "'"), "'")
	var bits uint64
	count := 0
	for ; body != ""; count++ {
		unit, length := uint64(body[0]), 1
		if body[0] == '\\' {
			unit, length = escapeValue(body)
		} else if r, n := utf8.DecodeRuneInString(body); prefix != "" {
			unit, length = uint64(r), n
		}
		body = body[length:]
		if prefix == "" {
			unit = bits<<8 | unit&0xff
		}
		bits = unit
	}
	switch {
	case count == 0:
		e.fail("empty character constant")
	case prefix == "L" || prefix == "" && count > 1:
		return value{bits: uint64(int32(bits))}
	case prefix == "" && e.p.macros["__CHAR_UNSIGNED__"] == nil:
		return value{bits: uint64(int8(bits))}
	}
	return value{bits, true}
}

// escapeValue reads the escape sequence that text starts with.
func escapeValue(text string) (uint64, int) {
	digits := func(from, limit, base int, set string) (uint64, int) {
		window := text[from:min(limit, len(text))]
		end := from + len(window) - len(strings.TrimLeft(window, set))
		unit, _ := strconv.ParseUint(text[from:end], base, 64) // out of range saturates, which will do
		return unit, end
	}
	const hex = "0123456789abcdefABCDEF"
	switch c := text[1]; {
	case c >= '0' && c <= '7':
		return digits(1, 4, 8, "01234567")
	case c == 'x':
		return digits(2, len(text), 16, hex)
	case c == 'u':
		return digits(2, 6, 16, hex)
	case c == 'U':
		return digits(2, 10, 16, hex)
	}
	if i := strings.IndexByte("abefnrtvE", text[1]); i >= 0 {
		return uint64("\a\b\x1b\f\n\r\t\v\x1b"[i]), 2
	}
	return uint64(text[1]), 2
}
