package safety

import (
	"xlate/semantic/ir"
	"xlate/semantic/strict"
)

// IsUnsafe tells whether n itself, apart from its operands and from what a callee does, is an operation that the
// target's compiler cannot vouch for.
func IsUnsafe(n ir.Node, at Context) bool {
	if e, ok := n.(ir.Expr); ok && (at.Use == Read || at.Use == Written) && ir.IsVolatile(e) {
		return true
	}
	switch x := n.(type) {
	case *ir.VarRef:
		return isUnsafeVariable(x.Var, at.Use)
	case *ir.Deref:
		return at.Use != Addressed && !ir.IsSafePointer(x.X.Type())
	case *ir.PointerOp:
		return x.Step == ir.Trust
	case *ir.Index:
		throughPointer := ir.IsPointer(x.X.Type()) && !ir.IsSafePointer(x.X.Type()) &&
			(at.Use != Addressed || !at.Constant && !MayStepBack(x.At))
		return throughPointer || ir.TextOf(x.X) != nil
	case *ir.Member:
		return x.Field.Record.Union && (at.Use == Read || at.Use == Reached)
	case *ir.Offset:
		return !at.Constant && !MayStepBack(x.Count)
	case *ir.Assign:
		return x.Op != ir.OpNone && ir.IsPointer(x.T) && !MayStepBack(x.Value)
	case *ir.Cast:
		return strict.Reinterprets(x.X, x.T)
	case *ir.Call:
		return isUnsafeCall(x)
	case *ir.Return:
		return x.Value != nil && ir.ReturnsOnX87(x.Value.Type()) && at.Function.CallableFromC()
	case *ir.Builtin:
		return !x.Builtin.IsPure() && !safeBuiltins[x.Builtin]
	case *ir.PrintItem:
		return x.Value != nil && x.Verb == 's' && !ir.IsBoundedText(x.Value) && !ir.IsSafePointer(x.Value.Type())
	case *ir.Distance, *ir.Protect:
		return true
	}
	return false
}

// MayStepBack tells whether an unsigned count is computed in a way that C programs use to step backwards. A pointer is
// moved by such a count with wrapping arithmetic, which is safe.
func MayStepBack(count ir.Expr) bool {
	count = ir.WithoutWidening(count)
	if ir.IsSigned(count.Type()) || !strict.IsWord(count.Type()) || !mayHaveWrapped(count) {
		return false
	}
	_, known := ir.ConstInt(count)
	return !known
}

func mayHaveWrapped(count ir.Expr) bool {
	switch x := count.(type) {
	case *ir.Unary:
		return true
	case *ir.Binary:
		return x.Op == ir.Sub || (x.Op == ir.Add || x.Op == ir.Mul) && (mayHaveWrapped(x.X) || mayHaveWrapped(x.Y))
	case *ir.Cast:
		return ir.IsSigned(x.X.Type())
	}
	return false
}

// isAlwaysSound tells whether an unsafe operation is sound whatever its function is given, and whatever ran before.
func isAlwaysSound(n ir.Node) bool {
	switch x := n.(type) {
	case *ir.VarRef: // a volatile one
		return !ir.IsStatic(x.Var) && ir.IsScalar(x.T)
	case *ir.Member:
		return !ir.IsVolatile(x) && isAnyBits(x.Field.Record)
	case *ir.Call:
		return takesOnlyConstants(x)
	}
	return false
}

// isAnyBits tells whether each value of t sets all its bytes, and all bytes are a value.
func isAnyBits(t ir.Type) bool {
	return ir.IsDense(t) && !ir.ContainsType(t, func(part ir.Type) bool {
		return ir.IsScalar(part) && !isPlainNumber(part)
	})
}

func isPlainNumber(t ir.Type) bool {
	return ir.IsNumber(t) && ir.ClosedEnum(t) == nil || ir.IsFloat(t) && !ir.IsLongDouble(t)
}

var safeBuiltins = map[ir.BuiltinOp]bool{
	ir.ReadByte: true, ir.Barrier: true, ir.AtomicFence: true, ir.Unreachable: true, ir.Alloca: true,
	ir.ScopedAlloca: true, ir.VaSlots: true, ir.PeekByte: true, ir.FlushOutput: true, ir.FlushErrors: true,
}

func isUnsafeVariable(v *ir.Var, use Use) bool {
	switch {
	case !ir.IsStatic(v):
		return false
	case use == Addressed:
		return (v.ThreadLocal || v.Mutable) && strict.RaisedAlign(v) != 0
	}
	return v.Mutable || v.Storage == ir.Global && !v.Defined && !v.Steady
}

func isUnsafeCall(x *ir.Call) bool {
	callee := x.Callee()
	if _, asserts := ir.FailedAssertion(x); asserts || callee != nil && IsSafeImport(callee) {
		return false
	}
	if callee == nil && x.Signature().Own {
		return false
	}
	if callee == nil || callee.Body == nil || ir.ReturnsOnX87(x.T) && callee.CallableFromC() {
		return true
	}
	for i, param := range callee.Type.Params {
		if param.Passing != ir.ByValue && !strict.Same(strict.TypeOf(x.Args[i]), param.Type) {
			return true
		}
	}
	return false
}
