package lower

import (
	"xlate/semantic/ir"
	"xlate/semantic/lower/data"
	"xlate/semantic/target"
)

// constructs is a set of things that most programs lack, and that no pass adds to a program without any.
type constructs uint16

const (
	cleanups constructs = 1 << iota
	variableArrays
	complexNumbers
	atomicObjects
	unprototypedCalls
	overflowTests
	computedGotos
	setJumps
	flexibleValues // an initialiser of a flexible array member
	otherOrder     // not gcc's, in a target that leaves the order open
)

// census finds the rare constructs of the program in one walk.
func (l *runner) census() constructs {
	var found constructs
	found.add(otherOrder, l.Order != ir.OrderGCC && l.Target.Has(target.EffectsInExpressions))
	spelled := ir.TypeMap{Replace: func(t ir.Type) ir.Type { found.inType(t); return t }}
	for s := range l.Program.Symbols {
		spelled.Declarations(s)
	}
	l.Program.Walk(found.inNode)
	return found
}

func (r *constructs) add(thing constructs, present bool) {
	if present {
		*r |= thing
	}
}

func (r *constructs) inNode(n ir.Node) {
	switch x := n.(type) {
	case *ir.Declare:
		r.inType(x.Var.Type)
		r.add(cleanups, x.Var.Cleanup != nil)
	case *ir.SizeOf:
		r.inType(x.Of)
	case *ir.InitList:
		r.add(flexibleValues, data.FillsFlexibleMember(x))
	case *ir.Cast, *ir.FloatLit, *ir.CompoundLit, *ir.Null:
		r.inType(x.(ir.Expr).Type())
	case *ir.Builtin:
		r.inType(x.T)
		r.add(overflowTests, x.Builtin >= ir.AddOverflow && x.Builtin <= ir.MulOverflow)
		r.add(setJumps, x.Builtin == ir.SetJump)
	case *ir.Call:
		r.add(unprototypedCalls, x.Signature().Unprototyped)
	case *ir.LabelAddress, *ir.ComputedGoto:
		*r |= computedGotos
	}
	if x, ok := n.(ir.Expr); ok {
		r.add(atomicObjects, ir.IsAtomic(x))
	}
}

// inType looks at what t spells, and so not into named types.
func (r *constructs) inType(t ir.Type) {
	r.add(variableArrays, ir.IsVariable(t))
	r.add(complexNumbers, ir.IsComplex(t))
	switch x := t.(type) {
	case *ir.Pointer:
		r.inType(x.Elem)
	case *ir.Qualified:
		r.inType(x.Type)
	case *ir.Array:
		r.inType(x.Elem)
	case *ir.Signature:
		r.inType(x.Result)
		for _, p := range x.Params {
			r.inType(p.Type)
		}
	}
}
