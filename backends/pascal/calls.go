package pascal

import (
	"strconv"

	"xlate/backends/layout"
	"xlate/semantic/ir"
)

func (p *printer) call(x *ir.Call) value {
	sig, callee := x.Signature(), x.Callee()
	var function string
	if callee != nil {
		function = p.nameOf(callee)
	} else {
		function = p.expr(x.Func).atLeast(precAtom).text
	}
	args := make([]string, len(x.Args))
	for i, arg := range x.Args {
		switch pack, packed := arg.(*ir.VaPack); {
		case packed:
			args[i] = p.pack(pack)
		case i >= len(sig.Params) || callee != nil && len(callee.Overloads) > 1:
			args[i] = p.untypedArgument(arg).text
		default:
			args[i] = p.direct(arg).text
		}
	}
	return call(function, args...)
}

// untypedArgument prints one whose type no parameter gives.
func (p *printer) untypedArgument(e ir.Expr) value {
	if _, borrowed := e.(*ir.Borrow); borrowed {
		return p.expr(e)
	}
	if ir.IsFuncPointer(e.Type()) {
		return p.expr(e)
	}
	v := p.base(e)
	if ir.IsLongDouble(e.Type()) && !ir.IsLvalue(e) && !ir.IsNode[*ir.Call](e) {
		return call(p.runtimeName("AsLongDouble"), v.text)
	}
	if lit, ok := e.(*ir.IntLit); ok && same(lit.T, ir.Int) && p.routine != nil && lit.Value >= 0 && lit.Text != "" &&
		v.text == lit.Text {
		return v
	}
	return p.typed(v, e.Type())
}

func (p *printer) pack(x *ir.VaPack) string {
	p.runtimeName("TVaArg")
	items := make([]string, len(x.Args))
	for i, arg := range x.Args {
		if ir.IsPointer(arg.Type()) {
			items[i] = p.converted(arg, voidPointer).text
		} else {
			items[i] = p.untypedArgument(arg).text
		}
	}
	return layout.List("[", items, "]")
}

func (p *printer) builtin(x *ir.Builtin) value {
	arg := func(i int) string { return p.direct(x.Args[i]).text }
	typed := func() string { return p.typed(p.expr(x.Args[0]), x.Args[0].Type()).text }
	wide := len(x.Args) > 0 && ir.Size(x.Args[0].Type()) == 8
	switch x.Builtin {
	case ir.LeadingZeros:
		highest := call(p.system(map[bool]string{false: "BsrDWord", true: "BsrQWord"}[wide]), typed())
		return p.typecast(infix(atom(map[bool]string{false: "31", true: "63"}[wide]), "-", highest), x.T)
	case ir.TrailingZeros:
		return p.typecast(call(p.system(map[bool]string{false: "BsfDWord", true: "BsfQWord"}[wide]), typed()), x.T)
	case ir.PopCount:
		return p.typecast(call(p.system("PopCnt"), typed()), x.T)
	case ir.Absolute:
		return exactly(call(p.system("Abs"), typed()), x.T)
	case ir.Ordinal:
		number := call(p.system("Ord"), p.expr(x.Args[0]).text)
		if ir.Size(x.T) > ir.Int.Size {
			return p.typecast(number, x.T)
		}
		return number
	case ir.ByteSwap:
		return exactly(call(p.system("SwapEndian"), typed()), x.T)
	case ir.Alloca:
		return call(p.runtimeName("Allocate"),
			p.ownLocal("allocations", "allocations", p.runtimeName("TAllocations")), arg(0))
	case ir.ScopedAlloca:
		return call(p.runtimeName("Reallocate"), p.ownLocal(x, "storage", p.runtimeName("TAllocation")), arg(0))
	case ir.PeekByte:
		return exactly(call(p.runtimeName("PeekByte")), x.T)
	case ir.ReadByte:
		return exactly(call(p.runtimeName("ReadByte")), x.T)
	case ir.Unreachable:
		return call(p.system("RunError"))
	case ir.Barrier, ir.AtomicFence:
		return call(p.system("ReadWriteBarrier"))
	case ir.VaSlots:
		return p.typecast(p.place(x.Args[0]).prefixed("@"), x.T)
	case ir.LongJump:
		return call(p.runtimeName("LongJump"), arg(0), arg(1))
	case ir.SetJump:
		args := []string{arg(0)}
		if len(x.Args) > 1 {
			args = append(args, arg(1))
		}
		return exactly(call(p.system("SetJmp"), call(p.runtimeName("Armed"), args...).text+"^"), x.T)
	default:
		return p.atomic(x)
	}
}

var fetchNames = map[ir.Op]string{
	ir.Add: "AtomicAdd", ir.Sub: "AtomicSub", ir.And: "AtomicAnd", ir.Or: "AtomicOr", ir.Xor: "AtomicXor",
}

func (p *printer) atomic(x *ir.Builtin) value {
	p.runtimeName("AtomicLoad")
	size := ir.Size(ir.Elem(x.Args[0].Type()))
	args := []string{p.expr(x.Args[0]).text, strconv.FormatInt(size, 10)}
	operand := func(i int) string { return p.converted(x.Args[i], ir.UInt64).text }
	var v value
	switch x.Builtin {
	case ir.AtomicLoad:
		v = call("AtomicLoad", args...)
	case ir.AtomicStore:
		return call("AtomicUpdate", append(args, "AtomicReplace", operand(1))...)
	case ir.AtomicCompareExchange:
		return call("AtomicCompareExchange", append(args, p.expr(x.Args[1]).text, operand(2))...)
	case ir.AtomicExchange:
		v = call("AtomicUpdate", append(args, "AtomicReplace", operand(1))...)
	default:
		v = call("AtomicUpdate", append(args, fetchNames[x.Op], operand(1))...)
	}
	if ir.IsBool(x.T) {
		return infix(v, "<>", atom("0"))
	}
	return p.convert(exactly(v, ir.UInt64), ir.UInt64, x.T)
}

func canPrint(item *ir.PrintItem) bool {
	plain := item.IsPlain()
	return item.Value == nil || plain && (item.Verb == 'd' || item.Verb == 's' || item.Verb == 'c')
}

func (p *printer) print(s *ir.Print) string {
	function := "Write"
	var args []string
	if s.Errors {
		args = append(args, p.system("StdErr"))
	}
	for i, item := range s.Items {
		if item.Value == nil {
			bytes := item.Text
			if i == len(s.Items)-1 && bytes[len(bytes)-1] == '\n' {
				function, bytes = "WriteLn", bytes[:len(bytes)-1]
			}
			if bytes != "" {
				args = append(args, text(bytes).text)
			}
			continue
		}
		t := ir.Promoted(item.Value.Type())
		if item.Verb != 'd' {
			t = map[byte]ir.Type{'s': charPointer, 'c': ir.Char}[item.Verb]
		}
		shown := item.Value
		if cast, ok := shown.(*ir.Cast); ok && item.Verb == 'c' && ir.IsPlainChar(cast.X.Type()) {
			shown = cast.X
		}
		arg := p.within(p.converted(shown, t), t, none).text
		if item.Verb == 's' && !ir.IsNode[*ir.Decay](ir.WithoutPointerCasts(item.Value)) {
			arg = call(p.runtimeName("OrNull"), arg).text
		}
		if item.Width > 0 {
			arg += ":" + strconv.Itoa(item.Width)
		}
		args = append(args, arg)
	}
	if args == nil {
		return p.system(function)
	}
	return call(p.system(function), args...).text
}
