package pointers

import (
	"slices"

	"xlate/semantic/analysis/cfg"
	"xlate/semantic/analysis/dataflow"
	"xlate/semantic/ir"
)

// hole is an owner that has been moved from. The translation leaves null there, where C leaves a second pointer, so
// nothing may look at it before it is assigned again. Once the memory is freed, only a test for null could.
type hole struct {
	flow  *flow
	place *place
	// doomed says that the memory is certain to be freed, by the call that takes it or by one of these variables.
	doomed bool
	takers dataflow.Bits
}

// The states of a hole, each a bit.
const (
	isOpen     = iota
	isAdrift   // open, and a variable on the way to it has changed
	isDangling // its memory has been freed
	holeStates
)

type moveChecker struct {
	*borrowChecker
	holes  []*hole
	opened map[int]int // the hole of each event
}

func (c *borrowChecker) checkMoves() {
	m := moveChecker{borrowChecker: c, opened: map[int]int{}}
	for at, e := range c.events {
		switch {
		case c.after[at] == nil:
		case e.flow != nil && e.flow.place != nil && e.flow.moves():
			m.noteMove(at, e.flow)
		case e.flow == nil && e.place != nil && c.movesWhole(e) && (len(e.place.steps) > 0 || !c.isLastUse(at)):
			c.demote(c.firstSlot(nil, e.place.t, isOwner),
				because(e.expr.Position(), "its record is copied, so that its memory would have two owners"))
		}
	}
	if len(m.holes) == 0 {
		return
	}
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
		if bit%holeStates != isDangling && !h.doomed && !h.place.isOwnedLocally() && !inMain {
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
	h := &hole{flow: f, place: f.holder(), takers: dataflow.NewBits(len(m.variables))}
	h.doomed = f.use == isFreed || m.isCertain(f, freed)
	if f.call == nil && f.use != isFreed {
		m.findTakers(f.destination(), h.takers)
	}
	m.opened[at], m.holes = len(m.holes), append(m.holes, h)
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
	m.demote(h.flow.source(), because(h.flow.pos(), reason))
}

func (m *moveChecker) step(n ir.Node, state dataflow.Bits, checks bool) dataflow.Bits {
	if counted, ok := n.(*ir.Counted); ok {
		m.drift(counted.Var, state)
	}
	own, has := m.spans[n]
	if has {
		for bit := range state.All {
			i := bit / holeStates
			if m.holes[i].doomed && !intersects(m.holes[i].takers, m.before[own.from]) {
				state.Remove(bit)
				if bit%holeStates != isAdrift {
					state.Add(i*holeStates + isDangling)
				}
			}
		}
	}
	var choices arms
	for at := own.from; at < own.to; at++ {
		choices.pass(m.events[at], state, forks)
		for bit := range state.All {
			if m.meet(m.events[at], m.holes[bit/holeStates], bit%holeStates, checks) {
				state.Remove(bit)
			}
		}
		if e := m.events[at]; e.flow == nil && e.action != reads && e.place != nil && len(e.place.steps) == 0 {
			m.drift(e.place.root, state)
		}
		if i, moves := m.opened[at]; moves {
			state.Add(i*holeStates + isOpen)
		}
	}
	if e, ok := n.(ir.Expr); ok && cfg.NeverReturns(e) {
		clear(state)
	}
	return state
}

// drift notes that v changes, so that an index that mentions it no longer finds a hole.
func (m *moveChecker) drift(v *ir.Var, state dataflow.Bits) {
	for bit := range state.All {
		i := bit / holeStates
		if slices.ContainsFunc(m.holes[i].place.steps, func(s step) bool { return s.mentions(v) }) {
			state.Remove(bit)
			if bit%holeStates != isDangling {
				state.Add(i*holeStates + isAdrift)
			}
		}
	}
}

func (s step) mentions(v *ir.Var) bool {
	return slices.ContainsFunc(s.terms, func(t term) bool { return t.count != nil && ir.Mentions(t.count, v) > 0 })
}

// meet looks at what an event does to a hole, and tells whether it closes it.
func (m *moveChecker) meet(e event, h *hole, state int, checks bool) (closes bool) {
	const reason = "its memory is handed on, and it is used again afterwards"
	fail := func() {
		if checks {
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
	isSame := depth <= len(h.place.steps) && state != isAdrift && sameWay(p.steps, h.place.steps)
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
	return a.count != nil && a.subtract == b.subtract && ir.Equal(a.count, b.count) &&
		!ir.Contains(a.count, func(n ir.Node) bool {
			switch x := n.(type) {
			case *ir.VarRef:
				return x.Var.AddressTaken || ir.IsStatic(x.Var) || !ir.IsArithmetic(x.T)
			case *ir.Call, *ir.Builtin, *ir.Member, *ir.Index, *ir.Deref:
				return true
			}
			return false
		})
}
