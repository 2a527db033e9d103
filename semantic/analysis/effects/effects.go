// Package effects tells what code may read and write, and so whether two pieces of it can affect each other.
package effects

import (
	"slices"

	"xlate/semantic/ir"
)

// reach is a set of kinds of state, named or not.
type reach uint8

const (
	reachMemory     reach = 1 << iota // anything that a pointer can reach
	reachExposed                      // a listed variable that a pointer can reach
	reachAllStatics                   // every variable of static storage
	reachStatic                       // a listed variable of static storage
	reachDevice                       // volatile objects and the world outside the program
	reachAnything   = reachMemory | reachAllStatics | reachDevice
)

// places is a set of objects.
type places struct {
	reach reach
	vars  []*ir.Var
	// forSummary leaves out what a summary would drop, since a long function has too many variables to search.
	forSummary bool
}

func (p *places) empty() bool { return p.reach == 0 && len(p.vars) == 0 }

func (p *places) addVar(v *ir.Var) {
	if p.forSummary && (!ir.IsStatic(v) || len(p.vars) > maxNamedStatics) {
		return
	}
	if !slices.Contains(p.vars, v) {
		p.vars = append(p.vars, v)
	}
}

func (p *places) add(other *places) {
	p.reach |= other.reach
	for _, v := range other.vars {
		p.addVar(v)
	}
}

// shared gives a variable that both sets list, or nil.
func (p *places) shared(other *places) *ir.Var {
	for _, v := range p.vars {
		if slices.Contains(other.vars, v) {
			return v
		}
	}
	return nil
}

func (p *places) overlaps(other *places) bool {
	covers := func(a, b reach) bool {
		return a&reachMemory != 0 && b&(reachMemory|reachExposed) != 0 ||
			a&reachAllStatics != 0 && b&(reachAllStatics|reachStatic) != 0 ||
			a&b&reachDevice != 0
	}
	return covers(p.reach, other.reach) || covers(other.reach, p.reach) || p.shared(other) != nil
}

// Set is what running some code may touch.
type Set struct {
	reads, writes places
	jumps         bool // it may leave the expression that holds it
}

// Acts tells whether the code does more than give a value.
func (e *Set) Acts() bool { return e.jumps || !e.writes.empty() }

// Add adds other to e.
func (e *Set) Add(other *Set) {
	e.reads.add(&other.reads)
	e.writes.add(&other.writes)
	e.jumps = e.jumps || other.jumps
}

// Conflicts tells whether it can matter which of the two runs first.
func (e *Set) Conflicts(other *Set) bool {
	return e.writes.overlaps(&other.writes) || e.writes.overlaps(&other.reads) || other.writes.overlaps(&e.reads) ||
		e.jumps && other.Acts() || other.jumps && e.Acts()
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
	switch x := n.(type) {
	case *ir.VarRef, *ir.Deref, *ir.Index, *ir.Member:
		s.AddAccess(x.(ir.Expr), e, false)
	case *ir.Unary:
		s.AddAccess(x, e, false)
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

func builtinReach(op ir.BuiltinOp) reach {
	switch op {
	case ir.VaStart, ir.VaArg, ir.VaCopy, ir.VaEnd, ir.AddOverflow, ir.SubOverflow, ir.MulOverflow:
		return reachMemory
	case ir.Alloca, ir.ScopedAlloca, ir.Unreachable:
		return reachDevice
	}
	if op.IsPure() {
		return 0
	}
	return reachAnything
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
		set.reach |= reachMemory
		return
	}
	exposed, static := s.exposed(v), ir.IsStatic(v)
	if !write && (static && !exposed && !s.assigned[v] ||
		ir.QualsOf(v.Type)&ir.QualConst != 0 && v.Passing == ir.ByValue) {
		return
	}
	set.addVar(v)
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
