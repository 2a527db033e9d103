package calls

import (
	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/platform"
)

func inQuads(t ir.Type) bool {
	return ir.Platform.LongDouble == platform.Quad && ir.IsComplete(t) && ir.Platform.InQuads(ir.ShapeOf(t))
}

// writeDescribedCall ends r with a call that uses whole vector registers, which no scalar of a target fills. It
// describes the call in memory, and machine code makes it.
func (c *lowerer) writeDescribedCall(r *build.Routine, args []ir.Expr, function ir.Expr) {
	record := c.wordsRecord(platform.CallSize)
	call := r.Local("call", record, ir.ZeroOf(build.Nowhere, record))
	setWord := func(offset int64, value ir.Expr) {
		r.Add(build.Set(build.Element(build.Field(call, record.Fields[0]), offset/ir.ULong.Size), value))
	}
	register := func(class platform.Class, number int) ir.Expr {
		start := [...]int64{platform.General: platform.CallGeneral, platform.Floating: platform.CallFloating}[class]
		return build.Inside(call, start+int64(number)*ir.Platform.List.Banks[class].Step)
	}
	stack := c.distribute(r, args, ir.Platform.StackAlign(), func(piece platform.Piece, number int) ir.Expr {
		return register(piece.Class, number)
	})
	if stack != nil {
		setWord(platform.CallStack, ir.NewAddress(stack))
		setWord(platform.CallStackSize, build.Size(ir.Size(stack.Type())))
	}
	if ir.IsNode[*ir.FuncRef](function) {
		function = ir.NewAddress(function)
	}
	setWord(platform.CallFunction, function)
	perform := ir.Do(ir.NewCall(build.Nowhere, c.callStub(), build.As(ir.NewAddress(call), voidPointer)))
	t := r.Type.Result
	if ir.IsVoid(t) {
		r.Add(perform)
		return
	}
	result := r.Local("result", t, ir.ZeroOf(build.Nowhere, t))
	way, pieces := wayBack(t)
	if way == platform.ThroughRegister {
		setWord(platform.CallResult, ir.NewAddress(result))
	}
	r.Add(perform)
	for i, piece := range pieces {
		r.Add(build.CopyBytes(c.Program, build.Inside(result, piece.Offset), register(piece.Class, i), piece.Size))
	}
	r.Add(r.Result(result))
}

func (c *lowerer) callStub() *ir.Func {
	const name = "call_as_described"
	return build.SupportSymbol(c.Program, name, func() ir.Symbol {
		return &ir.Func{
			SymbolInfo: ir.SymbolInfo{Name: name, Invented: true},
			Linkage:    ir.Linkage{Defined: true},
			Type:       &ir.Signature{Result: ir.Void, Params: []ir.Param{{Name: "call", Type: voidPointer}}},
			Stub:       platform.CallStub(),
		}
	}).(*ir.Func)
}
