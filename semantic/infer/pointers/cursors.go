package pointers

import (
	"xlate/semantic/ir"
)

// cursor is a local pointer that always points into one array, so that an index can stand for it.
type cursor struct {
	variable *ir.Var
	form     form
	base     ir.Expr // an array, or a variable that keeps its value
	start    ir.Expr // of a cursor that is its own base: what it is declared with
	backward bool    // its index may be negative
	index    *ir.Var
}

// isBase tells whether the variable itself stays, and keeps its first value beside the index.
func (c *cursor) isBase() bool { return ir.RefersTo(c.base, c.variable) }

// candidate is what one function does with a local pointer.
type candidate struct {
	variable *ir.Var
	declared int // in the order of the function
	initial  ir.Expr
	values   []ir.Expr // those assigned later
	roams    bool      // it is moved, compared or subtracted
	ordered  bool      // it is compared or subtracted
	unfit    bool
	base     *pointer
	anchors  bool // it is its own base
	failed   bool
}

type cursorFinder struct {
	*model
	candidates map[*ir.Var]*candidate
	order      []*candidate
	declared   map[*ir.Var]int
}

// findCursors decides, before anything is known of kinds, which of a function's pointers are cursors.
func (m *model) findCursors(f *ir.Func) {
	finder := cursorFinder{model: m, candidates: map[*ir.Var]*candidate{}, declared: map[*ir.Var]int{}}
	for _, p := range f.Params {
		finder.declare(p, nil)
	}
	ir.Walk(f.Body, func(n ir.Node) bool { finder.visit(n); return true })
	finder.findBases()
	groups := map[*ir.Var][]*candidate{}
	var roots []*ir.Var
	for _, c := range finder.order {
		if c.base != nil {
			root := rootOf(c.base.base)
			if groups[root] == nil {
				roots = append(roots, root)
			}
			groups[root] = append(groups[root], c)
		}
	}
	var chosen []*candidate
	for _, root := range roots {
		chosen = append(chosen, finder.choose(groups[root])...)
	}
	backward := false
	for _, c := range chosen {
		for _, value := range c.counted() {
			backward = backward || m.mayBeNegative(m.decompose(value).terms)
		}
	}
	for _, c := range chosen {
		m.cursors[c.variable] = &cursor{
			variable: c.variable, form: c.base.form, base: c.base.base, start: c.initial, backward: backward,
		}
		if c.base.form == held {
			base := m.slotOf(rootOf(c.base.base))
			base.tied = append(base.tied, m.slotOf(c.variable))
		}
	}
}

func (c *cursorFinder) declare(v *ir.Var, init ir.Expr) {
	c.declared[v] = len(c.declared) + 1
	if ir.IsDataPointer(v.Type) && !ir.IsStatic(v) && !v.AddressTaken && unfit(v.Type) == "" {
		c.candidates[v] = &candidate{variable: v, declared: c.declared[v], initial: init}
		c.order = append(c.order, c.candidates[v])
	}
}

func (c *cursorFinder) candidateIn(e ir.Expr) *candidate {
	if p := c.decompose(e); p.form == held && !p.reinterpreted {
		if ref, ok := p.base.(*ir.VarRef); ok && c.candidates[ref.Var] != nil {
			return c.candidates[ref.Var]
		}
	}
	return &candidate{}
}

func (c *cursorFinder) visit(n ir.Node) {
	order := func(x, y ir.Expr) {
		for _, own := range []*candidate{c.candidateIn(x), c.candidateIn(y)} {
			if ir.IsNullPointer(x) || ir.IsNullPointer(y) {
				own.unfit = true
			} else {
				own.roams, own.ordered = true, true
			}
		}
	}
	switch x := n.(type) {
	case *ir.Declare:
		c.declare(x.Var, x.Init)
		if own := c.candidates[x.Var]; own != nil && isFound(x.Init) {
			own.roams = true
		}
	case *ir.Assign:
		if ref, ok := x.Target.(*ir.VarRef); ok && c.candidates[ref.Var] != nil {
			own, value := c.candidates[ref.Var], x.Value
			if x.Op != ir.OpNone {
				value = c.steppedBy(x)
			}
			own.values = append(own.values, value)
			own.roams = own.roams || c.candidateIn(value) == own || isFound(value)
		}
	case *ir.Cast:
		if ir.IsBool(x.T) && ir.IsDataPointer(x.X.Type()) {
			c.candidateIn(ir.WithoutPointerCasts(x.X)).unfit = true
		}
	case *ir.Binary:
		if ir.IsDataPointer(x.X.Type()) {
			order(ir.WithoutPointerCasts(x.X), ir.WithoutPointerCasts(x.Y))
		}
	case *ir.Distance:
		order(x.X, x.Y)
	case *ir.Call:
		if f := x.Callee(); f != nil && (f.Name == "free" || f.Name == "realloc") && len(x.Args) > 0 {
			c.candidateIn(ir.WithoutPointerCasts(x.Args[0])).unfit = true
		}
	}
}

// findBases gives each candidate what all its values are counted from. That is an array, or the first value of a
// candidate that is only moved from there.
func (c *cursorFinder) findBases() {
	for _, own := range c.order {
		if own.variable.Storage == ir.Parameter || own.unfit {
			own.giveUp()
		}
	}
	for settled := false; !settled; {
		for _, own := range c.order {
			own.base = nil
			if own.anchors && !own.failed {
				own.base = &pointer{form: held, base: ir.Ref(own.variable.Pos, own.variable)}
			}
		}
		for grew := true; grew; {
			grew = false
			for _, own := range c.order {
				for _, value := range own.counted() {
					if own.base == nil && !own.failed {
						own.base = c.baseOf(value)
						grew = grew || own.base != nil
					}
				}
			}
		}
		settled = true
		for _, own := range c.order {
			if !own.failed && !c.keepsTo(own) {
				own.giveUp()
				settled = false
			}
		}
	}
}

// giveUp makes a candidate its own base, or else no cursor.
func (own *candidate) giveUp() {
	hasFirst := own.initial != nil || own.variable.Storage == ir.Parameter
	own.failed = own.anchors || !hasFirst || own.unfit && len(own.values) > 0
	own.anchors = true
}

// counted gives the values that must be counted from the base.
func (own *candidate) counted() []ir.Expr {
	if own.anchors || own.initial == nil {
		return own.values
	}
	return append([]ir.Expr{own.initial}, own.values...)
}

func (c *cursorFinder) baseOf(value ir.Expr) *pointer {
	if p := c.decompose(value); p.form == array && !p.reinterpreted && c.isFixed(p.base) {
		return &pointer{form: array, base: p.base}
	}
	return c.candidateIn(value).base
}

func (c *cursorFinder) keepsTo(own *candidate) bool {
	if own.base == nil {
		// It may yet get one from a candidate that is about to give up.
		for _, value := range own.counted() {
			if other := c.candidateIn(value); other.variable != nil && other.declared < own.declared && !other.failed &&
				other.base == nil {
				return true
			}
		}
		return false
	}
	for _, value := range own.counted() {
		if base := c.baseOf(value); base == nil || !shareBase(*base, *own.base) {
			return false
		}
	}
	return c.declared[rootOf(own.base.base)] <= own.declared
}

// isFixed tells whether the array x is the same one wherever its variable is in scope.
func (c *cursorFinder) isFixed(x ir.Expr) bool {
	if member, ok := x.(*ir.Member); ok {
		fields := member.Field.Record.Fields
		if member.Field.Record.Union || !member.Field.Record.Natural {
			return false
		}
		if deref, ok := member.X.(*ir.Deref); ok {
			ref, _ := deref.X.(*ir.VarRef)
			own := c.candidateIn(deref.X)
			return ref != nil && own.variable != nil && len(own.values) == 0 && member.Field != fields[len(fields)-1] &&
				(own.variable.Storage == ir.Parameter || !own.roams)
		}
		return c.isFixed(member.X)
	}
	ref, ok := x.(*ir.VarRef)
	return ok && ir.Size(ref.Var.Type) > 0 && !ref.Var.ThreadLocal
}

// rootOf gives the variable that a base starts from.
func rootOf(base ir.Expr) (root *ir.Var) {
	ir.Walk(base, func(n ir.Node) bool {
		if ref, ok := n.(*ir.VarRef); ok {
			root = ref.Var
		}
		return true
	})
	return root
}

// choose takes the pointers into one variable's memory as cursors, unless slices serve as well.
func (c *cursorFinder) choose(group []*candidate) (chosen []*candidate) {
	needed := false
	for _, own := range group {
		isBase := own.anchors
		needed = needed || own.roams && !isBase || len(own.values) > 0 && (own.ordered || len(group) > 1)
		for _, value := range own.values {
			for _, t := range c.decompose(value).terms {
				needed = needed || t.subtract
			}
		}
		if !isBase || len(own.values) > 0 {
			chosen = append(chosen, own)
		}
	}
	if !needed {
		return nil
	}
	return chosen
}
