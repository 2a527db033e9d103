// Package order holds the passes that fix the order of evaluation and take effects out of expressions.
package order

import (
	"slices"

	"xlate/semantic/analysis/effects"
	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/lower/pass"
	"xlate/semantic/target"
)

// hoister turns the effects inside expressions into statements. Each expression leaves the statements that must
// run before it in out, and a rest that the target may evaluate in any order.
type hoister struct {
	*effects.Summaries
	target target.Target
	order  ir.Order
	// sparing is for a target that has all of C's expressions: only those whose order matters are taken apart.
	sparing bool
	out     []ir.Stmt
	// kept counts the effects left inside expressions, so that pure operands need no closer look.
	kept int
	// late holds the x++ of the current statement that can wait until it ends, and pending those reached so far.
	late    map[*ir.IncDec]bool
	pending []*ir.IncDec
}

// Hoist turns the effects inside expressions into statements.
func Hoist(l *pass.Lowering, f *ir.Func) {
	h := &hoister{Summaries: effects.Analysis.Of(l.Analyses), target: l.Target, order: l.Order}
	h.block(f.Body)
}

// Fix makes a target that leaves the order open as C does follow an order that is not gcc's.
func Fix(l *pass.Lowering, f *ir.Func) {
	h := &hoister{Summaries: effects.Analysis.Of(l.Analyses), target: l.Target, order: l.Order, sparing: true}
	h.block(f.Body)
}

func (h *hoister) emit(list ...ir.Stmt) { h.out = append(h.out, list...) }

// capture gives the statements that work emits, instead of emitting them.
func (h *hoister) capture(work func()) []ir.Stmt {
	outer := h.out
	h.out = nil
	work()
	inner := h.out
	h.out = outer
	return inner
}

func (h *hoister) block(b *ir.Block) {
	if b != nil {
		b.Stmts = h.capture(func() { h.stmts(b.Stmts) })
	}
}

func (h *hoister) stmts(list []ir.Stmt) {
	for _, s := range list {
		h.stmt(s)
	}
}

func (h *hoister) stmt(s ir.Stmt) {
	if h.sparing && h.spare(s) {
		return
	}
	switch s := s.(type) {
	case *ir.ExprStmt:
		h.statement(s.X)
		return
	case *ir.Declare:
		h.declare(s)
		return
	case *ir.Return:
		h.returnStmt(s)
		return
	case *ir.If:
		h.ifStmt(s)
		return
	case *ir.While:
		h.while(s)
	case *ir.DoWhile:
		h.doWhile(s)
	case *ir.For:
		s.Init = h.capture(func() { h.stmts(s.Init) })
		h.block(s.Body)
		s.Cond, s.Post = h.guarded(s.Cond), h.guarded(s.Post)
	case *ir.Print:
		h.print(s)
	case *ir.MacroStmt:
		h.stmts(s.Body)
		return
	default:
		ir.Editor{Expr: h.value, Stmts: func(list []ir.Stmt) []ir.Stmt {
			return h.capture(func() { h.stmts(list) })
		}}.Children(s)
	}
	h.emit(s)
}

// spare emits s as it is when no order matters in it. Otherwise it removes the macro marks that rewriting the
// expressions of s would make untrue.
func (h *hoister) spare(s ir.Stmt) bool {
	matters := false
	ir.Walk(s, func(n ir.Node) bool {
		x, ok := n.(ir.Expr)
		matters = matters || ok && h.orderMatters(x)
		return !ok && !matters
	})
	if !matters {
		h.emit(s)
		return true
	}
	ir.Editor{Expr: func(x ir.Expr) ir.Expr {
		if h.orderMatters(x) {
			return ir.Rewriter{Expr: ir.Strip}.Rewrite(x)
		}
		return x
	}}.Children(s)
	return false
}

func (h *hoister) declare(s *ir.Declare) {
	if s.Init == nil || s.Var.Storage == ir.StaticLocal {
		h.emit(s)
		return
	}
	if h.branches(s.Init) || ir.HasEffects(s.Init) && ir.Mentions(s.Init, s.Var) > 0 && h.needsStatements(s.Init) {
		init := s.Init
		s.Init, s.Var.Type = nil, ir.WithoutConst(s.Var.Type)
		h.emit(s)
		h.statement(ir.NewAssign(ir.Ref(s.Pos, s.Var), init))
		return
	}
	h.fullExpression(s.Init, func() {
		h.sequence(ir.ElementSlots(nil, &s.Init))
		h.emit(s)
	})
}

// print evaluates the values that have effects before anything is written or any string is read, as the call did.
func (h *hoister) print(s *ir.Print) {
	values := printedValues(s)
	slots := h.order.Operands(values)
	h.sequence(slots)
	likeCall := h.target.Streams.AtOnce && !slices.ContainsFunc(s.Items, func(item *ir.PrintItem) bool {
		return item.Verb == 's'
	})
	for _, slot := range slots {
		if !likeCall && ir.HasEffects(*slot) {
			*slot = h.save(*slot)
		}
	}
	for i, slot := range s.Operands() {
		*slot = values.Args[i]
	}
}

// printedValues gives the values of s as the arguments that they were.
func printedValues(s *ir.Print) *ir.VaPack {
	values := &ir.VaPack{ExprInfo: ir.At(s.Pos, ir.VaArgs)}
	for _, slot := range s.Operands() {
		values.Args = append(values.Args, *slot)
	}
	return values
}

func (h *hoister) returnStmt(s *ir.Return) {
	switch {
	case s.Value == nil:
		h.emit(s)
	case h.branches(s.Value):
		h.stmts(h.distribute(s.Value, nil, func(x ir.Expr) ir.Stmt {
			return &ir.Return{StmtInfo: s.StmtInfo, Value: x}
		}))
	default:
		h.fullExpression(s.Value, func() {
			// Nothing can see a private variable after the return, so its last step is dropped.
			for step := range h.late {
				h.late[step] = h.IsPrivate(ir.RootVar(step.Target))
			}
			s.Value = h.value(s.Value)
			h.pending = nil
		})
		h.emit(s)
	}
}

func (h *hoister) ifStmt(s *ir.If) {
	if s.Else == nil {
		tests := h.stages(s.Cond)
		for _, test := range slices.Backward(tests[1:]) {
			s.Then = ir.NewBlock(s.Pos, &ir.If{StmtInfo: s.StmtInfo, Cond: test, Then: s.Then})
		}
		s.Cond = tests[0]
	}
	s.Cond = h.value(s.Cond)
	h.block(s.Then)
	h.block(s.Else)
	h.emit(s)
}

// stages splits a chain of && before each operand that needs statements.
func (h *hoister) stages(cond ir.Expr) []ir.Expr {
	and, ok := cond.(*ir.Binary)
	if !ok || and.Op != ir.LogicalAnd {
		return []ir.Expr{cond}
	}
	tests := h.stages(and.X)
	if h.needsStatements(and.Y) {
		return append(tests, h.stages(and.Y)...)
	}
	and.X, tests[len(tests)-1] = tests[len(tests)-1], and
	return tests
}

func (h *hoister) while(s *ir.While) {
	h.block(s.Body)
	if s.Cond == nil {
		return
	}
	tests := h.stages(s.Cond)
	s.Cond = nil
	head := h.capture(func() {
		for i, test := range tests {
			test = h.value(test)
			if i == 0 && len(h.out) == 0 {
				s.Cond = test
				continue
			}
			if s.Label == nil {
				s.Label = &ir.Label{}
			}
			leave := &ir.Break{StmtInfo: s.StmtInfo, Label: s.Label}
			h.emit(build.IfThen(build.Opposite(test), leave))
		}
	})
	s.Body.Stmts = ir.Prepend(s.Body.Stmts, head...)
}

func (h *hoister) doWhile(s *ir.DoWhile) {
	h.block(s.Body)
	tail := h.capture(func() { s.Cond = h.value(s.Cond) })
	// The test stands outside the body, and so must the temporaries that it reads.
	tail = slices.DeleteFunc(tail, func(t ir.Stmt) bool {
		declare, ok := t.(*ir.Declare)
		if ok && declare.Init == nil {
			h.emit(declare)
		}
		return ok && declare.Init == nil
	})
	for i, t := range tail {
		if declare, ok := t.(*ir.Declare); ok && declare.Var.Storage == ir.Automatic &&
			ir.Mentions(s.Cond, declare.Var) > 0 {
			declare.Var.Type = ir.WithoutConst(declare.Var.Type)
			tail[i] = ir.Do(ir.NewAssign(ir.Ref(declare.Pos, declare.Var), declare.Init))
			declare.Init = nil
			h.emit(declare)
		}
	}
	if len(tail) > 0 {
		build.EndRound(s.Label, s.Body, tail...)
	}
}
