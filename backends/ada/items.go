package ada

import (
	"slices"
	"strings"

	"xlate/backends"
	"xlate/backends/decls"
	"xlate/backends/layout"
	"xlate/naming"
	"xlate/semantic/ir"
	"xlate/semantic/lower/exact"
)

type (
	unit = decls.Unit // a package
	item = decls.Item
)

// printer writes one item.
type printer struct {
	*project
	*layout.Writer
	item   *item
	needed map[*item]bool
	hidden map[string]bool // the names that parameters, locals or fields take, in lower case
	mode   exact.Demand
	*routine
}

const indentation = 3

func (g *project) printerFor(it *item) *printer {
	return &printer{project: g, Writer: g.newWriter(), item: it, needed: map[*item]bool{}, hidden: map[string]bool{}}
}

// newWriter gives a writer for what stands directly in a package.
func (g *project) newWriter() *layout.Writer {
	w := layout.NewWriter(indentation, g.options.LineWidth)
	w.Indent()
	return w
}

// fill gives it the text that write writes.
func (g *project) fill(it *item, write func(p *printer)) {
	p := g.printerFor(it)
	write(p)
	it.Text = p.String()
}

// helper gives the item of that key, and prints it on first use.
func (g *project) helper(key any, home *unit, name string, write func(p *printer)) *item {
	if it := g.helpers[key]; it != nil {
		return it
	}
	it := &item{Home: home, Name: name, Freezes: true}
	g.helpers[key] = it
	g.fill(it, write)
	home.Helpers = append(home.Helpers, it)
	return it
}

// mention notes that the item needs it, and its package's with clause.
func (p *printer) mention(it *item) {
	if it != p.item && !p.needed[it] {
		p.needed[it] = true
		p.item.Needs = append(p.item.Needs, it)
	}
}

// need is mention for what a use clause must also make visible.
func (p *printer) need(it *item) {
	p.mention(it)
	p.useClause(it.Home.Name)
}

func (p *printer) useClause(name string) {
	if !slices.Contains(p.item.Visible, name) {
		p.item.Visible = append(p.item.Visible, name)
	}
}

// use gives the name of it, as it must be written here.
func (p *printer) use(it *item) string { return p.visible(it, it.Name) }

// visible gives a name that it declares, with its package where a use clause would not show it.
func (p *printer) visible(it *item, name string) string {
	p.mention(it)
	folded, home := naming.Folded(name), strings.ToLower(it.Home.Name)
	// Where GNAT inlines a body, a package of the same name hides all of its overloads but one.
	hidesPackage := it.Home == p.item.Home && !p.overloaded[it]
	if !p.hidden[folded] && (hidesPackage || !p.unitNames[folded]) {
		p.useClause(it.Home.Name)
		return name
	}
	if p.hidden[home] || p.ownNames[p.item.Home][home] {
		return "Standard." + it.Home.Name + "." + name
	}
	return it.Home.Name + "." + name
}

// nameOf gives the name of a module-level symbol.
func (p *printer) nameOf(s ir.Symbol) string {
	if member, ok := s.(*ir.Const); ok && member.Enum != nil {
		if p.items[member.Enum] == p.item {
			return p.names.Of(s)
		}
		return p.visible(p.items[member.Enum], p.names.Of(s))
	}
	return p.use(p.items[s])
}

func (p *printer) hide(names ...string) {
	for _, name := range names {
		p.hidden[naming.Folded(name)] = true
	}
}

func (p *printer) with(libraryUnit string) { p.item.Imports = append(p.item.Imports, libraryUnit) }

func (g *project) makeUnits() {
	g.runtime = &unit{Name: capitalised(naming.UnitName(g.program, runtimeName)), Header: true}
	g.unitNames[strings.ToLower(g.runtime.Name)] = true
	g.units = []*unit{g.runtime}
	for _, m := range g.program.Modules {
		u := &unit{
			Name: g.names.Of(m), Rank: len(g.units), Header: m.Header || m == g.program.System,
		}
		g.units, g.unitOf[m] = append(g.units, u), u
		own := map[string]bool{}
		g.ownNames[u] = own
		for s := range m.Symbols {
			g.items[s] = &item{
				Home: u, Name: g.names.Of(s), Symbol: s, Public: backends.IsShown(s), Freezes: backends.IsObject(s),
			}
			own[naming.Folded(g.names.Of(s))] = true
			if f, ok := s.(*ir.Func); ok && len(f.Overloads) > 0 {
				g.overloaded[g.items[s]] = true
			}
			if enum, ok := s.(*ir.Enum); ok {
				for _, member := range enum.Members {
					own[naming.Folded(g.names.Of(member))] = true
				}
			}
		}
	}
}

// aspects gives the aspect specification that ends a declaration, or nothing.
func aspects(list ...string) string {
	if len(list) == 0 {
		return ""
	}
	return layout.Space + layout.Group("with "+strings.Join(list, ","+layout.Fill))
}
