package joint

import (
	"slices"

	"xlate/support/logic"
)

// function is the elements of a definition.
type function struct {
	name              string
	start, brace, end int32
	when              logic.Set
}

// fuse makes one function of those that have the same head in different branches, so that they keep one signature and
// their callers need not differ. It stands where the last one did.
func (u *unit) fuse(functions []function) {
	groups, last := map[int32][]function{}, map[string][]function{} // by the start of the last
	gone := map[int32]int32{}
	for _, f := range functions {
		if !u.standsAlone(f) {
			continue
		}
		group := last[f.name]
		if group != nil && u.mayJoin(group, f) {
			before := group[len(group)-1]
			delete(groups, before.start)
			gone[before.start], groups[f.start] = before.end, append(group, f)
		} else {
			group = nil
		}
		last[f.name] = append(group, f)
	}
	if len(groups) == 0 {
		return
	}
	elements := make([]element, 0, len(u.elements))
	for at := int32(0); int(at) < len(u.elements); {
		if end, isGone := gone[at]; isGone {
			at = end
		} else if group := groups[at]; group != nil {
			elements, at = append(elements, u.fused(group)...), group[len(group)-1].end
		} else {
			elements, at = append(elements, u.elements[at]), at+1
		}
	}
	u.elements, u.bodies = elements, map[int32]body{}
}

// standsAlone tells whether no other combination has any of its elements, and all of its own have its head.
func (u *unit) standsAlone(f function) bool {
	return u.isCut(f.start) && u.isCut(f.brace+1) && u.isCut(f.end-1) && u.isCut(f.end) &&
		u.elements[f.end-1].when == f.when &&
		!slices.ContainsFunc(u.elements[f.start:f.brace+1], func(e element) bool { return e.when != f.when }) &&
		!slices.ContainsFunc(u.elements[f.brace:f.end], func(e element) bool { return !e.when.Within(f.when) })
}

func (u *unit) mayJoin(group []function, f function) bool {
	before := group[len(group)-1]
	for at := before.end; at < f.start; at++ {
		if u.text(at) == f.name {
			return false
		}
	}
	return before.end <= f.start && u.site(before.start).File == u.site(f.start).File &&
		slices.Equal(u.head(before), u.head(f)) &&
		!slices.ContainsFunc(group, func(other function) bool { return other.when.Meets(f.when) })
}

func (u *unit) head(f function) (words []string) {
	for at := f.start; at < f.brace; at++ {
		if word := u.text(at); word != "" {
			words = append(words, word)
		}
	}
	return words
}

func (u *unit) fused(group []function) []element {
	last, when := group[len(group)-1], logic.None
	for _, f := range group {
		when = when.Or(f.when)
	}
	elements := slices.Clone(u.elements[last.start : last.brace+1])
	for i := range elements {
		elements[i].when = when
	}
	for _, f := range group {
		elements = append(elements, u.elements[f.brace+1:f.end-1]...)
	}
	closing := u.elements[last.end-1]
	closing.when = when
	return append(elements, closing)
}
