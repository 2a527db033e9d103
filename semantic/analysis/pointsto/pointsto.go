// Package pointsto tells which objects each pointer of a lowered program may reach, and which accesses may meet.
//
// Each variable, member, parameter and result is one cell, whatever object holds it, and addresses flow from cell to
// cell. Cells that casts, unions or pointers to pointers may confuse are unified first. That leaves a fixed graph, so
// one sweep over it in topological order gives the answer.
package pointsto

import (
	"encoding/binary"
	"slices"

	"xlate/semantic/analysis/callgraph"
	"xlate/semantic/analysis/dataflow"
	"xlate/semantic/ir"
	"xlate/support/graph"
)

// Options holds what the user has said about the program.
type Options struct {
	// Allocators maps each function that gives fresh memory to the one that frees it, or to nil.
	Allocators map[*ir.Func]*ir.Func
	// AnyTypeAliases says that the program does not keep C's rule on the types through which memory is accessed.
	AnyTypeAliases bool
}

// Analysis holds the result for one program. It is not safe for concurrent use.
type Analysis struct {
	program *ir.Program
	calls   *callgraph.Graph
	options Options
	types   *types

	cells    []cell
	symbols  map[ir.Symbol]cellID // a variable's or member's content, or a function's result
	homes    map[any]cellID       // the address of a variable, or what an allocating call gives
	objects  []object
	outside  cellID // all that unknown code holds
	integers cellID // all whose addresses become numbers or bytes
	extras   cellID // the arguments in the place of "..."
	buffers  cellID // the memory that streams have been given
	literal  cellID

	cutShort   map[*ir.Cast]bool
	allocators map[*ir.Func]bool
	sets       map[string]*Objects
	unions     map[[2]*Objects]*Objects
	none       *Objects
	effects
}

type cellID int32

type cell struct {
	same    cellID
	sources []cellID
	seed    int // an object that it holds, or -1
	value   *Objects
}

// object is a variable, all that one call allocates, or all memory that is not the program's.
type object struct {
	variable *ir.Var
	whole    ir.Type // its type, or that of its elements, if its size is known to be just theirs
}

const outsideObject, literalObject = 0, 1

// Objects is a set of objects. Equal sets are one value.
type Objects struct {
	members  dataflow.Bits
	list     []int
	number   int
	overlaps []overlap
}

// New analyses p, in which no parameter is passed by reference.
func New(p *ir.Program, calls *callgraph.Graph, options Options) *Analysis {
	a := &Analysis{
		program: p, calls: calls, options: options, symbols: map[ir.Symbol]cellID{}, homes: map[any]cellID{},
		cutShort: map[*ir.Cast]bool{}, sets: map[string]*Objects{}, unions: map[[2]*Objects]*Objects{},
	}
	a.outside, a.literal, a.extras = a.newObject(object{}), a.newObject(object{}), a.newCell()
	a.integers, a.buffers = a.newCell(), a.newCell()
	a.flow(a.outside, a.integers)
	a.types = newTypes(a)
	a.types.classifyFunctions()
	a.findAllocators()
	a.constrain()
	a.types.unifyErased()
	a.constrainFamilies()
	a.solve()
	a.summarise()
	return a
}

func (a *Analysis) newCell() cellID {
	id := cellID(len(a.cells))
	a.cells = append(a.cells, cell{same: id, seed: -1})
	return id
}

func (a *Analysis) newObject(o object) cellID {
	id := a.newCell()
	a.cells[id].seed = len(a.objects)
	a.objects = append(a.objects, o)
	return id
}

func (a *Analysis) cellOf(s ir.Symbol) cellID {
	id, known := a.symbols[s]
	if !known {
		id = a.newCell()
		a.symbols[s] = id
	}
	return id
}

func (a *Analysis) find(id cellID) cellID {
	for a.cells[id].same != id {
		a.cells[id].same = a.cells[a.cells[id].same].same
		id = a.cells[id].same
	}
	return id
}

func (a *Analysis) unify(x, y cellID) { a.cells[a.find(x)].same = a.find(y) }

func (a *Analysis) flow(from, to cellID) { a.cells[to].sources = append(a.cells[to].sources, from) }

func (a *Analysis) solve() {
	sources, seeds := make([][]cellID, len(a.cells)), make([][]int, len(a.cells))
	var roots []cellID
	for id, c := range a.cells {
		root := a.find(cellID(id))
		if root == cellID(id) {
			roots = append(roots, root)
		}
		if c.seed >= 0 {
			seeds[root] = append(seeds[root], c.seed)
		}
		for _, source := range c.sources {
			sources[root] = append(sources[root], a.find(source))
		}
	}
	a.none = a.intern(dataflow.NewBits(len(a.objects)))
	for _, group := range graph.Components(roots, func(id cellID) []cellID { return sources[id] }) {
		value := a.none
		for _, id := range group {
			for _, source := range sources[id] {
				value = a.union(value, a.cells[source].value)
			}
			if len(seeds[id]) > 0 {
				members := value.members.Copy()
				for _, seed := range seeds[id] {
					members.Add(seed)
				}
				value = a.intern(members)
			}
		}
		for _, id := range group {
			a.cells[id].value = value
		}
	}
}

func (a *Analysis) intern(members dataflow.Bits) *Objects {
	key := make([]byte, 0, 8*len(members))
	for _, word := range members {
		key = binary.LittleEndian.AppendUint64(key, word)
	}
	set := a.sets[string(key)]
	if set == nil {
		set = &Objects{members: members, number: len(a.sets)}
		a.sets[string(key)] = set
	}
	return set
}

func (a *Analysis) union(x, y *Objects) *Objects {
	switch {
	case y == nil || y == a.none || x == y:
		return x
	case x == a.none:
		return y
	}
	both := a.unions[[2]*Objects{x, y}]
	if both == nil {
		both = x
		if members, grew := x.members.Copy().Union(y.members); grew {
			both = a.intern(members)
		}
		a.unions[[2]*Objects{x, y}] = both
	}
	return both
}

func (o *Objects) all() []int {
	if o.list == nil {
		o.list = slices.Collect(o.members.All)
	}
	return o.list
}

func (a *Analysis) valueOf(id cellID) *Objects { return a.cells[a.find(id)].value }

// Of gives the objects that the pointer e may point into.
func (a *Analysis) Of(e ir.Expr) *Objects {
	set := a.none
	a.sources(e, func(id cellID) { set = a.union(set, a.valueOf(id)) })
	return set
}

// Escapes tells whether unknown code, or an integer, may hold the address of v.
func (a *Analysis) Escapes(v *ir.Var) bool {
	home, addressed := a.homes[v]
	return addressed && a.valueOf(a.integers).members.Has(a.cells[home].seed)
}

// IsWhole tells whether each object that the pointer e may point into is known to have room for its type, and no more.
func (a *Analysis) IsWhole(e ir.Expr) bool {
	want := a.types.of(ir.Elem(e.Type()))
	objects := a.Of(e).all()
	return len(objects) > 0 && !slices.ContainsFunc(objects, func(id int) bool {
		whole := a.objects[id].whole
		return whole == nil || !a.types.of(whole).contains(want)
	})
}

// HasClosedFamily tells whether only the program calls f through a pointer, and only through one of its own type.
func (a *Analysis) HasClosedFamily(f *ir.Func) bool {
	own := a.types.of(f.Type).family.root()
	return !own.external && !own.mixed && !slices.ContainsFunc(a.kept, func(h handler) bool { return h.function == f })
}

// IsObjectOrNull tells whether the pointer e cannot be the end of an array, nor a number. C allows it no other value.
func (a *Analysis) IsObjectOrNull(e ir.Expr) bool {
	target := a.types.targetOf(e.Type())
	return target.record != nil && !target.counted
}

// MayBeShort tells whether the program is seen to use a part of the type that e points to without room for all of it.
func (a *Analysis) MayBeShort(e ir.Expr) bool {
	return a.types.of(ir.Elem(e.Type())).short && !a.IsWhole(e)
}
