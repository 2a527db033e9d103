package pointers

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/strict"
)

// checkShapes makes the demotions that need no facts.
func (m *model) checkShapes() {
	for _, f := range m.live {
		to := f.destination()
		switch {
		case f.place == nil:
			if f.allocation != nil && !strict.Same(ir.Elem(f.expr.Type()), to.elem) {
				m.demote(to, because(f.pos(), "it is allocated as another type"))
			}
		case f.use == isLost:
			m.makeRaw(f, because(f.pos(), "it is used in a way that we do not follow, such as a cast to an integer, "+
				"or a call through a pointer or of a function that may keep it"))
		case f.use == isFreed || f.use == isResized:
			if f.source() == nil || len(f.terms) > 0 {
				m.makeRaw(f, because(f.pos(), "a pointer that is made from it is freed"))
			}
		case to != nil && !to.isSafe():
			m.spill(f.place.t, to.cause)
			if f.outlivesCall() {
				m.lose(f, to.cause)
			}
		case to != nil:
			m.checkOrigin(f, to)
		}
		m.cascade()
	}
}

func (m *model) makeRaw(f *flow, cause *Cause) {
	m.lose(f, cause)
	m.spill(f.place.t, cause)
	m.demote(m.slotAt(f.place), cause)
}

// checkOrigin looks at where the pointer of a safe slot comes from.
func (m *model) checkOrigin(f *flow, to *slot) {
	cause := m.whyOpen(f)
	f.lent = cause != nil
	switch {
	case !agree(f.place.t, to.elem):
		m.demote(to, because(f.pos(), "it is given a pointer to another type"))
	case f.place.isPacked():
		m.demote(to, because(f.pos(), "it points to a member of a packed record"))
	case cause == nil:
		if !strict.Same(f.place.t, to.elem) {
			to.own |= indexed
		}
	case !f.isTrusted() && (f.call == nil || f.call.Call == nil || to.role != parameter) ||
		m.firstSlot(nil, to.elem, (*slot).isSafe) != nil || to.inner != nil &&
		to.inner.root().isSafe():
		m.demote(to, cause)
	case f.place.broken:
		m.lose(f, cause)
	}
}

// checkFlows makes sure that each flow can give what its receiver needs.
func (m *model) checkFlows() {
	for _, f := range m.live {
		to := f.destination()
		switch {
		case f.place == nil:
		case !to.isSafe():
			m.checkExposure(f)
		case to.has(owns):
			if !f.moves() || len(f.terms) > 0 || !strict.Same(f.place.t, to.elem) {
				m.demote(to, because(f.pos(), "it would own memory, but is given some that no allocation starts with"))
			}
		case !f.lent:
			if reason := m.whyNoBorrow(f, to); reason != "" {
				m.demote(to, because(f.pos(), reason))
			}
		}
	}
	for _, s := range m.slots {
		if s.same == nil && s.isSafe() {
			m.checkSlot(s)
		}
	}
}

func (m *model) checkSlot(s *slot) {
	for i := 0; i < len(s.retreats) && !s.has(backs); i++ {
		if r := s.retreats[i]; !m.isProvedForward(r.body, r.terms) {
			s.own, m.changed = s.own|backs, true
			break
		}
	}
	s.retreats = nil
	switch {
	case s.has(backs) && (s.has(shifted) || !s.has(indexed)):
		m.demote(s, because(s.pos, "it points into the middle of an array, and may be moved or indexed backwards"))
	case s.borrows() && s.has(forever) && s.has(writes):
		m.demote(s, because(s.pos, "it is stored in memory, and written through, but owns nothing"))
	}
}

// checkExposure looks at a pointer that is made raw for the time of one statement.
func (m *model) checkExposure(f *flow) {
	carrier := f.place.carrier()
	if !carrier.isSafe() || f.moves() || f.use == isResized || f.use == isTested || f.use == isOrdered {
		if carrier.isSafe() && f.form == called && carrier.has(owns) && !f.moves() {
			m.demote(carrier, because(f.pos(), "the memory that it owns is kept by no variable"))
		}
		return
	}
	roams := f.onCarrier(f.demands())&(indexed|backs) != 0
	inElement := f.place.last().through == nil
	switch {
	case roams && (!carrier.has(indexed) || inElement), f.place.overhangs(carrier.has(extended)):
		m.demote(carrier, because(f.pos(), "code that takes it as a raw pointer may leave its object"))
	case f.place.call != nil && f.place.steps[0].slot().has(owns):
		m.demote(f.place.steps[0].slot(), because(f.pos(), "the memory that it owns is kept by no variable"))
	}
}

// whyNoBorrow tells why a flow cannot be borrowed as its receiver needs, or gives "".
func (m *model) whyNoBorrow(f *flow, to *slot) string {
	p, carrier := f.place, f.place.carrier()
	switch {
	case p.overhangs(carrier != nil && carrier.has(extended)):
		return "it points into an array that may be longer than it is declared"
	case p.call != nil && p.steps[0].slot().has(owns):
		return "it borrows from memory that no variable keeps"
	case to.has(writes) && m.isReadOnly(p):
		return "it is written through, and may point to a constant"
	case f.function.Func == nil && len(f.terms) > 0 && to.has(indexed):
		return "a static holds it, and it points into the middle of an array"
	case to.has(indexed):
		return m.whyNoSlice(f, to)
	}
	isElement := f.form == array || f.form == literal || f.source() != nil && f.source().has(indexed) ||
		f.form == object && p.last().through != nil && len(p.last().terms) > 0
	if isElement && !isInBounds(p.last(), 0) && !m.isCertain(f, dereferenced) {
		to.own, m.changed = to.own|indexed, true // it may point to the end, where there is no object
	}
	return ""
}

// isInBounds tells whether a step selects a constant element of an array, or at most slack beyond its last.
func isInBounds(s step, slack int64) bool {
	if s.array == nil || len(s.terms) > 1 {
		return false
	}
	n, known := int64(0), true
	if len(s.terms) == 1 {
		n, known = constantCount(s.terms[0].count)
		known = known && !s.terms[0].subtract
	}
	return known && n >= 0 && n < s.array.Len+slack
}

func (m *model) whyNoSlice(f *flow, to *slot) string {
	steps := f.place.steps
	switch {
	case f.form == object && len(steps) > 0:
		return "it is indexed, and may point to a member that is no array"
	case f.form == array && len(steps) > 1 && isFirstRow(steps[len(steps)-2], f.base):
		return "it starts at the first row of a table, and may run through the others"
	case len(f.terms) == 0:
		return ""
	case !slices.ContainsFunc(f.terms, func(t term) bool { return !t.subtract && !isNegative(t.count) }):
		return "it is moved backwards"
	}
	n, known := constantCount(f.terms[0].count)
	fits := len(f.terms) == 1 && known && n == 1 || isInBounds(f.place.last(), 1) || m.isCertain(f, dereferenced)
	if !fits && to.has(compared) && f.source() == to && f.call == nil {
		return "it may be moved beyond the end of its array, and then compared"
	}
	f.clamped = !fits && !to.has(compared)
	return ""
}

func isFirstRow(s step, row ir.Expr) bool {
	return s.field == nil && len(s.terms) == 0 && !ir.IsNode[*ir.VarRef](row)
}

func isNegative(count ir.Expr) bool {
	n, known := constantCount(count)
	return known && n < 0
}

// borrower gives the last pointer on the way that does not own, or nil.
func (p *place) borrower() *slot {
	for _, s := range slices.Backward(p.steps) {
		if s.through != nil && !isOwner(s.slot()) {
			return s.slot()
		}
	}
	return nil
}

func (m *model) isReadOnly(p *place) bool {
	return p.borrower() == nil && (p.literal || p.root != nil && ir.IsStatic(p.root) && m.homeOf(p.root).frozen)
}

// checkAccesses looks at what is read and written through safe pointers.
func (m *model) checkAccesses() {
	for _, b := range m.ordered {
		if !slices.ContainsFunc(b.slots, (*slot).isSafe) {
			continue
		}
		for _, e := range b.watched {
			if p := e.target(); p.passesSafely() {
				m.checkWay(p, *e)
			}
		}
		for _, site := range b.calls {
			if site.Call != nil && site.isNative() && site.native.count != nil {
				m.checkBlockCopy(site)
			}
		}
	}
}

func (m *model) checkWay(p *place, e event) {
	for i, s := range p.steps {
		through := s.slot()
		if !through.isSafe() {
			continue
		}
		end := i + 1
		for end < len(p.steps) && p.steps[end].through == nil {
			end++
		}
		if p.prefix(end).overhangs(through.has(extended)) && (e.flow == nil || end < len(p.steps)) {
			m.demote(through, because(e.expr.Position(), "it reaches an array that may be longer than it is declared"))
		}
	}
	if e.flow == nil && e.action != reads && m.isReadOnly(p) {
		m.demote(p.carrier(), because(e.expr.Position(), "it is written through, and may point to a constant"))
	}
}

// checkBlockCopy leaves to libc a copy of what must not have two owners, and padding that something may look at.
func (m *model) checkBlockCopy(site *call) {
	to := site.params[0].root()
	showsPadding := ir.ContainsType(to.elem, func(t ir.Type) bool {
		return m.spilled[ir.RecordOf(t)] && !ir.IsDense(t)
	})
	owning := m.holdsOwner(to.elem) || isOwner(to.inner.root())
	if showsPadding || owning && site.native.name != "clear" && site.native.name != "wipe" {
		m.demote(to, because(site.Pos, "its memory is copied or set as bytes"))
	}
	if len(site.params) > 1 && site.params[1] != nil && to.inner != nil &&
		m.innerOf(site.params[1]) != to.inner.root() {
		m.demote(to.inner, because(site.Pos, "its memory is copied as bytes"))
		m.demote(site.params[1].inner, because(site.Pos, "its memory is copied as bytes"))
	}
}

// checkOwners keeps raw what dropping could not take apart without recursion. A record may own others of its own type,
// directly or in an array, but not by way of a third.
func (m *model) checkOwners() {
	done, active := map[*ir.Record]bool{}, map[*ir.Record]*slot{}
	var visit func(t ir.Type, via *slot)
	visit = func(t ir.Type, via *slot) {
		for ir.IsArray(t) {
			t = ir.Elem(t)
		}
		record := ir.RecordOf(t)
		if _, cyclic := active[record]; cyclic && via != nil {
			m.demote(via, because(via.pos, "dropping what it owns could recurse without bound"))
		}
		if record == nil || done[record] || m.spilled[record] {
			return
		}
		done[record], active[record] = true, via
		for _, f := range record.Fields {
			s := m.slotOf(f)
			if s == nil {
				visit(f.Type, via)
			} else if isOwner(s) && !m.isChild(f) {
				for ; isOwner(s.inner.root()); s = s.inner.root() {
					continue
				}
				visit(s.elem, s)
			}
		}
		delete(active, record)
	}
	for s := range m.program.Symbols {
		if record, ok := s.(*ir.Record); ok {
			visit(record, nil)
		}
	}
	if m.mayJump() {
		for _, s := range m.slots {
			if s.same == nil && isOwner(s) {
				m.demote(s, because(s.pos, "it would own memory, and longjmp would pass over its drop"))
			}
		}
	}
}

// isChild tells whether a member owns single records of the type that holds it.
func (m *model) isChild(f *ir.Field) bool {
	s := m.slotOf(f)
	flat := !ir.IsArray(f.Type) || !ir.IsArray(ir.Elem(f.Type))
	return isOwner(s) && !s.has(indexed) && ir.RecordOf(s.elem) == f.Record && flat
}

func (m *model) mayJump() bool {
	return slices.ContainsFunc(m.ordered, func(b *body) bool { return b.jumpsBack })
}
