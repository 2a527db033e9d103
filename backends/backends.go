// Package backends defines what a target language must provide. The generators are its subpackages, and
// backends/registry lists them.
package backends

import (
	"xlate/naming"
	"xlate/semantic/ir"
	"xlate/semantic/target"
	"xlate/support/diag"
	"xlate/support/source"
)

// Generator turns a lowered program into a project in one language.
type Generator interface {
	// Name is the value of --target.
	Name() string
	// Target says which lowerings the language needs.
	Target() target.Target
	// Generate names and prints the program. It reports what it cannot express to diags.
	Generate(p *ir.Program, options Options, diags *diag.List) Output
	// Build says how the project is built.
	Build(name string, kind ir.ProgramKind) Build
	// BuildWorkspace says how a workspace is built, and where that leaves one of its products.
	BuildWorkspace(product *ir.Product) Build
}

// Options are the user's choices for one translation.
type Options struct {
	Name          string // of the program or library; any text that is a file name
	NameIsGiven   bool   // the user chose it
	Namespace     string // under which bindings stand, if any
	Libs, LibDirs []string
	LineWidth     int
	Renames       map[string]string // C name to the name to print
	NativeNames   bool              // names take the language's own casing
	Workers       int
	Headers       *Headers
	Kept          []CSource // the files of the functions that stay in C, which the project must compile and link
	// Owners gives the unit that compiled each function and variable which an included file defines.
	Owners       map[ir.Symbol]*source.File
	UnsignedChar map[*source.File]bool // by unit
}

// Casing gives the language's own casing if the user asks for it, and else C's.
func (o Options) Casing(native naming.Casing) naming.Casing {
	if o.NativeNames {
		return native
	}
	return naming.Casing{}
}

// CSource is a file of C in a project in another language.
type CSource struct {
	Path  string
	Flags []string
}

// Output is a whole project.
type Output struct {
	Files  []File
	Places []Place
	// NameOf gives the printed name of a module or a symbol, members and enumerators included.
	NameOf func(key any) string
}

// File is one output file.
type File struct {
	Path string // relative, with slashes
	Text string
}

// Place says where a module-level symbol was printed, and under which name, for the report.
type Place struct {
	Symbol ir.Symbol
	Name   string
	Path   string
	Line   int
}

// Build describes how to build a project, in its folder.
type Build struct {
	Command  []string
	Artifact string // the executable or shared library, relative to the folder; empty for bindings
	// Quick builds the same program with the least compile time, leaving it at QuickArtifact.
	Quick         []string
	QuickArtifact string
	Install       string // how to get the toolchain
	// Unquotable holds the characters that the toolchain garbles when it is given the folder's path.
	Unquotable string
}

// LibraryFile names the file that a library is built as. Without an operating system nothing could load a shared one.
func LibraryFile(name string) string {
	if ir.Platform.Bare {
		return "lib" + name + ".a"
	}
	return "lib" + name + ".so"
}
