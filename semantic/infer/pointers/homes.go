package pointers

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/strict"
)

// home is a static variable. Unless it has a cause, safe pointers may borrow from it: it is frozen, which means never
// written, or else it becomes a local of main that the functions which use it are handed.
type home struct {
	*ir.Var
	init    ir.Expr
	users   []*ir.Func
	holders []*body        // the users, and all that call them
	writers map[*body]bool // the holders that may write it
	frozen  bool
	cause   *Cause
}

// Bounds on handing statics round, beyond which the code would read worse, or main might run out of stack.
const (
	maxHolders       = 24
	maxScalarHolders = 3
	maxHanded        = 4
	maxStackBytes    = 1 << 19
)

func (m *model) homeOf(v *ir.Var) *home {
	if m.homes[v] == nil {
		m.homes[v] = &home{Var: v}
		m.allHomes = append(m.allHomes, m.homes[v])
	}
	return m.homes[v]
}

func (h *home) usedBy(f *ir.Func) {
	if len(h.users) == 0 || h.users[len(h.users)-1] != f {
		h.users = append(h.users, f)
	}
}

func (h *home) isThreaded() bool { return h != nil && h.cause == nil && !h.frozen }

// isPlain tells whether only the program's own code, by name or by address, has to do with the variable.
func (h *home) isPlain() bool {
	return (h.Defined || h.Storage == ir.StaticLocal) && !h.Exported && !h.Weak && !h.ThreadLocal && !h.IsPlaced() &&
		!ir.ContainsType(h.Type, isShared) && ir.QualsOf(h.Type)&^ir.QualConst == 0 && strict.RaisedAlign(h.Var) == 0
}

// isScalar tells whether the variable can be loaded and stored atomically instead. A bare processor may lack
// the instructions.
func (h *home) isScalar() bool {
	fits := ir.IsDataPointer(h.Type) || ir.IsArithmetic(h.Type) && !ir.IsComplex(h.Type) && ir.Size(h.Type) <= 8
	return fits && !ir.Platform.Bare && h.isPlain() && !h.AddressTaken && !ir.IsLongDouble(h.Type) && !isEnum(h.Type)
}

// settleHomes makes the first choice for each static.
func (m *model) settleHomes() {
	var mutable []*home
	for _, h := range m.allHomes {
		switch {
		case ir.IsConst(h.Type) && !h.Assigned && h.isPlain(),
			h.isPlain() && !h.Assigned && !m.aliases.MayBeWritten(h.Var) && !m.aliases.Escapes(h.Var):
			h.frozen = true
		case ir.IsConst(h.Type) && !h.Assigned && h.Defined && !h.ThreadLocal &&
			!ir.ContainsType(h.Type, ir.IsPointer) &&
			ir.QualsOf(h.Type) == ir.QualConst:
			h.frozen = true
		case !h.isPlain():
			m.open(h, because(h.Pos, h.Name+" is a static that other code may reach"))
		default:
			mutable = append(mutable, h)
			if reason := m.findHolders(h); reason != "" {
				m.open(h, because(h.Pos, h.Name+" is a mutable static, and "+reason))
			}
		}
	}
	// Arrays and records gain most, since scalars have another way.
	rank := func(h *home) int { return len(h.holders) + map[bool]int{true: maxHolders}[ir.IsArithmetic(h.Type)] }
	slices.SortStableFunc(mutable, func(a, b *home) int { return rank(a) - rank(b) })
	stack := int64(0)
	for _, h := range mutable {
		crowded := slices.ContainsFunc(h.holders, func(b *body) bool {
			return b.Func != m.program.Main && len(b.threaded) == maxHanded
		})
		switch {
		case h.cause != nil:
		case crowded || stack+ir.Size(h.Type) > maxStackBytes:
			m.open(h, because(h.Pos, h.Name+" is a mutable static, and too large or one too many to hand round"))
		default:
			stack += ir.Size(h.Type)
			for _, b := range h.holders {
				b.threaded = append(b.threaded, h)
			}
		}
	}
}

// findHolders tells why the variable cannot be handed down from main, or gives "".
func (m *model) findHolders(h *home) string {
	main, limit := m.program.Main, maxHolders
	if h.isScalar() && ir.IsArithmetic(h.Type) {
		limit = maxScalarHolders
	}
	if main == nil || len(m.graph.To(main)) > 0 || m.graph.AddressTaken(main) {
		return "no one function can own it"
	}
	if h.init != nil && ir.Contains(h.init, func(n ir.Node) bool {
		ref, ok := n.(*ir.VarRef)
		return ok && ref.Var.Storage == ir.StaticLocal
	}) {
		return "its first value names another function's static"
	}
	pending := append(slices.Clone(h.users), main)
	for ; len(pending) > 0; pending = pending[1:] {
		f := pending[0]
		b := m.bodies[f]
		switch {
		case b == nil:
			return "another static holds its address"
		case slices.Contains(h.holders, b):
			continue
		case f != main && (m.whyFixed(f) != "" || m.graph.AddressTaken(f)) || b.jumpsBack || m.wrappers[f] != nil:
			return f.Name + ", which uses it, cannot be handed it"
		case len(h.holders) == limit:
			return "too many functions use it"
		}
		h.holders = append(h.holders, b)
		for _, site := range m.graph.To(f) {
			pending = append(pending, site.Caller)
		}
	}
	return ""
}

// open leaves a static as it is in C.
func (m *model) open(h *home, cause *Cause) {
	if h.cause != nil {
		return
	}
	h.cause, m.changed = cause, true
	for _, b := range h.holders {
		b.threaded = slices.DeleteFunc(b.threaded, func(other *home) bool { return other == h })
		delete(b.lenders, h.Var)
	}
	m.demote(m.slotOf(h.Var), cause)
	m.spill(h.Type, cause)
}

// expose notes that raw pointers may reach v.
func (m *model) expose(v *ir.Var, cause *Cause) {
	switch {
	case ir.IsStatic(v) && !m.homeOf(v).frozen:
		m.open(m.homeOf(v), cause)
		return
	case !ir.IsStatic(v) && m.exposed[v] == nil:
		m.exposed[v], m.changed = cause, true
	}
	m.demote(m.slotOf(v), cause)
	m.spill(v.Type, cause)
}

// whyOpen tells why raw pointers may reach a place. It gives nil if only safe ones do.
func (m *model) whyOpen(f *flow) *Cause {
	p := f.place
	switch carrier := p.carrier(); {
	case carrier != nil && !carrier.isSafe():
		return carrier.cause
	case p.broken && p.isKnown():
		return because(f.pos(), "it is cast from another type")
	case !p.isKnown():
		return because(f.pos(), "it is made from an integer, or in another way that we cannot trace")
	case carrier != nil || p.literal:
		return nil
	case ir.IsStatic(p.root):
		return m.homeOf(p.root).cause
	}
	return m.exposed[p.root]
}

// checkHomes opens the statics that hold raw pointers, which the target lets no constant have, and finds the writers.
func (m *model) checkHomes() {
	for _, h := range m.allHomes {
		if h.cause != nil {
			continue
		}
		raw := m.firstRaw(m.slotOf(h.Var), h.Type, map[*ir.Record]bool{})
		if raw != nil && (h.frozen || h.isScalar() && len(h.holders) > maxScalarHolders) {
			m.open(h, raw.cause)
		}
		for grew := !h.frozen; grew; {
			grew = false
			for _, b := range h.holders {
				for _, site := range b.calls {
					if h.writers[site.callee] && !h.writers[b] {
						h.writers[b], grew = true, true
					}
				}
			}
		}
	}
}

// anyRaw stands for the slots of a record that has been spilled. It is never changed.
var anyRaw = &slot{cause: &Cause{}}

// firstSlot finds a slot that an object of type t holds itself. The symbol, which may be nil, declares it.
func (m *model) firstSlot(symbol ir.Symbol, t ir.Type, wanted func(*slot) bool) *slot {
	if pointerIn(t) != nil {
		if symbol != nil && wanted(m.slotOf(symbol)) {
			return m.slotOf(symbol)
		}
		return nil
	}
	for ir.IsArray(t) {
		t = ir.Elem(t)
	}
	if record := ir.RecordOf(t); record != nil && !m.spilled[record] ||
		record != nil && wanted(anyRaw) {
		for _, f := range record.Fields {
			if s := m.firstSlot(f, f.Type, wanted); s != nil {
				return s
			}
		}
	}
	return nil
}

// firstRaw gives a raw pointer that can be reached from an object of type t, whose slot is s, or nil.
func (m *model) firstRaw(s *slot, t ir.Type, seen map[*ir.Record]bool) *slot {
	s = s.root()
	if s.isSafe() {
		if s.inner == nil && pointerIn(s.elem) != nil {
			return &slot{cause: because(s.pos, "it leads to a raw pointer, which no constant may")}
		}
		return m.firstRaw(s.inner, s.elem, seen)
	} else if s != nil {
		return s
	}
	for ir.IsArray(t) {
		t = ir.Elem(t)
	}
	record := ir.RecordOf(t)
	if record == nil || seen[record] {
		return nil
	}
	seen[record] = true
	for _, f := range record.Fields {
		if raw := m.firstRaw(m.slotOf(f), f.Type, seen); raw != nil {
			return raw
		}
	}
	return nil
}

func isOwner(s *slot) bool { return s.isSafe() && s.has(owns) }

func (m *model) holdsOwner(t ir.Type) bool { return m.firstSlot(nil, t, isOwner) != nil }
