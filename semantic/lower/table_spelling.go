package lower

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/lower/data"
	"xlate/semantic/lower/exact"
	"xlate/semantic/lower/flow"
	"xlate/semantic/lower/modules"
	"xlate/semantic/lower/pass"
	"xlate/semantic/target"
)

func init() {
	before := func(name string, added row) {
		passes = slices.Insert(passes, slices.IndexFunc(passes, func(r row) bool { return r.name == name }), added)
	}
	before("constants", row{name: "inlines", helps: target.LateInlining, program: whole(data.FlattenInlines)})
	before("nested-locals", row{name: "loop-exits", helps: target.BlockExits, function: gotosToExits})
	before("interfaces", row{name: "headers", removes: target.LateInlining, program: whole(modules.DetachHeaders)})
	before("leading-declarations",
		row{name: "temporaries", helps: target.LateDeclarations, function: each(flow.LiftTemporaries)})
	before("mutability", row{name: "variables", helps: target.RoundedConstants, function: each(exact.MarkVariables)})
}

func gotosToExits(l *pass.Lowering, f *ir.Func) {
	flow.GotosToExits(f, !l.Target.Has(target.OuterExits))
}
