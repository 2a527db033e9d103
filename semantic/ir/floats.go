package ir

import (
	"cmp"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
)

// longDoubleDigits tell every long double from its neighbours.
const longDoubleDigits = 21

var decimalFloat = regexp.MustCompile(`^(\d*)\.?(\d*)([eE][-+]?\d+)?[fFlL]?$`)

// Decimal spells the magnitude of a finite literal with digits on both sides of the point, as C did if it can.
func (lit *FloatLit) Decimal() string {
	parts := decimalFloat.FindStringSubmatch(lit.Text)
	if lit.Text == "" || parts == nil ||
		lit.Value == 0 && strings.Trim(parts[1]+parts[2], "0") != "" && lit.Exact == nil {
		text := strconv.FormatFloat(lit.Value, 'g', -1, int(min(8*Size(lit.T), 64)))
		if lit.Exact != nil {
			text = lit.Exact.Text('g', longDoubleDigits)
		}
		parts = decimalFloat.FindStringSubmatch(strings.TrimPrefix(text, "-"))
	}
	return cmp.Or(parts[1], "0") + "." + cmp.Or(parts[2], "0") + parts[3]
}

// IsLargest tells whether it is the last value of its type, whose decimal form may lie just out of range.
func (lit *FloatLit) IsLargest() bool {
	if lit.Exact == nil {
		return math.Abs(lit.Value) == map[*Basic]float64{
			Float: math.MaxFloat32, Double: math.MaxFloat64,
		}[BasicOf(lit.T)]
	}
	const lastExponent = 16384
	largest := new(big.Float).SetUint64(math.MaxUint64)
	return new(big.Float).Abs(lit.Exact).Cmp(largest.SetMantExp(largest, lastExponent-64)) == 0
}
