package ir

import "sync/atomic"

// Under looks through typedefs and qualifiers.
func Under(t Type) Type {
	for {
		switch x := t.(type) {
		case *Typedef:
			t = x.Type
		case *Qualified:
			t = x.Type
		default:
			return t
		}
	}
}

// QualsOf gives the top-level qualifiers of t, through typedefs. An array has those of its element.
func QualsOf(t Type) Quals {
	var q Quals
	for {
		switch x := t.(type) {
		case *Typedef:
			t = x.Type
		case *Array:
			t = x.Elem
		case *Qualified:
			q, t = q|x.Quals, x.Type
		default:
			return q
		}
	}
}

// Qualify adds qualifiers to t, or to the element of an array.
func Qualify(t Type, q Quals) Type {
	if q&^QualsOf(t) == 0 {
		return t
	}
	if array, ok := Under(t).(*Array); ok {
		qualified := *array
		qualified.Elem, qualified.LenExpr = Qualify(array.Elem, q), nil
		return &qualified
	}
	if x, ok := t.(*Qualified); ok {
		return &Qualified{x.Type, x.Quals | q}
	}
	return &Qualified{t, q}
}

// Unqualified removes top-level qualifiers, and keeps typedef names that hide none.
func Unqualified(t Type) Type {
	for {
		switch x := t.(type) {
		case *Qualified:
			t = x.Type
		case *Typedef:
			if QualsOf(x) == 0 || IsArray(x) {
				return t
			}
			t = x.Type
		default:
			return t
		}
	}
}

// BasicOf gives the basic type behind t, which for an enum is its base, or nil.
func BasicOf(t Type) *Basic {
	switch x := Under(t).(type) {
	case *Basic:
		return x
	case *Enum:
		return x.Base
	}
	return nil
}

// RecordOf gives the record behind t, or nil.
func RecordOf(t Type) *Record {
	r, _ := Under(t).(*Record)
	return r
}

// ArrayOf gives the array type behind t, or nil.
func ArrayOf(t Type) *Array {
	a, _ := Under(t).(*Array)
	return a
}

// Elem gives what a pointer points to or an array holds, or nil.
func Elem(t Type) Type {
	switch x := Under(t).(type) {
	case *Pointer:
		return x.Elem
	case *Array:
		return x.Elem
	}
	return nil
}

// SignatureOf gives the signature of a function or of a pointer to one, or nil.
func SignatureOf(t Type) *Signature {
	if p, ok := Under(t).(*Pointer); ok {
		t = p.Elem
	}
	s, _ := Under(t).(*Signature)
	return s
}

// PointerTo makes a pointer type.
func PointerTo(t Type) *Pointer { return &Pointer{Elem: t} }

func is[T Type](t Type) bool {
	_, ok := Under(t).(T)
	return ok
}

// IsVoid tells whether t is void.
func IsVoid(t Type) bool { return Under(t) == Void }

// IsBool tells whether t is Bool.
func IsBool(t Type) bool { return Under(t) == Bool }

// IsInteger holds for Bool, characters, integers and enums.
func IsInteger(t Type) bool {
	b := BasicOf(t)
	return b != nil && b.Kind >= KindBool && b.Kind <= KindUInt128
}

// IsFloat holds for the real floating types.
func IsFloat(t Type) bool {
	b := BasicOf(t)
	return b != nil && b.Kind >= KindFloat && b.Kind <= KindLongDouble
}

// IsSigned holds for signed integers and floating types.
func IsSigned(t Type) bool {
	b := BasicOf(t)
	return b != nil && b.Signed
}

// IsComplex tells whether t is a complex type.
func IsComplex(t Type) bool { return is[*Complex](t) }

// IsArithmetic holds for integer, floating and complex types.
func IsArithmetic(t Type) bool { return IsInteger(t) || IsFloat(t) || IsComplex(t) }

// IsPointer holds for pointers to objects and to functions.
func IsPointer(t Type) bool { return is[*Pointer](t) }

// IsFuncPointer tells whether t points to a function.
func IsFuncPointer(t Type) bool { return IsPointer(t) && is[*Signature](Elem(t)) }

// IsFunc tells whether t is a function type.
func IsFunc(t Type) bool { return is[*Signature](t) }

// IsArray tells whether t is an array type.
func IsArray(t Type) bool { return is[*Array](t) }

// IsScalar holds for arithmetic types and pointers.
func IsScalar(t Type) bool { return IsArithmetic(t) || IsPointer(t) }

// IsComplete tells whether objects of type t have a size, if only at run time.
func IsComplete(t Type) bool {
	switch x := Under(t).(type) {
	case *Basic:
		return x != Void
	case *Record:
		return x.Complete
	case *Array:
		return x.Len != LenUnknown
	case *Signature:
		return false
	}
	return true
}

// IsVariable tells whether the size of t is known only at run time.
func IsVariable(t Type) bool {
	a := ArrayOf(t)
	return a != nil && (a.Len == LenVariable || IsVariable(a.Elem))
}

// IsVariablyModified tells whether t is or leads to an array whose length is known only at run time.
func IsVariablyModified(t Type) bool {
	for ; t != nil; t = Elem(t) {
		if IsVariable(t) {
			return true
		}
	}
	return false
}

// Size gives sizeof(t). It is 0 for incomplete records and for arrays without a constant length.
func Size(t Type) int64 {
	switch x := Under(t).(type) {
	case *Basic:
		return x.Size
	case *Enum:
		return x.Base.Size
	case *Complex:
		return 2 * x.Elem.Size
	case *Pointer:
		return Platform.WordSize
	case *Array:
		return max(x.Len, 0) * Size(x.Elem)
	case *Record:
		return x.Size
	}
	return 1
}

// Align gives _Alignof(t).
func Align(t Type) int64 {
	switch x := t.(type) {
	case *Typedef:
		if x.Align != 0 {
			return x.Align
		}
		return Align(x.Type)
	case *Qualified:
		if x.Quals&QualAtomic != 0 {
			return Platform.AtomicAlignOf(Size(x), Align(x.Type))
		}
		return Align(x.Type)
	case *Array:
		return Align(x.Elem)
	case *Complex:
		return Align(x.Elem)
	case *Record:
		return max(x.Align, 1)
	}
	return Platform.AlignOf(Size(t))
}

func innermostRecord(t Type) *Record {
	for IsArray(t) {
		t = Elem(t)
	}
	return RecordOf(t)
}

// Varies tells whether the size of t depends on the options of a joint program.
func Varies(t Type) bool {
	r := innermostRecord(t)
	return r != nil && r.Varies
}

// FixedSize is Size for a number that the output will hold. If t varies, the joint program is made again without that.
func FixedSize(t Type) int64 {
	if r := innermostRecord(t); r != nil {
		atomic.StoreUint32(&r.measured, 1)
	}
	return Size(t)
}

// measure tells whether a constant can be computed from the layout of t, and notes that one is.
func measure(t Type) bool {
	r := innermostRecord(t)
	if r != nil && !r.Varies && !r.WasMeasured() {
		atomic.StoreUint32(&r.measured, 1)
	}
	return r == nil || !r.Varies
}

// WasMeasured tells whether any constant has been computed from the layout.
func (r *Record) WasMeasured() bool { return atomic.LoadUint32(&r.measured) != 0 }

// IsDense tells whether every bit of a t belongs to a value, whichever member of a union is meant.
func IsDense(t Type) bool {
	if array := ArrayOf(t); array != nil {
		return IsDense(array.Elem)
	}
	r := RecordOf(t)
	if r == nil {
		return true
	}
	var filled int64
	for _, f := range r.Fields {
		if r.Varies || f.BitField || !IsDense(f.Type) || r.Union && Size(f.Type) != r.Size {
			return false
		}
		filled += Size(f.Type)
	}
	return filled == r.Size || r.Union && filled > 0
}

// Identical tells whether two types are the same but for typedef names and top-level qualifiers. Qualifiers
// below a pointer count. An enum differs from its base, as long does from long long.
func Identical(a, b Type) bool {
	a, b = Under(a), Under(b)
	if a == b {
		return true
	}
	switch x := a.(type) {
	case *Complex:
		y, ok := b.(*Complex)
		return ok && x.Elem == y.Elem
	case *Pointer:
		y, ok := b.(*Pointer)
		return ok && x.Kind == y.Kind && x.Optional == y.Optional &&
			(x.Kind != Raw || QualsOf(x.Elem) == QualsOf(y.Elem)) && Identical(x.Elem, y.Elem)
	case *Array:
		y, ok := b.(*Array)
		return ok && x.Len == y.Len && Identical(x.Elem, y.Elem)
	case *Signature:
		y, ok := b.(*Signature)
		if !ok || x.Variadic != y.Variadic || x.Unprototyped != y.Unprototyped || len(x.Params) != len(y.Params) {
			return false
		}
		for i, p := range x.Params {
			if p.Passing != y.Params[i].Passing || !Identical(p.Type, y.Params[i].Type) {
				return false
			}
		}
		return Identical(x.Result, y.Result)
	}
	return false
}

// Promoted gives the type that the integer promotions make of t.
func Promoted(t Type) Type {
	if b := BasicOf(t); IsInteger(t) && b.rank < Int.rank {
		return Int
	}
	return Unqualified(t)
}

// Unsigned gives the unsigned integer type of the same rank.
func Unsigned(b *Basic) *Basic {
	return [...]*Basic{1: Bool, 2: UChar, 3: UShort, 4: UInt, 5: ULong, 6: ULongLong, 7: UInt128}[b.rank]
}

// IntegerOfSize gives the integer type with that many bytes: 1, 2, 4, 8 or 16.
func IntegerOfSize(size int64, signed bool) *Basic {
	b := [...]*Basic{1: SChar, 2: Short, 4: Int, 8: Int64, 16: Int128}[size]
	if signed {
		return b
	}
	return Unsigned(b)
}

// Common gives the type that the usual arithmetic conversions lead to. It keeps an operand's typedef or enum.
func Common(a, b Type) Type {
	if IsComplex(a) || IsComplex(b) {
		return &Complex{BasicOf(Common(RealOf(a), RealOf(b)))}
	}
	a, b = Promoted(a), Promoted(b)
	x, y := BasicOf(a), BasicOf(b)
	if x == y {
		if _, plain := a.(*Basic); plain {
			return b
		}
		return a
	}
	if y.rank > x.rank || y.rank == x.rank && !y.Signed {
		a, x, y = b, y, x
	}
	if IsInteger(x) && x.Signed && !y.Signed && x.Size == y.Size {
		return Unsigned(x)
	}
	return a
}

// RealOf gives the type of a complex type's parts, or t itself.
func RealOf(t Type) Type {
	if c, ok := Under(t).(*Complex); ok {
		return c.Elem
	}
	return t
}

// Holds tells whether every value of the integer type from is one of the integer type to.
func Holds(to, from Type) bool {
	t, f := BasicOf(to), BasicOf(from)
	switch {
	case f == Bool || t == Bool:
		return f == Bool
	case t.Signed == f.Signed:
		return t.Size >= f.Size
	}
	return t.Signed && t.Size > f.Size
}
