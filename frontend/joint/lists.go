package joint

import (
	"slices"

	"xlate/frontend/cpp"
	"xlate/support/logic"
)

// node is one entry of a list of statements or declarations.
type node struct {
	items []item
	// harmless says that it may as well be there in all combinations: a comment, or a label.
	harmless bool
	// A choice has no items. The combinations of when take one branch, and the rest the other.
	isChoice        bool
	when            logic.Set
	then, otherwise []node
}

// side is a list, or the part of one that is being read for some of its combinations.
type side struct {
	outer *side
	when  logic.Set
	at    int32
	nodes []node
	// scopes says that it holds declarations of its own. It must then go on beyond the element until.
	scopes  bool
	until   int32
	floated map[int32]bool // the variables that inner sides have left to it, by the element of their name
}

// list reads up to a closing brace, or the end of the unit.
func (r *reader) list() {
	whole, locals := &side{when: r.when, at: r.at, scopes: true}, len(r.locals)
	for more := true; more; {
		more = r.step(whole)
	}
	r.at, r.when, r.locals = whole.at, whole.when, r.locals[:locals]
	r.write(whole.nodes)
}

// step adds the next entry to a side, and tells whether there was one.
func (r *reader) step(s *side) (more bool) {
	r.at, r.when = s.at, s.when
	r.skipAbsent(int32(len(r.elements)))
	if s.at = r.at; r.atEnd() {
		return false
	}
	if by, ok := r.attempt(func() { more = r.entry(s) }); !ok {
		r.fork(s, by)
		return true
	}
	s.at = r.at
	return more
}

// entry reads a comment, or the statements or declarations up to the next place where the list can be cut.
func (r *reader) entry(s *side) (more bool) {
	from, kind := len(r.out), r.elements[r.at].kind
	switch shared := r.share(r.at); {
	case shared != r.when && (kind != comment || r.inside.function != ""):
		panic(splitBy(shared))
	case r.text(r.at) == "}":
		return false
	case r.inside.function == "" && r.fileScopeEntry():
		s.add(node{items: r.cut(from)})
	case kind != token && (kind != emptyInvocation || !r.follows(r.at, ";")) || r.inside.function == "":
		r.copyElement()
		s.add(node{items: r.cut(from), harmless: true})
	default:
		r.statements(s)
	}
	return true
}

// fork reads on for a part of the combinations and for the rest, until both stand between the same two entries.
func (r *reader) fork(s *side, by logic.Set) {
	if !r.isCut(s.at) {
		panic(splitBy(by))
	}
	r.entryStart = r.at
	r.noteSplit(by)
	then := &side{outer: s, when: s.when.And(by), at: s.at}
	otherwise := &side{outer: s, when: s.when.Without(by), at: s.at}
	for behind, ahead := then, otherwise; ; {
		if behind.at > ahead.at {
			behind, ahead = ahead, behind
		}
		r.at, r.when = behind.at, behind.when
		r.skipAbsent(ahead.at)
		met := r.at == ahead.at && r.at > s.at && r.isCut(r.at)
		if behind.at = r.at; met && r.at > max(then.until, otherwise.until) {
			break
		}
		at := behind.at
		if r.step(behind) || behind.at > at {
			continue
		}
		if !met { // the list ends here for one side only
			panic(splitBy(by))
		}
		break
	}
	s.at = then.at
	if r.inside.function == "" { // no guards, and the forms of a declaration stay together
		s.nodes = append(append(s.nodes, then.nodes...), otherwise.nodes...)
		return
	}
	s.add(node{isChoice: true, when: then.when, then: then.nodes, otherwise: otherwise.nodes})
}

func (s *side) add(n node) { s.nodes = joined(s.nodes, n, s.when) }

// joined appends a node to those of some combinations. A choice becomes a part of the one before it where it can.
func joined(nodes []node, n node, when logic.Set) []node {
	if !n.isChoice {
		return append(nodes, n)
	}
	if len(n.then) == 0 {
		n.when, n.then, n.otherwise = when.Without(n.when), n.otherwise, nil
	}
	if !when.Meets(n.when) || when.Within(n.when) {
		if !when.Meets(n.when) {
			n.then = n.otherwise
		}
		return joinedAll(nodes, n.then, when)
	}
	if len(nodes) == 0 || !nodes[len(nodes)-1].isChoice || isLabel(n.then) || isLabel(nodes[len(nodes)-1].then) {
		return append(nodes, n)
	}
	last := &nodes[len(nodes)-1]
	taken, left, own := when.And(last.when), when.Without(last.when), when.And(n.when)
	if own != taken && own != left && (len(n.otherwise) > 0 || !own.Within(taken) && !own.Within(left)) {
		return append(nodes, n)
	}
	last.then, last.otherwise = joined(last.then, n, taken), joined(last.otherwise, n, left)
	return nodes
}

func joinedAll(nodes, more []node, when logic.Set) []node {
	for _, n := range more {
		nodes = joined(nodes, n, when)
	}
	return nodes
}

func isLabel(nodes []node) bool {
	return len(nodes) == 1 && len(nodes[0].items) > 0 && nodes[0].items[0].isLabel && nodes[0].harmless
}

func areHarmless(nodes []node) bool {
	return !slices.ContainsFunc(nodes, func(n node) bool {
		return !n.harmless && (!n.isChoice || !areHarmless(n.then) || !areHarmless(n.otherwise))
	})
}

// write puts out the nodes, with guards round the choices.
func (r *reader) write(nodes []node) {
	for _, n := range nodes {
		switch {
		case !n.isChoice:
			r.out = append(r.out, n.items...)
		case areHarmless(n.then) && areHarmless(n.otherwise):
			r.write(n.then)
			r.write(n.otherwise)
		default:
			r.writeChoice(n)
		}
	}
}

func (r *reader) writeChoice(n node) {
	start := len(r.out)
	r.invent("if", "(", n.when.Tagged(guardStem), ")")
	r.writeBranch(n.then)
	r.out[start].blankBefore = r.hasBlankBefore(r.out[start:])
	if len(n.otherwise) > 0 {
		r.invent("else")
		r.writeBranch(n.otherwise)
	}
}

func (r *reader) writeBranch(nodes []node) {
	r.invent("{")
	r.write(nodes)
	if len(nodes) > 0 && isLabel(nodes[len(nodes)-1:]) {
		r.invent(";")
	}
	r.invent("}")
}

// hasBlankBefore tells whether the first token of the source among the items stands below an empty line.
func (r *reader) hasBlankBefore(items []item) bool {
	i := slices.IndexFunc(items, func(it item) bool { return it.at != invented })
	return i >= 0 && r.token(items[i]) != nil && r.token(items[i]).Flags&cpp.BlankLineBefore != 0
}
