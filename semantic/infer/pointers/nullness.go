package pointers

import (
	"xlate/semantic/analysis/cfg"
	"xlate/semantic/analysis/dataflow"
	"xlate/semantic/ir"
)

// evidence is what the way to a use of a variable shows of the pointer that it holds.
type evidence uint8

const (
	notNull evidence = 1 << iota
	isObject
)

// evidenceFor gives what is known of the pointer of a flow by the time that it is passed on.
func (m *model) evidenceFor(f *flow) evidence {
	ref, _ := withoutAgreeingCasts(f.expr).(*ir.VarRef)
	if f.form == object && !f.reinterpreted && len(f.terms) == 0 && !ir.Contains(f.base, ir.IsNode[*ir.Index]) {
		// C lets no program take the address of a member of what is no object.
		return notNull | isObject
	}
	if ref == nil || f.function.Func == nil {
		return 0
	}
	if f.function.evidence == nil {
		f.function.evidence = m.findEvidence(f.function)
	}
	return f.function.evidence[ref]
}

func (m *model) findEvidence(b *body) map[*ir.VarRef]evidence {
	c, found := m.certaintyOf(b), map[*ir.VarRef]evidence{}
	// The two bits that a variable has for its fates stand for the two kinds of evidence.
	learn := func(e ir.Expr, s dataflow.Bits) {
		if number, followed := c.numberOf(e); followed {
			s.Add(number)
			s.Add(number + 1)
		}
	}
	dataflow.Solve(c.graph, dataflow.Problem[dataflow.Bits]{
		Start: dataflow.NewBits(len(c.numbers) * int(fates)), Join: dataflow.Bits.Intersection,
		Copy: dataflow.Bits.Copy,
		Transfer: func(n ir.Node, s dataflow.Bits) dataflow.Bits {
			v, value := storeIn(n)
			if number, followed := c.numbers[v]; followed {
				from, copies := c.numberOf(withoutAgreeingCasts(value))
				for bit := range 2 {
					if copies && s.Has(from+bit) || bit == 0 && ir.IsNode[*ir.AddressOf](value) &&
						m.decompose(value).form != held {
						s.Add(number + bit)
					} else {
						s.Remove(number + bit)
					}
				}
			} else if place := ir.PlaceOf(n); place != nil && (ir.Node(place) == n || ir.IsNode[*ir.Assign](n)) {
				learn(firstOperand(place), s)
			}
			return s
		},
		Refine: func(e *cfg.Edge, s dataflow.Bits) (dataflow.Bits, bool) {
			v, holdsIfNull := nullTest(e.Cond)
			if number, followed := c.numbers[v]; followed && e.Kind <= cfg.False &&
				holdsIfNull != (e.Kind == cfg.True) {
				s.Add(number)
			}
			return s, true
		},
	}).Each(func(n ir.Node, s dataflow.Bits) {
		ref, _ := n.(*ir.VarRef)
		if number, followed := c.numberOf(ref); followed && s.Has(number+1) {
			found[ref] = notNull | isObject
		} else if followed && s.Has(number) {
			found[ref] = notNull
		}
	})
	return found
}

// isValid tells whether a raw pointer is known to point to an object, or else to be null where its receiver allows
// that.
func (m *model) isValid(f *flow, to *slot) bool {
	if m.isCertain(f, dereferenced) {
		return true
	}
	known := m.evidenceFor(f)
	return known&isObject != 0 || (known&notNull != 0 || to.has(observed)) && m.aliases.IsObjectOrNull(f.expr)
}
