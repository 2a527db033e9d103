// Package graph orders things that depend on each other.
package graph

import (
	"cmp"
	"slices"
)

// Components gives the strongly connected components of a graph, each after those that it has edges to, and
// otherwise in the order of nodes, as are the members of each. Edges to anything but nodes are ignored.
func Components[N comparable](nodes []N, edges func(N) []N) [][]N {
	type state struct {
		rank, visit, low int
		open             bool
	}
	states := make(map[N]*state, len(nodes))
	for i, n := range nodes {
		states[n] = &state{rank: i}
	}
	var components [][]N
	var stack []N
	visits := 0
	var visit func(n N, s *state)
	visit = func(n N, s *state) {
		visits++
		s.visit, s.low, s.open = visits, visits, true
		start := len(stack)
		stack = append(stack, n)
		for _, next := range edges(n) {
			t := states[next]
			if t != nil && t.visit == 0 {
				visit(next, t)
			}
			if t != nil && t.open {
				s.low = min(s.low, t.low)
			}
		}
		if s.low < s.visit {
			return
		}
		component := slices.Clone(stack[start:])
		stack = stack[:start]
		for _, member := range component {
			states[member].open = false
		}
		slices.SortFunc(component, func(a, b N) int { return cmp.Compare(states[a].rank, states[b].rank) })
		components = append(components, component)
	}
	for _, n := range nodes {
		if s := states[n]; s.visit == 0 {
			visit(n, s)
		}
	}
	return components
}

// Order is Components as one list.
func Order[N comparable](nodes []N, edges func(N) []N) []N {
	return slices.Concat(Components(nodes, edges)...)
}
