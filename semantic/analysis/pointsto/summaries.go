package pointsto

import (
	"slices"

	"xlate/semantic/analysis/dataflow"
	"xlate/semantic/ir"
	"xlate/semantic/libc"
	"xlate/support/graph"
)

// Summary says what a call does to memory.
type Summary struct {
	params   []Mode // through each argument, and what is computed from it
	rest     Mode   // through the arguments after those
	accesses []int
	callees  []*Summary
	others   dataflow.Bits // the accesses by any other way, those of callees included
}

func (s *Summary) through(argument int) Mode {
	if argument < len(s.params) {
		return s.params[argument]
	}
	return s.rest
}

func (s *Summary) add(argument int, mode Mode) (grew bool) {
	for len(s.params) <= argument {
		s.params = append(s.params, s.rest)
	}
	grew = mode&^s.params[argument] != 0
	s.params[argument] |= mode
	return grew
}

// access is all touches of the same objects as the same type in the same way.
type access struct {
	objects *Objects
	shape   *shape
	mode    Mode
}

type effects struct {
	summaries                 map[*ir.Func]*Summary
	unknown                   *Summary // of unknown code, which may call back
	foreignMemory             *Summary // of code that may use whatever has escaped, but calls nothing
	handlers                  *Summary // of the functions that unknown code keeps
	concurrent                *Summary // of those that may run at any moment
	streams                   *Summary // of work on a stream
	readsExtras, writesExtras *Summary // of work on a va_list
	kept                      []handler
	accesses                  []access
	accessIDs                 map[access]int
	pools                     dataflow.Bits
	hazards                   map[access]*Hazards
}

const anything = Reads | Writes | Frees | reinterprets

// handler is a function, or any of a family, that unknown code keeps.
type handler struct {
	function *ir.Func
	family   *family
	anyTime  bool // it may run at any moment, rather than when the program ends
}

// noteHandler notes that unknown code is given arg to keep.
func (a *Analysis) noteHandler(arg ir.Expr, anyTime bool) {
	arg = ir.WithoutPointerCasts(arg)
	if address, ok := arg.(*ir.AddressOf); ok && ir.IsNode[*ir.FuncRef](address.X) {
		f := address.X.(*ir.FuncRef).Func
		a.kept = append(a.kept, handler{function: f, anyTime: anyTime})
		a.enterFromOutside(f)
		a.types.escapeSignature(f.Type)
		return
	}
	own := a.types.of(arg.Type())
	found := []leaf{{shape: own}}
	if own.target != nil && own.target.record != nil {
		found = a.types.leaves(own.target)
	}
	for _, x := range found {
		if x.shape.isFunctionPointer() && !isFixed(arg) {
			a.kept = append(a.kept, handler{family: x.shape.target.family, anyTime: anyTime})
			x.shape.target.family.root().external = true
		}
	}
}

func (a *Analysis) summaryOf(f *ir.Func) *Summary {
	if a.summaries[f] == nil {
		s := &Summary{}
		if row := libc.Of(f); row != nil {
			s.rest = modeOf(row.Rest)
			for _, param := range row.Params {
				s.params = append(s.params, modeOf(param))
			}
		}
		a.summaries[f] = s
	}
	return a.summaries[f]
}

func (a *Analysis) summaryOfFamily(f *family) *Summary {
	f = f.root()
	if f.summary == nil {
		f.summary = &Summary{}
	}
	return f.summary
}

func (a *Analysis) summaryOfCall(call *ir.Call) *Summary {
	if callee := call.Callee(); callee != nil {
		return a.summaryOf(callee)
	}
	return a.summaryOfFamily(a.familyOf(call))
}

func (a *Analysis) summarise() {
	a.summaries, a.accessIDs, a.hazards = map[*ir.Func]*Summary{}, map[access]int{}, map[access]*Hazards{}
	of := func(id cellID, mode Mode) *Summary {
		return &Summary{accesses: []int{a.number(access{a.valueOf(id), a.types.bytes, mode})}}
	}
	a.foreignMemory, a.streams = of(a.outside, Writes|Frees), of(a.buffers, Writes)
	a.readsExtras, a.writesExtras, a.concurrent = of(a.extras, 0), of(a.extras, Writes), &Summary{}
	a.unknown, a.handlers = &Summary{rest: anything, callees: []*Summary{a.foreignMemory}}, &Summary{}
	for _, s := range a.types.all {
		a.types.partsOf(s)
	}
	a.inheritSizes()
	a.linkSummaries()
	origins := map[*ir.Func]map[*ir.Var]int{}
	for f := range a.program.Funcs {
		origins[f] = a.parameterOrigins(f)
	}
	a.summariseParameters(origins)
	for f := range a.program.Funcs {
		a.summariseRest(f, origins[f])
	}
	a.closeSummaries()
	a.findPools()
}

// linkSummaries says what a call may run where the program does not name it.
func (a *Analysis) linkSummaries() {
	for s := range a.program.Symbols {
		f, ok := s.(*ir.Func)
		switch {
		case !ok:
		case f.Entry != nil:
			*a.summaryOf(f) = Summary{rest: anything, callees: []*Summary{a.summaryOf(f.Entry)}}
		case f.Weak || !f.Defined && libc.Of(f) == nil || f.Defined && f.Body == nil:
			*a.summaryOf(f) = Summary{rest: anything, callees: []*Summary{a.unknown}}
		}
		if ok && f.Defined && (f.Exported || f.Destructor != 0) {
			a.unknown.callees = append(a.unknown.callees, a.summaryOf(f))
		}
		if ok && f.Defined && f.Destructor != 0 {
			a.handlers.callees = append(a.handlers.callees, a.summaryOf(f))
		}
		if ok && (f.Interposes || libc.Replaces(f)) {
			a.concurrent.callees = append(a.concurrent.callees, a.summaryOf(f)) // any call of the library may run it
		}
	}
	for _, s := range a.types.all {
		if s.family == nil {
			continue
		}
		own, summary := s.family.root(), a.summaryOfFamily(s.family)
		if len(summary.callees) > 0 {
			continue
		}
		for _, f := range own.members {
			summary.callees = append(summary.callees, a.summaryOf(f))
		}
		if own.external {
			summary.rest, summary.callees = anything, append(summary.callees, a.unknown)
			a.unknown.callees = append(a.unknown.callees, summary)
		}
	}
	for _, kept := range a.kept {
		members, runner := []*ir.Func{kept.function}, a.handlers
		if kept.family != nil {
			members = kept.family.root().members
		}
		if kept.anyTime {
			runner = a.concurrent
		}
		for _, f := range members {
			runner.callees = append(runner.callees, a.summaryOf(f))
			if slices.ContainsFunc(f.Params, func(p *ir.Var) bool { return ir.IsDataPointer(p.Type) }) {
				runner.callees = append(runner.callees, a.foreignMemory)
			}
		}
	}
	if a.program.Kind != ir.Executable && a.synchronises() {
		a.concurrent.callees = append(a.concurrent.callees, a.unknown)
	}
	a.unknown.callees = append(a.unknown.callees, a.handlers)
}

// fresh is the origin of memory that the present call has made.
const fresh = -2

// parameterOrigins gives, for each variable that only ever holds what is computed from one parameter, its index. Fresh
// memory goes with any.
func (a *Analysis) parameterOrigins(f *ir.Func) map[*ir.Var]int {
	const mixed = -1
	origins, copies := map[*ir.Var]int{nil: mixed, ownFrame: fresh}, map[*ir.Var][]*ir.Var{}
	pending := []*ir.Var{nil, ownFrame}
	note := func(v *ir.Var, origin int) {
		if old, known := origins[v]; known && origin == fresh {
			origin = old
		} else if known && old != origin && old != fresh {
			origin = mixed
		}
		if old, known := origins[v]; !known || old != origin {
			origins[v], pending = origin, append(pending, v)
		}
	}
	for i, p := range f.Params {
		note(p, i)
	}
	ir.Walk(f.Body, func(n ir.Node) bool {
		if v, value := storedIn(n); value != nil && ir.IsPointer(v.Type) && !ir.IsNullPointer(value) {
			base := baseOf(value)
			if call, ok := ir.WithoutPointerCasts(value).(*ir.Call); ok && a.Allocates(call) {
				base = ownFrame
			}
			copies[base] = append(copies[base], v)
		}
		if ref, ok := n.(*ir.VarRef); ok && (ref.Var.AddressTaken || ir.IsStatic(ref.Var)) {
			note(ref.Var, mixed)
		}
		return true
	})
	for ; len(pending) > 0; pending = pending[1:] {
		for _, v := range copies[pending[0]] {
			note(v, origins[pending[0]])
		}
	}
	for v, origin := range origins {
		if origin == mixed {
			delete(origins, v)
		}
	}
	return origins
}

// summariseParameters finds what each function does through each parameter.
func (a *Analysis) summariseParameters(origins map[*ir.Func]map[*ir.Var]int) {
	type parameter struct {
		of    *Summary
		index int
	}
	passedTo := map[parameter][]parameter{}
	for f, origin := range origins {
		own := a.summaryOf(f)
		note := func(pointer ir.Expr, mode Mode) (index int, known bool) {
			index, known = origin[baseOf(pointer)]
			known = known && index != fresh
			if known && mode != 0 {
				if !a.types.targetOf(f.Params[index].Type).contains(a.shapeBehind(pointer)) {
					mode |= reinterprets
				}
				own.add(index, mode)
			}
			return index, known
		}
		a.Touches(f.Body, func(t Touch) {
			if t.Pointer != nil {
				note(t.Pointer, t.Mode)
			} else if t.callee != nil && t.Call != nil && libc.OfCall(t.Call) == nil {
				for i, arg := range t.Call.Args {
					if index, known := note(arg, 0); known {
						passedTo[parameter{t.callee, i}] = append(passedTo[parameter{t.callee, i}],
							parameter{own, index})
						if ir.IsDataPointer(arg.Type()) &&
							!a.types.targetOf(f.Params[index].Type).contains(a.shapeBehind(arg)) {
							own.add(index, reinterprets)
						}
					}
				}
			}
		})
	}
	for _, s := range a.types.all {
		if s.family != nil && s.family.same == nil {
			for _, f := range s.family.members {
				for i := range f.Type.Params {
					from := parameter{a.summaryOf(f), i}
					passedTo[from] = append(passedTo[from], parameter{s.family.summary, i})
				}
			}
		}
	}
	for allocator, free := range a.options.Allocators {
		if index := slices.IndexFunc(paramsOf(free),
			func(p ir.Param) bool { return isUntypedPointer(p.Type) }); index >= 0 {
			a.summaryOf(free).add(index, anything)
		}
		a.summaryOf(allocator)
	}
	var pending []parameter
	for from := range passedTo {
		pending = append(pending, from)
	}
	for ; len(pending) > 0; pending = pending[1:] {
		for _, to := range passedTo[pending[0]] {
			if to.of.add(to.index, pending[0].of.through(pending[0].index)) {
				pending = append(pending, to)
			}
		}
	}
}

func paramsOf(f *ir.Func) []ir.Param {
	if f == nil {
		return nil
	}
	return f.Type.Params
}

func isUntypedPointer(t ir.Type) bool { return ir.IsPointer(t) && ir.IsVoid(ir.Elem(t)) }

// shapeBehind gives the type of the object that a pointer was meant for before it lost its type.
func (a *Analysis) shapeBehind(pointer ir.Expr) *shape {
	for cast, ok := pointer.(*ir.Cast); ok && isUntypedPointer(cast.T); cast, ok = pointer.(*ir.Cast) {
		pointer = cast.X
	}
	return a.types.targetOf(pointer.Type())
}

// recordAround gives the type of the record into a member of which a pointer is seen to point, or nil.
func (a *Analysis) recordAround(pointer ir.Expr) *shape {
	switch x := ir.WithoutPointerCasts(pointer).(type) {
	case *ir.Offset:
		return a.recordAround(x.Ptr)
	case *ir.AddressOf, *ir.Decay:
		if outer := pointerTo(ir.PlaceOf(x)); outer != nil && ir.RecordOf(ir.Elem(outer.Type())) != nil {
			return a.types.targetOf(outer.Type())
		} else if outer != nil {
			return a.recordAround(outer)
		}
	}
	return nil
}

func (a *Analysis) summariseRest(f *ir.Func, origins map[*ir.Var]int) {
	own := a.summaryOf(f)
	a.Touches(f.Body, func(t Touch) {
		if t.callee != nil {
			own.callees = append(own.callees, t.callee)
			return
		}
		id := a.number(a.accessOf(t))
		// Each call has its own locals, and so cannot touch by name those that its callers have lent.
		if _, lent := origins[t.Base]; !lent && (t.variable == nil || ir.IsStatic(t.variable)) {
			own.accesses = append(own.accesses, id)
		}
	})
}

func (a *Analysis) accessOf(t Touch) access {
	mode := t.Mode & (Writes | Frees)
	switch {
	case t.variable != nil:
		return access{a.valueOf(a.homes[t.variable]), a.types.bytes, mode}
	case a.recordAround(t.Pointer) != nil:
		return access{a.Of(t.Pointer), a.recordAround(t.Pointer), mode}
	case t.Mode&reinterprets != 0:
		return access{a.Of(t.Pointer), a.types.bytes, mode}
	}
	return access{a.Of(t.Pointer), a.shapeBehind(t.Pointer), mode}
}

func (a *Analysis) number(x access) int {
	id, known := a.accessIDs[x]
	if !known {
		id = len(a.accesses)
		a.accessIDs[x], a.accesses = id, append(a.accesses, x)
	}
	return id
}

func (a *Analysis) closeSummaries() {
	all := []*Summary{a.unknown, a.foreignMemory, a.handlers, a.concurrent, a.streams, a.readsExtras, a.writesExtras}
	for _, s := range a.summaries {
		all = append(all, s)
	}
	for _, s := range a.types.all {
		if s.family != nil && s.family.same == nil {
			all = append(all, a.summaryOfFamily(s.family))
		}
	}
	all = append(all, a.summaryOfFamily(a.types.forgotten))
	slices.Reverse(all)
	for _, group := range graph.Components(all, func(s *Summary) []*Summary { return s.callees }) {
		others := dataflow.NewBits(len(a.accesses))
		for _, s := range group {
			for _, id := range s.accesses {
				others.Add(id)
			}
			for _, callee := range s.callees {
				others.Union(callee.others)
			}
		}
		for _, s := range group {
			s.others = others
		}
	}
}
