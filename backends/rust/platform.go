package rust

import (
	"embed"
	"fmt"
	"strconv"

	"xlate/semantic/ir"
	"xlate/semantic/platform"
)

// architectures holds Rust's name for each.
var architectures = [...]string{
	platform.X8664: "x86_64", platform.AArch64: "aarch64", platform.I686: "x86", platform.ARMHF: "arm",
}

// platformFiles holds what a part of the runtime adds on some processors, as PART_PROCESSOR.rs.
//
//go:embed runtime/machine/*.rs
var platformFiles embed.FS

func platformPart(part string) (text string) {
	names := []string{architectures[ir.Platform.Arch]}
	if ir.Platform.IsX86() {
		names = append(names, "x87")
	}
	for _, name := range names {
		source, err := platformFiles.ReadFile("runtime/machine/" + part + "_" + name + ".rs")
		if err == nil {
			text += "\n" + string(source)
		}
	}
	return text
}

// platformCheck keeps the crate from building where C's types have another layout.
func (p *printer) platformCheck() {
	p.w.Blank()
	p.w.Line(fmt.Sprintf(`#[cfg(not(all(target_arch = %q, target_pointer_width = "%d", target_os = "linux")))]`,
		architectures[ir.Platform.Arch], 8*ir.Platform.WordSize))
	p.w.Line("compile_error!(" + strconv.Quote(ir.Platform.Refusal()) + ");")
}
