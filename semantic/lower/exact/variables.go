package exact

import (
	"cmp"

	"xlate/semantic/ir"
)

// MarkVariables sets Mutable in the locals of f that cannot be declared constant. A constant with a static value
// makes the operations on it static too, and those are computed exactly; so a local also stays a variable where
// that could change a result, or be refused. It needs the facts.
func MarkVariables(f *ir.Func) {
	static := statics{}
	ir.Walk(f.Body, func(n ir.Node) bool {
		if d, ok := n.(*ir.Declare); ok {
			v := d.Var
			v.Mutable = d.Init == nil || v.Assigned || v.AddressTaken && !ir.IsConst(v.Type) ||
				ir.QualsOf(v.Type)&^ir.QualConst != 0
			if !v.Mutable && ir.IsArithmetic(v.Type) && static.holds(d.Init) {
				static[v] = static.substituted(d.Init)
			}
		} else if len(static) > 0 && isDelicate(n) && static.holds(n) {
			if agrees(static.substituted(n.(ir.Expr))) {
				return false
			}
			ir.Walk(n, func(n ir.Node) bool {
				if ref, ok := n.(*ir.VarRef); ok && static[ref.Var] != nil {
					ref.Var.Mutable = true
				}
				return true
			})
			return false
		}
		return true
	})
}

// statics holds the locals that would be static as constants, with their values.
type statics map[*ir.Var]ir.Expr

// substituted gives a copy of e with their values in place of those locals that are known integers.
func (s statics) substituted(e ir.Expr) ir.Expr {
	return ir.Rewriter{Expr: func(e ir.Expr) ir.Expr {
		if ref, ok := e.(*ir.VarRef); ok && s[ref.Var] != nil {
			if n, known := ir.ConstBig(s[ref.Var]); known {
				return cmp.Or(integer(n, e), e)
			}
		}
		return e
	}}.Rewrite(ir.Clone(e))
}

// agrees tells whether every step of e is an operation on known integers that is exact in C too.
func agrees(e ir.Expr) bool {
	return !hasPart(e, func(part ir.Expr) bool {
		if _, known := ir.ConstBig(part); !known {
			return true
		}
		switch x := part.(type) {
		case *ir.Binary:
			return !ir.IsInteger(x.X.Type()) || Wraps(x)
		case *ir.Cast:
			return !ir.IsInteger(x.X.Type()) || !ir.KeepsConstant(x.X, x.T)
		}
		return !ir.IsLiteral(part)
	})
}

// holds tells whether the expression n might be static.
func (s statics) holds(n ir.Node) bool {
	return !ir.Evaluates(n, func(n ir.Node) bool {
		switch x := n.(type) {
		case *ir.VarRef:
			return s[x.Var] == nil && (!ir.IsStatic(x.Var) || !ir.IsConst(x.T))
		case *ir.Call, *ir.Deref, *ir.Index, *ir.Member:
			return true
		}
		return false
	})
}

// isDelicate tells whether computing n exactly may overflow, round otherwise than C, or leave a range.
func isDelicate(n ir.Node) bool {
	switch x := n.(type) {
	case *ir.Binary:
		return !x.Op.IsLogical() && (!x.Op.IsComparison() || ir.IsFloat(x.X.Type()))
	case *ir.Unary:
		return x.Op != ir.Not
	case *ir.Cast:
		return ir.IsFloat(x.T) || !ir.IsBool(x.T) && !ir.IsLossless(x.X, x.T)
	case *ir.Builtin:
		return x.Builtin.IsPure()
	}
	return false
}
