package data

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/lower/pass"
)

// LowerVariadics gives each variadic definition an ordinary last parameter.
func LowerVariadics(l *pass.Lowering) {
	calls, needsEntry := map[*ir.Func][]*ir.Call{}, map[*ir.Func]bool{}
	usesLists := false
	l.Program.Walk(func(n ir.Node) {
		switch x := n.(type) {
		case *ir.Call:
			if f := x.Callee(); f != nil && f.Type.Variadic && f.Body != nil {
				calls[f] = append(calls[f], x)
				extra := x.Args[len(f.Params):]
				needsEntry[f] = needsEntry[f] || slices.ContainsFunc(extra, func(arg ir.Expr) bool {
					return slotType(arg.Type()) == nil
				})
			}
		case *ir.AddressOf:
			if ref, ok := x.X.(*ir.FuncRef); ok {
				needsEntry[ref.Func] = true
			}
		case *ir.Builtin:
			usesLists = usesLists || x.Builtin <= ir.VaEnd
		}
	})
	l.Program.ExpandDecls(func(d *ir.Decl) []*ir.Decl {
		f, ok := d.Symbol.(*ir.Func)
		if !ok || f.Body == nil {
			return nil
		}
		var decls []*ir.Decl
		if usesLists {
			for _, reader := range lowerListOperations(f) {
				decls = append(decls, build.Beside(d, reader))
			}
		}
		switch {
		case !f.Type.Variadic:
		case needsEntry[f] || f.Exported:
			d.Symbol = splitEntry(f)
			return append(decls, d, build.Beside(d, f))
		default:
			takeSlots(f)
		}
		return append(decls, d)
	})
	for f, list := range calls {
		if f.Entry == nil {
			for _, call := range list {
				packArguments(call, f)
			}
		}
	}
}

// slotType gives the type as which a value of type t travels in one slot, or nil if it does not.
func slotType(t ir.Type) ir.Type {
	switch basic := ir.BasicOf(t); {
	case ir.IsPointer(t):
		return t
	case basic == nil || basic.Size > 8:
		return nil
	case basic == ir.Int || basic == ir.UInt || basic == ir.Long || basic == ir.ULong || basic == ir.Double:
		if _, enum := ir.Under(t).(*ir.Enum); enum {
			return basic
		}
		return t
	case ir.IsFloat(t):
		return ir.Double
	default:
		return ir.IntegerOfSize(max(basic.Size, ir.Int.Size), basic.Signed || basic.Size < ir.Int.Size)
	}
}

func addParameter(f *ir.Func, name string, t ir.Type) *ir.Var {
	v := ir.NewTemp(f.Pos, name, t)
	v.Storage = ir.Parameter
	f.Params = append(f.Params, v)
	f.Type = &ir.Signature{
		Result: f.Type.Result, Params: append(slices.Clone(f.Type.Params), ir.Param{Name: name, Type: t}),
	}
	return v
}

func listStarts(f *ir.Func) (starts []*ir.Builtin) {
	ir.Walk(f.Body, func(n ir.Node) bool {
		if x, ok := n.(*ir.Builtin); ok && x.Builtin == ir.VaStart {
			starts = append(starts, x)
		}
		return true
	})
	return starts
}

func takeSlots(f *ir.Func) {
	args := addParameter(f, "args", ir.VaArgs)
	for _, start := range listStarts(f) {
		start.Args = append(start.Args, ir.Ref(start.Pos, args))
	}
}

func packArguments(call *ir.Call, f *ir.Func) {
	fixed := len(f.Params) - 1
	pack := &ir.VaPack{ExprInfo: ir.At(call.Pos, ir.VaArgs), Args: slices.Clone(call.Args[fixed:])}
	call.Args = append(call.Args[:fixed], pack)
	call.Func.Info().T = f.Type
}

// splitEntry moves the body of f to a new function that takes a va_list, and leaves f as the way in.
func splitEntry(f *ir.Func) *ir.Func {
	body := &ir.Func{
		SymbolInfo: ir.SymbolInfo{Name: f.Name + "_va", Pos: f.Pos, Invented: true},
		Linkage:    ir.Linkage{Defined: true},
		Type:       f.Type, Params: f.Params, Body: f.Body, NoReturn: f.NoReturn,
	}
	f.Body, f.Entry, f.Inline, f.Params = nil, body, false, nil
	for _, p := range body.Params {
		fixed := *p
		f.Params = append(f.Params, &fixed)
	}
	var listType ir.Type = ir.PointerTo(ir.Void)
	if starts := listStarts(body); len(starts) > 0 {
		listType = ir.Unqualified(starts[0].Args[0].Type())
	}
	rest := addParameter(body, "rest", listType)
	ir.Rewriter{Expr: func(x ir.Expr) ir.Expr {
		if start, ok := x.(*ir.Builtin); ok && start.Builtin == ir.VaStart {
			return copyList(start.Args[0], ir.Ref(start.Pos, rest))
		}
		return x
	}}.Symbol(body)
	return body
}

func copyList(to, from ir.Expr) ir.Expr {
	return asVoid(ir.NewAssign(ir.NewDeref(to), ir.NewDeref(from)))
}

func asVoid(x ir.Expr) ir.Expr { return &ir.Cast{ExprInfo: ir.At(x.Position(), ir.Void), X: x} }

// lowerListOperations leaves only VaStart and simple VaArgs in f, and gives the functions that it now calls.
func lowerListOperations(f *ir.Func) (readers []*ir.Func) {
	ir.Rewriter{Expr: func(x ir.Expr) ir.Expr {
		op, ok := x.(*ir.Builtin)
		switch {
		case !ok:
		case op.Builtin == ir.VaCopy:
			return copyList(op.Args[0], op.Args[1])
		case op.Builtin == ir.VaEnd:
			return asVoid(op.Args[0])
		case op.Builtin == ir.VaArg && slotType(op.T) != nil:
			return ir.Convert(build.Builtin(op.Pos, ir.VaArg, slotType(op.T), op.Args[0]), op.T)
		case op.Builtin == ir.VaArg:
			i := slices.IndexFunc(readers, func(r *ir.Func) bool { return ir.Identical(r.Type.Result, op.T) })
			if i < 0 {
				i, readers = len(readers), append(readers, argumentReader(op.T, op.Args[0].Type()))
			}
			return ir.NewCall(op.Pos, readers[i], op.Args[0])
		}
		return x
	}}.Symbol(f)
	return readers
}

// The ends of the two register areas of a va_list, and the room that one register takes in each.
const (
	integerAreaEnd, integerRegisterSize = 48, 8
	vectorAreaEnd, vectorRegisterSize   = 176, 16
)

// argumentReader writes va_arg for a type that takes more than a plain slot.
func argumentReader(t, listType ir.Type) *ir.Func {
	r := build.NewRoutine("next_"+build.TypeWord(t), ir.Unqualified(t))
	r.Inline = false
	pointer := r.Param("list", listType)
	list := ir.NewDeref(pointer)
	fields := ir.RecordOf(list.Type()).Fields
	if words := registerClasses(t); len(words) > 0 {
		var storage ir.Type = &ir.Array{Elem: ir.ULong, Len: int64(len(words))}
		if ir.Size(t)%8 == 0 {
			storage = r.Type.Result
		}
		value := r.Local("value", storage, ir.ZeroOf(build.Nowhere, storage))
		var fetch []ir.Stmt
		integerEnd, vectorEnd := int64(integerAreaEnd), int64(vectorAreaEnd)
		for i, word := range words {
			if word == ir.Double {
				vectorEnd -= vectorRegisterSize
			} else {
				integerEnd -= integerRegisterSize
			}
			slots := build.As(ir.NewAddress(value), ir.PointerTo(word))
			fetch = append(fetch, build.Set(build.Element(slots, int64(i)),
				build.Builtin(build.Nowhere, ir.VaArg, word, pointer)))
		}
		fits := build.Apply(ir.LogicalAnd,
			build.Apply(ir.Le, build.Field(list, fields[0]), build.Number(integerEnd)),
			build.Apply(ir.Le, build.Field(list, fields[1]), build.Number(vectorEnd)))
		r.Add(build.When(fits, append(fetch, r.Result(build.Reinterpreted(value, t)))...))
	}
	at := r.Local("at", ir.ULong, build.Field(list, fields[2]))
	if align := build.Number(ir.Align(t)); ir.Align(t) > 8 {
		r.Add(build.Set(at, build.Apply(ir.Mul,
			build.Apply(ir.Div, build.Apply(ir.Add, at, build.Number(ir.Align(t)-1)), align), align)))
	}
	r.Add(build.Set(build.Field(list, fields[2]), build.Apply(ir.Add, at, build.Number(roundUp(ir.Size(t), 8)))),
		r.Result(ir.NewDeref(build.As(at, ir.PointerTo(t)))))
	return r.Func
}

// registerClasses gives, for each eight bytes of t, Double if the x86-64 ABI passes them in a vector register and
// ULong if in an integer one. It gives nil for a type that is passed in memory.
func registerClasses(t ir.Type) []*ir.Basic {
	if ir.Size(t) > 16 {
		return nil
	}
	words := slices.Repeat([]*ir.Basic{ir.Double}, int(roundUp(ir.Size(t), 8)/8))
	var classify func(t ir.Type, offset int64) bool
	classify = func(t ir.Type, offset int64) bool {
		switch x := ir.Under(t).(type) {
		case *ir.Record:
			return !slices.ContainsFunc(x.Fields, func(f *ir.Field) bool {
				for bit := f.BitOffset; f.BitField && bit < f.BitOffset+f.Bits; bit++ {
					words[(offset+bit/8)/8] = ir.ULong
				}
				return !f.BitField && !classify(f.Type, offset+f.Offset)
			})
		case *ir.Array:
			for i := range max(x.Len, 0) {
				if !classify(x.Elem, offset+i*ir.Size(x.Elem)) {
					return false
				}
			}
			return true
		}
		real := ir.RealOf(t)
		for at := offset; at < offset+ir.Size(t) && !ir.IsFloat(real); at += 8 {
			words[at/8] = ir.ULong
		}
		return ir.BasicOf(real) != ir.LongDouble && offset%ir.Size(real) == 0
	}
	if !classify(t, 0) {
		return nil
	}
	return words
}
