// Package exact serves a language that, like Ada, computes constants exactly and only with its predefined
// operators. It replaces by its value each constant that such a language would refuse, or compute otherwise than C.
package exact

import (
	"math/big"

	"xlate/semantic/ir"
)

// Demand says how much the place of an expression wants it to be static, which rules out a runtime's operators.
type Demand uint8

// The demands.
const (
	Running   Demand = iota
	Preferred        // a constant or an initialiser: only sizes stay non-static
	Static           // a bound or a case
)

// FoldData folds what stands outside functions.
func FoldData(p *ir.Program) {
	known := Constants{}
	for _, array := range p.Bounds {
		if array.LenExpr != nil && known.IsStatic(array.LenExpr) {
			array.LenExpr = folder{known: known, demand: Static}.expr(array.LenExpr)
		} else {
			array.LenExpr = nil
		}
	}
	fold := func(e *ir.Expr) {
		if *e != nil {
			*e = folder{known: known, demand: Preferred}.expr(*e)
		}
	}
	for s := range p.Symbols {
		switch x := s.(type) {
		case *ir.Var:
			fold(&x.Init)
		case *ir.Const:
			fold(&x.Value)
		case *ir.Enum:
			for _, member := range x.Members {
				fold(&member.Value)
			}
		}
	}
}

// FoldBody folds the expressions of f.
func FoldBody(f *ir.Func) {
	known := Constants{}
	running := ir.Editor{Expr: folder{known: known}.expr}
	cases := ir.Editor{Expr: folder{known: known, demand: Static}.expr}
	ir.Walk(f.Body, func(n ir.Node) bool {
		switch x := n.(type) {
		case ir.Expr:
			return false
		case *ir.Case:
			cases.Children(x)
		case *ir.Match:
			x.Tag = running.Expr(x.Tag)
		case *ir.Print, *ir.Arm:
		default:
			running.Children(x)
		}
		return true
	})
}

type folder struct {
	known  Constants
	demand Demand
	agreed bool // exact arithmetic is known to give C's value for the constant that this is a part of
}

func (f folder) expr(e ir.Expr) ir.Expr {
	if ir.Strip(e) != e { // the text of a macro that stays is not ours to change
		return e
	}
	if lit := f.known.Literal(e, f.demand); lit != nil {
		return lit
	}
	if !f.agreed {
		var lit ir.Expr
		lit, f.agreed = f.known.rounded(e, f.demand)
		if lit != nil {
			return lit
		}
	}
	ir.Editor{Expr: f.expr}.Children(e)
	return e
}

// Literal gives the value of the integer e if its own form would be refused under the demand; else nil.
func (known Constants) Literal(e ir.Expr, demand Demand) ir.Expr {
	n := known.Value(e, demand)
	if n == nil {
		return nil
	}
	if cast, ok := e.(*ir.Cast); ok && ir.IsNode[*ir.IntLit](cast.X) && ir.KeepsValue(cast.X, cast.T) {
		spelled := *cast.X.(*ir.IntLit)
		spelled.T = cast.T
		if spelled.Value >= 0 || ir.Size(cast.T) <= 8 || ir.IsSigned(cast.T) == ir.IsSigned(cast.X.Type()) {
			return &spelled
		}
	}
	return integer(n, e)
}

// integer gives n as a literal in the place of e, or nil if it takes more than 64 bits.
func integer(n *big.Int, e ir.Expr) ir.Expr {
	switch {
	case n.IsInt64() && (n.Sign() >= 0 || ir.Size(e.Type()) <= 8):
		return ir.NewInt(e.Position(), e.Type(), n.Int64())
	case ir.Size(e.Type()) <= 8:
		return ir.NewInt(e.Position(), e.Type(), int64(n.Uint64()))
	}
	return nil
}

// Value is Literal for a printer, which must itself spell the values that are too wide for an ir.IntLit.
func (known Constants) Value(e ir.Expr, demand Demand) *big.Int {
	if !known.isRefused(e, demand) {
		return nil
	}
	n, _ := ir.ConstBig(e)
	return n
}

func (known Constants) isRefused(e ir.Expr, demand Demand) bool {
	switch x := e.(type) {
	case *ir.ConstRef:
		return demand == Static && !known.IsStatic(e)
	case *ir.SizeOf:
		return demand == Static && !IsStaticSize(x) || x.Alignment
	case *ir.Cast:
		return ir.IsPointer(x.X.Type()) || ir.IsNode[*ir.IntLit](x.X) || demand != Running && !HasStaticForm(x)
	case *ir.Binary:
		if x.Op.IsComparison() {
			return !ir.IsInteger(x.X.Type())
		}
		return demand != Running && !HasStaticForm(x)
	case *ir.OffsetOf, *ir.Distance, *ir.Builtin:
		return !ir.IsOrdinal(e)
	}
	return false
}

// rounded gives a literal for a constant with floating operations, unless computing it exactly and rounding only
// the result agrees with C.
func (known Constants) rounded(e ir.Expr, demand Demand) (lit ir.Expr, agrees bool) {
	cast, converts := e.(*ir.Cast)
	if !ir.IsFloat(e.Type()) && (!converts || !ir.IsFloat(cast.X.Type())) || ir.IsLiteral(e) {
		return nil, false
	}
	if n, constant := ir.ConstBig(e); constant {
		value := known.exactValue(cast.X)
		if value == nil || ir.IsBool(cast.T) || demand == Static ||
			new(big.Int).Quo(value.Num(), value.Denom()).Cmp(n) != 0 {
			return integer(n, e), false
		}
		return nil, true
	}
	want, constant := ir.ConstFloat(e)
	if !constant {
		return nil, false
	}
	value := known.exactValue(e)
	if value != nil && want.Sign() != 0 && (!converts || !ir.IsNode[*ir.FloatLit](cast.X)) &&
		new(big.Float).SetPrec(ir.FormatOf(e.Type()).Precision).SetRat(value).Cmp(want) == 0 {
		return nil, true
	}
	float := &ir.FloatLit{ExprInfo: *e.Info()}
	float.Value, _ = want.Float64()
	if ir.BasicOf(float.T) == ir.LongDouble && !want.IsInf() {
		float.Exact = want
	}
	return float, false
}
