package ir

// BuiltinOp is an operation that C gets from the compiler. Built-ins that are library functions, such as
// __builtin_memcpy, are ordinary calls, and those that plain operators can express never reach the IR.
type BuiltinOp uint8

// The built-in operations, with their arguments. A `list` is a pointer to a va_list, or to the record that it is an
// array of.
const (
	VaStart BuiltinOp = iota // (list)
	VaArg                    // (list); gives the node's type
	VaCopy                   // (to, from)
	VaEnd                    // (list)
	VaSlots                  // (VaArgs) void*; the address of the first slot. Made by lowering

	Alloca       // (size ULong) void*; lives until the function returns
	ScopedAlloca // (size ULong) void*; lives until the block of its Declare ends. Made by lowering
	Unreachable  // ()
	Barrier      // (); an empty asm statement
	Assemble     // (the parameters); the Assembly of the function that it stands in
	ReadByte     // () Int; getchar
	PeekByte     // () Int; getchar, and then ungetc
	FlushOutput  // () Int; fflush(stdout)
	FlushErrors  // () Int; fflush(stderr)
	// SetJump and LongJump stand for all of libc's setjmp and longjmp functions, and take a void pointer to
	// the jmp_buf, whose first 64 bytes a target may use as it likes.
	SetJump  // (buffer) Int, or (buffer, saveMask Int) for sigsetjmp
	LongJump // (buffer, value Int); a value of 0 arrives as 1

	LeadingZeros  // (UInt or ULong) Int; undefined for 0
	TrailingZeros // likewise
	PopCount      // (UInt or ULong) Int
	Absolute      // (a signed integer, Float or Double), giving the same type
	ByteSwap      // (UShort, UInt or ULong), giving the same type

	// The overflow tests take (a, b, result pointer), of any three integer types, and give Bool.
	AddOverflow
	SubOverflow
	MulOverflow

	MakeComplex // (real, imaginary)
	AtLeastZero // (a signed integer that is no constant); gives it, or else 0. Made only for LooseTypes
	Ordinal     // (a Closed enum, or Flags); gives its value, in an integer type that holds every one

	// Atomic operations are all sequentially consistent. p points to an integer or pointer of 1 to 8 bytes,
	// and the values have that type.
	AtomicLoad            // (p)
	AtomicStore           // (p, value)
	AtomicExchange        // (p, value); gives the old value
	AtomicCompareExchange // (p, expected pointer, value) Bool; a failure stores the value found in *expected
	AtomicFetch           // (p, value), on integers; applies Op (Add, Sub, And, Or, Xor) and gives the old value
	AtomicFence           // ()
)

// Builtin applies a built-in operation.
type Builtin struct {
	ExprInfo
	Builtin BuiltinOp
	Op      Op
	Args    []Expr
}

// IsPure tells whether the operation only computes a value from its arguments.
func (op BuiltinOp) IsPure() bool {
	return op >= LeadingZeros && op <= ByteSwap || op == MakeComplex || op == AtLeastZero || op == Ordinal
}

// IsSetJump tells whether n is a call that may return twice.
func IsSetJump(n Node) bool {
	call, ok := n.(*Builtin)
	return ok && call.Builtin == SetJump
}
