package vary

import (
	"fmt"
	"slices"

	"xlate/backends/variants"
	"xlate/frontend/cpp"
	"xlate/frontend/project"
	"xlate/support/diag"
)

// Spread gives the project with all its units once for each combination that differs and reaches no #error.
// It gives nil after errors.
func Spread(p *project.Project, options []variants.Option, diags *diag.List) *project.Project {
	spread := *p
	r := newRun(p, options, diags)
	if combinations(options) > MaxCombinations {
		r.fail(fmt.Errorf("a rewrite checks every combination, and %s have over %d; vary fewer options",
			names(options, allOf(options)), MaxCombinations))
		return nil
	}
	if err := r.readAll(); err != nil {
		r.fail(err)
		return nil
	}
	spread.Units = nil
	for i, each := range r.rows {
		same := func(other *row) bool { return other.fingerprint == each.fingerprint }
		if each.refusal == "" && !slices.ContainsFunc(r.rows[:i], same) {
			spread.Units = append(spread.Units, Configure(p, options, each.combination).Units...)
		}
	}
	if spread.Units == nil {
		r.fail(r.allRefused())
		return nil
	}
	return &spread
}

func newRun(p *project.Project, options []variants.Option, diags *diag.List) *run {
	return &run{
		Space: variants.Space{Options: options}, project: p, diags: diags,
		cache: cpp.NewCache(), taken: map[place]bool{}, named: map[string]bool{}, reported: map[string]bool{},
	}
}
