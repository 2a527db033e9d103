package enums

import (
	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
)

// retyper leaves the type of a closed enum only on what is stored, compared or matched as one.
type retyper struct{ closed set }

func (r retyper) visitor() *visitor {
	return &visitor{enums: r.closed, enumerator: enumerator, number: r.number}
}

func enumerator(x ir.Expr, e *ir.Enum, label bool) ir.Expr {
	switch y := x.(type) {
	case *ir.Cast:
		return y.X
	case *ir.IntLit:
		x = numbered(x, e, y.Value)
	case *ir.Zero:
		x = numbered(x, e, 0)
	case *ir.Conditional, *ir.BlockExpr, *ir.Unary, *ir.Binary:
		x.Info().T = e
	}
	if ref, ok := x.(*ir.ConstRef); ok && !label {
		ref.Const.Produced = true
	}
	return x
}

// numbered names a value of e. The empty set of flags may have no name.
func numbered(at ir.Expr, e *ir.Enum, value int64) ir.Expr {
	if member := e.MemberAt(value); member != nil && (!e.Flags || value != 0) {
		return nameOf(at, member)
	}
	return ir.NewInt(at.Position(), e, 0)
}

// ordinal gives the number of an enumerator, or of a set of flags.
func ordinal(x ir.Expr) ir.Expr {
	return build.Builtin(x.Position(), ir.Ordinal, ir.BasicOf(x.Type()), x)
}

func nameOf(at ir.Expr, member *ir.Const) ir.Expr {
	return &ir.ConstRef{ExprInfo: ir.At(at.Position(), member.Type), Const: member}
}

func (r retyper) number(x ir.Expr) ir.Expr {
	if e := r.closed.of(x.Type()); e != nil && isHeld(x) {
		return ordinal(enumerator(x, e, false))
	} else if e != nil {
		x.Info().T = e.Base
	}
	switch x := x.(type) {
	case *ir.Cast:
		return plainCast(x)
	case *ir.Unary:
		if x.Op == ir.Not && ir.IsNode[*ir.Binary](x.X) && r.closed.of(x.X.(*ir.Binary).X.Type()) != nil {
			return ir.Negate(x.X)
		}
	}
	return x
}

// plainCast converts an enumerator in one step, and tests it against the first instead of zero.
func plainCast(x *ir.Cast) ir.Expr {
	operand := x.X
	if ir.IsBool(x.T) {
		operand = ir.WithoutRelabelling(operand)
	}
	number, ok := operand.(*ir.Builtin)
	if !ok || number.Builtin != ir.Ordinal {
		return x
	}
	held := number.Args[0]
	switch e := ir.Under(held.Type()).(*ir.Enum); {
	case ir.IsBool(x.T) && !ir.IsLiteral(held):
		return ir.NewBinary(ir.Ne, held, enumerator(ir.NewInt(x.Pos, e, 0), e, false))
	case !e.Flags && ir.IsInteger(x.T) && ir.Size(x.T) >= ir.Size(number.T) && ir.Size(x.T) <= ir.Int64.Size:
		number.T = x.T
		return number
	}
	return x
}
