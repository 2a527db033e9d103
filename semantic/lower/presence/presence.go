// Package presence readies a joint program for printing. It settles in which combinations each symbol and statement is
// there, checks that none mentions what it lacks, and leaves that in a form which every printer passes on: tags on the
// names, and calls of marker functions round the statements.
package presence

import (
	"xlate/semantic/ir"
	"xlate/semantic/target"
	"xlate/support/logic"
	"xlate/support/source"
)

type solver struct {
	program *ir.Program
	target  target.Target
	valid   logic.Set
	queue   []ir.Symbol
	// choices holds the statements that are there in only some combinations, as the branches of an If.
	choices map[*ir.If]logic.Set
	// unscoped holds the choices between the forms of one statement, which may be a declaration.
	unscoped map[*ir.If]bool
	tests    map[*ir.If]bool // whether a choice stays a test
	parted   map[*ir.Block]bool
	guarded  map[*ir.Func]bool
	// possible holds where those could be that are only where they are used.
	possible map[ir.Symbol]logic.Set
	// typedefs holds those that give their name to a type.
	typedefs map[ir.Symbol][]ir.Symbol
}

// Settle does so for a lowered program. Its error is a *logic.Obstacle.
func Settle(p *ir.Program, t target.Target, valid logic.Set) (err error) {
	defer logic.Catch(&err)
	s := &solver{
		program: p, target: t, valid: valid, choices: map[*ir.If]logic.Set{},
		guarded: map[*ir.Func]bool{}, unscoped: map[*ir.If]bool{}, tests: map[*ir.If]bool{},
		parted: map[*ir.Block]bool{}, possible: map[ir.Symbol]logic.Set{},
	}
	s.narrow()
	for f := range p.Funcs {
		s.findChoices(f)
	}
	for symbol := range p.Symbols {
		s.queue = append(s.queue, symbol)
	}
	for ; len(s.queue) > 0; s.queue = s.queue[1:] {
		s.visit(s.queue[0])
	}
	s.writeMarkers()
	s.tagSymbols()
	shareMacroNames(p)
	forgetSharedSites(p)
	return nil
}

// isMade tells whether a function or variable was made for the sake of others.
func (s *solver) isMade(symbol ir.Symbol) bool {
	info := symbol.Info()
	f, _ := symbol.(*ir.Func)
	return info.Invented || info.Origin != nil || info.Module != nil && info.Module == s.program.Support ||
		f != nil && f.Wraps != nil
}

// isFirm tells whether a symbol must be missing just where the C lacks it. Others do no harm where unused.
func (s *solver) isFirm(symbol ir.Symbol) bool {
	if _, isField := symbol.(*ir.Field); isField {
		return true
	}
	linkage := ir.LinkageOf(symbol)
	return linkage != nil && linkage.Defined && !s.isMade(symbol) || linkage != nil && linkage.Exported
}

// narrow takes what was made out of the combinations that lack its macro or what it mentions.
func (s *solver) narrow() {
	mentioned := map[ir.Symbol][]ir.Symbol{}
	var made []ir.Symbol
	for symbol := range s.program.Symbols {
		f, _ := symbol.(*ir.Func)
		if !s.isMade(symbol) || f != nil && f.Constructor+f.Destructor > 0 || isTheSystems(symbol) {
			continue
		}
		made = append(made, symbol)
		if origin := symbol.Info().Origin; origin != nil {
			mentioned[symbol] = append(mentioned[symbol], origin)
		}
		add := func(other ir.Symbol) { mentioned[symbol] = append(mentioned[symbol], other) }
		eachInHead(symbol, func(other ir.Symbol, when logic.Set) {
			if when == logic.All {
				add(other)
			}
		})
		for root := range ir.Roots(symbol) {
			if !ir.Contains(root, isGuard) {
				ir.Walk(root, func(n ir.Node) bool { eachMention(n, add); return true })
			}
		}
	}
	for changed := true; changed; {
		changed = false
		for _, symbol := range made {
			info := symbol.Info()
			for _, other := range mentioned[symbol] {
				if when := info.When.And(ownerOf(other).Info().When); when != info.When {
					info.When, changed = when, true
				}
			}
		}
	}
	for _, symbol := range made {
		if info := symbol.Info(); s.isOnlyForItsUses(symbol) {
			s.possible[symbol], info.When = info.When, logic.None
		}
	}
}

// isTheSystems holds for what comes from outside the program, but for the value of an option.
func isTheSystems(symbol ir.Symbol) bool {
	info := symbol.Info()
	return info.System && (info.Origin == nil || info.Origin.When == logic.All)
}

// isOnlyForItsUses tells whether something that was made has uses, all of which the program shows.
func (s *solver) isOnlyForItsUses(symbol ir.Symbol) bool {
	info := symbol.Info()
	_, isType := symbol.(ir.Type)
	linkage := ir.LinkageOrNone(symbol)
	isOffered := s.program.Kind != ir.Executable && info.Origin != nil && info.Module.Header
	return info.Uses > 0 && !isType && !linkage.External && !linkage.IsPlaced() && !isOffered &&
		info.Module != s.program.Support
}

// ownerOf gives the symbol with which another comes and goes.
func ownerOf(symbol ir.Symbol) ir.Symbol {
	if c, ok := symbol.(*ir.Const); ok && c.Enum != nil {
		return c.Enum
	}
	return symbol
}

func isGuard(n ir.Node) bool {
	ref, ok := n.(*ir.VarRef)
	return ok && ref.Var.Guard
}

func isLocal(symbol ir.Symbol) bool {
	switch x := symbol.(type) {
	case *ir.Var:
		return x.Storage != ir.Global
	case *ir.Label:
		return true
	}
	return false
}

// eachInHead visits what a symbol mentions outside its body and values, with the combinations of the member that does.
func eachInHead(symbol ir.Symbol, visit func(ir.Symbol, logic.Set)) {
	viaType := func(t ir.Type, when logic.Set) {
		ir.TypeUses(t, func(other ir.Symbol, _ bool) { visit(other, when) })
	}
	if linkage := ir.LinkageOf(symbol); linkage != nil && linkage.AliasOf != nil {
		visit(linkage.AliasOf, logic.All)
	}
	switch x := symbol.(type) {
	case *ir.Var:
		viaType(x.Type, logic.All)
	case *ir.Func:
		if viaType(x.Type, logic.All); x.Entry != nil {
			visit(x.Entry, logic.All)
		}
	case *ir.Const:
		viaType(x.Type, logic.All)
	case *ir.Typedef:
		viaType(x.Type, logic.All)
	case *ir.Record:
		for _, f := range x.Fields {
			viaType(f.Type, f.When)
		}
	}
}

// eachMention visits the symbols that one node needs, without those of its children.
func eachMention(n ir.Node, visit func(ir.Symbol)) {
	viaType := func(t ir.Type) ir.Type {
		ir.TypeUses(t, func(other ir.Symbol, _ bool) { visit(other) })
		return t
	}
	switch x := n.(type) {
	case *ir.MacroUse:
		visit(x.Use.Macro)
	case *ir.MacroStmt:
		visit(x.Use.Macro)
	case *ir.OffsetOf:
		visit(x.Field.Record)
	case *ir.InitElem:
		if x.Field != nil && x.Field.When != logic.All { // a zero, which the merging of the text leaves out
			return
		}
	case *ir.Counted:
		if x.Var.SplitFrom != nil {
			visit(x.Var.SplitFrom)
		}
		viaType(x.Var.Type)
	case *ir.Declare:
		ir.NamedVars(x, func(v *ir.Var) { visit(v) })
		if viaType(x.Var.Type); x.Var.Shadows != nil {
			visit(x.Var.Shadows)
		}
		if x.Var.Cleanup != nil {
			visit(x.Var.Cleanup)
		}
		return
	}
	ir.Refs{Symbol: func(other ir.Symbol) ir.Symbol { visit(other); return other }, Type: viaType}.Edit(n)
}

// visit makes sure of all that a symbol mentions.
func (s *solver) visit(symbol ir.Symbol) {
	when := s.valid.And(symbol.Info().When)
	eachInHead(symbol, func(other ir.Symbol, own logic.Set) { s.need(other, when.And(own), symbol.Info().Pos) })
	switch x := symbol.(type) {
	case *ir.Typedef:
		if x.NamesItsType() { // the two are declared as one
			s.need(x, s.valid.And(x.Type.(ir.Symbol).Info().When), x.Pos)
		}
	case *ir.Func:
		if x.Body != nil {
			s.visitBody(x, when)
		}
		return
	}
	for root := range ir.Roots(symbol) {
		ir.Walk(root, func(n ir.Node) bool {
			eachMention(n, func(other ir.Symbol) { s.need(other, when, n.Position()) })
			return !isOptionalZero(n)
		})
	}
}

func isOptionalZero(n ir.Node) bool {
	elem, ok := n.(*ir.InitElem)
	return ok && elem.Field != nil && elem.Field.When != logic.All
}

// need makes sure that a symbol is there in some combinations.
func (s *solver) need(symbol ir.Symbol, when logic.Set, at source.Pos) {
	symbol = ownerOf(symbol)
	info := symbol.Info()
	if v, ok := symbol.(*ir.Var); when.Within(info.When) || isLocal(symbol) || ok && v.Guard {
		return
	}
	if s.isFirm(symbol) {
		panic(&logic.Obstacle{
			Options: info.When.Options(), Pos: at, What: "this needs " + info.Name + " in combinations that lack it",
		})
	}
	info.When, s.queue = info.When.Or(when), append(s.queue, symbol)
	if _, isType := symbol.(ir.Type); isType {
		s.revisitTypedefs(symbol)
	}
}

func (s *solver) revisitTypedefs(of ir.Symbol) {
	if s.typedefs == nil {
		s.typedefs = map[ir.Symbol][]ir.Symbol{}
		for symbol := range s.program.Symbols {
			if t, ok := symbol.(*ir.Typedef); ok && t.NamesItsType() {
				named := t.Type.(ir.Symbol)
				s.typedefs[named] = append(s.typedefs[named], t)
			}
		}
	}
	s.queue = append(s.queue, s.typedefs[of]...)
}

// forgetSharedSites keeps a printer from putting a macro back where several were invoked, since it goes by the place.
func forgetSharedSites(p *ir.Program) {
	invoked, shared := map[source.Pos]*ir.Macro{}, map[source.Pos]bool{}
	for _, m := range p.Macros {
		for _, use := range m.Invocations {
			if m.When != logic.All && use.Pos == use.Site && use.Alignment != ir.AlignedEmpty {
				shared[use.Site] = shared[use.Site] || invoked[use.Site] != nil && invoked[use.Site] != m
				invoked[use.Site] = m
			}
		}
	}
	for _, m := range p.Macros {
		for _, use := range m.Invocations {
			if shared[use.Site] {
				use.Expanded, use.Valued = false, false
			}
		}
	}
}

// relative gives All for a set that lacks only what is not valid.
func (s *solver) relative(when logic.Set) logic.Set {
	if s.valid.Within(when) {
		return logic.All
	}
	return when.And(s.valid)
}

// tagSymbols leaves the names themselves to package naming.
func (s *solver) tagSymbols() {
	for symbol := range s.program.Symbols {
		info := symbol.Info()
		info.When = s.relative(info.When)
		if linkage := ir.LinkageOf(symbol); linkage != nil {
			linkage.LinkName = info.When.Tagged(linkage.LinkName)
		}
		if enum, ok := symbol.(*ir.Enum); ok {
			for _, member := range enum.Members {
				member.When = enum.When
			}
		}
	}
	if main := s.program.Main; main != nil && main.When != logic.All {
		panic(&logic.Obstacle{Options: main.When.Options(), Pos: main.Pos, What: "they decide whether there is a main"})
	}
}
