package data

import (
	"math/bits"
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/lower/pass"
)

// bitSlot says where in its storage a bit-field of a big-endian record lies, once the bytes are swapped.
type bitSlot struct {
	storage *ir.Field
	shift   int64
}

// swapper lowers the big-endian records of a program.
type swapper struct {
	*pass.Lowering
	swapped map[*ir.Field]bool
	slots   map[*ir.Field]bitSlot
	pending []ir.Stmt // what the statement being rewritten needs before it
}

// SwapBytes makes each access to a number in a big-endian record swap its bytes. Bit-fields become unsigned integers.
func SwapBytes(l *pass.Lowering) {
	s := &swapper{Lowering: l, swapped: map[*ir.Field]bool{}, slots: map[*ir.Field]bitSlot{}}
	for symbol := range l.Program.Symbols {
		if r, ok := symbol.(*ir.Record); ok && r.BigEndian {
			s.record(r)
		}
	}
	if len(s.swapped)+len(s.slots) == 0 {
		return
	}
	for symbol := range l.Program.Symbols {
		switch x := symbol.(type) {
		case *ir.Var:
			if x.Init != nil {
				x.Init = s.value(x.Init)
			}
		case *ir.Func:
			if x.Body != nil {
				s.children(x.Body)
			}
		}
	}
}

func (s *swapper) record(r *ir.Record) {
	r.BigEndian = false
	var fields []*ir.Field
	for rest := r.Fields; len(rest) > 0; {
		f, count := rest[0], 1
		if f.BitField {
			f, count = s.storage(r, rest)
		} else if t := innermost(f.Type); ir.IsArithmetic(t) && ir.Size(t) > 1 {
			s.swapped[f] = true
			if !ir.IsInteger(t) || ir.Size(t) > 8 {
				s.Diags.Errorf(f.Pos, "a big-endian member of the type '%s' cannot be translated", ir.Spell(t, ""))
			}
		}
		if f != nil {
			fields = append(fields, f)
		}
		rest = rest[count:]
	}
	r.Fields = fields
}

func innermost(t ir.Type) ir.Type {
	for ir.IsArray(t) {
		t = ir.Elem(t)
	}
	return t
}

// storage gives the integer that holds the first few of the fields, and their number.
func (s *swapper) storage(r *ir.Record, fields []*ir.Field) (*ir.Field, int) {
	first := fields[0]
	if first.Anonymous {
		return nil, 1
	}
	count, size, limit := 0, int64(0), r.Size
	for i, f := range fields {
		if i > 0 && (r.Union || !f.BitField || f.Offset >= first.Offset+size) {
			if !r.Union {
				limit = f.Offset
			}
			break
		}
		used := (f.BitOffset+f.Bits+7)/8 - first.Offset
		count, size = i+1, max(size, 1<<bits.Len64(uint64(max(used, 1)-1)))
	}
	if size > 8 || first.Offset+size > limit {
		s.Diags.Errorf(first.Pos, "these big-endian bit-fields cannot be translated: no integer type covers just them")
		size = 1
	}
	storage := &ir.Field{
		SymbolInfo: ir.SymbolInfo{Name: first.Name + "_bits", Pos: first.Pos, Invented: true}, Record: r,
		Type: ir.IntegerOfSize(size, false), Offset: first.Offset, Align: 1, Comments: first.Comments,
	}
	r.Natural = false
	for _, f := range fields[:count] {
		s.slots[f] = bitSlot{storage, 8*(first.Offset+size) - f.BitOffset - f.Bits}
	}
	return storage, count
}

func (s *swapper) children(n ir.Node) {
	ir.Editor{Expr: s.value, Stmts: func(list []ir.Stmt) (out []ir.Stmt) {
		for _, stmt := range list {
			s.children(stmt)
			out, s.pending = append(append(out, s.pending...), stmt), nil
		}
		return out
	}}.Children(n)
}

// isSwapped tells whether e is a number that is stored with its bytes reversed.
func (s *swapper) isSwapped(e ir.Expr) bool {
	for place := e; ir.IsInteger(e.Type()); {
		switch x := place.(type) {
		case *ir.Member:
			return s.swapped[x.Field] && (place == e || ir.IsArray(x.T))
		case *ir.Index:
			place = x.X
			if !ir.IsArray(place.Type()) {
				return false
			}
		default:
			return false
		}
	}
	return false
}

func swap(e ir.Expr) ir.Expr {
	t := ir.Unqualified(e.Type())
	if ir.Size(t) == 1 || !ir.IsInteger(t) || ir.Size(t) > 8 {
		return e
	}
	whole := ir.IntegerOfSize(ir.Size(t), false)
	swapped := ir.Convert(build.Builtin(e.Position(), ir.ByteSwap, whole, ir.Convert(e, whole)), t)
	if value, constant := ir.ConstInt(swapped); constant && value >= 0 {
		return ir.NewInt(e.Position(), t, value)
	}
	return swapped
}

func (s *swapper) value(e ir.Expr) ir.Expr {
	switch x := e.(type) {
	case *ir.Assign:
		if member, ok := x.Target.(*ir.Member); s.isSwapped(x.Target) || ok && s.slots[member.Field].storage != nil {
			return s.store(x)
		}
	case *ir.AddressOf:
		s.children(x.X)
		return e
	case *ir.InitList:
		s.children(x)
		s.list(x)
		return e
	}
	s.children(e)
	return s.load(e)
}

func (s *swapper) load(e ir.Expr) ir.Expr {
	if s.isSwapped(e) {
		return swap(e)
	}
	member, ok := e.(*ir.Member)
	if !ok || s.slots[member.Field].storage == nil {
		return e
	}
	slot, width := s.slots[member.Field], member.Field.Bits
	raised := build.Apply(ir.Shl, ir.Convert(swap(ir.NewMember(member.X, slot.storage)), ir.UInt64),
		build.Number(64-slot.shift-width))
	whole := ir.IntegerOfSize(8, ir.IsSigned(member.T))
	return ir.Convert(ir.NewBinary(ir.Shr, ir.Convert(raised, whole), build.Number(64-width)), member.T)
}

func (slot bitSlot) mask(f *ir.Field) int64 { return int64(^uint64(0) >> (64 - f.Bits) << slot.shift) }

func (slot bitSlot) placed(f *ir.Field, value ir.Expr) ir.Expr {
	shifted := ir.NewBinary(ir.Shl, ir.Convert(value, ir.UInt64), build.Number(slot.shift))
	return ir.NewBinary(ir.And, shifted, ir.NewInt(value.Position(), ir.UInt64, slot.mask(f)))
}

// store rewrites an Assign, which is a whole statement.
func (s *swapper) store(x *ir.Assign) ir.Expr {
	s.children(x.Target)
	value, t := s.value(x.Value), ir.Unqualified(x.Target.Type())
	if x.Op != ir.OpNone {
		value = build.Updated(x, s.load(ir.Clone(x.Target)), value)
	}
	if s.isSwapped(x.Target) {
		return ir.NewAssign(x.Target, swap(ir.Convert(value, t)))
	}
	member := x.Target.(*ir.Member)
	saved := func(e ir.Expr) ir.Expr {
		v := ir.NewTemp(x.Pos, "saved", e.Type())
		s.pending = append(s.pending, build.Declaration(x.Pos, v, e))
		return ir.Ref(x.Pos, v)
	}
	if ir.HasEffects(value) {
		value = saved(value)
	}
	if ir.Contains(member.X, ir.IsNode[*ir.Call]) {
		member.X = ir.NewDeref(saved(ir.NewAddress(member.X)))
	}
	slot := s.slots[member.Field]
	others := ir.NewBinary(ir.And, ir.Convert(swap(ir.NewMember(ir.Clone(member.X), slot.storage)), ir.UInt64),
		ir.NewInt(x.Pos, ir.UInt64, ^slot.mask(member.Field)))
	whole := ir.NewBinary(ir.Or, others, slot.placed(member.Field, value))
	return ir.NewAssign(ir.NewMember(member.X, slot.storage), swap(ir.Convert(whole, slot.storage.Type)))
}

func (s *swapper) list(x *ir.InitList) {
	joined := map[*ir.Field]*ir.InitElem{}
	x.Elems = slices.DeleteFunc(x.Elems, func(elem *ir.InitElem) bool {
		slot := s.slots[elem.Field]
		if s.swapped[elem.Field] {
			for _, leaf := range ir.ElementSlots(nil, &elem.Value) {
				if _, text := (*leaf).(*ir.StringLit); text {
					s.Diags.Errorf(elem.Position(), "a wide string in a big-endian record cannot be translated")
				}
				*leaf = swap(*leaf)
			}
		}
		if slot.storage == nil {
			return false
		}
		part := slot.placed(elem.Field, elem.Value)
		if first := joined[slot.storage]; first != nil {
			first.Value = ir.NewBinary(ir.Or, first.Value, part)
			return true
		}
		joined[slot.storage], elem.Field, elem.Value = elem, slot.storage, part
		return false
	})
	for storage, elem := range joined {
		elem.Value = swap(ir.Convert(elem.Value, storage.Type))
	}
}
