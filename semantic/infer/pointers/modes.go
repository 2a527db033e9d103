package pointers

import (
	"slices"

	"xlate/semantic/infer"
	"xlate/semantic/ir"
	"xlate/support/diag"
)

// modes finds the parameters that can take the object itself, or a whole array, in a target whose other pointers all
// stay raw. Such a target checks no borrows, so every argument must be proved as one that a raw caller lends. It may
// also pass a copy and write that back, so nothing may depend on the address.
type modes struct {
	*model
	given      map[*ir.Var]ir.Passing // the parameters that had a mode already
	candidates []*slot
	chosen     map[*slot]bool // those, and the ones that are given

	addressed map[*slot]bool   // it, or a pointer that is made from it, is compared
	shared    map[*ir.Var]bool // the locals to which a pointer outlives a call
	unordered map[*ir.Call]ir.Node
	jumps     bool // a call may be left without returning, while the program goes on
}

// PassByMode turns pointer parameters of a lowered program into ones that are passed by reference, unless the program
// has parts that it cannot see. It leaves the facts stale.
func PassByMode(p *ir.Program, options Options, diags *diag.List) {
	if !p.IsClosed() || p.Kind == ir.Bindings {
		return
	}
	m := &modes{given: map[*ir.Var]ir.Passing{}, chosen: map[*slot]bool{}, unordered: map[*ir.Call]ir.Node{}}
	for f := range p.Funcs {
		for _, param := range f.Params {
			if param.Passing != ir.ByValue {
				m.given[param] = param.Passing
			}
		}
	}
	passByAddress(p)
	infer.Facts(p)
	m.model = newModel(p, options, diags)
	m.collect()
	m.link()
	for _, s := range m.slots {
		s.facts = s.needs & writes
	}
	m.followAddresses()
	m.findCandidates(options.Assertions)
	for m.changed = true; m.changed; {
		m.changed = false
		for _, s := range m.candidates {
			m.check(s)
		}
	}
	if options.Report != nil {
		*options.Report = m.reportParameters()
	}
	m.applyModes()
}

func (m *modes) reportParameters() Report {
	m.slots = slices.DeleteFunc(m.slots, func(s *slot) bool {
		v, _ := s.symbol.(*ir.Var)
		return v == nil || v.Storage != ir.Parameter || s.function == nil || s.function.Invented
	})
	return m.report()
}

func (m *modes) hasMode(s *slot) bool { return s.isSafe() && m.chosen[s] }

func takesArray(s *slot) bool { return s.needs&indexed != 0 }

// mayBeCopied holds for what GNAT may pass in registers.
func mayBeCopied(s *slot) bool { return !takesArray(s) && ir.Size(s.elem) <= 2*ir.Platform.WordSize }

// followAddresses finds the pointers whose address matters, and the locals that pointers may reach at any time.
func (m *modes) followAddresses() {
	m.addressed, m.shared = map[*slot]bool{}, map[*ir.Var]bool{}
	for _, f := range m.flows {
		if f.place != nil && f.place.carrier() == nil && !endsWithCall(f) {
			m.shared[f.place.root] = true
		}
	}
	for pending := slices.Clone(m.flows); len(pending) > 0; pending = pending[1:] {
		f := pending[0]
		if f.place == nil || f.place.carrier() == nil || !m.showsAddress(f) {
			continue
		}
		for _, s := range append([]*slot{f.place.carrier()}, f.place.carrier().peers...) {
			s = s.root()
			if !m.addressed[s] {
				m.addressed[s], pending = true, append(pending, s.in...)
			}
		}
	}
}

func (m *modes) showsAddress(f *flow) bool {
	return f.use == isOrdered && !f.counted || m.addressed[f.destination()]
}

func endsWithCall(f *flow) bool { return f.call != nil && !f.outlivesCall() }

func (m *modes) findCandidates(assertions []Assertion) {
	fixed := m.findFixed(assertions)
	for _, b := range m.ordered {
		m.surveyBody(b, fixed)
	}
	for _, b := range m.ordered {
		for i, param := range b.Params {
			s := m.slotOf(param)
			if s == nil {
				continue
			}
			if _, given := m.given[param]; given {
				m.chosen[s] = true
			} else if reason := m.whyNoMode(b, i, fixed); reason != "" {
				m.demote(s, because(param.Pos, reason))
			} else {
				m.chosen[s], m.candidates = true, append(m.candidates, s)
			}
		}
	}
}

// findFixed gives the parameters and functions that stay as they are for a reason that no flow shows.
func (m *modes) findFixed(assertions []Assertion) map[ir.Symbol]string {
	fixed := map[ir.Symbol]string{}
	for _, a := range assertions {
		if a.Claim == "raw" {
			for _, subject := range m.subjects(a.Subject) {
				fixed[subject] = "it is asserted to be raw"
			}
		}
	}
	for _, c := range m.cursors {
		if ref, ok := c.base.(*ir.VarRef); ok && c.form == held {
			fixed[ref.Var] = "it is copied to another pointer"
		}
	}
	for _, array := range m.program.Bounds {
		ir.TypeUses(array, func(s ir.Symbol, _ bool) { fixed[s] = "the length of an array mentions it" })
	}
	return fixed
}

// surveyBody notes the jumps of a function, and where its calls stand.
func (m *modes) surveyBody(b *body, fixed map[ir.Symbol]string) {
	m.jumps = m.jumps || b.jumpsBack
	var visit func(n, outer ir.Node)
	visit = func(n, outer ir.Node) {
		switch x := n.(type) {
		case *ir.Builtin:
			m.jumps = m.jumps || x.Builtin == ir.LongJump
		case *ir.FuncRef:
			m.jumps = m.jumps || x.Func.Name == "pthread_exit" || x.Func.Name == "thrd_exit"
		case *ir.Assign:
			// The compiler may build the result in place, as it takes no pointer to reach the parameter.
			through, _ := firstOperand(x.Target).(*ir.VarRef)
			if through != nil && ir.RecordOf(x.T) != nil && ir.Contains(x.Value, passesPointer) {
				fixed[through.Var] = "it receives the result of a call that may also read it"
			}
		case *ir.Call:
			if outer != nil {
				m.unordered[x] = outer
			}
		}
		if outer == nil && hasUnorderedOperands(n) {
			outer = n
		}
		ir.Children(n, func(child ir.Node) { visit(child, outer) })
	}
	visit(b.Body, nil)
}

func passesPointer(n ir.Node) bool {
	call, ok := n.(*ir.Call)
	return ok && slices.ContainsFunc(call.Args, func(arg ir.Expr) bool { return ir.IsPointer(arg.Type()) })
}

func hasUnorderedOperands(n ir.Node) bool {
	switch x := n.(type) {
	case *ir.Binary:
		return !x.Op.IsLogical()
	case *ir.Cast:
		return ir.IsBool(x.T) // a comparison with zero
	case *ir.Assign:
		return x.Op != ir.OpNone || !ir.IsNode[*ir.VarRef](x.Target)
	case *ir.Call, *ir.Builtin, *ir.InitList, *ir.Index, *ir.Offset, *ir.Distance:
		return true
	}
	return false
}

// whyNoMode tells why the declaration of a parameter, or its function, rules out a mode; or gives "".
func (m *modes) whyNoMode(b *body, index int, fixed map[ir.Symbol]string) string {
	param := b.Params[index]
	s := m.slotOf(param)
	takesRecord := func(v *ir.Var) bool { return ir.RecordOf(v.Type) != nil }
	switch {
	case m.whyFixed(b.Func) != "":
		return m.whyFixed(b.Func)
	case m.graph.AddressTaken(b.Func) || b.Entry != nil || len(b.Overloads) > 0:
		return b.Name + " is called through a pointer"
	case b.Invented || fixed[b.Func] != "":
		return b.Name + " must keep its signature"
	case fixed[param] != "":
		return fixed[param]
	case unfit(param.Type) != "":
		return unfit(param.Type)
	case !ir.IsScalar(s.elem) && ir.RecordOf(s.elem) == nil || ir.ContainsType(s.elem, ir.IsVariable):
		return "it points to an array"
	case b.jumpsBack:
		return "its function calls setjmp"
	case param.Assigned || s.role != parameter:
		return "it is changed, or its address is taken"
	case param.Uses == 0:
		return "it is not used"
	case s.needs&kept != 0:
		return "it, or a pointer that is made from it, is kept, returned, freed or passed where we do not follow it"
	case m.addressed[s]:
		return "it, or a pointer that is made from it, is compared"
	case !m.seesAllArguments(b, index):
		return "one of its arguments is no plain pointer to an object"
	case takesArray(s) && slices.ContainsFunc(b.Params, takesRecord):
		return "it is indexed, and its function needs C's convention, which passes no bounds"
	case s.has(writes) && mayBeCopied(s) && m.jumps && m.mayStop(b.Func):
		return "it is written, and longjmp may leave its function before a copy is written back"
	}
	return m.whyNoAccess(b, s)
}

func (m *modes) seesAllArguments(b *body, index int) bool {
	s := m.slotOf(b.Params[index])
	return len(s.in) == len(m.graph.To(b.Func)) && !slices.ContainsFunc(s.in, func(f *flow) bool {
		return f.call == nil || f.call.Call == nil || f.expr != f.call.Args[index] || f.place == nil || f.place.literal
	})
}

// whyNoAccess looks for an access through s that may leave its object.
func (m *modes) whyNoAccess(b *body, s *slot) string {
	for _, e := range b.events {
		p := e.target()
		if p == nil || p.root != s.symbol || len(p.steps) == 0 {
			continue
		}
		end := 1
		for end < len(p.steps) && p.steps[end].through == nil {
			end++
		}
		if p.broken && end == len(p.steps) {
			return "its object is taken for another type"
		}
		own := p.prefix(end)
		if own.overhangs(false) || own.overhangs(true) && slices.ContainsFunc(s.in, m.mayBeExtended) {
			return "it reaches an array that may be longer than it is declared"
		}
	}
	return ""
}

func (m *modes) mayBeExtended(f *flow) bool {
	return f.place.broken || f.place.carrier() != nil && !m.aliases.IsWhole(f.expr)
}

func (m *modes) check(s *slot) {
	for _, f := range s.out {
		if !s.isSafe() {
			return
		}
		if cause := m.whyNotHandedOn(f, s); cause != nil {
			m.demote(s, cause)
		}
	}
	for _, f := range s.in {
		if !s.isSafe() {
			return
		}
		if reason := m.whyNoArgument(f, s); reason != "" {
			m.demote(s, because(f.pos(), reason))
		}
	}
}

// whyNotHandedOn looks at a pointer that is made from the parameter s.
func (m *modes) whyNotHandedOn(f *flow, s *slot) *Cause {
	to := f.destination()
	switch {
	case m.hasMode(to):
		return nil
	case f.source() != s:
		if f.onCarrier(f.demands())&(indexed|backs) != 0 {
			return because(f.pos(), "a pointer to a part of its object may leave that part")
		}
		return nil
	case f.use == isTested:
		return because(f.pos(), "it is tested for null")
	case to != nil && to.cause != nil:
		return to.cause
	case f.call == nil || f.call.callee != nil || f.call.family != nil || takesArray(s):
		return because(f.pos(), "it is copied to another pointer")
	case mayBeCopied(s) && !ir.IsDense(s.elem):
		return because(f.pos(), "a library function may look at its padding, which a copy need not keep")
	}
	return nil
}
