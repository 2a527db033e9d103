package rust

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/safety"
)

// minRun is the number of unsafe statements in a row that read better in one block than each in its own.
const minRun = 2

func (p *printer) context() safety.Context { return safety.Context{Function: p.function} }

func (p *printer) needsBlock(n ir.Node) bool {
	return p.marksUnsafe && safety.HoldsUnsafe(n, p.context())
}

// marked has spell print n, and puts that in an unsafe block unless blocks round its operands will do.
func (p *printer) marked(n ir.Node, spell func() value) value {
	switch {
	case !p.needsBlock(n):
		return p.withoutBlocks(spell)
	case safety.IsBlock(n, p.context()):
		return p.withoutBlocks(spell).inUnsafeBlock()
	}
	return spell()
}

// markedWhole has spell print something of the parts, in one unsafe block if any of them needs it.
func (p *printer) markedWhole(spell func() value, parts ...ir.Node) value {
	if slices.ContainsFunc(parts, p.needsBlock) {
		return p.withoutBlocks(spell).inUnsafeBlock()
	}
	return spell()
}

func (p *printer) withoutBlocks(spell func() value) value {
	outer := p.marksUnsafe
	p.marksUnsafe = false
	v := spell()
	p.marksUnsafe = outer
	return v
}

// unsafeRun prints the statements at the start of list in one block, if each needs one, and gives their number.
func (p *printer) unsafeRun(list []ir.Stmt) int {
	if !p.marksUnsafe {
		return 0
	}
	// Inside the block, the definitions would go out of scope too soon.
	for _, d := range p.macros.before[list[0]] {
		d.write(p.w)
	}
	delete(p.macros.before, list[0])
	end, weight := 0, 0
	for at := 0; at < len(list) && p.macros.before[list[at]] == nil; {
		length, own := p.unsafeStatement(list[at:])
		switch {
		case length > 0:
			at += length
			end, weight = at, weight+own
		case at == 0 || !isNote(list[at]) || p.macros.invoked[list[at]] != nil:
			at = len(list)
		default:
			at++
			if end == at-1 && ir.IsTrailingNote(list[end]) {
				end = at
			}
		}
	}
	if weight < minRun {
		return 0
	}
	p.marksUnsafe = false
	p.block("unsafe ", list[:end], false)
	p.marksUnsafe = true
	return end
}

// unsafeStatement gives how much of list one statement that is unsafe as a whole takes up, or 0. Its weight is minRun
// if it cannot be the value of a block.
func (p *printer) unsafeStatement(list []ir.Stmt) (length, weight int) {
	if x := p.macros.invoked[list[0]]; x != nil && x.definition.written && len(x.Stmts) <= len(list) {
		if x.Enclosed == nil && slices.ContainsFunc(x.Stmts, func(s ir.Stmt) bool { return p.needsBlock(s) }) {
			return len(x.Stmts), minRun
		}
		return 0, 0
	}
	if ir.IsNode[*ir.Protect](list[0]) {
		return 1, minRun
	}
	do, ok := list[0].(*ir.ExprStmt)
	if !ok {
		return 0, 0
	}
	assign, assigns := do.X.(*ir.Assign)
	switch whole := safety.IsBlock(do.X, p.context()); {
	case whole && !assigns && !ir.HasEffects(do.X):
		return 1, minRun
	case whole || assigns && (safety.IsBlock(ir.WithoutCasts(assign.Value), p.context()) || p.movesPointer(assign)):
		return 1, 1
	}
	return 0, 0
}

// movesPointer tells whether x is `p += n`, of which only the new value needs a block.
func (p *printer) movesPointer(x *ir.Assign) bool {
	return p.marksUnsafe && x.Op != ir.OpNone && safety.IsUnsafe(x, p.context())
}
