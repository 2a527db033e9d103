package ir

// Machine is what ties a function to the processor.
type Machine struct {
	// Assembly makes the function one asm statement, with a parameter for each operand. Until the last lowering it
	// has no Body, so that every pass takes it for foreign code; then that is the one Builtin Assemble.
	Assembly *Assembly
	// Intrinsic marks an import that no library defines: the compiler puts instructions in its place.
	Intrinsic bool
	// Operator marks a helper that does to vectors what GNU C spells so: an operator, "()" for a cast, "splat" for a
	// number that stands for a vector of its copies, or the name of a built-in.
	Operator string
	// Features are the instruction sets that it may use beyond the platform's, as the attribute target names them.
	Features []string
}

// Assembly is an asm statement in gcc's notation. Its template names operands only by their numbers.
type Assembly struct {
	Template string
	Volatile bool
	Operands []Operand // the outputs first
	Clobbers []string
}

// Operand is an operand of an asm statement. Its parameter is an integer, a void pointer, a floating number or a
// vector, or points to one where the operand is ByAddress.
type Operand struct {
	Constraint string
	Output     bool
	InMemory   bool   // its constraint allows no register
	Register   string // that of its variable, if that names one
	Immediate  bool   // it is a constant, and its constraint takes that
	Value      int64  // of an Immediate
}

// ByAddress tells whether the operand's parameter points to it.
func (o Operand) ByAddress() bool { return o.Output || o.InMemory }

// OperandType gives the type of an operand of the asm statement f.
func OperandType(f *Func, i int) Type {
	if f.Assembly.Operands[i].ByAddress() {
		return Elem(f.Type.Params[i].Type)
	}
	return f.Type.Params[i].Type
}

// IsVector tells whether t has the attribute vector_size.
func IsVector(t Type) bool {
	r := RecordOf(t)
	return r != nil && r.Vector
}

// Lanes gives the array that is the only field of a vector type.
func Lanes(t Type) *Array { return ArrayOf(RecordOf(t).Fields[0].Type) }

// PassesVectors tells whether a parameter or the result holds a vector, for which only C has the calling convention.
func PassesVectors(s *Signature) bool {
	for _, p := range s.Params {
		if ContainsType(p.Type, IsVector) {
			return true
		}
	}
	return ContainsType(s.Result, IsVector)
}
