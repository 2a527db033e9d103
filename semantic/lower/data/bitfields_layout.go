package data

import (
	"fmt"
	"slices"
	"strings"

	"xlate/semantic/ir"
)

// packRecord replaces the bit-fields of a record by storage fields at the same bytes.
func packRecord(record *ir.Record) (moved []*bitField) {
	var fields []*ir.Field
	for rest := record.Fields; len(rest) > 0; {
		if f := rest[0]; !f.BitField || f.Bits == 0 {
			if !f.BitField {
				fields = append(fields, f)
			}
			rest = rest[1:]
			continue
		}
		run, limit := rest[:1], record.Size
		if !record.Union {
			run, limit = bitFieldRun(rest, limit)
		}
		storage, count := storageFor(run, limit)
		describe(storage, run[:count])
		for _, f := range run[:count] {
			moved = append(moved, &bitField{Field: f, storage: storage, shift: f.BitOffset - 8*storage.Offset})
		}
		fields, rest = append(fields, storage), rest[count:]
	}
	record.Fields = fields
	widest := int64(1)
	for _, f := range fields {
		widest = max(widest, ir.Align(f.Type))
	}
	record.Natural = record.Natural && widest == record.Align
	if record.Natural {
		fillGaps(record, func(natural int64) int64 { return natural })
	}
	return moved
}

// bitFieldRun gives the bit-fields that start the list, and the offset of what follows them.
func bitFieldRun(fields []*ir.Field, size int64) (run []*ir.Field, limit int64) {
	end := slices.IndexFunc(fields, func(f *ir.Field) bool { return !f.BitField || f.Bits == 0 })
	if end < 0 {
		return fields, size
	}
	if next := slices.IndexFunc(fields[end:], func(f *ir.Field) bool { return !f.BitField || f.Bits > 0 }); next >= 0 {
		size = fields[end+next].Offset
	}
	return fields[:end], size
}

// storageFor makes a field that starts at the run's first byte, ends by limit, and holds whole the first count
// fields of the run and no bit of the others.
func storageFor(run []*ir.Field, limit int64) (storage *ir.Field, count int) {
	first := run[0]
	record := first.Record
	storage = &ir.Field{
		SymbolInfo: ir.SymbolInfo{Name: storageName(record, first), Pos: first.Pos, Invented: true}, Record: record,
		Offset: first.Offset,
	}
	held := func(size int64) int {
		end, n := first.Offset+size, 0
		for n < len(run) && fieldEnd(run[n]) <= end {
			n++
		}
		if end > limit || n < len(run) && run[n].Offset < end {
			return 0
		}
		return n
	}
	for _, size := range []int64{min(ir.Size(first.Type), 8), 4, 2, 1, 8} {
		count = held(size)
		if count > 0 && first.Offset%size == 0 && (size <= record.Align || !record.Natural) {
			storage.Type, storage.Align = ir.IntegerOfSize(size, false), min(size, record.Align)
			return storage, count
		}
	}
	size := int64(1)
	for held(size) == 0 {
		size++
	}
	bytes := &ir.Record{
		SymbolInfo: ir.SymbolInfo{Name: record.Name + "_bits", Pos: first.Pos, Invented: true},
		Complete:   true, Natural: true, Size: size, Align: 1,
	}
	bytes.Fields = []*ir.Field{{
		SymbolInfo: ir.SymbolInfo{Name: "bytes", Pos: first.Pos, Invented: true},
		Record:     bytes, Type: &ir.Array{Elem: ir.UChar, Len: size}, Align: 1,
	}}
	storage.Type, storage.Align = bytes, 1
	return storage, held(size)
}

// describe lists the bit-fields, with their comments, above the field that now holds them.
func describe(storage *ir.Field, fields []*ir.Field) {
	storage.Comments.BlankBefore = fields[0].Comments.BlankBefore
	for _, f := range fields {
		name := f.Name
		if f.Anonymous {
			name = ""
		}
		line := strings.TrimSpace(fmt.Sprintf("%s : %d", ir.Spell(f.Type, name), f.Bits))
		storage.Comments.Before = slices.Concat(storage.Comments.Before, f.Comments.Before,
			[]ir.Comment{ir.NewComment(line)}, f.Comments.After)
	}
}

// storageName keeps the storage of an anonymous member apart from that of the record which takes it in.
func storageName(record *ir.Record, first *ir.Field) string {
	if record.Anonymous && record.Invented && !first.Anonymous {
		return first.Name + "_bits"
	}
	return "bits"
}
