package macro

import (
	"xlate/semantic/analysis/effects"
	"xlate/semantic/ir"
)

// In a chain of function-like macros, the front end finds the invocations whose long formula is that of an earlier one,
// with the same variables as arguments. They call its function without being judged again.

// formulaCall is what an invocation that others repeat has become.
type formulaCall struct {
	function *ir.Func
	effects  effects.Set
}

// repeatedFormulas has a key, with no value yet, for each invocation that another repeats.
func repeatedFormulas(p *ir.Program) map[*ir.Invocation]*formulaCall {
	formulas := map[*ir.Invocation]*formulaCall{}
	for _, m := range p.Macros {
		for _, use := range m.Invocations {
			if use.Repeats != nil && m.FunctionLike {
				formulas[use.Repeats] = nil
			}
		}
	}
	return formulas
}

func takesEachParameter(s *site) bool {
	for i, h := range s.holes {
		if h.param != i || h.byAddress || !ir.IsNode[*ir.VarRef](ir.Strip(h.arg)) {
			return false
		}
	}
	return len(s.holes) == len(s.use.Macro.Params)
}

func (f *folder) repeat(x *ir.MacroUse, earlier *formulaCall) ir.Expr {
	call := ir.NewCall(x.Pos, earlier.function)
	call.Args = make([]ir.Expr, len(earlier.function.Params))
	ir.Walk(x.Body, func(n ir.Node) bool {
		arg, ok := n.(*ir.MacroArg)
		if ok && arg.Use == x.Use && call.Args[arg.Param] == nil {
			call.Args[arg.Param] = ir.Convert(f.expr(arg.X, context{}), earlier.function.Params[arg.Param].Type)
		}
		return !ok
	})
	f.calls[call] = earlier.effects
	return call
}
