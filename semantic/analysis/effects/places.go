package effects

import (
	"slices"

	"xlate/semantic/ir"
)

// reach is a set of kinds of state, named or not.
type reach uint8

const (
	reachMemory     reach = 1 << iota // anything that a pointer can reach
	reachExposed                      // a listed location that a pointer can reach
	reachAllStatics                   // every variable of static storage
	reachStatic                       // a listed variable of static storage
	reachDevice                       // volatile objects and the world outside the program
	reachAnything   = reachMemory | reachAllStatics | reachDevice
)

// location is a variable or, without one, something behind a pointer.
type location struct {
	variable *ir.Var
	field    *ir.Field // the innermost member on the way to it, if that shares its bytes with no other
	exposed  bool
}

// fieldOf gives the field for the location of an lvalue.
func fieldOf(x ir.Expr) (innermost *ir.Field) {
	for ; x != nil; x = ir.WholeOf(x) {
		x = ir.Strip(x)
		member, ok := x.(*ir.Member)
		switch {
		case !ok:
		case member.Field.Record.Union || member.Field.BitField:
			return nil
		case innermost == nil:
			innermost = member.Field
		}
	}
	return innermost
}

func (l location) overlaps(other location) bool {
	throughPointer := (l.variable == nil || other.variable == nil) && l.exposed && other.exposed
	apart := l.field != nil && other.field != nil && l.field != other.field && l.field.Record == other.field.Record
	return (l.variable == other.variable || throughPointer) && !apart
}

// places is a set of objects. Its copies may share their list, which is never changed in place.
type places struct {
	reach  reach
	listed []location
	// forSummary leaves out what a summary would drop, since a long function has too many locations to search.
	forSummary bool
}

func (p *places) empty() bool { return p.reach == 0 && len(p.listed) == 0 }

// maxFields bounds the locations that are listed with their fields.
const maxFields = 32

func (p *places) list(l location) {
	p.listed = slices.Clip(p.listed)
	p.extend(l)
}

// extend is list for a set that shares no room beyond the end of its list.
func (p *places) extend(l location) {
	if p.forSummary || len(p.listed) >= maxFields {
		l.field = nil
	}
	switch {
	case l.variable == nil && l.field == nil:
		p.reach |= reachMemory
	case p.forSummary && (!ir.IsStatic(l.variable) || len(p.listed) > maxNamedStatics):
	case !slices.Contains(p.listed, l):
		p.listed = append(p.listed, l)
	}
}

func (p *places) add(other *places) {
	p.reach |= other.reach
	if len(p.listed) == 0 && !p.forSummary && len(other.listed) <= maxFields {
		p.listed = other.listed
		return
	}
	p.listed = slices.Clip(p.listed)
	for _, l := range other.listed {
		p.extend(l)
	}
}

// shared gives a variable of which both sets list the same part, or nil.
func (p *places) shared(other *places) *ir.Var {
	for _, l := range p.listed {
		same := func(o location) bool { return o.variable == l.variable && l.overlaps(o) }
		if l.variable != nil && slices.ContainsFunc(other.listed, same) {
			return l.variable
		}
	}
	return nil
}

func (p *places) overlaps(other *places) bool {
	covers := func(a, b reach) bool {
		return a&reachMemory != 0 && b&(reachMemory|reachExposed) != 0 ||
			a&reachAllStatics != 0 && b&(reachAllStatics|reachStatic) != 0 ||
			a&b&reachDevice != 0
	}
	return covers(p.reach, other.reach) || covers(other.reach, p.reach) ||
		slices.ContainsFunc(p.listed, func(l location) bool { return slices.ContainsFunc(other.listed, l.overlaps) })
}

// without gives the set less the chosen locals.
func (p places) without(chosen func(*ir.Var) bool) places {
	p.listed = slices.DeleteFunc(slices.Clone(p.listed), func(l location) bool { return chosen(l.variable) })
	if !slices.ContainsFunc(p.listed, func(l location) bool { return l.exposed }) {
		p.reach &^= reachExposed
	}
	return p
}

// maxNamedStatics bounds the variables that a summary lists, which keeps the analysis linear.
const maxNamedStatics = 24

// absorb adds to a summary what outlives a call, and tells whether the summary grew.
func (p *places) absorb(other *places) bool {
	before, count := p.reach, len(p.listed)
	p.reach |= other.reach &^ reachExposed
	for _, l := range other.listed {
		switch {
		case slices.Contains(p.listed, l):
		case len(p.listed) < maxNamedStatics:
			p.listed = append(p.listed, l) // no set shares the list of a summary that is still growing
			if l.exposed {
				p.reach |= reachExposed
			}
		default:
			p.reach |= reachAllStatics | reachMemory
		}
	}
	return p.reach != before || len(p.listed) != count
}
