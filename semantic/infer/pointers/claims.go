package pointers

import (
	"slices"
	"strings"

	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/libc"
	"xlate/support/source"
)

// instrumenter makes a function call the checks of internal/check/runtime/claims.c. It first decides what goes round
// each expression, and only then changes any, since a changed one can no longer be taken apart.
type instrumenter struct {
	*model
	*body
	checks   map[string]*ir.Func
	wrappers map[ir.Expr][]func(ir.Expr) ir.Expr
	borrowed []*stretch // those that are open
	exposing map[*ir.Call]bool
	starts   map[*ir.Var]*ir.Var // the first value of each cursor that is its own base
	prologue []ir.Stmt
}

var anyPointer = ir.PointerTo(ir.Void)

// instrument makes the program check its claims as it runs.
func (m *model) instrument() {
	checks := map[string]*ir.Func{}
	m.declareCounters()
	for v, c := range m.cursors {
		if c.form == held && !m.slotOf(rootOf(c.base)).isSafe() {
			delete(m.cursors, v)
		}
	}
	var all []*instrumenter
	for _, b := range m.ordered {
		in := &instrumenter{
			model: m, body: b, checks: checks, wrappers: map[ir.Expr][]func(ir.Expr) ir.Expr{},
			exposing: map[*ir.Call]bool{}, starts: map[*ir.Var]*ir.Var{},
		}
		in.planList(b.Body.Stmts)
		all = append(all, in)
	}
	for _, in := range all {
		in.rewrite()
	}
	for _, h := range m.allHomes {
		if h.frozen && h.cause == nil {
			h.Type = ir.Qualify(h.Type, ir.QualConst) // so that a write is a fault
		}
	}
}

// check calls a function of the checker, whose last argument is the place in the C.
func (in *instrumenter) check(name string, result ir.Type, pos source.Pos, args ...ir.Expr) *ir.Call {
	args = append(args, text(pos, pos.String()))
	f := in.declared(name, result, args...)
	return ir.NewCall(pos, f, args...)
}

func (in *instrumenter) declared(name string, result ir.Type, args ...ir.Expr) *ir.Func {
	if in.checks[name] == nil {
		f := &ir.Func{SymbolInfo: ir.SymbolInfo{Name: "xlate_" + name}, Type: &ir.Signature{Result: result}}
		f.External, f.LinkName = true, f.Name
		for _, arg := range args {
			f.Type.Params = append(f.Type.Params, ir.Param{Type: arg.Type()})
		}
		in.checks[name] = f
		build.SupportSymbol(in.program, f.Name, func() ir.Symbol { return f })
	}
	return in.checks[name]
}

func text(pos source.Pos, value string) ir.Expr {
	lit := &ir.StringLit{ExprInfo: ir.At(pos, &ir.Array{Elem: ir.Char, Len: int64(len(value)) + 1}), Value: value}
	return ir.Convert(ir.NewDecay(lit), ir.PointerTo(ir.Qualify(ir.Char, ir.QualConst)))
}

// streamCalls names the checker's stand-ins for the built-ins that C has not.
var streamCalls = map[ir.BuiltinOp]string{
	ir.ReadByte: "read", ir.PeekByte: "peek", ir.FlushOutput: "flush_output", ir.FlushErrors: "flush_errors",
}

// printCall turns a Print, which C has not, back into a call with a format.
func (in *instrumenter) printCall(x *ir.Print) ir.Stmt {
	var format string
	var values []ir.Expr
	for _, item := range x.Items {
		if item.Value == nil {
			format += strings.ReplaceAll(item.Text, "%", "%%")
			continue
		}
		conversion, value := item.Conversion(), item.Value
		if item.Verb != 'c' && ir.IsInteger(value.Type()) {
			last := len(conversion) - 1
			conversion = conversion[:last] + "ll" + conversion[last:]
			value = ir.Convert(value,
				map[bool]ir.Type{true: ir.LongLong, false: ir.ULongLong}[ir.IsSigned(value.Type())])
		}
		format += conversion
		for _, e := range []ir.Expr{item.GivenWidth, item.GivenPrecision, value} {
			if e != nil {
				values = append(values, e)
			}
		}
	}
	args := []ir.Expr{flag(x.Pos, x.Errors), text(x.Pos, format)}
	f := in.declared("print", ir.Void, args...)
	f.Type.Variadic = true
	return ir.Do(ir.NewCall(x.Pos, f, append(args, values...)...))
}

func untyped(e ir.Expr) ir.Expr { return &ir.Cast{ExprInfo: ir.At(e.Position(), anyPointer), X: e} }

func number(pos source.Pos, n int64) ir.Expr { return ir.NewInt(pos, ir.Long, n) }

func flag(pos source.Pos, set bool) ir.Expr {
	return ir.Convert(ir.NewBool(pos, set), ir.Long)
}

// around passes the pointer e through a check that gives it back.
func (in *instrumenter) around(e ir.Expr, name string, args ...ir.Expr) {
	in.wrappers[e] = append(in.wrappers[e], func(now ir.Expr) ir.Expr { return in.passed(now, name, args...) })
}

func (in *instrumenter) passed(e ir.Expr, name string, args ...ir.Expr) ir.Expr {
	call := in.check(name, anyPointer, e.Position(), append([]ir.Expr{untyped(e)}, args...)...)
	return &ir.Cast{ExprInfo: ir.At(e.Position(), ir.Unqualified(e.Type())), X: call}
}

// aroundObject does the same with the address of an object.
func (in *instrumenter) aroundObject(e ir.Expr, name string, args ...ir.Expr) {
	in.wrappers[e] = append(in.wrappers[e], func(now ir.Expr) ir.Expr {
		return ir.NewDeref(in.passed(ir.NewAddress(now), name, args...))
	})
}

func (in *instrumenter) planList(list []ir.Stmt) {
	for _, s := range list {
		in.borrowed = append(in.borrowed, in.stretches[s]...)
		in.plan(s)
		in.borrowed = slices.DeleteFunc(in.borrowed, func(st *stretch) bool { return st.last == s })
	}
}

func (in *instrumenter) plan(n ir.Node) {
	if e, ok := n.(ir.Expr); ok && in.flowOf[e] != nil {
		defer in.planFlow(in.flowOf[e])
	}
	switch x := n.(type) {
	case *ir.Block:
		in.planList(x.Stmts)
	case *ir.SizeOf, *ir.Case:
	case *ir.Declare:
		if !ir.IsStatic(x.Var) {
			ir.Children(n, in.plan)
		}
	case *ir.VarRef, *ir.Member, *ir.Index, *ir.Deref:
		in.planAccess(x.(ir.Expr), false)
	case *ir.Assign:
		in.plan(x.Value)
		in.planAccess(x.Target, true)
		if sum := in.sums[x]; sum != nil && in.flowOf[sum] != nil && in.flowOf[sum].destination().isSafe() &&
			!ir.HasEffects(x.Target) {
			in.planStep(x)
		}
	case *ir.AddressOf:
		in.planWay(x.X)
	case *ir.Decay:
		in.planWay(x.X)
	case *ir.Call:
		ir.Children(n, in.plan)
		in.planLibraryCall(x)
		in.planSwap(x)
	default:
		ir.Children(n, in.plan)
	}
}

// planStep turns `p += n` into an assignment, whose value can be checked.
func (in *instrumenter) planStep(x *ir.Assign) {
	base, pos := untyped(ir.Clone(x.Target)), x.Pos
	old, size := ir.Clone(x.Target), number(pos, ir.Size(ir.Elem(x.T)))
	in.wrappers[x] = append(in.wrappers[x], func(ir.Expr) ir.Expr {
		sum := &ir.Offset{ExprInfo: x.ExprInfo, Ptr: old, Count: x.Value, Subtract: x.Op == ir.Sub}
		return ir.NewAssign(x.Target, in.passed(sum, "slice", base, number(pos, -1), size))
	})
}

// startOf gives where the slice in a variable or member starts. In C, one that is also a cursor has moved on.
func (in *instrumenter) startOf(holder ir.Expr) ir.Expr {
	ref, _ := holder.(*ir.VarRef)
	if ref == nil || in.cursors[ref.Var] == nil || !in.cursors[ref.Var].isBase() {
		return untyped(ir.Clone(holder))
	}
	v, pos := ref.Var, ref.Pos
	if in.starts[v] == nil {
		start := ir.NewTemp(pos, "xlate_start", ir.Unqualified(v.Type))
		in.starts[v] = start
		if first := in.cursors[v].start; first == nil {
			in.prologue = append(in.prologue, declare(start, ir.Ref(pos, v)))
		} else {
			in.prologue = append(in.prologue, &ir.Declare{StmtInfo: ir.StmtInfo{Pos: pos}, Var: start})
			in.wrappers[first] = append(in.wrappers[first], func(now ir.Expr) ir.Expr {
				return ir.NewAssign(ir.Ref(pos, start), now)
			})
		}
	}
	return untyped(ir.Ref(pos, in.starts[v]))
}

func (in *instrumenter) planWay(place ir.Expr) {
	if ir.IsFunc(place.Type()) || ir.TextOf(place) != nil {
		return
	}
	for _, operand := range ir.AddressSlots(nil, place) {
		in.plan(*operand)
	}
}

// origin gives the last pointer on the way to an object, or else the variable that it lies in.
func (in *instrumenter) origin(place ir.Expr) (last pointer, root *ir.Var) {
	for {
		if member, ok := place.(*ir.Member); ok {
			place = member.X
			continue
		}
		p, located := in.locate(place)
		if !located {
			return pointer{}, ir.RootVar(place)
		}
		if p.form != array && p.form != object {
			return p, nil
		}
		place = p.base
	}
}

func (in *instrumenter) slotBehind(p pointer) *slot {
	switch p.form {
	case held:
		return in.slotOfTarget(p.base).root()
	case called:
		return in.sites[p.base.(*ir.Call)].result.root()
	default:
		return nil
	}
}

// isVouchedFor tells whether the target's compiler would check an access of this object.
func (in *instrumenter) isVouchedFor(place ir.Expr) bool {
	last, root := in.origin(place)
	switch {
	case root != nil:
		return !root.AddressTaken || in.homes[root].isThreaded()
	case last.form == literal:
		return true
	}
	return in.slotBehind(last).isSafe() || slices.ContainsFunc(in.borrowed, func(st *stretch) bool {
		return st.holder == nil && ir.RefersTo(last.base, st.variable) ||
			st.holder != nil && sameHolder(last.base, st.holder)
	})
}

func (in *instrumenter) planAccess(e ir.Expr, write bool) {
	in.planWay(e)
	if !ir.IsLvalue(e) || ir.IsArray(e.Type()) || ir.IsVoid(e.Type()) {
		return
	}
	pos, size := e.Position(), ir.Size(e.Type())
	last, root := in.origin(e)
	through := in.slotBehind(last)
	switch {
	case through.isSafe() && through.has(indexed) && !last.reinterpreted && !ir.HasEffects(last.base):
		in.aroundObject(e, "within", in.startOf(last.base), number(pos, ir.Size(through.elem)))
	case !in.isVouchedFor(e) && (root == nil || ir.IsStatic(root) || in.exposed[root] != nil):
		in.aroundObject(e, "touch", number(pos, size), flag(pos, write))
	}
	if in.emptied[e] && !in.exchanged[e] && in.holdsOwner(e.Type()) {
		in.aroundObject(e, "empty", number(pos, size))
	}
	if own := in.slotOfTarget(e).root(); !write && isOwner(own) && ir.IsPointer(e.Type()) {
		if in.isMovedFrom(e) && !in.exchanged[e] {
			in.wrappers[e] = append(in.wrappers[e], func(now ir.Expr) ir.Expr {
				call := in.check("take", anyPointer, pos, untyped(ir.NewAddress(now)))
				return &ir.Cast{ExprInfo: ir.At(pos, ir.Unqualified(e.Type())), X: call}
			})
		} else {
			in.around(e, "owned")
		}
	}
}

func (in *instrumenter) isMovedFrom(holder ir.Expr) bool {
	if in.movedFrom == nil {
		in.movedFrom = map[ir.Expr]bool{}
		for _, f := range in.flows {
			if f.place != nil && f.moves() {
				in.movedFrom[f.base] = true
			}
		}
	}
	return in.movedFrom[holder]
}

func (in *instrumenter) planFlow(f *flow) {
	to, pos := f.destination(), f.pos()
	if f.form == null && (!to.isSafe() || to.isOptional() || to.has(indexed)) || f.isOnStack() {
		return
	}
	if !to.isSafe() {
		if f.call != nil && f.call.Call != nil && in.isVouchedFor(ir.NewDeref(f.expr)) {
			in.around(f.expr, "expose")
			in.exposeDuring(f.call.Call)
		}
		return
	}
	size := number(pos, ir.Size(to.elem))
	switch claim := to.assertion; {
	case !to.has(indexed):
		in.around(f.expr, "reference", size, flag(pos, to.isOptional()))
	case f.lent && f.extent != nil:
		in.wrappers[f.expr] = append(in.wrappers[f.expr], func(now ir.Expr) ir.Expr {
			given := declare(ir.NewTemp(pos, "xlate_given", ir.Unqualified(now.Type())), now) // it may set the size
			checked := in.passed(ir.Ref(pos, given.Var), "asserted", ir.Convert(f.extent, ir.Long), size)
			return &ir.BlockExpr{ExprInfo: *checked.Info(), Body: ir.NewBlock(pos, given), Value: checked}
		})
	case f.lent && claim != nil:
		in.around(f.expr, "asserted_text")
	default:
		in.planSlice(f, size)
	}
	if f.lent && !in.isVouchedFor(ir.NewDeref(f.expr)) {
		in.around(f.expr, "touch", ir.Clone(size), flag(pos, to.has(writes)))
	}
}

// isOnStack tells whether f, which may be nil, gives a variable array its room. That must stay a plain initialiser.
func (f *flow) isOnStack() bool { return f != nil && f.allocation != nil && f.allocation.onStack }

func (in *instrumenter) planSlice(f *flow, size ir.Expr) {
	pos, room := f.pos(), int64(-1)
	var base ir.Expr = &ir.Null{ExprInfo: ir.At(pos, anyPointer)}
	switch {
	case f.base == nil || f.allocation != nil || ir.HasEffects(f.base) || f.form == literal:
	case f.form == held:
		base = in.startOf(f.base)
	case f.form == array || f.form == object:
		base, room = untyped(ir.NewAddress(ir.Clone(f.base))), ir.Size(f.base.Type())
	}
	if !f.moves() {
		in.around(f.expr, "slice", base, number(pos, room), size)
	}
}

// exposeDuring ends with a call the leave that its arguments have to use borrowed memory raw.
func (in *instrumenter) exposeDuring(x *ir.Call) {
	if in.exposing[x] {
		return
	}
	in.exposing[x] = true
	in.wrappers[x] = slices.Insert(in.wrappers[x], 0, func(now ir.Expr) ir.Expr {
		block := &ir.BlockExpr{ExprInfo: *now.Info(), Body: ir.NewBlock(x.Pos, in.mark(x.Pos)), Value: now}
		if ir.IsVoid(x.T) {
			block.Body.Stmts, block.Value = append(block.Body.Stmts, ir.Do(now)), nil
		}
		return block
	})
}

// planSwap does as the target does, which does not call the function.
func (in *instrumenter) planSwap(x *ir.Call) {
	if site := in.sites[x]; site == nil || !site.isNative() || site.native.name != "swap" {
		return
	}
	size := number(x.Pos, ir.Size(ir.Elem(x.Args[0].Type())))
	in.wrappers[x] = append(in.wrappers[x], func(ir.Expr) ir.Expr {
		return in.check("swap", ir.Void, x.Pos, untyped(x.Args[0]), untyped(x.Args[1]), size)
	})
}

func (in *instrumenter) planLibraryCall(x *ir.Call) {
	row := libc.OfCall(x)
	for i, arg := range x.Args {
		if row == nil || !ir.IsDataPointer(arg.Type()) || ir.IsNullPointer(arg) || in.isVouchedFor(ir.NewDeref(arg)) {
			continue
		}
		param, size := row.Argument(x, i), number(x.Pos, 1)
		if len(param.Bytes) == 1 && !ir.HasEffects(x.Args[param.Bytes[0]]) && !param.Has(libc.Text) &&
			slices.Contains(names("memcpy memmove memset memcmp"), x.Callee().Name) {
			size = ir.Convert(ir.Clone(x.Args[param.Bytes[0]]), ir.Long)
		} else if len(param.Bytes) > 0 {
			continue // it may touch nothing
		}
		if param.Has(libc.Reads | libc.Writes | libc.Frees) {
			in.around(arg, "touch", size,
				flag(x.Pos, param.Has(libc.Frees) || param.Has(libc.Writes) && i < len(row.Params)))
		}
	}
}

// mark declares a variable at the end of whose scope all that has been held since is released.
func (in *instrumenter) mark(pos source.Pos) *ir.Declare {
	v := ir.NewTemp(pos, "xlate_held", ir.Long)
	v.Cleanup = in.declared("release", ir.Void, ir.NewAddress(ir.Ref(pos, v)))
	return declare(v, ir.NewCall(pos, in.declared("mark", ir.Long)))
}

func (in *instrumenter) hold(pointer ir.Expr, mutable, slice bool, since *ir.Var) ir.Stmt {
	pos := pointer.Position()
	return ir.Do(in.check("hold", ir.Void, pos, untyped(pointer), number(pos, ir.Size(ir.Elem(pointer.Type()))),
		flag(pos, mutable), flag(pos, slice), ir.Ref(pos, since)))
}

func (in *instrumenter) rewrite() {
	ir.Rewriter{Expr: func(e ir.Expr) ir.Expr {
		for _, wrap := range in.wrappers[e] {
			e = wrap(e)
		}
		if x, ok := e.(*ir.Builtin); ok && streamCalls[x.Builtin] != "" {
			return ir.NewCall(x.Pos, in.declared(streamCalls[x.Builtin], x.T))
		}
		return e
	}}.Below(in.Body)
	entry := in.mark(in.Pos)
	head := append([]ir.Stmt{entry}, in.prologue...)
	ir.EachList(in.Body, func(list []ir.Stmt) []ir.Stmt { return in.holdStretches(list, entry.Var) })
	for _, param := range in.Params {
		if s := in.bySymbol[param].root(); s.borrows() && !s.has(forever) {
			head = append(head, in.hold(ir.Ref(param.Pos, param), s.has(writes), s.has(indexed), entry.Var))
		}
	}
	if len(head) > 1 || in.jumpsBack {
		in.Body.Stmts = ir.Prepend(in.Body.Stmts, head...)
	}
}

// holdStretches holds each record for each statement of its stretch, which a jump may leave.
func (in *instrumenter) holdStretches(list []ir.Stmt, entry *ir.Var) []ir.Stmt {
	var out []ir.Stmt
	var open []*stretch
	for _, s := range list {
		open = append(open, in.stretches[s]...)
		pos, now := s.Position(), s
		if printed, ok := s.(*ir.Print); ok {
			now = in.printCall(printed)
		}
		if len(open) == 0 || ir.IsNode[*ir.Note](s) {
			out = append(out, now)
		} else {
			out = append(out, in.holding(now, open)...)
		}
		if d, ok := s.(*ir.Declare); ok && in.flowOf[d.Init].isOnStack() && in.slotOf(d.Var).isSafe() {
			size, base := number(pos, ir.Size(ir.Elem(d.Var.Type))), ir.ZeroOf(pos, anyPointer)
			out = append(out, ir.Do(in.passed(ir.Ref(pos, d.Var), "slice", base, number(pos, -1), size)))
		}
		if ir.IsNode[*ir.Protect](s) {
			out = append(out, ir.Do(ir.NewCall(pos, in.checks["release"], ir.NewAddress(ir.Ref(pos, entry)))))
		}
		open = slices.DeleteFunc(open, func(st *stretch) bool { return st.last == s })
	}
	return out
}

func (in *instrumenter) holding(s ir.Stmt, open []*stretch) []ir.Stmt {
	pos := s.Position()
	mark := in.mark(pos)
	block := ir.NewBlock(pos, mark)
	for _, st := range open {
		size := number(pos, ir.Size(ir.Elem(st.pointer(pos).Type())))
		valid := in.passed(st.pointer(pos), "reference", size, flag(pos, false))
		block.Stmts = append(block.Stmts, ir.Do(in.passed(valid, "touch", ir.Clone(size), flag(pos, st.mutable))),
			in.hold(st.pointer(pos), st.mutable, false, mark.Var))
	}
	d, declares := s.(*ir.Declare)
	switch {
	case !declares:
		block.Stmts = append(block.Stmts, s)
		return []ir.Stmt{block}
	case d.Init != nil && !ir.IsStatic(d.Var) && ir.IsScalar(d.Var.Type) &&
		!ir.Contains(d.Init, ir.IsNode[*ir.Builtin]):
		d.Init = &ir.BlockExpr{ExprInfo: ir.At(pos, d.Init.Type()), Body: block, Value: d.Init}
	}
	return []ir.Stmt{s}
}
