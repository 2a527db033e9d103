package data

import "xlate/semantic/ir"

// WithoutNeedlessCasts drops from x the conversions that only C's rules ask for: a count may have any integer type,
// and a pointer is null whatever its type.
//
//	p + (int)byte, n << (int)byte  become  p + byte, n << byte
//	(void *)p == NULL              becomes  p == NULL
func WithoutNeedlessCasts(e ir.Expr) ir.Expr {
	switch x := e.(type) {
	case *ir.Cast:
		for inner, ok := x.X.(*ir.Cast); ok && ir.CanSkip(inner, x.T); inner, ok = x.X.(*ir.Cast) {
			x.X, x.Implicit = inner.X, x.Implicit && inner.Implicit
		}
	case *ir.Index:
		x.At = ir.WithoutWidening(x.At)
	case *ir.Offset:
		x.Count = ir.WithoutWidening(x.Count)
	case *ir.Assign:
		if x.Op.IsShift() || x.Op != ir.OpNone && ir.IsPointer(x.T) {
			x.Value = ir.WithoutWidening(x.Value)
		}
	case *ir.Binary:
		if x.Op.IsShift() {
			x.Y = ir.WithoutWidening(x.Y)
		} else if ir.IsNode[*ir.Null](x.Y) && (x.Op == ir.Eq || x.Op == ir.Ne) {
			x.X = ir.WithoutPointerCasts(x.X)
			x.Y = ir.ZeroOf(x.Y.Position(), x.X.Type())
		}
	}
	return e
}
