package parse

import (
	"math/big"
	"slices"

	"modernc.org/cc/v4"

	"xlate/semantic/ir"
)

// itemList is a statement list being read, with the tokens of each item so that invocations can be found in it.
type itemList struct {
	stmts []ir.Stmt
	items []item
}

// item is one statement, declaration or label, whose code starts at stmts[from].
type item struct {
	span
	from int
}

// enclosure is what break, continue and case refer to.
type enclosure struct {
	breaks, continues *ir.Label
	cases             *caseSet
}

// blockItems reads the inside of a pair of braces, in the current scope.
func (c *checker) blockItems(items *cc.BlockItemList, body span) []ir.Stmt {
	list := &itemList{stmts: c.appendTrailing(nil, body.first)}
	for ; items != nil; items = items.BlockItemList {
		c.blockItem(list, items.BlockItem)
	}
	return c.appendLeading(list.stmts, body.last)
}

// blockItem reads one item. A fault in it ends only that item, so that the later ones are checked too.
func (c *checker) blockItem(list *itemList, n *cc.BlockItem) {
	enclosed := c.fn.enclosed
	failed := c.attempt(func() {
		switch n.Case {
		case cc.BlockItemStmt:
			c.statement(list, n.Statement)
		case cc.BlockItemDecl:
			c.addItem(list, c.start(n), func() ([]ir.Stmt, int32) { return c.localDeclaration(n.Declaration) })
		case cc.BlockItemLabel:
			c.declareLabels(n.LabelDeclaration)
		default:
			comments := c.leading(c.start(n))
			c.addItem(list, c.start(n), func() ([]ir.Stmt, int32) { return nil, c.nestedDefinition(n, comments) })
		}
	})
	if failed != nil {
		c.fn.enclosed, c.fn.failures = enclosed, append(c.fn.failures, failed)
		c.poison(n, failed)
	}
}

// poison makes the uses of the names that a failed item would have declared fail silently.
func (c *checker) poison(n *cc.BlockItem, failed *failure) {
	declarators := []*cc.Declarator{n.Declarator}
	if n.Declaration != nil {
		for list := n.Declaration.InitDeclaratorList; list != nil; list = list.InitDeclaratorList {
			declarators = append(declarators, list.InitDeclarator.Declarator)
		}
	}
	for _, d := range declarators {
		if d != nil && c.scope.names[c.text(c.at(d.NameTok()))] == nil {
			c.scope.define(c.text(c.at(d.NameTok())), &entry{broken: failed})
		}
	}
}

func (c *checker) localDeclaration(n *cc.Declaration) ([]ir.Stmt, int32) {
	stmts, _ := c.declaration(n)
	last := c.start(n)
	for c.text(last) != ";" {
		last = c.over(last)
	}
	return stmts, last
}

// addItem appends what read gives, with the comments round it. read also gives the item's last token.
func (c *checker) addItem(list *itemList, first int32, read func() ([]ir.Stmt, int32)) int32 {
	c.descend(func() int32 { return first })
	list.stmts = c.appendLeading(list.stmts, first)
	outer := c.fn.pending
	c.fn.pending = nil
	stmts, last := read()
	list.items = append(list.items, item{span{first, last}, len(list.stmts)})
	list.stmts, c.fn.pending = append(append(list.stmts, c.fn.pending...), stmts...), outer
	if c.text(last) != ":" {
		c.markStatements(list)
	}
	list.stmts = c.appendTrailing(list.stmts, last)
	c.depth--
	return last
}

// statement appends a statement with its labels, and gives its last token.
func (c *checker) statement(list *itemList, n *cc.Statement) int32 {
	n = c.labels(list, n)
	if empty := n.ExpressionStatement; empty != nil && empty.ExpressionList == nil {
		if last, invented := c.locate(empty.Token); invented {
			return last
		}
	}
	first := c.start(n)
	return c.addItem(list, first, func() ([]ir.Stmt, int32) {
		at := ir.StmtInfo{Pos: c.pos(first)}
		if r := c.tokens[first].Region; r >= 0 && c.unit.Regions[c.regions[r].outermost].Start == first {
			c.noteWords(c.regions[r].outermost)
		}
		var s ir.Stmt
		var last int32
		switch {
		case n.CompoundStatement != nil:
			s, last = c.compound(n.CompoundStatement)
		case n.SelectionStatement != nil:
			s, last = c.selection(n.SelectionStatement, at)
		case n.IterationStatement != nil:
			s, last = c.loop(n.IterationStatement, at)
		case n.JumpStatement != nil:
			return c.jumpStatement(n.JumpStatement, at)
		case n.ExpressionStatement.ExpressionList == nil:
			return c.vanishedBefore(first), first
		default:
			s, last = &ir.ExprStmt{StmtInfo: at, X: c.discarded(n.ExpressionStatement.ExpressionList)},
				c.at(n.ExpressionStatement.Token)
		}
		return []ir.Stmt{s}, last
	})
}

func (c *checker) discarded(n cc.ExpressionNode) ir.Expr {
	if n == nil {
		return nil
	}
	return c.decayed(c.expr(n))
}

func (c *checker) compound(n *cc.CompoundStatement) (*ir.Block, int32) {
	body := c.brackets(n.Token)
	c.openScope()
	block := ir.NewBlock(c.pos(body.first), c.blockItems(n.BlockItemList, body)...)
	c.closeScope()
	return block, body.last
}

// body reads the statement that follows a token, as a block.
func (c *checker) body(n *cc.Statement, head int32) (*ir.Block, int32) {
	c.openScope()
	list := &itemList{stmts: c.appendTrailing(nil, head)}
	last := c.statement(list, n)
	c.closeScope()
	var stmts []ir.Stmt
	for _, s := range list.stmts {
		if block, ok := s.(*ir.Block); ok && n.CompoundStatement != nil {
			stmts = append(stmts, block.Stmts...)
		} else {
			stmts = append(stmts, s)
		}
	}
	return ir.NewBlock(c.pos(c.start(n)), stmts...), last
}

func (c *checker) selection(n *cc.SelectionStatement, at ir.StmtInfo) (s ir.Stmt, last int32) {
	c.openScope()
	defer c.closeScopeOf(c.scope)
	x, head := c.expr(n.ExpressionList), c.at(n.Token3)
	if n.Case == cc.SelectionStatementSwitch {
		c.require(ir.IsInteger(x.e.Type()), x.first, "a switch needs an integer")
		node, outer := &ir.Switch{StmtInfo: at, Label: &ir.Label{}, Tag: promoted(c.value(x))}, c.fn.enclosed
		c.fn.enclosed.breaks, c.fn.enclosed.cases = node.Label, &caseSet{t: node.Tag.Type(), within: c.scope.barrier}
		node.Body, last = c.body(n.Statement, head)
		c.fn.enclosed = outer
		return node, last
	}
	node := &ir.If{StmtInfo: at, Cond: c.condition(x)}
	node.Then, last = c.body(n.Statement, head)
	if n.Statement2 != nil {
		node.Else, last = c.body(n.Statement2, c.at(n.Token4))
	}
	return node, last
}

// closeScopeOf is closeScope for a defer, which may run while inner scopes are still open.
func (c *checker) closeScopeOf(s *scope) { c.scope = s.parent }

func (c *checker) loop(n *cc.IterationStatement, at ir.StmtInfo) (s ir.Stmt, last int32) {
	c.openScope()
	defer c.closeScopeOf(c.scope)
	label, keyword := &ir.Label{}, c.at(n.Token)
	body := func(head int32) (block *ir.Block) {
		outer := c.fn.enclosed
		c.fn.enclosed.breaks, c.fn.enclosed.continues = label, label
		block, last = c.body(n.Statement, head)
		c.fn.enclosed = outer
		return block
	}
	switch n.Case {
	case cc.IterationStatementWhile:
		node := &ir.While{StmtInfo: at, Label: label, Cond: c.condition(c.expr(n.ExpressionList))}
		node.Body = body(c.brackets(n.Token2).last)
		return node, last
	case cc.IterationStatementDo:
		node := &ir.DoWhile{StmtInfo: at, Label: label, Body: body(keyword)}
		node.Cond = c.condition(c.expr(n.ExpressionList))
		return node, c.after(c.brackets(n.Token3).last)
	}
	node, cond, post := &ir.For{StmtInfo: at, Label: label}, n.ExpressionList2, n.ExpressionList3
	if n.Declaration != nil {
		node.Init, _ = c.declaration(n.Declaration)
		for _, declared := range c.scope.names {
			v, _ := declared.symbol.(*ir.Var)
			c.require(v != nil && v.Storage == ir.Automatic || c.isC23(), keyword,
				"a 'for' can declare only automatic variables")
		}
		node.Init, cond, post = ir.Code(node.Init), n.ExpressionList, n.ExpressionList2
	} else if n.ExpressionList != nil {
		node.Init = []ir.Stmt{ir.Do(c.discarded(n.ExpressionList))}
	}
	if cond != nil {
		node.Cond = c.condition(c.expr(cond))
	}
	node.Post = c.discarded(post)
	node.Body = body(c.brackets(n.Token2).last)
	return node, last
}

func (c *checker) jumpStatement(n *cc.JumpStatement, at ir.StmtInfo) ([]ir.Stmt, int32) {
	keyword := c.at(n.Token)
	last := keyword
	for c.text(last) != ";" {
		last = c.over(last)
	}
	var s ir.Stmt
	switch c.word(keyword) {
	case "break":
		c.require(c.fn.enclosed.breaks != nil, keyword, "this 'break' is in no loop or switch")
		s = &ir.Break{StmtInfo: at, Label: c.fn.enclosed.breaks}
	case "continue":
		c.require(c.fn.enclosed.continues != nil, keyword, "this 'continue' is in no loop")
		s = &ir.Continue{StmtInfo: at, Label: c.fn.enclosed.continues}
	case "return":
		return c.returned(n.ExpressionList, at, keyword), last
	default:
		if c.isName(keyword + 1) {
			target := c.label(keyword + 1)
			s, c.fn.jumps = &ir.Goto{StmtInfo: at, Label: target.Label}, append(c.fn.jumps,
				jump{keyword, c.scope.barrier, target})
		} else {
			s = &ir.ComputedGoto{StmtInfo: at, X: c.assigned(c.expr(n.ExpressionList), voidPointer)}
		}
	}
	return []ir.Stmt{s}, last
}

func (c *checker) returned(n cc.ExpressionNode, at ir.StmtInfo, keyword int32) []ir.Stmt {
	c.require(c.probe == nil, keyword, "it returns from its caller")
	node, result := &ir.Return{StmtInfo: at}, c.fn.Type.Result
	switch {
	case n == nil && !ir.IsVoid(result):
		node.Value = ir.ZeroOf(at.Pos, result)
	case n != nil && ir.IsVoid(result):
		return []ir.Stmt{ir.Do(c.discarded(n)), node}
	case n != nil:
		node.Value = c.assigned(c.expr(n), result)
	}
	return []ir.Stmt{node}
}

// statementExpression is ({ ... }), whose value is that of its last statement if that is an expression.
func (c *checker) statementExpression(n *cc.CompoundStatement) ir.Expr {
	body := c.brackets(n.Token)
	c.require(c.fn != nil, body.first, "statements can stand only in a function")
	node, list, outer := &ir.BlockExpr{ExprInfo: c.typed(body.first, ir.Void)}, &itemList{}, c.fn.pending
	c.fn.pending = nil
	c.openScope()
	c.scope.barrier = &barrier{c.scope.barrier, body.first, "a statement expression"}
	for items := n.BlockItemList; items != nil; items = items.BlockItemList {
		if items.BlockItemList != nil || items.BlockItem.Statement == nil {
			c.blockItem(list, items.BlockItem)
			continue
		}
		final := c.labels(list, items.BlockItem.Statement)
		if final.ExpressionStatement == nil || final.ExpressionStatement.ExpressionList == nil {
			c.statement(list, final)
			continue
		}
		value := c.value(c.expr(final.ExpressionStatement.ExpressionList))
		list.stmts = append(list.stmts, c.fn.pending...)
		if ir.IsVoid(value.Type()) {
			list.stmts = append(list.stmts, ir.Do(value))
		} else {
			node.Value, node.T = value, ir.Unqualified(value.Type())
		}
	}
	c.closeScope()
	node.Body, c.fn.pending = ir.NewBlock(node.Pos, list.stmts...), outer
	return node
}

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
