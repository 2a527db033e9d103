// Package symtab collates the units of a program into one symbol per entity and one module per own file.
package symtab

import (
	"cmp"
	"slices"

	"xlate/semantic/ir"
	"xlate/support/diag"
	"xlate/support/source"
)

// entity is one unit's module-level symbol.
type entity struct {
	symbol ir.Symbol
	unit   *ir.Unit
	home   *ir.Decl // the Decl that defines it, else its first
	class  *class
}

// class is a set of entities that become one symbol.
type class struct {
	members []*entity // the first one survives
}

type linker struct {
	units   []*ir.Unit
	definer Definer // nil if all units share one name space
	diags   *diag.List
	program *ir.Program

	entities []*entity // in reading order, unit by unit
	entityOf map[ir.Symbol]*entity
	own      map[*source.File]bool
	// survivor maps each symbol that is merged away, fields and enumerators included, to the one that stays.
	survivor map[ir.Symbol]ir.Symbol

	usedBounds      map[*ir.Array]bool
	usedInvocations map[*ir.Invocation]bool
}

// Link joins units into a program, as ir.Program describes, and consumes them. A name that is defined twice is
// an error; the program is whole all the same, and has both definitions.
func Link(units []*ir.Unit, diags *diag.List) *ir.Program { return LinkBuild(units, nil, diags) }

// Definer gives the unit whose definition an external symbol of a unit stands for, or nil if it is an import.
type Definer func(*ir.Unit, ir.Symbol) *ir.Unit

// LinkBuild is Link for the units of several programs and libraries, in which one name may mean different things.
func LinkBuild(units []*ir.Unit, definer Definer, diags *diag.List) *ir.Program {
	l := &linker{
		units: slices.Clone(units), definer: definer, diags: diags, program: &ir.Program{},
		entityOf: map[ir.Symbol]*entity{}, own: map[*source.File]bool{}, survivor: map[ir.Symbol]ir.Symbol{},
		usedBounds: map[*ir.Array]bool{}, usedInvocations: map[*ir.Invocation]bool{},
	}
	slices.SortStableFunc(l.units, func(a, b *ir.Unit) int { return cmp.Compare(a.Main.Abs, b.Main.Abs) })
	l.collect()
	l.mergeMacros()
	l.linkExternals()
	l.mergeAlike()
	l.chooseSurvivors()
	l.redirectAll()
	l.gatherLoose()
	l.gatherInvocations()
	l.buildModules()
	l.pruneSystem()
	nameAnonymous(l.program)
	l.settleKind()
	return l.program
}

func (l *linker) collect() {
	for _, unit := range l.units {
		l.own[unit.Main] = true
		for _, file := range unit.Own {
			l.own[file] = true
		}
		for _, d := range unit.Decls {
			if _, macro := d.Symbol.(*ir.Macro); macro || d.Symbol == nil {
				continue
			}
			if e := l.entityOf[d.Symbol]; e == nil {
				e = &entity{symbol: d.Symbol, unit: unit, home: d}
				l.entityOf[d.Symbol], l.entities = e, append(l.entities, e)
			} else if d.Defines && !e.home.Defines {
				e.home = d
			}
		}
	}
}

func (c *class) add(e *entity) {
	e.class, c.members = c, append(c.members, e)
}

// group gives the class that is filed under key, and makes it if there is none.
func group[K comparable](classes map[K]*class, key K) *class {
	if classes[key] == nil {
		classes[key] = &class{}
	}
	return classes[key]
}

// promote makes the first of the members that rank highest the one that survives.
func (c *class) promote(rank func(*entity) int) {
	slices.SortStableFunc(c.members, func(a, b *entity) int { return cmp.Compare(rank(b), rank(a)) })
}

func (l *linker) chooseSurvivors() {
	for _, e := range l.entities {
		kept := e.class.members[0].symbol
		if kept == e.symbol {
			continue
		}
		l.survivor[e.symbol] = kept
		switch s := e.symbol.(type) {
		case *ir.Record:
			for i, field := range s.Fields {
				l.survivor[field] = kept.(*ir.Record).Fields[i]
			}
		case *ir.Enum:
			for i, member := range s.Members {
				l.survivor[member] = kept.(*ir.Enum).Members[i]
			}
		}
	}
}

func (l *linker) survivorOf(s ir.Symbol) ir.Symbol {
	if kept := l.survivor[s]; kept != nil {
		return kept
	}
	return s
}

func (l *linker) settleKind() {
	p := l.program
	for f := range p.Funcs {
		if p.Main == nil && isMain(f) {
			p.Main = f
		}
	}
	switch {
	case p.Main != nil:
		p.Kind = ir.Executable
	case slices.ContainsFunc(l.units, func(u *ir.Unit) bool { return !u.Header }):
		p.Kind = ir.Library
	default:
		p.Kind = ir.Bindings
	}
	if p.Kind == ir.Library || p.Kind == ir.Executable && l.usesForeignCode() {
		ExportDefinitions(p)
	}
}
