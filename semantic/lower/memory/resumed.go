package memory

import (
	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/libc"
	"xlate/semantic/lower/pass"
)

// Resumes tells whether n is a call that may return more than once, other than of setjmp.
func Resumes(n ir.Node) bool {
	call, ok := n.(*ir.Call)
	return ok && call.Callee() != nil && libc.Resumes(call.Callee())
}

// KeepLocalsInMemory makes the scalar locals and parameters of a function that may be resumed volatile. No target's
// compiler knows that it can be, so it would reuse their registers and leave the frame early.
func KeepLocalsInMemory(_ *pass.Lowering, f *ir.Func) {
	if !ir.Contains(f.Body, Resumes) {
		return
	}
	kept := map[*ir.Var]*ir.Var{}
	isPlain := func(v *ir.Var) bool {
		return ir.IsScalar(v.Type) && !v.AddressTaken && !ir.IsStatic(v) && v.Passing == ir.ByValue && v.Cleanup == nil
	}
	ir.EachNode(func(d *ir.Declare) {
		if isPlain(d.Var) {
			d.Var.Type, kept[d.Var] = ir.Qualify(d.Var.Type, ir.QualVolatile), d.Var
		}
	}, f.Body)
	var copies []ir.Stmt
	for _, v := range f.Params {
		if isPlain(v) {
			local := ir.NewTemp(v.Pos, v.Name+"_kept", v.Type)
			local.Type, kept[v] = ir.Qualify(local.Type, ir.QualVolatile), local
			copies = append(copies, build.Declaration(v.Pos, local, ir.Ref(v.Pos, v)))
		}
	}
	ir.EachNode(func(ref *ir.VarRef) {
		if v := kept[ref.Var]; v != nil {
			ref.Var, ref.T = v, v.Type
		}
	}, f.Body)
	// A barrier keeps the last call from becoming a jump, which would give up the frame.
	if ir.IsVoid(f.Type.Result) {
		f.Body.Stmts = append(f.Body.Stmts, ir.Do(build.Builtin(f.Pos, ir.Barrier, ir.Void)))
	}
	f.Body.Stmts, f.Inline = ir.Prepend(f.Body.Stmts, copies...), false
}
