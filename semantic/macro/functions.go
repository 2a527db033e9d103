package macro

import (
	"slices"

	"xlate/semantic/analysis/escape"
	"xlate/semantic/ir"
)

// shape is what the function for an expression gives.
type shape uint8

const (
	valued    shape = iota
	procedure       // nothing
	place           // the address of the lvalue
)

func (sh shape) usage() usage {
	return usage{access: [...]access{valued: read, procedure: discarded, place: addressed}[sh]}
}

// shapeOf goes by all uses of the macro, so that they can share a function.
func (f *folder) shapeOf(x *ir.MacroUse, u usage) shape {
	uses := f.of(x.Use.Macro)
	switch {
	case u.needsPlace() || uses.placed && isAddressable(x.Body):
		return place
	case ir.IsVoid(x.T) || u.access == discarded && !uses.valued:
		return procedure
	}
	return valued
}

// function applies the rules "function", "procedure", "computed" and "place" to an expression.
func (f *folder) function(x *ir.MacroUse, c context) (ir.Expr, *Refusal) {
	sh := f.shapeOf(x, c.usage)
	if r := f.callable(x, c, sh); r != nil {
		x.Body = f.expr(x.Body, c)
		return nil, r
	}
	if earlier := f.formulas[x.Use.Repeats]; earlier != nil && sh == valued {
		return f.repeat(x, earlier), nil
	}
	x.Body = f.expr(x.Body, context{usage: sh.usage()})
	if list, ok := x.Body.(*ir.InitList); ok {
		literal := &ir.CompoundLit{ExprInfo: list.ExprInfo, Init: list}
		return f.call(&ir.MacroUse{ExprInfo: x.ExprInfo, Use: x.Use, Body: literal}, c, sh)
	}
	inner, cast := withoutResultCast(x, sh)
	call, r := f.call(inner, c, sh)
	if r != nil || cast == nil {
		return call, r
	}
	cast.X = call
	return cast, nil
}

// leavesNoGaps tells whether a copy of the initialised record has all that the list sets. Where a list leaves members
// out, it clears the padding too.
func leavesNoGaps(list *ir.InitList) bool {
	return !ir.Contains(list, func(n ir.Node) bool {
		part, ok := n.(*ir.InitList)
		if !ok {
			return false
		}
		if record := ir.RecordOf(part.T); record != nil {
			return record.Union || len(part.Elems) < len(record.Fields)
		}
		return !ir.IsScalar(ir.Elem(part.T)) && int64(len(part.Elems)) < ir.ArrayOf(part.T).Len
	})
}

// callable tries the premises that need no look inside the expression.
func (f *folder) callable(x *ir.MacroUse, c context, sh shape) *Refusal {
	list, braces := ir.Strip(x.Body).(*ir.InitList)
	braces = braces && (!f.translates || !leavesNoGaps(list))
	arg, identity := x.Body.(*ir.MacroArg)
	switch {
	case c.constant || f.textual && f.of(x.Use.Macro).demanded:
		return constantDemanded()
	case braces || ir.IsArray(x.T) || ir.IsFunc(x.T) || sh == valued && !ir.IsComplete(x.T):
		return refuse("value", "it has no value that a function can return")
	case sh == place && !isAddressable(x.Body):
		return refuse("addressable", "it is assigned to, and is a bit-field or packed")
	case identity && arg.Use == x.Use && arg.Param < len(x.Use.Macro.Params) &&
		(sh != valued || f.of(x.Use.Macro).params[arg.Param].mixed):
		return refuse("does something", "it only gives back its argument, of whatever type")
	}
	return nil
}

func constantDemanded() *Refusal {
	return refuse("no constant demanded", "a constant is demanded here, and a call is none")
}

// call replaces an expression, whose inner invocations are folded, by a call.
func (f *folder) call(x *ir.MacroUse, c context, sh shape) (ir.Expr, *Refusal) {
	if c.constant {
		return nil, constantDemanded()
	}
	s := newSite(f.survey, x.Use, x.Body, sh.usage(), f.calls)
	if r := f.prepare(s, sh == procedure); r != nil {
		return nil, r
	}
	function, cutter := s.cut()
	cutter.value(function, sh)
	rules := appendIf(nil, Place, sh == place)
	call, r := f.invoke(s, function, appendIf(rules, Computed, !x.Use.Macro.FunctionLike))
	if r != nil {
		return nil, r
	}
	if _, repeated := f.formulas[x.Use]; repeated && sh == valued && takesEachParameter(s) {
		f.formulas[x.Use] = &formulaCall{call.Callee(), f.calls[call]}
	}
	if sh != place {
		return call, nil
	}
	if v := ir.RootVar(x.Body); v != nil {
		f.effects.Note(v, escape.Addresses)
	}
	return ir.NewDeref(call), nil
}

// procedure applies the rules "procedure" and "jumping" to statements.
func (f *folder) procedure(use *ir.Invocation, body *ir.Block) ([]ir.Stmt, *Refusal) {
	s := newSite(f.survey, use, body, usage{}, f.calls)
	if r := f.prepare(s, true); r != nil {
		return nil, r
	}
	if len(s.exits) > 0 && slices.ContainsFunc(use.Macro.Invocations, f.mayRestore) {
		return nil, refuse("stays inside", "it jumps out of itself")
	}
	if exit := soleReturn(body.Stmts); exit != nil && f.translates {
		return body.Stmts, f.returned(use, exit)
	}
	function, cutter := s.cut()
	alwaysExits := cutter.statements(function)
	if alwaysExits && len(function.Body.Stmts) == 0 {
		return nil, refuse("does something", "it is nothing but a jump")
	}
	rules := appendIf(nil, Jumping, len(s.exits) > 0)
	call, r := f.invoke(s, function, appendIf(rules, Computed, !use.Macro.FunctionLike))
	if r != nil {
		return nil, r
	}
	out := commentsIn(body)
	if len(s.exits) == 0 {
		return append(out, ir.Do(call)), nil
	}
	exit := s.exits[0]
	unmarker(use).Below(exit)
	if alwaysExits {
		return append(out, ir.Do(call), exit), nil
	}
	return append(out, &ir.If{StmtInfo: body.StmtInfo, Cond: call, Then: ir.NewBlock(body.Pos, exit)}), nil
}

func soleReturn(list []ir.Stmt) *ir.Return {
	if code := ir.Code(list); len(code) == 1 {
		if exit, ok := code[0].(*ir.Return); ok && exit.Value != nil {
			return exit
		}
	}
	return nil
}

// returned makes a function of the value of a macro that only returns. The return stays with the caller.
func (f *folder) returned(use *ir.Invocation, exit *ir.Return) *Refusal {
	slot := &exit.Value
	if cast, ok := exit.Value.(*ir.Cast); ok && cast.Implicit {
		slot = &cast.X
	}
	if value := *slot; isMark(value) || isConstant(value) || ir.IsNode[*ir.VarRef](value) {
		return refuse("does something", "it is nothing but a jump")
	}
	call, r := f.call(&ir.MacroUse{ExprInfo: *(*slot).Info(), Use: use, Body: *slot}, context{}, valued)
	if r == nil {
		*slot = call
	}
	return r
}

// prepare tries the premises of a site, and chooses its parameters.
func (f *folder) prepare(s *site, onlyEffects bool) *Refusal {
	if s.use.Macro.System && f.textual {
		return refuse("own", "the system header defines it again")
	}
	r := firstFailure(s, movableBody, declaresNothing, oneExit, fewCaptures, notOnlyMeasured, addsSomething)
	if r != nil {
		return r
	}
	if onlyEffects {
		if r := doesSomething(s); r != nil {
			return r
		}
	}
	for _, h := range s.holes {
		if r := s.choosePassing(h); r != nil {
			return r
		}
		h.typ = s.parameterType(h)
		if s.use.Macro.System && ir.IsArithmetic(h.typ) {
			h.typ = ir.Under(h.typ) // the system module knows no typedef of the caller's
		}
	}
	if onlyEffects && f.mayRestore(s.use) && s.onlyChangesCaptures() {
		return refuse("stays inside", "it changes its caller's variables")
	}
	if s.use.Macro == f.probed {
		s.keepUnusedParameters()
	}
	return nil
}

// invoke defines function, unless its like exists, and calls it with the arguments of s.
func (f *folder) invoke(s *site, function *ir.Func, rules []Rule) (*ir.Call, *Refusal) {
	rules = appendIf(rules, Derived, slices.ContainsFunc(s.holes, s.isDerived))
	rules = appendIf(rules, Capturing, s.captures())
	rules = appendIf(rules, ByReference, s.passesAddresses())
	rule := Function
	if _, statements := s.body.(*ir.Block); statements || ir.IsVoid(function.Type.Result) {
		rule = Procedure
	}
	defined, r := f.define(s.use, function, rule, rules)
	if r != nil {
		return nil, r
	}
	call := ir.NewCall(s.body.Position(), defined.(*ir.Func))
	for _, h := range s.holes {
		call.Args = append(call.Args, h.argument())
	}
	f.calls[call] = *s.outerEffects()
	return call, nil
}
