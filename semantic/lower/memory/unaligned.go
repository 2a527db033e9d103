package memory

import (
	"cmp"

	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/lower/pass"
	"xlate/semantic/platform"
)

// PackLooseAccesses reaches an object through a packed record wherever C lets its address be less aligned than its
// type is in the target: through a typedef that lowers the alignment, or in an array inside a packed record. Where
// a library's user may check alignment, it does so too for bytes that are read as numbers.
func PackLooseAccesses(l *pass.Lowering) {
	var helpers build.Helpers
	var views byteViews
	if l.Target.ChecksAlignment && l.Program.Kind == ir.Library {
		views = findByteViews(l.Program)
	}
	helpers.EachDecl(l.Program, func(d *ir.Decl) []*ir.Decl {
		f, ok := d.Symbol.(*ir.Func)
		if !ok || f.Body == nil {
			return nil
		}
		wrapped := map[ir.Expr]ir.Expr{}
		ir.Rewriter{Expr: func(x ir.Expr) ir.Expr {
			if address, ok := x.(*ir.AddressOf); ok && wrapped[address.X] != nil {
				address.X = wrapped[address.X]
			}
			if !isLoose(x) && !views.holds(x) {
				return x
			}
			member := throughPacked(&helpers, x)
			wrapped[member] = x
			return member
		}}.Symbol(f)
		return nil
	})
}

func isLoose(x ir.Expr) bool {
	if !ir.IsNode[*ir.Deref](x) && !ir.IsNode[*ir.Index](x) || ir.IsArray(x.Type()) || !ir.IsComplete(x.Type()) {
		return false
	}
	return ir.MayBeMisaligned(x) && !isInsideMember(x)
}

// isInsideMember tells whether x is an element of a member, whose alignment the target sees for itself.
func isInsideMember(x ir.Expr) bool {
	index, ok := x.(*ir.Index)
	if ok && ir.IsArray(index.X.Type()) {
		return isInsideMember(index.X)
	}
	return ir.IsNode[*ir.Member](x) || ir.IsNode[*ir.VarRef](x)
}

func throughPacked(helpers *build.Helpers, x ir.Expr) ir.Expr {
	t, name := ir.Under(x.Type()), "unaligned"
	if !ir.IsPointer(t) {
		name += "_" + build.TypeWord(t)
	}
	record := helpers.For(name, t, func() ir.Symbol {
		r := build.NewRecord(name, []string{"value"}, []ir.Type{t})
		r.Natural, r.Pack, r.Align, r.Fields[0].Align = false, 1, 1, 1
		return r
	}).(*ir.Record)
	holder := ir.Qualify(record, ir.QualsOf(x.Type())&^ir.QualAtomic)
	return ir.NewMember(build.Reinterpreted(x, holder), record.Fields[0])
}

// CopyLooseFloats reads and writes each floating object that may be misaligned through a function that copies its
// bytes. armhf has no instruction for one.
func CopyLooseFloats(l *pass.Lowering) {
	if ir.Platform.Arch != platform.ARMHF {
		return
	}
	places := map[ir.Expr]ir.Expr{}
	l.Program.Rewrite(func(x ir.Expr) ir.Expr {
		switch x := x.(type) {
		case *ir.AddressOf:
			x.X = cmp.Or(places[x.X], x.X)
		case *ir.Assign:
			if place := places[x.Target]; place != nil {
				value := x.Value
				if x.Op != ir.OpNone {
					value = build.Updated(x, ir.Clone(x.Target), value)
				}
				return looseAccess(l.Program, place, value)
			}
		}
		if !ir.IsLvalue(x) || ir.IsNode[*ir.VarRef](x) || !ir.IsFloat(x.Type()) || ir.PlaceAlign(x) >= ir.Float.Size {
			return x
		}
		load := looseAccess(l.Program, x, nil)
		places[load] = x
		return load
	})
}

// looseAccess stores value in place, or reads it if value is nil.
func looseAccess(p *ir.Program, place, value ir.Expr) ir.Expr {
	t, address := ir.BasicOf(place.Type()), build.As(ir.NewAddress(place), ir.PointerTo(ir.Void))
	if value == nil {
		return ir.NewCall(place.Position(), build.SupportFunc(p, "load_"+build.TypeWord(t), t, func(r *build.Routine) {
			from, value := r.Param("from", address.Type()), r.Local("value", t, build.Number(0))
			r.Add(build.CopyBytes(p, build.Inside(value, 0), from, t.Size), r.Result(value))
		}), address)
	}
	store := build.SupportFunc(p, "store_"+build.TypeWord(t), ir.Void, func(r *build.Routine) {
		to := r.Param("to", address.Type())
		r.Add(build.CopyBytes(p, to, build.Inside(r.Param("value", t), 0), t.Size))
		r.Inline = false
	})
	return ir.NewCall(place.Position(), store, address, value)
}
