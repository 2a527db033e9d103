package lower

import (
	"xlate/semantic/ir"
	"xlate/semantic/target"
)

// rarity is a set of things that most programs lack, and that no pass adds to a program without any.
type rarity uint16

const (
	cleanups rarity = 1 << iota
	variableArrays
	complexNumbers
	atomicObjects
	unprototypedCalls
	overflowTests
	computedGotos
	setJumps
	otherOrder // not gcc's, in a target that leaves the order open
)

// census finds the rarities of the program in one walk.
func (l *lowering) census() rarity {
	var found rarity
	found.add(otherOrder, l.options.Order != OrderGCC && l.target.Has(target.EffectsInExpressions))
	spelled := typeMap{func(t ir.Type) ir.Type { found.inType(t); return t }}
	for s := range l.program.Symbols {
		spelled.declarations(s)
	}
	l.walk(found.inNode)
	return found
}

func (r *rarity) add(thing rarity, present bool) {
	if present {
		*r |= thing
	}
}

func (r *rarity) inNode(n ir.Node) {
	switch x := n.(type) {
	case *ir.Declare:
		r.inType(x.Var.Type)
		r.add(cleanups, x.Var.Cleanup != nil)
	case *ir.SizeOf:
		r.inType(x.Of)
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
		r.add(atomicObjects, isAtomic(x))
	}
}

// inType looks at what t spells, and so not into named types.
func (r *rarity) inType(t ir.Type) {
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
