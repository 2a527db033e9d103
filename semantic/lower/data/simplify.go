package data

import (
	"math"
	"math/big"

	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/lower/pass"
)

// JoinTemporaries gives each temporary its first value where it is declared.
func JoinTemporaries(_ *pass.Lowering, f *ir.Func) {
	ir.Rewriter{Stmt: func(out []ir.Stmt, s ir.Stmt) []ir.Stmt {
		if do, ok := s.(*ir.ExprStmt); ok && len(out) > 0 {
			assign, _ := do.X.(*ir.Assign)
			declare, _ := out[len(out)-1].(*ir.Declare)
			if assign != nil && declare != nil && declare.Init == nil && declare.Var.Invented &&
				assign.Op == ir.OpNone {
				if ref, ok := assign.Target.(*ir.VarRef); ok && ref.Var == declare.Var &&
					ir.Mentions(assign.Value, ref.Var) == 0 {
					declare.Init = assign.Value
					return out
				}
			}
		}
		return append(out, s)
	}}.Symbol(f)
}

// Simplified gives a plainer form of x, whose operands are already simplified, with the same meaning.
func Simplified(x ir.Expr) ir.Expr {
	switch x := x.(type) {
	case *ir.Cast:
		return simplifiedCast(x)
	case *ir.Binary:
		if x.Op.IsComparison() {
			return narrowedComparison(x)
		}
	case *ir.Unary:
		if x.Op == ir.Not {
			return ir.Negate(x.X)
		}
	case *ir.Call:
		if address, ok := x.Func.(*ir.AddressOf); ok && ir.IsNode[*ir.FuncRef](address.X) &&
			ir.Identical(ir.Elem(address.T), address.X.Type()) {
			x.Func = address.X
		}
	case *ir.Index:
		x.At = ir.WithoutWidening(x.At)
	case *ir.Deref:
		if address, ok := x.X.(*ir.AddressOf); ok &&
			ir.QualsOf(x.T)&^ir.QualConst == ir.QualsOf(address.X.Type())&^ir.QualConst {
			return address.X
		}
		if decay, ok := x.X.(*ir.Decay); ok && ir.ArrayOf(decay.X.Type()).Len > 0 && ir.RootVar(decay.X) != nil {
			return &ir.Index{ExprInfo: x.ExprInfo, X: decay.X, At: ir.NewInt(x.Pos, ir.Int, 0)}
		}
	case *ir.AddressOf:
		if deref, ok := x.X.(*ir.Deref); ok {
			return ir.Convert(deref.X, x.T)
		}
	case *ir.Conditional:
		then, _ := x.Then.(*ir.IntLit)
		otherwise, _ := x.Else.(*ir.IntLit)
		if ir.IsBool(x.T) && then != nil && otherwise != nil && then.Value != otherwise.Value {
			if then.Value == 0 {
				return ir.Negate(x.Cond)
			}
			return x.Cond
		}
	}
	return x
}

func simplifiedCast(x *ir.Cast) ir.Expr {
	// C would promote a bit-field otherwise than its declared type.
	if ir.Identical(x.X.Type(), x.T) && ir.BitFieldOf(x.X) == nil {
		return x.X
	}
	if folded := convertedLiteral(x.X, x.T); folded != nil {
		return folded
	}
	switch inner := x.X.(type) {
	case *ir.Cast:
		if ir.CanSkip(inner, x.T) {
			return simplifiedCast(&ir.Cast{ExprInfo: x.ExprInfo, X: inner.X, Implicit: x.Implicit && inner.Implicit})
		}
	case *ir.Conditional:
		if then, otherwise := convertedLiteral(inner.Then, x.T), convertedLiteral(inner.Else, x.T); then != nil &&
			otherwise != nil {
			return Simplified(&ir.Conditional{ExprInfo: x.ExprInfo, Cond: inner.Cond, Then: then, Else: otherwise})
		}
	}
	return x
}

// convertedLiteral gives the literal x, which may be negated, as a literal of type t and the same value, or nil.
func convertedLiteral(x ir.Expr, t ir.Type) ir.Expr {
	if !ir.IsScalar(t) || ir.IsComplex(t) {
		return nil
	}
	t = ir.Unqualified(t)
	switch lit := x.(type) {
	case *ir.Null:
		return ir.ZeroOf(lit.Pos, t)
	case *ir.IntLit:
		if converted := ir.Convert(lit, t); ir.IsLiteral(converted) {
			return converted
		}
	case *ir.FloatLit:
		if ir.BasicOf(lit.T) == ir.Double && ir.BasicOf(t) == ir.Float && lit.Value >= 0x1p-126 &&
			lit.Value <= math.MaxFloat32 {
			return build.FloatLiteral(lit.Pos, t, big.NewFloat(float64(float32(lit.Value))))
		}
	case *ir.Unary:
		if lit.Op != ir.Neg || !ir.IsSigned(lit.T) || !ir.IsSigned(t) || ir.IsZero(lit.X) {
			return nil
		}
		size := convertedLiteral(lit.X, t)
		if small, ok := size.(*ir.IntLit); ok && ir.Size(t) < ir.Int.Size {
			return ir.NewInt(lit.Pos, t, -small.Value)
		}
		if negative, ok := lit.X.(*ir.IntLit); size != nil && ir.IsLiteral(size) && (!ok || negative.Value > 0) {
			return &ir.Unary{ExprInfo: ir.At(lit.Pos, t), Op: ir.Neg, X: size}
		}
	}
	return nil
}

// narrowedComparison compares widened values in the type that they had.
func narrowedComparison(x *ir.Binary) ir.Expr {
	equality := x.Op == ir.Eq || x.Op == ir.Ne
	left, right := widening(x.X), widening(x.Y)
	switch {
	case left != nil && right != nil:
		narrow := left.X.Type()
		if ir.Identical(narrow, right.X.Type()) && (equality || !ir.IsBool(narrow) && ir.Holds(left.T, narrow)) {
			x.X, x.Y = left.X, right.X
		}
	case left != nil:
		if lit := narrowedLiteral(x.Y, left, equality); lit != nil {
			x.X, x.Y = left.X, lit
		}
	case right != nil:
		if lit := narrowedLiteral(x.X, right, equality); lit != nil {
			x.X, x.Y = lit, right.X
		}
	}
	if truth, ok := x.Y.(*ir.IntLit); ok && equality && ir.IsBool(truth.T) {
		if (truth.Value != 0) == (x.Op == ir.Eq) {
			return x.X
		}
		return ir.Negate(x.X)
	}
	return x
}

// widening gives x if it converts an integer to a type that is at least as wide, or nil.
func widening(x ir.Expr) *ir.Cast {
	cast, ok := x.(*ir.Cast)
	if ok && ir.IsInteger(cast.T) && !ir.IsBool(cast.T) && ir.IsInteger(cast.X.Type()) &&
		ir.Size(cast.X.Type()) <= ir.Size(cast.T) {
		return cast
	}
	return nil
}

// narrowedLiteral gives the literal x in the type that the other operand was widened from, or nil.
func narrowedLiteral(x ir.Expr, other *ir.Cast, equality bool) ir.Expr {
	narrow := other.X.Type()
	lit, ok := x.(*ir.IntLit)
	switch {
	case !ok || !ir.KeepsValue(lit, narrow):
		return nil
	case ir.IsBool(narrow):
		if !equality || lit.Value != 0 && lit.Value != 1 {
			return nil
		}
	case !ir.Holds(other.T, narrow) && (!equality || lit.Value < 0):
		return nil
	}
	return convertedLiteral(lit, narrow)
}
