package calls

import (
	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/platform"
)

var voidPointer = ir.PointerTo(ir.Void)

// listType gives the type of a pointer to a va_list, or to the record that it is an array of.
func (c *lowerer) listType() ir.Type {
	if ir.Platform.List.Fields == nil {
		return ir.PointerTo(ir.PointerTo(ir.Char))
	}
	for s := range c.Program.System.Symbols {
		if record, ok := s.(*ir.Record); ok && ir.IsVaList(record) {
			return ir.PointerTo(record)
		}
	}
	record := ir.NewVaList()
	c.Program.System.Add(record)
	return ir.PointerTo(record)
}

// listField selects a field of the va_list that the pointer list points to.
func listField(list ir.Expr, index int) ir.Expr {
	object := ir.NewDeref(ir.Clone(list))
	if record := ir.RecordOf(object.Type()); record != nil {
		return ir.NewMember(object, record.Fields[index])
	}
	return object
}

func (c *lowerer) listOperation(op *ir.Builtin) ir.Expr {
	switch op.Builtin {
	case ir.VaCopy:
		return copyList(op.Args[0], op.Args[1])
	case ir.VaEnd:
		return asVoid(op.Args[0])
	case ir.VaArg:
		return c.nextArgument(op.Args[0], op.T)
	default:
		return op
	}
}

func copyList(to, from ir.Expr) ir.Expr {
	return asVoid(ir.NewAssign(ir.NewDeref(to), ir.NewDeref(from)))
}

func asVoid(x ir.Expr) ir.Expr { return &ir.Cast{ExprInfo: ir.At(x.Position(), ir.Void), X: x} }

// startList makes list read the slots at an address, by marking every register as used.
func (c *lowerer) startList(list, slots ir.Expr) ir.Expr {
	f := build.SupportFunc(c.Program, "start_arguments", ir.Void, func(r *build.Routine) {
		list := r.Param("list", c.listType())
		r.Add(build.Set(listField(list, ir.Platform.List.Stack), r.Param("slots", voidPointer)))
		for _, bank := range ir.Platform.List.Banks {
			r.Add(build.Set(listField(list, bank.Cursor), build.Number(bank.End)))
		}
	})
	return ir.NewCall(list.Position(), f, ir.Convert(list, c.listType()), slots)
}

// nextArgument reads a value of type t from the va_list that list points to.
func (c *lowerer) nextArgument(list ir.Expr, t ir.Type) ir.Expr {
	return c.read(list, t, ir.Platform.Argument(ir.ShapeOf(t)), "next_")
}

func (c *lowerer) read(list ir.Expr, t ir.Type, passing platform.Passing, prefix string) ir.Expr {
	write := func(r *build.Routine) {
		r.Inline = false
		c.writeReader(r, r.Param("list", c.listType()), passing)
	}
	var f *ir.Func
	switch basic := ir.BasicOf(t); {
	case ir.IsPointer(t):
		f = build.SupportFunc(c.Program, prefix+"pointer", voidPointer, write)
		f.ReadsArguments = true
	case basic != nil:
		f = build.SupportFunc(c.Program, prefix+build.TypeWord(basic), basic, write)
	default:
		f = c.helpers.Func(prefix+build.TypeWord(t), t, ir.Unqualified(t), write)
	}
	return ir.Convert(ir.NewCall(list.Position(), f, ir.Convert(list, c.listType())), t)
}

func (c *lowerer) writeReader(r *build.Routine, list ir.Expr, passing platform.Passing) {
	t := r.Type.Result
	if passing.Indirect {
		r.Add(r.Result(ir.NewDeref(c.nextArgument(ir.Clone(list), ir.PointerTo(t)))))
		return
	}
	// A record may lie in several registers, and need more alignment than its place has.
	var value ir.Expr
	if ir.BasicOf(t) == nil && !ir.IsPointer(t) {
		value = r.Local("value", t, ir.ZeroOf(build.Nowhere, t))
	}
	fetch := func(address ir.Expr) []ir.Stmt {
		if value == nil {
			return []ir.Stmt{r.Result(ir.NewDeref(build.As(address, ir.PointerTo(t))))}
		}
		return []ir.Stmt{build.CopyBytes(c.Program, build.Inside(value, 0), address, ir.Size(t)), r.Result(value)}
	}
	if len(passing.Pieces) > 0 {
		c.readRegisters(r, list, passing, value, fetch)
	}
	stack := listField(list, ir.Platform.List.Stack)
	if passing.Align > ir.Platform.WordSize {
		r.Add(build.Set(stack, build.Aligned(stack, passing.Align)))
	}
	at := r.Local("at", voidPointer, stack)
	r.Add(build.Set(stack, build.Moved(at, build.Number(passing.Size))))
	r.Add(fetch(at)...)
}

// readRegisters returns the argument if it came in registers. The pieces of a scalar lie side by side.
func (c *lowerer) readRegisters(
	r *build.Routine, list ir.Expr, passing platform.Passing, value ir.Expr, fetch func(address ir.Expr) []ir.Stmt,
) {
	banks := ir.Platform.List.Banks
	if ir.Platform.StartsEven(passing) {
		bank := banks[platform.General]
		cursor := listField(list, bank.Cursor)
		r.Add(build.Set(cursor, build.Apply(ir.Add, cursor, build.Apply(ir.And, cursor, build.Number(bank.Step)))))
	}
	taken := make([]int64, len(banks))
	for _, piece := range passing.Pieces {
		taken[piece.Class] += banks[piece.Class].Step
	}
	var fits ir.Expr
	var steps, exhaust []ir.Stmt
	for class, bank := range banks {
		if taken[class] == 0 {
			continue
		}
		cursor := listField(list, bank.Cursor)
		room := build.Apply(ir.Le, cursor, build.Number(bank.End-taken[class]))
		if fits != nil {
			room = build.Apply(ir.LogicalAnd, fits, room)
		}
		fits = room
		steps = append(steps, build.Set(cursor, build.Apply(ir.Add, cursor, build.Number(taken[class]))))
		exhaust = append(exhaust, build.Set(cursor, build.Number(bank.End)))
	}
	for _, piece := range passing.Pieces {
		bank := banks[piece.Class]
		offset := build.Apply(ir.Sub, listField(list, bank.Cursor), build.Number(taken[piece.Class]))
		address := build.Moved(listField(list, bank.Base), offset)
		if value == nil {
			steps = append(steps, fetch(address)...)
			break
		}
		steps = append(steps, build.CopyBytes(c.Program, build.Inside(value, piece.Offset), address, piece.Size))
		taken[piece.Class] -= bank.Step
	}
	if value != nil {
		steps = append(steps, r.Result(value))
	}
	r.Add(build.IfThen(fits, steps...))
	if ir.Platform.List.Exhausts && len(passing.Pieces) > 1 {
		r.Add(exhaust...)
	}
}
