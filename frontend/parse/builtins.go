package parse

import (
	"math"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"modernc.org/cc/v4"

	"xlate/frontend/gnu"
	"xlate/semantic/ir"
)

// builtinCall reads a call of something that the compiler provides, and gives nil for any other.
func (c *checker) builtinCall(call *site) ir.Expr {
	full := c.text(call.name)
	if full == builtinPrefix+"cpu_supports" {
		return c.processorSupports(call)
	}
	if found := c.scope.find(full); found != nil {
		if f, ok := found.symbol.(*ir.Func); !ok || !f.External || f.Defined {
			return nil
		}
	}
	if op, jumps := jumpKind(full); jumps {
		return c.jump(op, call)
	}
	name, builtin := strings.CutPrefix(full, builtinPrefix)
	switch {
	case builtin && gnu.Builtin(full).Treatment == gnu.Refused:
		panic(c.unsupported(call.name, "the built-in '"+full+"'"))
	case full == "_Generic":
		return c.generic(call)
	case name == "alloca":
		return c.builtin(ir.Alloca, voidPointer, call, c.assigned(c.arguments(call, 1)[0], ir.SizeType))
	case strings.HasPrefix(full, "__atomic_") || strings.HasPrefix(full, "__sync_"):
		return c.atomic(call)
	}
	if e := c.complexBuiltin(name, builtin, call); e != nil || !builtin {
		return e
	}
	for _, family := range []func(string, *site) ir.Expr{
		c.typeBuiltin, c.hintBuiltin, c.variadicBuiltin, c.bitBuiltin, c.floatBuiltin, c.rareBuiltin, c.vectorBuiltin,
	} {
		if e := family(name, call); e != nil {
			return e
		}
	}
	return nil
}

func (c *checker) builtin(op ir.BuiltinOp, t ir.Type, call *site, args ...ir.Expr) *ir.Builtin {
	return &ir.Builtin{ExprInfo: c.typed(call.name, t), Builtin: op, Args: args}
}

func (c *checker) integer(call *site, value int64) ir.Expr {
	return ir.NewInt(c.pos(call.name), ir.Int, value)
}

func (c *checker) nothing(call *site) ir.Expr {
	return &ir.Cast{ExprInfo: c.typed(call.name, ir.Void), X: c.integer(call, 0)}
}

func (c *checker) jump(op ir.BuiltinOp, call *site) ir.Expr {
	count, t := 2, ir.Void
	if op == ir.SetJump {
		t = ir.Int
		if !strings.Contains(c.text(call.name), "sig") {
			count = 1
		}
	}
	if strings.HasPrefix(c.text(call.name), builtinPrefix) {
		panic(c.unsupported(call.name, "the built-in '"+c.text(call.name)+"'"))
	}
	node := c.builtin(op, t, call)
	for i, arg := range c.arguments(call, count) {
		node.Args = append(node.Args, c.assigned(arg, []ir.Type{voidPointer, ir.Int}[i]))
	}
	return node
}

// fedType gives the sizeof(type) that the feeder made of a built-in's operand.
func (c *checker) fedType(n cc.ExpressionNode) *cc.TypeName {
	measure, ok := n.(*cc.UnaryExpression)
	c.require(ok && measure.TypeName != nil, c.start(n), "expected a type")
	return measure.TypeName
}

func (c *checker) typeOperand(n cc.ExpressionNode) ir.Type {
	t, _ := c.operandType(c.fedType(n))
	return t
}

// unevaluated reads an operand that contributes no code.
func (c *checker) unevaluated(n cc.ExpressionNode, context ir.Context) operand {
	x := c.expr(n)
	c.demand(x.span, ir.Unevaluated|context)
	c.drop(x.e)
	return x
}

func (c *checker) generic(call *site) ir.Expr {
	c.require(len(call.nodes) >= 3 && len(call.nodes)%2 == 1, call.name,
		"'_Generic' needs an expression and associations")
	selector := c.value(c.unevaluated(call.nodes[0], 0)).Type()
	chosen, matched, defaulted := -1, false, false
	for i := 1; i < len(call.nodes); i += 2 {
		if c.word(c.start(call.nodes[i])) == "default" {
			c.require(!defaulted, c.start(call.nodes[i]), "this selection already has a 'default'")
			defaulted = true
			if !matched {
				chosen = i + 1
			}
		} else if t := c.typeOperand(call.nodes[i]); ir.QualsOf(t) == 0 && c.selects(t, selector) {
			c.require(!matched, c.start(call.nodes[i]), "two associations have this type")
			chosen, matched = i+1, true
		}
	}
	if chosen < 0 {
		panic(c.invalid(call.name, "no association has the type %s", quoted(selector)))
	}
	return c.expr(call.nodes[chosen]).e
}

// selects is compatible, but tells apart the types of C23 that the IR does not.
func (c *checker) selects(a, b ir.Type) bool {
	return compatible(a, b) && c.bitWidth(a) == c.bitWidth(b) &&
		(ir.Under(a) == nullPointer) == (ir.Under(b) == nullPointer)
}

func (c *checker) typeBuiltin(name string, call *site) ir.Expr {
	truth := map[bool]int64{true: 1}
	switch name {
	case "types_compatible_p":
		return c.integer(call, truth[c.selects(c.typeOperand(call.nodes[0]), c.typeOperand(call.nodes[1]))])
	case "choose_expr":
		c.requireCount(call, 3)
		return c.expr(call.nodes[2-truth[c.droppedConstant(call.nodes[0]) != 0]]).e
	case "constant_p":
		c.requireCount(call, 1)
		e := c.unevaluated(call.nodes[0], ir.TestedConstant).e
		_, integer := ir.ConstBig(e)
		_, float := ir.ConstFloat(e)
		_, text := ir.Strip(e).(*ir.StringLit)
		return c.integer(call, truth[integer || float || text])
	case "offsetof":
		offset, _ := c.memberOffset(c.typeOperand(call.nodes[0]), call.nodes[1])
		return offset
	}
	return nil
}

// memberOffset gives the offset and the type of a member designator, which the feeder has put after `whole.`.
func (c *checker) memberOffset(whole ir.Type, n cc.ExpressionNode) (offset ir.Expr, t ir.Type) {
	step, ok := n.(*cc.PostfixExpression)
	if !ok {
		return nil, whole
	}
	offset, t = c.memberOffset(whole, step.PostfixExpression)
	add := func(term ir.Expr) {
		if offset != nil {
			term = ir.NewBinary(ir.Add, offset, term)
		}
		offset = term
	}
	token := c.at(step.Token)
	if step.Case == cc.PostfixExpressionIndex {
		c.require(ir.IsArray(t), token, "only an array can be indexed here")
		t = ir.Elem(t)
		add(ir.NewBinary(ir.Mul, c.assigned(c.expr(step.ExpressionList), ir.SizeType), c.variableSize(t, token)))
		return offset, t
	}
	c.require(step.Case == cc.PostfixExpressionSelect, token, "expected a member")
	for _, field := range c.memberPath(t, c.at(step.Token2)) {
		c.require(!field.BitField, token, "a bit-field has no offset in bytes")
		add(&ir.OffsetOf{ExprInfo: c.typed(token, ir.SizeType), Field: field})
		t = field.Type
	}
	return offset, t
}

func (c *checker) hintBuiltin(name string, call *site) ir.Expr {
	var result ir.Expr
	var unused []operand
	switch name {
	case "expect", "expect_with_probability", "assume_aligned":
		args := c.arguments(call, -1)
		c.require(len(args) >= 2, call.name, "this call needs 2 arguments")
		var t ir.Type = ir.Long
		if name == "assume_aligned" {
			t = voidPointer
		}
		result, unused = c.assigned(args[0], t), args[1:]
	case "prefetch":
		result, unused = c.nothing(call), c.arguments(call, -1)
	case "unreachable":
		return c.builtin(ir.Unreachable, ir.Void, call)
	case "trap":
		return c.callLibrary("abort", call)
	default:
		return nil
	}
	for _, x := range unused {
		result = c.afterEffectsOf(c.decayed(x), result)
	}
	return result
}

func (c *checker) variadicBuiltin(name string, call *site) ir.Expr {
	list := func(i int) ir.Expr {
		x := c.expr(call.nodes[i])
		t := c.file.names["__builtin_va_list"].typ
		if !ir.IsArray(t) {
			c.learn(x.e, t, firm)
			c.require(ir.Identical(x.e.Type(), t) && ir.IsLvalue(x.e), x.first, "this is no va_list")
			return &ir.AddressOf{ExprInfo: c.typed(x.first, ir.PointerTo(x.e.Type())), X: x.e}
		}
		t = ir.PointerTo(ir.Elem(t))
		c.learn(x.e, t, firm)
		e := c.decayed(x)
		c.require(ir.Identical(e.Type(), t), x.first, "this is no va_list")
		return e
	}
	switch name {
	case "va_start", "c23_va_start":
		c.require(len(call.nodes) > 0 && c.fn != nil && c.fn.Type.Variadic, call.name,
			"'va_start' needs a function that takes '...'")
		return c.builtin(ir.VaStart, ir.Void, call, list(0))
	case "va_end":
		c.requireCount(call, 1)
		return c.builtin(ir.VaEnd, ir.Void, call, list(0))
	case "va_copy":
		c.requireCount(call, 2)
		return c.builtin(ir.VaCopy, ir.Void, call, list(0), list(1))
	case "va_arg":
		from := list(0)
		t := ir.Unqualified(c.typeOperand(call.nodes[1]))
		c.require(ir.IsComplete(t) && !ir.IsArray(t), call.name, "'va_arg' cannot fetch this type")
		return ir.Convert(c.builtin(ir.VaArg, promotedArgument(t), call, from), t)
	}
	return nil
}

var (
	countingName = regexp.MustCompile(`^(clz|ctz|popcount|parity|ffs|clrsb)(l{0,2}|imax)$`)
	overflowName = regexp.MustCompile(`^([su]?)(add|sub|mul)(l{0,2})_overflow(_p)?$`)
)

func (c *checker) bitBuiltin(name string, call *site) ir.Expr {
	if t, ok := map[string]*ir.Basic{"bswap16": ir.UShort, "bswap32": ir.UInt, "bswap64": ir.UInt64}[name]; ok {
		return c.builtin(ir.ByteSwap, t, call, c.assigned(c.arguments(call, 1)[0], t))
	}
	if parts := countingName.FindStringSubmatch(name); parts != nil {
		return c.countBits(parts[1], []*ir.Basic{ir.UInt, ir.ULong, ir.UInt64}[min(len(parts[2]), 2)], call)
	}
	parts := overflowName.FindStringSubmatch(name)
	if parts == nil {
		return nil
	}
	args := c.arguments(call, 3)
	node := c.builtin(map[string]ir.BuiltinOp{
		"add": ir.AddOverflow, "sub": ir.SubOverflow, "mul": ir.MulOverflow,
	}[parts[2]], ir.Bool, call)
	if parts[4] != "" {
		return c.overflowPredicate(node, args, call)
	}
	if parts[1] == "" {
		node.Args = []ir.Expr{c.value(args[0]), c.value(args[1]), c.value(args[2])}
		result := ir.Elem(node.Args[2].Type())
		if c.hasSpareBits(result) {
			panic(c.unsupported(call.name, "a test of overflow in a _BitInt"))
		}
		c.require(ir.IsInteger(node.Args[0].Type()) && ir.IsInteger(node.Args[1].Type()) && result != nil &&
			ir.IsInteger(result),
			call.name, "this takes two integers and a pointer to one")
		return node
	}
	t := []*ir.Basic{ir.Int, ir.Long, ir.LongLong}[len(parts[3])]
	if parts[1] == "u" {
		t = ir.Unsigned(t)
	}
	node.Args = []ir.Expr{c.assigned(args[0], t), c.assigned(args[1], t), c.assigned(args[2], ir.PointerTo(t))}
	return node
}

// overflowPredicate completes a test that stores nothing, and of whose third argument only the type counts.
func (c *checker) overflowPredicate(node *ir.Builtin, args []operand, call *site) ir.Expr {
	x, y, sample := c.value(args[0]), c.value(args[1]), c.value(args[2])
	t := ir.Unqualified(sample.Type())
	c.require(ir.IsInteger(x.Type()) && ir.IsInteger(y.Type()) && ir.IsInteger(t), call.name,
		"this takes three integers")
	if ir.BitFieldOf(ir.Strip(args[2].e)) != nil {
		panic(c.unsupported(call.name, "a test of overflow in a bit-field"))
	}
	exact, constant := ir.ConstBig(x)
	if other, ok := ir.ConstBig(y); constant && ok {
		operate := map[ir.BuiltinOp]func(z, x, y *big.Int) *big.Int{
			ir.AddOverflow: (*big.Int).Add, ir.SubOverflow: (*big.Int).Sub, ir.MulOverflow: (*big.Int).Mul,
		}
		c.drop(x)
		c.drop(y)
		return c.afterEffectsOf(sample,
			ir.NewBool(node.Pos, !ir.Fits(operate[node.Builtin](new(big.Int), exact, other), t)))
	}
	node.Args = []ir.Expr{
		x, y, ir.NewAddress(&ir.CompoundLit{ExprInfo: ir.At(node.Pos, t), Init: ir.NewInt(node.Pos, t, 0)}),
	}
	return c.afterEffectsOf(sample, node)
}

func (c *checker) countBits(kind string, t *ir.Basic, call *site) ir.Expr {
	x := c.assigned(c.arguments(call, 1)[0], t)
	count := func(op ir.BuiltinOp, of ir.Expr) ir.Expr { return c.builtin(op, ir.Int, call, of) }
	switch kind {
	case "clz":
		return count(ir.LeadingZeros, x)
	case "ctz":
		return count(ir.TrailingZeros, x)
	case "popcount":
		return count(ir.PopCount, x)
	case "parity":
		return ir.NewBinary(ir.And, count(ir.PopCount, x), c.integer(call, 1))
	}
	first, again := c.twice(x, call.name)
	node := &ir.Conditional{ExprInfo: c.typed(call.name, ir.Int)}
	if kind == "ffs" {
		node.Cond, node.Else = ir.Convert(first, ir.Bool), c.integer(call, 0)
		node.Then = ir.NewBinary(ir.Add, count(ir.TrailingZeros, again), c.integer(call, 1))
		return node
	}
	// The bits that repeat the sign: the 1 shifted in stops the count when all of them do.
	redundant := func(of ir.Expr) ir.Expr {
		return count(ir.LeadingZeros,
			ir.NewBinary(ir.Or, ir.NewBinary(ir.Shl, of, c.integer(call, 1)), ir.NewInt(node.Pos, t, 1)))
	}
	signed := ir.IntegerOfSize(t.Size, true)
	node.Cond = ir.NewBinary(ir.Lt, ir.Convert(first, signed), ir.NewInt(node.Pos, signed, 0))
	node.Then, node.Else = redundant(&ir.Unary{ExprInfo: ir.At(node.Pos, t), Op: ir.Complement, X: ir.Clone(again)}),
		redundant(again)
	return node
}

var (
	specialFloatName = regexp.MustCompile(`^(inf|huge_val|nans?)([fl]?)$`)
	classifyName     = regexp.MustCompile(`^(isnan|isinf|isinf_sign|isfinite|finite|signbit|isnormal)[fl]?$`)
	complexName      = regexp.MustCompile(`^(creal|cimag|conj)([fl]?)$`)
	bySuffix         = map[string]*ir.Basic{"f": ir.Float, "": ir.Double, "l": ir.LongDouble}
	quietComparisons = map[string]ir.Op{
		"isgreater": ir.Gt, "isgreaterequal": ir.Ge, "isless": ir.Lt, "islessequal": ir.Le,
	}
)

// glibcClasses are FP_NAN, FP_INFINITE, FP_NORMAL, FP_SUBNORMAL and FP_ZERO, in the order of __builtin_fpclassify.
var glibcClasses = []int64{0, 1, 4, 3, 2}

func (c *checker) floatBuiltin(name string, call *site) ir.Expr {
	if parts := specialFloatName.FindStringSubmatch(name); parts != nil {
		if strings.HasPrefix(name, "nan") {
			return c.notANumber(bySuffix[parts[2]], parts[1] == "nans", call)
		}
		return &ir.FloatLit{ExprInfo: c.typed(call.name, bySuffix[parts[2]]), Value: math.Inf(1)}
	}
	if parts := classifyName.FindStringSubmatch(name); parts != nil {
		return c.classify(parts[1], c.arguments(call, 1)[0], call)
	}
	if op, ok := quietComparisons[name]; ok || name == "isunordered" || name == "islessgreater" {
		return c.compareQuietly(name, op, call)
	}
	if name != "fpclassify" {
		return nil
	}
	c.requireCount(call, len(glibcClasses)+1)
	var classes []int64
	for _, n := range call.nodes[:len(glibcClasses)] {
		classes = append(classes, c.droppedConstant(n))
	}
	if !slices.Equal(classes, glibcClasses) {
		panic(c.unsupported(call.name, "'__builtin_fpclassify' with other classes than math.h has"))
	}
	return c.classify(name, c.expr(call.nodes[len(glibcClasses)]), call)
}

// classify asks glibc, whose functions do what the built-ins do.
func (c *checker) classify(question string, x operand, call *site) ir.Expr {
	c.learn(x.e, ir.Double, firm)
	c.require(ir.IsFloat(x.e.Type()), x.first, "this must have a floating type")
	suffix := map[*ir.Basic]string{ir.Float: "f", ir.LongDouble: "l"}[ir.BasicOf(x.e.Type())]
	ask := func(name string) ir.Expr { return c.callLibrary("__"+name+suffix, call, x) }
	switch question {
	case "fpclassify":
		return ask(question)
	case "isinf_sign":
		return ask("isinf")
	case "isnormal":
		return ir.NewBinary(ir.Eq, ask("fpclassify"), c.integer(call, glibcClasses[2]))
	case "isfinite":
		question = "finite"
	}
	return ir.NewBinary(ir.Ne, ask(question), c.integer(call, 0))
}

func (c *checker) compareQuietly(name string, op ir.Op, call *site) ir.Expr {
	args := c.arguments(call, 2)
	a, b := c.value(args[0]), c.value(args[1])
	c.requireOperands(ir.Lt, a, b, call.name)
	t := ir.Common(a.Type(), b.Type())
	a, b = ir.Convert(a, t), ir.Convert(b, t)
	if op != ir.OpNone {
		return ir.NewBinary(op, a, b)
	}
	a, aAgain := c.twice(a, call.name)
	b, bAgain := c.twice(b, call.name)
	if name == "islessgreater" {
		return ir.NewBinary(ir.LogicalOr, ir.NewBinary(ir.Lt, a, b), ir.NewBinary(ir.Gt, aAgain, bAgain))
	}
	return ir.Negate(ir.NewBinary(ir.LogicalOr, ir.NewBinary(ir.Lt, a, b), ir.NewBinary(ir.Ge, aAgain, bAgain)))
}

// complexBuiltin also takes libm's names, which gcc expands in line, so that programs link without -lm.
func (c *checker) complexBuiltin(name string, prefixed bool, call *site) ir.Expr {
	if prefixed && name == "complex" {
		args := c.arguments(call, 2)
		re := c.value(args[0])
		c.require(ir.IsFloat(re.Type()), call.name, "the parts of a complex number must have a floating type")
		return c.builtin(ir.MakeComplex, &ir.Complex{Elem: ir.BasicOf(re.Type())}, call, re,
			c.assigned(args[1], re.Type()))
	}
	if !strings.HasPrefix(name, "c") {
		return nil
	}
	parts := complexName.FindStringSubmatch(name)
	if found := c.scope.find(name); parts == nil || !prefixed && (found == nil || !found.symbol.Info().System) {
		return nil
	}
	t := &ir.Complex{Elem: bySuffix[parts[2]]}
	x := c.arguments(call, 1)[0]
	x.e = c.assigned(x, t)
	if parts[1] == "conj" {
		return &ir.Unary{ExprInfo: c.typed(call.name, t), Op: ir.Complement, X: x.e}
	}
	return c.complexPart(x, parts[1] == "cimag")
}
