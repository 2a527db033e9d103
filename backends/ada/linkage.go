package ada

import (
	"strings"

	"xlate/backends"
	"xlate/backends/layout"
	"xlate/semantic/ir"
)

func linkerSection(name string) string { return "Linker_Section => " + layout.Text(quoted(name)) }

// weakImport follows the declaration of an import.
func (p *printer) weakImport(linkage ir.Linkage) {
	if linkage.Weak && !linkage.Defined {
		p.Line("pragma Weak_External (" + p.item.Name + ");")
	}
}

const hiddenFile = "hidden.map"

// hiddenSymbols gives the version script that keeps GNAT's names for what C hides out of the shared library.
func (g *project) hiddenSymbols() []backends.File {
	var names string
	for s := range g.program.Symbols {
		if linkage := ir.LinkageOf(s); linkage != nil && linkage.Hidden && linkage.Defined {
			it := g.items[s]
			names += "    " + strings.ToLower(it.Home.Name+"__"+it.Name) + ";\n    " + g.symbolOf(s) + ";\n"
		}
	}
	if names == "" || g.program.Kind != ir.Library {
		return nil
	}
	return []backends.File{{Path: hiddenFile, Text: "{\n  local:\n" + names + "};\n"}}
}
