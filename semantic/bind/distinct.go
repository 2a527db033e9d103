package bind

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
)

// A distinct type stands only where no code meets it: in the heads of imported functions, on members that no code
// names, and on its own constants. Code that the header holds goes on with plain values, and with plain twins of those
// functions.

// slot is a parameter or, at -1, the result of a function.
type slot struct {
	function *ir.Func
	param    int
}

func (s slot) typ() *ir.Type {
	if s.param < 0 {
		return &s.function.Type.Result
	}
	return &s.function.Type.Params[s.param].Type
}

// number gives the type that the slot holds or points to.
func (s slot) number() ir.Type {
	if t := *s.typ(); ir.IsPointer(t) {
		return ir.Elem(t)
	}
	return *s.typ()
}

func (b *binder) retype(slots []slot, distinct *ir.Typedef) {
	twins := map[*ir.Func]*ir.Func{}
	for _, s := range slots {
		if f := s.function; twins[f] == nil {
			twin, signature := *f, *f.Type
			twin.Name, twin.Invented, twin.Yields, twin.Overloads = f.Name+"_plain", true, true, nil
			signature.Params = slices.Clone(signature.Params)
			twins[f], f.Type = &twin, &signature
		}
		if t := *s.typ(); ir.IsPointer(t) {
			*s.typ() = ir.PointerTo(ir.Qualify(distinct, ir.QualsOf(ir.Elem(t))))
		} else {
			*s.typ() = distinct
		}
	}
	needed := map[ir.Symbol]*ir.Func{}
	b.rewrite(func(e ir.Expr) ir.Expr {
		if ref, ok := e.(*ir.FuncRef); ok && twins[ref.Func] != nil {
			needed[ref.Func], ref.Func = twins[ref.Func], twins[ref.Func]
		}
		return e
	})
	for _, m := range b.program.Modules {
		var decls []*ir.Decl
		for _, d := range m.Decls {
			decls = append(decls, d)
			if twin := needed[d.Symbol]; twin != nil && d.Defines {
				decls = append(decls, build.Beside(d, twin))
			}
		}
		m.Decls = decls
	}
}

// distinguishSizes puts the target's own size_t where it can stand.
func (b *binder) distinguishSizes() {
	size := &ir.Typedef{SymbolInfo: ir.SymbolInfo{Name: "size_t", System: true}, Type: ir.SizeType, Distinct: ir.Extent}
	named := map[ir.Symbol]bool{}
	for s := range b.program.Symbols {
		ir.SymbolUses(s, func(used ir.Symbol) { named[used] = true })
	}
	var slots []slot
	for s := range b.declared {
		switch x := s.(type) {
		case *ir.Func:
			for i := -1; i < len(x.Type.Params) && x.Body == nil && !x.Invented; i++ {
				if isSize(slot{x, i}.number()) {
					slots = append(slots, slot{x, i})
				}
			}
		case *ir.Record:
			for _, f := range x.Fields {
				if isSize(f.Type) && !f.BitField && !named[f] {
					f.Type = ir.Qualify(size, ir.QualsOf(f.Type))
				}
			}
		}
	}
	b.retype(slots, size)
	for s := range b.program.System.Symbols {
		if s.Info().Name == size.Name {
			s.Info().Name = "plain_size_t"
		}
	}
	b.program.System.Add(size)
}

func isSize(t ir.Type) bool {
	switch x := t.(type) {
	case *ir.Qualified:
		return isSize(x.Type)
	case *ir.Typedef:
		return x.Name == "size_t" || isSize(x.Type)
	}
	return false
}
