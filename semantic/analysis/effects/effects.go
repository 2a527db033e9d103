// Package effects tells what code may read and write, and so whether two pieces of it can affect each other.
package effects

import (
	"xlate/semantic/analysis/ranges"
	"xlate/semantic/ir"
)

// Set is what running some code may touch. The zero Set is nothing, and a Set may be copied.
type Set struct {
	reads, writes places
	jumps         bool // it may leave the expression that holds it
	traps         bool
}

// Acts tells whether the code does more than give a value.
func (e *Set) Acts() bool { return e.jumps || !e.writes.empty() }

// Traps tells whether the code may be undefined, or never end, where the program would not have run it.
func (e *Set) Traps() bool { return e.traps }

// AddTrap notes that the code may be undefined.
func (e *Set) AddTrap() { e.traps = true }

// Add adds other to e.
func (e *Set) Add(other *Set) {
	e.reads.add(&other.reads)
	e.writes.add(&other.writes)
	e.jumps, e.traps = e.jumps || other.jumps, e.traps || other.traps
}

// Without gives the effects as they show outside the scope of the chosen locals.
func (e *Set) Without(locals map[*ir.Var]bool) *Set {
	chosen, outer := func(v *ir.Var) bool { return locals[v] }, *e
	outer.reads, outer.writes = e.reads.without(chosen), e.writes.without(chosen)
	return &outer
}

// Changes tells whether the code may write what the other code reads.
func (e *Set) Changes(other *Set) bool { return e.writes.overlaps(&other.reads) }

// Conflicts tells whether it can matter which of the two runs first, given that both may.
func (e *Set) Conflicts(other *Set) bool {
	return e.writes.overlaps(&other.writes) || e.Changes(other) || other.Changes(e) ||
		e.jumps && other.Acts() || other.jumps && e.Acts()
}

// Commutes tells whether the two may change places even where C orders them: then one that may end the program may
// also guard the other.
func (e *Set) Commutes(other *Set) bool {
	guards := func(a, b *Set) bool { return a.writes.reach&reachDevice != 0 && b.traps }
	return !e.Conflicts(other) && !guards(e, other) && !guards(other, e)
}

// Contested gives a variable that one of the two writes and the other uses, or nil.
func (e *Set) Contested(other *Set) *ir.Var {
	if v := e.writes.shared(&other.writes); v != nil {
		return v
	}
	if v := e.writes.shared(&other.reads); v != nil {
		return v
	}
	return other.writes.shared(&e.reads)
}

// Of gives the effects of n and all below it.
func (s *Summaries) Of(n ir.Node) *Set {
	var e Set
	s.AddAll(n, &e)
	return &e
}

// OfSlots gives the effects of evaluating the slots.
func (s *Summaries) OfSlots(slots []*ir.Expr) *Set {
	var e Set
	for _, slot := range slots {
		s.AddAll(*slot, &e)
	}
	return &e
}

// AddAll adds the effects of n and all below it to e.
func (s *Summaries) AddAll(n ir.Node, e *Set) {
	s.AddStep(n, e)
	place := ir.PlaceOf(n)
	if _, unevaluated := n.(*ir.SizeOf); unevaluated {
		return
	}
	if place == nil {
		ir.Children(n, func(child ir.Node) { s.AddAll(child, e) })
		return
	}
	var buffer [4]*ir.Expr
	for _, slot := range ir.AddressSlots(buffer[:0], place) {
		s.AddAll(*slot, e)
	}
	if assign, ok := n.(*ir.Assign); ok {
		s.AddAll(assign.Value, e)
	}
}

// AddStep adds what n itself does once its operands are evaluated.
func (s *Summaries) AddStep(n ir.Node, e *Set) {
	e.traps = e.traps || MayTrap(n)
	switch x := n.(type) {
	case *ir.VarRef, *ir.Deref, *ir.Index, *ir.Member, *ir.Unary:
		s.AddAccess(x.(ir.Expr), e, false)
	case *ir.Assign:
		s.AddAccess(x.Target, e, true)
	case *ir.IncDec:
		s.AddAccess(x.Target, e, true)
	case *ir.Call:
		e.Add(s.OfCallee(x.Callee()))
		for _, arg := range x.Args {
			if borrow, ok := arg.(*ir.Borrow); ok {
				s.AddAccess(borrow.X, e, borrow.Write)
			}
		}
	case *ir.Builtin:
		e.writes.reach |= builtinReach(x.Builtin)
	case *ir.Declare:
		if x.Var.Cleanup != nil {
			e.Add(s.OfCallee(x.Var.Cleanup))
		}
	case *ir.Print:
		e.reads.reach |= reachMemory
		e.writes.reach |= reachDevice
	case *ir.Return, *ir.Goto, *ir.ComputedGoto, *ir.Break, *ir.Continue:
		e.jumps = true
	}
}

// MayTrap tells whether the operation itself, not its access to memory, is undefined for some operands.
func MayTrap(n ir.Node) bool {
	switch x := n.(type) {
	case *ir.Index:
		array := ir.ArrayOf(x.X.Type())
		return array != nil && !ranges.Of(x.At).Within(0, array.Len-1)
	case *ir.Binary:
		if x.Op.IsShift() {
			return !ranges.Of(x.Y).Within(0, 8*ir.Size(x.T)-1)
		}
		return (x.Op == ir.Div || x.Op == ir.Rem) && ir.IsInteger(x.T) && ranges.Of(x.Y).Low <= 0
	case *ir.Call:
		return true
	}
	return false
}

func builtinReach(op ir.BuiltinOp) reach {
	switch op {
	case ir.VaStart, ir.VaArg, ir.VaCopy, ir.VaEnd, ir.AddOverflow, ir.SubOverflow, ir.MulOverflow:
		return reachMemory
	case ir.Alloca, ir.ScopedAlloca, ir.Unreachable:
		return reachDevice
	default:
		if op.IsPure() {
			return 0
		}
		return reachAnything
	}
}

// AddAccess adds a read or a write of the object that x designates, if it is an lvalue.
func (s *Summaries) AddAccess(x ir.Expr, e *Set, write bool) {
	if !ir.IsLvalue(x) {
		return
	}
	if ir.IsVolatile(x) {
		e.writes.reach |= reachDevice
	}
	set := &e.reads
	if write {
		set = &e.writes
	}
	v := ir.RootVar(x)
	if v == nil {
		e.traps, set.reach = true, set.reach|reachExposed
		set.list(location{field: fieldOf(x), exposed: true})
		return
	}
	static := ir.IsStatic(v)
	exposed := s.Exposed(v) || static && s.wary
	if !write && (static && !exposed && !s.Assigned(v) ||
		ir.QualsOf(v.Type)&ir.QualConst != 0 && v.Passing == ir.ByValue) {
		return
	}
	set.list(location{v, fieldOf(x), exposed})
	switch {
	case v.Passing != ir.ByValue:
		set.reach |= reachMemory | reachAllStatics
	case exposed:
		set.reach |= reachExposed
	}
	if static {
		set.reach |= reachStatic
	}
}

// Disturbs tells whether running code may change the value of x.
func (s *Summaries) Disturbs(code ir.Node, x ir.Expr) bool {
	read := s.Of(x)
	return !read.reads.empty() && ir.Contains(code, func(n ir.Node) bool {
		var step Set
		s.AddStep(n, &step)
		return step.Changes(read)
	})
}
