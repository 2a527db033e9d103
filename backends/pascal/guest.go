package pascal

import (
	_ "embed"

	"xlate/backends"
	"xlate/semantic/ir"
)

// threadsUnit stands in for the cthreads of Free Pascal, which disturbs a process that it does not own.
const threadsUnit = "c_threads"

//go:embed c_threads.pas
var threadsSource string

func (g *project) hasThreadLocals() bool {
	for s := range g.program.Symbols {
		if v, ok := s.(*ir.Var); ok && v.ThreadLocal {
			return true
		}
	}
	return false
}

// threadFiles gives the unit that thread-local variables need, if there are any.
func (g *project) threadFiles() []backends.File {
	if !g.hasThreadLocals() {
		return nil
	}
	return []backends.File{{Path: threadsUnit + ".pas", Text: threadsSource}}
}

// runAtUnload has the dynamic linker call a library's destructors, as it does those of C.
func (p *printer) runAtUnload(destructors []*ir.Func) {
	shutDown := p.names.Claim("shut down", "ShutDown")
	p.Line("procedure " + shutDown + "; cdecl;")
	p.Line("begin")
	p.Indent()
	for _, f := range destructors {
		p.Line(p.startCall(f).text + ";")
	}
	p.Dedent()
	p.Line("end;")
	p.Blank()
	if ir.Platform.IsX86() {
		p.Line("{$asmmode att}")
	}
	word := map[int64]string{4: ".balign 4\n  .long ", 8: ".balign 8\n  .quad "}[ir.Platform.WordSize]
	p.Raw("procedure " + p.names.Claim("at unload", "AtUnload") + "; assembler; nostackframe;\nasm\n" +
		"  .section \".fini_array\"\n  " + word + shutDown + "\n  .text\nend;")
	p.Blank()
}
