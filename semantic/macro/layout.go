package macro

import (
	"xlate/semantic/ir"
	"xlate/semantic/target"
	"xlate/support/source"
)

// position is the place of a declaration in its module. What is made for that place follows the declaration.
type position struct {
	module *ir.Module
	index  int
}

// layout finds the place for each declaration that is made.
type layout struct {
	ordered     bool // the target wants declarations after those that they need
	definitions map[ir.Symbol]position
	declared    map[declaration]int // the index of a function's or variable's first declaration in a module
	byFile      map[*source.File]*ir.Module
	reached     map[*ir.Module]map[*ir.Module]bool // see includes
}

type declaration struct {
	module *ir.Module
	symbol ir.Symbol
}

func newLayout(p *ir.Program, language target.Target) *layout {
	l := &layout{
		ordered: !language.Has(target.CyclicInterfaces), definitions: map[ir.Symbol]position{},
		declared: map[declaration]int{}, byFile: map[*source.File]*ir.Module{},
		reached: map[*ir.Module]map[*ir.Module]bool{},
	}
	for _, m := range p.Modules {
		l.byFile[m.File] = m
		for i, d := range m.Decls {
			if d.Defines {
				l.definitions[d.Symbol] = position{m, i}
			}
			if _, seen := l.declared[declaration{m, d.Symbol}]; !seen && ir.LinkageOf(d.Symbol) != nil {
				l.declared[declaration{m, d.Symbol}] = i
			}
		}
	}
	return l
}

// includes tells whether the file of outer leads to that of inner by #include lines.
func (l *layout) includes(outer, inner *ir.Module) bool {
	reached := l.reached[outer]
	if reached == nil {
		reached = map[*ir.Module]bool{}
		for queue := []*ir.Module{outer}; len(queue) > 0; queue = queue[1:] {
			for _, d := range queue[0].Decls {
				if d.Include == nil || !d.Include.Own {
					continue
				}
				if m := l.byFile[d.Include.File]; m != nil && !reached[m] {
					reached[m], queue = true, append(queue, m)
				}
			}
		}
		l.reached[outer] = reached
	}
	return reached[inner]
}

// placeFor applies the rule "moved": s stands where its #define stood, unless it needs something later.
func (l *layout) placeFor(s ir.Symbol) (place position, moved bool) {
	m := s.Info().Origin
	place, own := l.definitions[m]
	if !own {
		place = position{m.Module, len(m.Module.Decls)}
	}
	var needs []ir.Symbol
	ir.SymbolUses(s, func(need ir.Symbol) {
		need = ir.Declarer(need)
		if need.Info().Module != nil && need.Info().Module.File != nil {
			needs = append(needs, need)
		}
	})
	shown := shownBy(s)
	for _, need := range needs {
		home := need.Info().Module
		if linkage := ir.LinkageOf(need); home == place.module ||
			linkage != nil && linkage.External && place.module.File != nil {
			continue
		}
		private := place.module.File == nil || place.module.Header && !home.Header
		later := private || l.includes(home, place.module) && !l.includes(place.module, home)
		moved = moved || later
		if private || later && l.ordered && shown[need] {
			place = position{home, 0}
		}
	}
	abroad := place.module != m.Module
	for _, need := range needs {
		index, declared := l.declared[declaration{place.module, need}]
		if at := l.definitions[need]; !declared && at.module == place.module {
			index = at.index
		}
		if index > place.index {
			moved = true
			if l.ordered || abroad {
				place.index = index
			}
		}
	}
	return place, moved
}

// shownBy gives the symbols that a module's interface needs in order to declare s.
func shownBy(s ir.Symbol) map[ir.Symbol]bool {
	shown := map[ir.Symbol]bool{}
	if function, ok := s.(*ir.Func); ok {
		ir.TypeUses(function.Type, func(need ir.Symbol, _ bool) { shown[ir.Declarer(need)] = true })
	} else {
		ir.SymbolUses(s, func(need ir.Symbol) { shown[ir.Declarer(need)] = true })
	}
	return shown
}
