package rust

import (
	"slices"
	"strconv"
	"strings"

	"xlate/backends/layout"
	"xlate/semantic/ir"
)

func (p *printer) pointerSymbol(v *ir.Var) string {
	return crateName(p.options.Name) + "_" + p.names.Of(p.module) + "_" + p.name(v)
}

// linkerPointer defines an Indirect variable, since stable Rust cannot name a symbol that may be missing.
func (p *printer) linkerPointer(v *ir.Var) {
	pointer, symbol := p.pointerSymbol(v), strconv.Quote(v.LinkName)
	lines := []string{
		`.pushsection .data.rel.ro,"aw"`, ".balign " + strconv.FormatInt(ir.Size(v.Type), 10),
		".globl " + pointer, ".hidden " + pointer, pointer + ": .dc.a " + symbol, ".popsection",
	}
	if !slices.ContainsFunc(slices.Collect(p.program.Symbols), func(s ir.Symbol) bool {
		linkage := ir.LinkageOf(s)
		return linkage != nil && linkage.Defined && linkage.LinkName == v.LinkName
	}) {
		lines = slices.Insert(lines, 0, ".weak "+symbol)
	}
	for i, line := range lines {
		lines[i] = layout.Text(`"` + escaped(strings.NewReplacer("{", "{{", "}", "}}").Replace(line), '"', true) + `"`)
	}
	p.w.Line("core::arch::global_asm!" + layout.ListComma("(", lines, ")") + ";")
}
