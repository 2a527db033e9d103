package c

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/support/source"
)

// file is one output file.
type file struct {
	module *ir.Module // nil for one that xlate adds
	name   string     // of one that xlate adds
	path   string
	scope  *scope // the one that it opens, or is a part of
	sites  []*item
}

// scope is a source file, or a header that can be included anywhere, together with its parts: the headers that
// only make sense at the one place where it includes them.
type scope struct {
	file   *file
	header bool
	rank   int
	items  []*item // as the source had them

	placed   []*item
	added    []*item // includes that the source did not have
	reach    map[*scope]bool
	headers  map[*source.File]bool // the system headers reached
	original map[*source.File]bool // those that it reaches without added includes
	spelled  map[string]bool       // the system headers that it or an own header names
	declared map[ir.Symbol]bool
	users    int // how many source files reach it
}

// item is a declaration, an #include or comments, at the top level of a file.
type item struct {
	pos      source.Pos
	comments ir.Comments
	symbol   ir.Symbol
	defines  bool        // it is more than a prototype, an extern declaration or a tag
	typedef  *ir.Typedef // declared together with the record or enum
	system   string      // the name between the brackets of an #include
	header   *source.File
	include  *file
	closes   *file // the end of a part
	owner    *file // the one source file that may compile it

	origin, home *scope
	text         string
	uses
	progress progress
	waiting  []*item // for this one
}

// symbols lists the names that the item declares.
func (it *item) symbols() []ir.Symbol {
	if it.symbol == nil || it.text == "" {
		return nil
	}
	all := []ir.Symbol{it.symbol}
	if it.typedef != nil {
		all = append(all, it.typedef)
	}
	if enum, ok := it.symbol.(*ir.Enum); ok {
		for _, member := range enum.Members {
			all = append(all, member)
		}
	}
	return all
}

// floats tells whether the item had no place as a declaration in the source.
func (it *item) floats() bool {
	if it.symbol == nil || !it.defines {
		return false
	}
	info := it.symbol.Info()
	_, isType := it.symbol.(ir.Type)
	return info.Origin != nil || info.System || info.Invented && !isType || it.home != it.origin
}

func (g *project) newScope(f *file, header bool) *scope {
	f.scope = &scope{file: f, header: header}
	g.files, g.scopes = append(g.files, f), append(g.scopes, f.scope)
	return f.scope
}

func (g *project) makeItems() {
	g.support = g.newScope(&file{name: g.options.Name + "_support.h"}, true)
	g.shared = g.newScope(&file{name: g.options.Name + "_shared.h"}, true)
	bySource := map[*source.File]*file{}
	for _, m := range g.program.Modules {
		if m.File != nil {
			bySource[m.File] = g.newScope(&file{module: m}, m.Header).file
		}
	}
	if len(g.scopes) == 3 {
		g.support = g.scopes[2]
	}
	for _, m := range g.program.Macros {
		if m.Pos.File == nil && g.invoked[m] {
			g.add(g.support, &item{symbol: m, defines: true})
		}
	}
	for _, m := range g.program.Modules {
		home := g.support
		if m.File != nil {
			home = bySource[m.File].scope
		}
		for _, d := range m.Decls {
			g.addDecl(home, m, d, bySource)
		}
	}
	for r, field := range g.nested {
		for g.nested[field.Record] != nil {
			field = g.nested[field.Record]
		}
		g.definers[r] = g.definers[field.Record]
	}
}

func (g *project) addDecl(home *scope, m *ir.Module, d *ir.Decl, bySource map[*source.File]*file) {
	it := &item{pos: d.Pos, comments: d.Comments, symbol: d.Symbol, defines: d.Defines && hasDefinition(d.Symbol)}
	if r, ok := d.Symbol.(*ir.Record); ok && (g.nested[r] != nil || ir.IsVaList(r)) {
		it.symbol = nil
	}
	if isSpelledInPlace(d.Symbol) {
		it.symbol = nil
	}
	if it.symbol != nil && (g.system.declares(it.symbol) ||
		m == g.program.System && (!it.defines || isBuiltinType(it.symbol))) {
		it.symbol = nil
	}
	if it.symbol == nil && (m.File == nil || d.Include == nil && len(d.Comments.Before)+len(d.Comments.After) == 0) {
		return
	}
	if include := d.Include; include != nil {
		if included := bySource[include.File]; included != nil && included.scope.header {
			it.include, included.sites = included, append(included.sites, it)
		} else if !include.Own && g.system.included {
			it.system, it.header = g.system.Spellings[include.File], include.File
		}
	}
	if t, ok := it.symbol.(*ir.Typedef); ok && it.defines && g.joinsLast(home, t, d) {
		return
	}
	if it.symbol != nil && it.defines && isUnique(it.symbol) {
		it.owner = bySource[g.options.Owners[it.symbol]]
		if it.owner != nil && !home.header {
			home = it.owner.scope
		}
	}
	g.add(home, it)
}

func (g *project) add(home *scope, it *item) {
	it.origin, it.home = home, home
	home.items, g.items = append(home.items, it), append(g.items, it)
	if it.symbol == nil || !it.defines {
		return
	}
	g.definers[it.symbol] = it
}

// joinsLast makes "typedef struct x {...} x" of a record and the typedef that it was lifted out of.
func (g *project) joinsLast(home *scope, t *ir.Typedef, d *ir.Decl) bool {
	if len(home.items) == 0 || t.Align != 0 || t.Origin != nil {
		return false
	}
	last := home.items[len(home.items)-1]
	named, ok := t.Type.(ir.Symbol)
	if _, typedef := named.(*ir.Typedef); !ok || typedef || last.symbol != named || !last.defines ||
		last.typedef != nil {
		return false
	}
	if pos := named.Info().Pos; pos.File != d.Pos.File || pos.Off < d.Pos.Off && !isAnonymous(named) {
		return false
	}
	last.typedef, g.definers[t] = t, last
	last.comments = ir.Comments{
		Before:      slices.Concat(last.comments.Before, d.Comments.Before),
		After:       slices.Concat(last.comments.After, d.Comments.After),
		BlankBefore: last.comments.BlankBefore || d.Comments.BlankBefore,
	}
	return true
}

func isAnonymous(s ir.Symbol) bool {
	switch x := s.(type) {
	case *ir.Record:
		return x.Anonymous
	case *ir.Enum:
		return x.Anonymous
	}
	return false
}

func hasDefinition(s ir.Symbol) bool {
	switch x := s.(type) {
	case *ir.Func:
		return x.Body != nil || x.Stub != nil || x.AliasOf != nil
	case *ir.Var:
		return x.Defined || !x.External
	case *ir.Record:
		return x.Complete
	}
	return s != nil
}

// isUnique tells whether a definition must be compiled exactly once.
func isUnique(s ir.Symbol) bool {
	f, ok := s.(*ir.Func)
	return ir.LinkageOrNone(s).External || ir.LinkageOrNone(s).Section != "" || ok && f.Constructor+f.Destructor > 0
}

// findNested picks the anonymous records that can stay inside the declaration of their one field.
func (g *project) findNested() {
	g.nested = map[*ir.Record]*ir.Field{}
	fields := map[*ir.Record]int{}
	for s := range g.program.Symbols {
		outer, ok := s.(*ir.Record)
		if !ok || g.system.declares(outer) {
			continue
		}
		for _, f := range outer.Fields {
			inner, ok := specifierOf(f.Type).(*ir.Record)
			if !ok || !inner.Anonymous || !inner.Invented || !inner.Complete || g.tagged[inner] ||
				inner.Module != outer.Module {
				continue
			}
			fields[inner]++
			if fields[inner] == 1 && inner.Pack == outer.Pack {
				g.nested[inner] = f
			} else {
				delete(g.nested, inner)
			}
		}
	}
}

// printItems prints the definitions. Enums and macros come last, as their text depends on how they were used.
func (g *project) printItems() {
	each := func(phase int, visit func(*item)) {
		for _, it := range g.items {
			if it.symbol != nil && it.defines && phaseOf(it.symbol) == phase {
				visit(it)
			}
		}
	}
	write := func(it *item) { g.print(it, nil) }
	restore := func(it *item) { (&printer{project: g, uses: it.uses, noted: map[need]bool{}}).finish(it) }
	each(0, write)
	each(1, write)
	g.restores = true // marks have had the first say on each macro's body
	each(0, restore)
	each(1, restore)
	each(2, write)
	g.definesSettled = true
	each(2, write) // a body may have restored a macro that stands before it
}

func phaseOf(s ir.Symbol) int {
	switch s.(type) {
	case *ir.Enum:
		return 1
	case *ir.Macro:
		return 2
	}
	return 0
}
