// Package cfg gives the control flow of a function as a graph, at any stage after linking.
//
// The graph takes expressions apart, so a client never walks a tree: each node of a block stands only for what it
// does itself, once its operands have been evaluated. The nodes are:
//
//   - Each expression that is evaluated for its value, but for constants. An lvalue is a read of that object: for
//     p->a.b there are p and then the outer Member. The object that an Assign, IncDec, AddressOf, Decay or Borrow
//     names is no node, though the values that locate it are; see ir.PlaceOf. Borrows and VaPacks are part of their
//     Call, and nested InitLists of the outermost. A Conditional, && or || stands where its paths meet.
//   - Declare, after its initialiser; Return, after its value; and Print, after its values.
//   - Counted, at the start of each round: its variable gets the next value.
//   - Protect, where its body ends or has been abandoned: its Status is set.
//   - The calls of attribute cleanup, on each way out of a scope. These alone are not in the function's tree.
//
// Operands that C leaves unordered stand as ir.OrderGCC.Operands gives them, which is not always the order in which
// they will run.
package cfg

import (
	"slices"
	"sync"

	"xlate/semantic/analysis"
	"xlate/semantic/ir"
)

// Analysis gives the graph of each function that has a body, which it builds when first asked.
var Analysis = &analysis.Analysis[func(*ir.Func) *Graph]{
	Name: "cfg",
	Run: func(c *analysis.Cache) func(*ir.Func) *Graph {
		graphs := map[*ir.Func]func() *Graph{}
		for f := range c.Program.Funcs {
			graphs[f] = sync.OnceValue(func() *Graph { return New(f) })
		}
		return func(f *ir.Func) *Graph { return graphs[f]() }
	},
}

// Graph is the control flow of one function.
type Graph struct {
	Func *ir.Func
	// Blocks holds those that control can reach, in reverse postorder, so that Entry is first.
	Blocks []*Block
	// Entry has no edge in. Exit is empty, and nil if the function never returns. A block that ends in a call which
	// does not return has no ordinary edge out.
	Entry, Exit *Block
}

// Block is a run of nodes that is entered only at its start.
type Block struct {
	Index   int // in Graph.Blocks
	Nodes   []ir.Node
	In, Out []*Edge

	reached bool
}

// Edge is a way from the end of one block to the start of another.
type Edge struct {
	From, To *Block
	Kind     Kind
	// Cond is the Bool that True and False test, or the tag that Case and Default do. It has just been evaluated.
	// Unless the graph is Structural, a Bool is no !, &&, || or Conditional, and no macro mark.
	Cond  ir.Expr
	Cases []*ir.Case
}

// Kind says when an edge is taken.
type Kind uint8

// The kinds of edge.
const (
	Always Kind = iota // also the edges of a Counted and of a ComputedGoto
	True
	False
	Case    // the tag is among Cases
	Default // the tag may have any value but those of Cases
	// LongJump leads towards a call that returns again, or to the end of a Protect. Each block that it may leave
	// has one, and there each call is a block's only node, so that it is taken both before and after the call.
	LongJump
)

// New gives the paths that f may take.
func New(f *ir.Func) *Graph { return build(f, false) }

// Structural gives the paths that a compiler sees which goes by statements alone: every call returns, and every
// condition is first computed whole and then may go either way.
func Structural(f *ir.Func) *Graph { return build(f, true) }

// order numbers the blocks that control can reach, and cuts off the others.
func (g *Graph) order() {
	type visit struct {
		block *Block
		left  int // edges, which are followed last first, so that the order stays near the source's
	}
	g.Entry.reached = true
	stack := []visit{{g.Entry, len(g.Entry.Out)}}
	for len(stack) > 0 {
		top := &stack[len(stack)-1]
		if top.left == 0 {
			g.Blocks, stack = append(g.Blocks, top.block), stack[:len(stack)-1]
			continue
		}
		top.left--
		if next := top.block.Out[top.left].To; !next.reached {
			next.reached, stack = true, append(stack, visit{next, len(next.Out)})
		}
	}
	slices.Reverse(g.Blocks)
	var edges int
	for _, b := range g.Blocks {
		edges += len(b.Out)
		for _, e := range b.Out {
			e.To.Index++ // for now, the number of its edges in
		}
	}
	room := make([]*Edge, edges)
	for _, b := range g.Blocks {
		b.In, room = room[:0:b.Index], room[b.Index:]
	}
	for i, b := range g.Blocks {
		b.Index = i
		for _, e := range b.Out {
			e.To.In = append(e.To.In, e)
		}
	}
	if !g.Exit.reached {
		g.Exit = nil
	}
}
