// Package data holds the passes that give types, objects and constants a form that the target has.
package data

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/lower/pass"
)

// maxStoredParts is the number of constant parts beyond which copying a static object reads better than stores.
const maxStoredParts = 8

// StoreAggregates replaces each initialiser list in a function by assignments.
func StoreAggregates(l *pass.Lowering) {
	l.Program.Rewrite(wideStringAsList)
	l.Program.ExpandDecls(func(d *ir.Decl) []*ir.Decl {
		f, ok := d.Symbol.(*ir.Func)
		if !ok || f.Body == nil {
			return nil
		}
		var constants []*ir.Decl
		store := func(out []ir.Stmt, target ir.Expr, list *ir.InitList, fresh bool) []ir.Stmt {
			if constant := staticCopy(l, target, list); constant != nil {
				constants = append(constants, build.Beside(d, constant))
				return append(out, assignment(target, ir.Ref(list.Pos, constant)))
			}
			if fresh || isBuiltInPlace(target, list) {
				return storeParts(out, target, list)
			}
			value := ir.NewTemp(list.Pos, "value", list.T)
			out = storeParts(append(out, build.Declaration(list.Pos, value, nil)), ir.Ref(list.Pos, value), list)
			return append(out, assignment(target, ir.Ref(list.Pos, value)))
		}
		ir.Rewriter{Stmt: func(out []ir.Stmt, s ir.Stmt) []ir.Stmt {
			switch x := s.(type) {
			case *ir.Declare:
				if list, ok := x.Init.(*ir.InitList); ok {
					x.Init, x.Var.Type = nil, ir.WithoutConst(x.Var.Type)
					return store(append(out, x), ir.Ref(x.Pos, x.Var), list, true)
				}
			case *ir.ExprStmt:
				if assign, ok := x.X.(*ir.Assign); ok {
					if list, ok := assign.Value.(*ir.InitList); ok {
						return store(out, assign.Target, list, false)
					}
				}
			}
			return append(out, s)
		}}.Symbol(f)
		return append(constants, d)
	})
}

func assignment(target, value ir.Expr) ir.Stmt {
	return ir.Do(&ir.Assign{
		ExprInfo: ir.At(target.Position(), ir.Unqualified(target.Type())), Target: target, Value: value,
	})
}

// wideStringAsList spells out a wide string that stands where an array's value does.
func wideStringAsList(x ir.Expr) ir.Expr {
	spell := func(e *ir.Expr) {
		text, ok := (*e).(*ir.StringLit)
		if !ok || ir.Size(ir.Elem(text.T)) == 1 {
			return
		}
		list, elem := &ir.InitList{ExprInfo: text.ExprInfo}, ir.Unqualified(ir.Elem(text.T))
		for chunk := range slices.Chunk([]byte(text.Value), int(ir.Size(elem))) {
			var code int64
			for i, b := range chunk {
				code |= int64(b) << (8 * i)
			}
			list.Elems = append(list.Elems, &ir.InitElem{
				Index: int64(len(list.Elems)), Value: ir.Convert(ir.NewInt(text.Pos, ir.Int64, code), elem),
			})
		}
		*e = list
	}
	switch x := x.(type) {
	case *ir.Assign:
		spell(&x.Value)
	case *ir.InitList:
		for _, elem := range x.Elems {
			spell(&elem.Value)
		}
	}
	return x
}

// staticCopy gives a constant with the value of a long list, if the target can write that.
func staticCopy(l *pass.Lowering, target ir.Expr, list *ir.InitList) *ir.Var {
	name := "value"
	if root := ir.RootVar(target); root != nil {
		name = root.Name
	}
	constant := ir.NewTemp(list.Pos, "initial_"+name, list.T)
	constant.Storage, constant.Defined, constant.Init = ir.Global, true, list
	leaves := ir.ElementSlots(nil, &constant.Init)
	if len(leaves) <= maxStoredParts || slices.ContainsFunc(leaves, func(leaf *ir.Expr) bool {
		return !isStaticValue(l, constant, *leaf)
	}) {
		return nil
	}
	return constant
}

// isBuiltInPlace tells whether no part of list can see that an earlier one has been stored in target.
func isBuiltInPlace(target ir.Expr, list *ir.InitList) bool {
	ref, plain := target.(*ir.VarRef)
	return plain && !ir.Contains(list, func(n ir.Node) bool {
		switch x := n.(type) {
		case *ir.Call, *ir.Deref, *ir.Index:
			return true
		case *ir.VarRef:
			return x.Var == ref.Var
		}
		return false
	})
}

func storeParts(out []ir.Stmt, target ir.Expr, list *ir.InitList) []ir.Stmt {
	if !isWhole(list) {
		out = append(out, assignment(ir.Clone(target), ir.ZeroOf(list.Pos, list.T)))
	}
	return storeGiven(out, target, list, !isWhole(list))
}

func storeGiven(out []ir.Stmt, target ir.Expr, list *ir.InitList, zeroed bool) []ir.Stmt {
	for _, elem := range list.Elems {
		var place ir.Expr
		if elem.Field != nil {
			place = ir.NewMember(ir.Clone(target), elem.Field)
		} else {
			place = build.Element(ir.Clone(target), elem.Index)
		}
		at := ir.StmtInfo{Pos: elem.Position()}
		if elem.Comments != nil && len(elem.Comments.Before) > 0 {
			out = append(out, &ir.Note{StmtInfo: at, Comments: elem.Comments.Before})
		}
		if inner, ok := elem.Value.(*ir.InitList); ok {
			out = storeGiven(out, place, inner, zeroed)
		} else if !zeroed || !ir.IsZero(elem.Value) || elem.Comments != nil {
			out = append(out, assignment(place, elem.Value))
		}
		if elem.Comments != nil && len(elem.Comments.After) > 0 {
			out = append(out, &ir.Note{StmtInfo: at, Comments: elem.Comments.After, Trailing: true})
		}
	}
	return out
}

// isWhole tells whether list leaves no part to be zero.
func isWhole(list *ir.InitList) bool {
	count := int64(len(list.Elems))
	switch record := ir.RecordOf(list.T); {
	case record == nil && count < ir.ArrayOf(list.T).Len,
		record != nil && record.Union && (count == 0 || ir.Size(list.Elems[0].Field.Type) < record.Size),
		record != nil && !record.Union && count < int64(len(record.Fields)):
		return false
	}
	return !slices.ContainsFunc(list.Elems, func(elem *ir.InitElem) bool {
		inner, ok := elem.Value.(*ir.InitList)
		return ok && !isWhole(inner)
	})
}
