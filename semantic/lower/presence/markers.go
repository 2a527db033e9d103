package presence

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/target"
	"xlate/support/logic"
)

// The marker functions. No combination has them, so their tags take their declarations out of the text.
const (
	// Mark is called as a statement, with one of the numbers below.
	Mark = "xlate_mark"
	// Test gives whether a set holds the combination. It takes the set's Number. An If on All is no part of the text.
	Test = "xlate_test"
)

// The arguments of Mark.
const (
	End       = iota
	Otherwise // the other combinations take what follows
	Filler    // a statement that does nothing must stand here
	Open      // plus the Number of the set that has what follows
)

// writer puts markers into one module.
type writer struct {
	*solver
	module  *ir.Module
	markers map[string]*ir.Func
}

func (s *solver) writeMarkers() {
	for _, m := range s.program.Modules {
		w := &writer{solver: s, module: m, markers: map[string]*ir.Func{}}
		for _, d := range slices.Clone(m.Decls) {
			if f, ok := d.Symbol.(*ir.Func); ok && d.Defines && f.Body != nil && len(s.choices) > 0 {
				w.function(f)
			}
		}
	}
	s.program.System.Decls = slices.DeleteFunc(s.program.System.Decls, func(d *ir.Decl) bool {
		v, ok := d.Symbol.(*ir.Var)
		return ok && v.Guard
	})
}

func (w *writer) call(name string, number int) *ir.Call {
	if w.markers[name] == nil {
		r := build.NewRoutine(name, ir.Void)
		if r.Param("number", ir.Int); name == Test {
			r.Type.Result = ir.Bool
			r.Add(r.Result(ir.NewBool(build.Nowhere, true)))
		}
		r.Inline, r.When, r.Module, r.Uses = false, logic.None, w.module, 1
		w.markers[name] = r.Func
		w.module.Decls = append(w.module.Decls, &ir.Decl{Symbol: r.Func, Defines: true})
	}
	return ir.NewCall(build.Nowhere, w.markers[name], build.Number(int64(number)))
}

func (w *writer) mark(number int) ir.Stmt { return ir.Do(w.call(Mark, number)) }

func (w *writer) function(f *ir.Func) {
	w.below(f.Body, w.valid.And(f.When))
	if w.guarded[f] {
		ir.Rewriter{Expr: func(e ir.Expr) ir.Expr {
			if isGuard(e) {
				return w.call(Test, e.(*ir.VarRef).Var.When.Number())
			}
			return e
		}}.Symbol(f)
	}
}

// below rewrites the lists of a node, and of all below it.
func (w *writer) below(n ir.Node, when logic.Set) {
	ir.Editor{
		Expr: func(e ir.Expr) ir.Expr { w.below(e, when); return e },
		Stmts: func(list []ir.Stmt) []ir.Stmt {
			start := 0
			for i, stmt := range list {
				if ir.IsNode[*ir.Mark](stmt) || ir.IsNode[*ir.Case](stmt) {
					start = i + 1
				}
			}
			needsFiller := len(ir.Code(list[start:])) > 0 && !w.hasCode(list[start:]) &&
				(start > 0 || w.target.Has(target.NestedLocals) && !w.target.Has(target.LateDeclarations)) &&
				slices.ContainsFunc(list[start:], func(stmt ir.Stmt) bool { return w.choiceIn(stmt) != nil })
			if list = w.flat(nil, list, when); needsFiller {
				list = append(list, w.mark(Filler))
			}
			return list
		},
	}.Children(n)
}

func (w *writer) choiceIn(stmt ir.Stmt) *ir.If {
	x, _ := stmt.(*ir.If)
	if _, isChoice := w.choices[x]; isChoice && !w.tests[x] {
		return x
	}
	return nil
}

// hasCode tells whether every combination has a statement of the list.
func (w *writer) hasCode(list []ir.Stmt) bool {
	return slices.ContainsFunc(ir.Code(list), func(stmt ir.Stmt) bool {
		if x := w.choiceIn(stmt); x != nil {
			return x.Else != nil && w.hasCode(x.Then.Stmts) && w.hasCode(x.Else.Stmts)
		}
		return !isDeclaration(stmt) && !ir.IsNode[*ir.Mark](stmt)
	})
}

// flat appends a list, with markers in place of its choices.
func (w *writer) flat(out, list []ir.Stmt, when logic.Set) []ir.Stmt {
	for _, stmt := range list {
		x := w.choiceIn(stmt)
		d, _ := stmt.(*ir.Declare)
		switch {
		case x != nil:
			holds := w.choices[x]
			out = w.branch(append(out, w.mark(Open+holds.Number())), x, x.Then, when.And(holds))
			if x.Else != nil {
				out = w.branch(append(out, w.mark(Otherwise)), x, x.Else, when.Without(holds))
			}
			out = append(out, w.mark(End))
		case d != nil && !when.Within(d.Var.When) && w.isStatement(d):
			out = append(out, w.mark(Open+d.Var.When.Number()), d, w.mark(End))
		default:
			w.below(stmt, when)
			out = append(out, stmt)
		}
	}
	return out
}

// isStatement tells whether a declaration is printed among the statements.
func (w *writer) isStatement(d *ir.Declare) bool {
	if w.target.Has(target.NestedLocals) {
		return w.target.Has(target.LateDeclarations)
	}
	return d.Init != nil
}

// branch keeps the block of one whose declarations need a scope.
func (w *writer) branch(out []ir.Stmt, choice *ir.If, b *ir.Block, when logic.Set) []ir.Stmt {
	scopes := slices.ContainsFunc(b.Stmts, func(stmt ir.Stmt) bool {
		d, ok := stmt.(*ir.Declare)
		return ok && (d.Var.Invented || d.Var.Shadows != nil || !w.target.Has(target.LateDeclarations))
	})
	jumps := w.jumps(b)
	if b.Label == nil && !b.Part && (!scopes || w.unscoped[choice] || !w.target.Has(target.NestedLocals)) {
		out = w.flat(out, b.Stmts, when)
	} else {
		w.below(b, when)
		out = append(out, b)
	}
	if last := ir.LastCode(out); jumps && !w.target.Has(target.LooseTypes) && !w.isMarker(out[last]) {
		// Or the lints that the printer allows would take the other branch for dead code.
		out[last] = build.IfThen(w.call(Test, logic.All.Number()), out[last])
	}
	return out
}

func (w *writer) isMarker(stmt ir.Stmt) bool {
	do, _ := stmt.(*ir.ExprStmt)
	return do != nil && ir.IsNode[*ir.Call](do.X) && do.X.(*ir.Call).Callee() == w.markers[Mark]
}
