package flow

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/lower/pass"
)

// The levels of If that may be added to get rid of the exits from one statement. Long code reads better with its
// early exits than far to the right.
const (
	maxAbsorbed, maxAbsorbedInLong = 4, 1
	longCode                       = 60 // statements, blocks and notes in one of its blocks
)

// exit is a Break or a Continue.
type exit struct {
	label   *ir.Label
	repeats bool
}

func exitOf(n ir.Node) exit {
	switch jump := n.(type) {
	case *ir.Break:
		return exit{label: jump.Label}
	case *ir.Continue:
		return exit{label: jump.Label, repeats: true}
	}
	return exit{}
}

// exitCounts says how often each exit occurs in a function.
type exitCounts map[exit]int

func countExits(f *ir.Func) exitCounts {
	counts := exitCounts{}
	ir.Walk(f.Body, func(n ir.Node) bool {
		if e := exitOf(n); e.label != nil {
			counts[e]++
		}
		return true
	})
	return counts
}

// TidyExits removes the exits that structure can express, and the labelled blocks that then have none.
func TidyExits(_ *pass.Lowering, f *ir.Func) {
	counts := countExits(f)
	ir.Rewriter{Stmt: func(out []ir.Stmt, s ir.Stmt) []ir.Stmt {
		e := exit{label: ir.LabelOf(s)}
		if _, body := ir.LoopOf(s); body != nil {
			e.repeats = true
			counts.invertRepeat(body, e)
			counts.remove(e, 0, body)
			return append(out, s)
		}
		switch s := s.(type) {
		case *ir.Match:
			counts.leaveLastLoops(e, ir.BranchesOf(s)...)
			counts.removeAll(e, ir.BranchesOf(s)...)
			for _, arm := range s.Arms {
				unwrapBlock(arm.Body)
			}
		case *ir.Block:
			if s.Label == nil {
				break
			}
			counts.remove(e, 0, s)
			counts.leaveLastLoops(e, s)
			if s.Label.Name == "" || s.Label.Invented {
				counts.removeAll(e, s)
			}
			if counts[e] == 0 {
				return append(out, s.Stmts...)
			}
		}
		return append(out, s)
	}}.Symbol(f)
}

// unwrapBlock merges into b a plain block that is all its code.
func unwrapBlock(b *ir.Block) {
	if code := ir.Code(b.Stmts); len(code) == 1 {
		if inner, ok := code[0].(*ir.Block); ok && inner.Label == nil {
			i := ir.LastCode(b.Stmts)
			b.Stmts = slices.Concat(b.Stmts[:i], inner.Stmts, b.Stmts[i+1:])
		}
	}
}

// invertRepeat turns `if c continue; break` at the end of a loop into `if !c break`.
func (c exitCounts) invertRepeat(body *ir.Block, e exit) {
	i := ir.LastCode(body.Stmts)
	if i < 1 || c[e] == 0 || !ir.IsNode[*ir.Break](body.Stmts[i]) {
		return
	}
	if j := ir.LastCode(body.Stmts[:i]); j >= 0 && guardsExit(body.Stmts[j], e) {
		tail := &ir.Block{Stmts: slices.Clone(body.Stmts[j:])}
		c.remove(e, 1, tail)
		body.Stmts = append(body.Stmts[:j], tail.Stmts...)
	}
}

// leaveLastLoops makes e, which leads to the end of the blocks, leave the loop that one ends with instead.
func (c exitCounts) leaveLastLoops(e exit, blocks ...*ir.Block) {
	for _, b := range blocks {
		i := ir.LastCode(b.Stmts)
		if i < 0 || c[e] == 0 {
			continue
		}
		label, body := ir.LoopOf(b.Stmts[i])
		if body == nil {
			continue
		}
		ir.EachNode(func(jump *ir.Break) {
			if jump.Label != e.label {
				return
			}
			if *label == nil {
				*label = &ir.Label{}
			}
			if (*label).Name == "" && !e.label.Invented {
				(*label).SymbolInfo = e.label.SymbolInfo
			}
			jump.Label = *label
			c[e]--
			c[exitOf(jump)]++
		}, body)
	}
}

// removeAll removes e, which leads to the end of the blocks, wherever it is idle, and elsewhere too if a few Ifs
// can stand for all the rest.
func (c exitCounts) removeAll(e exit, blocks ...*ir.Block) {
	c.remove(e, 0, blocks...)
	if c[e] == 0 {
		return
	}
	levels := maxAbsorbed
	for _, b := range blocks {
		statements, leaves := 0, false
		ir.EachNode(func(s ir.Stmt) { statements, leaves = statements+1, leaves || exitOf(s) == e }, b)
		if leaves && statements > longCode {
			levels = maxAbsorbedInLong
		}
	}
	if absorbable(e, levels, blocks...) == c[e] {
		c.remove(e, levels, blocks...)
	}
}

// guardsExit tells whether s is an If without an Else that ends in e.
func guardsExit(s ir.Stmt, e exit) bool {
	branch, ok := s.(*ir.If)
	if !ok || branch.Else != nil {
		return false
	}
	i := ir.LastCode(branch.Then.Stmts)
	return i >= 0 && exitOf(branch.Then.Stmts[i]) == e
}

// firstGuard finds an If that ends in e, and whose Else the statements after it can become; else it gives -1.
func firstGuard(list []ir.Stmt, e exit) int {
	i := slices.IndexFunc(list, func(s ir.Stmt) bool { return guardsExit(s, e) })
	if i < 0 || i == ir.LastCode(list) || slices.ContainsFunc(list[i:], isMark) {
		return -1
	}
	return i
}

// absorbable counts the exits that remove would remove.
func absorbable(e exit, levels int, blocks ...*ir.Block) int {
	count := 0
	for _, b := range blocks {
		list := b.Stmts
		if levels > 0 {
			if i := firstGuard(list, e); i >= 0 {
				count += absorbable(e, levels-1, list[i].(*ir.If).Then, &ir.Block{Stmts: list[i+1:]})
				continue
			}
		}
		switch i := ir.LastCode(list); {
		case i < 0:
		case exitOf(list[i]) == e:
			count += 1 + absorbable(e, levels, &ir.Block{Stmts: list[:i]})
		default:
			count += absorbable(e, levels, ir.BranchesOf(list[i])...)
		}
	}
	return count
}

// remove removes e where it leads to the end of the blocks anyway, nesting code up to levels deeper to that end.
func (c exitCounts) remove(e exit, levels int, blocks ...*ir.Block) {
	for _, b := range blocks {
		if c[e] == 0 {
			return
		}
		inner := levels
		if levels > 0 {
			if i := firstGuard(b.Stmts, e); i >= 0 {
				branch, rest := b.Stmts[i].(*ir.If), slices.Clone(b.Stmts[i+1:])
				if ir.IsTrailingNote(rest[0]) {
					branch.Then.Stmts, rest = append(branch.Then.Stmts, rest[0]), rest[1:]
				}
				branch.Else, b.Stmts = ir.NewBlock(branch.Pos, rest...), b.Stmts[:i+1]
				inner--
			}
		}
		switch i := ir.LastCode(b.Stmts); {
		case i < 0:
		case exitOf(b.Stmts[i]) == e:
			b.Stmts = slices.Delete(b.Stmts, i, i+1)
			c[e]--
			c.remove(e, levels, b)
		default:
			before := c[e]
			c.remove(e, inner, ir.BranchesOf(b.Stmts[i])...)
			if branch, ok := b.Stmts[i].(*ir.If); ok && c[e] != before {
				b.Stmts = slices.Replace(b.Stmts, i, i+1, withoutEmptyBranch(branch)...)
			}
		}
	}
}

// withoutEmptyBranch gives the plainest form of an If that may have lost the code of a branch.
func withoutEmptyBranch(s *ir.If) []ir.Stmt {
	if s.Else != nil && len(s.Else.Stmts) == 0 {
		s.Else = nil
	}
	switch {
	case ir.LastCode(s.Then.Stmts) >= 0:
	case s.Else != nil:
		s.Else.Stmts = append(s.Then.Stmts, s.Else.Stmts...)
		s.Cond, s.Then, s.Else = build.Opposite(s.Cond), s.Else, nil
	case len(s.Then.Stmts) == 0 && !ir.HasEffects(s.Cond):
		return nil
	}
	return []ir.Stmt{s}
}
