package vary

import (
	"xlate/backends"
	"xlate/backends/variants"
	"xlate/frontend/project"
	"xlate/internal/driver"
	"xlate/support/diag"
)

// TranslateApart is Translate without a joint program.
func TranslateApart(p *project.Project, o driver.Options, options []variants.Option, diags *diag.List) *Result {
	r := newRun(p, options)
	r.apart = allOf(options)
	return r.result(o, diags)
}

// TranslateEach is Translate, and also gives what one combination has of the translation, with nothing merged.
func TranslateEach(
	p *project.Project, o driver.Options, options []variants.Option, diags *diag.List,
) (*Result, func(variants.Combination) ([]backends.File, error)) {
	r := newRun(p, options)
	result, rows := r.result(o, diags), r.rows
	return result, func(c variants.Combination) ([]backends.File, error) {
		for _, each := range rows {
			if each.valid.Has(c) {
				r.rows = []*row{{combination: c, valid: c.Set(options, allOf(options)), outputs: each.outputs}}
			}
		}
		return r.merge(0)
	}
}
