package pointers

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
)

// export is a function that code outside the program calls through a wrapper, which keeps C's name and signature.
// The function itself is then the program's own, and the wrapper one more caller that lends it raw pointers.
type export struct {
	own, wrapper *ir.Func
}

func wrapExports(p *ir.Program) (exports []export) {
	wrappers := map[*ir.Func]*ir.Func{}
	p.ExpandDecls(func(d *ir.Decl) []*ir.Decl {
		f, _ := d.Symbol.(*ir.Func)
		if f == nil || !needsWrapper(p, f) {
			return nil
		}
		r := build.NewRoutine(f.Name, f.Type.Result)
		var args []ir.Expr
		for _, param := range f.Params {
			args = append(args, r.Param(param.Name, param.Type))
		}
		if call := ir.NewCall(f.Pos, f, args...); ir.IsVoid(call.T) {
			r.Add(ir.Do(call))
		} else {
			r.Add(r.Result(call))
		}
		r.SymbolInfo, r.Linkage, r.Inline, r.NoReturn, r.Type = f.SymbolInfo, f.Linkage, false, f.NoReturn, f.Type
		for i, param := range r.Params {
			param.SymbolInfo, param.Type = f.Params[i].SymbolInfo, f.Params[i].Type
		}
		f.Exported, r.Wraps = false, f
		wrappers[f], exports = r.Func, append(exports, export{f, r.Func})
		return []*ir.Decl{d, build.Beside(d, r.Func)}
	})
	redirectAddresses(p, wrappers)
	return exports
}

func needsWrapper(p *ir.Program, f *ir.Func) bool {
	takesPointer := slices.ContainsFunc(f.Params, func(v *ir.Var) bool {
		return ir.IsDataPointer(v.Type) && unfit(v.Type) == "" && v.Uses > 0
	})
	passesOddly := func(t ir.Type) bool { return ir.ContainsType(t, ir.IsLongDouble) }
	return f.Exported && f.Body != nil && takesPointer && f != p.Main && f.Name != "main" && !f.Weak && !f.Interposes &&
		!f.IsPlaced() && f.AliasOf == nil && !f.Type.Variadic && f.Constructor == 0 && f.Destructor == 0 &&
		!passesOddly(f.Type.Result)
}

func redirectAddresses(p *ir.Program, to map[*ir.Func]*ir.Func) {
	if len(to) == 0 {
		return
	}
	for s := range p.Symbols {
		if f, ok := s.(*ir.Func); ok && f.AliasOf != nil {
			if original, _ := f.AliasOf.(*ir.Func); to[original] != nil {
				f.AliasOf = to[original]
			}
		}
	}
	p.Walk(func(n ir.Node) {
		if address, ok := n.(*ir.AddressOf); ok {
			if ref, ok := address.X.(*ir.FuncRef); ok && to[ref.Func] != nil {
				ref.Func = to[ref.Func]
			}
		}
	})
}

// settleExports drops the wrappers of the functions that have kept their signatures, and names the others.
func (m *model) settleExports() {
	needless := map[*ir.Func]*ir.Func{}
	for _, e := range m.exports {
		if slices.ContainsFunc(e.own.Params, func(v *ir.Var) bool { return m.bySymbol[v].root().isSafe() }) {
			e.own.Name, e.own.LinkName = e.own.Name+"_safe", e.own.LinkName+"_safe"
			continue
		}
		e.own.Exported, needless[e.wrapper] = true, e.own
		m.ordered = slices.DeleteFunc(m.ordered, func(b *body) bool { return b.Func == e.wrapper })
	}
	redirectAddresses(m.program, needless)
	for _, module := range m.program.Modules {
		module.Decls = slices.DeleteFunc(module.Decls, func(d *ir.Decl) bool {
			f, _ := d.Symbol.(*ir.Func)
			return needless[f] != nil
		})
	}
}
