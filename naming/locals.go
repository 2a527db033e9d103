package naming

import "xlate/semantic/ir"

// block is the locals that one region of a function declares.
type block struct {
	written, invented []Request
	inner             []*block
}

// nameLocals names the parameters, locals and labels of f. The names that the C gave come first, so that no
// temporary of an outer block displaces one.
func (n *Names) nameLocals(f *ir.Func) {
	if f.Body == nil && len(f.Params) == 0 {
		return
	}
	used := n.uses[f]
	used[f] = true
	top := &block{}
	for _, p := range f.Params {
		n.declare(top, p)
		used[p] = true
	}
	var labels []Request
	if f.Body != nil {
		ir.Children(f.Body, func(child ir.Node) { n.gather(child, top, &labels) })
	}
	inUse := func(key any) bool {
		return used.holds(key) || n.options.LocalsKeepClear != nil && n.options.LocalsKeepClear(key.(ir.Symbol))
	}
	module := n.modules[f.Module]
	written := module.Child(inUse)
	n.claimBlocks(module, top, inUse, written, func(b *block) []Request { return b.written })
	all := written.Child(inUse)
	n.claimBlocks(written, top, inUse, all, func(b *block) []Request { return b.invented })
	if n.options.Spaces != OneSpace {
		all = &Scope{rules: all.rules, reserved: all.reserved}
	}
	n.claim(all, labels)
}

func (n *Names) declare(b *block, v *ir.Var) {
	r := n.request(v)
	if r.Name == "" {
		r = Request{Key: v, Name: "arg"}
	}
	if r.Priority == 0 {
		b.invented = append(b.invented, r)
		return
	}
	// Among locals the first keeps its spelling, so that an edit further down renames nothing.
	r.Priority &^= rankWritten - 1
	b.written = append(b.written, r)
}

func (n *Names) gather(node ir.Node, b *block, labels *[]Request) {
	var label *ir.Label
	opens := false
	switch x := node.(type) {
	case *ir.Declare:
		n.declare(b, x.Var)
	case *ir.Mark:
		label = x.Label
	case *ir.Block:
		label, opens = x.Label, true
	case *ir.For:
		label, opens = x.Label, true
	case *ir.Counted:
		label, opens = x.Label, true
	case *ir.While:
		label = x.Label
	case *ir.DoWhile:
		label = x.Label
	case *ir.Switch:
		label = x.Label
	case *ir.Match:
		label = x.Label
	}
	if label != nil && label.Name != "" {
		*labels = append(*labels, n.request(label))
	}
	if opens && n.options.BlockScopes {
		inner := &block{}
		b.inner = append(b.inner, inner)
		b = inner
	}
	if loop, ok := node.(*ir.Counted); ok {
		n.declare(b, loop.Var)
	}
	ir.Children(node, func(child ir.Node) { n.gather(child, b, labels) })
}

// claimBlocks names the chosen locals of b and of the blocks inside it, and reserves their names in given.
func (n *Names) claimBlocks(outer *Scope, b *block, inUse func(any) bool, given *Scope, chosen func(*block) []Request) {
	if requests := chosen(b); len(requests) > 0 {
		outer = outer.Child(inUse)
		n.claim(outer, requests)
		for _, r := range requests {
			if name := n.names[r.Key]; len(given.owners[given.fold(name)]) == 0 {
				given.Reserve(name)
			}
		}
	}
	for _, inner := range b.inner {
		n.claimBlocks(outer, inner, inUse, given, chosen)
	}
}
