// Package ranges tells which values an integer expression may have.
package ranges

import (
	"math"
	"math/bits"

	"xlate/semantic/ir"
)

// Interval holds the values from Low to High. In a type that has values beyond those of an int64, the least and the
// greatest int64 stand for no bound.
type Interval struct{ Low, High int64 }

// Within tells whether every value lies from low to high, which must be within the bounds of an int64.
func (i Interval) Within(low, high int64) bool { return i.Low >= low && i.High <= high }

func (i Interval) hull(other Interval) Interval {
	return Interval{min(i.Low, other.Low), max(i.High, other.High)}
}

// OfType gives the values of an integer type.
func OfType(t ir.Type) Interval {
	if ir.IsBool(t) {
		return Interval{0, 1}
	}
	return ofWidth(8*ir.Size(t), ir.IsSigned(t))
}

func ofWidth(width int64, signed bool) Interval {
	if signed {
		high := int64(math.MaxInt64 >> (64 - min(width, 64)))
		return Interval{-high - 1, high}
	}
	return Interval{0, math.MaxInt64 >> (63 - min(width, 63))}
}

// isExact tells whether both ends of i, which has type t, are true bounds.
func (i Interval) isExact(t ir.Type) bool {
	return ir.Holds(ir.IntegerOfSize(8, true), t) || i.Low > math.MinInt64 && i.High < math.MaxInt64
}

// as gives the values that those of i, which are true bounds, have in type t.
func (i Interval) as(t ir.Type) Interval {
	if all := OfType(t); !i.Within(all.Low, all.High) {
		return all
	}
	return i
}

// Of gives the values of the integer x, whatever its variables hold.
func Of(x ir.Expr) Interval { return evaluator{}.of(x) }

// evaluator works out ranges from those of the variables.
type evaluator struct {
	variable func(*ir.VarRef) (Interval, bool) // may be nil
	whole    *Whole                            // may be nil
	depth    int
}

// maxDepth keeps the work for all the nodes of a long chain linear.
const maxDepth = 8

func (e evaluator) of(x ir.Expr) Interval {
	t := x.Type()
	e.depth++
	if e.depth > maxDepth {
		return OfType(t)
	}
	switch x := ir.Strip(x).(type) {
	case *ir.IntLit, *ir.ConstRef, *ir.SizeOf, *ir.OffsetOf:
		if value, known := ir.ConstInt(x); known && (value >= 0 || ir.IsSigned(t)) {
			return Interval{value, value}
		}
	case *ir.VarRef:
		return e.read(x)
	case *ir.Call:
		return e.whole.held(x)
	case *ir.Member:
		if x.Field.BitField {
			return ofWidth(x.Field.Bits, ir.IsSigned(t)).as(t)
		}
		return e.whole.held(x)
	case *ir.Cast:
		if from := x.X.Type(); ir.IsInteger(from) {
			return converted(e.of(x.X), from, t)
		}
	case *ir.Conditional:
		return e.of(x.Then).hull(e.of(x.Else))
	case *ir.Comma:
		return e.of(x.Y)
	case *ir.Unary:
		if x.Op == ir.Neg {
			return apply(ir.Sub, Interval{}, e.of(x.X), t)
		}
	case *ir.Binary:
		if !ir.IsBool(t) {
			return e.apply(x.Op, e.of(x.X), e.of(x.Y), t)
		}
	}
	return OfType(t)
}

// read gives the values that x may ever hold, less those that it cannot have here.
func (e evaluator) read(x *ir.VarRef) Interval {
	ever := e.whole.held(x)
	if e.variable == nil {
		return ever
	}
	here, known := e.variable(x)
	if both := (Interval{max(here.Low, ever.Low), min(here.High, ever.High)}); known && both.Low <= both.High {
		return both
	}
	return ever
}

func converted(i Interval, from, to ir.Type) Interval {
	switch {
	case i.isExact(from):
		return i.as(to)
	case ir.Holds(to, from):
		return i
	}
	return OfType(to)
}

// maxStep is the greatest constant that counts as small.
const maxStep = 64

func (e evaluator) apply(op ir.Op, a, b Interval, t ir.Type) Interval {
	counts := op == ir.Add && b.Low == b.High && b.Within(0, maxStep) && ir.IsSigned(t) && ir.Size(t) >= ir.Int.Size
	trusts := e.whole != nil && e.whole.trusts
	if last := OfType(t).High - b.High; trusts && counts && a.isExact(t) && a.Low <= last {
		a.High = min(a.High, last)
	}
	return apply(op, a, b, t)
}

// apply gives the values of a op b in type t, where arithmetic wraps.
func apply(op ir.Op, a, b Interval, t ir.Type) Interval {
	switch {
	case op == ir.And && a.Low >= 0 && b.Low >= 0:
		return Interval{0, min(a.High, b.High)}
	case op == ir.And && (a.Low >= 0 || b.Low >= 0):
		if a.Low < 0 {
			a = b
		}
		return Interval{0, a.High}
	case (op == ir.Or || op == ir.Xor) && a.Low >= 0 && b.Low >= 0:
		return ofWidth(int64(bits.Len64(uint64(max(a.High, b.High)))), false)
	case op == ir.Rem && b.Low >= 0 && b.High > 0 && b.isExact(t):
		return Interval{max(min(a.Low, 0), 1-b.High), min(max(a.High, 0), b.High-1)}
	case !a.isExact(t) || !b.isExact(t):
	case op.IsShift() && !b.Within(0, min(8*ir.Size(t)-1, 62)):
	case op == ir.Shl:
		return corners(ir.Mul, a, Interval{1 << b.Low, 1 << b.High}, t)
	case op == ir.Add || op == ir.Sub || op == ir.Mul || op == ir.Shr || op == ir.Div && b.Low > 0:
		return corners(op, a, b, t)
	}
	return OfType(t)
}

// corners is apply for an operation that has its extremes at those of its operands.
func corners(op ir.Op, a, b Interval, t ir.Type) Interval {
	result := Interval{math.MaxInt64, math.MinInt64}
	for _, x := range []int64{a.Low, a.High} {
		for _, y := range []int64{b.Low, b.High} {
			value, fits := compute(op, x, y)
			if !fits {
				return OfType(t)
			}
			result = result.hull(Interval{value, value})
		}
	}
	return result.as(t)
}

func compute(op ir.Op, x, y int64) (value int64, fits bool) {
	switch op {
	case ir.Add:
		return x + y, (x+y > x) == (y > 0)
	case ir.Sub:
		return x - y, (x-y < x) == (y > 0)
	case ir.Mul:
		return x * y, x == 0 || x*y/x == y && (x != -1 || y != math.MinInt64)
	case ir.Shr:
		return x >> y, true
	default:
		return x / y, true
	}
}
