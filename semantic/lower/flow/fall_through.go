package flow

import (
	"cmp"
	"math/big"
	"regexp"
	"slices"

	"xlate/semantic/analysis/cfg"
	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/target"
	"xlate/support/source"
)

// endlessLoops finds the loops without a test or a step that start with a switch.
func endlessLoops(f *ir.Func) map[*ir.Switch]ir.Stmt {
	loops := map[*ir.Switch]ir.Stmt{}
	ir.EachNode(func(s ir.Stmt) {
		var endless bool
		switch loop := s.(type) {
		case *ir.While:
			endless = unlessTrue(loop.Cond) == nil
		case *ir.For:
			endless = unlessTrue(loop.Cond) == nil && loop.Post == nil
		}
		if !endless {
			return
		}
		_, body := ir.LoopOf(s)
		if code := ir.Code(body.Stmts); len(code) > 0 && ir.IsNode[*ir.Switch](code[0]) {
			loops[code[0].(*ir.Switch)] = s
		}
	}, f.Body)
	return loops
}

// goRound lets each section that sets the tag to the next label get there by way of the loop round the switch.
//
//	for (;;) switch (s) { case A: f(); s = B; case B: ... }   =>   ... case A: f(); s = B; continue; case B: ...
func (w switcher) goRound(loop ir.Stmt, s *ir.Switch, sections []*section) {
	label, body := ir.LoopOf(loop)
	again := func(pos source.Pos) ir.Stmt {
		if *label == nil {
			*label = &ir.Label{}
		}
		return &ir.Continue{StmtInfo: ir.StmtInfo{Pos: pos}, Label: *label}
	}
	found := false
	for i := 1; i < len(sections); i++ {
		sec, next := sections[i-1], sections[i]
		if runsOn(sec.Body.Stmts) && w.selects(sec.Body.Stmts, s.Tag, next) {
			keepFallComment(sec, next)
			sec.Body.Stmts, found = append(sec.Body.Stmts, again(next.Body.Pos)), true
		}
	}
	if !found || s.Label == nil || len(ir.Code(body.Stmts)) > 1 || !w.target.Has(target.Continue) {
		return
	}
	for _, sec := range sections {
		sec.Body.Stmts = ir.RewriteStmts(sec.Body.Stmts, func(out []ir.Stmt, stmt ir.Stmt) []ir.Stmt {
			if exitOf(stmt) == (exit{label: s.Label}) {
				stmt = again(stmt.Position())
			}
			return append(out, stmt)
		})
	}
}

// selects tells whether tag, evaluated again at the end of list, surely leads to the section.
func (w switcher) selects(list []ir.Stmt, tag ir.Expr, sec *section) bool {
	place := tag
	if cast, ok := tag.(*ir.Cast); ok && ir.IsInteger(cast.X.Type()) {
		place = cast.X
	}
	if ir.HasEffects(tag) || ir.BitFieldOf(place) != nil {
		return false
	}
	for _, s := range slices.Backward(list) {
		if do, ok := s.(*ir.ExprStmt); ok {
			if store, ok := do.X.(*ir.Assign); ok && store.Op == ir.OpNone && ir.Equal(store.Target, place) {
				value, known := ir.ConstBig(store.Value)
				return known && ir.Fits(value, tag.Type()) && holdsValue(sec.Cases, value) && !w.movesItself(store)
			}
		}
		if block, ok := s.(*ir.Block); ok && block.Label == nil && w.selects(block.Stmts, tag, sec) {
			return true
		}
		if ir.HasNode[*ir.Mark](s) || w.effects.Disturbs(s, tag) {
			return false
		}
	}
	return false
}

// movesItself tells whether the store may change which object its target names, as in a[a[0]] = 1.
func (w switcher) movesItself(store *ir.Assign) bool {
	return slices.ContainsFunc(ir.AddressSlots(nil, store.Target), func(slot *ir.Expr) bool {
		return w.effects.Disturbs(store, *slot)
	})
}

func holdsValue(cases []*ir.Case, value *big.Int) bool {
	return slices.ContainsFunc(cases, func(c *ir.Case) bool {
		low, _ := ir.ConstBig(c.Low)
		high, _ := ir.ConstBig(cmp.Or(c.High, c.Low))
		return low != nil && high != nil && low.Cmp(value) <= 0 && value.Cmp(high) <= 0
	})
}

var fallComment = regexp.MustCompile(`(?i)\bfall(s|ing)?[ _-]*thr|\bno break\b`)

// keepFallComment moves a comment such as "fall through" from above the next section to the end of its own.
func keepFallComment(sec, next *section) {
	if len(next.Before) > 0 && slices.ContainsFunc(next.Before[0].Lines, fallComment.MatchString) {
		note := &ir.Note{StmtInfo: next.Body.StmtInfo, Comments: next.Before[:1:1]}
		sec.Body.Stmts, next.Before = append(sec.Body.Stmts, note), next.Before[1:]
	}
}

// needsSelector tells whether a loop round the match reads best: without gotos, a long run would nest a block for
// each of its sections.
func (w switcher) needsSelector(runs [][]*section) bool {
	long := false
	for _, run := range runs {
		long = long || len(run) > 2
		for i, sec := range run {
			if ir.HasNode[*ir.Mark](sec.Body) || i > 0 && len(sec.Cases) == 0 && !testable(run[i-1:i+1]) {
				return false
			}
		}
	}
	return long && !w.target.Has(target.Goto)
}

// selectAgain puts the match in a loop, which each section that does not fall through leaves.
//
//	switch (n) { case 3: f(); case 2: ... }   =>   selector = n; loop match selector { 3: f(); selector = 2 ... }
func (w switcher) selectAgain(out []ir.Stmt, match *ir.Match, runs [][]*section) []ir.Stmt {
	pos, label := match.Pos, cmp.Or(match.Label, &ir.Label{})
	selector := ir.NewTemp(pos, "selector", match.Tag.Type())
	out = append(out, build.Declaration(pos, selector, match.Tag))
	match.Label, match.Tag = nil, ir.Ref(pos, selector)
	for _, run := range runs {
		match.Arms = append(match.Arms, w.armsInLoop(run, selector, label)...)
	}
	if !slices.ContainsFunc(match.Arms, func(arm *ir.Arm) bool { return arm.Default }) {
		match.Arms = append(match.Arms, &ir.Arm{Default: true, Body: ir.NewBlock(pos, build.BreakOf(pos, label))})
	}
	tidyArms(match)
	w.scopes.count(match.Tag)
	return append(out, build.Forever(pos, label, match))
}

func (w switcher) armsInLoop(run []*section, selector *ir.Var, loop *ir.Label) (arms []*ir.Arm) {
	for len(run) > 0 {
		arm, pos, count := &run[0].Arm, run[0].Body.Pos, 1
		if len(run) > 1 && len(run[1].Cases) == 0 { // no value stands for a plain default
			arm, count = w.joinByTests(run, ir.Ref(pos, selector)), 2
		}
		last := run[count-1]
		arms, run = append(arms, arm), run[count:]
		switch {
		case len(run) > 0:
			last.Body = arm.Body
			keepFallComment(last, run[0])
			arm.Body.Stmts = append(arm.Body.Stmts, build.Set(ir.Ref(pos, selector), run[0].Cases[0].Low))
		case cfg.Completes(arm.Body):
			arm.Body.Stmts = append(arm.Body.Stmts, build.BreakOf(pos, loop))
		}
	}
	return arms
}

// maxFallTests bounds the comparisons that may stand for falling from one section into another.
const maxFallTests = 5

// fallTest gives the labels to compare the tag with before first, which falls into second, and whether the tag
// must be one of them or none.
func fallTest(first, second *section) (cases []*ir.Case, among bool) {
	if !second.Default && (first.Default || len(first.Cases) > len(second.Cases)) {
		return second.Cases, false
	}
	return first.Cases, true
}

// testable tells whether the run is short enough to be one arm.
func testable(run []*section) bool {
	if len(run) != 2 || ir.HasNode[*ir.Mark](run[0].Body) {
		return false
	}
	cases, _ := fallTest(run[0], run[1])
	return len(cases) <= maxFallTests
}

// keepTag makes the tag fit to be evaluated again.
func (w switcher) keepTag(out []ir.Stmt, match *ir.Match) []ir.Stmt {
	if !ir.HasEffects(match.Tag) {
		return out
	}
	v := ir.NewTemp(match.Pos, "selector", match.Tag.Type())
	out = append(out, build.Declaration(match.Pos, v, match.Tag))
	match.Tag = ir.Ref(match.Pos, v)
	w.scopes.count(match.Tag)
	return out
}

// joinByTests makes one arm of two sections, in which a test of the tag guards the first.
func (w switcher) joinByTests(run []*section, tag ir.Expr) *ir.Arm {
	first, second := run[0], run[1]
	cases, among := fallTest(first, second)
	test := testCases(tag, cases, among)
	w.scopes.count(test)
	unwrapBlock(first.Body)
	stmts := []ir.Stmt{build.IfThen(test, first.Body.Stmts...)}
	if len(second.Before) > 0 {
		stmts = append(stmts, &ir.Note{StmtInfo: second.Body.StmtInfo, Comments: second.Before})
	}
	first.Body.Stmts = slices.Concat(stmts, second.Body.Stmts)
	return &ir.Arm{
		Before: first.Before, Cases: slices.Concat(first.Cases, second.Cases), Default: first.Default || second.Default,
		Body: first.Body,
	}
}

// testCases tests whether tag is among the cases, or else whether it is none of them.
func testCases(tag ir.Expr, cases []*ir.Case, among bool) ir.Expr {
	var all ir.Expr
	for _, c := range cases {
		test, join := build.Apply(ir.Eq, tag, c.Low), ir.LogicalOr
		if c.High != nil {
			test = build.Apply(ir.LogicalAnd, build.Apply(ir.Ge, tag, c.Low), build.Apply(ir.Le, tag, c.High))
		}
		if !among {
			test, join = ir.Negate(test), ir.LogicalAnd
		}
		if all != nil {
			test = ir.NewBinary(join, all, test)
		}
		all = test
	}
	return all
}
