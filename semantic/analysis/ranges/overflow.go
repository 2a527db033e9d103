package ranges

import "xlate/semantic/ir"

// MayOverflow tells whether a op b may have a value that t lacks, or for a shift, whether b may be no bit of t.
func MayOverflow(op ir.Op, a, b Interval, t ir.Type) bool {
	switch {
	case op.IsShift():
		return !b.Within(0, 8*ir.Size(t)-1)
	case op != ir.Add && op != ir.Sub && op != ir.Mul:
		return false
	case op == ir.Sub && !ir.IsSigned(t):
		return !b.isExact(t) || a.Low < b.High
	case !a.isExact(t) || !b.isExact(t):
		return true
	}
	all := OfType(t)
	for _, x := range []int64{a.Low, a.High} {
		for _, y := range []int64{b.Low, b.High} {
			value, fits := compute(op, x, y)
			if !fits || value < all.Low || value > all.High {
				return true
			}
		}
	}
	return false
}
