package data

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/lower/pass"
	"xlate/semantic/platform"
)

// PadRecords spells out the padding of each record that C's plain rules do not lay out.
func PadRecords(l *pass.Lowering) {
	for s := range l.Program.Symbols {
		if record, ok := s.(*ir.Record); ok && record.Complete && !record.Natural {
			fillGaps(record, func(int64) int64 { return 1 })
		}
	}
}

// fillGaps adds padding wherever a field, or the record's end, does not lie at the first multiple of alignment(its
// natural alignment) that is free.
func fillGaps(record *ir.Record, alignment func(natural int64) int64) {
	var fields []*ir.Field
	var end, widest int64 = 0, 1
	pieces := ir.Platform.Argument(ir.ShapeOf(record)).Pieces
	pad := func(from, to int64) {
		// Bytes would make the ABI pass an otherwise floating part of a small record in an integer register.
		elem := ir.UChar
		if from%ir.Float.Size == 0 && to%ir.Float.Size == 0 && slices.ContainsFunc(pieces, func(p platform.Piece) bool {
			return p.Class == platform.Floating && p.Offset < to && from < p.Offset+p.Size
		}) {
			elem = ir.Float
		}
		fields = append(fields, &ir.Field{
			SymbolInfo: ir.SymbolInfo{Name: "padding", Pos: record.Pos, Invented: true},
			Record:     record, Type: &ir.Array{Elem: elem, Len: (to - from) / elem.Size}, Offset: from, Align: 1,
		})
	}
	for _, f := range record.Fields {
		align := alignment(ir.Align(f.Type))
		if f.Offset > roundUp(end, align) {
			pad(end, f.Offset)
		}
		fields, widest = append(fields, f), max(widest, align)
		end = max(end, fieldEnd(f))
	}
	switch {
	case record.Size <= roundUp(end, widest):
	case record.Union:
		pad(0, record.Size)
	default:
		pad(end, record.Size)
	}
	record.Fields = fields
}

// fieldEnd gives the offset of the first byte after f.
func fieldEnd(f *ir.Field) int64 {
	if f.BitField {
		return (f.BitOffset + f.Bits + 7) / 8
	}
	return f.Offset + ir.Size(f.Type)
}

func roundUp(n, multiple int64) int64 { return (n + multiple - 1) / multiple * multiple }
