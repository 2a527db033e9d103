package vary

import (
	"slices"
	"strings"

	"xlate/backends/variants"
	"xlate/support/logic"
)

// MaxCombinations is how many may be translated apart.
const MaxCombinations = 128

func allOf(options []variants.Option) logic.Group { return 1<<len(options) - 1 }

func names(options []variants.Option, g logic.Group) string {
	var names []string
	for i, o := range options {
		if g.Has(i) {
			names = append(names, o.Name)
		}
	}
	return strings.Join(names, ", ")
}

func combinations(options []variants.Option, g logic.Group) float64 {
	count := 1.0
	for i, o := range options {
		if g.Has(i) {
			count *= float64(o.States())
		}
	}
	return count
}

// every lists the combinations of a group, with the other options at their defaults.
func every(options []variants.Option, g logic.Group) []variants.Combination {
	all := []variants.Combination{make(variants.Combination, len(options))}
	for i, o := range options {
		earlier := all
		for state := 1; state < o.States() && g.Has(i); state++ {
			for _, c := range earlier {
				c = slices.Clone(c)
				c[i], all = state, append(all, c)
			}
		}
	}
	return all
}

// Trials picks the combinations that a check builds: all of a few, or else each setting of each option with the
// others as near to their defaults as the C allows, and the one furthest from the defaults.
func (r *Result) Trials() (trials []variants.Combination) {
	const few = 8
	if all := allOf(r.Options); combinations(r.Options, all) <= few {
		return slices.DeleteFunc(every(r.Options, all), func(c variants.Combination) bool { return !r.Valid.Has(c) })
	}
	try := func(among logic.Set, c variants.Combination) {
		if among == logic.None {
			return
		}
		among.Nearest(c)
		if !slices.ContainsFunc(trials, func(other variants.Combination) bool { return slices.Equal(c, other) }) {
			trials = append(trials, c)
		}
	}
	furthest := make(variants.Combination, len(r.Options))
	for i, o := range r.Options {
		furthest[i] = o.States() - 1
		for state := range o.States() {
			if !slices.ContainsFunc(trials, func(c variants.Combination) bool { return c[i] == state }) {
				try(r.Valid.And(logic.Is(i, state, o.States())), make(variants.Combination, len(r.Options)))
			}
		}
	}
	try(r.Valid, furthest)
	return trials
}
