package rust

import (
	"xlate/backends"
	"xlate/semantic/ir"
)

// isConstant tells whether rustc can evaluate e, and accepts its value in a constant or a static.
func isConstant(e ir.Expr) bool {
	if containsLongDouble(e) && ir.IsScalar(e.Type()) {
		switch folded(e).(type) {
		case *ir.IntLit, *ir.FloatLit:
			return true
		}
		return false
	}
	return !backends.Contains(e, func(n ir.Node) bool {
		switch x := n.(type) {
		case *ir.Call, *ir.Distance, *ir.BlockExpr:
			return true
		case *ir.Builtin:
			return !x.Builtin.IsPure()
		case *ir.VarRef:
			return x.Var.ThreadLocal
		case *ir.Binary:
			return ir.IsPointer(x.X.Type())
		case *ir.Deref:
			_, computed := x.X.(*ir.Offset)
			return computed || isNull(x.X)
		case *ir.Cast:
			return !isConstantCast(x)
		}
		return false
	}) || isPlainNumber(e)
}

func isConstantCast(x *ir.Cast) bool {
	if !ir.IsFuncPointer(x.T) {
		return !ir.IsPointer(x.X.Type()) || ir.IsPointer(x.T)
	}
	// Only a function's address is a valid function pointer to rustc.
	switch from := backends.WithoutPointerCasts(x).(type) {
	case *ir.AddressOf:
		return ir.IsFunc(from.X.Type())
	case *ir.ConstRef:
		return ir.IsFuncPointer(from.T)
	}
	return isNull(x)
}

// isPlainNumber tells whether e, such as a hand-written offsetof, is printed as its value.
func isPlainNumber(e ir.Expr) bool {
	cast, ok := e.(*ir.Cast)
	if !ok || !ir.IsPointer(cast.X.Type()) {
		return false
	}
	_, known := ir.ConstInt(cast)
	return known && !mentionsConstant(cast)
}

func containsLongDouble(e ir.Expr) bool {
	if _, list := e.(*ir.InitList); list {
		return false
	}
	return backends.Contains(e, func(n ir.Node) bool {
		x, ok := n.(ir.Expr)
		return ok && isLongDouble(x.Type())
	})
}

// folded gives the value of a constant as a literal, if it has one. Operations on long double need the processor.
func folded(e ir.Expr) ir.Expr {
	if _, literal := e.(*ir.FloatLit); literal {
		return e
	}
	if n, ok := ir.ConstInt(e); ok {
		return ir.NewInt(e.Position(), e.Type(), n)
	}
	exact, ok := ir.ConstFloat(e)
	if !ok {
		return e
	}
	lit := &ir.FloatLit{ExprInfo: *e.Info()}
	lit.Value, _ = exact.Float64()
	if isLongDouble(lit.T) && !exact.IsInf() {
		lit.Exact = exact
	}
	return lit
}

// evaluated prints something that the compiler evaluates, in an unsafe block if it needs one.
func (p *printer) evaluated(spell func() string) string {
	outer, constant := p.body, p.constant
	p.body, p.constant = &body{own: outer.own}, true
	text := spell()
	if p.isUnsafe {
		text = braced("unsafe {", text)
	}
	p.body, p.constant = outer, constant
	return text
}

// canBeConst tells whether a function made from a macro only computes with numbers.
func canBeConst(f *ir.Func) bool {
	return f.Origin != nil && !f.AddressTaken && !ir.IsVoid(f.Type.Result) &&
		!backends.Contains(f.Body, func(n ir.Node) bool {
			switch x := n.(type) {
			case *ir.Call, *ir.Builtin, *ir.Counted, *ir.Print, *ir.Protect:
				return true
			case *ir.VarRef:
				return isStatic(x.Var) || !ir.IsArithmetic(x.T) || isLongDouble(x.T) || isVolatile(x)
			case ir.Expr:
				return !ir.IsArithmetic(x.Type()) || isLongDouble(x.Type())
			}
			return false
		})
}
