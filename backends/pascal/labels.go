package pascal

import (
	"slices"

	"xlate/semantic/ir"
)

// In a routine with a label, Free Pascal 3.2.2 means to keep every register variable alive throughout, and so does not
// keep it alive round each loop. But until it has passed the first label or goto, an assignment still moves a variable
// to a new register, and the old one is given away at its last mention, in the middle of a loop. So a routine in which
// a loop comes before the first label starts with a label, and a routine with a label is not inlined into another.

// pinRegisters writes that first label, if the code needs it.
func (p *printer) pinRegisters(code []ir.Stmt) {
	loops, labelled := false, false
	for _, s := range code {
		ir.Walk(s, func(n ir.Node) bool {
			if block, ok := n.(*ir.Block); ok && block.Part {
				return false // a routine of its own
			}
			labelled = labelled || is[*ir.Mark](n)
			loops = loops || !labelled && isLoop(n)
			return !labelled
		})
	}
	if loops && labelled {
		name := p.own.Add(new(ir.Label), "pin_registers")
		p.labels = slices.Insert(p.labels, 0, name)
		p.Line(name + ": ; // without it, fpc -O2 loses variables in a loop before the first label")
	}
}

func isLoop(n ir.Node) bool {
	s, ok := n.(ir.Stmt)
	if !ok {
		return false
	}
	_, body := ir.LoopOf(s)
	return body != nil
}

func hasLabel(f *ir.Func) bool { return f.Body != nil && ir.Contains(f.Body, is[*ir.Mark]) }
