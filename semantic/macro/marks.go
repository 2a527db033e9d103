package macro

import "xlate/semantic/ir"

// decayInsideMarks moves the conversion of an array or a function to a pointer inside the marks round it, so
// that such an invocation or argument is a plain value. tidy moves it back once the marks are gone.
func decayInsideMarks(e ir.Expr) ir.Expr {
	switch x := e.(type) {
	case *ir.Decay:
		if isMark(x.X) {
			return convertInside(x.X, x.T)
		}
	case *ir.AddressOf:
		if x.Implicit && isMark(x.X) {
			return convertInside(x.X, x.T)
		}
	case *ir.Index:
		if isMark(x.X) && ir.IsArray(x.X.Type()) {
			x.X = convertInside(x.X, ir.PointerTo(ir.Elem(x.X.Type())))
		}
	case *ir.Call:
		if _, isArgument := x.Func.(*ir.MacroArg); isArgument && ir.IsFunc(x.Func.Type()) {
			x.Func = convertInside(x.Func, ir.PointerTo(x.Func.Type()))
		}
	}
	return e
}

func isMark(e ir.Expr) bool {
	switch e.(type) {
	case *ir.MacroUse, *ir.MacroArg:
		return true
	}
	return false
}

// unmarked removes one mark.
func unmarked(mark ir.Expr) ir.Expr {
	if use, ok := mark.(*ir.MacroUse); ok {
		return use.Body
	}
	return mark.(*ir.MacroArg).X
}

func convertInside(e ir.Expr, pointer ir.Type) ir.Expr {
	switch x := e.(type) {
	case *ir.MacroUse:
		x.Body, x.T = convertInside(x.Body, pointer), pointer
		return x
	case *ir.MacroArg:
		x.X, x.T = convertInside(x.X, pointer), pointer
		return x
	}
	if ir.IsFunc(e.Type()) {
		return &ir.AddressOf{ExprInfo: ir.At(e.Position(), pointer), X: e, Implicit: true}
	}
	return &ir.Decay{ExprInfo: ir.At(e.Position(), pointer), X: e}
}

// tidy gives e the form that the front end would have given it, had its operands never been marked.
func tidy(e ir.Expr) ir.Expr {
	switch x := e.(type) {
	case *ir.MacroArg:
		x.T = x.X.Type()
	case *ir.MacroUse:
		x.T = x.Body.Type()
	case *ir.Comma:
		x.T = ir.Unqualified(x.Y.Type())
	case *ir.Cast:
		return tidyCast(x)
	case *ir.Index:
		if decay, ok := x.X.(*ir.Decay); ok {
			if _, named := decay.X.(*ir.ConstRef); !named {
				x.X = decay.X
			}
		}
	case *ir.AddressOf:
		if deref, ok := x.X.(*ir.Deref); ok && ir.Identical(deref.X.Type(), x.T) {
			return deref.X
		}
	case *ir.Call:
		if address, ok := x.Func.(*ir.AddressOf); ok && ir.IsFunc(address.X.Type()) {
			x.Func = address.X
		}
	case *ir.SizeOf:
		if x.Operand != nil {
			ref, ok := ir.Strip(x.Operand).(*ir.VarRef)
			x.Operand = nil
			if ok && !ir.IsScalar(ref.T) {
				x.Operand = ref
			}
		}
	}
	return e
}

func tidyCast(x *ir.Cast) ir.Expr {
	_, null := x.X.(*ir.Null)
	switch {
	case ir.IsVoid(x.X.Type()):
		return x.X
	case ir.IsVoid(x.T):
		return x
	case null && ir.IsPointer(x.T):
		return &ir.Null{ExprInfo: x.ExprInfo}
	case x.Implicit && !isMark(x.X):
		return ir.Convert(x.X, x.T)
	}
	return x
}

// unmarker removes the marks of the arguments of use.
func unmarker(use *ir.Invocation) ir.Rewriter {
	return ir.Rewriter{Expr: func(e ir.Expr) ir.Expr {
		if arg, ok := e.(*ir.MacroArg); ok && arg.Use == use {
			return arg.X
		}
		return tidy(e)
	}}
}

// unwrapIdiom turns `do { ... } while (0)` into a block, and a block that declares nothing into its statements.
func unwrapIdiom(list []ir.Stmt) []ir.Stmt {
	code := ir.Code(list)
	if len(code) != 1 {
		return list
	}
	inner := code[0]
	if loop, ok := inner.(*ir.DoWhile); ok && runsOnce(loop) && !jumpsTo(loop.Body, loop.Label) {
		inner = loop.Body
	}
	replacement := []ir.Stmt{inner}
	if block, ok := inner.(*ir.Block); ok && block.Label == nil && !declares(block.Stmts) {
		replacement = unwrapIdiom(block.Stmts)
	}
	var out []ir.Stmt
	for _, s := range list {
		if s == code[0] {
			out = append(out, replacement...)
		} else {
			out = append(out, s)
		}
	}
	return out
}

func runsOnce(loop *ir.DoWhile) bool {
	v, constant := ir.ConstInt(loop.Cond)
	return constant && v == 0
}

func jumpsTo(n ir.Node, label *ir.Label) bool {
	return ir.Evaluates(n, func(n ir.Node) bool { return label != nil && jumpTarget(n) == label })
}

// jumpTarget gives the label that a break or continue names, or nil.
func jumpTarget(n ir.Node) *ir.Label {
	switch x := n.(type) {
	case *ir.Break:
		return x.Label
	case *ir.Continue:
		return x.Label
	}
	return nil
}

// declares tells whether a list brings a variable into the scope that it stands in.
func declares(list []ir.Stmt) bool {
	for _, s := range list {
		switch x := s.(type) {
		case *ir.Declare:
			return true
		case *ir.MacroStmt:
			if declares(x.Body) {
				return true
			}
		}
	}
	return false
}
