package calls

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/platform"
)

// isWiderThanSlot tells whether an argument cannot stand in a VaPack.
func isWiderThanSlot(arg ir.Expr) bool {
	t := arg.Type()
	return !ir.IsPointer(t) && (ir.BasicOf(t) == nil || ir.Size(t) > ir.VaArgs.Size)
}

func addParameter(f *ir.Func, name string, t ir.Type) ir.Expr {
	v := ir.NewTemp(f.Pos, name, t)
	v.Storage = ir.Parameter
	f.Params = append(f.Params, v)
	f.Type = &ir.Signature{
		Result: f.Type.Result, Params: append(slices.Clone(f.Type.Params), ir.Param{Name: name, Type: t}),
	}
	return ir.Ref(f.Pos, v)
}

// replaceStarts puts what start gives in place of each va_start in f.
func replaceStarts(f *ir.Func, start func(list ir.Expr) ir.Expr) {
	ir.Rewriter{Expr: func(x ir.Expr) ir.Expr {
		if op, ok := x.(*ir.Builtin); ok && op.Builtin == ir.VaStart {
			return start(op.Args[0])
		}
		return x
	}}.Symbol(f)
}

func (c *lowerer) takeSlots(f *ir.Func) {
	args := addParameter(f, "args", ir.VaArgs)
	replaceStarts(f, func(list ir.Expr) ir.Expr {
		return c.startList(list, build.Builtin(list.Position(), ir.VaSlots, voidPointer, ir.Clone(args)))
	})
}

func packArguments(calls []*ir.Call, f *ir.Func) {
	fixed := len(f.Params) - 1
	for _, call := range calls {
		pack := &ir.VaPack{ExprInfo: ir.At(call.Pos, ir.VaArgs), Args: slices.Clone(call.Args[fixed:])}
		call.Args = append(call.Args[:fixed], pack)
		call.Func.Info().T = f.Type
	}
}

// enterVariadic moves the body of f to a new function that takes a va_list, and leaves f as the way in.
func (c *lowerer) enterVariadic(d *ir.Decl, f *ir.Func) []*ir.Decl {
	body := &ir.Func{
		SymbolInfo: ir.SymbolInfo{Name: f.Name + "_va", Pos: f.Pos, Invented: true},
		Linkage:    ir.Linkage{Defined: true},
		Type:       f.Type, Params: f.Params, Body: f.Body, NoReturn: f.NoReturn,
	}
	f.Body, f.Inline, f.Params = nil, false, nil
	rest := addParameter(body, "rest", c.listType())
	replaceStarts(body, func(list ir.Expr) ir.Expr { return copyList(list, ir.Clone(rest)) })
	f.Stub, f.Entry, d.Symbol = entryStub(f), c.entry(f, body), body
	return []*ir.Decl{d, build.Beside(d, f.Entry), build.Beside(d, f)}
}

// enterFixed gives f a stub, which takes over its name for the linker and its address.
func (c *lowerer) enterFixed(d *ir.Decl, f *ir.Func) []*ir.Decl {
	stub := &ir.Func{
		SymbolInfo: ir.SymbolInfo{Name: f.Name + "_from_c", Pos: f.Pos, Invented: true},
		Linkage:    f.Linkage, Type: f.Type, Stub: entryStub(f),
	}
	f.Linkage = ir.Linkage{Defined: true}
	stub.Entry, c.replaced[f] = c.entry(f, f), stub
	return []*ir.Decl{d, build.Beside(d, stub.Entry), build.Beside(d, stub)}
}

func entryStub(f *ir.Func) *platform.Stub {
	if ir.IsVoid(f.Type.Result) {
		return ir.Platform.EntryStub(nil)
	}
	shape := ir.ShapeOf(f.Type.Result)
	return ir.Platform.EntryStub(&shape)
}

// entry writes the function that the stub of f calls with a va_list of all the arguments. It calls body with the
// fixed ones, and with the list if f is variadic.
func (c *lowerer) entry(f, body *ir.Func) *ir.Func {
	t, variadic := ir.Unqualified(f.Type.Result), f.Type.Variadic
	r, listed := build.NewRoutine(f.Name+"_enter", c.carrier(t)), t
	if travelsApart(t, variadic) {
		r.Type.Result, listed = t, ir.Void
	}
	r.Inline, r.Pos = false, f.Pos
	list := r.Param("list", c.listType())
	all := argumentTypes(f.Type, nil)
	types := slices.DeleteFunc(slices.Clone(all), func(t ir.Type) bool { return travelsApart(t, variadic) })
	places, _ := ir.Platform.Assign(shapesOf(listed, types))
	var address ir.Expr
	if len(places) > len(types) {
		address, places = r.Local("result", r.Type.Result, c.nextArgument(list, r.Type.Result)), places[1:]
	}
	var args []ir.Expr
	var end int64
	for i, t := range all {
		name := body.Params[i].Name
		if travelsApart(t, variadic) { // the stub leaves its register alone
			args = append(args, r.Param(name, t))
			continue
		}
		args = append(args, r.Local(name, t, c.fixedArgument(r, ir.Clone(list), t, places[0], end)))
		if places[0].Registers == nil {
			end = places[0].Offset + places[0].Size
		}
		places = places[1:]
	}
	if f.Type.Variadic {
		args = append(args, ir.Clone(list))
	}
	call := ir.NewCall(f.Pos, body, args...)
	switch {
	case address != nil:
		r.Add(build.Set(ir.NewDeref(address), call), r.Result(address))
	case inQuads(t):
		bank := ir.Platform.List.Banks[platform.Floating]
		start := build.Moved(listField(list, bank.Base), build.Number(bank.End-bank.Step*int64(bank.Registers)))
		r.Add(build.CopyBytes(c.Program, start, build.Inside(r.Local("result", t, call), 0), ir.Size(t)))
	default:
		c.giveBack(r, call)
	}
	return r.Func
}

// fixedArgument reads one that follows end bytes of the stack. A caller need not align its whole frame for a fixed
// argument, so the offset counts and not the address.
func (c *lowerer) fixedArgument(r *build.Routine, list ir.Expr, t ir.Type, place platform.Place, end int64) ir.Expr {
	if place.Align <= ir.Platform.StackAlign() {
		return c.nextArgument(list, t)
	}
	stack := listField(list, ir.Platform.List.Stack)
	r.Add(build.Set(stack, build.Moved(stack, build.Number(place.Offset-end))))
	place.Align = ir.Platform.WordSize
	return c.read(list, t, place.Passing, "adjacent_")
}
