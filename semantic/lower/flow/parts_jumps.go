package flow

import (
	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
)

// sealer replaces the jumps into and out of parts. The machine's variable carries each across the border, and is 0
// at all other times.
type sealer struct {
	*machine
	states map[crossing]*ir.Const
	result *ir.Var // holds the value of a return on its way out
}

// crossing is where a jump goes: to a label's place, or to the end of its loop. That of a return is zero.
type crossing struct {
	label  *ir.Label
	breaks bool
}

func sealParts(f *ir.Func, m *machine) {
	s := &sealer{machine: m, states: map[crossing]*ir.Const{}}
	s.sealExits(f.Body)
	s.sealEntries(f.Body)
	if s.result != nil {
		f.Body.Stmts = ir.Prepend(f.Body.Stmts, build.Declaration(f.Pos, s.result, nil))
	}
}

// rewriteOwn applies hook, as in ir.Rewriter, to the statements of a routine. It does not look into its parts.
func rewriteOwn(routine *ir.Block, hook func(out []ir.Stmt, s ir.Stmt) []ir.Stmt) {
	var ed ir.Editor
	ed.Stmts = func(list []ir.Stmt) (out []ir.Stmt) {
		for _, s := range list {
			if asPart(s) == nil {
				ed.Children(s)
			}
			out = hook(out, s)
		}
		return out
	}
	ed.Children(routine)
}

func asPart(s ir.Stmt) *ir.Block {
	if block, ok := s.(*ir.Block); ok && block.Part {
		return block
	}
	return nil
}

func labelsIn(part *ir.Block) map[*ir.Label]bool {
	labels := map[*ir.Label]bool{}
	ir.EachNode(func(s ir.Stmt) {
		if mark, ok := s.(*ir.Mark); ok {
			labels[mark.Label] = true
		} else if label := ir.LabelOf(s); label != nil {
			labels[label] = true
		}
	}, part)
	return labels
}

func crossingOf(s ir.Stmt) (to crossing, jumps bool) {
	switch x := s.(type) {
	case *ir.Goto:
		return crossing{label: x.Label}, true
	case *ir.Continue:
		return crossing{label: x.Label}, true
	case *ir.Break:
		return crossing{label: x.Label, breaks: true}, true
	}
	return crossing{}, ir.IsNode[*ir.Return](s)
}

// border gathers the jumps that cross one end of a part.
type border struct {
	label *ir.Label
	arms  []*ir.Arm
	seen  map[crossing]bool
}

func newBorder(part *ir.Block, name string) *border {
	return &border{label: build.NewLabel(part.Pos, name), seen: map[crossing]bool{}}
}

// divert appends a jump to the border in place of jump, which the other side then makes.
func (s *sealer) divert(out []ir.Stmt, jump ir.Stmt, b *border) []ir.Stmt {
	pos := jump.Position()
	to, _ := crossingOf(jump)
	if s.states[to] == nil {
		name := "return"
		if to.label != nil {
			name = to.label.Name
		}
		s.states[to] = s.state(name)
	}
	if !b.seen[to] {
		b.seen[to], b.arms = true, append(b.arms, stateArm(pos, []*ir.Const{s.states[to]}, s.enter(pos, nil), jump))
	}
	return append(out, s.enter(pos, s.states[to]), build.JumpTo(pos, b.label))
}

func (s *sealer) sealExits(routine *ir.Block) {
	rewriteOwn(routine, func(out []ir.Stmt, stmt ir.Stmt) []ir.Stmt {
		part := asPart(stmt)
		out = append(out, stmt)
		if part == nil {
			return out
		}
		s.sealExits(part)
		inside, end := labelsIn(part), newBorder(part, "part_end")
		rewriteOwn(part, func(out []ir.Stmt, stmt ir.Stmt) []ir.Stmt {
			if to, jumps := crossingOf(stmt); !jumps || inside[to.label] {
				return append(out, stmt)
			}
			return s.divert(s.storeResult(out, stmt), stmt, end)
		})
		if end.arms == nil {
			return out
		}
		part.Stmts = append(part.Stmts, build.MarkOf(end.label))
		return append(out, s.dispatch(part.Pos, end.arms))
	})
}

// storeResult appends the evaluation of a return's value, and leaves the return to read what it gave.
func (s *sealer) storeResult(out []ir.Stmt, jump ir.Stmt) []ir.Stmt {
	x, ok := jump.(*ir.Return)
	if !ok || x.Value == nil {
		return out
	}
	if s.result == nil {
		s.result = ir.NewTemp(x.Pos, "returned", ir.Unqualified(x.Value.Type()))
	}
	out = append(out, ir.Do(ir.NewAssign(ir.Ref(x.Pos, s.result), x.Value)))
	x.Value = ir.Ref(x.Pos, s.result)
	return out
}

// sealEntries works from the outside in. No jump leaves a part any more, so those into one stand in its routine.
func (s *sealer) sealEntries(routine *ir.Block) {
	starts, startFor := map[*ir.Block]*border{}, map[*ir.Label]*border{}
	rewriteOwn(routine, func(out []ir.Stmt, stmt ir.Stmt) []ir.Stmt {
		if part := asPart(stmt); part != nil {
			starts[part] = newBorder(part, "part_start")
			for label := range labelsIn(part) {
				startFor[label] = starts[part]
			}
		}
		return append(out, stmt)
	})
	rewriteOwn(routine, func(out []ir.Stmt, stmt ir.Stmt) []ir.Stmt {
		if jump, ok := stmt.(*ir.Goto); ok && startFor[jump.Label] != nil {
			return s.divert(out, jump, startFor[jump.Label])
		}
		return append(out, stmt)
	})
	rewriteOwn(routine, func(out []ir.Stmt, stmt ir.Stmt) []ir.Stmt {
		if part := asPart(stmt); part != nil {
			if start := starts[part]; start.arms != nil {
				out, part.Stmts = append(out, build.MarkOf(start.label)), ir.Prepend(part.Stmts,
					s.dispatch(part.Pos, start.arms))
			}
			s.sealEntries(part)
		}
		return append(out, stmt)
	})
}
