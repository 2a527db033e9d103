package pascal

import (
	"xlate/backends"
	"xlate/backends/layout"
	"xlate/semantic/ir"
)

// unit is one Pascal unit.
type unit struct {
	name    string
	rank    int
	header  bool
	written bool
	items   []*item // in the order of the C file
	helpers []*item
}

// The sections that a declaration may stand in. Routines stand in none.
const (
	typeSection      = "type"
	constSection     = "const"
	varSection       = "var"
	threadVarSection = "threadvar"
)

// item is one declaration, or comments that stand alone.
type item struct {
	home        *unit
	name        string
	symbol      ir.Symbol
	section     string
	text        string
	blankBefore bool
	needs       []*item
	pointee     *item    // of a pointer type; it may follow, within the same type section
	uses        []string // the units of the compiler's library that it needs
	public      bool     // it stands in the interface
	isComment   bool

	definition *item  // of a routine's heading
	heading    *item  // of such a definition
	alone      string // the text of a definition whose heading stands nowhere else

	placed, done bool // its placing has begun, and ended
}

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
	if p.item.section != "" {
		p.Indent()
	}
}

// fill gives it the text that print writes.
func (g *project) fill(it *item, print func(p *printer)) *item {
	p := g.printerFor(it)
	print(p)
	it.text = p.String()
	return it
}

func (p *printer) need(it *item) {
	if it != p.item && !p.needed[it] {
		p.needed[it], p.item.needs = true, append(p.item.needs, it)
	}
}

func (p *printer) use(it *item) string {
	p.need(it)
	return it.name
}

// nameOf gives the name of a module-level symbol.
func (p *printer) nameOf(s ir.Symbol) string {
	if member, ok := s.(*ir.Const); ok && member.Enum != nil {
		p.need(p.helpers[member.Enum])
	} else {
		p.need(p.items[s])
	}
	return p.names.Of(s)
}

// commented surrounds what print writes with its comments.
func (p *printer) commented(c *ir.Comments, print func()) {
	comments.Before(p.Writer, *c)
	print()
	comments.After(p.Writer, c.After)
}

func (g *project) makeUnits() {
	g.runtime = &unit{name: runtimeName, header: true}
	g.units = []*unit{g.runtime}
	for _, m := range g.program.Modules {
		u := &unit{name: g.names.Of(m), rank: len(g.units), header: m.Header || m == g.program.System}
		g.units, g.unitOf[m] = append(g.units, u), u
		for s := range m.Symbols {
			g.items[s] = &item{
				home: u, name: g.names.Of(s), symbol: s, section: g.sectionOf(s), public: backends.IsShown(s),
			}
			if enum, ok := s.(*ir.Enum); ok {
				g.helpers[enum] = &item{home: u, section: constSection, public: g.items[s].public}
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
