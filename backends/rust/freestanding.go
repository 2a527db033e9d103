package rust

import (
	"xlate/semantic/ir"
	"xlate/support/source"
)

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

const panicFeature = `
[features]
default = ["panic-handler"]
panic-handler = []
`

// replaceStd writes what std would have given the crate.
func (p *printer) replaceStd() {
	p.w.Blank()
	p.w.Raw(panicHandler)
	if !ir.Platform.Bare {
		p.w.Blank()
		p.w.Raw(noUnwinding)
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
