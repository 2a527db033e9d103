package workspace

import (
	"cmp"
	"slices"

	"xlate/semantic/ir"
	"xlate/support/source"
)

// Companion is an object of C that holds the functions which the target cannot say. It is linked wherever the
// translated object is from which they were taken.
type Companion struct {
	Source *source.File
	Funcs  []*ir.Func
	Kept   *ir.Kept
	// Shares holds the definitions of the program that its C defines or uses by name.
	Shares []ir.Symbol
}

// Companions divides the functions that stay in C among the objects of a program that has just been linked. One of a
// header goes to as few of its users as give it to every product that needs it.
func (p *Plan) Companions(program *ir.Program, stay []*ir.Func) (all []*Companion) {
	reached, names := p.compiledBy(program), Identifiers{}
	for _, o := range p.objects {
		if o.Kept != nil {
			names[o.Kept.Name] = true
		}
	}
	sources := map[*Object]*source.File{}
	for file, o := range p.mains {
		sources[o] = file
	}
	p.companions = map[*Object]*Companion{}
	for _, f := range stay {
		served := p.usersOf()
		for _, o := range p.objects {
			if !reached[o][f] || served.or(p.usersOf(o)) == served {
				continue
			}
			served = served.or(p.usersOf(o))
			if p.companions[o] == nil {
				kept := &ir.Kept{Name: names.Take("kept_" + o.Name), Extracted: true}
				p.companions[o] = &Companion{Source: sources[o], Kept: kept}
				all, p.parts.of[o].Kept = append(all, p.companions[o]), append(p.parts.of[o].Kept, kept)
			}
			p.companions[o].Funcs = append(p.companions[o].Funcs, f)
		}
	}
	return all
}

// compiledBy gives the functions and variables that a compiler would put in each object.
func (p *Plan) compiledBy(program *ir.Program) map[*Object]map[ir.Symbol]bool {
	compiled := map[*Object]map[ir.Symbol]bool{}
	var reach func(o *Object, s ir.Symbol)
	reach = func(o *Object, s ir.Symbol) {
		if from := p.origins[s]; ir.LinkageOf(s) == nil || compiled[o][s] || from.root && from.object != o {
			return
		}
		if compiled[o] == nil {
			compiled[o] = map[ir.Symbol]bool{}
		}
		compiled[o][s] = true
		ir.SymbolUses(s, func(used ir.Symbol) { reach(o, used) })
	}
	for s := range program.Symbols {
		if o := cmp.Or(p.origins[s].object, p.mains[s.Info().Module.File]); o != nil {
			reach(o, s)
		}
	}
	return compiled
}

// companionsOf gives those that a product links.
func (p *Plan) companionsOf(r *resolution) (found []*Companion) {
	for _, o := range r.objects() {
		if c := p.companions[o]; c != nil {
			found = append(found, c)
		}
	}
	return found
}

// Conceal keeps the names that exist only for the sake of companions from the clients of each library.
func (p *Plan) Conceal(names []string) {
	for _, r := range p.products {
		if r.Product.Kind == ir.Library {
			r.Product.Private = slices.Concat(r.Product.Private, names)
		}
	}
}
