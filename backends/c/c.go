// Package c prints a program as modern C, in the files that it came from.
//
// Each declaration is printed first, on its own, which tells exactly what it needs (printer.go). Declarations are
// then given a file and a place in it where those needs are met (homes.go, order.go). That is nearly always where
// they stood, but a macro that became a function can no longer precede the types that it uses.
package c

import (
	"xlate/backends"
	"xlate/semantic/ir"
	"xlate/semantic/target"
	"xlate/support/diag"
)

// Generator is the C target.
type Generator struct{}

// Name implements backends.Generator.
func (Generator) Name() string { return "c" }

// Target implements backends.Generator.
func (Generator) Target() target.Target {
	return target.Target{
		Lacks: target.Overloading | target.TypedConstants | target.References,
	}
}

// Build implements backends.Generator.
func (Generator) Build(name string, kind ir.ProgramKind) backends.Build {
	artifact := map[ir.ProgramKind]string{ir.Executable: name, ir.Library: backends.LibraryFile(name)}[kind]
	return backends.Build{
		Command: []string{"make"}, Artifact: artifact,
		Quick: []string{"make", "CFLAGS=-O0 -pipe"}, QuickArtifact: artifact,
		Install: "install make and a C compiler; on Debian, apt-get install make gcc",
	}
}

// project is one attempt at printing a program.
type project struct {
	program *ir.Program
	options backends.Options
	system  *system
	*lessons
	*survey
	*names

	files      []*file
	scopes     []*scope // headers first, each after those that it may include
	support    *scope   // for what xlate adds
	shared     *scope   // for what several source files need of each other
	items      []*item
	definers   map[ir.Symbol]*item
	defines    map[*ir.Macro]*define
	nested     map[*ir.Record]*ir.Field // records that are defined inside the declaration of that field
	namedEnums map[*ir.Enum]bool

	restores       bool // printed text gets its fragments back
	definesSettled bool // no further macro gets a #define
}

// lessons are what only printing finds out. Learning one spoils the attempt; few programs need a second.
type lessons struct {
	tagged   map[*ir.Record]bool // anonymous records that the code must name
	clashing map[ir.Symbol]bool  // own symbols whose names a system header takes
	exposed  map[ir.Symbol]bool  // a source file's own symbols that the shared header shows to others
}

func (l *lessons) count() int { return len(l.tagged) + len(l.clashing) + len(l.exposed) }

// Generate implements backends.Generator.
func (Generator) Generate(program *ir.Program, options backends.Options, _ *diag.List) backends.Output {
	known := &lessons{tagged: map[*ir.Record]bool{}, clashing: map[ir.Symbol]bool{}, exposed: map[ir.Symbol]bool{}}
	system := newSystem(options.Headers)
	found := surveyProgram(program, system)
	for {
		before := known.count()
		g := &project{
			program: program, options: options, system: system, lessons: known, survey: found,
			definers: map[ir.Symbol]*item{}, defines: map[*ir.Macro]*define{}, namedEnums: map[*ir.Enum]bool{},
		}
		g.assignNames()
		g.findNested()
		g.makeItems()
		g.printItems()
		g.chooseHomes()
		for _, s := range g.scopes {
			g.order(s)
		}
		g.findClashes()
		if known.count() == before {
			return g.output()
		}
	}
}
