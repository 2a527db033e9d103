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
func Prepared(units []project.Unit, diags *diag.List) []project.Unit {
	if !usePlatform(units, diags) {
		return nil
	}
	units = slices.Clone(units)
	for i := range units {
		units[i].Preprocess.Prelude = parse.Prelude(true)
	}
	return units
}

func preprocess(input project.Unit, cache *cpp.Cache, o Options, diags *diag.List) *cpp.Unit {
	if o.Joint != nil {
		return o.Joint.Unit(input)
	}
	return preprocessFile(cache, input.Path, input.Preprocess, diags)
}

func preprocessFile(cache *cpp.Cache, path string, options cpp.Options, diags *diag.List) *cpp.Unit {
	options.Prelude = parse.Prelude(false)
	unit := cpp.Preprocess(cache, path, options, diags)
	if unit == nil || !parse.NeedsLanes(unit) {
		return unit
	}
	cache.Recycle(unit)
	options.Prelude = parse.Prelude(true)
	return cpp.Preprocess(cache, path, options, &diag.List{}) // its messages have been given
}
