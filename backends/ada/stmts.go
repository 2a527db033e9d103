package ada

import (
	"fmt"
	"slices"
	"strings"

	"xlate/backends"
	"xlate/backends/layout"
	"xlate/naming"
	"xlate/semantic/ir"
	"xlate/semantic/lower/exact"
)

// routine is the state of the subprogram being printed.
type routine struct {
	function  *ir.Func
	own       *naming.Scope
	loopNames map[*ir.Label]string
	innermost *ir.Label
}

// nameLoops names those that an exit leaves from inside another loop.
func (p *printer) nameLoops(n ir.Node, innermost *ir.Label) {
	switch x := n.(type) {
	case *ir.While, *ir.Counted:
		innermost = ir.LabelOf(x.(ir.Stmt))
	case *ir.Break:
		if x.Label != innermost {
			p.loopNames[x.Label] = p.own.Add(x.Label, "Outer")
		}
	case ir.Expr:
		return
	}
	ir.Children(n, func(child ir.Node) { p.nameLoops(child, innermost) })
}

// sequence prints statements, of which Ada wants at least one.
func (p *printer) sequence(list []ir.Stmt) {
	p.Indent()
	p.statements(list)
	if !slices.ContainsFunc(list, isStatement) {
		p.Line("null;")
	}
	p.Dedent()
}

func isStatement(s ir.Stmt) bool {
	if block, ok := s.(*ir.Block); ok {
		return slices.ContainsFunc(block.Stmts, func(s ir.Stmt) bool { return isStatement(s) || is[*ir.Declare](s) })
	}
	return !is[*ir.Note](s) && !is[*ir.Mark](s)
}

// nested prints the body of a compound statement.
func (p *printer) nested(block *ir.Block) {
	if !slices.ContainsFunc(block.Stmts, isDeclare) {
		p.sequence(block.Stmts)
		return
	}
	p.Indent()
	p.block(block.Stmts)
	p.Dedent()
}

func isDeclare(s ir.Stmt) bool { return is[*ir.Declare](s) }

func (p *printer) block(list []ir.Stmt) {
	if !slices.ContainsFunc(list, isDeclare) {
		p.statements(list)
		return
	}
	if note, ok := list[0].(*ir.Note); ok && note.Trailing {
		comments.Note(p.Writer, note)
		list = list[1:]
	}
	p.Line("declare")
	p.scope(list)
	p.Line("end;")
}

// scope prints the declarations that lead a list, "begin" and its statements.
func (p *printer) scope(list []ir.Stmt) {
	head := ir.LeadingDeclarations(list, func(*ir.Declare) bool { return true })
	p.Indent()
	p.locals(list[:head])
	p.Dedent()
	p.Line("begin")
	p.sequence(list[head:])
}

func (p *printer) statements(list []ir.Stmt) {
	for _, s := range list {
		p.statement(s)
	}
}

func (p *printer) statement(s ir.Stmt) {
	switch x := s.(type) {
	case *ir.Note:
		comments.Note(p.Writer, x)
	case *ir.Block:
		p.block(x.Stmts)
	case *ir.ExprStmt:
		if p.function != nil && p.function.Assembly != nil {
			p.assemble()
		} else {
			p.effect(x.X)
		}
	case *ir.If:
		p.ifChain(x)
	case *ir.While:
		if x.Cond == nil {
			p.loop(x.Label, "loop", x.Body)
		} else {
			p.loop(x.Label, "while "+p.expr(x.Cond).text+" loop", x.Body)
		}
	case *ir.Counted:
		p.loop(x.Label, p.countedHead(x), x.Body)
	case *ir.Match:
		p.match(x)
	case *ir.Break:
		p.Line(p.exit(x) + ";")
	case *ir.Mark:
		p.Line("<<" + p.names.Of(x.Label) + ">>")
	case *ir.Goto:
		p.Line("goto " + p.names.Of(x.Label) + ";")
	case *ir.Return:
		if x.Value == nil {
			p.Line("return;")
		} else {
			p.Line("return " + p.expr(x.Value).text + ";")
		}
	case *ir.Print:
		p.print(x)
	default:
		panic(fmt.Sprintf("lowering left a %T", s))
	}
}

func (p *printer) exit(x *ir.Break) string {
	if x.Label == p.innermost {
		return "exit"
	}
	return "exit " + p.loopNames[x.Label]
}

func (p *printer) effect(e ir.Expr) {
	called, calls := e.(*ir.Call)
	switch x, assigns := e.(*ir.Assign); {
	case calls && p.mayDropResult(called):
		p.Line(p.call(called, true).text + ";")
	case assigns:
		p.Line(p.accessed(x.Target).text + " :=" + layout.Hang + p.assigned(x).text + ";")
	case ir.IsVoid(e.Type()):
		p.Line(p.expr(e).text + ";")
	default:
		p.Line(call(p.use(p.ignoring(e.Type())), p.alone(e)).text + ";")
	}
}

func (p *printer) assigned(x *ir.Assign) value {
	t, stored := ir.Unqualified(x.Target.Type()), x.Value
	switch {
	case x.Op == ir.OpNone:
	case ir.IsPointer(t):
		return p.offset(p.expr(x.Target), t, x.Op.String(), x.Value)
	case ir.IsInteger(t) && ir.Size(t) < ir.Int.Size && (ir.IsSigned(t) || !isNumber(t)):
		stored = ir.Convert(ir.NewBinary(x.Op, ir.Convert(x.Target, ir.Int), ir.Convert(x.Value, ir.Int)), t)
	case x.Wraps && ir.IsSigned(t) && is[*ir.VarRef](x.Target) && isConstantInteger(x.Value):
		// GNAT raises an exception for an overflow in a variable whose value it has traced.
		unsigned := ir.Unsigned(ir.BasicOf(t))
		stored = ir.Convert(ir.NewBinary(x.Op, ir.Convert(x.Target, unsigned), ir.Convert(x.Value, unsigned)), t)
	default:
		stored = ir.NewBinary(x.Op, x.Target, x.Value)
	}
	return p.stored(ir.BitFieldOf(x.Target), stored)
}

func (p *printer) ifChain(x *ir.If) {
	holds, place := backends.Asserted(x)
	if holds != nil && p.program.Kind != ir.Bindings {
		p.Line(call(p.runtimeName("Assert"), p.expr(holds), p.text(place)).text + ";")
		return
	}
	if len(x.Then.Stmts) == 1 && x.Else == nil {
		if leave, ok := x.Then.Stmts[0].(*ir.Break); ok {
			p.Line(p.exit(leave) + " when " + p.expr(x.Cond).text + ";")
			return
		}
	}
	var closing []ir.Stmt
	for keyword, body := "if ", x.Then; ; {
		p.Line(layout.Group(keyword + p.expr(x.Cond).text + layout.Return + "then"))
		p.nested(body)
		if x.Else == nil {
			break
		}
		next, before, after := backends.ElseIf(x.Else)
		if next == nil {
			p.Line("else")
			p.nested(x.Else)
			break
		}
		x, keyword, body, closing = next, "elsif ", ir.NewBlock(next.Pos, slices.Concat(before, next.Then.Stmts)...),
			slices.Concat(after, closing)
	}
	p.Line("end if;")
	p.statements(closing)
}

func (p *printer) loop(label *ir.Label, head string, body *ir.Block) {
	end, outer := "end loop", p.innermost
	if loopName := p.loopNames[label]; loopName != "" {
		head, end = loopName+" : "+head, end+" "+loopName
	}
	p.Line(head)
	p.innermost = label
	p.nested(body)
	p.innermost = outer
	p.Line(end + ";")
}

func (p *printer) countedHead(x *ir.Counted) string {
	from := p.expr(x.From)
	var limit value
	switch {
	case !x.Exclusive:
		limit = p.expr(x.Limit)
	case x.Down:
		limit = p.stepped(x.Limit, 1)
	default:
		limit = p.stepped(x.Limit, -1)
	}
	head := "for " + p.names.Of(x.Var) + " in "
	if x.Down {
		head, from, limit = head+"reverse ", limit, from
	}
	if from.loose && limit.loose {
		head += p.typeName(x.Var.Type) + " range "
	}
	return head + from.atLeast(precSum).text + layout.Fill + ".. " + limit.atLeast(precSum).text + " loop"
}

// choiceType gives the type in which a case statement looks at its tag: that of a character, if the cases are some.
func choiceType(x *ir.Match) ir.Type {
	narrow := ir.WithoutWidening(x.Tag).Type()
	if backends.CaseCharacters(x) {
		return ir.Char
	}
	for _, arm := range x.Arms {
		for _, c := range arm.Cases {
			if !isChar(narrow) || c.High != nil || !is[*ir.IntLit](c.Low) || !ir.KeepsValue(c.Low, narrow) {
				return x.Tag.Type()
			}
		}
	}
	return narrow
}

func (p *printer) match(x *ir.Match) {
	t := choiceType(x)
	var tag value
	if narrow := ir.WithoutWidening(x.Tag).Type(); isChar(t) && !isChar(narrow) && ir.Size(narrow) > 1 {
		tag = call(p.runtimeName("As_ASCII"), p.converted(x.Tag, ir.Int))
	} else {
		tag = p.converted(x.Tag, t)
	}
	switch {
	// GNAT 12 mistypes some concatenations in a selector.
	case holdsWhere(x.Tag, func(e ir.Expr) bool { return ir.TextOf(e) != nil }):
		selector := p.invent("Selector")
		p.Line(layout.Block("declare", []string{
			selector + " : constant " + p.typeName(t) + " :=" + layout.Hang + tag.text + ";",
		}, "begin"))
		p.Indent()
		defer p.Line("end;")
		defer p.Dedent()
		tag = name(selector)
	case tag.loose || ir.BitFieldOf(x.Tag) != nil || is[*ir.VarRef](x.Tag) && p.isCounter(x.Tag):
		tag = p.qualified(tag, t)
	}
	p.Line("case " + tag.text + " is")
	p.Indent()
	hasDefault := false
	for _, arm := range x.Arms {
		comments.Above(p.Writer, arm.Before)
		choices := p.choices(arm.Cases, t)
		hasDefault = arm.Default
		if !hasDefault {
			p.Line("when " + choices + " =>")
		} else {
			p.Line("when others =>")
			if choices != "" {
				comments.After(p.Writer, []ir.Comment{ir.NewComment(layout.Flat(choices))})
			}
		}
		p.nested(arm.Body)
	}
	if !hasDefault && !ir.CoversEnum(x) {
		p.Line("when others => null;")
	}
	p.Dedent()
	p.Line("end case;")
}

// isCounter tells whether e is a loop's variable, whose subtype has only the values of its range.
func (p *printer) isCounter(e ir.Expr) bool {
	return holdsWhere(p.function.Body, func(loop *ir.Counted) bool { return loop.Var == ir.RootVar(e) })
}

func (p *printer) choices(cases []*ir.Case, t ir.Type) string {
	defer p.demand(exact.Static)()
	var choices []string
	for _, c := range cases {
		text := p.converted(c.Low, t).atLeast(precSum).text
		if c.High != nil {
			text += " .. " + p.converted(c.High, t).atLeast(precSum).text
		}
		choices = append(choices, text)
	}
	if choices == nil {
		return ""
	}
	return layout.Group(strings.Join(choices, layout.Fill+"| "))
}

func (p *printer) print(s *ir.Print) {
	for _, item := range s.Items {
		switch {
		case item.Value == nil:
			for line := range strings.Lines(item.Text) {
				p.printLine(line)
			}
		case item.Verb == 's':
			p.Line(call(p.runtimeName("Put_String"), p.converted(item.Value, charPointer)).text + ";")
		case item.Verb == 'c':
			p.Line(call(p.runtimeName("Put_Char"), p.lowByte(item.Value)).text + ";")
		default:
			t := ir.Promoted(item.Value.Type())
			args := []value{p.typed(p.converted(item.Value, t), t)}
			if item.Width > 0 {
				args = append(args, name("Width => "+number(int64(item.Width)).text))
			}
			p.Line(call(p.use(p.putNumber(t)), args...).text + ";")
		}
	}
}

// lowByte spells the low byte of the integer e as a character.
func (p *printer) lowByte(e ir.Expr) value {
	for {
		cast, ok := e.(*ir.Cast)
		if !ok || ir.IsBool(cast.T) || !isChar(cast.X.Type()) && !isNumber(cast.X.Type()) {
			return p.converted(e, ir.Char)
		}
		e = cast.X
	}
}

func (p *printer) printLine(line string) {
	switch text, ends := strings.CutSuffix(line, "\n"); {
	case text == "":
		p.Line(p.runtimeName("New_Line") + ";")
	case ends:
		p.Line(call(p.runtimeName("Put_Line"), p.text(text)).text + ";")
	default:
		p.Line(call(p.runtimeName("Put"), p.text(text)).text + ";")
	}
}
