// Package ada prints a program as a GNAT project, with a package for each of its files.
//
// Each declaration is printed on its own, as an item that records which other items it names (items.go). What C
// leaves unnamed, such as pointer types and their operators, becomes an item when it is first asked for (types.go,
// helpers.go, runtime.go). The needs then decide what stands in a specification and what in a body, in which order
// (package decls), and under which with clauses (packages.go).
package ada

import (
	"xlate/backends"
	"xlate/naming"
	"xlate/semantic/ir"
	"xlate/semantic/target"
	"xlate/support/diag"
)

// Generator is the Ada target.
type Generator struct{}

// Name implements backends.Generator.
func (Generator) Name() string { return "ada" }

// Target implements backends.Generator.
func (Generator) Target() target.Target {
	return target.Target{
		Lacks: target.EffectsInExpressions | target.BlockExpressions | target.CompoundLiterals | target.AtomicObjects |
			target.ImplicitConversions | target.LenientConstants | target.WrappingTruncation | target.LongChains |
			target.UncheckedIndexing | target.VariadicDefinitions | target.ComplexNumbers | target.OverflowTests |
			target.UnprototypedCalls | target.AssignableParameters | target.StaticLocals | target.CleanupAttribute |
			target.FallThrough | target.GeneralFor | target.ExclusiveRanges | target.DoWhile | target.JumpsInward |
			target.LooseAlignment | target.SeparateResults | target.ResumedFrames | target.QuadFloats |
			target.ClearedPadding | target.ComputedGoto | target.BlockExits | target.Continue |
			target.FallingOffTheEnd | target.CyclicInterfaces | target.Preprocessor | target.AssemblyStatements |
			target.Vectors | target.Intrinsics | target.ByteOrder | target.Aliases | target.StartUpSections |
			target.LateDeclarations | target.RoundedConstants,
		Says: canSay, HasIntrinsic: hasIntrinsic,
		StaticValue: func(v *ir.Var, e ir.Expr) bool {
			return !v.ThreadLocal || ir.IsZero(e) || ir.IsArithmetic(e.Type()) || ir.IsArray(e.Type())
		},
		// A specification that named another's subprogram could close a cycle.
		Constant: func(e ir.Expr) bool {
			return !holdsWhere(e, func(ref *ir.FuncRef) bool { return !ref.Func.System })
		},
		FixedArguments: true, CostlyPointers: true, DistinctSize: true, IndexesOnlyArrays: true, FlagTypes: true,
		Prints: canPrint,
	}
}

// Build implements backends.Generator.
func (Generator) Build(name string, kind ir.ProgramKind) backends.Build {
	artifact := map[ir.ProgramKind]string{
		ir.Executable: "bin/" + name, ir.Library: "lib/" + backends.LibraryFile(name),
	}[kind]
	return backends.Build{
		Command: []string{"gprbuild", "-p"}, Artifact: artifact,
		Quick: []string{"gprbuild", "-p", "-q", "-XMODE=debug"}, QuickArtifact: artifact,
		Install: "install GNAT and gprbuild; on Debian, apt-get install gnat gprbuild",
	}
}

// project is the state of one translation.
type project struct {
	program *ir.Program
	options backends.Options
	diags   *diag.List
	*survey

	names     *naming.Names
	unitNames map[string]bool // in lower case
	units     []*unit         // a specification needs only those of earlier units
	runtime   *unit
	unitOf    map[*ir.Module]*unit
	partOf    map[*unit]*ir.Part  // in a workspace
	firstUser map[*shape]*ir.Part // of each function type there
	items     map[ir.Symbol]*item
	helpers   map[any]*item
	shapes    shapes
	ownNames  map[*unit]map[string]bool // what each declares, in lower case
	// expressions holds the definitions that may replace their declaration, if all that they need is at hand there.
	expressions map[*item]bool
	overloaded  map[*item]bool // the program's subprograms that share their name
	aliased     aliased
	textForms   map[*ir.Func][]*textForm
	starts      bool // it has constructors or destructors
}

// Generate implements backends.Generator.
func (Generator) Generate(program *ir.Program, options backends.Options, diags *diag.List) backends.Output {
	g := &project{
		program: program, options: options, diags: diags, survey: surveyProgram(program),
		unitOf: map[*ir.Module]*unit{}, items: map[ir.Symbol]*item{}, helpers: map[any]*item{}, shapes: shapes{},
		ownNames: map[*unit]map[string]bool{}, expressions: map[*item]bool{}, overloaded: map[*item]bool{},
	}
	g.assignNames()
	g.makeUnits()
	g.findParts()
	g.findTextForms()
	g.findAliased()
	g.platformCheck()
	g.placeCallbackTypes()
	if program.Kind != ir.Bindings {
		g.placeLocalCallbackTypes()
	}
	g.printDeclarations()
	if program.Workspace != nil {
		return g.workspace()
	}
	start := g.printStart()
	g.publish()
	out := g.packages()
	out.Files = append(append(out.Files, start...), g.projectFile())
	out.Files = append(out.Files, g.hiddenSymbols()...)
	out.Files = append(out.Files, g.restrictions()...)
	out.Files = g.bindingFiles(out.Files)
	out.NameOf = g.names.Of
	return out
}
