package ir

// Workspace divides a program that holds a whole build. Each file is in it once, however many products link it.
type Workspace struct {
	Parts    []*Part // each after those that it uses; the first holds System and the runtime
	Products []*Product
	// Owners gives the part of each definition that stays in a header of another part, as it does only in C.
	Owners map[Symbol]*Part
}

// Part is a group of modules that is compiled once: a library, what several products share, or a product's own code.
type Part struct {
	Name    string   // an identifier, unique in any case
	Product *Product // of a product's own code, which no other part uses
	Uses    []*Part  // directly or not, in the workspace's order
	// Common says that every later part may use it.
	Common bool
	Kept   []*Kept
}

// Product is a program or a library that the workspace builds.
type Product struct {
	Name    string // a file name, unique among the products of its kind; a library's has neither "lib" nor a suffix
	Kind    ProgramKind
	Main    *Func
	Own     *Part
	Parts   []*Part   // all that it links, Own last
	Modules []*Module // those that the linker would have taken; they bring in the others that they use
	Kept    []*Kept

	Libs, LibDirs []string
	LinkOptions   []string // for the linker itself

	// Of a library:
	Soname   string // the name under which clients look for it
	Static   bool   // the build made an archive of it
	Exports  []string
	Private  []string // the other names that it defines
	Versions []Version
}

// Version is a node of a version script.
type Version struct {
	Name             string
	Parents, Symbols []string
}

// Kept is an object file that is not translated. It has either a Source or Data.
type Kept struct {
	Name    string   // an identifier, unique in the workspace
	Source  string   // absolute, unless Extracted
	Flags   []string // they hold in any folder
	HasMain bool     // which must be compiled under the link name KeptMain
	Data    []byte
	// Extracted says that xlate wrote the Source, of functions that the target cannot say. Its path starts in the
	// workspace's folder kept.
	Extracted bool
}

// KeptMain is the link name of a main that stays C. A translated main calls it, once the target's runtime has started.
const KeptMain = "xlate_kept_main"

// IsMain tells whether s is the main of the program, or of one of its workspace's products.
func (p *Program) IsMain(s Symbol) bool {
	f, ok := s.(*Func)
	if p.Workspace == nil || !ok {
		return ok && f == p.Main
	}
	return f.External && f.Defined && f.LinkName == "main"
}

// OwnPartOf gives the part of a module-level symbol that belongs to one product alone, and otherwise nil.
func (p *Program) OwnPartOf(s Symbol) *Part {
	if p.Workspace == nil {
		return nil
	}
	part := p.Workspace.Owners[s]
	if part == nil {
		part = s.Info().Module.Part
	}
	if part.Product == nil {
		return nil
	}
	return part
}
