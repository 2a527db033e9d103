package parse

import (
	"slices"

	"modernc.org/cc/v4"

	"xlate/frontend/cpp"
	"xlate/semantic/ir"
)

// In a chain of macros, each made of the one before, the expansions grow with the square of the source. So a long
// formula that a macro gives inside another is read once, and stands for its value when it comes again.

// longFormula is the number of tokens from which that is done.
const longFormula = 100

// formula is a long expansion that has been read as an integer constant.
type formula struct {
	tokens  []cpp.Token
	meaning []*entry // of the names among them
	value   *ir.IntLit
}

// formulaAt gives the region of the macro whose long formula starts at a token, or -1.
func (c *checker) formulaAt(open int32) int32 {
	r := c.tokens[open].Region
	if r < 0 || c.partner[open]-open < longFormula || c.text(open) != "(" || c.probe != nil ||
		c.tokens[open].Flags&systemFlag != 0 {
		return -1
	}
	region := &c.unit.Regions[r]
	if region.Macro == nil || region.Macro.FunctionLike || region.Torn || region.Parent < 0 ||
		region.Start != open || region.End != c.partner[open]+1 {
		return -1
	}
	return r
}

// deferFormula tells whether cc/v4 can be spared what a parenthesis encloses: numbers, names and operators, where
// only an operand can stand.
func (f *feeder) deferFormula(open int32) bool {
	r := f.formulaAt(open)
	if r < 0 || !f.is(open-1, cpp.Punct) || f.text(open-1) == ")" || f.text(open-1) == "]" {
		return false
	}
	for i := open; i < f.partner[open]; i++ {
		t := &f.tokens[i]
		if f.keyword[i] != 0 || t.Kind == cpp.String || t.Kind == cpp.Punct && (t.Text[0] == '{' || t.Text[0] == ',') {
			return false
		}
	}
	f.regions[r].deferred = true
	return true
}

func (c *checker) isDeferred(open int32) bool {
	r := c.tokens[open].Region
	return r >= 0 && c.regions[r].deferred && c.unit.Regions[r].Start == open
}

// deferredFormula reads what deferFormula has kept back.
func (c *checker) deferredFormula(open int32) operand {
	r, over := c.tokens[open].Region, span{open, c.partner[open]}
	macro, tokens := c.unit.Regions[r].Macro, c.tokens[over.first:over.last+1]
	var meaning []*entry
	for i := range tokens {
		if tokens[i].Kind == cpp.Ident {
			meaning = append(meaning, c.scope.find(tokens[i].Text))
		}
	}
	if known := c.macros.formulas[macro]; known != nil && slices.Equal(known.meaning, meaning) &&
		sameTexts(known.tokens, tokens) {
		c.regions[r].repeated, c.invocation(r).Repeated = true, true
		value := *known.value
		value.Pos = c.pos(open)
		return operand{&value, over}
	}
	outer := c.origin
	defer func() { c.origin = outer }()
	statement := c.parseStatements("0+(", span{over.first + 1, over.last - 1}, ");").BlockItem.Statement
	sum := statement.ExpressionStatement.ExpressionList.(*cc.AdditiveExpression)
	e := c.expr(sum.MultiplicativeExpression.(*cc.PrimaryExpression).ExpressionList).e
	if t, basic := e.Type().(*ir.Basic); basic && ir.IsInteger(t) && t != ir.Bool && t.Size <= 8 && isPlainFormula(e) {
		if value, constant := ir.ConstInt(e); constant {
			c.macros.formulas[macro] = &formula{tokens, meaning, ir.NewInt(c.pos(open), t, value)}
		}
	}
	return operand{e, over}
}

func sameTexts(a, b []cpp.Token) bool {
	for i := range min(len(a), len(b)) {
		if a[i].Text != b[i].Text {
			return false
		}
	}
	return len(a) == len(b)
}

// isPlainFormula tells whether e names no variable or function, even where it does not evaluate one.
func isPlainFormula(e ir.Expr) bool {
	return !ir.Contains(e, func(n ir.Node) bool { return ir.IsNode[*ir.VarRef](n) || ir.IsNode[*ir.FuncRef](n) })
}

// longestAliasChain bounds the typedefs that stand between a name and its type, as every use looks through them all.
const longestAliasChain = 32

// shortened gives t, or the first of its typedefs if they are too many and add nothing.
func shortened(t ir.Type) ir.Type {
	first, count := t, 0
	for name, ok := t.(*ir.Typedef); ok && name.Align == 0; name, ok = name.Type.(*ir.Typedef) {
		first, count = name, count+1
	}
	if count < longestAliasChain {
		return t
	}
	return first
}
