package flow

import (
	"xlate/semantic/analysis/escape"
	"xlate/semantic/ir"
	"xlate/semantic/lower/pass"
)

// localKind is what two locals must have in common to become one.
type localKind struct {
	name, spelling string
	align          int64
	addressed      bool
}

// gatherer moves all declarations of a function to its start.
type gatherer struct {
	escapes *escape.Facts
	front   []ir.Stmt
	idle    map[localKind][]*ir.Var // those whose scope has ended
	merged  map[*ir.Var]*ir.Var
	editor  ir.Editor
	// blockExprs counts those being visited. Their locals outlive their list, in their value.
	blockExprs int
}

// GatherLocals lets locals of one name and type whose scopes do not meet share a variable, so that they keep
// that name.
func GatherLocals(_ *pass.Lowering, f *ir.Func) {
	g := &gatherer{
		escapes: escape.In(f.Body), idle: map[localKind][]*ir.Var{}, merged: map[*ir.Var]*ir.Var{},
	}
	g.editor = ir.Editor{Expr: g.expr, Stmts: g.scope}
	g.editor.Children(f.Body)
	f.Body.Stmts = ir.Prepend(f.Body.Stmts, g.front...)
}

func (g *gatherer) expr(x ir.Expr) ir.Expr {
	if ref, ok := x.(*ir.VarRef); ok && g.merged[ref.Var] != nil {
		ref.Var = g.merged[ref.Var]
	}
	if ir.IsNode[*ir.BlockExpr](x) {
		g.blockExprs++
		defer func() { g.blockExprs-- }()
	}
	g.editor.Children(x)
	return x
}

func (g *gatherer) kindOf(v *ir.Var) localKind {
	return localKind{v.Name, ir.Spell(ir.WithoutConst(v.Type), ""), v.Align, g.escapes.Addressed(v)}
}

func (g *gatherer) scope(list []ir.Stmt) []ir.Stmt {
	var own []*ir.Var
	var moved []ir.Stmt
	list = moveDeclarations(&moved, list, func(d *ir.Declare) bool {
		if v := d.Var; v.Storage == ir.Automatic && !allocates(d) && g.blockExprs == 0 {
			own = append(own, g.share(v))
		}
		return !ir.IsVariable(d.Var.Type)
	})
	var orphans []ir.Stmt // the comments of merged declarations
	kept := false
	for _, s := range moved {
		switch d, ok := s.(*ir.Declare); {
		case ok:
			kept = g.merged[d.Var] == nil
			if kept {
				g.front = append(g.front, s)
			}
		case kept:
			g.front = append(g.front, s)
		default:
			s.(*ir.Note).Trailing = false
			orphans = append(orphans, s)
		}
	}
	out := make([]ir.Stmt, 0, len(list))
	for _, s := range ir.Prepend(list, orphans...) {
		if loop, ok := s.(*ir.Counted); ok && g.merged[loop.Var.SplitFrom] != nil {
			loop.Var.SplitFrom = g.merged[loop.Var.SplitFrom]
		}
		g.editor.Children(s)
		if b, ok := s.(*ir.Block); ok && b.Label == nil {
			out = append(out, b.Stmts...)
		} else {
			out = append(out, s)
		}
	}
	for _, v := range own {
		g.idle[g.kindOf(v)] = append(g.idle[g.kindOf(v)], v)
	}
	return out
}

// share gives the variable that stands for v.
func (g *gatherer) share(v *ir.Var) *ir.Var {
	kind := g.kindOf(v)
	idle := g.idle[kind]
	if len(idle) == 0 || !ir.Identical(idle[len(idle)-1].Type, v.Type) {
		return v
	}
	other := idle[len(idle)-1]
	other.Type = ir.WithoutConst(other.Type)
	g.idle[kind], g.merged[v] = idle[:len(idle)-1], other
	return other
}
