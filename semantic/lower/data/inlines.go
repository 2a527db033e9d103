package data

import "xlate/semantic/ir"

// inlineLimits gives, by depth, the most nodes of a function that Free Pascal 3.2 still inlines there. It allows
// 10000^(1/(depth+1)) of its own nodes, and has about two for each of ours.
var inlineLimits = []int{5000, 45, 7, 0}

// FlattenInlines serves a compiler that inlines less the deeper it already is in inlined code. In the body of an
// inline function, a call that the compiler would leave a call becomes the callee's formula, if it has one.
func FlattenInlines(p *ir.Program) {
	f := &inliner{depths: map[*ir.Func]int{}, open: map[*ir.Func]bool{}, formulas: map[*ir.Func]ir.Expr{}}
	for caller := range p.Funcs {
		if !caller.Inline {
			f.callsIn(caller, 0)
		}
	}
}

// maxLeaf is the most nodes in a formula that takes less to repeat than to call.
const maxLeaf = 12

// InlineLeaves marks as inline the static functions that are one short formula, as gcc would treat them. A compiler
// that inlines unasked does so only within a module.
func InlineLeaves(p *ir.Program, inlinesUnasked bool) {
	plain := &inliner{}
	for f := range p.Funcs {
		code := ir.Code(f.Body.Stmts)
		if f.External || f.Inline || f.Invented || f.AddressTaken || f.IsPlaced() || f.Type.Variadic ||
			inlinesUnasked && !f.Shared || len(code) != 1 || !ir.IsNode[*ir.Return](code[0]) {
			continue
		}
		formula := code[0].(*ir.Return).Value
		f.Inline = formula != nil && ir.IsScalar(formula.Type()) && countNodes(formula) <= maxLeaf &&
			!ir.Contains(formula, ir.IsNode[*ir.Call]) && takesValues(f) && plain.isPure(formula)
	}
}

type inliner struct {
	depths   map[*ir.Func]int  // one more than the greatest depth at which each has been seen
	open     map[*ir.Func]bool // those whose bodies are being rewritten
	formulas map[*ir.Func]ir.Expr
}

// callsIn looks at the calls in the body of caller, which stand at that depth.
func (f *inliner) callsIn(caller *ir.Func, depth int) {
	var rewriter ir.Rewriter
	rewriter.Expr = func(e ir.Expr) ir.Expr {
		call, ok := e.(*ir.Call)
		if !ok || !isInline(call.Callee()) || f.open[call.Callee()] {
			return e
		}
		callee := call.Callee()
		if depth+1 < len(inlineLimits) && f.depths[callee] <= depth {
			f.depths[callee] = depth + 1
			f.callsIn(callee, depth+1)
		}
		if depth == 0 || countNodes(callee.Body) <= inlineLimits[depth] {
			return e
		}
		if formula := f.expanded(call); formula != nil {
			return rewriter.Rewrite(formula)
		}
		return e
	}
	f.open[caller] = true
	rewriter.Symbol(caller)
	f.open[caller] = false
}

func isInline(f *ir.Func) bool { return f != nil && f.Inline && f.Body != nil }

func countNodes(root ir.Node) (count int) {
	ir.Walk(root, func(ir.Node) bool {
		count++
		return true
	})
	return count
}

// maxFormula bounds what one call may grow into.
const maxFormula = 60

// expanded gives the callee's formula with the arguments in it, or nil.
func (f *inliner) expanded(call *ir.Call) ir.Expr {
	formula := f.formulaOf(call.Callee())
	if formula == nil || !f.isPure(call) {
		return nil
	}
	arguments := map[*ir.Var]ir.Expr{}
	for i, param := range call.Callee().Params {
		arguments[param] = call.Args[i]
	}
	result := ir.Rewriter{Expr: func(e ir.Expr) ir.Expr {
		if ref, ok := e.(*ir.VarRef); ok && arguments[ref.Var] != nil {
			return ir.Clone(arguments[ref.Var])
		}
		return e
	}}.Rewrite(ir.Clone(formula))
	if countNodes(result) > maxFormula {
		return nil
	}
	return result
}

// formulaOf gives the expression without effects that is all of callee, or nil.
func (f *inliner) formulaOf(callee *ir.Func) ir.Expr {
	if !isInline(callee) || callee.Origin == nil {
		return nil
	}
	formula, known := f.formulas[callee]
	if known && formula == nil {
		return nil
	}
	code := ir.Code(callee.Body.Stmts)
	if len(code) != 1 || !ir.IsNode[*ir.Return](code[0]) {
		return nil
	}
	formula = code[0].(*ir.Return).Value
	if !known {
		f.formulas[callee] = nil
		if formula == nil || !takesValues(callee) || !f.isPure(formula) {
			return nil
		}
		f.formulas[callee] = formula
	}
	return formula
}

// takesValues tells whether an argument can stand in the place of each parameter.
func takesValues(f *ir.Func) bool {
	for _, param := range f.Params {
		if param.Passing != ir.ByValue || !ir.IsScalar(param.Type) {
			return false
		}
	}
	return !ir.Contains(f.Body, func(n ir.Node) bool {
		address, ok := n.(*ir.AddressOf)
		return ok && ir.RootVar(address.X) != nil && !ir.IsStatic(ir.RootVar(address.X))
	})
}

func (f *inliner) isPure(e ir.Expr) bool {
	return !ir.Evaluates(e, func(n ir.Node) bool {
		switch x := n.(type) {
		case *ir.Call:
			return f.formulaOf(x.Callee()) == nil
		case *ir.Builtin:
			return !x.Builtin.IsPure()
		case *ir.Assign, *ir.IncDec, *ir.BlockExpr:
			return true
		case ir.Expr:
			return ir.IsVolatile(x)
		}
		return false
	})
}
