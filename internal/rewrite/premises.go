package rewrite

import (
	"fmt"
	"slices"
	"strings"

	"xlate/semantic/ir"
	"xlate/semantic/macro"
)

// The premises here concern the text of the declaration. Those that concern its meaning are package macro's.

var laterKeywords = strings.Fields(
	"alignas alignof bool constexpr false nullptr static_assert thread_local true typeof typeof_unqual")

// textRefusal says why a macro that the rules would convert cannot be written as a declaration.
func (r *round) textRefusal(v *macro.Verdict) *macro.Refusal {
	m := v.Macro
	if premise, reason := r.w.protectedInFile(m); premise != "" {
		return &macro.Refusal{Premise: premise, Reason: reason}
	}
	for _, other := range r.byName[m.Name] {
		if other != m && other.Pos.File != nil && identityOf(other) == identityOf(m) {
			return &macro.Refusal{Premise: "defined once", Reason: "its file repeats the definition", At: other.Pos}
		}
	}
	if slices.Contains(laterKeywords, m.Name) {
		return &macro.Refusal{Premise: "free name", Reason: "its name is a keyword of C23"}
	}
	if slices.ContainsFunc(append([]ir.Type{v.Rewrite.Type}, v.Rewrite.Params...), hasNoName) {
		return &macro.Refusal{Premise: "nameable types", Reason: "it needs a type that has no name"}
	}
	for _, param := range m.Params {
		by := r.claimant(m, param, map[*ir.Macro]bool{})
		for _, namesake := range r.byName[param] {
			if !namesake.FunctionLike && r.w.Current.Before(namesake.Pos, m.Pos) {
				by = namesake
			}
		}
		if by != nil {
			reason := fmt.Sprintf("as a variable, its parameter %s would clash with macro %s", param, by.Name)
			return &macro.Refusal{Premise: "free parameter names", Reason: reason, At: by.Pos}
		}
	}
	if std := r.w.Std(); m.FunctionLike && (predatesC99(std) || strings.HasSuffix(std, "99")) && r.neverReturns(m) {
		return &macro.Refusal{
			Premise: "returns", Reason: "it never returns, which " + std + " cannot declare of a function",
		}
	}
	return nil
}

func hasNoName(t ir.Type) bool { return t != nil && strings.Contains(ir.Spell(t, ""), "{...}") }

// claimant finds a macro, reached from the body of m, that means something else by it.
func (r *round) claimant(m *ir.Macro, name string, seen map[*ir.Macro]bool) *ir.Macro {
	for _, word := range m.Body {
		for _, inner := range r.byName[word] {
			if seen[inner] || slices.Contains(m.Params, word) {
				continue
			}
			seen[inner] = true
			if mentionsFreely(inner, name) {
				return inner
			}
			if by := r.claimant(inner, name, seen); by != nil {
				return by
			}
		}
	}
	return nil
}

func mentionsFreely(m *ir.Macro, name string) bool {
	for i, word := range m.Body {
		if word == name && (i == 0 || m.Body[i-1] != "." && m.Body[i-1] != "->") {
			return !slices.Contains(m.Params, name)
		}
	}
	return false
}

// neverReturns tells whether a macro always calls a function that does not return. Compilers use that to
// judge the code after an invocation.
func (r *round) neverReturns(m *ir.Macro) bool {
	return r.expansionOf[m] != nil && stops(r.expansionOf[m])
}

func stops(n ir.Node) bool {
	anyStops := func(list []ir.Stmt) bool { return slices.ContainsFunc(list, func(s ir.Stmt) bool { return stops(s) }) }
	switch x := n.(type) {
	case *ir.Call:
		return x.Callee() != nil && x.Callee().NoReturn
	case *ir.Builtin:
		return x.Builtin == ir.Unreachable || x.Builtin == ir.LongJump
	case *ir.MacroUse:
		return stops(x.Body)
	case *ir.Cast:
		return stops(x.X)
	case *ir.Comma:
		return stops(x.X) || stops(x.Y)
	case *ir.ExprStmt:
		return stops(x.X)
	case *ir.MacroStmt:
		return anyStops(x.Body)
	case *ir.Block:
		return anyStops(x.Stmts)
	case *ir.If:
		return x.Else != nil && stops(x.Then) && stops(x.Else)
	case *ir.DoWhile:
		breaks := false
		ir.Walk(x.Body, func(n ir.Node) bool {
			switch n.(type) {
			case *ir.Break, *ir.Continue:
				breaks = true
			}
			return !breaks
		})
		return !breaks && stops(x.Body)
	}
	return false
}
