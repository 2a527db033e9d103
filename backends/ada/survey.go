package ada

import (
	"slices"

	"xlate/internal/graph"
	"xlate/semantic/ir"
)

// survey holds the whole-program facts that only Ada needs.
type survey struct {
	prints bool
	// anonymous holds the pointer parameters of bound functions that take any access value.
	anonymous map[*ir.Var]bool
	// split holds the variables that must be declared apart from their value: an Ada object cannot name itself or
	// a later one, nor can a specification name what a body or a later specification declares.
	split map[*ir.Var]bool
	// shownConstants are those that a specification may need.
	shownConstants map[ir.Symbol]bool
	// prototypeComments are the comments of the declarations that do not define a function or variable.
	prototypeComments map[ir.Symbol][]*ir.Decl
}

func surveyProgram(program *ir.Program) *survey {
	s := &survey{split: map[*ir.Var]bool{}, shownConstants: map[ir.Symbol]bool{}, prototypeComments: map[ir.Symbol][]*ir.Decl{}}
	for f := range program.Funcs {
		s.prints = s.prints || holds[*ir.Print](f.Body)
	}
	s.findSplitVariables(program)
	s.findAnonymousParameters(program)
	for symbol := range program.Symbols {
		switch x := symbol.(type) {
		case *ir.Func:
			if isShown(x) {
				ir.TypeUses(x.Type, func(used ir.Symbol, _ bool) { s.show(used) })
			}
		case *ir.Var, *ir.Const:
			if isShown(x) {
				ir.SymbolUses(x, s.show)
			}
		default:
			ir.SymbolUses(x, s.show)
		}
	}
	for _, m := range program.Modules {
		for _, d := range m.Decls {
			if movesComments(d) {
				s.prototypeComments[d.Symbol] = append(s.prototypeComments[d.Symbol], d)
			}
		}
	}
	return s
}

// movesComments tells whether d is a prototype whose comments go to the Ada declaration.
func movesComments(d *ir.Decl) bool {
	return !d.Defines && isObject(d.Symbol) && d.Symbol.Info().Module != nil && hasComments(&d.Comments)
}

func (s *survey) show(symbol ir.Symbol) {
	if _, constant := symbol.(*ir.Const); constant && !s.shownConstants[symbol] {
		s.shownConstants[symbol] = true
		ir.SymbolUses(symbol, s.show)
	}
}

func (s *survey) findSplitVariables(program *ir.Program) {
	var variables []*ir.Var
	named := map[*ir.Var][]*ir.Var{}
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
			if isObject(used) && isShown(v) {
				s.split[v] = true
			}
		})
	}
	for _, cycle := range graph.Components(variables, func(v *ir.Var) []*ir.Var { return named[v] }) {
		for _, v := range cycle {
			s.split[v] = s.split[v] || len(cycle) > 1 || slices.Contains(named[v], v)
		}
	}
}

// isShown tells whether s belongs in its package's specification, whatever else needs it.
func isShown(s ir.Symbol) bool {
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

func isObject(s ir.Symbol) bool {
	switch s.(type) {
	case *ir.Var, *ir.Func:
		return true
	}
	return false
}

// holds tells whether there is a node of type N in root.
func holds[N ir.Node](root ir.Node) bool {
	return holdsWhere(root, func(N) bool { return true })
}

func holdsWhere[N ir.Node](root ir.Node, test func(N) bool) (found bool) {
	ir.Walk(root, func(n ir.Node) bool {
		if x, ok := n.(N); ok && test(x) {
			found = true
		}
		return !found
	})
	return found
}

func is[N ir.Node](n ir.Node) bool {
	_, ok := n.(N)
	return ok
}
