package rust

import (
	"embed"
	"fmt"
	"strconv"
	"strings"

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
	system := fmt.Sprintf(`target_pointer_width = "%d", target_os = "linux"`, 8*ir.Platform.WordSize)
	if ir.Platform.Bare {
		system = fmt.Sprintf(`target_os = "none", target_abi = %q`, strings.TrimPrefix(ir.Platform.Name, "arm-none-"))
	}
	p.w.Line(fmt.Sprintf("#[cfg(not(all(target_arch = %q, %s)))]", architectures[ir.Platform.Arch], system))
	p.w.Line("compile_error!(" + strconv.Quote(ir.Platform.Refusal()) + ");")
}
