package pascal

import (
	"strings"

	"xlate/backends"
	"xlate/backends/decls"
	"xlate/backends/layout"
	"xlate/naming"
	"xlate/semantic/ir"
)

type (
	unit = decls.Unit
	item = decls.Item
)

// The sections that a declaration may stand in. Routines stand in none.
const (
	typeSection      = "type"
	constSection     = "const"
	varSection       = "var"
	threadVarSection = "threadvar"
)

// printer writes one item.
type printer struct {
	*project
	*layout.Writer
	item   *item
	needed map[*item]bool
	hint   string // the name after which a procedure type is named
	*routine
}

const indentation = 2

var comments = backends.Comments{Opener: "// "}

func (g *project) printerFor(it *item) *printer {
	p := &printer{project: g, item: it, needed: map[*item]bool{}}
	p.restart()
	return p
}

// restart gives p an empty page.
func (p *printer) restart() {
	p.Writer = layout.NewWriter(indentation, p.options.LineWidth)
	if p.item.Section != "" {
		p.Indent()
	}
}

// fill gives it the text that write writes.
func (g *project) fill(it *item, write func(p *printer)) *item {
	p := g.printerFor(it)
	write(p)
	it.Text = p.String()
	return it
}

func (p *printer) need(it *item) {
	if it != p.item && !p.needed[it] {
		p.needed[it], p.item.Needs = true, append(p.item.Needs, it)
	}
}

func (p *printer) use(it *item) string {
	p.need(it)
	return it.Name
}

// nameOf gives the name of a module-level symbol, with its unit where a local hides it.
func (p *printer) nameOf(s ir.Symbol) string {
	it, name := p.items[s], p.names.Of(s)
	if member, ok := s.(*ir.Const); ok && member.Enum != nil {
		it = p.helpers[member.Enum]
	}
	p.need(it)
	if _, isType := s.(ir.Type); !isType && p.routine != nil && p.hidden[naming.Folded(name)] {
		return it.Home.Name + "." + name
	}
	return name
}

// commented surrounds what write writes with its comments.
func (p *printer) commented(c *ir.Comments, write func()) {
	comments.Before(p.Writer, *c)
	write()
	comments.After(p.Writer, c.After)
}

func (g *project) makeUnits() {
	g.runtime = &unit{Name: strings.ToLower(naming.UnitName(g.program, runtimeName)), Header: true}
	g.units = []*unit{g.runtime}
	for _, m := range g.program.Modules {
		u := &unit{Name: g.names.Of(m), Rank: len(g.units), Header: m.Header || m == g.program.System}
		g.units, g.unitOf[m] = append(g.units, u), u
		for s := range m.Symbols {
			g.items[s] = &item{
				Home: u, Name: g.names.Of(s), Symbol: s, Section: g.sectionOf(s), Public: backends.IsShown(s),
			}
			if enum, ok := s.(*ir.Enum); ok && enum.Closed {
				g.helpers[enum] = g.items[s]
			} else if ok {
				g.helpers[enum] = &item{Home: u, Section: constSection, Public: g.items[s].Public}
			}
		}
	}
}

func (g *project) sectionOf(s ir.Symbol) string {
	switch x := s.(type) {
	case *ir.Func:
		return ""
	case *ir.Const:
		return constSection
	case *ir.Var:
		switch {
		case startsPerThread(x):
			return ""
		case x.ThreadLocal:
			return threadVarSection
		case x.Init != nil && !x.Assigned && !x.Exported && !g.split[x] &&
			(!x.AddressTaken || ir.QualsOf(x.Type) == ir.QualConst):
			return constSection
		}
		return varSection
	}
	return typeSection
}
