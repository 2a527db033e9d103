package rust

import (
	"slices"
	"strconv"
	"strings"

	"xlate/backends/layout"
	"xlate/semantic/ir"
)

// entry defines the symbol of a function that stable Rust can only declare.
func (p *printer) entry(f *ir.Func) {
	const operand = "FUNCTION"
	escape := strings.NewReplacer("{", "{{", "}", "}}", operand, "{}")
	var lines []string
	for _, line := range f.Stub.Lines(operand) {
		lines = append(lines, strconv.Quote(escape.Replace(line))+",")
	}
	if f.Entry != nil {
		lines = append(lines, "sym "+p.name(f.Entry)+",")
	}
	if ir.Platform.IsX86() {
		lines = append(lines, "options(att_syntax),")
	}
	p.w.Blank()
	p.w.Line("// " + f.Stub.Purpose)
	p.w.Line("#[export_name = " + p.quoted("", p.symbolOf(f)) + "]")
	p.w.Line("#[unsafe(naked)]")
	body := layout.Block("core::arch::naked_asm!(", lines, ")")
	p.w.Line(layout.Block(`unsafe extern "C" fn `+p.ownName(p.name(f)+"_stub")+"() {", []string{body}, "}"))
}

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
