package parse

import (
	"xlate/semantic/ir"
)

// region is what the checker has learned about one of the preprocessor's regions.
type region struct {
	outermost          int32
	aligned            bool
	consumed           bool           // it is an argument, and lies inside a derived one
	deferred, repeated bool           // see macros.go
	use                *ir.Invocation // of a macro's region, once something has asked for it
	typ                ir.Type        // of an argument that is exactly one type name
}

func (s *stream) resetRegions() {
	s.regions = make([]region, len(s.unit.Regions))
	for i, r := range s.unit.Regions {
		s.regions[i].outermost = int32(i)
		if r.Parent >= 0 {
			s.regions[i].outermost = s.regions[r.Parent].outermost
		}
	}
}

// visible gives the tokens of a region without the hidden ones at its ends.
func (s *stream) visible(r int32) span {
	over := span{s.unit.Regions[r].Start, s.unit.Regions[r].End - 1}
	for over.first <= over.last && s.hidden[over.first] {
		over.first++
	}
	for over.first <= over.last && s.hidden[over.last] {
		over.last--
	}
	return over
}

// insideMacro tells whether the place before a token lies within an expansion.
func (s *stream) insideMacro(token int32) bool {
	if int(token) >= len(s.tokens) || s.tokens[token].Region < 0 {
		return false
	}
	return s.visible(s.regions[s.tokens[token].Region].outermost).first < token
}

func (c *checker) canAlign(r int32) bool {
	region := &c.unit.Regions[r]
	if m := region.Macro; m != nil && (m.Pastes || m.Quotes) && c.macro(m).System {
		return false // its arguments cannot be told from what it makes of them
	}
	return !c.regions[r].aligned && (!region.Torn || region.Alias)
}

// align calls found for each region that is exactly these tokens, innermost first.
func (c *checker) align(over span, found func(r int32)) {
	if c.chunk.system {
		return
	}
	for r := c.tokens[over.first].Region; r >= 0; r = c.unit.Regions[r].Parent {
		covered := c.visible(r)
		if covered.first != over.first || covered.last > over.last {
			return
		}
		if covered.last == over.last && c.canAlign(r) {
			c.regions[r].aligned = true
			found(r)
		}
	}
}

// invocation gives the invocation that a macro's region stands for.
func (c *checker) invocation(r int32) *ir.Invocation {
	if c.regions[r].use != nil {
		return c.regions[r].use
	}
	all := c.unit.Regions
	use := &ir.Invocation{
		Macro: c.macro(all[r].Macro), Pos: all[r].Pos, Site: all[c.regions[r].outermost].Pos, Alias: all[r].Alias,
	}
	use.Args = make([]ir.Argument, len(all[r].Macro.Params))
	// An argument is spelled where its invocation is.
	parent := all[r].Parent
	for parent >= 0 && all[parent].Macro == nil {
		parent = all[all[parent].Invocation].Parent
	}
	c.regions[r].use = use
	if parent >= 0 {
		use.Parent = c.invocation(parent)
	}
	return use
}

// mark wraps an expression in a mark for each invocation and argument that it is.
func (c *checker) mark(x operand) operand {
	if c.tokens[x.first].Region < 0 {
		return x
	}
	c.align(x.span, func(r int32) {
		at := ir.At(x.e.Position(), x.e.Type())
		if argument := c.unit.Regions[r]; argument.Macro == nil {
			mark := &ir.MacroArg{
				ExprInfo: at, Use: c.invocation(argument.Invocation), Param: int(argument.Param), X: x.e,
			}
			x.e = mark
			return
		}
		use := c.invocation(r)
		use.Alignment = ir.AlignedExpr
		x.e = &ir.MacroUse{ExprInfo: at, Use: use, Body: x.e}
	})
	return x
}

// noteContext adds to the context of the invocations and arguments that e is.
func noteContext(e ir.Expr, context ir.Context) {
	for {
		switch x := e.(type) {
		case *ir.MacroUse:
			x.Use.Context, e = x.Use.Context|context, x.Body
		case *ir.MacroArg:
			x.Use.Args[x.Param].Context, e = x.Use.Args[x.Param].Context|context, x.X
		default:
			return
		}
	}
}

// beneathMarks replaces what the marks at the top of e enclose.
func beneathMarks(e, with ir.Expr) ir.Expr {
	switch x := e.(type) {
	case *ir.MacroUse:
		x.Body, x.T = beneathMarks(x.Body, with), with.Type()
	case *ir.MacroArg:
		x.X, x.T = beneathMarks(x.X, with), with.Type()
	default:
		return with
	}
	return e
}

func hasMarks(e ir.Expr) bool {
	found := false
	ir.Walk(e, func(n ir.Node) bool {
		switch n.(type) {
		case *ir.MacroUse, *ir.MacroArg, *ir.MacroStmt:
			found = true
		}
		return !found
	})
	return found
}

// drop keeps an expression that no tree will hold where its invocations can still be judged.
func (c *checker) drop(e ir.Expr) {
	if hasMarks(e) {
		c.out.Dropped = append(c.out.Dropped, e)
	}
}

// markType notes the invocations and arguments that are exactly this type. It gives the type to go on with,
// which is a typedef where a macro's name is kept.
func (c *checker) markType(over span, t ir.Type) ir.Type {
	c.align(over, func(r int32) {
		if c.unit.Regions[r].Macro == nil {
			c.regions[r].typ = t
			return
		}
		use := c.invocation(r)
		t = c.typeNamedBy(c.unit.Regions[r].Macro, t)
		use.Alignment, use.Type = ir.AlignedType, t
	})
	return t
}

// markStatements folds the last items of a list into one for each invocation that they are.
func (c *checker) markStatements(list *itemList) {
	if c.chunk.system {
		return
	}
	last := list.items[len(list.items)-1].last
	if c.text(last) == ";" && c.before(last) >= 0 {
		c.markEnding(list, c.before(last))
	}
	c.markEnding(list, last)
}

func (c *checker) markEnding(list *itemList, end int32) {
	for r := c.tokens[end].Region; r >= 0; r = c.unit.Regions[r].Parent {
		covered := c.visible(r)
		if covered.last != end {
			return
		}
		if c.unit.Regions[r].Macro == nil || !c.canAlign(r) {
			continue
		}
		start := len(list.items) - 1
		for start > 0 && list.items[start].first > covered.first {
			start--
		}
		if list.items[start].first != covered.first {
			continue
		}
		c.regions[r].aligned = true
		from, last := list.items[start].from, list.items[len(list.items)-1].last
		mark := &ir.MacroStmt{
			StmtInfo: ir.StmtInfo{Pos: c.pos(covered.first)}, Use: c.invocation(r),
			SemicolonFollows: c.text(c.after(end)) == ";",
			Body:             append([]ir.Stmt(nil), list.stmts[from:]...),
		}
		mark.Use.Alignment = ir.AlignedStmt
		list.stmts, list.items = append(list.stmts[:from], mark), append(list.items[:start],
			item{span{covered.first, last}, from})
	}
}

// vanishedBefore marks the invocation of an empty function-like macro, such as a disabled trace, that stands in the
// source just before the semicolon of an empty statement. A target without a preprocessor can only pass it locals.
func (c *checker) vanishedBefore(semicolon int32) []ir.Stmt {
	if !c.options.DeclareBeforeUse && !c.options.Derive || c.chunk.system || c.tokens[semicolon].Region >= 0 {
		return nil
	}
	if c.macros.vanished == nil {
		c.macros.vanished = map[int32]int32{}
		for i, r := range c.unit.Regions {
			if r.Parent < 0 && r.Macro != nil && r.Macro.FunctionLike && len(r.Macro.Body) == 0 {
				c.macros.vanished[r.End] = int32(i)
			}
		}
	}
	region, found := c.macros.vanished[semicolon]
	if !found {
		return nil
	}
	c.noteWords(region)
	use := c.invocation(region)
	if c.options.Derive && !use.TakesOnlyLocals() {
		return nil
	}
	return []ir.Stmt{&ir.MacroStmt{StmtInfo: ir.StmtInfo{Pos: use.Pos}, Use: use, SemicolonFollows: true}}
}
