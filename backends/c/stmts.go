package c

import (
	"fmt"

	"xlate/backends/layout"
	"xlate/semantic/ir"
)

// block writes "head { ... }".
func (p *printer) block(head string, b *ir.Block) {
	p.open(head, b)
	p.w.Line("}")
}

// open writes a block but for its closing brace.
func (p *printer) open(head string, b *ir.Block) {
	p.w.Line(join(head, "{"))
	p.w.Indent()
	p.body(b)
	p.w.Dedent()
}

// body writes what stands between the braces of b.
func (p *printer) body(b *ir.Block) {
	if b.Label == nil {
		p.statements(b.Stmts, false)
		return
	}
	t := p.enter(b.Label, blockTarget)
	p.statements(b.Stmts, false)
	p.leave(t)
}

// statements writes a list. followed says that an expression statement comes after it.
func (p *printer) statements(list []ir.Stmt, followed bool) {
	for i, s := range list {
		label := ""
		switch x := s.(type) {
		case *ir.Mark:
			label = p.nameOf(x.Label) + ":"
		case *ir.Case:
			label = p.caseLabel(x)
		default:
			p.statement(s)
			continue
		}
		if !takesLabel(list[i+1:], followed) {
			label += ";"
		}
		note, _ := list[max(i-1, 0)].(*ir.Note)
		p.label(label, note != nil && len(note.Comments) == 0)
	}
}

func (p *printer) label(text string, blank bool) {
	p.w.Dedent()
	if blank {
		p.w.Blank()
	}
	p.w.Line(text)
	p.w.Indent()
}

// takesLabel tells whether the list starts with a statement, as opposed to a declaration or nothing.
func takesLabel(list []ir.Stmt, followed bool) bool {
	for _, s := range list {
		switch x := s.(type) {
		case *ir.Note:
		case *ir.Declare:
			return false
		case *ir.MacroStmt:
			return takesLabel(x.Body, false)
		default:
			return true
		}
	}
	return followed
}

func (p *printer) caseLabel(c *ir.Case) string {
	defer set(&p.constant, true)()
	switch {
	case c.Low == nil:
		return "default:"
	case c.High == nil:
		return "case " + p.unconverted(c.Low).at(precConditional) + ":"
	}
	return "case " + p.unconverted(c.Low).at(precConditional) + " ... " + p.unconverted(c.High).at(precConditional) +
		":"
}

func (p *printer) statement(s ir.Stmt) {
	switch x := s.(type) {
	case *ir.Note:
		p.note(x)
	case *ir.Block:
		p.block("", x)
	case *ir.ExprStmt:
		if call, ok := x.X.(*ir.Call); ok && call.Callee() != nil && call.Callee().Assembly != nil {
			p.w.Line(p.assembly(call) + ";")
		} else {
			p.w.Line(p.discarded(x.X).text + ";")
		}
	case *ir.Declare:
		p.local(x)
	case *ir.If:
		p.ifStatement(x)
	case *ir.While, *ir.DoWhile, *ir.For, *ir.Counted:
		p.loop(s)
	case *ir.Switch:
		t := p.enter(x.Label, switchTarget)
		p.block("switch ("+p.exact(x.Tag).at(precComma)+")", x.Body)
		p.leave(t)
	case *ir.Match:
		p.match(x)
	case *ir.Break:
		p.w.Line(p.breakTo(x.Label))
	case *ir.Continue:
		p.w.Line(p.continueTo(x.Label))
	case *ir.Goto:
		p.w.Line("goto " + p.nameOf(x.Label) + ";")
	case *ir.ComputedGoto:
		p.w.Line("goto *" + p.same(x.X).at(precUnary) + ";")
	case *ir.Return:
		if x.Value == nil {
			p.w.Line("return;")
		} else {
			p.w.Line("return " + p.assigned(x.Value) + ";")
		}
	case *ir.Protect:
		// The body sees the status of the round before, so it changes only afterwards.
		status, jumped := p.same(ir.Ref(x.Pos, x.Status)).text, p.invent("jumped_now")
		p.w.Line("{")
		p.w.Indent()
		p.w.Line("int " + jumped + " = " + p.jumpFunction(ir.SetJump, 1) + "(" +
			p.unconverted(x.Buffer).at(precAssign) + ");")
		p.block("if ("+jumped+" == 0)", x.Body)
		p.w.Line(status + " = " + jumped + ";")
		p.w.Dedent()
		p.w.Line("}")
	case *ir.MacroStmt:
		p.macroStatement(x)
	default:
		panic(fmt.Sprintf("cannot print a %T", s))
	}
}

func (p *printer) local(x *ir.Declare) {
	init := x.Init
	if cast, ok := init.(*ir.Cast); ok {
		if b, ok := cast.X.(*ir.Builtin); ok && b.Builtin == ir.ScopedAlloca && !p.hasLongJumps() {
			storage := p.invent(p.nameOf(x.Var) + "_storage")
			p.w.Line("_Alignas(16) char " + storage + "[" + p.same(b.Args[0]).at(precProduct) + " + 1];")
			p.w.Line(p.declare(x.Var.Type, p.nameOf(x.Var)) + " = (void *)" + storage + ";")
			return
		}
	}
	if init != nil && ir.IsArray(x.Var.Type) && ir.IsLvalue(init) {
		if _, text := ir.Strip(init).(*ir.StringLit); !text {
			p.variable(x.Var, nil)
			p.w.Line(p.copyInto(value{p.nameOf(x.Var), precPostfix, x.Var.Type}, init).text + ";")
			return
		}
	}
	p.variable(x.Var, init)
}

// hasLongJumps tells whether a jump might enter the scope of a variable array, which C forbids.
func (p *printer) hasLongJumps() bool { return ir.HasNode[*ir.Mark](p.function.Body) }

func (p *printer) test(e ir.Expr) string {
	v := p.condition(e)
	if v.prec == precAssign {
		return "(" + v.at(precConditional) + ")" // as compilers ask
	}
	return "(" + v.at(precComma) + ")"
}

func (p *printer) ifStatement(x *ir.If) {
	for head := "if "; ; head = "} else if " {
		p.open(head+p.test(x.Cond), x.Then)
		if x.Else == nil {
			p.w.Line("}")
			return
		}
		var next *ir.If
		if code := ir.Code(x.Else.Stmts); len(code) == 1 && x.Else.Label == nil {
			next, _ = code[0].(*ir.If)
		}
		if next == nil || x.Else.Stmts[len(x.Else.Stmts)-1] != ir.Stmt(next) {
			p.block("} else", x.Else)
			return
		}
		for _, s := range x.Else.Stmts[:len(x.Else.Stmts)-1] {
			p.spoilMacros()
			writeComments(p.w, s.(*ir.Note).Comments)
		}
		x = next
	}
}

func (p *printer) match(x *ir.Match) {
	t := p.enter(x.Label, switchTarget)
	p.w.Line("switch (" + p.exact(x.Tag).at(precComma) + ") {")
	for _, arm := range x.Arms {
		writeComments(p.w, arm.Before)
		var labels []string
		for _, c := range arm.Cases {
			labels = append(labels, p.caseLabel(c))
		}
		if arm.Default {
			labels = append(labels, "default:")
		}
		head := ""
		for _, label := range labels {
			if head != "" {
				head += layout.Newline
			}
			head += label
		}
		p.open(head, arm.Body)
		p.w.Line("} break;")
	}
	p.w.Line("}")
	p.leave(t)
}
