package parse

import (
	"modernc.org/cc/v4"

	"xlate/frontend/cpp"
	"xlate/frontend/literal"
	"xlate/semantic/ir"
)

// operand is an expression as written: arrays and functions have not decayed, and comparisons are Bools.
type operand struct {
	e ir.Expr
	span
}

func (c *checker) expr(n cc.ExpressionNode) operand {
	c.descend(func() int32 { return c.start(n) })
	x := c.mark(c.unmarked(n))
	c.depth--
	return x
}

func (c *checker) unmarked(n cc.ExpressionNode) operand {
	switch n := n.(type) {
	case *cc.PrimaryExpression:
		return c.primary(n)
	case *cc.PostfixExpression:
		return c.postfix(n)
	case *cc.UnaryExpression:
		return c.unary(n)
	case *cc.CastExpression:
		open := c.at(n.Token)
		t, withLengths := c.operandType(n.TypeName)
		x := c.expr(n.CastExpression)
		return operand{withLengths(c.cast(x, t, c.typed(open, ir.Unqualified(t)))), span{open, x.last}}
	case *cc.MultiplicativeExpression:
		return c.binary(n.MultiplicativeExpression, n.Token, n.CastExpression)
	case *cc.AdditiveExpression:
		return c.binary(n.AdditiveExpression, n.Token, n.MultiplicativeExpression)
	case *cc.ShiftExpression:
		return c.binary(n.ShiftExpression, n.Token, n.AdditiveExpression)
	case *cc.RelationalExpression:
		return c.binary(n.RelationalExpression, n.Token, n.ShiftExpression)
	case *cc.EqualityExpression:
		return c.binary(n.EqualityExpression, n.Token, n.RelationalExpression)
	case *cc.AndExpression:
		return c.binary(n.AndExpression, n.Token, n.EqualityExpression)
	case *cc.ExclusiveOrExpression:
		return c.binary(n.ExclusiveOrExpression, n.Token, n.AndExpression)
	case *cc.InclusiveOrExpression:
		return c.binary(n.InclusiveOrExpression, n.Token, n.ExclusiveOrExpression)
	case *cc.LogicalAndExpression:
		return c.binary(n.LogicalAndExpression, n.Token, n.InclusiveOrExpression)
	case *cc.LogicalOrExpression:
		return c.binary(n.LogicalOrExpression, n.Token, n.LogicalAndExpression)
	case *cc.ConditionalExpression:
		return c.conditional(n)
	case *cc.AssignmentExpression:
		return c.assignment(n)
	case *cc.ConstantExpression:
		return c.expr(n.ConditionalExpression)
	case *cc.ExpressionList:
		return c.commaList(n)
	}
	panic(c.invalid(c.start(n), "expected an expression"))
}

func (c *checker) typed(token int32, t ir.Type) ir.ExprInfo { return ir.At(c.pos(token), t) }

func (c *checker) commaList(n *cc.ExpressionList) operand {
	x := c.expr(n.AssignmentExpression)
	for n = n.ExpressionList; n != nil; n = n.ExpressionList {
		y := c.expr(n.AssignmentExpression)
		x = c.mark(operand{sequence(c.decayed(x), c.value(y)), span{x.first, y.last}})
	}
	return x
}

// sequence evaluates x, then gives y.
func sequence(x, y ir.Expr) ir.Expr {
	return &ir.Comma{ExprInfo: ir.At(x.Position(), ir.Unqualified(y.Type())), X: x, Y: y}
}

func (c *checker) primary(n *cc.PrimaryExpression) operand {
	token := c.at(n.Token)
	switch {
	case n.CompoundStatement != nil:
		return operand{c.statementExpression(n.CompoundStatement), c.brackets(n.Token)}
	case n.ExpressionList != nil:
		return operand{c.expr(n.ExpressionList).e, c.brackets(n.Token)}
	case c.isDeferred(token):
		return c.deferredFormula(token)
	case c.class(token) == asmKeyword:
		return c.assemblyStatement(token)
	case c.is(token, cpp.String):
		return c.markMade(c.markPieces(c.stringLiteral(token)))
	case c.is(token, cpp.Number):
		return c.markMade(operand{c.number(token), span{token, token}})
	case c.class(token) == constantKeyword:
		return operand{c.predefinedConstant(token), span{token, token}}
	case c.is(token, cpp.Char):
		e, err := literal.Char(c.text(token), c.characters())
		return operand{c.placed(e, err, token), span{token, token}}
	}
	return c.markMade(operand{c.identifier(token), span{token, token}})
}

func (c *checker) characters() literal.Characters {
	types := literal.Characters{Plain: c.char, UTF8: c.char, Wide: ir.WideChar}
	if c.isC23() {
		types.UTF8 = ir.UChar
	}
	if c.options.Layout.ShortWideChar {
		types.Wide = ir.UShort
	}
	return types
}

func (c *checker) placed(e ir.Expr, err error, token int32) ir.Expr {
	if err != nil {
		panic(c.invalid(token, "%v", err))
	}
	e.Info().Pos = c.pos(token)
	return e
}

func (c *checker) stringLiteral(first int32) operand {
	c.require(c.is(first, cpp.String), first, "expected a string")
	var texts []string
	over := span{first, first - 1}
	for ; c.is(over.last+1, cpp.String); over.last++ {
		texts = append(texts, c.text(over.last+1))
	}
	if len(texts) > 1 {
		c.demand(over, ir.Concatenated)
	}
	e, err := literal.String(texts, c.characters())
	return operand{c.placed(e, err, first), over}
}

func isFunctionName(name string) bool {
	return name == "__func__" || name == "__FUNCTION__" || name == "__PRETTY_FUNCTION__"
}

func (c *checker) identifier(token int32) ir.Expr {
	name, found := c.text(token), c.resolve(token)
	if found == nil {
		if isFunctionName(name) && c.probe == nil {
			text := ""
			if c.fn != nil {
				text = c.fn.Name
			}
			return &ir.StringLit{
				ExprInfo: c.typed(token, &ir.Array{Elem: c.char, Len: int64(len(text)) + 1}), Value: text,
			}
		}
		if f := c.builtinLibraryFunction(token); f != nil {
			return &ir.FuncRef{ExprInfo: c.typed(token, f.Type), Func: f}
		}
		panic(c.invalid(token, "'%s' is not declared%s", name, cppHint(name)))
	}
	switch s := found.symbol.(type) {
	case *ir.Var:
		return &ir.VarRef{ExprInfo: c.typed(token, found.typ), Var: s}
	case *ir.Const:
		return &ir.ConstRef{ExprInfo: c.typed(token, s.Type), Const: s}
	case *ir.Func:
		if _, used := c.used[s]; !used && !s.External && c.probe == nil {
			c.used[s] = token
		}
		if jump := c.jumpFunction(s, token); jump != nil {
			return &ir.FuncRef{ExprInfo: c.typed(token, jump.Type), Func: jump}
		}
		return &ir.FuncRef{ExprInfo: c.typed(token, found.typ), Func: s}
	}
	panic(c.invalid(token, "expected an expression, but '%s' is a type", name))
}

func (c *checker) postfix(n *cc.PostfixExpression) operand {
	switch n.Case {
	case cc.PostfixExpressionCall:
		return c.call(n)
	case cc.PostfixExpressionComplit:
		return c.compoundLiteral(n)
	}
	x, token := c.expr(n.PostfixExpression), c.at(n.Token)
	switch c.text(token) {
	case "[":
		return operand{c.index(x, c.expr(n.ExpressionList)), span{x.first, c.partner[token]}}
	case ".", "->":
		name := c.at(n.Token2)
		c.learnRecord(x.e, name, c.text(token) == "->")
		e := x.e
		if c.text(token) == "->" {
			e = c.dereference(x)
		}
		for _, field := range c.memberPath(e.Type(), name) {
			e = ir.NewMember(e, field)
		}
		c.markSelection(e, name)
		return operand{e, span{x.first, name}}
	}
	return operand{c.step(x, token, true), span{x.first, token}}
}

func (c *checker) index(x, at operand) ir.Expr {
	pos := x.e.Position()
	if ir.IsVector(x.e.Type()) {
		x.e = lanesOf(x.e)
	}
	if ir.IsInteger(x.e.Type()) {
		x, at = at, x
	}
	elem := ir.Elem(x.e.Type())
	c.require(elem != nil, x.first, "only an array or a pointer can be indexed")
	c.require(ir.IsInteger(at.e.Type()), at.first, "an index must be an integer")
	if ir.IsVoid(elem) {
		return ir.NewDeref(c.offset(x.e, c.value(at), false, x.first))
	}
	if !ir.IsComplete(elem) {
		panic(c.invalid(x.first, "the elements have the type %s, which has no size here", quoted(elem)))
	}
	count := c.value(at)
	if ir.IsBool(count.Type()) {
		count = promoted(count)
	}
	return &ir.Index{ExprInfo: ir.At(pos, elem), X: x.e, At: count}
}

// dereference gives a Deref of function type for *f, which decayed takes away again.
func (c *checker) dereference(x operand) ir.Expr {
	pointer := c.decayed(x)
	if !ir.IsPointer(pointer.Type()) {
		panic(c.invalid(x.first, "this has the type %s, which is no pointer", quoted(typeInC(pointer))))
	}
	return &ir.Deref{ExprInfo: ir.At(pointer.Position(), ir.Elem(pointer.Type())), X: pointer}
}

func (c *checker) unary(n *cc.UnaryExpression) operand {
	token := c.at(n.Token)
	switch n.Case {
	case cc.UnaryExpressionSizeofExpr, cc.UnaryExpressionSizeofType:
		return c.markMeasure(c.measure(n, token), "_size")
	case cc.UnaryExpressionLabelAddr:
		name := c.at(n.Token2)
		target := c.label(name)
		target.AddressTaken = true
		return operand{&ir.LabelAddress{ExprInfo: c.typed(token, voidPointer), Label: target.Label}, span{token, name}}
	}
	inner := n.CastExpression
	if inner == nil {
		inner = n.UnaryExpression
	}
	x := c.expr(inner)
	var e ir.Expr
	switch n.Case {
	case cc.UnaryExpressionInc, cc.UnaryExpressionDec:
		e = c.step(x, token, false)
	case cc.UnaryExpressionAddrof:
		e = c.address(x)
	case cc.UnaryExpressionDeref:
		e = c.dereference(x)
	case cc.UnaryExpressionNot:
		e = &ir.Unary{ExprInfo: c.typed(token, ir.Bool), Op: ir.Not, X: c.condition(x)}
	case cc.UnaryExpressionReal, cc.UnaryExpressionImag:
		e = c.complexPart(x, n.Case == cc.UnaryExpressionImag)
	default:
		e = c.signed(x, token)
	}
	return operand{e, span{token, x.last}}
}

func (c *checker) address(x operand) ir.Expr {
	if deref, ok := x.e.(*ir.Deref); ok {
		return deref.X
	}
	if deref, ok := ir.Strip(x.e).(*ir.Deref); ok && ir.IsFunc(deref.T) {
		return beneathMarks(x.e, deref.X)
	}
	c.require(ir.IsLvalue(x.e) || ir.IsFunc(x.e.Type()), x.first, "this is no object, so it has no address")
	c.require(ir.BitFieldOf(x.e) == nil, x.first, "a bit-field has no address")
	c.require(!c.registers[ir.RootVar(x.e)], x.first, "a register variable has no address")
	if member, ok := ir.Strip(x.e).(*ir.Member); ok && member.Field.Record.BigEndian {
		c.require(!ir.IsArithmetic(member.T) || ir.Size(member.T) == 1, x.first, "a big-endian member has no address")
	}
	return &ir.AddressOf{ExprInfo: ir.At(x.e.Position(), ir.PointerTo(x.e.Type())), X: x.e}
}

func (c *checker) complexPart(x operand, imaginary bool) ir.Expr {
	t := x.e.Type()
	c.require(ir.IsArithmetic(t), x.first, "this is no number")
	switch {
	case ir.IsComplex(t) && imaginary:
		return &ir.Unary{ExprInfo: ir.At(x.e.Position(), ir.RealOf(t)), Op: ir.Imag, X: x.e}
	case ir.IsComplex(t):
		return &ir.Unary{ExprInfo: ir.At(x.e.Position(), ir.RealOf(t)), Op: ir.Real, X: x.e}
	case imaginary:
		return c.afterEffectsOf(x.e, ir.ZeroOf(x.e.Position(), typeInC(x.e)))
	}
	return x.e
}

// afterEffectsOf gives result, once the effects of unused have happened.
func (c *checker) afterEffectsOf(unused, result ir.Expr) ir.Expr {
	if ir.HasEffects(unused) {
		return sequence(unused, result)
	}
	c.drop(unused)
	return result
}

// measure is sizeof or _Alignof.
func (c *checker) measure(n *cc.UnaryExpression, keyword int32) operand {
	node := &ir.SizeOf{ExprInfo: c.typed(keyword, ir.SizeType), Alignment: c.word(keyword) == "_Alignof"}
	over, withLengths := span{keyword, 0}, func(e ir.Expr) ir.Expr { return e }
	if n.TypeName != nil {
		node.Of, withLengths = c.operandType(n.TypeName)
		over.last = c.brackets(n.Token2).last
	} else {
		x := c.expr(n.UnaryExpression)
		c.require(ir.BitFieldOf(x.e) == nil, x.first, "a bit-field has no size in bytes")
		node.Of, node.Operand, over.last = typeInC(x.e), x.e, x.last
		node.Text, node.Quoted = writtenText(x.e)
	}
	if ir.IsVariable(node.Of) && !node.Alignment {
		size := c.variableSize(node.Of, keyword)
		if node.Operand != nil {
			size = c.afterEffectsOf(ir.NewDecay(node.Operand), size)
		}
		return operand{withLengths(size), over}
	}
	if !ir.IsVariable(node.Of) {
		c.demand(span{keyword + 1, over.last}, ir.Unevaluated)
	}
	return operand{c.constantMeasure(node, keyword), over}
}

// writtenText gives the value of a string literal of bytes, unless a macro names it.
func writtenText(e ir.Expr) (string, bool) {
	switch x := e.(type) {
	case *ir.MacroArg:
		return writtenText(x.X)
	case *ir.StringLit:
		return x.Value, ir.Size(ir.Elem(x.T)) == 1
	}
	return "", false
}

func (c *checker) constantMeasure(node *ir.SizeOf, keyword int32) ir.Expr {
	number := int64(0)
	switch object := ir.Strip(node.Operand).(type) {
	case *ir.VarRef:
		number = object.Var.Align
	case *ir.Member:
		number = object.Field.Align
	}
	for node.Alignment && ir.IsArray(node.Of) {
		node.Of = ir.Elem(node.Of)
	}
	if number == 0 && c.text(keyword) != "_Alignof" {
		number = preferredAlign(node.Of)
	}
	switch {
	case ir.IsVoid(node.Of) || ir.IsFunc(node.Of):
		number = 1
	case !ir.IsComplete(node.Of) || isOpaqueEnum(node.Of):
		panic(c.invalid(keyword, "%s has no size here", quoted(node.Of)))
	case !node.Alignment || number == 0 || number == ir.Align(node.Of):
		if ir.IsVariablyModified(node.Of) {
			node.Of = voidPointer
		}
		return node
	}
	if node.Operand != nil {
		c.drop(node.Operand)
	}
	return ir.NewInt(node.Pos, ir.SizeType, number)
}

// preferredAlign gives what __alignof__ says of t where that is more than _Alignof does, else 0.
func preferredAlign(t ir.Type) int64 {
	preferred := ir.Platform.PreferredAlignOf(ir.Size(ir.RealOf(t)))
	if !ir.IsArithmetic(t) || ir.Align(t) != ir.PlainAlign(t) || preferred == ir.Align(t) {
		return 0
	}
	return preferred
}

func (c *checker) variableSize(t ir.Type, token int32) ir.Expr {
	pos := c.pos(token)
	if !ir.IsVariable(t) {
		return &ir.SizeOf{ExprInfo: ir.At(pos, ir.SizeType), Of: t}
	}
	array := ir.ArrayOf(t)
	var length ir.Expr = ir.NewInt(pos, ir.SizeType, array.Len)
	if array.Len == ir.LenVariable {
		if array.LenVar == nil {
			panic(c.unsupported(token, "the size of an array whose length only a prototype gives"))
		}
		length = ir.Ref(pos, array.LenVar)
	}
	return ir.NewBinary(ir.Mul, length, c.variableSize(array.Elem, token))
}

// constant evaluates an integer constant expression.
func (c *checker) constant(x operand) int64 {
	c.require(ir.IsInteger(x.e.Type()), x.first, "this must be an integer constant")
	c.demand(x.span, ir.NeedsIntegerConstant)
	value, constant := ir.ConstInt(x.e)
	if !constant {
		if folded := c.folded(ir.Clone(x.e)); folded != nil {
			value, constant = ir.ConstInt(folded)
		}
	}
	c.require(constant, x.first, "this must be an integer constant")
	return value
}

// droppedConstant evaluates a constant of which only the value is kept.
func (c *checker) droppedConstant(n cc.ExpressionNode) int64 {
	x := c.expr(n)
	c.drop(x.e)
	return c.constant(x)
}
