package pointsto

import (
	"xlate/semantic/ir"
	"xlate/semantic/libc"
)

// Mode is a set of things done to memory.
type Mode uint8

// The modes. Whatever frees also writes.
const (
	Reads Mode = 1 << iota
	Writes
	Frees
	reinterprets // as another type than the pointer has
)

// Touch is one access to memory that a pointer may reach, or all that a callee does other than through its arguments.
type Touch struct {
	// Pointer is what the access goes through, or nil. Base is the variable that Pointer is computed from, or nil.
	Pointer ir.Expr
	Base    *ir.Var
	Mode    Mode
	// Call is the call that makes the access, or nil. Argument is the index of Pointer in it.
	Call     *ir.Call
	Argument int

	variable *ir.Var
	callee   *Summary
}

// baseOf gives the variable from whose value the pointer e is computed without a load, or nil.
func baseOf(e ir.Expr) *ir.Var {
	switch x := e.(type) {
	case *ir.VarRef:
		return x.Var
	case *ir.Offset:
		return baseOf(x.Ptr)
	case *ir.Cast:
		if ir.IsPointer(x.X.Type()) {
			return baseOf(x.X)
		}
	case *ir.AddressOf:
		return baseOfPlace(x.X)
	case *ir.Decay:
		return baseOfPlace(x.X)
	case *ir.Assign:
		return baseOf(x.Target)
	case *ir.Conditional:
		if base := baseOf(x.Then); base == baseOf(x.Else) {
			return base
		}
	case *ir.Call:
		if row := libc.OfCall(x); row != nil && row.Result.Origin == libc.IntoArgument {
			return baseOf(x.Args[row.Result.Argument])
		}
	}
	return nil
}

// ownFrame stands for the locals of the present call, which no caller can have lent it.
var ownFrame = &ir.Var{}

func baseOfPlace(place ir.Expr) *ir.Var {
	if v := ir.RootVar(place); v != nil && !ir.IsStatic(v) {
		return ownFrame
	}
	return baseOf(pointerTo(place))
}

// pointerTo gives the last pointer that is followed on the way to place, or nil.
func pointerTo(place ir.Expr) ir.Expr {
	for {
		switch x := place.(type) {
		case *ir.Member:
			place = x.X
		case *ir.Deref:
			return x.X
		case *ir.Index:
			if !ir.IsArray(x.X.Type()) {
				return x.X
			}
			place = x.X
		default:
			return nil
		}
	}
}

// Touches visits the accesses in and below n.
func (a *Analysis) Touches(n ir.Node, visit func(Touch)) {
	var walk func(ir.Node)
	locate := func(place ir.Expr, mode Mode) {
		if pointer := pointerTo(place); pointer != nil && mode != 0 {
			visit(Touch{Pointer: pointer, Base: baseOf(pointer), Mode: mode})
		} else if v := ir.RootVar(place); v != nil && mode != 0 {
			if _, addressed := a.homes[v]; addressed {
				visit(Touch{variable: v, Mode: mode})
			}
		}
		for _, operand := range ir.AddressSlots(nil, place) {
			walk(*operand)
		}
	}
	walk = func(n ir.Node) {
		switch x := n.(type) {
		case *ir.VarRef, *ir.Deref, *ir.Index, *ir.Member:
			locate(x.(ir.Expr), Reads)
		case *ir.AddressOf:
			locate(x.X, 0)
		case *ir.Decay:
			locate(x.X, 0)
		case *ir.Assign:
			walk(x.Value)
			locate(x.Target, Writes)
		case *ir.SizeOf:
		case *ir.Declare:
			ir.Children(n, walk)
			if _, addressed := a.homes[x.Var]; addressed && !ir.IsStatic(x.Var) {
				visit(Touch{variable: x.Var, Mode: Writes})
			}
		case *ir.Call:
			ir.Children(n, walk)
			a.callTouches(x, visit)
		case *ir.Print:
			ir.Children(n, walk)
			visit(Touch{Argument: -1, callee: a.streams})
		case *ir.Builtin, *ir.PrintItem, *ir.Protect:
			ir.Children(n, func(child ir.Node) {
				walk(child)
				if e, ok := child.(ir.Expr); ok && ir.IsDataPointer(e.Type()) {
					mode := Writes
					if ir.IsNode[*ir.PrintItem](n) {
						mode = Reads
					}
					visit(Touch{Pointer: e, Base: baseOf(e), Mode: mode})
				}
			})
		default:
			ir.Children(n, walk)
		}
	}
	walk(n)
}

func (a *Analysis) callTouches(call *ir.Call, visit func(Touch)) {
	row, callee := libc.OfCall(call), a.summaryOfCall(call)
	for i, arg := range call.Args {
		mode := callee.through(i)
		if row != nil {
			param := row.Argument(call, i)
			mode = modeOf(param)
			if own := a.types.of(arg.Type()); own.isFunctionPointer() && !param.Has(libc.Keeps) {
				visit(Touch{Call: call, Argument: -1, callee: a.summaryOfFamily(own.target.family)})
			}
			if row.Uses(libc.CallsBack) {
				mode |= Writes
			}
			if behind := a.behindArgument(call, row, i); behind != nil {
				visit(Touch{Call: call, Argument: -1, callee: behind})
			}
			if param.Has(libc.Handle) {
				mode = 0
			}
		}
		if mode != 0 && ir.IsDataPointer(arg.Type()) && !ir.IsNullPointer(arg) {
			visit(Touch{Pointer: arg, Base: baseOf(arg), Mode: mode, Call: call, Argument: i})
		}
	}
	if row == nil {
		visit(Touch{Call: call, Argument: -1, callee: callee})
		return
	}
	if row.Is(libc.RunsHandlers) {
		visit(Touch{Call: call, Argument: -1, callee: a.handlers})
	}
	if row.Is(libc.Outside | libc.Stdin | libc.Stdout) {
		visit(Touch{Call: call, Argument: -1, callee: a.streams})
	}
}

// behindArgument gives what a library function does through the pointers that an argument points to, or nil.
func (a *Analysis) behindArgument(call *ir.Call, row *libc.Function, i int) *Summary {
	switch {
	case !row.Argument(call, i).Has(libc.Deep):
		return nil
	case takesArguments(row, i) && libc.ScansIntoList(call):
		return a.writesExtras
	case takesArguments(row, i):
		return a.readsExtras
	}
	for _, x := range a.types.leaves(a.shapeBehind(call.Args[i])) {
		if !x.shape.isFunctionPointer() {
			return a.foreignMemory
		}
	}
	return nil
}

func modeOf(param libc.Param) (mode Mode) {
	if param.Has(libc.Reads) {
		mode |= Reads
	}
	if param.Has(libc.Writes | libc.Keeps) {
		mode |= Writes
	}
	if param.Has(libc.Frees) {
		mode |= Writes | Frees
	}
	return mode
}
