package order

import (
	"xlate/semantic/analysis/effects"
	"xlate/semantic/ir"
	"xlate/semantic/lower/pass"
)

// clashFinder looks for operands that C leaves unordered although their order can matter.
type clashFinder struct {
	*effects.Summaries
	order ir.Order
	found func(in ir.Expr, a, b *effects.Set)
}

// visit reports the clashes in n and gives its effects.
func (c *clashFinder) visit(n ir.Node) *effects.Set {
	x, _ := n.(ir.Expr)
	slots := c.order.Operands(x)
	all := &effects.Set{}
	if _, unevaluated := n.(*ir.SizeOf); len(slots) == 0 && !unevaluated && ir.PlaceOf(n) == nil {
		ir.Children(n, func(child ir.Node) { all.Add(c.visit(child)) })
	}
	for i, slot := range slots {
		next := c.visit(*slot)
		if i == 0 {
			all = next
			continue
		}
		if all.Conflicts(next) {
			c.found(x, all, next)
		}
		all.Add(next)
	}
	if assign, ok := n.(*ir.Assign); ok && assign.Op != ir.OpNone {
		var old effects.Set
		c.AddAccess(assign.Target, &old, false)
		if old.Conflicts(all) {
			c.found(x, &old, all)
		}
	}
	c.AddStep(n, all)
	return all
}

// orderMatters tells whether some order of evaluation could give x another meaning than the others.
func (h *hoister) orderMatters(x ir.Expr) bool {
	matters := false
	if ir.HasEffects(x) {
		(&clashFinder{h.Summaries, ir.OrderGCC, func(ir.Expr, *effects.Set, *effects.Set) { matters = true }}).visit(x)
	}
	return matters
}

// Warn warns of each expression in which one operand changes a variable that another one uses.
func Warn(l *pass.Lowering, f *ir.Func) {
	ir.Walk(f.Body, func(n ir.Node) bool {
		if s, ok := n.(*ir.Print); ok {
			n = printedValues(s)
		}
		x, ok := n.(ir.Expr)
		if !ok || !ir.HasEffects(x) {
			return !ok
		}
		warned := false
		(&clashFinder{effects.Analysis.Of(l.Analyses), l.Order, func(in ir.Expr, a, b *effects.Set) {
			_, list := in.(*ir.InitList)
			if v := a.Contested(b); v != nil && !warned && !list && !v.Invented {
				warned = true
				l.Diags.Warnf(in.Position(),
					"C leaves the order of evaluation open here, and one operand may change '%s' "+
						"while another uses it; the translation follows evaluation_order = \"%s\"", v.Name,
					l.Order)
			}
		}}).visit(x)
		return false
	})
}
