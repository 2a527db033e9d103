package pointers

import (
	"slices"

	"xlate/semantic/analysis/cfg"
	"xlate/semantic/analysis/dataflow"
	"xlate/semantic/ir"
	"xlate/semantic/strict"
	"xlate/support/source"
)

// hole is an owner, or a record with owners, that has been moved from. The translation leaves null there, where C
// leaves a second pointer, so nothing may look at it before it is assigned again. Once the memory is freed, only a test
// for null could.
type hole struct {
	owner *slot // one of those that are moved
	pos   source.Pos
	place *place
	// doomed says that the memory is certain to be freed, by the call that takes it or by one of these variables.
	doomed bool
	takers dataflow.Bits
}

// The states of a hole, each a bit.
const (
	isOpen     = iota
	isPassed   // open, and its index has since only gone on
	isAdrift   // open, and a variable on the way to it has changed in another way
	isDangling // its memory has been freed
	holeStates
)

type moveChecker struct {
	*borrowChecker
	holes  []*hole
	opened map[int]int // the hole of each event
	// entered gives, for each event that makes a link point to a hole, the hole as it is then reached.
	entered  map[int]int
	advances map[ir.Node]bool // the counted loops and the targets of assignments that take an index to a new value
}

func (c *borrowChecker) checkMoves() {
	m := moveChecker{borrowChecker: c, opened: map[int]int{}, entered: map[int]int{}}
	if c.exchanged == nil {
		c.exchanged = findExchanges(c.Body)
	}
	for at, e := range c.events {
		switch {
		case c.after[at] == nil:
		case e.flow != nil && e.flow.place != nil && e.flow.moves():
			m.noteMove(at, e.flow)
		case e.flow == nil && e.place != nil && c.movesWhole(e) && (len(e.place.steps) > 0 || !c.isLastUse(at)):
			m.noteRecordMove(at, e)
		}
	}
	if len(m.holes) == 0 {
		return
	}
	m.advances = findAdvances(c.Body)
	m.findEntries()
	solution := dataflow.Solve(c.structure, dataflow.Problem[dataflow.Bits]{
		Start: dataflow.NewBits(len(m.holes) * holeStates), Join: dataflow.Bits.Union, Copy: dataflow.Bits.Copy,
		Transfer: func(n ir.Node, state dataflow.Bits) dataflow.Bits { return m.step(n, state, false) },
	})
	solution.Each(func(n ir.Node, state dataflow.Bits) { m.step(n, state.Copy(), true) })
	if c.structure.Exit == nil {
		return
	}
	left, _ := solution.Into(c.structure.Exit)
	for bit := range left.All {
		h := m.holes[bit/holeStates]
		inMain := h.place.borrower() == nil && c.Func == c.program.Main
		if bit%holeStates != isDangling && !h.doomed && !h.place.isOwnedLocally() && !inMain && !h.isAsserted() {
			m.fail(h, "its memory is handed on, and the function's caller can still see it")
		}
	}
}

func (m *moveChecker) noteMove(at int, f *flow) {
	source := f.source()
	if f.consumes || f.form == called {
		return
	}
	if !source.has(indexed | nullable) {
		source.own, m.changed = source.own|nullable, true
	}
	if m.exchanged[f.base] {
		return
	}
	h := &hole{owner: source, pos: f.pos(), place: f.holder(), takers: dataflow.NewBits(len(m.variables))}
	h.doomed = f.use == isFreed || m.isCertain(f, freed)
	if f.call == nil && f.use != isFreed {
		m.findTakers(f.destination(), h.takers)
	}
	m.opened[at], m.holes = len(m.holes), append(m.holes, h)
}

func (m *moveChecker) noteRecordMove(at int, e event) {
	h := &hole{owner: m.firstSlot(nil, e.place.t, isOwner), pos: e.expr.Position(), place: e.place}
	if unasserted := m.firstSlot(nil, e.place.t, func(s *slot) bool {
		return isOwner(s) && s.assertion == nil
	}); unasserted != nil {
		h.owner = unasserted
	}
	m.emptied[e.expr] = true
	switch {
	case e.place.root == nil || e.place.broken || ir.IsArray(e.place.t) || m.isReadOnly(e.place):
		m.fail(h, "its record is copied, so that its memory would have two owners")
	case !m.exchanged[e.expr]:
		m.opened[at], m.holes = len(m.holes), append(m.holes, h)
	}
}

// isAsserted tells whether the user vouches that nothing looks at the hole.
func (h *hole) isAsserted() bool { return h.owner.assertion != nil }

// findExchanges finds the a and b of each `t = a; a = b; b = t;`. They leave no hole, even if they are one object.
func findExchanges(code *ir.Block) map[ir.Expr]bool {
	found := map[ir.Expr]bool{}
	ir.EachList(code, func(list []ir.Stmt) []ir.Stmt {
		for rest := ir.Code(list); len(rest) >= 3; rest = rest[1:] {
			kept, a := storeOf(rest[0])
			first, second := assignmentIn(rest[1]), assignmentIn(rest[2])
			if a != nil && first != nil && second != nil && isPrivate(kept) && ir.RefersTo(second.Value, kept) &&
				ir.Equal(first.Target, a) && ir.Equal(first.Value, second.Target) &&
				standsStill(a, kept, first.Value) && standsStill(first.Value, kept, a) {
				found[a], found[first.Value] = true, true
			}
		}
		return list
	})
	return found
}

// standsStill tells whether a place is the same object before and after it is exchanged with another.
func standsStill(place ir.Expr, kept *ir.Var, other ir.Expr) bool {
	isExchanged := func(n ir.Node) bool {
		e, _ := n.(ir.Expr)
		if v := variableIn(e); isPrivate(v) {
			return v == kept || v == variableIn(other)
		}
		return e != nil && ir.IsLvalue(e) && (strict.Same(e.Type(), place.Type()) ||
			ir.IsPointer(e.Type()) && ir.IsPointer(place.Type()) && agree(ir.Elem(e.Type()), ir.Elem(place.Type())))
	}
	return !ir.HasEffects(place) && ir.Mentions(place, kept) == 0 &&
		!slices.ContainsFunc(ir.AddressSlots(nil, place), func(operand *ir.Expr) bool {
			return ir.Contains(*operand, isExchanged)
		})
}

// findAdvances finds the counted loops that run once, and each `i++` in a loop that ends before i can wrap.
func findAdvances(code *ir.Block) map[ir.Node]bool {
	found := map[ir.Node]bool{}
	ir.Walk(code, func(n ir.Node) bool {
		if ir.IsNode[*ir.Counted](n) {
			found[n] = true
		}
		return !ir.IsNode[*ir.Counted](n) && !ir.IsNode[*ir.While](n)
	})
	ir.EachNode(func(loop *ir.While) {
		test, _ := loop.Cond.(*ir.Binary)
		if test == nil || test.Op != ir.Lt && test.Op != ir.Le {
			return
		}
		index := variableIn(ir.WithoutWidening(test.X))
		ir.EachNode(func(x *ir.Assign) {
			if by, known := ir.ConstInt(x.Value); known && by == 1 && x.Op == ir.Add && index != nil &&
				ir.RefersTo(x.Target, index) && ir.Size(x.T) >= ir.Int.Size &&
				(ir.IsSigned(x.T) || test.Op == ir.Lt && ir.Size(x.T) == ir.Size(test.X.Type())) {
				found[x.Target] = true
			}
		}, loop.Body)
	}, code)
	return found
}

// findEntries follows `link = &(*link)->next` where next is a hole.
func (m *moveChecker) findEntries() {
	for at, e := range m.events[:len(m.events)-1] {
		f, then := e.flow, m.events[at+1]
		if f == nil || f.form != object || f.use != isStored || f.place.root == nil || len(f.place.steps) < 2 ||
			f.place.steps[0].slot() != f.destination() || len(f.place.steps[0].terms) > 0 || len(f.terms) > 0 ||
			f.call != nil || then.action != assigns || then.place.root != f.place.root || len(then.place.steps) > 0 ||
			!m.isBorrower(f.place.root) || f.destination().has(indexed) {
			continue
		}
		if i := slices.IndexFunc(m.holes, func(h *hole) bool { return h.isAt(f.place) }); i >= 0 {
			m.entered[at] = len(m.holes)
			m.holes = append(m.holes, &hole{owner: m.holes[i].owner, pos: m.holes[i].pos, place: f.place.prefix(1)})
		}
	}
}

func (h *hole) isAt(p *place) bool {
	return h.place.root == p.root && len(h.place.steps) == len(p.steps) && sameWay(p.steps, h.place.steps)
}

// enter closes the holes that a flow points to, and tells whether there was one.
func (m *moveChecker) enter(f *flow, state dataflow.Bits) (found bool) {
	for i, h := range m.holes {
		if state.Has(i*holeStates+isOpen) && h.isAt(f.place) {
			state.Remove(i*holeStates + isOpen)
			found = true
		}
	}
	return found
}

func (m *moveChecker) findTakers(s *slot, takers dataflow.Bits) {
	v, _ := s.symbol.(*ir.Var)
	if region, ok := m.regions[v]; ok && !takers.Has(region) {
		takers.Add(region)
		for _, f := range s.out {
			if f.source() == s && f.moves() && f.call == nil && f.use == isStored {
				m.findTakers(f.destination(), takers)
			}
		}
	}
}

func (m *moveChecker) fail(h *hole, reason string) {
	m.demote(h.owner, because(h.pos, reason))
}

func (m *moveChecker) step(n ir.Node, state dataflow.Bits, checks bool) dataflow.Bits {
	if counted, ok := n.(*ir.Counted); ok {
		m.drift(counted.Var, m.advances[n], state)
	}
	own, has := m.spans[n]
	if has {
		for bit := range state.All {
			i := bit / holeStates
			if m.holes[i].doomed && !intersects(m.holes[i].takers, m.before[own.from]) {
				state.Remove(bit)
				if bit%holeStates != isAdrift && bit%holeStates != isPassed {
					state.Add(i*holeStates + isDangling)
				}
			}
		}
	}
	var choices arms
	entered := -1
	for at := own.from; at < own.to; at++ {
		choices.pass(m.events[at], state, forks)
		if i, enters := m.entered[at]; enters && m.enter(m.events[at].flow, state) {
			entered = i
		}
		for bit := range state.All {
			if m.meet(m.events[at], m.holes[bit/holeStates], bit%holeStates, checks) {
				state.Remove(bit)
			}
		}
		if e := m.events[at]; e.flow == nil && e.action != reads && e.place != nil && len(e.place.steps) == 0 {
			m.drift(e.place.root, m.advances[e.expr], state)
		}
		if i, moves := m.opened[at]; moves {
			state.Add(i*holeStates + isOpen)
		}
	}
	if entered >= 0 {
		state.Add(entered*holeStates + isOpen)
	}
	if e, ok := n.(ir.Expr); ok && cfg.NeverReturns(e) {
		clear(state)
	}
	return state
}

// drift notes that v changes, so that an index that mentions it no longer finds a hole.
func (m *moveChecker) drift(v *ir.Var, advances bool, state dataflow.Bits) {
	for bit := range state.Copy().All {
		i, was := bit/holeStates, bit%holeStates
		steps := m.holes[i].place.steps
		if !slices.ContainsFunc(steps, func(s step) bool { return s.mentions(v) }) {
			continue
		}
		now := isAdrift
		if at := countedStep(steps); advances && was <= isPassed && at >= 0 && steps[at].mentions(v) {
			now = isPassed
		}
		if was != now {
			state.Remove(bit)
		}
		if was != isDangling {
			state.Add(i*holeStates + now)
		}
	}
}

// countedStep gives the one step whose index is not constant, if that is just a variable; else -1.
func countedStep(steps []step) int {
	at := slices.IndexFunc(steps, step.varies)
	if at < 0 || slices.ContainsFunc(steps[at+1:], step.varies) || len(steps[at].terms) > 1 ||
		steps[at].terms[0].count == nil || variableIn(ir.WithoutWidening(steps[at].terms[0].count)) == nil {
		return -1
	}
	return at
}

func (s step) varies() bool {
	_, known := constantIndex(s)
	return !known
}

func (s step) mentions(v *ir.Var) bool {
	return slices.ContainsFunc(s.terms, func(t term) bool { return t.count != nil && ir.Mentions(t.count, v) > 0 })
}

// meet looks at what an event does to a hole, and tells whether it closes it.
func (m *moveChecker) meet(e event, h *hole, state int, checks bool) (closes bool) {
	const reason = "its memory is handed on, and it is used again afterwards"
	certain := false // that this is the very place
	fail := func() {
		if checks && (certain || !h.isAsserted()) {
			m.fail(h, reason)
		}
	}
	if e.action == runsCall && e.call.callee != nil && state != isDangling &&
		slices.ContainsFunc(e.call.callee.threaded, func(other *home) bool { return other.Var == h.place.root }) {
		fail()
	}
	p := e.target()
	onlyTests := e.flow != nil && (e.flow.use == isTested || e.flow.use == isOrdered)
	if p != nil && e.flow != nil && e.flow.source() != nil && (onlyTests || e.flow.moves()) {
		p = e.flow.holder()
	}
	if p == nil || !p.overlaps(h.place) || differInIndex(p.steps, h.place.steps) {
		return false
	}
	depth := len(p.steps)
	if at := countedStep(h.place.steps); state == isPassed && depth > at && sameWay(p.steps[:at+1], h.place.steps) {
		return false
	}
	drifted := (state == isAdrift || state == isPassed) && slices.ContainsFunc(p.steps, step.varies)
	isSame := depth <= len(h.place.steps) && !drifted && sameWay(p.steps, h.place.steps)
	certain = !drifted && depth >= len(h.place.steps) && sameWay(h.place.steps, p.steps)
	switch {
	case e.action == assigns && depth <= len(h.place.steps):
		if depth < len(h.place.steps) && h.place.steps[depth].slot().borrows() && state != isDangling && !h.doomed {
			fail() // the hole stays behind, in what the variable pointed to
		}
		return isSame
	case state == isDangling:
		if onlyTests && isSame && depth == len(h.place.steps) {
			fail()
		}
		return false
	case depth < len(h.place.steps) && e.flow != nil && e.flow.use == isFreed:
		return isSame
	case depth >= len(h.place.steps) || !onlyTests:
		fail()
	}
	return false
}

func differInIndex(a, b []step) bool {
	for i := range min(len(a), len(b)) {
		x, xKnown := constantIndex(a[i])
		y, yKnown := constantIndex(b[i])
		if xKnown && yKnown && x != y {
			return true
		}
	}
	return false
}

func constantIndex(s step) (int64, bool) {
	if len(s.terms) == 0 {
		return 0, true
	}
	n, known := constantCount(s.terms[0].count)
	return n, known && len(s.terms) == 1 && !s.terms[0].subtract
}

// sameWay tells whether the steps of a are certain to be the first ones of b.
func sameWay(a, b []step) bool {
	for i, s := range a {
		if s.field != b[i].field || !slices.EqualFunc(s.terms, b[i].terms, sameTerm) {
			return false
		}
	}
	return true
}

func sameTerm(a, b term) bool {
	return a.count != nil && a.subtract == b.subtract && ir.Equal(a.count, b.count) && dependsOnLocals(a.count)
}

// dependsOnLocals tells whether only an assignment to a number that it names can change the value of e.
func dependsOnLocals(e ir.Expr) bool {
	return !ir.Contains(e, func(n ir.Node) bool {
		switch x := n.(type) {
		case *ir.VarRef:
			return x.Var.AddressTaken || ir.IsStatic(x.Var) || !ir.IsArithmetic(x.T)
		case *ir.Call, *ir.Builtin, *ir.Member, *ir.Index, *ir.Deref:
			return true
		}
		return false
	})
}
