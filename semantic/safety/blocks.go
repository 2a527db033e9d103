package safety

import (
	"xlate/semantic/ir"
	"xlate/semantic/strict"
)

// This file decides how far the block round an unsafe operation reaches. It needs Mark.

// needsBlock tells whether n itself is an unsafe operation, or calls an unsafe function.
func needsBlock(n ir.Node, at Context) bool {
	if IsUnsafe(n, at) {
		return true
	}
	switch callee := calleeOf(n).(type) {
	case *ir.Func:
		return callee.Unsafe
	case *ir.Signature:
		return callee.Unsafe
	}
	return false
}

// HoldsUnsafe tells whether anything in root needs a block.
func HoldsUnsafe(root ir.Node, at Context) bool {
	for n, at := range Operations(root, at) {
		if needsBlock(n, at) {
			return true
		}
	}
	return false
}

// IsBlock tells whether a block must go round all of n, rather than round some of its operands. A block gives a value,
// so it cannot stand for a place. One also serves both operands of an operator, and a test that starts with it.
func IsBlock(n ir.Node, at Context) bool {
	if x, ok := n.(*ir.Assign); ok && x.Op != ir.OpNone && !HoldsUnsafe(x.Target, at) {
		return false // the new value of a pointer may need one
	}
	if needsBlock(n, at) {
		return true
	}
	if x, ok := n.(*ir.Binary); ok && HoldsUnsafe(x.X, at) &&
		(x.Op.IsLogical() && startsWithBlock(x.X, at) || !x.Op.IsLogical() && HoldsUnsafe(x.Y, at)) {
		return true
	}
	found := false
	eachOperand(n, at, func(operand ir.Node, use Use) {
		inner := at
		inner.Use = use
		found = found || (use != Read || isPartOf(n, operand)) && IsBlock(operand, inner)
	})
	return found
}

func startsWithBlock(e ir.Expr, at Context) bool {
	switch x := e.(type) {
	case *ir.Binary:
		return startsWithBlock(x.X, at) || IsBlock(e, at) || ir.IsNullPointer(x.X) && startsWithBlock(x.Y, at)
	case *ir.Unary:
		return startsWithBlock(x.X, at)
	case *ir.Cast:
		return startsWithBlock(x.X, at) || needsBlock(e, at)
	}
	return IsBlock(e, at)
}

// isPartOf tells whether an operand that is read has no value apart from n, or none that a block may move.
func isPartOf(n, operand ir.Node) bool {
	switch x := operand.(type) {
	case *ir.Borrow, *ir.SizeOf:
		return true
	case *ir.Cast:
		if strict.Reinterprets(x.X, x.T) {
			return true
		}
	}
	e, isValue := operand.(ir.Expr)
	switch x := n.(type) {
	case *ir.Assign:
		return e == x.Target
	case *ir.Call:
		return e == x.Func
	case *ir.PrintItem:
		return e == x.Value && x.Verb == 's'
	case *ir.Deref, *ir.Index, *ir.Offset, *ir.PointerOp, *ir.Cast:
		return isValue && !ir.IsArithmetic(e.Type())
	}
	return false
}
