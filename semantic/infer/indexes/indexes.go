// Package indexes gives the type of sizes to the variables, members, results and constants that count and index, for a
// language in which any other index needs a conversion.
//
// One may change if it is proved never to be negative, so that it has the same values in both types. It does change
// if that leaves fewer conversions in the program.
package indexes

import (
	"sync"

	"xlate/semantic/analysis/cfg"
	"xlate/semantic/analysis/escape"
	"xlate/semantic/analysis/holders"
	"xlate/semantic/analysis/ranges"
	"xlate/semantic/ir"
)

// Infer retypes what gains by it. Effects must be out of expressions. trustCounting allows the conclusion that a signed
// counter which only goes up stays positive.
func Infer(p *ir.Program, all *holders.Facts, trustCounting bool, workers int) {
	if p.Kind == ir.Bindings {
		return
	}
	found := findCandidates(p, all, trustCounting)
	flows := solveFlows(p, found, workers)
	s := &survey{
		candidates: found.symbols, barred: map[ir.Symbol]bool{}, inner: map[ir.Expr]bool{},
		flow: found.whole.Anywhere(),
	}
	s.data(p)
	for f := range p.Funcs {
		s.function, s.flow = f, flows[f]
		s.node(f.Body)
	}
	if chosen := s.choose(); len(chosen) > 0 {
		s.retype(p, chosen)
	}
}

// solveFlows follows the paths only of the functions that index by variables of their own.
func solveFlows(p *ir.Program, found *candidates, workers int) map[*ir.Func]*ranges.Flow {
	flows := map[*ir.Func]*ranges.Flow{}
	var mutex sync.Mutex
	p.EachFunc(workers, func(f *ir.Func) {
		flow := found.whole.Anywhere()
		if found.indexing[f] {
			flow = found.whole.Solve(cfg.New(f), escape.In(f.Body))
		}
		mutex.Lock()
		defer mutex.Unlock()
		flows[f] = flow
	})
	return flows
}

// isCount tells whether t is an integer that a size can stand for, and is not one yet.
func isCount(t ir.Type) bool {
	return ir.IsInteger(t) && !isEnum(t) && ir.QualsOf(t)&^ir.QualConst == 0 &&
		ir.Size(t) >= ir.Int.Size && ir.Size(t) <= ir.SizeType.Size && !ir.Identical(t, ir.SizeType)
}

func isEnum(t ir.Type) bool {
	_, enum := ir.Under(t).(*ir.Enum)
	return enum
}

// choose starts with all candidates, and drops each that saves nothing. It then drops each group of linked ones that
// together save nothing.
func (s *survey) choose() map[ir.Symbol]bool {
	chosen, sites := map[ir.Symbol]bool{}, map[ir.Symbol][]*site{}
	var order []ir.Symbol
	for _, at := range s.sites {
		for _, symbol := range at.symbols() {
			if sites[symbol] == nil && !s.barred[symbol] {
				chosen[symbol], order = true, append(order, symbol)
			}
			if list := sites[symbol]; len(list) == 0 || list[len(list)-1] != at {
				sites[symbol] = append(list, at)
			}
		}
	}
	for dropped := true; dropped; {
		dropped = false
		for _, symbol := range order {
			if chosen[symbol] && !saves(sites[symbol], chosen, symbol) {
				delete(chosen, symbol)
				dropped = true
			}
		}
	}
	for _, group := range linkedGroups(order, sites, chosen) {
		if !saves(group.sites, chosen, group.symbols...) {
			for _, symbol := range group.symbols {
				delete(chosen, symbol)
			}
		}
	}
	return chosen
}

// saves tells whether the sites need fewer conversions with the symbols, which are chosen, than without.
func saves(sites []*site, chosen map[ir.Symbol]bool, symbols ...ir.Symbol) bool {
	total := func(with bool) (sum int) {
		for _, symbol := range symbols {
			chosen[symbol] = with
		}
		for _, at := range sites {
			cost, _ := at.cost(chosen)
			sum += cost
		}
		return sum
	}
	without := total(false)
	return total(true) < without
}

type group struct {
	symbols []ir.Symbol
	sites   []*site
}

// linkedGroups groups the chosen symbols that share sites.
func linkedGroups(order []ir.Symbol, sites map[ir.Symbol][]*site, chosen map[ir.Symbol]bool) (groups []group) {
	placed, seen := map[ir.Symbol]bool{}, map[*site]bool{}
	for _, first := range order {
		var g group
		for queue := []ir.Symbol{first}; len(queue) > 0; queue = queue[1:] {
			if !chosen[queue[0]] || placed[queue[0]] {
				continue
			}
			placed[queue[0]], g.symbols = true, append(g.symbols, queue[0])
			for _, at := range sites[queue[0]] {
				if !seen[at] {
					seen[at], g.sites, queue = true, append(g.sites, at), append(queue, at.symbols()...)
				}
			}
		}
		if g.symbols != nil {
			groups = append(groups, g)
		}
	}
	return groups
}
