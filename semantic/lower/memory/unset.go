package memory

import (
	"cmp"
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/lower/pass"
)

// unsetAllocators are the functions whose memory LLVM knows to have no value. It takes a copy of that for a fault.
var unsetAllocators = []string{"malloc", "aligned_alloc", "memalign", "valloc"}

// HideUnsetMemory gives each such function a body, which hands on the library's result through a volatile variable.
func HideUnsetMemory(l *pass.Lowering) {
	if l.Program.Kind == ir.Bindings {
		return
	}
	imports := map[*ir.Func]*ir.Func{}
	l.Program.ExpandDecls(func(d *ir.Decl) []*ir.Decl {
		f, ok := d.Symbol.(*ir.Func)
		if !ok || f.Defined || f.Type.Unprototyped || !ir.IsPointer(f.Type.Result) ||
			!slices.Contains(unsetAllocators, f.LinkName) {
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
