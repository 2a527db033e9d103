package ir

// Type is a C type: *Basic, *Complex, *Pointer, *Array, *Signature, *Qualified, or one of the symbols
// *Typedef, *Record and *Enum. Unnamed types are shared freely, so do not change one in place.
type Type interface{ isType() }

// Kind tells the basic types apart.
type Kind uint8

// The basic kinds. Plain char has two, since its sign is chosen per unit.
const (
	KindVoid Kind = iota
	KindBool
	KindChar
	KindCharUnsigned
	KindSChar
	KindUChar
	KindShort
	KindUShort
	KindInt
	KindUInt
	KindLong
	KindULong
	KindLongLong
	KindULongLong
	KindInt128
	KindUInt128
	KindFloat
	KindDouble
	KindLongDouble
	KindVaArgs
)

// Basic is a built-in type. There is one value per Kind, so pointers can be compared.
type Basic struct {
	Kind   Kind
	Name   string // in C
	Size   int64
	Signed bool
	rank   int
}

// The basic types. UsePlatform fills in the sizes that differ between platforms.
var (
	Void         = &Basic{KindVoid, "void", 1, false, 0}
	Bool         = &Basic{KindBool, "_Bool", 1, false, 1}
	Char         = &Basic{KindChar, "char", 1, true, 2}
	CharUnsigned = &Basic{KindCharUnsigned, "char", 1, false, 2}
	SChar        = &Basic{KindSChar, "signed char", 1, true, 2}
	UChar        = &Basic{KindUChar, "unsigned char", 1, false, 2}
	Short        = &Basic{KindShort, "short", 2, true, 3}
	UShort       = &Basic{KindUShort, "unsigned short", 2, false, 3}
	Int          = &Basic{KindInt, "int", 4, true, 4}
	UInt         = &Basic{KindUInt, "unsigned int", 4, false, 4}
	Long         = &Basic{KindLong, "long", 0, true, 5}
	ULong        = &Basic{KindULong, "unsigned long", 0, false, 5}
	LongLong     = &Basic{KindLongLong, "long long", 8, true, 6}
	ULongLong    = &Basic{KindULongLong, "unsigned long long", 8, false, 6}
	Int128       = &Basic{KindInt128, "__int128", 16, true, 7}
	UInt128      = &Basic{KindUInt128, "unsigned __int128", 16, false, 7}
	Float        = &Basic{KindFloat, "float", 4, true, 8}
	Double       = &Basic{KindDouble, "double", 8, true, 9}
	LongDouble   = &Basic{KindLongDouble, "long double", 0, true, 10}
	// VaArgs is the type of the parameter that stands for "..." once variadic definitions are lowered:
	// an array of 8-byte slots, made by VaPack.
	VaArgs = &Basic{KindVaArgs, "...", 0, false, 0}
)

// Complex is _Complex of a floating type.
type Complex struct{ Elem *Basic }

// Pointer points to an object or, when Elem is a Signature, to a function.
type Pointer struct {
	Elem     Type
	Kind     PointerKind
	Optional bool
	Lifetime Lifetime
}

// Values of Array.Len that are no count.
const (
	LenUnknown  = -1 // int a[]
	LenVariable = -2 // int a[n]
)

// Array is an array type. Qualifiers stand on its element, never on it.
type Array struct {
	Elem Type
	Len  int64
	// LenExpr spells Len as the source did, in any integer type, and mentions no local. It is nil when the
	// bound was a plain number or came from an initialiser.
	LenExpr Expr
	// LenVar, for LenVariable, is the local of type ULong that was given the length where C evaluates it.
	// It is nil in a prototype.
	LenVar *Var
}

// Passing says how a parameter is passed.
type Passing uint8

// The ways of passing. A reference parameter has the type of the object; its argument is a Borrow.
const (
	ByValue Passing = iota
	ByConstRef
	ByRef
)

// Param is a parameter in a Signature, with arrays and functions already adjusted to pointers.
type Param struct {
	Name    string // may be empty
	Type    Type
	Passing Passing
}

// Signature is a function type.
type Signature struct {
	Result       Type
	Params       []Param
	Variadic     bool
	Unprototyped bool // int f(); never the type of a definition
	// Own says that only the program's functions have this type, and only it calls them. Unsafe says that one is.
	Own, Unsafe bool
	NeverNull   bool // it is Own, and no pointer to it is ever null or compared
}

// Quals is a set of qualifiers. restrict is dropped.
type Quals uint8

// The qualifiers.
const (
	QualConst Quals = 1 << iota
	QualVolatile
	QualAtomic
)

// Qualified adds qualifiers to a type that is not itself a Qualified. Build one with Qualify.
type Qualified struct {
	Type  Type
	Quals Quals
}

func (*Basic) isType()     {}
func (*Complex) isType()   {}
func (*Pointer) isType()   {}
func (*Array) isType()     {}
func (*Signature) isType() {}
func (*Qualified) isType() {}
func (*Typedef) isType()   {}
func (*Record) isType()    {}
func (*Enum) isType()      {}
