package pointers

import (
	"slices"

	"xlate/semantic/analysis/cfg"
	"xlate/semantic/analysis/dataflow"
	"xlate/semantic/analysis/escape"
	"xlate/semantic/analysis/ranges"
	"xlate/semantic/ir"
)

// mayBeNegative tells whether a sum of counts may be.
func (m *model) mayBeNegative(terms []term) bool {
	return slices.ContainsFunc(terms, func(t term) bool {
		if t.cursor != nil {
			return t.cursor.backward
		}
		return t.subtract || !m.signs.IsNeverNegative(t.count)
	})
}

// isProvedForward is the slower test, for the counts that mayBeNegative leaves open.
func (m *model) isProvedForward(b *body, terms []term) bool {
	if b.Func == nil {
		return false
	}
	if b.values == nil {
		b.values = ranges.Solve(cfg.New(b.Func), escape.In(b.Body))
	}
	return !slices.ContainsFunc(terms, func(t term) bool {
		if !m.mayBeNegative([]term{t}) {
			return false
		}
		return t.cursor != nil || t.subtract || !b.values.Of(t.count).Within(0, 1<<62) && !m.isGuardedStep(b, t.count)
	})
}

// isGuardedStep tells whether count is `i - k` where i is known to be at least k.
func (m *model) isGuardedStep(b *body, count ir.Expr) bool {
	difference, ok := ir.WithoutWidening(count).(*ir.Binary)
	if !ok || difference.Op != ir.Sub {
		return false
	}
	k, known := ir.ConstInt(difference.Y)
	return known && k >= 0 && b.values.Of(difference.X).Low >= k
}

// retreat is a use of a pointer whose count is not known to be positive.
type retreat struct {
	body  *body
	terms []term
}

// noteAccesses records what the events of b do to the slots that they pass through.
func (m *model) noteAccesses(b *body) {
	for _, e := range b.events {
		p := e.place
		if e.flow != nil {
			p = e.flow.place
		}
		if p == nil {
			continue
		}
		for i, s := range p.steps {
			through := s.slot()
			if through == nil {
				continue
			}
			if e.flow == nil || i < p.lastPointer() {
				through.uses++
			}
			if len(s.terms) > 0 {
				through.own |= indexed
			}
			if m.mayBeNegative(s.terms) && (e.flow == nil || e.flow.use != isOrdered || i < len(p.steps)-1) {
				through.needs |= backs
				through.retreats = append(through.retreats, retreat{b, s.terms})
			}
		}
		if carrier := p.carrier(); carrier != nil && (e.action == assigns || e.action == updates) {
			carrier.needs |= writes
		}
	}
}

// demands gives what the receiver of a flow does with it, where that is raw.
func (f *flow) demands() fact {
	var demands fact
	switch f.use {
	case isStored:
		demands = f.destination().needs
	case isLost:
		return kept | indexed | backs | writes | observed | compared
	case isFreed, isResized:
		return kept | writes | observed
	case isTested:
		return observed
	case isOrdered:
		if !f.counted {
			demands = observed | compared
		}
		return demands
	case isPunned:
		demands = indexed
		if f.punWrites {
			demands |= writes
		}
	}
	if f.place != nil && f.place.strays {
		demands |= indexed
	}
	if f.place != nil && f.place.retreats {
		demands |= backs
	}
	return demands
}

// onCarrier gives what demands on a flow mean for the last pointer that it goes through.
func (f *flow) onCarrier(demands fact) fact {
	switch last := f.place.last(); {
	case last.through != nil && (f.form == held || f.form == called || f.use == isPunned):
		return demands
	case last.array != nil && !f.place.retreats && !f.place.overhangs(false):
		return demands & (kept | writes)
	case demands&(indexed|backs) != 0:
		return demands&(kept|writes) | indexed | backs
	}
	return demands & (kept | writes)
}

// deriveNeeds finds what each slot would do with a pointer, were it raw. That does not depend on kinds.
func (m *model) deriveNeeds() {
	var pending []*flow
	for _, s := range m.slots {
		if s.same != nil {
			s.root().needs |= s.needs
			s.root().retreats = append(s.root().retreats, s.retreats...)
			continue
		}
		s.needs |= s.own & (indexed | writes)
		if s.role == stored || s.role == result {
			s.needs |= kept
		}
	}
	for _, s := range m.slots {
		for _, peer := range s.peers {
			peer.root().needs |= s.root().needs
		}
	}
	for pending = slices.Clone(m.flows); len(pending) > 0; pending = pending[1:] {
		f := pending[0]
		if f.place == nil || f.place.carrier() == nil {
			continue
		}
		if carrier := f.place.carrier(); f.onCarrier(f.demands())&^carrier.needs != 0 {
			for _, s := range append([]*slot{carrier}, carrier.peers...) {
				s.root().needs |= f.onCarrier(f.demands())
				pending = append(pending, s.root().in...)
			}
		}
	}
}

// liveFlow is a flow with its two ends, each nil unless it is safe.
type liveFlow struct {
	*flow
	to, source *slot
	number     int
}

// rule adds the facts that follow from one flow. It goes only by the slots that list the flow as a reader.
type rule func(f *flow, to, source *slot, add func(*slot, fact))

// spread applies a rule to the flows until it adds no fact. It sweeps to and fro, and after the first sweep visits only
// those whose slots have gained one.
func (m *model) spread(flows []liveFlow, apply rule) {
	settled, grew := dataflow.NewBits(len(m.flows)), true
	unsettle := func(s *slot) {
		for _, number := range s.readers {
			settled.Remove(number)
		}
	}
	add := func(s *slot, facts fact) {
		if s.gain(facts) {
			grew = true
			unsettle(s)
			for _, peer := range s.peers {
				unsettle(peer.root())
			}
		}
	}
	for forward := true; grew; forward = !forward {
		grew = false
		for i := range flows {
			if !forward {
				i = len(flows) - 1 - i
			}
			if f := &flows[i]; !settled.Has(f.number) {
				settled.Add(f.number)
				apply(f.flow, f.to, f.source, add)
			}
		}
	}
}

// noteReader lists f with each slot whose facts a rule may look at for it.
func (f *flow) noteReader() {
	note := func(s *slot) {
		if s != nil {
			s.readers = append(s.readers, f.number)
		}
	}
	note(f.destination())
	if f.call != nil {
		note(f.call.result)
	}
	if f.place != nil {
		for _, s := range f.place.steps {
			note(s.slot())
		}
	}
}

// dropRawFlows leaves in m.live the flows that still involve a safe slot, and gives them with their ends.
func (m *model) dropRawFlows() []liveFlow {
	ifSafe := func(s *slot) *slot {
		if s.isSafe() {
			return s
		}
		return nil
	}
	m.ends = m.ends[:0]
	m.live = slices.DeleteFunc(m.live, func(f *flow) bool {
		to := ifSafe(f.destination())
		isLive := to != nil ||
			f.place != nil && (f.place.passesSafely() || f.place.root != nil && m.homes[f.place.root].isThreaded())
		if isLive {
			m.ends = append(m.ends, liveFlow{f, to, ifSafe(f.source()), f.number})
		}
		return !isLive
	})
	return m.ends
}

// dropRawEvents leaves in b.watched the events that pass through a safe slot, or may write a static.
func (b *body) dropRawEvents() {
	b.watched = slices.DeleteFunc(b.watched, func(e *event) bool {
		p := e.target()
		return p == nil || !p.passesSafely() && (e.flow != nil || p.root == nil || !ir.IsStatic(p.root))
	})
}

// deriveKinds works out the facts of the safe slots.
func (m *model) deriveKinds() {
	flows := m.dropRawFlows()
	for _, s := range m.slots {
		s.facts = s.own
		if s.role == stored {
			s.facts |= forever
		}
		if s.role == result {
			s.facts |= returned
		}
	}
	m.sharePeerFacts()
	m.spread(flows, deriveOwners)
	for _, s := range m.slots {
		s.facts &^= forever
		if (s.role == stored || s.has(scoped)) && !s.has(owns) {
			s.facts |= forever
		}
	}
	m.sharePeerFacts()
	for _, h := range m.allHomes {
		h.writers = map[*body]bool{}
	}
	for _, b := range m.ordered {
		if b.threaded != nil || slices.ContainsFunc(b.slots, (*slot).isSafe) {
			b.dropRawEvents()
			for _, e := range b.watched {
				if e.action == assigns || e.action == updates || e.place != nil && m.movesWhole(*e) {
					m.markWritten(b, e.place, func(s *slot, f fact) { s.gain(f) })
				}
			}
		}
	}
	m.spread(flows, m.deriveDemands)
	flows = slices.DeleteFunc(flows, func(f liveFlow) bool { return f.to == nil }) // the other rules pass them by
	m.spread(flows, deriveLasting)
	m.spread(flows, m.deriveScoped)
	m.spread(flows, m.deriveValues)
}

func (m *model) sharePeerFacts() {
	for _, s := range m.slots {
		for _, peer := range s.peers {
			peer.root().facts |= s.root().facts
		}
	}
}

func (p *place) passesSafely() bool {
	return slices.ContainsFunc(p.steps, func(s step) bool { return s.slot().isSafe() })
}

// deriveOwners finds the slots that must own, because they are given memory, free it, or outlive its owner.
func deriveOwners(f *flow, to, source *slot, add func(*slot, fact)) {
	if to == nil && source == nil {
		return
	}
	plain := source != nil && len(f.terms) == 0
	switch {
	case f.allocation != nil:
		add(to, owns)
	case plain && (f.use == isFreed || f.use == isResized):
		add(source, owns)
	case !plain || to == nil || f.call != nil && len(f.call.callees()) == 0:
	case to.has(owns):
		add(source, owns)
	case !source.has(owns):
		add(source, to.facts&forever)
	case to.has(forever) && (!source.freed || source.role != local) || f.narrows || f.form == called ||
		to.role == result && f.place.isOwnedLocally():
		add(to, owns)
	}
}

// isOwnedLocally tells whether the place lies in what a local variable owns.
func (p *place) isOwnedLocally() bool {
	return p.root != nil && !ir.IsStatic(p.root) && !slices.ContainsFunc(p.steps, func(s step) bool {
		return s.through != nil && !s.slot().has(owns)
	})
}

// markWritten notes that a place is written: so is all that owns it.
func (m *model) markWritten(b *body, p *place, add func(*slot, fact)) {
	for _, s := range slices.Backward(p.steps) {
		if through := s.slot(); through != nil {
			if !through.isSafe() {
				return
			}
			add(through, writes)
			if !through.has(owns) {
				return
			}
		}
	}
	if h := m.homes[p.root]; h != nil {
		h.writers[b] = true
	}
}

// holder gives the place of the pointer of which a flow is a copy.
func (f *flow) holder() *place { return f.place.prefix(len(f.place.steps) - 1) }

// deriveDemands passes what receivers need back to where their pointers come from.
func (m *model) deriveDemands(f *flow, to, source *slot, add func(*slot, fact)) {
	if a := f.allocation; a != nil && !a.isSingle() {
		add(to, indexed)
	}
	if f.place == nil {
		return
	}
	carrier, demands := f.place.carrier(), f.demands()&(writes|observed|compared|backs)
	switch {
	case f.moves() || f.use == isResized:
		m.markWritten(f.function, f.holder(), add)
		if to != nil {
			add(source, to.facts&(indexed|observed|compared))
			add(to, source.facts&indexed)
		} else if f.use == isResized {
			add(source, indexed)
		}
		return
	case to != nil:
		demands = to.facts
	case f.use == isTested && len(f.terms) == 0:
		add(source, tested)
	case source != nil && isByte(source.elem) && f.demands()&indexed != 0:
		add(source, indexed)
	}
	if demands&writes != 0 {
		m.markWritten(f.function, f.place, add)
	}
	if len(f.terms) > 0 {
		demands &^= observed
	}
	add(source, demands&(indexed|backs|observed|compared))
	for _, s := range slices.Backward(f.place.steps) {
		if through := s.slot(); through.borrows() {
			add(through, demands&returned)
			break
		}
	}
	if carrier != source && f.use == isPunned && f.place.last().through != nil {
		add(carrier, demands&backs)
	}
	if f.isReturnedByNative() {
		add(to, f.call.result.facts&(writes|returned|backs|compared))
	}
}

// deriveValues passes on what is known of the pointers themselves.
func (m *model) deriveValues(f *flow, to, source *slot, add func(*slot, fact)) {
	switch {
	case to == nil:
		return
	case f.allocation != nil:
		if to.has(indexed) || m.isFallible(to) && f.allocation.wrapper == nil {
			add(to, nullable)
		}
		return
	case f.form == null:
		add(to, nullable)
		return
	}
	if len(f.terms) > 0 || f.isRowOfNumbers() {
		add(to, shifted)
	}
	if carrier := f.place.carrier(); carrier.isSafe() {
		add(to, carrier.facts&extended)
	} else if carrier != nil && !m.aliases.IsWhole(f.expr) || f.place.broken {
		add(to, extended)
	}
	isRaw := source == nil && (f.form == held || f.form == called || f.form == opaque || f.place.broken)
	switch {
	case source != nil:
		add(to, source.facts&shifted)
	case isRaw && to.has(indexed) && to.assertion == nil:
		add(to, shifted)
	}
	mayBeNull := isRaw || source != nil && source.has(nullable)
	switch {
	case !mayBeNull || len(f.terms) > 0 || f.narrows || to.has(nullable):
	case to.has(indexed) && isRaw && to.assertion == nil, m.evidenceFor(f)&notNull != 0:
	case to.assertion != nil && isRaw:
		if to.assertion.optional {
			add(to, nullable|tested)
		}
	case to.has(observed) || f.call == nil || !m.isCertain(f, dereferenced):
		add(to, nullable)
	}
}

// isRowOfNumbers tells whether a flow starts at a row of a table, from which programs step back into the one before.
func (f *flow) isRowOfNumbers() bool {
	steps := f.place.steps
	return f.form == array && len(steps) > 1 && steps[len(steps)-2].field == nil &&
		len(steps[len(steps)-2].terms) > 0 && !isByte(f.place.t)
}

// isFallible tells whether the program looks at whether an allocation into s has failed.
func (m *model) isFallible(s *slot) bool {
	return s.has(tested) || s.has(observed) && (s.role == result || s.role == parameter)
}
