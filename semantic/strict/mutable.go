package strict

import (
	"maps"

	"xlate/semantic/ir"
)

// MarkGlobals sets Mutable in each module-level variable that must be declared as able to change. It needs the facts.
func MarkGlobals(p *ir.Program) {
	for s := range p.Symbols {
		if v, ok := s.(*ir.Var); ok {
			v.Mutable = isMutableStatic(v)
		}
	}
}

// isMutableStatic also holds for whatever has a pointer in it, which threads may not share otherwise.
func isMutableStatic(v *ir.Var) bool {
	reachable := v.AddressTaken || v.Exported || !v.Defined && v.Storage == ir.Global
	return v.Assigned || v.ThreadLocal || reachable && !ir.IsConst(v.Type) ||
		ir.QualsOf(v.Type)&ir.QualVolatile != 0 || ir.ContainsType(v.Type, ir.IsDataPointer)
}

// Writable tells whether a pointer to the place e may write.
func Writable(e ir.Expr) bool {
	switch x := e.(type) {
	case *ir.VarRef:
		return x.Var.Passing != ir.ByConstRef && (!ir.IsStatic(x.Var) || x.Var.Mutable)
	case *ir.Deref:
		return !ir.IsConst(ir.Elem(TypeOf(x.X)))
	case *ir.Index:
		if ir.IsArray(x.X.Type()) {
			return Writable(x.X)
		}
		return !ir.IsConst(ir.Elem(TypeOf(x.X)))
	case *ir.Member:
		return Writable(x.X)
	}
	return false
}

// assignments finds the locals that change. It follows rustc, to which one declared without a value is mutable
// only if some path assigns it twice.
type assignments struct {
	deferred map[*ir.Var]bool
	leaving  map[*ir.Label]assigned // at the breaks from a statement
	again    map[*ir.Label]assigned // at the continues of a loop
	repeats  bool                   // a loop is being read for the second time
}

// assigned holds the deferred locals that may have a value. It is nil where no path leads.
type assigned map[*ir.Var]bool

func (a assigned) join(b assigned) assigned {
	if a == nil {
		return maps.Clone(b)
	}
	maps.Copy(a, b)
	return a
}

// MarkLocals does the same for the parameters and locals of f.
func MarkLocals(f *ir.Func) {
	a := &assignments{
		deferred: map[*ir.Var]bool{}, leaving: map[*ir.Label]assigned{}, again: map[*ir.Label]assigned{},
	}
	a.node(f.Body, assigned{})
}

func markLocal(v *ir.Var) {
	if v != nil && !ir.IsStatic(v) {
		v.Mutable = true
	}
}

func (a *assignments) change(target ir.Expr, whole bool, state assigned) {
	v := ir.RootVar(target)
	if _, plain := target.(*ir.VarRef); !whole || !plain || !a.deferred[v] || state[v] {
		markLocal(v)
	} else if state != nil {
		state[v] = true
	}
}

func (a *assignments) node(n ir.Node, state assigned) assigned {
	switch x := n.(type) {
	case *ir.If:
		state = a.node(x.Cond, state)
		then := a.node(x.Then, maps.Clone(state))
		if x.Else != nil {
			state = a.node(x.Else, state)
		}
		return state.join(then)
	case *ir.PrintItem:
		if x.Verb == 's' && ir.IsBoundedText(x.Value) && ir.IsNode[*ir.Decay](ir.WithoutPointerCasts(x.Value)) {
			return a.node(&ir.PrintItem{GivenWidth: x.GivenWidth, GivenPrecision: x.GivenPrecision}, state) // only read
		}
	case *ir.Match:
		return a.match(x, a.node(x.Tag, state))
	case *ir.While:
		return a.loop(x, x.Cond == nil, state)
	case *ir.Counted:
		return a.loop(x, false, state)
	case *ir.Break:
		a.leaving[x.Label] = a.leaving[x.Label].join(state)
		return nil
	case *ir.Continue:
		a.again[x.Label] = a.again[x.Label].join(state)
		return nil
	}
	ir.Children(n, func(child ir.Node) { state = a.node(child, state) })
	return a.after(n, state)
}

func (a *assignments) after(n ir.Node, state assigned) assigned {
	switch x := n.(type) {
	case *ir.Block:
		for _, s := range x.Stmts {
			if d, ok := s.(*ir.Declare); ok {
				delete(state, d.Var)
			}
		}
		return a.left(x.Label, state)
	case *ir.Return:
		return nil
	case *ir.Builtin:
		if x.Builtin == ir.LongJump || x.Builtin == ir.Unreachable {
			return nil
		}
	case *ir.Declare:
		a.deferred[x.Var] = x.Init == nil
		x.Var.Mutable = x.Var.Mutable || ir.IsStatic(x.Var) && isMutableStatic(x.Var)
		delete(state, x.Var)
	case *ir.Assign:
		a.change(x.Target, x.Op == ir.OpNone && !ir.IsVolatile(x.Target), state)
	case *ir.Protect:
		markLocal(x.Status)
		return state.join(assigned{})
	case *ir.Borrow:
		a.addressed(x.X, x.Write)
	case *ir.AddressOf:
		a.addressed(x.X, !ir.IsConst(x.X.Type()))
	case *ir.Decay:
		a.addressed(x.X, !ir.IsConst(x.X.Type()))
	}
	return state
}

func (a *assignments) addressed(e ir.Expr, writes bool) {
	if writes {
		markLocal(ir.RootVar(e))
	}
}

func (a *assignments) left(label *ir.Label, state assigned) assigned {
	state = state.join(a.leaving[label])
	delete(a.leaving, label)
	return state
}

func (a *assignments) match(x *ir.Match, state assigned) (end assigned) {
	for _, arm := range x.Arms {
		end = end.join(a.node(arm.Body, maps.Clone(state)))
		if arm.Default {
			return a.left(x.Label, end)
		}
	}
	return a.left(x.Label, end.join(state))
}

// loop reads the body twice, but only once within a second reading, which starts from all that a round may assign.
func (a *assignments) loop(s ir.Stmt, endless bool, state assigned) assigned {
	label := ir.LabelOf(s)
	round := func() {
		end := maps.Clone(state)
		ir.Children(s, func(child ir.Node) { end = a.node(child, end) })
		state = state.join(end).join(a.again[label])
		delete(a.again, label)
	}
	before := len(state)
	round()
	if !a.repeats && len(state) > before {
		a.repeats = true
		round()
		a.repeats = false
	}
	if endless {
		state = nil
	}
	return a.left(label, state)
}
