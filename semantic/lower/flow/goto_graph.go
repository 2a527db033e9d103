package flow

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/support/graph"
)

// segment is a run of statements that is entered only at its start, and left only by jumps.
type segment struct {
	states  []*ir.Const // those that lead to it, once it is made of several
	label   *ir.Label
	stmts   []ir.Stmt
	in, out []*jump
}

// jump is a Goto between two segments.
type jump struct {
	from, to *segment
	at       int       // the statement of from that holds it
	state    *ir.Const // to be set first, or nil
	exit     exit      // what it becomes, once that is settled
}

func (j *jump) open() bool { return j.exit.label == nil }

// cutSegments cuts a region before each mark and after each of cuts. The first segment is the way in, and the
// last, which has no code, the way out.
func cutSegments(list []ir.Stmt, cuts map[ir.Stmt]bool) []*segment {
	current := &segment{label: build.NewLabel(list[0].Position(), "start")}
	segments := []*segment{current}
	begin := func(label *ir.Label) {
		next := &segment{label: label}
		current.stmts, next.stmts = ir.SplitNotes(current.stmts)
		current.stmts = thenJump(current.stmts, label)
		current, segments = next, append(segments, next)
	}
	for _, s := range list {
		if mark, ok := s.(*ir.Mark); ok {
			begin(mark.Label)
			continue
		}
		current.stmts = append(current.stmts, s)
		if cuts[s] {
			begin(build.NewLabel(s.Position(), "after_"+current.label.Name))
		}
	}
	return segments
}

// connect finds the jumps between the segments.
func connect(segments []*segment) map[*ir.Goto]*jump {
	starts := map[*ir.Label]*segment{}
	for _, p := range segments {
		starts[p.label] = p
	}
	jumps := map[*ir.Goto]*jump{}
	for _, from := range segments {
		for at, s := range from.stmts {
			ir.EachNode(func(g *ir.Goto) {
				if to := starts[g.Label]; to != nil {
					j := &jump{from: from, to: to, at: at}
					jumps[g], from.out, to.in = j, append(from.out, j), append(to.in, j)
				}
			}, s)
		}
	}
	return jumps
}

// dropUnreached removes the segments that the first does not lead to, and gives their notes.
func dropUnreached(segments []*segment) (kept []*segment, notes []ir.Stmt) {
	reached := map[*segment]bool{segments[0]: true}
	for queue := slices.Clone(segments[:1]); len(queue) > 0; queue = queue[1:] {
		for _, j := range queue[0].out {
			if !reached[j.to] {
				reached[j.to], queue = true, append(queue, j.to)
			}
		}
	}
	for _, p := range segments {
		if reached[p] {
			p.in = slices.DeleteFunc(p.in, func(j *jump) bool { return !reached[j.from] })
			kept = append(kept, p)
		} else {
			notes = append(notes,
				slices.DeleteFunc(p.stmts, func(s ir.Stmt) bool { return !ir.IsNode[*ir.Note](s) })...)
		}
	}
	return kept, notes
}

// components groups the segments that can reach each other by open jumps. Each group comes after those that lead
// to it, and otherwise keeps its place.
func components(segments []*segment) [][]*segment {
	return graph.Components(segments, func(p *segment) (sources []*segment) {
		for _, j := range p.in {
			if j.open() {
				sources = append(sources, j.from)
			}
		}
		return sources
	})
}
