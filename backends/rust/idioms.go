package rust

import (
	"xlate/backends"
	"xlate/semantic/ir"
	"xlate/semantic/strict"
)

// withoutNegatives gives `x == 0` for an unsigned `x <= 0`.
func withoutNegatives(x *ir.Binary) *ir.Binary {
	if t := x.X.Type(); x.Op == ir.Le && ir.IsNumber(t) && !ir.IsSigned(t) && isLiteral(x.Y) && ir.IsZero(x.Y) {
		return &ir.Binary{ExprInfo: x.ExprInfo, Op: ir.Eq, X: x.X, Y: x.Y}
	}
	return x
}

// rangeTest spells two comparisons of one object with constants as one test. They may end a longer run.
func (p *printer) rangeTest(x *ir.Binary) (value, bool) {
	if !x.Op.IsLogical() || p.constant || p.function == nil {
		return value{}, false
	}
	first, _ := x.X.(*ir.Binary)
	var before ir.Expr
	if first != nil && first.Op == x.Op {
		before = first.X
		first, _ = first.Y.(*ir.Binary)
	}
	second, _ := x.Y.(*ir.Binary)
	low, high := boundOf(first, x.Op), boundOf(second, x.Op)
	if low.op == ir.Le || low.op == ir.Lt {
		low, high = high, low
	}
	if low.op != ir.Ge || high.op != ir.Le && high.op != ir.Lt || !ir.Equal(low.subject, high.subject) {
		return value{}, false
	}
	test, ok := p.within(low, high)
	if !ok {
		return value{}, false
	}
	if x.Op == ir.LogicalOr {
		test = test.prefixed("!")
	}
	if before != nil {
		test = binary(x.Op, p.to(before, ir.Bool, inferred), test)
	}
	return test, true
}

var asciiClasses = map[[2]int64]string{
	{'0', '9'}: "is_ascii_digit", {'a', 'z'}: "is_ascii_lowercase", {'A', 'Z'}: "is_ascii_uppercase",
}

func (p *printer) within(low, high bound) (value, bool) {
	subject, t := low.subject, strict.TypeOf(low.subject)
	from, _ := ir.ConstInt(low.limit)
	to, _ := ir.ConstInt(high.limit)
	if class := asciiClasses[[2]int64{from, to}]; class != "" && high.op == ir.Le && ir.Size(t) == 1 &&
		ir.IsCharacter(low.limit) && ir.IsCharacter(high.limit) {
		return p.to(subject, ir.UChar, alone).method(class), true
	}
	if !ir.IsNode[*ir.VarRef](subject) || canBeConst(p.function) || !p.canBorrow(subject) ||
		!ir.KeepsConstant(low.limit, t) || !ir.KeepsConstant(high.limit, t) {
		return value{}, false
	}
	limits := p.to(low.limit, t, inferred).atLeast(precOr).text + map[ir.Op]string{ir.Le: "..=", ir.Lt: ".."}[high.op] +
		p.to(high.limit, t, inferred).atLeast(precOr).text
	return atom("("+limits+")").method("contains", p.place(subject).prefixed("&").text), true
}

// bound says that `subject op limit` holds inside a range.
type bound struct {
	subject ir.Expr
	op      ir.Op
	limit   ir.Expr
}

// boundOf takes apart an operand of && or ||. It gives no bound for any but an integer without effects and a constant.
func boundOf(test *ir.Binary, joined ir.Op) bound {
	if test == nil || !test.Op.IsComparison() || !ir.IsNumber(test.X.Type()) {
		return bound{}
	}
	if joined == ir.LogicalOr {
		test = ir.Negate(test).(*ir.Binary)
	}
	subject, op, limit := test.X, test.Op, test.Y
	if _, constant := ir.ConstInt(subject); constant {
		subject, op, limit = limit, map[ir.Op]ir.Op{ir.Lt: ir.Gt, ir.Le: ir.Ge, ir.Gt: ir.Lt, ir.Ge: ir.Le}[op], subject
	}
	if _, constant := ir.ConstInt(limit); !constant || ir.HasEffects(subject) {
		return bound{}
	}
	return bound{ir.WithoutWidening(subject), op, limit}
}

// textLength recognises the size of a string literal less its terminator.
func (p *printer) textLength(x *ir.Binary) (value, bool) {
	size, _ := x.X.(*ir.SizeOf)
	less, _ := ir.ConstInt(x.Y)
	if x.Op != ir.Sub || size == nil || !size.Quoted || size.Alignment || less != 1 || ir.MentionsConstant(x.Y) {
		return value{}, false
	}
	return atom(p.quoted("b", size.Text)).method("len"), true
}

// compounded gives `a += b` for `a = a + b`, and likewise for the other operators.
func compounded(x *ir.Assign) *ir.Assign {
	stored := x.Value
	if cast, ok := stored.(*ir.Cast); ok && strict.Same(cast.T, strict.TypeOf(cast.X)) {
		stored = cast.X
	}
	operation, ok := stored.(*ir.Binary)
	if !ok || x.Op != ir.OpNone || operation.Op > ir.Shr || ir.HasEffects(x.Value) ||
		!strict.Same(strict.TypeOf(operation), strict.TypeOf(x.Target)) {
		return x
	}
	info, other := operation.ExprInfo, operation.Y
	commutes := ir.IsInteger(info.T) && !operation.Op.IsShift() && operation.Op != ir.Sub && operation.Op != ir.Div &&
		operation.Op != ir.Rem
	if !ir.Equal(operation.X, x.Target) {
		if !commutes || !ir.Equal(operation.Y, x.Target) {
			return x
		}
		other = operation.X
	}
	if strict.BorrowsTooSoon(x.Target, other) {
		return x
	}
	return &ir.Assign{ExprInfo: info, Op: operation.Op, Target: x.Target, Value: other, Compute: info.T}
}

// rotation spells `x << n | x >> (bits - n)` of an unsigned x as the rotation that it is.
func (p *printer) rotation(x *ir.Binary, t ir.Type) (value, bool) {
	first, _ := x.X.(*ir.Binary)
	second, _ := x.Y.(*ir.Binary)
	if x.Op != ir.Or || first == nil || second == nil || ir.IsSigned(t) || !first.Op.IsShift() ||
		!second.Op.IsShift() ||
		first.Op == second.Op || !ir.Equal(first.X, second.X) || ir.HasEffects(x) {
		return value{}, false
	}
	bits := 8 * ir.Size(t)
	if !isRestOf(bits, first.Y, second.Y) {
		first, second = second, first
	}
	if !isRestOf(bits, first.Y, second.Y) {
		return value{}, false
	}
	name := map[ir.Op]string{ir.Shl: "rotate_left", ir.Shr: "rotate_right"}[first.Op]
	return p.receiver(first.X, t).method(name, p.to(first.Y, ir.UInt, coerced).text), true
}

// isRestOf tells whether rest is plainly bits - count.
func isRestOf(bits int64, count, rest ir.Expr) bool {
	if difference, ok := rest.(*ir.Binary); ok && difference.Op == ir.Sub {
		whole, known := ir.ConstInt(difference.X)
		return known && whole == bits && ir.Equal(difference.Y, count)
	}
	n, known := ir.ConstInt(count)
	literal, _ := rest.(*ir.IntLit)
	return known && literal != nil && n+literal.Value == bits
}

// asFloat gives a decimal number as a literal of the floating type t, if that holds it exactly.
func asFloat(x *ir.IntLit, t ir.Type) (*ir.FloatLit, bool) {
	const exactBelow = 1 << 53
	base, _ := backends.Radix(x)
	exact := ir.BasicOf(t) == ir.Double && base == 10 && ir.IsNumber(x.T) && x.Value >= 0 && x.Value < exactBelow
	return &ir.FloatLit{ExprInfo: ir.At(x.Pos, t), Value: float64(x.Value)}, exact
}
