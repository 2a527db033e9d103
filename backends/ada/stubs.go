package ada

import (
	"strings"

	"xlate/backends/layout"
	"xlate/semantic/ir"
)

// isEntry tells whether a stub calls f by its symbol.
func (g *project) isEntry(f *ir.Func) bool {
	if !f.Invented || !f.AddressTaken {
		return false
	}
	for s := range f.Module.Symbols {
		if stub, ok := s.(*ir.Func); ok && stub.Entry == f {
			return true
		}
	}
	return false
}

// printEntry defines the symbol of a function that Ada can only declare. The procedure merely holds its code.
func (g *project) printEntry(declaration *item, f *ir.Func) {
	it := &item{Home: declaration.Home, Freezes: true}
	it.Home.Items = append(it.Home.Items, it)
	g.fill(it, func(p *printer) {
		p.with("System.Machine_Code")
		holder, symbol := g.names.Claim(it, declaration.Name+"_Stub"), p.symbolOf(f)
		var lines []string
		entry := ""
		if f.Entry != nil {
			entry = p.symbolOf(f.Entry)
		}
		for _, line := range f.Stub.Definition(symbol, entry, !f.Exported) {
			lines = append(lines, layout.Text(quoted(strings.ReplaceAll(line, "%", "%%")))+" & ASCII.LF &")
		}
		p.Line("--  " + f.Stub.Purpose)
		p.Line("procedure " + holder + aspects("Export", "Convention => C", externalName(symbol+"__stub")) + ";")
		code := layout.Block("System.Machine_Code.Asm (", lines, `"", Volatile => True);`)
		p.Line("procedure " + holder + " is")
		p.Line(layout.Block("begin", []string{code}, "end "+holder+";"))
	})
}
