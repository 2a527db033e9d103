package c

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"xlate/backends/layout"
	"xlate/semantic/ir"
)

func (p *printer) null() value {
	return value{p.standard(sizeAndNull, "NULL", "((void *)0)"), precPostfix, ir.PointerTo(ir.Void)}
}

func (p *printer) integer(x *ir.IntLit) value {
	switch {
	case ir.IsBool(x.T) && x.Value != 0:
		return value{p.standard(stdbool, "true", "1"), precPostfix, ir.Int}
	case ir.IsBool(x.T):
		return value{p.standard(stdbool, "false", "0"), precPostfix, ir.Int}
	case strings.HasPrefix(x.Text, "'") && isPrintable(x.Text) && x.Value >= 0 && x.Value < 0x80:
		return value{x.Text, precPostfix, ir.Int}
	case x.Value < 0 && ir.IsSigned(x.T):
		return negative(x.Value)
	}
	if t := typeOfNumber(x.Text, uint64(x.Value)); t != nil {
		return value{x.Text, precPostfix, t}
	}
	digits := strconv.FormatUint(uint64(x.Value), 10)
	if x.Value < 0 {
		digits += "UL"
	}
	return value{digits, precPostfix, typeOfNumber(digits, uint64(x.Value))}
}

func negative(v int64) value {
	switch {
	case v == math.MinInt64:
		return value{"-9223372036854775807L - 1", precSum, ir.Int64}
	case v == math.MinInt32:
		return value{"-2147483647 - 1", precSum, ir.Int}
	case v < math.MinInt32:
		return value{strconv.FormatInt(v, 10), precUnary, ir.Int64}
	}
	return value{strconv.FormatInt(v, 10), precUnary, ir.Int}
}

// typeOfNumber gives C's type for an integer constant, or nil if text does not spell one with that value.
func typeOfNumber(text string, want uint64) ir.Type {
	digits := strings.TrimRight(text, "uUlL")
	if got, err := strconv.ParseUint(digits, 0, 64); err != nil || got != want {
		return nil
	}
	unsigned, long := strings.ContainsAny(text, "uU"), strings.ContainsAny(text, "lL")
	decimal, longer := digits[0] != '0', strings.Contains(strings.ToLower(text), "ll")
	switch {
	case !long && !unsigned && want <= math.MaxInt32:
		return ir.Int
	case !long && (unsigned || !decimal) && want <= math.MaxUint32:
		return ir.UInt
	case !longer && !unsigned && want <= math.MaxInt32:
		return ir.Long
	case !longer && (unsigned || !decimal) && want <= math.MaxUint32 && ir.Long != ir.Int64:
		return ir.ULong
	case !unsigned && want <= math.MaxInt64:
		return ir.Int64
	case unsigned || !decimal:
		return ir.UInt64
	}
	return nil
}

// typedInteger spells a literal with the suffix of its type.
func (p *printer) typedInteger(x *ir.IntLit) value {
	v, t := p.integer(x), ir.Promoted(x.T)
	suffix := map[*ir.Basic]string{
		ir.UInt: "U", ir.Long: "L", ir.ULong: "UL", ir.LongLong: "LL", ir.ULongLong: "ULL",
	}[ir.BasicOf(t)]
	text := strings.TrimRight(v.text, "uUlL") + suffix
	if natural := typeOfNumber(text, uint64(x.Value)); natural != nil && alike(natural, t) {
		return value{text, precPostfix, t}
	}
	if enum, ok := ir.Under(t).(*ir.Enum); ok {
		t = enum.Base
	}
	return p.castTo(t, v)
}

func floating(x *ir.FloatLit) value {
	part := ir.BasicOf(ir.RealOf(x.T))
	suffix := map[*ir.Basic]string{ir.Float: "f", ir.LongDouble: "l"}[part]
	written := strings.ToLower(x.Text)
	exponent := "e"
	if strings.HasPrefix(written, "0x") {
		exponent = "p"
	}
	text := x.Text
	switch digits := strings.TrimSuffix(written, suffix); {
	case strings.ContainsAny(written, "."+exponent) && strings.HasSuffix(written, suffix) &&
		strings.IndexByte("0123456789.", digits[len(digits)-1]) >= 0 &&
		!ir.IsComplex(x.T):
	case x.Exact == nil && math.IsNaN(x.Value):
		text = "__builtin_nan" + suffix + `("")`
	case x.Exact == nil && math.IsInf(x.Value, 0):
		text = "__builtin_inf" + suffix + "()"
	default:
		text = strconv.FormatFloat(math.Abs(x.Value), 'g', -1, min(64, int(part.Size)*8))
		if x.Exact != nil {
			text = strings.TrimPrefix(x.Exact.Text('g', -1), "-")
		}
		if !strings.ContainsAny(text, ".e") {
			text += ".0"
		}
		text += suffix
		if ir.IsComplex(x.T) {
			text += "i"
		}
	}
	if math.Signbit(x.Value) && text[0] != '-' {
		text = "-" + text
	}
	if text[0] == '-' {
		return value{text, precUnary, x.T}
	}
	return value{text, precPostfix, x.T}
}

func isPrintable(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) })
}

func stringLiteral(x *ir.StringLit) string {
	elem := ir.Elem(x.T)
	shortened := ir.Size(elem) == ir.Size(ir.UShort) // by -fshort-wchar, if it is spelled with L
	if len(x.Parts) > 0 && isPrintable(strings.Join(x.Parts, "")) && strings.HasSuffix(x.Parts[0], `"`) &&
		(!shortened || x.Parts[0][0] == 'u') {
		if len(x.Parts) == 1 {
			return x.Parts[0]
		}
		return layout.Group(strings.Join(x.Parts, layout.Space))
	}
	size := int(ir.Size(elem))
	if size == 1 {
		return quote(x.Value)
	}
	var b strings.Builder
	b.WriteString(map[*ir.Basic]string{ir.UShort: "u", ir.UInt: "U", ir.Int: "L"}[ir.BasicOf(elem)] + `"`)
	for i := 0; i < len(x.Value); i += size {
		unit := uint32(0)
		for j := range size {
			unit |= uint32(x.Value[i+j]) << (8 * j)
		}
		fmt.Fprintf(&b, `\x%x`, unit)
	}
	return b.String() + `"`
}

// quote uses octal escapes, which unlike hexadecimal ones end by themselves.
func quote(text string) string {
	var b strings.Builder
	b.WriteByte('"')
	for _, c := range []byte(text) {
		switch i := strings.IndexByte("\"\\\n\t\r", c); {
		case i >= 0:
			b.WriteString(`\` + `"\ntr`[i:i+1])
		case c < ' ' || c > '~':
			fmt.Fprintf(&b, `\%03o`, c)
		default:
			b.WriteByte(c)
		}
	}
	return b.String() + `"`
}
