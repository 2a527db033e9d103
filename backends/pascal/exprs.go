package pascal

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"xlate/backends"
	"xlate/semantic/analysis/cfg"
	"xlate/semantic/analysis/escape"
	"xlate/semantic/analysis/ranges"
	"xlate/semantic/ir"
)

var operators = map[ir.Op]string{
	ir.Add: "+", ir.Sub: "-", ir.Mul: "*", ir.Div: "div", ir.Rem: "mod", ir.And: "and", ir.Or: "or", ir.Xor: "xor",
	ir.Shl: "shl", ir.Shr: "shr",
	ir.Eq: "=", ir.Ne: "<>", ir.Lt: "<", ir.Le: "<=", ir.Gt: ">", ir.Ge: ">=", ir.LogicalAnd: "and", ir.LogicalOr: "or",
}

func (p *printer) expr(e ir.Expr) value {
	switch x := e.(type) {
	case *ir.IntLit:
		return p.integer(x, x.T)
	case *ir.FloatLit:
		return p.typedFloat(x)
	case *ir.Zero:
		return call(p.system("Default"), p.typeName(x.T))
	case *ir.Null, *ir.Decay, *ir.AddressOf:
		return p.pointer(e, e.Type())
	case *ir.ConstRef:
		return p.constantRef(x)
	case *ir.VarRef, *ir.Deref, *ir.Index, *ir.Member:
		return exactly(p.place(e), e.Type())
	case *ir.Borrow:
		return p.place(x.X)
	case *ir.Unary:
		return p.unary(x)
	case *ir.Binary:
		return p.binary(x)
	case *ir.Offset:
		if isConstant(x.Ptr) { // the compiler takes nil for a pointer of no type, whatever it is cast to
			bytes := ir.NewBinary(ir.Mul, ir.Convert(x.Count, ir.Long),
				ir.NewInt(x.Pos, ir.Long, ir.FixedSize(ir.Elem(x.T))))
			return p.converted(ir.NewBinary(map[bool]ir.Op{false: ir.Add, true: ir.Sub}[x.Subtract],
				ir.Convert(x.Ptr, ir.Long), bytes), x.T)
		}
		return infix(p.base(x.Ptr), map[bool]string{false: "+", true: "-"}[x.Subtract], p.count(x.Count))
	case *ir.Distance:
		return exactly(infix(p.base(x.X), "-", p.base(x.Y)), x.T)
	case *ir.Cast:
		return p.cast(x)
	case *ir.Call:
		return exactly(p.call(x), x.T)
	case *ir.Builtin:
		return p.builtin(x)
	case *ir.SizeOf:
		return p.sizeOf(x)
	case *ir.OffsetOf:
		return atom(strconv.FormatInt(x.Field.Offset, 10))
	}
	panic(fmt.Sprintf("lowering left a %T", e))
}

// constantRef names a constant. Only those of the types that integer literals lack are declared with one.
func (p *printer) constantRef(x *ir.ConstRef) value {
	v := atom(p.nameOf(x.Const))
	if hasTypedValue(x.Const) {
		return exactly(v, x.T)
	}
	return v
}

func hasTypedValue(c *ir.Const) bool {
	return !ir.IsInteger(c.Type) || ir.Size(c.Type) == 8 || isChar(c.Type) || ir.ClosedEnum(c.Type) != nil
}

// base prints a pointer whose type must be plain from its text.
func (p *printer) base(e ir.Expr) value {
	if _, null := ir.WithoutPointerCasts(e).(*ir.Null); null {
		return p.typecast(atom("nil"), e.Type())
	}
	return p.expr(e)
}

func isConstantInteger(e ir.Expr) bool {
	_, constant := ir.ConstBig(e)
	return constant
}

// isNatural tells whether the integer e is plainly not negative.
func isNatural(e ir.Expr) bool {
	if n, constant := ir.ConstBig(e); constant {
		return n.Sign() >= 0
	}
	if x, ok := e.(*ir.Binary); ok && x.Op == ir.And && ir.IsSigned(x.T) {
		return isNatural(x.Y) || isNatural(x.X)
	}
	return !ir.IsSigned(ir.WithoutWidening(e).Type())
}

// isNeverNegative is isNatural with all that the routine's assignments and tests say.
func (p *printer) isNeverNegative(e ir.Expr) bool {
	if isNatural(e) || p.routine == nil {
		return isNatural(e)
	}
	if p.ranges == nil {
		p.ranges = ranges.Solve(cfg.New(p.function), escape.In(p.function.Body))
	}
	return p.ranges.Of(e).Low >= 0
}

// fullWidth prints an operand in the whole width of its type, which a narrower one would not get.
func (p *printer) fullWidth(e ir.Expr) value {
	v := p.expr(e)
	if _, cast := e.(*ir.Cast); cast && !v.exact && !isConstantInteger(e) || ir.Size(e.Type()) == 8 {
		return p.typed(v, e.Type())
	}
	return v
}

// isNarrow tells whether the compiler may give e fewer than 32 bits. It does not widen the operands of a bitwise
// operation, and gives a constant the least type that holds it.
func isNarrow(e ir.Expr) bool {
	switch x := e.(type) {
	case *ir.Cast:
		return ir.IsInteger(x.X.Type()) && isNarrow(x.X) || ir.Size(x.T) < ir.Int.Size
	case *ir.Binary:
		if x.Op >= ir.And && x.Op <= ir.Xor {
			return isNarrow(x.Y) && isNarrow(x.X)
		}
	}
	return ir.Size(e.Type()) < ir.Int.Size || isConstantInteger(e) || ir.IsOrdinal(e)
}

// isZeroExtended tells whether e only widens an unsigned number to 32 bits.
func isZeroExtended(e ir.Expr) bool {
	cast, ok := e.(*ir.Cast)
	return ok && isOrdinaryNumber(cast.X.Type()) && !ir.IsSigned(cast.X.Type()) && ir.Size(cast.X.Type()) < ir.Int.Size
}

// bitOperand prints an operand of a bitwise operation on 32 bits that may be negative, or is unsigned.
func (p *printer) bitOperand(e ir.Expr) value {
	if isZeroExtended(e) {
		return p.expr(e)
	}
	return p.fullWidth(e)
}

// isSmall tells whether e is a constant that every type of 32 bits holds.
func isSmall(e ir.Expr) bool {
	n, constant := ir.ConstBig(e)
	return constant && n.Sign() >= 0 && n.BitLen() < 32
}

// staysInRange tells whether the operation x on 32 bits gives the same in any wider type.
func staysInRange(x *ir.Binary) bool {
	a, b := ranges.Of(x.X), ranges.Of(x.Y)
	if a.Low < 0 || b.Low < 0 || x.Op == ir.Sub && a.Low < b.High {
		return false
	}
	if x.Op == ir.Shl {
		return b.High < 31 && a.High<<b.High <= math.MaxInt32
	}
	return !ranges.MayOverflow(x.Op, a, b, ir.Int)
}

func (p *printer) unary(x *ir.Unary) value {
	switch {
	case x.Op == ir.Not:
		return p.negation(x.X)
	case isHuge(x.T):
		p.runtimeName("Int128")
	}
	op := map[ir.Op]string{ir.Neg: "-", ir.Complement: "not "}[x.Op]
	if !isOrdinaryNumber(x.T) {
		return exactly(p.expr(x.X).prefixed(op), x.T)
	}
	if x.Op == ir.Neg && isLiteral(x.X) && ir.IsSigned(x.T) {
		return p.expr(x.X).prefixed(op)
	}
	operand := p.fullWidth(x.X)
	if x.Op == ir.Complement && !isConstantInteger(x) && isNarrow(x.X) {
		operand = p.typed(operand, x.T)
	}
	v := operand.prefixed(op)
	switch {
	case ir.Size(x.T) == 8 && x.Op == ir.Neg && !ir.IsSigned(x.T):
		return p.typecast(v, x.T)
	case ir.Size(x.T) == 8:
		return exactly(v, x.T)
	case !ir.IsSigned(x.T) || x.Op == ir.Complement && !operand.signed && !isConstantInteger(x):
		v.excess = any32
	case x.Op == ir.Neg && !isConstantInteger(x):
		v.excess, v.signed = max(operand.excess, overflow), true
	default:
		v.excess, v.signed = operand.excess, operand.signed
	}
	return v
}

// negation gives the opposite of a condition.
func (p *printer) negation(e ir.Expr) value {
	switch x := e.(type) {
	case *ir.Cast:
		if !ir.IsBool(x.X.Type()) {
			return p.comparison(ir.NewBinary(ir.Eq, x.X, ir.ZeroOf(x.Pos, x.X.Type())))
		}
	case *ir.Unary:
		return p.expr(x.X)
	case *ir.Binary:
		if opposite, ok := ir.Negate(x).(*ir.Binary); ok {
			return p.expr(opposite)
		}
	}
	if ordersFloats(e) { // the compiler would turn the comparison round, which differs for NaN
		return infix(call(p.system("Ord"), p.expr(e).text), "=", atom("0"))
	}
	return p.expr(e).prefixed("not ")
}

func ordersFloats(e ir.Expr) bool {
	return ir.Evaluates(e, func(n ir.Node) bool {
		x, ok := n.(*ir.Binary)
		return ok && x.Op >= ir.Lt && x.Op <= ir.Ge && ir.IsFloat(x.X.Type())
	})
}

func (p *printer) binary(x *ir.Binary) value {
	if count, ok := p.elementCount(x); ok {
		return count
	}
	op := operators[x.Op]
	switch {
	case x.Op.IsComparison():
		return p.comparison(x)
	case x.Op.IsLogical():
		return infix(p.expr(x.X), op, p.expr(x.Y))
	case ir.IsFloat(x.T):
		return p.floatOperation(x)
	case isHuge(x.T):
		p.runtimeName("Int128")
		if x.Op.IsShift() {
			return exactly(infix(p.expr(x.X), op, p.converted(x.Y, ir.Int)), x.T)
		}
		return exactly(infix(p.expr(x.X), op, p.expr(x.Y)), x.T)
	case x.Op.IsShift():
		return p.shift(x)
	case ir.Size(x.T) == 8:
		return p.wideOperation(x)
	}
	return p.narrowOperation(x)
}

func (p *printer) floatOperation(x *ir.Binary) value {
	if lit := foldedFloat(x); lit != nil {
		return p.typedFloat(lit)
	}
	v := infix(p.expr(x.X), map[ir.Op]string{ir.Add: "+", ir.Sub: "-", ir.Mul: "*", ir.Div: "/"}[x.Op], p.expr(x.Y))
	if _, constant := ir.ConstFloat(x); constant {
		return p.typecast(v, x.T)
	}
	v.exact = ir.BasicOf(x.T) != ir.LongDouble
	return v
}

// wideOperation computes in 64 bits, where one operand of the right type is enough to give the result that type.
func (p *printer) wideOperation(x *ir.Binary) value {
	a, b := p.expr(x.X), p.expr(x.Y)
	small := isSmall(x.Y) && isSmall(x.X) && isSmall(x)
	if !a.exact && !b.exact && !small && (!ir.IsSigned(x.T) || !isConstantInteger(x)) {
		a = p.typecast(a, x.T)
	}
	v := infix(a, operators[x.Op], b)
	if isConstantInteger(x) {
		if n, _ := ir.ConstInt(x); !ir.IsSigned(x.T) && uint64(n) >= 1<<31 {
			return p.typecast(v, x.T)
		}
		return v
	}
	return exactly(v, x.T)
}

// narrowOperation computes what C does in 32 bits. Two unsigned operands may give an unsigned result of 64.
func (p *printer) narrowOperation(x *ir.Binary) value {
	op, signed, constant := operators[x.Op], ir.IsSigned(x.T), isConstantInteger(x)
	switch x.Op {
	case ir.Div, ir.Rem:
		operand := func(e ir.Expr) value {
			if v := p.clean(e); !signed || v.signed || isConstantInteger(e) {
				return v
			}
			return p.typecast(p.expr(e), x.T)
		}
		v := infix(operand(x.X), op, operand(x.Y))
		v.signed = signed && !constant
		return v
	case ir.And, ir.Or, ir.Xor:
		operand := p.expr
		if !isNatural(x.X) || !isNatural(x.Y) || !signed && x.Op != ir.And {
			operand = p.bitOperand
		}
		a, b := operand(x.X), operand(x.Y)
		v := infix(a, op, b)
		v.excess, v.signed = max(a.excess, b.excess), a.signed && b.signed
		if n, known := ir.ConstInt(x.Y); known && x.Op == ir.And && n >= 0 && b.excess == none &&
			(!signed || a.excess < any32) {
			v.excess = none
		}
		return v
	default: // the others follow below
	}
	a, b := p.expr(x.X), p.expr(x.Y)
	v := infix(a, op, b)
	v.signed = a.signed || b.signed || x.Op == ir.Sub && !constant
	switch {
	case constant, max(a.excess, b.excess) == none && staysInRange(x):
		v.excess = max(a.excess, b.excess)
	case signed && v.signed:
		v.excess = max(a.excess, b.excess, overflow)
	default:
		v.excess = any32
	}
	return v
}

// shiftCount needs no typecast, since the processor looks only at the low bits.
func (p *printer) shiftCount(e ir.Expr) value {
	if isOrdinaryNumber(e.Type()) && !isConstantInteger(e) {
		return p.expr(e)
	}
	return p.count(e)
}

func (p *printer) shift(x *ir.Binary) value {
	count, wide := p.shiftCount(x.Y), ir.Size(x.T) == 8
	switch {
	case x.Op == ir.Shr && !p.isNeverNegative(x.X):
		function := map[bool]string{false: "SarLongint", true: "SarInt64"}[wide]
		return exactly(call(p.system(function), p.within(p.expr(x.X), x.T, overflow).text, count.text), x.T)
	case wide && isConstantInteger(x):
		return p.typecast(infix(p.fullWidth(x.X), operators[x.Op], count), x.T)
	case wide:
		return exactly(infix(p.fullWidth(x.X), operators[x.Op], count), x.T)
	case x.Op == ir.Shr:
		return infix(p.clean(x.X), "shr", count)
	}
	operand := p.expr(x.X)
	v := infix(operand, "shl", count)
	n, constant := ir.ConstInt(x)
	before, _ := ir.ConstInt(x.X)
	places, _ := ir.ConstInt(x.Y)
	if (!constant || n < 0 || n>>places != before) && !staysInRange(x) || operand.excess != none {
		v.excess = any32
	}
	return v
}

func (p *printer) comparison(x *ir.Binary) value {
	t := x.X.Type()
	_, null := x.Y.(*ir.Null)
	switch ordered := x.Op != ir.Eq && x.Op != ir.Ne; {
	case null && !ordered:
		if ir.IsFuncPointer(t) && !ir.IsLvalue(x.X) {
			t = voidPointer
		}
	case ir.IsFuncPointer(t):
		t = voidPointer
	case isChar(t) && ordered && ir.IsSigned(t):
		t = ir.Int
	case isHuge(t):
		p.runtimeName("Int128")
	}
	return infix(p.within(p.converted(x.X, t), t, overflow), operators[x.Op],
		p.within(p.converted(x.Y, t), t, overflow))
}

func (p *printer) sizeOf(x *ir.SizeOf) value {
	if n, known := ir.ConstInt(x); x.Alignment || known && n == 0 {
		return atom(strconv.FormatInt(n, 10))
	}
	if x.Quoted && p.routine != nil {
		return infix(call(p.system("Length"), text(x.Text).text), "+", atom("1"))
	}
	if ref, ok := x.Operand.(*ir.VarRef); ok && p.routine != nil && same(ref.Var.Type, x.Of) {
		return call(p.system("SizeOf"), p.place(ref).text)
	}
	return call(p.system("SizeOf"), p.typeName(x.Of))
}

// elementCount recognises sizeof a / sizeof a[0].
func (p *printer) elementCount(x *ir.Binary) (value, bool) {
	whole, _ := x.X.(*ir.SizeOf)
	part, _ := x.Y.(*ir.SizeOf)
	if x.Op != ir.Div || whole == nil || part == nil || part.Alignment || whole.Alignment || !ir.IsArray(whole.Of) ||
		!same(ir.Elem(whole.Of), part.Of) {
		return value{}, false
	}
	if ref, ok := whole.Operand.(*ir.VarRef); ok && p.routine != nil && same(ref.Var.Type, whole.Of) &&
		ir.Size(whole.Of) > 0 {
		return call(p.system("Length"), p.place(ref).text), true
	}
	return atom(strconv.FormatInt(ir.ArrayOf(whole.Of).Len, 10)), true
}

// stepped spells e + 1 or e - 1.
func (p *printer) stepped(e ir.Expr, step int64) value {
	e = ir.WithoutWidening(e)
	if !isOrdinaryNumber(e.Type()) || ir.Size(e.Type()) < ir.Int.Size {
		e = ir.Convert(e, ir.Int)
	}
	next := backends.Stepped(e, step)
	if x, ok := next.(*ir.Binary); ok && x.X == e {
		return infix(p.within(p.expr(e), e.Type(), overflow), operators[x.Op], atom("1"))
	}
	return p.clean(next)
}

// place names the object e.
func (p *printer) place(e ir.Expr) value {
	switch x := e.(type) {
	case *ir.VarRef:
		return p.variable(x.Var)
	case *ir.Deref:
		if moved, ok := x.X.(*ir.Offset); ok && !moved.Subtract {
			return p.element(moved.Ptr, moved.Count)
		}
		return atom(p.base(x.X).atLeast(precAtom).text + "^")
	case *ir.Member:
		return atom(strings.TrimSuffix(p.place(x.X).text, "^") + "." + p.names.Of(x.Field))
	case *ir.Index:
		if ir.IsArray(x.X.Type()) && ir.TextOf(x.X) == nil {
			return atom(p.place(x.X).text + "[" + p.count(x.At).text + "]")
		} else if ir.IsArray(x.X.Type()) {
			return p.element(ir.NewDecay(x.X), x.At)
		}
		return p.element(x.X, x.At)
	}
	return p.expr(e).atLeast(precAtom)
}

func (p *printer) element(pointer, at ir.Expr) value {
	base := p.base(pointer)
	if ir.IsArray(ir.Elem(pointer.Type())) { // an index would follow the pointer first
		return atom(p.typecast(infix(base, "+", p.count(at)), pointer.Type()).text + "^")
	}
	if base.prec < precAtom {
		base = p.typecast(base, pointer.Type())
	}
	return atom(base.text + "[" + p.count(at).text + "]")
}

func (p *printer) variable(v *ir.Var) value {
	switch {
	case startsPerThread(v):
		return atom(p.nameOf(v) + "()^")
	case v.Storage == ir.Global:
		return atom(p.nameOf(v))
	case p.isRealigned(v):
		return atom(p.localName(v) + "^")
	}
	return atom(p.localName(v))
}
