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
		x = nameOf(x, e.MemberAt(y.Value))
	case *ir.Zero:
		x = nameOf(x, e.Members[0])
	case *ir.Conditional, *ir.BlockExpr:
		x.Info().T = e
	}
	if ref, ok := x.(*ir.ConstRef); ok && !label {
		ref.Const.Produced = true
	}
	return x
}

func nameOf(at ir.Expr, member *ir.Const) ir.Expr {
	return &ir.ConstRef{ExprInfo: ir.At(at.Position(), member.Type), Const: member}
}

func (r retyper) number(x ir.Expr) ir.Expr {
	if e := r.closed.of(x.Type()); e != nil && isHeld(x) {
		return build.Builtin(x.Position(), ir.Ordinal, e.Base, enumerator(x, e, false))
	} else if e != nil {
		x.Info().T = e.Base
	}
	switch x := x.(type) {
	case *ir.Cast:
		return plainCast(x)
	case *ir.Unary:
		if x.Op == ir.Not && ir.IsNode[*ir.Binary](x.X) && ir.ClosedEnum(x.X.(*ir.Binary).X.Type()) != nil {
			return ir.Negate(x.X)
		}
	}
	return x
}

// plainCast converts an enumerator in one step, and tests it against the first instead of zero.
func plainCast(x *ir.Cast) ir.Expr {
	ordinal, ok := x.X.(*ir.Builtin)
	switch {
	case !ok || ordinal.Builtin != ir.Ordinal:
	case ir.IsBool(x.T) && !ir.IsLiteral(ordinal.Args[0]):
		e := ir.ClosedEnum(ordinal.Args[0].Type())
		return ir.NewBinary(ir.Ne, ordinal.Args[0], enumerator(nameOf(x, e.Members[0]), e, false))
	case ir.IsInteger(x.T) && ir.Size(x.T) >= ir.Size(ordinal.T) && ir.Size(x.T) <= ir.Int64.Size:
		ordinal.T = x.T
		return ordinal
	}
	return x
}
