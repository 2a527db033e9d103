package rust

import (
	"xlate/semantic/ir"
	"xlate/semantic/strict"
)

// site says what the surroundings of an expression tell rustc about its type.
type site uint8

const (
	coerced  site = iota // the type is known, and coercions apply: an argument, or what is assigned or returned
	inferred             // the type is known from another operand
	alone                // nothing is known, so a number without a suffix is an i32 or an f64
	casting              // the operand of `as`, where a number without a suffix would take the type cast to
)

// operandSite gives the site of the operand that decides the type of an operation at s.
func (s site) operandSite() site {
	if s <= inferred {
		return inferred
	}
	return alone
}

// commonType gives the type in which to compare x and y.
func commonType(x, y ir.Expr) ir.Type {
	if strict.IsAnyWord(x) {
		return strict.TypeOf(y)
	}
	return strict.TypeOf(x)
}

// isUntyped tells whether e is made of plain numbers, so that its surroundings decide its type.
func isUntyped(e ir.Expr) bool {
	switch x := e.(type) {
	case *ir.IntLit:
		return (!ir.IsCharacter(x) || x.Value == 0) && !ir.IsBool(x.T)
	case *ir.FloatLit, *ir.Null, *ir.Zero:
		return true
	case *ir.Cast:
		unspelled := strict.Same(x.T, x.X.Type()) || strict.IsWord(x.T) && strict.IsWord(x.X.Type())
		return (unspelled || isLiteral(x.X)) && isUntyped(x.X)
	case *ir.Unary:
		return isUntyped(x.X)
	case *ir.Binary:
		return !ir.IsBool(x.T) && (x.Op.IsShift() || isUntyped(x.Y)) && isUntyped(x.X)
	case *ir.Conditional:
		return isUntyped(x.Then) && isUntyped(x.Else)
	case *ir.BlockExpr:
		return x.Value != nil && isUntyped(x.Value)
	}
	return false
}

func isLiteral(e ir.Expr) bool {
	_, is := e.(*ir.IntLit)
	return is
}

// siteBeside gives the site of an operand whose partner is other, in an operation at s.
func siteBeside(other ir.Expr, s site) site {
	if isUntyped(other) {
		return s.operandSite()
	}
	return inferred
}
