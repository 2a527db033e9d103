package macro

import (
	"slices"

	"xlate/semantic/ir"
)

// Where a body pastes, quotes or measures an argument, the caller can pass the result: `FAIL(ERROR_ ## e)` becomes a
// function of the whole name. The front end marks such expressions as further arguments; see ir.Derivation.

// derivedUses sums up the derived arguments of a macro's invocations.
type derivedUses struct {
	measured  map[string]ir.Type // what each size is first taken of
	sizesVary bool
}

func (d *derivedUses) note(x *ir.MacroArg) {
	arg := x.Use.Args[x.Param]
	if arg.Derived != ir.Measured || d.sizesVary {
		return
	}
	if d.measured == nil {
		d.measured = map[string]ir.Type{}
	}
	size, plain := ir.Strip(x.X).(*ir.SizeOf)
	if !plain || ir.IsArray(size.Of) {
		d.sizesVary = true
	} else if first := d.measured[arg.Name]; first == nil {
		d.measured[arg.Name] = size.Of
	} else {
		d.sizesVary = !ir.Identical(first, size.Of)
	}
}

// sizeTypeOf gives the type for a size: size_t, if the program has that name for it.
func sizeTypeOf(p *ir.Program) ir.Type {
	for s := range p.System.Symbols {
		if t, ok := s.(*ir.Typedef); ok && t.Name == "size_t" && ir.Identical(t, ir.SizeType) {
			return t
		}
	}
	return ir.SizeType
}

// isPlainOperand tells whether the operand of a sizeof is a string, or an argument that is a variable or part of one.
func isPlainOperand(e ir.Expr, inArgument bool) bool {
	switch x := e.(type) {
	case *ir.StringLit:
		return true
	case *ir.VarRef:
		return inArgument
	case *ir.MacroArg:
		return isPlainOperand(x.X, true)
	case *ir.Member:
		return isPlainOperand(x.X, inArgument)
	case *ir.Deref:
		return isPlainOperand(x.X, inArgument)
	case *ir.Decay:
		return isPlainOperand(x.X, inArgument)
	case *ir.Index:
		return ir.IsNode[*ir.IntLit](x.At) && isPlainOperand(x.X, inArgument)
	}
	return false
}

// passes tells whether an argument is one that a caller passes. A size that never varies stays in the body, beside
// the value that it measures.
func (f *folder) passes(use *ir.Invocation, param int) bool {
	if param >= len(use.Args) {
		return true
	}
	switch arg := use.Args[param]; arg.Derived {
	case ir.NotDerived:
		return true
	case ir.Forwarded:
		return f.hasMacros
	case ir.Measured:
		measured := use.Args[arg.Source]
		return f.translates && (f.of(use.Macro).sizesVary || measured.Evaluated == 0)
	default:
		return f.translates
	}
}

func hasDerived(use *ir.Invocation, how ir.Derivation) bool {
	return slices.ContainsFunc(use.Args, func(a ir.Argument) bool { return a.Derived == how })
}

func hasTypeArgument(use *ir.Invocation) bool {
	return slices.ContainsFunc(use.Args, func(a ir.Argument) bool { return a.Type != nil })
}

// isWhole tells whether each substitution of an argument is an expression, a type, or inside a derived argument.
func isWhole(a ir.Argument) bool { return a.Aligned+a.Consumed == a.Substituted || a.Type != nil }

// passableArguments takes the place of the premises on tokens and arguments where derived arguments can be passed.
func (f *folder) passableArguments(use *ir.Invocation) *Refusal {
	strict := firstFailure(use, f.sameEverywhere, plainTokens, expressionArguments)
	m := use.Macro
	switch {
	case strict == nil || !f.translates || m.System:
		return strict
	case f.dependsOnPlace(m) && (!hasDerived(use, ir.Located) || f.isBoundToPlace(m)):
		return strict
	case use.HasSeveralExtraArguments() || hasTypeArgument(use) && f.hasMacros:
		return expressionArguments(use) // a macro of the language can take these as they are
	case slices.ContainsFunc(use.Args, func(a ir.Argument) bool { return !isWhole(a) }):
		return strict
	}
	return nil
}

// isBoundToPlace tells whether m asks where it stands in a way that no argument can answer.
func (s *survey) isBoundToPlace(m *ir.Macro) bool {
	bound, known := s.bound[m]
	if !known {
		s.bound[m] = false // a macro does not expand inside itself
		bound = m.System && s.dependsOnPlace(m) || slices.ContainsFunc(m.Body, func(word string) bool {
			return slices.Contains(placeWords[passablePlaces:], word) ||
				slices.ContainsFunc(s.named[word], s.isBoundToPlace)
		})
		s.bound[m] = bound
	}
	return bound
}

// withoutResultCast parts the body from the conversion of its result to a type that is an argument. The caller then
// converts, and one function serves all types.
func withoutResultCast(x *ir.MacroUse, sh shape) (inner *ir.MacroUse, cast *ir.Cast) {
	cast, ok := x.Body.(*ir.Cast)
	if !ok || sh != valued || !hasTypeArgument(x.Use) || ir.IsVoid(cast.T) {
		return x, nil
	}
	return &ir.MacroUse{ExprInfo: ir.At(x.Pos, cast.X.Type()), Use: x.Use, Body: cast.X}, cast
}

// addsSomething keeps out the functions that would only hand back what the caller has worked out for them.
func addsSomething(s *site) *Refusal {
	e, isValue := s.body.(ir.Expr)
	if !isValue || len(s.use.Args) == len(s.use.Macro.Params) && !hasTypeArgument(s.use) {
		return nil
	}
	for ir.IsNode[*ir.Cast](e) {
		e = e.(*ir.Cast).X
	}
	if arg, ok := e.(*ir.MacroArg); ok && arg.Use == s.use || len(s.holes) == 0 && isConstant(e) {
		return refuse("does something", "it only gives back what the preprocessor makes of its argument")
	}
	return nil
}
