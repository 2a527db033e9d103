package flow

import (
	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/lower/pass"
)

// ReplaceContinues turns each Continue into an If where that is simple, else into a Goto.
func ReplaceContinues(_ *pass.Lowering, f *ir.Func) {
	counts := countExits(f)
	ir.EachNode(func(s ir.Stmt) {
		if label, body := ir.LoopOf(s); body != nil {
			counts.removeAll(exit{label: *label, repeats: true}, body)
		}
	}, f.Body)
	exitsToGotos(f, func(e exit, _ []*ir.Label) bool { return e.repeats })
}

// ReplaceBlockExits turns each Break that names no loop into a Goto.
func ReplaceBlockExits(_ *pass.Lowering, f *ir.Func) {
	loops := map[*ir.Label]bool{}
	ir.EachNode(func(s ir.Stmt) {
		if label, body := ir.LoopOf(s); body != nil {
			loops[*label] = true
		}
	}, f.Body)
	exitsToGotos(f, func(e exit, _ []*ir.Label) bool { return !loops[e.label] })
}

// ReplaceOuterExits turns each Break and Continue that passes a loop into a Goto.
func ReplaceOuterExits(_ *pass.Lowering, f *ir.Func) {
	exitsToGotos(f, func(e exit, loops []*ir.Label) bool {
		return len(loops) > 0 && loops[len(loops)-1] != e.label
	})
}

// exitsToGotos replaces the chosen exits. chosen is given the labels of the loops round one, outermost first.
func exitsToGotos(f *ir.Func, chosen func(e exit, loops []*ir.Label) bool) {
	var loops []*ir.Label
	var find func(n ir.Node)
	replaced := map[ir.Node]bool{}
	find = func(n ir.Node) {
		if e := exitOf(n); e.label != nil && chosen(e, loops) {
			replaced[n] = true
		}
		if s, ok := n.(ir.Stmt); ok {
			if label, body := ir.LoopOf(s); body != nil {
				loops = append(loops, *label)
				defer func() { loops = loops[:len(loops)-1] }()
			}
		}
		ir.Children(n, find)
	}
	find(f.Body)
	if len(replaced) == 0 {
		return
	}
	counts, marks := countExits(f), map[exit]*ir.Label{}
	ir.Rewriter{Stmt: func(out []ir.Stmt, s ir.Stmt) []ir.Stmt {
		if e := exitOf(s); replaced[s] {
			if marks[e] == nil {
				marks[e] = &ir.Label{SymbolInfo: e.label.SymbolInfo}
			}
			counts[e]--
			return append(out, build.JumpTo(s.Position(), marks[e]))
		}
		e := exit{label: ir.LabelOf(s)}
		if next := marks[exit{label: e.label, repeats: true}]; next != nil {
			_, body := ir.LoopOf(s)
			next.Name, next.Invented = "next", true
			body.Stmts = append(body.Stmts, build.MarkOf(next))
		}
		end := marks[e]
		if end == nil {
			return append(out, s)
		}
		if end.Name == "" {
			end.Name, end.Invented = endName(s), true
		}
		if block, ok := s.(*ir.Block); ok && counts[e] == 0 {
			block.Label = nil
			if !declaresAny(block.Stmts) {
				return append(append(out, block.Stmts...), build.MarkOf(end))
			}
		}
		return append(out, s, build.MarkOf(end))
	}}.Symbol(f)
}

// endName names the place just after s.
func endName(s ir.Stmt) string {
	switch s.(type) {
	case *ir.Match:
		return "end_switch"
	case *ir.If:
		return "end_if"
	case *ir.Block:
		return "end_block"
	}
	return "end_loop"
}
