package flow

import (
	"slices"
	"strconv"
	"strings"

	"xlate/semantic/analysis/cfg"
	"xlate/semantic/analysis/effects"
	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/lower/pass"
	"xlate/semantic/target"
	"xlate/support/source"
)

// section is a run of case labels and the statements up to the next one.
type section struct {
	ir.Arm
	falls bool // into the next section
}

// switcher turns the switches of one function into matches.
type switcher struct {
	scopes  *scopes
	effects *effects.Summaries
	target  target.Target
	loops   map[*ir.Switch]ir.Stmt // the endless loops that start with a switch
}

// LowerSwitches turns each Switch into a Match.
func LowerSwitches(l *pass.Lowering, f *ir.Func) {
	if !ir.HasNode[*ir.Switch](f.Body) {
		return
	}
	w := switcher{newScopes(f.Body), effects.Analysis.Of(l.Analyses), l.Target, endlessLoops(f)}
	ir.Rewriter{Stmt: func(out []ir.Stmt, s ir.Stmt) []ir.Stmt {
		if s, ok := s.(*ir.Switch); ok {
			return w.lower(out, s)
		}
		return append(out, s)
	}}.Symbol(f)
	TidyExits(l, f)
}

func (w switcher) lower(out []ir.Stmt, s *ir.Switch) []ir.Stmt {
	sections := cutSections(s.Pos, spliceBlocks(nil, s.Body.Stmts, holdsCase))
	var strays []*ir.Arm
	start := len(out)
	for _, sec := range sections {
		sec.Body.Stmts = markStrayCases(&strays, sec.Body.Stmts)
		sec.Body.Stmts = w.scopes.release(&out, sec.Body.Stmts)
	}
	if loop := w.loops[s]; loop != nil && len(out) == start { // a variable of the switch would not outlast a round
		w.goRound(loop, s, sections[1:])
	}
	preamble := sections[0].Body.Stmts
	sections = sections[1:]
	switch {
	case !ir.HasNode[*ir.Mark](preamble...):
		out = append(out, slices.DeleteFunc(preamble, func(s ir.Stmt) bool { return !ir.IsNode[*ir.Note](s) })...)
	case len(sections) > 0:
		first := sections[0]
		entry := first.entry()
		first.Body.Stmts = slices.Concat([]ir.Stmt{build.JumpTo(s.Pos, entry)}, preamble, first.Body.Stmts)
	case len(strays) > 0:
		strays[0].Body.Stmts = append(strays[0].Body.Stmts, preamble...)
	default:
		end := build.NewLabel(s.Pos, "end_switch")
		body := slices.Concat([]ir.Stmt{build.JumpTo(s.Pos, end)}, preamble, []ir.Stmt{build.MarkOf(end)})
		strays = append(strays, &ir.Arm{Default: true, Body: ir.NewBlock(s.Pos, body...)})
	}

	match := &ir.Match{StmtInfo: s.StmtInfo, Label: s.Label, Tag: s.Tag}
	runs := slices.Collect(fallingRuns(sections, s.Label))
	if len(strays) == 0 && w.needsSelector(runs) {
		return w.selectAgain(out, match, runs)
	}
	for _, run := range runs {
		if testable(run) {
			out = w.keepTag(out, match)
			match.Arms = append(match.Arms, w.joinByTests(run, match.Tag))
			continue
		}
		for i, sec := range run {
			if sec.falls {
				keepFallComment(sec, run[i+1])
				sec.Body.Stmts = append(sec.Body.Stmts, build.JumpTo(run[i+1].Body.Pos, run[i+1].entry()))
			}
			match.Arms = append(match.Arms, &sec.Arm)
		}
	}
	match.Arms = append(match.Arms, strays...)
	tidyArms(match)
	return append(out, match)
}

// tidyArms puts the default last, and joins neighbouring values.
func tidyArms(match *ir.Match) {
	if i := slices.IndexFunc(match.Arms, func(arm *ir.Arm) bool { return arm.Default }); i >= 0 {
		last := match.Arms[i]
		match.Arms = append(slices.Delete(match.Arms, i, i+1), last)
	}
	if len(match.Arms) == 0 {
		match.Arms = []*ir.Arm{{Default: true, Body: ir.NewBlock(match.Pos)}}
	}
	for _, arm := range match.Arms {
		arm.Cases = withRanges(arm.Cases)
	}
}

// spliceBlocks appends list to out, with the chosen plain blocks opened up.
func spliceBlocks(out, list []ir.Stmt, chosen func(ir.Node) bool) []ir.Stmt {
	for _, s := range list {
		if b, ok := s.(*ir.Block); ok && b.Label == nil && chosen(b) {
			out = spliceBlocks(out, b.Stmts, chosen)
		} else {
			out = append(out, s)
		}
	}
	return out
}

// holdsCase tells whether there is a Case in n that belongs to no Match.
func holdsCase(n ir.Node) bool {
	found := false
	ir.Walk(n, func(n ir.Node) bool {
		if arm, ok := n.(*ir.Arm); ok {
			found = found || holdsCase(arm.Body)
			return false
		}
		found = found || ir.IsNode[*ir.Case](n)
		return !found
	})
	return found
}

// cutSections cuts the body of a switch. The first section has what precedes all labels.
func cutSections(pos source.Pos, list []ir.Stmt) []*section {
	sections := []*section{{Arm: ir.Arm{Body: ir.NewBlock(pos)}}}
	for _, s := range list {
		sec := sections[len(sections)-1]
		label, ok := s.(*ir.Case)
		if !ok {
			sec.Body.Stmts = append(sec.Body.Stmts, s)
			continue
		}
		// The notes and marks just before a label belong with it.
		stmts := sec.Body.Stmts
		cut := len(stmts)
		for cut > 0 && (isMark(stmts[cut-1]) || ir.IsNode[*ir.Note](stmts[cut-1])) {
			cut--
		}
		if cut > 0 || len(sections) == 1 {
			for cut < len(stmts) && ir.IsTrailingNote(stmts[cut]) {
				cut++
			}
			sec.Body.Stmts = slices.Clip(stmts[:cut])
			sec = &section{Arm: ir.Arm{Body: ir.NewBlock(label.Pos)}}
			sections = append(sections, sec)
		}
		sec.Body.Stmts = nil
		for _, s := range stmts[cut:] {
			if note, ok := s.(*ir.Note); ok {
				sec.Before = append(sec.Before, note.Comments...)
			} else {
				sec.Body.Stmts = append(sec.Body.Stmts, s)
			}
		}
		addCase(&sec.Arm, label)
	}
	return sections
}

func addCase(arm *ir.Arm, label *ir.Case) {
	if label.Low == nil {
		arm.Default = true
	} else {
		arm.Cases = append(arm.Cases, label)
	}
}

// markStrayCases replaces the labels inside other statements by marks, and adds arms that jump there.
func markStrayCases(arms *[]*ir.Arm, list []ir.Stmt) []ir.Stmt {
	var last ir.Stmt
	return ir.RewriteStmts(list, func(out []ir.Stmt, s ir.Stmt) []ir.Stmt {
		label, ok := s.(*ir.Case)
		if !ok {
			return append(out, s)
		}
		if i := ir.LastCode(out); i >= 0 && out[i] == last {
			addCase((*arms)[len(*arms)-1], label)
			return out
		}
		arm := &ir.Arm{}
		addCase(arm, label)
		place := build.NewLabel(label.Pos, armName(arm))
		arm.Body = ir.NewBlock(label.Pos, build.JumpTo(label.Pos, place))
		*arms, last = append(*arms, arm), build.MarkOf(place)
		return append(out, last)
	})
}

func armName(arm *ir.Arm) string {
	if len(arm.Cases) == 0 {
		return "case_default"
	}
	low := arm.Cases[0].Low
	for ir.IsNode[*ir.Cast](low) {
		low = low.(*ir.Cast).X
	}
	if ref, ok := low.(*ir.ConstRef); ok {
		return "case_" + ref.Const.Name
	}
	value, _ := ir.ConstInt(low)
	return "case_" + strings.Replace(strconv.FormatInt(value, 10), "-", "minus_", 1)
}

// entry gives a label for the start of the section.
func (sec *section) entry() *ir.Label {
	if code := ir.Code(sec.Body.Stmts); len(code) > 0 && isMark(code[0]) {
		return code[0].(*ir.Mark).Label
	}
	label := build.NewLabel(sec.Body.Pos, armName(&sec.Arm))
	sec.Body.Stmts = ir.Prepend(sec.Body.Stmts, build.MarkOf(label))
	return label
}

// fallingRuns yields the runs of sections in which each falls into the next.
func fallingRuns(sections []*section, label *ir.Label) func(yield func([]*section) bool) {
	return func(yield func([]*section) bool) {
		start := 0
		for i, sec := range sections {
			sec.falls = i+1 < len(sections) && !onlyLeaves(sections[i+1], label) && runsOn(sec.Body.Stmts)
			if !sec.falls {
				if !yield(sections[start : i+1]) {
					return
				}
				start = i + 1
			}
		}
	}
}

func onlyLeaves(sec *section, label *ir.Label) bool {
	code := ir.Code(sec.Body.Stmts)
	return len(code) == 0 || len(code) == 1 && label != nil && exitOf(code[0]) == exit{label: label}
}

// runsOn is completes, but knows the calls that do not return.
func runsOn(list []ir.Stmt) bool {
	if i := ir.LastCode(list); i >= 0 {
		if do, ok := list[i].(*ir.ExprStmt); ok {
			if call, ok := do.X.(*ir.Call); ok && call.Callee() != nil && call.Callee().NoReturn {
				return false
			}
		}
	}
	return cfg.Completes(list...)
}
