package rust

import (
	"xlate/semantic/ir"
	"xlate/semantic/safety"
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
	return !ir.Evaluates(e, func(n ir.Node) bool {
		switch x := n.(type) {
		case *ir.Call, *ir.Distance, *ir.BlockExpr:
			return true
		case *ir.Builtin:
			return !x.Builtin.IsPure()
		case *ir.VarRef:
			return x.Var.ThreadLocal || x.Var.Indirect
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
	switch from := ir.WithoutPointerCasts(x).(type) {
	case *ir.AddressOf:
		return ir.IsFunc(from.X.Type())
	case *ir.ConstRef:
		return ir.IsFuncPointer(from.T)
	}
	return isNull(x)
}

// isPlainNumber tells whether e, such as a hand-written offsetof, is printed as its value.
func isPlainNumber(e ir.Expr) (plain bool) {
	if cast, ok := e.(*ir.Cast); ok {
		_, plain = ir.PlainAddress(cast)
	}
	return plain
}

func containsLongDouble(e ir.Expr) bool {
	if _, list := e.(*ir.InitList); list {
		return false
	}
	return ir.Evaluates(e, func(n ir.Node) bool {
		x, ok := n.(ir.Expr)
		return ok && ir.IsLongDouble(x.Type())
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
	if ir.BasicOf(lit.T) == ir.LongDouble && !exact.IsInf() {
		lit.Exact = exact
	}
	return lit
}

// evaluated prints the constant e as a t.
func (p *printer) evaluated(e ir.Expr, t ir.Type) string {
	return p.atCompileTime(e, func() string { return p.to(e, t, coerced).text })
}

// atCompileTime has spell print e for the compiler to evaluate, in an unsafe block if it needs one.
func (p *printer) atCompileTime(e ir.Expr, spell func() string) string {
	outer, constant := p.body, p.constant
	p.body, p.constant = &body{own: outer.own}, true
	text := spell()
	p.body, p.constant = outer, constant
	if safety.IsUnsafeConstant(e) {
		return braced("unsafe {", text)
	}
	return text
}

// canBeConst tells whether a function made from a macro only computes with numbers.
func canBeConst(f *ir.Func) bool {
	return f.Origin != nil && !f.AddressTaken && !ir.IsVoid(f.Type.Result) &&
		!ir.Evaluates(f.Body, func(n ir.Node) bool {
			switch x := n.(type) {
			case *ir.Call, *ir.Builtin, *ir.PointerOp, *ir.Counted, *ir.Print, *ir.Protect:
				return true
			case *ir.VarRef:
				return ir.IsStatic(x.Var) || !ir.IsArithmetic(x.T) || ir.IsLongDouble(x.T) || ir.IsVolatile(x)
			case *ir.Binary:
				return !ir.IsArithmetic(x.T) || ir.IsLongDouble(x.T) || ir.ClosedEnum(x.X.Type()) != nil ||
					ir.FlagsEnum(x.X.Type()) != nil
			case ir.Expr:
				return !ir.IsArithmetic(x.Type()) || ir.IsLongDouble(x.Type()) || ir.FlagsEnum(x.Type()) != nil
			}
			return false
		})
}
