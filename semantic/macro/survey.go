package macro

import (
	"slices"

	"xlate/semantic/analysis/effects"
	"xlate/semantic/analysis/escape"
	"xlate/semantic/ir"
	"xlate/support/source"
)

// survey is what must be known of the whole program before any one invocation is decided.
type survey struct {
	uses    map[*ir.Macro]*invocations
	effects *effects.Summaries
	named   map[string][]*ir.Macro
	located map[*ir.Macro]bool // see dependsOnPlace
	bound   map[*ir.Macro]bool // see isBoundToPlace
	// translates says that the extended rules apply, and that no code but the translation's own will use what is made.
	translates bool
	sizeType   ir.Type
	hasMacros  bool // the target has macros of its own
}

// invocations sums up the uses of a macro, so that they can agree on one declaration.
type invocations struct {
	valued  bool // some use needs its value
	placed  bool // some use needs its address
	shared  bool // several files use it
	nests   bool // its body invokes an own macro
	params  []argumentTypes
	visitor *source.File
	// demanded says that some use stands where a constant is demanded, or in what may become a constant.
	demanded bool
	joined   bool // some use is one of several adjacent strings
	derivedUses
}

// argumentTypes sums up what one parameter is given.
type argumentTypes struct {
	first    ir.Type
	mixed    bool      // the arguments differ in type
	variable []ir.Type // the types of those that are no constants
}

const needsConstant = ir.NeedsIntegerConstant | ir.NeedsStaticConstant

// maxSurveyedTypes bounds the work for a parameter that takes arguments of ever new types.
const maxSurveyedTypes = 12

func newSurvey(p *ir.Program) *survey {
	s := &survey{
		uses: map[*ir.Macro]*invocations{}, effects: effects.Wary(escape.In()),
		named: map[string][]*ir.Macro{}, located: map[*ir.Macro]bool{}, bound: map[*ir.Macro]bool{},
		sizeType: sizeTypeOf(p),
	}
	for _, m := range p.Macros {
		s.named[m.Name] = append(s.named[m.Name], m)
		h := s.of(m)
		for _, use := range m.Invocations {
			h.shared = h.shared || h.visitor != nil && h.visitor != use.Site.File
			h.visitor = use.Site.File
			h.joined = h.joined || use.Context&ir.Concatenated != 0
			h.demanded = h.demanded || use.Context&needsConstant != 0 ||
				use.Parent != nil && !use.Parent.Macro.FunctionLike && !m.FunctionLike
			if use.Parent != nil && !m.System {
				s.of(use.Parent.Macro).nests = true
			}
		}
	}
	return s
}

func (s *survey) of(m *ir.Macro) *invocations {
	h := s.uses[m]
	if h == nil {
		h = &invocations{params: make([]argumentTypes, len(m.Params))}
		s.uses[m] = h
	}
	return h
}

// visit records the invocations below n, and applies decayInsideMarks on the way.
func (s *survey) visit(n ir.Node, u usage) {
	if v, use := escape.Step(n); v != nil {
		s.effects.Note(v, use)
	}
	switch x := n.(type) {
	case *ir.SizeOf:
		return
	case *ir.MacroUse:
		h := s.of(x.Use.Macro)
		h.valued = h.valued || u.access != discarded
		h.placed = h.placed || u.needsPlace() || u.part
	case *ir.MacroArg:
		if h := s.of(x.Use.Macro); x.Param < len(h.params) {
			h.params[x.Param].note(x.X)
		} else if x.Param < len(x.Use.Args) {
			h.note(x)
		}
	}
	ir.Editor{
		Expr: func(e ir.Expr) ir.Expr {
			operand := operandUsage(n, e, u)
			e = decayInsideMarks(e)
			s.visit(e, operand)
			return e
		},
		Stmts: func(list []ir.Stmt) []ir.Stmt {
			for _, stmt := range list {
				s.visit(stmt, usage{})
			}
			return list
		},
	}.Children(n)
}

func (p *argumentTypes) note(arg ir.Expr) {
	t := ir.Unqualified(arg.Type())
	if p.first == nil {
		p.first = t
	}
	p.mixed = p.mixed || !ir.Identical(p.first, t)
	known := slices.ContainsFunc(p.variable, func(other ir.Type) bool { return ir.Identical(t, other) })
	if !known && len(p.variable) < maxSurveyedTypes && !isConstant(arg) {
		p.variable = append(p.variable, t)
	}
}

// passablePlaces counts the first of placeWords, whose values a caller can pass.
const passablePlaces = 6

var placeWords = []string{
	"__LINE__", "__FILE__", "__FILE_NAME__", "__func__", "__FUNCTION__", "__PRETTY_FUNCTION__",
	"__COUNTER__", "__INCLUDE_LEVEL__", "__builtin_LINE", "__builtin_FILE", "__builtin_FUNCTION",
	"__builtin_frame_address", "__builtin_return_address", "__builtin_constant_p",
}

// dependsOnPlace tells whether the body of m, or of a macro that it names, asks where it is invoked.
func (s *survey) dependsOnPlace(m *ir.Macro) bool {
	depends, known := s.located[m]
	if !known {
		s.located[m] = false // a macro does not expand inside itself
		depends = slices.ContainsFunc(m.Body, func(word string) bool {
			return TellsPlace(word) || slices.ContainsFunc(s.named[word], s.dependsOnPlace)
		})
		s.located[m] = depends
	}
	return depends
}

// TellsPlace tells whether a word gives something else wherever it stands, as __LINE__ does.
func TellsPlace(word string) bool { return slices.Contains(placeWords, word) }
