package pascal

import (
	"math"

	"xlate/semantic/ir"
	"xlate/support/source"
)

func (p *printer) position() source.Pos {
	if p.item.Symbol == nil {
		return source.Pos{}
	}
	return p.item.Symbol.Info().Pos
}

// isConstant tells whether the compiler can evaluate e: a number, a string, or a data pointer that is a number.
func isConstant(e ir.Expr) bool {
	t := e.Type()
	switch x := e.(type) {
	case *ir.StringLit, *ir.ConstRef:
		return !ir.IsArray(t) || isNarrowText(x)
	case *ir.Null:
		return !ir.IsFuncPointer(t)
	case *ir.Cast:
		if ir.IsPointer(t) {
			return !ir.IsFuncPointer(t) && isConstant(x.X) && !ir.IsArray(x.X.Type())
		}
		if _, known := ir.ConstInt(x); known && !isHuge(t) && !ir.IsInteger(x.X.Type()) {
			return true
		}
	}
	_, integer := ir.ConstBig(e)
	value, float := ir.ConstFloat(e)
	return (integer || float && !value.IsInf()) && !ir.Evaluates(e, func(n ir.Node) bool {
		switch x := n.(type) {
		case *ir.FloatLit:
			return math.IsInf(x.Value, 0) && x.Exact == nil
		case *ir.Cast:
			if same(x.X.Type(), ir.UInt64) && ir.IsFloat(x.T) {
				return true
			}
		case *ir.Builtin, *ir.Distance:
			return !ir.IsOrdinal(n)
		}
		return isHuge(n.(ir.Expr).Type())
	})
}

// isPlainConstant tells whether the integer e needs no type, so that it can stand before any type section.
func isPlainConstant(e ir.Expr) bool {
	return isConstant(e) && !ir.Evaluates(e, func(n ir.Node) bool {
		ref, named := n.(*ir.ConstRef)
		return is[*ir.SizeOf](n) || ir.IsOrdinal(n) || named && ref.Const.Enum == nil &&
			!isPlainConstant(ref.Const.Value)
	})
}

// maxSpelled is the size of an object beyond which a few values are better stored at start-up than spelled among
// its zeros.
const maxSpelled = 1 << 16

// isStaticValue tells whether a typed constant can hold e.
func isStaticValue(v *ir.Var, e ir.Expr) bool {
	t := e.Type()
	if list, ok := v.Init.(*ir.InitList); ok && ir.IsArray(v.Type) &&
		ir.ArrayOf(v.Type).Len > maxSpelled+16*int64(len(list.Elems)) {
		return false
	}
	if ir.IsZero(e) || ir.TextOf(e) != nil {
		return true
	}
	if ir.Contains(e, isWeakImport) { // the compiler would import the name as an ordinary one
		return false
	}
	if !ir.IsPointer(t) {
		return isConstant(e)
	}
	switch x := ir.WithoutPointerCasts(e).(type) {
	case *ir.AddressOf:
		return isStaticPlace(x.X) && (takesAddress(t, x) || ir.IsFunc(x.X.Type()) && ir.IsFuncPointer(t))
	case *ir.Decay:
		return isNarrowText(x.X) && same(t, charPointer) ||
			isStaticPlace(x.X) && takesAddress(t, x) && ir.Size(x.X.Type()) > 0
	case *ir.Cast:
		return isConstant(x.X)
	case *ir.ConstRef:
		return true
	}
	return false
}

// takesAddress tells whether a typed constant accepts an address, which no typecast there can change the type of.
func takesAddress(t ir.Type, address ir.Expr) bool {
	return isVoidPointer(t) || same(t, address.Type())
}

func isStaticPlace(e ir.Expr) bool {
	switch x := e.(type) {
	case *ir.FuncRef:
		return true
	case *ir.VarRef:
		return x.Var.Storage == ir.Global && !x.Var.ThreadLocal
	case *ir.Member:
		return isStaticPlace(x.X)
	case *ir.Index:
		return ir.IsArray(x.X.Type()) && isConstant(x.At) && isStaticPlace(x.X)
	}
	return false
}

func isWeakImport(n ir.Node) bool {
	switch x := n.(type) {
	case *ir.FuncRef:
		return x.Func.Weak && !x.Func.Defined
	case *ir.VarRef:
		return x.Var.Weak && !x.Var.Defined
	}
	return false
}
