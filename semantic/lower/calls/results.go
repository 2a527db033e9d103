package calls

import (
	"strconv"

	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/platform"
)

func wayBack(t ir.Type) (platform.Return, []platform.Piece) {
	if !ir.IsComplete(t) {
		return platform.InRegisters, nil
	}
	return ir.Platform.Result(ir.ShapeOf(t))
}

// carrier gives a type that every compiler returns, from a function without "...", where C's variadic functions
// return a t.
func (c *lowerer) carrier(t ir.Type) ir.Type {
	way, pieces := wayBack(t)
	switch {
	case way == platform.ThroughArgument:
		return ir.PointerTo(t)
	case inQuads(t):
		return ir.Void
	case ir.IsVoid(t) || way == platform.ThroughRegister:
		return t
	case !isIrregular(t) && !isIrregularResult(t) && ir.Platform.FixedLikeVariadic(ir.ShapeOf(t)):
		return t
	case way == platform.OnX87Stack:
		return ir.LongDouble
	case len(pieces) == 0:
		return ir.Void
	case len(pieces) == 1:
		return registerType(pieces[0])
	case ir.Size(t) <= ir.UInt64.Size && pieces[0].Class == platform.General:
		return ir.UInt64
	}
	name := "registers"
	var names []string
	var types []ir.Type
	for i, piece := range pieces {
		names, types = append(names, "r"+strconv.Itoa(i+1)), append(types, registerType(piece))
		name += "_" + build.TypeWord(types[i])
	}
	create := func() ir.Symbol { return build.NewRecord(name, names, types) }
	return build.SupportSymbol(c.Program, name, create).(ir.Type)
}

// registerType gives the scalar type that is passed as a piece is.
func registerType(piece platform.Piece) ir.Type {
	switch {
	case piece.Class == platform.General:
		return ir.ULong
	case piece.Size <= ir.Float.Size:
		return ir.Float
	}
	return ir.Double
}

// eachCarried calls visit with the two addresses of each part that a result shares with its carrier.
func eachCarried(result, carried ir.Expr, visit func(inResult, inCarrier ir.Expr, size int64)) {
	record := ir.RecordOf(carried.Type())
	_, pieces := wayBack(result.Type())
	if record == nil {
		var offset int64
		if len(pieces) > 0 {
			offset = pieces[0].Offset
		}
		size := min(ir.Size(result.Type())-offset, ir.Size(carried.Type()))
		visit(build.Inside(result, offset), build.Inside(carried, 0), size)
		return
	}
	for i, piece := range pieces {
		visit(build.Inside(result, piece.Offset), build.Inside(carried, record.Fields[i].Offset), piece.Size)
	}
}

// giveBack ends r, whose result is a carrier, with that of call.
func (c *lowerer) giveBack(r *build.Routine, call ir.Expr) {
	t, carrier := call.Type(), r.Type.Result
	switch {
	case ir.IsVoid(carrier):
		r.Add(ir.Do(call))
		return
	case ir.Identical(t, carrier):
		r.Add(r.Result(call))
		return
	}
	result := r.Local("result", t, call)
	carried := r.Local("carried", carrier, ir.ZeroOf(build.Nowhere, carrier))
	eachCarried(result, carried, func(inResult, inCarrier ir.Expr, size int64) {
		r.Add(build.CopyBytes(c.Program, inCarrier, inResult, size))
	})
	if ir.Platform.ExtendedComplex(ir.ShapeOf(t)) {
		r.Add(ir.Do(c.pushExtended(r, imaginaryPart(result))))
	}
	r.Add(r.Result(carried))
}

// takeBack ends r with the result that call gives in a carrier.
func (c *lowerer) takeBack(r *build.Routine, call ir.Expr) {
	t, carrier := r.Type.Result, call.Type()
	switch {
	case ir.IsVoid(t):
		r.Add(ir.Do(call))
		return
	case ir.IsVoid(carrier):
		r.Add(ir.Do(call), r.Result(ir.ZeroOf(build.Nowhere, t)))
		return
	case ir.Identical(t, carrier):
		r.Add(r.Result(call))
		return
	}
	result := r.Local("result", t, ir.ZeroOf(build.Nowhere, t))
	carried := r.Local("carried", carrier, call)
	if ir.Platform.ExtendedComplex(ir.ShapeOf(t)) {
		r.Add(build.Set(imaginaryPart(result), c.popExtended(r)))
	}
	eachCarried(result, carried, func(inResult, inCarrier ir.Expr, size int64) {
		r.Add(build.CopyBytes(c.Program, inResult, inCarrier, size))
	})
	r.Add(r.Result(result))
}

func imaginaryPart(z ir.Expr) ir.Expr {
	return &ir.Unary{ExprInfo: ir.At(build.Nowhere, ir.LongDouble), Op: ir.Imag, X: ir.Clone(z)}
}

// pushExtended leaves x in the x87 unit, by calling a function that returns it as one that returns nothing. No
// target can name the second register of that unit in another way.
func (c *lowerer) pushExtended(r *build.Routine, x ir.Expr) ir.Expr {
	f := build.SupportFunc(c.Program, "push_extended", ir.LongDouble, func(r *build.Routine) {
		r.Add(r.Result(r.Param("x", ir.LongDouble)))
	})
	return callAs(r, f, &ir.Signature{Result: ir.Void, Params: f.Type.Params}, x)
}

// popExtended takes a value from the x87 unit, by calling a function that returns nothing as one that returns it.
func (c *lowerer) popExtended(r *build.Routine) ir.Expr {
	f := build.SupportFunc(c.Program, "pop_extended", ir.Void, func(*build.Routine) {})
	return callAs(r, f, &ir.Signature{Result: ir.LongDouble})
}

// callAs calls f as if it had another type, through a volatile pointer that no compiler can see through.
func callAs(r *build.Routine, f *ir.Func, sig *ir.Signature, args ...ir.Expr) ir.Expr {
	v := ir.NewTemp(build.Nowhere, "hidden", ir.PointerTo(sig))
	init := ir.Convert(addressOf(f), v.Type)
	v.Type = ir.Qualify(v.Type, ir.QualVolatile)
	r.Add(build.Declaration(build.Nowhere, v, init))
	return &ir.Call{ExprInfo: ir.At(build.Nowhere, sig.Result), Func: ir.Ref(build.Nowhere, v), Args: args}
}
