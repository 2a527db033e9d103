package flow

import (
	"maps"
	"math"
	"slices"

	"xlate/semantic/analysis/cfg"
	"xlate/semantic/analysis/effects"
	"xlate/semantic/analysis/escape"
	"xlate/semantic/analysis/liveness"
	"xlate/semantic/analysis/ranges"
	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/lower/pass"
	"xlate/semantic/target"
)

// counters recognises the counted loops of one function.
type counters struct {
	effects   *effects.Summaries
	exclusive bool // the target has exclusive ranges
	wraps     bool // signed overflow is defined
	// loops holds those whose variable has a live range of its own in them.
	loops    map[ir.Stmt]*header
	jumps    map[*ir.Label]int
	replaced map[*ir.Var]bool
}

// header is the parts of a For or a While that seem to count.
type header struct {
	variable *ir.Var
	start    ir.Stmt // gives the first value, in the loop's Init or just before the loop
	from     ir.Expr
	test     *ir.Binary
	others   []ir.Expr // the other steps of a For
}

func newCounters(l *pass.Lowering, f *ir.Func) *counters {
	c := &counters{
		effects: effects.Analysis.Of(l.Analyses), exclusive: l.Target.Has(target.ExclusiveRanges), wraps: l.SignedWraps,
		loops: map[ir.Stmt]*header{}, jumps: map[*ir.Label]int{}, replaced: map[*ir.Var]bool{},
	}
	var variables []*ir.Var
	ir.EachList(f.Body, func(list []ir.Stmt) []ir.Stmt {
		for i, s := range list {
			if jump, ok := s.(*ir.Goto); ok {
				c.jumps[jump.Label]++
			} else if h := c.headerOf(s, list[:i]); h != nil {
				c.loops[s], variables = h, append(variables, h.variable)
			}
		}
		return list
	})
	if len(variables) == 0 || ir.HoldsSetJump(f.Body) {
		clear(c.loops)
		return c
	}
	live := liveness.Solve(cfg.New(f), variables)
	maps.DeleteFunc(c.loops, func(loop ir.Stmt, h *header) bool {
		code := ir.Node(loop)
		if !h.startsInside(loop) {
			code = &ir.Block{Stmts: []ir.Stmt{h.start, loop}}
		}
		if do, ok := h.start.(*ir.ExprStmt); ok {
			return !live.IsWithin(do.X, code)
		}
		return !live.IsWithin(h.start, code)
	})
	return c
}

func (h *header) startsInside(s ir.Stmt) bool {
	loop, ok := s.(*ir.For)
	return ok && slices.Contains(loop.Init, h.start)
}

// headerOf takes s apart if it is a loop that steps a variable by one towards a limit. It follows before in its list.
func (c *counters) headerOf(s ir.Stmt, before []ir.Stmt) *header {
	var cond ir.Expr
	var steps []ir.Expr
	switch loop := s.(type) {
	case *ir.For:
		cond, steps = loop.Cond, commaParts(loop.Post)
		if len(loop.Init) > 0 {
			before = loop.Init
		}
	case *ir.While:
		cond, steps = loop.Cond, commaParts(lastStep(loop))
	}
	test, _ := cond.(*ir.Binary)
	if test == nil || test.Op < ir.Lt || test.Op > ir.Ge {
		return nil
	}
	ref, _ := test.X.(*ir.VarRef)
	if ref == nil || !c.mayCount(ref.Var) {
		return nil
	}
	h := &header{variable: ref.Var, test: test}
	own := slices.IndexFunc(steps, func(step ir.Expr) bool { return stepsByOne(step, h.variable, h.down()) })
	if own < 0 || len(steps) > 1 && !ir.IsNode[*ir.For](s) {
		return nil
	}
	h.others = slices.Delete(steps, own, own+1)
	h.findStart(before)
	mentions := func(x ir.Expr) bool { return ir.Mentions(x, h.variable) > 0 }
	if h.start == nil || mentions(h.from) || mentions(test.Y) || slices.ContainsFunc(h.others, mentions) ||
		h.startsAtEnd() {
		return nil
	}
	return h
}

// startsAtEnd tells whether the first value is the least signed or the greatest unsigned one of 64 bits. Free Pascal
// 3.2.2 runs such a loop once, from an unset value.
func (h *header) startsAtEnd() bool {
	bits, constant := ir.ConstInt(h.from)
	if !constant || ir.Size(h.variable.Type) != ir.Int64.Size {
		return false
	}
	if ir.IsSigned(h.variable.Type) {
		return bits == math.MinInt64
	}
	return bits == -1
}

func (h *header) down() bool { return h.test.Op == ir.Gt || h.test.Op == ir.Ge }

// commaParts gives the operands of a chain of commas, and none for nil.
func commaParts(x ir.Expr) []ir.Expr {
	switch x := x.(type) {
	case nil:
		return nil
	case *ir.Comma:
		return append(commaParts(x.X), commaParts(x.Y)...)
	}
	return []ir.Expr{x}
}

// lastStep gives the expression that ends every round of the loop, unless it has a comment.
func lastStep(loop *ir.While) ir.Expr {
	list := loop.Body.Stmts
	if len(list) == 0 || len(list) > 1 && hasComments(list[len(list)-2]) && !ir.IsTrailingNote(list[len(list)-2]) {
		return nil
	}
	do, ok := list[len(list)-1].(*ir.ExprStmt)
	if !ok || len(continuesOf(loop.Label, loop.Body)) > 0 {
		return nil
	}
	return do.X
}

func hasComments(s ir.Stmt) bool {
	note, ok := s.(*ir.Note)
	return ok && len(note.Comments) > 0
}

// maxStartDistance bounds the statements between a counter's first value and its loop.
const maxStartDistance = 4

// findStart looks back for the first value. Only a literal may move past other statements.
func (h *header) findStart(before []ir.Stmt) {
	passed := 0
	for i, s := range slices.Backward(before) {
		v, value := ir.WholeAssignment(s)
		if d, ok := s.(*ir.Declare); ok {
			v, value = d.Var, d.Init
		}
		switch {
		case ir.IsNode[*ir.Note](s):
		case v == h.variable:
			commented := i+1 < len(before) && ir.IsTrailingNote(before[i+1])
			if value != nil && !commented && (passed == 0 || ir.IsLiteral(value)) {
				h.start, h.from = s, value
			}
			return
		case v == nil || passed == maxStartDistance || ir.Mentions(s, h.variable) > 0 || ir.HasNode[*ir.BlockExpr](s):
			return
		default:
			passed++
		}
	}
}

func (c *counters) mayCount(v *ir.Var) bool {
	_, enum := ir.Under(v.Type).(*ir.Enum)
	size := ir.Size(v.Type)
	return v.Storage == ir.Automatic && c.effects.IsPrivate(v) && ir.QualsOf(v.Type) == 0 &&
		ir.IsInteger(v.Type) && !enum && (size == ir.Int.Size || size == ir.Long.Size)
}

// counted gives the statement that replaces the loop s, less its Init, or nil if it does not just count.
func (c *counters) counted(s ir.Stmt) ir.Stmt {
	h := c.loops[s]
	if h == nil {
		return nil
	}
	label, body := ir.LoopOf(s)
	round := &ir.Block{Stmts: slices.Clone(body.Stmts)}
	if ir.IsNode[*ir.While](s) {
		round.Stmts = round.Stmts[:len(round.Stmts)-1]
	}
	stmts := slices.Clip(round.Stmts)
	for _, step := range h.others {
		round.Stmts = append(round.Stmts, ir.Do(step))
	}
	result := &ir.Counted{
		StmtInfo: ir.StmtInfo{Pos: s.Position()}, Label: *label, Var: h.variable, From: h.from, Limit: h.test.Y,
		Body: body, Down: h.down(), Exclusive: h.test.Op == ir.Lt || h.test.Op == ir.Gt,
	}
	if !c.onlyCounts(result, round) {
		return nil
	}
	steps := round.Stmts[len(stmts):]
	body.Stmts = stmts
	if len(steps) > 0 {
		endRound(result.Label, body, steps, false)
	}
	if !h.startsInside(s) || !ir.IsNode[*ir.Declare](h.start) {
		c.giveOwnVariable(result)
	}
	if result.Exclusive && !c.exclusive && mayBeExtreme(result.Limit, result.Down) {
		return build.IfThen(notEmpty(result, h.test.Op), result)
	}
	return result
}

// onlyCounts tells whether loop does what its C did, where round is all that runs between two steps.
func (c *counters) onlyCounts(loop *ir.Counted, round *ir.Block) bool {
	// An inclusive test against the type's last value always holds. Only a counter that wraps may rely on that.
	endless := !loop.Exclusive && (c.wraps || !ir.IsSigned(loop.Var.Type)) && mayBeExtreme(loop.Limit, !loop.Down)
	return !endless && !c.effects.Of(loop.From).Acts() && !c.effects.Of(loop.Limit).Acts() &&
		!ir.HasNode[*ir.BlockExpr](ir.Do(loop.From), ir.Do(loop.Limit)) &&
		!c.effects.Disturbs(round, loop.Limit) && !escape.In(round).Assigned(loop.Var) && !c.entered(round)
}

// notEmpty gives the test that the loop, which compared with op, runs at all.
func notEmpty(loop *ir.Counted, op ir.Op) ir.Expr {
	from, limit := ir.Clone(loop.From), ir.Clone(loop.Limit)
	if ir.IsLiteral(limit) {
		return ir.NewBinary(op, from, limit)
	}
	return ir.NewBinary(map[ir.Op]ir.Op{ir.Lt: ir.Gt, ir.Gt: ir.Lt}[op], limit, from)
}

// mayBeExtreme tells whether x may be the greatest value of its type, or else the least.
func mayBeExtreme(x ir.Expr, greatest bool) bool {
	return holdsExtreme(ranges.Of(x), x.Type(), greatest)
}

func holdsExtreme(values ranges.Interval, t ir.Type, greatest bool) bool {
	all := ranges.OfType(t)
	if greatest {
		return values.High == all.High
	}
	return values.Low == all.Low
}

// entered tells whether a jump from outside leads into body.
func (c *counters) entered(body *ir.Block) bool {
	inside := map[*ir.Label]int{}
	ir.EachNode(func(jump *ir.Goto) { inside[jump.Label]++ }, body)
	entered := holdsCase(body)
	ir.EachNode(func(mark *ir.Mark) {
		entered = entered || mark.Label.AddressTaken || inside[mark.Label] != c.jumps[mark.Label]
	}, body)
	return entered
}

func stepsByOne(post ir.Expr, v *ir.Var, down bool) bool {
	switch step := post.(type) {
	case *ir.IncDec:
		return ir.RefersTo(step.Target, v) && step.Decrement == down
	case *ir.Assign:
		amount, known := ir.ConstInt(step.Value)
		return ir.RefersTo(step.Target, v) && known && amount == 1 &&
			(step.Op == ir.Add && !down || step.Op == ir.Sub && down)
	}
	return false
}

// giveOwnVariable replaces a variable that was declared outside the loop.
func (c *counters) giveOwnVariable(loop *ir.Counted) {
	outer := loop.Var
	own := *outer
	own.SplitFrom = outer
	loop.Var, c.replaced[outer] = &own, true
	ir.EachNode(func(ref *ir.VarRef) {
		if ref.Var == outer {
			ref.Var = &own
		}
	}, loop.Body)
}

// dropReplaced removes the declarations of the counters that no loop needs any more.
func (c *counters) dropReplaced(f *ir.Func) {
	if len(c.replaced) == 0 {
		return
	}
	uses := newScopes(f.Body).uses
	ir.EachList(f.Body, func(list []ir.Stmt) []ir.Stmt {
		for i, s := range list {
			if d, ok := s.(*ir.Declare); ok && c.replaced[d.Var] && uses[d.Var] == 0 &&
				(d.Init == nil || !ir.HasEffects(d.Init)) {
				list[i] = nil
				if i+1 < len(list) && ir.IsTrailingNote(list[i+1]) {
					list[i+1].(*ir.Note).Trailing = i > 0 && list[i-1] != nil &&
						list[i-1].Position().Line() == d.Pos.Line()
				}
			}
		}
		return slices.DeleteFunc(list, func(s ir.Stmt) bool { return s == nil })
	})
}
