package backends

import (
	"slices"
	"strings"

	"xlate/semantic/ir"
	"xlate/support/graph"
)

// This file serves the languages whose modules have an interface and an implementation.

// IsShown tells whether s belongs in its module's interface, whatever else needs it.
func IsShown(s ir.Symbol) bool {
	info := s.Info()
	shown := info.Shared || info.System || info.Module.Header
	switch x := s.(type) {
	case *ir.Var:
		return shown || x.External && x.Defined
	case *ir.Func:
		return shown || x.External && x.Defined || x.Constructor != 0 || x.Destructor != 0
	}
	return shown
}

// IsObject holds for functions and variables.
func IsObject(s ir.Symbol) bool { return ir.LinkageOf(s) != nil }

// SplitVariables finds those that must be declared apart from their value: a variable cannot name itself or a
// later one, nor can an interface name what an implementation or a later interface declares.
func SplitVariables(program *ir.Program) map[*ir.Var]bool {
	var variables []*ir.Var
	split, named := map[*ir.Var]bool{}, map[*ir.Var][]*ir.Var{}
	for symbol := range program.Symbols {
		v, ok := symbol.(*ir.Var)
		if !ok || v.Init == nil {
			continue
		}
		variables = append(variables, v)
		ir.NodeUses(v.Init, func(used ir.Symbol) {
			if other, ok := used.(*ir.Var); ok {
				named[v] = append(named[v], other)
			}
			if IsObject(used) && IsShown(v) {
				split[v] = true
			}
		})
	}
	for _, cycle := range graph.Components(variables, func(v *ir.Var) []*ir.Var { return named[v] }) {
		for _, v := range cycle {
			split[v] = split[v] || len(cycle) > 1 || slices.Contains(named[v], v)
		}
	}
	return split
}

// MovesComments tells whether d is a prototype whose comments go to the declaration in the interface.
func MovesComments(d *ir.Decl) bool {
	return !d.Defines && IsObject(d.Symbol) && d.Symbol.Info().Module != nil &&
		len(d.Comments.Before)+len(d.Comments.After) > 0
}

// PrototypeComments gives those prototypes, by their function or variable.
func PrototypeComments(program *ir.Program) map[ir.Symbol][]*ir.Decl {
	found := map[ir.Symbol][]*ir.Decl{}
	for _, m := range program.Modules {
		for _, d := range m.Decls {
			if MovesComments(d) {
				found[d.Symbol] = append(found[d.Symbol], d)
			}
		}
	}
	return found
}

// ShownConstants finds the constants that an interface may need.
func ShownConstants(program *ir.Program) map[ir.Symbol]bool {
	shown := map[ir.Symbol]bool{}
	var show func(s ir.Symbol)
	show = func(s ir.Symbol) {
		if _, constant := s.(*ir.Const); constant && !shown[s] {
			shown[s] = true
			ir.SymbolUses(s, show)
		}
	}
	for s := range program.Symbols {
		f, function := s.(*ir.Func)
		switch _, isType := s.(ir.Type); {
		case function && IsShown(f):
			ir.TypeUses(f.Type, func(used ir.Symbol, _ bool) { show(used) })
		case isType || IsShown(s):
			ir.SymbolUses(s, show)
		}
	}
	return shown
}

// Snippet is one declaration of a runtime module, written out only where it is used.
type Snippet struct {
	Needs             []string
	Declaration, Body string
}

// Snippets reads a text in which each starts with a line "== NAME: NEEDS", and a line "-- body" parts its
// declaration from what completes it.
func Snippets(text string) map[string]Snippet {
	all := map[string]Snippet{}
	for _, part := range strings.Split("\n"+text, "\n== ")[1:] {
		head, code, _ := strings.Cut(part, "\n")
		name, needs, _ := strings.Cut(head, ":")
		declaration, body, _ := strings.Cut(code, "\n-- body\n")
		all[name] = Snippet{strings.Fields(needs), declaration, body}
	}
	return all
}
