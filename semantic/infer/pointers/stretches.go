package pointers

import (
	"xlate/semantic/analysis/pointsto"
	"xlate/semantic/ir"
	"xlate/support/source"
)

// stretch is a run of statements during which nothing but one raw variable touches the record that it points to, or
// nothing writes that. A reference can then stand for the variable, at the cost of one unsafe operation.
type stretch struct {
	variable    *ir.Var
	holder      ir.Expr // if set, the pointer lies here, in the object of the variable
	first, last ir.Stmt
	mutable     bool
	extended    bool
}

// minUses is the number of accesses that make a stretch worth its line.
const minUses = 3

// unit is a simple statement, or the head of a compound one.
type unit struct {
	nodes   []ir.Node
	touches []pointsto.Touch
	events  []event
}

// usage is what some units mean for one variable.
type usage struct {
	uses     int
	writes   bool
	blocked  bool          // the variable is used in a way that a reference does not allow
	assigned bool          // or its object may be freed
	others   pointsto.Mode // what is done to its object by other ways
}

func (u usage) and(v usage) usage {
	return usage{u.uses + v.uses, u.writes || v.writes, u.blocked || v.blocked, u.assigned ||
		v.assigned, u.others | v.others}
}

func (u usage) isExclusive() bool {
	return !u.blocked && !u.assigned && u.others&pointsto.Writes == 0 && (!u.writes || u.others == 0)
}

type stretchFinder struct {
	*model
	*body
	units  []unit
	extent map[ir.Stmt]span // in units

	variable *ir.Var
	holder   ir.Expr
	extended bool
	usages   []usage
}

func (m *model) findStretches(b *body) {
	counts := map[*ir.Var]int{}
	var variables []*ir.Var
	for _, e := range b.events {
		p := e.target()
		if p == nil || p.root == nil || len(p.steps) < 2 || p.steps[0].through == nil || p.steps[0].slot().isSafe() {
			continue
		}
		counts[p.root]++
		if counts[p.root] == minUses && m.mayBeBorrowed(p.root) {
			variables = append(variables, p.root)
		}
	}
	holders := m.busyHolders(b)
	if len(variables)+len(holders) == 0 || b.jumpsBack {
		return
	}
	finder := stretchFinder{model: m, body: b, extent: map[ir.Stmt]span{}}
	finder.split(b.Body)
	for _, v := range variables {
		ref := ir.Ref(v.Pos, v)
		if hazards := m.aliases.HazardsOf(ref); !hazards.AreConcurrent() && !m.aliases.MayBeShort(ref) {
			finder.variable, finder.extended = v, !m.aliases.IsWhole(ref)
			finder.assess(hazards)
			finder.search(b.Body.Stmts, false)
		}
	}
	for _, holder := range holders {
		if hazards := m.aliases.HazardsOf(holder); !hazards.AreConcurrent() && !m.aliases.MayBeShort(holder) {
			finder.variable, finder.holder, finder.extended = holdingVar(holder), holder, !m.aliases.IsWhole(holder)
			finder.assessHeld(hazards)
			finder.search(b.Body.Stmts, false)
		}
	}
}

// pointer gives what the stretch borrows through.
func (s *stretch) pointer(pos source.Pos) ir.Expr {
	if s.holder != nil {
		return ir.Rewriter{Expr: func(e ir.Expr) ir.Expr {
			e.Info().Pos = pos
			return e
		}}.Rewrite(ir.Clone(s.holder))
	}
	return ir.Ref(pos, s.variable)
}

func (m *model) mayBeBorrowed(v *ir.Var) bool {
	return m.isPlainLocal(v) && leadsToRecord(v.Type)
}

func (m *model) isPlainLocal(v *ir.Var) bool {
	return !ir.IsStatic(v) && !v.AddressTaken && m.cursors[v] == nil && !m.isBaseOfCursor(v)
}

func leadsToRecord(t ir.Type) bool {
	if !ir.IsDataPointer(t) || unfit(t) != "" {
		return false
	}
	record := ir.RecordOf(ir.Elem(t))
	return record != nil && record.Natural && !record.System
}

func (m *model) isBaseOfCursor(v *ir.Var) bool {
	if m.cursorRoots == nil {
		m.cursorRoots = map[*ir.Var]bool{}
		for _, c := range m.cursors {
			m.cursorRoots[rootOf(c.base)] = m.cursorRoots[rootOf(c.base)] || c.form == held
		}
	}
	return m.cursorRoots[v]
}

// heads gives the parts of a statement that are no statements.
func heads(s ir.Stmt) (nodes []ir.Node) {
	switch x := s.(type) {
	case *ir.Declare:
		if !ir.IsStatic(x.Var) {
			return []ir.Node{s}
		}
	case *ir.Return, *ir.Print:
		return []ir.Node{s}
	default:
		ir.Children(s, func(child ir.Node) {
			if _, ok := child.(ir.Expr); ok {
				nodes = append(nodes, child)
			}
		})
	}
	return nodes
}

// blocksOf gives the blocks directly below a statement.
func blocksOf(s ir.Stmt) []*ir.Block {
	if _, body := ir.LoopOf(s); body != nil {
		return []*ir.Block{body}
	}
	return ir.BranchesOf(s)
}

func (f *stretchFinder) split(s ir.Stmt) {
	start := len(f.units)
	own := unit{nodes: heads(s)}
	for _, n := range own.nodes {
		f.aliases.Touches(n, func(t pointsto.Touch) { own.touches = append(own.touches, t) })
		if whole, simple := f.spans[n]; simple && !ir.IsNode[*ir.Assign](n) && !ir.IsNode[*ir.Declare](n) &&
			!ir.IsNode[*ir.Return](n) {
			own.events = append(own.events, f.events[whole.from:whole.to]...)
			continue
		}
		ir.Walk(n, func(n ir.Node) bool {
			part := f.spans[n]
			own.events = append(own.events, f.events[part.from:part.to]...)
			return true
		})
	}
	f.units = append(f.units, own)
	for _, block := range blocksOf(s) {
		for _, inner := range block.Stmts {
			f.split(inner)
		}
	}
	f.extent[s] = span{start, len(f.units)}
}

func (f *stretchFinder) assess(hazards *pointsto.Hazards) {
	f.usages = make([]usage, len(f.units))
	for i, own := range f.units {
		u := &f.usages[i]
		for _, t := range own.touches {
			mode := t.Mode
			if t.Base == f.variable && f.cursors[t.Base] == nil {
				u.writes = u.writes || mode&pointsto.Writes != 0
			} else {
				mode = hazards.Of(t)
				u.others |= mode
			}
			u.assigned = u.assigned || mode&pointsto.Frees != 0
		}
		for _, e := range own.events {
			if p := e.target(); p != nil && p.root == f.variable {
				f.assessEvent(e, p, u)
			}
		}
	}
}

func (f *stretchFinder) assessEvent(e event, p *place, u *usage) {
	if len(p.steps) == 0 {
		u.assigned = true
		return
	}
	end := 1
	for end < len(p.steps) && p.steps[end].through == nil {
		end++
	}
	u.uses++
	if len(p.steps[0].terms) > 0 || p.prefix(end).overhangs(f.extended) || p.broken && end == len(p.steps) {
		u.blocked = true
		return
	}
	if end < len(p.steps) {
		return // it reads a pointer in the record
	}
	if e.flow == nil {
		u.writes = u.writes || e.action != reads
		return
	}
	to := e.flow.destination()
	switch {
	case e.flow.call == nil || e.flow.outlivesCall() && !to.isSafe(), to.assertion != nil:
		u.blocked = true
	case to.isSafe():
		u.writes = u.writes || to.has(writes)
	default:
		u.uses--
		u.writes = u.writes || e.flow.demands()&writes != 0
		u.blocked = u.blocked || e.flow.onCarrier(e.flow.demands())&(indexed|backs) != 0
	}
}

func (f *stretchFinder) usageOf(s ir.Stmt) (total usage) {
	for _, u := range f.usages[f.extent[s].from:f.extent[s].to] {
		total = total.and(u)
	}
	return total
}

// search finds the stretches in a list and below it. valid says that the variable is known to point to an object.
func (f *stretchFinder) search(list []ir.Stmt, valid bool) {
	for i := 0; i < len(list); i++ {
		own := f.usageOf(list[i])
		starts := valid && !own.assigned || f.startsWithAccess(list[i])
		if own.uses > 0 && own.isExclusive() && starts {
			total, last, sum := own, i, own
			for next := i + 1; next < len(list); next++ {
				sum = sum.and(f.usageOf(list[next]))
				if !sum.isExclusive() {
					break
				}
				if sum.uses > total.uses {
					total, last = sum, next
				}
			}
			if _, loop := ir.LoopOf(list[i]); total.uses >= minUses || loop != nil && total.uses >= minUses-1 {
				f.stretches[list[i]] = append(f.stretches[list[i]],
					&stretch{f.variable, f.holder, list[i], list[last], total.writes, f.extended})
			}
			i, valid = last, true
			continue
		}
		head := f.usages[f.extent[list[i]].from]
		_, loop := ir.LoopOf(list[i])
		inside := !head.assigned && (f.startsWithAccess(list[i]) || valid && (loop == nil || !own.assigned))
		if own.uses >= minUses {
			for _, block := range blocksOf(list[i]) {
				f.search(block.Stmts, inside)
			}
		}
		valid = starts && !own.assigned
	}
}

func (f *stretchFinder) isPointer(e ir.Expr) bool {
	if f.holder != nil {
		return sameHolder(e, f.holder)
	}
	return ir.RefersTo(e, f.variable)
}

// startsWithAccess tells whether s is certain to go through the variable before it does anything that could stop it.
func (f *stretchFinder) startsWithAccess(s ir.Stmt) bool {
	nodes := heads(s)
	if len(nodes) == 0 {
		_, loop := ir.LoopOf(s)
		block, _ := s.(*ir.Block)
		if block == nil {
			block = loop
		}
		return block != nil && len(ir.Code(block.Stmts)) > 0 && f.startsWithAccess(ir.Code(block.Stmts)[0])
	}
	found, stopped := false, false
	var visit func(n ir.Node)
	visit = func(n ir.Node) {
		switch x := n.(type) {
		case *ir.SizeOf:
		case *ir.BlockExpr:
			stopped = true
		case *ir.Conditional:
			visit(x.Cond)
			stopped = stopped || ir.HasEffects(x)
		case *ir.AddressOf, *ir.Decay:
			for _, operand := range ir.AddressSlots(nil, ir.PlaceOf(n)) {
				visit(*operand)
			}
		case *ir.Binary:
			visit(x.X)
			if !x.Op.IsLogical() {
				visit(x.Y)
			}
			stopped = stopped || x.Op.IsLogical() && ir.HasEffects(x.Y)
		case *ir.Assign:
			visit(x.Value)
			visit(x.Target)
		case *ir.Call:
			ir.Children(n, visit)
			for i, arg := range x.Args {
				callee := f.bodies[x.Callee()]
				found = found || !stopped && callee != nil && f.isPointer(withoutAgreeingCasts(arg)) &&
					f.paramMeets(callee, i, dereferenced) && f.slotOf(callee.Params[i]).needs&observed == 0
			}
			stopped = stopped || f.mayStop(x.Callee())
		default:
			ir.Children(n, visit)
			if e, ok := n.(ir.Expr); ok && !stopped && f.isPointer(firstOperand(e)) {
				found = true
			}
		}
	}
	for _, n := range nodes {
		visit(n)
	}
	return found
}
