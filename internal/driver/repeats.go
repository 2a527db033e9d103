package driver

import (
	"cmp"
	"slices"

	"xlate/backends"
	"xlate/frontend/cpp"
	"xlate/frontend/parse"
	"xlate/frontend/project"
)

// turn is one unit's place among those that share the reading of their headers. A declaration is read by the first that
// has it, and then only by those that use it. They stand in the order in which they are linked, so that the copy which
// linking would keep is among those that are read, and nothing depends on which worker is faster.
type turn struct {
	numbers        map[parse.Repeatable]int32 // of the declarations so far; all turns share it
	previous, done chan struct{}
	own, left      []int32 // the declarations that it is the first to have, and the others
}

// readInTurns calls read for each input, in parallel. It gives the indexes of the inputs in the order of their turns.
func readInTurns(inputs []project.Unit, cache *cpp.Cache, o Options, read func(i int, t *turn)) (order []int) {
	for i := range inputs {
		order = append(order, i)
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Compare(cache.RealPath(inputs[a].Path), cache.RealPath(inputs[b].Path))
	})
	turns, numbers, previous := make([]*turn, len(inputs)), map[parse.Repeatable]int32{}, make(chan struct{})
	close(previous)
	for _, i := range order {
		turns[i] = &turn{numbers: numbers, previous: previous, done: make(chan struct{})}
		previous = turns[i].done
	}
	backends.Each(order, o.jobs(), func(i int) {
		defer turns[i].end()
		read(i, turns[i])
		o.advance("reading", len(inputs))
	})
	return order
}

// readEarlier serves as parse.Options.ReadEarlier.
func (t *turn) readEarlier(found []parse.Repeatable) []bool {
	<-t.previous
	defer t.end()
	earlier := make([]bool, len(found))
	for i, declaration := range found {
		number, known := t.numbers[declaration]
		if known {
			earlier[i], t.left = true, append(t.left, number)
			continue
		}
		number = int32(len(t.numbers))
		t.numbers[declaration], t.own = number, append(t.own, number)
	}
	return earlier
}

// end lets the next unit have its turn.
func (t *turn) end() {
	if t.numbers != nil {
		<-t.previous
		t.numbers = nil
		close(t.done)
	}
}

// coverage holds the declarations that some units of a link have read.
type coverage map[int32]bool

// add takes in the next of the units. It tells whether that has left a declaration to a unit outside the link, and so
// must be read again in full.
func (c coverage) add(t *turn) (lacks bool) {
	for _, number := range t.left {
		lacks = lacks || !c[number]
		c[number] = true
	}
	for _, number := range t.own {
		c[number] = true
	}
	return lacks
}
