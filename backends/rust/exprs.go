package rust

import (
	"fmt"
	"math/big"
	"slices"

	"xlate/backends/layout"
	"xlate/semantic/ir"
	"xlate/semantic/safety"
	"xlate/semantic/strict"
)

// expr prints e, whose type in Rust is t.
func (p *printer) expr(e ir.Expr, t ir.Type, s site) value {
	if p.isArgument(e) {
		return p.argument(e, func() value { return p.expr(e, t, s) })
	}
	if v, invoked := p.invokedValue(e, t); invoked {
		return v
	}
	if p.marksUnsafe {
		return p.marked(e, func() value { return p.unmarked(e, t, s) })
	}
	return p.unmarked(e, t, s)
}

func (p *printer) unmarked(e ir.Expr, t ir.Type, s site) value {
	if v, own := p.flags(e); own {
		return v
	}
	switch x := e.(type) {
	case *ir.IntLit:
		return p.integer(x, t, s)
	case *ir.FloatLit:
		return p.float(x, s)
	case *ir.Null:
		return p.null(t, s)
	case *ir.Zero:
		return p.zero(t, s)
	case *ir.StringLit:
		return p.characters(x, ir.ArrayOf(t))
	case *ir.ConstRef:
		if isText(x) {
			return p.characters(x, ir.ArrayOf(t))
		}
		return atom(p.name(x.Const))
	case *ir.VarRef, *ir.Deref, *ir.Index, *ir.Member:
		return p.load(e)
	case *ir.Unary:
		return p.unary(x, t, s)
	case *ir.Binary:
		return p.binary(x, t, s)
	case *ir.Offset:
		return p.offset(p.natural(x.Ptr, alone), x.Count, x.Subtract)
	case *ir.Distance:
		from := strict.TypeOf(x.X)
		origin := p.to(x.Y, ir.PointerTo(ir.Qualify(ir.Elem(from), ir.QualConst)), coerced)
		return p.natural(x.X, alone).method("offset_from", origin.text)
	case *ir.Cast:
		return p.to(x.X, t, s)
	case *ir.Decay:
		return p.decay(x.X)
	case *ir.AddressOf:
		if ref, ok := x.X.(*ir.FuncRef); ok {
			return p.functionAddress(ref.Func, t, s)
		}
		return p.address(x.X)
	case *ir.Call:
		return p.valueOfCall(x)
	case *ir.Builtin:
		return p.builtin(x)
	case *ir.PointerOp:
		return p.pointerOp(x)
	case *ir.Conditional:
		return p.conditional(x, t, s)
	case *ir.BlockExpr:
		return p.blockExpr(x, t, s)
	case *ir.SizeOf:
		return p.sizeOf(x)
	case *ir.OffsetOf:
		return call(p.std("mem", "offset_of")+"!", p.typ(x.Field.Record), p.names.Of(x.Field))
	case *ir.InitList:
		return p.initList(x, t)
	case *ir.VaPack:
		return atom(p.crtType(partVariadic, "va") + layout.ListComma("![", p.slotArguments(x.Args), "]"))
	}
	panic(fmt.Sprintf("lowering left a %T", e))
}

func (p *printer) condition(e ir.Expr) string { return p.to(e, ir.Bool, coerced).text }

func (p *printer) unary(x *ir.Unary, t ir.Type, s site) value {
	switch {
	case x.Op == ir.Not:
		if test, ok := x.X.(*ir.PointerOp); ok && test.Step == ir.Present {
			return p.presence(test.Args[0], false)
		}
		if cast, ok := x.X.(*ir.Cast); ok && !ir.IsBool(cast.X.Type()) {
			return p.truth(cast.X, false)
		}
		return p.to(x.X, ir.Bool, inferred).prefixed("!")
	case x.Op == ir.Complement:
		return p.to(x.X, t, max(s, inferred)).prefixed("!")
	case !ir.IsSigned(t) || p.wraps(x):
		return p.numberMethod(x.X, t, "wrapping_neg")
	}
	operand := p.to(x.X, t, max(s, inferred))
	if operand.text[0] == '-' {
		operand = operand.parenthesised()
	}
	return operand.prefixed("-")
}

// receiver prints a number whose method is called, which needs a type that is beyond doubt.
func (p *printer) receiver(e ir.Expr, t ir.Type) value {
	if isUntyped(e) {
		return p.to(e, t, casting)
	}
	return p.to(e, t, alone)
}

// numberMethod calls a method of the number e. It names the type where rustc may not know it yet.
func (p *printer) numberMethod(e ir.Expr, t ir.Type, name string, args ...string) value {
	if primitive(t) == "i32" && !isUntyped(e) && !hasOwnType(e) {
		return call("i32::"+name, append([]string{p.to(e, t, coerced).text}, args...)...)
	}
	return p.receiver(e, t).method(name, args...)
}

// hasOwnType tells whether more than literals and locals, whose type may be left to inference, decide that of e.
func hasOwnType(e ir.Expr) bool {
	switch x := e.(type) {
	case *ir.VarRef:
		return x.Var.Storage != ir.Automatic
	case *ir.Cast:
		return !strict.Same(x.T, strict.TypeOf(x.X)) && !isLiteral(x.X) || hasOwnType(x.X)
	case *ir.Unary:
		return x.Wraps || hasOwnType(x.X)
	case *ir.Binary:
		return x.Wraps || hasOwnType(x.X)
	case *ir.Call:
		return !mayBeGeneric(x) || slices.ContainsFunc(x.Args, hasOwnType)
	case *ir.Member, *ir.Index, *ir.ConstRef:
		return true
	}
	return false
}

var wrappingMethods = map[ir.Op]string{
	ir.Add: "wrapping_add", ir.Sub: "wrapping_sub", ir.Mul: "wrapping_mul",
	ir.Shl: "wrapping_shl", ir.Shr: "wrapping_shr",
}

// wraps tells whether e must be spelled as a method. A program's manifest turns overflow checks off, but a library
// is built with the profile of its user.
func (p *printer) wraps(e ir.Expr) bool { return e.Info().Wraps && p.program.Kind != ir.Executable }

func (p *printer) binary(x *ir.Binary, t ir.Type, s site) value {
	if count, ok := p.elementCount(x); ok {
		return count
	}
	if length, ok := p.textLength(x); ok {
		return length
	}
	if test, ok := p.rangeTest(x); ok {
		return test
	}
	if rotated, ok := p.rotation(x, t); ok {
		return rotated
	}
	switch {
	case x.Op.IsComparison():
		return p.comparison(withoutNegatives(x))
	case x.Op.IsShift() && p.wraps(x):
		return p.numberMethod(x.X, t, wrappingMethods[x.Op], p.to(x.Y, ir.UInt, coerced).text)
	case x.Op.IsShift():
		return binary(x.Op, p.to(x.X, t, s.operandSite()), p.shiftCount(x.Y))
	case p.wraps(x):
		return p.numberMethod(x.X, t, wrappingMethods[x.Op], p.to(x.Y, t, coerced).text)
	}
	return binary(x.Op, p.to(x.X, t, siteBeside(x.Y, s)), p.to(x.Y, t, inferred))
}

// shiftCount needs no conversion, since Rust shifts by any integer.
func (p *printer) shiftCount(count ir.Expr) value {
	count = ir.WithoutWidening(count)
	if isLiteral(count) && ir.KeepsValue(count, ir.Int) {
		return p.to(count, ir.Int, alone)
	}
	return p.natural(count, alone)
}

func (p *printer) comparison(x *ir.Binary) value {
	left, right := x.X, x.Y
	switch t := left.Type(); {
	case ir.IsPointer(t):
		return p.pointerComparison(x)
	case ir.IsLongDouble(t) || ir.ClosedEnum(t) != nil: // these are compared by reference
		return binary(x.Op, p.copied(left, inferred), p.copied(right, inferred))
	case ir.IsNumber(t) && x.Op != ir.Eq && x.Op != ir.Ne &&
		(isLimit(left, x.Op == ir.Le || x.Op == ir.Gt) || isLimit(right, x.Op == ir.Lt || x.Op == ir.Ge)):
		p.lints["unused_comparisons"], p.lints["clippy::absurd_extreme_comparisons"] = true, true
	case ir.IsFloat(t) && (isNaN(left) || isNaN(right)):
		p.lints["invalid_nan_comparisons"] = true
	}
	t := commonType(left, right)
	return binary(x.Op, p.to(left, t, siteBeside(right, alone)), p.to(right, t, inferred))
}

// isLimit tells whether e is a literal that is the lowest, or else the highest, value of its type.
func isLimit(e ir.Expr, lowest bool) bool {
	if !isUntyped(e) {
		return false
	}
	n, known := ir.ConstBig(e)
	if !known {
		return false
	}
	bits := uint(8 * ir.Size(e.Type()))
	if ir.IsSigned(e.Type()) {
		n = new(big.Int).Add(n, new(big.Int).Lsh(big.NewInt(1), bits-1))
	}
	return lowest && n.Sign() == 0 || !lowest && new(big.Int).Add(n, big.NewInt(1)).BitLen() > int(bits)
}

func (p *printer) pointerComparison(x *ir.Binary) value {
	left, right := x.X, x.Y
	if x.Op == ir.Eq || x.Op == ir.Ne {
		if isNull(right) {
			return p.truth(ir.WithoutPointerCasts(left), x.Op == ir.Ne)
		} else if isNull(left) {
			return p.truth(ir.WithoutPointerCasts(right), x.Op == ir.Ne)
		}
	}
	if ir.IsFuncPointer(left.Type()) {
		untyped := ir.PointerTo(ir.Void)
		return binary(x.Op, p.to(ir.WithoutPointerCasts(left), untyped, alone),
			p.to(ir.WithoutPointerCasts(right), untyped, alone))
	}
	// rustc coerces the right operand to the type of the left one.
	t, s := strict.TypeOf(left), inferred
	if inner := ir.WithoutPointerCasts(right); ir.IsConst(ir.Elem(t)) && ir.IsDataPointer(inner.Type()) &&
		strict.Same(ir.Elem(strict.TypeOf(inner)), ir.Elem(t)) {
		s = coerced
	}
	return binary(x.Op, p.to(left, t, alone), p.to(right, t, s))
}

func isNull(e ir.Expr) bool {
	_, is := ir.WithoutPointerCasts(e).(*ir.Null)
	return is
}

// offset moves the pointer v by count elements.
func (p *printer) offset(v value, count ir.Expr, back bool) value {
	count = ir.WithoutWidening(count)
	if negated, ok := count.(*ir.Unary); ok && negated.Op == ir.Neg && isLiteral(negated.X) && ir.IsSigned(negated.T) {
		count, back = negated.X, !back
	}
	prefix := "wrapping_"
	if !p.constant {
		prefix = ""
	}
	n, known := ir.ConstInt(count)
	if !ir.IsSigned(count.Type()) && !known || known && n >= 0 {
		method := map[bool]string{false: "add", true: "sub"}[back]
		if safety.MayStepBack(count) {
			prefix = "wrapping_"
		}
		return v.method(prefix+method, p.to(count, usize, coerced).text)
	}
	steps := p.to(count, isize, inferred)
	if back {
		steps = steps.atLeast(precAtom).prefixed("-")
	}
	return v.method(prefix+"offset", steps.text)
}

func (p *printer) conditional(x *ir.Conditional, t ir.Type, s site) value {
	if s != coerced && ir.IsPointer(t) && !ir.IsSafePointer(t) {
		s = alone
	}
	var text string
	for {
		text += "if " + p.condition(x.Cond) + " {" + layout.Space + p.choice(x.Then, t, s) + layout.Return + "} else "
		next, chained := x.Else.(*ir.Conditional)
		if !chained {
			last := min(s, inferred)
			if s == casting && isUntyped(x.Else) {
				last = casting
			}
			text += "{" + layout.Space + p.choice(x.Else, t, last) + layout.Return + "}"
			return value{text: layout.Group(text), prec: precBlock}
		}
		x = next
	}
}

// choice prints one arm of a conditional. A borrowed array is sliced, since the arms must have one type.
func (p *printer) choice(e ir.Expr, t ir.Type, s site) string {
	lend, ok := e.(*ir.PointerOp)
	if ok && lend.Step == ir.Lend && lend.Name == "" && ir.KindOf(t) == ir.Slice && !ir.PointerOf(t).Optional {
		if array := lend.Args[0].(*ir.Borrow).X; ir.IsArray(array.Type()) && !isText(array) {
			return indexed(p.place(array), "..").prefixed("&" + mutWord(lend.T)).text
		}
	}
	return p.to(e, t, s).text
}

func (p *printer) blockExpr(x *ir.BlockExpr, t ir.Type, s site) value {
	lines := p.w.Capture(func() {
		p.statements(x.Body.Stmts, false)
		if x.Value != nil {
			p.w.Line(p.to(x.Value, t, s).text)
		}
	})
	return value{text: layout.Block("{", []string{lines}, "}"), prec: precBlock, isBlock: true}
}

func (p *printer) sizeOf(x *ir.SizeOf) value {
	switch {
	case ir.IsVoid(x.Of) || ir.IsFunc(x.Of):
		return atom("1usize")
	case x.Alignment && ir.Align(x.Of) != strict.Align(x.Of):
		return atom(fmt.Sprint(ir.Align(x.Of), "usize"))
	case x.Alignment:
		return call("align_of::<" + p.typ(x.Of) + ">")
	case x.Quoted:
		return atom(p.quoted("b", x.Text+"\x00")).method("len")
	}
	if p.followsLength(x) {
		if p.canBorrow(x.Operand) {
			return call("size_of_val", p.place(x.Operand).prefixed("&").text)
		}
		return call(p.crt(partArrays, "size_at"), p.place(x.Operand).prefixed("&raw const ").text)
	}
	return call("size_of::<" + p.typ(x.Of) + ">")
}

// followsLength tells whether x is spelled by the array that it measures.
func (p *printer) followsLength(x *ir.SizeOf) bool {
	return !p.constant && strict.MeasuredArray(x) != nil
}

// elementCount recognises sizeof a / sizeof a[0].
func (p *printer) elementCount(x *ir.Binary) (value, bool) {
	whole, _ := x.X.(*ir.SizeOf)
	part, _ := x.Y.(*ir.SizeOf)
	if x.Op != ir.Div || whole == nil || part == nil || part.Alignment || !p.followsLength(whole) ||
		!strict.Same(ir.Elem(whole.Of), part.Of) {
		return value{}, false
	}
	if p.canBorrow(whole.Operand) {
		return p.container(whole.Operand).method("len"), true
	}
	return call(p.crt(partArrays, "len"), p.place(whole.Operand).prefixed("&raw const ").text), true
}
