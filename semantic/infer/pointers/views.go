package pointers

import (
	"slices"

	"xlate/semantic/ir"
)

// A pointer that is stored in memory, and owns nothing, must outlast whatever holds it. Either it points to a constant,
// or it is scoped: some function lends it memory of its own. A view is a value that holds a scoped pointer.
//
// All the views of one function share one lifetime. If its signature has a view, that lifetime is its caller's, and it
// can lend nothing itself. Else its loans last while any of its views is live.

// deriveLasting passes back the need to outlast a holder, as far as a pointer that only reads.
func deriveLasting(f *flow, to, _ *slot, add func(*slot, fact)) {
	if !to.has(forever) && !f.isReturnedByNative() || f.place == nil || f.moves() {
		return
	}
	if borrower := f.place.borrower(); borrower.borrows() && !borrower.has(writes) {
		add(borrower, to.facts&forever)
	}
	if f.isReturnedByNative() {
		add(to, f.call.result.facts&forever)
	}
}

func (m *model) deriveScoped(f *flow, to, _ *slot, add func(*slot, fact)) {
	if !to.borrows() || !to.has(forever) || f.place == nil || f.lent {
		return
	}
	if borrower := f.place.borrower(); m.lendsToView(f) || borrower.isSafe() && borrower.has(scoped) {
		add(to, scoped)
	}
	if f.isReturnedByNative() {
		add(f.call.result, to.facts&scoped)
	}
}

func (f *flow) isReturnedByNative() bool {
	return f.call != nil && f.call.native != nil && f.call.native.returnsFirst && f.argument == 0
}

// lendsToView tells whether a flow puts into a lasting slot what does not last by itself.
func (m *model) lendsToView(f *flow) bool {
	to := f.destination()
	if f.place == nil || f.lent || !to.borrows() || !to.has(forever) || m.isReadOnly(f.place) {
		return false
	}
	borrower := f.place.borrower()
	return !borrower.isSafe() || !borrower.has(forever)
}

// findViews finds a scoped pointer in each record that leads to one.
func (m *model) findViews() {
	m.views = nil
	if !slices.ContainsFunc(m.slots, func(s *slot) bool { return s.same == nil && s.isSafe() && s.has(scoped) }) {
		return
	}
	m.views = map[*ir.Record]*slot{}
	for grew := true; grew; {
		grew = false
		for s := range m.program.Symbols {
			record, _ := s.(*ir.Record)
			if record == nil || m.spilled[record] || m.views[record] != nil {
				continue
			}
			for _, f := range record.Fields {
				if found := m.scopedIn(m.bySymbol[f], f.Type); found != nil {
					m.views[record], grew = found, true
				}
			}
		}
	}
}

// scopedIn gives a scoped pointer that an object of type t, whose slot is s, is or leads to; else nil.
func (m *model) scopedIn(s *slot, t ir.Type) *slot {
	s = s.root()
	switch {
	case m.views == nil || pointerIn(t) != nil && !s.isSafe():
		return nil
	case s != nil && s.has(scoped):
		return s
	case s != nil:
		return m.scopedIn(s.inner, s.elem)
	}
	for ir.IsArray(t) {
		t = ir.Elem(t)
	}
	return m.views[ir.RecordOf(t)]
}

func (m *model) isView(v *ir.Var) bool { return m.scopedIn(m.bySymbol[v], v.Type) != nil }

// scopedInSignature gives a scoped pointer that f takes or returns, or nil.
func (m *model) scopedInSignature(f *ir.Func) *slot {
	if f == m.program.Main {
		return nil // its arguments last as long as the program
	}
	for _, param := range f.Params {
		if found := m.scopedIn(m.bySymbol[param], param.Type); found != nil {
			return found
		}
	}
	return m.scopedIn(m.bySymbol[f], f.Type.Result)
}

// checkViews keeps scoped pointers out of the places that no lifetime can be spelled for.
func (m *model) checkViews() {
	m.findViews()
	if m.views == nil {
		return
	}
	for _, h := range m.allHomes {
		if !h.frozen {
			m.demote(m.scopedIn(m.bySymbol[h.Var], h.Type),
				because(h.Pos, "a static holds it, and its object may not last"))
		}
	}
	for s := range m.program.Symbols {
		if record, ok := s.(*ir.Record); ok && m.views[record] != nil && slices.ContainsFunc(record.Fields, m.isChild) {
			m.demote(m.views[record], because(record.Pos, "a list or a tree holds it, and its object may not last"))
		}
	}
	for _, b := range m.ordered {
		if m.isMember(b.Func) {
			m.demote(m.scopedInSignature(b.Func),
				because(b.Pos, "it passes through a callback, and its object may not last"))
		}
	}
	for _, f := range m.live {
		if m.lendsToView(f) && (f.function.Func == nil || m.scopedInSignature(f.function.Func) != nil) {
			m.takeOverOrDemote(f, because(f.pos(), "it is stored in memory, and what it points to may not last"))
		}
	}
}

// takeOverOrDemote lets the receiver of a flow own what it cannot borrow, if it might.
func (m *model) takeOverOrDemote(f *flow, cause *Cause) {
	if to := f.destination(); isOwner(f.source()) && len(f.terms) == 0 && to.own&owns == 0 && to.role != local {
		to.own, m.changed = to.own|owns, true
	} else if to.own&owns == 0 {
		m.demote(to, cause)
	}
}

// viewRegion stands for the one lifetime of a function's views.
const viewRegion = resultRegion + 1

// connectViews makes every variable and call that has a view keep the loans of all.
func (c *borrowChecker) connectViews() {
	if c.views == nil {
		return
	}
	if c.scopedInSignature(c.Func) != nil {
		c.universal.Add(viewRegion)
		return
	}
	for region, v := range c.variables {
		if v != nil && c.isView(v) {
			c.feeds[viewRegion] = append(c.feeds[viewRegion], region)
		}
	}
	for _, site := range c.calls {
		if site.callee != nil && c.scopedInSignature(site.callee.Func) != nil {
			c.feeds[viewRegion] = append(c.feeds[viewRegion], site.region, site.region+1)
		}
	}
}

// spreadCallersLifetime makes scoped the result and the parameters that are given what a caller's view points to.
func (c *borrowChecker) spreadCallersLifetime() {
	if !c.universal.Has(viewRegion) {
		return
	}
	for region := range c.reachOf(viewRegion).All {
		var s *slot
		if region == resultRegion {
			s = c.slotOf(c.Func)
		} else if region != viewRegion && c.universal.Has(region) {
			s = c.slotOf(c.variables[region])
		}
		if s.isSafe() && s.own&scoped == 0 && !s.has(scoped) {
			s.own, c.changed = s.own|scoped, true
		}
	}
}

// countViews changes when a record that b has to do with stops being a view, or starts to.
func (m *model) countViews(b *body) (count int) {
	if m.views == nil {
		return 0
	}
	for v := range b.scopes {
		if m.isView(v) {
			count++
		}
	}
	for _, site := range b.calls {
		if site.callee != nil && m.scopedInSignature(site.callee.Func) != nil {
			count++
		}
	}
	return count
}
