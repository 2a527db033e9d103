package macro

import (
	"math"
	"slices"

	"xlate/semantic/ir"
)

// In place the compiler types the body's text anew, so these rules go by C's types, not by the IR's.

// typeInC gives the type of the value of e as a C compiler sees it, or nil when it has no name.
func typeInC(e ir.Expr) ir.Type {
	switch x := ir.Strip(e).(type) {
	case *ir.Comma:
		return typeInC(x.Y)
	case *ir.BlockExpr:
		if x.Value != nil {
			return typeInC(x.Value)
		}
	case *ir.Assign:
		return typeInC(x.Target)
	case *ir.IncDec:
		return typeInC(x.Target)
	case *ir.Member:
		if bits := x.Field.Bits; x.Field.BitField && bits != 8*ir.Size(x.T) {
			if bits >= 8*ir.Int.Size {
				return nil
			}
			return ir.Int
		}
	case *ir.ConstRef:
		if v := x.Const.Int; v == int64(int32(v)) && (v >= 0 || ir.IsSigned(x.T)) {
			return ir.Int
		}
	case *ir.Binary, *ir.Unary, *ir.Conditional, *ir.IntLit:
		if ir.IsBool(x.Type()) {
			return ir.Int
		}
	case *ir.Cast:
		if x.Implicit && ir.IsBool(x.T) {
			return ir.Int
		}
	}
	return ir.Unqualified(e.Type())
}

func (x *expansion) measured() bool { return x.use.Context&ir.Unevaluated != 0 }

// valueType gives the type of an expression, and void for statements.
func (x *expansion) valueType() ir.Type {
	if e, ok := x.body.(ir.Expr); ok {
		return typeInC(e)
	}
	return ir.Void
}

// oneType holds when every use that can tell finds the type t.
func oneType(t ir.Type) func(*expansion) *Refusal {
	return func(x *expansion) *Refusal {
		switch own := x.valueType(); {
		case own == nil || t == nil:
			return refuse("one type", "it is a wide bit-field, whose type has no name")
		case !ir.Identical(own, t) && (x.measured() || !ir.Identical(ir.Promoted(own), t)):
			return refuse("one type", "it has type %s here, and %s elsewhere", ir.Spell(own, ""), ir.Spell(t, ""))
		}
		return nil
	}
}

func noConstantDemanded(x *expansion) *Refusal {
	if x.use.Context&needsConstant != 0 {
		return refuse("no constant demanded", "C demands a constant here, and only an enumerator is one")
	}
	return nil
}

// typeAlias applies the rule "alias".
func (d *definition) typeAlias() *Refusal {
	m := d.macro
	t := m.Invocations[0].Type
	switch {
	case m.FunctionLike || m.Local:
		return refuse("alias", "it has parameters, or is defined inside a declaration")
	case slices.ContainsFunc(m.Body, func(word string) bool {
		return word == "{" || word == "*" || word == "[" || word == "("
	}):
		return refuse("alias", "it is more than a type's name, and would bind otherwise as a typedef")
	}
	for _, use := range m.Invocations {
		if use.Type == nil || !ir.Identical(use.Type, t) {
			return refuse("one type", "it stands for different types").at(use.Site)
		}
	}
	d.rule, d.rewrite.Type = Alias, t
	d.needType(t, false)
	return nil
}

// constant applies the rules "enumerator" and "variable".
func (d *definition) constant() *Refusal {
	if r := d.everywhere(constantValue, notNull, wholeString, d.freeOfCaller); r != nil {
		return r
	}
	value := d.all[0].body.(ir.Expr)
	t := typeInC(value)
	if text := stringIn(value); text != nil {
		d.rule, d.rewrite.Type = Variable, text.Type()
		return d.everywhere(onlyAddressDemanded, readOnlyString)
	}
	if r := d.everywhere(oneType(t)); r != nil {
		return r
	}
	enumerable := isIntegerConstant(value) && fitsInt(value)
	demanded := d.everywhere(noConstantDemanded)
	if enumerable && (d.everywhere(oneType(ir.Int)) == nil || demanded != nil && d.everywhere(typeUnseen) == nil) {
		d.rule, d.rewrite.Type = Enumerator, ir.Int
		d.orVariable[d.macro] = demanded == nil && d.skipped[d.macro].File == nil && d.isAlwaysUsed()
		return nil
	}
	d.rule, d.rewrite.Type = Variable, d.spellable(t)
	d.needType(d.rewrite.Type, true)
	return demanded
}

func constantValue(x *expansion) *Refusal {
	if e, ok := x.body.(ir.Expr); !ok || !isConstant(e) {
		return refuse("constant", "it has no parameters and is no constant, so its uses would have to become calls")
	}
	return nil
}

func notNull(x *expansion) *Refusal {
	if x.use.Context&ir.UsedAsNull != 0 || isNullConstant(x.body.(ir.Expr)) {
		return refuse("not null", "it is a null pointer constant, which a declared name is not")
	}
	return nil
}

// isNullConstant tells whether e is `(void *)0`.
func isNullConstant(e ir.Expr) bool {
	return ir.IsPointer(e.Type()) && ir.IsVoid(ir.Elem(e.Type())) && ir.IsZero(e)
}

func wholeString(x *expansion) *Refusal {
	if x.use.Context&ir.InitialisesArray != 0 {
		return refuse("whole string", "its string initialises an array")
	}
	return nil
}

// onlyAddressDemanded is noConstantDemanded for a string, whose address and size stay constants.
func onlyAddressDemanded(x *expansion) *Refusal {
	if cast, ok := x.parent.(*ir.Cast); x.measured() || ok && cast.Implicit && ir.IsPointer(cast.T) {
		return nil
	}
	return noConstantDemanded(x)
}

// readOnlyString holds where the string may become const.
func readOnlyString(x *expansion) *Refusal {
	switch x.parent.(type) {
	case *ir.Assign, *ir.Declare, *ir.Return, *ir.InitElem:
		return refuse("read-only string", "it is stored as a pointer that is not const")
	}
	return nil
}

// isIntegerConstant tells whether the constant e is one by C's narrow definition.
func isIntegerConstant(e ir.Expr) bool {
	return !ir.Evaluates(e, func(n ir.Node) bool {
		_, builtin := n.(*ir.Builtin)
		x, ok := n.(ir.Expr)
		return builtin || !ok || !ir.IsInteger(x.Type())
	})
}

func fitsInt(e ir.Expr) bool {
	v, ok := ir.ConstBig(e)
	return ok && v.IsInt64() && v.Int64() >= math.MinInt32 && v.Int64() <= math.MaxInt32
}

// typeUnseen holds when only the value of an integer counts, so that an int may stand for it.
func typeUnseen(x *expansion) *Refusal {
	unseen := x.count
	switch parent := x.parent.(type) {
	case *ir.Case, *ir.InitElem, *ir.Declare, *ir.Return:
		unseen = true
	case *ir.Assign:
		unseen = unseen || parent.Op == ir.OpNone
	case *ir.Cast:
		// With an unsigned long operand, a long long one is converted too.
		unseen = !parent.Implicit || ir.BasicOf(parent.T) != ir.ULongLong
	}
	if !unseen || x.measured() {
		return refuse("one type", "an enumerator has type int, and this use can tell")
	}
	return nil
}

// function applies the rules "function" and "procedure".
func (d *definition) function() *Refusal {
	if d.macro.Variadic {
		return refuse("fixed parameters", "it takes any number of arguments")
	}
	var sites []*site
	parts := func(x *expansion) *Refusal {
		s := newSite(d.survey, x.use, x.body, x.usage, nil)
		sites = append(sites, s)
		return firstFailure(s, movableBody, declaresNothing, noExit, noCaptures, allArgumentsEvaluated, valueArguments)
	}
	if r := d.everywhere(noConstantDemanded, noPlace, endsInSemicolon, parts, d.freeOfCaller); r != nil {
		return r
	}
	for i := range d.macro.Params {
		t, r := oneParameterType(sites, i)
		if r != nil {
			return r
		}
		d.rewrite.Params = append(d.rewrite.Params, d.spellable(t))
		d.needType(d.rewrite.Params[i], true)
	}
	i := slices.IndexFunc(d.all, func(x *expansion) bool { return x.usage.access != discarded })
	if i < 0 || ir.IsVoid(d.all[i].valueType()) {
		d.rule, d.rewrite.Type = Procedure, ir.Void
		return d.everywhere(func(x *expansion) *Refusal {
			if x.usage.access == discarded {
				return nil
			}
			return oneType(ir.Void)(x)
		})
	}
	t := d.all[i].valueType()
	if t != nil && d.everywhere(oneType(t)) != nil {
		t = ir.Promoted(t)
	}
	if r := d.everywhere(oneType(t), returnable); r != nil {
		return r
	}
	d.rule, d.rewrite.Type = Function, d.spellable(t)
	d.needType(d.rewrite.Type, true)
	return nil
}

func noPlace(x *expansion) *Refusal {
	if x.usage.needsPlace() {
		return refuse("value", "it is assigned to, or its address is taken")
	}
	return nil
}

func endsInSemicolon(x *expansion) *Refusal {
	if x.closed {
		return refuse("semicolon", "no semicolon follows it, and a call needs one")
	}
	return nil
}

// maxCopied bounds the size of a record that a new function takes or gives by value.
const maxCopied = 32

func isCheapValue(t ir.Type) bool {
	return ir.IsScalar(t) || ir.RecordOf(t) != nil && ir.IsComplete(t) && ir.Size(t) <= maxCopied
}

func returnable(x *expansion) *Refusal {
	e := x.body.(ir.Expr)
	if _, braces := ir.Strip(e).(*ir.InitList); braces || !isCheapValue(e.Type()) {
		return refuse("value", "it has no value that a function can return without copying much")
	}
	return nil
}

func noExit(s *site) *Refusal {
	if len(s.exits) > 0 {
		return refuse("no exit", "it jumps out of the caller's code")
	}
	return nil
}

func noCaptures(s *site) *Refusal {
	if s.captures() {
		return refuse("no captures", "it mentions the caller's variable %s", s.holes[len(s.holes)-1].name)
	}
	return nil
}

func allArgumentsEvaluated(s *site) *Refusal {
	for i, name := range s.use.Macro.Params {
		if i >= len(s.holes) || s.holes[i].param != i {
			return refuse("evaluated arguments", "the body never evaluates argument %s, and a call would", name)
		}
	}
	return nil
}

func valueArguments(s *site) *Refusal {
	cheap := func(h *hole) *Refusal {
		switch {
		case h.any(func(o *occurrence) bool { return o.usage.needsPlace() }):
			return refuse("value arguments", "the body assigns to argument %s, or takes its address", h.name)
		case !isCheapValue(h.arg.Type()) || typeInC(h.arg) == nil:
			return refuse("value arguments", "argument %s is a large record or a wide bit-field", h.name)
		}
		return nil
	}
	premises := []func(*hole) *Refusal{s.valueArgument, s.oneMeaning, cheap}
	if !s.forwards() {
		premises = append(premises, s.callByValue)
	}
	for _, h := range s.holes {
		if r := firstFailure(h, premises...); r != nil {
			return r
		}
	}
	return nil
}

// forwards tells whether the body is one call that takes constants, and each argument once and in its order. The
// compiler then evaluates the arguments of the new function as it did those of that call.
func (s *site) forwards() bool {
	body, _ := s.body.(ir.Expr)
	call, ok := ir.Strip(body).(*ir.Call)
	if !ok || call.Callee() == nil {
		return false
	}
	left := s.holes
	for _, arg := range call.Args {
		if cast, ok := arg.(*ir.Cast); ok && cast.Implicit {
			arg = cast.X
		}
		if len(left) > 0 && s.holeFor(arg) == left[0] && len(left[0].occurrences) == 1 {
			left = left[1:]
		} else if !isConstant(arg) {
			return false
		}
	}
	return len(left) == 0
}

// oneParameterType finds a type for parameter i under which the body means the same at every site.
func oneParameterType(sites []*site, i int) (ir.Type, *Refusal) {
	var candidates []ir.Type
	offer := func(t ir.Type) {
		known := slices.ContainsFunc(candidates, func(other ir.Type) bool { return t != nil && ir.Identical(t, other) })
		if t != nil && !known && len(candidates) < 2*maxSurveyedTypes {
			candidates = append(candidates, t)
		}
	}
	for _, s := range sites {
		if h := s.holes[i]; !isConstant(h.arg) {
			offer(typeInC(h.arg))
		}
	}
	for _, s := range sites {
		h := s.holes[i]
		if t, _ := h.commonConversion(); t != nil && !ir.IsBool(t) {
			offer(t)
		}
		offer(ir.Promoted(typeInC(h.arg)))
	}
	for _, t := range []ir.Type{ir.PointerTo(ir.Void), ir.PointerTo(ir.Qualify(ir.Void, ir.QualConst))} {
		offer(t)
	}
	for _, t := range candidates {
		if !slices.ContainsFunc(sites, func(s *site) bool { return !s.accepts(s.holes[i], t) }) {
			return t, nil
		}
	}
	odd := sites[slices.IndexFunc(sites, func(s *site) bool { return !s.accepts(s.holes[i], candidates[0]) })]
	h := odd.holes[i]
	return nil, refuse("one type", "argument %s has type %s here, and no one type serves all invocations",
		h.name, ir.Spell(typeInC(h.arg), "")).at(odd.use.Site)
}

// accepts tells whether the text of the body means the same when h is a parameter of type t.
func (s *site) accepts(h *hole, t ir.Type) bool {
	own, context := typeInC(h.arg), s.use.Args[h.param].Context
	common, implicit := h.commonConversion()
	null := context&ir.UsedAsNull != 0 || isNullConstant(h.arg) && h.any(isConvertedUnasked)
	switch {
	case context&ir.Unevaluated != 0 && !s.measuredWhole():
		// sizeof can tell an array from a pointer, and a char from an int.
		return ir.Identical(own, t) && ir.Identical(own, h.arg.Type()) && !isDecayed(h.arg) && !null
	case common != nil && ir.Identical(common, t) && (implicit || ir.IsArithmetic(t) && ir.IsArithmetic(own)):
		return true
	case null:
		return false
	case ir.Identical(own, t) || ir.Identical(ir.Promoted(own), t):
		return true
	case ir.IsInteger(own) && ir.IsInteger(t):
		return ir.Holds(t, own) && h.all(func(o *occurrence) bool {
			return o.count || isConvertedAsAsked(o) && !convertsToPointer(o)
		})
	case ir.IsPointer(own) && ir.IsPointer(t) && !ir.IsFuncPointer(own):
		anyObject := ir.IsVoid(ir.Elem(t)) && ir.QualsOf(ir.Elem(own))&^ir.QualsOf(ir.Elem(t)) == 0
		return anyObject && h.all(isConvertedAsAsked) || onlyAddsConst(own, t)
	}
	return false
}

// measuredWhole tells whether the invocation itself is not evaluated.
func (s *site) measuredWhole() bool {
	return s.use.Context&ir.Unevaluated != 0 && !slices.Contains(s.use.Macro.Body, "sizeof") && !s.of(s.use.Macro).nests
}

func isDecayed(e ir.Expr) bool {
	switch x := ir.Strip(e).(type) {
	case *ir.Decay:
		return true
	case *ir.AddressOf:
		return x.Implicit
	}
	return false
}

// isConvertedAsAsked tells whether the occurrence is cast or tested, whatever its type.
func isConvertedAsAsked(o *occurrence) bool {
	cast, ok := o.parent.(*ir.Cast)
	return ok && (!cast.Implicit || ir.IsBool(cast.T))
}

func isConvertedUnasked(o *occurrence) bool {
	_, ok := o.parent.(*ir.Cast)
	return ok && !isConvertedAsAsked(o)
}

func convertsToPointer(o *occurrence) bool { return ir.IsPointer(o.parent.(*ir.Cast).T) }
