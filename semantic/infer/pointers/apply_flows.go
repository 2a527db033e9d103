package pointers

import (
	"slices"
	"strings"

	"xlate/semantic/infer/streams"
	"xlate/semantic/ir"
	"xlate/semantic/strict"
	"xlate/support/source"
)

func operate(step ir.PointerStep, t ir.Type, args ...ir.Expr) *ir.PointerOp {
	return &ir.PointerOp{ExprInfo: ir.At(args[0].Position(), t), Step: step, Args: args}
}

func runtimeCall(name string, t ir.Type, args ...ir.Expr) *ir.PointerOp {
	op := operate(ir.Native, t, args...)
	op.Name = name
	return op
}

func borrowed(place ir.Expr, write bool) ir.Expr {
	return &ir.Borrow{ExprInfo: ir.At(place.Position(), place.Type()), X: place, Write: write}
}

func isMutable(t *ir.Pointer) bool { return !ir.IsConst(t.Elem) }

func withMut(name string, t *ir.Pointer) string {
	if isMutable(t) {
		return name + "_mut"
	}
	return name
}

func lend(place ir.Expr, as *ir.Pointer) ir.Expr {
	return operate(ir.Lend, as, borrowed(place, isMutable(as)))
}

func sliceOf(elem ir.Type, mutable bool) *ir.Pointer {
	t := reference(elem, mutable)
	t.Kind = ir.Slice
	return t
}

// reborrow borrows all of an array, or all that a pointer reaches.
func reborrow(whole ir.Expr, as *ir.Pointer) ir.Expr {
	switch t := whole.Type(); {
	case ir.IsArray(t):
		return lend(whole, as)
	case ir.IsOwner(t):
		return operate(ir.Reborrow, as, borrowed(whole, isMutable(as)))
	}
	return operate(ir.Reborrow, as, whole)
}

func recast(slice ir.Expr, as *ir.Pointer) ir.Expr {
	return runtimeCall(withMut("recast", as), as, slice)
}

func optionally(t *ir.Pointer, optional bool) *ir.Pointer {
	changed := *t
	changed.Optional = optional
	return &changed
}

func required(step ir.PointerStep, e ir.Expr) ir.Expr {
	return operate(step, optionally(ir.PointerOf(e.Type()), false), e)
}

// fitted makes a pointer optional, or not, as is wanted.
func fitted(e ir.Expr, want *ir.Pointer) ir.Expr {
	switch optional := ir.PointerOf(e.Type()).Optional; {
	case optional == want.Optional:
		return e
	case optional:
		return required(ir.Unwrap, e)
	}
	return operate(ir.Wrap, want, e)
}

func (a *applier) position() source.Pos {
	if a.Func == nil {
		return source.Pos{}
	}
	return a.Pos
}

// give rewrites a pointer value as a safe one.
func (a *applier) give(e ir.Expr, want *ir.Pointer) ir.Expr {
	if choice, ok := withoutAgreeingCasts(e).(*ir.Conditional); ok {
		choice.Cond = a.value(choice.Cond)
		choice.Then, choice.Else, choice.T = a.give(choice.Then, want), a.give(choice.Else, want), want
		return choice
	}
	return a.enclose(func() ir.Expr {
		f, p := a.flowOf[e], a.decompose(e)
		switch {
		case p.form == null:
			return &ir.Null{ExprInfo: ir.At(e.Position(), want)}
		case f.allocation != nil:
			return a.allocate(f, want)
		case ir.IsOwner(want):
			return fitted(a.moved(f), want)
		case a.isRaw(p):
			return a.trust(f, want)
		}
		if f.consumes {
			a.giving = f.place.root
		}
		return a.borrowing(p, want, f.clamped)
	})
}

// isRaw tells whether a pointer can be had only as a raw one.
func (a *applier) isRaw(p pointer) bool {
	switch p.form {
	case held, called:
		return p.reinterpreted || a.safeBase(p) == nil
	case array, object:
		return p.reinterpreted || p.form == object && len(p.terms) > 0
	case literal:
		return p.reinterpreted
	default:
		return true
	}
}

func (a *applier) moved(f *flow) ir.Expr {
	if f.form == called {
		return a.call(f.base.(*ir.Call))
	}
	t := ir.PointerOf(a.typeAt(f.base))
	if f.consumes || t.Kind == ir.Owner && !t.Optional {
		return a.place(f.base, false)
	}
	return operate(ir.Take, t, borrowed(a.place(f.base, true), true))
}

func (a *applier) borrowing(p pointer, want *ir.Pointer, clamped bool) ir.Expr {
	write, base, plain := isMutable(want), a.safeBase(p), optionally(want, false)
	if want.Optional && base != nil && len(p.terms) == 0 && (base.Optional || base.Kind == ir.OwnedSlice) {
		return adapted(a.viewed(p, write), want)
	}
	if want.Kind == ir.Reference {
		return fitted(a.referenceTo(p, plain), want)
	}
	var whole ir.Expr
	switch {
	case base != nil && base.Optional:
		whole = required(ir.OrEmpty, a.viewed(p, write))
	case base != nil:
		whole = a.holder(p, write)
	case p.form == object:
		whole = lend(a.place(p.base, write), sliceOf(a.typeAt(p.base), write))
		whole.(*ir.PointerOp).Name = "one"
	case p.form == literal:
		whole = lend(p.base, sliceOf(ir.Elem(p.base.Type()), false))
		if isByte(want.Elem) {
			whole.Info().T = plain
		}
	default:
		whole = a.writablePlace(p.base, write)
	}
	own := sliceOf(ir.Elem(whole.Type()), write)
	if len(p.terms) == 0 {
		return fitted(adapted(reborrow(whole, own), plain), want)
	}
	count := asWord(a.count(p.terms, nil), strict.Size)
	if clash(mentionsOfPlace(whole, write || a.giving != nil), mentionsIn(count)) {
		count = a.computeAhead("at", count, strict.Size)
	}
	switch {
	case clamped || ir.IsBehindRawPointer(whole):
		whole = runtimeCall(withMut("skip", own), own, reborrow(whole, own), count)
	case ir.KindOf(whole.Type()) == ir.Slice:
		whole = operate(ir.Tail, own, whole, count)
	default:
		whole = operate(ir.Tail, own, borrowed(whole, write), count)
	}
	return fitted(adapted(whole, plain), want)
}

// writablePlace rewrites an object that is lent, from which C may have cast a const away.
func (a *applier) writablePlace(e ir.Expr, write bool) ir.Expr {
	place := a.place(e, write)
	if write && ir.IsConst(place.Type()) && ir.RootVar(place) == nil && !a.mayBeOnLoan(place) {
		return ir.NewDeref(writableIf(true, ir.NewAddress(place)))
	}
	return place
}

func (a *applier) referenceTo(p pointer, want *ir.Pointer) ir.Expr {
	write := isMutable(want)
	if base := a.safeBase(p); base != nil && (base.Kind == ir.Reference || base.Kind == ir.Owner) {
		return reborrow(a.through(p, write), want)
	}
	if p.form == object {
		return lend(a.writablePlace(p.base, write), want)
	}
	if element := a.element(p, want.Elem, write); element != nil {
		return lend(element, want)
	}
	first := ir.NewDecay(a.writablePlace(p.base, write))
	at := a.count(p.terms, nil)
	if a.mayBeOnLoan(first.X) {
		return lend(&ir.Index{
			ExprInfo: ir.At(first.Pos, ir.Elem(first.T)), X: first.X, At: a.index(first.X, at, write),
		}, want)
	}
	return lend(&ir.Index{ExprInfo: ir.At(first.Pos, ir.Elem(first.T)), X: first, At: at}, want)
}

// adapted makes a borrow of the same optionality into one of the wanted kind and element.
func adapted(e ir.Expr, want *ir.Pointer) ir.Expr {
	switch own := ir.PointerOf(e.Type()); {
	case own.Kind != want.Kind:
		return runtimeCall(withMut("first", want), want, e)
	case isByte(want.Elem) && !strict.Same(own.Elem, want.Elem):
		return recast(e, want)
	case isMutable(own) && !isMutable(want) && want.Optional:
		return runtimeCall("shared", want, e)
	}
	return e
}

// trust lends a raw pointer.
func (a *applier) trust(f *flow, want *ir.Pointer) ir.Expr {
	write := isMutable(want)
	raw := ir.Convert(a.raw(f.expr, write), rawTo(want.Elem, write))
	switch {
	case want.Kind == ir.Slice && f.extent != nil:
		return operate(ir.Trust, want, raw, asWord(a.value(f.extent), strict.Distance))
	case want.Kind == ir.Slice || want.Optional:
		return operate(ir.Trust, want, raw)
	}
	return lend(&ir.Deref{ExprInfo: ir.At(f.pos(), ir.Elem(raw.Type())), X: raw}, want)
}

func (a *applier) allocate(f *flow, want *ir.Pointer) ir.Expr {
	made, zero := f.allocation, ir.ZeroOf(f.pos(), want.Elem)
	switch {
	case made.text != nil:
		copied := a.native(made.text)
		copied.Info().T = want
		return copied
	case want.Kind == ir.Owner && made.wrapper != nil:
		return a.checked(made.wrapper, runtimeCall("try_box", optionally(want, true), zero), nil, want)
	case want.Kind == ir.Owner && a.isFallible(f.destination()) && want.Optional:
		return runtimeCall("try_box", want, zero)
	case want.Kind == ir.Owner:
		return fitted(runtimeCall("box", optionally(want, false), zero), want)
	}
	count := asWord(a.value(made.count), strict.Size)
	if made.wrapper == nil {
		return a.allocateArray(made, count, want)
	}
	if made.wrapper.size != nil && (ir.HasEffects(count) || made.old != nil && !ir.IsNode[*ir.VarRef](count)) {
		count = a.computeAhead("count", count, strict.Size)
	}
	return a.checked(made.wrapper, a.allocateArray(made, count, want), count, want)
}

func (a *applier) allocateArray(made *allocation, count ir.Expr, want *ir.Pointer) ir.Expr {
	zero := ir.ZeroOf(count.Position(), want.Elem)
	if made.old != nil {
		args := []ir.Expr{lend(a.place(made.old.base, true), reference(want, true)), count, zero}
		a.hoistArguments(args, func(int) (string, ir.Type) { return "count", strict.Size })
		return runtimeCall("reallocate", want, args...)
	}
	if _, basic := ir.Under(want.Elem).(*ir.Basic); basic && !ir.IsLongDouble(want.Elem) {
		return runtimeCall("zeros", want, count)
	}
	return runtimeCall("allocate", want, count, zero)
}

func (a *applier) call(x *ir.Call) ir.Expr {
	site := a.sites[x]
	switch {
	case site == nil:
		ir.Editor{Expr: a.value}.Children(x)
		return x
	case site.isNative():
		return a.native(site)
	case isFree(x):
		if f := a.flowOf[ir.WithoutPointerCasts(x.Args[0])]; f != nil && f.moves() {
			return operate(ir.Drop, ir.Void, a.moved(f))
		}
	}
	signature := x.Signature()
	if site.callee != nil {
		signature = site.callee.Type
		x.Func.Info().T, x.T = signature, ir.Unqualified(signature.Result)
	} else {
		x.Func = a.value(x.Func)
	}
	for i, arg := range x.Args {
		switch {
		case (site.callee != nil || site.family != nil) && i < len(signature.Params):
			x.Args[i] = a.stored(arg, signature.Params[i].Type)
		case site.params[i] != nil:
			x.Args[i] = a.enclose(func() ir.Expr { return a.raw(arg, site.params[i].needs&(writes|kept) != 0) })
		default:
			x.Args[i] = a.value(arg)
		}
	}
	if site.callee != nil && site.callee.Func != a.program.Main {
		for _, h := range site.callee.threaded {
			x.Args = append(x.Args, a.handOver(h, ir.PointerOf(signature.Params[len(x.Args)].Type)))
		}
	}
	a.hoistArguments(x.Args, func(i int) (string, ir.Type) {
		if i < len(signature.Params) && signature.Params[i].Name != "" {
			name := signature.Params[i].Name
			return strings.TrimPrefix(name, "__"), signature.Params[i].Type // as the C library's headers spell them
		}
		return "arg", x.Args[i].Type()
	})
	return x
}

func (a *applier) handOver(h *home, want *ir.Pointer) ir.Expr {
	place := ir.Clone(a.standIns[h.Var])
	if handed, ok := place.(*ir.Deref); ok {
		return operate(ir.Reborrow, want, handed.X)
	}
	return lend(place, want)
}

func (a *applier) native(site *call) ir.Expr {
	n, x := site.native, site.Call
	operand := func(i int) ir.Expr { return ir.WithoutPointerCasts(x.Args[i]) }
	elem := ir.Unqualified(ir.Elem(typeFor(site.params[0], operand(0).Type())))
	switch n.name {
	case "clear":
		return ir.NewAssign(a.place(ir.NewDeref(operand(0)), true), ir.ZeroOf(x.Pos, elem))
	case "assign":
		value := a.value(ir.NewDeref(operand(1)))
		return ir.NewAssign(a.place(ir.NewDeref(operand(0)), true), value)
	}
	var args []ir.Expr
	for i, arg := range x.Args {
		switch last := i == len(x.Args)-1; {
		case n.ignores(i):
		case n.sharesArray() && i < 2:
			p := a.decompose(operand(i))
			if i == 0 {
				args = append(args, a.borrowing(pointer{form: p.form, base: p.base}, sliceOf(elem, true), false))
			}
			args = append(args, asWord(a.count(p.terms, nil), strict.Size))
		case site.params[i] != nil:
			want := ir.PointerOf(typeFor(site.params[i], operand(i).Type()))
			if n.name == "copy" {
				want = sliceOf(elem, i == 0)
			} else if n.format > 0 && i > 0 {
				want = sliceOf(ir.PlainChar, false)
			}
			args = append(args, a.give(operand(i), optionally(want, false)))
		case n.count != nil && last:
			args = append(args, asWord(a.value(n.count), strict.Size))
		case n.name == "fill":
			args = append(args, ir.Convert(a.value(arg), elem))
		case n.name == "wipe":
		case strict.IsWord(arg.Type()) && !ir.IsSigned(arg.Type()) && (n.format == 0 || i < n.format):
			args = append(args, asWord(a.value(arg), strict.Size))
		default:
			args = append(args, a.value(arg))
		}
	}
	if n.format > 0 {
		args[0] = operate(ir.Reborrow, args[0].Type(), args[0]) // a format borrows its values during the call
	}
	a.hoistArguments(args, func(i int) (string, ir.Type) { return "arg", args[i].Type() })
	switch {
	case n.name == "wipe":
		return runtimeCall(n.name, ir.Void, append(args, ir.ZeroOf(x.Pos, elem))...)
	case n.comparator != nil:
		compare := &ir.FuncRef{ExprInfo: ir.At(x.Pos, n.comparator.Type), Func: n.comparator}
		return runtimeCall(n.name, ir.Void, append(args, compare)...)
	case n.format > 0:
		op := runtimeCall(n.name, x.T, args[:n.format]...)
		op.Items, _ = streams.Formatted(x.Args[n.format], args[n.format:])
		return op
	case n.returnsFirst:
		t := ir.PointerOf(typeFor(site.result, site.resultType()))
		return runtimeCall(withMut(n.name, t), optionally(t, true), args...)
	case ir.IsPointer(x.T):
		return runtimeCall(n.name, ir.Void, args...)
	case slices.Contains(textMeasures, n.name) || slices.Contains(counters, n.name) || n.name == "fwrite":
		return runtimeCall(n.name, strict.Size, args...)
	}
	return runtimeCall(n.name, x.T, args...)
}

// hoistArguments computes ahead each plain value that an earlier argument's borrow would stand in the way of.
func (a *applier) hoistArguments(args []ir.Expr, declared func(i int) (name string, t ir.Type)) {
	var held, reached []mention
	lendsRaw := false
	for i, arg := range args {
		outlives := reached != nil && !ir.IsDataPointer(arg.Type()) && clash(reached, a.loansIn(arg))
		if ir.IsDataPointer(arg.Type()) {
			reached = append(reached, mentionsIn(arg)...)
		}
		if ir.IsSafePointer(arg.Type()) || ir.IsPointer(arg.Type()) && isExposure(arg) {
			own := mentionsIn(arg)
			if op, ok := arg.(*ir.PointerOp); ok && op.Step == ir.Reborrow && ir.IsNode[*ir.VarRef](op.Args[0]) {
				own[0].reserved = true
			}
			held = append(held, own...)
			lendsRaw = lendsRaw || slices.ContainsFunc(own, func(m mention) bool {
				return ir.IsPointer(m.root.Type) && !ir.IsSafePointer(m.root.Type) || a.exposed[m.root] != nil
			})
			if ir.IsSafePointer(arg.Type()) {
				continue
			}
			held = held[:len(held)-len(own)]
		}
		if outlives ||
			held != nil && (clash(held, mentionsIn(arg)) || lendsRaw && ir.Contains(arg, ir.IsNode[*ir.Call])) {
			if pack, ok := arg.(*ir.VaPack); ok {
				for k, extra := range pack.Args {
					pack.Args[k] = a.computeAhead("arg", extra, extra.Type())
				}
				continue
			}
			name, t := declared(i)
			args[i] = a.computeAhead(name, arg, t)
		}
	}
}

// loansIn lists what the variables of a value borrow from, which stays lent until the value is computed.
func (a *applier) loansIn(e ir.Expr) (lent []mention) {
	if a.body == nil {
		return nil
	}
	for _, used := range mentionsIn(e) {
		lent = append(lent, a.borrowed[used.root]...)
	}
	return lent
}

func isExposure(e ir.Expr) bool { return ir.Contains(e, ir.IsNode[*ir.PointerOp]) }

// mention is a use of a variable, or of one member of it or of what it points to.
type mention struct {
	root      *ir.Var
	field     *ir.Field
	exclusive bool
	reserved  bool // exclusive, but the target lets the other arguments read it first
}

// mentionsIn lists those of a rewritten value.
func mentionsIn(e ir.Expr) []mention { return mentions(e, false, true) }

func mentionsOfPlace(e ir.Expr, written bool) []mention { return mentions(e, written, false) }

func mentions(e ir.Expr, written, isValue bool) (found []mention) {
	var visit func(n ir.Node, field *ir.Field, exclusive, isValue bool)
	visit = func(n ir.Node, field *ir.Field, exclusive, isValue bool) {
		switch x := n.(type) {
		case *ir.VarRef:
			moves := isValue && (isOwned(x.T) || ir.IsSafePointer(x.T) && isMutable(ir.PointerOf(x.T)))
			found = append(found, mention{root: x.Var, field: field, exclusive: exclusive || moves})
		case *ir.Member:
			if x.Field.Record.Union {
				visit(x.X, nil, exclusive, false)
			} else {
				visit(x.X, x.Field, exclusive, false)
			}
		case *ir.Deref:
			visit(x.X, field, exclusive, false)
		case *ir.Index:
			visit(x.X, nil, exclusive, false)
			visit(x.At, nil, false, true)
		case *ir.Borrow:
			visit(x.X, nil, x.Write, false)
		case *ir.AddressOf, *ir.Decay:
			ir.Children(n, func(child ir.Node) { visit(child, nil, !ir.IsConst(child.(ir.Expr).Type()), false) })
		case *ir.PointerOp:
			shared := ir.IsPointer(x.T) && ir.IsConst(ir.Elem(x.T)) && x.Step != ir.Native || x.Step == ir.Present
			ir.Children(n, func(child ir.Node) { visit(child, nil, false, !shared) })
		default:
			ir.Children(n, func(child ir.Node) { visit(child, nil, false, true) })
		}
	}
	visit(e, nil, written, isValue)
	return found
}

func clash(earlier, later []mention) bool {
	for _, x := range earlier {
		for _, y := range later {
			overlap := x.root == y.root && (x.field == y.field || x.field == nil || y.field == nil)
			if overlap && (x.exclusive && !x.reserved || y.exclusive) {
				return true
			}
		}
	}
	return false
}
