package driver

import (
	"cmp"
	"path"
	"slices"

	"xlate/backends"
	"xlate/frontend/project"
	"xlate/semantic/ir"
	"xlate/semantic/workspace"
	"xlate/support/diag"
	"xlate/support/source"
)

// readings is what keeping functions in C must know of the units before linking consumes them.
type readings struct {
	inputs map[*source.File]project.Unit
	names  map[ir.Symbol]string // of functions and variables; within one unit no two have the same
}

func noteReadings(units []surveyed) readings {
	r := readings{map[*source.File]project.Unit{}, map[ir.Symbol]string{}}
	for _, u := range units {
		r.inputs[u.unit.Main] = u.input
		for _, d := range u.unit.Decls {
			if ir.LinkageOf(d.Symbol) != nil {
				r.names[d.Symbol] = d.Symbol.Info().Name
			}
		}
	}
	return r
}

// keptInWorkspace gives each object with kept functions a companion in C, for which its source is read again, alone.
func (b *builder) keptInWorkspace(s *split, p *ir.Program, read readings, diags *diag.List) (files []backends.File) {
	var stay []*ir.Func
	var invented []string
	for _, symbol := range s.objects {
		if f, _ := symbol.(*ir.Func); s.kept[f] && s.isLinked(f) {
			stay = append(stay, f)
		}
		if name := s.names[symbol]; name != "" && name != ir.LinkageOf(symbol).LinkName {
			invented = append(invented, name)
		}
	}
	b.build.plan.Conceal(invented)
	companions, copies := b.build.plan.Companions(p, stay), map[ir.Symbol]int{}
	for _, c := range companions {
		for _, f := range c.Funcs {
			copies[f]++
		}
	}
	for _, c := range companions {
		shared := map[string]ir.Symbol{}
		for _, symbol := range s.sharedBy(c) {
			shared[read.names[symbol]], c.Shares = symbol, append(c.Shares, symbol)
		}
		folder := path.Join(keptFolder, c.Kept.Name)
		text, sources := b.inC([]project.Unit{read.inputs[c.Source]}, folder, diags,
			func(alone *ir.Program, objects []ir.Symbol, again readings) {
				originals := map[ir.Symbol]ir.Symbol{}
				for _, symbol := range objects {
					originals[symbol] = shared[again.names[symbol]]
				}
				s.reduceTo(c, alone, originals, copies)
			})
		c.Kept.Source, c.Kept.Flags = "../"+sources[0].Path, sources[0].Flags
		files = append(files, text...)
	}
	return files
}

// isLinked tells whether the linker sees a kept function. Any other is copied into each companion that calls it.
func (s *split) isLinked(f *ir.Func) bool {
	return s.names[f] != "" || f.External && !f.Inline && !f.System
}

// sharedBy gives the definitions that a companion offers or needs.
func (s *split) sharedBy(c *workspace.Companion) (shared []ir.Symbol) {
	seen := map[ir.Symbol]bool{}
	var reach func(symbol ir.Symbol)
	reach = func(symbol ir.Symbol) {
		if ir.LinkageOf(symbol) == nil || seen[symbol] {
			return
		}
		seen[symbol] = true
		f, _ := symbol.(*ir.Func)
		linked := s.names[symbol] != "" || s.kept[f] && s.isLinked(f)
		if linked {
			shared = append(shared, symbol)
		}
		if f != nil && (!linked || slices.Contains(c.Funcs, f)) {
			ir.SymbolUses(f, reach)
		}
	}
	for _, f := range c.Funcs {
		reach(f)
	}
	return shared
}

// reduceTo leaves of one unit what a companion defines and declares. The originals are those that it shares.
func (s *split) reduceTo(c *workspace.Companion, p *ir.Program, originals map[ir.Symbol]ir.Symbol,
	copies map[ir.Symbol]int,
) {
	var defined []ir.Symbol
	for symbol, original := range originals {
		if original == nil {
			continue
		}
		f, _ := original.(*ir.Func)
		defines := slices.Contains(c.Funcs, f)
		relink(p, symbol, cmp.Or(s.names[original], ir.LinkageOf(original).LinkName), defines)
		if defines {
			defined, ir.LinkageOf(symbol).Weak = append(defined, symbol), copies[original] > 1
		}
	}
	wanted := map[ir.Symbol]bool{}
	var want func(symbol ir.Symbol)
	want = func(symbol ir.Symbol) {
		linkage := ir.LinkageOf(symbol)
		if linkage == nil || wanted[symbol] {
			return
		}
		wanted[symbol] = true
		if f, _ := symbol.(*ir.Func); originals[symbol] == nil && linkage.External && (f == nil || !f.Inline) &&
			linkage.Defined { // the build takes another object's definition
			relink(p, symbol, linkage.LinkName, false)
		}
		ir.SymbolUses(symbol, want)
	}
	for _, symbol := range defined {
		want(symbol)
	}
	keepOnly(p, wanted)
}
