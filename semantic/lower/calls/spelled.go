package calls

import (
	"cmp"
	"slices"
	"strconv"

	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/platform"
	"xlate/semantic/target"
	"xlate/support/source"
)

// canSpellOut tells whether the arguments that travel apart all find registers, and refuses the function if not.
func (c *lowerer) canSpellOut(pos source.Pos, sig *ir.Signature) bool {
	var size int64
	for _, t := range argumentTypes(sig, nil) {
		if travelsApart(t, sig.Variadic) {
			size += platform.RoundUp(ir.Size(t), ir.Double.Size)
		}
	}
	if size > platform.FloatingBytesOnARM {
		c.Diags.Errorf(pos, "on %s, a function cannot take both so many floating values and a record that is packed, "+
			"aligned or padded by hand", ir.Platform.Name)
	}
	return size <= platform.FloatingBytesOnARM
}

// wrapImport gives the imported f a body, which calls the same symbol with the registers spelled out.
func (c *lowerer) wrapImport(d *ir.Decl, f *ir.Func) []*ir.Decl {
	raw := &ir.Func{SymbolInfo: ir.SymbolInfo{Name: f.Name + "_in_c", Pos: f.Pos, Invented: true}, Linkage: f.Linkage}
	r := build.NewRoutine(f.Name, f.Type.Result)
	var args []ir.Expr
	for _, param := range f.Type.Params {
		args = append(args, r.Param(cmp.Or(param.Name, "argument"), param.Type))
	}
	c.writeCall(r, args, false, func(sig *ir.Signature) ir.Expr {
		raw.Type = sig
		return &ir.FuncRef{ExprInfo: ir.At(f.Pos, sig), Func: raw}
	})
	f.Linkage = ir.Linkage{Defined: true, External: true, LinkName: f.Name}
	f.Params, f.Body, c.replaced[f] = r.Params, r.Body, raw
	return []*ir.Decl{build.Beside(d, raw), d}
}

// spelledOutCall makes a call through a helper, which takes the function as its first argument.
func (c *lowerer) spelledOutCall(x *ir.Call) ir.Expr {
	sig := x.Signature()
	if !c.canSpellOut(x.Pos, sig) {
		return x
	}
	types, name := argumentTypes(sig, x.Args), "call_like_c"
	whole := &ir.Signature{Result: sig.Result, Variadic: sig.Variadic}
	for i, t := range types {
		whole.Params = append(whole.Params, ir.Param{Type: t})
		if i >= len(sig.Params) && ir.Platform.Argument(ir.ShapeOf(t)).Align > ir.Platform.StackAlign() {
			if c.Target.Has(target.ExactPassing) {
				return c.refuseOverAligned(x, "beside a record that is packed, aligned or padded by hand")
			}
			return c.refuseOverAligned(x, "in this target")
		}
	}
	helper := c.helpers.Func(name, whole, ir.Unqualified(sig.Result), func(r *build.Routine) {
		function := r.Param("function", voidPointer)
		var args []ir.Expr
		for _, t := range types {
			args = append(args, r.Param("argument", t))
		}
		c.writeCall(r, args, sig.Variadic, func(sig *ir.Signature) ir.Expr {
			return build.As(function, ir.PointerTo(sig))
		})
	})
	function := x.Func
	if x.Callee() != nil {
		function = ir.NewAddress(function)
	}
	return ir.NewCall(x.Pos, helper, append([]ir.Expr{ir.Convert(function, voidPointer)}, x.Args...)...)
}

func (c *lowerer) refuseOverAligned(x *ir.Call, where string) ir.Expr {
	c.Diags.Errorf(x.Pos, "a record that is aligned to more than %d bytes cannot be passed through '...' %s",
		ir.Platform.StackAlign(), where)
	return x
}

// writeCall ends r with a call that passes args, which are variables, as a scalar for each register and word of the
// stack. function gives what to call, at the type that this takes.
func (c *lowerer) writeCall(r *build.Routine, args []ir.Expr, variadic bool, function func(*ir.Signature) ir.Expr) {
	t := ir.Unqualified(r.Type.Result)
	if inQuads(t) || slices.ContainsFunc(args, func(arg ir.Expr) bool { return inQuads(arg.Type()) }) {
		c.writeDescribedCall(r, args, function(&ir.Signature{Result: ir.Void}))
		return
	}
	var result ir.Expr
	var apart []ir.Expr
	args = slices.DeleteFunc(args, func(arg ir.Expr) bool {
		if travelsApart(arg.Type(), variadic) {
			apart = append(apart, arg)
		}
		return travelsApart(arg.Type(), variadic)
	})
	way, _ := wayBack(t)
	sig := &ir.Signature{Result: c.carrier(t)}
	switch {
	case travelsApart(t, variadic):
		way, sig.Result = platform.InRegisters, t
	case way == platform.ThroughArgument && ir.Platform.CalleePopsAddress():
		sig.Result = c.wordsRecord(max(ir.Size(t), 1))
	case way == platform.ThroughArgument:
		result = r.Local("result", t, ir.ZeroOf(build.Nowhere, t))
		args = append([]ir.Expr{r.Local("result_address", ir.PointerTo(t), ir.NewAddress(result))}, args...)
	}
	scalars := append(c.spread(r, args), apart...)
	for _, scalar := range scalars {
		sig.Params = append(sig.Params, ir.Param{Type: ir.Unqualified(scalar.Type())})
	}
	// A variadic function on x86-64 must be told that floating registers are in use.
	if variadic && ir.Platform.CountsFloatingRegisters() {
		sig.Params, sig.Variadic = sig.Params[:1], true
	}
	call := &ir.Call{ExprInfo: ir.At(build.Nowhere, sig.Result), Func: function(sig), Args: scalars}
	switch {
	case result != nil:
		r.Add(ir.Do(call), r.Result(result))
	case way == platform.ThroughArgument:
		result = r.Local("result", t, ir.ZeroOf(build.Nowhere, t))
		words := r.Local("words", sig.Result, call)
		r.Add(build.CopyBytes(c.Program, build.Inside(result, 0), build.Inside(words, 0), ir.Size(t)), r.Result(result))
	default:
		c.takeBack(r, call)
	}
}

// spread copies args into a variable for each register and one for the stack, and gives what to pass.
func (c *lowerer) spread(r *build.Routine, args []ir.Expr) []ir.Expr {
	var banks [2][]ir.Expr
	stack := c.distribute(r, args, ir.Platform.WordSize, func(piece platform.Piece, number int) ir.Expr {
		// A float too goes in a double, which "..." leaves as it is.
		t := [...]ir.Type{platform.General: ir.ULong, platform.Floating: ir.Double}[piece.Class]
		register := r.Local("register", t, build.Number(0))
		banks[piece.Class] = append(padded(banks[piece.Class], number), register)
		return build.Inside(register, 0)
	})
	return joined(banks[platform.General], banks[platform.Floating], stack)
}

// distribute copies each piece of args to the address that register gives for it. The rest goes in a record, whose
// size is a multiple of unit. It gives that, or nil.
func (c *lowerer) distribute(
	r *build.Routine, args []ir.Expr, unit int64, register func(piece platform.Piece, number int) ir.Expr,
) (stack ir.Expr) {
	var shapes []platform.Shape
	for i, arg := range args {
		args[i] = widened(r, arg)
		shapes = append(shapes, ir.ShapeOf(args[i].Type()))
	}
	places, size := ir.Platform.Assign(shapes)
	if size > 0 {
		words := c.wordsRecord(platform.RoundUp(size, unit))
		stack = r.Local("stack", words, ir.ZeroOf(build.Nowhere, words))
	}
	for i, place := range places {
		arg := args[i]
		if place.Indirect {
			arg = r.Local("address", ir.PointerTo(arg.Type()), ir.NewAddress(arg))
		}
		if place.Registers == nil && place.Size > 0 {
			to := build.Inside(stack, place.Offset)
			r.Add(build.CopyBytes(c.Program, to, build.Inside(arg, 0), ir.Size(arg.Type())))
		}
		for k, number := range place.Registers {
			piece := place.Pieces[k]
			r.Add(build.CopyBytes(c.Program, register(piece, number), build.Inside(arg, piece.Offset), piece.Size))
		}
	}
	return stack
}

// widened gives a narrow integer at the size to which C's callers extend it.
func widened(r *build.Routine, arg ir.Expr) ir.Expr {
	if !ir.IsInteger(arg.Type()) || ir.Size(arg.Type()) >= ir.Int.Size {
		return arg
	}
	return r.Local("widened", ir.Int, arg)
}

// padded fills the general registers up to a count with zeros.
func padded(registers []ir.Expr, count int) []ir.Expr {
	for len(registers) < count {
		registers = append(registers, ir.NewInt(build.Nowhere, ir.ULong, 0))
	}
	return registers
}

// joined gives the arguments of a call. A record that would not go on the stack goes word by word, once the general
// registers are full.
func joined(general, floating []ir.Expr, stack ir.Expr) []ir.Expr {
	banks := ir.Platform.List.Banks
	if len(banks) > 0 {
		general = padded(general, 1)
	}
	if stack == nil {
		return slices.Concat(general, floating)
	}
	if len(ir.Platform.Argument(ir.ShapeOf(stack.Type())).Pieces) == 0 {
		return slices.Concat(general, floating, []ir.Expr{stack})
	}
	args := slices.Concat(padded(general, banks[platform.General].Registers), floating)
	words := build.Field(stack, ir.RecordOf(stack.Type()).Fields[0])
	for i := range ir.ArrayOf(words.Type()).Len {
		args = append(args, build.Element(words, i))
	}
	return args
}

// wordsRecord gives a record of enough words for size bytes.
func (c *lowerer) wordsRecord(size int64) *ir.Record {
	count := platform.RoundUp(size, ir.ULong.Size) / ir.ULong.Size
	name := "words_" + strconv.FormatInt(count, 10)
	return build.SupportSymbol(c.Program, name, func() ir.Symbol {
		return build.NewRecord(name, []string{"words"}, []ir.Type{&ir.Array{Elem: ir.ULong, Len: count}})
	}).(*ir.Record)
}
