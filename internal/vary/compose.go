package vary

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"

	"xlate/backends"
	"xlate/backends/variants"
	"xlate/semantic/ir"
	"xlate/support/diag"
	"xlate/support/source"
)

const (
	// MaxCombinations is how many combinations are all translated, and so how many a group of options may have that
	// are tested together.
	MaxCombinations = 128
	// MaxOptions bounds the options of one run.
	MaxOptions = 32
	// round is how many further combinations a merged text must foretell.
	round = 24
)

// group is a set of options, with a bit for each.
type group uint64

func allOf(options []variants.Option) group { return 1<<len(options) - 1 }

func (g group) of(options []variants.Option) (members []variants.Option) {
	for i, o := range options {
		if g>>i&1 != 0 {
			members = append(members, o)
		}
	}
	return members
}

func groupOf(tests []variants.Test) (g group) {
	for _, t := range tests {
		g |= 1 << t.Option
	}
	return g
}

// agree tells whether two combinations are the same within the group.
func (g group) agree(a, b variants.Combination) bool {
	for i := range a {
		if g>>i&1 != 0 && a[i] != b[i] {
			return false
		}
	}
	return true
}

func names(options []variants.Option, g group) string {
	var names []string
	for _, o := range g.of(options) {
		names = append(names, o.Name)
	}
	return strings.Join(names, ", ")
}

func combinations(options []variants.Option) float64 {
	count := 1.0
	for _, o := range options {
		count *= float64(o.States())
	}
	return count
}

// every lists the combinations that differ from base only in the group.
func every(options []variants.Option, g group, base variants.Combination) []variants.Combination {
	all := []variants.Combination{base}
	for i, o := range options {
		if g>>i&1 == 0 {
			continue
		}
		earlier := all
		for state := range o.States() {
			for _, c := range earlier {
				if state != base[i] {
					c = slices.Clone(c)
					c[i], all = state, append(all, c)
				}
			}
		}
	}
	return all
}

// compose serves where there are too many combinations to translate. It takes all those of the options that the C
// or the merged text tests together, and then random ones until a whole round of them leaves that text as it was.
func (r *run) compose() ([][]backends.File, error) {
	if len(r.Options) > MaxOptions {
		return nil, fmt.Errorf("%d options are too many to vary: the limit is %d", len(r.Options), MaxOptions)
	}
	// What these prove of the combinations that were read need not hold in the others.
	style := &r.options.Config.Style
	style.InferPointers, style.InferReferences, style.InferBooleans = false, false, false
	style.UnfoldIO, style.RemoveUnused = false, false
	r.options.Generator = steady{r.options.Generator}
	found, err := r.readGroups()
	if err != nil {
		return nil, err
	}
	r.options.Settled, r.options.Annotate = found.isSettled, found.addLandmarks
	random := rand.New(rand.NewPCG(1, 1)) // the same input gives the same bytes
	var last [][]backends.File
	for {
		if err := r.readRandom(random); err != nil {
			return nil, err
		}
		merged, err := r.merge()
		total := combinations(r.Options)
		if err != nil || float64(len(r.rows)) == total {
			return merged, err
		}
		known := len(r.rows)
		if err := r.readEntangled(found); err != nil {
			return nil, err
		}
		if len(r.rows) == known && reflect.DeepEqual(merged, last) {
			r.diags.Warnf(source.Pos{}, "%d of the %.0f combinations were translated; the others are put together "+
				"from those, which is not proved right, so test the ones that you ship (up to %d, all are translated)",
				len(r.rows), total, MaxCombinations)
			return merged, nil
		}
		last = merged
	}
}

// readEntangled makes sure of the conditions in the merged text that join options which the C does not: they were
// learnt from a sample, and may lack terms.
func (r *run) readEntangled(found *dependence) error {
	rows := slices.Clone(r.Rows)
	for _, space := range r.spaces {
		for condition := range space.Learnt {
			if !slices.ContainsFunc(condition, found.isNew) {
				continue
			}
			g, wanted := groupOf(slices.Concat(condition...)), r.pairsOf(condition)
			if combinations(g.of(r.Options)) <= MaxCombinations {
				wanted = every(r.Options, g, make(variants.Combination, len(r.Options)))
			}
			for _, c := range wanted {
				if !slices.ContainsFunc(rows, func(known variants.Combination) bool { return g.agree(c, known) }) {
					rows = append(rows, c)
				}
			}
			if wanted == nil || len(rows) > variants.MaxRows {
				return r.entangled(g)
			}
		}
	}
	return r.read(rows)
}

// pairsOf gives the combinations in which just two tests of a condition hold. They show all its terms if those are
// pairs of switches, each of which is tested one way. Otherwise it gives nil.
func (r *run) pairsOf(condition variants.Condition) (rows []variants.Combination) {
	tests := slices.Concat(condition...)
	none := make(variants.Combination, len(r.Options))
	for _, t := range tests {
		opposite := variants.Test{Option: t.Option, State: 1 - t.State}
		if condition.Degree() > 2 || r.Options[t.Option].States() > 2 || slices.Contains(tests, opposite) {
			return nil
		}
		none[t.Option] = opposite.State
	}
	slices.SortFunc(tests, func(a, b variants.Test) int { return a.Option - b.Option })
	tests = slices.Compact(tests)
	for i, a := range tests {
		for _, b := range tests[:i] {
			c := slices.Clone(none)
			c[a.Option], c[b.Option] = a.State, b.State
			rows = append(rows, c)
		}
	}
	return rows
}

func (r *run) entangled(g group) error {
	return fmt.Errorf("%s affect the translation together in more ways than %d combinations show; vary fewer",
		names(r.Options, g), variants.MaxRows)
}

// steady keeps the order of the runtime from depending on all the options.
type steady struct{ backends.Generator }

func (s steady) Generate(p *ir.Program, options backends.Options, diags *diag.List) backends.Output {
	options.SteadyRuntime = true
	return s.Generator.Generate(p, options, diags)
}

// readGroups reads each option alone, with the others all off and all on, and each group in all its combinations.
// A combination may include further files, and those may hold further groups.
func (r *run) readGroups() (found *dependence, err error) {
	off, on := make(variants.Combination, len(r.Options)), make(variants.Combination, len(r.Options))
	for i, o := range r.Options {
		on[i] = o.States() - 1
	}
	wanted := []variants.Combination{off, on}
	for known := -1; known < len(r.own); {
		known = len(r.own)
		if err := r.read(wanted); err != nil {
			return nil, err
		}
		found = dependenceOf(r.cache, r.paths(), r.Options)
		for _, tested := range found.groups {
			if count := combinations(tested.of(r.Options)); count > MaxCombinations {
				r.diags.Errorf(tested.pos,
					"%s depends on %s together: %.0f combinations, and the limit is %d; "+
						"fix some of them with -D or -U instead of varying them",
					tested.what, names(r.Options, tested.group), count, MaxCombinations)
				return nil, errReported
			}
			wanted = append(wanted, every(r.Options, tested.group, off)...)
		}
		for i := range r.Options {
			wanted = slices.Concat(wanted, every(r.Options, 1<<i, off), every(r.Options, 1<<i, on))
		}
		if err := r.read(wanted); err != nil {
			return nil, err
		}
	}
	return found, nil
}

func (r *run) paths() (paths []string) {
	for _, u := range r.project.Units {
		paths = append(paths, u.Path)
	}
	for _, file := range r.own {
		paths = append(paths, file.Abs)
	}
	return paths
}

// readRandom reads a round of combinations. Those that reach an #error say nothing of the code, and do not count.
func (r *run) readRandom(random *rand.Rand) error {
	for left := round; left > 0 && float64(len(r.rows)) < combinations(r.Options); {
		var c variants.Combination
		for _, o := range r.Options {
			c = append(c, random.IntN(o.States()))
		}
		if r.has(c) {
			continue
		}
		if err := r.read([]variants.Combination{c}); err != nil {
			return err
		}
		if r.rows[len(r.rows)-1].refusal == "" {
			left--
		}
	}
	return nil
}
