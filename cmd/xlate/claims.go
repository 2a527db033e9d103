package main

import (
	"xlate/backends"
	"xlate/backends/registry"
	"xlate/internal/check"
	"xlate/internal/driver"
	"xlate/semantic/target"
)

func firstGenerator(wanted func(target.Target) bool) backends.Generator {
	for _, generator := range registry.All() {
		if wanted(generator.Target()) {
			return generator
		}
	}
	return nil
}

// defaultJudged names the target that gives pointers kinds.
func defaultJudged() string {
	return firstGenerator(func(t target.Target) bool { return !t.Has(target.UnmarkedHazards) }).Name()
}

// prepareClaims has the program printed as C that checks its claims, if that was asked for.
func (s *session) prepareClaims() error {
	if !s.claims {
		return nil
	}
	if !driver.ProvesPointers(s.options.Generator.Target(), s.options.Config.Style) {
		return usagef("there are no claims to check: they come with --target=%s, unless the configuration turns off "+
			"infer_pointers or infer_references", defaultJudged())
	}
	printer := firstGenerator(func(t target.Target) bool { return t.Has(target.Preprocessor) })
	s.options.Generator = check.Claims{Generator: printer, Judged: s.options.Generator}
	return nil
}
