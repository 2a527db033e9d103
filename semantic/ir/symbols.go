package ir

import (
	"xlate/semantic/platform"
	"xlate/support/logic"
	"xlate/support/source"
)

// Symbol is a named entity: *Var, *Func, *Const, *Typedef, *Record, *Enum, *Field, *Label or *Macro.
// After linking, each entity has one Symbol in the whole program, and references are pointers to it.
type Symbol interface{ Info() *SymbolInfo }

// SymbolInfo is what all symbols have.
type SymbolInfo struct {
	Name   string     // C's spelling, or a wish for an invented symbol
	Pos    source.Pos // of the definition, else of the first declaration
	Module *Module    // for a module-level symbol, after linking: the module that defines it
	System bool       // it comes from a system header or the compiler
	// Invented says that no C name stands behind Name, so it yields in a clash: a temporary, a state
	// variable, or an anonymous type or member, which linking names after its first use.
	Invented bool
	// Yields says that it is named after all others, so that adding it to bindings changes no name of theirs.
	Yields bool
	// When holds the combinations of a joint program's options that have it, or in which a guard is true.
	When logic.Set
	// Written is the macro that stands for Name where the source defines it, and so the name that its author reads.
	Written string
	Origin  *Macro // the macro that this symbol was made from, if any
	Shared  bool   // fact: another module refers to it
	Uses    int    // fact: how often it is referred to
}

// Info gives the common part of a symbol.
func (s *SymbolInfo) Info() *SymbolInfo { return s }

// Storage says where a variable lives.
type Storage uint8

// The kinds of storage.
const (
	Automatic Storage = iota
	Parameter
	StaticLocal // declared in a function, and lives for ever
	Global      // declared at module level
)

// Linkage is what a module-level variable or a function shows to the linker.
type Linkage struct {
	External bool   // not static
	LinkName string // set when External: the C name or its asm label
	Defined  bool   // the program defines it; otherwise it is imported
	Weak     bool
	// Exported says that code outside the program may use it under LinkName, so it keeps C's type and
	// convention. Linking sets it for the external definitions of a library, and for those of a program that
	// links to other libraries or imports symbols that no system header declares.
	Exported bool
	// Hidden says that its visibility or the API keeps it from a library's clients.
	Hidden bool
	// Interposes says that the program defines it in place of the C library, which may call it.
	Interposes bool
	// AliasOf is the definition for which this is another name. It is Defined, and has no Init. It has a Body, which
	// calls the other, only after symtab.Unalias: a target must then have the linker give both one address.
	AliasOf Symbol

	// A StaticLocal may have these too.
	Section string // from attribute section
	Kept    bool   // attribute used or retain
}

// Var is a variable or a parameter.
type Var struct {
	SymbolInfo
	Linkage
	Type        Type
	Storage     Storage
	Passing     Passing // of a parameter
	Init        Expr    // of a Global; nil means zero. A block-scope variable's is in its Declare
	Align       int64   // when more than its type's, else 0
	ThreadLocal bool
	Cleanup     *Func // attribute cleanup
	Atomic      bool  // it is a static that only the Load and Store of a PointerOp reach
	Steady      bool  // it is imported, and nothing ever changes it
	Guard       bool  // it is Steady, and stands for a condition on the options of a joint program
	// Shadows is the pointer for which this one stands from its Declare on, and whose name it takes. With Beside, the
	// other is still in use, and the name is only made from its.
	Shadows *Var
	Beside  bool
	// SplitFrom, in the variable of a Counted, is a local that is dead throughout the loop and may lend it its place.
	SplitFrom *Var
	// Indirect marks an import that the target defines itself: a pointer to whatever the linker finds under LinkName,
	// and null if it finds nothing.
	Indirect bool

	AddressTaken bool // fact: it or a part of it is the operand of AddressOf or Decay
	Assigned     bool // fact: it or a part of it is assigned, or borrowed for writing, after its Declare
	Mutable      bool // it must be declared as able to change; see package strict
}

// Func is a function.
type Func struct {
	SymbolInfo
	Linkage
	Machine
	Type         *Signature
	Params       []*Var // of a definition
	Body         *Block // nil unless Defined
	Inline       bool
	AlwaysInline bool // the attribute, which only Rust is told
	NoReturn     bool
	Interrupt    bool // the attribute of a Cortex-M handler
	// Constructor and Destructor hold the attribute's priority: 0 for none, 65535 by default. Lower runs first
	// among constructors and last among destructors.
	Constructor, Destructor int
	// Overloads lists, in each of them, the functions made from one macro used at several types.
	Overloads []*Func
	// InstanceOf names the variadic function to which it passes further arguments of fixed types.
	InstanceOf string
	// Stub is the machine code of a Defined function without a Body, which the target writes as it is. Entry is the
	// function that it calls, if any.
	Stub  *platform.Stub
	Entry *Func
	// ReadsArguments marks a helper that gives the next pointer of a va_list.
	ReadsArguments bool
	// Wraps is the function that this one only calls, for the sake of callers that expect C's signature.
	Wraps *Func
	// Family is the type that pointers to it have, if that is Own.
	Family *Signature
	// Untranslated is the C text of a function that --keep-going turned into an import.
	Untranslated string

	AddressTaken bool // fact: used other than by a direct call, so it keeps C's convention
	Unsafe       bool // it does something unsafe, or calls a function that does; set by safety.Mark
}

// Const is an enumerator, or a constant made from a macro: any arithmetic or pointer type, or an array of
// characters whose Value is a StringLit or another such constant.
//
// The enumerators of an enum that has a tag or a declarator have that enum as their type, and an implicit
// Cast to int stands round their uses. Other enumerators have type int where they fit.
type Const struct {
	SymbolInfo
	Type     Type
	Value    Expr  // of type Type; nil for an enumerator written without one
	Enum     *Enum // for an enumerator
	Int      int64 // an enumerator's value
	Produced bool  // of a Closed enum: it stands somewhere other than in a Case
	Comments Comments
}

// Typedef is another name for a type. One with an Origin stands for a macro whose body is a type.
type Typedef struct {
	SymbolInfo
	Type     Type
	Align    int64 // from attribute aligned, else 0
	Distinct Distinction
}

// NamesItsType tells whether this is `typedef struct x x`, or the typedef that an anonymous record or enum
// took its name from. A target with one name space declares only the record or enum.
func (t *Typedef) NamesItsType() bool {
	switch named := t.Type.(type) {
	case *Record:
		return named.Name == t.Name
	case *Enum:
		return named.Name == t.Name
	}
	return false
}

// Record is a struct or a union.
type Record struct {
	SymbolInfo
	Union     bool
	Complete  bool
	Anonymous bool // it had no tag
	Local     bool // declared in a function
	// Private says that the program has an API, which leaves it incomplete or never shows it. Clients may then hold
	// pointers to it, but know none of its members.
	Private bool
	View    bool // it leads to a pointer with the lifetime OfViews
	Unseen  bool // it is proved that nothing looks at its bytes
	Fields  []*Field
	Size    int64
	Align   int64
	// Natural says that laying the fields out by C's plain rules gives these offsets, Size and Align: no
	// packing and no raised alignment had an effect.
	Natural   bool
	Pack      int64 // the cap on its members' alignment: 1 for attribute packed, n for #pragma pack(n), else 0
	Microsoft bool  // attribute ms_struct, by which it was laid out
	Vector    bool  // it stands for a type with the attribute vector_size; see Lanes
	// BigEndian says that the numbers among its members, and in its arrays, are stored so, and that its bit-fields
	// count from the most significant bit.
	BigEndian bool
	// Varies says that it holds members which only some combinations have. Its size and offsets are then those with all
	// of them, so no output may spell those as numbers.
	Varies   bool
	measured uint32 // see WasMeasured
	Closing  []Comment
}

// Field is a member of a record. An anonymous struct or union is an ordinary field, which accesses spell out.
type Field struct {
	SymbolInfo
	Record    *Record
	Type      Type
	Offset    int64 // in bytes; for a bit-field, of the byte that holds its first bit
	Align     int64 // the alignment that it was placed with
	OwnsKin   bool  // it is one or more Owners of records of the type that holds it
	BitField  bool
	BitOffset int64 // of a bit-field's first bit, from the start of the record
	Bits      int64 // may be 0 for an unnamed bit-field
	Anonymous bool  // it had no name: an anonymous struct or union, or bit-field padding
	Comments  Comments
}

// Enum is an enumerated type. It is an integer type that holds any value of Base.
type Enum struct {
	SymbolInfo
	Base      *Basic
	Typed     bool // as C23 allows, its enumerators have its own type, not int
	Anonymous bool
	Members   []*Const
	Closing   []Comment
	// Closed says that its objects only ever hold its enumerators, which rise from 0. An expression of this type is
	// then only stored, passed, compared with or matched against another, or given to the Builtin Ordinal.
	Closed bool
	// Flags says that its objects hold sets of its enumerators. An expression of this type is then only stored, passed,
	// tested for equality, combined by And, Or, Xor and Complement, or given to Ordinal. Its only literal is 0, and
	// only an enumerator's Value makes one of a number.
	Flags bool
}

// Label is a C label, or the identity of a loop, switch or block for Break and Continue.
// Those have no Name unless they stand for a C label.
type Label struct {
	SymbolInfo
	AddressTaken bool // the operand of &&
}

// LinkageOf gives the linkage of a function or a variable, else nil.
func LinkageOf(s Symbol) *Linkage {
	switch x := s.(type) {
	case *Func:
		return &x.Linkage
	case *Var:
		return &x.Linkage
	}
	return nil
}

// IsPlaced tells whether the linker must keep a definition as it is, since code may reach it without naming it.
func (l *Linkage) IsPlaced() bool { return l.Kept || l.Section != "" }

// SpelledAlign gives the alignment that the definition of v must state, or 0. In a named section a compiler may not
// raise it, as that would leave gaps.
func SpelledAlign(v *Var) int64 {
	if v.Section != "" {
		return max(v.Align, Align(v.Type))
	}
	return v.Align
}
