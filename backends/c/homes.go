package c

import (
	"cmp"
	"slices"

	"xlate/semantic/ir"
)

// chooseHomes ranks the files, and gives each item one that comes no earlier than the definitions that it needs.
func (g *project) chooseHomes() {
	g.rank()
	needers := map[*item][]*item{}
	for _, it := range g.items {
		for _, n := range it.needs {
			if needed := g.required(n); needed != nil && needed != it {
				needers[needed] = append(needers[needed], it)
			}
		}
	}
	for g.sink(needers); g.makeParts(); {
		g.sink(needers)
	}
	for _, it := range g.items {
		if !it.home.header {
			g.shareNeeds(it)
		}
	}
	for _, it := range g.items {
		if it.home != it.origin {
			it.home.items = append(it.home.items, it)
		}
	}
}

// required gives the item that must be compiled along with whatever has this need, or nil if a declaration will do.
func (g *project) required(n need) *item {
	if _, record := n.symbol.(*ir.Record); record && !n.complete || ir.LinkageOrNone(n.symbol).External {
		return nil
	}
	return g.definers[n.symbol]
}

// rank puts each header after those that it includes, and the source files last.
func (g *project) rank() {
	seen := map[*scope]bool{}
	next := 0
	var visit func(s *scope)
	visit = func(s *scope) {
		if seen[s] {
			return
		}
		seen[s] = true
		for _, it := range s.items {
			if it.include != nil {
				visit(it.include.scope)
			}
		}
		next++
		s.rank = next
	}
	seen[g.shared] = true
	for _, s := range g.scopes {
		if s.header && len(s.file.sites) == 0 {
			visit(s)
		}
	}
	for _, header := range []bool{false, true} {
		for _, s := range g.scopes {
			if s.header == header {
				visit(s)
			}
		}
	}
	g.shared.rank = next + 1
	for _, s := range g.scopes {
		if !s.header {
			s.rank += g.shared.rank
		}
	}
	slices.SortFunc(g.scopes, func(a, b *scope) int { return cmp.Compare(a.rank, b.rank) })
}

// sink moves each item of a header down to the last file that it needs.
func (g *project) sink(needers map[*item][]*item) {
	for _, it := range g.items {
		it.home = it.origin
	}
	// Starting from the last files, no item moves twice.
	byRank := slices.Clone(g.items)
	slices.SortStableFunc(byRank, func(a, b *item) int { return cmp.Compare(b.home.rank, a.home.rank) })
	var pull func(needed *item)
	pull = func(needed *item) {
		for _, it := range needers[needed] {
			if it.home.header && it.home.rank < needed.home.rank {
				it.home = needed.home
				pull(it)
			}
		}
	}
	for _, it := range byRank {
		pull(it)
	}
}

// makeParts keeps together each header that would lose declarations to the only file that includes it.
func (g *project) makeParts() (changed bool) {
	for _, s := range g.scopes {
		sites := s.file.sites
		if len(sites) != 1 || sites[0].origin.rank <= s.rank || !slices.ContainsFunc(s.items, func(it *item) bool {
			return it.home != s && it.symbol.Info().Origin == nil
		}) {
			continue
		}
		outer := sites[0].origin
		end := &item{closes: s.file}
		at := slices.Index(outer.items, sites[0]) + 1
		outer.items = slices.Insert(outer.items, at, append(s.items, end)...)
		for _, it := range outer.items[at : at+len(s.items)+1] {
			it.origin, it.home = outer, outer
		}
		for _, f := range g.files {
			if f.scope == s {
				f.scope = outer
			}
		}
		changed = true
	}
	g.scopes = slices.DeleteFunc(g.scopes, func(s *scope) bool { return s.file.scope != s })
	return changed
}

// shareNeeds moves what it needs of another source file to a header. That happens where one included the other.
func (g *project) shareNeeds(it *item) {
	for _, n := range it.needs {
		if needed := g.required(n); needed != nil && !needed.home.header && needed.home != it.home {
			g.share(needed)
		}
	}
}

func (g *project) share(it *item) {
	it.home = g.shared
	for _, s := range it.symbols() {
		g.exposed[s] = true
	}
	g.shareNeeds(it)
}
