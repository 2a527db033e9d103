package ada

import (
	"xlate/backends"
	"xlate/semantic/analysis/params"
	"xlate/semantic/ir"
	"xlate/semantic/lower/exact"
)

// survey holds the whole-program facts that only Ada needs.
type survey struct {
	loaded map[*ir.Func]int64 // see importAgain
	prints bool
	// intrinsics are the names of those that gcc's built-ins stand for.
	intrinsics []string
	// anonymous holds the pointer parameters of bound functions that take any access value.
	anonymous    map[*ir.Var]bool
	constants    exact.Constants
	neverNull    map[*ir.Var]bool
	namedNumbers map[*ir.Const]bool
	split        map[*ir.Var]bool
	pieces       map[*ir.Const]bool // the strings that others are joined from, which have no terminator
	// shownConstants are those that a specification may need.
	shownConstants map[ir.Symbol]bool
	// prototypeComments are the comments of the declarations that do not define a function or variable.
	prototypeComments map[ir.Symbol][]*ir.Decl
}

func surveyProgram(program *ir.Program) *survey {
	s := &survey{
		loaded: importAgain(program),
		split:  backends.SplitVariables(program), shownConstants: backends.ShownConstants(program),
		prototypeComments: backends.PrototypeComments(program), neverNull: params.NeverNull(program),
		constants: exact.Constants{}, intrinsics: findIntrinsics(program),
	}
	s.namedNumbers = findNamedNumbers(program, s.constants)
	for f := range program.Funcs {
		s.prints = s.prints || holds[*ir.Print](f.Body)
	}
	s.findAnonymousParameters(program)
	s.pieces = findPieces(program)
	return s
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
