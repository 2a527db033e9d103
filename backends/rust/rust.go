// Package rust prints a program as a Cargo project for stable Rust, with a module for each file.
//
// It spells what semantic/strict and semantic/safety have decided. The modules are written first (module.go), and then
// the manifest, the crate root and the parts of the runtime that were used.
package rust

import (
	"xlate/backends"
	"xlate/naming"
	"xlate/semantic/ir"
	"xlate/semantic/macro"
	"xlate/semantic/target"
	"xlate/support/diag"
)

// Generator is the Rust target.
type Generator struct{}

// Name implements backends.Generator.
func (Generator) Name() string { return "rust" }

// maxNesting stays well below the depth of labelled blocks at which rustc runs out of stack.
const maxNesting = 400

// Target implements backends.Generator.
func (Generator) Target() target.Target {
	return target.Target{
		Lacks: target.EffectsInExpressions | target.CompoundLiterals | target.UncheckedIndexing | target.BitFields |
			target.ImplicitPadding | target.VariadicDefinitions | target.VariableArrays | target.ComplexNumbers |
			target.OverflowTests | target.UnprototypedCalls | target.CleanupAttribute | target.FallThrough |
			target.GeneralFor | target.DoWhile | target.Goto | target.ComputedGoto | target.ReturnsTwice |
			target.AtomicObjects | target.ImplicitConversions | target.LenientConstants | target.WrappingTruncation |
			target.LongChains | target.LooseAlignment | target.PlainMemory | target.ResumedFrames |
			target.ClearedPadding | target.FallingOffTheEnd | target.UninitialisedLocals | target.Overloading |
			target.Preprocessor | target.AssemblyStatements | target.Vectors | target.ByteOrder | target.Aliases |
			target.StartUpSections | target.WeakImports | target.LooseTypes | target.UnmarkedHazards |
			target.Intrinsics,
		MaxNesting:      maxNesting,
		ChecksAlignment: true, StatementMacros: true, FlagTypes: true,
		Says: canSay, HasIntrinsic: hasIntrinsic,
		StaticValue: func(_ *ir.Var, e ir.Expr) bool { return isConstant(e) },
		Constant:    isConstant,
		LazyInlines: true,
		Prints:      func(*ir.PrintItem) bool { return true }, // what Rust's formats lack is left to snprintf
		Streams:     target.Streams{Errors: true, AtOnce: true, Flushes: true},
	}
}

// Build implements backends.Generator.
func (Generator) Build(name string, kind ir.ProgramKind) backends.Build {
	build := backends.Build{
		Command: []string{"cargo", "build", "--quiet", "--release", "--offline"},
		Quick: []string{
			"cargo", "build", "--quiet", "--offline", "--config", "profile.dev.debug=false", "--config",
			"profile.dev.incremental=false",
		},
		Install: "install Rust " + oldestRust + " or later, with cargo; rustup does that",
	}
	if file := map[ir.ProgramKind]string{
		ir.Executable: packageName(name), ir.Library: backends.LibraryFile(crateName(name)),
	}[kind]; file != "" {
		build.Artifact, build.QuickArtifact = "target/release/"+file, "target/debug/"+file
	}
	return build
}

// crate is what the printers of all modules share. It does not change while they run.
type crate struct {
	noStd   bool
	program *ir.Program
	options backends.Options
	diags   *diag.List
	names   *naming.Names
	sites   macro.Sites
	shapes  map[*ir.Record]*shape
	// compared holds the functions whose addresses the program tells apart.
	compared map[*ir.Func]bool
	generics map[*ir.Func]*ir.Func // see findGenerics
	emptied  map[*ir.Record]bool
	hidden   map[string]bool // the names of the prelude that the program has its own use for
	homonyms map[*ir.Module]map[string]bool
}

// Generate implements backends.Generator.
func (Generator) Generate(program *ir.Program, options backends.Options, diags *diag.List) backends.Output {
	c := &crate{program: program, options: options, diags: diags, compared: comparedFunctions(program)}
	c.noStd = program.Workspace == nil && c.canDoWithoutStd()
	c.assignNames()
	c.sites, c.generics = macro.SitesOf(program), findGenerics(program, c.names)
	c.findHiddenNames()
	c.findHomonyms()
	c.findEmptiedRecords()
	c.shapeRecords()
	printers := make([]*printer, len(program.Modules))
	for i, m := range program.Modules {
		printers[i] = newPrinter(c, m)
	}
	backends.Each(printers, options.Workers, (*printer).printModule)
	implementZeros(printers)
	c.linkItems(printers)
	backends.Each(printers, options.Workers, (*printer).finishModule)
	if program.Workspace != nil {
		return c.workspace(printers)
	}
	return c.output(printers)
}
