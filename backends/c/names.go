package c

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"xlate/backends"
	"xlate/naming"
	"xlate/semantic/ir"
)

var keywords = strings.Fields(`alignas alignof asm auto break case char const continue default do double else enum
	extern float for goto if inline int long register restrict return short signed sizeof static struct switch typedef
	typeof union unsigned void volatile while linux unix`)

// attributes are the other words that the printer writes. Only a macro could change their meaning.
var attributes = strings.Fields("aligned cleanup constructor destructor packed weak defined")

// survey is what one walk over the program finds, for all attempts.
type survey struct {
	invoked   map[*ir.Macro]bool // a use of it is still marked
	words     map[string]bool    // members, tags and labels, which naming does not keep macros away from
	ordinary  map[string]bool    // the names of own module-level symbols other than macros
	fragments *fragments
	spread    map[ir.Symbol]bool // declared in a file other than its own
}

func surveyProgram(p *ir.Program, system *system) *survey {
	s := &survey{
		invoked: map[*ir.Macro]bool{}, words: map[string]bool{}, ordinary: map[string]bool{},
		spread: map[ir.Symbol]bool{},
	}
	s.fragments = findFragments(p, system)
	for m := range s.fragments.patterns {
		s.invoked[m] = true
	}
	for _, word := range attributes {
		s.words[word] = true
	}
	for _, m := range p.Modules {
		for _, d := range m.Decls {
			if d.Symbol != nil && d.Symbol.Info().Module != m {
				s.spread[d.Symbol] = true
			}
		}
	}
	for symbol := range p.Symbols {
		s.note(symbol, system)
		for root := range ir.Roots(symbol) {
			ir.Walk(root, s.visit)
		}
	}
	for _, array := range p.Bounds {
		if array.LenExpr != nil {
			ir.Walk(array.LenExpr, s.visit)
		}
	}
	return s
}

func (s *survey) note(symbol ir.Symbol, system *system) {
	switch x := symbol.(type) {
	case *ir.Macro:
	case *ir.Record:
		s.words[x.Name] = true
		for _, f := range x.Fields {
			s.words[f.Name] = true
		}
	case *ir.Enum:
		s.words[x.Name] = true
		for _, member := range x.Members {
			s.ordinary[member.Name] = true
		}
	default:
		if !system.declares(symbol) {
			s.ordinary[symbol.Info().Name] = true
		}
	}
}

func (s *survey) visit(n ir.Node) bool {
	switch x := n.(type) {
	case *ir.MacroUse:
		s.invoked[x.Use.Macro] = true
	case *ir.MacroStmt:
		s.invoked[x.Use.Macro] = true
	case *ir.Mark:
		s.words[x.Label.Name] = true
	case *ir.Declare:
		s.ordinary[x.Var.Name] = true
	}
	return true
}

// names holds the spelling of everything.
type names struct {
	table  *naming.Names
	macros map[string]bool // the names that the preprocessor would replace
	usable map[string]bool // the standard headers whose names the program leaves free
}

// isOffered tells whether an unused macro may be there for the users of its header, rather than a switch that the
// translation has already settled.
func isOffered(m *ir.Macro) bool {
	return len(m.Invocations) == 0 && m.Module != nil && m.Module.Header && len(m.Body) > 0 && !m.Local &&
		!strings.HasPrefix(m.Name, "_") && !slices.ContainsFunc(m.Mentions, func(mention ir.Mention) bool {
		return mention.Kind != ir.InSkipped && mention.Kind != ir.InSkippedCode && mention.Kind != ir.Discarded
	})
}

func (g *project) mayPrint(m *ir.Macro) bool {
	return g.invoked[m] || isOffered(m) && !g.words[m.Name] && !g.ordinary[m.Name] && !g.clashing[m] &&
		len(g.system.Macros[m.Name]) == 0
}

func (g *project) assignNames() {
	g.names = &names{macros: map[string]bool{}, usable: map[string]bool{}}
	for name, macros := range g.system.Macros {
		for _, m := range macros {
			g.macros[name] = g.macros[name] || !m.FunctionLike
		}
	}
	maps.DeleteFunc(g.macros, func(_ string, objectLike bool) bool { return !objectLike })
	for unit := range g.system.Units {
		for _, definition := range g.system.featureMacros(unit) {
			g.macros[macroName(definition)] = true
		}
	}
	restore := g.stepAside()
	g.table = naming.Assign(g.program, naming.Options{
		Rules: naming.Rules{
			Reserved: slices.AppendSeq(slices.Clone(keywords), maps.Keys(g.macros)), Legalize: legalize,
		},
		Spaces: naming.TagsAndOthers, Renames: g.options.Renames, BlockScopes: true,
		LocalsKeepClear: func(s ir.Symbol) bool { _, macro := s.(*ir.Macro); return macro },
		Public:          func(s ir.Symbol) bool { return g.spread[s] || g.exposed[s] },
	})
	restore()
	for _, m := range g.program.Macros {
		if m.Pos.File == nil && g.invoked[m] {
			g.table.Claim(m, m.Name)
		}
		if name := g.table.Of(m); name != "" && !m.FunctionLike {
			g.macros[naming.Plain(name)] = true
		}
	}
	free := g.table.Scope()
	for header, declared := range standardNames {
		g.usable[header] = !slices.ContainsFunc(declared, func(name string) bool {
			return (g.ordinary[name] || g.words[name] || !free.Free(name) && len(g.system.Names[name]) == 0) &&
				len(g.system.Macros[name]) == 0
		})
	}
	g.usable[sizeAndNull] = g.usable[stddef]
}

// stepAside changes, for as long as naming runs, the names that must not win their own spelling.
func (g *project) stepAside() (restore func()) {
	original := map[*ir.SymbolInfo]string{}
	rename := func(s ir.Symbol, suffix string) {
		if info := s.Info(); original[info] == "" {
			original[info], info.Name = info.Name, info.Name+suffix
		}
	}
	for s := range g.program.Symbols {
		if m, ok := s.(*ir.Macro); ok && !g.mayPrint(m) {
			rename(m, "_unused_macro")
		} else if ok && g.words[m.Name] {
			rename(m, "_1")
		}
	}
	// An external that yielded its name would keep it for the assembler, where it would meet the macro's function.
	external := map[string]bool{}
	for s := range g.program.Symbols {
		external[naming.Plain(ir.LinkageOrNone(s).LinkName)] = true
	}
	for s := range g.program.Symbols {
		if info := s.Info(); info.Origin != nil && backends.IsObject(s) && external[info.Name] {
			rename(s, "_macro")
		}
	}
	for s := range g.clashing {
		rename(s, "_1")
	}
	return func() {
		for info, name := range original {
			info.Name = name
		}
	}
}

// legalize keeps what gcc takes as an identifier.
func legalize(name string) string {
	plain := strings.Map(func(r rune) rune {
		if r == '$' || r >= 0xc0 && r != utf8.RuneError {
			return '_'
		}
		return r
	}, name)
	if naming.Identifier(plain) == plain {
		return name
	}
	return naming.Identifier(name)
}

func (g *project) nameOf(s ir.Symbol) string {
	if f, ok := s.(*ir.Field); ok && (g.system.declares(f.Record) || ir.IsVaList(f.Record)) ||
		s.Info().System && g.system.declares(s) {
		return s.Info().Name
	}
	if g.program.IsMain(s) {
		return "main"
	}
	return g.table.Of(s)
}

// findClashes looks for own symbols that some unit now sees beside a system header's use of their name.
func (g *project) findClashes() {
	for _, unit := range g.scopes {
		if unit.header && g.program.Kind != ir.Bindings {
			continue
		}
		for seen := range unit.reach {
			for _, it := range seen.placed {
				for _, s := range it.symbols() {
					if g.clashes(s, unit) {
						g.clashing[s] = true
					}
				}
			}
		}
	}
}

func (g *project) clashes(s ir.Symbol, unit *scope) bool {
	if g.system.declares(s) || g.program.IsMain(s) {
		return false
	}
	name, external := naming.Plain(g.nameOf(s)), ir.LinkageOrNone(s).External
	switch s.(type) {
	case *ir.Record, *ir.Enum:
		name = "struct " + name
	}
	for _, header := range g.system.Names[name] {
		// The declarations of an external agreed with the headers that the unit always had.
		if unit.headers[header] && (!external || !unit.original[header]) {
			return true
		}
	}
	for _, m := range g.system.Macros[name] {
		if unit.headers[m.File] {
			return true
		}
	}
	return false
}
