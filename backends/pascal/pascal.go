// Package pascal prints a program for Free Pascal, with a unit for each of its files.
//
// Each declaration is printed on its own, as an item that records which other items it names (items.go). Pointer
// and procedure types, which Pascal wants named, become items when they are first asked for (types.go). The needs
// then decide what stands in an interface and what in an implementation, in which order, and what each uses (units.go).
package pascal

import (
	"slices"
	"strings"
	"unicode"

	"xlate/backends"
	"xlate/naming"
	"xlate/semantic/ir"
	"xlate/semantic/target"
	"xlate/support/diag"
	"xlate/support/source"
)

// Generator is the Pascal target.
type Generator struct{}

// Name implements backends.Generator.
func (Generator) Name() string { return "pascal" }

// Target implements backends.Generator.
func (Generator) Target() target.Target {
	return target.Target{
		Lacks: target.EffectsInExpressions | target.BlockExpressions | target.ConditionalExpressions |
			target.CompoundLiterals | target.UncheckedIndexing | target.BitFields | target.VariadicDefinitions |
			target.VariableArrays | target.ComplexNumbers | target.OverflowTests | target.UnprototypedCalls |
			target.StaticLocals | target.AggregateValues | target.CleanupAttribute | target.FallThrough |
			target.GeneralFor | target.ExclusiveRanges | target.ComputedGoto | target.BlockExits | target.OuterExits |
			target.ExactPassing | target.LooseAlignment | target.AnyAlignment | target.SeparateResults |
			target.ClearedPadding | target.AtomicObjects | target.ImplicitConversions | target.LenientConstants |
			target.WrappingTruncation | target.LongChains | target.ResumedFrames | target.QuadFloats |
			target.FallingOffTheEnd | target.NestedLocals | target.CyclicInterfaces | target.LargeFunctions |
			target.LateInlining | target.Preprocessor | target.AssemblyStatements | target.Vectors | target.Intrinsics |
			target.ByteOrder | target.Aliases | target.StartUpSections | target.NamedSections,
		MaxSize:     60_000, // the compiler has 65,535 virtual registers for a routine, and a node rarely takes one
		Says:        canSay,
		StaticValue: isStaticValue,
		Constant:    isConstant,
		Prints:      canPrint,
		Streams:     target.Streams{Errors: true},
	}
}

// Build implements backends.Generator.
func (Generator) Build(name string, kind ir.ProgramKind) backends.Build {
	name = linkable(name)
	artifact := map[ir.ProgramKind]string{ir.Executable: name, ir.Library: "lib" + name + ".so"}[kind]
	return backends.Build{
		Command: []string{"fpc", "-O2", programPath(name, kind)}, Artifact: artifact,
		Quick: []string{"fpc", "-v0e", programPath(name, kind)}, QuickArtifact: artifact,
		Install:    "install Free Pascal 3.2 or later; on Debian, apt-get install fp-compiler",
		Unquotable: `"\;`,
	}
}

// linkable replaces what the compiler cannot pass to the linker in a file's name.
var linkable = strings.NewReplacer(`"`, "_", `\`, "_").Replace

// programPath names the project's main file. That of bindings only checks that they build, and leaves the plain
// name to their unit, whose object file it would otherwise overwrite.
func programPath(name string, kind ir.ProgramKind) string {
	name = linkable(name)
	if kind == ir.Bindings {
		return name + "_check.lpr"
	}
	return name + ".lpr"
}

// project is the state of one translation.
type project struct {
	program *ir.Program
	options backends.Options
	diags   *diag.List

	names      *naming.Names
	free       *naming.Scope // tells which of the system unit's names the program leaves visible
	split      map[*ir.Var]bool
	aliases    map[*ir.Func][]*ir.Func
	prototypes map[ir.Symbol][]*ir.Decl
	layouts    map[*ir.Record]*recordLayout
	notInlined map[*ir.Func]bool
	asserts    bool // it calls Assert

	units   []*unit // an interface needs only those of earlier units
	runtime *unit
	unitOf  map[*ir.Module]*unit
	items   map[ir.Symbol]*item
	helpers map[any]*item
}

// Generate implements backends.Generator.
func (Generator) Generate(program *ir.Program, options backends.Options, diags *diag.List) backends.Output {
	g := &project{
		program: program, options: options, diags: diags, aliases: backends.Aliases(program),
		split: backends.SplitVariables(program), prototypes: backends.PrototypeComments(program),
		layouts:    map[*ir.Record]*recordLayout{},
		notInlined: unfitToInline(program),
		unitOf:     map[*ir.Module]*unit{}, items: map[ir.Symbol]*item{}, helpers: map[any]*item{},
	}
	if ir.Platform.Bare {
		diags.Errorf(source.Pos{}, "Pascal needs an operating system, and %s has none", ir.Platform.Name)
		return backends.Output{}
	}
	g.assignNames()
	g.makeUnits()
	g.printDeclarations()
	if program.Workspace != nil {
		return g.workspace()
	}
	start := g.printStart()
	g.publish()
	out := g.writeUnits()
	out.Files, out.NameOf = append(out.Files, g.programFile(start)), g.names.Of
	out.Files = g.bindingFiles(slices.Concat(out.Files, g.threadFiles(), g.keptFiles()))
	return out
}

// keywords holds the reserved words, and those that the parser would take for a directive after a declaration.
var keywords = strings.Fields(
	`and array as asm begin bitpacked case class const constref constructor cppclass destructor
	dispinterface div do downto else end except exports file finalization finally for function goto if implementation
	in inherited initialization inline interface is label library mod nil not object of on operator or otherwise out
	packed procedure program property raise record repeat resourcestring self set shl shr specialize string then
	threadvar to try type unit until uses var while with xor generic absolute cvar external weakexternal public export
	deprecated platform experimental unimplemented section static`)

// alwaysNeeded are the predefined names that printed code may use anywhere.
var alwaysNeeded = strings.Fields(
	`System Result True False Boolean Char Int8 UInt8 Int16 UInt16 Int32 UInt32 Int64 UInt64
	Single Double CExtended Pointer Exit Break Continue Inc Dec`)

// rtlUnits are those that a program may use without naming them.
var rtlUnits = strings.Fields(`objpas fpintres si_prc si_c si_dll si_g ctypes cthreads cmem unixtype baseunix unix initc
	errors syscall unixutil dl strings ` + threadsUnit)

const runtimeName = "c_runtime"

// longestName keeps the compiler's symbols, which also hold the unit's name, apart.
const longestName = 120

var casing = naming.Casing{
	Types:     func(name string) string { return "T" + naming.Camel(strings.TrimSuffix(name, "_t")) },
	Constants: naming.Camel, Statics: naming.Camel, Others: naming.Camel,
}

// stem gives a type's name without the T of Pascal's own casing, for the names that are made from it.
func (g *project) stem(typeName string) string {
	rest := strings.TrimPrefix(typeName, "T")
	if g.options.NativeNames && rest != "" && unicode.IsUpper(rune(rest[0])) {
		return rest
	}
	return typeName
}

// keywordEscape lets a keyword be a name.
const keywordEscape = "&"

func legal(name string) string {
	word, escaped := strings.CutPrefix(name, keywordEscape)
	if escaped {
		return keywordEscape + legal(word)
	}
	name = naming.Identifier(name)
	return name[:min(len(name), longestName)]
}

func secondName(s ir.Symbol, name string) string {
	if _, isType := s.(ir.Type); isType {
		return "T" + name
	}
	if slices.Contains(escapable, strings.ToLower(name)) {
		return keywordEscape + name
	}
	return name + naming.Role(s)
}

// escapable leaves out the keyword that is also a variable.
var escapable = slices.DeleteFunc(slices.Clone(keywords), func(word string) bool { return word == "self" })

func (g *project) assignNames() {
	reserved := slices.Concat(keywords, alwaysNeeded, predefinedPointers(), runtimeNames())
	if g.program.Kind == ir.Bindings {
		reserved = append(reserved, foreignTypeNames()...)
	}
	shown := backends.ShownConstants(g.program)
	options := naming.Options{
		Rules:           naming.Rules{IgnoreCase: true, Reserved: reserved, Legalize: legal},
		Casing:          g.options.Casing(casing),
		Renames:         g.options.Renames,
		ModuleSuffix:    "_c",
		ReservedModules: append([]string{runtimeName, g.programName()}, rtlUnits...),
		ModuleName:      strings.ToLower,
		BlockScopes:     true, Overloads: true, FieldsHide: true,
		Public: func(s ir.Symbol) bool { return shown[s] || backends.IsShown(s) },
	}
	if g.program.Kind != ir.Bindings { // whose names their users have written down
		options.SecondName, options.Qualifies = secondName, true
	}
	g.names = naming.Assign(g.program, options)
	g.free = g.names.Scope()
}

// programName names the program or library. Bindings leave the name to their unit.
func (g *project) programName() string {
	name := legal(g.options.Name)
	folded := strings.ToLower(name)
	if g.program.Kind == ir.Bindings || slices.Contains(keywords, folded) || slices.Contains(rtlUnits, folded) ||
		folded == "system" {
		return name + "_program"
	}
	return name
}

// system names a routine of the system unit, which the program may have hidden.
func (g *project) system(name string) string {
	if g.free.Free(name) {
		return name
	}
	return "System." + name
}
