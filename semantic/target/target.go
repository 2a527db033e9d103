// Package target describes a target language to the target-neutral passes, by what it lacks.
package target

import "xlate/semantic/ir"

// Feature is a set of things that a language may lack. Each comment says what holds after lowering for a
// target that lacks it. The zero set is GNU C.
type Feature uint64

// Expressions and data.
const (
	// EffectsInExpressions: an Assign stands only as a whole ExprStmt, and no IncDec or Comma is left; they
	// became Assigns. An ExprStmt holds an Assign, a Call, a Builtin or a volatile read, without a cast to void.
	// The order in which the target evaluates operands, arguments and the two sides of an Assign cannot matter.
	// An Assign keeps its Op only where Compute is the target's own type, or, for Add, Sub, Mul, And, Or and Xor on
	// integers, where wrapping in the target's type is the same; Compute and Value are then retyped to it. Its
	// Target may then be evaluated twice. No expression but a Call or Builtin has type void. Only a whole
	// initialiser or the Value of an Assign is an InitList.
	EffectsInExpressions Feature = 1 << iota
	// BlockExpressions: no BlockExpr. Where there are some, hoisting uses them for guarded operands and loop tests.
	BlockExpressions
	// ConditionalExpressions: no Conditional.
	ConditionalExpressions
	// CompoundLiterals: no CompoundLit; each became a variable, or an InitList where only its value counts.
	// No array that is not an lvalue is indexed or decays.
	CompoundLiterals
	// UncheckedIndexing: an Index of an array is within its bounds in any valid program. Trailing member arrays
	// that may be longer than declared, arrays of unknown or zero length, string literals, constant indexes out of
	// range and &a[i] where i may be the length all go through Decay. An array parameter has its argument's length.
	UncheckedIndexing
	// BitFields: no Field is a BitField. Runs of them became integer or byte-array fields with accessor functions.
	BitFields
	// ImplicitPadding: a record that is not Natural has padding fields, so that its fields lie at their offsets
	// when packed, and fill its Size. The target gives it its Align.
	ImplicitPadding
	// VariadicDefinitions: a variadic function with a body takes a last parameter of type VaArgs instead, and its
	// callers pass a VaPack. Where C may call it, it takes a pointer to a va_list instead, and all uses name a stub
	// with C's type and Entry set. No VaStart, VaArg, VaCopy or VaEnd is left. A record that is not laid out by
	// C's plain rules passes to and from C as the scalars that fill its registers.
	VariadicDefinitions
	// VariableArrays: no type has LenVariable. A variable array became a pointer variable whose Declare has
	// Init Cast(Builtin ScopedAlloca). Pointers to variable arrays are flattened for every target.
	VariableArrays
	// ComplexNumbers: no Complex type, Real, Imag or MakeComplex; they became records and functions.
	ComplexNumbers
	// OverflowTests: no AddOverflow, SubOverflow or MulOverflow.
	OverflowTests
	// UnprototypedCalls: no Signature of a Call is Unprototyped; the callee is cast to the arguments' types.
	UnprototypedCalls
	// AssignableParameters: no by-value parameter is assigned or addressed; the body uses a local copy.
	AssignableParameters
	// StaticLocals: no StaticLocal; each became a Global, declared just before its function.
	StaticLocals
	// AggregateValues: only a static initialiser holds an InitList, or a string of wide elements as a value.
	AggregateValues
	// CleanupAttribute: no Var has a Cleanup; the calls stand at every way out of its scope.
	CleanupAttribute

	// FallThrough: no Switch or stray Case; each became a Match, with jumps where it fell through.
	FallThrough
	// GeneralFor: no For; each became a Counted or a While.
	GeneralFor
	// ExclusiveRanges: see ir.Counted.
	ExclusiveRanges
	// DoWhile: no DoWhile; each became a While without a Cond that ends in a conditional Break.
	DoWhile
	// Goto: no Goto or Mark; they became Break and Continue on labelled blocks and loops, nested no deeper than
	// MaxNesting.
	Goto
	// JumpsInward: a Goto's Mark is in the statement list of the Goto or in one that encloses it.
	JumpsInward
	// ComputedGoto: no ComputedGoto or LabelAddress.
	ComputedGoto
	// BlockExits: every Break names a loop; the others became Gotos.
	BlockExits
	// OuterExits: a Break or Continue names the innermost loop; the others became Gotos.
	OuterExits
	// Continue: no Continue; each became an If or a Goto.
	Continue
	// ReturnsTwice: no SetJump; see ir.Protect.
	ReturnsTwice
	// FallingOffTheEnd: a function with a result ends in a Return on every path that the structure allows.
	FallingOffTheEnd
	// NestedLocals: every Declare stands at the start of its function's Body, without Init unless it is a
	// StaticLocal; initialisers became Assigns. A Counted still declares its own variable.
	NestedLocals
	// UninitialisedLocals: a Declare has no Init only where every path assigns the whole variable before any
	// other use, going by the structure alone. The others get Zero or a zero literal.
	UninitialisedLocals
	// LargeFunctions: a function of more than MaxSize expression nodes has most of them in blocks that are Parts.
	LargeFunctions

	// CyclicInterfaces: the types, constants and signatures that modules show each other form no cycle between
	// modules, and within a module each declaration follows the types and constants that it needs, but for
	// records behind pointers or merely named by a typedef. Program.Modules has each module after those whose
	// types and constants its declarations need. Only a function body or an initialiser has a SizeOf.Operand.
	CyclicInterfaces

	// LooseTypes: each expression has its Strict type, and each variable says whether it is Mutable. In a
	// library, each operation says whether it Wraps.
	LooseTypes
	// UnmarkedHazards: each function says whether it is Unsafe.
	UnmarkedHazards

	// Overloading: functions may not share a name. The Overloads of a polymorphic macro are still made.
	Overloading
	// TypedConstants: only an enumerator may stand where a constant is demanded, as in C.
	TypedConstants
	// Preprocessor: no Macro, MacroUse, MacroArg or MacroStmt is left.
	Preprocessor
	// References: every parameter is passed ByValue.
	References
	// Aliases: see symtab.Unalias.
	Aliases
	// StartUpSections: no Section is one whose entries the loader calls, such as .init_array.
	StartUpSections
	// NamedSections: no symbol has a Section. Where the program walks one, its variables became one record.
	NamedSections
	// WeakImports: no import is Weak; each became a pointer, which is an Indirect variable.
	WeakImports
	// ByteOrder: no Record is BigEndian; the accesses swap the bytes.
	ByteOrder
	// AssemblyStatements: each function with an Assembly has a Body.
	AssemblyStatements
	// Vectors: no vector is passed to or from code outside the program, but for intrinsics.
	Vectors
	// Intrinsics: those that plain C can say, lane by lane, are read so.
	Intrinsics

	endOfCore // each further block of features goes on where another ends
)

// Target is what a generator tells the passes about its language.
type Target struct {
	Lacks Feature
	// MaxNesting bounds the depth of nested blocks; 0 is no bound. For MaxSize, see LargeFunctions.
	MaxNesting, MaxSize int
	// StaticValue tells whether e, a scalar or string leaf of a static initialiser, can be written there.
	// The other leaves are left zero and assigned by a constructor that runs before all others. Nil means all.
	StaticValue func(v *ir.Var, e ir.Expr) bool
	// Constant tells whether e can be the Value of a named constant, or stand in a bound or case label. Where it
	// cannot, the macro becomes a function or the expression is folded. Nil means all.
	Constant func(e ir.Expr) bool
	// ChecksAlignment says that a library may be built with a check of each pointer that it follows.
	ChecksAlignment bool
	// StatementMacros says that the printer may put a macro of the language in the place of an expansion.
	StatementMacros bool
	// Says tells whether the language can write a call of an asm statement or an intrinsic. Nil means all. A function
	// that holds another stays in C.
	Says func(call *ir.Call) bool
	// HasIntrinsic tells which ones a language that lacks Intrinsics has all the same. Nil means none.
	HasIntrinsic func(name string) bool
	// Prints tells whether the language's own output can write the item exactly. Nil means none.
	Prints  func(item *ir.PrintItem) bool
	Streams Streams
	// FixedArguments says that a client can call a variadic function only through a declaration for its types.
	FixedArguments bool
	LazyInlines    bool // an inline function has no code until a client calls it
	// CostlyPointers says that a pointer constant takes code to set it as the program starts.
	CostlyPointers bool
	// IndexesOnlyArrays says that it takes a call to index a pointer, so that one to an array reads better.
	IndexesOnlyArrays bool
	// FlagTypes says that a set of bits can have a type that no number converts to unasked.
	FlagTypes    bool
	DistinctSize bool // the language has a size_t that is none of its other integer types
}

// Has tells whether the language has all of the features.
func (t Target) Has(f Feature) bool { return t.Lacks&f == 0 }
