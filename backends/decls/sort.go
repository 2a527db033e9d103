package decls

import (
	"cmp"
	"slices"
)

// SortByNeeds puts the items in an order that is the same whichever others the unit has: by the length of their chain
// of needs, and then by their text.
func (u *Unit) SortByNeeds() {
	depths := map[*Item]int{}
	var depth func(it *Item) int
	depth = func(it *Item) int {
		if depths[it] == 0 {
			depths[it] = 1
			for _, needed := range it.Needs {
				depths[it] = max(depths[it], depth(needed)+1)
			}
		}
		return depths[it]
	}
	order := func(a, b *Item) int { return cmp.Or(depth(a)-depth(b), cmp.Compare(a.Text, b.Text)) }
	slices.SortStableFunc(u.Items, order)
	slices.SortStableFunc(u.Helpers, order)
}
