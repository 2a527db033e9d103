package pascal

import (
	"xlate/backends/layout"
	"xlate/semantic/ir"
)

// printEntry defines the symbol of a function that Pascal can only declare.
func (g *project) printEntry(declaration *item, f *ir.Func) {
	heading := &item{Home: declaration.Home, Public: f.Exported}
	heading.Name, g.helpers[f] = g.names.Claim(heading, declaration.Name+"_stub"), heading
	head := "procedure " + heading.Name + "; cdecl;"
	g.fill(heading, func(p *printer) { p.Line(head) })
	heading.Definition = g.fill(&item{Home: heading.Home, Heading: heading}, func(p *printer) {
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
	heading.Definition.Alone = heading.Definition.Text
	heading.Home.Items = append(heading.Home.Items, heading, heading.Definition)
}
