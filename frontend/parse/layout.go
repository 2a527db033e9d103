package parse

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/platform"
)

// layOut places the members of a record. pack is the value of #pragma pack, or 0.
func layOut(record *ir.Record, fields []traits, whole traits, pack int64) {
	asked := platform.Record{Union: record.Union, Raised: whole.align, Pack: pack, Microsoft: whole.microsoft}
	bare := platform.Record{Union: record.Union}
	for i, field := range record.Fields {
		member := platform.Member{
			Size: ir.Size(field.Type), Align: ir.PlainAlign(field.Type),
			BitField: field.BitField, Bits: field.Bits, Unnamed: field.Anonymous,
		}
		bare.Members = append(bare.Members, member)
		member.Align, member.Raised = ir.Align(field.Type), fields[i].align
		member.Packed = whole.packed || fields[i].packed
		asked.Members = append(asked.Members, member)
	}
	placed, plain := ir.Platform.LayOut(asked), ir.Platform.LayOut(bare)
	for i, field := range record.Fields {
		field.Offset, field.Align = placed.Bits[i]/8, placed.Aligns[i]
		if field.BitField {
			field.BitOffset = placed.Bits[i]
		}
	}
	record.Complete, record.Size, record.Align, record.Pack = true, placed.Size, placed.Align, pack
	record.Natural = placed.Size == plain.Size && placed.Align == plain.Align && slices.Equal(placed.Bits, plain.Bits)
	record.Microsoft, record.BigEndian = whole.microsoft, whole.byteOrder == bigEndian
	if whole.packed {
		record.Pack = 1
	}
}
