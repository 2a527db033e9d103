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
	note     *ir.Note  // the comment at the end of its line, which moves with it
	first    ir.Stmt   // its first mention, which assigns it
	home     *openList // the list of first
}

// DeclareLate declares each local where it gets its first value, if all its other uses follow in that list.
func DeclareLate(_ *pass.Lowering, f *ir.Func) {
	if ir.HasNode[*ir.Mark](f.Body) {
		return
	}
	joinChoices(f)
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
			d, ok := s.(*ir.Declare)
			if ok && d.Init == nil && d.Var.Storage == ir.Automatic && !allocates(d) {
				locals[d.Var] = &lateLocal{declared: here}
				if i+1 < len(list) && ir.IsTrailingNote(list[i+1]) {
					locals[d.Var].note = list[i+1].(*ir.Note)
				}
			}
		}
		here.closed = true
		return list
	}
	ed.Children(f.Body)
	ir.EachList(f.Body, func(list []ir.Stmt) []ir.Stmt { return returnDirectly(declareAtFirstValue(list, locals)) })
}

func declareAtFirstValue(list []ir.Stmt, locals map[*ir.Var]*lateLocal) []ir.Stmt {
	out := make([]ir.Stmt, 0, len(list))
	for i := 0; i < len(list); i++ {
		s := list[i]
		if d, ok := s.(*ir.Declare); ok && locals[d.Var] != nil && locals[d.Var].first != nil {
			if locals[d.Var].note != nil {
				i++
			}
			continue
		}
		v, value := ir.WholeAssignment(s)
		if locals[v] == nil || locals[v].first != s {
			out = append(out, s)
			continue
		}
		out = append(out, build.Declaration(s.Position(), v, value))
		note := locals[v].note
		if note != nil && i+1 < len(list) && ir.IsTrailingNote(list[i+1]) {
			out = slices.Insert(out, len(out)-1, ir.Stmt(&ir.Note{StmtInfo: note.StmtInfo, Comments: note.Comments}))
		} else if note != nil {
			out = append(out, note)
		}
	}
	return out
}
