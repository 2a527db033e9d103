package dataflow

import (
	"math/bits"
	"slices"
	"sort"
)

// Sparse is like Bits, but takes room only for the words that hold a member. It suits sets of variables: a long
// function has many blocks and many variables, of which few matter in each block.
type Sparse struct{ words []word } // in order, and none is empty

type word struct {
	index   int
	members uint64
}

// NewSparse makes an empty set.
func NewSparse() *Sparse { return &Sparse{} }

func (b *Sparse) find(i int) (at int, found bool) {
	index := i / 64
	if index < len(b.words) && b.words[index].index == index {
		return index, true
	}
	at = sort.Search(len(b.words), func(at int) bool { return b.words[at].index >= index })
	return at, at < len(b.words) && b.words[at].index == index
}

// Has tells whether i is in the set.
func (b *Sparse) Has(i int) bool {
	at, found := b.find(i)
	return found && b.words[at].members&(1<<(i%64)) != 0
}

// Add puts i in the set.
func (b *Sparse) Add(i int) {
	at, found := b.find(i)
	if !found {
		b.words = slices.Insert(b.words, at, word{index: i / 64})
	}
	b.words[at].members |= 1 << (i % 64)
}

// Remove takes i out of the set.
func (b *Sparse) Remove(i int) {
	at, found := b.find(i)
	if !found {
		return
	}
	b.words[at].members &^= 1 << (i % 64)
	if b.words[at].members == 0 {
		b.words = slices.Delete(b.words, at, at+1)
	}
}

// Clear empties the set.
func (b *Sparse) Clear() { b.words = b.words[:0] }

// All yields the members in order. The set must not change meanwhile.
func (b *Sparse) All(yield func(int) bool) {
	for _, w := range b.words {
		for rest := w.members; rest != 0; rest &= rest - 1 {
			if !yield(w.index*64 + bits.TrailingZeros64(rest)) {
				return
			}
		}
	}
}

// Copy serves as Problem.Copy.
func (b *Sparse) Copy() *Sparse { return &Sparse{slices.Clone(b.words)} }

// Union serves as Problem.Join for what holds on some path.
func (b *Sparse) Union(other *Sparse) (*Sparse, bool) {
	changed, at, own := false, 0, len(b.words)
	for _, w := range other.words {
		for at < own && b.words[at].index < w.index {
			at++
		}
		if at < own && b.words[at].index == w.index {
			changed = changed || w.members&^b.words[at].members != 0
			b.words[at].members |= w.members
		} else {
			b.words, changed = append(b.words, w), true
		}
	}
	if len(b.words) > own {
		slices.SortFunc(b.words, func(x, y word) int { return x.index - y.index })
	}
	return b, changed
}

// Intersection serves as Problem.Join for what holds on every path.
func (b *Sparse) Intersection(other *Sparse) (*Sparse, bool) {
	changed, kept := false, 0
	for _, w := range b.words {
		both := uint64(0)
		if at, found := other.find(w.index * 64); found {
			both = w.members & other.words[at].members
		}
		changed = changed || both != w.members
		if both != 0 {
			b.words[kept] = word{w.index, both}
			kept++
		}
	}
	b.words = b.words[:kept]
	return b, changed
}
