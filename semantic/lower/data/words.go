package data

import (
	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/lower/pass"
)

// storeAsWords makes an array of untyped pointers of each table whose addresses the target cannot write at their own
// types, such as an interrupt table that starts with the top of the stack. Freestanding code has no start-up that
// could fill them in.
func storeAsWords(l *pass.Lowering) {
	former := map[*ir.Var]ir.Type{}
	for s := range l.Program.Symbols {
		v, ok := s.(*ir.Var)
		if !ok || v.Init == nil || isWhollyStatic(l, v, &v.Init) || ir.Size(v.Type)%ir.Platform.WordSize != 0 {
			continue
		}
		word := ir.Qualify(ir.PointerTo(ir.Void), ir.QualsOf(v.Type))
		words := &ir.InitList{ExprInfo: ir.At(v.Pos, &ir.Array{Elem: word, Len: ir.Size(v.Type) / ir.Size(word)})}
		if addWords(words, v.Init, 0) {
			former[v] = v.Type
			if ir.Align(v.Type) > ir.Align(word) {
				v.Align = max(v.Align, ir.Align(v.Type))
			}
			v.Type, v.Init = words.T, words
		}
	}
	if len(former) == 0 {
		return
	}
	l.Program.Rewrite(func(x ir.Expr) ir.Expr {
		switch x := x.(type) {
		case *ir.VarRef:
			if t := former[x.Var]; t != nil {
				return build.Reinterpreted(ir.Ref(x.Pos, x.Var), t)
			}
		case *ir.SizeOf:
			if !ir.IsNode[*ir.VarRef](x.Operand) {
				x.Operand = nil
			}
		}
		return x
	})
}

// addWords adds the leaves of an initialiser that starts at an offset, and tells whether each is a whole word.
func addWords(words *ir.InitList, init ir.Expr, offset int64) bool {
	size := ir.Platform.WordSize
	if list, ok := init.(*ir.InitList); ok {
		for _, elem := range list.Elems {
			at := elem.Index * ir.Size(elem.Value.Type())
			if elem.Field != nil {
				at = elem.Field.Offset
			}
			before := len(words.Elems)
			if elem.Field != nil && elem.Field.BitField || !addWords(words, elem.Value, offset+at) {
				return false
			}
			if len(words.Elems) == before+1 && elem.Comments != nil {
				words.Elems[before].Comments = elem.Comments
			}
		}
		return true
	}
	t := init.Type()
	if ir.IsZero(init) {
		return true
	}
	if offset%size != 0 || ir.Size(t) != size || !ir.IsPointer(t) && !ir.IsInteger(t) {
		return false
	}
	for cast, ok := init.(*ir.Cast); ok && ir.Size(cast.X.Type()) == size && !ir.IsFloat(cast.X.Type()); {
		init = cast.X
		cast, ok = init.(*ir.Cast)
	}
	value := ir.Convert(init, ir.PointerTo(ir.Void))
	words.Elems = append(words.Elems, &ir.InitElem{Index: offset / size, Value: value})
	return true
}
