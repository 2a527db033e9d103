package flow

import (
	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/lower/pass"
	"xlate/semantic/target"
)

// LowerForLoops makes each For a Counted where that is exact, else a While.
func LowerForLoops(l *pass.Lowering, f *ir.Func) {
	ir.EachNode(func(loop *ir.While) { loop.Cond = unlessTrue(loop.Cond) }, f.Body)
	if !ir.HasNode[*ir.For](f.Body) {
		return
	}
	counters := newCounters(f, l.Target.Has(target.ExclusiveRanges))
	ir.EachList(f.Body, func(list []ir.Stmt) []ir.Stmt {
		names := declaredNames(list)
		out := make([]ir.Stmt, 0, len(list))
		for _, s := range list {
			loop, ok := s.(*ir.For)
			if !ok {
				out = append(out, s)
				continue
			}
			stmts := counters.counted(loop)
			if stmts == nil {
				stmts = append(loop.Init, whileOf(loop))
			}
			for _, s := range stmts {
				// A block lets the loop's variable keep its name.
				if d, ok := s.(*ir.Declare); ok && (names[d.Var.Name] > 1 || allocates(d)) {
					stmts = []ir.Stmt{ir.NewBlock(loop.Pos, stmts...)}
					break
				}
			}
			out = append(out, stmts...)
		}
		return out
	})
	counters.dropReplaced(f)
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

func whileOf(loop *ir.For) *ir.While {
	if loop.Post != nil {
		build.EndRound(loop.Label, loop.Body, ir.Do(loop.Post))
	}
	return &ir.While{StmtInfo: loop.StmtInfo, Label: loop.Label, Cond: unlessTrue(loop.Cond), Body: loop.Body}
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
