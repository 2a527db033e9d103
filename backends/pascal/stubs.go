package pascal

import (
	"xlate/backends/layout"
	"xlate/semantic/ir"
)

// printEntry defines the symbol of a function that Pascal can only declare.
func (g *project) printEntry(declaration *item, f *ir.Func) {
	heading := &item{home: declaration.home, public: f.Exported}
	heading.name, g.helpers[f] = g.names.Claim(heading, declaration.name+"_stub"), heading
	head := "procedure " + heading.name + "; cdecl;"
	g.fill(heading, func(p *printer) { p.Line(head) })
	heading.definition = g.fill(&item{home: heading.home, heading: heading}, func(p *printer) {
		p.Line("// " + f.Stub.Purpose)
		if ir.Platform.IsX86() {
			p.Line("{$asmmode att}")
		}
		symbol := shortText(p.symbolOf(f, f.Linkage))
		p.Line(head + " assembler; nostackframe;" + layout.Fill + "public name " + symbol + ";")
		entry := ""
		if f.Entry != nil {
			entry = p.nameOf(f.Entry)
		}
		p.Line(layout.Block("asm", f.Stub.Lines(entry), "end;"))
	})
	heading.definition.alone = heading.definition.text
	heading.home.items = append(heading.home.items, heading, heading.definition)
}
