package indexes

import (
	"xlate/semantic/analysis/holders"
	"xlate/semantic/analysis/ranges"
	"xlate/semantic/ir"
)

// candidates holds what is worth a survey: the constants that are not negative, the locals in an index, and the holders
// that are never negative and count towards one or bound it.
type candidates struct {
	symbols  map[ir.Symbol]bool
	indexing map[*ir.Func]bool // it has a local or a parameter in an index
	whole    *ranges.Whole

	all      *holders.Facts
	roots    []ir.Symbol
	compared map[ir.Symbol][]ir.Symbol
}

func findCandidates(p *ir.Program, all *holders.Facts, trustCounting bool) *candidates {
	c := &candidates{
		symbols: map[ir.Symbol]bool{}, indexing: map[*ir.Func]bool{}, all: all, compared: map[ir.Symbol][]ir.Symbol{},
	}
	for f := range p.Funcs {
		ir.Walk(f.Body, func(n ir.Node) bool { c.visit(f, n); return true })
	}
	c.whole = ranges.Across(all, c.related(func(ir.Symbol) bool { return true }), trustCounting)
	for _, s := range c.related(func(s ir.Symbol) bool { return c.symbols[s] || c.whole.Of(s).Low >= 0 }) {
		c.symbols[s] = true
	}
	for symbol := range p.Symbols {
		constant, ok := symbol.(*ir.Const)
		if ok && constant.Enum == nil && !constant.System && isCount(constant.Type) {
			value, known := ir.ConstInt(constant.Value)
			c.symbols[constant] = known && value >= 0
		}
	}
	return c
}

func (c *candidates) mayChange(s ir.Symbol) bool { return c.all.Holds(s) && isCount(holders.TypeOf(s)) }

func (c *candidates) visit(f *ir.Func, n ir.Node) {
	if slot := indexSlot(n); slot != nil {
		c.counts(*slot, func(s ir.Symbol) { c.roots = append(c.roots, s) })
		c.locals(f, *slot)
	}
	if test, ok := n.(*ir.Binary); ok && test.Op.IsComparison() {
		c.counts(test.X, func(left ir.Symbol) {
			c.counts(test.Y, func(right ir.Symbol) {
				c.compared[left], c.compared[right] = append(c.compared[left], right), append(c.compared[right], left)
			})
		})
	}
}

// locals takes in those that are part of the index x. The tests on the way there may keep them from being negative.
func (c *candidates) locals(f *ir.Func, x ir.Expr) {
	switch x := x.(type) {
	case *ir.VarRef:
		if !ir.IsStatic(x.Var) && c.mayChange(x.Var) {
			c.indexing[f] = true
			if x.Var.Storage == ir.Automatic {
				c.symbols[x.Var], c.roots = true, append(c.roots, x.Var)
			}
		}
	case *ir.Cast:
		c.locals(f, x.X)
	case *ir.Binary:
		c.locals(f, x.X)
		c.locals(f, x.Y)
	}
}

// counts visits the holders in x that count the same things as x, which a hash or a set of bits does not.
func (c *candidates) counts(x ir.Expr, visit func(ir.Symbol)) {
	switch e := x.(type) {
	case *ir.Cast:
		c.counts(e.X, visit)
	case *ir.Binary:
		if e.Op == ir.Add || e.Op == ir.Sub || e.Op == ir.Mul || e.Op == ir.Div {
			c.counts(e.X, visit)
		}
		if e.Op == ir.Add || e.Op == ir.Sub || e.Op == ir.Mul || e.Op == ir.Rem {
			c.counts(e.Y, visit)
		}
	default:
		if s := holders.At(x); c.mayChange(s) {
			visit(s)
		}
	}
}

// related gives the roots, and all that they are made from or compared with, as far as each is admitted.
func (c *candidates) related(admitted func(ir.Symbol) bool) (found []ir.Symbol) {
	seen := map[ir.Symbol]bool{}
	add := func(s ir.Symbol) {
		if !seen[s] && admitted(s) {
			seen[s], found = true, append(found, s)
		}
	}
	for _, s := range c.roots {
		add(s)
	}
	for i := 0; i < len(found); i++ {
		for _, other := range c.compared[found[i]] {
			add(other)
		}
		for _, store := range c.all.Stores(found[i]) {
			switch update := store.Update.(type) {
			case *ir.Counted:
				c.counts(update.From, add)
				c.counts(update.Limit, add)
			case *ir.Assign:
				c.counts(update.Value, add)
			default:
				c.counts(*store.Value, add)
			}
		}
	}
	return found
}
