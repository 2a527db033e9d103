package ir

import "xlate/support/source"

// Decl is one item of a module: a declaration, an #include, or comments that stand alone.
type Decl struct {
	Pos source.Pos // where it stands in its file; for a declaration made by a macro, at the invocation
	// Symbol is a *Var, *Func, *Const, *Typedef, *Record, *Enum or *Macro, or nil.
	Symbol Symbol
	// Defines is false for a prototype, an extern or tentative declaration, or `struct s;`. After linking,
	// every module-level symbol has exactly one Decl that Defines it, in its Module; that of an imported
	// function or variable or of an opaque record is its first declaration. Only C prints the other ones,
	// but every target prints their comments.
	Defines  bool
	Include  *Include
	Comments Comments
}

// Include is an #include line of an own file.
type Include struct {
	Spelled string
	File    *source.File
	Own     bool
}

// Unit is one translation unit before linking. It shares no symbol with other units.
type Unit struct {
	Main   *source.File
	Own    []*source.File
	Header bool // Main is a header, to be bound
	// Decls is in reading order, with the system declarations that own code needs and all own macros.
	// A record or enum comes before the declaration that holds its definition. Every symbol has a Decl, and
	// a function or variable that the unit defines, if only tentatively, has exactly one that Defines it.
	Decls  []*Decl
	Macros []*Macro // the own ones, and the others that own code invokes
	Loose
}

// Loose holds the expressions that no declaration's tree reaches.
type Loose struct {
	Bounds []*Array // every array type that has a LenExpr
	// Dropped holds expressions with macro invocations whose value alone was kept, or nothing: designators,
	// bit-field widths, static assertions, typeof operands and the like. macro.Fold empties it.
	Dropped []Expr
}

// ProgramKind says what a translation builds.
type ProgramKind uint8

// The kinds of program.
const (
	Executable ProgramKind = iota
	Library
	Bindings
)

// Program is the whole input after linking:
//
//   - External functions and variables are one symbol each. So are the types, enumerators, macros and static
//     functions and constant static variables that units got, alike, from one header; where a header expands
//     differently there is a variant of each. A mutable static variable stays one per unit.
//   - An incomplete record is the program's complete record of that tag, when there is exactly one.
//   - Where a declaration disagreed with the definition, or had no prototype, uses are converted, so the tree
//     verifies. Calls that cannot be converted go through a cast function pointer.
//   - Every symbol has a Name. Modules hold each declaration and comment once, in the order of their file.
//   - A file that is included inside a declaration, such as an X-macro list, has no module.
type Program struct {
	// Freestanding says that it counts on no C library, so its translation may use no heap and no streams either.
	Freestanding bool
	Kind         ProgramKind
	Modules      []*Module // in an order that does not depend on that of the inputs; System comes first
	System       *Module   // "libc": the system declarations that the program uses, and no others
	Support      *Module   // the helpers that lowering adds, or nil
	Main         *Func     // nil in a workspace of several products, whose Kind is Library
	// Workspace is set if the program holds a whole build.
	Workspace *Workspace
	// API holds the headers that say what clients may use, and the own ones that those include. It is nil when none
	// was given. Then clients may use every Exported symbol, and every member of every record.
	API     map[*source.File]bool
	Macros  []*Macro
	Binding Binding
	Loose
}

// Module is one source file or own header, or the system module.
type Module struct {
	Name   string       // a wish, such as "inflate"; not yet unique or legal
	File   *source.File // nil for a module that xlate adds
	Header bool
	Part   *Part // in a workspace, once it is lowered
	Decls  []*Decl
}

// Add appends the definition of a new module-level symbol.
func (m *Module) Add(s Symbol) {
	s.Info().Module = m
	m.Decls = append(m.Decls, &Decl{Pos: s.Info().Pos, Symbol: s, Defines: true, Comments: Comments{BlankBefore: true}})
}

// Symbols yields the symbols that the module defines, in order.
func (m *Module) Symbols(yield func(Symbol) bool) {
	for _, d := range m.Decls {
		if d.Defines && d.Symbol != nil && !yield(d.Symbol) {
			return
		}
	}
}

// Symbols yields every module-level symbol once.
func (p *Program) Symbols(yield func(Symbol) bool) {
	for _, m := range p.Modules {
		for s := range m.Symbols {
			if !yield(s) {
				return
			}
		}
	}
}

// Funcs yields every function that has a body.
func (p *Program) Funcs(yield func(*Func) bool) {
	for s := range p.Symbols {
		if f, ok := s.(*Func); ok && f.Body != nil && !yield(f) {
			return
		}
	}
}
