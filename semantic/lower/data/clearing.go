package data

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/lower/pass"
)

// ClearPadding zeroes a local byte by byte where its initialiser leaves members out, as gcc does, if the program looks
// at the bytes of such records. A target's own aggregate sets only the members, so memcmp would see what lies between.
func ClearPadding(l *pass.Lowering) {
	inspected := inspectedRecords(l.Program)
	if len(inspected) == 0 {
		return
	}
	rewriter := ir.Rewriter{Stmt: func(out []ir.Stmt, s ir.Stmt) []ir.Stmt {
		d, declares := s.(*ir.Declare)
		if !declares || d.Var.Storage != ir.Automatic {
			return append(out, s)
		}
		list, listed := d.Init.(*ir.InitList)
		if !listed || isWhole(list) || !hasInspectedGap(list.T, inspected, false) {
			return append(out, s)
		}
		d.Init, d.Var.Type = nil, ir.WithoutConst(d.Var.Type)
		out = append(out, d, zeroBytes(l.Program, ir.Ref(d.Pos, d.Var)))
		return storeGiven(out, ir.Ref(d.Pos, d.Var), list, true)
	}}
	for _, f := range slices.Collect(l.Program.Funcs) {
		rewriter.Symbol(f)
	}
}

// inspectedRecords finds those whose address becomes a pointer to characters, or a const void pointer that is passed
// on.
func inspectedRecords(p *ir.Program) map[*ir.Record]bool {
	found := map[*ir.Record]bool{}
	note := func(pointer ir.Expr) {
		if t := ir.WithoutCasts(pointer).Type(); ir.IsPointer(t) && recordIn(ir.Elem(t)) != nil {
			found[recordIn(ir.Elem(t))] = true
		}
	}
	for f := range p.Funcs {
		ir.Walk(f.Body, func(n ir.Node) bool {
			switch x := n.(type) {
			case *ir.Cast:
				if ir.IsPointer(x.T) && ir.IsInteger(ir.Elem(x.T)) && ir.Size(ir.Elem(x.T)) == 1 {
					note(x)
				}
			case *ir.Call:
				for _, arg := range x.Args {
					if t := arg.Type(); ir.IsPointer(t) && ir.IsVoid(ir.Elem(t)) &&
						ir.QualsOf(ir.Elem(t))&ir.QualConst != 0 {
						note(arg)
					}
				}
			}
			return true
		})
	}
	return found
}

// recordIn looks through arrays.
func recordIn(t ir.Type) *ir.Record {
	for ir.IsArray(t) {
		t = ir.Elem(t)
	}
	return ir.RecordOf(t)
}

// hasInspectedGap tells whether some byte of t belongs to no member, within a record that is inspected.
func hasInspectedGap(t ir.Type, inspected map[*ir.Record]bool, within bool) bool {
	record := recordIn(t)
	if record == nil {
		return false
	}
	within = within || inspected[record]
	var filled int64
	for _, f := range record.Fields {
		if hasInspectedGap(f.Type, inspected, within) {
			return true
		}
		if ir.IsComplete(f.Type) && !f.BitField {
			filled += ir.Size(f.Type)
		}
	}
	return within && (record.Union || record.Varies || filled < record.Size)
}

func zeroBytes(p *ir.Program, object ir.Expr) ir.Stmt {
	bytes := ir.PointerTo(ir.UChar)
	f := build.SupportFunc(p, "zero_bytes", ir.Void, func(r *build.Routine) {
		to, count := r.Param("to", bytes), r.Param("count", ir.SizeType)
		i := r.Local("i", ir.SizeType, build.Number(0))
		at := &ir.Index{ExprInfo: ir.At(build.Nowhere, ir.UChar), X: to, At: i}
		step := ir.NewBlock(build.Nowhere, build.Set(at, build.Number(0)),
			build.Set(i, build.Apply(ir.Add, i, build.Number(1))))
		r.Add(&ir.While{Cond: build.Apply(ir.Lt, i, count), Body: step})
	})
	return ir.Do(ir.NewCall(object.Position(), f, build.As(ir.NewAddress(object), bytes), build.SizeOf(object.Type())))
}
