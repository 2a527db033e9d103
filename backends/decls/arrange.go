package decls

import "slices"

// Part is an interface or an implementation.
type Part struct {
	Unit   *Unit
	Public bool
	Items  []*Item
	// Own counts the Items that the unit's own declarations need. The helpers for other units follow.
	Own int

	pending []*Item // the types that have been named ahead
	opened  int     // where the first item that named one stands
}

// Arrange orders one part of u: as the C file had it, but with each item after what it needs.
func Arrange(u *Unit, public bool) *Part {
	s := &Part{Unit: u, Public: public}
	for _, it := range u.Items {
		// A private routine is declared ahead only when something needs it.
		if public || it.Definition == nil {
			s.place(it)
		}
	}
	s.Own = len(s.Items)
	if public {
		for _, it := range u.Helpers {
			s.place(it)
		}
	}
	s.complete()
	return s
}

// HasText tells whether anything is to be written.
func (s *Part) HasText() bool {
	return slices.ContainsFunc(s.Items, func(it *Item) bool { return it.Text != "" })
}

// HasCode tells whether more than comments is to be written.
func (s *Part) HasCode() bool {
	return slices.ContainsFunc(s.Items, func(it *Item) bool { return it.Text != "" && !it.IsComment })
}

func (s *Part) holds(it *Item) bool { return it.Home == s.Unit && it.Public == s.Public }

// place appends it, after what it needs from this part.
func (s *Part) place(it *Item) {
	if it.placed || !s.holds(it) {
		return
	}
	it.placed = true
	if it.Alone != "" && !it.Heading.Public && !it.Heading.placed {
		s.absorbHeading(it)
	}
	for _, needed := range it.Needs {
		s.place(needed)
	}
	s.add(it)
}

// absorbHeading lets a definition be its own heading, unless something that must come first names it.
func (s *Part) absorbHeading(it *Item) {
	heading := it.Heading
	for _, needed := range slices.Concat(heading.Needs, it.Needs) {
		if needed != heading {
			s.place(needed)
		}
	}
	if !heading.placed {
		heading.placed, heading.Text, it.Text = true, "", it.Alone
		it.Needs, it.Visible = append(it.Needs, heading.Needs...), append(it.Visible, heading.Visible...)
	}
}

func (s *Part) add(it *Item) {
	switch {
	case it.OnlyAhead && it.Ahead.done:
		return
	case it.Ahead != nil && !it.Ahead.done && s.holds(it.Ahead):
		if !s.isOpen() {
			s.opened = len(s.Items)
		}
		s.pending = append(s.pending, it.Ahead)
	case it.MovesUp && s.isOpen() && !slices.ContainsFunc(it.Needs, s.isInOpenSection):
		s.Items, s.opened, it.done = slices.Insert(s.Items, s.opened, it), s.opened+1, true
		return
	case it.Freezes:
		s.complete()
	}
	s.Items, it.done = append(s.Items, it), true
}

func (s *Part) isOpen() bool {
	s.pending = slices.DeleteFunc(s.pending, func(t *Item) bool { return t.done })
	return len(s.pending) > 0
}

func (s *Part) isInOpenSection(it *Item) bool { return it.Section == s.pending[0].Section }

// complete places the types that have been named ahead.
func (s *Part) complete() {
	for {
		i := slices.IndexFunc(s.pending, func(t *Item) bool { return !t.placed })
		if i < 0 {
			s.isOpen()
			return
		}
		s.place(s.pending[i])
	}
}
