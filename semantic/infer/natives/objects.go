// Package natives replaces the calls of the C library for which every language has a form of its own.
package natives

import (
	"xlate/semantic/ir"
	"xlate/semantic/libc"
	"xlate/semantic/target"
)

// Replace does so in every function of p.
func Replace(p *ir.Program, language target.Target) {
	for f := range p.Funcs {
		// A language without aggregate values clears and copies an object byte by byte.
		wholeObjects(f, !language.Has(target.AggregateValues))
		absolutes(f)
	}
}

// maxAssigned bounds the objects that are assigned whole, since a compiler may build the value on the stack first.
const maxAssigned = 1 << 14

// wholeObjects makes assignments of the statements that clear or copy exactly one object. Unless the language's
// assignments are bytewise, its type must have no padding, which they would leave unset.
//
//	memset(&r, 0, sizeof r);  memcpy(a, b, sizeof a);  become  r = (T){0};  a = b;
func wholeObjects(f *ir.Func, bytewise bool) {
	ir.EachNode(func(s *ir.ExprStmt) {
		call, ok := withoutDiscard(s.X).(*ir.Call)
		if !ok || libc.OfCall(call) == nil {
			return
		}
		assign := assignmentFor(call)
		if assign != nil && (bytewise || ir.IsDense(assign.T) && ir.Size(assign.T) <= maxAssigned) {
			s.X = assign
		}
	}, f.Body)
}

func withoutDiscard(e ir.Expr) ir.Expr {
	if cast, ok := e.(*ir.Cast); ok && ir.IsVoid(cast.T) {
		return cast.X
	}
	return e
}

func assignmentFor(call *ir.Call) *ir.Assign {
	name := call.Callee().Name
	if name != "memset" && name != "memcpy" {
		return nil
	}
	size, known := ir.ConstInt(call.Args[2])
	place := objectAt(call.Args[0], size)
	if !known || place == nil || ir.IsConst(place.Type()) {
		return nil
	}
	t := ir.Unqualified(place.Type())
	value := objectAt(call.Args[1], size)
	if fill, constant := ir.ConstInt(call.Args[1]); name == "memset" && constant && fill == 0 {
		value = ir.ZeroOf(call.Pos, t)
	}
	if value == nil || !ir.Identical(value.Type(), t) {
		return nil
	}
	return &ir.Assign{ExprInfo: ir.At(call.Pos, t), Target: place, Value: value}
}

// objectAt gives the object of that size to which an argument points, or nil. Of those behind a pointer it takes
// only records: a number is copied in this way just because it may be misaligned.
func objectAt(argument ir.Expr, size int64) (object ir.Expr) {
	cast, ok := argument.(*ir.Cast)
	if !ok || !ir.IsDataPointer(cast.X.Type()) || ir.HasEffects(cast.X) {
		return nil
	}
	switch x := cast.X.(type) {
	case *ir.AddressOf:
		object = x.X
	case *ir.Decay:
		object = x.X
	default:
		object = ir.NewDeref(x)
	}
	t := object.Type()
	switch {
	case !ir.IsComplete(t) || ir.IsVariable(t) || size <= 0 || ir.Size(t) != size || ir.TextOf(object) != nil,
		ir.ContainsType(t, isSpecial), ir.Evaluates(object, isPointerCast),
		ir.RootVar(object) == nil && ir.RecordOf(t) == nil && !ir.IsNode[*ir.Member](object):
		return nil
	}
	return object
}

func isPointerCast(n ir.Node) bool {
	cast, ok := n.(*ir.Cast)
	return ok && ir.IsPointer(cast.T)
}

// isSpecial holds for the types whose assignment is more than a copy, or that later passes resize.
func isSpecial(t ir.Type) bool {
	if r := ir.RecordOf(t); r != nil && len(r.Fields) > 0 && ir.Size(r.Fields[len(r.Fields)-1].Type) <= 0 {
		return true
	}
	return ir.QualsOf(t)&(ir.QualVolatile|ir.QualAtomic) != 0 || ir.IsLongDouble(t) || ir.IsComplex(t) ||
		ir.IsVaList(ir.RecordOf(t))
}
