package data

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/lower/pass"
)

// PrototypeCalls gives every call a prototype, made from its arguments. An imported function whose calls all agree
// is declared with it; other callees are cast.
func PrototypeCalls(l *pass.Lowering) {
	var calls []*ir.Call
	uses := map[*ir.Func]int{}
	l.Program.Walk(func(n ir.Node) {
		switch x := n.(type) {
		case *ir.Call:
			if x.Signature().Unprototyped {
				calls = append(calls, x)
			}
		case *ir.FuncRef:
			if x.Func.Type.Unprototyped {
				uses[x.Func]++
			}
		}
	})
	first := map[*ir.Func]*ir.Signature{}
	for _, call := range calls {
		if f := call.Callee(); f != nil {
			if first[f] == nil {
				first[f] = prototypeOf(call)
			}
			if ir.Identical(first[f], prototypeOf(call)) {
				uses[f]--
			}
		}
	}
	for _, call := range calls {
		f := call.Callee()
		if f != nil && uses[f] == 0 {
			f.Type = first[f]
			call.Func.Info().T = f.Type
			continue
		}
		if f != nil {
			call.Func = ir.NewAddress(call.Func)
		}
		call.Func = &ir.Cast{ExprInfo: ir.At(call.Pos, ir.PointerTo(prototypeOf(call))), X: call.Func}
	}
}

func prototypeOf(call *ir.Call) *ir.Signature {
	prototype := &ir.Signature{Result: call.Signature().Result}
	for _, arg := range call.Args {
		prototype.Params = append(prototype.Params, ir.Param{Type: ir.Unqualified(arg.Type())})
	}
	// The callee may be variadic, as an undeclared printf is, and must then be told that vector registers are in use.
	later := call.Args[min(1, len(call.Args)):]
	if ir.Platform.CountsFloatingRegisters() && slices.ContainsFunc(later, func(x ir.Expr) bool {
		return ir.BasicOf(x.Type()) == ir.Double
	}) {
		prototype.Params, prototype.Variadic = prototype.Params[:1], true
	}
	return prototype
}
