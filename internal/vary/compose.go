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
// tests together, and then random ones until a whole round of them leaves the merged text as it was.
func (r *run) compose() ([][]backends.File, error) {
	if len(r.Options) > MaxOptions {
		return nil, fmt.Errorf("%d options are too many to vary: the limit is %d", len(r.Options), MaxOptions)
	}
	// What these prove of the combinations that were read need not hold in the others.
	style := &r.options.Config.Style
	style.InferPointers, style.InferReferences, style.InferBooleans = false, false, false
	style.UnfoldIO, style.RemoveUnused = false, false
	r.options.Generator = steady{r.options.Generator}
	if err := r.readGroups(); err != nil {
		return nil, err
	}
	random := rand.New(rand.NewPCG(1, 1)) // the same input gives the same bytes
	var last [][]backends.File
	for {
		if err := r.readRandom(random); err != nil {
			return nil, err
		}
		merged, err := r.merge()
		total := combinations(r.Options)
		switch {
		case err != nil || float64(len(r.rows)) == total:
			return merged, err
		case reflect.DeepEqual(merged, last):
			r.diags.Warnf(source.Pos{}, "%d of the %.0f combinations were translated; the others are put together "+
				"from those, which is not proved right, so test the ones that you ship (up to %d, all are translated)",
				len(r.rows), total, MaxCombinations)
			return merged, nil
		}
		last = merged
	}
}

// steady keeps the order of the runtime from depending on all the options.
type steady struct{ backends.Generator }

func (s steady) Generate(p *ir.Program, options backends.Options, diags *diag.List) backends.Output {
	options.SteadyRuntime = true
	return s.Generator.Generate(p, options, diags)
}

// readGroups reads each option alone, with the others all off and all on, and each group in all its combinations.
// A combination may include further files, and those may hold further groups.
func (r *run) readGroups() error {
	off, on := make(variants.Combination, len(r.Options)), make(variants.Combination, len(r.Options))
	for i, o := range r.Options {
		on[i] = o.States() - 1
	}
	wanted := []variants.Combination{off, on}
	for known := -1; known < len(r.own); {
		known = len(r.own)
		if err := r.read(wanted); err != nil {
			return err
		}
		for _, tested := range groupsIn(r.cache, r.paths(), r.Options) {
			if count := combinations(tested.of(r.Options)); count > MaxCombinations {
				r.diags.Errorf(tested.pos,
					"this condition depends on %s together: %.0f combinations, and the limit is %d; "+
						"fix some of them with -D or -U instead of varying them",
					names(r.Options, tested.group), count, MaxCombinations)
				return errReported
			}
			wanted = append(wanted, every(r.Options, tested.group, off)...)
		}
		for i := range r.Options {
			wanted = slices.Concat(wanted, every(r.Options, 1<<i, off), every(r.Options, 1<<i, on))
		}
		if err := r.read(wanted); err != nil {
			return err
		}
	}
	return nil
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
