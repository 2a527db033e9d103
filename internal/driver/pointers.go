package driver

import (
	"slices"
	"strings"

	"xlate/frontend/project"
	"xlate/internal/check"
	"xlate/internal/config"
	"xlate/internal/report"
	"xlate/semantic/infer/pointers"
	"xlate/semantic/target"
	"xlate/support/source"
)

// ProvesPointers tells whether pointers get kinds. Where they do, that also finds the reference parameters.
func ProvesPointers(language target.Target, style config.Style) bool {
	return style.InferPointers && style.InferReferences && !language.Has(target.UnmarkedHazards)
}

// pointerOptions gives nil if all pointers stay raw.
func (b *builder) pointerOptions(t *Translation) *pointers.Options {
	c, language := b.options.Config, b.options.Generator.Target()
	if !c.Style.InferPointers || !c.Style.InferReferences || !language.Has(target.References) {
		return nil
	}
	_, checked := b.options.Generator.(check.Claims)
	options := &pointers.Options{
		Allocators: c.Pointers.Allocators, Assertions: c.Pointers.Assertions, Checked: checked,
		Report: &t.Pointers,
	}
	options.AnyTypeAliases = slices.ContainsFunc(b.units, func(unit project.Unit) bool {
		return slices.Contains(unit.Flags, "-fno-strict-aliasing")
	}) || slices.ContainsFunc(t.Sources, func(file *source.File) bool {
		return strings.Contains(file.Text, "may_alias")
	})
	return options
}

func reportPointers(r *report.Report, found pointers.Report) {
	into := &r.Pointers
	into.Safe, into.Raw, into.Stretches = into.Safe+found.Safe, into.Raw+found.Raw, into.Stretches+found.Stretches
	for _, c := range found.Causes {
		into.Causes = append(into.Causes,
			report.Cause{Subject: c.Subject, Reason: c.Reason, Pointers: c.Pointers, Source: placeOf(c.Pos)})
	}
	slices.SortStableFunc(into.Causes, func(a, b report.Cause) int { return b.Pointers - a.Pointers })
}
