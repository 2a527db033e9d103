package rust

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"xlate/backends/layout"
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
	counts := map[string]int{}
	for s := range from.Symbols {
		if !isTransparent(s) {
			counts[p.names.Of(s)]++
		}
	}
	for s := range symbols {
		name := p.names.Of(s)
		if counts[name] > 1 && slices.ContainsFunc(p.items,
			func(it *item) bool { return p.names.Of(it.symbol) == name }) {
			return []string{"*"}
		}
		names = append(names, name)
	}
	return names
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

var nameParts = regexp.MustCompile(`_|\d+|[^_\d:]+|::`)

// compareImports orders names as rustfmt does: self first, an underscore before all else, and numbers by value.
func compareImports(a, b string) int {
	rank := func(part string) int { return slices.Index([]string{"_", "::"}, part) }
	if (a == "self") != (b == "self") {
		return map[bool]int{true: -1, false: 1}[a == "self"]
	}
	order := slices.CompareFunc(nameParts.FindAllString(a, -1), nameParts.FindAllString(b, -1), func(x, y string) int {
		if x[0] <= '9' && y[0] <= '9' {
			x, y = strings.TrimLeft(x, "0"), strings.TrimLeft(y, "0")
			return cmp.Or(cmp.Compare(len(x), len(y)), cmp.Compare(x, y))
		}
		return cmp.Or(cmp.Compare(rank(y), rank(x)), cmp.Compare(x, y))
	})
	return cmp.Or(order, cmp.Compare(a, b))
}
