package pointers

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/strict"
)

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
	t.joinChoices()
	if t.byHead && !t.keepsUpWithHead() {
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
			s = firstStatement(s)
			if !isAssignedIn(s, t.prev) {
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
