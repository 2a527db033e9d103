package strict

import (
	"xlate/semantic/analysis/cfg"
	"xlate/semantic/analysis/dataflow"
	"xlate/semantic/analysis/escape"
	"xlate/semantic/ir"
)

// MarkGlobals sets Mutable in each module-level variable that must be declared as able to change. It needs the facts.
func MarkGlobals(p *ir.Program) {
	for s := range p.Symbols {
		if v, ok := s.(*ir.Var); ok {
			v.Mutable = !v.Steady && isMutableStatic(v)
		}
	}
}

// isMutableStatic also holds for whatever has a pointer in it, which threads may not share otherwise.
func isMutableStatic(v *ir.Var) bool {
	reachable := v.AddressTaken || v.Exported || !v.Defined && v.Storage == ir.Global
	return v.Assigned || v.ThreadLocal || reachable && !ir.IsConst(v.Type) ||
		ir.QualsOf(v.Type)&ir.QualVolatile != 0 || !v.Atomic && ir.ContainsType(v.Type, isRawPointer)
}

func isRawPointer(t ir.Type) bool { return ir.IsDataPointer(t) && !ir.IsSafePointer(t) }

// markOwners sets Mutable in the locals through which what they own is written.
func markOwners(f *ir.Func) {
	ir.Walk(f.Body, func(n ir.Node) bool {
		place := ir.PlaceOf(n)
		if place == nil || ir.Node(place) == n || ir.RootVar(place) != nil {
			return true
		}
		borrow, borrows := n.(*ir.Borrow)
		writes := ir.IsNode[*ir.Assign](n) || borrows && borrow.Write || !borrows && !ir.IsConst(place.Type())
		if v := ir.OwningVar(place); writes && v != nil {
			v.Mutable = true
		}
		return true
	})
}

// Writable tells whether a pointer to the place e may write.
func Writable(e ir.Expr) bool {
	switch x := e.(type) {
	case *ir.VarRef:
		return x.Var.Passing != ir.ByConstRef && (!ir.IsStatic(x.Var) || x.Var.Mutable)
	case *ir.Deref:
		return !ir.IsConst(ir.Elem(TypeOf(x.X))) && (!ir.IsOwner(x.X.Type()) || !ir.IsLvalue(x.X) || Writable(x.X))
	case *ir.Index:
		if ir.IsArray(x.X.Type()) || ir.IsOwner(x.X.Type()) {
			return Writable(x.X)
		}
		return !ir.IsConst(ir.Elem(TypeOf(x.X)))
	case *ir.Member:
		return Writable(x.X)
	}
	return false
}

// MarkLocals does the same for the parameters and locals of f. It follows rustc, to which one that is declared
// without a value is mutable only if some path assigns it twice.
func MarkLocals(f *ir.Func) {
	markOwners(f)
	deferred, printed := deferredLocals{}, map[ir.Node]bool{}
	ir.Walk(f.Body, func(n ir.Node) bool {
		if d, ok := n.(*ir.Declare); ok && ir.IsStatic(d.Var) {
			d.Var.Mutable = isMutableStatic(d.Var)
		} else if ok && d.Init == nil && !ir.IsVolatile(ir.Ref(d.Pos, d.Var)) {
			deferred[d.Var] = len(deferred)
		}
		if item, ok := n.(*ir.PrintItem); ok && item.Verb == 's' && ir.IsBoundedText(item.Value) {
			printed[ir.WithoutPointerCasts(item.Value)] = true
		}
		v, use := escape.Step(n)
		_, first := deferred[ir.Overwritten(n)]
		reads := use == escape.Addresses && (printed[n] || ir.PlaceOf(n) != nil && ir.IsConst(ir.PlaceOf(n).Type()))
		if v != nil && !ir.IsStatic(v) && !first && !reads {
			v.Mutable = true
		}
		return true
	})
	if len(deferred) == 0 {
		return
	}
	dataflow.Solve(cfg.Structural(f), dataflow.Problem[*dataflow.Sparse]{
		Backward: true, Start: dataflow.NewSparse(), Join: (*dataflow.Sparse).Union,
		Copy:     (*dataflow.Sparse).Copy,
		Transfer: deferred.transfer,
	}).Each(func(n ir.Node, ahead *dataflow.Sparse) {
		if i, ok := deferred[ir.Overwritten(n)]; ok && ahead.Has(i) {
			ir.Overwritten(n).Mutable = true
		}
	})
}

// deferredLocals numbers the locals that are declared without a value.
type deferredLocals map[*ir.Var]int

// transfer follows, backward, which of them may yet be assigned before they are declared anew.
func (d deferredLocals) transfer(n ir.Node, ahead *dataflow.Sparse) *dataflow.Sparse {
	switch x := n.(type) {
	case *ir.Declare:
		if i, ok := d[x.Var]; ok {
			ahead.Remove(i)
		}
	case *ir.Assign:
		if i, ok := d[ir.Overwritten(x)]; ok {
			ahead.Add(i)
		}
	case *ir.Builtin:
		if cfg.NeverReturns(x) {
			ahead.Clear()
		}
	}
	return ahead
}
