package cfg

import (
	"fmt"
	"slices"

	"xlate/semantic/ir"
)

type builder struct {
	structural bool
	current    *Block
	exit       *place
	marks      map[*ir.Label]*place
	ends       map[*ir.Label]*place // where a Break leads
	rounds     map[*ir.Label]*place // where a Continue leads
	jumps      []jump
	computed   *Block // leads to every label whose address is taken
	choice     *choice
	cleanups   []*ir.Var // the variables in scope that have one, outermost first

	jumpsBack bool     // the function has a call that returns twice, or a Protect
	returns   []*Block // those that start with such a call
	abandoned *Block   // the end of the innermost Protect

	// Room for what is still to be made, since a graph has very many small parts.
	blocks slab[Block]
	edges  slab[Edge]
	ways   slab[[2]*Edge]
	nodes  []ir.Node // ends with those of the block that got the last one
	filled *Block    // that block
}

// slab hands out zero values, which it allocates many at a time.
type slab[T any] struct {
	free []T
	made int
}

func (s *slab[T]) next() *T {
	if len(s.free) == 0 {
		s.free = make([]T, min(4+s.made/2, 256))
		s.made += len(s.free)
	}
	first := &s.free[0]
	s.free = s.free[1:]
	return first
}

// place is where jumps lead.
type place struct {
	*Block
	cleanups []*ir.Var
}

// jump waits until it is known which variables are in scope where it leads.
type jump struct {
	from place
	to   *place
}

// choice is the Switch being built.
type choice struct {
	test      *Block
	tag       ir.Expr
	cases     []*ir.Case
	otherwise *Block
}

func build(f *ir.Func, structural bool) *Graph {
	b := &builder{
		structural: structural, exit: &place{Block: &Block{}}, computed: &Block{},
		marks: map[*ir.Label]*place{}, ends: map[*ir.Label]*place{}, rounds: map[*ir.Label]*place{},
		jumpsBack: ir.Contains(f.Body, func(n ir.Node) bool { return ReturnsTwice(n) || ir.IsNode[*ir.Protect](n) }),
	}
	g := &Graph{Func: f, Entry: &Block{}, Exit: b.exit.Block}
	b.current = g.Entry
	b.stmt(f.Body)
	b.link(g.Exit)
	for _, j := range b.jumps {
		b.current, b.cleanups = j.from.Block, j.from.cleanups
		b.leaveScopes(j.to.cleanups)
		b.link(j.to.Block)
	}
	b.addSecondReturns()
	g.order()
	return g
}

func (b *builder) connect(from, to *Block, kind Kind) *Edge {
	e := b.edges.next()
	e.From, e.To, e.Kind = from, to, kind
	if from.Out == nil {
		from.Out = b.ways.next()[:0]
	}
	from.Out = append(from.Out, e)
	return e
}

func (b *builder) link(to *Block) { b.connect(b.current, to, Always) }

// start goes on in a block to which the current one does not lead.
func (b *builder) start(block *Block) {
	b.current = block
	if b.abandoned != nil {
		b.connect(block, b.abandoned, LongJump)
	}
}

// enter goes on in a block to which the current one leads.
func (b *builder) enter(block *Block) {
	b.link(block)
	b.start(block)
}

func (b *builder) add(n ir.Node) {
	block, count := b.current, len(b.current.Nodes)
	if count > 0 && block != b.filled {
		block.Nodes = append(block.Nodes, n)
		return
	}
	if len(b.nodes) == cap(b.nodes) {
		b.nodes = append(make([]ir.Node, 0, max(2*count, min(2*cap(b.nodes), 1024), 16)), block.Nodes...)
	}
	b.nodes, b.filled = append(b.nodes, n), block
	block.Nodes = slices.Clip(b.nodes[len(b.nodes)-count-1:])
}

// target makes a place for the Breaks or Continues that name label, which may be nil.
func (b *builder) target(places map[*ir.Label]*place, label *ir.Label) *Block {
	block := b.blocks.next()
	if label != nil {
		places[label] = &place{block, b.cleanups}
	}
	return block
}

func (b *builder) mark(label *ir.Label) *place {
	if b.marks[label] == nil {
		b.marks[label] = &place{Block: b.blocks.next()}
	}
	return b.marks[label]
}

func (b *builder) jump(to *place) {
	b.jumps = append(b.jumps, jump{place{b.current, b.cleanups}, to})
	b.current = b.blocks.next()
}

// leaveScopes calls the cleanups of the variables that do not stay.
func (b *builder) leaveScopes(staying []*ir.Var) {
	for _, v := range slices.Backward(b.cleanups) {
		if !slices.Contains(staying, v) {
			b.expr(ir.NewCall(v.Pos, v.Cleanup, ir.NewAddress(ir.Ref(v.Pos, v))))
		}
	}
	b.cleanups = staying
}

func (b *builder) stmts(list []ir.Stmt) {
	for _, s := range list {
		b.stmt(s)
	}
}

func (b *builder) stmt(s ir.Stmt) {
	switch s := s.(type) {
	case *ir.Note:
	case *ir.MacroStmt:
		b.stmts(s.Body)
	case *ir.ExprStmt:
		b.expr(s.X)
	case *ir.Declare:
		b.declare(s)
	case *ir.Block:
		b.block(s, nil)
	case *ir.If:
		b.ifStmt(s)
	case *ir.While:
		b.loop(s.Label, s.Cond, s.Body, nil)
	case *ir.For:
		outer := b.cleanups
		b.stmts(s.Init)
		b.loop(s.Label, s.Cond, s.Body, s.Post)
		b.leaveScopes(outer)
	case *ir.DoWhile:
		b.doWhile(s)
	case *ir.Counted:
		b.counted(s)
	case *ir.Switch:
		b.switchStmt(s)
	case *ir.Case:
		b.caseLabel(s)
	case *ir.Match:
		b.match(s)
	case *ir.Protect:
		b.protect(s)
	default:
		b.jumpOrOperation(s)
	}
}

func (b *builder) jumpOrOperation(s ir.Stmt) {
	switch s := s.(type) {
	case *ir.Mark:
		b.mark(s.Label).cleanups = b.cleanups
		b.enter(b.mark(s.Label).Block)
		if s.Label.AddressTaken {
			b.connect(b.computed, b.current, Always)
		}
	case *ir.Goto:
		b.jump(b.mark(s.Label))
	case *ir.Break:
		b.jump(b.ends[s.Label])
	case *ir.Continue:
		b.jump(b.rounds[s.Label])
	case *ir.ComputedGoto:
		b.expr(s.X)
		b.link(b.computed)
		b.current = b.blocks.next()
	case *ir.Return:
		b.expr(s.Value)
		b.add(s)
		b.jump(b.exit)
	default:
		b.children(s)
		b.add(s)
	}
}

// children evaluates all the expressions below n.
func (b *builder) children(n ir.Node) {
	ir.Children(n, func(child ir.Node) {
		switch x := child.(type) {
		case ir.Expr:
			b.expr(x)
		case ir.Stmt:
			panic(fmt.Sprintf("cfg: how control passes through a %T is not known", n))
		default:
			b.children(child)
		}
	})
}

func (b *builder) declare(s *ir.Declare) {
	if s.Var.Storage != ir.StaticLocal {
		b.expr(s.Init)
	}
	b.add(s)
	if s.Var.Cleanup != nil {
		b.cleanups = append(slices.Clip(b.cleanups), s.Var)
	}
}

// block runs s, and then evaluates value, which may be nil, in its scope.
func (b *builder) block(s *ir.Block, value ir.Expr) {
	var end *Block
	if s.Label != nil {
		end = b.target(b.ends, s.Label)
	}
	outer := b.cleanups
	b.stmts(s.Stmts)
	b.expr(value)
	b.leaveScopes(outer)
	if end != nil {
		b.enter(end)
	}
}

func (b *builder) ifStmt(s *ir.If) {
	then, otherwise := b.blocks.next(), b.blocks.next()
	b.test(s.Cond, then, otherwise)
	b.start(then)
	b.stmt(s.Then)
	if s.Else == nil {
		b.enter(otherwise)
		return
	}
	end := b.blocks.next()
	b.link(end)
	b.start(otherwise)
	b.stmt(s.Else)
	b.enter(end)
}

func (b *builder) loop(label *ir.Label, cond ir.Expr, body *ir.Block, post ir.Expr) {
	head, next, end := b.blocks.next(), b.target(b.rounds, label), b.target(b.ends, label)
	b.enter(head)
	if cond != nil {
		round := b.blocks.next()
		b.test(cond, round, end)
		b.start(round)
	}
	b.stmt(body)
	b.enter(next)
	b.expr(post)
	b.link(head)
	b.start(end)
}

func (b *builder) doWhile(s *ir.DoWhile) {
	head, next, end := b.blocks.next(), b.target(b.rounds, s.Label), b.target(b.ends, s.Label)
	b.enter(head)
	b.stmt(s.Body)
	b.enter(next)
	b.test(s.Cond, head, end)
	b.start(end)
}

func (b *builder) counted(s *ir.Counted) {
	head, end := b.target(b.rounds, s.Label), b.target(b.ends, s.Label)
	b.expr(s.From)
	b.expr(s.Limit)
	b.enter(head)
	b.enter(b.blocks.next())
	b.connect(head, end, Always)
	b.add(s)
	b.stmt(s.Body)
	b.link(head)
	b.start(end)
}

func (b *builder) switchStmt(s *ir.Switch) {
	b.expr(s.Tag)
	end, outer := b.target(b.ends, s.Label), b.choice
	c := &choice{test: b.current, tag: s.Tag, otherwise: end}
	b.choice, b.current = c, b.blocks.next()
	b.stmt(s.Body)
	b.enter(end)
	b.lead(c, c.otherwise, Default, c.cases)
	b.choice = outer
}

func (b *builder) caseLabel(s *ir.Case) {
	b.enter(b.blocks.next())
	if s.Low == nil {
		b.choice.otherwise = b.current
		return
	}
	b.choice.cases = append(b.choice.cases, s)
	b.lead(b.choice, b.current, Case, []*ir.Case{s})
}

func (b *builder) lead(c *choice, to *Block, kind Kind, cases []*ir.Case) {
	e := b.connect(c.test, to, kind)
	e.Cond, e.Cases = c.tag, cases
}

func (b *builder) match(s *ir.Match) {
	b.expr(s.Tag)
	end := b.target(b.ends, s.Label)
	c := &choice{test: b.current, tag: s.Tag, otherwise: end}
	for _, arm := range s.Arms {
		b.start(b.blocks.next())
		if arm.Default {
			c.otherwise = b.current
		} else {
			b.lead(c, b.current, Case, arm.Cases)
			c.cases = append(c.cases, arm.Cases...)
		}
		b.stmt(arm.Body)
		b.link(end)
	}
	if c.otherwise != end || !ir.CoversEnum(s) {
		b.lead(c, c.otherwise, Default, c.cases)
	}
	b.start(end)
}

func (b *builder) protect(s *ir.Protect) {
	b.expr(s.Buffer)
	outer, end := b.abandoned, b.blocks.next()
	b.abandoned = end
	b.enter(b.blocks.next())
	b.enter(b.blocks.next())
	b.stmt(s.Body)
	b.abandoned = outer
	b.enter(end)
	b.enter(b.blocks.next()) // a jump to an outer buffer leaves before Status is set
	b.add(s)
}

// addSecondReturns lets everything that can follow a call which returns twice lead back to it.
func (b *builder) addSecondReturns() {
	if b.returns == nil {
		return
	}
	landing, seen := b.blocks.next(), map[*Block]bool{b.exit.Block: true}
	for queue := slices.Clone(b.returns); len(queue) > 0; queue = queue[1:] {
		if block := queue[0]; !seen[block] {
			seen[block] = true
			for _, e := range block.Out {
				queue = append(queue, e.To)
			}
			b.connect(block, landing, LongJump)
		}
	}
	for _, block := range b.returns {
		b.connect(landing, block, Always)
	}
}
