package pointers

import (
	"slices"

	"xlate/semantic/analysis/pointsto"
	"xlate/semantic/ir"
)

// A holder is `v->member` or `*v`, where that is a raw pointer to a record. It can have stretches as a variable can,
// for as long as nothing changes it.

// holdingVar gives the v of what has the shape of a holder, or nil.
func holdingVar(e ir.Expr) *ir.Var {
	if member, ok := e.(*ir.Member); ok && !member.Field.Record.Union {
		e = member.X
	}
	if through, ok := e.(*ir.Deref); ok {
		if ref, ok := through.X.(*ir.VarRef); ok {
			return ref.Var
		}
	}
	return nil
}

func memberOf(e ir.Expr) *ir.Field {
	if member, ok := e.(*ir.Member); ok {
		return member.Field
	}
	return nil
}

func sameHolder(e, holder ir.Expr) bool {
	return holdingVar(e) == holdingVar(holder) && memberOf(e) == memberOf(holder)
}

// busyHolders gives those that a function goes through often enough.
func (m *model) busyHolders(b *body) (holders []ir.Expr) {
	type key struct {
		*ir.Var
		*ir.Field
	}
	counts := map[key]int{}
	ir.Walk(b.Body, func(n ir.Node) bool {
		through, ok := n.(*ir.Deref)
		if !ok || holdingVar(through.X) == nil {
			return true
		}
		holder := through.X
		v := holdingVar(holder)
		counts[key{v, memberOf(holder)}]++
		if counts[key{v, memberOf(holder)}] == minUses && m.isPlainLocal(v) && unfit(v.Type) == "" &&
			leadsToRecord(holder.Type()) && m.slotOfTarget(holder) != nil && !m.slotOfTarget(holder).root().isSafe() &&
			!m.aliases.HazardsOf(ir.Ref(v.Pos, v)).AreConcurrent() {
			holders = append(holders, ir.Clone(holder))
		}
		return true
	})
	return holders
}

// assessHeld is assess for a holder. Only plain reads and writes go through its reference.
func (f *stretchFinder) assessHeld(hazards *pointsto.Hazards) {
	outer := f.aliases.HazardsOf(ir.Ref(f.variable.Pos, f.variable))
	f.usages = make([]usage, len(f.units))
	for i, own := range f.units {
		u := &f.usages[i]
		for _, t := range own.touches {
			if t.Call == nil && t.Pointer != nil && sameHolder(t.Pointer, f.holder) {
				u.writes = u.writes || t.Mode&pointsto.Writes != 0
			} else {
				u.others |= hazards.Of(t)
			}
			beside := t.Call == nil && t.Pointer != nil && ir.RefersTo(t.Pointer, f.variable) // its event says where
			u.assigned = u.assigned || hazards.Of(t)&pointsto.Frees != 0 || !beside && outer.Of(t)&pointsto.Writes != 0
		}
		for _, e := range own.events {
			if p := e.target(); p != nil && p.root == f.variable {
				f.assessHeldEvent(e, p, u)
			}
		}
	}
}

func (f *stretchFinder) assessHeldEvent(e event, p *place, u *usage) {
	member, depth := memberOf(f.holder), 1
	if member != nil {
		depth++
	}
	switch {
	case len(p.steps) == 0 || p.broken || len(p.steps[0].terms) > 0:
		u.assigned = true
	case member != nil && len(p.steps) > 1 && p.steps[1].field != member:
	case len(p.steps) <= depth:
		u.assigned = u.assigned || e.flow != nil || e.action != reads
	default:
		beyond := slices.IndexFunc(p.steps[depth+1:], func(s step) bool { return s.through != nil })
		end := len(p.steps)
		if beyond >= 0 {
			end = depth + 1 + beyond
		}
		u.uses++
		u.blocked = u.blocked || len(p.steps[depth].terms) > 0 || p.prefix(end).overhangs(f.extended) ||
			e.flow != nil && beyond < 0
		u.writes = u.writes || beyond < 0 && e.action != reads
	}
}

// borrowHeld starts the stretch of a holder.
func (a *applier) borrowHeld(st *stretch) ir.Stmt {
	pos, name := st.first.Position(), st.variable.Name+"_ref"
	if member := memberOf(st.holder); member != nil {
		name = member.Name
	}
	view := ir.NewTemp(pos, name, reference(ir.Elem(st.holder.Type()), st.mutable))
	raw := a.place(st.pointer(pos), false)
	a.views[st] = view
	return declare(view, lend(ir.NewDeref(writableIf(st.mutable, raw)), ir.PointerOf(view.Type)))
}

// viewOf gives the reference that stands for e, or nil.
func (a *applier) viewOf(e ir.Expr) *ir.Var {
	for st, view := range a.views {
		if sameHolder(e, st.holder) {
			return view
		}
	}
	return nil
}
