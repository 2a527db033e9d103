package flow

import (
	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/lower/pass"
	"xlate/semantic/target"
)

// partsPerLimit makes parts so much smaller than a function may be: one statement can hold two of that size, and
// reaching the function's locals costs extra.
const partsPerLimit = 6

// passingCost is what it takes to pass an argument, beyond computing it.
const passingCost = 2

// SplitLargeFunctions moves runs of statements into parts, in the functions that are too large for the target.
func SplitLargeFunctions(l *pass.Lowering) {
	sizes := map[*ir.Func]int{}
	withMachines(l, "next", func(f *ir.Func, m *machine) {
		s := &splitter{function: f, limit: l.Target.MaxSize / partsPerLimit, sizes: sizes}
		if s.size(f.Body) <= l.Target.MaxSize {
			return
		}
		s.nameTags()
		s.shrink(f.Body)
		sealParts(f, m)
		f.Inline, f.Body.Stmts = false, ir.Prepend(f.Body.Stmts, s.temporaries...)
		if !l.Target.Has(target.FallingOffTheEnd) {
			EndWithReturn(l, f) // the last one may have moved into a part
		}
	})
}

type splitter struct {
	function    *ir.Func
	limit       int
	sizes       map[*ir.Func]int // of the inline functions
	temporaries []ir.Stmt
}

// size counts the operands and operations that the compiler gets for n: those of inline functions, but not of parts.
func (s *splitter) size(n ir.Node) (size int) {
	ir.Walk(n, func(n ir.Node) bool {
		switch x := n.(type) {
		case *ir.Block:
			return !x.Part
		case *ir.Case:
			return false
		case *ir.PrintItem:
			size += 3 * passingCost // it is a call with a stream, a width and a value
		case *ir.Call:
			size += passingCost * len(x.Args)
			if f := x.Callee(); f != nil && f.Inline && f.Body != nil {
				if _, known := s.sizes[f]; !known {
					s.sizes[f] = 0 // it may call itself
					s.sizes[f] = min(s.size(f.Body), s.limit)
				}
				size += s.sizes[f]
			}
		}
		if _, ok := n.(ir.Expr); ok {
			size++
		}
		return true
	})
	return size
}

// shrink makes parts in a block until it is within the limit, and gives its size.
func (s *splitter) shrink(block *ir.Block) int {
	sizes, total := make([]int, len(block.Stmts)), 0
	for i, stmt := range block.Stmts {
		sizes[i] = s.shrinkStatement(stmt)
		total += sizes[i]
	}
	if total <= s.limit {
		return total
	}
	var out, run []ir.Stmt
	inRun := 0
	endRun := func() {
		if inRun > 0 {
			run, total = []ir.Stmt{newPart(run...)}, total-inRun
		}
		out, run, inRun = append(out, run...), nil, 0
	}
	for i, stmt := range block.Stmts {
		stays := ir.IsNode[*ir.Declare](stmt) || ir.HoldsSetJump(stmt) // a part's frame is gone when that returns again
		if stays || sizes[i] > 0 && inRun+sizes[i] > s.limit {
			endRun()
		}
		if stays || len(run) == 0 && ir.IsTrailingNote(stmt) {
			out = append(out, stmt)
		} else {
			run, inRun = append(run, stmt), inRun+sizes[i]
		}
	}
	endRun()
	block.Stmts = out
	return total
}

func newPart(list ...ir.Stmt) *ir.Block {
	part := ir.NewBlock(list[0].Position(), list...)
	part.Part = true
	return part
}

func (s *splitter) shrinkStatement(stmt ir.Stmt) (size int) {
	switch x := stmt.(type) {
	case *ir.Block:
		return s.shrink(x)
	case *ir.Match:
		return s.shrinkMatch(x)
	}
	ir.Children(stmt, func(child ir.Node) {
		if block, ok := child.(*ir.Block); ok {
			size += s.shrink(block)
		} else {
			size += s.size(child)
		}
	})
	return size
}

// shrinkMatch gives each group of a wide match's arms a part, which matches the tag again.
func (s *splitter) shrinkMatch(match *ir.Match) int {
	var groups [][]*ir.Arm
	total, inGroup := 0, 0
	for _, arm := range match.Arms {
		size := s.shrink(arm.Body)
		total, inGroup = total+size, inGroup+size
		if inGroup > s.limit || groups == nil {
			groups, inGroup = append(groups, nil), size
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], arm)
	}
	if total <= s.limit || ir.HoldsSetJump(match) {
		return total + s.size(match.Tag)
	}
	match.Arms = nil
	for _, group := range groups {
		inner := &ir.Match{StmtInfo: match.StmtInfo, Tag: ir.Clone(match.Tag), Arms: group}
		outer := &ir.Arm{Body: ir.NewBlock(match.Pos, newPart(inner))}
		for _, arm := range group {
			for _, c := range arm.Cases {
				outer.Cases = append(outer.Cases, ir.Clone(c))
			}
			outer.Default = outer.Default || arm.Default
		}
		match.Arms = append(match.Arms, outer)
	}
	return s.size(match.Tag)
}

// nameTags stores each tag that has an effect, so that a match may look at it twice.
func (s *splitter) nameTags() {
	s.function.Body.Stmts = ir.RewriteStmts(s.function.Body.Stmts, func(out []ir.Stmt, stmt ir.Stmt) []ir.Stmt {
		if match, ok := stmt.(*ir.Match); ok && ir.HasEffects(match.Tag) {
			tag := ir.NewTemp(match.Pos, "tag", ir.Unqualified(match.Tag.Type()))
			s.temporaries = append(s.temporaries, build.Declaration(match.Pos, tag, nil))
			out, match.Tag = append(out, ir.Do(ir.NewAssign(ir.Ref(match.Pos, tag), match.Tag))), ir.Ref(match.Pos, tag)
		}
		return append(out, stmt)
	})
}
