package modules

import (
	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/lower/pass"
)

// DefineAssembly gives a body to each function that stands for an asm statement.
func DefineAssembly(l *pass.Lowering) {
	for s := range l.Program.Symbols {
		f, ok := s.(*ir.Func)
		if !ok || f.Assembly == nil {
			continue
		}
		statement := build.Builtin(f.Pos, ir.Assemble, ir.Void)
		for _, param := range f.Type.Params {
			v := ir.NewTemp(f.Pos, param.Name, param.Type)
			v.Storage, f.Params = ir.Parameter, append(f.Params, v)
			statement.Args = append(statement.Args, ir.Ref(f.Pos, v))
		}
		f.Defined, f.Inline, f.Body = true, true, ir.NewBlock(f.Pos, ir.Do(statement))
	}
}

// RefuseForeignVectors reports the functions that would pass vectors to or from C, which does so in other registers
// than it does a record.
func RefuseForeignVectors(l *pass.Lowering) {
	for s := range l.Program.Symbols {
		f, ok := s.(*ir.Func)
		if !ok || f.Intrinsic || f.Assembly != nil || !ir.PassesVectors(f.Type) {
			continue
		}
		if !f.Defined || f.Exported && l.Program.Kind != ir.Executable {
			l.Diags.Errorf(f.Pos, "'%s' cannot be translated: this target cannot pass a vector to or from C", f.Name)
		}
	}
}
