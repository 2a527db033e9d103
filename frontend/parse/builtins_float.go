package parse

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"xlate/semantic/ir"
)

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
