package rust

import (
	"fmt"
	"slices"
	"strings"

	"xlate/backends"
	"xlate/backends/layout"
	"xlate/backends/rust/tidy"
	"xlate/semantic/ir"
	"xlate/semantic/strict"
)

var (
	lineComments = backends.Comments{Opener: "// "}
	docComments  = backends.Comments{Opener: "/// "}
)

// statements prints a list. In tail position its last Return becomes the value of the block.
func (p *printer) statements(list []ir.Stmt, tail bool) {
	last := len(list) - 1
	for last >= 0 && isNote(list[last]) {
		last--
	}
	for i := 0; i < len(list); i++ {
		if count := p.unsafeRun(list[i:]); count > 0 {
			i += count - 1
			continue
		}
		if count := p.invokeMacro(list[i:]); count > 0 {
			i += count - 1
			continue
		}
		if i+1 < len(list) && p.letElse(list[i], list[i+1]) {
			i++
			continue
		}
		p.statement(list[i], tail && i == last)
	}
}

func isNote(s ir.Stmt) bool {
	_, is := s.(*ir.Note)
	return is
}

func (p *printer) inside(list []ir.Stmt, tail bool) {
	for len(list) == 1 && p.isBareBlock(list[0]) {
		list = list[0].(*ir.Block).Stmts
	}
	p.w.Indent()
	p.statements(list, tail)
	p.w.Dedent()
}

// isBareBlock tells whether s is nothing but braces round statements.
func (p *printer) isBareBlock(s ir.Stmt) bool {
	x, ok := s.(*ir.Block)
	return ok && len(x.Stmts) > 0 && p.labels[x.Label] == "" && p.macros.invoked[s] == nil && p.macros.before[s] == nil
}

func (p *printer) block(head string, list []ir.Stmt, tail bool) {
	if len(list) == 0 {
		p.w.Line(head + "{}")
		return
	}
	p.w.Line(head + "{")
	p.inside(list, tail)
	p.w.Line("}")
}

func (p *printer) statement(s ir.Stmt, tail bool) {
	if p.assertion(s) {
		return
	}
	switch x := s.(type) {
	case *ir.Note:
		lineComments.Note(p.w, x)
	case *ir.Block:
		if p.isHole(x) {
			p.w.Line(enclosedStatements)
		} else if stairs := p.staircase(x); len(stairs) > maxStairs {
			p.flatBlocks(stairs)
		} else {
			p.block(p.labelOf(x.Label), x.Stmts, tail && p.labels[x.Label] == "")
		}
	case *ir.ExprStmt:
		p.w.Line(p.effect(x.X) + ";")
	case *ir.Declare:
		p.declare(x)
	case *ir.If:
		p.ifChain(x, tail)
	case *ir.While:
		if x.Cond == nil {
			p.block(p.labelOf(x.Label)+"loop ", x.Body.Stmts, false)
		} else {
			test, body := p.binding(x.Cond, x.Body.Stmts)
			p.block(p.labelOf(x.Label)+"while "+test+" ", body, false)
		}
	case *ir.Counted:
		if !p.fill(x) {
			p.block(p.labelOf(x.Label)+p.loopHead(x), x.Body.Stmts, false)
		}
	case *ir.Match:
		p.match(x, tail)
	case *ir.Break:
		p.w.Line(p.exit("break", s, x.Label))
	case *ir.Continue:
		p.w.Line(p.exit("continue", s, x.Label))
	case *ir.Return:
		p.returned(x, tail)
	case *ir.Protect:
		buffer := p.to(x.Buffer, ir.PointerTo(ir.Void), coerced).text
		p.w.Line(p.name(x.Status) + " = " + p.crt(partJumps, "protect") + "(" + buffer + ", &mut || {")
		p.inside(x.Body.Stmts, false)
		p.w.Line("});")
	case *ir.Print:
		p.print(x)
	default:
		panic(fmt.Sprintf("lowering left a %T", s))
	}
}

// maxStairs is the number of labelled blocks that start together and still read well indented.
const maxStairs = 4

// staircase gives x and the labelled blocks that each start the one before.
func (p *printer) staircase(x *ir.Block) (stairs []*ir.Block) {
	for x != nil && p.labels[x.Label] != "" {
		code := ir.Code(x.Stmts)
		stairs, x = append(stairs, x), nil
		if len(code) > 0 && p.macros.before[code[0]] == nil {
			x, _ = code[0].(*ir.Block)
		}
	}
	return stairs
}

// flatBlocks prints a staircase at one depth. Each block ends where its C label stood, and says so.
func (p *printer) flatBlocks(stairs []*ir.Block) {
	var heads []string
	rests := make([][]ir.Stmt, len(stairs))
	for i, block := range stairs {
		heads, rests[i] = append(heads, p.labelOf(block.Label)+"{"), block.Stmts
		if i+1 < len(stairs) {
			at := slices.Index(block.Stmts, ir.Stmt(stairs[i+1]))
			p.statements(block.Stmts[:at], false)
			rests[i] = block.Stmts[at+1:]
		}
	}
	p.w.Line(tidy.Skip)
	p.w.Line(strings.Join(heads, layout.Fill))
	for i, rest := range slices.Backward(rests) {
		p.inside(rest, false)
		p.w.Line("}")
		if i == 0 {
			p.w.Append(";") // only a statement may have the attribute
		}
		p.w.Trailing("// " + p.labels[stairs[i].Label][len("'"):] + ":")
	}
}

func (p *printer) labelOf(label *ir.Label) string {
	if p.labels[label] == "" {
		return ""
	}
	return p.labels[label] + ": "
}

func (p *printer) exit(keyword string, s ir.Stmt, label *ir.Label) string {
	if p.bareExits[s] {
		return keyword + ";"
	}
	p.capture(label)
	return keyword + " " + p.labels[label] + ";"
}

func (p *printer) returned(x *ir.Return, tail bool) {
	if x.Value == nil {
		if !tail {
			p.w.Line("return;")
		}
		return
	}
	v := p.marked(x, func() value {
		result := p.to(x.Value, p.function.Type.Result, coerced)
		if ir.ReturnsOnX87(x.Value.Type()) && p.function.CallableFromC() {
			return result.method("push")
		}
		return result
	})
	if tail {
		p.w.Line(v.text)
	} else {
		p.w.Line("return " + v.text + ";")
	}
}

// braceAfter gives the brace a line of its own below a condition that takes several.
func braceAfter(condition ir.Expr) string {
	if x, ok := condition.(*ir.Binary); ok && x.Op.IsLogical() {
		return layout.Return + "{"
	}
	return " {"
}

func (p *printer) ifChain(x *ir.If, tail bool) {
	// A value can come only from an if that always has one.
	for last := x; tail && !ir.IsVoid(p.function.Type.Result) && last != nil; last, _, _ = backends.ElseIf(last.Else) {
		if last.Else == nil {
			tail = false
			break
		}
	}
	var closing []ir.Stmt
	for head, body := "if ", x.Then.Stmts; ; {
		test, rest := p.binding(x.Cond, body)
		p.w.Line(head + test + braceAfter(x.Cond))
		p.inside(rest, tail)
		if x.Else == nil {
			break
		}
		next, before, after := backends.ElseIf(x.Else)
		if next == nil {
			p.w.Line("} else {")
			p.inside(x.Else.Stmts, tail)
			break
		}
		x, head, body, closing = next, "} else if ", slices.Concat(before, next.Then.Stmts), slices.Concat(after,
			closing)
	}
	p.w.Line("}")
	p.statements(closing, false)
}

func (p *printer) countedHead(x *ir.Counted) string {
	t, name := x.Var.Type, "_"
	if x.Var.Uses > 0 {
		name = p.name(x.Var)
	}
	low, high, dots := x.From, x.Limit, "..="
	if x.Down {
		low, high = high, low
	}
	after := ""
	switch lit, literal := low.(*ir.IntLit); {
	case x.Exclusive && x.Down && literal && lit.Value < 1<<30 && (lit.Value >= 0 || ir.IsSigned(t)):
		low = ir.NewInt(lit.Pos, t, lit.Value+1)
	case x.Exclusive && x.Down && name != "_":
		dots, after = "..", ".map(|"+name+"| "+name+" + 1)"
	case x.Exclusive:
		dots = ".."
	}
	start := siteBeside(high, alone)
	if start == alone && p.isTypedByUse(x) {
		start = inferred
	}
	text := p.markedWhole(func() value {
		return atom(p.to(low, t, start).atLeast(precOr).text + dots +
			p.to(high, t, inferred).atLeast(precOr).text)
	}, low, high).text
	if x.Down {
		text = "(" + text + ").rev()" + after
	}
	return "for " + name + " in " + text + " "
}

// isTypedByUse tells whether rustc learns from an index that a loop counts in usize. A library may call a method of the
// count before that.
func (p *printer) isTypedByUse(x *ir.Counted) bool {
	selects := func(n ir.Node) bool { index, ok := n.(*ir.Index); return ok && variableOf(index.At) == x.Var }
	return p.program.Kind == ir.Executable && strict.Same(x.Var.Type, usize) && ir.Evaluates(x.Body, selects)
}

// effect spells an expression whose value is dropped.
func (p *printer) effect(e ir.Expr) string {
	if p.isArgument(e) && (ir.IsNode[*ir.Call](e) || ir.IsNode[*ir.Assign](e)) {
		return p.argument(e, func() value { return atom(p.effect(e)) }).text
	}
	return p.marked(e, func() value { return atom(p.unmarkedEffect(e)) }).text
}

func (p *printer) unmarkedEffect(e ir.Expr) string {
	switch x := e.(type) {
	case *ir.Assign:
		return p.assignment(x)
	case *ir.Call:
		return p.call(x).text
	case *ir.PointerOp:
		return p.pointerOp(x).text
	case *ir.Builtin:
		if !x.Builtin.IsPure() {
			return p.builtin(x).text
		}
	case *ir.BlockExpr:
		return p.blockExpr(x, x.T, alone).text
	}
	if ir.IsVolatile(e) {
		return p.load(e).text
	}
	return "let _ = " + p.natural(e, alone).text
}

func (p *printer) assignment(x *ir.Assign) string {
	t := strict.TypeOf(x.Target)
	if x.Op == ir.OpNone && ir.Equal(x.Target, x.Value) {
		p.lints["dead_code"], p.lints["clippy::self_assignment"] = true, true
	}
	if strict.Writable(x.Target) {
		x = compounded(x)
	}
	var stored value
	switch op := x.Op; {
	case op == ir.OpNone:
		stored = p.to(x.Value, t, coerced)
	case ir.IsPointer(t):
		stored = p.markedWhole(func() value { return p.offset(p.load(x.Target), x.Value, op == ir.Sub) }, x)
	case ir.IsVolatile(x.Target) || ir.IsLongDouble(t) || p.wraps(x):
		stored = p.binary(&ir.Binary{ExprInfo: x.ExprInfo, Op: op, X: x.Target, Y: x.Value}, t, coerced)
	case op.IsShift():
		return p.place(x.Target).text + " " + op.String() + "=" + layout.Hang + p.shiftCount(x.Value).text
	default:
		return p.place(x.Target).text + " " + op.String() + "=" + layout.Hang + p.to(x.Value, t, inferred).text
	}
	if ir.IsVolatile(x.Target) && ir.MayBeMisaligned(x.Target) {
		wrapped := call(p.crt(partAlignment, "Unaligned"), stored.text).text
		return p.unalignedView(p.writablePointer(x.Target), x.Target).method("write_volatile", wrapped).text
	}
	if ir.IsVolatile(x.Target) {
		return p.writablePointer(x.Target).method("write_volatile", stored.text).text
	}
	if !strict.Writable(x.Target) {
		return deref(p.writablePointer(x.Target)).text + " =" + layout.Hang + stored.text
	}
	return p.place(x.Target).text + " =" + layout.Hang + stored.text
}

func (p *printer) writablePointer(e ir.Expr) value {
	if strict.Writable(e) {
		return p.pointerTo(e, true)
	}
	return p.pointerTo(e, false).method("cast_mut")
}

func (p *printer) declare(x *ir.Declare) {
	v, init := x.Var, x.Init
	if v.Storage == ir.StaticLocal {
		p.static(v, init, func() string { return "" })
		return
	}
	if init == nil && (ir.QualsOf(v.Type)&ir.QualVolatile != 0 || strict.RaisedAlign(v) != 0) {
		init = ir.ZeroOf(x.Pos, v.Type)
	}
	if init != nil && ir.Evaluates(init, isBuiltin(ir.ScopedAlloca)) {
		outer := p.allocas
		defer func() { p.allocas = outer }()
		p.declareAllocations(p.name(v) + "_storage")
	}
	text := "let "
	if v.Mutable || init != x.Init && v.Assigned {
		text += "mut "
	}
	text += p.name(v)
	if init == nil {
		p.w.Line(text + ": " + p.storageType(v) + ";")
		return
	}
	shown := false
	first := p.marked(x, func() (first value) {
		first, shown = p.firstValue(v, init)
		return first
	})
	if !shown {
		text += ": " + p.storageType(v)
	}
	p.w.Line(text + " =" + layout.Hang + first.text + ";")
}

// firstValue spells the initialiser of a local, and tells whether that leaves no need to name its type.
func (p *printer) firstValue(v *ir.Var, init ir.Expr) (first value, shown bool) {
	switch {
	case v.Atomic || strict.RaisedAlign(v) != 0:
		return atom(p.storedValue(v, init)), false
	case ir.IsNode[*ir.Zero](init) && isArrayOfPrimitives(v.Type):
		return p.zero(v.Type, casting), true
	}
	first = p.to(init, v.Type, coerced)
	converted := first.prec == precCast && ir.IsArithmetic(v.Type) &&
		strings.HasSuffix(first.text, " as "+p.typ(v.Type))
	return atom(first.text), converted || showsItsType(init, v)
}

// isArrayOfPrimitives holds where a suffix names the type of the elements just as a declaration would.
func isArrayOfPrimitives(t ir.Type) bool {
	array, ok := t.(*ir.Array)
	if !ok {
		return false
	}
	elem := array.Elem
	name, named := elem.(*ir.Typedef)
	_, basic := elem.(*ir.Basic)
	return isArrayOfPrimitives(elem) || ir.IsArithmetic(elem) && !ir.IsPlainChar(elem) && !ir.IsLongDouble(elem) &&
		(basic || named && name.System && isTransparent(name))
}

func isBuiltin(op ir.BuiltinOp) func(ir.Node) bool {
	return func(n ir.Node) bool {
		x, ok := n.(*ir.Builtin)
		return ok && x.Builtin == op
	}
}

func (p *printer) declareAllocations(wish string) {
	p.allocas = p.ownName(wish)
	p.w.Line("let mut " + p.allocas + " = " + p.crt(partAlloca, "Allocations") + "::default();")
}

// showsItsType tells whether rustc infers the type of v from init, and a reader sees it.
func showsItsType(init ir.Expr, v *ir.Var) bool {
	if op, ok := init.(*ir.PointerOp); ok && v.Shadows != nil {
		return op.Step == ir.Lend
	}
	if list, ok := init.(*ir.InitList); ok {
		return ir.RecordOf(list.T) != nil
	}
	return ir.IsBool(v.Type) || ir.Unqualified(v.Type) == ir.Int && !v.AddressTaken
}

func (p *printer) storageType(v *ir.Var) string {
	if v.Atomic {
		return p.crt(partGlobals, "Global") + "<" + p.typ(v.Type) + ">"
	}
	if align := strict.RaisedAlign(v); align != 0 {
		p.alignments[align] = true
		return p.crt(partAlignment, fmt.Sprint("Align", align)) + "<" + p.typ(v.Type) + ">"
	}
	return p.typ(v.Type)
}

func (p *printer) storedValue(v *ir.Var, init ir.Expr) string {
	text := p.to(init, v.Type, coerced).text
	if v.Atomic {
		return call(p.crt(partGlobals, "Global")+"::new", text).text
	}
	if align := strict.RaisedAlign(v); align != 0 {
		return call(p.crt(partAlignment, fmt.Sprint("Align", align)), text).text
	}
	return text
}
