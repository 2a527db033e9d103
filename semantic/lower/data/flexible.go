package data

import (
	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/lower/pass"
)

// SizeFlexibleMembers gives a variable that initialises a flexible array member a record of its own, in which the
// array has its length. Its uses still see C's type.
func SizeFlexibleMembers(l *pass.Lowering) {
	liftStaticsWhere(l, func(d *ir.Declare) bool { return flexibleElement(d.Init) != nil })
	declared := map[*ir.Var]ir.Type{}
	l.Program.ExpandDecls(func(d *ir.Decl) []*ir.Decl {
		v, ok := d.Symbol.(*ir.Var)
		if !ok {
			return nil
		}
		last := flexibleElement(v.Init)
		if last == nil {
			return nil
		}
		list := v.Init.(*ir.InitList)
		if ir.Size(last.Value.Type()) == 0 {
			list.Elems = list.Elems[:len(list.Elems)-1]
			return nil
		}
		sized := sizedRecord(v, list, last)
		declared[v], v.Type = v.Type, ir.Qualify(sized, ir.QualsOf(v.Type))
		return []*ir.Decl{build.Beside(d, sized), d}
	})
	if len(declared) == 0 {
		return
	}
	l.Program.Rewrite(func(x ir.Expr) ir.Expr {
		switch x := x.(type) {
		case *ir.VarRef:
			if t := declared[x.Var]; t != nil {
				return build.Reinterpreted(ir.Ref(x.Pos, x.Var), t)
			}
		case *ir.SizeOf:
			if _, replaced := x.Operand.(*ir.Deref); replaced {
				x.Operand = nil
			}
		}
		return x
	})
}

// FillsFlexibleMember tells whether an initialiser gives SizeFlexibleMembers work.
func FillsFlexibleMember(list *ir.InitList) bool { return flexibleElement(list) != nil }

// flexibleElement gives the element of init that fills a flexible array member, or nil.
func flexibleElement(init ir.Expr) *ir.InitElem {
	if list, ok := init.(*ir.InitList); ok && len(list.Elems) > 0 {
		if last := list.Elems[len(list.Elems)-1]; last.Field != nil && !ir.IsComplete(last.Field.Type) {
			return last
		}
	}
	return nil
}

// sizedRecord copies the record that list initialises, and makes list initialise the copy.
func sizedRecord(v *ir.Var, list *ir.InitList, last *ir.InitElem) *ir.Record {
	record := ir.RecordOf(list.T)
	sized := &ir.Record{
		SymbolInfo: ir.SymbolInfo{Name: v.Name + "_storage", Pos: v.Pos, Invented: true},
		Complete:   true, Natural: record.Natural, Pack: record.Pack, Align: record.Align,
		Size: roundUp(last.Field.Offset+ir.Size(last.Value.Type()), record.Align),
	}
	copies := map[*ir.Field]*ir.Field{}
	for _, f := range record.Fields {
		field := *f
		field.Record, field.Comments = sized, ir.Comments{}
		if f == last.Field {
			field.Type = last.Value.Type()
		}
		copies[f], sized.Fields = &field, append(sized.Fields, &field)
	}
	for _, elem := range list.Elems {
		elem.Field = copies[elem.Field]
	}
	list.T = sized
	return sized
}
