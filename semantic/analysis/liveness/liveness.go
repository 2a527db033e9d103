// Package liveness tells which values of local variables are read, and splits each variable into its live ranges.
package liveness

import (
	"xlate/semantic/analysis/cfg"
	"xlate/semantic/analysis/dataflow"
	"xlate/semantic/ir"
)

// Ranges holds the live ranges of some variables of one function. Two mentions of a variable are in one range if a
// value passes from one to the other, or they are linked by such mentions.
type Ranges struct {
	index    map[*ir.Var]int
	mentions map[mention]int // an element of its range
	parent   []int           // the forest in which each range is a tree
	size     []int           // of a root: the mentions in its range
}

type mention struct {
	node     ir.Node
	variable *ir.Var
}

// Solve follows the variables, which must be private to the function of g.
func Solve(g *cfg.Graph, variables []*ir.Var) *Ranges {
	r := &Ranges{index: map[*ir.Var]int{}, mentions: map[mention]int{}}
	for _, v := range variables {
		if _, listed := r.index[v]; !listed {
			r.index[v] = len(r.index)
		}
	}
	live := dataflow.Solve(g, dataflow.Problem[*dataflow.Sparse]{
		Backward: true, Start: dataflow.NewSparse(), Join: (*dataflow.Sparse).Union,
		Copy:     (*dataflow.Sparse).Copy,
		Transfer: r.transfer,
	})
	entering := make([][]arrival, len(g.Blocks))
	current := make([]int, len(r.index))
	for i := range current {
		current[i] = r.newRange()
	}
	// In reverse postorder, each block but the first follows one that leads to it.
	leaving := func(b *cfg.Block) {
		for _, e := range b.Out {
			to := e.To.Index
			if entering[to] == nil {
				for i := range live.OutOf(e.To).All {
					entering[to] = append(entering[to], arrival{i, current[i]})
				}
			}
			for _, a := range entering[to] {
				r.unite(a.element, current[a.variable])
			}
		}
	}
	for _, b := range g.Blocks {
		for _, a := range entering[b.Index] {
			current[a.variable] = a.element
		}
		for _, n := range b.Nodes {
			r.visit(n, current)
		}
		leaving(b)
	}
	return r
}

// arrival is a variable that is live where a block starts, and an element of its range.
type arrival struct{ variable, element int }

// replaced gives the variable whose old value does not outlast n, or nil.
func replaced(n ir.Node) *ir.Var {
	switch x := n.(type) {
	case *ir.Declare:
		return x.Var
	case *ir.Counted:
		return x.Var
	}
	return ir.Overwritten(n)
}

// eachRead visits the followed variables whose old values matter to n.
func (r *Ranges) eachRead(n ir.Node, visit func(v *ir.Var, i int)) {
	follow := func(v *ir.Var) {
		if i, ok := r.index[v]; ok {
			visit(v, i)
		}
	}
	if guard, ok := n.(*ir.Protect); ok {
		follow(guard.Status)
	} else if ir.Overwritten(n) == nil {
		ir.NamedVars(n, follow)
	}
}

func (r *Ranges) transfer(n ir.Node, live *dataflow.Sparse) *dataflow.Sparse {
	if i, ok := r.index[replaced(n)]; ok {
		live.Remove(i)
	}
	r.eachRead(n, func(_ *ir.Var, i int) { live.Add(i) })
	return live
}

func (r *Ranges) visit(n ir.Node, current []int) {
	note := func(v *ir.Var, i int) {
		if _, seen := r.mentions[mention{n, v}]; !seen { // a call may borrow it twice
			r.mentions[mention{n, v}] = current[i]
			r.size[r.root(current[i])]++
		}
	}
	r.eachRead(n, note)
	if i, ok := r.index[replaced(n)]; ok {
		current[i] = r.newRange()
		note(replaced(n), i)
	}
}

func (r *Ranges) newRange() int {
	r.parent, r.size = append(r.parent, len(r.parent)), append(r.size, 0)
	return len(r.parent) - 1
}

func (r *Ranges) root(element int) int {
	for r.parent[element] != element {
		r.parent[element] = r.parent[r.parent[element]]
		element = r.parent[element]
	}
	return element
}

func (r *Ranges) unite(a, b int) {
	a, b = r.root(a), r.root(b)
	if a != b {
		r.parent[b], r.size[a] = a, r.size[a]+r.size[b]
	}
}

// IsDead tells whether nothing reads the value that store, a Declare or a plain Assign, gives to its variable. It is
// false for a store that never runs.
func (r *Ranges) IsDead(store ir.Node) bool {
	element, ok := r.mentions[mention{store, replaced(store)}]
	return ok && r.size[r.root(element)] == 1
}

// IsWithin tells whether the range that store belongs to has no mention outside code.
func (r *Ranges) IsWithin(store, code ir.Node) bool {
	v := replaced(store)
	element, ok := r.mentions[mention{store, v}]
	if !ok {
		return false
	}
	own, inside := r.root(element), 0
	ir.Walk(code, func(n ir.Node) bool {
		if other, ok := r.mentions[mention{n, v}]; ok && r.root(other) == own {
			inside++
		}
		return true
	})
	return inside == r.size[own]
}
