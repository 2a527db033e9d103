package data

import (
	"xlate/semantic/analysis/escape"
	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/lower/pass"
)

// CopyParameters turns each parameter that the body assigns or takes the address of into a local, which keeps
// the name and starts as a copy of a new parameter.
func CopyParameters(_ *pass.Lowering, f *ir.Func) {
	escapes := escape.In(f.Body)
	var copies []ir.Stmt
	for i, p := range f.Params {
		if !escapes.Assigned(p) && !escapes.Addressed(p) || p.Passing != ir.ByValue {
			continue
		}
		given := ir.NewTemp(p.Pos, p.Name+"_arg", p.Type)
		given.Storage, p.Storage = ir.Parameter, ir.Automatic
		f.Params[i] = given
		copies = append(copies, build.Declaration(p.Pos, p, ir.Ref(p.Pos, given)))
	}
	f.Body.Stmts = ir.Prepend(f.Body.Stmts, copies...)
}
