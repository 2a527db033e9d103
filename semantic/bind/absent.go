package bind

import (
	"maps"
	"slices"

	"xlate/semantic/ir"
)

// leaveOutUnlinkable removes the macros and inline functions that need what the library declares but lacks, as the
// narrow ncurses does its wide functions. Their code would keep every client from linking. The declarations stay.
func (b *binder) leaveOutUnlinkable() {
	needed := map[string][]ir.Symbol{}
	for s := range b.program.Symbols {
		ir.SymbolUses(s, func(used ir.Symbol) {
			if _, isType := s.(ir.Type); isImported(used) && !isType {
				needed[linkName(used)] = append(needed[linkName(used)], s)
			}
		})
	}
	absent, reasons := b.Absent(slices.Sorted(maps.Keys(needed))), map[ir.Symbol]string{}
	for _, name := range absent {
		for _, user := range needed[name] {
			reasons[user] = "it needs " + name + ", which the libraries of -l lack"
		}
	}
	if len(reasons) == 0 {
		return
	}
	b.addDependents(reasons)
	b.warnf("the libraries of -l lack symbols such as %s, so the macros and inline functions that need them are "+
		"left out: %d in all",
		absent[0], len(reasons))
	b.leaveOut(reasons)
}

func linkName(s ir.Symbol) string {
	if f, ok := s.(*ir.Func); ok {
		return f.LinkName
	}
	return s.(*ir.Var).LinkName
}
