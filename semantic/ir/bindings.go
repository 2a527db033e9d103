package ir

// Binding says how the user has shaped a program of kind Bindings.
type Binding struct {
	// Namespace is the module that holds all the library's declarations, or nil. Its name is the user's choice, and
	// starts that of every other unit.
	Namespace *Module
	Prefixes  []string // those that the library's names drop
	Loader    *Loader  // nil when the client links to the library
}

// Loader stands for the code that opens a library at run time. A generator writes it in place of the module of Address.
type Loader struct {
	// Address takes an index into Symbols, and gives that symbol's address. It fails in the target's own way if the
	// library is not open or lacks the symbol.
	Address *Func
	Symbols []string
}

// Distinction says why a typedef is a type of its own in the target.
type Distinction uint8

// The distinctions.
const (
	NotDistinct Distinction = iota
	Choice                  // its values are compared
	Flags                   // and combined as bits
	Extent                  // it is the target's own size_t
)

// DistinctOf gives the distinct typedef that t is, or nil.
func DistinctOf(t Type) *Typedef {
	if qualified, ok := t.(*Qualified); ok {
		t = qualified.Type
	}
	if name, ok := t.(*Typedef); ok && name.Distinct != NotDistinct {
		return name
	}
	return nil
}
