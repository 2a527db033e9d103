package c

import (
	"maps"
	"slices"

	"xlate/semantic/ir"
	"xlate/support/source"
)

type progress uint8

const (
	unplaced progress = iota
	placing
	placed
)

// orderer lines up the items of one scope, so that each follows what it needs.
type orderer struct {
	*project
	*scope
	upcoming map[ir.Symbol]*item // the first item of the scope that declares each symbol
}

func (g *project) order(s *scope) {
	s.reach, s.declared = map[*scope]bool{s: true}, map[ir.Symbol]bool{}
	s.headers, s.original, s.spelled = map[*source.File]bool{}, map[*source.File]bool{}, map[string]bool{}
	s.items = slices.DeleteFunc(s.items, func(it *item) bool { return it.home != s })
	o := &orderer{g, s, map[ir.Symbol]*item{}}
	for _, it := range slices.Backward(s.items) {
		o.upcoming[it.symbol] = it
	}
	for _, it := range s.items {
		o.offer(it)
	}
	for _, it := range s.items {
		o.place(it)
	}
	if !s.header {
		o.reachOwned()
		for reached := range s.reach {
			reached.users++
		}
	}
}

// reachOwned includes the headers that hold definitions which this source file is to compile.
func (o *orderer) reachOwned() {
	for _, s := range o.scopes {
		if !s.header {
			break
		}
		for _, it := range s.items {
			if it.owner == nil && it.defines && isUnique(it.symbol) {
				it.owner = o.file
			}
			if it.owner == o.file {
				o.addInclude(s)
			}
		}
	}
}

// offer places an item at its turn, unless it floats and can wait for something that it needs.
func (o *orderer) offer(it *item) {
	if it.progress == unplaced && it.floats() {
		for _, n := range it.needs {
			awaited := o.definers[n.symbol]
			if isDeclarable(n) {
				awaited = o.upcoming[n.symbol]
				if o.isDeclared(n.symbol) {
					continue
				}
			}
			if awaited != nil && awaited != it && awaited.home == o.scope && awaited.progress != placed {
				awaited.waiting = append(awaited.waiting, it)
				return
			}
		}
	}
	start := len(o.placed)
	o.place(it)
	for _, done := range o.placed[start:] {
		for _, waiting := range done.waiting {
			o.offer(waiting)
		}
	}
}

// isDeclarable tells whether a declaration ahead of the definition meets the need.
func isDeclarable(n need) bool {
	switch n.symbol.(type) {
	case *ir.Func, *ir.Var:
		return true
	case *ir.Record:
		return !n.complete
	}
	return false
}

func (o *orderer) place(it *item) {
	if it.progress != unplaced {
		return
	}
	it.progress = placing
	switch {
	case it.system != "":
		o.reachSystem(it.system, it.header)
		maps.Copy(o.original, o.system.closures[it.header])
	case it.include != nil && it.include.scope.rank < o.scope.rank:
		o.reachOwn(it.include.scope)
		maps.Copy(o.original, it.include.scope.original)
	case it.include != nil && (it.include.scope != o.scope || it.include == o.file):
		it.include = nil // it closed a cycle
	case it.symbol != nil && !it.defines:
		o.printDeclaration(it)
	}
	for _, n := range it.needs {
		o.meet(n, it)
	}
	for _, header := range it.wants {
		o.addStandard(header)
	}
	if it.text != "" {
		o.declared[it.symbol] = true
	}
	for _, r := range it.tags {
		o.declared[r] = true
	}
	it.progress, o.placed = placed, append(o.placed, it)
}

// printDeclaration leaves out a declaration that cannot be written here; whoever needs one gets their own.
func (o *orderer) printDeclaration(it *item) {
	definer := o.definers[it.symbol]
	// A macro that became a function may call the one that needs it.
	recursive := definer != nil && definer.home == o.scope && definer.progress == placing
	if !isDeclarable(need{symbol: it.symbol}) ||
		!o.header && !recursive && o.required(need{symbol: it.symbol}) != nil && !o.isAvailable(it.symbol) {
		return
	}
	if _, variable := it.symbol.(*ir.Var); variable && definer != nil && definer.progress == placed &&
		!ir.LinkageOrNone(it.symbol).External {
		return
	}
	o.print(it, o.isAvailable)
	if slices.ContainsFunc(it.needs, func(n need) bool { return o.required(n) != nil && !o.isAvailable(n.symbol) }) {
		it.text, it.uses = "", uses{}
	}
}

func (o *orderer) isAvailable(s ir.Symbol) bool {
	definer := o.definers[s]
	return definer == nil || definer.home == o.scope && definer.progress != placing ||
		definer.home.header && definer.home.rank < o.scope.rank
}

func (o *orderer) isDeclared(s ir.Symbol) bool {
	for reached := range o.reach {
		if reached.declared[s] {
			o.declared[s] = true
			return true
		}
	}
	return false
}

func (o *orderer) meet(n need, it *item) {
	if n.symbol == it.symbol {
		return
	}
	if o.system.declares(n.symbol) {
		headers := o.system.headersFor(n)
		if slices.ContainsFunc(headers, func(h *source.File) bool { return o.headers[h] }) {
			return
		}
		_, record := n.symbol.(*ir.Record)
		if root := o.system.rootFor(headers); root != nil && (!record || n.complete || isAnonymous(n.symbol)) {
			o.addSystem(o.system.Spellings[root], root)
			return
		}
	}
	needed := o.required(n)
	switch {
	case needed == nil:
	case needed.home != o.scope:
		o.addInclude(needed.home)
	case !isDeclarable(n) || needed.floats():
		o.place(needed)
	}
	if isDeclarable(n) && !o.declared[n.symbol] && !o.isDeclared(n.symbol) {
		o.place(&item{
			symbol: n.symbol, origin: o.scope, home: o.scope,
			comments: ir.Comments{BlankBefore: it.comments.BlankBefore},
		})
	}
}

func (o *orderer) reachOwn(s *scope) {
	if !o.reach[s] {
		maps.Copy(o.reach, s.reach)
		maps.Copy(o.headers, s.headers)
		maps.Copy(o.spelled, s.spelled)
	}
}

func (o *orderer) reachSystem(name string, header *source.File) {
	o.spelled[name] = true
	maps.Copy(o.headers, o.system.closures[header])
}

func (o *orderer) addInclude(s *scope) {
	if !o.reach[s] {
		o.reachOwn(s)
		o.added = append(o.added, &item{include: s.file})
	}
}

func (o *orderer) addSystem(name string, header *source.File) {
	o.reachSystem(name, header)
	o.added = append(o.added, &item{system: name})
}

func (o *orderer) addStandard(name string) {
	if name == sizeAndNull {
		if slices.ContainsFunc(givesSizeAndNull, func(h string) bool { return o.spelled[h] }) {
			return
		}
		name = stddef
	}
	if !o.spelled[name] {
		o.addSystem(name, nil)
	}
}
