package parse

import (
	"slices"

	"xlate/semantic/ir"
)

// placement is where one layout puts the members of a record.
type placement struct {
	bits        []int64 // the offset of each member
	aligns      []int64
	size, align int64
}

// layOut places the members as gcc does on x86-64. pack is the value of #pragma pack, or 0.
func layOut(record *ir.Record, fields []traits, whole traits, pack int64) {
	placed := place(record, fields, whole, pack, ir.Align)
	plain := place(record, make([]traits, len(fields)), traits{}, 0, plainAlign)
	for i, field := range record.Fields {
		field.Offset, field.Align = placed.bits[i]/8, placed.aligns[i]
		if field.BitField {
			field.BitOffset = placed.bits[i]
		}
	}
	record.Complete, record.Size, record.Align, record.Pack = true, placed.size, placed.align, pack
	record.Natural = placed.size == plain.size && placed.align == plain.align && slices.Equal(placed.bits, plain.bits)
	if whole.packed {
		record.Pack = 1
	}
}

// plainAlign is the alignment of t without the attributes of typedefs.
func plainAlign(t ir.Type) int64 {
	if array := ir.ArrayOf(t); array != nil {
		return plainAlign(array.Elem)
	}
	return ir.Align(ir.Under(t))
}

func roundUp(n, multiple int64) int64 { return (n + multiple - 1) / multiple * multiple }

func place(record *ir.Record, fields []traits, whole traits, pack int64, alignOf func(ir.Type) int64) placement {
	p := placement{align: max(whole.align, 1)}
	capped := func(align int64) int64 {
		if pack > 0 {
			return min(align, pack)
		}
		return align
	}
	var next, end int64 // in bits
	for i, field := range record.Fields {
		if record.Union {
			next = 0
		}
		natural, packed, width := alignOf(field.Type), whole.packed || fields[i].packed, 8*ir.Size(field.Type)
		align := natural
		if packed && (pack == 0 || !field.BitField) {
			align = 1
		}
		align = capped(max(align, fields[i].align))
		switch {
		case !field.BitField:
			next = roundUp(next, 8*align)
		case field.Bits == 0:
			next, width = roundUp(next, 8*natural), 0
		default:
			if fields[i].align > 0 {
				next = roundUp(next, 8*capped(fields[i].align))
			}
			// A bit-field may not span more units than its type does, unless it is packed.
			if !packed && pack == 0 && next%(8*natural)+field.Bits > width {
				next = roundUp(next, 8*natural)
			}
			width = field.Bits
		}
		if !field.BitField || !field.Anonymous {
			p.align = max(p.align, align)
		}
		p.bits, p.aligns = append(p.bits, next), append(p.aligns, align)
		next += width
		end = max(end, next)
	}
	p.size = roundUp(end, 8*p.align) / 8
	return p
}
