package memory

import (
	"cmp"

	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/libc"
	"xlate/semantic/lower/pass"
)

// HideUnsetMemory gives malloc and its kin a body, which hands on the library's result through a volatile variable.
// LLVM takes a copy of memory that it knows to have no value for a fault.
func HideUnsetMemory(l *pass.Lowering) {
	if l.Program.Kind == ir.Bindings {
		return
	}
	imports := map[*ir.Func]*ir.Func{}
	l.Program.ExpandDecls(func(d *ir.Decl) []*ir.Decl {
		f, ok := d.Symbol.(*ir.Func)
		if !ok || !libc.GivesUnsetMemory(f) || f.Type.Unprototyped || !ir.IsPointer(f.Type.Result) {
			return nil
		}
		imported := &ir.Func{
			SymbolInfo: ir.SymbolInfo{Name: "libc_" + f.Name, Pos: f.Pos, Invented: true, System: f.System},
			Linkage:    f.Linkage, Type: f.Type,
		}
		r := build.NewRoutine(f.Name, f.Type.Result)
		var args []ir.Expr
		for _, param := range f.Type.Params {
			args = append(args, r.Param(cmp.Or(param.Name, "size"), param.Type))
		}
		block := ir.NewTemp(f.Pos, "block", f.Type.Result)
		block.Type = ir.Qualify(block.Type, ir.QualVolatile)
		r.Add(build.Declaration(f.Pos, block, ir.NewCall(f.Pos, imported, args...)), r.Result(ir.Ref(f.Pos, block)))
		f.Linkage, f.Params, f.Body, f.Inline, imports[f] = ir.Linkage{Defined: true}, r.Params, r.Body, true, imported
		d.Comments.Before = []ir.Comment{
			ir.NewComment("C may copy memory that it has not set, so the optimiser must not see that this is fresh."),
		}
		return []*ir.Decl{build.Beside(d, imported), d}
	})
	if len(imports) == 0 {
		return
	}
	// Pointers to the function still equal those that C code has.
	l.Program.Walk(func(n ir.Node) {
		if address, ok := n.(*ir.AddressOf); ok {
			if ref, ok := address.X.(*ir.FuncRef); ok && imports[ref.Func] != nil {
				ref.Func = imports[ref.Func]
			}
		}
	})
}
