package pointers

import (
	"slices"

	"xlate/semantic/analysis/cfg"
	"xlate/semantic/analysis/dataflow"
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

// trail turns a pointer to the node before the present one, or to the last one, into the link `prev ? &prev->next :
// &head`.
type trail struct {
	*walk
	prev    *ir.Var
	next    *ir.Field
	head    ir.Expr
	choices int  // the statements that store in the head or behind prev
	byHead  bool // one of them tests the head, and not prev
}

// makeLink gives nil, and leaves the body spoilt, if the pointer has other uses.
func (t *trail) makeLink() *ir.Var {
	var follows *ir.Var
	ir.Walk(t.Body, func(n ir.Node) bool {
		if v, value := storeIn(n); v == t.prev && ir.IsNode[*ir.Assign](n) {
			follows = variableIn(value)
		} else if member, ok := n.(*ir.Member); ok && t.next == nil {
			if pointer, field := memberBehind(member); ir.RefersTo(pointer, t.prev) {
				t.next = field
			}
		}
		return true
	})
	if t.next == nil || t.prev.Storage == ir.Parameter || !strict.Same(t.next.Type, t.prev.Type) ||
		t.next.Record.Union || !isAssignedIn(t.Body, t.prev) {
		return nil
	}
	t.link = &ir.Var{SymbolInfo: t.prev.SymbolInfo, Type: ir.PointerTo(t.next.Type)}
	t.link.Name, t.link.Invented = "link", true
	if t.joinChoices(); t.byHead && !t.keepsUpWithHead() {
		return nil
	}
	declared := false
	ir.EachList(t.Body, func(list []ir.Stmt) []ir.Stmt {
		if at := slices.IndexFunc(list, declares(t.prev)); at >= 0 {
			list, declared = t.declareLink(list, at, follows)
		}
		return list
	})
	t.replaceUses()
	if !declared || ir.Mentions(t.Body, t.prev) > 0 {
		return nil
	}
	return t.link
}

func declares(v *ir.Var) func(ir.Stmt) bool {
	return func(s ir.Stmt) bool { d, ok := s.(*ir.Declare); return ok && d.Var == v }
}

func (t *trail) isNext(e ir.Expr) bool {
	pointer, field := memberBehind(e)
	return field == t.next && ir.RefersTo(pointer, t.prev)
}

// joinChoices makes one of two branches that differ only in that one has the head where the other has prev->next.
func (t *trail) joinChoices() {
	t.Body.Stmts = ir.RewriteStmts(t.Body.Stmts, func(out []ir.Stmt, s ir.Stmt) []ir.Stmt {
		if x, ok := s.(*ir.If); ok && x.Else != nil {
			if joined := t.joined(x); joined != nil {
				return append(out, joined...)
			}
		}
		return append(out, s)
	})
}

func (t *trail) joined(x *ir.If) []ir.Stmt {
	tested, holdsIfNull := nullTest(x.Cond)
	first, later := ir.Clone(x.Then), ir.Clone(x.Else)
	if !holdsIfNull {
		first, later = later, first
	}
	if tested == nil || t.storeFirst(first) == nil || t.storeFirst(later) == nil {
		return nil
	}
	head := t.storeFirst(first).Target
	if t.head != nil && !ir.Equal(head, t.head) || tested != t.prev && !ir.RefersTo(head, tested) {
		return nil
	}
	replaced(first, t.byOwner(func(e ir.Expr) bool { return ir.Equal(e, head) }))
	replaced(later, t.byOwner(t.isNext))
	code := ir.Code(later.Stmts)
	if !slices.EqualFunc(ir.Code(first.Stmts), code, func(a, b ir.Stmt) bool { return ir.Equal(a, b) }) ||
		!t.isOwner(assignmentIn(code[0]).Target) || ir.Mentions(ir.NewBlock(x.Pos, code[:len(code)-1]...), t.prev) > 0 {
		return nil
	}
	if last, _ := storeOf(code[len(code)-1]); last != t.prev && ir.Mentions(code[len(code)-1], t.prev) > 0 {
		return nil
	}
	t.head, t.choices, t.byHead = head, t.choices+1, t.byHead || tested != t.prev
	notes := slices.DeleteFunc(first.Stmts, func(s ir.Stmt) bool {
		return !ir.IsNode[*ir.Note](s)
	})
	for _, note := range notes {
		note.(*ir.Note).Trailing = false
	}
	return append(notes, later.Stmts...)
}

func (t *trail) byOwner(matches func(ir.Expr) bool) func(ir.Expr) ir.Expr {
	return func(e ir.Expr) ir.Expr {
		if matches(e) {
			return t.owner(e)
		}
		return nil
	}
}

// storeFirst gives the assignment that starts a branch. It first spells `head = tail = n` and its kin in one way.
func (t *trail) storeFirst(b *ir.Block) *ir.Assign {
	code := ir.Code(b.Stmts)
	if len(code) == 0 {
		return nil
	}
	first := assignmentIn(code[0])
	if len(code) != 2 || first == nil || assignmentIn(code[1]) == nil || !isPrivate(variableIn(first.Value)) {
		return first
	}
	second := assignmentIn(code[1])
	if ir.Equal(second.Value, first.Target) &&
		(ir.RefersTo(first.Target, t.prev) || ir.RefersTo(second.Target, t.prev)) {
		second.Value = ir.Clone(first.Value)
	}
	if ir.RefersTo(first.Target, t.prev) && ir.Equal(first.Value, second.Value) &&
		ir.Mentions(second.Target, t.prev) == 0 {
		first.Target, second.Target = second.Target, first.Target
	}
	return first
}

// keepsUpWithHead tells whether the head is null just when prev is: both start so, together, and each store through the
// link is followed at once by a step to what it stored. That is shown later not to be null.
func (t *trail) keepsUpWithHead() bool {
	head, pairs, together := variableIn(t.head), 0, false
	startsNull := func(list []ir.Stmt, v *ir.Var) bool {
		at := slices.IndexFunc(list, declares(v))
		return at >= 0 && list[at].(*ir.Declare).Init != nil && ir.IsNullPointer(list[at].(*ir.Declare).Init)
	}
	ir.EachList(t.Body, func(list []ir.Stmt) []ir.Stmt {
		together = together || startsNull(list, head) && startsNull(list, t.prev)
		for code := ir.Code(list); len(code) > 1; code = code[1:] {
			store := assignmentIn(code[0])
			if v, value := storeOf(code[1]); store != nil && t.isOwner(store.Target) && v == t.prev && value != nil &&
				variableIn(value) != nil && ir.Equal(value, store.Value) {
				pairs++
			}
		}
		return list
	})
	steps := 0
	ir.EachNode(func(x *ir.Assign) {
		if ir.RefersTo(x.Target, t.prev) {
			steps++
		}
	}, t.Body)
	return together && isPrivate(head) && !isAssignedIn(t.Body, head) && pairs == t.choices && pairs == steps
}

// declareLink replaces the declaration of prev, which is list[at]. follows is the variable that prev is given.
func (t *trail) declareLink(list []ir.Stmt, at int, follows *ir.Var) (changed []ir.Stmt, ok bool) {
	init := list[at].(*ir.Declare).Init
	if init != nil && !ir.IsNullPointer(init) {
		list[at] = declare(t.link, t.behind(init))
		return list, t.head == nil
	}
	// Nothing that leads to the head may be followed sooner than in the C.
	start := slices.IndexFunc(list, func(s ir.Stmt) bool {
		v, value := storeOf(firstStatement(s))
		return value != nil && (t.head == nil && v == follows || t.head != nil && ir.Equal(value, t.head))
	})
	switch {
	case start >= 0:
		_, value := storeOf(firstStatement(list[start]))
		t.head = ir.Clone(value)
	case variableIn(t.head) != nil:
		start = 1 + max(at, slices.IndexFunc(list, declares(variableIn(t.head))))
	default:
		return list, false
	}
	earlier := ir.NewBlock(t.prev.Pos, list[:start]...)
	if !t.staysPut(t.head) || ir.Mentions(earlier, t.prev)+ir.Mentions(earlier, t.link) > 0 {
		return list, false
	}
	isHead := t.byOwner(func(e ir.Expr) bool { return ir.Equal(e, t.head) })
	for _, s := range list[start:] {
		if isAssignedIn(s, t.prev) {
			if s = firstStatement(s); !isAssignedIn(s, t.prev) {
				replaced(s, isHead)
			}
			break
		}
		replaced(s, isHead)
	}
	list = slices.Insert(list, start, ir.Stmt(declare(t.link, ir.NewAddress(ir.Clone(t.head)))))
	return slices.DeleteFunc(list, declares(t.prev)), true
}

func firstStatement(s ir.Stmt) ir.Stmt {
	if b, ok := s.(*ir.Block); ok && len(ir.Code(b.Stmts)) > 0 {
		return firstStatement(ir.Code(b.Stmts)[0])
	}
	return s
}

// staysPut tells whether only a store to memory could make the head another object.
func (t *trail) staysPut(head ir.Expr) bool {
	root, variables := wayTo(head)
	if root == nil || !strict.Same(head.Type(), t.next.Type) || ir.IsConst(head.Type()) || root == t.prev {
		return false
	}
	if ir.IsPointer(root.Type) && !ir.RefersTo(head, root) {
		variables = append(variables, root)
	}
	return !slices.ContainsFunc(variables, func(v *ir.Var) bool {
		return !isPrivate(v) && !ir.IsStatic(v) || isAssignedIn(t.Body, v)
	})
}

// behind gives the link of a node.
func (t *trail) behind(node ir.Expr) ir.Expr {
	member := ir.NewMember(ir.NewDeref(node), t.next)
	if address, ok := node.(*ir.AddressOf); ok {
		member.X = address.X
	} else {
		t.steps = append(t.steps, member)
	}
	return ir.NewAddress(member)
}

func (t *trail) replaceUses() {
	replaced(t.Body, t.byOwner(t.isNext))
	ir.EachNode(func(x *ir.Assign) {
		if ir.RefersTo(x.Target, t.prev) && x.Op == ir.OpNone && !ir.IsNullPointer(x.Value) {
			*x = *ir.NewAssign(ir.Ref(x.Pos, t.link), t.behind(x.Value))
		}
	}, t.Body)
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
func (t *trial) isAddressed(v *ir.Var) bool {
	return ir.Contains(t.Body, func(n ir.Node) bool {
		address, ok := n.(*ir.AddressOf)
		return ok && ir.RefersTo(address.X, v)
	})
}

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
