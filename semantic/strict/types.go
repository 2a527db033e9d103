// Package strict prepares a program for a language whose types are stricter than C's. There size_t is not unsigned
// long, a pointer may write only where its object may be written, and a variable changes only if it is declared to.
package strict

import (
	"slices"

	"xlate/semantic/ir"
)

// The types of sizes and of distances, which are no other integer's.
var (
	Size     = &ir.Typedef{SymbolInfo: ir.SymbolInfo{Name: "size_t", System: true}, Type: ir.ULong}
	Distance = &ir.Typedef{SymbolInfo: ir.SymbolInfo{Name: "ptrdiff_t", System: true}, Type: ir.Long}
)

var wordTypedefs = map[string]*ir.Typedef{
	"size_t": Size, "uintptr_t": Size, "ssize_t": Distance, "ptrdiff_t": Distance, "intptr_t": Distance,
}

// WordNamed gives Size or Distance if t itself is one of the C library's names for them, else nil.
func WordNamed(t *ir.Typedef) *ir.Typedef {
	if !t.System {
		return nil
	}
	return wordTypedefs[t.Name]
}

// WordOf gives Size or Distance if t is one of them by any name, else nil.
func WordOf(t ir.Type) *ir.Typedef {
	switch x := t.(type) {
	case *ir.Qualified:
		return WordOf(x.Type)
	case *ir.Typedef:
		if word := WordNamed(x); word != nil {
			return word
		}
		return WordOf(x.Type)
	}
	return nil
}

// IsWord tells whether t is an integer as wide as a size.
func IsWord(t ir.Type) bool { return ir.IsInteger(t) && ir.Size(t) == ir.Size(Size) }

// Same tells whether a and b are one type. Integers are told apart by width, sign and WordOf alone.
func Same(a, b ir.Type) bool {
	if a == b {
		return true
	}
	switch x := ir.Under(a).(type) {
	case *ir.Pointer:
		y, ok := ir.Under(b).(*ir.Pointer)
		return ok && x.Kind == y.Kind && x.Optional == y.Optional &&
			(ir.IsConst(x.Elem) == ir.IsConst(y.Elem) || ir.IsFunc(x.Elem)) && Same(x.Elem, y.Elem)
	case *ir.Array:
		y := ir.ArrayOf(b)
		return y != nil && max(x.Len, 0) == max(y.Len, 0) && Same(x.Elem, y.Elem)
	case *ir.Signature:
		y, ok := ir.Under(b).(*ir.Signature)
		return ok && x.Variadic == y.Variadic && Same(x.Result, y.Result) &&
			slices.EqualFunc(x.Params, y.Params, func(p, q ir.Param) bool { return Same(p.Type, q.Type) })
	case *ir.Record:
		return x == ir.RecordOf(b)
	}
	if ir.IsNumber(a) && ir.IsNumber(b) {
		return ir.ClosedEnum(a) == ir.ClosedEnum(b) && ir.FlagsEnum(a) == ir.FlagsEnum(b) &&
			ir.Size(a) == ir.Size(b) && ir.IsSigned(a) == ir.IsSigned(b) && WordOf(a) == WordOf(b)
	}
	return ir.Identical(a, b)
}

// BorrowsTooSoon tells whether `target |= value` would be refused. Unlike a number, a set of flags is borrowed before
// the value is worked out, which then may not name what leads to it.
func BorrowsTooSoon(target, value ir.Expr) bool {
	return ir.FlagsEnum(target.Type()) != nil && ir.Evaluates(value, func(n ir.Node) bool {
		ref, ok := n.(*ir.VarRef)
		return ok && ir.Mentions(target, ref.Var) > 0 || ir.IsNode[*ir.Call](n) || ir.IsNode[*ir.BlockExpr](n)
	})
}

// Align gives the alignment of t where another name for a type has none of its own.
func Align(t ir.Type) int64 {
	if array := ir.ArrayOf(t); array != nil {
		return Align(array.Elem)
	}
	return ir.Align(ir.Under(t))
}

// RaisedAlign gives the alignment of v if its type does not provide it, so that it needs a wrapper; else 0.
func RaisedAlign(v *ir.Var) int64 {
	align := max(v.Align, ir.Align(v.Type))
	if align > Align(v.Type) && v.Storage != ir.Parameter && (v.Defined || v.Storage != ir.Global) {
		return align
	}
	return 0
}

// MeasuredArray gives the array variable whose size x takes, if running code can follow a change of its length.
func MeasuredArray(x *ir.SizeOf) *ir.Var {
	ref, ok := x.Operand.(*ir.VarRef)
	if !ok || x.Alignment || ir.ArrayOf(x.Of) == nil || !Same(ref.Var.Type, x.Of) {
		return nil
	}
	return ref.Var
}
