package memory

import (
	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/lower/pass"
)

// SpellVolatileBits reaches each volatile bit-field through a volatile word, so that a device sees the accesses that
// the Arm ABI lays down: one read for a read, and one read and one write for a write.
func SpellVolatileBits(l *pass.Lowering) {
	places := map[ir.Expr]*ir.Member{}
	l.Program.Rewrite(func(x ir.Expr) ir.Expr {
		switch x := x.(type) {
		case *ir.Member:
			if x.Field.BitField && ir.IsVolatile(x) && containerOf(x.Field, ir.Size(x.T)) != 0 {
				read := readBits(l.Program, x)
				places[read] = x
				return read
			}
		case *ir.Assign:
			if place := places[x.Target]; place != nil {
				value := x.Value
				if x.Op != ir.OpNone {
					value = build.Updated(x, x.Target, value)
				}
				return writeBits(l.Program, place, value)
			}
		}
		return x
	})
}

// containerOf gives the size of the widest aligned word, of at most limit bytes, that holds all of a bit-field and
// lies in its record; or 0.
func containerOf(f *ir.Field, limit int64) int64 {
	for size := min(limit, f.Record.Align, ir.UInt64.Size); size > 0; size /= 2 {
		if f.BitOffset%(8*size)+f.Bits <= 8*size {
			return size
		}
	}
	return 0
}

// writtenSize gives the size of the word that a store changes. It is narrower than the field's type where that
// would reach past the run of bit-fields that it stands in, rounded up to a power of two.
func writtenSize(f *ir.Field) int64 {
	var start, end int64 = -1, 0 // of the run, in bytes
	for _, other := range f.Record.Fields {
		switch {
		case f.Record.Union && other != f:
		case other.BitField && other.Bits > 0:
			if start < 0 {
				start = other.Offset
			}
			end = (other.BitOffset + other.Bits + 7) / 8
		case other.Offset > f.Offset:
			return containerWithin(f, start, min(start+wholeSize(end-start), other.Offset))
		default:
			start = -1
		}
	}
	return containerWithin(f, start, start+wholeSize(end-start))
}

func wholeSize(bytes int64) int64 {
	size := int64(1)
	for size < bytes {
		size *= 2
	}
	return size
}

// containerWithin is containerOf for a word between two offsets, or else for the narrowest that there is.
func containerWithin(f *ir.Field, start, end int64) int64 {
	size := containerOf(f, ir.Size(f.Type))
	for containerOf(f, size/2) != 0 && (f.Offset/size*size < start || (f.Offset/size+1)*size > end) {
		size /= 2
	}
	return size
}

// locate gives the arguments that say where a bit-field lies in a word of this size, and that word's type.
func locate(x *ir.Member, size int64) (args []ir.Expr, word *ir.Basic) {
	word = ir.IntegerOfSize(size, false)
	offset := x.Field.Offset / size * size
	address := build.As(build.Inside(x.X, offset), ir.PointerTo(ir.Qualify(word, ir.QualVolatile)))
	mask := ir.NewInt(x.Pos, word, int64(^uint64(0)>>(64-x.Field.Bits)))
	return []ir.Expr{address, build.Number(x.Field.BitOffset - 8*offset), mask}, word
}

func bitParameters(r *build.Routine, args []ir.Expr) (object, shift, mask ir.Expr) {
	return ir.NewDeref(r.Param("word", args[0].Type())), r.Param("shift", ir.Int), r.Param("mask", args[2].Type())
}

func readBits(p *ir.Program, x *ir.Member) ir.Expr {
	args, word := locate(x, containerOf(x.Field, ir.Size(x.T)))
	f := build.SupportFunc(p, "read_bits_"+build.TypeWord(word), word, func(r *build.Routine) {
		object, shift, mask := bitParameters(r, args)
		r.Add(r.Result(build.Apply(ir.And, build.Apply(ir.Shr, r.Local("old", word, object), shift), mask)))
	})
	var value ir.Expr = ir.NewCall(x.Pos, f, args...)
	if ir.IsSigned(x.T) {
		wide := ir.Promoted(ir.BasicOf(x.T))
		spare := build.Number(8*ir.Size(wide) - x.Field.Bits)
		raised := build.Apply(ir.Shl, build.As(value, ir.Unsigned(ir.BasicOf(wide))), spare)
		value = build.Apply(ir.Shr, build.As(raised, wide), spare)
	}
	return ir.Convert(value, x.T)
}

func writeBits(p *ir.Program, x *ir.Member, value ir.Expr) ir.Expr {
	args, word := locate(x, writtenSize(x.Field))
	if x.Field.Bits == 8*word.Size {
		return ir.NewAssign(ir.NewDeref(args[0]), value)
	}
	f := build.SupportFunc(p, "write_bits_"+build.TypeWord(word), ir.Void, func(r *build.Routine) {
		object, shift, mask := bitParameters(r, args)
		old := r.Local("old", word, object)
		differences := build.Apply(ir.Xor, build.Apply(ir.Shr, old, shift), r.Param("value", word))
		changes := build.Apply(ir.And, differences, mask)
		r.Add(build.Set(object, build.Apply(ir.Xor, old, build.Apply(ir.Shl, changes, shift))))
	})
	return ir.NewCall(x.Pos, f, append(args, ir.Convert(value, word))...)
}
