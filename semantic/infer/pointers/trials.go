package pointers

import (
	"slices"

	"xlate/semantic/analysis/escape"
	"xlate/semantic/infer"
	"xlate/semantic/ir"
)

// trial is a function written in another way, in the hope that its pointers can then be proved. Some of these ways
// mean the same only if the proof succeeds, so the new body stays only then, and else the C is left as it was.
type trial struct {
	*ir.Func
	first     *model
	allocated map[*ir.Record]bool // with nil for any other type
	body      *ir.Block
	hopes     []func(*model) bool // what each change counts on
}

// maxProofs bounds how often the program is proved again.
const maxProofs = 2

// maxSmallFlows is the size of a program up to which a few pointers to texts or numbers are worth another proof.
const maxSmallFlows = 2000

// retry gives the model of the program with the trials that succeed.
func (m *model) retry(again func() *model) *model {
	trials := m.propose()
	if len(trials) == 0 {
		return m
	}
	for i := 0; i < maxProofs && len(trials) > 0; i++ {
		for _, t := range trials {
			t.Body = t.body
		}
		infer.Facts(m.program)
		next, count := again(), len(trials)
		trials = slices.DeleteFunc(trials, func(t *trial) bool { return !t.succeeds(next) })
		if len(trials) == count {
			return next
		}
		for _, b := range m.ordered {
			b.Body = b.code
		}
	}
	infer.Facts(m.program)
	return m
}

func (t *trial) succeeds(m *model) bool {
	return !slices.ContainsFunc(t.hopes, func(holds func(*model) bool) bool { return !holds(m) })
}

func (m *model) propose() (trials []*trial) {
	small, allocated := len(m.flows) < maxSmallFlows, map[*ir.Record]bool{}
	for _, f := range m.flows {
		if f.allocation != nil {
			allocated[ir.RecordOf(ir.Elem(f.expr.Type()))] = true
		}
	}
	allocated[nil] = allocated[nil] && small
	for _, b := range m.ordered {
		promising := small && slices.ContainsFunc(b.calls, isUncounted) ||
			slices.ContainsFunc(b.slots, func(s *slot) bool {
				return s.isNearMiss() && (small || allocated[ir.RecordOf(s.elem)])
			})
		if !promising || b.jumpsBack || ir.HasNode[*ir.BlockExpr](b.Body) {
			continue
		}
		m.certaintyOf(b) // while it has its own body
		t := &trial{Func: b.Func, first: m, allocated: allocated}
		t.Body = ir.Clone(b.code)
		widen(t.Func)
		t.useLinks()
		t.delayHandovers()
		if small {
			t.countParsed()
			t.countSearched()
		}
		if t.hopes != nil {
			narrow(t.Func)
			t.body, trials = t.Body, append(trials, t)
		}
		t.Body = b.code
	}
	return trials
}

// isNearMiss tells whether s is raw for the way in which code uses it, and not for its type or where it goes.
func (s *slot) isNearMiss() bool { return s != nil && s.cause != nil && s.cause.late }

func (t *trial) isNearMiss(v *ir.Var) bool { return t.first.bySymbol[v].root().isNearMiss() }

// mayOwn tells whether v is a near miss that leads to a type which the program allocates.
func (t *trial) mayOwn(v *ir.Var) bool {
	elem := v.Type
	for ir.IsPointer(elem) {
		elem = ir.Elem(elem)
	}
	return t.isNearMiss(v) && t.allocated[ir.RecordOf(elem)]
}

// widen undoes narrow.
func widen(f *ir.Func) {
	unshadow(f.Body, func(v *ir.Var) *ir.Var {
		for v.Shadows != nil {
			v = v.Shadows
		}
		return v
	})
}

// locals gives the parameters and the variables that only their names reach, in the order of their declarations.
func (t *trial) locals() []*ir.Var {
	all := slices.Clone(t.Params)
	ir.EachNode(func(d *ir.Declare) { all = append(all, d.Var) }, t.Body)
	return slices.DeleteFunc(all, func(v *ir.Var) bool { return !isPrivate(v) })
}

func isPrivate(v *ir.Var) bool {
	return v != nil && !ir.IsStatic(v) && !v.AddressTaken && ir.QualsOf(v.Type)&^ir.QualConst == 0
}

// variableIn gives the variable that e is, or nil.
func variableIn(e ir.Expr) *ir.Var {
	if ref, ok := withoutAgreeingCasts(e).(*ir.VarRef); ok {
		return ref.Var
	}
	return nil
}

// assignmentIn gives the plain assignment that s is, or nil.
func assignmentIn(s ir.Stmt) *ir.Assign {
	if do, ok := s.(*ir.ExprStmt); ok {
		if x, ok := do.X.(*ir.Assign); ok && x.Op == ir.OpNone {
			return x
		}
	}
	return nil
}

// storeOf gives the variable that s declares or assigns, and the value.
func storeOf(s ir.Stmt) (*ir.Var, ir.Expr) {
	if x := assignmentIn(s); x != nil {
		return storeIn(x)
	}
	return storeIn(s)
}

func variablesIn(root ir.Node) (all []*ir.Var) {
	ir.Walk(root, func(n ir.Node) bool {
		if ref, ok := n.(*ir.VarRef); ok {
			all = append(all, ref.Var)
		}
		return true
	})
	return all
}

func isAssignedIn(root ir.Node, v *ir.Var) bool { return escape.In(root).Assigned(v) }

// declareLate declares a local where it is first assigned, if that leaves all its uses in its scope.
func (t *trial) declareLate(v *ir.Var) {
	var old, late *ir.Declare
	ir.EachNode(func(d *ir.Declare) {
		if d.Var == v && !ir.IsStatic(v) && (d.Init == nil || !ir.HasEffects(d.Init)) {
			old = d
		}
	}, t.Body)
	total := ir.Mentions(t.Body, v)
	ir.EachList(t.Body, func(list []ir.Stmt) []ir.Stmt {
		at := slices.IndexFunc(list, func(s ir.Stmt) bool { return ir.Mentions(s, v) > 0 })
		if old == nil || late != nil || at < 0 || ir.Mentions(ir.NewBlock(v.Pos, list...), v) < total {
			return list
		}
		if stored, value := storeOf(list[at]); stored == v && ir.Mentions(list[at], v) == 1 {
			late = declare(v, value)
			list[at] = late
		}
		return list
	})
	ir.EachList(t.Body, func(list []ir.Stmt) []ir.Stmt {
		return slices.DeleteFunc(list, func(s ir.Stmt) bool { return late != nil && s == ir.Stmt(old) })
	})
}

// replaced rewrites each expression below root that change gives another for, outermost first.
func replaced(root ir.Node, change func(ir.Expr) ir.Expr) {
	var editor ir.Editor
	editor.Expr = func(e ir.Expr) ir.Expr {
		if other := change(e); other != nil {
			return other
		}
		editor.Children(e)
		return e
	}
	editor.Stmts = func(list []ir.Stmt) []ir.Stmt {
		for _, s := range list {
			editor.Children(s)
		}
		return list
	}
	editor.Children(root)
}

// wayTo gives the variable from which members, pointers and indexes lead to a place, and the variables in those
// indexes. It gives nil if an index depends on anything else.
func wayTo(place ir.Expr) (root *ir.Var, indexes []*ir.Var) {
	for plain := true; plain; {
		switch x := place.(type) {
		case *ir.VarRef:
			return x.Var, indexes
		case *ir.Member:
			place = x.X
		case *ir.Deref:
			place = x.X
		case *ir.Decay:
			place = x.X
		case *ir.Index:
			place, plain = x.X, dependsOnLocals(x.At)
			indexes = append(indexes, variablesIn(x.At)...)
		default:
			plain = false
		}
	}
	return nil, nil
}

// delayHandovers lets a function finish with an object before it hands that on. Where it returns the object too, it
// takes it from its new place.
//
//	x->right = y; y->height = 1;   becomes   y->height = 1; x->right = y;
//	*head = n; return n;           becomes   *head = n; return *head;
func (t *trial) delayHandovers() {
	ir.EachList(t.Body, func(list []ir.Stmt) []ir.Stmt {
		for i := len(list) - 1; i >= 0; i-- {
			x := assignmentIn(list[i])
			if x == nil || ir.IsNode[*ir.VarRef](x.Target) || !isPrivate(variableIn(x.Value)) ||
				!t.mayOwn(variableIn(x.Value)) {
				continue
			}
			if root, indexes := wayTo(x.Target); root != nil && !ir.IsStatic(root) && root != variableIn(x.Value) {
				t.delay(list[i:], root, indexes)
			}
		}
		return list
	})
}

// delay moves the first statement of list, and the comment beside it. Nothing that it passes can see its target: that
// is reached by a safe pointer, which they do not name, and all the other pointers that they name are owners.
func (t *trial) delay(list []ir.Stmt, root *ir.Var, indexes []*ir.Var) {
	x, end := assignmentIn(list[0]), len(list)
	handed, rest := variableIn(x.Value), afterNotes(list, 1)
	returned, _ := list[ir.LastCode(list)].(*ir.Return)
	if returned != nil && returned.Value != nil && variableIn(returned.Value) == handed {
		end = ir.LastCode(list)
	} else {
		returned = nil
	}
	last := end
	for last > rest && ir.Mentions(list[last-1], handed) == 0 {
		last--
	}
	passed := ir.NewBlock(x.Pos, list[rest:last]...)
	owners, passable := ownersIn(passed, append(indexes, handed))
	if last == rest && returned == nil || !passable || ir.Mentions(passed, root) > 0 ||
		returned != nil && !onlyCounts(list[last:end], indexes) {
		return
	}
	if returned != nil {
		returned.Value = ir.Convert(ir.Clone(x.Target), returned.Value.Type())
	}
	last = afterNotes(list, last)
	copy(list, slices.Concat(list[rest:last], list[:rest]))
	t.hopes = append(t.hopes, func(m *model) bool {
		return isOwner(m.slotOfTarget(x.Target).root()) && m.views == nil &&
			!slices.ContainsFunc(append(owners, handed), func(v *ir.Var) bool { return !isOwner(m.slotOf(v)) })
	})
}

// afterNotes steps over the comments that stand beside the statement before list[at].
func afterNotes(list []ir.Stmt, at int) int {
	for at < len(list) && ir.IsTrailingNote(list[at]) {
		at++
	}
	return at
}

// ownersIn gives the variables of a block that could lead to a pointer. It also tells whether the block runs to its
// end and leaves the fixed variables alone.
func ownersIn(b *ir.Block, fixed []*ir.Var) (owners []*ir.Var, passable bool) {
	passable = !ir.HasNode[*ir.Return](b) && !ir.HasNode[*ir.Break](b) && !ir.HasNode[*ir.Continue](b) &&
		!slices.ContainsFunc(fixed, func(v *ir.Var) bool { return isAssignedIn(b, v) })
	for _, v := range variablesIn(b) {
		switch elem := ir.Elem(v.Type); {
		case ir.IsArithmetic(v.Type) || elem != nil && ir.IsArithmetic(elem):
		case ir.IsDataPointer(v.Type) && isPrivate(v):
			owners = append(owners, v)
		default:
			passable = false
		}
	}
	return owners, passable
}

// onlyCounts tells whether the statements do no more than set numbers, other than these variables.
func onlyCounts(list []ir.Stmt, fixed []*ir.Var) bool {
	return !slices.ContainsFunc(ir.Code(list), func(s ir.Stmt) bool {
		do, _ := s.(*ir.ExprStmt)
		if do == nil {
			return true
		}
		x, _ := do.X.(*ir.Assign)
		return x == nil || !ir.IsArithmetic(x.T) || ir.HasEffects(x.Value) || ir.HasEffects(x.Target) ||
			slices.Contains(fixed, variableIn(x.Target))
	})
}
