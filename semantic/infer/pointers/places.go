package pointers

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/strict"
)

// form says what a pointer is computed from.
type form uint8

const (
	opaque form = iota
	null
	held    // the value of the pointer object base
	called  // the result of the call base
	array   // the first element of the array base
	object  // the object base
	literal // the first character of the text base
)

// pointer is an expression taken apart.
type pointer struct {
	form  form
	base  ir.Expr
	terms []term // how many elements further it points
	// reinterpreted says that it passes through a cast to another type, after which the terms mean nothing.
	reinterpreted bool
}

// term is a count of elements, or the index that stands for a cursor.
type term struct {
	count    ir.Expr
	cursor   *cursor
	subtract bool
}

func (p pointer) plus(t term) pointer {
	if n, known := constantCount(t.count); t.cursor == nil && known && n == 0 && !ir.MentionsConstant(t.count) {
		return p
	}
	p.terms = append(slices.Clip(p.terms), t)
	p.reinterpreted = p.reinterpreted || p.form == object && !ir.IsNode[*ir.VarRef](p.base)
	return p
}

func isByte(t ir.Type) bool { return ir.IsNumber(t) && ir.Size(t) == 1 && !isEnum(t) }

func isEnum(t ir.Type) bool {
	_, is := ir.Under(t).(*ir.Enum)
	return is
}

// agree tells whether a safe pointer to one type can become one to the other.
func agree(a, b ir.Type) bool { return strict.Same(a, b) || isByte(a) && isByte(b) }

func (m *model) decompose(e ir.Expr) pointer {
	switch x := e.(type) {
	case *ir.Null:
		return pointer{form: null}
	case *ir.Cast:
		if !ir.IsDataPointer(x.X.Type()) {
			break
		}
		p := m.decompose(x.X)
		if p.form != null && !agree(ir.Elem(x.T), ir.Elem(x.X.Type())) {
			p.reinterpreted = true
		}
		return p
	case *ir.Offset:
		if p := m.decompose(x.Ptr); p.form != null {
			return p.plus(term{count: x.Count, subtract: x.Subtract})
		}
	case *ir.Decay:
		return startOf(x.X)
	case *ir.AddressOf:
		if p, ok := m.locate(x.X); ok {
			return p
		}
		return pointer{form: object, base: x.X}
	case *ir.VarRef:
		if c := m.cursors[x.Var]; c != nil {
			return pointer{form: c.form, base: c.base, terms: []term{{cursor: c}}}
		}
		return pointer{form: held, base: e}
	case *ir.Member, *ir.Index, *ir.Deref:
		return pointer{form: held, base: e}
	case *ir.Call:
		return pointer{form: called, base: e}
	}
	return pointer{base: e}
}

func startOf(x ir.Expr) pointer {
	if ir.TextOf(x) != nil {
		return pointer{form: literal, base: x}
	}
	return pointer{form: array, base: x}
}

// locate gives the pointer to an object that is found by a pointer or an index.
func (m *model) locate(place ir.Expr) (pointer, bool) {
	var p pointer
	switch x := place.(type) {
	case *ir.Deref:
		p = m.decompose(x.X)
	case *ir.Index:
		if ir.IsArray(x.X.Type()) {
			p = startOf(x.X).plus(term{count: x.At})
			break
		}
		p = m.decompose(x.X)
		if p.form != null {
			p = p.plus(term{count: x.At})
		}
	default:
		return p, false
	}
	return p, true
}

// place is an object, as the way to it from a variable, a call or a literal. With none of those it is unknown.
type place struct {
	root    *ir.Var
	call    *call
	literal bool
	steps   []step
	t       ir.Type // as declared
	// broken says that the way passes through a cast, or out of an object.
	broken bool
	// strays and retreats say that it then moves, and that it may move back.
	strays, retreats bool
}

// step selects a member, an element of an array, or what a pointer points to.
type step struct {
	field   *ir.Field
	array   *ir.Array
	through *slot
	terms   []term
	decayed bool // the array may be longer than it is declared
}

func (s step) slot() *slot { return s.through.root() }

func (p *place) then(s step, t ir.Type) *place {
	next := *p
	next.steps, next.t = append(slices.Clip(p.steps), s), t
	return &next
}

// prefix gives the place after the first n steps. It has no type.
func (p *place) prefix(n int) *place {
	return &place{root: p.root, call: p.call, literal: p.literal, steps: p.steps[:n]}
}

func (p *place) isKnown() bool { return p.root != nil || p.call != nil || p.literal }

// lastPointer gives the index of the last step through a pointer, or -1.
func (p *place) lastPointer() int {
	i := len(p.steps) - 1
	for i >= 0 && p.steps[i].through == nil {
		i--
	}
	return i
}

// carrier gives the last pointer on the way, or nil.
func (p *place) carrier() *slot {
	if i := p.lastPointer(); i >= 0 {
		return p.steps[i].slot()
	}
	return nil
}

func (p *place) last() step {
	if len(p.steps) == 0 {
		return step{}
	}
	return p.steps[len(p.steps)-1]
}

// slotAt gives the slot of an object that is a pointer or an array of them, or nil.
func (m *model) slotAt(p *place) *slot {
	if pointerIn(p.t) == nil || p.broken {
		return nil
	}
	for _, s := range slices.Backward(p.steps) {
		switch {
		case s.field != nil:
			return m.slotOf(s.field)
		case s.through != nil:
			return m.innerOf(s.through)
		}
	}
	if p.root != nil {
		return m.slotOf(p.root)
	}
	return nil
}

// isPacked tells whether the way passes through a record whose members may be misaligned.
func (p *place) isPacked() bool {
	return slices.ContainsFunc(p.steps[p.lastPointer()+1:], func(s step) bool {
		return s.field != nil && !s.field.Record.Natural
	})
}

// overhangs tells whether the way passes through an array that may be longer than the object has room for by its type.
// With an extended object, that is any array at its end.
func (p *place) overhangs(isExtended bool) bool {
	trailing := true
	for _, s := range p.steps[p.lastPointer()+1:] {
		switch {
		case s.field != nil:
			fields := s.field.Record.Fields
			trailing = trailing && (s.field.Record.Union || s.field == fields[len(fields)-1])
		case s.array.Len <= 0 || s.decayed && trailing && isExtended:
			return true
		default:
			trailing = false
		}
	}
	return false
}

// diverges tells whether two places that start alike select different members of a struct.
func diverges(a, b []step) bool {
	for i := range min(len(a), len(b)) {
		if x, y := a[i].field, b[i].field; x != y && x != nil && y != nil {
			return !x.Record.Union
		}
	}
	return false
}

func (p *place) overlaps(other *place) bool {
	return p.root != nil && p.root == other.root && !diverges(p.steps, other.steps)
}

// seen gives the part of the place that the target's compiler takes to be accessed, and whether that is all of it.
// What lies behind a raw pointer, or a stored one that only borrows, is not part of what holds the pointer.
func (p *place) seen() (visible *place, whole bool) {
	for i, s := range p.steps {
		if s.through == nil {
			continue
		}
		switch through := s.slot(); {
		case !through.isSafe() || !through.isMutable():
			return p.prefix(i), false
		case through.isOpaque():
			carrier := p.carrier()
			return p.prefix(i), carrier.isSafe() && carrier.isMutable()
		}
	}
	return p, true
}

// slotOfTarget finds a slot without recording any event.
func (m *model) slotOfTarget(target ir.Expr) *slot {
	if pointerIn(target.Type()) == nil {
		return nil
	}
	switch x := target.(type) {
	case *ir.VarRef:
		return m.slotOf(x.Var)
	case *ir.Member:
		return m.slotOf(x.Field)
	}
	switch p, _ := m.locate(target); {
	case p.reinterpreted:
	case p.form == array || p.form == object:
		return m.slotOfTarget(p.base)
	case p.form == held:
		if outer := m.slotOfTarget(p.base); outer != nil {
			return m.innerOf(outer)
		}
	case p.form == called:
		return m.innerOf(m.callOf(p.base.(*ir.Call)).result)
	}
	return nil
}

// constantCount gives the value of a count, which may be nil, if it is constant.
func constantCount(count ir.Expr) (int64, bool) {
	if count == nil {
		return 0, false
	}
	return ir.ConstInt(count)
}
