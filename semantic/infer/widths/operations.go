// Package widths spares conversions between integer types. It gives a constant the type that most of its uses want,
// gives the type of characters to what only holds them, and does an operation in the type of its operands or of its
// result where that is proved to give the same.
package widths

import (
	"math"

	"xlate/semantic/analysis/ranges"
	"xlate/semantic/infer/retype"
	"xlate/semantic/ir"
	"xlate/semantic/strict"
)

// Fitted gives x, whose operands are fitted already, with fewer conversions.
//
//	((int)op & 64) != 0        becomes  (op & 64) != 0
//	(unsigned)((int)a + 1)     becomes  (unsigned)a + 1, if a is narrow
//	(long)(c ? (int)a : 2)     becomes  c ? (long)a : 2
func Fitted(x ir.Expr) ir.Expr {
	switch e := x.(type) {
	case *ir.Cast:
		if !ir.IsNumber(e.X.Type()) {
			return x
		}
		if flags := ir.FlagsEnum(e.T); flags != nil {
			e.X = Fitted(ir.Convert(e.X, flags.Base))
			return e
		}
		if ir.IsArithmetic(e.T) && shrink(&e.X) && ir.Identical(e.X.Type(), e.T) && strict.Same(e.X.Type(), e.T) {
			return e.X
		}
		if isOperation(e.X) && ir.IsNumber(e.T) && !isEnumerated(e) &&
			!ir.Identical(e.X.Type(), e.T) && added(e.X, e.T, 0) < 1 {
			return moved(e.X, ir.Unqualified(e.T), 0)
		}
	case *ir.Binary:
		if e.Op.IsShift() {
			shrink(&e.Y)
		} else if e.Op.IsComparison() && ir.IsNumber(e.X.Type()) {
			shrinkComparison(e)
		}
	case *ir.Index:
		shrink(&e.At)
		if isOperation(e.At) && !strict.IsWord(e.At.Type()) && fits(e.At, strict.Size) &&
			added(e.At, strict.Size, 0) < 1 {
			e.At = moved(e.At, retype.Size(), 0)
		}
	case *ir.Offset:
		shrink(&e.Count)
	}
	return x
}

// isEnumerated holds for the value of an enumerator, in which the enum cannot be named yet, and for its like.
func isEnumerated(x *ir.Cast) bool {
	if _, enum := ir.Under(x.T).(*ir.Enum); !enum {
		return false
	}
	_, constant := ir.ConstInt(x)
	return constant
}

func isOperation(x ir.Expr) bool {
	switch x.(type) {
	case *ir.Binary, *ir.Unary, *ir.Conditional:
		return true
	}
	return false
}

// shrink computes an operation of which only the value counts in the type that an operand was widened from, and tells
// whether it could.
func shrink(slot *ir.Expr) bool {
	if !isOperation(*slot) {
		return false
	}
	t := narrowOf(*slot)
	if t == nil || !fits(*slot, t) || added(*slot, t, 0) >= 0 {
		return false
	}
	*slot = moved(*slot, t, 0)
	return true
}

func shrinkComparison(x *ir.Binary) {
	for _, t := range []ir.Type{narrowOf(x.X), narrowOf(x.Y)} {
		if t == nil || !fits(x.X, t) || !fits(x.Y, t) || added(x.X, t, 0)+added(x.Y, t, 0) >= 0 {
			continue
		}
		// A compiler warns of an order that the type alone decides.
		if x.Op == ir.Eq || x.Op == ir.Ne || !isLimit(x.X, t) && !isLimit(x.Y, t) {
			x.X, x.Y = moved(x.X, t, 0), moved(x.Y, t, 0)
			return
		}
	}
}

func isLimit(x ir.Expr, t ir.Type) bool {
	value, constant := ir.ConstInt(x)
	return constant && (value == ranges.OfType(t).Low || value == ranges.OfType(t).High)
}

// maxDepth keeps the work for all the nodes of a long chain linear.
const maxDepth = 6

// narrowOf gives the type that x, or an operand of it, was widened from; else nil.
func narrowOf(x ir.Expr) ir.Type {
	for range maxDepth {
		if from := widenedFrom(x); from != nil {
			return from
		}
		operation, ok := x.(*ir.Binary)
		if !ok || !ir.IsNumber(operation.T) {
			break
		}
		if from := widenedFrom(operation.Y); from != nil && !operation.Op.IsShift() {
			return from
		}
		x = operation.X
	}
	return nil
}

func widenedFrom(x ir.Expr) ir.Type {
	if cast, ok := x.(*ir.Cast); ok && ir.IsNumber(cast.T) && ir.IsNumber(cast.X.Type()) &&
		ir.Size(cast.X.Type()) < ir.Size(cast.T) {
		return ir.Unqualified(cast.X.Type())
	}
	return nil
}

// fits tells whether every value of x is one of t.
func fits(x ir.Expr, t ir.Type) bool {
	if ir.Holds(t, x.Type()) {
		return true
	}
	values, all := ranges.Of(x), ranges.OfType(t)
	return values.Low > math.MinInt64 && values.High < math.MaxInt64 && values.Within(all.Low, all.High)
}

func isBitwise(op ir.Op) bool { return op == ir.And || op == ir.Or || op == ir.Xor }

// convertible gives the operands of x if converting them to t does the same as converting x, and overflows nowhere.
func convertible(x ir.Expr, t ir.Type) []*ir.Expr {
	isExact := func() bool { return ranges.Of(x) != ranges.OfType(x.Type()) && fits(x, t) }
	switch e := x.(type) {
	case *ir.Conditional:
		return []*ir.Expr{&e.Then, &e.Else}
	case *ir.Unary:
		if e.Op == ir.Complement && ir.Size(t) <= ir.Size(e.T) ||
			e.Op == ir.Neg && ir.IsSigned(t) && isExact() && fits(e.X, t) {
			return []*ir.Expr{&e.X}
		}
	case *ir.Binary:
		switch {
		case isBitwise(e.Op) || wrapsAlike(e, t):
			return []*ir.Expr{&e.X, &e.Y}
		case !isExact() || !fits(e.X, t):
		case e.Op.IsShift() && ranges.Of(e.Y).Within(0, 8*ir.Size(t)-1):
			return []*ir.Expr{&e.X}
		case !e.Op.IsShift() && fits(e.Y, t):
			return []*ir.Expr{&e.X, &e.Y}
		}
	}
	return nil
}

// wrapsAlike tells whether x has the same low bits in the narrow unsigned type t. A compiler would refuse a constant
// that wraps.
func wrapsAlike(x *ir.Binary, t ir.Type) bool {
	if x.Op != ir.Add && x.Op != ir.Sub && x.Op != ir.Mul || ir.IsSigned(t) || ir.Size(t) >= ir.Int.Size {
		return false
	}
	_, constant := ir.ConstInt(x)
	return !constant
}

// unwanted is more conversions than any expression can spare.
const unwanted = 1 << (maxDepth + 2)

// added counts the conversions that x gains, or loses, if it is to give a t.
func added(x ir.Expr, t ir.Type, depth int) int {
	if strict.Same(x.Type(), t) {
		return 0
	}
	switch e := x.(type) {
	case *ir.IntLit:
		switch {
		case !ir.KeepsValue(e, t) || e.Value < 0 && ir.Size(t) > 8:
			return unwanted
		case ir.IsCharacter(e) && strict.Same(t, ir.UChar):
			return -1
		case ir.IsCharacter(e) && strict.Same(e.T, ir.UChar):
			return 1
		}
		return 0
	case *ir.Cast:
		if isSkipped(e, t) && strict.Same(e.T, e.X.Type()) {
			return added(e.X, t, depth)
		}
		if isSkipped(e, t) {
			return added(e.X, t, depth) - 1
		}
	}
	return min(addedInside(x, t, depth), 1)
}

func isSkipped(x *ir.Cast, t ir.Type) bool {
	return ir.IsInteger(x.X.Type()) && !ir.IsNode[*ir.IntLit](x.X) && ir.CanSkip(x, t)
}

// addedInside is added for converting the operands of x in its stead.
func addedInside(x ir.Expr, t ir.Type, depth int) (sum int) {
	if depth >= maxDepth || !isOperation(x) || !ir.IsNumber(x.Type()) {
		return unwanted
	}
	operands := convertible(x, t)
	if operands == nil {
		return unwanted
	}
	for _, operand := range operands {
		sum += added(*operand, t, depth+1)
	}
	return sum
}

// moved gives x as a t, in the way that added has counted.
func moved(x ir.Expr, t ir.Type, depth int) ir.Expr {
	if strict.Same(x.Type(), t) {
		return ir.Convert(x, t)
	}
	if cast, ok := x.(*ir.Cast); ok && isSkipped(cast, t) {
		return moved(cast.X, t, depth)
	}
	if lit, ok := x.(*ir.IntLit); ok {
		return &ir.IntLit{ExprInfo: ir.At(lit.Pos, t), Value: lit.Value, Text: lit.Text}
	}
	if addedInside(x, t, depth) >= 1 {
		return &ir.Cast{ExprInfo: ir.At(x.Position(), t), X: x, Implicit: !strict.IsWord(t)}
	}
	for _, operand := range convertible(x, t) {
		*operand = moved(*operand, t, depth+1)
	}
	info := x.Info()
	info.T, info.Narrow = t, ir.Size(t) < ir.Int.Size
	if operation, ok := x.(*ir.Binary); info.Narrow && (!ok || !isBitwise(operation.Op) && operation.Op != ir.Shr) {
		return &ir.Cast{ExprInfo: ir.At(x.Position(), t), X: x} // only C needs it, which would keep the high bits
	}
	return x
}
