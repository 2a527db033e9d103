package naming

import (
	"slices"

	"xlate/semantic/ir"
)

// block is the locals that one region of a function declares.
type block struct {
	written, invented []Request
	inner             []*block
	start, end        int     // the numbers of its first node and of the one after its last
	counter           *ir.Var // of the Counted that it is
}

// routine is what the naming of locals knows of one body.
type routine struct {
	labels   []Request
	nodes    int
	mentions map[*ir.Var][]int // the numbers of the nodes that name each local, in order
	hasParts bool
}

// mayHide tells whether a local of b may take the name of the outer local v.
func (n *Names) mayHide(f *routine, b *block, v *ir.Var) bool {
	at, _ := slices.BinarySearch(f.mentions[v], b.start)
	if ir.IsStatic(v) || at < len(f.mentions[v]) && f.mentions[v][at] < b.end {
		return false
	}
	return n.options.Shadowing || b.counter != nil && b.counter.SplitFrom == v && !f.hasParts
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
	body := &routine{mentions: map[*ir.Var][]int{}}
	if f.Body != nil {
		ir.Children(f.Body, func(child ir.Node) { n.gather(child, top, body) })
	}
	inUse := func(key any) bool {
		if used.holds(key) || n.options.LocalsKeepClear == nil {
			return used.holds(key)
		}
		v, _ := key.(*ir.Var)
		isRemote := v != nil && v.Module != nil && !v.Module.Header && !v.System && !n.reached[f.Module][v.Module]
		return !isRemote && n.options.LocalsKeepClear(key.(ir.Symbol))
	}
	module := n.modules[f.Module]
	written := module.Child(inUse)
	n.claimBlocks(module, top, written, func(b *block) ([]Request, func(any) bool) {
		return b.written, func(key any) bool {
			if s, ok := key.(ir.Symbol); ok && n.options.Qualifies && s != ir.Symbol(f) && isQualifiable(s) {
				return false
			}
			v, local := key.(*ir.Var)
			return inUse(key) && (!local || b == top || !n.mayHide(body, b, v))
		}
	})
	all := written.Child(inUse)
	n.claimBlocks(written, top, all, func(b *block) ([]Request, func(any) bool) { return b.invented, inUse })
	if n.options.Spaces != OneSpace {
		all = &Scope{rules: all.rules, reserved: all.reserved}
	}
	n.claim(all, body.labels)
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

func (n *Names) gather(node ir.Node, b *block, f *routine) {
	var label *ir.Label
	opens := false
	f.nodes++
	ir.NamedVars(node, func(v *ir.Var) { f.mentions[v] = append(f.mentions[v], f.nodes) })
	switch x := node.(type) {
	case *ir.Declare:
		n.declare(b, x.Var)
	case *ir.Mark:
		label = x.Label
	case *ir.Protect:
		f.mentions[x.Status] = append(f.mentions[x.Status], f.nodes)
	case *ir.Block:
		label, opens, f.hasParts = x.Label, true, f.hasParts || x.Part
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
		f.labels = append(f.labels, n.request(label))
	}
	if opens && n.options.BlockScopes {
		inner := &block{start: f.nodes}
		b.inner = append(b.inner, inner)
		b = inner
	}
	if loop, ok := node.(*ir.Counted); ok {
		n.declare(b, loop.Var)
		b.counter = loop.Var
	}
	first := len(b.inner)
	ir.Children(node, func(child ir.Node) { n.gather(child, b, f) })
	b.end = f.nodes + 1
	if ir.IsNode[*ir.BlockExpr](node) && len(b.inner) > first {
		b.inner[first].end = b.end // its value sees the locals of its body
	}
}

// claimBlocks names the chosen locals of b and of the blocks inside it, and reserves their names in given.
// chosen also tells which outer names they must not hide.
func (n *Names) claimBlocks(outer *Scope, b *block, given *Scope, chosen func(*block) ([]Request, func(any) bool)) {
	if requests, inUse := chosen(b); len(requests) > 0 {
		outer = outer.Child(inUse)
		n.claim(outer, requests)
		for _, r := range requests {
			if name := n.names[r.Key]; len(given.owners[given.fold(name)]) == 0 {
				given.Reserve(name)
			}
		}
	}
	for _, inner := range b.inner {
		n.claimBlocks(outer, inner, given, chosen)
	}
}
