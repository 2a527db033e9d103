package flow

import (
	"slices"

	"xlate/semantic/analysis/cfg"
	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/lower/pass"
	"xlate/semantic/target"
)

// LowerForLoops makes each loop that just counts a Counted, and each other For a While.
func LowerForLoops(l *pass.Lowering, f *ir.Func) {
	loops := false
	ir.EachNode(func(s ir.Stmt) {
		switch loop := s.(type) {
		case *ir.While:
			loop.Cond, loops = unlessTrue(loop.Cond), true
		case *ir.For:
			loop.Init, loops = withoutCommas(loop.Init), true
		}
	}, f.Body)
	if !loops {
		return
	}
	counters := newCounters(l, f)
	ir.EachList(f.Body, func(list []ir.Stmt) []ir.Stmt {
		if !slices.ContainsFunc(list,
			func(s ir.Stmt) bool { return ir.IsNode[*ir.For](s) || counters.loops[s] != nil }) {
			return list
		}
		names := declaredNames(list)
		out := make([]ir.Stmt, 0, len(list))
		for _, s := range list {
			var init []ir.Stmt
			loop, general := s.(*ir.For)
			if general {
				init = loop.Init
			}
			counted := counters.counted(s)
			switch h := counters.loops[s]; {
			case counted != nil && h.startsInside(s):
				s, init = counted, slices.DeleteFunc(init, func(s ir.Stmt) bool { return s == h.start })
			case counted != nil:
				s, out = counted, withoutStart(out, h.start)
			case general:
				s = whileOf(loop, l.Target.Has(target.Continue))
			}
			out = appendLoop(out, init, s, names)
		}
		return out
	})
	counters.dropReplaced(f)
}

// withoutCommas makes a statement of each operand of the commas in list.
func withoutCommas(list []ir.Stmt) (out []ir.Stmt) {
	for _, s := range list {
		do, ok := s.(*ir.ExprStmt)
		if !ok || !ir.IsNode[*ir.Comma](do.X) {
			out = append(out, s)
			continue
		}
		for _, x := range commaParts(do.X) {
			out = append(out, ir.Do(x))
		}
	}
	return out
}

// withoutStart takes from the end of list the first value of a counter, which its loop has taken over.
func withoutStart(list []ir.Stmt, start ir.Stmt) []ir.Stmt {
	if d, ok := start.(*ir.Declare); ok {
		d.Init = nil
		return list
	}
	i := len(list) - 1
	for list[i] != start {
		i--
	}
	return slices.Delete(list, i, i+1)
}

// appendLoop appends init and the loop, in a block if that lets a variable keep its name.
func appendLoop(out, init []ir.Stmt, loop ir.Stmt, names map[string]int) []ir.Stmt {
	for _, s := range init {
		if d, ok := s.(*ir.Declare); ok && (names[d.Var.Name] > 1 || allocates(d)) {
			return append(out, ir.NewBlock(loop.Position(), append(init, loop)...))
		}
	}
	return append(append(out, init...), loop)
}

func whileOf(loop *ir.For, keepContinues bool) *ir.While {
	if loop.Post != nil {
		endRound(loop.Label, loop.Body, []ir.Stmt{ir.Do(loop.Post)}, keepContinues)
	}
	return &ir.While{StmtInfo: loop.StmtInfo, Label: loop.Label, Cond: unlessTrue(loop.Cond), Body: loop.Body}
}

// The most Continues that each get a copy of their loop's step, and the most nodes in that.
const maxRepeatedSteps, maxStepSize = 4, 10

// endRound makes steps run at the end of each round. With keepContinues, a few Continues may each do short steps
// themselves; otherwise they leave a block that the steps follow.
func endRound(label *ir.Label, body *ir.Block, steps []ir.Stmt, keepContinues bool) {
	continues, size := continuesOf(label, body), 0
	ir.EachNode(func(ir.Expr) { size++ }, steps...)
	if !keepContinues || len(continues) == 0 || len(continues) > maxRepeatedSteps || size > maxStepSize ||
		ir.HasNode[*ir.BlockExpr](steps...) {
		build.EndRound(label, body, steps...)
		return
	}
	ir.Rewriter{Stmt: func(out []ir.Stmt, s ir.Stmt) []ir.Stmt {
		if slices.Contains(continues, s) {
			out = append(out, ir.Clone(&ir.Block{Stmts: steps}).Stmts...)
		}
		return append(out, s)
	}}.Below(body)
	if cfg.Completes(body) {
		body.Stmts = append(body.Stmts, steps...)
	}
}

func continuesOf(label *ir.Label, body *ir.Block) (continues []ir.Stmt) {
	if label != nil {
		ir.EachNode(func(jump *ir.Continue) {
			if jump.Label == label {
				continues = append(continues, jump)
			}
		}, body)
	}
	return continues
}

// declaredNames counts the variables of each name that list and its For statements declare.
func declaredNames(list []ir.Stmt) map[string]int {
	names := map[string]int{}
	for _, s := range list {
		stmts := []ir.Stmt{s}
		if loop, ok := s.(*ir.For); ok {
			stmts = loop.Init
		}
		for _, s := range stmts {
			if d, ok := s.(*ir.Declare); ok {
				names[d.Var.Name]++
			}
		}
	}
	return names
}

// unlessTrue gives nil for a condition that always holds.
func unlessTrue(cond ir.Expr) ir.Expr {
	if cond != nil {
		if value, known := ir.ConstInt(cond); known && value != 0 {
			return nil
		}
	}
	return cond
}

// LowerDoWhile moves the test of each DoWhile to the end of an endless loop.
func LowerDoWhile(_ *pass.Lowering, f *ir.Func) {
	ir.Rewriter{Stmt: func(out []ir.Stmt, s ir.Stmt) []ir.Stmt {
		loop, ok := s.(*ir.DoWhile)
		if !ok {
			return append(out, s)
		}
		if loop.Label == nil {
			loop.Label = &ir.Label{}
		}
		var leave ir.Stmt = build.BreakOf(loop.Cond.Position(), loop.Label)
		switch value, known := ir.ConstInt(loop.Cond); {
		case !known:
			build.EndRound(loop.Label, loop.Body, build.IfThen(build.Opposite(loop.Cond), leave))
		case value == 0:
			build.EndRound(loop.Label, loop.Body, leave)
		}
		return append(out, &ir.While{StmtInfo: loop.StmtInfo, Label: loop.Label, Body: loop.Body})
	}}.Symbol(f)
}
