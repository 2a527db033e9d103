package lower

import (
	"xlate/semantic/analysis/effects"
	"xlate/semantic/infer"
	"xlate/semantic/ir"
	"xlate/semantic/lower/data"
	"xlate/semantic/lower/exact"
	"xlate/semantic/lower/flow"
	"xlate/semantic/lower/modules"
	"xlate/semantic/lower/order"
	"xlate/semantic/lower/pass"
	"xlate/semantic/safety"
	"xlate/semantic/strict"
	"xlate/semantic/target"
)

// row is one rewrite. It has any of a program step, an expression step and a function step, which run in that order.
type row struct {
	name string
	// lacks selects the pass for a target that lacks any of these features. With none, it always runs.
	lacks target.Feature
	// needs names the earlier passes whose results this one counts on, for Options.Only.
	needs   []string
	program func(l *pass.Lowering)
	// on, if set, spares the programs that hold none of these a walk.
	on constructs
	// expr rewrites every expression, children first.
	expr func(x ir.Expr) ir.Expr
	// function runs on all function bodies in parallel, so it reads no other body and changes nothing outside f.
	function func(l *pass.Lowering, f *ir.Func)
}

// passes holds the rewrites in the order in which they run.
var passes = []row{
	// Data: these see all of C's statements.
	{name: "order-warnings", program: refreshSummaries, function: order.Warn},
	{name: "cleanups", on: cleanups, lacks: target.CleanupAttribute, function: flow.CallCleanups},
	{name: "variable-arrays", on: variableArrays, lacks: target.VariableArrays, program: data.FlattenArrays},
	{name: "flat-arrays", on: variableArrays, program: data.FlattenKeptArrays},
	{name: "flexible-members", lacks: target.UncheckedIndexing, program: data.SizeFlexibleMembers},
	{name: "prototypes", on: unprototypedCalls, lacks: target.UnprototypedCalls, program: data.PrototypeCalls},
	{name: "variadics", lacks: target.VariadicDefinitions, program: data.LowerVariadics},
	{name: "overflow-tests", on: overflowTests, lacks: target.OverflowTests, program: data.LowerOverflowTests},
	{name: "atomics", on: atomicObjects, lacks: target.EffectsInExpressions, function: data.LowerAtomics},
	{name: "literals", lacks: target.CompoundLiterals, program: data.NameLiterals},
	{name: "simplify", lacks: target.EffectsInExpressions, expr: data.Simplified},
	{name: "constant-choices", lacks: target.ConditionalExpressions, program: data.ChooseArms},

	// Loops and switches take the target's forms, so that every expression has a statement list to hoist into.
	{name: "switches", lacks: target.FallThrough | target.ComputedGoto, function: flow.LowerSwitches},
	{
		name: "computed-gotos", on: computedGotos, lacks: target.ComputedGoto, needs: []string{"switches"},
		program: flow.LowerComputedGotos,
	},
	{name: "for-loops", lacks: target.GeneralFor, needs: []string{"cleanups"}, function: flow.LowerForLoops},
	{name: "do-while", lacks: target.DoWhile, function: flow.LowerDoWhile},

	// Effects: these see While, DoWhile, Counted, Match and Goto, and may add Break, Continue and Goto.
	{name: "order", on: otherOrder, program: refreshSummaries, function: order.Fix},
	{
		name: "effects", lacks: target.EffectsInExpressions, needs: []string{"cleanups", "atomics", "literals"},
		program: refreshSummaries, function: order.Hoist,
	},
	{name: "bit-fields", lacks: target.BitFields, needs: []string{"effects"}, program: data.LowerBitFields},
	{
		name: "complex", on: complexNumbers, lacks: target.ComplexNumbers, needs: []string{"effects"},
		program: data.LowerComplexNumbers,
	},
	{name: "padding", lacks: target.ImplicitPadding, program: data.PadRecords},
	{name: "indexing", lacks: target.UncheckedIndexing, expr: data.CheckedIndexing},
	{name: "constants", lacks: target.EffectsInExpressions, program: data.TameConstants},
	{name: "truncation", lacks: target.EffectsInExpressions, program: data.TruncateLikeGCC},
	{name: "tidy", lacks: target.EffectsInExpressions, expr: data.Simplified, function: data.JoinTemporaries},
	{name: "chains", lacks: target.EffectsInExpressions, function: flow.FlattenChains},
	{name: "parameters", lacks: target.AssignableParameters, function: data.CopyParameters},
	{
		name: "static-locals", lacks: target.StaticLocals, needs: []string{"computed-gotos"},
		program: data.LiftStaticLocals,
	},
	{name: "static-values", program: data.DeferStaticValues},
	{
		name: "aggregates", lacks: target.AggregateValues, needs: []string{"effects", "static-locals"},
		program: data.StoreAggregates,
	},

	// Jumps and locals.
	{
		name: "set-jumps", on: setJumps, lacks: target.ReturnsTwice,
		needs: []string{"computed-gotos", "for-loops", "do-while"}, program: flow.LowerSetJumps,
	},
	{
		name: "inward-jumps", lacks: target.JumpsInward | target.Goto, needs: []string{"computed-gotos", "for-loops"},
		program: flow.LowerInwardJumps,
	},
	{name: "gotos", lacks: target.Goto, needs: []string{"inward-jumps"}, program: flow.LowerGotos},
	{name: "endings", lacks: target.FallingOffTheEnd, needs: []string{"switches"}, function: flow.EndWithReturn},
	{name: "tidy-exits", lacks: target.GeneralFor | target.DoWhile | target.Goto, function: flow.TidyExits},
	{name: "continues", lacks: target.Continue, function: flow.ReplaceContinues},
	{name: "block-exits", lacks: target.BlockExits, function: flow.ReplaceBlockExits},
	{name: "outer-exits", lacks: target.OuterExits, function: flow.ReplaceOuterExits},
	{name: "nested-locals", lacks: target.NestedLocals, needs: []string{"for-loops"}, function: flow.GatherLocals},
	{
		name: "late-declarations", lacks: target.UninitialisedLocals, needs: []string{"switches"},
		function: flow.DeclareLate,
	},
	{
		name: "initial-values", lacks: target.UninitialisedLocals, needs: []string{"switches"},
		function: flow.InitialiseLocals,
	},
	{
		name: "parts", lacks: target.LargeFunctions, needs: []string{
			"computed-gotos", "effects", "block-exits", "nested-locals",
		}, program: flow.SplitLargeFunctions,
	},

	// Modules.
	{name: "interfaces", lacks: target.CyclicInterfaces, program: modules.UntangleInterfaces},

	// Spelling.
	{name: "casts", lacks: target.EffectsInExpressions, expr: data.WithoutNeedlessCasts},
	{
		name: "leading-declarations", lacks: target.LateDeclarations, needs: []string{"effects"},
		function: each(flow.DeclareFirst),
	},
	{
		name: "exact-constants", lacks: target.RoundedConstants, needs: []string{"switches"},
		program: whole(exact.FoldData), function: each(exact.FoldBody),
	},

	// Decisions for the printer: these rest on the facts, and leave them true.
	{name: "facts", program: settle},
	{
		name: "mutability", lacks: target.LooseTypes,
		program: whole(strict.MarkGlobals), function: each(strict.MarkLocals),
	},
	{
		name: "retype", lacks: target.LooseTypes, needs: []string{"mutability"},
		program: whole(strict.RetypeData), function: each(strict.RetypeBody),
	},
	{name: "wrapping", lacks: target.LooseTypes, function: markWrapping},
	{name: "unsafe", lacks: target.UnmarkedHazards, needs: []string{"retype"}, program: whole(safety.Mark)},
}

func refreshSummaries(l *pass.Lowering) { l.Effects = effects.Summarise(l.Program) }

// markWrapping leaves a program alone, since its own manifest turns overflow checks off.
func markWrapping(l *pass.Lowering, f *ir.Func) {
	if l.Program.Kind != ir.Executable {
		strict.MarkWrapping(f, l.SignedWraps || f.Module == l.Program.Support)
	}
}

// settle drops the helpers that nothing uses, and brings the facts up to date.
func settle(l *pass.Lowering) {
	infer.Prune(l.Program)
	infer.Facts(l.Program)
}

func whole(step func(*ir.Program)) func(*pass.Lowering) {
	return func(l *pass.Lowering) { step(l.Program) }
}

func each(step func(*ir.Func)) func(*pass.Lowering, *ir.Func) {
	return func(_ *pass.Lowering, f *ir.Func) { step(f) }
}
