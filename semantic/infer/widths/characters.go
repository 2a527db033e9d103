package widths

import (
	"slices"

	"xlate/semantic/analysis/holders"
	"xlate/semantic/analysis/ranges"
	"xlate/semantic/infer/retype"
	"xlate/semantic/ir"
	"xlate/semantic/strict"
)

// RetypeCharacters gives the target's type of characters to the holders that gain by it and lose no value.
func RetypeCharacters(p *ir.Program, all *holders.Facts, character *ir.Basic) {
	candidates := holdersOfCharacters(all, character)
	if len(candidates) == 0 || p.Kind == ir.Bindings {
		return
	}
	types := map[ir.Symbol]ir.Type{}
	for _, own := range newBallot(character, candidates).count(p) {
		loses := func(s ir.Symbol) bool { return own.votes[plain(holders.TypeOf(s))] >= own.votes[character] }
		if !slices.ContainsFunc(own.members, loses) {
			for _, s := range own.members {
				types[s] = character
			}
		}
	}
	if len(types) == 0 {
		return
	}
	retype.Symbols(p, types)
	for s := range types {
		for _, store := range all.Stores(s) {
			*store.Value = ir.Convert(*store.Value, character)
		}
	}
}

func showsCharacter(x ir.Expr, character *ir.Basic) bool {
	if choice, ok := x.(*ir.Conditional); ok {
		return showsCharacter(choice.Then, character)
	}
	return ir.IsCharacter(x) || plain(widenedFrom(x)) == character
}

// holdersOfCharacters gives those that are never computed with in place, and either are bytes of another kind, or get
// characters and nothing that lies outside their type.
func holdersOfCharacters(all *holders.Facts, character *ir.Basic) []ir.Symbol {
	var found []ir.Symbol
	seen, copies := map[ir.Symbol]bool{}, map[ir.Symbol][]ir.Symbol{}
	add := func(s ir.Symbol) {
		if !seen[s] {
			seen[s], found = true, append(found, s)
		}
	}
	for s := range all.All {
		t := holders.TypeOf(s)
		_, enum := ir.Under(t).(*ir.Enum)
		if enum || plain(t) == nil || ir.Size(t) > ir.Int.Size || strict.Same(t, character) ||
			slices.ContainsFunc(all.Stores(s), func(store holders.Store) bool { return store.Value == nil }) {
			continue
		}
		for _, store := range all.Stores(s) {
			value := *store.Value
			if ir.IsPlainChar(t) || showsCharacter(value, character) {
				add(s)
			} else if from := holders.At(value); from != nil {
				copies[from] = append(copies[from], s)
			}
		}
	}
	for i := 0; i < len(found); i++ {
		for _, s := range copies[found[i]] {
			add(s)
		}
	}
	whole, limits := ranges.Across(all, found, false), ranges.OfType(character)
	return slices.DeleteFunc(found, func(s ir.Symbol) bool {
		return ir.Size(holders.TypeOf(s)) > 1 && !whole.Of(s).Within(limits.Low, limits.High)
	})
}
