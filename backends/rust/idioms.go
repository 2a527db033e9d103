package rust

import (
	"xlate/semantic/ir"
	"xlate/semantic/strict"
)

// compounded gives `a += b` for `a = a + b`, and likewise for the other operators.
func compounded(x *ir.Assign) *ir.Assign {
	operation, ok := x.Value.(*ir.Binary)
	if !ok || x.Op != ir.OpNone || operation.Op > ir.Shr || ir.HasEffects(x.Value) ||
		!strict.Same(strict.TypeOf(operation), strict.TypeOf(x.Target)) {
		return x
	}
	info, other := operation.ExprInfo, operation.Y
	commutes := ir.IsInteger(info.T) && !operation.Op.IsShift() && operation.Op != ir.Sub && operation.Op != ir.Div &&
		operation.Op != ir.Rem
	if !ir.Equal(operation.X, x.Target) {
		if !commutes || !ir.Equal(operation.Y, x.Target) {
			return x
		}
		other = operation.X
	}
	return &ir.Assign{ExprInfo: info, Op: operation.Op, Target: x.Target, Value: other, Compute: info.T}
}
