package flow

import (
	"slices"
	"sync"

	"xlate/semantic/ir"
	"xlate/semantic/lower/pass"
)

// EndWithReturn drops the statements that nothing reaches, and returns zero where C would fall off the end.
func EndWithReturn(_ *pass.Lowering, f *ir.Func) {
	r := reachability{prune: true, left: map[*ir.Label]bool{}, repeated: map[*ir.Label]bool{}}
	if r.block(f.Body) && !ir.IsVoid(f.Type.Result) {
		f.Body.Stmts = append(f.Body.Stmts,
			&ir.Return{StmtInfo: f.Body.StmtInfo, Value: ir.ZeroOf(f.Body.Pos, f.Type.Result)})
	}
	dropIdleJumps(f)
}

// completes tells whether control may run off the end of the statements, going by their structure alone.
func completes(list ...ir.Stmt) bool {
	r := reachability{left: map[*ir.Label]bool{}, repeated: map[*ir.Label]bool{}}
	return r.block(&ir.Block{Stmts: list})
}

type reachability struct {
	prune          bool
	left, repeated map[*ir.Label]bool // a Break or a Continue that may run names them
}

func (r *reachability) block(b *ir.Block) bool {
	var dead []int
	live := true
	// A declaration that is jumped over still counts.
	marked := sync.OnceValue(func() bool { return ir.HasNode[*ir.Mark](b.Stmts...) })
	for i, s := range b.Stmts {
		switch {
		case live || ir.HasNode[*ir.Mark](s):
			live = r.stmt(s)
		case r.prune && !ir.IsNode[*ir.Note](s) && (!ir.IsNode[*ir.Declare](s) || !marked()):
			dead = append(dead, i)
		}
	}
	if dead != nil {
		for _, i := range dead {
			b.Stmts[i] = nil
		}
		b.Stmts = slices.DeleteFunc(b.Stmts, func(s ir.Stmt) bool { return s == nil })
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
