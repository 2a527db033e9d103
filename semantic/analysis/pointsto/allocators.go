package pointsto

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/libc"
)

// Allocates tells whether call gives null or memory that nothing else points to.
func (a *Analysis) Allocates(call *ir.Call) bool {
	if !ir.IsDataPointer(call.T) {
		return false
	}
	if callee := call.Callee(); callee != nil {
		return a.isAllocator(callee)
	}
	own := a.familyOf(call)
	return !own.external &&
		!slices.ContainsFunc(own.members, func(f *ir.Func) bool { return !a.isAllocator(f) })
}

func (a *Analysis) isAllocator(f *ir.Func) bool {
	if row := libc.Of(f); row != nil {
		return row.Result.Origin == libc.Fresh || row.Result.Origin == libc.Reallocated
	}
	return a.allocators[f]
}

// findAllocators finds the functions that only pass on what other allocators give them.
func (a *Analysis) findAllocators() {
	a.allocators = map[*ir.Func]bool{}
	for f := range a.options.Allocators {
		a.allocators[f] = true
	}
	var candidates []*ir.Func
	for _, group := range a.calls.BottomUp() {
		for _, f := range group {
			if ir.IsDataPointer(f.Type.Result) && f.Body != nil && !f.Weak {
				candidates = append(candidates, f)
			}
		}
	}
	// Calls through pointers are out of this order.
	for grew := true; grew; {
		grew = false
		for _, f := range candidates {
			if !a.allocators[f] && a.givesFreshMemory(f) {
				a.allocators[f], grew = true, true
			}
		}
	}
}

func (a *Analysis) givesFreshMemory(f *ir.Func) bool {
	callsOne := false
	for _, site := range a.calls.From(f) {
		callsOne = callsOne || site.Call != nil && a.Allocates(site.Call)
	}
	if !callsOne {
		return false
	}
	carriers, fresh := map[*ir.Var]bool{}, true
	var demand func(e ir.Expr)
	demand = func(e ir.Expr) {
		switch x := ir.WithoutPointerCasts(e).(type) {
		case nil, *ir.Null:
		case *ir.Call:
			fresh = fresh && a.Allocates(x)
		case *ir.Conditional:
			demand(x.Then)
			demand(x.Else)
		case *ir.VarRef:
			fresh = fresh && x.Var.Storage == ir.Automatic
			carriers[x.Var] = true
		default:
			fresh = false
		}
	}
	for count := -1; fresh && count != len(carriers); {
		count = len(carriers)
		ir.Walk(f.Body, func(n ir.Node) bool {
			if leaves, ok := n.(*ir.Return); ok {
				demand(leaves.Value)
			} else if v, value := storedIn(n); carriers[v] {
				demand(value)
			}
			return fresh
		})
	}
	return fresh && staysIn(f.Body, carriers, 0, false)
}

// storedIn gives the variable that n initialises or assigns, and the value; for `p += n` that is the whole assignment.
func storedIn(n ir.Node) (*ir.Var, ir.Expr) {
	switch x := n.(type) {
	case *ir.Declare:
		return x.Var, x.Init
	case *ir.Assign:
		if ref, ok := x.Target.(*ir.VarRef); ok && x.Op == ir.OpNone {
			return ref.Var, x.Value
		} else if ok {
			return ref.Var, x
		}
	}
	return nil, nil
}

// staysIn tells whether the pointers that the carriers hold are only tested, used in place, and returned.
// In a helper, at some depth, they may be returned only if the result is dropped.
func staysIn(body *ir.Block, carriers map[*ir.Var]bool, depth int, dropped bool) bool {
	stays, statements := true, map[ir.Expr]bool{}
	ir.Walk(body, func(n ir.Node) bool {
		if e, ok := n.(*ir.AddressOf); ok && carriers[ir.RootVar(e.X)] {
			stays = false
		}
		if do, ok := n.(*ir.ExprStmt); ok {
			statements[do.X] = true
		}
		v, _ := storedIn(n)
		index := -2 // the callee is the first child
		ir.Children(n, func(child ir.Node) {
			index++
			e, ok := child.(ir.Expr)
			if !ok || !ir.IsPointer(e.Type()) || !carriers[baseOf(e)] {
				return
			}
			switch x := n.(type) {
			case *ir.Return:
				stays = stays && (depth == 0 || dropped)
			case *ir.Binary, *ir.Deref, *ir.Index, *ir.Offset, *ir.ExprStmt:
			case *ir.Cast:
				stays = stays && (ir.IsPointer(x.T) || ir.IsBool(x.T))
			case *ir.Call:
				stays = stays && index >= 0 && onlyBorrows(x, index, depth, statements[x])
			default:
				stays = stays && carriers[v]
			}
		})
		return stays
	})
	return stays
}

// maxHelperDepth bounds how far a fresh pointer is followed into the functions that set its memory up.
const maxHelperDepth = 2

func onlyBorrows(call *ir.Call, index, depth int, dropped bool) bool {
	if row := libc.OfCall(call); row != nil {
		return row.Borrows(call, index) || row.Argument(call, index).Has(libc.Frees)
	}
	f := call.Callee()
	return f != nil && f.Body != nil && !f.Weak && index < len(f.Params) && depth < maxHelperDepth &&
		staysIn(f.Body, map[*ir.Var]bool{f.Params[index]: true}, depth+1, dropped)
}

// noteSize looks at the call whose untyped result becomes a pointer to t. It tells whether the call asks for no memory,
// or for room for a t.
func (a *Analysis) noteSize(call *ir.Call, t ir.Type) (covered bool) {
	var sizes []ir.Expr
	for _, arg := range call.Args {
		if ir.IsNumber(arg.Type()) {
			sizes = append(sizes, arg)
		}
	}
	if slices.ContainsFunc(sizes, func(size ir.Expr) bool { return ir.CountOf(size, t) != nil }) {
		if a.Allocates(call) {
			o := &a.objects[a.cells[a.allocationAt(call)].seed]
			o.whole = t
		}
		return true
	}
	return len(sizes) == 0 || slices.ContainsFunc(sizes, func(size ir.Expr) bool { return covers(size, ir.Size(t)) })
}

// covers tells whether size is made by adding to or multiplying a constant that is at least want.
func covers(size ir.Expr, want int64) bool {
	if n, constant := ir.ConstInt(size); constant {
		return n >= want
	}
	switch x := size.(type) {
	case *ir.Cast:
		return covers(x.X, want)
	case *ir.Binary:
		return (x.Op == ir.Add || x.Op == ir.Mul) && (covers(x.X, want) || covers(x.Y, want))
	}
	return false
}

// inheritSizes gives what a constructor returns the type that it was made for.
func (a *Analysis) inheritSizes() {
	for _, group := range a.calls.BottomUp() {
		for _, f := range group {
			t := ir.Elem(f.Type.Result)
			if _, asserted := a.options.Allocators[f]; asserted || !a.allocators[f] || ir.RecordOf(t) == nil {
				continue
			}
			made := a.valueOf(a.cellOf(f)).all()
			if slices.ContainsFunc(made, func(id int) bool { return a.objects[id].whole == nil }) {
				continue
			}
			for _, site := range a.calls.To(f) {
				if home, known := a.homes[site.Call]; known {
					a.objects[a.cells[home].seed].whole = t
				}
			}
		}
	}
}
