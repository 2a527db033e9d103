package pointers

import (
	"xlate/semantic/analysis/cfg"
	"xlate/semantic/analysis/ranges"
	"xlate/semantic/ir"
	"xlate/semantic/strict"
	"xlate/support/source"
)

// use says what becomes of a pointer value.
type use uint8

const (
	isStored  use = iota // in a slot
	isLost               // in a way that we do not follow
	isPunned             // its memory is accessed on the spot, as another type
	isTested             // for null
	isOrdered            // it is compared with another, or subtracted
	isFreed
	isResized
)

// flow is one pointer value, and what is done with it.
type flow struct {
	function *body
	number   int // in model.flows
	expr     ir.Expr
	pointer
	place      *place // what it points to; nil for null and for an allocation
	allocation *allocation
	use        use
	to         *slot
	call       *call // of which it is an argument
	argument   int
	extent     ir.Expr // the number of elements that an assertion gives it, in nodes of its own
	narrows    bool    // it is known not to be null
	punWrites  bool
	counted    bool // it is compared with a pointer of the same base, so that only its count matters

	lent      bool // it comes from memory that raw pointers may reach
	consumes  bool // it is the last use of the variable that it starts from
	clamped   bool // it may point beyond the end, and is then never used
	provedFor fact // not zero once lending it is proved; it has writes if that holds for writing
}

func (f *flow) destination() *slot { return f.to.root() }

func (f *flow) pos() source.Pos { return f.expr.Position() }

// source gives the slot of which f is a copy, perhaps moved along its array; else nil.
func (f *flow) source() *slot {
	if f.place == nil || f.place.broken || f.form != held && f.form != called {
		return nil
	}
	return f.place.last().slot()
}

// outlivesCall tells whether the pointer, if it is raw where it goes, may be used once the statement is over.
func (f *flow) outlivesCall() bool {
	to := f.destination()
	return f.use == isLost || to != nil && (f.call == nil || to.role != parameter || to.needs&kept != 0)
}

func (f *flow) moves() bool {
	source := f.source()
	if !source.isSafe() || !source.has(owns) {
		return false
	}
	return f.use == isFreed || f.use == isStored && f.destination().isSafe() && f.destination().has(owns)
}

// action says what an event does.
type action uint8

const (
	reads     action = iota
	assigns          // to the place, whose old value is gone
	updates          // the place, in part or from its old value
	passes           // a flow
	opensCall        // before its arguments
	runsCall
	// The arms of a conditional stand between these.
	forks
	alternates
	joins
)

// event is one step of an expression that matters to borrows.
type event struct {
	action action
	place  *place
	flow   *flow
	call   *call
	expr   ir.Expr
}

// body holds the events of one function, in the order in which the target evaluates them.
type body struct {
	*ir.Func
	code   *ir.Block // the Body that this is about, while a trial stands in its place
	events []event
	spans  map[ir.Node]span // the events of each whole expression and simple statement
	scopes map[*ir.Var]*scope
	calls  []*call
	slots  []*slot // those that its events pass through

	watched []*event // see dropRawEvents

	lenders   map[*ir.Var]bool      // the parameters and statics that its result may borrow from
	borrowed  map[*ir.Var][]mention // what each variable may hold a loan on
	threaded  []*home
	checked   []int // the state of its slots when its borrows were last checked
	structure *cfg.Graph
	values    *ranges.Flow
	jumpsBack bool
	exchanged map[ir.Expr]bool // see findExchanges
	evidence  map[*ir.VarRef]evidence
	certain   *certainty
}

type span struct{ from, to int }

type scope struct{ outer *scope }

func (s *scope) isWithin(other *scope) bool {
	for ; s != nil; s = s.outer {
		if s == other {
			return true
		}
	}
	return false
}

// collector walks one function, or the initialisers of the statics.
type collector struct {
	*model
	*body
	scope   *scope
	mayNest bool // some expression has statements inside it
	blocks  int  // how many such have been seen
}

func (c *collector) emit(e event) {
	c.events = append(c.events, e)
	if e.flow != nil {
		e.place = e.flow.place
	}
	if e.place == nil {
		return
	}
	for _, s := range e.place.steps {
		if s.through != nil {
			c.body.slots = append(c.body.slots, s.through)
		}
	}
	if e.place.root != nil && ir.IsStatic(e.place.root) {
		c.homeOf(e.place.root).usedBy(c.Func)
	}
}

func (c *collector) statement(s ir.Stmt) {
	switch x := s.(type) {
	case *ir.Block:
		c.scope = &scope{c.scope}
		for _, inner := range x.Stmts {
			c.statement(inner)
		}
		c.scope = c.scope.outer
	case *ir.Declare:
		c.declare(x)
	case *ir.Return:
		value := c.ahead(x.Value)
		c.whole(x, func() { c.store(value, c.slotOf(c.Func)) })
	case *ir.Print:
		c.whole(x, func() { c.print(x) })
	case *ir.Protect:
		c.whole(x, func() { c.value(x.Buffer) })
		c.statement(x.Body)
	case *ir.Match:
		c.expression(x.Tag)
		for _, arm := range x.Arms {
			c.statement(arm.Body)
		}
	default:
		ir.Children(s, func(child ir.Node) {
			if e, ok := child.(ir.Expr); ok {
				c.expression(e)
			} else {
				c.statement(child.(ir.Stmt))
			}
		})
	}
}

func (c *collector) declare(x *ir.Declare) {
	if ir.IsStatic(x.Var) {
		c.initialiser(x.Var, x.Init)
		return
	}
	c.scopes[x.Var] = c.scope
	value := c.ahead(x.Init)
	c.whole(x, func() { c.assign(ir.Ref(x.Pos, x.Var), value) })
	if original := x.Var.Shadows; original != nil {
		c.flows[len(c.flows)-1].narrows = true
		tie(c.slotOf(x.Var), c.slotOf(original))
	}
}

func (m *model) initialiser(v *ir.Var, init ir.Expr) {
	c := collector{model: m, body: m.statics}
	m.homeOf(v).init = init
	c.store(init, m.slotOf(v))
}

// expression takes apart what the flow graph does, so that events stay in order with the statements inside it.
func (c *collector) expression(e ir.Expr) {
	if !c.hasBlocks(e) {
		c.whole(e, func() { c.value(e) })
		return
	}
	switch x := e.(type) {
	case *ir.Assign:
		if ir.IsArithmetic(x.T) {
			rest := *x
			rest.Value = c.ahead(x.Value)
			c.whole(e, func() { c.assignment(&rest) })
			return
		}
	case *ir.BlockExpr:
		if ir.IsVoid(x.T) || ir.IsArithmetic(x.T) {
			c.blockExpression(x, c.expression)
			return
		}
	case *ir.Conditional, *ir.Unary, *ir.Cast, *ir.Binary:
		plain := true
		ir.Children(e, func(child ir.Node) { plain = plain && ir.IsArithmetic(child.(ir.Expr).Type()) })
		if plain {
			ir.Children(e, func(child ir.Node) { c.expression(child.(ir.Expr)) })
			return
		}
	}
	c.whole(e, func() { c.value(e) })
}

func (c *collector) blockExpression(x *ir.BlockExpr, value func(ir.Expr)) {
	c.blocks++
	c.scope = &scope{c.scope}
	for _, s := range x.Body.Stmts {
		c.statement(s)
	}
	if x.Value != nil {
		value(x.Value)
	}
	c.scope = c.scope.outer
}

// whole records the events of a node of the flow graph. If statements stand inside it, they have no one place there.
func (c *collector) whole(n ir.Node, collect func()) {
	start, blocks := len(c.events), c.blocks
	collect()
	if c.blocks != blocks {
		c.abandon(c.events[start:], n.Position(), "statements stand inside an expression that uses it")
	}
	if len(c.events) > start {
		c.spans[n] = span{start, len(c.events)}
	}
}

// ahead collects a number that has statements inside it before the statement that stores it, and gives what is left.
func (c *collector) ahead(value ir.Expr) ir.Expr {
	if value == nil || !ir.IsArithmetic(value.Type()) || !c.hasBlocks(value) {
		return value
	}
	c.expression(value)
	return ir.ZeroOf(value.Position(), value.Type())
}

func (c *collector) hasBlocks(e ir.Expr) bool {
	return c.mayNest && ir.Contains(e, ir.IsNode[*ir.BlockExpr])
}

// value collects an expression whose pointers, if it has any, go nowhere that we follow.
func (c *collector) value(e ir.Expr) {
	if c.isPointerValue(e) {
		c.pass(e, flow{use: isLost})
		return
	}
	c.operands(e)
}

func (m *model) isPointerValue(e ir.Expr) bool {
	call, _ := e.(*ir.Call)
	return ir.IsDataPointer(e.Type()) && !ir.IsNode[*ir.Assign](e) && !m.dropped[call]
}

func (c *collector) operands(e ir.Expr) {
	switch x := e.(type) {
	case *ir.VarRef, *ir.Member, *ir.Index, *ir.Deref:
		c.access(reads, e)
	case *ir.Assign:
		c.assignment(x)
	case *ir.Call:
		c.call(x)
	case *ir.SizeOf:
	case *ir.AddressOf:
		if !ir.IsFunc(x.X.Type()) {
			c.value(e)
		}
	case *ir.Cast:
		if ir.IsBool(x.T) && ir.IsDataPointer(x.X.Type()) {
			c.pass(ir.WithoutPointerCasts(x.X), flow{use: isTested})
		} else {
			c.value(x.X)
		}
	case *ir.Binary:
		if ir.IsDataPointer(x.X.Type()) {
			c.comparison(x.X, x.Y)
		} else {
			c.value(x.X)
			c.value(x.Y)
		}
	case *ir.Distance:
		c.comparison(x.X, x.Y)
	case *ir.Conditional:
		c.choice(x, c.value)
	case *ir.InitList:
		c.store(x, nil)
	case *ir.BlockExpr:
		c.blockExpression(x, c.value)
	default:
		ir.Children(e, func(child ir.Node) { c.value(child.(ir.Expr)) })
	}
}

func (c *collector) choice(x *ir.Conditional, arm func(ir.Expr)) {
	c.value(x.Cond)
	c.emit(event{action: forks})
	arm(x.Then)
	c.emit(event{action: alternates})
	arm(x.Else)
	c.emit(event{action: joins})
}

func (c *collector) comparison(x, y ir.Expr) {
	switch {
	case ir.IsNullPointer(y):
		c.pass(ir.WithoutPointerCasts(x), flow{use: isTested})
	case ir.IsNullPointer(x):
		c.pass(ir.WithoutPointerCasts(y), flow{use: isTested})
	default:
		c.pass(x, flow{use: isOrdered})
		c.pass(y, flow{use: isOrdered})
		if a, b := c.decompose(x), c.decompose(y); shareBase(a, b) {
			c.flowOf[x].counted, c.flowOf[y].counted = true, true
		}
	}
}

// shareBase tells whether two pointers are counted from one element, so that their counts can stand for them.
func shareBase(a, b pointer) bool {
	return (a.form == held || a.form == array) && a.form == b.form && !a.reinterpreted && !b.reinterpreted &&
		ir.Equal(a.base, b.base) && !ir.HasEffects(a.base)
}

// store collects a value that goes into an object whose slot, if it has one, is to.
func (c *collector) store(value ir.Expr, to *slot) {
	switch x := value.(type) {
	case nil:
	case *ir.InitList:
		for _, elem := range x.Elems {
			if elem.Field != nil {
				to = c.slotOf(elem.Field)
			}
			c.store(elem.Value, to)
		}
	default:
		if to != nil && ir.IsDataPointer(value.Type()) {
			c.pass(value, flow{to: to})
		} else {
			c.value(value)
		}
	}
}

func (c *collector) assignment(x *ir.Assign) {
	switch {
	case x.Op == ir.OpNone:
		c.assign(x.Target, x.Value)
	case ir.IsDataPointer(x.T):
		c.assign(x.Target, c.steppedBy(x))
	default:
		c.value(x.Value)
		c.access(updates, x.Target)
	}
}

// steppedBy gives the value of `p += n` as a sum, which shares nodes with x.
func (m *model) steppedBy(x *ir.Assign) ir.Expr {
	if m.sums[x] == nil {
		m.sums[x] = &ir.Offset{ExprInfo: x.ExprInfo, Ptr: x.Target, Count: x.Value, Subtract: x.Op == ir.Sub}
	}
	return m.sums[x]
}

func (c *collector) assign(target, value ir.Expr) {
	if ref, ok := target.(*ir.VarRef); ok && c.cursors[ref.Var] != nil && value != nil {
		if own := c.cursors[ref.Var]; !own.isBase() || value != own.start {
			c.terms(c.decompose(value).terms)
			return
		}
	}
	c.store(value, c.slotOfTarget(target))
	c.access(assigns, target)
}

func (c *collector) access(a action, e ir.Expr) {
	if ref, ok := e.(*ir.VarRef); ok && !ref.Var.AddressTaken && !ir.IsStatic(ref.Var) && ir.IsArithmetic(ref.T) {
		if a != reads {
			c.emit(event{action: a, place: &place{root: ref.Var, t: ref.T}, expr: e})
		}
		return
	}
	p := c.place(e)
	c.emit(event{action: a, place: p, expr: e})
	if p.broken {
		c.flows = append(c.flows, &flow{function: c.body, expr: e, place: p, use: isPunned, punWrites: a != reads})
	}
}

func (c *collector) terms(terms []term) {
	for _, t := range terms {
		if t.count != nil {
			c.value(t.count)
		}
	}
}

// place finds an object, and collects the values on the way to it.
func (c *collector) place(e ir.Expr) *place {
	switch x := e.(type) {
	case *ir.VarRef:
		return &place{root: x.Var, t: x.Var.Type}
	case *ir.Member:
		return c.place(x.X).then(step{field: x.Field}, x.Field.Type)
	}
	if p, ok := c.locate(e); ok {
		at, plain := e.(*ir.Index)
		target := c.target(p, ir.Unqualified(e.Type()))
		if plain && ir.IsArray(at.X.Type()) {
			target.steps[len(target.steps)-1].decayed = false
		}
		return target
	}
	if ir.TextOf(e) != nil {
		return &place{literal: true, t: e.Type()}
	}
	c.operands(e)
	c.leak(e.Type(), nil, e, "it lies in a value that no variable holds")
	return &place{t: e.Type()}
}

// target gives the object of type t that p points to.
func (c *collector) target(p pointer, t ir.Type) *place {
	var found *place
	switch p.form {
	case held:
		holder := c.place(p.base)
		if through := c.slotAt(holder); through != nil {
			found = holder.then(step{through: through, terms: p.terms}, ir.Elem(holder.t))
		} else {
			c.emit(event{action: reads, place: holder, expr: p.base})
			c.punHolder(holder, p.base)
		}
	case called:
		site := c.call(p.base.(*ir.Call))
		found = (&place{call: site}).then(step{through: site.result, terms: p.terms}, ir.Elem(site.resultType()))
	case array, literal:
		whole := c.place(p.base)
		found = whole.then(step{array: ir.ArrayOf(whole.t), terms: p.terms, decayed: true}, ir.Elem(whole.t))
	case object:
		found = c.place(p.base)
	case opaque:
		c.opaque(p.base)
	case null:
	}
	c.terms(p.terms)
	if found == nil {
		c.leak(t, nil, p.base, "it lies in memory that is reached by a pointer which we cannot trace")
		return &place{t: t, broken: true}
	}
	if p.reinterpreted || !agree(found.t, t) || p.form == object && len(p.terms) > 0 || isOutside(found.last()) {
		const reason = "it lies in memory that is taken for another type"
		c.leak(found.t, c.slotAt(found), p.base, reason)
		c.leak(t, nil, p.base, reason)
		found.broken, found.t = true, t
		found.strays = len(p.terms) > 0
		found.retreats = found.retreats || c.mayBeNegative(p.terms)
	} else if through := found.last().through; !strict.Same(found.t, t) && through != nil && p.form != object {
		through.root().own |= indexed
	}
	return found
}

func (c *collector) punHolder(holder *place, e ir.Expr) {
	if holder.broken {
		c.flows = append(c.flows, &flow{function: c.body, expr: e, place: holder, use: isPunned})
	}
}

// isOutside tells whether a constant index leaves its array by more than one element.
func isOutside(s step) bool {
	if s.array == nil || len(s.terms) != 1 || s.array.Len <= 0 || s.terms[0].count == nil {
		return false
	}
	n, known := constantCount(s.terms[0].count)
	return known && (n < 0 || n > s.array.Len || s.terms[0].subtract)
}

// opaque collects a pointer whose value we cannot trace.
func (c *collector) opaque(e ir.Expr) {
	if x, ok := e.(*ir.Offset); ok {
		c.value(x.Count)
	} else {
		c.operands(e)
	}
}

// pass collects a pointer value. The template says what becomes of it.
func (c *collector) pass(e ir.Expr, template flow) {
	if choice, ok := withoutAgreeingCasts(e).(*ir.Conditional); ok && template.use == isStored {
		c.choice(choice, func(arm ir.Expr) { c.pass(arm, template) })
		return
	}
	f := &template
	f.function, f.expr, f.pointer = c.body, e, c.decompose(e)
	if f.use == isStored {
		f.allocation = c.allocation(f)
	}
	if f.allocation == nil && f.form != null {
		f.place = c.target(f.pointer, ir.Elem(e.Type()))
	}
	if f.to != nil {
		c.body.slots = append(c.body.slots, f.to)
		if f.place != nil {
			c.merge(c.innerOf(f.to), c.slotAt(f.place))
		}
	}
	c.flows, c.flowOf[e] = append(c.flows, f), f
	c.emit(event{action: passes, flow: f, expr: e})
}

func withoutAgreeingCasts(e ir.Expr) ir.Expr {
	for {
		cast, ok := e.(*ir.Cast)
		if !ok || !ir.IsDataPointer(cast.X.Type()) || !agree(ir.Elem(cast.T), ir.Elem(cast.X.Type())) {
			return e
		}
		e = cast.X
	}
}
