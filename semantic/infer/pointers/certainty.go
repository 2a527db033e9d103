package pointers

import (
	"slices"

	"xlate/semantic/analysis/cfg"
	"xlate/semantic/analysis/dataflow"
	"xlate/semantic/ir"
	"xlate/semantic/libc"
)

// fate is something that may be certain to happen to a pointer, unless it is null.
type fate int

const (
	dereferenced fate = iota // before anything can stop the program, which shows that it points to an object
	freed
	fates
)

// certainty holds the fates of the values that one function's variables are given.
type certainty struct {
	graph   *cfg.Graph
	numbers map[*ir.Var]int
	stored  map[ir.Expr][fates]bool
	entry   dataflow.Bits // nil while it is being worked out
	assumed dataflow.Bits // for the calls that the function makes of itself meanwhile
}

// isCertain tells whether the pointer of a flow meets the fate on every path.
func (m *model) isCertain(f *flow, what fate) bool {
	if f.call != nil {
		callees := f.call.callees()
		return f.call.native.takesOne(f.argument) && what == dereferenced ||
			len(callees) > 0 && !slices.ContainsFunc(callees, func(b *body) bool {
				return !m.paramMeets(b, f.argument, what)
			})
	}
	return f.function.Func != nil && m.certaintyOf(f.function).stored[withoutAgreeingCasts(f.expr)][what]
}

func (m *model) paramMeets(b *body, index int, what fate) bool {
	c := m.certaintyOf(b)
	if index >= len(b.Params) {
		return false
	}
	number, followed := c.numbers[b.Params[index]]
	if c.entry == nil {
		return followed && c.assumed != nil && c.assumed.Has(number+int(what))
	}
	return followed && c.entry.Has(number+int(what))
}

func (m *model) certaintyOf(b *body) *certainty {
	if b.certain != nil {
		return b.certain
	}
	c := &certainty{numbers: map[*ir.Var]int{}}
	b.certain = c
	for v := range b.scopes {
		if ir.IsDataPointer(v.Type) && !v.AddressTaken && !b.jumpsBack {
			c.numbers[v] = len(c.numbers) * int(fates)
		}
	}
	for _, site := range b.calls {
		if site.callee != nil && len(site.flows) > 0 {
			m.certaintyOf(site.callee)
		}
	}
	// A function that frees a tree does so if its calls of itself do.
	graph, count := cfg.New(b.Func), len(c.numbers)*int(fates)
	c.graph, c.assumed = graph, dataflow.NewBits(count)
	for _, number := range c.numbers {
		c.assumed.Add(number + int(freed))
	}
	for {
		c.stored = map[ir.Expr][fates]bool{}
		solution := dataflow.Solve(graph, dataflow.Problem[dataflow.Bits]{
			Backward: true, Start: dataflow.NewBits(count), Join: dataflow.Bits.Intersection, Copy: dataflow.Bits.Copy,
			Transfer: func(n ir.Node, s dataflow.Bits) dataflow.Bits { return m.fatesBefore(c, n, s) },
			Refine:   c.refine,
		})
		entry := solution.OutOf(graph.Entry)
		if _, shrank := c.assumed.Intersection(entry); !shrank || !b.callsItself() {
			solution.Each(c.record)
			c.entry = entry
			return c
		}
	}
}

func (b *body) callsItself() bool {
	for _, site := range b.calls {
		if site.callee == b {
			return true
		}
	}
	return false
}

func (c *certainty) numberOf(e ir.Expr) (number int, followed bool) {
	if ref, ok := e.(*ir.VarRef); ok && ref != nil {
		number, followed = c.numbers[ref.Var]
	}
	return number, followed
}

func storeIn(n ir.Node) (*ir.Var, ir.Expr) {
	switch x := n.(type) {
	case *ir.Declare:
		return x.Var, x.Init
	case *ir.Assign:
		if ref, ok := x.Target.(*ir.VarRef); ok && x.Op == ir.OpNone {
			return ref.Var, x.Value
		} else if ok {
			return ref.Var, nil
		}
	}
	return nil, nil
}

func (c *certainty) record(n ir.Node, after dataflow.Bits) {
	v, value := storeIn(n)
	if number, followed := c.numbers[v]; followed && value != nil {
		c.stored[withoutAgreeingCasts(value)] = [fates]bool{after.Has(number), after.Has(number + int(freed))}
	}
}

func (c *certainty) refine(e *cfg.Edge, s dataflow.Bits) (dataflow.Bits, bool) {
	v, holdsIfNull := nullTest(e.Cond)
	if number, followed := c.numbers[v]; followed && e.Kind <= cfg.False && holdsIfNull == (e.Kind == cfg.True) {
		s.Add(number + int(dereferenced))
		s.Add(number + int(freed))
	}
	return s, true
}

func (m *model) fatesBefore(c *certainty, n ir.Node, s dataflow.Bits) dataflow.Bits {
	v, value := storeIn(n)
	if number, followed := c.numbers[v]; followed {
		from, copies := c.numberOf(withoutAgreeingCasts(value))
		for what := range int(fates) {
			had := s.Has(number + what)
			s.Remove(number + what)
			if had && copies {
				s.Add(from + what)
			}
		}
		return s
	}
	switch x := n.(type) {
	case *ir.Assign:
		c.noteAccess(x.Target, s)
	case *ir.Member, *ir.Index, *ir.Deref:
		c.noteAccess(x.(ir.Expr), s)
	case *ir.Builtin:
		m.passCall(c, x, s)
	case *ir.Call:
		m.passCall(c, x, s)
		for i, arg := range x.Args {
			number, followed := c.numberOf(ir.WithoutPointerCasts(arg))
			for what := range fates {
				callee := m.bodies[x.Callee()]
				if followed && (what == freed && isFree(x) || callee != nil &&
					ir.IsNode[*ir.VarRef](withoutAgreeingCasts(arg)) && m.paramMeets(callee, i, what)) {
					s.Add(number + int(what))
				}
			}
		}
	}
	return s
}

func (c *certainty) noteAccess(place ir.Expr, s dataflow.Bits) {
	if number, followed := c.numberOf(firstOperand(place)); followed {
		s.Add(number + int(dereferenced))
	}
}

// firstOperand gives the pointer in whose own object a place lies, or nil.
func firstOperand(place ir.Expr) ir.Expr {
	for {
		switch x := place.(type) {
		case *ir.Member:
			place = x.X
		case *ir.Deref:
			return x.X
		case *ir.Index:
			if decay, ok := x.X.(*ir.Decay); ok {
				place = decay.X
			} else {
				switch {
				case ir.IsArray(x.X.Type()):
					place = x.X
				case ir.IsZero(x.At):
					return x.X
				default:
					return nil
				}
			}
		default:
			return nil
		}
	}
}

func (m *model) passCall(c *certainty, x ir.Expr, s dataflow.Bits) {
	ends := cfg.NeverReturns(x)
	if call, ok := x.(*ir.Call); !ends && (!ok || !m.mayStop(call.Callee())) {
		return
	}
	for _, number := range c.numbers {
		s.Remove(number + int(dereferenced))
		if ends {
			s.Add(number + int(freed))
		}
	}
}

// mayStop tells whether a call of f, which is nil if it is unknown, may end other than by returning.
func (m *model) mayStop(f *ir.Func) bool {
	if f == nil || f.NoReturn {
		return true
	}
	if row := libc.Of(f); row != nil || f.Body == nil {
		return row == nil || row.Is(libc.NoReturn) || row.Uses(libc.CallsBack)
	}
	if m.stopping == nil {
		m.stopping = map[*ir.Func]bool{}
		for _, group := range m.graph.BottomUp() {
			stops := false
			for _, member := range group {
				stops = stops || member.Body == nil || ir.Contains(member.Body, func(n ir.Node) bool {
					builtin, ok := n.(*ir.Builtin)
					return ok && builtin.Builtin == ir.LongJump
				})
				for _, site := range m.graph.From(member) {
					stops = stops || m.mayStop(site.Callee)
				}
			}
			for _, member := range group {
				m.stopping[member] = stops
			}
		}
	}
	return m.stopping[f]
}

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
