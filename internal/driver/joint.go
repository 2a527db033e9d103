package driver

import (
	"slices"

	"xlate/frontend/cpp"
	"xlate/frontend/parse"
	"xlate/frontend/project"
	"xlate/semantic/ir"
	"xlate/support/diag"
)

// Joint supplies the units of a program that stands for several configurations, and sees it through.
type Joint interface {
	// Cache is the one that the units were read with.
	Cache() *cpp.Cache
	// Unit takes the place of preprocessing. It may be called concurrently.
	Unit(input project.Unit) *cpp.Unit
	// Parsed sees all units before they are linked. It and those below may report an error, which ends the translation.
	Parsed(units []*ir.Unit, diags *diag.List)
	Linked(program *ir.Program, diags *diag.List)
	Lowered(program *ir.Program, diags *diag.List)
}

// Prepared gives the units with all that Translate would preprocess them with. It gives nil after errors.
func Prepared(units []project.Unit, o Options, diags *diag.List) []project.Unit {
	if !usePlatform(units, diags) {
		return nil
	}
	units = slices.Clone(units)
	for i, input := range units {
		units[i].Preprocess.Prelude = parse.Prelude(parseOptions(input, o))
	}
	return units
}

func preprocess(input project.Unit, cache *cpp.Cache, o Options, diags *diag.List) *cpp.Unit {
	if o.Joint != nil {
		return o.Joint.Unit(input)
	}
	return cpp.Preprocess(cache, input.Path, input.Preprocess, diags)
}
