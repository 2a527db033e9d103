package strict

import (
	"xlate/semantic/analysis/cfg"
	"xlate/semantic/analysis/escape"
	"xlate/semantic/analysis/ranges"
	"xlate/semantic/ir"
)

// MarkWrapping sets Wraps in the operations of f that must not be checked for overflow, whoever builds them. Those
// are the ones that may overflow, and either have a defined result then or are
// commonly trusted to: negations and shifts. With signedWraps, all signed arithmetic has a defined result.
func MarkWrapping(f *ir.Func, signedWraps bool) {
	values := ranges.Solve(cfg.New(f), escape.In(f.Body)).Of
	mark := func(e *ir.ExprInfo, op ir.Op, x ranges.Interval, y ir.Expr, defined bool) {
		defined = defined || signedWraps || op.IsShift() || !ir.IsSigned(e.T)
		e.Wraps = defined && ranges.MayOverflow(op, x, values(y), e.T)
	}
	ir.Walk(f.Body, func(n ir.Node) bool {
		if e, ok := n.(ir.Expr); !ok || !ir.IsNumber(e.Type()) {
			return true
		}
		switch x := n.(type) {
		case *ir.Unary:
			if x.Op == ir.Neg {
				mark(&x.ExprInfo, ir.Sub, ranges.Interval{}, x.X, true)
			}
		case *ir.Binary:
			mark(&x.ExprInfo, x.Op, values(x.X), x.Y, isFetch(x.X))
		case *ir.Assign:
			if x.Op != ir.OpNone {
				mark(&x.ExprInfo, x.Op, values(x.Target), x.Value, x.Wraps)
			}
		}
		return true
	})
}

// isFetch tells whether e is the old value of an atomic object, from which the new one is worked out again.
func isFetch(e ir.Expr) bool {
	x, ok := ir.WithoutWidening(e).(*ir.Builtin)
	return ok && x.Builtin == ir.AtomicFetch
}
