package flow

import (
	"slices"

	"xlate/semantic/analysis/escape"
	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/lower/pass"
)

// openList stands for one statement list while it is visited.
type openList struct{ closed bool }

// lateLocal is a local without an initialiser.
type lateLocal struct {
	declared *openList
	first    ir.Stmt   // its first mention, which assigns it
	home     *openList // the list of first
}

// DeclareLate declares each local where it gets its first value, if all its other uses follow in that list.
func DeclareLate(_ *pass.Lowering, f *ir.Func) {
	if ir.HasNode[*ir.Mark](f.Body) {
		return
	}
	escapes := escape.In(f.Body)
	locals := map[*ir.Var]*lateLocal{}
	var ed ir.Editor
	ed.Expr = func(x ir.Expr) ir.Expr {
		if ref, ok := x.(*ir.VarRef); ok {
			if local := locals[ref.Var]; local != nil && (local.home == nil || local.home.closed) {
				delete(locals, ref.Var)
			}
		}
		ed.Children(x)
		return x
	}
	ed.Stmts = func(list []ir.Stmt) []ir.Stmt {
		here := &openList{}
		for i, s := range list {
			if guard, ok := s.(*ir.Protect); ok {
				delete(locals, guard.Status)
			}
			if v, value := ir.WholeAssignment(s); locals[v] != nil && locals[v].first == nil {
				if local := locals[v]; ir.Mentions(value, v) == 0 && (local.declared == here || !escapes.Addressed(v)) {
					local.first, local.home = s, here
				}
			}
			ed.Children(s)
			// A declaration with a comment stays with it.
			d, ok := s.(*ir.Declare)
			if ok && d.Init == nil && d.Var.Storage == ir.Automatic && !allocates(d) &&
				(i+1 == len(list) || !ir.IsTrailingNote(list[i+1])) {
				locals[d.Var] = &lateLocal{declared: here}
			}
		}
		here.closed = true
		return list
	}
	ed.Children(f.Body)
	ir.EachList(f.Body, func(list []ir.Stmt) []ir.Stmt {
		for i, s := range list {
			if v, value := ir.WholeAssignment(s); locals[v] != nil && locals[v].first == s {
				list[i] = build.Declaration(s.Position(), v, value)
			} else if d, ok := s.(*ir.Declare); ok && locals[d.Var] != nil && locals[d.Var].first != nil {
				list[i] = nil
			}
		}
		return slices.DeleteFunc(list, func(s ir.Stmt) bool { return s == nil })
	})
}
