package lower

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/support/source"
)

// eachList replaces every statement list below n by what hook makes of it, inner lists first.
func eachList(n ir.Node, hook func([]ir.Stmt) []ir.Stmt) {
	var ed ir.Editor
	ed.Expr = func(e ir.Expr) ir.Expr {
		ed.Children(e)
		return e
	}
	ed.Stmts = func(list []ir.Stmt) []ir.Stmt {
		for _, s := range list {
			ed.Children(s)
		}
		return hook(list)
	}
	ed.Children(n)
}

// rewriteStmts applies hook, as in ir.Rewriter, to the statements of list and all below them.
func rewriteStmts(list []ir.Stmt, hook func(out []ir.Stmt, s ir.Stmt) []ir.Stmt) []ir.Stmt {
	holder := &ir.Block{Stmts: list}
	ir.Rewriter{Stmt: hook}.Below(holder)
	return holder.Stmts
}

// eachNode visits the nodes of type N in and below the statements, in source order.
func eachNode[N ir.Node](visit func(N), list ...ir.Stmt) {
	for _, s := range list {
		ir.Walk(s, func(n ir.Node) bool {
			if found, ok := n.(N); ok {
				visit(found)
			}
			return true
		})
	}
}

// hasNode tells whether there is a node of type N in or below the statements.
func hasNode[N ir.Node](list ...ir.Stmt) bool {
	return slices.ContainsFunc(list, func(s ir.Stmt) bool { return contains(s, isNode[N]) })
}

func isNode[N ir.Node](n ir.Node) bool {
	_, ok := n.(N)
	return ok
}

func isMark(s ir.Stmt) bool { return isNode[*ir.Mark](s) }

// lastCode gives the index of the last statement that is not a note, or -1.
func lastCode(list []ir.Stmt) int {
	i := len(list) - 1
	for i >= 0 && isNode[*ir.Note](list[i]) {
		i--
	}
	return i
}

func isTrailingNote(s ir.Stmt) bool {
	note, ok := s.(*ir.Note)
	return ok && note.Trailing
}

// splitNotes cuts off the notes at the end of list that introduce whatever comes next.
func splitNotes(list []ir.Stmt) (rest, notes []ir.Stmt) {
	i := len(list)
	for i > 0 && isNode[*ir.Note](list[i-1]) && !isTrailingNote(list[i-1]) {
		i--
	}
	return slices.Clip(list[:i]), slices.Clone(list[i:])
}

// loopOf gives the label and the body of a loop, or nil for any other statement.
func loopOf(s ir.Stmt) (label **ir.Label, body *ir.Block) {
	switch s := s.(type) {
	case *ir.While:
		return &s.Label, s.Body
	case *ir.DoWhile:
		return &s.Label, s.Body
	case *ir.For:
		return &s.Label, s.Body
	case *ir.Counted:
		return &s.Label, s.Body
	}
	return nil, nil
}

// branchesOf gives the blocks of which s runs at most one, once, and then ends.
func branchesOf(s ir.Stmt) []*ir.Block {
	switch s := s.(type) {
	case *ir.Block:
		return []*ir.Block{s}
	case *ir.If:
		if s.Else != nil {
			return []*ir.Block{s.Then, s.Else}
		}
		return []*ir.Block{s.Then}
	case *ir.Match:
		bodies := make([]*ir.Block, len(s.Arms))
		for i, arm := range s.Arms {
			bodies[i] = arm.Body
		}
		return bodies
	}
	return nil
}

func newLabel(pos source.Pos, name string) *ir.Label {
	return &ir.Label{SymbolInfo: ir.SymbolInfo{Name: name, Pos: pos, Invented: true}}
}

func markOf(label *ir.Label) *ir.Mark {
	return &ir.Mark{StmtInfo: ir.StmtInfo{Pos: label.Pos}, Label: label}
}

func jumpTo(pos source.Pos, label *ir.Label) *ir.Goto {
	return &ir.Goto{StmtInfo: ir.StmtInfo{Pos: pos}, Label: label}
}

func breakOf(pos source.Pos, label *ir.Label) *ir.Break {
	return &ir.Break{StmtInfo: ir.StmtInfo{Pos: pos}, Label: label}
}

func forever(pos source.Pos, label *ir.Label, body ...ir.Stmt) *ir.While {
	return &ir.While{StmtInfo: ir.StmtInfo{Pos: pos}, Label: label, Body: ir.NewBlock(pos, body...)}
}

// thenJump ends list with a jump to label, unless it never gets to its end.
func thenJump(list []ir.Stmt, label *ir.Label) []ir.Stmt {
	if completes(list...) {
		return append(slices.Clip(list), jumpTo(label.Pos, label))
	}
	return list
}

// dropIdleJumps removes each Goto that leads to the next statement, and each Mark that nothing names.
func dropIdleJumps(f *ir.Func) {
	named := map[*ir.Label]int{}
	eachNode(func(jump *ir.Goto) { named[jump.Label]++ }, f.Body)
	eachNode(func(address *ir.LabelAddress) { named[address.Label]++ }, f.Body)
	eachList(f.Body, func(list []ir.Stmt) []ir.Stmt {
		var last *ir.Goto
		at := 0
		for i, s := range list {
			switch s := s.(type) {
			case *ir.Note:
			case *ir.Mark:
				if last != nil && last.Label == s.Label {
					named[s.Label]--
					list[at], last = nil, nil
				}
			default:
				last, _ = s.(*ir.Goto)
				at = i
			}
		}
		return slices.DeleteFunc(list, func(s ir.Stmt) bool {
			mark, ok := s.(*ir.Mark)
			return s == nil || ok && named[mark.Label] == 0
		})
	})
}
