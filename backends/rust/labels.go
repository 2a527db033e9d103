package rust

import (
	"slices"
	"strconv"

	"xlate/semantic/ir"
)

// nameLabels names the loops and blocks that some exit must name, and notes the exits that need not.
func (p *printer) nameLabels(root *ir.Block) {
	p.labels, p.bareExits = map[*ir.Label]string{}, map[ir.Stmt]bool{}
	needed := map[*ir.Label]bool{}
	var find func(n ir.Node, innermost *ir.Label)
	find = func(n ir.Node, innermost *ir.Label) {
		var body *ir.Block
		switch x := n.(type) {
		case *ir.Break:
			p.bareExits[x], needed[x.Label] = x.Label == innermost, needed[x.Label] || x.Label != innermost
		case *ir.Continue:
			p.bareExits[x], needed[x.Label] = x.Label == innermost, needed[x.Label] || x.Label != innermost
		case *ir.While:
			body = x.Body
		case *ir.Counted:
			body = x.Body
		case *ir.Block, *ir.Match:
			if label := ir.LabelOf(x.(ir.Stmt)); label != nil && label.Uses > 0 {
				innermost = nil
			}
		}
		ir.Children(n, func(child ir.Node) {
			switch {
			case body == nil:
				find(child, innermost)
			case child == body:
				find(child, ir.LabelOf(n.(ir.Stmt)))
			default:
				find(child, nil)
			}
		})
	}
	find(root, nil)
	var enclosing []string
	var name func(n ir.Node)
	name = func(n ir.Node) {
		if s, ok := n.(ir.Stmt); ok && needed[ir.LabelOf(s)] {
			wish := p.labelWish(s)
			text := wish
			for i := 2; slices.Contains(enclosing, text); i++ {
				text = wish + "_" + strconv.Itoa(i)
			}
			p.labels[ir.LabelOf(s)], enclosing = text, append(enclosing, text)
			defer func() { enclosing = enclosing[:len(enclosing)-1] }()
		}
		ir.Children(n, name)
	}
	name(root)
}

func (p *printer) labelWish(s ir.Stmt) string {
	if name := p.names.Of(ir.LabelOf(s)); name != "" {
		return "'" + name
	}
	switch s.(type) {
	case *ir.Match:
		return "'switch"
	case *ir.Block:
		return "'block"
	}
	return "'outer"
}
