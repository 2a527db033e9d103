package ada

import "xlate/semantic/ir"

// aliased holds the components that are declared so, since an access to one is made. Variables go by their facts.
type aliased struct {
	fields   map[*ir.Field]bool
	elements map[*shape]bool // of all arrays of this type
}

// findAliased leaves out what a representation clause places, which may be less aligned than Ada would demand.
func (g *project) findAliased() {
	g.aliased = aliased{fields: map[*ir.Field]bool{}, elements: map[*shape]bool{}}
	if g.program.Kind == ir.Bindings {
		return
	}
	placed := map[*shape]bool{}
	for s := range g.program.Symbols {
		if r, ok := s.(*ir.Record); ok && r.Complete && needsClause(r) {
			ir.ContainsType(r, func(part ir.Type) bool {
				placed[g.shapes.of(part)] = true
				return false
			})
		}
	}
	markElements := func(array ir.Expr) {
		if element := g.shapes.of(ir.Elem(array.Type())); ir.IsArray(array.Type()) && !placed[element] {
			g.aliased.elements[element] = true
		}
	}
	g.program.Walk(func(n ir.Node) {
		switch x := n.(type) {
		case *ir.Decay:
			markElements(x.X)
		case *ir.AddressOf:
			if index, ok := x.X.(*ir.Index); ok {
				markElements(index.X)
			} else if member, ok := x.X.(*ir.Member); ok && !ir.IsArray(member.T) {
				r := member.Field.Record
				g.aliased.fields[member.Field] = !r.Union && !placed[g.shapes.of(r)]
			}
		}
	})
	g.aliased.elements[g.shapes.of(ir.Char)] = true // by the runtime
}

func aliasedIf(condition bool) string {
	if condition {
		return "aliased "
	}
	return ""
}

// accessTo gives an access to the object e, or with first to its first element. As in C, its lifetime is not checked.
func (p *printer) accessTo(e ir.Expr, first bool) value {
	var place value
	if first {
		place = call(p.prefix(e).text, number(0))
	} else {
		place = p.place(e)
	}
	attribute := "'Unrestricted_Access"
	if p.isAliased(e, first) {
		attribute = accessAttribute(e)
	}
	return value{text: place.text + attribute, prec: precName, loose: true}
}

func (p *printer) isAliased(e ir.Expr, first bool) bool {
	if p.program.Kind == ir.Bindings {
		return false
	}
	if first {
		return p.aliased.elements[p.shapes.of(ir.Elem(e.Type()))]
	}
	switch x := e.(type) {
	case *ir.VarRef:
		return x.Var.Storage != ir.Parameter && x.Var.AddressTaken
	case *ir.Member:
		return p.aliased.fields[x.Field]
	case *ir.Index:
		return p.isAliased(x.X, true)
	}
	return false
}

// accessAttribute gives the strictest one for an aliased part of e. The standard ones take no constant, and nothing
// inside a union.
func accessAttribute(e ir.Expr) string {
	switch x := e.(type) {
	case *ir.Member:
		if !x.Field.Record.Union {
			return accessAttribute(x.X)
		}
	case *ir.Index:
		if ir.IsArray(x.X.Type()) {
			return accessAttribute(x.X)
		}
		return "'Access"
	case *ir.Deref:
		return "'Access"
	case *ir.VarRef:
		if isVariable(x) && !isVolatile(x.Var.Type) && x.Var.Storage == ir.Global {
			return "'Access"
		} else if isVariable(x) && !isVolatile(x.Var.Type) {
			return "'Unchecked_Access"
		}
	}
	return "'Unrestricted_Access"
}
