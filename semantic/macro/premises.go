package macro

import (
	"fmt"
	"slices"
	"strings"

	"xlate/semantic/analysis/effects"
	"xlate/semantic/ir"
	"xlate/support/source"
)

// A premise gives nil when it holds.

func refuse(premise, format string, args ...any) *Refusal {
	return &Refusal{Premise: premise, Reason: fmt.Sprintf(format, args...)}
}

func (r *Refusal) at(pos source.Pos) *Refusal {
	r.At = pos
	return r
}

// firstFailure tries premises in their order.
func firstFailure[T any](subject T, premises ...func(T) *Refusal) *Refusal {
	for _, premise := range premises {
		if r := premise(subject); r != nil {
			return r
		}
	}
	return nil
}

// Premises on an invocation as the front end recorded it.

func (o Options) selected(use *ir.Invocation) *Refusal {
	switch {
	case o.Rules == None:
		return refuse("selected", "macros.rules is \"none\"")
	case o.skips(use.Macro):
		return refuse("selected", "macros.skip names it")
	}
	return nil
}

func aligned(use *ir.Invocation) *Refusal {
	switch {
	case use.Alignment == ir.AlignedEmpty:
		return refuse("aligned", "it expands to nothing, or to attributes alone")
	case use.Alignment != ir.Unaligned:
		return nil
	case use.Context&ir.Concatenated != 0:
		return refuse("aligned", "its string is joined to the one beside it")
	case use.Macro.Pastes || use.Macro.Quotes:
		return plainTokens(use)
	}
	return refuse("aligned", "its tokens are not exactly one expression, one type or whole statements")
}

// outsideCode is why an aligned invocation that folding never met has lost its name.
func outsideCode(use *ir.Invocation) *Refusal {
	if use.Alignment == ir.AlignedType {
		return refuse("alias", "its type cannot be given a name here")
	}
	return refuse("evaluated", "only its type or its size counts here")
}

func notInvoked(m *ir.Macro) *Refusal {
	if m.ProbeNote != "" {
		return refuse("invoked", "%s", m.ProbeNote)
	}
	return refuse("invoked", "no code invokes it")
}

func plainTokens(use *ir.Invocation) *Refusal {
	if m := use.Macro; m.Pastes || m.Quotes || m.FunctionLike && use.Synthetic {
		return refuse("plain tokens", "its expansion pastes or quotes tokens, or asks where it stands")
	}
	return nil
}

func (s *survey) sameEverywhere(use *ir.Invocation) *Refusal {
	if s.dependsOnPlace(use.Macro) {
		return refuse("same everywhere", "its value depends on where it is invoked, as __LINE__ and __func__ do")
	}
	return nil
}

func evaluated(use *ir.Invocation) *Refusal {
	if use.Context&ir.TestedConstant != 0 {
		return refuse("evaluated", "__builtin_constant_p tests it")
	}
	return nil
}

func expressionArguments(use *ir.Invocation) *Refusal {
	for i, arg := range use.Args {
		switch name := use.ParamName(i); {
		case arg.Aligned == arg.Substituted:
		case arg.Type != nil:
			return refuse("expression arguments", "argument %s is a type", name)
		default:
			return refuse("expression arguments", "argument %s is not exactly one expression where the body uses it",
				name)
		}
	}
	return nil
}

func runTimeArguments(use *ir.Invocation) *Refusal {
	for i, arg := range use.Args {
		if arg.Context&(ir.NeedsIntegerConstant|ir.NeedsStaticConstant|ir.TestedConstant|ir.InitialisesArray) != 0 {
			return refuse("run-time arguments", "the body needs argument %s as a constant", use.ParamName(i))
		}
	}
	return nil
}

// worthNaming leaves out the system macros that are the library's plumbing or the language's own words.
func worthNaming(use *ir.Invocation) *Refusal {
	m := use.Macro
	internal := strings.HasPrefix(m.Name, "__") || m.Name[0] == '_' && use.Parent != nil && use.Parent.Macro.System
	if m.System && (internal || slices.Contains([]string{"NULL", "true", "false"}, m.Name)) || m.BodyText == m.Name {
		return refuse("worth naming", "the name adds nothing")
	}
	return nil
}

// Premises on the expansion.

func movableBody(s *site) *Refusal {
	if s.misfit != "" {
		return refuse("movable body", "it holds %s, which cannot move into a function", s.misfit)
	}
	return nil
}

func declaresNothing(s *site) *Refusal {
	if block, ok := s.body.(*ir.Block); ok && declares(block.Stmts) {
		return refuse("declares nothing", "it declares a variable in the caller's scope")
	}
	return nil
}

// maxCaptured bounds the parameters that a call gains; with more, the expansion reads better.
const maxCaptured = 10

func fewCaptures(s *site) *Refusal {
	if n := len(s.holes); n > maxCaptured && s.holes[n-maxCaptured-1].captured != nil {
		return refuse("few captures", "it mentions more than %d of the caller's variables", maxCaptured)
	}
	return nil
}

// oneExit holds when the caller can make the body's jumps for it, with one statement after the call.
func oneExit(s *site) *Refusal {
	if len(s.exits) == 0 {
		return nil
	}
	_, statements := s.body.(*ir.Block)
	differs := func(exit ir.Stmt) bool { return !ir.Equal(exit, s.exits[0]) }
	switch {
	case !statements:
		return refuse("one exit", "it jumps out of an expression")
	case slices.ContainsFunc(s.exits, differs):
		return refuse("one exit", "it leaves the caller's code in more than one way")
	case slices.ContainsFunc(s.exits, func(exit ir.Stmt) bool { return s.mentionsLocals(exit) }):
		return refuse("one exit", "it returns a value that one of its own variables holds")
	case len(s.locals) > 0 && s.exitMayReachLocals():
		return refuse("one exit", "it returns a value that may be read from one of its own variables")
	}
	return nil
}

func (s *site) mentionsLocals(n ir.Node) bool {
	return len(s.locals) > 0 && ir.Evaluates(n, func(n ir.Node) bool {
		ref, ok := n.(*ir.VarRef)
		return ok && s.locals[ref.Var]
	})
}

func (s *site) exitMayReachLocals() bool {
	exit, returns := s.exits[0].(*ir.Return)
	if !returns || exit.Value == nil || isConstant(exit.Value) {
		return false
	}
	for v := range s.locals {
		if s.effects.Exposed(v) {
			return true
		}
	}
	return false
}

func notOnlyMeasured(s *site) *Refusal {
	for i, arg := range s.use.Args {
		used := slices.ContainsFunc(s.holes, func(h *hole) bool { return h.param == i || s.isDerived(h) })
		if !used && arg.Context&ir.Unevaluated != 0 && arg.Derived == ir.NotDerived {
			return refuse("evaluated arguments", "only the type of argument %s counts", s.use.ParamName(i))
		}
	}
	return nil
}

const doesNothing = "it does nothing in this configuration"

// doesSomething keeps calls of empty procedures, such as a disabled assertion, out of the output.
func doesSomething(s *site) *Refusal {
	if !s.outerEffects().Acts() && len(s.exits) == 0 {
		return refuse("does something", doesNothing)
	}
	return nil
}

// Premises on one argument or captured variable.

func (s *site) valueArgument(h *hole) *Refusal {
	t := h.arg.Type()
	_, braces := ir.Strip(h.arg).(*ir.InitList)
	if braces || !ir.IsComplete(t) || ir.IsArray(t) && h.captured == nil {
		return refuse("value arguments", "argument %s has no value that can be passed", h.name)
	}
	isCalled := func(o *occurrence) bool {
		call, ok := o.parent.(*ir.Call)
		return ok && ir.Strip(call.Func) == ir.Strip(o.expr)
	}
	if s.isDerived(h) && h.any(isCalled) {
		return refuse("plain tokens", "it pastes the name of the function that it calls")
	}
	return nil
}

func (s *site) oneMeaning(h *hole) *Refusal {
	differs := func(o *occurrence) bool { return o.expr != h.arg && !ir.Equal(o.expr, h.arg) }
	if h.any(differs) || s.mentionsLocals(h.arg) {
		return refuse("one meaning", "argument %s does not mean the same everywhere in the body as at the call", h.name)
	}
	return nil
}

// argumentEffects gives the effects of passing h.
func (s *site) argumentEffects(h *hole) effects.Set {
	if h.byAddress {
		e := s.effectsOf(h.arg, usage{access: addressed})
		if ir.RootVar(h.arg) == nil {
			e.AddTrap() // it goes through a pointer, which may be null
		}
		return e
	}
	return s.effectsOf(h.arg, usage{})
}

// callByValue holds when evaluating h once, before the body, does what evaluating it in the body did.
func (s *site) callByValue(h *hole) *Refusal {
	e := s.argumentEffects(h)
	certain := s.flow.certain&h.bit != 0
	// Once the body has evaluated it, nothing that comes later can keep it from trapping.
	early := s.translates && s.flow.early&h.bit != 0
	reordered := h.any(func(o *occurrence) bool {
		return e.Conflicts(&o.before) || (!early || e.Acts()) && !e.Commutes(&o.before)
	})
	switch {
	case e.Acts() && !certain:
		return refuse("call by value", "argument %s has an effect, and the body may skip it", h.name)
	case e.Acts() && reordered:
		return refuse("call by value", "argument %s has an effect, and the body evaluates it twice or out of order",
			h.name)
	case reordered:
		return refuse("call by value", "argument %s depends on what the body does first", h.name)
	case e.Traps() && !certain:
		return refuse("harmless", "argument %s may trap, and the body guards it", h.name)
	}
	return nil
}

func addressable(h *hole) *Refusal {
	if !isAddressable(h.arg) {
		return refuse("addressable", "the body needs the address of %s, which is a bit-field, packed or no object",
			h.name)
	}
	return nil
}

// baseRulesOnly fails when a conversion needs an extended rule and macros.rules is "strict".
func (o Options) baseRulesOnly(needed []Rule) *Refusal {
	if o.Rules == Strict && len(needed) > 0 {
		return refuse("base rules", "it needs the extended rule %q", needed[0])
	}
	return nil
}

// rulesOfDefinition lists the extended rules that any conversion of the invoked macro needs.
func (s *survey) rulesOfDefinition(use *ir.Invocation) []Rule {
	m, h := use.Macro, s.of(use.Macro)
	var rules []Rule
	rules = appendIf(rules, Nested, use.Parent != nil || h.nests)
	rules = appendIf(rules, Shared, h.shared && !m.System)
	rules = appendIf(rules, Redefined, len(s.named[m.Name]) > 1)
	return appendIf(rules, Local, m.Local)
}

func appendIf(rules []Rule, rule Rule, needed bool) []Rule {
	if needed && !slices.Contains(rules, rule) {
		return append(rules, rule)
	}
	return rules
}
