package macro

import (
	"slices"

	"xlate/semantic/ir"
)

// A macro that does nothing in this configuration may still mark where something belongs, as lock(state) does. It
// becomes an empty procedure if the source only ever gives it the same kinds of plain variable.

// hook gives the call that stands for such an invocation, or nil.
func (f *folder) hook(use *ir.Invocation, r *Refusal) *ir.Call {
	if r.Reason != doesNothing || !f.translates || use.Pos != use.Site || !f.isHook(use.Macro) {
		return nil
	}
	function := newFunction(use.Macro)
	function.Body = ir.NewBlock(function.Pos)
	for i, arg := range use.Args {
		addParameter(function, use.ParamName(i), ir.Unqualified(arg.Local.Type))
	}
	defined, r := f.define(use, function, Procedure, nil)
	if r != nil {
		return nil
	}
	call := ir.NewCall(use.Site, defined.(*ir.Func))
	for _, arg := range use.Args {
		call.Args = append(call.Args, ir.Ref(use.Site, arg.Local))
	}
	return call
}

func (f *folder) isHook(m *ir.Macro) bool {
	o := f.outcomeOf(m)
	if o.hook == nil {
		o.hook = new(m.FunctionLike && !m.System && passesLikeVariables(m.Invocations))
	}
	return *o.hook
}

func passesLikeVariables(uses []*ir.Invocation) bool {
	alike := func(a, b ir.Argument) bool { return isIdle(a.Local) && ir.Identical(a.Local.Type, b.Local.Type) }
	var first *ir.Invocation
	for _, use := range uses {
		if use.Pos != use.Site {
			continue
		}
		if first == nil {
			first = use
		}
		if !use.TakesOnlyLocals() || !slices.EqualFunc(use.Args, first.Args, alike) {
			return false
		}
	}
	return first != nil
}

// isIdle tells whether passing v costs nothing.
func isIdle(v *ir.Var) bool {
	return ir.IsScalar(v.Type) && !ir.IsVariablyModified(v.Type) && ir.QualsOf(v.Type)&^ir.QualConst == 0
}
