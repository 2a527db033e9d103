package pointsto

import (
	"strings"

	"xlate/semantic/analysis/dataflow"
	"xlate/semantic/ir"
)

// Hazards holds the accesses that may meet the object that one pointer points to.
type Hazards struct {
	a                       *Analysis
	meeting, writing, frees dataflow.Bits
}

// HazardsOf gives the accesses that may meet what the pointer e points to.
func (a *Analysis) HazardsOf(e ir.Expr) *Hazards {
	key := access{objects: a.Of(e), shape: a.types.targetOf(e.Type())}
	if a.hazards[key] == nil {
		count := len(a.accesses)
		h := &Hazards{a, dataflow.NewBits(count), dataflow.NewBits(count), dataflow.NewBits(count)}
		overlaps := a.overlapsOf(key.objects)
		for id, other := range a.accesses {
			shared := overlaps[other.objects.number]
			if shared == apart || shared == inPools && !a.types.related(key.shape, other.shape) {
				continue
			}
			h.meeting.Add(id)
			if other.mode&Writes != 0 {
				h.writing.Add(id)
			}
			if other.mode&Frees != 0 {
				h.frees.Add(id)
			}
		}
		a.hazards[key] = h
	}
	return a.hazards[key]
}

// overlap says what two sets of objects have in common, literals aside.
type overlap uint8

const (
	apart overlap = iota + 1
	inPools
	elsewhere
)

// overlapsOf compares x with the set of each access, by its number.
func (a *Analysis) overlapsOf(x *Objects) []overlap {
	if x.overlaps == nil {
		x.overlaps = make([]overlap, len(a.sets))
		for _, other := range a.accesses {
			if y := other.objects; x.overlaps[y.number] == 0 {
				x.overlaps[y.number] = a.compare(x, y)
			}
		}
	}
	return x.overlaps
}

func (a *Analysis) compare(x, y *Objects) overlap {
	if len(x.all()) > len(y.all()) {
		x, y = y, x
	}
	if len(x.all()) > len(x.members) {
		return a.compareWords(x.members, y.members)
	}
	found := apart
	for _, id := range x.all() {
		switch {
		case id == literalObject || !y.members.Has(id):
		case !a.pools.Has(id):
			return elsewhere
		default:
			found = inPools
		}
	}
	return found
}

// compareWords is compare for two large sets.
func (a *Analysis) compareWords(x, y dataflow.Bits) overlap {
	found := apart
	for i, word := range x {
		both := word & y[i]
		if i == literalObject/64 {
			both &^= 1 << (literalObject % 64)
		}
		if both&^a.pools[i] != 0 {
			return elsewhere
		}
		if both != 0 {
			found = inPools
		}
	}
	return found
}

// poolTypes is the number of unrelated records that mark memory as a pool.
const poolTypes = 4

// findPools finds the objects that seem to hold records of many types, as the memory of the program's own allocator
// does. Only there does C's rule on types tell accesses apart, so that a pun elsewhere is still seen.
func (a *Analysis) findPools() {
	a.pools = dataflow.NewBits(len(a.objects))
	if a.options.AnyTypeAliases {
		return
	}
	seen := make([][]*shape, len(a.objects))
	for _, x := range a.accesses {
		if x.shape.record == nil {
			continue
		}
		for _, id := range x.objects.all() {
			fresh := !a.pools.Has(id)
			for _, other := range seen[id] {
				fresh = fresh && !reachOf(other)[x.shape] && !reachOf(x.shape)[other]
			}
			if fresh {
				seen[id] = append(seen[id], x.shape)
			}
			if len(seen[id]) >= poolTypes {
				a.pools.Add(id)
			}
		}
	}
}

// Of gives what t may do to the object: nothing, or Reads, and perhaps also Writes and Frees.
func (h *Hazards) Of(t Touch) Mode {
	if t.callee != nil {
		return h.among(t.callee.others)
	}
	x := h.a.accessOf(t)
	if id, known := h.a.accessIDs[x]; !known || h.meeting.Has(id) {
		return Reads | x.mode
	}
	return 0
}

// AreConcurrent tells whether another thread or a handler may touch the object at any moment.
func (h *Hazards) AreConcurrent() bool { return h.among(h.a.concurrent.others) != 0 }

func (h *Hazards) among(accesses dataflow.Bits) (mode Mode) {
	for i, word := range accesses {
		switch {
		case word&h.frees[i] != 0:
			return Reads | Writes | Frees
		case word&h.writing[i] != 0:
			mode |= Reads | Writes
		case word&h.meeting[i] != 0:
			mode |= Reads
		}
	}
	return mode
}

// MayBeWritten tells whether anything may write the variable v through a pointer.
func (a *Analysis) MayBeWritten(v *ir.Var) bool {
	home, addressed := a.homes[v]
	if !addressed {
		return false
	}
	for _, x := range a.accesses {
		if x.mode&Writes != 0 && x.objects.members.Has(a.cells[home].seed) {
			return true
		}
	}
	return false
}

// synchronises tells whether the program shows that it expects threads.
func (a *Analysis) synchronises() bool {
	found := false
	a.program.Walk(func(n ir.Node) {
		switch x := n.(type) {
		case *ir.Builtin:
			found = found || x.Builtin >= ir.AtomicLoad && x.Builtin <= ir.AtomicFence
		case *ir.FuncRef:
			prefix, _, _ := strings.Cut(x.Func.Name, "_")
			found = found || !x.Func.Defined && threadPrefixes[prefix]
		}
	})
	return found
}

var threadPrefixes = map[string]bool{"pthread": true, "mtx": true, "cnd": true, "thrd": true, "sem": true}
