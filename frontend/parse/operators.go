package parse

import (
	"slices"
	"strings"

	"modernc.org/cc/v4"

	"xlate/semantic/ir"
)

var operators = func() map[string]ir.Op {
	table := map[string]ir.Op{}
	for op := ir.Add; op <= ir.LogicalOr; op++ {
		table[op.String()] = op
	}
	return table
}()

func (c *checker) binary(left cc.ExpressionNode, operator cc.Token, right cc.ExpressionNode) operand {
	x := c.expr(left)
	y, token := c.expr(right), c.at(operator)
	op := operators[c.text(token)]
	if op == ir.Mul {
		y = c.markFactor(token, y)
	}
	if whole, part := sizeBeneath(x.e), sizeBeneath(y.e); op == ir.Div && whole != x.e && whole != nil && part != nil {
		return c.markMeasure(c.operation(op, operand{whole, x.span}, operand{part, y.span}, token), "_length")
	}
	return c.operation(op, x, y, token)
}

func (c *checker) operation(op ir.Op, x, y operand, token int32) operand {
	over := span{x.first, y.last}
	if op.IsLogical() {
		return operand{ir.NewBinary(op, c.condition(x), c.condition(y)), over}
	}
	c.learnFromOperands(op, x.e, y.e)
	a, b := c.value(x), c.value(y)
	if ir.IsVector(a.Type()) || ir.IsVector(b.Type()) {
		return operand{c.vectorOperation(op, a, b, token), over}
	}
	if ir.IsPointer(a.Type()) || ir.IsPointer(b.Type()) {
		return operand{c.pointerOperation(op, a, b, token), over}
	}
	c.requireOperands(op, a, b, token)
	if c.bitWidth(a.Type())+c.bitWidth(b.Type()) != 0 {
		return operand{c.bitOperation(op, a, b), over}
	}
	if op.IsShift() {
		return operand{c.narrowed(ir.NewBinary(op, promoted(a), promoted(b)), c.precision(a)), over}
	}
	t, bits := ir.Common(promotedType(a), promotedType(b)), c.commonPrecision(a, b)
	e := ir.NewBinary(op, c.toPrecision(a, t, bits), c.toPrecision(b, t, bits))
	if op.IsComparison() {
		return operand{e, over}
	}
	return operand{c.narrowed(e, bits), over}
}

func (c *checker) badOperands(a, b ir.Expr, token int32) *failure {
	return c.invalid(token, "'%s' cannot take %s and %s", c.text(token), quoted(a.Type()), quoted(b.Type()))
}

func (c *checker) requireOperands(op ir.Op, a, b ir.Expr, token int32) {
	suits := ir.IsInteger
	switch op {
	case ir.Add, ir.Sub, ir.Mul, ir.Div, ir.Eq, ir.Ne:
		suits = ir.IsArithmetic
	case ir.Lt, ir.Le, ir.Gt, ir.Ge:
		suits = func(t ir.Type) bool { return ir.IsInteger(t) || ir.IsFloat(t) }
	default: // the others need nothing here
	}
	if !suits(a.Type()) || !suits(b.Type()) {
		panic(c.badOperands(a, b, token))
	}
}

// gcc computes with an unsigned bit-field of 33 to 63 bits in just that many. precision gives that width, or 0.
func (c *checker) precision(e ir.Expr) int64 {
	if field := bitFieldBehind(e); field != nil && field.Bits > 32 && field.Bits < 64 && !ir.IsSigned(field.Type) {
		return field.Bits
	}
	return c.narrow[ir.Strip(e)]
}

func (c *checker) commonPrecision(a, b ir.Expr) int64 {
	for _, e := range []ir.Expr{a, b} {
		if c.precision(e) == 0 && (!ir.IsInteger(e.Type()) || ir.Size(promotedType(e)) > 4) {
			return 0
		}
	}
	return max(c.precision(a), c.precision(b))
}

func (c *checker) toPrecision(e ir.Expr, t ir.Type, bits int64) ir.Expr {
	if value, constant := e.(*ir.IntLit); bits == 0 || !ir.IsSigned(e.Type()) || constant && value.Value >= 0 {
		return ir.Convert(e, t)
	}
	return c.narrowed(ir.Convert(e, t), bits)
}

func (c *checker) narrowed(e ir.Expr, bits int64) ir.Expr {
	if bits == 0 {
		return e
	}
	e = ir.NewBinary(ir.And, e, ir.NewInt(e.Position(), e.Type(), 1<<bits-1))
	c.narrow[e] = bits
	return e
}

func (c *checker) pointerOperation(op ir.Op, a, b ir.Expr, token int32) ir.Expr {
	s, t := a.Type(), b.Type()
	both := ir.IsPointer(s) && ir.IsPointer(t)
	switch {
	case op.IsComparison() && (both || ir.IsInteger(s) || ir.IsInteger(t)):
		common := commonPointer(a, b)
		return ir.NewBinary(op, toPointer(a, common), toPointer(b, common))
	case (op == ir.Add || op == ir.Sub) && ir.IsInteger(t):
		return c.offset(a, b, op == ir.Sub, token)
	case op == ir.Add && ir.IsInteger(s):
		return c.offset(b, a, false, token)
	case op == ir.Sub && both && compatible(ir.Elem(s), ir.Elem(t)):
		common := c.steppable(commonPointer(a, b), token)
		return &ir.Distance{
			ExprInfo: ir.At(a.Position(), ir.DistanceType), X: ir.Convert(a, common), Y: ir.Convert(b, common),
		}
	}
	panic(c.badOperands(a, b, token))
}

// steppable gives the pointer type in which arithmetic on t is done.
func (c *checker) steppable(t ir.Type, token int32) ir.Type {
	switch elem := ir.Elem(t); {
	case ir.IsVoid(elem) || ir.IsFunc(elem):
		return ir.PointerTo(ir.Qualify(c.char, ir.QualsOf(elem)))
	case !ir.IsComplete(elem):
		panic(c.invalid(token, "this points to %s, which has no size here", quoted(elem)))
	}
	return ir.Unqualified(t)
}

func (c *checker) offset(pointer, count ir.Expr, subtract bool, token int32) ir.Expr {
	t := c.steppable(pointer.Type(), token)
	moved := &ir.Offset{
		ExprInfo: ir.At(pointer.Position(), t), Ptr: ir.Convert(pointer, t), Count: promoted(count), Subtract: subtract,
	}
	return ir.Convert(moved, pointer.Type())
}

// signed is unary +, - or ~.
func (c *checker) signed(x operand, token int32) ir.Expr {
	e, text := c.value(x), c.text(token)
	if ir.IsVector(e.Type()) {
		return c.vectorSign(e, token)
	}
	if !ir.IsArithmetic(e.Type()) || text == "~" && ir.IsFloat(e.Type()) {
		panic(c.invalid(token, "'%s' cannot take %s", text, quoted(e.Type())))
	}
	if c.bitWidth(e.Type()) != 0 {
		if text == "+" {
			return &ir.Cast{ExprInfo: c.typed(token, ir.Unqualified(e.Type())), X: e, Implicit: true}
		}
		op, whole := map[string]ir.Op{"-": ir.Neg, "~": ir.Complement}[text], ir.BasicOf(promotedType(e))
		return c.converted(&ir.Unary{ExprInfo: c.typed(token, whole), Op: op, X: ir.Convert(e, whole)}, e.Type())
	}
	t := promotedType(e)
	switch text {
	case "+":
		e = ir.Convert(e, t)
		if ir.IsLvalue(e) {
			return &ir.Cast{ExprInfo: c.typed(token, t), X: e, Implicit: true}
		}
		return e
	case "-":
		return c.narrowed(&ir.Unary{ExprInfo: c.typed(token, t), Op: ir.Neg, X: ir.Convert(e, t)}, c.precision(e))
	}
	return c.narrowed(&ir.Unary{ExprInfo: c.typed(token, t), Op: ir.Complement, X: ir.Convert(e, t)}, c.precision(e))
}

func (c *checker) requireModifiable(x operand) {
	t := x.e.Type()
	c.require(ir.IsLvalue(x.e) && !ir.IsFunc(t) && !ir.IsVoid(t), x.first,
		"this is no object, so it cannot be assigned")
	c.require(!ir.IsArray(t), x.first, "an array cannot be assigned")
	c.require(!holdsConstant(t), x.first, "this is read-only, so it cannot be assigned")
}

// holdsConstant tells whether an object of type t is const, or a member of it is.
func holdsConstant(t ir.Type) bool {
	record := ir.RecordOf(t)
	return ir.QualsOf(t)&ir.QualConst != 0 ||
		record != nil && slices.ContainsFunc(record.Fields, func(f *ir.Field) bool {
			return !ir.IsArray(f.Type) && holdsConstant(f.Type)
		})
}

// inSteps applies change to a pointer object, which it first views as a pointer to bytes if it points to void.
func (c *checker) inSteps(target ir.Expr, token int32, change func(target ir.Expr, t ir.Type) ir.Expr) ir.Expr {
	t := c.steppable(target.Type(), token)
	if ir.Identical(t, target.Type()) {
		return change(target, t)
	}
	view := ir.Convert(ir.NewAddress(target), ir.PointerTo(ir.Qualify(t, ir.QualsOf(target.Type()))))
	return ir.Convert(change(ir.NewDeref(view), t), target.Type())
}

// step is ++ or --.
func (c *checker) step(x operand, token int32, postfix bool) ir.Expr {
	c.requireModifiable(x)
	build := func(target ir.Expr, t ir.Type) ir.Expr {
		return &ir.IncDec{
			ExprInfo: ir.At(target.Position(), t), Target: target, Decrement: c.text(token) == "--", Postfix: postfix,
		}
	}
	switch t := ir.Unqualified(x.e.Type()); {
	case ir.IsPointer(t):
		return c.inSteps(x.e, token, build)
	case c.hasSpareBits(t) || ir.IsVector(t):
		one := operand{ir.NewInt(c.pos(token), ir.Int, 1), x.span}
		return c.updated(x, postfix, func(old operand) ir.Expr {
			return c.operation(operators[c.text(token)[:1]], old, one, token).e
		})
	case ir.IsComplex(t):
		panic(c.unsupported(token, "'"+c.text(token)+"' on a complex number"))
	case ir.IsArithmetic(t):
		return build(x.e, t)
	}
	panic(c.invalid(token, "'%s' cannot take %s", c.text(token), quoted(x.e.Type())))
}

func (c *checker) assignment(n *cc.AssignmentExpression) operand {
	x := c.expr(n.UnaryExpression)
	y, token := c.expr(n.AssignmentExpression), c.at(n.Token)
	c.learn(x.e, typeInC(y.e), weak)
	c.requireModifiable(x)
	over, t := span{x.first, y.last}, ir.Unqualified(x.e.Type())
	op := operators[strings.TrimSuffix(c.text(token), "=")]
	if op == ir.OpNone {
		return operand{ir.NewAssign(x.e, c.assigned(y, t)), over}
	}
	if !ir.IsPointer(t) && c.bitWidth(t)+c.bitWidth(y.e.Type()) != 0 || ir.IsVector(t) {
		return operand{c.updated(x, false, func(old operand) ir.Expr { return c.operation(op, old, y, token).e }), over}
	}
	value := c.value(y)
	if ir.IsPointer(t) && (op == ir.Add || op == ir.Sub) && ir.IsInteger(value.Type()) {
		return operand{c.inSteps(x.e, token, func(target ir.Expr, t ir.Type) ir.Expr {
			return &ir.Assign{
				ExprInfo: ir.At(target.Position(), t), Op: op, Target: target, Value: promoted(value), Compute: t,
			}
		}), over}
	}
	c.requireOperands(op, x.e, value, token)
	node := &ir.Assign{
		ExprInfo: ir.At(x.e.Position(), t), Op: op, Target: x.e, Value: promoted(value), Compute: promotedType(x.e),
	}
	if !op.IsShift() {
		node.Compute = ir.Common(node.Compute, promotedType(value))
		node.Value = c.toPrecision(value, node.Compute, c.commonPrecision(x.e, value))
	}
	return operand{node, over}
}

func (c *checker) conditional(n *cc.ConditionalExpression) operand {
	test := c.expr(n.LogicalOrExpression)
	then := test
	if n.ExpressionList != nil {
		then = c.expr(n.ExpressionList)
	} else {
		test.e, then.e = c.twice(c.value(test), test.first)
	}
	otherwise := c.expr(n.ConditionalExpression)
	c.learnFromOperands(ir.OpNone, then.e, otherwise.e)
	node := &ir.Conditional{Cond: c.condition(test), Then: c.value(then), Else: c.value(otherwise)}
	a, b := node.Then.Type(), node.Else.Type()
	addresses := func(t ir.Type) bool { return ir.IsPointer(t) || ir.IsInteger(t) }
	t, convert := ir.Unqualified(a), ir.Convert
	switch {
	case ir.IsArithmetic(a) && ir.IsArithmetic(b):
		t, convert = c.commonType(node.Then, node.Else), c.converted
	case ir.IsVoid(a) || ir.IsVoid(b):
		t = ir.Void
	case addresses(a) && addresses(b):
		t, convert = commonPointer(node.Then, node.Else), toPointer
	case !ir.Identical(a, b):
		panic(c.invalid(c.at(n.Token), "the two results have the types %s and %s", quoted(a), quoted(b)))
	}
	node.ExprInfo, node.Then, node.Else = c.typed(test.first, t), convert(node.Then, t), convert(node.Else, t)
	return operand{node, span{test.first, otherwise.last}}
}

// twice gives e, and an expression that has the same value afterwards without repeating its effects.
func (c *checker) twice(e ir.Expr, token int32) (first, again ir.Expr) {
	if !ir.HasEffects(e) && !hasMarks(e) || c.fn == nil {
		return e, ir.Clone(e)
	}
	if _, constant := ir.ConstInt(e); constant {
		return e, ir.Clone(e)
	}
	saved := c.temporary("value", e.Type(), token)
	return ir.NewAssign(ir.Ref(saved.Pos, saved), e), ir.Ref(saved.Pos, saved)
}

// temporary declares a variable just before the statement being read.
func (c *checker) temporary(name string, t ir.Type, token int32) *ir.Var {
	c.require(c.fn != nil, token, "this is not constant")
	v := ir.NewTemp(c.pos(token), name, t)
	c.fn.pending = append(c.fn.pending, &ir.Declare{StmtInfo: ir.StmtInfo{Pos: v.Pos}, Var: v})
	return v
}
