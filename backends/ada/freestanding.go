package ada

import (
	"xlate/backends"
	"xlate/semantic/ir"
)

const restrictionsFile = "freestanding.adc"

// restrictions has the compiler check that freestanding code needs nothing of GNAT's runtime.
func (g *project) restrictions() []backends.File {
	if !g.program.Freestanding || g.program.Kind != ir.Library {
		return nil
	}
	text := "pragma Restrictions (No_Exception_Handlers);\n" +
		"pragma Restrictions (No_Allocators);\n" +
		"pragma Restrictions (No_Implicit_Heap_Allocations);\n" +
		"pragma Restrictions (No_Secondary_Stack);\n"
	if ir.Platform.Bare {
		text += "pragma Restrictions (No_Exception_Propagation);\n" +
			"--  No binder runs, so every initial value must be in the image.\n" +
			"pragma Restrictions (No_Elaboration_Code);\n"
	}
	return []backends.File{{Path: restrictionsFile, Text: text}}
}

// refuseStartUp reports the functions that only the binder's code could run.
func (g *project) refuseStartUp(functions []*ir.Func) {
	for _, f := range functions {
		g.diags.Errorf(f.Pos, "the constructor or destructor '%s' cannot be translated to Ada for a platform without "+
			"an operating system", f.Name)
	}
}

// interrupt follows the declaration of f.
func (p *printer) interrupt(f *ir.Func) {
	if f.Interrupt {
		p.Line("pragma Machine_Attribute (" + p.names.Of(f) + `, "interrupt");`)
	}
}
