package ada

import (
	"strings"

	"xlate/backends"
	"xlate/backends/layout"
	"xlate/semantic/ir"
	"xlate/semantic/lower/exact"
)

// unit is one package.
type unit struct {
	name    string
	rank    int
	header  bool
	written bool
	hasCode bool
	items   []*item // in the order of the C file
	helpers []*item
	own     map[string]bool // the names that it declares, in lower case
}

// item is one declaration, or comments that stand alone.
type item struct {
	home        *unit
	name        string
	symbol      ir.Symbol
	text        string
	blankBefore bool
	needs       []*item
	operators   kindSet  // the types whose predefined operators it uses
	withs       []string // the units of GNAT's library that it names
	public      bool     // it stands in the specification
	freezes     bool     // the records that it reaches through pointers must be complete before it
	isComment   bool

	completion *item // of an incomplete type, its record; of a subprogram or split variable, its definition
	declares   *item // of such a definition
	// alone is the text of a subprogram's definition where it has no separate declaration.
	alone string
	// inSpecification says that a definition may replace its declaration if all that it needs is at hand there.
	inSpecification bool
	isBody          bool // it is the definition of a subprogram
	placed, done    bool // its placing has begun, and ended
}

// kindSet is a set of basic types; void stands for void_Ptr.
type kindSet uint32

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

// fill gives it the text that print writes.
func (g *project) fill(it *item, print func(p *printer)) {
	p := g.printerFor(it)
	print(p)
	it.text = p.String()
}

// helper gives the item of that key, and prints it on first use.
func (g *project) helper(key any, home *unit, name string, print func(p *printer)) *item {
	if it := g.helpers[key]; it != nil {
		return it
	}
	it := &item{home: home, name: name, freezes: true}
	g.helpers[key] = it
	g.fill(it, print)
	home.helpers = append(home.helpers, it)
	return it
}

func (p *printer) need(it *item) {
	if it != p.item && !p.needed[it] {
		p.needed[it] = true
		p.item.needs = append(p.item.needs, it)
	}
}

// use gives the name of it, as it must be written here.
func (p *printer) use(it *item) string { return p.visible(it, it.name) }

// visible gives a name that it declares, with its package where a use clause would not show it.
func (p *printer) visible(it *item, name string) string {
	p.need(it)
	folded, home := strings.ToLower(name), strings.ToLower(it.home.name)
	if !p.hidden[folded] && (it.home == p.item.home || !p.unitNames[folded]) {
		return name
	}
	if p.hidden[home] || p.item.home.own[home] {
		return "Standard." + it.home.name + "." + name
	}
	return it.home.name + "." + name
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
		p.hidden[strings.ToLower(name)] = true
	}
}

func (p *printer) with(libraryUnit string) { p.item.withs = append(p.item.withs, libraryUnit) }

func (g *project) makeUnits() {
	g.runtime = &unit{name: runtimeName, header: true}
	g.units = []*unit{g.runtime}
	for _, m := range g.program.Modules {
		u := &unit{
			name: g.names.Of(m), rank: len(g.units), header: m.Header || m == g.program.System, own: map[string]bool{},
		}
		g.units, g.unitOf[m] = append(g.units, u), u
		for s := range m.Symbols {
			g.items[s] = &item{
				home: u, name: g.names.Of(s), symbol: s, public: backends.IsShown(s), freezes: backends.IsObject(s),
			}
			u.own[strings.ToLower(g.names.Of(s))] = true
			if enum, ok := s.(*ir.Enum); ok {
				for _, member := range enum.Members {
					u.own[strings.ToLower(g.names.Of(member))] = true
				}
			}
		}
	}
}

// later gives the unit that may name what both declare.
func later(a, b *unit) *unit {
	if a.rank > b.rank {
		return a
	}
	return b
}

// aspects gives the aspect specification that ends a declaration, or nothing.
func aspects(list ...string) string {
	if len(list) == 0 {
		return ""
	}
	return layout.Space + layout.Group("with "+strings.Join(list, ","+layout.Fill))
}
