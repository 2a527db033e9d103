// Package safety finds what a language that marks unsafe code must mark. operations.go says which operations are
// unsafe; this file finds them in trees, and in the functions that reach them. It needs the Strict types.
package safety

import (
	"iter"
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/strict"
)

// Use says what is done with an expression.
type Use uint8

// The uses. Whatever is no object is Read.
const (
	Read      Use = iota
	Written       // or a member of it is, without being read
	Reached       // a part of it is selected, or it is borrowed
	Addressed     // only its address is taken
)

// Context is where a node stands.
type Context struct {
	Function *ir.Func // nil outside one
	Constant bool     // the compiler evaluates it
	Use      Use
}

// Mark sets Unsafe in every function that does something unsafe which it cannot vouch for, or calls one that does.
func Mark(p *ir.Program) {
	callers := map[any][]*ir.Func{} // of a function, or through a pointer to an Own signature
	for f := range p.Funcs {
		for n, at := range Operations(f.Body, Context{Function: f}) {
			f.Unsafe = IsUnsafe(n, at) && !isAlwaysSound(n)
			if f.Unsafe {
				break
			}
			if callee := calleeOf(n); callee != nil {
				callers[callee] = append(callers[callee], f)
			}
		}
	}
	var taintCallers func(f *ir.Func)
	taintCallers = func(f *ir.Func) {
		all := callers[f]
		if f.Family != nil && !f.Family.Unsafe {
			f.Family.Unsafe, all = true, slices.Concat(all, callers[f.Family])
		}
		for _, caller := range all {
			if !caller.Unsafe {
				caller.Unsafe = true
				taintCallers(caller)
			}
		}
	}
	for f := range p.Funcs {
		if f.Unsafe {
			taintCallers(f)
		}
	}
}

// calleeOf gives the function that n calls, or the signature of the pointer that it calls, or nil.
func calleeOf(n ir.Node) any {
	switch x := n.(type) {
	case *ir.Call:
		if x.Callee() != nil {
			return x.Callee()
		}
		return x.Signature()
	case *ir.PointerOp:
		if ref, ok := x.Args[len(x.Args)-1].(*ir.FuncRef); ok {
			return ref.Func
		}
	}
	return nil
}

// IsUnsafeConstant tells whether the compiler meets an unsafe operation when it evaluates e.
func IsUnsafeConstant(e ir.Expr) bool {
	for n, at := range Operations(e, Context{Constant: true}) {
		if IsUnsafe(n, at) {
			return true
		}
	}
	return false
}

// Operations yields root and each node below it that is evaluated with it, with its context.
func Operations(root ir.Node, at Context) iter.Seq2[ir.Node, Context] {
	return func(yield func(ir.Node, Context) bool) { yieldOperations(root, at, yield) }
}

func yieldOperations(n ir.Node, at Context, yield func(ir.Node, Context) bool) (goesOn bool) {
	goesOn = yield(n, at)
	if goesOn {
		eachOperand(n, at, func(operand ir.Node, use Use) {
			inner := at
			inner.Use = use
			goesOn = goesOn && yieldOperations(operand, inner, yield)
		})
	}
	return goesOn
}

func eachOperand(n ir.Node, at Context, visit func(ir.Node, Use)) {
	read := func(operand ir.Node) { visit(operand, Read) }
	switch x := n.(type) {
	case *ir.Member:
		visit(x.X, useIf(at.Use == Written, Written, Reached))
	case *ir.Borrow:
		visit(x.X, Reached)
	case *ir.AddressOf:
		visit(x.X, Addressed)
	case *ir.Index:
		visit(x.X, useIf(ir.IsArray(x.X.Type()), Reached, Read))
		read(x.At)
	case *ir.Decay: // an array without a first element gives its own address
		visit(x.X, useIf(ir.ArrayOf(strict.TypeOf(x.X)).Len > 0, Reached, Addressed))
	case *ir.Assign:
		visit(x.Target, useIf(x.Op == ir.OpNone, Written, Read))
		read(x.Value)
	case *ir.SizeOf:
		if v := strict.MeasuredArray(x); v != nil && !at.Constant {
			visit(x.Operand, useIf(ir.IsStatic(v) && v.Mutable, Addressed, Reached))
		}
	case *ir.Declare:
		if x.Init != nil && !ir.IsStatic(x.Var) {
			read(x.Init)
		}
	case *ir.Cast:
		if _, known := ir.PlainAddress(x); !known {
			read(x.X)
		}
	case *ir.Binary: // addresses are compared whatever their types
		read(ir.WithoutPointerCasts(x.X))
		read(ir.WithoutPointerCasts(x.Y))
	default:
		ir.Children(n, read)
	}
}

func useIf(condition bool, then, otherwise Use) Use {
	if condition {
		return then
	}
	return otherwise
}
