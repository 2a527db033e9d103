package data

import (
	"fmt"
	"math/big"
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/lower/pass"
)

// bitField is where one bit-field went, and its accessors once they are needed.
type bitField struct {
	*ir.Field
	storage     *ir.Field // an unsigned integer, or a record of bytes where no aligned integer fits
	shift       int64     // of the first bit within storage
	read, write *ir.Func
}

type bitFields map[*ir.Field]*bitField

// LowerBitFields replaces runs of bit-fields by storage fields. `s.f` becomes `s_f(s.bits)` and `s.f = v` becomes
// `s.bits = s_with_f(s.bits, v)`: taking no address suits packed, volatile and temporary records alike.
func LowerBitFields(l *pass.Lowering) {
	moved, order := bitFields{}, map[*ir.Record][]*bitField{}
	l.Program.ExpandDecls(func(d *ir.Decl) []*ir.Decl {
		record, ok := d.Symbol.(*ir.Record)
		if !ok || !slices.ContainsFunc(record.Fields, func(f *ir.Field) bool { return f.BitField }) {
			return nil
		}
		var decls []*ir.Decl
		for _, b := range packRecord(record) {
			moved[b.Field], order[record] = b, append(order[record], b)
		}
		for _, f := range record.Fields {
			if bytes := ir.RecordOf(f.Type); bytes != nil && bytes.Module == nil {
				decls = append(decls, build.Beside(d, bytes))
			}
		}
		return append(decls, d)
	})
	if len(moved) == 0 {
		return
	}
	l.Program.Rewrite(moved.rewriteStores)
	l.Program.Rewrite(func(x ir.Expr) ir.Expr {
		if member, ok := x.(*ir.Member); ok && member.Field.BitField {
			b := moved[member.Field]
			return ir.NewCall(member.Pos, b.reader(), ir.NewMember(member.X, b.storage))
		}
		return x
	})
	l.Program.ExpandDecls(func(d *ir.Decl) []*ir.Decl {
		record, _ := d.Symbol.(*ir.Record)
		decls := []*ir.Decl{d}
		for _, b := range order[record] {
			if l.Program.Kind == ir.Bindings && !b.Anonymous {
				b.reader()
				b.writer()
			}
			for _, accessor := range []*ir.Func{b.read, b.write} {
				if accessor != nil {
					decls = append(decls, build.Beside(d, accessor))
				}
			}
		}
		return decls
	})
}

func (moved bitFields) rewriteStores(x ir.Expr) ir.Expr {
	switch x := x.(type) {
	case *ir.Assign:
		if member, ok := x.Target.(*ir.Member); ok && member.Field.BitField {
			b := moved[member.Field]
			storage := ir.NewMember(member.X, b.storage)
			return ir.NewAssign(storage, ir.NewCall(x.Pos, b.writer(), ir.Clone(storage), x.Value))
		}
	case *ir.InitList:
		var elems []*ir.InitElem
		for _, elem := range x.Elems {
			b := moved[elem.Field]
			if b == nil {
				elems = append(elems, elem)
				continue
			}
			if len(elems) == 0 || elems[len(elems)-1].Field != b.storage {
				elems = append(elems, &ir.InitElem{Field: b.storage, Value: ir.ZeroOf(elem.Position(), b.storage.Type)})
			}
			packed := elems[len(elems)-1]
			packed.Value = b.initialise(packed.Value, elem.Value)
			if packed.Comments == nil {
				packed.Comments = elem.Comments
			} else if elem.Comments != nil {
				packed.Comments = &ir.Comments{
					Before: slices.Concat(packed.Comments.Before, elem.Comments.Before),
					After:  slices.Concat(packed.Comments.After, elem.Comments.After),
				}
			}
		}
		x.Elems = elems
	}
	return x
}

// initialise gives the storage value bits with this field, which is still zero there, set to value.
func (b *bitField) initialise(bits, value ir.Expr) ir.Expr {
	pos := value.Position()
	known, constant := ir.ConstBig(value)
	if _, call := bits.(*ir.Call); call || !constant {
		return ir.NewCall(pos, b.writer(), bits, value)
	}
	placed := new(big.Int).And(known, lowBits(b.Bits))
	placed.Lsh(placed, uint(b.shift))
	if lit, ok := bits.(*ir.IntLit); ok {
		return hexadecimal(lit.T, uint64(lit.Value)|placed.Uint64())
	}
	field := ir.RecordOf(b.storage.Type).Fields[0]
	bytes := &ir.InitList{ExprInfo: ir.At(pos, field.Type)}
	if earlier, ok := bits.(*ir.InitList); ok {
		bytes = earlier.Elems[0].Value.(*ir.InitList)
	}
	for i := range ir.Size(field.Type) {
		if int(i) == len(bytes.Elems) {
			bytes.Elems = append(bytes.Elems, &ir.InitElem{Index: i, Value: build.Number(0)})
		}
		old := bytes.Elems[i].Value.(*ir.IntLit).Value
		share := new(big.Int).Rsh(placed, uint(8*i))
		bytes.Elems[i].Value = hexadecimal(ir.UChar, uint64(old)|share.And(share, lowBits(8)).Uint64())
	}
	return &ir.InitList{ExprInfo: ir.At(pos, b.storage.Type), Elems: []*ir.InitElem{{Field: field, Value: bytes}}}
}

func lowBits(count int64) *big.Int {
	mask := new(big.Int).Lsh(big.NewInt(1), uint(count))
	return mask.Sub(mask, big.NewInt(1))
}

func hexadecimal(t ir.Type, value uint64) ir.Expr {
	lit := ir.NewInt(build.Nowhere, t, int64(value))
	lit.Text = fmt.Sprintf("0x%X", value)
	return lit
}

// word gives the type in which the accessors compute.
func (b *bitField) word(signed bool) *ir.Basic {
	size := max(ir.Size(b.Type), ir.Int.Size)
	if ir.IsInteger(b.storage.Type) {
		size = max(size, ir.Size(b.storage.Type))
	}
	return ir.IntegerOfSize(size, signed)
}

// shifted moves x left by count, or right if count is negative.
func shifted(x ir.Expr, count int64) ir.Expr {
	switch {
	case count > 0:
		return build.Apply(ir.Shl, x, build.Number(count))
	case count < 0:
		return build.Apply(ir.Shr, x, build.Number(-count))
	}
	return x
}

// pieces calls visit with each integer of the storage that holds bits of the field, the place of that integer's
// lowest bit relative to the field's, and the mask of the field within it.
func (b *bitField) pieces(bits ir.Expr, visit func(piece ir.Expr, at int64, mask uint64)) {
	mask := lowBits(b.Bits)
	mask.Lsh(mask, uint(b.shift))
	bytes := ir.RecordOf(b.storage.Type)
	if bytes == nil {
		visit(bits, -b.shift, mask.Uint64())
		return
	}
	for i := b.shift / 8; 8*i < b.shift+b.Bits; i++ {
		share := new(big.Int).Rsh(mask, uint(8*i))
		visit(build.Element(build.Field(bits, bytes.Fields[0]), i), 8*i-b.shift, share.And(share, lowBits(8)).Uint64())
	}
}

func (b *bitField) reader() *ir.Func {
	if b.read != nil {
		return b.read
	}
	r := build.NewRoutine(b.Record.Name+"_"+b.Name, ir.Unqualified(b.Type))
	word := b.word(false)
	var value ir.Expr
	b.pieces(r.Param("bits", b.storage.Type), func(piece ir.Expr, at int64, mask uint64) {
		share := shifted(build.Apply(ir.And, build.As(piece, word), hexadecimal(word, mask)), at)
		if value != nil {
			share = build.Apply(ir.Or, value, share)
		}
		value = share
	})
	if spare := 8*word.Size - b.Bits; ir.IsSigned(b.Type) {
		value = shifted(build.As(shifted(value, spare), b.word(true)), -spare)
	}
	r.Add(r.Result(value))
	b.read = r.Func
	return b.read
}

func (b *bitField) writer() *ir.Func {
	if b.write != nil {
		return b.write
	}
	r := build.NewRoutine(b.Record.Name+"_with_"+b.Name, b.storage.Type)
	word := b.word(false)
	bits, value := r.Param("bits", b.storage.Type), r.Param("value", b.Type)
	whole := ir.IsInteger(b.storage.Type)
	if !whole {
		bits = r.Local("changed", b.storage.Type, bits)
	}
	result := bits
	b.pieces(bits, func(piece ir.Expr, at int64, mask uint64) {
		others := lowBits(8*ir.Size(piece.Type())).Uint64() &^ mask
		merged := build.Apply(ir.Or, build.Apply(ir.And, build.As(piece, word), hexadecimal(word, others)),
			build.Apply(ir.And, shifted(build.As(value, word), -at), hexadecimal(word, mask)))
		if whole {
			result = merged
		} else {
			r.Add(build.Set(piece, merged))
		}
	})
	r.Add(r.Result(result))
	b.write = r.Func
	return b.write
}
