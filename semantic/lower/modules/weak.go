package modules

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/lower/pass"
)

// AddressWeakImports reaches each weak import through a pointer that the linker fills.
func AddressWeakImports(l *pass.Lowering) {
	if l.Program.Kind == ir.Bindings {
		return
	}
	pointers, places := map[ir.Symbol]*ir.Var{}, map[*ir.Var]func() ir.Expr{}
	for _, s := range slices.Collect(l.Program.Symbols) {
		v, isVar := s.(*ir.Var)
		if linkage := ir.LinkageOf(s); linkage == nil || !linkage.Weak || linkage.Defined || isVar && v.ThreadLocal {
			continue
		}
		pointer := &ir.Var{
			SymbolInfo: ir.SymbolInfo{Name: s.Info().Name + "_address", Pos: s.Info().Pos, Invented: true},
			Linkage:    ir.Linkage{External: true, LinkName: ir.LinkageOf(s).LinkName}, Storage: ir.Global,
			Indirect: true,
		}
		if isVar {
			pointer.Type = ir.PointerTo(v.Type)
			places[v] = func() ir.Expr { return ir.NewDeref(ir.Ref(v.Pos, pointer)) }
		} else {
			pointer.Type = ir.PointerTo(s.(*ir.Func).Type)
		}
		pointers[s] = pointer
		s.Info().Module.Add(pointer)
	}
	if len(pointers) == 0 {
		return
	}
	relocate(l.Program, places)
	through := func(e ir.Expr) ir.Expr {
		if ref, ok := e.(*ir.FuncRef); ok && pointers[ref.Func] != nil {
			return ir.Ref(ref.Pos, pointers[ref.Func])
		}
		return nil
	}
	rewriter := ir.Rewriter{Expr: func(e ir.Expr) ir.Expr {
		if address, ok := e.(*ir.AddressOf); ok && through(address.X) != nil {
			return through(address.X)
		}
		if call, ok := e.(*ir.Call); ok && through(call.Func) != nil {
			call.Func = through(call.Func)
		}
		return e
	}}
	for s := range l.Program.Symbols {
		rewriter.Symbol(s)
	}
	for _, m := range l.Program.Modules {
		for _, d := range m.Decls {
			if pointers[d.Symbol] != nil {
				d.Symbol, d.Defines = nil, false
			}
		}
	}
}
