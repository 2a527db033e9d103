package symtab

import "xlate/semantic/ir"

// MakeFreestanding marks a program whose units were all compiled without a C library. On Linux that changes only a
// library. Without an operating system a program becomes one, whose own start-up code calls main.
func MakeFreestanding(p *ir.Program) {
	if p.Kind == ir.Executable && ir.Platform.Bare {
		p.Kind, p.Main = ir.Library, nil
		ExportDefinitions(p)
	}
	p.Freestanding = p.Kind != ir.Executable
}
