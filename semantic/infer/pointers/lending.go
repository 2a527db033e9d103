package pointers

import (
	"slices"

	"xlate/semantic/analysis/pointsto"
	"xlate/semantic/ir"
)

// checkLending looks at each safe parameter that is given what raw pointers may reach. There the target's compiler
// vouches for nothing, so the points-to analysis must show that nothing else touches the object during the call.
func (m *model) checkLending() {
	for _, f := range m.live {
		if to := f.destination(); to.isSafe() && f.lent {
			if cause := m.whyNotLent(f, to); cause != nil {
				m.demote(to, cause)
			}
		}
	}
}

func (m *model) whyNotLent(f *flow, to *slot) *Cause {
	p, origin := f.place, m.whyOpen(f)
	isVariable := p.carrier() == nil && !p.broken
	switch {
	case f.isTrusted() && !to.has(owns):
		return m.whyNotAsserted(f, to)
	case to.has(owns|forever|returned) || isVariable && p.root != nil && ir.IsStatic(p.root) && to.assertion == nil:
		return origin
	case to.assertion != nil:
		return m.whyNotAsserted(f, to)
	case p.overhangs(p.carrier() != nil && !m.isWholeBehind(f)):
		return origin
	case to.has(indexed):
		if f.form != array || p.broken || m.whyNoSlice(f, to) != "" {
			return origin
		}
	case isVariable && !slices.ContainsFunc(p.steps, func(s step) bool { return s.array != nil && !isInBounds(s, 0) }):
	case !m.isValid(f, to):
		return because(f.pos(),
			"it is given a raw pointer, and does not use it on every path, so that may not be valid")
	case m.aliases.MayBeShort(f.expr):
		return because(f.pos(), "it is given a raw pointer to an object that may be shorter than its type")
	}
	if f.call.Call != nil && f.provedFor != 1+to.facts&writes {
		if reason := m.whyAliased(f, to); reason != "" {
			return because(f.pos(), reason)
		}
		f.provedFor = 1 + to.facts&writes
	}
	return nil
}

// isWholeBehind tells whether the last pointer on the way of a flow points to an object of just its type's size.
func (m *model) isWholeBehind(f *flow) bool {
	operands := ir.AddressSlots(nil, f.base)
	if f.form != array && f.form != object || len(operands) == 0 || !ir.IsPointer((*operands[0]).Type()) {
		return false
	}
	return m.aliases.IsWhole(*operands[0])
}

func (m *model) whyAliased(f *flow, to *slot) (reason string) {
	hazards := m.aliases.HazardsOf(f.expr)
	if hazards.AreConcurrent() {
		return "a handler or another thread may touch what it points to"
	}
	conflicts := func(t pointsto.Touch) bool {
		mode := hazards.Of(t)
		return mode&pointsto.Writes != 0 || mode != 0 && to.has(writes)
	}
	const beside = "another argument may point to the same object, and one of them writes it"
	m.aliases.Touches(f.call.Call, func(t pointsto.Touch) {
		switch {
		case t.Call != f.call.Call || t.Argument == f.argument:
		case t.Argument < 0 && conflicts(t):
			reason = "during the call, what it points to may also be reached in another way"
		case t.Argument >= 0 && conflicts(t) && !m.standsApart(f, t.Argument):
			reason = beside
		}
	})
	for _, other := range f.call.flows {
		if s := other.destination(); other.argument != f.argument && s.isSafe() && other.place != nil {
			t := pointsto.Touch{Pointer: other.expr, Mode: pointsto.Reads}
			if s.has(writes) {
				t.Mode = pointsto.Writes
			}
			if conflicts(t) && !m.standsApart(f, other.argument) {
				reason = beside
			}
		}
	}
	return reason
}

// standsApart tells whether another argument is known not to overlap that of f, whatever they may point into.
func (m *model) standsApart(f *flow, argument int) bool {
	apart := false
	for _, other := range f.call.flows {
		if other.argument != argument {
			continue
		}
		p, q := f.place, other.place
		if q == nil {
			continue
		}
		stays := other.demands()&(indexed|backs) == 0 || other.form == array && !q.overhangs(true)
		last := p.lastPointer()
		apart = stays && !p.broken && !q.broken && p.root != nil && p.root == q.root && last == q.lastPointer() &&
			sameWay(p.steps[:last+1], q.steps) && diverges(p.steps[last+1:], q.steps[last+1:])
		if !apart {
			return false
		}
	}
	return apart
}

// checkProfit leaves raw a parameter that would save fewer unsafe operations than lending to it costs.
func (m *model) checkProfit() {
	for _, s := range m.slots {
		if s.same != nil || !s.isSafe() || s.role != parameter || s.symbol == nil || s.assertion != nil ||
			s.peers != nil || m.comparators[s.function] {
			continue
		}
		cost, first := 0, (*flow)(nil)
		for _, f := range s.in {
			if f.lent && f.place.carrier() != nil && f.function.Wraps == nil {
				cost, first = cost+1, f
			}
		}
		if cost > 1 && cost > gain(s, map[*slot]bool{}) {
			m.demote(s, m.whyOpen(first))
		}
	}
}

// gain counts the accesses and the flows that are safe because s is.
func gain(s *slot, seen map[*slot]bool) int {
	seen[s] = true
	total := s.uses
	for _, f := range s.out {
		if to := f.destination(); to.isSafe() && !seen[to] && to.role == local {
			total += gain(to, seen)
		} else if to.isSafe() || f.source() == nil {
			total++
		}
	}
	return total
}
