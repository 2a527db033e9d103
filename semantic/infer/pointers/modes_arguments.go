package pointers

import (
	"slices"

	"xlate/semantic/analysis/pointsto"
	"xlate/semantic/ir"
)

// whyNoArgument tells why the object of a flow cannot itself be passed to a parameter, or gives "".
func (m *modes) whyNoArgument(f *flow, to *slot) string {
	p := f.place
	switch {
	case p.isPacked() || !p.isKnown() || ir.IsVolatile(pointee(f.expr, false)):
		return "it may point to what is packed or volatile, or is made from an integer"
	case f.function.Func == nil || f.function.jumpsBack && p.carrier() == nil:
		return "it is given a variable of a function that calls setjmp"
	case takesArray(to) && !m.isWholeArray(f, to):
		return "it is indexed, and is given a pointer that is no whole array"
	case !takesArray(to) && !m.isOneObject(f, to):
		return "it is given a raw pointer, and does not use it on every path, so that may not be valid"
	case !takesArray(to) && m.aliases.MayBeShort(f.expr):
		return "it is given a raw pointer to an object that may be shorter than its type"
	case to.has(writes) && mayBeCopied(to) && m.isUnordered(f):
		return "it is written, and the expression round the call also names its object"
	case to.has(writes) && mayBeCopied(to) && m.aliases.MayBeReadOnly(f.expr):
		return "it is written through, and may point to a constant"
	case f.provedFor != 0 || m.isPrivate(f, to):
		return ""
	case m.isChangedByArguments(f):
		return "another argument of the call may write its object"
	}
	reason := m.whyAliased(f, to)
	if reason == "" {
		f.provedFor = 1 + to.facts&writes
	}
	return reason
}

func (m *modes) isWholeArray(f *flow, to *slot) bool {
	p := f.place
	if p.broken || len(f.terms) > 0 {
		return false
	}
	switch x := withoutQualifying(f.expr, to.has(writes)).(type) {
	case *ir.VarRef:
		return m.hasMode(m.slotOf(x.Var)) && takesArray(m.slotOf(x.Var))
	case *ir.Decay:
		return ir.IsLvalue(x.X) && ir.ArrayOf(x.X.Type()).Len > 0 && m.whyNoSlice(f, to) == "" &&
			!p.overhangs(p.carrier() != nil && !m.isWholeBehind(f))
	}
	return false
}

func (m *modes) isOneObject(f *flow, to *slot) bool {
	p := f.place
	isNamed := !p.broken && !slices.ContainsFunc(p.steps, func(s step) bool {
		return s.array != nil && !isInBounds(s, 0) || s.through != nil && (!m.hasMode(s.slot()) || takesArray(s.slot()))
	})
	return isNamed || m.isValid(f, to)
}

// isUnordered holds where Ada would refuse the call, since the result might depend on the order of evaluation. In an
// operand, GNAT counts the other arguments of the call too.
func (m *modes) isUnordered(f *flow) bool {
	outer, root := m.unordered[f.call.Call], f.place.root
	return outer != nil && root != nil && ir.Mentions(outer, root) > ir.Mentions(f.expr, root)
}

// isPrivate tells whether only the arguments of this call can reach the object, and the others leave it alone.
func (m *modes) isPrivate(f *flow, to *slot) bool {
	p := f.place
	switch carrier := p.carrier(); {
	case p.root == nil || p.broken:
		return false
	case carrier == nil:
		if ir.IsStatic(p.root) || m.shared[p.root] {
			return false
		}
	case !m.hasMode(carrier) || slices.ContainsFunc(carrier.out, func(out *flow) bool { return !endsWithCall(out) }):
		return false
	}
	for i, arg := range f.call.Args {
		if i != f.argument && ir.Contains(arg, ir.IsNode[*ir.Call]) {
			return false
		}
	}
	return !slices.ContainsFunc(f.call.flows, func(other *flow) bool {
		return other != f && other.place != nil && other.place.root == p.root && other.place.carrier() == p.carrier() &&
			(to.has(writes) || other.demands()&writes != 0) && !m.standsApart(f, other.argument)
	})
}

// isChangedByArguments tells whether a copy of the object might be made too early.
func (m *modes) isChangedByArguments(f *flow) (changed bool) {
	for i, arg := range f.call.Args {
		if i != f.argument && ir.Contains(arg, ir.IsNode[*ir.Call]) {
			hazards := m.aliases.HazardsOf(f.expr)
			m.aliases.Touches(arg, func(t pointsto.Touch) { changed = changed || hazards.Of(t)&pointsto.Writes != 0 })
		}
	}
	return changed
}
