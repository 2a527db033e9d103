package pointers

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/libc"
	"xlate/semantic/strict"
)

// call is one call, or one Print.
type call struct {
	*ir.Call
	callee *body   // nil unless the program defines it and names it
	family *family // of a call through a pointer, if that is closed
	params []*slot // nil for each argument that has none
	result *slot
	native *native
	flows  []*flow // the pointers among its arguments
	// region numbers the borrows that its arguments hold; the next number stands for those of its result.
	region int
}

// callees gives the functions that take its pointers into slots.
func (c *call) callees() []*body {
	switch {
	case c.family != nil:
		return c.family.members
	case c.callee != nil && c.native == nil:
		return []*body{c.callee}
	}
	return nil
}

func (c *call) resultType() ir.Type {
	if c.native != nil && c.native.returnsFirst {
		return ir.WithoutPointerCasts(c.Args[0]).Type()
	}
	return c.Signature().Result
}

// isNative tells whether a function of the runtime stands for the library's.
func (c *call) isNative() bool { return c.native != nil && c.params[0].root().isSafe() }

// callOf makes the slots of a call.
func (m *model) callOf(x *ir.Call) *call {
	if m.sites[x] != nil {
		return m.sites[x]
	}
	site := &call{Call: x, callee: m.bodies[x.Callee()], params: make([]*slot, len(x.Args))}
	m.sites[x] = site
	switch row := libc.OfCall(x); {
	case site.callee != nil && m.swapsElements(x):
		m.swapSlots(site)
	case site.callee != nil:
		for i, param := range site.callee.Params[:min(len(x.Args), len(site.callee.Params))] {
			site.params[i] = m.slotOf(param)
		}
		site.result = m.slotOf(site.callee.Func)
	case x.Callee() == nil && m.familyOf(x.Signature()) != nil:
		site.family = m.familyOf(x.Signature())
		for i, param := range site.family.members[0].Params {
			site.params[i] = m.slotOf(param)
		}
	case isCounted(x):
		m.counterSlots(site)
	case row != nil:
		m.librarySlots(site, row)
	}
	if site.result == nil && ir.IsDataPointer(x.T) {
		site.result = m.newSlot(nil, x.T, result, x.Pos)
		m.doomed = append(m.doomed, doom{slot: site.result, pos: x.Pos, reason: "it comes from " + describeCallee(x)})
	}
	return site
}

func describeCallee(x *ir.Call) string {
	if f := x.Callee(); f != nil {
		return f.Name
	}
	return "a call through a pointer"
}

// librarySlots gives each argument that a library function only borrows a slot of its own.
func (m *model) librarySlots(site *call, row *libc.Function) {
	site.native = m.nativeOf(site.Call)
	var own []*slot
	for i, arg := range site.Args {
		if !ir.IsDataPointer(arg.Type()) || site.native.ignores(i) {
			continue
		}
		param, inner := row.Argument(site.Call, i), ir.WithoutPointerCasts(arg)
		borrowed := row.Borrows(site.Call, i) && (!row.Returns(i) || m.dropped[site.Call]) ||
			site.Callee().Name == "qsort" || site.native != nil
		if !borrowed || !ir.IsDataPointer(inner.Type()) || param.Has(libc.Handle|libc.Deep) {
			continue
		}
		s := m.newSlot(nil, inner.Type(), parameter, arg.Position())
		if site.native != nil && !site.native.takesOne(i) {
			s.own = indexed
		}
		if param.Has(libc.MayBeNull) {
			s.needs |= observed
		}
		if !touchesOne(site.Call, param, ir.Elem(inner.Type())) {
			s.needs |= indexed
		}
		if param.Has(libc.Writes) {
			s.own |= writes
		}
		if row.Returns(i) && !m.dropped[site.Call] {
			s.needs |= kept
		}
		site.params[i], own = s, append(own, s)
		if site.native == nil {
			m.doomed = append(m.doomed, doom{slot: s, pos: site.Pos, reason: "it is passed to " + site.Callee().Name})
		}
	}
	if site.native == nil {
		return
	}
	tie(own...)
	if f := site.native.comparator; f != nil {
		for _, param := range f.Params {
			tie(own[0], m.slotOf(param))
			m.merge(m.innerOf(own[0]), m.innerOf(m.slotOf(param)))
		}
	}
	if site.native.returnsFirst {
		site.result = m.newSlot(nil, site.resultType(), result, site.Pos)
		site.result.own = indexed | nullable | observed | shifted
		site.result.own |= own[0].own & writes
		tie(site.result, own[0])
	}
}

// touchesOne tells whether a library function stays within the one object that an argument points to.
func touchesOne(x *ir.Call, param libc.Param, elem ir.Type) bool {
	if param.Has(libc.Single) || x.Callee().Name == "sscanf" && !isByte(elem) {
		return true
	}
	size := int64(1)
	for _, i := range param.Bytes {
		n, known := ir.ConstInt(x.Args[i])
		if !known || n < 0 || n > ir.Size(elem) {
			return false
		}
		size *= n
	}
	return len(param.Bytes) > 0 && size <= ir.Size(elem)
}

// call collects a call. The values among its arguments come first, since the target computes them ahead where need be.
func (c *collector) call(x *ir.Call) *call {
	site := c.callOf(x)
	c.calls = append(c.calls, site)
	if x.Callee() == nil {
		c.value(x.Func)
	}
	c.emit(event{action: opensCall, call: site})
	for _, pointers := range []bool{false, true} {
		for i, arg := range x.Args {
			if ir.IsDataPointer(arg.Type()) == pointers {
				c.argument(site, i)
			}
		}
	}
	if site.result != nil {
		c.body.slots = append(c.body.slots, site.result)
	}
	c.emit(event{action: runsCall, call: site, expr: x})
	return site
}

func (c *collector) argument(site *call, i int) {
	arg, first := site.Args[i], len(c.flows)
	switch {
	case site.params[i] != nil && len(site.callees()) == 0:
		c.pass(ir.WithoutPointerCasts(arg), flow{to: site.params[i], call: site, argument: i})
	case site.params[i] != nil:
		c.pass(arg, flow{to: site.params[i], call: site, argument: i})
	case site.native.ignores(i):
		c.value(arg)
	case isFree(site.Call):
		c.pass(ir.WithoutPointerCasts(arg), flow{use: isFreed})
	default:
		c.value(arg)
		if ir.RecordOf(arg.Type()) != nil && (len(site.callees()) == 0 || i >= len(site.Signature().Params)) {
			c.leak(arg.Type(), nil, arg, "its record is passed to "+describeCallee(site.Call))
		}
	}
	for _, f := range c.flows[first:] {
		if f.call == site {
			site.flows = append(site.flows, f)
		}
	}
}

func isFree(x *ir.Call) bool {
	return libc.IsFree(x) && len(x.Args) == 1 &&
		ir.IsDataPointer(ir.WithoutPointerCasts(x.Args[0]).Type())
}

// print collects a Print as a call that borrows its texts.
func (c *collector) print(x *ir.Print) {
	site := &call{}
	c.calls = append(c.calls, site)
	c.emit(event{action: opensCall, call: site})
	for _, item := range x.Items {
		ir.Children(item, func(child ir.Node) {
			e := child.(ir.Expr)
			if e != item.Value || item.Verb != 's' {
				c.value(e)
				return
			}
			text := c.newSlot(nil, ir.PointerTo(ir.Char), parameter, e.Position())
			text.own, text.needs, c.texts[item] = indexed, indexed, text
			c.pass(e, flow{to: text, call: site})
		})
	}
	c.emit(event{action: runsCall, call: site})
}

// allocation is a call of libc, or room on the stack, whose size the code spells in objects of the type that it is for.
type allocation struct {
	count   ir.Expr  // nil for a copy of text
	old     *flow    // what realloc resizes
	text    *call    // what strdup copies
	wrapper *wrapper // if the call goes through one
	onStack bool
}

func (a *allocation) isSingle() bool {
	n, known := constantCount(a.count)
	return a.count != nil && a.old == nil && known && n == 1
}

// maxBoxed bounds the size of an owned object, since the target builds it on the stack.
const maxBoxed = 1 << 16

// maxFilled bounds the size of an owned array of records, since the target writes to all of it at once.
const maxFilled = 1 << 26

// allocation recognises one, and collects its arguments.
func (c *collector) allocation(f *flow) *allocation {
	x, _ := ir.WithoutPointerCasts(f.expr).(*ir.Call)
	elem := ir.Elem(f.expr.Type())
	// Freestanding code has no Box or Vec to own the memory.
	room, _ := ir.WithoutPointerCasts(f.expr).(*ir.Builtin)
	if x == nil && room == nil || c.program.Freestanding || unfit(f.expr.Type()) != "" || ir.Size(elem) > maxBoxed {
		return nil
	}
	if room != nil {
		return c.onStack(room, elem)
	}
	a, name := &allocation{wrapper: c.wrapperOf(x.Callee())}, ""
	if a.wrapper != nil {
		name = a.wrapper.wraps
	} else if libc.OfCall(x) != nil {
		name = x.Callee().Name
	}
	switch name {
	case "malloc":
		a.count = ir.CountOf(x.Args[0], elem)
	case "calloc":
		a.count = ir.CountOf(ir.NewBinary(ir.Mul, x.Args[0], x.Args[1]), elem)
		if !isOneOf(x.Args, elem) && !areSmall(x.Args) {
			a.count = nil // the product might wrap, where calloc fails
		}
	case "realloc":
		a.count = ir.CountOf(x.Args[1], elem)
	case "strdup", "strndup":
		if !isByte(elem) || c.callOf(x).native == nil {
			return nil
		}
		a.text = c.call(x)
		tie(f.to, a.text.params[0])
		return a
	}
	n, known := constantCount(a.count)
	if a.count == nil || known && !ir.IsArithmetic(elem) && n > maxFilled/ir.Size(elem) {
		return nil
	}
	if name == "realloc" && !ir.IsNullPointer(x.Args[0]) {
		old := ir.WithoutPointerCasts(x.Args[0])
		if p := c.decompose(old); p.form != held || len(p.terms) > 0 || !ir.Identical(old.Type(), f.expr.Type()) {
			return nil
		}
		c.value(a.count)
		c.pass(old, flow{use: isResized})
		a.old = c.flowOf[old]
		if source := a.old.source(); source != nil {
			tie(f.to, source)
			c.merge(c.innerOf(f.to), c.innerOf(source))
		} else {
			c.doomed = append(c.doomed, doom{slot: f.to, pos: x.Pos, reason: "realloc is given a raw pointer"})
		}
		return a
	}
	c.value(a.count)
	return a
}

// onStack recognises a variable array.
func (c *collector) onStack(room *ir.Builtin, elem ir.Type) *allocation {
	// An attribute may ask for the alignment that such room has, and the heap need not.
	if room.Builtin != ir.ScopedAlloca || ir.CountOf(room.Args[0], elem) == nil ||
		ir.Platform.MaxAlign > 2*ir.Size(strict.Size) {
		return nil
	}
	a := &allocation{count: ir.CountOf(room.Args[0], elem), onStack: true}
	c.value(a.count)
	return a
}

// areSmall tells whether calloc's arguments are constants whose product fits.
func areSmall(args []ir.Expr) bool {
	return !slices.ContainsFunc(args, func(arg ir.Expr) bool {
		n, known := ir.ConstInt(arg)
		return !known || n < 0 || n >= 1<<(4*ir.Size(arg.Type()))
	})
}

// isOneOf tells whether one of calloc's arguments is just the size of an element, or is one.
func isOneOf(args []ir.Expr, elem ir.Type) bool {
	for _, arg := range args {
		if n, known := ir.ConstInt(arg); known && (n == 1 || n == ir.Size(elem)) {
			return true
		}
	}
	return false
}
