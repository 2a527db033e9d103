package ir

import "slices"

// IsNumber holds for the integer types other than Bool.
func IsNumber(t Type) bool { return IsInteger(t) && !IsBool(t) }

// IsConst tells whether t, or the element of the array t, is const.
func IsConst(t Type) bool { return QualsOf(t)&QualConst != 0 }

// IsLongDouble tells whether t is long double, on a platform where that is more than a double.
func IsLongDouble(t Type) bool { return BasicOf(t) == LongDouble && LongDouble.Size > Double.Size }

// IsDataPointer tells whether t is a pointer, but not to a function.
func IsDataPointer(t Type) bool { return IsPointer(t) && !IsFuncPointer(t) }

// ContainsType tells whether an object of type t is or holds one for which test holds.
func ContainsType(t Type, test func(Type) bool) bool {
	switch x := Under(t).(type) {
	case *Array:
		return ContainsType(x.Elem, test)
	case *Record:
		return test(t) || slices.ContainsFunc(x.Fields, func(f *Field) bool { return ContainsType(f.Type, test) })
	}
	return test(t)
}

// CallableFromC tells whether a function must keep C's calling convention.
func (f *Func) CallableFromC() bool {
	return f.AddressTaken && f.Family == nil || f.Exported || f.Body == nil
}

// TextOf gives the literal behind a string or a string constant, or nil.
func TextOf(e Expr) *StringLit {
	for {
		switch x := e.(type) {
		case *StringLit:
			return x
		case *ConstRef:
			e = x.Const.Value
		default:
			return nil
		}
	}
}

// Evaluates is Contains without the operands of sizeof.
func Evaluates(root Node, test func(Node) bool) (found bool) {
	Walk(root, func(n Node) bool {
		found = found || test(n)
		return !found && !IsNode[*SizeOf](n)
	})
	return found
}

// MentionsConstant tells whether e names an enumerator or a constant.
func MentionsConstant(e Expr) bool { return Evaluates(e, IsNode[*ConstRef]) }

// PlainAddress gives the number that x makes of a fixed address, as a hand-written offsetof does, unless a named
// constant has a part in it.
func PlainAddress(x *Cast) (int64, bool) {
	if !IsPointer(x.X.Type()) {
		return 0, false
	}
	n, known := ConstInt(x)
	return n, known && !MentionsConstant(x)
}

// IsPlainChar holds for char without a written sign, which other languages take for a character and no number.
func IsPlainChar(t Type) bool { return BasicOf(t) == Char || BasicOf(t) == CharUnsigned }

// IsNaturalConstant tells whether e is an integer constant that is not negative.
func IsNaturalConstant(e Expr) bool {
	n, constant := ConstBig(e)
	return constant && n.Sign() >= 0
}
