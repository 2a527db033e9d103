package lower

import (
	"xlate/semantic/analysis"
	"xlate/semantic/analysis/effects"
	"xlate/semantic/analysis/holders"
	"xlate/semantic/infer"
	"xlate/semantic/infer/callbacks"
	"xlate/semantic/infer/enums"
	"xlate/semantic/infer/indexes"
	"xlate/semantic/infer/widths"
	"xlate/semantic/ir"
	"xlate/semantic/lower/calls"
	"xlate/semantic/lower/data"
	"xlate/semantic/lower/exact"
	"xlate/semantic/lower/flow"
	"xlate/semantic/lower/memory"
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
	// removes holds the features that are gone after the pass, and stay so, if the target lacks them. helps holds
	// others whose lack also selects the pass. With none of either, it always runs.
	removes, helps target.Feature
	// requires holds the features that must be gone before the pass, if the target lacks them.
	requires target.Feature
	// asks lists the analyses that must be up to date for the pass, and keeps those that still are after it.
	asks, keeps []analysis.Any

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
	{name: "order-warnings", asks: ofEffects, keeps: ofEffects, function: order.Warn},
	{name: "cleanups", on: cleanups, removes: target.CleanupAttribute, function: flow.CallCleanups},
	{name: "variable-arrays", on: variableArrays, removes: target.VariableArrays, program: data.FlattenArrays},
	{name: "flat-arrays", on: variableArrays, program: data.FlattenKeptArrays},
	{name: "flexible-members", on: flexibleValues, helps: target.UncheckedIndexing, program: data.SizeFlexibleMembers},
	{name: "prototypes", on: unprototypedCalls, removes: target.UnprototypedCalls, program: data.PrototypeCalls},
	{name: "variadics", removes: target.VariadicDefinitions, program: calls.Lower},
	{name: "resumed-frames", removes: target.ResumedFrames, function: memory.KeepLocalsInMemory},
	{name: "overflow-tests", on: overflowTests, removes: target.OverflowTests, program: data.LowerOverflowTests},
	{name: "atomics", on: atomicObjects, removes: target.AtomicObjects, function: data.LowerAtomics},
	{name: "literals", removes: target.CompoundLiterals, program: data.NameLiterals},
	{name: "simplify", helps: target.ImplicitConversions, expr: data.Simplified},
	{name: "constant-choices", helps: target.ConditionalExpressions, program: data.ChooseArms},

	// Loops and switches take the target's forms, so that every expression has a statement list to hoist into.
	{
		name: "switches", removes: target.FallThrough, helps: target.ComputedGoto, asks: ofEffects,
		keeps: ofEffects, function: flow.LowerSwitches,
	},
	{
		name: "computed-gotos", on: computedGotos, removes: target.ComputedGoto, requires: target.FallThrough,
		asks: ofEffects, program: flow.LowerComputedGotos,
	},
	{
		name: "for-loops", removes: target.GeneralFor, requires: target.CleanupAttribute, asks: ofEffects,
		keeps: ofEffects, function: flow.LowerForLoops,
	},
	{
		name: "countdowns", helps: target.EffectsInExpressions, requires: target.GeneralFor, keeps: ofEffects,
		function: flow.MoveStepsIntoLoops,
	},
	{name: "do-while", removes: target.DoWhile, keeps: ofEffects, function: flow.LowerDoWhile},

	// Effects: these see While, DoWhile, Counted, Match and Goto, and may add Break, Continue and Goto.
	{name: "order", on: otherOrder, asks: ofEffects, function: order.Fix},
	{
		name: "effects", removes: target.EffectsInExpressions | target.BlockExpressions | target.ConditionalExpressions,
		requires: target.CleanupAttribute | target.AtomicObjects | target.CompoundLiterals | target.GeneralFor,
		asks:     ofEffects, function: order.Hoist,
	},
	{name: "byte-order", removes: target.ByteOrder, requires: target.EffectsInExpressions, program: data.SwapBytes},
	{
		name: "volatile-bits", helps: target.LooseAlignment, requires: target.EffectsInExpressions,
		program: memory.SpellVolatileBits,
	},
	{
		name: "bit-fields", removes: target.BitFields, requires: target.EffectsInExpressions | target.ByteOrder,
		program: data.LowerBitFields,
	},
	{
		name: "complex", on: complexNumbers, removes: target.ComplexNumbers, requires: target.EffectsInExpressions,
		program: data.LowerComplexNumbers,
	},
	// Padding between bit-fields would change the units in which they are stored.
	{name: "padding", removes: target.ImplicitPadding, requires: target.BitFields, program: data.PadRecords},
	{name: "indexing", removes: target.UncheckedIndexing, expr: data.CheckedIndexing},
	{name: "loose-accesses", removes: target.LooseAlignment, program: memory.PackLooseAccesses},
	{name: "leaves", helps: target.CyclicInterfaces, program: inlineLeaves},
	{name: "inlines", helps: target.LateInlining, program: whole(data.FlattenInlines)},
	{name: "constants", removes: target.LenientConstants, program: data.TameConstants},
	{name: "truncation", removes: target.WrappingTruncation, program: data.TruncateLikeGCC},
	{
		name: "quads", removes: target.QuadFloats, requires: target.ComplexNumbers,
		program: calls.LowerQuads,
	},
	{
		name: "loose-floats", helps: target.AnyAlignment, requires: target.EffectsInExpressions,
		program: memory.CopyLooseFloats,
	},
	{
		name: "loop-guards", helps: target.ExclusiveRanges, requires: target.EffectsInExpressions, asks: ofHolders,
		keeps: ofHolders, program: flow.DropLoopGuards,
	},
	{
		name: "characters", helps: target.ImplicitConversions, requires: target.EffectsInExpressions, asks: ofHolders,
		keeps: ofHolders, program: inferCharacters,
	},
	{
		name: "tidy", helps: target.ImplicitConversions, keeps: ofHolders, expr: data.Simplified,
		function: data.JoinTemporaries,
	},
	{
		name: "index-types", helps: target.LooseTypes, requires: target.EffectsInExpressions, asks: ofHolders,
		program: inferIndexes,
	},
	{name: "clearing", removes: target.ClearedPadding, program: data.ClearPadding},
	{name: "chains", removes: target.LongChains, function: flow.FlattenChains},
	{name: "results", removes: target.SeparateResults, function: memory.SeparateResults},
	{name: "unions", removes: target.PlainMemory, program: memory.ExposeUnions},
	{name: "parameters", removes: target.AssignableParameters, function: data.CopyParameters},
	{
		name: "static-locals", removes: target.StaticLocals, requires: target.ComputedGoto,
		program: data.LiftStaticLocals,
	},
	{
		name: "realign", removes: target.AnyAlignment, requires: target.StaticLocals,
		program: memory.RealignStatics,
	},
	{name: "start-up-sections", helps: target.StartUpSections, program: modules.RefuseStartUpSections},
	{
		name: "sections", removes: target.NamedSections, requires: target.StaticLocals,
		program: modules.GatherSections,
	},
	{name: "weak-imports", removes: target.WeakImports, program: modules.AddressWeakImports},
	{name: "static-values", program: data.DeferStaticValues},
	{
		name: "aggregates", removes: target.AggregateValues,
		requires: target.EffectsInExpressions | target.StaticLocals, program: data.StoreAggregates,
	},

	// Jumps and locals.
	{
		name: "set-jumps", on: setJumps, removes: target.ReturnsTwice,
		requires: target.ComputedGoto | target.GeneralFor | target.DoWhile, program: flow.LowerSetJumps,
	},
	{
		name: "inward-jumps", removes: target.JumpsInward, helps: target.Goto,
		requires: target.ComputedGoto | target.GeneralFor, program: flow.LowerInwardJumps,
	},
	{name: "gotos", removes: target.Goto, requires: target.JumpsInward, program: flow.LowerGotos},
	{name: "endings", removes: target.FallingOffTheEnd, requires: target.FallThrough, function: flow.EndWithReturn},
	{name: "tidy-exits", helps: target.GeneralFor | target.DoWhile | target.Goto, function: flow.TidyExits},
	{name: "continues", removes: target.Continue, function: flow.ReplaceContinues},
	{name: "block-exits", removes: target.BlockExits, function: flow.ReplaceBlockExits},
	{name: "outer-exits", removes: target.OuterExits, function: flow.ReplaceOuterExits},
	{name: "loop-exits", helps: target.BlockExits, function: gotosToExits},
	{
		// A variable array cannot move above the code that computes its length.
		name: "nested-locals", removes: target.NestedLocals, requires: target.GeneralFor | target.VariableArrays,
		function: flow.GatherLocals,
	},
	{
		name: "late-declarations", helps: target.UninitialisedLocals, requires: target.FallThrough,
		function: flow.DeclareLate,
	},
	{
		name: "initial-values", removes: target.UninitialisedLocals, requires: target.FallThrough,
		function: flow.InitialiseLocals,
	},
	{
		name: "parts", removes: target.LargeFunctions,
		requires: target.ComputedGoto | target.EffectsInExpressions | target.BlockExits | target.NestedLocals,
		program:  flow.SplitLargeFunctions,
	},
	{
		name: "enums", helps: target.ImplicitConversions, requires: target.EffectsInExpressions | target.FallThrough,
		program: whole(enums.Close),
	},
	{
		name: "flags", helps: target.ImplicitConversions, requires: target.EffectsInExpressions | target.FallThrough,
		program: distinguishFlags,
	},
	{
		name: "constant-types", helps: target.LooseTypes, requires: target.EffectsInExpressions | target.FallThrough,
		program: whole(widths.RetypeConstants),
	},

	// Modules.
	{name: "assembly", removes: target.AssemblyStatements, program: modules.DefineAssembly},
	{name: "modes", program: passByMode},
	{name: "headers", removes: target.LateInlining, program: whole(modules.DetachHeaders)},
	{name: "interfaces", removes: target.CyclicInterfaces, program: modules.UntangleInterfaces},

	// Spelling.
	{name: "casts", helps: target.ImplicitConversions, expr: data.WithoutNeedlessCasts},
	{name: "temporaries", helps: target.LateDeclarations, function: each(flow.LiftTemporaries)},
	{
		// A declaration that moves up would take its cleanup to exits that come before it.
		name: "leading-declarations", removes: target.LateDeclarations, requires: target.CleanupAttribute,
		function: each(flow.DeclareFirst),
	},
	{
		name: "exact-constants", removes: target.RoundedConstants, program: whole(exact.FoldData),
		function: each(exact.FoldBody),
	},

	// Decisions for the printer: these rest on the facts, and leave them true.
	{name: pointersPass, helps: target.UnmarkedHazards, program: provePointers},
	{name: "unset-memory", helps: target.PlainMemory, program: memory.HideUnsetMemory},
	{name: "callbacks", helps: target.UnmarkedHazards, program: whole(callbacks.MarkNeverNull)},
	{name: "widths", helps: target.LooseTypes, expr: widths.Fitted},
	{name: "facts", program: settle},
	{name: "variables", helps: target.RoundedConstants, function: each(exact.MarkVariables)},
	{
		name: "mutability", helps: target.LooseTypes, program: whole(strict.MarkGlobals),
		function: each(strict.MarkLocals),
	},
	{name: "retype", removes: target.LooseTypes, program: whole(strict.RetypeData), function: each(strict.RetypeBody)},
	{name: "wrapping", helps: target.LooseTypes, requires: target.LooseTypes, function: markWrapping},
	{name: "unsafe", removes: target.UnmarkedHazards, requires: target.LooseTypes, program: whole(safety.Mark)},
}

// removedEarlier holds the features that folding and inference never give to a target that lacks them.
const removedEarlier = target.Preprocessor | target.References

var (
	ofEffects = []analysis.Any{effects.Analysis}
	ofHolders = []analysis.Any{holders.Analysis}
)

// inferCharacters takes bytes for the characters of a language that has no char of C's.
func inferCharacters(l *pass.Lowering) {
	character := ir.PlainChar
	if !l.Target.Has(target.LooseTypes) {
		character = ir.UChar
	}
	widths.RetypeCharacters(l.Program, holders.Analysis.Of(l.Analyses), character)
}

// inferIndexes trusts counters only in a program: in a library, an unsigned one would have to say that it wraps.
func inferIndexes(l *pass.Lowering) {
	trusts := l.Program.Kind == ir.Executable && !l.SignedWraps
	indexes.Infer(l.Program, holders.Analysis.Of(l.Analyses), trusts, l.Workers)
}

func distinguishFlags(l *pass.Lowering) {
	if l.Target.FlagTypes {
		enums.Distinguish(l.Program)
	}
}

func inlineLeaves(l *pass.Lowering) { data.InlineLeaves(l.Program, l.Target.Has(target.LateInlining)) }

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

func gotosToExits(l *pass.Lowering, f *ir.Func) {
	flow.GotosToExits(f, !l.Target.Has(target.OuterExits))
}
