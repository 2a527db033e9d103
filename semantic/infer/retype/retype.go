// Package retype gives other integer types to variables, members, results and constants.
package retype

import (
	"slices"

	"xlate/semantic/analysis/holders"
	"xlate/semantic/ir"
	"xlate/semantic/platform"
)

// Size makes the type of sizes. It is no shared value, since a program's facts are written into its symbols.
func Size() ir.Type {
	return &ir.Typedef{SymbolInfo: ir.SymbolInfo{Name: "size_t", System: true}, Type: ir.SizeType}
}

// Named gives the holder or constant that x stands for, or nil.
func Named(x ir.Node) ir.Symbol {
	if ref, ok := x.(*ir.ConstRef); ok {
		return ref.Const
	}
	return holders.At(x)
}

// Symbols changes the types of constants and of holders. Each use keeps its type by a cast, and the result holds those.
// It is left to the caller to convert the values that are stored.
func Symbols(p *ir.Program, types map[ir.Symbol]ir.Type) (back map[ir.Expr]bool) {
	r := retyper{types: types, back: map[ir.Expr]bool{}, resigned: map[*ir.Func]bool{}}
	r.declarations(p)
	p.RewriteData(r.use)
	for f := range p.Funcs {
		var ed ir.Editor
		ed.Expr = func(x ir.Expr) ir.Expr {
			ed.Children(x)
			return r.use(x)
		}
		ed.Stmts = func(list []ir.Stmt) []ir.Stmt {
			for _, s := range list {
				ed.Children(s)
				r.statement(s)
			}
			return list
		}
		ed.Children(f.Body)
	}
	return r.back
}

type retyper struct {
	types    map[ir.Symbol]ir.Type
	back     map[ir.Expr]bool
	resigned map[*ir.Func]bool // its signature has changed
}

func (r retyper) declarations(p *ir.Program) {
	for symbol, t := range r.types {
		switch x := symbol.(type) {
		case *ir.Var:
			x.Type = ir.Qualify(t, ir.QualsOf(x.Type))
		case *ir.Field:
			x.Type = ir.Qualify(t, ir.QualsOf(x.Type))
		case *ir.Const:
			x.Type = t
		}
	}
	changed := map[*ir.Record]bool{}
	for s := range p.Symbols {
		switch x := s.(type) {
		case *ir.Func:
			r.signature(x)
		case *ir.Record:
			r.layOut(x, changed)
		}
	}
}

func (r retyper) signature(f *ir.Func) {
	if r.types[f] == nil && !slices.ContainsFunc(f.Params, func(v *ir.Var) bool { return r.types[v] != nil }) {
		return
	}
	signature := *f.Type
	signature.Params = slices.Clone(signature.Params)
	for i, param := range f.Params {
		signature.Params[i].Type = param.Type
	}
	if r.types[f] != nil {
		signature.Result = r.types[f]
	}
	f.Type, r.resigned[f] = &signature, true
}

// layOut places the members of a record again if one has changed, and tells whether that is so.
func (r retyper) layOut(record *ir.Record, changed map[*ir.Record]bool) bool {
	if result, done := changed[record]; done {
		return result
	}
	changed[record] = false
	for _, f := range record.Fields {
		t := f.Type
		for ir.IsArray(t) {
			t = ir.Elem(t)
		}
		if r.types[f] != nil || ir.RecordOf(t) != nil && r.layOut(ir.RecordOf(t), changed) {
			changed[record] = true
		}
	}
	if !changed[record] {
		return false
	}
	var members []platform.Member
	for _, f := range record.Fields {
		members = append(members, platform.Member{Size: ir.Size(f.Type), Align: ir.Align(f.Type)})
	}
	layout := ir.Platform.LayOut(platform.Record{Members: members})
	for i, f := range record.Fields {
		f.Offset, f.Align = layout.Bits[i]/8, layout.Aligns[i]
	}
	record.Size, record.Align = layout.Size, layout.Align
	return true
}

func (r retyper) statement(s ir.Stmt) {
	switch x := s.(type) {
	case *ir.ExprStmt:
		if r.back[x.X] {
			x.X = x.X.(*ir.Cast).X
		}
	case *ir.Counted:
		if r.types[x.Var.SplitFrom] != r.types[x.Var] {
			x.Var.SplitFrom = nil
		}
	}
}

func (r retyper) use(e ir.Expr) ir.Expr {
	switch x := e.(type) {
	case *ir.FuncRef:
		if r.resigned[x.Func] {
			x.T = x.Func.Type
		}
	case *ir.Assign:
		if r.back[x.Target] {
			x.Target = x.Target.(*ir.Cast).X
			x.T = ir.Unqualified(x.Target.Type())
			if x.Op != ir.OpNone {
				x.Compute = x.T
			}
		}
	}
	symbol := Named(e)
	if symbol == nil || r.types[symbol] == nil {
		return e
	}
	cast := &ir.Cast{ExprInfo: ir.At(e.Position(), ir.Unqualified(e.Type())), X: e, Implicit: true}
	e.Info().T, r.back[cast] = ir.Qualify(r.types[symbol], ir.QualsOf(e.Type())), true
	return cast
}
