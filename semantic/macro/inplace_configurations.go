package macro

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/support/source"
)

// The text of a body survives a rewrite, so every configuration still reads it in its own way. What a declaration
// fixes for all of them is that it is a value or a call, that its names exist, and the types in its head.

// Configurations tells what may differ when the sources are built with other -D flags.
type Configurations interface {
	// Varies names a macro that a word is or leads to, and that may have another definition at a place, or none.
	Varies(word string, from source.Pos) (culprit string, at source.Pos)
	// Optional tells whether a configuration may compile one place without a declaration at another.
	Optional(declared, from source.Pos) bool
	// AlwaysNamesType tells whether each configuration that skips the typedef of a name has another in its stead.
	AlwaysNamesType(name, from source.Pos) bool
	// TypeVaries tells whether a macro that varies, or a conditional, spells the type of the name declared there.
	TypeVaries(name source.Pos) bool
	// Arguments gives the words in the arguments of an invocation, as written.
	Arguments(invocation source.Pos) []string
	// Apart tells whether no unit reads both places, in any configuration.
	Apart(a, b source.Pos) bool
	// Rival finds another definition of a macro's name that may be in force at its #define.
	Rival(m *ir.Macro) (at source.Pos, found bool)
	// Tested finds a directive that may tell a macro from a declaration.
	Tested(m *ir.Macro) (at source.Pos, found bool)
	// Spelled tells whether another macro may quote or paste this one.
	Spelled(m *ir.Macro) bool
	// InSkippedText tells whether a name occurs where no unit compiles it.
	InSkippedText(name string) bool
	// InUnreadHeader finds a name in the own headers that only skipped branches include.
	InUnreadHeader(name string) source.Pos
}

const oneConfiguration = "every configuration"

func (d *definition) sameInEveryConfiguration() *Refusal {
	return firstFailure(d, (*definition).wordsAreSettled, (*definition).needsExist, (*definition).typesAreSettled,
		(*definition).alwaysUsed)
}

func (d *definition) wordsAreSettled() *Refusal {
	m := d.macro
	if at, found := d.Rival(m); found {
		return refuse(oneConfiguration, "%s has another definition, or may get one", m.Name).at(at)
	}
	for _, word := range slices.Concat(m.Body, m.Params) {
		if culprit, at := d.Varies(word, m.Pos); culprit != "" {
			return refuse(oneConfiguration, "%s has another definition, or may get one", culprit).at(at)
		}
	}
	for _, x := range d.all {
		for use := x.use; use != nil && use.Macro.FunctionLike; use = use.Parent {
			words := d.Arguments(use.Pos)
			for _, word := range words {
				if culprit, _ := d.Varies(word, use.Site); culprit != "" {
					return refuse(oneConfiguration, "an argument uses %s, which has another definition or may get one",
						culprit).at(use.Site)
				}
			}
			passedOn := func(word string) bool { return slices.Contains(use.Parent.Macro.Params, word) }
			if use.Parent != nil && !slices.ContainsFunc(words, passedOn) {
				break
			}
		}
	}
	return nil
}

// needsExist holds when every configuration that reads the #define declares what it needs. An unused macro may name
// anything, and an unused declaration may not.
func (d *definition) needsExist() *Refusal {
	needs := slices.Clone(d.needs[d.macro])
	d.walkBodies(func(n ir.Node) {
		switch x := n.(type) {
		case *ir.Member:
			needs = append(needs, need{symbol: x.Field})
		case *ir.OffsetOf:
			needs = append(needs, need{symbol: x.Field})
		case *ir.ConstRef:
			needs = append(needs, need{symbol: x.Const})
		}
	})
	certain := func(decl *ir.Decl) bool { return !d.Optional(decl.Pos, d.macro.Pos) }
	for _, n := range needs {
		info := n.symbol.Info()
		if d.Optional(info.Pos, d.macro.Pos) && !slices.ContainsFunc(d.providers(n), certain) &&
			!d.AlwaysNamesType(info.Pos, d.macro.Pos) {
			return refuse(oneConfiguration, "it needs %s, which another configuration may lack or declare otherwise",
				info.Name).at(info.Pos)
		}
	}
	return nil
}

// walkBodies visits the macro's own code in each expansion.
func (d *definition) walkBodies(visit func(ir.Node)) {
	for _, x := range d.all {
		ir.Walk(x.body, func(n ir.Node) bool {
			if arg, ok := n.(*ir.MacroArg); ok && arg.Use == x.use {
				return false
			}
			visit(n)
			return true
		})
	}
}

// alwaysUsed keeps compilers from finding an unused variable in a configuration that skips all its uses.
func (d *definition) alwaysUsed() *Refusal {
	if d.rule != Variable || d.isAlwaysUsed() {
		return nil
	}
	return refuse(oneConfiguration, "another configuration would leave its variable unused").at(d.all[0].use.Site)
}

func (d *definition) isAlwaysUsed() bool {
	m := d.macro
	return m.Module != nil && m.Module.Header ||
		slices.ContainsFunc(m.Invocations, func(use *ir.Invocation) bool { return !d.Optional(use.Site, m.Pos) })
}

// constancy says how far a type, as this configuration spells it, holds in the others.
type constancy uint8

const (
	fixed   constancy = iota
	byName            // it differs, but a typedef's name follows it
	varying           // no spelling is known to be right
)

// typesAreSettled holds when the types in the head of the declaration are right in every configuration. Where any
// type differs, a parameter has to be spelled as its arguments are, as a conversion may not be harmless there.
func (d *definition) typesAreSettled() *Refusal {
	loose := false
	d.walkBodies(func(n ir.Node) {
		e, ok := n.(ir.Expr)
		loose = loose || ok && d.constancyOf(e, d.macro.Pos) != fixed
	})
	spelledAs := func(e ir.Expr, t ir.Type) bool {
		return typeInC(e) != nil && ir.Spell(typeInC(e), "") == ir.Spell(t, "")
	}
	return d.everywhere(func(x *expansion) (r *Refusal) {
		ir.Walk(x.body, func(n ir.Node) bool {
			arg, ok := n.(*ir.MacroArg)
			if !ok || arg.Use != x.use {
				return r == nil
			}
			c := d.constancyOf(arg, x.use.Site)
			if c == varying || (loose || c == byName) && !spelledAs(arg, d.rewrite.Params[arg.Param]) {
				r = refuse(oneConfiguration, "the type that argument %s needs depends on the configuration",
					d.macro.Params[arg.Param])
			}
			return false
		})
		if value, ok := x.body.(ir.Expr); ok && r == nil && d.rule != Procedure {
			if c := d.constancyOf(value, x.use.Site); c == varying || c == byName && !spelledAs(value, d.rewrite.Type) {
				r = refuse(oneConfiguration, "its type depends on the configuration")
			}
		}
		return r
	})
}

func (j *judge) constancyOf(e ir.Expr, from source.Pos) constancy {
	// derived is for a type that is worked out from that of an operand.
	derived := func(operand ir.Expr) constancy {
		c := j.constancyOf(operand, from)
		if c == byName && j.constancyOfType(e.Type(), from) != byName {
			return varying
		}
		return c
	}
	switch x := ir.Strip(e).(type) {
	case *ir.VarRef:
		return j.constancyOfSymbol(x.Var, x.T, from)
	case *ir.FuncRef:
		return j.constancyOfSymbol(x.Func, x.T, from)
	case *ir.Member:
		if j.constancyOf(x.X, from) != fixed {
			return varying
		}
		return j.constancyOfSymbol(x.Field, x.T, from)
	case *ir.Call:
		if j.constancyOf(x.Func, from) == varying {
			return varying
		}
		return j.constancyOfType(x.T, from)
	case *ir.Cast:
		if !x.Implicit || ir.IsBool(x.T) {
			return j.constancyOfType(x.T, from)
		}
	case *ir.CompoundLit, *ir.Null:
		return j.constancyOfType(x.Type(), from)
	case *ir.Assign:
		return derived(x.Target)
	case *ir.IncDec:
		return derived(x.Target)
	case *ir.Comma:
		return derived(x.Y)
	case *ir.Deref:
		return derived(x.X)
	case *ir.Index:
		return derived(x.X)
	case *ir.Offset:
		return derived(x.Ptr)
	case *ir.AddressOf:
		return derived(x.X)
	case *ir.Decay:
		return derived(x.X)
	case *ir.BlockExpr:
		if x.Value != nil {
			return derived(x.Value)
		}
	case *ir.SizeOf, *ir.Distance:
		return fixed
	case *ir.Binary, *ir.Unary:
		if ir.IsBool(x.Type()) {
			return fixed
		}
	}
	c := fixed
	ir.Children(ir.Strip(e), func(child ir.Node) {
		if operand, ok := child.(ir.Expr); ok && c == fixed && j.constancyOf(operand, from) != fixed {
			c = varying
		}
	})
	return c
}

func (j *judge) constancyOfSymbol(s ir.Symbol, t ir.Type, from source.Pos) constancy {
	if j.declaredOtherwise(s, from) {
		return varying
	}
	return j.constancyOfType(t, from)
}

func (j *judge) declaredOtherwise(s ir.Symbol, from source.Pos) bool {
	info := s.Info()
	varies, known := j.retyped[s]
	if !known {
		varies = j.TypeVaries(info.Pos)
		j.retyped[s] = varies
	}
	return varies || j.InSkippedText(info.Name) && !info.System && j.Optional(info.Pos, from)
}

func (j *judge) constancyOfType(t ir.Type, from source.Pos) (c constancy) {
	ir.TypeUses(t, func(s ir.Symbol, _ bool) {
		name, ok := s.(*ir.Typedef)
		if ok && !name.System && (j.declaredOtherwise(name, from) || j.constancyOfType(name.Type, from) != fixed) {
			c = byName
		}
	})
	return c
}
