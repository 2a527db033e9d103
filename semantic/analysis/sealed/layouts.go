package sealed

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/libc"
)

// Record tells whether nothing depends on how r is laid out. Its members are then written only by name, or when a
// whole object is cleared or copied. Its objects stand alone, so that a larger one costs little.
func (m *Facts) Record(r *ir.Record) bool { return !m.opened[r] && !m.fixed[r] }

// layout fixes a record that C's plain rules could not lay out again.
func (m *Facts) layout(r *ir.Record) {
	unusual := func(f *ir.Field) bool { return f.BitField || f.Invented && !f.Anonymous || f.Align != ir.Align(f.Type) }
	widest := int64(1)
	for _, f := range r.Fields {
		widest = max(widest, f.Align)
	}
	if r.Union || r.System || !r.Natural || r.Pack != 0 || r.Microsoft || r.BigEndian || r.Align != widest ||
		slices.ContainsFunc(r.Fields, unusual) {
		m.fixed.AddParts(r)
	}
}

// use fixes the records that n measures or steps over. The address of one number may lead to the next.
func (m *Facts) use(n ir.Node) {
	switch x := n.(type) {
	case *ir.SizeOf:
		if !m.excused[x] {
			m.fixed.AddParts(x.Of)
		}
	case *ir.OffsetOf:
		m.fixed.AddParts(x.Field.Record)
	case *ir.Index:
		m.fixed.AddParts(x.T)
	case *ir.Offset:
		m.fixed.AddParts(ir.Elem(x.T))
	case *ir.Assign:
		if x.Op != ir.OpNone && ir.IsPointer(x.T) {
			m.fixed.AddParts(ir.Elem(x.T))
		}
	case *ir.AddressOf:
		if member, ok := x.X.(*ir.Member); ok && ir.IsArithmetic(member.T) {
			m.fixed.AddParts(member.Field.Record)
		}
	}
}

// allocation sees to the cast that gives new memory its type.
func (m *Facts) allocation(x *ir.Cast) {
	call := x.X.(*ir.Call)
	if libc.OfCall(call).Result.Origin == libc.Fresh {
		m.single(ir.Elem(x.T), call.Args...)
	} else {
		m.fixed.AddParts(ir.Elem(x.T))
	}
}

// access sees to a pointer that is converted for a parameter of the C library.
func (m *Facts) access(call *ir.Call, pointer *ir.Cast) {
	t := ir.Elem(pointer.X.Type())
	isOther := func(arg ir.Expr) bool { return ir.IsPointer(arg.Type()) && !pointsTo(arg, t) }
	switch {
	case t == nil || libc.IsFree(call):
	case libc.IsBlockOperation(call) && !slices.ContainsFunc(call.Args, isOther):
		m.single(t, call.Args[2])
	default:
		m.fixed.AddParts(t)
	}
}

// single fixes t unless the product of the factors is spelled as the size of one t.
func (m *Facts) single(t ir.Type, factors ...ir.Expr) {
	rest := slices.DeleteFunc(slices.Clone(factors), func(x ir.Expr) bool {
		one, ok := x.(*ir.IntLit)
		return ok && one.Value == 1
	})
	if len(rest) == 1 {
		if size, ok := rest[0].(*ir.SizeOf); ok && !size.Alignment && ir.Identical(size.Of, t) {
			m.excused[size] = true
			return
		}
	}
	m.fixed.AddParts(t)
}
