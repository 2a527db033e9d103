package ada

import (
	"fmt"
	"slices"

	"xlate/semantic/ir"
)

// call spells a call. As a statement, one of the C library drops its result.
func (p *printer) call(x *ir.Call, statement bool) value {
	if v, ok := p.textCall(x); ok {
		return v
	}
	sig, callee := x.Signature(), x.Callee()
	if callee != nil && callee.Intrinsic {
		return p.intrinsicCall(x)
	}
	given, redeclared := *sig, len(x.Args) > len(sig.Params)
	given.Params = slices.Clone(sig.Params)
	if statement && p.mayDropResult(x) {
		given.Result, redeclared = ir.Void, true
	}
	args := make([]value, len(x.Args))
	for i, arg := range x.Args {
		if i >= len(sig.Params) {
			given.Params = append(given.Params, ir.Param{Type: plain(arg.Type())})
		}
		if p.isLibraryCall(x) {
			if v, param, found := p.libraryArgument(x, i, ir.IsVoid(given.Result)); found {
				args[i], given.Params[i], redeclared = v, param, true
				continue
			}
		}
		args[i] = p.expr(arg)
		if callee != nil && (len(callee.Overloads) > 1 || i >= len(sig.Params)) && !is[*ir.VaPack](arg) {
			args[i] = p.typed(args[i], arg.Type())
		}
	}
	switch {
	case callee != nil && redeclared:
		return call(p.use(p.importAgain(callee, &given)), args...)
	case callee != nil:
		return call(p.nameOf(callee), args...)
	}
	t := ir.PointerTo(&given)
	function := p.asName(p.converted(x.Func, t), t).text
	if len(args) == 0 {
		function += ".all"
	}
	return call(function, args...)
}

func (p *printer) pack(x *ir.VaPack) value {
	if len(x.Args) == 0 {
		return name(p.runtimeName("No_Arguments"))
	}
	var items []string
	for _, arg := range x.Args {
		t := arg.Type()
		if ir.IsPointer(t) {
			t = voidPointer
		}
		items = append(items, call(p.use(p.slotOf(t)), p.typed(p.converted(arg, t), t)).text)
	}
	if len(items) == 1 {
		return aggregateOf("0 => " + items[0])
	}
	return aggregateOf(items...)
}

func (g *project) slotOf(t ir.Type) *item {
	return g.overload("Va_Arg", t, t, false, func(p *printer, t, _ ir.Type) {
		convert := p.convert
		if ir.IsFloat(t) {
			convert = p.reinterpreted
		}
		p.inlineFunction("Va_Arg", []param{{"X", p.typeName(t)}}, p.typeName(ir.ULong), convert(name("X"), t, ir.ULong))
	})
}

var bitBuiltins = map[ir.BuiltinOp][2]string{
	ir.LeadingZeros: {"Leading_Zeros", "clz"}, ir.TrailingZeros: {"Trailing_Zeros", "ctz"},
	ir.PopCount: {"Count_Ones", "popcount"},
}

var longWords = map[*ir.Basic]string{ir.ULong: "l", ir.ULongLong: "ll"}

// sequential is gcc's __ATOMIC_SEQ_CST.
const sequential = 5

func (p *printer) builtin(x *ir.Builtin) value {
	buffer := func() value { return p.converted(x.Args[0], voidPointer) }
	switch x.Builtin {
	case ir.LeadingZeros, ir.TrailingZeros, ir.PopCount:
		t, names := ir.BasicOf(x.Args[0].Type()), bitBuiltins[x.Builtin]
		return call(p.use(p.intrinsic(names[0], "__builtin_"+names[1]+longWords[t], ir.Int, t)),
			p.alone(x.Args[0]))
	case ir.Absolute:
		p.operatorsOf(x.T)
		return value{text: "abs " + p.alone(x.Args[0]).atLeast(precPrimary).text, prec: precFactor}
	case ir.Ordinal:
		if ir.FlagsEnum(x.Args[0].Type()) != nil {
			return p.convert(p.expr(x.Args[0]), x.Args[0].Type(), x.T)
		}
		e, attribute := ir.ClosedEnum(x.Args[0].Type()), "'Enum_Rep"
		if e.IsDense() {
			attribute = "'Pos"
		}
		position := call(p.typeName(e)+attribute, p.expr(x.Args[0]))
		position.loose = true
		return position
	case ir.ByteSwap:
		t := ir.BasicOf(x.T)
		return call(p.use(p.intrinsic("Byte_Swap", fmt.Sprint("__builtin_bswap", 8*t.Size), t, t)), p.alone(x.Args[0]))
	case ir.Alloca, ir.ScopedAlloca:
		return call(p.use(p.intrinsic("Alloca", "__builtin_alloca", voidPointer, ir.SizeType)), p.expr(x.Args[0]))
	case ir.PeekByte:
		return name(p.runtimeName("Peek_Byte"))
	case ir.ReadByte:
		return name(p.runtimeName("Get_Byte"))
	case ir.Unreachable:
		return name(p.use(p.intrinsic("Unreachable", "__builtin_unreachable", ir.Void)))
	case ir.Barrier:
		return call(p.use(p.intrinsic("Compiler_Barrier", "__atomic_signal_fence", ir.Void, ir.Int)),
			number(sequential))
	case ir.AtomicFence:
		return name(p.use(p.intrinsic("Memory_Barrier", "__sync_synchronize", ir.Void)))
	case ir.VaSlots:
		return p.addressOf(x.Args[0], x.T)
	case ir.LongJump:
		return call(p.runtimeName("Long_Jump"), buffer(), p.expr(x.Args[1]))
	case ir.SetJump:
		args := []value{buffer()}
		if len(x.Args) > 1 {
			args = append(args, p.expr(x.Args[1]))
		}
		return call(p.runtimeName("Jump_Status"),
			call(p.runtimeName("Set_Jump"), call(p.runtimeName("Armed"), args...)))
	default:
		return p.atomic(x)
	}
}

var (
	atomicNames = map[ir.BuiltinOp]string{
		ir.AtomicLoad: "load", ir.AtomicStore: "store", ir.AtomicExchange: "exchange",
		ir.AtomicCompareExchange: "compare_exchange",
	}
	fetchNames = map[ir.Op]string{
		ir.Add: "fetch_add", ir.Sub: "fetch_sub", ir.And: "fetch_and", ir.Or: "fetch_or", ir.Xor: "fetch_xor",
	}
)

func (p *printer) atomic(x *ir.Builtin) value {
	word, operation := ir.IntegerOfSize(ir.Size(ir.Elem(x.Args[0].Type())), false), atomicNames[x.Builtin]
	if x.Builtin == ir.AtomicFetch {
		operation = fetchNames[x.Op]
	}
	var types []ir.Type
	var args []value
	add := func(t ir.Type, v value) { types, args = append(types, t), append(args, v) }
	for i, arg := range x.Args {
		if i == 0 || i == 1 && x.Builtin == ir.AtomicCompareExchange {
			add(voidPointer, p.converted(arg, voidPointer))
		} else {
			add(word, p.converted(arg, word))
		}
	}
	var result ir.Type = word
	switch x.Builtin {
	case ir.AtomicStore:
		result = ir.Void
	case ir.AtomicCompareExchange:
		result = ir.Bool
		add(ir.Bool, name("False"))
		add(ir.Int, number(sequential))
	default: // the others need nothing here
	}
	add(ir.Int, number(sequential))
	suffix := fmt.Sprint(operation, "_", word.Size)
	v := call(p.use(p.intrinsic(capitalised("atomic_"+suffix), "__atomic_"+suffix, result, types...)), args...)
	if result != ir.Type(word) {
		return v
	}
	return p.convert(v, word, x.T)
}

func canPrint(item *ir.PrintItem) bool {
	plain := item.IsPlain()
	return item.Value == nil || plain && (item.Verb == 'd' || item.Width == 0 && (item.Verb == 's' || item.Verb == 'c'))
}
