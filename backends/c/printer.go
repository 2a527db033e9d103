package c

import (
	"slices"
	"strings"

	"xlate/backends/layout"
	"xlate/naming"
	"xlate/semantic/ir"
)

const indentWidth = 4

// need is a symbol that some text mentions.
type need struct {
	symbol   ir.Symbol
	complete bool // of a record: its size or members count
}

// uses is what the text of an item asks of the text before it.
type uses struct {
	needs []need
	wants []string     // standard headers
	tags  []*ir.Record // it declares these, by mentioning them at file scope
}

// printer prints one item.
type printer struct {
	*project
	uses
	w     *layout.Writer
	noted map[need]bool
	// available, if set, tells which types the text may name. The others are spelled out.
	available func(ir.Symbol) bool
	inner     bool // inside a function or a parameter list, where a new tag would be local
	constant  bool // where C demands a constant
	muted     bool // the text is not going to be used

	function     *ir.Func
	initialising *ir.Var
	locals       *naming.Scope
	targets      []*jumpTarget
	frames       []*frame
	expanded     map[ir.Node]bool
}

func (g *project) print(it *item, available func(ir.Symbol) bool) {
	defer ir.Blame(it.symbol.Info().Pos)
	p := &printer{
		project: g, w: layout.NewWriter(indentWidth, g.options.LineWidth), noted: map[need]bool{}, available: available,
	}
	if it.defines {
		p.definition(it)
	} else {
		p.declaration(it.symbol)
	}
	it.text = strings.TrimSuffix(p.w.String(), "\n")
	p.finish(it)
}

// finish puts the invocations back that only the text shows, and hands over what the text needs.
func (p *printer) finish(it *item) {
	if origin := it.symbol.Info().Origin; origin != nil {
		it.text = p.restored(it.text, origin, nil)
	} else if _, isMacro := it.symbol.(*ir.Macro); !isMacro {
		it.text = p.restored(it.text, it.pos, nil)
	}
	it.uses = p.uses
}

func (p *printer) need(n need) {
	if p.noted[n] || p.muted || isSpelledInPlace(n.symbol) {
		return
	}
	p.noted[n] = true
	if p.system.declares(n.symbol) {
		if header := standardHeader(n.symbol); header != "" {
			p.want(header)
			return
		}
	}
	p.needs = append(p.needs, n)
}

func (p *printer) want(header string) {
	if !p.muted && !slices.Contains(p.wants, header) {
		p.wants = append(p.wants, header)
	}
}

// use names a module-level symbol.
func (p *printer) use(s ir.Symbol) string {
	p.need(need{symbol: s})
	return p.nameOf(s)
}

// standard gives a name from a standard header, or other if the program has taken any of that header's names.
func (p *printer) standard(header, name, other string) string {
	if !p.usable[header] {
		return other
	}
	p.want(header)
	return name
}

// complete notes that the text needs the size of t.
func (p *printer) complete(t ir.Type) {
	for ir.IsArray(t) {
		t = ir.Elem(t)
	}
	if r := ir.RecordOf(t); r != nil && r.Complete && !ir.IsVaList(r) {
		p.need(need{r, true})
	}
}

// set changes a flag of the printer until the function that it returns is called.
func set(flag *bool, value bool) (restore func()) {
	old := *flag
	*flag = value
	return func() { *flag = old }
}

// invent names a variable or label that only the printed function has.
func (p *printer) invent(wish string) string {
	if p.locals == nil {
		p.locals = p.table.Scope()
	}
	return p.locals.Add(new(int), wish)
}
