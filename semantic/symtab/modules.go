package symtab

import (
	"cmp"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"xlate/semantic/ir"
	"xlate/support/source"
)

// declKey is equal for the copies that units have of one declaration.
type declKey struct {
	pos     source.Pos
	symbol  ir.Symbol
	defines bool
	include ir.Include
}

// placed is a declaration with the offset at which it sorts in its file.
type placed struct {
	decl   *ir.Decl
	offset int32
}

func (l *linker) keyOf(d *ir.Decl) declKey {
	key := declKey{pos: d.Pos}
	if d.Symbol != nil {
		key.symbol, key.defines = l.survivorOf(d.Symbol), d.Defines
	}
	if d.Include != nil {
		key.include = *d.Include
	}
	return key
}

func (l *linker) buildModules() {
	system := &ir.Module{Name: "libc"}
	l.program.System, l.program.Modules = system, []*ir.Module{system}
	homes := map[ir.Symbol]declKey{}
	for _, e := range l.entities {
		if s := e.symbol; l.survivor[s] == nil {
			s.Info().System = l.isSystem(e)
			if s.Info().System {
				system.Add(s)
			} else {
				homes[s] = l.keyOf(e.home)
			}
		}
	}
	files, mains := l.declsByFile(), map[*source.File]bool{}
	for _, unit := range l.units {
		mains[unit.Main] = !unit.Header
	}
	for _, file := range slices.SortedFunc(maps.Keys(files), func(a, b *source.File) int {
		return cmp.Compare(a.Abs, b.Abs)
	}) {
		base := filepath.Base(file.Path)
		module := &ir.Module{Name: strings.TrimSuffix(base, filepath.Ext(base)), File: file, Header: !mains[file]}
		l.fill(module, files[file], homes)
		l.program.Modules = append(l.program.Modules, module)
	}
	for _, m := range l.program.Macros {
		m.Module = cmp.Or(m.Module, system)
	}
	for s := range l.program.Symbols {
		if enum, ok := s.(*ir.Enum); ok {
			for _, member := range enum.Members {
				member.Module = enum.Module
			}
		}
	}
}

// isSystem holds for what a system header or the compiler declares, unless an own file defines it.
func (l *linker) isSystem(e *entity) bool {
	linkage := externalOf(e.symbol)
	return !l.own[e.home.Pos.File] || e.symbol.Info().System && (linkage == nil || !linkage.Defined)
}

// declsByFile lists each declaration of each own file once.
func (l *linker) declsByFile() map[*source.File][]placed {
	files, seen := map[*source.File][]placed{}, map[declKey]*ir.Decl{}
	addFile := func(file *source.File) { files[file] = slices.Grow(files[file], 1) }
	for _, unit := range l.units {
		addFile(unit.Main)
		for i, offset := range sortingOffsets(unit.Decls) {
			d := unit.Decls[i]
			if !l.own[d.Pos.File] {
				continue
			}
			if d.Include != nil && d.Include.Own {
				addFile(d.Include.File)
			}
			key := l.keyOf(d)
			if first := seen[key]; first != nil {
				// Another unit may have taken other branches above it.
				first.Comments.Before = mergeComments(first.Comments.Before, d.Comments.Before)
				continue
			}
			seen[key], files[d.Pos.File] = d, append(files[d.Pos.File], placed{d, offset})
		}
	}
	return files
}

func mergeComments(kept, others []ir.Comment) []ir.Comment {
	samePlace := func(a, b ir.Comment) bool { return a.Pos == b.Pos }
	if slices.EqualFunc(kept, others, samePlace) {
		return kept
	}
	all := slices.Concat(kept, others)
	slices.SortStableFunc(all, func(a, b ir.Comment) int { return source.Compare(a.Pos, b.Pos) })
	return slices.CompactFunc(all, samePlace)
}

// sortingOffsets gives offsets that never fall within a file, so that sorting keeps a type before the
// declaration that it was lifted out of.
func sortingOffsets(decls []*ir.Decl) []int32 {
	offsets, next := make([]int32, len(decls)), map[*source.File]int32{}
	for i, d := range slices.Backward(decls) {
		limit, ok := next[d.Pos.File]
		if !ok {
			limit = math.MaxInt32
		}
		offsets[i] = min(d.Pos.Off, limit)
		next[d.Pos.File] = offsets[i]
	}
	return offsets
}

func (l *linker) fill(module *ir.Module, decls []placed, homes map[ir.Symbol]declKey) {
	slices.SortStableFunc(decls, func(a, b placed) int { return cmp.Compare(a.offset, b.offset) })
	printed := map[source.Pos]bool{}
	repeated := func(c ir.Comment) bool {
		seen := printed[c.Pos]
		printed[c.Pos] = c.Pos.File != nil
		return seen
	}
	for _, p := range decls {
		d, key := p.decl, l.keyOf(p.decl)
		d.Comments.Before = slices.DeleteFunc(d.Comments.Before, repeated)
		d.Comments.After = slices.DeleteFunc(d.Comments.After, repeated)
		d.Symbol = key.symbol
		if d.Symbol != nil {
			_, macro := d.Symbol.(*ir.Macro)
			d.Defines = d.Symbol.Info().Module == nil && (macro || homes[d.Symbol] == key)
			if d.Defines {
				d.Symbol.Info().Module = module
			}
		} else if d.Include == nil && len(d.Comments.Before)+len(d.Comments.After) == 0 {
			continue
		}
		module.Decls = append(module.Decls, d)
	}
}

// pruneSystem drops the system declarations that nothing own reaches.
func (l *linker) pruneSystem() {
	p := l.program
	reached := map[ir.Symbol]bool{}
	var queue []ir.Symbol
	reach := func(s ir.Symbol) {
		s = ir.Declarer(s)
		if v, ok := s.(*ir.Var); ok && v.Cleanup != nil {
			s = v.Cleanup
		}
		if s.Info().Module != nil && !reached[s] {
			reached[s], queue = true, append(queue, s)
		}
	}
	reachType := func(t ir.Type) { ir.TypeUses(t, func(s ir.Symbol, _ bool) { reach(s) }) }
	for _, module := range p.Modules[1:] {
		for _, d := range module.Decls {
			if d.Symbol != nil {
				reach(d.Symbol)
			}
		}
	}
	for _, m := range p.Macros {
		if m.Probe != nil {
			ir.NodeUses(m.Probe, reach)
		}
		for _, param := range m.ProbeParams {
			reachType(param.Type)
		}
		for _, use := range m.Invocations {
			reachType(use.Type)
		}
	}
	for _, array := range p.Bounds {
		if l.own[array.LenExpr.Position().File] {
			reachType(array)
		}
	}
	for _, e := range p.Dropped {
		ir.NodeUses(e, reach)
	}
	for i := 0; i < len(queue); i++ {
		ir.SymbolUses(queue[i], reach)
		if f, ok := queue[i].(*ir.Func); ok {
			for _, param := range f.Params {
				reachType(param.Type)
			}
		}
	}
	p.System.Decls = slices.DeleteFunc(p.System.Decls, func(d *ir.Decl) bool { return !reached[d.Symbol] })
}
