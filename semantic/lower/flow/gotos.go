package flow

import (
	"cmp"
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/lower/pass"
)

// defaultNesting stands in for a target without a bound, since the work on a region grows with its depth.
const defaultNesting = 400

// LowerGotos turns jumps, none of which leads inward, into exits from labelled blocks and loops.
func LowerGotos(l *pass.Lowering) {
	withMachines(l, "state", func(f *ir.Func, m *machine) {
		if !ir.HasNode[*ir.Mark](f.Body) {
			return
		}
		s := &structurer{machine: m, scopes: newScopes(f.Body), maxNesting: cmp.Or(l.Target.MaxNesting, defaultNesting)}
		ir.EachList(f.Body, s.list)
	})
}

type structurer struct {
	*machine
	scopes     *scopes
	maxNesting int
}

// list replaces each region of the list: a shortest run of statements that no jump to one of its marks crosses.
func (s *structurer) list(list []ir.Stmt) []ir.Stmt {
	if !slices.ContainsFunc(list, isMark) {
		return list
	}
	marks := map[*ir.Label]int{}
	for i, stmt := range list {
		if mark, ok := stmt.(*ir.Mark); ok {
			marks[mark.Label] = i
		}
	}
	reach := make([]int, len(list))   // the end of the longest jump that starts or arrives at each statement
	lastRepeat := map[*ir.Label]int{} // the end of the last statement that jumps back to each mark
	for i, stmt := range list {
		end := i + 1
		for end < len(list) && !ir.IsNode[*ir.Note](stmt) && ir.IsTrailingNote(list[end]) {
			end++
		}
		ir.EachNode(func(jump *ir.Goto) {
			if at, ok := marks[jump.Label]; ok && at > i {
				reach[i] = max(reach[i], at+1)
			} else if ok {
				reach[at], lastRepeat[jump.Label] = end, end
			}
		}, stmt)
	}
	cuts := map[ir.Stmt]bool{} // the statements that a loop may end with
	for _, end := range lastRepeat {
		cuts[list[end-1]] = true
	}
	var out []ir.Stmt
	for start := 0; start < len(list); {
		end := reach[start]
		for i := start; i < end; i++ {
			end = max(end, reach[i])
		}
		switch {
		case end > 0:
			out = s.region(out, list[start:end], cuts)
		case !isMark(list[start]):
			out = append(out, list[start])
		}
		start = max(end, start+1)
	}
	return out
}

func (s *structurer) region(out, list []ir.Stmt, cuts map[ir.Stmt]bool) []ir.Stmt {
	segments := cutSegments(list, cuts)
	for _, p := range segments {
		p.stmts = s.scopes.release(&out, p.stmts)
	}
	jumps := connect(segments)
	segments, notes := dropUnreached(segments)
	// Each segment adds at most a block and a loop.
	if len(segments) > 3 && 2*len(segments)+nestingOf(&ir.Block{Stmts: list}) > s.maxNesting {
		segments = s.join(segments, segments[1:len(segments)-1])
	}
	stmts := ir.RewriteStmts(s.arrange(segments), func(out []ir.Stmt, stmt ir.Stmt) []ir.Stmt {
		jump, _ := stmt.(*ir.Goto)
		j := jumps[jump]
		if j == nil {
			return append(out, stmt)
		}
		if j.state != nil {
			out = append(out, s.enter(jump.Pos, j.state))
		}
		if j.exit.repeats {
			return append(out, &ir.Continue{StmtInfo: jump.StmtInfo, Label: j.exit.label})
		}
		return append(out, build.BreakOf(jump.Pos, j.exit.label))
	})
	return append(append(out, stmts...), notes...)
}

func nestingOf(n ir.Node) int {
	depth := 0
	ir.Children(n, func(child ir.Node) { depth = max(depth, nestingOf(child)) })
	if ir.IsNode[*ir.Block](n) {
		depth++
	}
	return depth
}

// arrange orders the segments so that all open jumps between them lead forward or to the head of a loop round
// them, and settles those jumps.
func (s *structurer) arrange(segments []*segment) []ir.Stmt {
	var out []ir.Stmt
	var starts []int // for each of out, the number of the first statement that it holds
	placed, count := map[*segment]place{}, 0
	for _, group := range components(segments) {
		repeats := len(group) > 1 || slices.ContainsFunc(group[0].in, func(j *jump) bool {
			return j.open() && j.from == group[0]
		})
		entries := slices.DeleteFunc(slices.Clone(group), func(p *segment) bool {
			return !slices.ContainsFunc(p.in, func(j *jump) bool { return j.open() && placed[j.from].set })
		})
		head := group[0]
		if len(entries) > 1 {
			group = s.join(group, entries)
			head = entries[0]
		} else if len(entries) == 1 {
			head = entries[0]
		}
		forward := head.label
		if repeats {
			forward = build.NewLabel(head.label.Pos, "to_"+head.label.Name)
		}
		first := count
		for _, j := range head.in {
			if from := placed[j.from]; j.open() && from.set {
				j.exit, first = exit{label: forward}, min(first, from.of(j))
			} else if j.open() {
				j.exit = exit{label: head.label, repeats: true}
			}
		}
		if first < count {
			at, found := slices.BinarySearch(starts, first)
			if !found {
				at--
			}
			block := ir.NewBlock(out[at].Position(), slices.Clone(out[at:])...)
			block.Label, out, starts = forward, append(out[:at], block), starts[:at+1]
		}
		stmts := head.stmts
		if repeats {
			stmts = []ir.Stmt{build.Forever(head.label.Pos, head.label, s.arrange(group)...)}
		}
		for _, p := range group {
			placed[p] = place{set: true, whole: repeats, first: count}
		}
		for _, stmt := range stmts {
			out, starts, count = append(out, stmt), append(starts, count), count+1
		}
	}
	return out
}

// place says where arrange put a segment.
type place struct {
	set   bool
	whole bool // inside one statement
	first int
}

// of gives the number of the statement that holds j.
func (p place) of(j *jump) int {
	if p.whole {
		return p.first
	}
	return p.first + j.at
}

// join makes the chosen segments the arms of one match on the state, which takes the place of the first of them.
// It gives what is left of all.
func (s *structurer) join(all, chosen []*segment) []*segment {
	head := chosen[0]
	pos := head.label.Pos
	joined := segment{label: build.NewLabel(pos, "states")}
	gone := map[*segment]bool{}
	var arms []*ir.Arm
	for _, p := range chosen {
		// The jumps to a segment that was joined before keep their states, which its own match still needs.
		states := p.states
		if states == nil {
			states = []*ir.Const{s.state(p.label.Name)}
		}
		for _, j := range p.in {
			j.to = head
			if p.states == nil {
				j.state = states[0]
			}
		}
		joined.states = append(joined.states, states...)
		for _, j := range p.out {
			j.from, j.at = head, 0
		}
		joined.in, joined.out = append(joined.in, p.in...), append(joined.out, p.out...)
		arms, gone[p] = append(arms, stateArm(p.label.Pos, states, p.stmts...)), p != head
	}
	arms[len(arms)-1].Default = true
	joined.stmts = []ir.Stmt{s.dispatch(pos, arms)}
	*head = joined
	return slices.DeleteFunc(slices.Clone(all), func(p *segment) bool { return gone[p] })
}
