package data

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/lower/pass"
	"xlate/semantic/target"
)

// FlattenArrays makes every variable array one row of elements of a fixed size, and every pointer to one a pointer
// to such an element. Where the target has no variable arrays, the variable is a pointer too.
func FlattenArrays(l *pass.Lowering) {
	f := &flattener{onHeap: !l.Target.Has(target.VariableArrays), steps: map[*ir.Distance]ir.Type{}}
	f.types.Replace = func(t ir.Type) ir.Type {
		if name, ok := t.(*ir.Typedef); ok && ir.IsVariablyModified(name.Type) {
			return f.types.Of(name.Type)
		}
		if ir.IsVariable(t) {
			return f.types.Of(fixedElement(t))
		}
		return nil
	}
	l.Program.Walk(func(n ir.Node) {
		if distance, ok := n.(*ir.Distance); ok {
			f.steps[distance] = ir.Elem(distance.X.Type())
		}
	})
	for _, m := range l.Program.Modules {
		m.Decls = slices.DeleteFunc(m.Decls, func(d *ir.Decl) bool {
			name, ok := d.Symbol.(*ir.Typedef)
			return ok && ir.IsVariablyModified(name.Type)
		})
	}
	for s := range l.Program.Symbols {
		ir.Rewriter{Expr: f.expr, Stmt: f.stmt}.Symbol(s)
		f.types.Declarations(s)
	}
}

// FlattenKeptArrays is FlattenArrays for a target that has variable arrays.
func FlattenKeptArrays(l *pass.Lowering) {
	if l.Target.Has(target.VariableArrays) {
		FlattenArrays(l)
	}
}

type flattener struct {
	types  ir.TypeMap
	onHeap bool
	steps  map[*ir.Distance]ir.Type // what each subtraction counted at first
}

// fixedElement gives the largest part of the variable array t whose size is constant.
func fixedElement(t ir.Type) ir.Type {
	quals := ir.QualsOf(t)
	for ir.IsVariable(t) {
		t = ir.Elem(t)
	}
	return ir.Qualify(t, quals)
}

// scaled multiplies count by the number of fixed elements in t.
func scaled(count ir.Expr, t ir.Type) ir.Expr {
	for ; ir.IsVariable(t); t = ir.Elem(t) {
		array := ir.ArrayOf(t)
		var length ir.Expr = ir.NewInt(count.Position(), ir.SizeType, array.Len)
		if array.LenVar != nil {
			length = ir.Ref(count.Position(), array.LenVar)
		}
		wide := ir.IntegerOfSize(ir.SizeType.Size, ir.IsSigned(count.Type()))
		if one, ok := count.(*ir.IntLit); ok && one.Value == 1 {
			count = ir.Convert(length, wide)
		} else {
			count = ir.NewBinary(ir.Mul, ir.Convert(count, wide), ir.Convert(length, wide))
		}
	}
	return count
}

// expr replaces an lvalue that is a variable array by the address of its first fixed element.
func (f *flattener) expr(x ir.Expr) ir.Expr {
	t := x.Type()
	if ir.IsVariable(t) {
		return f.address(x)
	}
	f.types.Node(x)
	elem := ir.Elem(t)
	steps := ir.IsPointer(t) && ir.IsVariable(elem)
	switch x := x.(type) {
	case *ir.Decay:
		if !ir.IsArray(x.X.Type()) {
			return x.X
		}
	case *ir.AddressOf:
		if steps {
			return x.X
		}
	case *ir.Offset:
		x.Count = scaled(x.Count, elem)
	case *ir.Assign:
		if steps && x.Op != ir.OpNone {
			x.Value = scaled(x.Value, elem)
		}
	case *ir.IncDec:
		if steps {
			step := build.StepAssignment(x)
			step.Value = scaled(step.Value, elem)
			if !x.Postfix {
				return step
			}
			return &ir.Offset{ExprInfo: x.ExprInfo, Ptr: step, Count: ir.Clone(step.Value), Subtract: !x.Decrement}
		}
	case *ir.Distance:
		if row := f.steps[x]; ir.IsVariable(row) {
			return ir.NewBinary(ir.Div, x, ir.Convert(scaled(ir.NewInt(x.Pos, x.T, 1), row), x.T))
		}
	case *ir.SizeOf:
		if x.Operand != nil && !ir.Identical(x.Operand.Type(), x.Of) {
			x.Operand = nil
		}
	}
	return x
}

func (f *flattener) address(x ir.Expr) ir.Expr {
	info := ir.At(x.Position(), ir.PointerTo(f.types.Of(x.Type())))
	switch x := x.(type) {
	case *ir.Deref:
		return x.X
	case *ir.Index:
		return &ir.Offset{ExprInfo: info, Ptr: x.X, Count: scaled(x.At, x.T)}
	case *ir.VarRef:
		if f.onHeap {
			return ir.Ref(x.Pos, x.Var)
		}
		return &ir.Decay{ExprInfo: info, X: ir.Ref(x.Pos, x.Var)}
	}
	x.Info().T = info.T // a macro mark
	return x
}

func (f *flattener) stmt(out []ir.Stmt, s ir.Stmt) []ir.Stmt {
	declare, ok := s.(*ir.Declare)
	if !ok {
		return append(out, s)
	}
	v, pos := declare.Var, declare.Pos
	elem := f.types.Of(v.Type)
	if !ir.IsVariable(v.Type) {
		v.Type = elem
		return append(out, s)
	}
	count := scaled(ir.NewInt(pos, ir.SizeType, 1), v.Type)
	if f.onHeap {
		size := ir.NewBinary(ir.Mul, count, &ir.SizeOf{ExprInfo: ir.At(pos, ir.SizeType), Of: ir.Unqualified(elem)})
		align := max(v.Align, ir.Align(elem))
		v.Type, v.Align = ir.PointerTo(elem), 0
		if align > ir.Platform.MaxAlign {
			storage := ir.NewTemp(pos, v.Name+"_storage", ir.PointerTo(ir.UChar))
			room := build.Builtin(pos, ir.ScopedAlloca, ir.PointerTo(ir.Void),
				build.Apply(ir.Add, size, build.Size(align)))
			declare.Init = ir.Convert(build.Aligned(ir.Ref(pos, storage), align), v.Type)
			return append(out, build.Declaration(pos, storage, &ir.Cast{ExprInfo: ir.At(pos, storage.Type), X: room}),
				s)
		}
		declare.Init = &ir.Cast{
			ExprInfo: ir.At(pos, v.Type), X: build.Builtin(pos, ir.ScopedAlloca, ir.PointerTo(ir.Void), size),
		}
		return append(out, s)
	}
	length, single := count.(*ir.VarRef)
	if !single {
		length = ir.Ref(pos, ir.NewTemp(pos, v.Name+"_count", ir.SizeType))
		out = append(out, build.Declaration(pos, length.Var, count))
	}
	v.Type = &ir.Array{Elem: elem, Len: ir.LenVariable, LenVar: length.Var}
	return append(out, s)
}
