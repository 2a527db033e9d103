package presence

import (
	"slices"

	"xlate/semantic/analysis/cfg"
	"xlate/semantic/ir"
	"xlate/support/logic"
)

// Lowering takes a guard for any other test, so it may have turned it round, joined it to another, or made a
// conditional expression of its statement. This puts it back at the head of an If where it can.

// findChoices fills in s.choices.
func (s *solver) findChoices(f *ir.Func) {
	if s.guarded[f] = ir.Contains(f.Body, isGuard); !s.guarded[f] {
		return
	}
	ir.EachList(f.Body, func(list []ir.Stmt) []ir.Stmt {
		for i := len(list) - 1; i >= 0; i-- {
			list[i] = s.choiceOf(list[i])
			if choice, ok := list[i].(*ir.If); ok && s.takesRest(choice, list[i+1:]) {
				list = list[:i+1]
			}
		}
		return list
	})
}

// truthOf gives the combinations in which a test of only guards holds.
func truthOf(test ir.Expr) (when logic.Set, known bool) {
	if guard := ir.GuardOf(test); guard != nil {
		return guard.When, true
	}
	switch x := ir.Strip(test).(type) {
	case *ir.Unary:
		if when, known = truthOf(x.X); known && x.Op == ir.Not {
			return when.Not(), true
		}
	case *ir.Binary:
		if !x.Op.IsLogical() {
			break
		}
		left, knownLeft := truthOf(x.X)
		right, knownRight := truthOf(x.Y)
		if x.Op == ir.LogicalAnd {
			return left.And(right), knownLeft && knownRight
		}
		return left.Or(right), knownLeft && knownRight
	}
	return logic.All, false
}

func (s *solver) choose(when logic.Set, then, otherwise []ir.Stmt) *ir.If {
	pos := then[0].Position()
	choice := &ir.If{StmtInfo: ir.StmtInfo{Pos: pos}, Cond: ir.NewBool(pos, true), Then: ir.NewBlock(pos, then...)}
	if otherwise != nil {
		choice.Else = ir.NewBlock(pos, otherwise...)
	}
	s.choices[choice] = when
	return choice
}

// choiceOf gives a statement in which no guard stands within an expression, if it can.
func (s *solver) choiceOf(stmt ir.Stmt) ir.Stmt {
	guard := guardIn(stmt)
	if guard == nil {
		return stmt
	}
	switch x := stmt.(type) {
	case *ir.If:
		if when, known := truthOf(x.Cond); known {
			s.choices[x] = when
			return x
		}
		// The branch that only one setting can reach needs no copy.
		for _, holds := range []bool{true, false} {
			if value, known := ir.ConstInt(decided(x.Cond, guard, !holds)); known && value == 0 && x.Else == nil {
				x.Cond = decided(x.Cond, guard, holds)
				return s.choose(setting(guard, holds), []ir.Stmt{s.choiceOf(x)}, nil)
			}
		}
	case *ir.ExprStmt, *ir.Return, *ir.Declare:
		var forms [2][]ir.Stmt
		for i := range forms {
			form := ir.Clone(stmt)
			ir.Editor{Expr: func(e ir.Expr) ir.Expr { return decided(e, guard, i == 0) }}.Children(form)
			forms[i] = []ir.Stmt{s.choiceOf(form)}
		}
		choice := s.choose(guard.When, forms[0], forms[1])
		s.unscoped[choice] = true
		return choice
	}
	return stmt
}

func setting(guard *ir.Var, holds bool) logic.Set {
	if holds {
		return guard.When
	}
	return guard.When.Not()
}

// guardIn finds one in the statement's own expressions.
func guardIn(stmt ir.Stmt) (guard *ir.Var) {
	ir.Walk(stmt, func(n ir.Node) bool {
		if guard == nil && isGuard(n) {
			guard = n.(*ir.VarRef).Var
		}
		_, isStatement := n.(ir.Stmt)
		return !isStatement || n == ir.Node(stmt)
	})
	return guard
}

// decided gives a copy of an expression for one value of a guard.
func decided(e ir.Expr, guard *ir.Var, holds bool) ir.Expr {
	literal := func(e ir.Expr) (value, is bool) {
		lit, ok := e.(*ir.IntLit)
		return ok && lit.Value != 0, ok && ir.IsBool(lit.T)
	}
	return ir.Rewriter{Expr: func(e ir.Expr) ir.Expr {
		if ir.GuardOf(e) == guard {
			return ir.NewBool(e.Position(), holds)
		}
		switch x := e.(type) {
		case *ir.Unary:
			if value, is := literal(x.X); is && x.Op == ir.Not {
				return ir.NewBool(x.Pos, !value)
			}
		case *ir.Binary:
			if value, is := literal(x.X); is && x.Op.IsLogical() && value == (x.Op == ir.LogicalOr) {
				return x.X
			} else if is && x.Op.IsLogical() {
				return x.Y
			}
		case *ir.Conditional:
			if value, is := literal(x.Cond); is && value {
				return x.Then
			} else if is {
				return x.Else
			}
		}
		return e
	}}.Rewrite(ir.Clone(e))
}

// takesRest moves the rest of a list into the one branch of a choice that can reach it.
func (s *solver) takesRest(choice *ir.If, rest []ir.Stmt) bool {
	if _, is := s.choices[choice]; !is || s.unscoped[choice] || len(ir.Code(rest)) == 0 {
		return false
	}
	thenJumps, elseJumps := s.jumps(choice.Then), choice.Else != nil && s.jumps(choice.Else)
	if thenJumps == elseJumps {
		return false
	}
	if ir.HasNode[*ir.Mark](rest...) || slices.ContainsFunc(rest, func(stmt ir.Stmt) bool {
		return !ir.IsNode[*ir.Switch](stmt) && !ir.IsNode[*ir.Match](stmt) && ir.HasNode[*ir.Case](stmt)
	}) {
		return false
	}
	if choice.Else == nil {
		choice.Else = ir.NewBlock(choice.Pos)
	}
	open := choice.Else
	if elseJumps {
		open = choice.Then
	}
	if slices.ContainsFunc(open.Stmts, isDeclaration) { // the rest may mean another of that name
		open.Stmts = []ir.Stmt{ir.NewBlock(open.Pos, open.Stmts...)}
	}
	open.Stmts = append(open.Stmts, rest...)
	return true
}

func isDeclaration(stmt ir.Stmt) bool { return ir.IsNode[*ir.Declare](stmt) }

// jumps tells whether a block surely does not run off its end.
func (s *solver) jumps(b *ir.Block) bool {
	last := ir.LastCode(b.Stmts)
	if last < 0 || b.Label != nil {
		return false
	}
	switch x := b.Stmts[last].(type) {
	case *ir.Return, *ir.Goto, *ir.Break, *ir.Continue:
		return true
	case *ir.ExprStmt:
		return cfg.NeverReturns(x.X)
	case *ir.Block:
		return s.jumps(x)
	case *ir.If:
		return x.Else != nil && s.jumps(x.Then) && s.jumps(x.Else)
	}
	return false
}
