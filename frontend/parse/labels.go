package parse

import (
	"modernc.org/cc/v4"

	"xlate/semantic/ir"
)

// label is a C label.
type label struct {
	*ir.Label
	defined bool
	use     int32 // its first mention
}

// caseSet is the cases of a switch so far.
type caseSet struct {
	t          ir.Type
	values     map[int64]bool
	hasDefault bool
}

func (c *checker) newLabel(token int32) *label {
	return &label{Label: &ir.Label{SymbolInfo: c.symbol(c.text(token), token)}, use: -1}
}

// label gives the label that a token names, which need not be defined yet.
func (c *checker) label(token int32) *label {
	c.require(c.fn != nil, token, "a label can be named only in a function")
	name := c.text(token)
	var found *label
	for s := c.scope; s != nil && found == nil; s = s.parent {
		found = s.labels[name]
	}
	if found == nil {
		if c.fn.labels[name] == nil {
			c.fn.labels[name] = c.newLabel(token)
		}
		found = c.fn.labels[name]
	}
	if found.use < 0 {
		found.use, c.fn.all = token, append(c.fn.all, found)
	}
	return found
}

// declareLabels reads __label__.
func (c *checker) declareLabels(n *cc.LabelDeclaration) {
	if c.scope.labels == nil {
		c.scope.labels = map[string]*label{}
	}
	for token := c.at(n.Token) + 1; c.isName(token) && c.text(token-1) != ";"; token += 2 {
		c.scope.labels[c.text(token)] = c.newLabel(token)
	}
}

// labels appends the labels and cases of a statement, and gives the statement that they stand before.
func (c *checker) labels(list *itemList, n *cc.Statement) *cc.Statement {
	for ; n.LabeledStatement != nil; n = n.LabeledStatement.Statement {
		first := c.at(n.LabeledStatement.Token)
		c.addItem(list, first, func() ([]ir.Stmt, int32) {
			at := ir.StmtInfo{Pos: c.pos(first)}
			if !c.isName(first) {
				node, colon := c.caseLabel(n.LabeledStatement, at)
				return []ir.Stmt{node}, colon
			}
			target := c.label(first)
			if target.defined {
				panic(c.clash(first, "the label '%s' is defined twice", target.Label))
			}
			target.defined, target.Pos = true, at.Pos
			return []ir.Stmt{&ir.Mark{StmtInfo: at, Label: target.Label}}, c.after(first)
		})
	}
	return n
}

func (c *checker) caseLabel(n *cc.LabeledStatement, at ir.StmtInfo) (*ir.Case, int32) {
	node, cases, last := &ir.Case{StmtInfo: at}, c.fn.enclosed.cases, c.at(n.Token)
	c.require(cases != nil, last, "this '"+c.text(last)+"' is in no switch")
	bound := func(n cc.ExpressionNode) (ir.Expr, int64) {
		x := c.expr(n)
		c.constant(x)
		e := c.folded(ir.Convert(x.e, cases.t))
		c.require(e != nil, x.first, "this must be an integer constant")
		value, _ := ir.ConstInt(e)
		last = x.last
		return e, value
	}
	if n.ConstantExpression == nil {
		c.require(!cases.hasDefault, last, "this switch already has a 'default'")
		cases.hasDefault = true
		return node, c.after(last)
	}
	var value int64
	node.Low, value = bound(n.ConstantExpression)
	if n.ConstantExpression2 != nil {
		node.High, _ = bound(n.ConstantExpression2)
	}
	c.require(!cases.values[value], c.at(n.Token), "this switch already has a case with this value")
	cases.values[value] = true
	return node, c.after(last)
}
