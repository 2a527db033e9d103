package data

import (
	"math"
	"math/big"

	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/lower/pass"
	"xlate/support/source"
)

// TameConstants rewrites the constant operations that C compilers accept and stricter ones reject, even in code
// that never runs.
func TameConstants(l *pass.Lowering) {
	foldStaticNaNs(l.Program)
	holdsNaN := false
	l.Program.Rewrite(func(x ir.Expr) ir.Expr {
		switch x := x.(type) {
		case *ir.Binary:
			if folded := foldedNaN(x); folded != ir.Expr(x) {
				return folded
			}
			tamed := tamedBinary(l, x)
			holdsNaN = holdsNaN || tamed != ir.Expr(x) && ir.IsFloat(x.T)
			return tamed
		case *ir.FloatLit:
			holdsNaN = holdsNaN || math.IsNaN(x.Value)
		case *ir.Call:
			if null, ok := ir.WithoutCasts(x.Func).(*ir.Null); ok {
				x.Func = ir.Convert(ir.Convert(zeroAtRunTime(l, null.Pos), ir.SizeType), x.Func.Type())
			}
		case *ir.Assign:
			if x.Op != ir.OpNone && !ir.IsPointer(x.T) {
				x.Value = tamedOperand(l, x.Op, x.Value, x.Compute)
			}
		case *ir.Unary:
			if value, ok := ir.ConstBig(x.X); ok && x.Op == ir.Neg {
				return foldedUnlessExact(x, new(big.Int).Neg(value))
			}
		case *ir.Cast:
			if folded := foldedNaN(x); folded != ir.Expr(x) {
				return folded
			}
			return tamedCast(x)
		case *ir.Distance:
			if value, ok := ir.ConstBig(x); ok && ir.IsInteger(ir.WithoutCasts(x.X).Type()) {
				return integerLiteral(x, value)
			}
		case *ir.Conditional:
			if cond, ok := ir.ConstInt(x.Cond); ok && (callsZero(x.Then) || callsZero(x.Else)) {
				return chosen(x, cond)
			}
		}
		return x
	})
	if holdsNaN {
		hideNegativeNaNs(l.Program)
	}
}

func chosen(x *ir.Conditional, cond int64) ir.Expr {
	if cond != 0 {
		return x.Then
	}
	return x.Else
}

// ChooseArms decides the conditionals whose test is constant, which is all of those in a static initialiser.
func ChooseArms(l *pass.Lowering) {
	l.Program.Rewrite(func(x ir.Expr) ir.Expr {
		choice, ok := x.(*ir.Conditional)
		if !ok {
			return x
		}
		if cond, known := staticTruth(choice.Cond); known {
			return chosen(choice, cond)
		}
		then, _ := choice.Then.(*ir.IntLit)
		otherwise, _ := choice.Else.(*ir.IntLit)
		if then != nil && otherwise != nil && then.Value == 1 && otherwise.Value == 0 {
			return ir.Convert(choice.Cond, choice.T)
		}
		return x
	})
}

// staticTruth evaluates a constant test, which may be whether a string has an address.
func staticTruth(cond ir.Expr) (int64, bool) {
	if cast, ok := cond.(*ir.Cast); ok {
		if decay, ok := ir.WithoutRelabelling(cast.X).(*ir.Decay); ok {
			_, text := decay.X.(*ir.StringLit)
			return 1, text
		}
	}
	return ir.ConstInt(cond)
}

const zeroName = "zero_at_run_time"

func zeroAtRunTime(l *pass.Lowering, pos source.Pos) ir.Expr {
	return ir.NewCall(pos, build.SupportFunc(l.Program, zeroName, ir.Int, func(r *build.Routine) {
		r.Inline = false
		r.Add(r.Result(build.Number(0)))
	}))
}

func callsZero(x ir.Expr) bool {
	return ir.Contains(x, func(n ir.Node) bool {
		ref, ok := n.(*ir.FuncRef)
		return ok && ref.Func.Invented && ref.Func.Name == zeroName
	})
}

// tamedOperand hides a divisor that is zero, and reduces a shift count as the processor would.
func tamedOperand(l *pass.Lowering, op ir.Op, y ir.Expr, t ir.Type) ir.Expr {
	if op != ir.Div && op != ir.Rem && !op.IsShift() {
		return y
	}
	whole, isWhole := ir.ConstInt(y)
	if bits := 8 * ir.Size(t); op.IsShift() {
		if isWhole && (whole < 0 || whole >= bits) {
			return ir.NewInt(y.Position(), y.Type(), whole&(bits-1))
		}
		return y
	}
	float, isReal := ir.ConstFloat(y)
	if (!isWhole || whole != 0) && (!isReal || float.Sign() != 0) {
		return y
	}
	zero := ir.Convert(zeroAtRunTime(l, y.Position()), y.Type())
	if isReal && float.Signbit() {
		return build.Negated(zero)
	}
	return zero
}

func tamedBinary(l *pass.Lowering, x *ir.Binary) ir.Expr {
	switch {
	case x.Op.IsComparison():
		return x
	case x.Op.IsLogical():
		if left, ok := ir.ConstInt(x.X); ok && (left != 0) == (x.Op == ir.LogicalOr) && callsZero(x.Y) {
			return x.X
		}
		return x
	case ir.IsFloat(x.T):
		if _, ok := ir.ConstFloat(x.Y); ok {
			if _, ok := ir.ConstFloat(x.X); ok {
				return foldedUnlessFinite(x)
			}
		}
	}
	b, constant := ir.ConstBig(x.Y)
	var a *big.Int
	if constant {
		a, constant = ir.ConstBig(x.X)
	}
	switch exact := new(big.Int); {
	case !constant:
	case x.Op == ir.Add:
		return foldedUnlessExact(x, exact.Add(a, b))
	case x.Op == ir.Sub:
		return foldedUnlessExact(x, exact.Sub(a, b))
	case x.Op == ir.Mul:
		return foldedUnlessExact(x, exact.Mul(a, b))
	case x.Op == ir.Div && b.Sign() != 0:
		return foldedUnlessExact(x, exact.Quo(a, b))
	case x.Op == ir.Rem && b.IsInt64() && b.Int64() == -1:
		return ir.NewInt(x.Pos, x.T, 0)
	case x.Op.IsShift() && b.Cmp(big.NewInt(8*ir.Size(x.T))) >= 0:
		if x.Op == ir.Shr && a.Sign() < 0 {
			return ir.NewInt(x.Pos, x.T, -1)
		}
		return ir.NewInt(x.Pos, x.T, 0)
	}
	x.Y = tamedOperand(l, x.Op, x.Y, x.T)
	return x
}

// foldedUnlessExact gives the value of the constant x as a literal if it wrapped.
func foldedUnlessExact(x ir.Expr, exact *big.Int) ir.Expr {
	if value, ok := ir.ConstBig(x); ok && value.Cmp(exact) != 0 {
		return integerLiteral(x, value)
	}
	return x
}

// integerLiteral gives value, which the type of x holds, in place of x.
func integerLiteral(x ir.Expr, value *big.Int) ir.Expr {
	pos, t := x.Position(), x.Type()
	if value.IsInt64() {
		return ir.NewInt(pos, t, value.Int64())
	}
	low := int64(new(big.Int).And(value, lowBits(64)).Uint64())
	if ir.Size(t) <= 8 {
		return ir.NewInt(pos, t, low)
	}
	high := int64(new(big.Int).And(new(big.Int).Rsh(value, 64), lowBits(64)).Uint64())
	return build.As(build.Apply(ir.Or, shifted(ir.NewInt(pos, ir.UInt128, high), 64), ir.NewInt(pos, ir.UInt128, low)),
		t)
}

// foldedUnlessFinite gives the value of x, whose operands are constant, as a literal if it is infinite or NaN.
func foldedUnlessFinite(x ir.Expr) ir.Expr {
	switch value, ok := ir.ConstFloat(x); {
	case !ok && ir.Platform.NegativeNaN:
		return build.Negated(&ir.FloatLit{ExprInfo: *x.Info(), Value: math.NaN()})
	case !ok:
		return &ir.FloatLit{ExprInfo: *x.Info(), Value: math.NaN()}
	case value.IsInf() && value.Signbit():
		return build.Negated(&ir.FloatLit{ExprInfo: *x.Info(), Value: math.Inf(1)})
	case value.IsInf():
		return &ir.FloatLit{ExprInfo: *x.Info(), Value: math.Inf(1)}
	}
	return x
}

// tamedCast folds a conversion of a constant that is out of range. gcc gives the nearest integer of the type.
func tamedCast(x *ir.Cast) ir.Expr {
	if lit, ok := x.X.(*ir.IntLit); ok && ir.IsInteger(x.T) {
		value, _ := ir.ConstBig(x)
		if folded, ok := integerLiteral(x, value).(*ir.IntLit); ok && lit.Text == "" ||
			ok && ir.Size(x.T) < ir.Size(lit.T) {
			return folded
		}
	}
	float, constant := ir.ConstFloat(x.X)
	switch {
	case !constant:
		return x
	case ir.IsFloat(x.T) && !float.IsInf():
		return foldedUnlessFinite(x)
	case !ir.IsInteger(x.T):
		return x
	}
	if _, inRange := ir.ConstBig(x); inRange {
		return x
	}
	bits := 8 * ir.Size(x.T)
	switch signed := ir.IsSigned(x.T); {
	case float.Sign() > 0 && signed:
		return integerLiteral(x, lowBits(bits-1))
	case float.Sign() > 0:
		return integerLiteral(x, lowBits(bits))
	case signed:
		return integerLiteral(x, new(big.Int).Not(lowBits(bits-1)))
	}
	return ir.NewInt(x.Pos, x.T, 0)
}

// TruncateLikeGCC converts floating values to narrow and unsigned integers by way of the signed type that gcc uses
// on x86-64, so that a negative or too large value wraps as it does there.
func TruncateLikeGCC(l *pass.Lowering) {
	l.Program.Rewrite(func(x ir.Expr) ir.Expr {
		cast, ok := x.(*ir.Cast)
		if !ok || !ir.IsFloat(cast.X.Type()) || !ir.IsInteger(cast.T) || ir.IsBool(cast.T) {
			return x
		}
		value, constant := ir.ConstBig(cast)
		switch size := ir.Size(cast.T); {
		case ir.IsSigned(cast.T) && size >= ir.Int.Size || size > ir.Int64.Size:
		case size < ir.Int.Size:
			cast.X = ir.Convert(cast.X, ir.Int)
		case size < ir.Int64.Size || constant && value.IsInt64():
			cast.X = ir.Convert(cast.X, ir.Int64)
		case constant:
			return integerLiteral(cast, value)
		default:
			return ir.Convert(ir.NewCall(cast.Pos, toUnsignedLong(l, ir.BasicOf(cast.X.Type())), cast.X), cast.T)
		}
		return x
	})
}

func toUnsignedLong(l *pass.Lowering, from *ir.Basic) *ir.Func {
	return build.SupportFunc(l.Program, build.TypeWord(from)+"_to_ulong", ir.UInt64, func(r *build.Routine) {
		x, half := r.Param("x", from), build.FloatLiteral(build.Nowhere, from, big.NewFloat(0x1p63))
		upper := build.Apply(ir.Xor, build.As(build.As(build.Apply(ir.Sub, x, half), ir.Int64), ir.UInt64),
			hexadecimal(ir.UInt64, 1<<63))
		r.Add(build.When(build.Apply(ir.Ge, x, half), r.Result(upper)), r.Result(build.As(x, ir.Int64)))
	})
}
