package rust

import (
	"maps"
	"slices"
	"strings"

	"xlate/backends/rust/tidy"
	"xlate/semantic/ir"
)

// item is one declaration as it was printed. Who names it is known only when all modules are, and that decides its
// visibility and the lints that it must allow.
type item struct {
	symbol   ir.Symbol // nil for what stands between declarations
	line     int       // of its heading, which starts with "pub "; 0 if it has none
	start    int       // the line of its first comment
	preface  string    // the macros that it is the first to use
	epilogue string    // what other modules have called for
	end      int       // the line after its last
	// shows holds what its type or signature names, and uses all that it names.
	shows, uses map[ir.Symbol]bool
	lints       map[string]bool

	public, used bool
	dead         bool // nothing uses it but others that are dead
}

// beginItem ends the item before. What is named or needs a lint from here on counts for s.
func (p *printer) beginItem(s ir.Symbol) {
	if p.current != nil {
		p.current.end = p.w.Lines() + 1
	}
	p.current = &item{symbol: s, uses: map[ir.Symbol]bool{}, lints: map[string]bool{}}
	p.current.shows, p.lints, p.items = p.current.uses, p.current.lints, append(p.items, p.current)
}

// visibility starts the heading of the current item, which must be the next line. Each is public at first.
func (p *printer) visibility() string {
	p.current.line = p.w.Mark()
	return "pub "
}

// isOffered tells whether something other than the crate's own modules uses s.
func (c *crate) isOffered(s ir.Symbol) bool {
	if f, ok := s.(*ir.Func); ok && (c.program.IsMain(f) || runsUnasked(f)) {
		return true
	}
	info := s.Info()
	inHeader := info.Module != nil && info.Module.Header
	if member, ok := s.(*ir.Const); ok && member.Enum != nil {
		inHeader = member.Enum.Module.Header
	}
	return c.program.Kind == ir.Bindings || c.program.Kind == ir.Library && inHeader || isExported(s)
}

func isExported(s ir.Symbol) bool {
	switch x := s.(type) {
	case *ir.Var:
		return x.Exported && x.Defined
	case *ir.Func:
		return x.Exported && x.Defined
	}
	return false
}

// itemGraph finds an item by its symbol.
type itemGraph map[ir.Symbol]*item

// linkItems finds the items that must stay public, and those that nothing uses.
func (c *crate) linkItems(printers []*printer) {
	graph, named := itemGraph{}, map[ir.Symbol]bool{}
	var all []*item
	for _, p := range printers {
		all = append(all, p.items...)
	}
	for _, it := range all {
		graph[it.symbol] = it
		for s := range it.uses {
			named[s] = named[s] || s != it.symbol
		}
	}
	for _, it := range all {
		if it.symbol == nil || c.isOffered(it.symbol) {
			graph.use(it)
		}
		if it.symbol != nil && (it.line == 0 || c.isOffered(it.symbol)) {
			graph.publish(it)
		}
	}
	for _, p := range printers {
		for _, symbols := range p.imported {
			for s := range symbols {
				graph.publish(graph[s])
			}
		}
	}
	// To rustc, an item that may be dead keeps alive all that it uses.
	for _, inCycle := range []bool{false, true} {
		for _, it := range all {
			if !it.used && it.line > 0 && (inCycle || !named[it.symbol]) {
				it.dead = true
				graph.use(it)
			}
		}
	}
}

func (g itemGraph) publish(it *item) {
	if it == nil || it.public {
		return
	}
	it.public = true
	for s := range it.shows {
		if asType(s) != nil {
			g.publish(g[s])
		}
	}
}

func (g itemGraph) use(it *item) {
	if it == nil || it.used {
		return
	}
	it.used = true
	for s := range it.uses {
		g.use(g[s])
	}
}

// maxUnusedItems is the number of a header's declarations that each get an allow of their own if they are not used.
const maxUnusedItems = 3

// finishModule settles the items, puts the imports above them and tidies the whole.
func (p *printer) finishModule() {
	lines := strings.SplitAfter(p.w.String(), "\n")
	unused := slices.DeleteFunc(slices.Clone(p.items), func(it *item) bool { return !it.dead })
	var lints []string
	if (p.module.Header || p.module == p.program.System) && len(unused) > maxUnusedItems {
		lints, unused = append(lints, "dead_code"), nil
	}
	if p.options.NativeNames && p.module == p.program.System {
		lints = append(lints, casingLints...)
	}
	for _, it := range unused {
		it.lints["dead_code"] = true
	}
	for _, it := range p.items {
		if it.line > 0 {
			p.allowCasing(it)
			it.settle(lines)
		}
	}
	text := p.heading(lints)
	starts, line := make([]int, len(lines)), strings.Count(text, "\n")+1
	for i := range lines {
		starts[i], line = line, line+strings.Count(lines[i], "\n")
	}
	text += strings.Join(lines, "")
	if strings.TrimSpace(text) == "" {
		return
	}
	var moved func(int) int
	p.text, moved = tidy.Format(text, p.options.LineWidth)
	for i := range p.places {
		p.places[i].Line = moved(starts[p.places[i].Line-1])
	}
}

// settle edits the lines of it.
func (it *item) settle(lines []string) {
	own := lines[it.line-1 : it.line]
	if _, isRecord := it.symbol.(*ir.Record); isRecord {
		own = lines[it.line-1 : it.end-1]
	}
	for i, line := range own {
		if rest, isPublic := strings.CutPrefix(strings.TrimLeft(line, " "), "pub "); isPublic && !it.public {
			own[i] = indentOf(line) + rest
		}
	}
	lines[it.end-2] += it.epilogue
	if it.preface != "" {
		lines[it.start-2] += it.preface
	}
	if len(it.lints) > 0 {
		own[0] = indentOf(own[0]) + "#[" + allow(slices.Sorted(maps.Keys(it.lints))) + "]\n" + own[0]
	}
}

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " "))] }

func allow(lints []string) string { return "allow(" + strings.Join(lints, ", ") + ")" }
