package lower

import (
	"slices"

	"xlate/semantic/ir"
)

// typeMap replaces types wherever they occur within others. It does not look inside named types.
type typeMap struct {
	replace func(ir.Type) ir.Type // gives nil to look further down
}

func (m typeMap) of(t ir.Type) ir.Type {
	if replaced := m.replace(t); replaced != nil {
		return replaced
	}
	switch x := t.(type) {
	case *ir.Pointer:
		if elem := m.of(x.Elem); elem != x.Elem {
			return ir.PointerTo(elem)
		}
	case *ir.Qualified:
		if inner := m.of(x.Type); inner != x.Type {
			return ir.Qualify(inner, x.Quals)
		}
	case *ir.Array:
		if elem := m.of(x.Elem); elem != x.Elem {
			return &ir.Array{Elem: elem, Len: x.Len, LenVar: x.LenVar}
		}
	case *ir.Signature:
		changed := *x
		changed.Result, changed.Params = m.of(x.Result), slices.Clone(x.Params)
		for i, p := range x.Params {
			changed.Params[i].Type = m.of(p.Type)
		}
		if changed.Result != x.Result || !slices.Equal(changed.Params, x.Params) {
			return &changed
		}
	}
	return t
}

// node replaces the types that n itself mentions.
func (m typeMap) node(n ir.Node) { ir.Refs{Type: m.of}.Edit(n) }

// declarations replaces the types in the declaration of s, but not those in its body or initialiser.
func (m typeMap) declarations(s ir.Symbol) {
	switch x := s.(type) {
	case *ir.Var:
		x.Type = m.of(x.Type)
	case *ir.Const:
		x.Type = m.of(x.Type)
	case *ir.Typedef:
		x.Type = m.of(x.Type)
	case *ir.Record:
		for _, f := range x.Fields {
			f.Type = m.of(f.Type)
		}
	case *ir.Func:
		x.Type = m.of(x.Type).(*ir.Signature)
		for _, p := range x.Params {
			p.Type = m.of(p.Type)
		}
	}
}
