package macro

import (
	"slices"

	"xlate/semantic/ir"
)

// choosePassing decides whether h is passed by value or by address. With pointers, aliasing cannot change the
// meaning; inference makes references of those that never alias.
func (s *site) choosePassing(h *hole) *Refusal {
	if r := firstFailure(h, s.valueArgument, s.oneMeaning); r != nil {
		return r
	}
	needsPlace := h.any(func(o *occurrence) bool { return o.usage.needsPlace() })
	if !needsPlace && (!h.isReadInPart() || !isAddressable(h.arg)) {
		if r := s.callByValue(h); r == nil || h.captured == nil && !s.canFollow(h) {
			return r
		}
	}
	h.byAddress = true
	return firstFailure(h, addressable, s.callByValue)
}

// canFollow tells whether a pointer to the argument can follow what the body does to it, and exposes no variable.
func (s *site) canFollow(h *hole) bool {
	v := ir.RootVar(h.arg)
	isExposed := v != nil && s.effects.Exposed(v) || v == nil && ir.IsNode[*ir.Member](ir.Strip(h.arg))
	return s.translates && !s.hasMacros && isExposed && isAddressable(h.arg)
}

// isReadInPart tells whether a copy of the argument would read more than the body does.
func (h *hole) isReadInPart() bool {
	return !ir.IsScalar(h.arg.Type()) && h.any(func(o *occurrence) bool { return o.usage.part })
}

// parameterType gives h a type that leaves the meaning alone, and that other invocations are likely to share.
func (s *site) parameterType(h *hole) ir.Type {
	own := ir.Unqualified(h.arg.Type())
	if h.byAddress {
		return ir.PointerTo(h.arg.Type())
	}
	if h.captured != nil {
		return own
	}
	if s.isDerived(h) {
		if s.use.Args[h.param].Derived == ir.Measured {
			return s.sizeType
		}
		if t, implicit := h.commonConversion(); t != nil && implicit {
			return t
		}
		return own
	}
	given := s.of(s.use.Macro).params[h.param]
	t, implicit := h.commonConversion()
	switch {
	case t != nil && implicit && (given.mixed || len(given.variable) == 0 && !ir.IsBool(t)):
		// A number that is tested may be a count, though only constants have been given for it.
		return t
	case !given.mixed:
		return own
	case t != nil && !s.onlyConverts(h):
		return t
	case ir.IsInteger(own) && h.all(takesAnyInteger):
		return widestHolding(h.arg, given.variable)
	case ir.IsPointer(own) && h.all(onlyReadsThrough):
		return constPointerAmong(own, given.variable)
	}
	return own
}

// commonConversion gives the type that the body converts every occurrence of h to, or nil.
func (h *hole) commonConversion() (t ir.Type, implicit bool) {
	implicit = true
	for _, o := range h.occurrences {
		cast, ok := o.parent.(*ir.Cast)
		if !ok || ir.IsVoid(cast.T) || t != nil && !ir.Identical(t, cast.T) {
			return nil, false
		}
		t, implicit = ir.Unqualified(cast.T), implicit && cast.Implicit
	}
	return t, implicit
}

// onlyConverts tells whether the body is nothing but a cast of h.
func (s *site) onlyConverts(h *hole) bool { return h.occurrences[0].parent == s.body }

func takesAnyInteger(o *occurrence) bool {
	_, converted := o.parent.(*ir.Cast)
	return converted || o.count
}

// widestHolding gives the promoted candidate that holds the value of arg and the most of the other candidates.
func widestHolding(arg ir.Expr, candidates []ir.Type) ir.Type {
	best, most := ir.Promoted(arg.Type()), 0
	for _, t := range candidates {
		t = ir.Promoted(t)
		if !ir.IsInteger(t) || !fits(arg, t) {
			continue
		}
		held := 0
		for _, other := range candidates {
			if ir.IsInteger(other) && ir.Holds(t, other) {
				held++
			}
		}
		if held > most {
			best, most = t, held
		}
	}
	return best
}

// fits tells whether the promoted type t holds the value of the integer e.
func fits(e ir.Expr, t ir.Type) bool {
	v, constant := ir.ConstInt(e)
	return ir.KeepsValue(e, t) || constant && v >= 0 && v < 1<<31
}

func onlyReadsThrough(o *occurrence) bool {
	switch parent := o.parent.(type) {
	case *ir.Cast:
		return true
	case *ir.Deref, *ir.Index:
		return !o.parentUsage.needsPlace()
	case *ir.Binary:
		_, null := parent.Y.(*ir.Null)
		return null
	}
	return false
}

func constPointerAmong(pointer ir.Type, candidates []ir.Type) ir.Type {
	readOnly := ir.PointerTo(ir.Qualify(ir.Elem(pointer), ir.QualConst))
	if i := slices.IndexFunc(candidates, func(t ir.Type) bool { return ir.Identical(t, readOnly) }); i >= 0 {
		return candidates[i]
	}
	return pointer
}

// argument gives what the caller passes for h.
func (h *hole) argument() ir.Expr {
	if h.byAddress {
		return ir.NewAddress(h.arg)
	}
	if _, implicit := h.commonConversion(); implicit || ir.IsArithmetic(h.typ) && ir.IsArithmetic(h.arg.Type()) ||
		ir.Identical(h.typ, h.arg.Type()) || ir.IsPointer(h.arg.Type()) && onlyAddsConst(h.arg.Type(), h.typ) {
		return ir.Convert(h.arg, h.typ)
	}
	return tidy(&ir.Cast{ExprInfo: ir.At(h.arg.Position(), h.typ), X: h.arg})
}

func onlyAddsConst(from, to ir.Type) bool {
	return ir.Identical(to, ir.PointerTo(ir.Qualify(ir.Elem(from), ir.QualConst)))
}
