package rust

import (
	"embed"
	"fmt"
	"strconv"
	"strings"

	"xlate/semantic/ir"
	"xlate/semantic/platform"
	"xlate/support/source"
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

// panicHandler is what a crate without std needs to be linked as a whole. Its feature lets a user bring another.
const panicHandler = `#[cfg(feature = "panic-handler")]
#[panic_handler]
fn on_panic(_: &core::panic::PanicInfo) -> ! {
    loop {
        core::hint::spin_loop();
    }
}`

// noUnwinding satisfies the linker where Rust's own core library was built to unwind.
const noUnwinding = `// core names this routine, and never calls it here.
#[cfg(feature = "panic-handler")]
core::arch::global_asm!(".weak rust_eh_personality; .hidden rust_eh_personality; rust_eh_personality:");`

// panicFeatures lets std handle panics where there is one, so that a crate which uses std can depend on this one.
func panicFeatures() string {
	if ir.Platform.Bare {
		return "\n[features]\ndefault = [\"panic-handler\"]\npanic-handler = []\n"
	}
	return "\n[features]\ndefault = [\"std\"]\nstd = []\npanic-handler = []\n"
}

const optionalStd = `#[cfg(feature = "std")]
extern crate std;`

// replaceStd writes what std would have given the crate.
func (p *printer) replaceStd() {
	p.w.Blank()
	p.w.Raw(panicHandler)
	if !ir.Platform.Bare {
		p.w.Blank()
		p.w.Raw(noUnwinding)
		p.w.Blank()
		p.w.Raw(optionalStd)
	}
}

// canDoWithoutStd tells whether the crate is no_std. Freestanding code for Linux may keep std if it needs it.
func (c *crate) canDoWithoutStd() bool {
	if !c.program.Freestanding {
		return false
	}
	possible := true
	needs := func(pos source.Pos, what string) {
		possible = false
		if ir.Platform.Bare {
			c.diags.Errorf(pos, "%s cannot be translated to Rust for a platform without an operating system", what)
		}
	}
	for s := range c.program.Symbols {
		if v, ok := s.(*ir.Var); ok && v.ThreadLocal && v.Defined {
			needs(v.Pos, "a thread-local variable")
		}
	}
	c.program.Walk(func(n ir.Node) {
		switch x := n.(type) {
		case *ir.Declare:
			if x.Var.ThreadLocal {
				needs(x.Pos, "a thread-local variable")
			}
		case *ir.Builtin:
			if x.Builtin == ir.Alloca || x.Builtin == ir.ScopedAlloca {
				needs(x.Pos, "a variable-length array or alloca")
			}
		case *ir.Protect:
			if ir.Platform.Bare {
				needs(x.Pos, "setjmp")
			}
		}
	})
	return possible
}
