package rust

import (
	"maps"
	"slices"
	"strconv"

	"xlate/semantic/ir"
)

// nameLabels names the loops and blocks that some exit must name, and notes the exits that need not.
func (p *printer) nameLabels(root *ir.Block) {
	p.labels, p.bareExits = map[*ir.Label]string{}, map[ir.Stmt]bool{}
	needed := map[*ir.Label]bool{}
	var find func(n ir.Node, innermost *ir.Label)
	find = func(n ir.Node, innermost *ir.Label) {
		var body *ir.Block
		switch x := n.(type) {
		case *ir.Break:
			p.bareExits[x], needed[x.Label] = x.Label == innermost, needed[x.Label] || x.Label != innermost
		case *ir.Continue:
			p.bareExits[x], needed[x.Label] = x.Label == innermost, needed[x.Label] || x.Label != innermost
		case *ir.While:
			body = x.Body
		case *ir.Counted:
			body = x.Body
		case *ir.Block, *ir.Match:
			if label := ir.LabelOf(x.(ir.Stmt)); label != nil && label.Uses > 0 {
				innermost = nil
			}
		}
		ir.Children(n, func(child ir.Node) {
			switch {
			case body == nil:
				find(child, innermost)
			case child == body:
				find(child, ir.LabelOf(n.(ir.Stmt)))
			default:
				find(child, nil)
			}
		})
	}
	find(root, nil)
	var enclosing []string
	var name func(n ir.Node)
	name = func(n ir.Node) {
		if s, ok := n.(ir.Stmt); ok && needed[ir.LabelOf(s)] {
			wish := p.labelWish(s)
			text := wish
			for i := 2; slices.Contains(enclosing, text); i++ {
				text = wish + "_" + strconv.Itoa(i)
			}
			p.labels[ir.LabelOf(s)], enclosing = text, append(enclosing, text)
			defer func() { enclosing = enclosing[:len(enclosing)-1] }()
		}
		ir.Children(n, name)
	}
	name(root)
}

func (p *printer) labelWish(s ir.Stmt) string {
	if name := p.names.Of(ir.LabelOf(s)); name != "" {
		return "'" + name
	}
	switch s.(type) {
	case *ir.Match:
		return "'switch"
	case *ir.Block:
		return "'block"
	}
	return "'outer"
}

// assignments finds the locals that need `mut`. It follows rustc, to which one declared without a value is mutable
// only if some path assigns it twice.
type assignments struct {
	mutable  map[*ir.Var]bool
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

func mutableLocals(body *ir.Block) map[*ir.Var]bool {
	a := &assignments{
		mutable: map[*ir.Var]bool{}, deferred: map[*ir.Var]bool{}, leaving: map[*ir.Label]assigned{},
		again: map[*ir.Label]assigned{},
	}
	a.node(body, assigned{})
	return a.mutable
}

func (a *assignments) change(target ir.Expr, whole bool, state assigned) {
	v := ir.RootVar(target)
	if _, plain := target.(*ir.VarRef); !whole || !plain || !a.deferred[v] || state[v] {
		a.mutable[v] = true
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
		delete(state, x.Var)
	case *ir.Assign:
		a.change(x.Target, x.Op == ir.OpNone && !isVolatile(x.Target), state)
	case *ir.Protect:
		a.mutable[x.Status] = true
		return state.join(assigned{})
	case *ir.Borrow:
		a.addressed(x.X, x.Write)
	case *ir.AddressOf:
		a.addressed(x.X, !isConst(x.X.Type()))
	case *ir.Decay:
		a.addressed(x.X, !isConst(x.X.Type()))
	}
	return state
}

func (a *assignments) addressed(e ir.Expr, writes bool) {
	if writes {
		a.mutable[ir.RootVar(e)] = true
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
