// Package modules holds the pass that frees the interfaces of modules from cycles.
package modules

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/lower/pass"
	"xlate/support/graph"
	"xlate/support/source"
)

// UntangleInterfaces puts the modules, and the declarations of each, after those that they need. Where modules need
// each other, the types and constants that stand in the way move to a new module:
//
//	a.h: struct b; void f(struct b *);        b_types: struct b { size n; }, size
//	     typedef long size;              =>   a:       f
//	b.h: struct b { size n; };                b:
func UntangleInterfaces(l *pass.Lowering) {
	p := l.Program
	forgetMeasuredVariables(p)
	p.Modules = inIncludeOrder(p)
	moveNeeds(p.Modules, p.System, neededByOthers([]*ir.Module{p.System}, p.Modules[1:]))
	var ordered []*ir.Module
	for _, cycle := range graph.Components(p.Modules, moduleNeeds) {
		if len(cycle) > 1 {
			moved := neededByOthers(cycle, cycle)
			shared := &ir.Module{Name: firstOwner(cycle, moved).Name + "_types", Header: true}
			moveNeeds(cycle, shared, moved)
			ordered = append(ordered, shared)
		}
		ordered = append(ordered, cycle...)
	}
	p.Modules = ordered
	for _, m := range p.Modules {
		orderDecls(m)
	}
}

// forgetMeasuredVariables makes bounds and constants measure types, so that none depends on a variable.
func forgetMeasuredVariables(p *ir.Program) {
	forget := func(n ir.Node) bool {
		if size, ok := n.(*ir.SizeOf); ok {
			size.Operand = nil
		}
		return true
	}
	for _, array := range p.Bounds {
		if array.LenExpr != nil {
			ir.Walk(array.LenExpr, forget)
		}
	}
	for s := range p.Symbols {
		if !isObject(s) {
			for root := range ir.Roots(s) {
				ir.Walk(root, forget)
			}
		}
	}
}

func isObject(s ir.Symbol) bool { return ir.LinkageOf(s) != nil }

// inIncludeOrder gives the system module, then the headers, each after those that it includes, then the sources.
func inIncludeOrder(p *ir.Program) []*ir.Module {
	byFile := map[*source.File]*ir.Module{}
	for _, m := range p.Modules {
		byFile[m.File] = m
	}
	included := func(m *ir.Module) (modules []*ir.Module) {
		for _, d := range m.Decls {
			if d.Include != nil && d.Include.File != nil && byFile[d.Include.File] != nil {
				modules = append(modules, byFile[d.Include.File])
			}
		}
		return modules
	}
	all := graph.Order(p.Modules, included)
	isSource := func(m *ir.Module) bool { return !m.Header && m != p.System }
	sources := slices.DeleteFunc(slices.Clone(all), func(m *ir.Module) bool { return !isSource(m) })
	return append(slices.DeleteFunc(all, isSource), sources...)
}

// interfaceNeeds calls need for each type and constant that the declaration of s mentions, leaving out a body or an
// initialiser. nameOnly says that it may be a record that is completed later.
func interfaceNeeds(s ir.Symbol, need func(s ir.Symbol, nameOnly bool)) {
	use := func(s ir.Symbol, nameOnly bool) {
		s = ir.Declarer(s)
		if typedef, ok := s.(*ir.Typedef); ok && ir.RecordOf(typedef) != nil && !nameOnly {
			need(ir.RecordOf(typedef), false)
		}
		if _, record := s.(*ir.Record); !isObject(s) && s.Info().Module != nil {
			need(s, nameOnly && record)
		}
	}
	switch x := s.(type) {
	case *ir.Var:
		ir.TypeUses(x.Type, use)
	case *ir.Func:
		ir.TypeUses(x.Type, use)
	case *ir.Typedef:
		ir.TypeUses(ir.PointerTo(x.Type), use)
	case *ir.Record:
		for _, f := range x.Fields {
			ir.TypeUses(f.Type, use)
		}
	default:
		ir.SymbolUses(s, func(s ir.Symbol) { use(s, false) })
	}
}

func moduleNeeds(m *ir.Module) (modules []*ir.Module) {
	for s := range m.Symbols {
		interfaceNeeds(s, func(needed ir.Symbol, _ bool) {
			if home := needed.Info().Module; !slices.Contains(modules, home) {
				modules = append(modules, home)
			}
		})
	}
	return modules
}

// neededByOthers gives the symbols of owners that one of users needs although it does not come after their module,
// with all that those need from owners in turn.
func neededByOthers(users, owners []*ir.Module) map[ir.Symbol]bool {
	needed, owns := map[ir.Symbol]bool{}, map[*ir.Module]bool{}
	for _, m := range owners {
		owns[m] = true
	}
	var reach func(s ir.Symbol, _ bool)
	reach = func(s ir.Symbol, _ bool) {
		if !needed[s] && owns[s.Info().Module] {
			needed[s] = true
			interfaceNeeds(s, reach)
		}
	}
	earlier := map[*ir.Module]bool{}
	for _, m := range users {
		earlier[m] = true
		for s := range m.Symbols {
			interfaceNeeds(s, func(s ir.Symbol, _ bool) {
				if !earlier[s.Info().Module] {
					reach(s, false)
				}
			})
		}
	}
	return needed
}

// firstOwner gives the first module that loses a symbol.
func firstOwner(modules []*ir.Module, moved map[ir.Symbol]bool) *ir.Module {
	return modules[slices.IndexFunc(modules, func(m *ir.Module) bool {
		return slices.ContainsFunc(m.Decls, func(d *ir.Decl) bool { return d.Defines && moved[d.Symbol] })
	})]
}

// moveNeeds moves the definitions of the given symbols, with their comments, to home.
func moveNeeds(modules []*ir.Module, home *ir.Module, moved map[ir.Symbol]bool) {
	for _, m := range modules {
		if m == home {
			continue
		}
		m.Decls = slices.DeleteFunc(m.Decls, func(d *ir.Decl) bool {
			// A typedef that only names its record goes with it.
			alias, _ := d.Symbol.(*ir.Typedef)
			if !d.Defines || !moved[d.Symbol] &&
				(alias == nil || !alias.NamesItsType() || !moved[alias.Type.(ir.Symbol)]) {
				return false
			}
			home.Decls, d.Symbol.Info().Module = append(home.Decls, d), home
			if enum, ok := d.Symbol.(*ir.Enum); ok {
				for _, member := range enum.Members {
					member.Module = home
				}
			}
			return true
		})
	}
}

// orderDecls moves each type and constant up to the first declaration that needs it.
func orderDecls(m *ir.Module) {
	definitions := map[ir.Symbol]*ir.Decl{}
	for _, d := range m.Decls {
		if d.Defines && d.Symbol != nil {
			definitions[d.Symbol] = d
		}
	}
	m.Decls = graph.Order(m.Decls, func(d *ir.Decl) (needed []*ir.Decl) {
		if d.Defines && d.Symbol != nil {
			interfaceNeeds(d.Symbol, func(s ir.Symbol, nameOnly bool) {
				if definitions[s] != nil && !nameOnly {
					needed = append(needed, definitions[s])
				}
			})
		}
		return needed
	})
}
