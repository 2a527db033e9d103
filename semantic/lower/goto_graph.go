package lower

import (
	"cmp"
	"slices"

	"xlate/semantic/ir"
)

// passage is a run of statements that is entered only at its start, and left only by jumps.
type passage struct {
	states  []*ir.Const // those that lead to it, once it is made of several
	label   *ir.Label
	stmts   []ir.Stmt
	in, out []*jump
}

// jump is a Goto between two passages.
type jump struct {
	from, to *passage
	at       int       // the statement of from that holds it
	state    *ir.Const // to be set first, or nil
	exit     exit      // what it becomes, once that is settled
}

func (j *jump) open() bool { return j.exit.label == nil }

// cutPassages cuts a region before each mark and after each of cuts. The first passage is the way in, and the
// last, which has no code, the way out.
func cutPassages(list []ir.Stmt, cuts map[ir.Stmt]bool) []*passage {
	current := &passage{label: newLabel(list[0].Position(), "start")}
	passages := []*passage{current}
	begin := func(label *ir.Label) {
		next := &passage{label: label}
		current.stmts, next.stmts = splitNotes(current.stmts)
		current.stmts = thenJump(current.stmts, label)
		current, passages = next, append(passages, next)
	}
	for _, s := range list {
		if mark, ok := s.(*ir.Mark); ok {
			begin(mark.Label)
			continue
		}
		current.stmts = append(current.stmts, s)
		if cuts[s] {
			begin(newLabel(s.Position(), "after_"+current.label.Name))
		}
	}
	return passages
}

// connect finds the jumps between the passages.
func connect(passages []*passage) map[*ir.Goto]*jump {
	starts := map[*ir.Label]*passage{}
	for _, p := range passages {
		starts[p.label] = p
	}
	jumps := map[*ir.Goto]*jump{}
	for _, from := range passages {
		for at, s := range from.stmts {
			eachNode(func(g *ir.Goto) {
				if to := starts[g.Label]; to != nil {
					j := &jump{from: from, to: to, at: at}
					jumps[g], from.out, to.in = j, append(from.out, j), append(to.in, j)
				}
			}, s)
		}
	}
	return jumps
}

// dropUnreached removes the passages that the first does not lead to, and gives their notes.
func dropUnreached(passages []*passage) (kept []*passage, notes []ir.Stmt) {
	reached := map[*passage]bool{passages[0]: true}
	for queue := slices.Clone(passages[:1]); len(queue) > 0; queue = queue[1:] {
		for _, j := range queue[0].out {
			if !reached[j.to] {
				reached[j.to], queue = true, append(queue, j.to)
			}
		}
	}
	for _, p := range passages {
		if reached[p] {
			p.in = slices.DeleteFunc(p.in, func(j *jump) bool { return !reached[j.from] })
			kept = append(kept, p)
		} else {
			notes = append(notes, slices.DeleteFunc(p.stmts, func(s ir.Stmt) bool { return !isNode[*ir.Note](s) })...)
		}
	}
	return kept, notes
}

// components groups the passages that can reach each other by open jumps. Each group comes after those that lead
// to it, and otherwise keeps its place. It is Tarjan's algorithm, run against the direction of the jumps.
func components(passages []*passage) [][]*passage {
	type visit struct {
		order, number, low int
		done               bool
	}
	visits := make(map[*passage]*visit, len(passages))
	for i, p := range passages {
		visits[p] = &visit{order: i}
	}
	var groups [][]*passage
	var stack []*passage
	var search func(p *passage)
	count := 0
	search = func(p *passage) {
		count++
		v, base := visits[p], len(stack)
		v.number, v.low, stack = count, count, append(stack, p)
		for _, j := range p.in {
			if !j.open() {
				continue
			}
			from := visits[j.from]
			if from.number == 0 {
				search(j.from)
			}
			if !from.done {
				v.low = min(v.low, from.low)
			}
		}
		if v.low == v.number {
			group := slices.Clone(stack[base:])
			for _, member := range group {
				visits[member].done = true
			}
			slices.SortFunc(group, func(a, b *passage) int { return cmp.Compare(visits[a].order, visits[b].order) })
			groups, stack = append(groups, group), stack[:base]
		}
	}
	for _, p := range passages {
		if visits[p].number == 0 {
			search(p)
		}
	}
	return groups
}
