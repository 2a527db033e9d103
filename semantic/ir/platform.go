package ir

import "xlate/semantic/platform"

// Platform is what all types are measured for. A process translates for one platform at a time, as a C compiler
// does, so that a type needs no context. Only UsePlatform changes it.
var Platform *platform.Platform

// The basic types that play a part which the platform gives to one of several.
var (
	SizeType     *Basic // size_t
	DistanceType *Basic // ptrdiff_t
	WideChar     *Basic // wchar_t
	PlainChar    *Basic // char, in a unit that has no flag for its sign
	Int64        *Basic // int64_t; Long is as wide as a pointer
	UInt64       *Basic // uint64_t
)

func init() { UsePlatform(platform.For(platform.X8664)) }

// UsePlatform makes p the Platform. Unless it already is, no IR may be in use.
func UsePlatform(p *platform.Platform) {
	if p == Platform {
		return
	}
	Platform = p
	Long.Size, ULong.Size, VaArgs.Size, LongDouble.Size = p.WordSize, p.WordSize, p.WordSize, p.LongDoubleSize
	integers := [...]*Basic{
		platform.Int: Int, platform.UnsignedInt: UInt, platform.Long: Long, platform.UnsignedLong: ULong,
	}
	SizeType, DistanceType, WideChar = integers[p.Size], integers[p.Distance], integers[p.Wide]
	PlainChar, Int64, UInt64 = Char, LongLong, ULongLong
	if p.UnsignedChar {
		PlainChar = CharUnsigned
	}
	if Long.Size == LongLong.Size {
		Int64, UInt64 = Long, ULong
	}
}

// FormatOf gives the format of a real floating type.
func FormatOf(t Type) platform.FloatFormat {
	switch BasicOf(t) {
	case Float:
		return platform.Single
	case Double:
		return platform.Double
	}
	return Platform.LongDouble
}

// ReturnsOnX87 tells whether t is a long double that C's functions leave in the x87 unit.
func ReturnsOnX87(t Type) bool { return IsLongDouble(t) && Platform.LongDouble == platform.Extended }

// PlainAlign gives the alignment of t without what typedefs and _Atomic add to it or take from it.
func PlainAlign(t Type) int64 {
	if array := ArrayOf(t); array != nil {
		return PlainAlign(array.Elem)
	}
	return Align(Under(t))
}

// PlaceAlign gives the alignment that C promises for an lvalue.
func PlaceAlign(x Expr) int64 {
	align := Align(x.Type())
	switch x := x.(type) {
	case *Member:
		return min(align, x.Field.Align, PlaceAlign(x.X))
	case *Deref:
		return min(align, pointerAlign(x.X))
	case *Index:
		if IsArray(x.X.Type()) {
			return min(align, PlaceAlign(x.X))
		}
		return min(align, pointerAlign(x.X))
	}
	return align
}

func pointerAlign(p Expr) int64 {
	switch p := p.(type) {
	case *Decay:
		return PlaceAlign(p.X)
	case *AddressOf:
		return PlaceAlign(p.X)
	case *Offset:
		return pointerAlign(p.Ptr)
	}
	return Align(Elem(p.Type()))
}

// MayBeMisaligned tells whether the lvalue x may lie where the plain form of its type could not.
func MayBeMisaligned(x Expr) bool { return PlaceAlign(x) < PlainAlign(x.Type()) }

// ShapeOf describes a complete type for the platform's rules of passing.
func ShapeOf(t Type) platform.Shape {
	s := platform.Shape{Size: Size(t), Align: PlainAlign(t), MemberAlign: PlainAlign(t), Complex: IsComplex(t)}
	if record := RecordOf(t); record != nil {
		s.Record, s.MemberAlign = true, 1
		for _, f := range record.Fields {
			s.MemberAlign = max(s.MemberAlign, f.Align)
			if f.BitField {
				s.MemberAlign = max(s.MemberAlign, Align(f.Type))
			}
		}
	}
	if s.Size <= platform.MaxInRegisters {
		s.Scalars = appendScalars(nil, t, 0)
	}
	return s
}

func appendScalars(list []platform.Scalar, t Type, offset int64) []platform.Scalar {
	switch x := Under(t).(type) {
	case *Record:
		for _, f := range x.Fields {
			if !f.BitField {
				list = appendScalars(list, f.Type, offset+f.Offset)
			} else if f.Bits > 0 {
				size := (f.BitOffset+f.Bits+7)/8 - f.Offset
				list = append(list, platform.Scalar{Offset: offset + f.Offset, Size: size, BitField: true})
			}
		}
	case *Array:
		for at := int64(0); at < Size(x); at += Size(x.Elem) {
			list = appendScalars(list, x.Elem, offset+at)
		}
	case *Complex:
		list = appendScalars(list, &Array{Elem: x.Elem, Len: 2}, offset)
	default:
		list = append(list, platform.Scalar{Offset: offset, Size: Size(t), Float: IsFloat(t)})
	}
	return list
}

// IsVaList recognises the record behind va_list, which the compiler makes.
func IsVaList(r *Record) bool {
	fields := Platform.List.Fields
	return r != nil && r.System && len(fields) > 0 && len(r.Fields) == len(fields) && r.Fields[0].Name == fields[0].Name
}

// NewVaList makes the record behind va_list, on a platform that has one.
func NewVaList() *Record {
	types := [...]Type{platform.Address: PointerTo(Void), platform.SignedCursor: Int, platform.UnsignedCursor: UInt}
	list := &Record{
		SymbolInfo: SymbolInfo{Name: Platform.List.Tag, System: true}, Complete: true, Natural: true,
		Align: Platform.WordSize,
	}
	for _, field := range Platform.List.Fields {
		t := types[field.Type]
		list.Fields = append(list.Fields, &Field{
			SymbolInfo: SymbolInfo{Name: field.Name, System: true}, Record: list,
			Type: t, Offset: list.Size, Align: Align(t),
		})
		list.Size += Size(t)
	}
	return list
}
