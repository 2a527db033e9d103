// Package callgraph tells who calls whom.
package callgraph

import (
	"xlate/semantic/analysis"
	"xlate/semantic/ir"
	"xlate/semantic/libc"
	"xlate/support/graph"
)

// Analysis gives the call graph of the program.
var Analysis = &analysis.Analysis[*Graph]{
	Name: "callgraph", Run: func(c *analysis.Cache) *Graph { return New(c.Program) },
}

// Site is one place from which a function is called.
type Site struct {
	Caller *ir.Func // nil in the initialiser of a module-level symbol
	Callee *ir.Func // nil for a call through a pointer
	Call   *ir.Call // nil where a cleanup or an Entry is called
}

// Graph holds the calls of a program. Its lists are in the program's order; do not change them.
type Graph struct {
	program   *ir.Program
	funcs     []*ir.Func // the defined ones
	from, to  map[*ir.Func][]Site
	addressed map[*ir.Func]bool
}

// New finds the calls of p.
func New(p *ir.Program) *Graph {
	g := &Graph{program: p, from: map[*ir.Func][]Site{}, to: map[*ir.Func][]Site{}, addressed: map[*ir.Func]bool{}}
	for s := range p.Symbols {
		caller, _ := s.(*ir.Func)
		if caller != nil && (caller.Body != nil || caller.Entry != nil) {
			g.funcs = append(g.funcs, caller)
		}
		if caller != nil && caller.Entry != nil {
			g.add(Site{Caller: caller, Callee: caller.Entry})
		}
		for root := range ir.Roots(s) {
			ir.Walk(root, func(n ir.Node) bool { g.visit(caller, n); return true })
		}
	}
	return g
}

func (g *Graph) visit(caller *ir.Func, n ir.Node) {
	switch x := n.(type) {
	case *ir.Call:
		g.add(Site{Caller: caller, Callee: x.Callee(), Call: x})
	case *ir.Declare:
		if x.Var.Cleanup != nil {
			g.add(Site{Caller: caller, Callee: x.Var.Cleanup})
		}
	case *ir.AddressOf:
		if ref, ok := ir.Strip(x.X).(*ir.FuncRef); ok {
			g.addressed[ref.Func] = true
		}
	}
}

func (g *Graph) add(site Site) {
	g.from[site.Caller] = append(g.from[site.Caller], site)
	g.to[site.Callee] = append(g.to[site.Callee], site)
}

// From gives the calls that f makes.
func (g *Graph) From(f *ir.Func) []Site { return g.from[f] }

// To gives the calls that name f, or for nil those through a pointer.
func (g *Graph) To(f *ir.Func) []Site { return g.to[f] }

// AddressTaken tells whether a pointer may lead to f.
func (g *Graph) AddressTaken(f *ir.Func) bool { return g.addressed[f] }

// HasUnseenCallers tells whether f may run other than by the calls that To lists.
func (g *Graph) HasUnseenCallers(f *ir.Func) bool {
	return g.reachedFromOutside(f) || f == g.program.Main || f.Constructor != 0 || f.Destructor != 0
}

// reachedFromOutside tells whether code that the graph does not show may call f while the program runs. The C
// library calls the program's own malloc.
func (g *Graph) reachedFromOutside(f *ir.Func) bool {
	return g.addressed[f] || f.Exported || f.Weak || libc.Replaces(f)
}

// BottomUp groups the defined functions that call each other by name. Each group follows those that it calls.
func (g *Graph) BottomUp() [][]*ir.Func {
	return graph.Components(g.funcs, func(f *ir.Func) []*ir.Func {
		callees := make([]*ir.Func, len(g.from[f]))
		for i, site := range g.from[f] {
			callees[i] = site.Callee
		}
		return callees
	})
}
