package rust

import (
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
