package data

import (
	"math"

	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
)

// notANumber gives the literal behind a constant that is NaN, and whether its sign is turned round on the way. gcc
// lets a NaN through conversions and arithmetic unchanged.
func notANumber(x ir.Expr) (lit *ir.FloatLit, negated bool) {
	if !ir.IsFloat(x.Type()) {
		return nil, false
	}
	switch x := x.(type) {
	case *ir.FloatLit:
		if math.IsNaN(x.Value) {
			return x, false
		}
	case *ir.ConstRef:
		return notANumber(x.Const.Value)
	case *ir.Cast:
		return notANumber(x.X)
	case *ir.Unary:
		lit, negated = notANumber(x.X)
		return lit, lit != nil && !negated
	case *ir.Binary:
		if _, constant := ir.ConstFloat(x.Y); constant {
			return notANumber(x.X)
		}
		lit, negated = notANumber(x.Y)
		if lit != nil {
			if _, constant := ir.ConstFloat(x.X); constant {
				return lit, negated
			}
		}
	}
	return nil, false
}

// foldedNaN gives a conversion or an operation whose result is a constant NaN as a literal, or else x. Other
// compilers choose the sign of such a result freely.
func foldedNaN(x ir.Expr) ir.Expr {
	if binary, ok := x.(*ir.Binary); ok && ir.IsNode[*ir.Binary](binary.X) {
		return x // a constant operand would have been folded already
	}
	lit, negated := notANumber(x)
	if lit == nil {
		return x
	}
	folded := *lit
	folded.ExprInfo, folded.Text = *x.Info(), ""
	if negated {
		return build.Negated(&folded)
	}
	return &folded
}

// foldStaticNaNs gives an invalid operation in a static initialiser the positive NaN that gcc works out for it.
// Elsewhere gcc leaves it to the processor.
func foldStaticNaNs(p *ir.Program) {
	fold := ir.Rewriter{Expr: func(x ir.Expr) ir.Expr {
		binary, ok := x.(*ir.Binary)
		if !ok || !ir.IsFloat(binary.T) || !isNumber(binary.Y) || !isNumber(binary.X) || isNumber(x) {
			return x
		}
		return &ir.FloatLit{ExprInfo: binary.ExprInfo, Value: math.NaN()}
	}}
	for s := range p.Symbols {
		if v, ok := s.(*ir.Var); ok {
			fold.Symbol(v)
		}
	}
	for f := range p.Funcs {
		ir.Walk(f.Body, func(n ir.Node) bool {
			if d, ok := n.(*ir.Declare); ok && d.Var.Storage == ir.StaticLocal && d.Init != nil {
				d.Init = fold.Rewrite(d.Init)
			}
			_, expression := n.(ir.Expr)
			return !expression
		})
	}
}

func isNumber(x ir.Expr) bool {
	_, constant := ir.ConstFloat(x)
	return constant
}

// hideNegativeNaNs makes each such constant in code at run time. rustc drops the sign of one that it can trace.
func hideNegativeNaNs(p *ir.Program) {
	for f := range p.Funcs {
		ir.Rewriter{Expr: func(x ir.Expr) ir.Expr {
			if !ir.IsNode[*ir.Unary](x) && !ir.IsNode[*ir.ConstRef](x) {
				return x
			}
			if _, negated := notANumber(x); !negated {
				return x
			}
			t := ir.BasicOf(x.Type())
			opaque := build.SupportFunc(p, "opaque_"+build.TypeWord(t), t, func(r *build.Routine) {
				v := ir.NewTemp(build.Nowhere, "hidden", t)
				v.Type = ir.Qualify(t, ir.QualVolatile)
				r.Add(build.Declaration(build.Nowhere, v, r.Param("x", t)), r.Result(ir.Ref(build.Nowhere, v)))
			})
			return ir.NewCall(x.Position(), opaque, x)
		}}.Symbol(f)
	}
}
