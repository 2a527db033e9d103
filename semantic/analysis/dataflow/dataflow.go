// Package dataflow solves flow problems over any lattice, forward or backward.
package dataflow

import (
	"slices"

	"xlate/semantic/analysis/cfg"
	"xlate/semantic/ir"
)

// Problem is a flow question whose states have type S. The lattice needs no bottom: the solver knows where no state
// has arrived.
type Problem[S any] struct {
	Backward bool
	// Start holds at the entry. Going backward, it holds at the exit, after a call that does not return, and
	// somewhere in each loop that never ends.
	Start S
	// Join gives what holds where two ways meet, and tells whether that differs from old. It may change and give
	// back old, but must leave incoming alone.
	Join func(old, incoming S) (S, bool)
	// Widen, if set, takes Join's place where a loop closes. A lattice of great height needs it.
	Widen func(old, incoming S) (S, bool)
	// Transfer gives the state on the other side of one node of a cfg.Block. It may change and give back s.
	Transfer func(n ir.Node, s S) S
	// Refine, if set, gives the state on the other side of an edge that has a Cond, or false if the edge cannot be
	// taken. It may change and give back s.
	Refine func(e *cfg.Edge, s S) (S, bool)
	// Copy gives a state that can be changed without changing s. It may be nil if none is ever changed in place.
	Copy func(s S) S
}

// Solution holds the state that flows into each block.
type Solution[S any] struct {
	graph   *cfg.Graph
	problem Problem[S]
	states  []S
	reached []bool
	pending []bool
}

// Solve finds the least solution of the problem, or with widening a safe one.
func Solve[S any](g *cfg.Graph, p Problem[S]) *Solution[S] {
	count := len(g.Blocks)
	s := &Solution[S]{g, p, make([]S, count), make([]bool, count), make([]bool, count)}
	if p.Copy == nil {
		s.problem.Copy = func(state S) S { return state }
	}
	if !p.Backward {
		s.arrive(g.Entry, p.Start, false)
		s.settle(0)
		return s
	}
	for _, b := range g.Blocks {
		if !slices.ContainsFunc(b.Out, func(e *cfg.Edge) bool { return e.Kind != cfg.LongJump }) {
			s.arrive(b, p.Start, false)
		}
	}
	s.settle(0)
	for _, b := range slices.Backward(g.Blocks) {
		if !s.reached[b.Index] {
			s.arrive(b, p.Start, false)
			s.settle(s.rank(b.Index))
		}
	}
	return s
}

// rank gives a block's place in the order of the flow, and the other way round.
func (s *Solution[S]) rank(index int) int {
	if s.problem.Backward {
		return len(s.states) - 1 - index
	}
	return index
}

// settle sweeps over the pending blocks, which start at this rank, until there is none.
func (s *Solution[S]) settle(first int) {
	for first < len(s.states) {
		start := first
		first = len(s.states)
		for rank := start; rank < len(s.states); rank++ {
			if index := s.rank(rank); s.pending[index] {
				s.pending[index] = false
				first = min(first, s.propagate(s.graph.Blocks[index]))
			}
		}
	}
}

// propagate sends the state through b and along its edges. It gives the lowest rank that needs another sweep.
func (s *Solution[S]) propagate(b *cfg.Block) int {
	state, edges, again := s.through(b, nil), b.Out, len(s.states)
	if s.problem.Backward {
		edges = b.In
	}
	for _, e := range edges {
		next, arriving, possible := e.To, state, true
		if s.problem.Backward {
			next = e.From
		}
		if e.Cond != nil && s.problem.Refine != nil {
			arriving, possible = s.problem.Refine(e, s.problem.Copy(state))
		}
		closes := s.rank(next.Index) <= s.rank(b.Index)
		if possible && s.arrive(next, arriving, closes) && closes {
			again = min(again, s.rank(next.Index))
		}
	}
	return again
}

// arrive adds a state to that of b, and tells whether that changed.
func (s *Solution[S]) arrive(b *cfg.Block, state S, closesLoop bool) bool {
	changed := true
	switch own := &s.states[b.Index]; {
	case !s.reached[b.Index]:
		*own, s.reached[b.Index] = s.problem.Copy(state), true
	case closesLoop && s.problem.Widen != nil:
		*own, changed = s.problem.Widen(*own, state)
	default:
		*own, changed = s.problem.Join(*own, state)
	}
	s.pending[b.Index] = s.pending[b.Index] || changed
	return changed
}

func (s *Solution[S]) through(b *cfg.Block, visit func(ir.Node, S)) S {
	state := s.states[b.Index]
	if len(b.Nodes) > 0 {
		state = s.problem.Copy(state)
	}
	for i, n := range b.Nodes {
		if s.problem.Backward {
			n = b.Nodes[len(b.Nodes)-1-i]
		}
		if visit != nil {
			visit(n, state)
		}
		state = s.problem.Transfer(n, state)
	}
	return state
}

// Into gives the state that flows into b: at its start going forward, at its end going backward. It gives false if
// none does. Do not change the state.
func (s *Solution[S]) Into(b *cfg.Block) (S, bool) { return s.states[b.Index], s.reached[b.Index] }

// OutOf gives the state at the other end of a block into which one flows. Do not change it.
func (s *Solution[S]) OutOf(b *cfg.Block) S { return s.through(b, nil) }

// Each visits every node that can run, with the state that flows into it: the one before it going forward, and the
// one after it going backward. The state is valid only during the visit.
func (s *Solution[S]) Each(visit func(n ir.Node, state S)) {
	for _, b := range s.graph.Blocks {
		if s.reached[b.Index] {
			s.through(b, visit)
		}
	}
}
