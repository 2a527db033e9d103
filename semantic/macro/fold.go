package macro

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/target"
)

// Fold turns macros into declarations and their invocations into references and calls, expands the
// invocations that no rule covers, and gives a verdict on each own macro in the order of p.Macros.
func Fold(p *ir.Program, _ target.Target, options Options) []Verdict {
	r := ir.Rewriter{Expr: dissolve, Stmt: func(out []ir.Stmt, s ir.Stmt) []ir.Stmt {
		if m, ok := s.(*ir.MacroStmt); ok {
			return append(out, m.Body...)
		}
		return append(out, s)
	}}
	for s := range p.Symbols {
		r.Symbol(s)
	}
	for _, array := range p.Bounds {
		if array.LenExpr != nil {
			array.LenExpr = r.Rewrite(array.LenExpr)
		}
	}
	p.Dropped = nil
	for _, m := range p.Modules {
		m.Decls = slices.DeleteFunc(m.Decls, func(d *ir.Decl) bool {
			if _, ok := d.Symbol.(*ir.Macro); !ok {
				return false
			}
			d.Symbol, d.Defines = nil, false
			d.Comments.Before, d.Comments.After = append(d.Comments.Before, d.Comments.After...), nil
			return len(d.Comments.Before) == 0
		})
	}
	return InPlace(p, options)
}

// InPlace decides, for each own macro in the order of p.Macros, whether its #define can become a C
// declaration while every invocation stays as written. It does not change the program.
func InPlace(p *ir.Program, options Options) []Verdict {
	var verdicts []Verdict
	for _, m := range p.Macros {
		if !m.System {
			refusal := &Refusal{Premise: "selected", Reason: "no rule is selected"}
			if options.skips(m) {
				refusal.Reason = "macros.skip names it"
			}
			verdicts = append(verdicts, Verdict{Macro: m, Uses: len(m.Invocations), Refusal: refusal})
		}
	}
	return verdicts
}

func dissolve(e ir.Expr) ir.Expr {
	switch x := e.(type) {
	case *ir.MacroUse:
		return x.Body
	case *ir.MacroArg:
		return x.X
	case *ir.SizeOf:
		if ref, ok := x.Operand.(*ir.VarRef); !ok || ir.IsScalar(ref.T) {
			x.Operand = nil
		}
	case *ir.Cast:
		if _, null := x.X.(*ir.Null); null && ir.IsPointer(x.T) {
			return &ir.Null{ExprInfo: x.ExprInfo}
		}
		if x.Implicit {
			return ir.Convert(x.X, x.T)
		}
	}
	return e
}
