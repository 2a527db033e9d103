package ir

import "strings"

// ClosedEnum gives the enum that t is, if that is Closed; else nil.
func ClosedEnum(t Type) *Enum {
	if e, ok := Under(t).(*Enum); ok && e.Closed {
		return e
	}
	return nil
}

// FlagsEnum gives the enum that t is, if that is a type of Flags; else nil.
func FlagsEnum(t Type) *Enum {
	if e, ok := Under(t).(*Enum); ok && e.Flags {
		return e
	}
	return nil
}

// IsCharacter tells whether x is a literal that was written as a character of ASCII.
func IsCharacter(x Expr) bool {
	lit, ok := x.(*IntLit)
	return ok && strings.HasPrefix(lit.Text, "'") && lit.Value >= 0 && lit.Value < 0x7f && !IsBool(lit.T)
}

// MemberAt gives the first enumerator with this value, or nil.
func (e *Enum) MemberAt(value int64) *Const {
	for _, member := range e.Members {
		if member.Int == value {
			return member
		}
	}
	return nil
}

// IsOrdinal tells whether n gives the number of an enumerator.
func IsOrdinal(n Node) bool {
	x, ok := n.(*Builtin)
	return ok && x.Builtin == Ordinal
}

// WrittenValue gives the value of an enumerator as a literal, in C's spelling if it was written as a number.
func WrittenValue(member *Const) *IntLit {
	lit := NewInt(member.Pos, member.Enum.Base, member.Int)
	if written, ok := WithoutCasts(member.Value).(*IntLit); ok && !strings.Contains(written.Text, "'") {
		lit.Text = written.Text
	}
	return lit
}

// IsDense tells whether the enumerators of a Closed enum have their places for values.
func (e *Enum) IsDense() bool { return e.Members[len(e.Members)-1].Int == int64(len(e.Members)-1) }

// CoversEnum tells whether the tag has a Closed enum for type, and the arms list all its enumerators.
func CoversEnum(x *Match) bool {
	listed := 0
	for _, arm := range x.Arms {
		listed += len(arm.Cases)
	}
	e := ClosedEnum(x.Tag.Type())
	return e != nil && listed == len(e.Members)
}
