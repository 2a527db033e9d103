package flow

import (
	"cmp"
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/lower/pass"
)

// LowerInwardJumps brings every mark out to the list from which it is jumped to. Code that follows a mark in a
// branch moves behind the branching statement. A loop is entered at its head instead, with a variable that says
// where to go on; it is 0 at all other times.
func LowerInwardJumps(l *pass.Lowering) {
	withMachines(l, "resume", func(f *ir.Func, m *machine) {
		if !ir.HasNode[*ir.Mark](f.Body) {
			return
		}
		ir.EachList(f.Body, sealVariableArrays)
		e := &entrances{
			machine: m, scopes: newScopes(f.Body), sites: map[*ir.Label][]jumpSite{}, foreign: map[*ir.Label]jumpSpan{},
			passing: map[*ir.Label][]*ir.Const{}, sets: map[*ir.Goto]*ir.Const{},
		}
		e.visit(f, func(out []ir.Stmt, s ir.Stmt) []ir.Stmt {
			if jump, ok := s.(*ir.Goto); ok {
				e.sites[jump.Label] = append(e.sites[jump.Label], jumpSite{jump, e.clock})
			}
			return append(out, s)
		})
		clear(e.foreign)
		e.visit(f, e.open)
		ir.Rewriter{Stmt: func(out []ir.Stmt, s ir.Stmt) []ir.Stmt {
			if jump, ok := s.(*ir.Goto); ok && e.sets[jump] != nil {
				out = append(out, m.enter(jump.Pos, e.sets[jump]))
			}
			return append(out, s)
		}}.Symbol(f)
		dropIdleJumps(f)
	})
}

// jumpSite is one of the function's original jumps, and its number in their order.
type jumpSite struct {
	jump   *ir.Goto
	number int
}

// jumpSpan is the numbers of the jumps inside one statement list.
type jumpSpan struct{ first, end int }

func (s jumpSpan) holds(site jumpSite) bool { return s.first <= site.number && site.number < s.end }

type entrances struct {
	*machine
	scopes  *scopes
	clock   int
	sites   map[*ir.Label][]jumpSite  // in order
	foreign map[*ir.Label]jumpSpan    // the marks that are jumped to from outside their list, and its span
	passing map[*ir.Label][]*ir.Const // for the head of a loop, the places inside that it leads to
	sets    map[*ir.Goto]*ir.Const
}

// visit is a Rewriter that numbers the jumps and finds the foreign marks of each list that it has finished.
func (e *entrances) visit(f *ir.Func, hook func(out []ir.Stmt, s ir.Stmt) []ir.Stmt) {
	var ed ir.Editor
	ed.Expr = func(x ir.Expr) ir.Expr {
		ed.Children(x)
		return x
	}
	ed.Stmts = func(list []ir.Stmt) []ir.Stmt {
		span := jumpSpan{first: e.clock}
		out := make([]ir.Stmt, 0, len(list))
		for _, s := range list {
			ed.Children(s)
			out = hook(out, s)
			if ir.IsNode[*ir.Goto](s) {
				e.clock++
			}
		}
		span.end = e.clock
		for _, s := range out {
			if mark, ok := s.(*ir.Mark); ok {
				delete(e.foreign, mark.Label)
				if sites := e.sites[mark.Label]; len(sites) > 0 &&
					(!span.holds(sites[0]) || !span.holds(sites[len(sites)-1])) {
					e.foreign[mark.Label] = span
				}
			}
		}
		return out
	}
	e.clock = 0
	ed.Children(f.Body)
}

func (e *entrances) isForeign(s ir.Stmt) bool {
	mark, ok := s.(*ir.Mark)
	if ok {
		_, ok = e.foreign[mark.Label]
	}
	return ok
}

func (e *entrances) entered(b *ir.Block) bool { return slices.ContainsFunc(b.Stmts, e.isForeign) }

// open appends s to out so that no jump leads into it.
func (e *entrances) open(out []ir.Stmt, s ir.Stmt) []ir.Stmt {
	if _, body := ir.LoopOf(s); body != nil && e.entered(body) {
		return append(out, build.MarkOf(e.enterLoop(s, body)), s)
	}
	branches := ir.BranchesOf(s)
	if !slices.ContainsFunc(branches, e.entered) {
		return append(out, s)
	}
	end := build.NewLabel(s.Position(), endName(s))
	var tails []ir.Stmt
	if block, ok := s.(*ir.Block); ok {
		tails = block.Stmts
		if block.Label != nil && block.Label.Name != "" {
			end.SymbolInfo = block.Label.SymbolInfo
		}
	} else {
		var starts []*ir.Label
		for _, b := range branches {
			if e.entered(b) {
				tail, start := e.cutTail(&out, b)
				tails, starts = append(tails, thenJump(tail, end)...), append(starts, start)
			}
		}
		out = append(out, e.leadToTails(s, starts[0], end)...)
	}
	if label := ir.LabelOf(s); label != nil {
		tails = ir.RewriteStmts(tails, func(out []ir.Stmt, s ir.Stmt) []ir.Stmt {
			if exitOf(s) == (exit{label: label}) {
				s = build.JumpTo(s.Position(), end)
			}
			return append(out, s)
		})
	}
	return append(append(out, tails...), build.MarkOf(end))
}

// cutTail takes from b its first foreign mark, all that follows, and all that this jumps back to.
func (e *entrances) cutTail(front *[]ir.Stmt, b *ir.Block) (tail []ir.Stmt, start *ir.Label) {
	list, targets := b.Stmts, map[*ir.Label]bool{}
	cut := slices.IndexFunc(list, e.isForeign)
	note := func(jump *ir.Goto) { targets[jump.Label] = true }
	ir.EachNode(note, list[cut:]...)
	for i := cut - 1; i >= 0; i-- {
		if mark, ok := list[i].(*ir.Mark); ok && targets[mark.Label] {
			ir.EachNode(note, list[i:cut]...)
			cut = i
		}
	}
	start = list[cut].(*ir.Mark).Label
	head, notes := ir.SplitNotes(list[:cut])
	b.Stmts = thenJump(e.scopes.release(front, head), start)
	return append(notes, list[cut:]...), start
}

// leadToTails gives s, whose branches have been cut, and the jump over their tails. first starts the first tail.
func (e *entrances) leadToTails(s ir.Stmt, first, end *ir.Label) []ir.Stmt {
	branch, ok := s.(*ir.If)
	if !ok {
		return thenJump([]ir.Stmt{s}, end)
	}
	if branch.Else == nil {
		branch.Else = ir.NewBlock(branch.Pos)
	}
	for _, b := range ir.BranchesOf(branch) {
		b.Stmts = thenJump(b.Stmts, end)
		if i := ir.LastCode(b.Stmts); i >= 0 {
			if jump, ok := b.Stmts[i].(*ir.Goto); ok && jump.Label == first && e.sets[jump] == nil {
				b.Stmts = slices.Delete(b.Stmts, i, i+1)
			}
		}
	}
	return withoutEmptyBranch(branch)
}

// enterLoop redirects the jumps into the body of a loop to its head, whose label it gives.
func (e *entrances) enterLoop(loop ir.Stmt, body *ir.Block) *ir.Label {
	pos := loop.Position()
	head := build.NewLabel(pos, "enter_loop")
	var arms []*ir.Arm
	for _, s := range body.Stmts {
		if !e.isForeign(s) {
			continue
		}
		label := s.(*ir.Mark).Label
		states, stmts := e.passing[label], []ir.Stmt{build.JumpTo(pos, label)}
		arrives := states == nil
		if arrives {
			states, stmts = []*ir.Const{e.state(label.Name)}, []ir.Stmt{e.enter(pos, nil), stmts[0]}
		}
		for _, site := range e.sites[label] {
			if !e.foreign[label].holds(site) {
				site.jump.Label, e.sites[head] = head, append(e.sites[head], site)
				if arrives {
					e.sets[site.jump] = states[0]
				}
			}
		}
		arms, e.passing[head] = append(arms, stateArm(pos, states, stmts...)), append(e.passing[head], states...)
	}
	slices.SortFunc(e.sites[head], func(a, b jumpSite) int { return cmp.Compare(a.number, b.number) })
	choice := e.dispatch(pos, arms)
	if len(arms) == 1 && ir.IsNode[*ir.Match](choice) {
		choice = build.IfThen(e.isNot(pos, nil), arms[0].Body.Stmts...)
	} else if ir.IsNode[*ir.Match](choice) {
		choice = build.IfThen(e.isNot(pos, nil), choice) // one test is all that a later round pays
	}
	body.Stmts = ir.Prepend(body.Stmts, choice)
	if loop, ok := loop.(*ir.While); ok && loop.Cond != nil {
		loop.Cond = ir.NewBinary(ir.LogicalOr, e.isNot(pos, nil), loop.Cond)
	}
	return head
}
