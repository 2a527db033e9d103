package ir

import (
	"math/big"

	"xlate/support/source"
)

// Node is an expression, a statement, or one of their parts.
type Node interface{ Position() source.Pos }

// Expr is an expression.
type Expr interface {
	Node
	Type() Type
	Info() *ExprInfo
}

// ExprInfo is what all expressions have.
type ExprInfo struct {
	Pos source.Pos
	T   Type
	// Strict is the type in a language whose types are stricter than C's, or nil if that is T. See strict.TypeOf.
	Strict Type
	// Wraps says that the operation must give its wrapped result even where overflow is checked. See
	// strict.MarkWrapping.
	Wraps bool
	// Narrow says that the operation is proved to give the same in its type, which is narrower than int.
	Narrow bool
}

// Position gives the place of the expression, or of the outermost invocation that made it.
func (e *ExprInfo) Position() source.Pos { return e.Pos }

// Type gives the expression's type.
func (e *ExprInfo) Type() Type { return e.T }

// Info gives the common part of an expression.
func (e *ExprInfo) Info() *ExprInfo { return e }

// IntLit is an integer, character or Bool constant of any integer type: an implicit conversion that keeps the
// value just changes a literal's type. The front end makes no negative ones but for characters.
type IntLit struct {
	ExprInfo
	Value int64  // for an unsigned type, the bits of a uint64
	Text  string // C's spelling, such as 0x1Fu or '\n'; empty when there is none
}

// FloatLit is a floating constant, infinities and NaN included. With a Complex type it is imaginary.
type FloatLit struct {
	ExprInfo
	Value float64    // rounded to the type
	Exact *big.Float // for a finite long double: the value, with 64 bits
	Text  string     // C's spelling; empty when there is none
}

// StringLit is an array. As an initialiser it has the type of the array that it fills, which may be longer,
// or just too short for the terminator; elsewhere it is an lvalue one longer than its text.
type StringLit struct {
	ExprInfo
	Value string   // the elements without the terminator, little-endian when they are wider than a byte
	Parts []string // C's spelling of the adjacent literals; nil when there is none
	// Pieces, if any, spells Value as the strings that it is joined from. Some are macros, and later their constants.
	Pieces []Expr
}

// Null is a null pointer.
type Null struct{ ExprInfo }

// Zero is the all-zero value of any complete type.
type Zero struct{ ExprInfo }

// VarRef names a variable. It is an lvalue.
type VarRef struct {
	ExprInfo
	Var *Var
}

// FuncRef names a function, and has its Signature as type. It stands only as Call.Func or under AddressOf.
type FuncRef struct {
	ExprInfo
	Func *Func
}

// ConstRef names an enumerator or a constant.
type ConstRef struct {
	ExprInfo
	Const *Const
}

// Op is an operator.
type Op uint8

// The operators.
const (
	OpNone Op = iota
	Add
	Sub
	Mul
	Div
	Rem
	And
	Or
	Xor
	Shl
	Shr
	Eq
	Ne
	Lt
	Le
	Gt
	Ge
	LogicalAnd
	LogicalOr
	Neg
	Complement // of a Complex, the conjugate
	Not
	Real // the parts of a Complex; lvalues when the operand is
	Imag
)

var opText = [...]string{"", "+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", "==", "!=", "<", "<=", ">", ">=",
	"&&", "||", "-", "~", "!", "__real__ ", "__imag__ "}

// String gives C's spelling.
func (op Op) String() string { return opText[op] }

// IsComparison tells whether op is one of == != < <= > >=.
func (op Op) IsComparison() bool { return op >= Eq && op <= Ge }

// IsShift tells whether op is << or >>.
func (op Op) IsShift() bool { return op == Shl || op == Shr }

// IsLogical tells whether op is && or ||.
func (op Op) IsLogical() bool { return op == LogicalAnd || op == LogicalOr }

// Unary is Neg or Complement on a promoted operand, Not on a Bool, or Real or Imag.
type Unary struct {
	ExprInfo
	Op Op
	X  Expr
}

// Binary has operands of one type, which is also the result's, except that a shift count has its own integer
// type and that comparisons give Bool. Arithmetic is no narrower than int unless it is Narrow, and wraps.
// Comparisons also take two pointers of one type, two Bools, and two integers of one narrower type.
// Logical operators take Bools and short-circuit. Pointer arithmetic is Offset and Distance.
type Binary struct {
	ExprInfo
	Op   Op
	X, Y Expr
}

// Offset is Ptr + Count or Ptr - Count, in elements. Count has any promoted integer type. The element is
// complete: arithmetic on void pointers is cast to char pointers.
type Offset struct {
	ExprInfo
	Ptr, Count Expr
	Subtract   bool
}

// Distance is X - Y for two pointers of one type, in elements, as a Long.
type Distance struct {
	ExprInfo
	X, Y Expr
}

// Cast converts between scalar types, or to void. To Bool it means X != 0. Once retyped, it also converts between
// aggregates that only C takes for the same.
type Cast struct {
	ExprInfo
	X        Expr
	Implicit bool // C would convert here unasked
}

// Decay is the address of the first element of the array X.
type Decay struct {
	ExprInfo
	X Expr
}

// AddressOf is the address of an lvalue or a FuncRef.
type AddressOf struct {
	ExprInfo
	X        Expr
	Implicit bool // a function name used as a value
}

// Borrow is the argument of a reference parameter: the lvalue X itself, whose type it has.
type Borrow struct {
	ExprInfo
	X     Expr
	Write bool
}

// Deref is the object that X points to. It is never a function: see Call.
type Deref struct {
	ExprInfo
	X Expr
}

// Index is X[At], where X is a pointer or an undecayed array, and At has any integer type but Bool.
type Index struct {
	ExprInfo
	X, At Expr
}

// Member is X.Field; p->f is a Member of a Deref. A bit-field has its declared type, and the Cast that
// promotes it is explicit in the tree.
type Member struct {
	ExprInfo
	X     Expr
	Field *Field
}

// Call calls a FuncRef, or a value that points to a function. Arguments have their parameters' types; further
// ones, and all those of an unprototyped function, are promoted.
type Call struct {
	ExprInfo
	Func Expr
	Args []Expr
}

// Signature gives the type of the function called.
func (c *Call) Signature() *Signature { return SignatureOf(c.Func.Type()) }

// Callee gives the function that is called by name, or nil.
func (c *Call) Callee() *Func {
	if ref, ok := Strip(c.Func).(*FuncRef); ok {
		return ref.Func
	}
	return nil
}

// Assign stores into Target and gives the value stored. With OpNone, Value has Target's type. Otherwise it
// means Target = (T)((Compute)Target Op Value), with Target evaluated once; Value has type Compute, but for
// a shift count. For a pointer, Op is Add or Sub, Compute is the pointer type and Value is as Offset.Count.
type Assign struct {
	ExprInfo
	Op            Op
	Target, Value Expr
	Compute       Type
}

// IncDec is ++ or --, on any real or pointer type.
type IncDec struct {
	ExprInfo
	Target    Expr
	Decrement bool
	Postfix   bool
}

// Conditional is Cond ? Then : Else. Both arms have its type, which may be void.
type Conditional struct {
	ExprInfo
	Cond, Then, Else Expr
}

// Comma evaluates X, then gives Y.
type Comma struct {
	ExprInfo
	X, Y Expr
}

// BlockExpr runs Body, then gives Value, which sees Body's locals and is nil for type void. Jumps may leave it.
type BlockExpr struct {
	ExprInfo
	Body  *Block
	Value Expr
}

// SizeOf is the size or the alignment of Of, which is never variable.
type SizeOf struct {
	ExprInfo
	Of Type
	// Operand is the expression that the source measured, or nil. It is never evaluated. Once macros are folded
	// it is nil or a VarRef to an array or a record, which a printer may name instead of Of.
	Operand   Expr
	Alignment bool
	// Quoted says that the source measured a string literal of bytes, whose value is Text.
	Quoted bool
	Text   string
}

// OffsetOf is the offset of a field in its record. Longer paths are sums.
type OffsetOf struct {
	ExprInfo
	Field *Field
}

// InitList is the value of an array or record: designators and omitted braces are resolved. Elements are in
// order, without repeats, and those left out are zero. A union has at most one.
type InitList struct {
	ExprInfo
	Elems []*InitElem
}

// InitElem is one element of an InitList.
type InitElem struct {
	Field    *Field // of a record
	Index    int64  // of an array
	Value    Expr   // has the element's type
	Comments *Comments
	// Designated says that the source named its place; IndexName is the enumerator by which it did.
	Designated bool
	IndexName  *Const
}

// Position gives the place of the value.
func (e *InitElem) Position() source.Pos { return e.Value.Position() }

// CompoundLit is an unnamed object, an lvalue that lives until its block ends, or for ever in a static
// initialiser. Init is stored each time that it is evaluated.
type CompoundLit struct {
	ExprInfo
	Init Expr
}

// LabelAddress is &&label, a void pointer.
type LabelAddress struct {
	ExprInfo
	Label *Label
}

// VaPack is the argument for a parameter of type VaArgs: Args in 8-byte slots, laid out as C's overflow area.
// Lowering leaves only integers of 32 or 64 bits, pointers and doubles in it: a function that is passed
// anything else gets an Entry stub.
type VaPack struct {
	ExprInfo
	Args []Expr
}
