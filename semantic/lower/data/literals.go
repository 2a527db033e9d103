package data

import (
	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/lower/pass"
)

// NameLiterals gives a variable to each compound literal that is used as an object.
func NameLiterals(l *pass.Lowering) {
	l.Program.ExpandDecls(func(d *ir.Decl) []*ir.Decl {
		switch s := d.Symbol.(type) {
		case *ir.Func:
			if s.Body != nil {
				nameLocalLiterals(s)
			}
		case *ir.Var:
			if s.Init != nil {
				return nameStaticLiterals(d, s)
			}
		}
		return nil
	})
}

func nameStaticLiterals(d *ir.Decl, owner *ir.Var) []*ir.Decl {
	objects, found := literalObjects(owner.Init)
	if !found {
		return nil
	}
	var decls []*ir.Decl
	ir.Rewriter{Expr: func(x ir.Expr) ir.Expr {
		lit, ok := x.(*ir.CompoundLit)
		if !ok {
			return x
		}
		if !objects[lit] {
			return lit.Init
		}
		v := ir.NewTemp(lit.Pos, owner.Name+"_data", lit.T)
		v.Storage, v.Defined, v.Init = ir.Global, true, lit.Init
		decls = append(decls, build.Beside(d, v))
		return ir.Ref(lit.Pos, v)
	}}.Symbol(owner)
	return append(decls, d)
}

func nameLocalLiterals(f *ir.Func) {
	objects, found := literalObjects(f.Body)
	if !found {
		return
	}
	withTemporaries(f, func(x ir.Expr, descend func(ir.Expr), declare func(string, ir.Type) *ir.Var) ir.Expr {
		descend(x)
		lit, ok := x.(*ir.CompoundLit)
		if !ok {
			return x
		}
		if !objects[lit] {
			return lit.Init
		}
		v := declare("literal", ir.WithoutConst(lit.T))
		address := &ir.AddressOf{ExprInfo: ir.At(lit.Pos, ir.PointerTo(lit.T)), X: ir.Ref(lit.Pos, v)}
		return ir.NewDeref(build.AndThen(ir.NewAssign(ir.Ref(lit.Pos, v), lit.Init), address))
	})
}

// literalObjects finds the compound literals that need an address, and tells whether root has any literal at all.
// It first makes a literal of each record value whose array is indexed or decays, as in f().name.
func literalObjects(root ir.Node) (objects map[*ir.CompoundLit]bool, found bool) {
	objects = map[*ir.CompoundLit]bool{}
	ir.Walk(root, func(n ir.Node) bool {
		var place *ir.Expr
		switch x := n.(type) {
		case *ir.CompoundLit:
			found = true
		case *ir.AddressOf:
			place = &x.X
		case *ir.Decay:
			place = &x.X
		case *ir.Borrow:
			place = &x.X
		case *ir.Assign:
			place = &x.Target
		case *ir.IncDec:
			place = &x.Target
		case *ir.Index:
			if ir.IsArray(x.X.Type()) {
				place = &x.X
			}
		}
		if place == nil {
			return true
		}
		whole := wholeObject(place)
		if t := (*whole).Type(); ir.RecordOf(t) != nil && !ir.IsLvalue(*whole) {
			*whole = &ir.CompoundLit{ExprInfo: ir.At((*whole).Position(), t), Init: *whole}
		}
		if lit, ok := (*whole).(*ir.CompoundLit); ok {
			objects[lit] = true
		}
		return true
	})
	return objects, found
}

// wholeObject goes from a member or an element to the outermost object that holds it.
func wholeObject(slot *ir.Expr) *ir.Expr {
	switch x := (*slot).(type) {
	case *ir.Member:
		return wholeObject(&x.X)
	case *ir.Index:
		if ir.IsArray(x.X.Type()) {
			return wholeObject(&x.X)
		}
	}
	return slot
}

// withTemporaries hands each outermost expression of f to edit, which calls descend to have the expressions below
// it edited. The variables that it asks for are declared just before the statement.
func withTemporaries(
	f *ir.Func, edit func(x ir.Expr, descend func(ir.Expr), declare func(string, ir.Type) *ir.Var) ir.Expr,
) {
	var out []ir.Stmt
	var current ir.Stmt
	var editor ir.Editor
	descend := func(x ir.Expr) { editor.Children(x) }
	declare := func(name string, t ir.Type) *ir.Var {
		v := ir.NewTemp(current.Position(), name, t)
		out = append(out, build.Declaration(v.Pos, v, nil))
		return v
	}
	editor.Expr = func(x ir.Expr) ir.Expr { return edit(x, descend, declare) }
	editor.Stmts = func(list []ir.Stmt) []ir.Stmt {
		outer, holder := out, current
		out = make([]ir.Stmt, 0, len(list))
		for _, current = range list {
			editor.Children(current)
			out = append(out, current)
		}
		list, out, current = out, outer, holder
		return list
	}
	editor.Children(f.Body)
}
