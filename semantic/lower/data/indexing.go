package data

import "xlate/semantic/ir"

// CheckedIndexing sends through a pointer each array access that a valid program may make beyond the declared bound.
func CheckedIndexing(x ir.Expr) ir.Expr {
	switch x := x.(type) {
	case *ir.Index:
		if mayOverrun(x) {
			x.X = ir.NewDecay(x.X)
		}
	case *ir.AddressOf:
		if end := pastTheEnd(x.X); end != nil {
			return ir.Convert(end, x.T)
		}
	case *ir.Decay:
		// With rows of an array, a[n] is a common way to name the end.
		if end := pastTheEnd(x.X); end != nil {
			x.X = ir.NewDeref(end)
		}
	}
	return x
}

func mayOverrun(x *ir.Index) bool {
	array := ir.ArrayOf(x.X.Type())
	if array == nil || array.Len == ir.LenVariable || !ir.IsLvalue(x.X) {
		return false
	}
	if _, text := x.X.(*ir.StringLit); text || array.Len <= 0 {
		return true
	}
	if at, constant := ir.ConstInt(x.At); constant {
		return at < 0 || at >= array.Len
	}
	return isTrailing(x.X)
}

// isTrailing tells whether the member x ends an object that is reached through a pointer, and so may have been
// allocated with room for more.
func isTrailing(x ir.Expr) bool {
	member, ok := x.(*ir.Member)
	if !ok {
		return false
	}
	record := member.Field.Record
	if !record.Union && member.Field != record.Fields[len(record.Fields)-1] {
		return false
	}
	switch outer := member.X.(type) {
	case *ir.Deref:
		return true
	case *ir.Index:
		return ir.IsPointer(outer.X.Type())
	}
	return isTrailing(member.X)
}

// pastTheEnd gives the address of x as a sum if x is an array element whose index may equal the length.
func pastTheEnd(x ir.Expr) ir.Expr {
	index, ok := x.(*ir.Index)
	if !ok || !ir.IsArray(index.X.Type()) || !ir.IsLvalue(index.X) {
		return nil
	}
	if _, constant := ir.ConstInt(index.At); constant {
		return nil
	}
	first := ir.NewDecay(index.X)
	return &ir.Offset{ExprInfo: first.ExprInfo, Ptr: first, Count: ir.Convert(index.At, ir.Promoted(index.At.Type()))}
}
