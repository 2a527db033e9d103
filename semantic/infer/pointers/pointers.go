// Package pointers proves pointers into references, slices and owners. docs/safety.md says what each kind claims.
//
// All the pointers that one declaration holds form a slot, and each value that goes into one is a flow. Every slot
// starts safe. Rounds of checks then make slots raw, each for a cause, until all that are left pass:
//
//   - kinds.go derives what each safe slot must be, and flows.go checks that its flows can give that.
//   - borrows.go and moves.go do the target's own check of each function, so that the output builds.
//   - lending.go proves, from the points-to analysis, where a raw pointer can be lent to a reference parameter.
//
// Where only the way in which a function is written stands against that, trials.go has it proved again in another form.
// stretches.go then finds where a raw pointer can be borrowed for a run of statements. The result either
// rewrites the program (apply.go) or makes it check each claim as it runs (claims.go).
//
// A target without kinds gets parameter modes from the same flows and the same proof of lending (modes.go).
package pointers

import (
	"slices"

	"xlate/semantic/analysis/callgraph"
	"xlate/semantic/analysis/cfg"
	"xlate/semantic/analysis/dataflow"
	"xlate/semantic/analysis/pointsto"
	"xlate/semantic/analysis/ranges"
	"xlate/semantic/infer"
	"xlate/semantic/ir"
	"xlate/support/diag"
)

// Options holds what the user has said about the program.
type Options struct {
	Allocators     []Allocator
	Assertions     []Assertion
	AnyTypeAliases bool // as with -fno-strict-aliasing
	// Checked leaves the program C, and makes it check as it runs each claim that its kinds would rest on.
	Checked bool
	Report  *Report // is filled in, if set
}

type model struct {
	program *ir.Program
	graph   *callgraph.Graph
	aliases *pointsto.Analysis
	signs   *ranges.Signs
	diags   *diag.List

	slots       []*slot
	bySymbol    map[ir.Symbol]*slot
	flows       []*flow
	flowOf      map[ir.Expr]*flow
	ordered     []*body
	bodies      map[*ir.Func]*body
	statics     *body // the initialisers
	sites       map[*ir.Call]*call
	texts       map[*ir.PrintItem]*slot
	cursors     map[*ir.Var]*cursor
	sums        map[*ir.Assign]ir.Expr
	cursorRoots map[*ir.Var]bool
	onLoan      map[*ir.Var]bool // the variables that a loan may keep even from being measured by name
	movedFrom   map[ir.Expr]bool
	dropped     map[*ir.Call]bool // its result is not used
	homes       map[*ir.Var]*home
	allHomes    []*home
	exposed     map[*ir.Var]*Cause // the locals that raw pointers may reach
	spilled     map[*ir.Record]bool
	views       map[*ir.Record]*slot // nil if no pointer is scoped
	wrappers    map[*ir.Func]*wrapper
	stopping    map[*ir.Func]bool
	counters    map[string]*ir.Func
	relinking   map[*body]bool
	emptied     map[ir.Expr]bool // the records that are moved out of a place which outlasts that

	exports      []export
	families     []*family
	familyByType map[*ir.Signature]*family
	comparators  map[*ir.Func]bool // the functions that only qsort calls

	doomed  []doom
	demoted []*slot
	live    []*flow    // those that may still involve a safe slot
	ends    []liveFlow // room for dropRawFlows
	changed bool
	shaped  bool // checkShapes has once found nothing to change

	stretches map[ir.Stmt][]*stretch // by their first statement
}

// Run gives kinds to the pointers of a lowered program, unless that has parts which it cannot see. It reports wrong
// options to diags, and leaves the facts stale.
func Run(p *ir.Program, options Options, workers int, diags *diag.List) {
	if !p.IsClosed() {
		return
	}
	m := prove(p, options, diags)
	if options.Report != nil {
		*options.Report = m.report()
	}
	m.settleExports()
	switch {
	case diags.HasErrors():
	case options.Checked:
		m.instrument()
	default:
		m.apply(workers)
	}
}

// prove first makes a few changes that keep the program valid C.
func prove(p *ir.Program, options Options, diags *diag.List) *model {
	passByAddress(p)
	if !options.Checked {
		p.Rewrite(nameClassifiers)
	}
	infer.Facts(p)
	exports := wrapExports(p)
	calls, uses := callsIn(p)
	typeParameters(p, calls, uses)
	comparators := typeComparators(calls, uses)
	for f := range p.Funcs {
		followCopies(f)
		narrow(f)
	}
	infer.Facts(p)
	solved := func() *model {
		m := newModel(p, options, diags)
		m.exports, m.comparators = exports, comparators
		m.collect()
		m.assert(options.Assertions)
		m.link()
		m.settleHomes()
		m.solve()
		return m
	}
	m := solved()
	if !diags.HasErrors() {
		m = m.retry(solved)
	}
	m.checkAssertions()
	for _, b := range m.ordered {
		m.rejoin(b)
		m.findStretches(b)
	}
	return m
}

// newModel needs the facts.
func newModel(p *ir.Program, options Options, diags *diag.List) *model {
	m := &model{
		program: p, graph: callgraph.New(p), signs: ranges.SignsOf(p), diags: diags,
		bySymbol: map[ir.Symbol]*slot{}, flowOf: map[ir.Expr]*flow{}, bodies: map[*ir.Func]*body{},
		sites: map[*ir.Call]*call{}, texts: map[*ir.PrintItem]*slot{}, cursors: map[*ir.Var]*cursor{},
		sums: map[*ir.Assign]ir.Expr{}, dropped: map[*ir.Call]bool{}, homes: map[*ir.Var]*home{},
		wrappers: map[*ir.Func]*wrapper{}, relinking: map[*body]bool{}, emptied: map[ir.Expr]bool{},
		counters:     map[string]*ir.Func{},
		familyByType: map[*ir.Signature]*family{},
		exposed:      map[*ir.Var]*Cause{}, spilled: map[*ir.Record]bool{}, stretches: map[ir.Stmt][]*stretch{},
	}
	m.aliases = pointsto.New(p, m.graph, pointsto.Options{
		Allocators: m.allocators(options.Allocators), AnyTypeAliases: options.AnyTypeAliases,
	})
	return m
}

func (m *model) collect() {
	m.statics = &body{}
	for f := range m.program.Funcs {
		b := &body{
			Func: f, code: f.Body, spans: map[ir.Node]span{}, scopes: map[*ir.Var]*scope{}, lenders: map[*ir.Var]bool{},
		}
		m.bodies[f], m.ordered = b, append(m.ordered, b)
	}
	m.findFamilies()
	for s := range m.program.Symbols {
		m.fixInterface(s)
		if v, ok := s.(*ir.Var); ok {
			m.initialiser(v, v.Init)
		}
	}
	for _, b := range m.ordered {
		m.collectBody(b)
	}
}

func (m *model) collectBody(b *body) {
	defer ir.Blame(b.Pos)
	c := collector{model: m, body: b, scope: &scope{}}
	jumpsBack := false
	ir.Walk(b.Body, func(n ir.Node) bool {
		if do, ok := n.(*ir.ExprStmt); ok && ir.IsNode[*ir.Call](do.X) {
			m.dropped[do.X.(*ir.Call)] = true
		}
		c.mayNest = c.mayNest || ir.IsNode[*ir.BlockExpr](n)
		jumpsBack = jumpsBack || ir.IsNode[*ir.Protect](n) || cfg.ReturnsTwice(n)
		return true
	})
	if !jumpsBack {
		m.findCursors(b.Func)
	}
	for _, param := range b.Params {
		b.scopes[param] = c.scope
	}
	c.statement(b.Body)
	if s := m.bySymbol[b.Func]; s != nil {
		s.function = b.Func
	}
	for v := range b.scopes {
		if s := m.bySymbol[v]; s != nil {
			s.function = b.Func
		}
	}
	if jumpsBack {
		b.jumpsBack = true
		m.abandon(b.events, b.Pos, "its function calls setjmp, or another that returns twice")
		for _, param := range b.Params {
			m.doomed = append(m.doomed, doom{root: param, pos: b.Pos, reason: "its function calls setjmp"})
		}
	}
}

// fixInterface keeps raw what code outside the program may see.
func (m *model) fixInterface(s ir.Symbol) {
	fix := func(symbol ir.Symbol, t ir.Type, reason string) {
		m.doomed = append(m.doomed, doom{slot: m.slotOf(symbol), inside: t, pos: s.Info().Pos, reason: reason})
	}
	switch x := s.(type) {
	case *ir.Record:
		for _, f := range x.Fields {
			m.slotOf(f) // one that nothing names needs its facts too
		}
		if x.Union || x.System || !x.Natural {
			reason := map[bool]string{true: "it lies in a union", false: "it lies in a record whose layout is fixed"}
			m.doomed = append(m.doomed, doom{inside: x, pos: x.Pos, reason: reason[x.Union]})
		}
	case *ir.Func:
		if x.Entry != nil {
			for _, param := range x.Entry.Params {
				fix(param, param.Type, x.Name+" is variadic, and C code may call it")
			}
			fix(x.Entry, x.Entry.Type.Result, x.Name+" is variadic, and C code may call it")
		}
		reason := m.whyFixed(x)
		if reason == "" && m.graph.AddressTaken(x) && ir.IsPointer(x.Type.Result) {
			fix(x, x.Type.Result, x.Name+" is called through a pointer")
		}
		if reason == "" {
			return
		}
		if argv := m.arguments(); x == m.program.Main && argv != nil {
			m.slotOf(argv).own |= indexed
			m.innerOf(m.slotOf(argv)).own |= indexed
			return
		}
		for _, param := range x.Type.Params {
			m.doomed = append(m.doomed, doom{inside: param.Type, pos: x.Pos, reason: reason})
		}
		for _, param := range x.Params {
			fix(param, param.Type, reason)
		}
		fix(x, x.Type.Result, reason)
	}
}

// whyFixed tells why f must keep C's signature, or gives "".
func (m *model) whyFixed(f *ir.Func) string {
	switch {
	case f.Body == nil:
		return "it is shared with " + f.Name + ", which the program does not define"
	case f.Exported:
		return f.Name + " is exported, so that its callers are unknown"
	case m.isMember(f) || m.comparators[f]:
		return ""
	case m.graph.AddressTaken(f):
		return f.Name + " is called through a pointer"
	case m.graph.HasUnseenCallers(f) || f.Type.Variadic:
		return f.Name + " is called by the system"
	}
	return ""
}

// link gives each slot its flows, once no more slots will be merged.
func (m *model) link() {
	for _, f := range m.flows {
		if to := f.destination(); to != nil {
			to.in = append(to.in, f)
		}
		if f.use == isFreed && f.source() != nil {
			f.source().freed = true
		}
		if f.place != nil && f.place.carrier() != nil {
			f.place.carrier().out = append(f.place.carrier().out, f)
		}
	}
	for _, b := range m.ordered {
		seen := map[*slot]bool{}
		for i, s := range b.slots {
			b.slots[i] = s.root()
		}
		b.slots = slices.DeleteFunc(b.slots, func(s *slot) bool {
			repeated := seen[s]
			seen[s] = true
			return repeated
		})
		m.noteAccesses(b)
	}
	m.noteAccesses(m.statics)
	m.deriveNeeds()
}

// round starts again when one of its checks has changed something, so each may trust those before it.
var round = []func(*model){
	(*model).checkShapes, (*model).deriveKinds, (*model).checkFlows, (*model).checkGivens, (*model).checkAccesses,
	(*model).checkHomes, (*model).checkOwners, (*model).checkViews,
	(*model).checkLending, (*model).checkBodies, (*model).checkProfit,
}

func (m *model) solve() {
	m.live = slices.Clone(m.flows)
	for i, f := range m.flows {
		f.number = i
		f.noteReader()
	}
	for _, b := range m.ordered {
		b.watched = make([]*event, len(b.events))
		for i := range b.events {
			b.watched[i] = &b.events[i]
		}
	}
	for {
		m.changed = false
		doomed := m.doomed
		m.doomed = nil
		for _, d := range doomed {
			cause := because(d.pos, d.reason)
			m.demote(d.slot, cause)
			if d.inside != nil {
				m.spill(d.inside, cause)
			}
			if d.root != nil {
				m.expose(d.root, cause)
			}
			m.cascade()
		}
		for _, check := range round {
			check(m)
			m.cascade()
			if m.changed {
				break
			}
			m.shaped = true
		}
		if !m.changed && len(m.doomed) == 0 {
			return
		}
	}
}

// checkBodies checks the borrows and moves of each function whose slots have changed.
func (m *model) checkBodies() {
	for _, b := range m.ordered {
		state := m.stateOf(b)
		if state == nil || slices.Equal(state, b.checked) {
			continue
		}
		b.checked = state
		if b.structure == nil {
			b.structure = cfg.Structural(b.Func)
		}
		checker := m.newBorrowChecker(b)
		checker.checkBorrows()
		checker.checkMoves()
	}
}

// stateOf describes all that the check of b depends on. It is nil if there is nothing to check.
func (m *model) stateOf(b *body) []int {
	state := []int{m.countViews(b)}
	matters := len(b.threaded) > 0 || state[0] > 0
	for _, s := range b.slots {
		if s.isSafe() {
			state, matters = append(state, int(s.facts)), true
		} else {
			state = append(state, -1)
		}
	}
	for _, site := range b.calls {
		for _, f := range site.flows {
			if f.lent {
				state = append(state, -2)
			}
		}
		if site.callee != nil {
			state = append(state, len(site.callee.lenders), len(site.callee.threaded))
		}
	}
	for _, h := range b.threaded {
		state = append(state, len(h.writers))
	}
	for v := range b.scopes {
		matters = matters || ir.RecordOf(v.Type) != nil && m.holdsOwner(v.Type)
	}
	if !matters {
		return nil
	}
	return state
}

func intersects(a, b dataflow.Bits) bool {
	for i, word := range a {
		if word&b[i] != 0 {
			return true
		}
	}
	return false
}
