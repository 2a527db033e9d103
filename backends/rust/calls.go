package rust

import (
	"slices"
	"strconv"

	"xlate/backends/layout"
	"xlate/semantic/ir"
	"xlate/semantic/strict"
)

func (p *printer) call(x *ir.Call) value {
	if isIntrinsic(x) {
		return p.intrinsic(x)
	}
	if place, asserts := p.failedAssertion(x); asserts {
		return call(p.crt(partAssert, "assertion_failed"), place)
	}
	signature, callee := ir.SignatureOf(strict.TypeOf(x.Func)), x.Callee()
	var function value
	switch {
	case callee != nil:
		function = atom(p.name(callee))
	case !isNeverNull(x.Func.Type()):
		function = p.natural(x.Func, alone).method("unwrap")
	case ir.IsNode[*ir.Member](x.Func): // or it would be a method
		function = p.natural(x.Func, alone).parenthesised()
	default:
		function = p.natural(x.Func, alone).atLeast(precAtom)
	}
	var lets []string
	spell := func(from, to int) (args []string) {
		for i := from; i < to; i++ {
			text := p.callArgument(x.Args[i], i, signature)
			if i < len(signature.Params) && !ir.IsNode[*ir.Borrow](x.Args[i]) && usesBorrowed(x.Args[i], x.Args[:i]) {
				name := p.ownName("arg" + strconv.Itoa(i+1))
				lets, text = append(lets, "let "+name+": "+p.typ(signature.Params[i].Type)+" = "+text+";"), name
			}
			args = append(args, text)
		}
		return args
	}
	var args []string
	borrows := func(arg ir.Expr) bool { return ir.IsNode[*ir.Borrow](arg) }
	from := min(p.forwardedFrom(x), len(x.Args)-1)
	if from >= 0 && !slices.ContainsFunc(x.Args, borrows) {
		args = append(spell(0, from), p.forward(x, func() []string { return spell(from, len(x.Args)) }))
	} else {
		args = spell(0, len(x.Args))
	}
	v := call(function.text, args...)
	if slices.Contains(args, furtherArguments) { // which may end in a comma of its own
		v = atom(function.text + layout.List("(", args, ")"))
	}
	if ir.ReturnsOnX87(signature.Result) && (callee == nil || callee.CallableFromC()) {
		v = v.method("pop")
	}
	if lets != nil {
		return value{text: layout.Block("{", append(lets, v.text), "}"), prec: precBlock, isBlock: true}
	}
	return v
}

func (p *printer) callArgument(arg ir.Expr, i int, signature *ir.Signature) string {
	if i >= len(signature.Params) {
		return p.natural(arg, alone).text
	}
	if borrow, ok := arg.(*ir.Borrow); ok {
		return p.borrow(borrow, signature.Params[i].Type)
	}
	return p.to(arg, signature.Params[i].Type, coerced).text
}

// usesBorrowed tells whether arg mentions a variable that an earlier argument holds a reference to.
func usesBorrowed(arg ir.Expr, earlier []ir.Expr) bool {
	return slices.ContainsFunc(earlier, func(other ir.Expr) bool {
		borrow, ok := other.(*ir.Borrow)
		return ok && ir.Evaluates(arg, func(n ir.Node) bool {
			if inner, ok := n.(*ir.Borrow); ok && inner.Write {
				return ir.RootVar(inner.X) == ir.RootVar(borrow.X)
			}
			ref, ok := n.(*ir.VarRef)
			return ok && borrow.Write && ref.Var == ir.RootVar(borrow.X)
		})
	})
}

func (p *printer) borrow(x *ir.Borrow, t ir.Type) string {
	operator := "&"
	if x.Write {
		operator = "&mut "
	}
	if !strict.Same(strict.TypeOf(x.X), t) {
		return deref(p.pointerTo(x.X, x.Write).method("cast")).prefixed(operator).text
	}
	if ref, ok := x.X.(*ir.VarRef); ok && ref.Var.Passing != ir.ByValue {
		return p.name(ref.Var)
	}
	return p.place(x.X).prefixed(operator).text
}

func (p *printer) slotArguments(args []ir.Expr) []string {
	items := make([]string, len(args))
	for i, arg := range args {
		t := strict.TypeOf(arg)
		if ir.IsFuncPointer(t) {
			t = ir.PointerTo(ir.Void)
		}
		items[i] = p.to(arg, t, alone).text
	}
	return items
}

var bitMethods = map[ir.BuiltinOp]string{
	ir.LeadingZeros: "leading_zeros", ir.TrailingZeros: "trailing_zeros", ir.PopCount: "count_ones",
}

func (p *printer) builtin(x *ir.Builtin) value {
	switch x.Builtin {
	case ir.LeadingZeros, ir.TrailingZeros, ir.PopCount:
		return p.receiver(x.Args[0], strict.TypeOf(x.Args[0])).method(bitMethods[x.Builtin]).as(p.typ(x.T))
	case ir.Ordinal:
		if ir.FlagsEnum(x.Args[0].Type()) != nil {
			return p.bits(x.Args[0])
		}
		return p.natural(x.Args[0], alone).as(p.typ(x.T))
	case ir.AtLeastZero:
		return p.receiver(x.Args[0], strict.TypeOf(x.Args[0])).method("max", "0")
	case ir.Absolute:
		return p.receiver(x.Args[0], x.T).method(map[bool]string{false: "wrapping_abs", true: "abs"}[ir.IsFloat(x.T)])
	case ir.ByteSwap:
		return p.receiver(x.Args[0], x.T).method("swap_bytes")
	case ir.ReadByte, ir.PeekByte, ir.FlushOutput, ir.FlushErrors:
		return call(p.crt(partStdio, streamOperations[x.Builtin]))
	case ir.Assemble:
		return p.assemble()
	case ir.Barrier:
		return call(p.crt(partAtomics, "barrier"))
	case ir.AtomicFence:
		return call(p.crt(partAtomics, "fence"))
	case ir.Unreachable:
		return call("unreachable!")
	case ir.Alloca, ir.ScopedAlloca:
		return call(p.allocas+".add", p.to(x.Args[0], usize, coerced).text)
	case ir.VaSlots:
		return p.natural(x.Args[0], alone).method("as_ptr").as(p.typ(x.T))
	case ir.LongJump:
		return call(p.crt(partJumps, "long_jump"), p.to(x.Args[0], ir.PointerTo(ir.Void), coerced).text,
			p.to(x.Args[1], ir.Int, coerced).text)
	default:
		return p.atomic(x)
	}
}

var (
	atomicNames = map[ir.BuiltinOp]string{
		ir.AtomicLoad: "atomic_load", ir.AtomicStore: "atomic_store", ir.AtomicExchange: "atomic_swap",
		ir.AtomicCompareExchange: "atomic_compare_exchange",
	}
	fetchNames = map[ir.Op]string{
		ir.Add: "fetch_add", ir.Sub: "fetch_sub", ir.And: "fetch_and", ir.Or: "fetch_or", ir.Xor: "fetch_xor",
	}
)

func (p *printer) atomic(x *ir.Builtin) value {
	t, name := ir.Unqualified(ir.Elem(x.Args[0].Type())), atomicNames[x.Builtin]
	if x.Builtin == ir.AtomicFetch {
		name = fetchNames[x.Op]
	}
	args := make([]string, len(x.Args))
	for i, arg := range x.Args {
		if i == 0 || i == 1 && x.Builtin == ir.AtomicCompareExchange {
			args[i] = p.to(arg, ir.PointerTo(t), alone).text
		} else {
			args[i] = p.to(arg, t, coerced).text
		}
	}
	v := call(p.crt(partAtomics, name), args...)
	if x.Builtin == ir.AtomicStore || x.Builtin == ir.AtomicCompareExchange {
		return v
	}
	return p.convert(v, t, x.T, alone)
}
