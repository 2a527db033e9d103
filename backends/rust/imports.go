package rust

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"xlate/backends/layout"
	"xlate/naming"
	"xlate/semantic/ir"
)

// imports writes those of the standard library, and then those of the crate.
func (p *printer) imports(w *layout.Writer) {
	grouped := map[string][]string{}
	for path := range p.paths {
		cut := strings.LastIndex(path, "::")
		grouped[path[:cut]] = append(grouped[path[:cut]], path[cut+len("::"):])
	}
	if runtime := p.runtimePath(); p.paths[runtime] {
		grouped[runtime] = append(grouped[runtime], "self")
		delete(grouped, strings.TrimSuffix(runtime, "::"+runtimeModule))
	}
	for m, symbols := range p.imported {
		grouped[p.crateOf(m.Part)+"::"+p.names.Of(m)] = p.importedNames(m, symbols)
	}
	paths := slices.SortedFunc(maps.Keys(grouped), compareImports)
	for _, ofCrate := range []bool{false, true} {
		w.Blank()
		for _, from := range paths {
			if strings.HasPrefix(from, "crate::") == ofCrate {
				w.Line("use " + useTree(from, grouped[from]) + ";")
			}
		}
	}
}

// importedNames gives a glob where a name would also bring in what an item of this module hides.
func (p *printer) importedNames(from *ir.Module, symbols map[ir.Symbol]bool) (names []string) {
	for s := range symbols {
		name := p.names.Of(s)
		if p.homonyms[from][naming.Plain(name)] && slices.ContainsFunc(p.items,
			func(it *item) bool { return naming.Plain(p.names.Of(it.symbol)) == naming.Plain(name) }) {
			return []string{"*"}
		}
		names = append(names, name)
	}
	return names
}

// findHomonyms finds the names that several items of one module have.
func (c *crate) findHomonyms() {
	c.homonyms = map[*ir.Module]map[string]bool{}
	for _, m := range c.program.Modules {
		repeated := map[string]bool{}
		for s := range m.Symbols {
			if name := naming.Plain(c.names.Of(s)); !isTransparent(s) {
				_, seen := repeated[name]
				repeated[name] = seen
			}
		}
		c.homonyms[m] = repeated
	}
}

func useTree(from string, names []string) string {
	names = slices.Compact(slices.SortedFunc(slices.Values(names), compareImports))
	switch {
	case len(names) > 1:
		return from + "::" + layout.ListComma("{", names, "}")
	case names[0] == "self":
		return from
	}
	return from + "::" + names[0]
}

// nameParts cuts a path into underscores, numbers, words and "::".
func nameParts(parts []string, path string) []string {
	isDigit := func(r rune) bool { return r >= '0' && r <= '9' }
	for path != "" {
		var end int
		switch {
		case path[0] == '_':
			end = 1
		case path[0] == ':':
			end = len("::")
		case isDigit(rune(path[0])):
			end = strings.IndexFunc(path, func(r rune) bool { return !isDigit(r) })
		default:
			end = strings.IndexFunc(path, func(r rune) bool { return isDigit(r) || r == '_' || r == ':' })
		}
		if end < 0 {
			end = len(path)
		}
		parts, path = append(parts, path[:end]), path[end:]
	}
	return parts
}

// compareImports orders names as rustfmt does: self first, an underscore before all else, and numbers by value.
func compareImports(a, b string) int {
	rank := func(part string) int { return slices.Index([]string{"_", "::"}, part) }
	if (a == "self") != (b == "self") {
		return map[bool]int{true: -1, false: 1}[a == "self"]
	}
	var room [2][16]string
	order := slices.CompareFunc(nameParts(room[0][:0], a), nameParts(room[1][:0], b), func(x, y string) int {
		if x[0] <= '9' && y[0] <= '9' {
			x, y = strings.TrimLeft(x, "0"), strings.TrimLeft(y, "0")
			return cmp.Or(cmp.Compare(len(x), len(y)), cmp.Compare(x, y))
		}
		return cmp.Or(cmp.Compare(rank(y), rank(x)), cmp.Compare(x, y))
	})
	return cmp.Or(order, cmp.Compare(a, b))
}
