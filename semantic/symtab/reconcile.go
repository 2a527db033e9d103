package symtab

import "xlate/semantic/ir"

// reconciler converts the uses of functions and variables whose declaration disagreed with their definition.
var reconciler = ir.Rewriter{Expr: reconcile, Stmt: dropMissingResult}

func reconcile(e ir.Expr) ir.Expr {
	switch x := e.(type) {
	case *ir.VarRef:
		if misdeclared(x) {
			return reconcileVariable(x)
		}
	case *ir.MacroUse:
		x.T = followArray(x.T, x.Body)
	case *ir.MacroArg:
		x.T = followArray(x.T, x.X)
	case *ir.AddressOf:
		if ref, ok := ir.Strip(x.X).(*ir.FuncRef); ok && !ir.Identical(ref.T, ref.Func.Type) {
			retype(x.X, ref.Func.Type)
		}
		if declared := x.T; !ir.Identical(ir.Elem(declared), x.X.Type()) {
			x.T = ir.PointerTo(x.X.Type())
			return &ir.Cast{ExprInfo: ir.At(x.Pos, declared), X: x}
		}
	case *ir.Call:
		if ref, ok := ir.Strip(x.Func).(*ir.FuncRef); ok && !ir.Identical(ref.T, ref.Func.Type) {
			return reconcileCall(x, ref.Func.Type)
		}
	}
	return e
}

func misdeclared(ref *ir.VarRef) bool {
	return ref.Var.Storage == ir.Global && ref.T != ref.Var.Type &&
		(!ir.Identical(ref.T, ref.Var.Type) || ir.QualsOf(ref.T) != ir.QualsOf(ref.Var.Type))
}

func followArray(t ir.Type, inner ir.Expr) ir.Type {
	if ir.IsArray(t) {
		return inner.Type()
	}
	return t
}

// retype sets the type of a reference and of the macro marks round it.
func retype(e ir.Expr, t ir.Type) {
	ir.Walk(e, func(n ir.Node) bool {
		n.(ir.Expr).Info().T = t
		return true
	})
}

func reconcileVariable(ref *ir.VarRef) ir.Expr {
	declared, actual := ref.T, ref.Var.Type
	ref.T = actual
	if a := ir.ArrayOf(declared); a != nil && a.Len == ir.LenUnknown && ir.IsArray(actual) &&
		ir.Identical(a.Elem, ir.Elem(actual)) && ir.QualsOf(declared) == ir.QualsOf(actual) {
		return ref
	}
	return ir.NewDeref(&ir.Cast{ExprInfo: ir.At(ref.Pos, ir.PointerTo(declared)), X: ir.NewAddress(ref)})
}

func reconcileCall(call *ir.Call, actual *ir.Signature) ir.Expr {
	declared, result := call.Signature(), call.T
	retype(call.Func, actual)
	if !callConverts(call, actual) {
		address := &ir.AddressOf{ExprInfo: ir.At(call.Pos, ir.PointerTo(actual)), X: call.Func, Implicit: true}
		call.Func = &ir.Cast{ExprInfo: ir.At(call.Pos, ir.PointerTo(signatureOfCall(call, declared))), X: address}
		return call
	}
	for i, param := range actual.Params {
		call.Args[i] = convert(call.Args[i], param.Type)
	}
	call.T = ir.Unqualified(actual.Result)
	if ir.IsVoid(call.T) && !ir.IsVoid(result) {
		return &ir.Comma{ExprInfo: ir.At(call.Pos, result), X: call, Y: &ir.Zero{ExprInfo: ir.At(call.Pos, result)}}
	}
	return convert(call, result)
}

// signatureOfCall gives an unprototyped call the prototype that its arguments imply.
func signatureOfCall(call *ir.Call, declared *ir.Signature) *ir.Signature {
	if !declared.Unprototyped {
		return declared
	}
	implied := &ir.Signature{Result: declared.Result}
	for _, arg := range call.Args {
		implied.Params = append(implied.Params, ir.Param{Type: ir.Unqualified(arg.Type())})
	}
	return implied
}

func callConverts(call *ir.Call, actual *ir.Signature) bool {
	extra := len(call.Args) - len(actual.Params)
	if extra < 0 || extra > 0 && !actual.Variadic || actual.Unprototyped {
		return false
	}
	for i, arg := range call.Args {
		t := arg.Type()
		if i < len(actual.Params) && !converts(t, actual.Params[i].Type) {
			return false
		}
		if i >= len(actual.Params) && (ir.BasicOf(t) == ir.Float || !ir.Identical(t, ir.Promoted(t))) {
			return false
		}
	}
	return ir.IsVoid(call.T) || ir.IsVoid(actual.Result) && ir.IsScalar(call.T) || converts(actual.Result, call.T)
}

// converts tells whether a conversion does what passing the value in its register would.
func converts(from, to ir.Type) bool {
	word := func(t ir.Type) bool { return ir.IsInteger(t) || ir.IsPointer(t) }
	return ir.Identical(from, to) || word(from) && word(to) ||
		ir.BasicOf(from) == ir.Double && ir.BasicOf(to) == ir.Float
}

// convert is ir.Convert, with a written cast where C would not convert unasked.
func convert(x ir.Expr, t ir.Type) ir.Expr {
	converted := ir.Convert(x, t)
	if cast, ok := converted.(*ir.Cast); ok && converted != x && (!ir.IsArithmetic(t) || !ir.IsArithmetic(x.Type())) {
		cast.Implicit = false
	}
	return converted
}

// dropMissingResult removes what reconcileCall put round a call whose value nobody reads.
func dropMissingResult(out []ir.Stmt, s ir.Stmt) []ir.Stmt {
	if statement, ok := s.(*ir.ExprStmt); ok {
		switch x := statement.X.(type) {
		case *ir.Comma:
			if _, made := x.Y.(*ir.Zero); made {
				statement.X = x.X
			}
		case *ir.Cast:
			if _, call := x.X.(*ir.Call); call && !ir.IsVoid(x.T) {
				statement.X = x.X
			}
		}
	}
	return append(out, s)
}
