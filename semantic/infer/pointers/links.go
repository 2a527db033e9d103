package pointers

import (
	"slices"

	"xlate/semantic/analysis/cfg"
	"xlate/semantic/analysis/dataflow"
	"xlate/semantic/analysis/escape"
	"xlate/semantic/analysis/liveness"
	"xlate/semantic/ir"
	"xlate/semantic/libc"
	"xlate/semantic/strict"
)

// A link is a pointer to the pointer that owns a node. One link can do the work of the two or three pointers with which
// C walks a list that it changes, and which could not be borrowed together:
//
//	prev = NULL; cur = head;                       link = &head;
//	while (cur->key != key) {                      while ((*link)->key != key) {
//	    prev = cur; cur = cur->next;                   link = &(*link)->next;
//	}                                              }
//	if (prev) prev->next = cur->next;              cur = *link;
//	else head = cur->next;                         *link = cur->next;
//	free(cur);                                     free(cur);
//
// That rests on nothing else changing what the link points to, which holds if it turns out to be safe.

func (t *trial) useLinks() {
	for _, v := range t.locals() {
		if !t.mayOwn(v) {
			continue
		}
		before := ir.Clone(t.Body)
		w := &walk{trial: t, link: v}
		if leadsToRecord(v.Type) {
			w.link = (&trail{walk: w, prev: v}).makeLink()
		}
		if w.link == nil || !leadsToRecord(ir.Elem(w.link.Type)) || !w.followLink() {
			t.Body = before
			continue
		}
		t.hopes = append(t.hopes, func(m *model) bool {
			link := m.slotOf(w.link)
			return link.isSafe() && isOwner(link.inner.root()) && m.views == nil
		})
	}
}

// walk is the use of one link in a function.
type walk struct {
	*trial
	link  *ir.Var
	steps []*ir.Member // the members that a new link is set to, whose records must be shown to exist
	nodes []*ir.Var    // the variables that may equal what it leads to
}

func (w *walk) owner(at ir.Node) ir.Expr { return ir.NewDeref(ir.Ref(at.Position(), w.link)) }

func (w *walk) isOwner(e ir.Expr) bool {
	through, ok := e.(*ir.Deref)
	return ok && ir.RefersTo(through.X, w.link)
}

// memberBehind takes apart `pointer->field`. It gives nil for anything else.
func memberBehind(e ir.Expr) (pointer ir.Expr, field *ir.Field) {
	if member, ok := e.(*ir.Member); ok {
		if through, ok := member.X.(*ir.Deref); ok {
			return through.X, member.Field
		}
	}
	return nil, nil
}

// relation says what a pointer to a node has to do with the link.
type relation struct {
	kind  relationKind
	field *ir.Field
}

type relationKind uint8

const (
	unrelated relationKind = iota
	holdsLink              // link == &pointer->field
	isLinked               // pointer == *link
	isBeyond               // pointer == (*link)->field
)

// standing is what is known of one of a walk's nodes. A state has one more, for *link.
type standing struct {
	relation
	exists bool
}

func (w *walk) standingOf(e ir.Expr, state []standing) standing {
	e = withoutAgreeingCasts(e)
	if at := slices.Index(w.nodes, variableIn(e)); at >= 0 {
		return state[at]
	}
	if call, ok := e.(*ir.Call); ok {
		return standing{exists: w.first.neverGivesNull(call.Callee())}
	}
	var from standing
	pointer, field := memberBehind(e)
	if pointer != nil {
		from = w.standingOf(pointer, state)
	}
	switch {
	case w.isOwner(e), from.relation == relation{holdsLink, field}:
		return standing{relation{kind: isLinked}, state[len(w.nodes)].exists}
	case from.kind == isLinked && strict.Same(field.Type, ir.Elem(w.link.Type)):
		return standing{relation: relation{isBeyond, field}}
	}
	return standing{}
}

// neverGivesNull holds for a function that only returns pointers which it has followed or tested.
func (m *model) neverGivesNull(f *ir.Func) bool {
	result := m.bySymbol[f].root()
	return m.bodies[f] != nil && !f.Weak && result != nil &&
		!slices.ContainsFunc(result.in, func(given *flow) bool { return m.evidenceFor(given)&notNull == 0 })
}

// learn notes that e is not null.
func (w *walk) learn(e ir.Expr, state []standing) {
	linked := w.standingOf(e, state).kind == isLinked
	for i := range state {
		if i < len(w.nodes) && w.nodes[i] == variableIn(e) ||
			linked && (i == len(w.nodes) || state[i].kind == isLinked) {
			state[i].exists = true
		}
	}
}

// shift moves the link, or its owner, on to the node that stands in this relation, and forgets the other relations.
func (w *walk) shift(state []standing, to relation, moved *ir.Field) {
	for i := range w.nodes {
		switch own := state[i].relation; {
		case own == to && to.kind != unrelated:
			state[i].relation = relation{kind: isLinked}
		case own.kind == isLinked && moved != nil:
			state[i].relation = relation{holdsLink, moved}
		case own.kind != holdsLink || moved != nil:
			state[i].relation = relation{}
		}
	}
}

func (w *walk) transfer(n ir.Node, state []standing) []standing {
	v, value := storeIn(n)
	x, _ := n.(*ir.Assign)
	switch {
	case v == w.link:
		w.moveLink(value, state)
	case slices.Contains(w.nodes, v):
		state[slices.Index(w.nodes, v)] = w.standingOf(value, state)
	case x != nil && w.standingOf(x.Target, state).kind == isLinked:
		given := w.standingOf(x.Value, state)
		if given.kind == holdsLink || x.Op != ir.OpNone {
			given = standing{}
		}
		w.shift(state, given.relation, nil)
		state[len(w.nodes)].exists = given.exists
		if at := slices.Index(w.nodes, variableIn(x.Value)); at >= 0 {
			state[at].relation = relation{kind: isLinked}
		}
	case v == nil && w.first.mayRelink(n):
		for i := range state {
			if state[i].kind == isBeyond {
				state[i].relation = relation{}
			}
		}
	}
	if place := ir.PlaceOf(n); place != nil && (ir.Node(place) == n || x != nil) && firstOperand(place) != nil &&
		variableIn(firstOperand(place)) != nil {
		w.learn(firstOperand(place), state)
	}
	return state
}

func (w *walk) moveLink(value ir.Expr, state []standing) {
	var node ir.Expr
	var field *ir.Field
	if address, ok := value.(*ir.AddressOf); ok {
		node, field = memberBehind(address.X)
	}
	if node != nil && w.standingOf(node, state).kind == isLinked {
		w.shift(state, relation{isBeyond, field}, field)
	} else {
		for i := range state {
			state[i].relation = relation{}
		}
	}
	state[len(w.nodes)].exists = false
}

// mayRelink tells whether n itself may store a pointer in memory, or free a record.
func (m *model) mayRelink(n ir.Node) bool {
	switch x := n.(type) {
	case *ir.Assign:
		return !ir.IsArithmetic(x.T) && !isPrivate(variableIn(x.Target))
	case *ir.Builtin:
		return !x.Builtin.IsPure()
	case *ir.Call:
		if b := m.bodies[x.Callee()]; b != nil && !b.Weak {
			if _, known := m.relinking[b]; !known {
				m.relinking[b] = true
				m.relinking[b] = ir.Contains(b.code, m.mayRelink)
			}
			return m.relinking[b]
		}
		row := libc.OfCall(x)
		return row == nil || row.Uses(libc.CallsBack) || slices.ContainsFunc(x.Args, func(arg ir.Expr) bool {
			t := ir.WithoutPointerCasts(arg).Type()
			return ir.IsPointer(t) && !ir.IsArithmetic(ir.Elem(t))
		})
	}
	return false
}

func (w *walk) solve() *dataflow.Solution[[]standing] {
	return dataflow.Solve(cfg.New(w.Func), dataflow.Problem[[]standing]{
		Start: make([]standing, len(w.nodes)+1), Copy: slices.Clone[[]standing], Transfer: w.transfer,
		Join: func(old, incoming []standing) ([]standing, bool) {
			changed := false
			for i, own := range old {
				if own.relation != incoming[i].relation {
					old[i].relation = relation{}
				}
				old[i].exists = own.exists && incoming[i].exists
				changed = changed || old[i] != own
			}
			return old, changed
		},
		Refine: func(e *cfg.Edge, state []standing) ([]standing, bool) {
			if tested, holdsIfNull := testedPointer(e.Cond); tested != nil && e.Kind <= cfg.False &&
				holdsIfNull != (e.Kind == cfg.True) {
				w.learn(tested, state)
			}
			return state, true
		},
	})
}

// followLink reaches through the link whatever a variable is known to share with it. It tells whether that is allowed,
// and has changed something.
func (w *walk) followLink() bool {
	uses := 0
	ir.Walk(w.Body, func(n ir.Node) bool {
		x, _ := n.(*ir.Assign)
		if e, ok := n.(ir.Expr); ok && w.isOwner(e) || x != nil && x.Op == ir.OpNone && ir.RefersTo(x.Target, w.link) {
			uses++
		} else if address, ok := n.(*ir.AddressOf); ok && w.isOwner(address.X) {
			uses--
		}
		return true
	})
	w.nodes = slices.DeleteFunc(w.locals(), func(v *ir.Var) bool {
		return !ir.IsDataPointer(v.Type) || !agree(ir.Elem(v.Type), ir.Elem(ir.Elem(w.link.Type))) || w.isAddressed(v)
	})
	if uses != ir.Mentions(w.Body, w.link) {
		return false
	}
	paths, saves, valid := w.findPaths()
	replaced(w.Body, func(e ir.Expr) ir.Expr { return paths[e] })
	w.Body.Stmts = ir.RewriteStmts(w.Body.Stmts, func(out []ir.Stmt, s ir.Stmt) []ir.Stmt {
		if do, ok := s.(*ir.ExprStmt); ok {
			out = append(out, saves[do.X]...)
		}
		return append(out, s)
	})
	w.dropDeadStores()
	w.localiseSaves(saves)
	return valid && (len(paths) > 0 || w.link.Invented)
}

// isAddressed also knows of the links that are newer than the facts.
func (t *trial) isAddressed(v *ir.Var) bool { return escape.In(t.Body).Addressed(v) }

func (w *walk) pathOf(r relation, like ir.Expr) ir.Expr {
	path := w.owner(like)
	if r.kind == isBeyond {
		path = ir.NewMember(ir.NewDeref(path), r.field)
	}
	return ir.Convert(path, ir.Unqualified(like.Type()))
}

// findPaths gives what replaces each use of a variable, and the statements that give one its value back before an
// expression parts it from the link. It also tells whether each step of the link is to a node that exists.
func (w *walk) findPaths() (paths map[ir.Expr]ir.Expr, saves map[ir.Expr][]ir.Stmt, valid bool) {
	paths, saves, valid = map[ir.Expr]ir.Expr{}, map[ir.Expr][]ir.Stmt{}, true
	unordered := map[ir.Node]bool{} // beside a call, which may run before or after
	ir.Walk(w.Body, func(n ir.Node) bool {
		if e, ok := n.(ir.Expr); ok && ir.Contains(e, func(n ir.Node) bool {
			return ir.IsNode[*ir.Call](n) && w.first.mayRelink(n)
		}) {
			ir.Walk(e, func(n ir.Node) bool { unordered[n] = true; return true })
		}
		return !unordered[n]
	})
	w.solve().Each(func(n ir.Node, state []standing) {
		e, isValue := n.(ir.Expr)
		if !isValue {
			return
		}
		if address, ok := e.(*ir.AddressOf); ok && ir.IsNode[*ir.Member](address.X) &&
			slices.Contains(w.steps, address.X.(*ir.Member)) {
			node, _ := memberBehind(address.X)
			valid = valid && w.standingOf(node, state).exists
		}
		own := w.standingOf(e, state)
		switch {
		case ir.IsNode[*ir.VarRef](e) && (own.kind == isLinked || own.kind == isBeyond && !unordered[e]),
			ir.IsNode[*ir.Member](e) && own.kind == isLinked:
			paths[e] = w.pathOf(own.relation, e)
		case ir.IsNode[*ir.Assign](e), ir.IsNode[*ir.Call](e):
			assigned, _ := storeIn(e)
			after := w.transfer(e, slices.Clone(state))
			for i, v := range w.nodes {
				if state[i].kind >= isLinked && after[i].kind == unrelated && v != assigned {
					ref := ir.Ref(e.Position(), v)
					saves[e] = append(saves[e], ir.Do(ir.NewAssign(ref, w.pathOf(state[i].relation, ref))))
				}
			}
		}
	})
	return paths, saves, valid
}

func (w *walk) dropDeadStores() {
	for dropped := true; dropped; {
		dropped = false
		live := liveness.Solve(cfg.New(w.Func), w.nodes)
		ir.EachList(w.Body, func(list []ir.Stmt) []ir.Stmt {
			return slices.DeleteFunc(list, func(s ir.Stmt) bool {
				v, value := storeOf(s)
				if !slices.Contains(w.nodes, v) || value == nil || ir.HasEffects(value) {
					return false
				}
				d, declares := s.(*ir.Declare)
				if declares && !ir.IsNullPointer(value) && live.IsDead(d) {
					d.Init, dropped = ir.ZeroOf(d.Pos, v.Type), true
				}
				dead := !declares && live.IsDead(assignmentIn(s))
				dropped = dropped || dead
				return dead
			})
		})
	}
}

// localiseSaves declares a variable where it gets its value back, and has the statement after that use it.
func (w *walk) localiseSaves(saves map[ir.Expr][]ir.Stmt) {
	live := liveness.Solve(cfg.New(w.Func), w.nodes)
	ir.EachList(w.Body, func(list []ir.Stmt) []ir.Stmt {
		for at, s := range slices.Clone(list) {
			do, _ := s.(*ir.ExprStmt)
			for i := at - 1; do != nil && i >= 0 && slices.Contains(saves[do.X], list[i]); i-- {
				save, rest := assignmentIn(list[i]), ir.NewBlock(do.Pos, list[i+1:]...)
				v, whole := variableIn(save.Target), live.IsWithin(save, ir.NewBlock(do.Pos, list[i:]...))
				if store := assignmentIn(s); store != nil && w.isOwner(store.Target) && w.isOwner(save.Value) {
					replaced(store.Value, func(e ir.Expr) ir.Expr {
						if w.isOwner(e) {
							return ir.Ref(e.Position(), v)
						}
						return nil
					})
				}
				if whole && !isAssignedIn(rest, v) {
					own := &ir.Var{SymbolInfo: v.SymbolInfo, Type: v.Type}
					rename(rest, v, own)
					list[i] = declare(own, save.Value)
				}
			}
		}
		return list
	})
	ir.EachList(w.Body, func(list []ir.Stmt) []ir.Stmt {
		return slices.DeleteFunc(list, func(s ir.Stmt) bool {
			d, ok := s.(*ir.Declare)
			return ok && slices.Contains(w.nodes, d.Var) && ir.Mentions(w.Body, d.Var) == 0 &&
				(d.Init == nil || !ir.HasEffects(d.Init))
		})
	})
}
