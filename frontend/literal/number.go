// Package literal turns the spelling of C's constants, strings and comments into IR, as gcc reads them on
// the platform. Expressions and errors carry no position: the caller adds it.
package literal

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"xlate/semantic/ir"
	"xlate/support/source"
)

var (
	decimalFloat = regexp.MustCompile(`^(?:(?:\d+\.\d*|\.\d+)(?:[eE][+-]?\d+)?|\d+[eE][+-]?\d+)`)
	hexFloat     = regexp.MustCompile(`^0[xX](?:[[:xdigit:]]+\.?[[:xdigit:]]*|\.[[:xdigit:]]+)[pP][+-]?\d+`)
)

// Number reads an integer or floating constant.
func Number(text string) (ir.Expr, error) {
	pattern, signs := decimalFloat, ".eE"
	if isHex(text) {
		pattern, signs = hexFloat, ".pP"
	}
	if !strings.ContainsAny(text, signs) {
		return integer(text)
	}
	digits := pattern.FindString(text)
	if digits == "" {
		return nil, invalidNumber(text)
	}
	return floating(digits, text[len(digits):])
}

func isHex(text string) bool { return strings.HasPrefix(text, "0x") || strings.HasPrefix(text, "0X") }

func invalidNumber(text string) error { return fmt.Errorf("'%s' is not a valid number", text) }

func typed(t ir.Type) ir.ExprInfo { return ir.At(source.Pos{}, t) }

// integerTypes lists, for each suffix, the types to try in order.
var integerTypes = map[string][]*ir.Basic{
	"":    {ir.Int, ir.UInt, ir.Long, ir.ULong, ir.LongLong, ir.ULongLong},
	"l":   {ir.Long, ir.ULong, ir.LongLong, ir.ULongLong},
	"ll":  {ir.LongLong, ir.ULongLong},
	"u":   {ir.UInt, ir.ULong, ir.ULongLong},
	"ul":  {ir.ULong, ir.ULongLong},
	"lu":  {ir.ULong, ir.ULongLong},
	"ull": {ir.ULongLong},
	"llu": {ir.ULongLong},
}

func integer(text string) (ir.Expr, error) {
	digits := strings.TrimRight(text, "uUlLiIjJ")
	written := text[len(digits):]
	suffix, imaginary := cutImaginary(written)
	types := integerTypes[strings.ToLower(suffix)]
	value, err := strconv.ParseUint(digits, 0, 64)
	switch {
	case errors.Is(err, strconv.ErrRange):
		return nil, fmt.Errorf("the integer constant '%s' does not fit in 64 bits", text)
	case err != nil, types == nil, strings.ContainsAny(digits, "_oO"), strings.Contains(written, "lL"),
		strings.Contains(written, "Ll"):
		return nil, invalidNumber(text)
	case imaginary:
		return nil, fmt.Errorf("the complex integer constant '%s' is not supported", text)
	}
	onlySigned := digits[0] != '0' && types[0].Signed
	for _, t := range types {
		limit := uint64(math.MaxUint64) >> (64 - 8*t.Size)
		if t.Signed && value <= limit/2 || !t.Signed && !onlySigned && value <= limit {
			return &ir.IntLit{ExprInfo: typed(t), Value: int64(value), Text: text}, nil
		}
	}
	if !ir.Platform.HasInt128 {
		return &ir.IntLit{ExprInfo: typed(ir.LongLong), Value: int64(value)}, nil
	}
	// gcc gives a decimal constant beyond long long the type __int128, which an IntLit's 64 bits cannot hold.
	bits := &ir.IntLit{ExprInfo: typed(ir.ULong), Value: int64(value), Text: digits + "UL"}
	return &ir.Cast{ExprInfo: typed(ir.Int128), X: bits}, nil
}

func cutImaginary(suffix string) (rest string, found bool) {
	if i := strings.IndexAny(suffix, "iIjJ"); i >= 0 {
		return suffix[:i] + suffix[i+1:], true
	}
	return suffix, false
}

var floatTypes = map[string]*ir.Basic{
	"f": ir.Float, "f32": ir.Float,
	"": ir.Double, "d": ir.Double, "f64": ir.Double, "f32x": ir.Double,
	"l": ir.LongDouble, "w": ir.LongDouble, "f64x": ir.LongDouble,
}

var standardSuffix = map[*ir.Basic]string{ir.Float: "f", ir.LongDouble: "L"}

func floating(digits, written string) (ir.Expr, error) {
	suffix, imaginary := cutImaginary(written)
	t := floatTypes[strings.ToLower(suffix)]
	switch strings.ToLower(suffix) {
	case "f16", "f128", "q", "df", "dd", "dl":
		return nil, fmt.Errorf("the type of the floating constant '%s' is not supported", digits+written)
	}
	if t == nil {
		return nil, invalidNumber(digits + written)
	}
	if !strings.EqualFold(suffix, standardSuffix[t]) {
		suffix = standardSuffix[t]
	}
	lit := &ir.FloatLit{ExprInfo: typed(t), Text: digits + suffix}
	if t == ir.LongDouble {
		lit.Exact = extended(digits)
		lit.Value, _ = lit.Exact.Float64()
		if lit.Exact.IsInf() {
			lit.Exact = nil
		}
	} else {
		lit.Value, _ = strconv.ParseFloat(digits, int(8*t.Size)) // out of range gives infinity, as in gcc
	}
	if lit.Exact == nil && math.IsInf(lit.Value, 0) {
		lit.Text = ""
	}
	if imaginary {
		parts := []ir.Expr{ir.ZeroOf(source.Pos{}, t), lit}
		return &ir.Builtin{ExprInfo: typed(&ir.Complex{Elem: t}), Builtin: ir.MakeComplex, Args: parts}, nil
	}
	return lit, nil
}

// extended rounds a floating constant to long double.
func extended(digits string) *big.Float {
	format := ir.Platform.LongDouble
	result := new(big.Float).SetPrec(format.Precision)
	// An estimate comes first, because exact arithmetic on a huge exponent would not end.
	estimate, _, err := big.ParseFloat(digits, 0, 2*format.Precision, big.ToZero)
	if err != nil || estimate.IsInf() {
		if strings.Contains(digits, "-") {
			return result
		}
		return result.SetInf(false)
	}
	exponent := estimate.MantExp(nil)
	if exponent > format.Limit {
		return result.SetInf(false)
	}
	exact, ok := new(big.Rat), estimate.Sign() != 0 && exponent >= format.Smallest
	if ok {
		_, ok = exact.SetString(digits)
	}
	switch bits := min(int(format.Precision), exponent-format.Smallest); {
	case !ok:
		return result
	case bits == 0:
		return result.SetMantExp(big.NewFloat(1), format.Smallest).SetPrec(format.Precision)
	default:
		result.SetPrec(uint(bits)).SetRat(exact).SetPrec(format.Precision)
	}
	if result.MantExp(nil) > format.Limit {
		result.SetInf(false)
	}
	return result
}
