package data

import (
	"math"
	"math/big"
	"strings"

	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
)

// notANumber gives the literal behind a constant that is NaN, and whether its sign is turned round on the way. gcc
// lets a NaN through conversions and arithmetic unchanged.
func notANumber(x ir.Expr) (lit *ir.FloatLit, negated bool) {
	if !ir.IsFloat(x.Type()) {
		return nil, false
	}
	switch x := x.(type) {
	case *ir.FloatLit:
		if math.IsNaN(x.Value) {
			return x, false
		}
	case *ir.ConstRef:
		return notANumber(x.Const.Value)
	case *ir.Cast:
		return notANumber(x.X)
	case *ir.Unary:
		lit, negated = notANumber(x.X)
		return lit, !negated
	case *ir.Binary:
		if _, constant := ir.ConstFloat(x.Y); constant {
			return notANumber(x.X)
		}
		if lit, negated = notANumber(x.Y); lit != nil {
			if _, constant := ir.ConstFloat(x.X); constant {
				return lit, negated
			}
		}
	}
	return nil, false
}

// foldedNaN gives a conversion or an operation whose result is a constant NaN as a literal, or else x. Other
// compilers choose the sign of such a result freely.
func foldedNaN(x ir.Expr) ir.Expr {
	if binary, ok := x.(*ir.Binary); ok && ir.IsNode[*ir.Binary](binary.X) {
		return x // a constant operand would have been folded already
	}
	lit, negated := notANumber(x)
	if lit == nil {
		return x
	}
	folded := *lit
	folded.ExprInfo, folded.Text = *x.Info(), ""
	if negated {
		return build.Negated(&folded)
	}
	return &folded
}

// spelledAboveUnderflow respells a literal that is, or is rounded up to, the least positive value of its type. GNAT
// takes any that is below that value for zero.
func spelledAboveUnderflow(lit *ir.FloatLit) ir.Expr {
	value, constant := ir.ConstFloat(lit)
	if !constant || value.Sign() == 0 || value.IsInf() || value.MantExp(nil) != ir.FormatOf(lit.T).Smallest+1 {
		return lit
	}
	written, _, err := big.ParseFloat(strings.TrimRight(lit.Text, "fFlL"), 10, 256, big.ToNearestEven)
	if err == nil && written.Cmp(new(big.Float).Abs(value)) >= 0 {
		return lit
	}
	above := new(big.Float).SetPrec(64).Abs(value)
	lit.Text = above.Mul(above, big.NewFloat(1.001)).Text('e', 3)
	return lit
}
