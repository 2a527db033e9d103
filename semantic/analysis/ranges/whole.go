package ranges

import (
	"math"

	"xlate/semantic/analysis/cfg"
	"xlate/semantic/analysis/escape"
	"xlate/semantic/analysis/holders"
	"xlate/semantic/ir"
)

// Whole holds the values that some holders may ever have, wherever in the program they are stored.
type Whole struct {
	values map[ir.Symbol]Interval
	trusts bool
}

// feed is a store, with the holder that it goes into.
type feed struct {
	holders.Store
	into    ir.Symbol
	pending bool
}

// Across follows the stores into the wanted holders, and into those that they take values from.
//
// With trustCounting, adding a small constant to a signed integer never overflows, as C demands. Other overflow is too
// often relied on, as in hashes, for any conclusion to be drawn from it.
func Across(all *holders.Facts, wanted []ir.Symbol, trustCounting bool) *Whole {
	w := &Whole{values: map[ir.Symbol]Interval{}, trusts: trustCounting}
	queue, readers := w.feeds(all, wanted)
	changes := map[ir.Symbol]int{}
	for ; len(queue) > 0; queue = queue[1:] {
		next := queue[0]
		next.pending = false
		old, t := w.values[next.into], holders.TypeOf(next.into)
		both := old.hull(w.stored(next.Store, t))
		if both == old {
			continue
		}
		changes[next.into]++
		if changes[next.into] > maxExactChanges {
			both = widened(both, t)
		}
		w.values[next.into] = both
		for _, reader := range readers[next.into] {
			if !reader.pending {
				reader.pending, queue = true, append(queue, reader)
			}
		}
	}
	return w
}

// feeds starts each holder that matters at zero. It gives their stores, and those that read each.
func (w *Whole) feeds(all *holders.Facts, wanted []ir.Symbol) (list []*feed, readers map[ir.Symbol][]*feed) {
	readers = map[ir.Symbol][]*feed{}
	follow := func(s ir.Symbol) bool {
		if _, seen := w.values[s]; seen || !all.Holds(s) {
			return seen
		}
		w.values[s] = Interval{}
		for _, store := range all.Stores(s) {
			list = append(list, &feed{Store: store, into: s, pending: true})
		}
		return true
	}
	for _, s := range wanted {
		follow(s)
	}
	for i := 0; i < len(list); i++ {
		read := func(n ir.Node) bool {
			if s := holders.At(n); follow(s) {
				readers[s] = append(readers[s], list[i])
			}
			return holders.At(n) == nil && !ir.IsNode[*ir.Index](n) && !ir.IsNode[*ir.Block](n)
		}
		if list[i].Value != nil {
			ir.Walk(*list[i].Value, read)
		} else {
			ir.Walk(list[i].Update, read)
		}
	}
	return list, readers
}

func (w *Whole) stored(store holders.Store, t ir.Type) Interval {
	if store.Value != nil {
		return evaluator{whole: w}.of(*store.Value)
	}
	return evaluator{whole: w}.stored(store.Update, t)
}

// maxExactChanges is how often the values of a holder may grow before they are rounded to those of a type.
const maxExactChanges = 2

func widened(i Interval, t ir.Type) Interval {
	result := OfType(t)
	for _, high := range []int64{math.MaxUint16, math.MaxUint8, math.MaxInt8} {
		if i.High <= high {
			result.High = min(result.High, high)
		}
	}
	for _, low := range []int64{math.MinInt8, 0} {
		if i.Low >= low {
			result.Low = max(result.Low, low)
		}
	}
	return result
}

// Of gives the values of a holder.
func (w *Whole) Of(s ir.Symbol) Interval {
	if values, ok := w.values[s]; ok {
		return values
	}
	return OfType(holders.TypeOf(s))
}

// held gives the values that a read or a call may give. w may be nil.
func (w *Whole) held(x ir.Expr) Interval {
	if w != nil {
		if values, ok := w.values[holders.At(x)]; ok {
			return values
		}
	}
	return OfType(x.Type())
}

// Solve adds what the assignments and tests of one function say.
func (w *Whole) Solve(g *cfg.Graph, escapes *escape.Facts) *Flow { return solve(g, escapes, w) }

// Anywhere gives what holds in every function.
func (w *Whole) Anywhere() *Flow { return &Flow{whole: w} }
