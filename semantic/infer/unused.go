package infer

import (
	"slices"

	"xlate/semantic/ir"
)

// removeScaffolding removes what macros need in C and leave behind: do-while(0), branches on a constant, blocks
// that declare nothing and statements that do nothing.
func removeScaffolding(f *ir.Func) {
	ir.Rewriter{Expr: chosenArm, Stmt: func(out []ir.Stmt, s ir.Stmt) []ir.Stmt {
		switch s := s.(type) {
		case *ir.ExprStmt:
			if !ir.HasEffects(s.X) {
				return out
			}
		case *ir.Block:
			return appendBlock(out, s)
		case *ir.DoWhile:
			if value, known := settled(s.Cond); known && !value {
				return appendBlock(out, runOnce(s))
			}
		case *ir.While:
			if value, known := settled(s.Cond); known && !value && dispensable(s.Body) {
				return out
			}
		case *ir.If:
			value, known := settled(s.Cond)
			live, dead := s.Then, s.Else
			if !value {
				live, dead = dead, live
			}
			if known && dispensable(dead) {
				return appendBlock(out, live)
			}
			if s.Else != nil && len(s.Else.Stmts) == 0 {
				s.Else = nil
			}
			if s.Else != nil && len(s.Then.Stmts) == 0 { // as glibc's assert has it
				s.Cond, s.Then, s.Else = ir.Negate(s.Cond), s.Else, nil
			}
			if s.Else == nil && len(s.Then.Stmts) == 0 && !ir.HasEffects(s.Cond) {
				return out
			}
		}
		return append(out, s)
	}}.Symbol(f)
}

// settled gives the value of a constant condition. One that names a constant of the program is a switch that its
// maintainers may throw, and does not count.
func settled(cond ir.Expr) (value, known bool) {
	if cond == nil {
		return false, false
	}
	number, known := ir.ConstInt(cond)
	return number != 0, known && !ir.Contains(cond, func(n ir.Node) bool {
		ref, ok := n.(*ir.ConstRef)
		return ok && !ref.Const.System
	})
}

func chosenArm(x ir.Expr) ir.Expr {
	if choice, ok := x.(*ir.Conditional); ok {
		if value, known := settled(choice.Cond); known && value {
			return choice.Then
		} else if known {
			return choice.Else
		}
	}
	return x
}

// dispensable tells whether b has no comment and no way in but its start.
func dispensable(b *ir.Block) bool {
	return b == nil || !ir.Contains(b, func(n ir.Node) bool {
		switch x := n.(type) {
		case *ir.Mark, *ir.Case:
			return true
		case *ir.Note:
			return len(x.Comments) > 0
		}
		return false
	})
}

// runOnce gives the body of do-while(0) as a block that its exits leave.
func runOnce(loop *ir.DoWhile) *ir.Block {
	body := loop.Body
	if loop.Label == nil {
		return body
	}
	ir.Rewriter{Stmt: func(out []ir.Stmt, s ir.Stmt) []ir.Stmt {
		if next, ok := s.(*ir.Continue); ok && next.Label == loop.Label {
			s = &ir.Break{StmtInfo: next.StmtInfo, Label: next.Label}
		}
		if leave, ok := s.(*ir.Break); ok && leave.Label == loop.Label {
			body.Label = loop.Label
		}
		return append(out, s)
	}}.Below(body)
	return body
}

func appendBlock(out []ir.Stmt, b *ir.Block) []ir.Stmt {
	if b == nil {
		return out
	}
	if b.Label != nil || slices.ContainsFunc(b.Stmts, opensScope) {
		return append(out, b)
	}
	if len(b.Stmts) > 0 && len(out) > 0 {
		if _, label := out[len(out)-1].(*ir.Case); !label {
			standAlone(b.Stmts[0])
		}
	}
	return append(out, b.Stmts...)
}

func opensScope(s ir.Stmt) bool {
	_, ok := s.(*ir.Declare)
	return ok
}

// standAlone gives a note whose line has gone a line of its own.
func standAlone(s ir.Stmt) {
	if note, ok := s.(*ir.Note); ok {
		note.Trailing = false
	}
}

// maxUnusedRounds bounds the chains of locals that only feed each other.
const maxUnusedRounds = 4

// removeUnusedLocals removes the locals that nothing reads. The effects of their values stay.
func removeUnusedLocals(f *ir.Func) {
	for range maxUnusedRounds {
		unread := unreadLocals(f)
		if len(unread) == 0 {
			return
		}
		var gone ir.Stmt
		ir.Rewriter{Stmt: func(out []ir.Stmt, s ir.Stmt) []ir.Stmt {
			if gone != nil && (len(out) == 0 || out[len(out)-1].Position().Line() != gone.Position().Line()) {
				standAlone(s)
			}
			gone = nil
			v, value := stored(s)
			switch {
			case !unread[v]:
				return append(out, s)
			case value != nil && ir.HasEffects(value):
				return append(out, ir.Do(value))
			}
			gone = s
			return out
		}}.Symbol(f)
	}
}

// stored gives the variable that s does nothing but declare or change, and the value that it evaluates for that.
func stored(s ir.Stmt) (*ir.Var, ir.Expr) {
	var target, value ir.Expr
	switch s := s.(type) {
	case *ir.Declare:
		return s.Var, s.Init
	case *ir.ExprStmt:
		switch x := s.X.(type) {
		case *ir.Assign:
			target, value = x.Target, x.Value
		case *ir.IncDec:
			target = x.Target
		}
	}
	if ref, ok := target.(*ir.VarRef); ok {
		return ref.Var, value
	}
	return nil, nil
}

func unreadLocals(f *ir.Func) map[*ir.Var]bool {
	unread := map[*ir.Var]bool{}
	var visit func(n ir.Node) bool
	visit = func(n ir.Node) bool {
		switch x := n.(type) {
		case *ir.VarRef:
			delete(unread, x.Var)
		case *ir.Declare:
			// An invented variable may be the length in a type.
			v := x.Var
			_, list := x.Init.(*ir.InitList)
			if v.Storage == ir.Automatic && !v.Invented && v.Cleanup == nil && isPlain(v.Type) &&
				!ir.IsVariable(v.Type) &&
				(!list || !ir.HasEffects(x.Init)) {
				unread[v] = true
			}
		case *ir.ExprStmt:
			if v, value := stored(x); v != nil {
				if value != nil {
					ir.Walk(value, visit)
				}
				return false
			}
		}
		return true
	}
	ir.Walk(f.Body, visit)
	return unread
}
