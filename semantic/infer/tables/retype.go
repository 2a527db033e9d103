package tables

import (
	"slices"

	"xlate/semantic/ir"
)

// leastWorth makes up for the types that a table needs declared.
const leastWorth = 2

type retyper struct {
	types  map[ir.Symbol]ir.Type
	direct map[ir.Expr]bool // the elements that lie in their table
}

func (r retyper) consider(group []*slot, worth int) {
	if worth < leastWorth {
		return
	}
	length := lengthFor(group)
	for _, each := range group {
		old := *typeOf(each.symbol)
		r.types[each.symbol] = ir.Qualify(ir.PointerTo(&ir.Array{Elem: ir.Elem(old), Len: length}), ir.QualsOf(old))
		for _, a := range each.accesses {
			r.direct[a.place] = a.length > 0 && a.length <= length
		}
	}
}

func (r retyper) apply(p *ir.Program) {
	if len(r.types) == 0 {
		return
	}
	for symbol, t := range r.types {
		*typeOf(symbol) = t
	}
	for f := range p.Funcs {
		if slices.ContainsFunc(f.Params, func(v *ir.Var) bool { return r.types[v] != nil }) {
			sig := *f.Type
			sig.Params = slices.Clone(sig.Params)
			for i, v := range f.Params {
				sig.Params[i].Type = ir.Unqualified(v.Type)
			}
			f.Type = &sig
		}
	}
	p.Rewrite(r.rewrite)
	p.Walk(func(n ir.Node) { eachStore(n, r.convert) })
	for s := range p.Symbols {
		if v, ok := s.(*ir.Var); ok {
			r.convert(v, &v.Init)
		}
	}
}

func (r retyper) convert(to ir.Symbol, value *ir.Expr) {
	if t := r.types[to]; t != nil && *value != nil {
		*value = ir.Convert(ir.WithoutPointerCasts(*value), t)
	}
}

// tableIn gives the table that e casts back to a plain pointer, or nil.
func (r retyper) tableIn(e ir.Expr) ir.Expr {
	if cast, ok := e.(*ir.Cast); ok && r.types[symbolIn(cast.X)] != nil && ir.IsDataPointer(cast.T) &&
		ir.QualsOf(ir.Elem(cast.T))&ir.QualVolatile == 0 &&
		ir.Identical(ir.Elem(cast.T), ir.Elem(ir.Elem(cast.X.Type()))) {
		return cast.X
	}
	return nil
}

// rewrite casts each mention of a table back to the type that it had, and drops that cast where it is not needed.
func (r retyper) rewrite(e ir.Expr) ir.Expr {
	switch x := e.(type) {
	case *ir.FuncRef:
		x.T = x.Func.Type
	case *ir.VarRef, *ir.Member:
		if t := r.types[symbolIn(e)]; t != nil {
			old := e.Type()
			e.Info().T = ir.Qualify(t, ir.QualsOf(old))
			return &ir.Cast{ExprInfo: ir.At(e.Position(), ir.Unqualified(old)), X: e, Implicit: true}
		}
	case *ir.Index, *ir.Deref:
		pointer, at := elementOf(e)
		if table := r.tableIn(pointer); table != nil && (r.direct[e] || at == nil || ir.IsZero(at)) {
			if at == nil {
				at = ir.NewInt(e.Position(), ir.Int, 0)
			}
			return &ir.Index{ExprInfo: *e.Info(), X: ir.NewDeref(table), At: at}
		}
	case *ir.Cast:
		if table := r.tableIn(x.X); table != nil {
			x.X = table
		}
	case *ir.Binary:
		if table := r.tableIn(x.X); table != nil && ir.IsNode[*ir.Null](x.Y) {
			x.X, x.Y = table, ir.ZeroOf(x.Pos, table.Type())
		}
	case *ir.Assign:
		if table := r.tableIn(x.Target); table != nil {
			x.Target, x.T = table, ir.Unqualified(table.Type())
		}
	}
	return e
}
