package dataflow

import (
	"math/bits"
	"slices"
)

// Bits is a set of small numbers, the usual state. Sets that meet have the same size.
type Bits []uint64

// NewBits makes an empty set for the numbers below count.
func NewBits(count int) Bits { return make(Bits, (count+63)/64) }

// Has tells whether i is in the set.
func (b Bits) Has(i int) bool { return b[i/64]&(1<<(i%64)) != 0 }

// Add puts i in the set.
func (b Bits) Add(i int) { b[i/64] |= 1 << (i % 64) }

// Remove takes i out of the set.
func (b Bits) Remove(i int) { b[i/64] &^= 1 << (i % 64) }

// All yields the members in order.
func (b Bits) All(yield func(int) bool) {
	for i, word := range b {
		for ; word != 0; word &= word - 1 {
			if !yield(i*64 + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}

// Copy serves as Problem.Copy.
func (b Bits) Copy() Bits { return slices.Clone(b) }

// Union serves as Problem.Join for what holds on some path.
func (b Bits) Union(other Bits) (Bits, bool) {
	changed := false
	for i, word := range other {
		changed = changed || word&^b[i] != 0
		b[i] |= word
	}
	return b, changed
}

// Intersection serves as Problem.Join for what holds on every path.
func (b Bits) Intersection(other Bits) (Bits, bool) {
	changed := false
	for i, word := range other {
		changed = changed || b[i]&^word != 0
		b[i] &= word
	}
	return b, changed
}
