package c

import (
	"fmt"

	"xlate/backends/layout"
	"xlate/semantic/ir"
)

const sequential = "__ATOMIC_SEQ_CST"

var builtinNames = map[ir.BuiltinOp]string{
	ir.Alloca: "__builtin_alloca", ir.ScopedAlloca: "__builtin_alloca", ir.Unreachable: "__builtin_unreachable",
	ir.LeadingZeros: "__builtin_clz", ir.TrailingZeros: "__builtin_ctz", ir.PopCount: "__builtin_popcount",
	ir.ByteSwap:    "__builtin_bswap",
	ir.AddOverflow: "__builtin_add_overflow", ir.SubOverflow: "__builtin_sub_overflow",
	ir.MulOverflow: "__builtin_mul_overflow",
	ir.MakeComplex: "__builtin_complex", ir.AtomicLoad: "__atomic_load_n", ir.AtomicStore: "__atomic_store_n",
	ir.AtomicExchange: "__atomic_exchange_n", ir.AtomicCompareExchange: "__atomic_compare_exchange_n",
	ir.AtomicFetch: "__atomic_fetch_", ir.AtomicFence: "__atomic_thread_fence",
	ir.VaStart: "va_start", ir.VaArg: "va_arg", ir.VaCopy: "va_copy", ir.VaEnd: "va_end",
}

func (p *printer) builtin(x *ir.Builtin) value {
	name := builtinNames[x.Builtin]
	var args []string
	for _, arg := range x.Args {
		switch x.Builtin {
		case ir.SetJump, ir.LongJump:
			args = append(args, p.unconverted(arg).at(precAssign))
		case ir.Absolute, ir.MakeComplex, ir.AddOverflow, ir.SubOverflow, ir.MulOverflow:
			args = append(args, p.exact(arg).at(precAssign))
		case ir.VaStart, ir.VaArg, ir.VaCopy, ir.VaEnd:
			if !ir.Platform.List.IsArray {
				arg = ir.NewDeref(arg)
			}
			fallthrough
		default:
			args = append(args, p.same(arg).at(precAssign))
		}
	}
	switch op := x.Builtin; {
	case op == ir.Ordinal:
		return p.cast(&ir.Cast{ExprInfo: x.ExprInfo, X: x.Args[0]})
	case op == ir.AtLeastZero:
		zero := ir.ZeroOf(x.Pos, x.T)
		return p.conditional(&ir.Conditional{
			ExprInfo: x.ExprInfo, Cond: ir.NewBinary(ir.Gt, x.Args[0], zero), Then: x.Args[0], Else: zero,
		})
	case op == ir.VaSlots:
		return p.same(x.Args[0])
	case op <= ir.VaEnd:
		name, args = p.standard(stdarg, name, "__builtin_"+name), p.vaArguments(x, args)
	case op == ir.Barrier:
		return value{`({ __asm__ volatile("" ::: "memory"); })`, precPostfix, x.T}
	case op == ir.SetJump || op == ir.LongJump:
		name = p.jumpFunction(op, len(args))
	case op == ir.Absolute && ir.IsFloat(x.T):
		name = map[bool]string{false: "__builtin_fabs", true: "__builtin_fabsf"}[ir.BasicOf(x.T) == ir.Float]
	case op == ir.Absolute:
		name = map[bool]string{false: "__builtin_llabs", true: "__builtin_abs"}[ir.Size(x.T) == ir.Int.Size]
	case op == ir.ByteSwap:
		name += fmt.Sprint(8 * ir.Size(x.T))
	case op >= ir.LeadingZeros && op <= ir.PopCount && ir.Size(x.Args[0].Type()) == 8:
		name += longWord()
	case op == ir.AtomicCompareExchange:
		args = append(args, "0", sequential, sequential)
	case op >= ir.AtomicLoad:
		name += map[ir.Op]string{ir.Add: "add", ir.Sub: "sub", ir.And: "and", ir.Or: "or", ir.Xor: "xor"}[x.Op]
		args = append(args, sequential)
	}
	return value{name + layout.List("(", args, ")"), precPostfix, x.T}
}

// longWord gives the letters that mark a 64-bit integer in a built-in's name or a format.
func longWord() string {
	if ir.Int64 == ir.Long {
		return "l"
	}
	return "ll"
}

func (p *printer) vaArguments(x *ir.Builtin, args []string) []string {
	switch x.Builtin {
	case ir.VaStart:
		return append(args, p.nameOf(p.function.Params[len(p.function.Params)-1]))
	case ir.VaArg:
		p.complete(x.T)
		return append(args, p.typeName(x.T))
	default:
		return args
	}
}

func (p *printer) jumpFunction(op ir.BuiltinOp, args int) string {
	p.want(setjmp)
	switch {
	case op == ir.LongJump:
		return "longjmp"
	case !p.system.included:
		return []string{1: "_setjmp", 2: "__sigsetjmp"}[args]
	}
	return []string{1: "setjmp", 2: "sigsetjmp"}[args]
}

func (p *printer) vaPack(x *ir.VaPack) value {
	if len(x.Args) == 0 {
		return p.null()
	}
	slots := make([]string, len(x.Args))
	for i, arg := range x.Args {
		member := "{.i = (long)"
		if ir.IsFloat(arg.Type()) {
			member = "{.d = "
		}
		slots[i] = member + p.same(arg).at(precUnary) + "}"
	}
	return value{"(union { long i; double d; }[])" + layout.List("{", slots, "}"), precPostfix, x.T}
}
