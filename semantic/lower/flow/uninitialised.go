package flow

import (
	"math/big"

	"xlate/semantic/ir"
	"xlate/semantic/lower/pass"
)

// unset is a set of the locals that may have no value yet. A set is never changed once made. Where control
// cannot be, it is empty.
type unset = *big.Int

// assignments finds the locals that may be used before they are assigned.
type assignments struct {
	index    map[*ir.Var]int
	declares []*ir.Declare
	atExit   map[exit]unset
}

// InitialiseLocals gives a zero to each local that may be used before it is assigned.
func InitialiseLocals(_ *pass.Lowering, f *ir.Func) {
	ir.Rewriter{Stmt: func(out []ir.Stmt, s ir.Stmt) []ir.Stmt {
		if d, ok := s.(*ir.Declare); ok && d.Init != nil && d.Var.Storage == ir.Automatic &&
			ir.Mentions(d.Init, d.Var) > 0 {
			return append(out, d, takeInitialiser(d))
		}
		return append(out, s)
	}}.Symbol(f)
	a := &assignments{index: map[*ir.Var]int{}, atExit: map[exit]unset{}}
	if ir.HasNode[*ir.Mark](f.Body) {
		ir.EachNode(zeroUnlessSet, f.Body)
		return
	}
	a.list(f.Body.Stmts, new(big.Int))
}

func zeroUnlessSet(d *ir.Declare) {
	if d.Init == nil && d.Var.Storage == ir.Automatic && !allocates(d) {
		d.Init = ir.ZeroOf(d.Pos, d.Var.Type)
	}
}

func either(a, b unset) unset {
	switch {
	case b == nil || b == a || b.Sign() == 0:
		return a
	case a == nil || a.Sign() == 0:
		return b
	}
	return new(big.Int).Or(a, b)
}

func (a *assignments) list(list []ir.Stmt, state unset) unset {
	for _, s := range list {
		state = either(a.stmt(s, state), a.atExit[exit{label: ir.LabelOf(s)}])
	}
	return state
}

func (a *assignments) use(v *ir.Var, state unset) {
	if i, ok := a.index[v]; ok && state.Bit(i) == 1 {
		zeroUnlessSet(a.declares[i])
	}
}

// uses checks what n mentions. What a block expression assigns counts only inside it.
func (a *assignments) uses(n ir.Node, state unset) {
	if n == nil {
		return
	}
	ir.Walk(n, func(n ir.Node) bool {
		switch x := n.(type) {
		case *ir.VarRef:
			a.use(x.Var, state)
		case *ir.BlockExpr:
			a.uses(x.Value, a.list(x.Body.Stmts, state))
			return false
		case *ir.Declare:
			zeroUnlessSet(x)
		case *ir.Break, *ir.Continue:
			a.stmt(x.(ir.Stmt), state)
		}
		return true
	})
}

// stmt gives the state where s runs to its end. A loop's later rounds have no more unset than its first.
func (a *assignments) stmt(s ir.Stmt, state unset) unset {
	switch s := s.(type) {
	case *ir.Declare:
		return a.declare(s, state)
	case *ir.ExprStmt:
		if v, value := ir.WholeAssignment(s); v != nil {
			a.uses(value, state)
			if i, ok := a.index[v]; ok && state.Bit(i) == 1 {
				return new(big.Int).SetBit(state, i, 0)
			}
			return state
		}
	case *ir.Break, *ir.Continue:
		a.atExit[exitOf(s)] = either(state, a.atExit[exitOf(s)])
		return new(big.Int)
	case *ir.Return:
		a.uses(s.Value, state)
		return new(big.Int)
	case *ir.Block:
		return a.list(s.Stmts, state)
	case *ir.If:
		a.uses(s.Cond, state)
		return a.branches(s, state, s.Else != nil)
	case *ir.Match:
		a.uses(s.Tag, state)
		return a.branches(s, state, len(s.Arms) > 0 && s.Arms[len(s.Arms)-1].Default)
	case *ir.While:
		a.uses(s.Cond, state)
		a.list(s.Body.Stmts, state)
		if s.Cond == nil {
			return new(big.Int)
		}
		return state
	case *ir.Counted:
		a.uses(s.From, state)
		a.uses(s.Limit, state)
		a.list(s.Body.Stmts, state)
		return state
	case *ir.Protect:
		// The body may be abandoned anywhere, so it may not even assign a variable that has no value.
		a.use(s.Status, state)
		a.uses(s.Buffer, state)
		ir.EachNode(func(inner *ir.Protect) { a.use(inner.Status, state) }, s.Body)
		ir.EachNode(func(ref *ir.VarRef) { a.use(ref.Var, state) }, s.Body)
		a.list(s.Body.Stmts, state)
		return state
	}
	a.uses(s, state)
	return state
}

func (a *assignments) declare(s *ir.Declare, state unset) unset {
	if s.Init != nil {
		a.uses(s.Init, state)
		return state
	}
	a.index[s.Var], a.declares = len(a.declares), append(a.declares, s)
	return new(big.Int).SetBit(state, a.index[s.Var], 1)
}

func (a *assignments) branches(s ir.Stmt, state unset, exhaustive bool) unset {
	after := state
	if exhaustive {
		after = new(big.Int)
	}
	for _, b := range ir.BranchesOf(s) {
		after = either(after, a.list(b.Stmts, state))
	}
	return after
}
