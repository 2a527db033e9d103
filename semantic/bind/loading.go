package bind

import (
	"slices"
	"strconv"

	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
)

// loadAtRunTime makes each function that the library exports call through the address which the loader has for it.
// A variable, and a function to which no other can pass its arguments on, becomes a function that gives its address.
func (b *binder) loadAtRunTime() {
	loader := newLoader()
	getters := map[ir.Symbol]*ir.Func{}
	b.leaveOut(b.unloadable())
	for _, m := range b.program.Modules {
		for _, d := range m.Decls {
			if !d.Defines || !isImported(d.Symbol) {
				continue
			}
			if f, ok := d.Symbol.(*ir.Func); ok && canForward(f) {
				forward(f, addressIn(loader, f.LinkName, f.Type))
			} else {
				getters[d.Symbol] = getterOf(d.Symbol, loader)
			}
		}
	}
	for _, m := range b.program.Modules {
		for _, d := range m.Decls {
			if getter := getters[d.Symbol]; getter != nil {
				d.Symbol = getter
			}
		}
	}
	b.rewrite(func(e ir.Expr) ir.Expr { return throughGetter(e, getters) })
	for f := range b.program.Funcs {
		for i, overload := range f.Overloads {
			if getters[overload] != nil {
				f.Overloads[i], getters[overload].Overloads = getters[overload], f.Overloads
			}
		}
	}
	b.program.Binding.Loader = loader
	b.program.Modules = slices.Insert(b.program.Modules, 1, loader.Address.Module)
}

func newLoader() *ir.Loader {
	address := &ir.Func{
		SymbolInfo: ir.SymbolInfo{Name: "symbol_address", Invented: true},
		Linkage:    ir.Linkage{External: true, LinkName: "symbol_address"},
		Type:       &ir.Signature{Result: ir.PointerTo(ir.Void), Params: []ir.Param{{Name: "index", Type: ir.Int}}},
	}
	(&ir.Module{Name: "loader", Header: true}).Add(address)
	return &ir.Loader{Address: address}
}

func isImported(s ir.Symbol) bool {
	switch x := s.(type) {
	case *ir.Func:
		return !x.System && !x.Defined
	case *ir.Var:
		return !x.System && !x.Defined
	}
	return false
}

func canForward(f *ir.Func) bool {
	isValue := func(t ir.Type) bool { return ir.IsVoid(t) || ir.IsComplete(t) }
	return !f.Type.Variadic && !f.Type.Unprototyped && isValue(f.Type.Result) &&
		!slices.ContainsFunc(f.Type.Params, func(p ir.Param) bool { return !isValue(p.Type) })
}

// unloadable gives the reason for each declaration that has no meaning before the library is opened.
func (b *binder) unloadable() map[ir.Symbol]string {
	reasons := map[ir.Symbol]string{}
	for s := range b.declared {
		if v, ok := s.(*ir.Var); ok && isImported(v) && v.ThreadLocal {
			reasons[s] = "it has another address in each thread"
		}
		if _, code := s.(*ir.Func); code || s.Info().Module == nil {
			continue
		}
		ir.SymbolUses(s, func(used ir.Symbol) {
			if f, ok := used.(*ir.Func); isImported(used) && (!ok || !canForward(f)) {
				reasons[s] = "it needs the address of " + used.Info().Name + " before the library is opened"
			}
		})
	}
	b.addDependents(reasons)
	for s := range b.declared {
		if reasons[s] != "" {
			b.diags.Warnf(s.Info().Pos, "'%s' is left out: %s", s.Info().Name, reasons[s])
		}
	}
	return reasons
}

// addressIn lists a symbol with the loader, and gives the expression for its address.
func addressIn(loader *ir.Loader, linkName string, t ir.Type) ir.Expr {
	loader.Symbols = append(loader.Symbols, linkName)
	index := ir.NewInt(build.Nowhere, ir.Int, int64(len(loader.Symbols)-1))
	return &ir.Cast{
		ExprInfo: ir.At(build.Nowhere, ir.PointerTo(t)), X: ir.NewCall(build.Nowhere, loader.Address, index),
	}
}

func forward(f *ir.Func, address ir.Expr) {
	call := &ir.Call{ExprInfo: ir.At(f.Pos, ir.Unqualified(f.Type.Result)), Func: address}
	for _, p := range f.Type.Params {
		v := &ir.Var{SymbolInfo: ir.SymbolInfo{Name: p.Name, Pos: f.Pos}, Type: p.Type, Storage: ir.Parameter}
		if p.Name == "" {
			v.Name = "arg" + strconv.Itoa(len(f.Params)+1)
		}
		f.Params, call.Args = append(f.Params, v), append(call.Args, ir.Ref(f.Pos, v))
	}
	f.Linkage, f.Inline, f.Body = ir.Linkage{Defined: true}, true, ir.NewBlock(f.Pos, &ir.Return{Value: call})
	if ir.IsVoid(call.T) {
		f.Body.Stmts[0] = ir.Do(call)
	}
}

func getterOf(s ir.Symbol, loader *ir.Loader) *ir.Func {
	var address ir.Expr
	switch x := s.(type) {
	case *ir.Func:
		address = addressIn(loader, x.LinkName, x.Type)
	case *ir.Var:
		t := x.Type
		if ir.IsArray(t) {
			t = ir.Elem(t)
		}
		address = addressIn(loader, x.LinkName, t)
	}
	getter := build.NewRoutine("", address.Type())
	getter.SymbolInfo = *s.Info()
	getter.Add(getter.Result(address))
	return getter.Func
}

// throughGetter replaces a use of a symbol that has become a getter.
func throughGetter(e ir.Expr, getters map[ir.Symbol]*ir.Func) ir.Expr {
	addressOf := func(e ir.Expr) ir.Expr {
		if ref, ok := e.(*ir.FuncRef); ok && getters[ref.Func] != nil {
			return ir.NewCall(ref.Pos, getters[ref.Func])
		}
		return e
	}
	switch x := e.(type) {
	case *ir.VarRef:
		if getter := getters[x.Var]; getter != nil {
			return ir.NewDeref(ir.Convert(ir.NewCall(x.Pos, getter), ir.PointerTo(x.T)))
		}
	case *ir.SizeOf:
		if _, named := x.Operand.(*ir.VarRef); !named {
			x.Operand = nil
		}
	case *ir.Call:
		x.Func = addressOf(x.Func)
	case *ir.AddressOf:
		if address := addressOf(x.X); address != x.X {
			return address
		}
	}
	return e
}
