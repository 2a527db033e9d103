package cfg

import "xlate/semantic/ir"

// A pass that is halfway through a function has statements whose jumps lead nowhere yet, and so no Graph. What follows
// goes by their structure alone, as the compilers of the targets do: every Mark is reached, every call returns, and
// every condition may go either way.

// Completes tells whether control may run off the end of the statements.
func Completes(list ...ir.Stmt) bool {
	r := reachability{left: map[*ir.Label]bool{}, repeated: map[*ir.Label]bool{}}
	return r.block(&ir.Block{Stmts: list})
}

// Unreached gives, for body and the blocks in it, the indexes of the statements that control never gets to. It also
// tells whether body Completes.
func Unreached(body *ir.Block) (unreached map[*ir.Block][]int, completes bool) {
	r := reachability{unreached: map[*ir.Block][]int{}, left: map[*ir.Label]bool{}, repeated: map[*ir.Label]bool{}}
	return r.unreached, r.block(body)
}

// EndsInJump tells whether the last statement of a block is an exit, or a call that does not return.
func EndsInJump(b *ir.Block) bool {
	last := ir.LastCode(b.Stmts)
	if last < 0 || b.Label != nil {
		return false
	}
	switch x := b.Stmts[last].(type) {
	case *ir.Return, *ir.Break, *ir.Continue:
		return true
	case *ir.ExprStmt:
		return NeverReturns(x.X)
	}
	return false
}

type reachability struct {
	unreached      map[*ir.Block][]int // nil if they are not wanted
	left, repeated map[*ir.Label]bool  // a Break or a Continue that may run names them
}

func (r *reachability) block(b *ir.Block) bool {
	live := true
	for i, s := range b.Stmts {
		if live || ir.HasNode[*ir.Mark](s) {
			live = r.stmt(s)
		} else if r.unreached != nil && !ir.IsNode[*ir.Note](s) {
			r.unreached[b] = append(r.unreached[b], i)
		}
	}
	return live
}

func (r *reachability) stmt(s ir.Stmt) bool {
	ir.Children(s, r.operand)
	ends := true
	switch s := s.(type) {
	case *ir.Break:
		r.left[s.Label] = true
		return false
	case *ir.Continue:
		r.repeated[s.Label] = true
		return false
	case *ir.Goto, *ir.ComputedGoto, *ir.Return:
		return false
	case *ir.Block:
		ends = r.block(s)
	case *ir.If:
		ends = r.anyBranch(s) || s.Else == nil
	case *ir.Match:
		ends = r.anyBranch(s) || len(s.Arms) == 0 || !s.Arms[len(s.Arms)-1].Default
	case *ir.While:
		r.block(s.Body)
		ends = s.Cond != nil
	case *ir.DoWhile:
		ends = r.block(s.Body) || r.repeated[s.Label]
	case *ir.For:
		r.block(s.Body)
		ends = s.Cond != nil
	case *ir.Counted:
		r.block(s.Body)
	case *ir.Protect:
		r.block(s.Body)
	case *ir.Switch, *ir.MacroStmt:
		r.assumeExits(s)
	}
	return ends || r.left[ir.LabelOf(s)]
}

func (r *reachability) anyBranch(s ir.Stmt) bool {
	ends := false
	for _, b := range ir.BranchesOf(s) {
		ends = r.block(b) || ends
	}
	return ends
}

// operand finds the jumps that leave a block expression.
func (r *reachability) operand(n ir.Node) {
	if _, ok := n.(ir.Expr); ok {
		r.assumeExits(n)
	}
}

func (r *reachability) assumeExits(n ir.Node) {
	ir.Walk(n, func(n ir.Node) bool {
		switch jump := n.(type) {
		case *ir.Break:
			r.left[jump.Label] = true
		case *ir.Continue:
			r.repeated[jump.Label] = true
		}
		return true
	})
}
