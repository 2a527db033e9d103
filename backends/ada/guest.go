package ada

import "xlate/semantic/ir"

// The binder's code starts GNAT's runtime through this symbol, and always asks for signal handlers.
const gnatStartUp = "__gnat_runtime_initialize"

// wrapStartUp is the linker's option that sends that call to a procedure of ours.
const wrapStartUp = "-Wl,--wrap=" + gnatStartUp

// keepHostSignals declares what starts GNAT's runtime in a library.
func (p *printer) keepHostSignals() {
	start, withHandlers := p.invent("Start_Runtime"), p.invent("Start_GNAT")
	p.Raw("--  Leaves the signals to the program that loads the library. The linker sends the binder's call here.\n" +
		"procedure " + start + "\n" +
		`   with Export, Convention => C, External_Name => "__wrap_` + gnatStartUp + "\";\n" +
		"procedure " + start + " is\n" +
		"   procedure " + withHandlers + " (Install_Handlers : Standard.Integer)\n" +
		`      with Import, Convention => C, External_Name => "__real_` + gnatStartUp + "\";\n" +
		"begin\n   " + withHandlers + " (0);\nend " + start + ";")
}

// runAtUnload has the dynamic linker call a library's destructors, as it does those of C.
func (p *printer) runAtUnload(destructors []*ir.Func) {
	if len(destructors) == 0 {
		return
	}
	name := p.invent("Shut_Down")
	p.Blank()
	p.Line("procedure " + name + ";")
	p.Line("pragma Linker_Destructor (" + name + ");")
	p.Line("procedure " + name + " is")
	p.Line("begin")
	p.Indent()
	for _, f := range destructors {
		p.startStatement(f)
	}
	p.Dedent()
	p.Line("end " + name + ";")
}
