package parse

import (
	"math/big"
	"slices"

	"modernc.org/cc/v4"

	"xlate/semantic/ir"
)

// label is a C label.
type label struct {
	*ir.Label
	defined bool
	use     int32 // its first mention
	within  *barrier
}

// caseSet is the cases of a switch so far.
type caseSet struct {
	t          ir.Type
	values     []caseRange // in order
	within     *barrier
	hasDefault bool
}

// caseRange is the values of one case.
type caseRange struct{ low, high *big.Int }

// barrier is a stretch of a function that no jump may enter.
type barrier struct {
	outer *barrier
	at    int32
	what  string
}

// jump is a goto.
type jump struct {
	at   int32
	from *barrier
	to   *label
}

// entersBarrier gives the failure for a jump from within one barrier to within another, or nil if it enters none.
func (c *checker) entersBarrier(token int32, from, to *barrier) *failure {
	for from != nil && from != to {
		from = from.outer
	}
	if from == to {
		return nil
	}
	failed := c.invalid(token, "this jumps into %s", to.what)
	failed.Notes = append(failed.Notes, c.noteAt(to.at, "which starts here"))
	return failed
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
				if node == nil {
					return nil, colon
				}
				return []ir.Stmt{node}, colon
			}
			target := c.label(first)
			if target.defined {
				panic(c.clash(first, "the label '%s' is defined twice", target.Label))
			}
			target.defined, target.Pos, target.within = true, at.Pos, c.scope.barrier
			c.fn.marks = append(c.fn.marks, target)
			return []ir.Stmt{&ir.Mark{StmtInfo: at, Label: target.Label}}, c.after(first)
		})
	}
	return n
}

// caseLabel gives no node for an empty range.
func (c *checker) caseLabel(n *cc.LabeledStatement, at ir.StmtInfo) (*ir.Case, int32) {
	node, cases, last := &ir.Case{StmtInfo: at}, c.fn.enclosed.cases, c.at(n.Token)
	c.require(cases != nil, last, "this '"+c.text(last)+"' is in no switch")
	if failed := c.entersBarrier(last, cases.within, c.scope.barrier); failed != nil {
		panic(failed)
	}
	bound := func(n cc.ExpressionNode) (ir.Expr, *big.Int) {
		x := c.expr(n)
		c.constant(x)
		e := c.folded(ir.Convert(x.e, cases.t))
		c.require(e != nil, x.first, "this must be an integer constant")
		value, constant := ir.ConstBig(e)
		c.require(constant, x.first, "this must be an integer constant")
		last = x.last
		return e, value
	}
	if n.ConstantExpression == nil {
		c.require(!cases.hasDefault, last, "this switch already has a 'default'")
		cases.hasDefault = true
		return node, c.after(last)
	}
	var values caseRange
	node.Low, values.low = bound(n.ConstantExpression)
	values.high = values.low
	if n.ConstantExpression2 != nil {
		node.High, values.high = bound(n.ConstantExpression2)
	}
	if values.low.Cmp(values.high) > 0 {
		c.warn(c.at(n.Token), "this range is empty")
		c.drop(node.Low)
		c.drop(node.High)
		return nil, c.after(last)
	}
	next, _ := slices.BinarySearchFunc(cases.values, values.low,
		func(r caseRange, low *big.Int) int { return r.high.Cmp(low) })
	c.require(next == len(cases.values) || cases.values[next].low.Cmp(values.high) > 0, c.at(n.Token),
		"this switch already has a case with this value")
	cases.values = slices.Insert(cases.values, next, values)
	return node, c.after(last)
}
