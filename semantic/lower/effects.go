package lower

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
	if p.forSummary && (!isStatic(v) || len(p.vars) > maxNamedStatics) {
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

// effects is what running some code may touch.
type effects struct {
	reads, writes places
	jumps         bool // it may leave the expression that holds it
}

func (e *effects) acts() bool { return e.jumps || !e.writes.empty() }

func (e *effects) add(other *effects) {
	e.reads.add(&other.reads)
	e.writes.add(&other.writes)
	e.jumps = e.jumps || other.jumps
}

// conflicts tells whether it can matter which of the two runs first.
func (e *effects) conflicts(other *effects) bool {
	return e.writes.overlaps(&other.writes) || e.writes.overlaps(&other.reads) || other.writes.overlaps(&e.reads) ||
		e.jumps && other.acts() || other.jumps && e.acts()
}

// contested gives a variable that one of the two writes and the other uses, or nil.
func (e *effects) contested(other *effects) *ir.Var {
	if v := e.writes.shared(&other.writes); v != nil {
		return v
	}
	if v := e.writes.shared(&other.reads); v != nil {
		return v
	}
	return other.writes.shared(&e.reads)
}

// of gives the effects of n and all below it.
func (s *summaries) of(n ir.Node) *effects {
	var e effects
	s.gather(n, &e)
	return &e
}

// ofSlots gives the effects of evaluating the slots.
func (s *summaries) ofSlots(slots []*ir.Expr) *effects {
	var e effects
	for _, slot := range slots {
		s.gather(*slot, &e)
	}
	return &e
}

func (s *summaries) gather(n ir.Node, e *effects) {
	s.step(n, e)
	place := placeOf(n)
	if _, unevaluated := n.(*ir.SizeOf); unevaluated {
		return
	}
	if place == nil {
		ir.Children(n, func(child ir.Node) { s.gather(child, e) })
		return
	}
	var buffer [4]*ir.Expr
	for _, slot := range addressSlots(buffer[:0], place) {
		s.gather(*slot, e)
	}
	if assign, ok := n.(*ir.Assign); ok {
		s.gather(assign.Value, e)
	}
}

// step adds what n itself does once its operands are evaluated.
func (s *summaries) step(n ir.Node, e *effects) {
	switch x := n.(type) {
	case *ir.VarRef, *ir.Deref, *ir.Index, *ir.Member:
		s.access(x.(ir.Expr), e, false)
	case *ir.Unary:
		s.access(x, e, false)
	case *ir.Assign:
		s.access(x.Target, e, true)
	case *ir.IncDec:
		s.access(x.Target, e, true)
	case *ir.Call:
		e.add(s.ofCallee(x.Callee()))
		for _, arg := range x.Args {
			if borrow, ok := arg.(*ir.Borrow); ok {
				s.access(borrow.X, e, borrow.Write)
			}
		}
	case *ir.Builtin:
		e.writes.reach |= builtinReach(x.Builtin)
	case *ir.Declare:
		if x.Var.Cleanup != nil {
			e.add(s.ofCallee(x.Var.Cleanup))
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

// access adds a read or a write of the object that x designates, if it is an lvalue.
func (s *summaries) access(x ir.Expr, e *effects, write bool) {
	if !ir.IsLvalue(x) {
		return
	}
	if isVolatile(x) {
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
	exposed, static := s.exposed(v), isStatic(v)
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

func isStatic(v *ir.Var) bool { return v.Storage == ir.Global || v.Storage == ir.StaticLocal }

// isVolatile tells whether reading x is itself an effect.
func isVolatile(x ir.Expr) bool {
	return ir.QualsOf(x.Type())&(ir.QualVolatile|ir.QualAtomic) != 0 && !ir.IsArray(x.Type()) && ir.IsLvalue(x)
}

// placeOf gives the object that n reads, stores into or takes the address of, or nil.
func placeOf(n ir.Node) ir.Expr {
	switch x := n.(type) {
	case *ir.VarRef, *ir.Deref, *ir.Index, *ir.Member:
		return x.(ir.Expr)
	case *ir.AddressOf:
		return x.X
	case *ir.Decay:
		if designates(x.X) {
			return x.X
		}
	case *ir.Borrow:
		return x.X
	case *ir.Assign:
		return x.Target
	case *ir.IncDec:
		return x.Target
	}
	return nil
}

// designates tells whether x names an object or a part of a value, rather than computing one.
func designates(x ir.Expr) bool {
	switch ir.Strip(x).(type) {
	case *ir.Member, *ir.Index:
		return true
	}
	return ir.IsLvalue(x)
}

// addressSlots appends the values, from left to right, that it takes to find the object x.
func addressSlots(slots []*ir.Expr, x ir.Expr) []*ir.Expr {
	whole := func(slot *ir.Expr) []*ir.Expr {
		if designates(*slot) {
			return addressSlots(slots, *slot)
		}
		return append(slots, slot)
	}
	switch x := ir.Strip(x).(type) {
	case *ir.Deref:
		return append(slots, &x.X)
	case *ir.Member:
		return whole(&x.X)
	case *ir.Unary:
		return whole(&x.X)
	case *ir.Index:
		if ir.IsArray(x.X.Type()) {
			return append(whole(&x.X), &x.At)
		}
		return append(slots, &x.X, &x.At)
	case *ir.CompoundLit:
		return elementSlots(slots, &x.Init)
	}
	return slots
}

// elementSlots appends the leaves of an initialiser.
func elementSlots(slots []*ir.Expr, slot *ir.Expr) []*ir.Expr {
	list, ok := (*slot).(*ir.InitList)
	if !ok {
		return append(slots, slot)
	}
	for _, elem := range list.Elems {
		slots = elementSlots(slots, &elem.Value)
	}
	return slots
}
