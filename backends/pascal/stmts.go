package pascal

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"xlate/backends"
	"xlate/backends/layout"
	"xlate/semantic/ir"
)

// statements prints a list. In tail position its last Return needs no Exit.
func (p *printer) statements(list []ir.Stmt, tail bool) {
	last := len(list) - 1
	for last >= 0 && is[*ir.Note](list[last]) {
		last--
	}
	for i, s := range list {
		p.statement(s, tail && i == last, ";")
	}
}

func is[N ir.Node](n ir.Node) bool {
	_, ok := n.(N)
	return ok
}

func (p *printer) inside(list []ir.Stmt, tail bool) {
	p.Indent()
	p.statements(list, tail)
	p.Dedent()
}

// soleStatement gives the one statement of a body that needs no begin and end, or nil.
func soleStatement(list []ir.Stmt) ir.Stmt {
	if code := ir.Code(list); len(code) == 1 {
		switch x := code[0].(type) {
		case *ir.Return, *ir.Break, *ir.Continue, *ir.Goto, *ir.Print:
			return x
		case *ir.ExprStmt:
			if assign, ok := x.X.(*ir.Assign); !ok || !is[*ir.StringLit](assign.Value) {
				return x
			}
		}
	}
	return nil
}

// body prints what follows then, else, do or a case's label. The terminator is empty before an else.
func (p *printer) body(list []ir.Stmt, tail bool, terminator string) {
	sole := soleStatement(list)
	if len(list) == 1 && is[*ir.Counted](list[0]) && terminator != "" {
		sole = list[0]
	}
	if sole == nil {
		p.Line("begin")
		p.inside(list, tail)
		p.Line("end" + terminator)
		return
	}
	p.Indent()
	for _, s := range list {
		p.statement(s, false, terminator)
	}
	p.Dedent()
}

func (p *printer) statement(s ir.Stmt, tail bool, terminator string) {
	simple := func(text string) { p.Line(text + terminator) }
	switch x := s.(type) {
	case *ir.Note:
		comments.Note(p.Writer, x)
	case *ir.Block:
		if x.Part {
			simple(p.part(x))
		} else {
			p.statements(x.Stmts, tail)
		}
	case *ir.ExprStmt:
		if p.function != nil && p.function.Assembly != nil {
			simple(p.assemble())
		} else {
			simple(p.effect(x.X))
		}
	case *ir.If:
		p.ifChain(x, tail)
	case *ir.While:
		condition := "True"
		if x.Cond != nil {
			condition = p.test(x.Cond, x).text
		}
		p.Line("while " + condition + " do")
		p.body(x.Body.Stmts, false, ";")
	case *ir.DoWhile:
		p.Line("repeat")
		p.inside(x.Body.Stmts, false)
		p.Line("until " + p.negation(x.Cond).text + ";")
	case *ir.Counted:
		p.counted(x)
	case *ir.Match:
		p.match(x, tail)
	case *ir.Break:
		simple("Break")
	case *ir.Continue:
		simple("Continue")
	case *ir.Mark:
		p.labels = append(p.labels, p.localName(x.Label))
		p.Line(p.localName(x.Label) + ":")
	case *ir.Goto:
		simple("goto " + p.localName(x.Label))
	case *ir.Return:
		if text := p.returned(x, tail || p.tails[x]); text != "" {
			simple(text)
		}
	case *ir.Print:
		simple(p.print(x))
	default:
		panic(fmt.Sprintf("lowering left a %T", s))
	}
}

func (p *printer) returned(x *ir.Return, tail bool) string {
	switch {
	case x.Value != nil && tail:
		return "Result :=" + layout.Hang + p.direct(x.Value).text
	case x.Value != nil:
		return call("Exit", p.direct(x.Value).text).text
	case tail:
		return ""
	}
	return "Exit"
}

// branch is body for an arm, where a sole Return may be the routine's last statement.
func (p *printer) branch(list []ir.Stmt, tail bool, terminator string) {
	if result, ok := soleStatement(list).(*ir.Return); ok && result.Value != nil {
		p.tails[result] = tail
	}
	p.body(list, tail, terminator)
}

// test prints the condition of s. The compiler drops a branch that a constant rules out, labels and all.
func (p *printer) test(condition ir.Expr, s ir.Stmt) value {
	if isConstantInteger(condition) && ir.Evaluates(s, is[*ir.Mark]) {
		return call(p.runtimeName("AtRunTime"), p.expr(condition).text)
	}
	return p.expr(condition)
}

const longestShortString = 255

func (p *printer) ifChain(x *ir.If, tail bool) {
	holds, place := backends.Asserted(x)
	if holds != nil && len(place) <= longestShortString && p.program.Kind != ir.Bindings && !ordersFloats(holds) {
		p.asserts = true
		p.Line(call(p.system("Assert"), p.expr(holds).text, text(place).text).text + ";")
		return
	}
	var closing []ir.Stmt
	for keyword, then := "if ", x.Then.Stmts; ; {
		condition := p.test(x.Cond, x)
		if len(ir.Code(then)) == 0 && ordersFloats(x.Cond) { // the compiler would negate it
			condition = infix(call(p.system("Ord"), condition.text), "<>", atom("0"))
		}
		p.Line(keyword + condition.text + " then")
		if x.Else == nil {
			p.branch(then, tail, ";")
			break
		}
		p.branch(then, tail, "")
		next, before, after := backends.ElseIf(x.Else)
		if next == nil {
			p.Line("else")
			p.branch(x.Else.Stmts, tail, ";")
			break
		}
		x, keyword, then, closing = next, "else if ", slices.Concat(before, next.Then.Stmts), slices.Concat(after,
			closing)
	}
	p.statements(closing, false)
}

func (p *printer) counted(x *ir.Counted) {
	limit, direction, back := p.clean, " to ", int64(-1)
	if x.Down {
		direction, back = " downto ", 1
	}
	if x.Exclusive {
		limit = func(e ir.Expr) value { return p.stepped(e, back) }
	}
	p.Line("for " + p.counter(x.Var) + " := " + p.direct(x.From).text + direction + limit(x.Limit).text + " do")
	p.body(x.Body.Stmts, false, ";")
}

// labelType gives the type in which a case statement looks at its tag: that of a character, if the cases are some.
func labelType(x *ir.Match) ir.Type {
	narrow := ir.WithoutWidening(x.Tag).Type()
	if backends.CaseCharacters(x) {
		return ir.Char
	}
	for _, arm := range x.Arms {
		for _, c := range arm.Cases {
			if c.High != nil || !ir.KeepsValue(c.Low, narrow) || isChar(narrow) && !isLiteral(c.Low) {
				return x.Tag.Type()
			}
		}
	}
	return narrow
}

func (p *printer) match(x *ir.Match, tail bool) {
	t := labelType(x)
	if isHuge(t) {
		p.diags.Errorf(x.Pos, "a switch on a 128-bit integer cannot be translated to Pascal")
	}
	if len(x.Arms) == 0 || x.Arms[0].Default {
		if ir.HasEffects(x.Tag) {
			p.Line(p.effect(x.Tag) + ";")
		}
		for _, arm := range x.Arms {
			comments.Above(p.Writer, arm.Before)
			p.statements(arm.Body.Stmts, tail)
		}
		return
	}
	p.Line("case " + p.selector(x.Tag, t).text + " of")
	p.Indent()
	for _, arm := range x.Arms {
		comments.Above(p.Writer, arm.Before)
		if labels := p.caseLabels(arm.Cases, t); !arm.Default {
			p.arm(labels+":", arm.Body.Stmts, tail)
		} else {
			p.Line("else")
			if len(arm.Cases) > 0 {
				comments.After(p.Writer, []ir.Comment{ir.NewComment(layout.Flat(labels))})
			}
			p.inside(arm.Body.Stmts, tail)
		}
	}
	p.Dedent()
	p.Line("end;")
}

// selector prints the tag of a case statement as a t.
func (p *printer) selector(tag ir.Expr, t ir.Type) value {
	narrow := ir.WithoutWidening(tag)
	switch {
	case isChar(t) && ir.Size(narrow.Type()) > 1:
		return call(p.runtimeName("AsAscii"), p.direct(ir.Convert(tag, ir.Int)).text)
	case isChar(t):
		return p.typed(p.converted(narrow, t), t)
	case !ir.Identical(t, tag.Type()):
		tag = narrow
	}
	return p.typed(p.expr(tag), t)
}

func (p *printer) arm(head string, list []ir.Stmt, tail bool) {
	switch sole := soleStatement(list); {
	case len(list) == 0:
		p.Line(head + " ;")
	case sole == list[0] && len(list) == 1:
		result, _ := sole.(*ir.Return)
		line := p.Capture(func() { p.statement(sole, tail && result != nil && result.Value != nil, ";") })
		p.Line(head + layout.Hang + line)
	default:
		p.Line(head)
		p.branch(list, tail, ";")
	}
}

func (p *printer) caseLabels(cases []*ir.Case, t ir.Type) string {
	label := func(e ir.Expr) string {
		if isChar(t) {
			return p.converted(e, t).text
		}
		if narrow := ir.WithoutWidening(e); isOrdinaryNumber(narrow.Type()) {
			e = narrow
		}
		return p.clean(e).text
	}
	var labels []string
	for _, c := range cases {
		text := label(c.Low)
		if c.High != nil {
			text += ".." + label(c.High)
		}
		labels = append(labels, text)
	}
	return layout.Group(strings.Join(labels, ","+layout.Fill))
}

// effect spells an expression whose value is dropped.
func (p *printer) effect(e ir.Expr) string {
	switch x := e.(type) {
	case *ir.Assign:
		return p.assignment(x)
	case *ir.Call:
		return p.call(x).text
	}
	if ir.IsVoid(e.Type()) {
		return p.expr(e).text
	}
	t := p.typeName(e.Type())
	return p.ownLocal("unused "+t, "unused", t) + " :=" + layout.Hang + p.direct(e).text
}

func (p *printer) assignment(x *ir.Assign) string {
	target, t, stored := p.place(x.Target).text, ir.Unqualified(x.Target.Type()), x.Value
	size := func() string { return call(p.system("SizeOf"), target).text }
	switch {
	case is[*ir.Zero](stored):
		return call(p.system("FillChar"), target, size(), "0").text
	case ir.TextOf(stored) != nil:
		return p.storeText(target, ir.TextOf(stored), t)
	case (x.Op == ir.Add || x.Op == ir.Sub) && (ir.IsPointer(t) || isOrdinaryNumber(t)):
		args := []string{target}
		if one, ok := stored.(*ir.IntLit); ir.IsPointer(t) && (!ok || one.Value != 1) {
			args = append(args, p.count(stored).text)
		} else if !ok || one.Value != 1 {
			args = append(args, p.direct(stored).text)
		}
		return call(map[ir.Op]string{ir.Add: "Inc", ir.Sub: "Dec"}[x.Op], args...).text
	case x.Op != ir.OpNone && ir.IsInteger(t) && ir.Size(t) < ir.Int.Size:
		stored = ir.NewBinary(x.Op, ir.Convert(x.Target, ir.Int), ir.Convert(stored, ir.Int))
		if !isOrdinaryNumber(t) {
			stored = ir.Convert(stored, t)
		}
	case x.Op != ir.OpNone:
		stored = ir.NewBinary(x.Op, x.Target, stored)
	}
	return target + " :=" + layout.Hang + p.stored(stored, t).text
}

func (p *printer) storeText(target string, lit *ir.StringLit, t ir.Type) string {
	if isChar(ir.Elem(t)) && len(lit.Value) > 1 {
		return target + " :=" + layout.Hang + text(lit.Value).text
	}
	p.Line(call(p.system("FillChar"), target, call(p.system("SizeOf"), target).text, "0").text + ";")
	return call(p.system("Move"), p.textPointer(lit, charPointer).text+"^", target, strconv.Itoa(len(lit.Value))).text
}
