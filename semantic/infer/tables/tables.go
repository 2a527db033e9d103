// Package tables serves a language that indexes arrays but not pointers. A pointer that is mostly indexed, and never
// below its first element, becomes a pointer to an array longer than any index.
//
//	int *a = malloc(n); a[i] = 0;  becomes  int (*a)[1L << 31] = malloc(n); (*a)[i] = 0;
//
// Both have the same bits, so any other use only takes a cast. Pointers that are copied to each other are decided
// together, by whether that saves more than it costs.
package tables

import (
	"math"
	"slices"

	"xlate/semantic/analysis/cfg"
	"xlate/semantic/analysis/escape"
	"xlate/semantic/analysis/ranges"
	"xlate/semantic/ir"
)

// lengths holds those of tables: all that an int can index, an unsigned int, and the address space.
var lengths = [...]int64{1 << 31, 1 << 32, 1 << 48}

// widestElement keeps the size in bits of the longest table within 63.
const widestElement = 1 << 11

// IndexType gives the type that indexes a table, or nil if the array is none.
func IndexType(array *ir.Array) ir.Type {
	if i := slices.Index(lengths[:], array.Len); i >= 0 {
		return [...]ir.Type{ir.Int, ir.UInt, ir.ULong}[i]
	}
	return nil
}

// Infer makes the tables of a lowered program. It leaves the facts stale.
func Infer(p *ir.Program) {
	if !p.IsClosed() || ir.Platform.WordSize < 8 {
		return
	}
	s := newSurvey(p)
	s.spreadMoves()
	for _, each := range s.order {
		each.chosen = !each.unfit
		if each.chosen {
			s.judgeAccesses(each)
		}
	}
	s.dropCostly()
	r := retyper{types: map[ir.Symbol]ir.Type{}, direct: map[ir.Expr]bool{}}
	for _, each := range s.order {
		if each.chosen {
			r.consider(takeGroup(each))
		}
	}
	r.apply(p)
}

// spreadMoves finds all the pointers that may point past the start of their object.
func (s *survey) spreadMoves() {
	pending := slices.DeleteFunc(slices.Clone(s.order), func(each *slot) bool { return !each.moved && !each.unfit })
	for ; len(pending) > 0; pending = pending[1:] {
		for _, fed := range pending[0].feeds {
			if !fed.moved {
				fed.moved, pending = true, append(pending, fed)
			}
		}
	}
}

// judgeAccesses finds the shortest table that holds each index, if any does.
func (s *survey) judgeAccesses(of *slot) {
	for _, a := range of.accesses {
		values := ranges.Of(a.at)
		promising := len(of.accesses)+len(of.links) > of.others() && a.function != nil // else it takes too long
		if promising && (of.moved && values.Low < 0 || values.High > math.MaxUint32) {
			if s.flows[a.function] == nil {
				s.flows[a.function] = ranges.Solve(cfg.New(a.function), escape.In(a.function.Body))
			}
			values = s.flows[a.function].Of(a.at)
		}
		// A valid index from the start of an object is not negative. A counter that rises from 0 cannot get far enough
		// to act as a negative one.
		longest := lengths[len(lengths)-1] - 1
		if ref, ok := a.at.(*ir.VarRef); !of.moved || ok && s.rising[ref.Var] {
			values = ranges.Interval{Low: max(values.Low, 0), High: min(values.High, longest)}
		}
		if values.Low <= values.High && values.Within(0, longest) && ir.Size(a.at.Type()) <= 8 {
			a.length = lengths[slices.IndexFunc(lengths[:], func(length int64) bool { return values.High < length })]
		}
	}
}

// strayCost is that of an access outside its table: it takes a cast, and reads unlike the others.
const strayCost = 2

// worth gives the conversions and calls that a table in this one place saves, less those that it takes.
func (s *slot) worth() int {
	worth := -s.others()
	for _, a := range s.accesses {
		if a.length > 0 {
			worth++
		} else {
			worth -= strayCost
		}
	}
	for _, other := range s.links {
		if !other.chosen {
			worth--
		}
	}
	return worth
}

// dropCostly leaves the pointers that would cost more as they are, given the choices for the others.
func (s *survey) dropCostly() {
	merit := map[*slot]int{}
	for _, each := range s.order {
		merit[each] = each.worth()
		for _, other := range each.links {
			if other.chosen {
				merit[each]++
			}
		}
	}
	for pending := slices.Clone(s.order); len(pending) > 0; pending = pending[1:] {
		if each := pending[0]; each.chosen && merit[each] <= 0 {
			each.chosen, pending = false, append(pending, each.links...)
			for _, other := range each.links {
				merit[other] -= 2 // a copy that took no conversion now takes one
			}
		}
	}
}

// takeGroup gives the chosen pointers that copies link to first, and their worth. They are then chosen no longer.
func takeGroup(first *slot) (group []*slot, worth int) {
	seen := map[*slot]bool{first: true}
	for pending := []*slot{first}; len(pending) > 0; pending = pending[1:] {
		group, worth = append(group, pending[0]), worth+pending[0].worth()
		for _, other := range pending[0].links {
			if other.chosen && !seen[other] {
				seen[other], pending = true, append(pending, other)
			}
		}
	}
	for _, each := range group {
		each.chosen = false
	}
	return group, worth
}

// lengthFor gives the table with which the accesses of a group take the fewest conversions.
func lengthFor(group []*slot) int64 {
	costs := map[int64]int{}
	for _, length := range lengths {
		index := IndexType(&ir.Array{Len: length})
		for _, each := range group {
			for _, a := range each.accesses {
				if a.length > length {
					costs[length] += 1 + strayCost
				} else if a.length > 0 && !ir.IsLiteral(a.at) && !ir.Identical(a.at.Type(), index) {
					costs[length]++
				}
			}
		}
	}
	return slices.MinFunc(lengths[:], func(a, b int64) int { return costs[a] - costs[b] })
}
