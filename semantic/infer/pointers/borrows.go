package pointers

import (
	"slices"

	"xlate/semantic/analysis/dataflow"
	"xlate/semantic/ir"
	"xlate/support/source"
)

// borrowChecker repeats rustc's check of one function, or a stricter one. A region is what holds borrows: a variable,
// the arguments or the result of a call, or the function's own result. A loan lasts while a region that it has flowed
// into is live, wherever in the function it flows there.
type borrowChecker struct {
	*model
	*body
	regions   map[*ir.Var]int // also the owners, whose liveness tells which moves are their last use
	variables []*ir.Var       // by region, or nil
	feeds     [][]int
	universal dataflow.Bits
	before    map[int]dataflow.Bits // the regions that are live before the first event of each node
	after     []dataflow.Bits       // and after each event; nil where control never comes
	loans     []*loan
	promoted  []*slot
	issued    map[int][]int // the loans of each event
}

const resultRegion = 0

type loan struct {
	flow    *flow // nil for a static that a callee is handed
	home    *home
	place   *place
	mutable bool
	region  int
	reach   dataflow.Bits
}

func (m *model) newBorrowChecker(b *body) *borrowChecker {
	c := &borrowChecker{
		model: m, body: b, regions: map[*ir.Var]int{}, variables: []*ir.Var{resultRegion: nil, viewRegion: nil},
		before: map[int]dataflow.Bits{},
		after:  make([]dataflow.Bits, len(b.events)), issued: map[int][]int{},
	}
	for _, param := range b.Params {
		c.follow(param)
	}
	for _, e := range b.events {
		if e.action == assigns && len(e.place.steps) == 0 {
			c.follow(e.place.root)
		}
	}
	for _, site := range b.calls {
		site.region = len(c.variables)
		c.variables = append(c.variables, nil, nil)
	}
	c.feeds, c.universal = make([][]int, len(c.variables)), dataflow.NewBits(len(c.variables))
	c.universal.Add(resultRegion)
	for _, param := range b.Params {
		if region, ok := c.regions[param]; ok && c.isBorrower(param) {
			c.universal.Add(region)
		}
	}
	c.connectViews()
	c.findLiveness()
	return c
}

func (c *borrowChecker) follow(v *ir.Var) {
	if _, known := c.regions[v]; known || v == nil || ir.IsStatic(v) || ir.IsArithmetic(v.Type) {
		return
	}
	if s := c.bySymbol[v].root(); s.isSafe() && s.role != stored ||
		ir.RecordOf(v.Type) != nil && c.holdsOwner(v.Type) ||
		c.isView(v) {
		c.regions[v], c.variables = len(c.variables), append(c.variables, v)
	}
}

func (c *borrowChecker) isBorrower(v *ir.Var) bool {
	s := c.bySymbol[v].root()
	return s.borrows() && s.role != stored
}

func (e event) target() *place {
	if e.flow != nil {
		return e.flow.place
	}
	return e.place
}

// arms holds the states of the conditionals that are open inside one node.
type arms []dataflow.Bits

// pass takes a state across an event, which may part or join arms. Going backward, opening is joins.
func (a *arms) pass(e event, state dataflow.Bits, opening action) {
	switch last := len(*a) - 1; {
	case e.action < forks:
	case e.action == opening:
		*a = append(*a, state.Copy())
	case e.action == alternates:
		other := state.Copy()
		copy(state, (*a)[last])
		(*a)[last] = other
	default:
		state.Union((*a)[last])
		*a = (*a)[:last]
	}
}

func (c *borrowChecker) findLiveness() {
	var open arms
	back := func(e event, live dataflow.Bits) {
		open.pass(e, live, joins)
		switch p := e.target(); {
		case e.action == opensCall:
			live.Remove(e.call.region)
			live.Remove(e.call.region + 1)
		case e.action == runsCall:
			live.Add(e.call.region)
			live.Add(e.call.region + 1)
		case p == nil:
		case p.call != nil:
			live.Add(p.call.region + 1)
		default:
			if region, ok := c.regions[p.root]; ok && e.action == assigns && len(p.steps) == 0 {
				live.Remove(region)
			} else if ok {
				live.Add(region)
			}
		}
	}
	dataflow.Solve(c.structure, dataflow.Problem[dataflow.Bits]{
		Backward: true, Start: dataflow.NewBits(len(c.variables)), Join: dataflow.Bits.Union, Copy: dataflow.Bits.Copy,
		Transfer: func(n ir.Node, live dataflow.Bits) dataflow.Bits {
			for own, i := c.spans[n], c.spans[n].to-1; i >= own.from; i-- {
				back(c.events[i], live)
			}
			return live
		},
	}).Each(func(n ir.Node, live dataflow.Bits) {
		own, has := c.spans[n]
		if !has {
			return
		}
		live = live.Copy()
		for i := own.to - 1; i >= own.from; i-- {
			c.after[i] = live.Copy()
			back(c.events[i], live)
		}
		c.before[own.from] = live
	})
}

// isLastUse tells whether the variable that an event starts from is dead after it.
func (c *borrowChecker) isLastUse(at int) bool {
	region, followed := c.regions[c.events[at].target().root]
	return followed && c.after[at] != nil && !c.after[at].Has(region)
}

// destinationOf gives the region that a flow goes into, or -1 if it can hold no loan.
func (c *borrowChecker) destinationOf(f *flow) int {
	to := f.destination()
	switch {
	case to.borrows() && to.has(scoped):
		return viewRegion
	case f.call != nil && to.isSafe() && f.call.lendsFrom(f.argument):
		return f.call.region + 1
	case f.call != nil:
		return f.call.region
	case !to.borrows() || to.role == stored:
		return -1
	case to.role == result:
		return resultRegion
	}
	return c.regions[to.symbol.(*ir.Var)]
}

// lendsFrom tells whether the result may borrow from an argument.
func (c *call) lendsFrom(argument int) bool {
	if c.callee != nil && c.native == nil {
		return c.callee.lenders[c.callee.Params[argument]]
	}
	return c.native != nil && c.native.returnsFirst && argument == 0
}

// reach gives the part of a flow's place that the target sees accessed, whether it is written, and whether the flow
// keeps a loan on it.
func (f *flow) reach() (visible *place, written, lasting bool) {
	to := f.destination()
	switch {
	case f.moves() || f.use == isResized:
		visible, _ = f.holder().seen()
		return visible, true, false
	case f.use == isTested && f.source() != nil:
		visible, _ = f.holder().seen()
		return visible, false, false
	}
	visible, whole := f.place.seen()
	if f.consumes && len(visible.steps) == 0 && whole {
		rest, _ := (&place{steps: f.place.steps[1:]}).seen()
		visible = f.place.prefix(1 + len(rest.steps))
	}
	written = to.isSafe() && to.has(writes) || !to.isSafe() && f.demands()&writes != 0
	// The target counts a write through a raw pointer, and a borrow that could write, against the pointer's holder.
	borrowsThrough := !f.place.carrier().isSafe() && (f.form == object || f.form == array || to.isSafe() && written)
	return visible, written && whole || !whole && borrowsThrough, whole && f.use == isStored
}

// mayConsume tells whether the target can give up the variable that a flow starts from, rather than borrow it.
func (c *borrowChecker) mayConsume(f *flow) bool {
	steps, to := f.place.steps, f.destination()
	if len(steps) == 0 || steps[0].through == nil {
		return false
	}
	if f.moves() {
		return len(steps) == 1
	}
	first := steps[0].slot()
	return first.borrows() && first.isOpaque() && to.borrows() && !f.lent &&
		(len(steps) > 1 || len(f.terms) > 0 || !to.isOptional() ||
			to.has(writes) && to.has(indexed) == first.has(indexed))
}

func (c *borrowChecker) issueLoans() {
	for at, e := range c.events {
		if c.after[at] == nil {
			continue
		}
		if e.action == runsCall && e.call.callee != nil {
			for _, h := range e.call.callee.threaded {
				if e.call.callee.lenders[h.Var] {
					c.issue(at, &loan{
						home: h, place: &place{root: h.Var}, mutable: h.writers[e.call.callee],
						region: e.call.region + 1,
					})
				}
			}
		}
		if f := e.flow; f != nil && f.place != nil {
			f.consumes = c.mayConsume(f) && c.isLastUse(at)
			c.issueFor(f, at)
		}
	}
}

func (c *borrowChecker) issueFor(f *flow, at int) {
	if f.use != isStored || f.moves() {
		return
	}
	region, p := c.destinationOf(f), f.place
	if region < 0 {
		return
	}
	if visible, written, lasting := f.reach(); lasting && p.root != nil && !c.isReadOnly(p) {
		c.issue(at, &loan{flow: f, place: visible, mutable: written, region: region})
	}
	borrower := p.borrower()
	if borrower.isSafe() && borrower.has(scoped) {
		c.feeds[viewRegion] = append(c.feeds[viewRegion], region)
	}
	if !borrower.isSafe() || borrower.has(forever) {
		return
	}
	if p.call != nil {
		c.feeds[p.call.region+1] = append(c.feeds[p.call.region+1], region)
	} else if from, ok := c.regions[p.root]; ok {
		c.feeds[from] = append(c.feeds[from], region)
	}
}

func (c *borrowChecker) issue(at int, l *loan) {
	c.issued[at], c.loans = append(c.issued[at], len(c.loans)), append(c.loans, l)
}

func (c *borrowChecker) reachOf(region int) dataflow.Bits {
	reach := dataflow.NewBits(len(c.variables))
	reach.Add(region)
	for pending := []int{region}; len(pending) > 0; pending = pending[1:] {
		for _, next := range c.feeds[pending[0]] {
			if !reach.Has(next) {
				reach.Add(next)
				pending = append(pending, next)
			}
		}
	}
	return reach
}

func (c *borrowChecker) lendToResult(v *ir.Var) {
	if !c.lenders[v] {
		c.lenders[v], c.changed = true, true
	}
}

// checkLifetimes makes sure that nothing borrowed outlives what it borrows from.
func (c *borrowChecker) checkLifetimes() {
	c.spreadCallersLifetime()
	for _, param := range c.Params {
		own, ok := c.regions[param]
		if !ok || !c.isBorrower(param) {
			continue
		}
		for region := range c.reachOf(own).All {
			if region == resultRegion {
				c.lendToResult(param)
			} else if region != own && region != viewRegion && c.universal.Has(region) {
				c.demote(c.slotOf(c.variables[region]),
					because(param.Pos, "it is given what another parameter points to"))
			}
		}
	}
	for _, l := range c.loans {
		l.reach = c.reachOf(l.region)
		root := l.place.root
		if l.place.borrower() != nil {
			continue
		}
		for region := range l.reach.All {
			v := c.variables[region]
			switch {
			case region == resultRegion && ir.IsStatic(root) && c.Func != c.program.Main:
				c.lendToResult(root)
			case c.universal.Has(region), v != nil && !ir.IsStatic(root) && !c.scopes[v].isWithin(c.scopes[root]):
				c.reject(l, nil, l.pos(), "it may outlive "+root.Name+", which it points into")
			}
		}
	}
}

func (c *borrowChecker) noteBorrowed() {
	c.borrowed = map[*ir.Var][]mention{}
	for _, l := range c.loans {
		lent := mention{root: l.place.root, exclusive: l.mutable}
		for region := range l.reach.All {
			if v := c.variables[region]; v != nil && v != lent.root && !slices.Contains(c.borrowed[v], lent) {
				c.borrowed[v] = append(c.borrowed[v], lent)
			}
		}
	}
}

func (l *loan) pos() source.Pos {
	if l.flow == nil {
		return l.home.Pos
	}
	return l.flow.pos()
}

func (c *borrowChecker) isLive(l *loan, live dataflow.Bits) bool {
	return intersects(l.reach, live) || intersects(l.reach, c.universal)
}

func (c *borrowChecker) checkBorrows() {
	c.issueLoans()
	c.checkLifetimes()
	c.noteBorrowed()
	step := func(n ir.Node, open dataflow.Bits, checks bool) dataflow.Bits {
		own, has := c.spans[n]
		if !has {
			return open
		}
		for i := range open.All {
			if !c.isLive(c.loans[i], c.before[own.from]) {
				open.Remove(i)
			}
		}
		var choices arms
		for at := own.from; at < own.to; at++ {
			choices.pass(c.events[at], open, forks)
			if checks {
				c.checkEvent(at, open)
			}
			for _, i := range c.issued[at] {
				open.Add(i)
			}
			if e := c.events[at]; e.action == assigns && len(e.place.steps) == 0 && c.isBorrower(e.place.root) {
				for i := range open.All {
					if c.loans[i].place.root == e.place.root {
						open.Remove(i)
					}
				}
			}
		}
		return open
	}
	dataflow.Solve(c.structure, dataflow.Problem[dataflow.Bits]{
		Start: dataflow.NewBits(len(c.loans)), Join: dataflow.Bits.Union, Copy: dataflow.Bits.Copy,
		Transfer: func(n ir.Node, open dataflow.Bits) dataflow.Bits { return step(n, open, false) },
	}).Each(func(n ir.Node, open dataflow.Bits) {
		if _, has := c.spans[n]; has {
			step(n, open.Copy(), true)
		}
	})
}

// touch gives what the target sees an event access.
func (m *model) touch(e event) (visible *place, written bool) {
	switch {
	case e.target() == nil:
		return nil, false
	case e.flow != nil:
		visible, written, _ = e.flow.reach()
		return visible, written
	}
	visible, whole := e.place.seen()
	return visible, e.action != reads || whole && m.movesWhole(e)
}

// movesWhole tells whether an event copies a record that holds owners.
func (m *model) movesWhole(e event) bool {
	return e.action == reads && !ir.IsScalar(e.place.t) && m.holdsOwner(e.place.t)
}

func (c *borrowChecker) checkEvent(at int, open dataflow.Bits) {
	e := c.events[at]
	check := func(accessed *place, written bool) {
		for i := range open.All {
			l := c.loans[i]
			if !accessed.overlaps(l.place) || !written && !l.mutable || c.isExcused(e, l) {
				continue
			}
			if c.isLive(l, c.after[at]) || l.region == viewRegion || // its view may be under construction
				e.action == runsCall && (l.reach.Has(e.call.region) || l.reach.Has(e.call.region+1)) {
				c.reject(l, &e, l.pos(), "what it points to is used in another way while it is still needed")
			}
		}
	}
	if e.action == runsCall && e.call.callee != nil {
		for _, h := range slices.Clone(e.call.callee.threaded) { // a conflict takes its static off the list
			check(&place{root: h.Var}, h.writers[e.call.callee])
		}
	}
	if accessed, written := c.touch(e); accessed != nil {
		check(accessed, written)
	}
}

func (c *borrowChecker) isExcused(e event, l *loan) bool {
	if e.action == assigns && len(e.place.steps) == 0 && len(l.place.steps) > 0 && c.isBorrower(e.place.root) {
		return true // the variable points elsewhere, and the loan stays good
	}
	if l.flow == nil || l.flow.call == nil {
		return false
	}
	site, f := l.flow.call, e.flow
	if !l.flow.destination().isSafe() && l.flow.place.carrier() == nil {
		// The raw address of a variable is no borrow, but must not be passed beside one.
		return f == nil && e.action != runsCall || f != nil && !f.destination().isSafe()
	}
	if f == nil || f.call != site {
		return false
	}
	if site.isNative() && (site.native.sharesArray() || site.native.isSingle()) {
		return true // it takes one borrow at a time
	}
	// A raw pointer among the arguments is a plain value, and is computed ahead.
	return !f.destination().isSafe() && f.place.carrier() != nil && !f.place.carrier().isSafe() &&
		!slices.ContainsFunc(site.flows, func(other *flow) bool { return other != f && other.argument == f.argument })
}

// reject undoes a loan that cannot stand. The event, if there is one, conflicts with it.
func (c *borrowChecker) reject(l *loan, e *event, pos source.Pos, reason string) {
	cause := because(pos, reason)
	if l.flow == nil || e != nil && e.action == runsCall {
		c.open(c.homeOf(l.place.root), cause)
		return
	}
	to, source := l.flow.destination(), l.flow.source()
	switch {
	case to.isSafe() && isOwner(source) && len(l.flow.terms) == 0 && (l.flow.call == nil || to.has(scoped)) &&
		to.own&owns == 0:
		to.own, c.changed = to.own|owns, true // it may take over what it cannot borrow
		c.promoted = append(c.promoted, to)
	case slices.Contains(c.promoted, to):
	case to.isSafe():
		c.demote(to, cause)
	case e != nil && e.flow != nil && e.flow.destination().isSafe():
		c.demote(e.flow.destination(), cause)
	default:
		c.lose(l.flow, cause)
	}
}
