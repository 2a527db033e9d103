package pointers

import (
	"xlate/semantic/ir"
	"xlate/support/source"
)

// role says where the pointers of a slot are kept.
type role uint8

const (
	local     role = iota
	parameter      // also one of a library function, for one call
	result
	stored // a member, an element, a static, or a variable whose address is taken
)

// fact is a set of things that happen to a slot's pointers, or to those that are made from them.
type fact uint16

const (
	indexed  fact = 1 << iota // it needs the array that it points into
	backs                     // it may go before the element that it points to
	writes                    // something is written through it
	kept                      // it is stored or returned, or we lose sight of it
	tested                    // it is itself tested for null
	observed                  // it, or a copy, is tested for null or made raw
	compared                  // its address matters
	owns
	forever  // it must last as long as the program, or else as a view
	scoped   // see views.go
	returned // it outlives the call that lends it
	shifted  // it may point past the first element
	nullable
	extended // its object may have been allocated with room for more than its type
)

// slot stands for all the pointers that one declaration holds. It is safe until it has a cause.
type slot struct {
	symbol   ir.Symbol // a variable, a member, or a function for its result; nil for any other
	function *ir.Func  // of a local, parameter or result
	role     role
	elem     ir.Type
	pos      source.Pos

	same  *slot
	inner *slot   // the pointers that it points to
	peers []*slot // the same parameter in each function of a family, which all have the same facts
	tied  []*slot // those that are raw if it is
	in    []*flow
	out   []*flow // the flows that go through it last
	cause *Cause

	readers []int // the numbers of the flows for which a rule looks at its facts

	own      fact // what the code does to it directly
	needs    fact // what it does with what it is given, were it raw
	facts    fact // what holds with the present kinds
	uses     int  // the accesses through it
	freed    bool
	retreats []retreat

	assertion *assertion
}

func (s *slot) root() *slot {
	for s != nil && s.same != nil {
		s = s.same
	}
	return s
}

func (s *slot) isSafe() bool { return s != nil && s.cause == nil }

// gain adds facts, and tells whether any is new.
func (s *slot) gain(f fact) bool {
	if !s.isSafe() || f&^s.facts == 0 {
		return false
	}
	s.facts |= f
	for _, peer := range s.peers {
		peer.root().facts |= f
	}
	return true
}

func (s *slot) has(f fact) bool { return s.facts&f != 0 }

func (s *slot) borrows() bool { return s.isSafe() && !s.has(owns) }

func (s *slot) isOptional() bool {
	switch {
	case s.has(indexed) && s.has(owns):
		return false
	case s.has(indexed):
		return s.has(tested) || s.has(nullable) && s.has(observed)
	}
	return s.has(tested | nullable)
}

func (s *slot) isMutable() bool { return s.has(writes | owns) }

// isOpaque tells whether a borrow through s borrows all of s, since the target reaches its object by a call.
func (s *slot) isOpaque() bool {
	return s.isOptional() && s.isMutable() || s.has(owns) && s.has(indexed)
}

// pointerIn gives the data pointer that t is, or is an array of; else nil.
func pointerIn(t ir.Type) *ir.Pointer {
	for ir.IsArray(t) {
		t = ir.Elem(t)
	}
	if ir.IsDataPointer(t) {
		return ir.PointerOf(t)
	}
	return nil
}

func (m *model) newSlot(symbol ir.Symbol, t ir.Type, r role, pos source.Pos) *slot {
	s := &slot{symbol: symbol, role: r, elem: pointerIn(t).Elem, pos: pos}
	if r == stored {
		s.own |= nullable
	}
	m.slots = append(m.slots, s)
	if reason := unfit(t); reason != "" {
		m.doomed = append(m.doomed, doom{slot: s, pos: pos, reason: reason})
	}
	return s
}

const pointsToVoid = "it points to void"

// unfit tells why no pointer of this type is safe, or gives "".
func unfit(t ir.Type) string {
	elem := pointerIn(t).Elem
	switch {
	case ir.IsVoid(elem):
		return pointsToVoid
	case !ir.IsComplete(elem) || ir.IsVariable(elem) || ir.Size(elem) == 0:
		return "it points to a type without a size"
	case ir.QualsOf(t)&^ir.QualConst != 0 || ir.ContainsType(elem, isShared):
		return "it reaches volatile or atomic memory"
	case ir.Align(elem) != ir.PlainAlign(elem):
		return "its type has an alignment of its own"
	}
	return ""
}

func isShared(t ir.Type) bool {
	if record := ir.RecordOf(t); record != nil {
		for _, f := range record.Fields {
			if ir.QualsOf(f.Type)&^ir.QualConst != 0 {
				return true
			}
		}
	}
	return ir.QualsOf(t)&^ir.QualConst != 0
}

// slotOf gives the slot of a variable, a member, or a function's result; nil if that holds no pointer.
func (m *model) slotOf(symbol ir.Symbol) *slot {
	if s, known := m.bySymbol[symbol]; known {
		return s.root()
	}
	var t ir.Type
	r, pos := stored, symbol.Info().Pos
	switch x := symbol.(type) {
	case *ir.Field:
		t = x.Type
	case *ir.Func:
		t, r = x.Type.Result, result
	case *ir.Var:
		t = x.Type
		if !x.AddressTaken && !ir.IsStatic(x) && !ir.IsArray(t) {
			r = map[ir.Storage]role{ir.Automatic: local, ir.Parameter: parameter}[x.Storage]
		}
	}
	if pointerIn(t) == nil {
		return nil
	}
	m.bySymbol[symbol] = m.newSlot(symbol, t, r, pos)
	return m.bySymbol[symbol]
}

func (m *model) innerOf(s *slot) *slot {
	s = s.root()
	if s.inner == nil && pointerIn(s.elem) != nil {
		s.inner = m.newSlot(nil, s.elem, stored, s.pos)
	}
	return s.inner.root()
}

// merge gives one kind to two slots that are the same memory.
func (m *model) merge(a, b *slot) {
	a, b = a.root(), b.root()
	if a == nil || b == nil || a == b {
		return
	}
	if a.symbol == nil {
		a, b = b, a
	}
	inner := m.innerOf(b)
	b.same, a.role = a, stored
	a.own |= b.own
	a.tied = append(a.tied, b.tied...)
	m.merge(m.innerOf(a), inner)
}

func tie(slots ...*slot) {
	for _, s := range slots[1:] {
		if s != nil && slots[0] != nil {
			first, other := slots[0].root(), s.root()
			first.tied, other.tied = append(first.tied, other), append(other.tied, first)
		}
	}
}

// doom is a demotion that waits until all flows are known.
type doom struct {
	slot   *slot
	inside ir.Type // the pointers inside this type
	root   *ir.Var // this variable is exposed
	pos    source.Pos
	reason string
}

// leak dooms the pointers inside a type, and a slot, which may be nil.
func (m *model) leak(t ir.Type, s *slot, at ir.Expr, reason string) {
	if s != nil || !ir.IsArithmetic(t) && !ir.IsVoid(t) {
		d := doom{slot: s, inside: t, reason: reason}
		if at != nil {
			d.pos = at.Position()
		}
		m.doomed = append(m.doomed, d)
	}
}

// abandon dooms all that some events mention.
func (m *model) abandon(events []event, pos source.Pos, reason string) {
	for _, e := range events {
		p := e.place
		if e.flow != nil {
			p = e.flow.place
			m.doomed = append(m.doomed, doom{slot: e.flow.to, pos: pos, reason: reason})
		}
		if p == nil {
			continue
		}
		if e.flow != nil && p.carrier() == nil || p.root != nil && !ir.IsArithmetic(p.root.Type) {
			m.doomed = append(m.doomed, doom{root: p.root, pos: pos, reason: reason})
		}
		for _, s := range p.steps {
			m.doomed = append(m.doomed, doom{slot: s.through, pos: pos, reason: reason})
		}
	}
}

// Cause is one reason why pointers stay raw.
type Cause struct {
	Pos    source.Pos
	Reason string
	// Pointers counts the declarations that are raw because of it, directly or not. Some may have other causes too.
	Pointers int
	Subject  string // the first of them
	first    *slot
	used     bool
	late     bool // it was found only once all pointers had passed checkShapes
}

func because(pos source.Pos, reason string) *Cause { return &Cause{Pos: pos, Reason: reason} }

// demote makes s raw, and with it whatever cannot be safe beside it.
func (m *model) demote(s *slot, cause *Cause) {
	s = s.root()
	if !s.isSafe() {
		return
	}
	s.cause, m.changed = cause, true
	if !cause.used {
		cause.used, cause.late = true, m.shaped
	}
	if cause.first == nil && s.symbol != nil {
		cause.first = s
		if cause.Reason == pointsToVoid && !ir.IsVoid(s.elem) {
			cause.Reason = "it comes from a pointer to void, which says nothing of its object"
		}
	}
	m.demoted = append(m.demoted, s)
}

// cascade draws the consequences of the demotions that need no facts.
func (m *model) cascade() {
	for ; len(m.demoted) > 0; m.demoted = m.demoted[1:] {
		s := m.demoted[0]
		m.demote(s.inner, s.cause)
		m.spill(s.elem, s.cause)
		for _, other := range s.tied {
			m.demote(other, s.cause)
		}
		for _, f := range s.in {
			if f.outlivesCall() {
				m.lose(f, s.cause)
			}
		}
		for _, f := range s.out {
			if to := f.destination(); to != nil && to.role != parameter && !f.isTrusted() {
				m.demote(to, s.cause)
			}
		}
	}
}

// spill makes raw the pointers inside a type, whose objects code that we do not follow may reach.
func (m *model) spill(t ir.Type, cause *Cause) {
	for ir.IsArray(t) {
		t = ir.Elem(t)
	}
	if pointer := pointerIn(t); pointer != nil {
		m.spill(pointer.Elem, cause)
	}
	record := ir.RecordOf(t)
	if record == nil || m.spilled[record] {
		return
	}
	m.spilled[record] = true
	for _, f := range record.Fields {
		m.demote(m.slotOf(f), cause)
		m.spill(f.Type, cause)
	}
}

// lose notes that the pointer of a flow lives on as a raw one.
func (m *model) lose(f *flow, cause *Cause) {
	if f.place == nil {
		return
	}
	if carrier := f.place.carrier(); carrier != nil {
		m.demote(carrier, cause)
	} else if f.place.root != nil {
		m.expose(f.place.root, cause)
	}
}
