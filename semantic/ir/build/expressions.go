package build

import (
	"math/big"

	"xlate/semantic/ir"
	"xlate/support/source"
)

// WrapsAlike tells whether the low bits of the result depend only on the low bits of the operands.
func WrapsAlike(op ir.Op) bool {
	return op == ir.Add || op == ir.Sub || op == ir.Mul || op == ir.And || op == ir.Or || op == ir.Xor
}

// Updated gives what the compound assignment x stores, given the values of its two sides.
func Updated(x *ir.Assign, old, operand ir.Expr) ir.Expr {
	t := ir.Unqualified(x.Target.Type())
	if ir.IsPointer(t) {
		return &ir.Offset{ExprInfo: ir.At(x.Pos, t), Ptr: old, Count: operand, Subtract: x.Op == ir.Sub}
	}
	compute := ir.Promoted(x.Compute) // it may have been narrowed to the target's type
	if !x.Op.IsShift() {
		operand = ir.Convert(operand, compute)
	}
	return ir.Convert(ir.NewBinary(x.Op, ir.Convert(old, compute), operand), t)
}

// StepAssignment gives `x += 1` or `x -= 1`.
func StepAssignment(x *ir.IncDec) *ir.Assign {
	t := ir.Unqualified(x.Target.Type())
	assign := &ir.Assign{
		ExprInfo: ir.At(x.Pos, t), Op: ir.Add, Target: x.Target, Value: ir.NewInt(x.Pos, ir.Int, 1), Compute: t,
	}
	if x.Decrement {
		assign.Op = ir.Sub
	}
	if !ir.IsPointer(t) {
		assign.Compute = ir.Promoted(t)
		assign.Value = ir.Convert(assign.Value, assign.Compute)
	}
	return assign
}

// Opposite negates a test that a pass turns round, by De Morgan's laws where that leaves no operand negated.
func Opposite(test ir.Expr) ir.Expr {
	chain, ok := test.(*ir.Binary)
	if !ok || !chain.Op.IsLogical() {
		return ir.Negate(test)
	}
	x, y := Opposite(chain.X), Opposite(chain.Y)
	for _, operand := range []ir.Expr{x, y} {
		// The negation of a cast is a comparison with zero.
		if not, ok := operand.(*ir.Unary); ok && !ir.IsNode[*ir.Cast](not.X) {
			return ir.Negate(test)
		}
	}
	if chain.Op == ir.LogicalAnd {
		return ir.NewBinary(ir.LogicalOr, x, y)
	}
	return ir.NewBinary(ir.LogicalAnd, x, y)
}

// Number makes an int.
func Number(value int64) ir.Expr { return ir.NewInt(Nowhere, ir.Int, value) }

// FloatLiteral makes a literal of the floating type t.
func FloatLiteral(pos source.Pos, t ir.Type, value *big.Float) *ir.FloatLit {
	lit := &ir.FloatLit{ExprInfo: ir.At(pos, t)}
	lit.Value, _ = value.Float64()
	if ir.BasicOf(t) == ir.LongDouble && !value.IsInf() {
		lit.Exact = new(big.Float).SetPrec(ir.Platform.LongDouble.Precision).Set(value)
	}
	return lit
}

// As converts a copy of x.
func As(x ir.Expr, t ir.Type) ir.Expr { return ir.Convert(ir.Clone(x), t) }

// Apply applies op to x and each of the others in turn.
func Apply(op ir.Op, x ir.Expr, others ...ir.Expr) ir.Expr {
	for _, y := range others {
		switch {
		case op.IsLogical() || ir.IsBool(x.Type()) && ir.IsBool(y.Type()):
			x = ir.NewBinary(op, As(x, ir.Bool), As(y, ir.Bool))
		case op.IsShift():
			x = ir.NewBinary(op, As(x, ir.Promoted(x.Type())), ir.Clone(y))
		default:
			t := ir.Common(x.Type(), y.Type())
			x = ir.NewBinary(op, As(x, t), As(y, t))
		}
	}
	return x
}

// Negated gives minus a copy of x.
func Negated(x ir.Expr) ir.Expr {
	return &ir.Unary{ExprInfo: ir.At(x.Position(), ir.Unqualified(x.Type())), Op: ir.Neg, X: ir.Clone(x)}
}

// Field selects f in a copy of x.
func Field(x ir.Expr, f *ir.Field) ir.Expr { return ir.NewMember(ir.Clone(x), f) }

// Element indexes a copy of x.
func Element(x ir.Expr, at int64) ir.Expr {
	return &ir.Index{
		ExprInfo: ir.At(x.Position(), ir.Elem(x.Type())), X: ir.Clone(x), At: ir.NewInt(x.Position(), ir.Int, at),
	}
}

// Builtin applies a built-in operation that gives a t.
func Builtin(pos source.Pos, op ir.BuiltinOp, t ir.Type, args ...ir.Expr) *ir.Builtin {
	return &ir.Builtin{ExprInfo: ir.At(pos, t), Builtin: op, Args: args}
}

// Reinterpreted gives the object of type t that lies where the lvalue x does.
func Reinterpreted(x ir.Expr, t ir.Type) ir.Expr {
	return ir.NewDeref(&ir.Cast{ExprInfo: ir.At(x.Position(), ir.PointerTo(t)), X: ir.NewAddress(x)})
}

// AndThen evaluates first, then gives second.
func AndThen(first, second ir.Expr) ir.Expr {
	return &ir.Comma{ExprInfo: ir.At(first.Position(), ir.Unqualified(second.Type())), X: first, Y: second}
}
