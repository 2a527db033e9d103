package rust

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"xlate/backends"
	"xlate/backends/layout"
	"xlate/semantic/ir"
	"xlate/semantic/strict"
)

var radixPrefixes = map[int]string{2: "0b", 8: "0o", 16: "0x"}

// digits spells an integer without a type.
func digits(x *ir.IntLit) value {
	base, text := backends.Radix(x)
	if backends.IsNegative(x) {
		return atom(text).prefixed("-")
	}
	return atom(radixPrefixes[base] + text)
}

func byteLiteral(code byte) string { return "b'" + escaped(string(rune(code)), '\'', false) + "'" }

func (p *printer) integer(x *ir.IntLit, t ir.Type, s site) value {
	if p.isArgument(x) {
		return p.argument(x, func() value { return p.integer(x, t, s) })
	}
	if ir.IsBool(t) {
		return atom(strconv.FormatBool(x.Value != 0))
	}
	if e := ir.ClosedEnum(t); e != nil {
		return atom(p.name(e.MemberAt(x.Value)))
	}
	if e := ir.FlagsEnum(t); e != nil {
		return atom(p.name(e) + "::EMPTY")
	}
	if code, ok := backends.Character(x); ok && (code != 0 || strict.Same(t, ir.UChar)) {
		return p.convert(atom(byteLiteral(code)), ir.UChar, t, s)
	}
	v := digits(x)
	if suffix := primitive(t); s == casting || s == alone && suffix != "i32" {
		if strings.HasPrefix(v.text, "0x") {
			suffix = "_" + suffix
		}
		v.text += suffix
	}
	return v
}

func (p *printer) float(x *ir.FloatLit, s site) value {
	if ir.IsLongDouble(x.T) {
		return p.longDouble(x)
	}
	var v value
	switch name := primitive(x.T); {
	case math.IsNaN(x.Value):
		return atom(name + "::NAN")
	case math.IsInf(x.Value, 0):
		v = atom(name + "::INFINITY")
	case s == casting || s == alone && name != "f64":
		v = atom(x.Decimal() + name)
	default:
		v = atom(x.Decimal())
	}
	if math.Signbit(x.Value) {
		return v.prefixed("-")
	}
	return v
}

func (p *printer) longDouble(x *ir.FloatLit) value {
	name := p.typ(ir.LongDouble)
	if x.Exact == nil || !math.IsInf(x.Value, 0) && x.Exact.Cmp(big.NewFloat(x.Value)) == 0 {
		return call(name+"::of", p.float(&ir.FloatLit{ExprInfo: ir.At(x.Pos, ir.Double), Value: x.Value}, coerced).text)
	}
	const bias, signBit = 16382, 0x8000
	fraction := new(big.Float)
	exponent := x.Exact.MantExp(fraction) + bias
	precision := int(ir.Platform.LongDouble.Precision)
	mantissa, _ := fraction.Abs(fraction).SetMantExp(fraction, precision+min(exponent-1, 0)).Int(nil)
	exponent = max(exponent, 0)
	if x.Exact.Signbit() {
		exponent |= signBit
	}
	return call(name+"::from_bits", fmt.Sprintf("%#x", exponent),
		fmt.Sprintf("%#x /* %s */", mantissa, x.Decimal()))
}

func isNaN(e ir.Expr) bool {
	return ir.Evaluates(e, func(n ir.Node) bool {
		lit, ok := n.(*ir.FloatLit)
		return ok && math.IsNaN(lit.Value)
	})
}

func (p *printer) null(t ir.Type, s site) value {
	if ir.IsSafePointer(t) {
		return p.safeNull(ir.PointerOf(t))
	}
	name, argument := "None", ""
	if ir.IsDataPointer(t) {
		name = p.std("ptr", map[bool]string{true: "null", false: "null_mut"}[ir.IsConst(ir.Elem(t))])
	}
	if s >= alone {
		argument = "::<" + p.typ(ir.Elem(t)) + ">"
	}
	if ir.IsDataPointer(t) {
		return call(name + argument)
	}
	return atom(name + argument)
}

func (p *printer) zero(t ir.Type, s site) value {
	switch array := ir.ArrayOf(t); {
	case ir.IsScalar(t):
		return p.expr(ir.ZeroOf(p.startOfFile(), t), t, s)
	case holdsSafePointer(t):
		return p.emptyValue(t)
	case array != nil:
		return atom("[" + p.zero(array.Elem, s).text + "; " + p.length(array) + "]")
	}
	return p.zeroed(t, s)
}

func isText(e ir.Expr) bool { return ir.TextOf(e) != nil }

func textElem(e ir.Expr) ir.Type { return ir.Elem(e.Type()) }

// isCString tells whether a literal can be written as c"...".
func isCString(lit *ir.StringLit) bool {
	return ir.Size(textElem(lit)) == 1 && !strings.Contains(lit.Value, "\x00")
}

// escaped spells the inside of a literal. Only some kinds of literal may hold letters beyond ASCII.
func escaped(text string, quote byte, letters bool) string {
	var out strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch c := text[0]; {
		case c == quote || c == '\\':
			out.WriteString(`\` + string(rune(c)))
		case strings.IndexByte("\n\t\r\x00", c) >= 0:
			out.WriteString(`\` + string("ntr0"[strings.IndexByte("\n\t\r\x00", c)]))
		case unicode.IsPrint(r) && (c < utf8.RuneSelf || letters && size > 1):
			out.WriteString(text[:size])
		default:
			size = 1
			fmt.Fprintf(&out, `\x%02x`, c)
		}
		text = text[size:]
	}
	return out.String()
}

// quoted spells a string, with a line of source for each of its lines if it is long.
func (p *printer) quoted(prefix, text string) string {
	lines := strings.SplitAfter(text, "\n")
	if whole := escaped(text, '"', prefix != "b"); len(whole) < p.options.LineWidth*2/3 || len(lines) == 1 ||
		len(lines) == 2 && lines[1] == "" {
		return prefix + `"` + whole + `"`
	}
	var parts []string
	for _, line := range lines {
		// A backslash at the end of a line swallows the spaces that start the next.
		if part := escaped(line, '"', prefix != "b"); strings.HasPrefix(part, " ") && parts != nil {
			parts = append(parts, `\x20`+part[1:])
		} else if part != "" {
			parts = append(parts, part)
		}
	}
	return layout.Group(prefix + `"` + strings.Join(parts, `\`+layout.Break) + `"`)
}

// textReference spells a reference to the elements of a string, and gives their type as it has them.
func (p *printer) textReference(e ir.Expr) (value, ir.Type) {
	lit := ir.TextOf(e)
	elem := textElem(lit)
	if isCString(lit) {
		elem = ir.PlainChar
	} else if ir.Size(elem) == 1 {
		elem = ir.UChar
	}
	switch ref, named := e.(*ir.ConstRef); {
	case p.isArgument(e):
		return p.argument(e, func() value { v, _ := p.textReference(e); return v }), elem
	case named:
		return atom(p.name(ref.Const)), elem
	case lit.Pieces != nil:
		return p.joined(lit.Pieces), elem
	case isCString(lit):
		return atom(p.quoted("c", lit.Value)), elem
	case elem == ir.UChar:
		return atom(p.quoted("b", lit.Value+"\x00")), elem
	}
	return value{
		text: "const { &" + layout.ListComma("[", append(p.wideElements(lit, casting), "0"), "]") + " }",
		prec: precBlock,
	}, elem
}

func (p *printer) joined(pieces []ir.Expr) value {
	texts := make([]string, len(pieces))
	for i, piece := range pieces {
		reference, _ := p.textReference(piece)
		texts[i] = reference.text
	}
	if len(texts) == 1 {
		return atom(texts[0])
	}
	return macroCall(p.crt(partJoins, "join"), texts...)
}

func (p *printer) textType(e ir.Expr) string {
	lit := ir.TextOf(e)
	switch {
	case isCString(lit):
		return "&" + p.std("ffi", "CStr")
	case ir.Size(textElem(lit)) == 1:
		return "&[u8]"
	}
	return "&[" + p.typ(textElem(lit)) + "]"
}

func (p *printer) textPointer(e ir.Expr) value {
	reference, elem := p.textReference(e)
	pointer := reference.method("as_ptr")
	if !strict.Same(elem, textElem(e)) {
		return pointer.method("cast::<" + p.typ(textElem(e)) + ">")
	}
	return pointer
}

func (p *printer) wideElements(lit *ir.StringLit, first site) (items []string) {
	elem := textElem(lit)
	for _, code := range backends.Elements(lit) {
		number := int64(code)
		if ir.IsSigned(elem) {
			number = int64(int32(code))
		}
		items, first = append(items, p.integer(ir.NewInt(lit.Pos, elem, number), elem, first).text), coerced
	}
	return items
}

// characters spells a string as the value of an array.
func (p *printer) characters(e ir.Expr, array *ir.Array) value {
	lit := ir.TextOf(e)
	if ir.Size(array.Elem) > 1 {
		return call(p.crt(partArrays, "padded"), layout.ListComma("[", p.wideElements(lit, coerced), "]"), "0")
	}
	return call(p.crt(partBytes, "chars"), p.quoted("b", lit.Value))
}
