package vary

import (
	"slices"

	"xlate/backends/variants"
	"xlate/frontend/project"
	"xlate/support/diag"
	"xlate/support/logic"
	"xlate/support/source"
)

// Spread gives the project with all its units once for each combination that differs and reaches no #error.
// It gives nil after errors.
func Spread(p *project.Project, options []variants.Option, diags *diag.List) *project.Project {
	r := newRun(p, options)
	r.apart = allOf(options)
	if len(options) > logic.MaxOptions || combinations(options, r.apart) > MaxCombinations {
		diags.Errorf(source.Pos{}, "a rewrite checks every combination, and %s have over %d; vary fewer options",
			names(options, r.apart), MaxCombinations)
		return nil
	}
	if !r.finish(r.readAll(), diags) {
		return nil
	}
	spread := *p
	spread.Units = nil
	for i, each := range r.rows {
		same := func(other *row) bool { return other.fingerprint == each.fingerprint }
		if each.valid != logic.None && !slices.ContainsFunc(r.rows[:i], same) {
			spread.Units = append(spread.Units, r.projectOf(each).Units...)
		}
	}
	return &spread
}
