package parse

import (
	"regexp"
	"strings"

	"xlate/semantic/ir"
)

var (
	fetchFirst    = regexp.MustCompile(`^fetch_(?:and_)?(add|sub|and|or|xor)$`)
	fetchLast     = regexp.MustCompile(`^(add|sub|and|or|xor)_(?:and_)?fetch$`)
	fetchOperator = map[string]ir.Op{"add": ir.Add, "sub": ir.Sub, "and": ir.And, "or": ir.Or, "xor": ir.Xor}
)

// atomicCall is a call of an __atomic or __sync built-in, whose arguments are taken one by one.
type atomicCall struct {
	*checker
	call *site
	rest []operand
	t    ir.Type // of the object
	// byAddress says that the values are passed by pointer, so that only their size matters.
	byAddress bool
}

// atomic ignores memory orders: the strongest serves for all.
func (c *checker) atomic(call *site) ir.Expr {
	a := &atomicCall{checker: c, call: call, rest: c.arguments(call, -1)}
	e := a.operation(strings.TrimPrefix(strings.TrimPrefix(c.text(call.name), "__atomic_"), "__sync_"))
	for _, order := range a.rest {
		e = c.afterEffectsOf(c.decayed(order), e)
	}
	return e
}

func (a *atomicCall) take() operand {
	a.require(len(a.rest) > 0, a.call.name, "this call has too few arguments")
	next := a.rest[0]
	a.rest = a.rest[1:]
	return next
}

func (a *atomicCall) object() ir.Expr {
	x := a.take()
	pointer := a.value(x)
	a.require(ir.IsPointer(pointer.Type()), x.first, "this must be a pointer")
	a.t = ir.Unqualified(ir.Elem(pointer.Type()))
	if size := ir.Size(a.t); a.byAddress && !ir.IsInteger(a.t) && !ir.IsPointer(a.t) && 8%max(size, 1) == 0 &&
		size > 0 {
		a.t = ir.IntegerOfSize(size, false)
		return ir.Convert(pointer, ir.PointerTo(a.t))
	}
	if a.hasSpareBits(a.t) && !a.byAddress {
		panic(a.unsupported(a.call.name, "an atomic operation on a _BitInt"))
	}
	if !ir.IsInteger(a.t) && !ir.IsPointer(a.t) || ir.Size(a.t) > 8 {
		panic(a.unsupported(a.call.name, "an atomic operation on "+quoted(a.t)))
	}
	return pointer
}

func (a *atomicCall) operand() ir.Expr { return a.assigned(a.take(), a.t) }

func (a *atomicCall) pointer() ir.Expr { return a.assigned(a.take(), ir.PointerTo(a.t)) }

func (a *atomicCall) apply(op ir.BuiltinOp, args ...ir.Expr) *ir.Builtin {
	t := a.t
	switch op {
	case ir.AtomicStore, ir.AtomicFence, ir.Barrier:
		t = ir.Void
	case ir.AtomicCompareExchange:
		t = ir.Bool
	default: // the others need nothing here
	}
	return a.builtin(op, t, a.call, args...)
}

func (a *atomicCall) storeResult(value ir.Expr) ir.Expr {
	return ir.Convert(ir.NewAssign(ir.NewDeref(a.pointer()), value), ir.Void)
}

func (a *atomicCall) operation(name string) ir.Expr {
	pos := a.pos(a.call.name)
	a.byAddress = name == "load" || name == "store" || name == "exchange" || name == "compare_exchange"
	switch name {
	case "thread_fence", "synchronize":
		return a.apply(ir.AtomicFence)
	case "signal_fence":
		return a.apply(ir.Barrier)
	case "always_lock_free", "is_lock_free":
		return ir.NewBinary(ir.Le, a.assigned(a.take(), ir.ULong), ir.NewInt(pos, ir.ULong, 8))
	case "load_n":
		return a.apply(ir.AtomicLoad, a.object())
	case "load":
		return a.storeResult(a.apply(ir.AtomicLoad, a.object()))
	case "store_n":
		return a.apply(ir.AtomicStore, a.object(), a.operand())
	case "store":
		return a.apply(ir.AtomicStore, a.object(), ir.NewDeref(a.pointer()))
	case "lock_release":
		return a.apply(ir.AtomicStore, a.object(), ir.ZeroOf(pos, a.t))
	case "exchange_n", "lock_test_and_set":
		return a.apply(ir.AtomicExchange, a.object(), a.operand())
	case "exchange":
		return a.storeResult(a.apply(ir.AtomicExchange, a.object(), ir.NewDeref(a.pointer())))
	case "compare_exchange_n":
		return a.apply(ir.AtomicCompareExchange, a.object(), a.pointer(), a.operand())
	case "compare_exchange":
		return a.apply(ir.AtomicCompareExchange, a.object(), a.pointer(), ir.NewDeref(a.pointer()))
	case "bool_compare_and_swap", "val_compare_and_swap":
		return a.compareAndSwap(name == "val_compare_and_swap")
	case "test_and_set":
		a.t = ir.UChar
		return ir.Convert(a.apply(ir.AtomicExchange, a.pointer(), ir.NewInt(pos, a.t, 1)), ir.Bool)
	case "clear":
		a.t = ir.UChar
		return a.apply(ir.AtomicStore, a.pointer(), ir.NewInt(pos, a.t, 0))
	}
	if parts := fetchFirst.FindStringSubmatch(name); parts != nil {
		return a.fetch(fetchOperator[parts[1]], false)
	}
	if parts := fetchLast.FindStringSubmatch(name); parts != nil {
		return a.fetch(fetchOperator[parts[1]], true)
	}
	panic(a.unsupported(a.call.name, "the built-in '"+a.text(a.call.name)+"'"))
}

func (a *atomicCall) compareAndSwap(giveOld bool) ir.Expr {
	object := a.object()
	expected := a.temporary("expected", a.t, a.call.name)
	ref := func() ir.Expr { return ir.Ref(expected.Pos, expected) }
	e := sequence(ir.NewAssign(ref(), a.operand()),
		a.apply(ir.AtomicCompareExchange, object, ir.NewAddress(ref()), a.operand()))
	if giveOld {
		return sequence(e, ref())
	}
	return e
}

// fetch changes a pointer by bytes, as gcc's built-ins do.
func (a *atomicCall) fetch(op ir.Op, giveNew bool) ir.Expr {
	object := a.object()
	result := a.t
	if ir.IsPointer(a.t) {
		a.t = ir.ULong
		object = ir.Convert(object, ir.PointerTo(a.t))
	}
	value := a.operand()
	var again ir.Expr
	if giveNew {
		value, again = a.twice(value, a.call.name)
	}
	node := a.apply(ir.AtomicFetch, object, value)
	node.Op = op
	if !giveNew {
		return ir.Convert(node, result)
	}
	return ir.Convert(ir.NewBinary(op, promoted(node), ir.Convert(again, ir.Promoted(a.t))), result)
}
