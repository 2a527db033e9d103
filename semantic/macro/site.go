package macro

import (
	"slices"

	"xlate/semantic/analysis/effects"
	"xlate/semantic/ir"
	"xlate/semantic/libc"
)

// site is one invocation, taken apart into the code of the macro and the holes that the caller fills.
type site struct {
	*survey
	use   *ir.Invocation
	body  ir.Node // an expression, or a *Block of the statements
	calls map[*ir.Call]effects.Set

	holes   []*hole // the arguments in their order, then the captured variables
	exits   []ir.Stmt
	locals  map[*ir.Var]bool
	labels  map[*ir.Label]bool
	flow    flow
	misfit  string // a construct that cannot move into a function
	inside  int    // how many arguments enclose the node being read
	inCases int    // and how many of the body's own switches
}

// hole is an argument, or a local of the caller that the body mentions.
type hole struct {
	name        string
	param       int     // -1 for a captured variable
	captured    *ir.Var // nil for an argument
	arg         ir.Expr
	occurrences []*occurrence
	bit         uint64

	byAddress bool
	typ       ir.Type // of the parameter
}

// occurrence is one place where the body evaluates a hole.
type occurrence struct {
	expr        ir.Expr // without the mark
	usage       usage
	parent      ir.Node
	parentUsage usage
	before      effects.Set // of all that may run between the start of the body and here
	count       bool        // see isCount
}

// flow describes a part of the body.
type flow struct {
	effects.Set
	occurrences []*occurrence
	certain     uint64 // the holes that every run evaluates
	early       uint64 // those of them that it evaluates before anything that may end the program
	stops       bool   // a run may not reach its end
}

// maxHoles is the number of bits in flow.certain.
const maxHoles = 64

func newSite(s *survey, use *ir.Invocation, body ir.Node, u usage, calls map[*ir.Call]effects.Set) *site {
	at := &site{survey: s, use: use, body: body, calls: calls, locals: map[*ir.Var]bool{}, labels: map[*ir.Label]bool{}}
	if e, ok := body.(ir.Expr); ok {
		at.flow = at.operand(nil, usage{}, e, u)
	} else {
		at.flow = at.read(body, u)
	}
	at.sortHoles()
	return at
}

func (s *site) sortHoles() {
	slices.SortStableFunc(s.holes, func(a, b *hole) int { return rankOf(s.use, a.param) - rankOf(s.use, b.param) })
}

// rankOf puts a derived argument behind the one that it is made from. The place, the further arguments and the
// captured variables, whose param is -1, come last.
func rankOf(use *ir.Invocation, param int) int {
	switch {
	case param < 0:
		return 3 << 16
	case param < len(use.Macro.Params):
		return 2 * param
	case use.Args[param].Derived == ir.Located:
		return 1 << 16
	case use.Args[param].Derived == ir.Forwarded:
		return 2 << 16
	}
	return 2*use.Args[param].Source + 1
}

// holeFor gives the hole that e is an occurrence of, or nil.
func (s *site) holeFor(e ir.Expr) *hole {
	arg, isArg := e.(*ir.MacroArg)
	ref, isRef := e.(*ir.VarRef)
	for _, h := range s.holes {
		if isArg && arg.Use == s.use && arg.Param == h.param || isRef && ref.Var == h.captured {
			return h
		}
	}
	return nil
}

// openHole is holeFor while the body is being read: it adds the holes that it meets first.
func (s *site) openHole(e ir.Expr) *hole {
	if s.inside > 0 {
		return nil
	}
	h := s.holeFor(e)
	if h != nil {
		return h
	}
	switch x := e.(type) {
	case *ir.MacroArg:
		if x.Use != s.use {
			return nil
		}
		h = &hole{name: s.use.ParamName(x.Param), param: x.Param, arg: x.X}
	case *ir.VarRef:
		if x.Var.Storage == ir.Global || s.locals[x.Var] {
			return nil
		}
		h = &hole{name: x.Var.Name, param: -1, captured: x.Var, arg: x}
	default:
		return nil
	}
	if len(s.holes) == maxHoles {
		s.misfit = "too many variables"
		return nil
	}
	h.bit, s.holes = 1<<len(s.holes), append(s.holes, h)
	return h
}

func (s *site) operand(parent ir.Node, parentUsage usage, e ir.Expr, u usage) flow {
	operand := e
	h := s.openHole(e)
	for h == nil && isMark(e) {
		e = unmarked(e)
		h = s.openHole(e)
	}
	if h == nil {
		return s.read(e, u)
	}
	o := &occurrence{expr: e, usage: u, parent: parent, parentUsage: parentUsage, count: isCount(parent, operand)}
	if arg, ok := e.(*ir.MacroArg); ok {
		o.expr = arg.X
	}
	h.occurrences = append(h.occurrences, o)
	return flow{Set: s.effectsOf(o.expr, u), occurrences: []*occurrence{o}, certain: h.bit, early: h.bit}
}

// effectsOf gives the effects of the caller's own code.
func (s *site) effectsOf(e ir.Expr, u usage) effects.Set {
	s.inside++
	defer func() { s.inside-- }()
	return s.read(ir.Strip(e), u).Set
}

// read describes n, and notes the holes, exits and locals in it.
func (s *site) read(n ir.Node, u usage) flow {
	s.noteScope(n)
	if what := s.misfitOf(n, u); what != "" {
		s.misfit = what
	}
	if s.isExit(n) {
		s.exits = append(s.exits, n.(ir.Stmt))
		return flow{stops: true}
	}
	if _, measures := n.(*ir.SizeOf); measures {
		return flow{}
	}
	if _, ok := n.(*ir.Switch); ok {
		s.inCases++
		defer func() { s.inCases-- }()
	}
	var buffer [3]flow
	parts := buffer[:0]
	ir.Children(n, func(child ir.Node) {
		if e, ok := child.(ir.Expr); ok {
			parts = append(parts, s.operand(n, u, e, operandUsage(n, e, u)))
		} else {
			parts = append(parts, s.read(child, usage{}))
		}
	})
	f := s.combine(n, parts)
	s.addOwnEffects(n, u, &f.Set)
	f.stops = f.stops || jumpTarget(n) != nil
	return f
}

func (s *site) noteScope(n ir.Node) {
	if d, ok := n.(*ir.Declare); ok {
		s.locals[d.Var] = true
	} else if stmt, ok := n.(ir.Stmt); ok && ir.LabelOf(stmt) != nil {
		s.labels[ir.LabelOf(stmt)] = true
	}
}

// isExit tells whether n is a jump to somewhere outside the body.
func (s *site) isExit(n ir.Node) bool {
	switch n.(type) {
	case *ir.Return, *ir.Goto, *ir.ComputedGoto:
		return true
	}
	return jumpTarget(n) != nil && !s.labels[jumpTarget(n)]
}

// addOwnEffects adds the effects of n apart from those of its operands.
func (s *site) addOwnEffects(n ir.Node, u usage, e *effects.Set) {
	x, ok := n.(ir.Expr)
	call, _ := n.(*ir.Call)
	folded, isFolded := s.calls[call]
	switch {
	case isFolded:
		e.Add(&folded)
	case ok && ir.IsLvalue(x) && (u.part || u.needsPlace()):
		if effects.MayTrap(x) {
			e.AddTrap()
		}
	case ok:
		s.effects.AddStep(x, e)
	}
}

// combine joins the flows of the children of n by the order in which C runs them.
func (s *site) combine(n ir.Node, parts []flow) flow {
	switch x := n.(type) {
	case *ir.Block, *ir.MacroStmt, *ir.BlockExpr, *ir.Comma:
		return sequence(parts...)
	case *ir.If, *ir.Conditional, *ir.Switch:
		return sequence(parts[0], either(parts[1:]))
	case *ir.Binary:
		if x.Op.IsLogical() {
			return sequence(parts[0], either(parts[1:]))
		}
	case *ir.Assign:
		if x.Op != ir.OpNone {
			s.effects.AddAccess(x.Target, &parts[0].Set, false)
		}
	case *ir.DoWhile:
		if runsOnce(x) {
			return sequence(parts...)
		}
		return repeated(sequence(parts...))
	case *ir.While:
		last := len(parts) - 1
		return repeated(sequence(sequence(parts[:last]...), either(parts[last:])))
	case *ir.For:
		tested := len(x.Init)
		if x.Cond != nil {
			tested++
		}
		round := sequence(sequence(parts[len(x.Init):tested]...), either([]flow{sequence(parts[tested:]...)}))
		return sequence(sequence(parts[:len(x.Init)]...), repeated(round))
	}
	return unordered(parts)
}

func (f flow) follows(e *effects.Set) {
	for _, o := range f.occurrences {
		o.before.Add(e)
	}
}

func (f *flow) include(other flow) {
	f.Add(&other.Set)
	f.occurrences = append(f.occurrences, other.occurrences...)
	f.stops = f.stops || other.stops
}

// mayEnd tells whether code with these effects may end the program, and so guard what follows it.
func mayEnd(e *effects.Set) bool {
	var trap effects.Set
	trap.AddTrap()
	return !trap.Commutes(e)
}

func sequence(parts ...flow) (f flow) {
	for _, part := range parts {
		part.follows(&f.Set)
		if !f.stops {
			f.certain |= part.certain
			if !mayEnd(&f.Set) {
				f.early |= part.early
			}
		}
		f.include(part)
	}
	return f
}

// either runs one of two arms, or a lone arm or nothing.
func either(arms []flow) (f flow) {
	for _, arm := range arms {
		f.include(arm)
	}
	if len(arms) == 2 {
		f.certain, f.early = arms[0].certain&arms[1].certain, arms[0].early&arms[1].early
	}
	return f
}

func unordered(parts []flow) (f flow) {
	for _, part := range parts {
		part.follows(&f.Set)
		f.follows(&part.Set)
		if mayEnd(&part.Set) {
			f.early = 0
		}
		if !mayEnd(&f.Set) {
			f.early |= part.early
		}
		f.include(part)
		f.certain |= part.certain
	}
	if f.stops {
		f.certain, f.early = 0, 0
	}
	return f
}

func repeated(round flow) flow {
	round.follows(&round.Set)
	round.stops = true
	return round
}

// misfitOf names n if it means something else, or nothing, in another function.
func (s *site) misfitOf(n ir.Node, u usage) string {
	switch x := n.(type) {
	case *ir.Mark, *ir.LabelAddress:
		return "a label"
	case *ir.Case:
		if s.inCases == 0 {
			return "a case of the caller's switch"
		}
	case *ir.Declare:
		if x.Var.Storage == ir.StaticLocal {
			return "a static variable"
		}
		if x.Var.Cleanup != nil || ir.IsVariablyModified(x.Var.Type) {
			return "a variable with a cleanup or a variable length"
		}
	case *ir.BlockExpr:
		if s.inside > 0 {
			return "statements in an argument"
		}
	case *ir.CompoundLit:
		if s.inside == 0 && u.access == addressed {
			return "a compound literal whose address is taken"
		}
	case *ir.Builtin:
		if x.Builtin == ir.SetJump || s.inside == 0 && x.Builtin <= ir.ScopedAlloca {
			return "setjmp, alloca or a variable argument list"
		}
	case *ir.FuncRef:
		if libc.MayReturnTwice(x.Func) {
			return "a call that returns twice"
		}
	}
	if e, ok := n.(ir.Expr); ok && ir.IsVariablyModified(e.Type()) {
		return "an array of variable length"
	}
	return ""
}

// outerEffects gives the effects of the whole invocation, as its caller sees them.
func (s *site) outerEffects() *effects.Set { return s.flow.Without(s.locals) }

func (s *site) captures() bool { return len(s.holes) > 0 && s.holes[len(s.holes)-1].captured != nil }

func (s *site) isDerived(h *hole) bool { return h.param >= len(s.use.Macro.Params) }

// onlyChangesCaptures tells whether the body assigns a captured scalar, and no argument.
func (s *site) onlyChangesCaptures() bool {
	isScalar := func(h *hole) bool { return h.byAddress && h.captured != nil && ir.IsScalar(h.captured.Type) }
	isArgument := func(h *hole) bool { return h.byAddress && h.captured == nil }
	return slices.ContainsFunc(s.holes, isScalar) && !slices.ContainsFunc(s.holes, isArgument)
}

func (s *site) passesAddresses() bool {
	return slices.ContainsFunc(s.holes, func(h *hole) bool { return h.byAddress })
}

func (h *hole) any(test func(*occurrence) bool) bool { return slices.ContainsFunc(h.occurrences, test) }

func (h *hole) all(test func(*occurrence) bool) bool {
	return !h.any(func(o *occurrence) bool { return !test(o) })
}
