// Package logic has sets of the combinations of some options, as reduced decision diagrams. Their cost follows the
// options that a set depends on, not the number of combinations.
package logic

import (
	"encoding/binary"
	"sync"
)

// MaxOptions is how many options a Group can hold.
const MaxOptions = 64

// Group holds options, with a bit for each.
type Group uint64

// Has tells whether the option is in g.
func (g Group) Has(option int) bool { return g>>option&1 != 0 }

// Set holds combinations. Equal sets are ==, and the zero value holds all. It is safe for concurrent use.
type Set struct{ *node }

// node chooses by the state of one option. Its arms depend only on later options.
type node struct {
	id, option int
	arms       []Set
	options    Group
}

// The sets that depend on no option.
var (
	All  = Set{}
	None = Set{&node{id: 1, option: MaxOptions}}
)

var table = struct {
	sync.Mutex
	nodes       map[string]Set
	conjunction map[[2]Set]Set
	complement  map[Set]Set
}{nodes: map[string]Set{}, conjunction: map[[2]Set]Set{}, complement: map[Set]Set{All: None, None: All}}

func choice(option int, arms []Set) Set {
	key, options, same := []byte{byte(option)}, Group(1)<<option, true
	for _, arm := range arms {
		id := 0
		if arm != All {
			id = arm.id
		}
		key, options, same = binary.AppendUvarint(key, uint64(id)), options|arm.Options(), same && arm == arms[0]
	}
	if same {
		return arms[0]
	}
	if _, known := table.nodes[string(key)]; !known {
		table.nodes[string(key)] = Set{&node{id: len(table.nodes) + 2, option: option, arms: arms, options: options}}
	}
	return table.nodes[string(key)]
}

// Is gives the combinations in which an option, which has so many states, is in one of them.
func Is(option, state, states int) Set {
	table.Lock()
	defer table.Unlock()
	arms := make([]Set, states)
	for i := range arms {
		if i != state {
			arms[i] = None
		}
	}
	return choice(option, arms)
}

// And gives the intersection.
func (s Set) And(other Set) Set {
	if s == other || other == All {
		return s
	} else if s == All {
		return other
	}
	table.Lock()
	defer table.Unlock()
	return and(s, other)
}

func and(a, b Set) Set {
	switch {
	case a == b || b == All || a == None:
		return a
	case a == All || b == None:
		return b
	case b.option < a.option:
		a, b = b, a
	}
	if known, ok := table.conjunction[[2]Set{a, b}]; ok {
		return known
	}
	arms := make([]Set, len(a.arms))
	for i, arm := range a.arms {
		if b.option == a.option {
			arms[i] = and(arm, b.arms[i])
		} else {
			arms[i] = and(arm, b)
		}
	}
	result := choice(a.option, arms)
	table.conjunction[[2]Set{a, b}] = result
	return result
}

// Not gives the complement.
func (s Set) Not() Set {
	table.Lock()
	defer table.Unlock()
	return not(s)
}

func not(s Set) Set {
	if known, ok := table.complement[s]; ok {
		return known
	}
	arms := make([]Set, len(s.arms))
	for i, arm := range s.arms {
		arms[i] = not(arm)
	}
	result := choice(s.option, arms)
	table.complement[s], table.complement[result] = result, s
	return result
}

// Or gives the union.
func (s Set) Or(other Set) Set {
	if s == other || other == None {
		return s
	}
	return s.Not().Without(other).Not()
}

// Without gives the difference.
func (s Set) Without(other Set) Set { return s.And(other.Not()) }

// Within tells whether other holds all of s.
func (s Set) Within(other Set) bool { return s.And(other) == s }

// Meets tells whether the sets share a combination.
func (s Set) Meets(other Set) bool { return s.And(other) != None }

// Options gives those that s depends on.
func (s Set) Options() Group {
	if s == All {
		return 0
	}
	return s.options
}

// Has tells whether s holds the combination, which gives the state of each option.
func (s Set) Has(states []int) bool {
	for s.Options() != 0 {
		s = s.arms[states[s.option]]
	}
	return s == All
}

// Nearest changes a combination until s, which is not None, holds it. It keeps the earlier options if it can.
func (s Set) Nearest(states []int) {
	for s.Options() != 0 {
		state := &states[s.option]
		for s.arms[*state] == None {
			*state = (*state + 1) % len(s.arms)
		}
		s = s.arms[*state]
	}
}
