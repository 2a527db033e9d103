package modules

import (
	"path/filepath"
	"slices"
	"strings"

	"xlate/semantic/ir"
	"xlate/support/graph"
)

// DetachHeaders takes each header's module out of its cycles with source modules, by moving the functions that close
// them into a source module. A compiler that inlines only what it has already compiled then meets the rest of every
// header before the code that calls it.
func DetachHeaders(p *ir.Program) {
	uses := map[ir.Symbol][]ir.Symbol{}
	needs := map[*ir.Module][]*ir.Module{}
	for f := range p.Funcs {
		ir.SymbolUses(f, func(s ir.Symbol) {
			if home := s.Info().Module; home != nil && isObject(s) {
				if f.Module.Header {
					uses[f] = append(uses[f], s)
				}
				if !slices.Contains(needs[f.Module], home) {
					needs[f.Module] = append(needs[f.Module], home)
				}
			}
		})
	}
	d := &detacher{uses: uses, cycle: map[*ir.Module]int{}, homes: map[ir.Symbol]*ir.Module{}}
	for i, members := range graph.Components(p.Modules, func(m *ir.Module) []*ir.Module { return needs[m] }) {
		for _, m := range members {
			d.cycle[m] = i
		}
	}
	moved := map[*ir.Module][]*ir.Decl{}
	for _, m := range p.Modules {
		if !m.Header {
			continue
		}
		m.Decls = slices.DeleteFunc(m.Decls, func(decl *ir.Decl) bool {
			f, ok := decl.Symbol.(*ir.Func)
			if !ok || !decl.Defines || d.sourceBehind(f) == nil {
				return false
			}
			home := companionOf(p, m, d.sourceBehind(f))
			moved[home] = append(moved[home], decl)
			return true
		})
	}
	for home, decls := range moved {
		for _, decl := range decls {
			decl.Symbol.Info().Module = home
		}
		first := slices.IndexFunc(home.Decls, func(decl *ir.Decl) bool { return decl.Symbol != nil })
		home.Decls = slices.Insert(home.Decls, max(first, 0), decls...)
	}
}

type detacher struct {
	uses  map[ir.Symbol][]ir.Symbol // of the functions of headers
	cycle map[*ir.Module]int
	homes map[ir.Symbol]*ir.Module
}

// sourceBehind gives a source module that s needs and that needs s's header in turn, or nil.
func (d *detacher) sourceBehind(s ir.Symbol) *ir.Module {
	if home, known := d.homes[s]; known {
		return home
	}
	d.homes[s] = nil
	for _, used := range d.uses[s] {
		home := used.Info().Module
		if home.Header {
			home = d.sourceBehind(used)
		}
		if home != nil && home.File != nil && d.cycle[home] == d.cycle[s.Info().Module] {
			d.homes[s] = home
			break
		}
	}
	return d.homes[s]
}

// companionOf gives the source module that is named like header, or else other.
func companionOf(p *ir.Program, header, other *ir.Module) *ir.Module {
	stem := func(m *ir.Module) string { return strings.TrimSuffix(m.File.Path, filepath.Ext(m.File.Path)) }
	for _, m := range p.Modules {
		if !m.Header && m.File != nil && header.File != nil && stem(m) == stem(header) {
			return m
		}
	}
	return other
}
