package lower

import (
	"xlate/semantic/ir"
	"xlate/semantic/target"
)

// pass is one rewrite. It has any of a program step, an expression step and a function step, which run in that order.
type pass struct {
	name string
	// lacks selects the pass for a target that lacks any of these features. With none, it always runs.
	lacks target.Feature
	// needs names the earlier passes whose results this one counts on, for Options.Only.
	needs   []string
	program func(l *lowering)
	// on, if set, spares the programs that hold none of these a walk.
	on rarity
	// expr rewrites every expression, children first.
	expr func(x ir.Expr) ir.Expr
	// function runs on all function bodies in parallel, so it reads no other body and changes nothing outside f.
	function func(l *lowering, f *ir.Func)
}

// passes holds the rewrites in the order in which they run.
var passes = []pass{
	// Data: these see all of C's statements.
	{name: "order-warnings", program: refreshSummaries, function: warnOfOrder},
	{name: "cleanups", on: cleanups, lacks: target.CleanupAttribute, function: callCleanups},
	{name: "variable-arrays", on: variableArrays, lacks: target.VariableArrays, program: flattenArrays},
	{name: "flat-arrays", on: variableArrays, program: flattenKeptArrays},
	{name: "flexible-members", lacks: target.UncheckedIndexing, program: sizeFlexibleMembers},
	{name: "prototypes", on: unprototypedCalls, lacks: target.UnprototypedCalls, program: prototypeCalls},
	{name: "variadics", lacks: target.VariadicDefinitions, program: lowerVariadics},
	{name: "overflow-tests", on: overflowTests, lacks: target.OverflowTests, program: lowerOverflowTests},
	{name: "atomics", on: atomicObjects, lacks: target.EffectsInExpressions, function: lowerAtomics},
	{name: "literals", lacks: target.CompoundLiterals, program: nameLiterals},
	{name: "simplify", lacks: target.EffectsInExpressions, expr: simplified},
	{name: "constant-choices", lacks: target.ConditionalExpressions, program: chooseArms},

	// Loops and switches take the target's forms, so that every expression has a statement list to hoist into.
	{name: "switches", lacks: target.FallThrough | target.ComputedGoto, function: lowerSwitches},
	{
		name: "computed-gotos", on: computedGotos, lacks: target.ComputedGoto, needs: []string{"switches"},
		program: lowerComputedGotos,
	},
	{name: "for-loops", lacks: target.GeneralFor, needs: []string{"cleanups"}, function: lowerForLoops},
	{name: "do-while", lacks: target.DoWhile, function: lowerDoWhile},

	// Effects: these see While, DoWhile, Counted, Match and Goto, and may add Break, Continue and Goto.
	{name: "order", on: otherOrder, program: refreshSummaries, function: fixOrder},
	{
		name: "effects", lacks: target.EffectsInExpressions, needs: []string{"cleanups", "atomics", "literals"},
		program: refreshSummaries, function: hoistEffects,
	},
	{name: "bit-fields", lacks: target.BitFields, needs: []string{"effects"}, program: lowerBitFields},
	{
		name: "complex", on: complexNumbers, lacks: target.ComplexNumbers, needs: []string{"effects"},
		program: lowerComplexNumbers,
	},
	{name: "padding", lacks: target.ImplicitPadding, program: padRecords},
	{name: "indexing", lacks: target.UncheckedIndexing, expr: checkedIndexing},
	{name: "constants", lacks: target.EffectsInExpressions, program: tameConstants},
	{name: "truncation", lacks: target.EffectsInExpressions, program: truncateLikeGCC},
	{name: "tidy", lacks: target.EffectsInExpressions, expr: simplified, function: joinTemporaries},
	{name: "parameters", lacks: target.AssignableParameters, function: copyParameters},
	{name: "static-locals", lacks: target.StaticLocals, needs: []string{"computed-gotos"}, program: liftStaticLocals},
	{name: "static-values", program: deferStaticValues},
	{
		name: "aggregates", lacks: target.AggregateValues, needs: []string{"effects", "static-locals"},
		program: storeAggregates,
	},

	// Jumps and locals.
	{
		name: "set-jumps", on: setJumps, lacks: target.ReturnsTwice,
		needs: []string{"computed-gotos", "for-loops", "do-while"}, program: lowerSetJumps,
	},
	{
		name: "inward-jumps", lacks: target.JumpsInward | target.Goto, needs: []string{"computed-gotos", "for-loops"},
		program: lowerInwardJumps,
	},
	{name: "gotos", lacks: target.Goto, needs: []string{"inward-jumps"}, program: lowerGotos},
	{name: "endings", lacks: target.FallingOffTheEnd, needs: []string{"switches"}, function: endWithReturn},
	{name: "tidy-exits", lacks: target.GeneralFor | target.DoWhile | target.Goto, function: tidyExits},
	{name: "continues", lacks: target.Continue, function: replaceContinues},
	{name: "block-exits", lacks: target.BlockExits, function: replaceBlockExits},
	{name: "outer-exits", lacks: target.OuterExits, function: replaceOuterExits},
	{name: "nested-locals", lacks: target.NestedLocals, needs: []string{"for-loops"}, function: gatherLocals},
	{name: "late-declarations", lacks: target.UninitialisedLocals, needs: []string{"switches"}, function: declareLate},
	{
		name: "initial-values", lacks: target.UninitialisedLocals, needs: []string{"switches"},
		function: initialiseLocals,
	},
	{
		name: "parts", lacks: target.LargeFunctions, needs: []string{
			"computed-gotos", "effects", "block-exits", "nested-locals",
		}, program: splitLargeFunctions,
	},

	// Modules.
	{name: "interfaces", lacks: target.CyclicInterfaces, program: untangleInterfaces},
}
