package natives

import (
	"xlate/semantic/ir"
	"xlate/semantic/libc"
)

var absoluteNames = map[string]bool{"abs": true, "labs": true, "llabs": true, "fabs": true, "fabsf": true}

// absolutes makes an ir.Absolute of each call of abs, fabs and the like whose argument is no constant.
func absolutes(f *ir.Func) {
	ir.Rewriter{Expr: func(e ir.Expr) ir.Expr {
		call, ok := e.(*ir.Call)
		if !ok || libc.OfCall(call) == nil || !absoluteNames[call.Callee().Name] || len(call.Args) != 1 ||
			!ir.Identical(call.Args[0].Type(), call.T) {
			return e
		}
		_, integer := ir.ConstBig(call.Args[0])
		_, float := ir.ConstFloat(call.Args[0])
		if integer || float {
			return e
		}
		return &ir.Builtin{ExprInfo: call.ExprInfo, Builtin: ir.Absolute, Args: call.Args}
	}}.Symbol(f)
}
