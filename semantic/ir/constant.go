package ir

import (
	"math"
	"math/big"
)

// ConstInt evaluates an integer expression that is constant and has no effects. An unsigned 64-bit result
// comes as its bits; a 128-bit one only when it fits.
func ConstInt(e Expr) (int64, bool) {
	if lit, ok := e.(*IntLit); ok {
		return lit.Value, true
	}
	v, ok := ConstBig(e)
	switch {
	case !ok:
		return 0, false
	case v.IsInt64():
		return v.Int64(), true
	}
	return int64(v.Uint64()), Size(e.Type()) <= 8
}

// ConstBig is ConstInt for any width. Do not change the result.
func ConstBig(e Expr) (*big.Int, bool) {
	if !IsInteger(e.Type()) {
		return nil, false
	}
	v := evalInt(e)
	return v, v != nil
}

// ConstFloat evaluates a constant expression of a real floating type, rounding as C does at each step.
// It fails where the result is NaN. Do not change the result.
func ConstFloat(e Expr) (*big.Float, bool) {
	if !IsFloat(e.Type()) {
		return nil, false
	}
	v := evalFloat(e)
	return v, v != nil
}

// smallNumbers spares most evaluations all their allocations.
var smallNumbers = func() (numbers [1 << 10]big.Int) {
	words := new([len(numbers)]big.Word)
	for i := range numbers {
		words[i] = big.Word(i)
		numbers[i].SetBits(words[i : i+1 : i+1])
	}
	return numbers
}()

var bigZero, bigOne = number(0), number(1)

// number gives v, which may be shared.
func number(v int64) *big.Int {
	if v >= 0 && v < int64(len(smallNumbers)) {
		return &smallNumbers[v]
	}
	return big.NewInt(v)
}

func truth(b bool) *big.Int {
	if b {
		return bigOne
	}
	return bigZero
}

// wrap reduces v to the range of the integer type t.
func wrap(v *big.Int, t Type) *big.Int {
	b := BasicOf(t)
	bits := int(b.Size * 8)
	if b == Bool {
		return truth(v.Sign() != 0)
	}
	if v.BitLen() < bits && (b.Signed || v.Sign() >= 0) {
		return v
	}
	modulus := new(big.Int).Lsh(bigOne, uint(bits))
	r := new(big.Int).Mod(v, modulus)
	if b.Signed && r.BitLen() == bits {
		r.Sub(r, modulus)
	}
	return r
}

// Fits tells whether the integer type t holds v.
func Fits(v *big.Int, t Type) bool { return wrap(new(big.Int).Set(v), t).Cmp(v) == 0 }

func fromBits(bits int64, t Type) *big.Int {
	if bits < 0 && !IsSigned(t) {
		return new(big.Int).SetUint64(uint64(bits))
	}
	return number(bits)
}

func evalInt(e Expr) *big.Int {
	switch x := Strip(e).(type) {
	case *IntLit:
		return fromBits(x.Value, x.T)
	case *Zero:
		return bigZero
	case *ConstRef:
		if x.Const.Enum != nil {
			return fromBits(x.Const.Int, x.T)
		}
		return evalInt(x.Const.Value)
	case *SizeOf:
		if !measure(x.Of) {
			return nil
		}
		if x.Alignment {
			return number(Align(x.Of))
		}
		return number(Size(x.Of))
	case *OffsetOf:
		if !measure(x.Field.Record) {
			return nil
		}
		return big.NewInt(x.Field.Offset)
	case *Cast:
		return evalIntCast(x)
	case *Unary:
		return evalIntUnary(x)
	case *Binary:
		return evalIntBinary(x)
	case *Conditional:
		if arm := chosenArm(x); arm != nil {
			return evalInt(arm)
		}
	case *Distance:
		if a, b := evalAddress(x.X), evalAddress(x.Y); a != nil && b != nil && Size(Elem(x.X.Type())) > 0 &&
			measure(Elem(x.X.Type())) {
			bytes := new(big.Int).Sub(a, b)
			return bytes.Quo(bytes, big.NewInt(Size(Elem(x.X.Type()))))
		}
	case *Builtin:
		return evalBits(x)
	}
	return nil
}

func chosenArm(x *Conditional) Expr {
	switch cond := evalInt(x.Cond); {
	case cond == nil:
		return nil
	case cond.Sign() != 0:
		return x.Then
	}
	return x.Else
}

func evalIntCast(x *Cast) *big.Int {
	var v *big.Int
	switch from := x.X.Type(); {
	case IsInteger(from):
		v = evalInt(x.X)
	case IsPointer(from):
		v = evalAddress(x.X)
	case IsFloat(from):
		f := evalFloat(x.X)
		if f != nil && IsBool(x.T) {
			return truth(f.Sign() != 0)
		}
		if f == nil || f.IsInf() {
			return nil
		}
		// Out of range there is no one answer.
		v, _ = f.Int(nil)
		if wrap(v, x.T).Cmp(v) != 0 {
			return nil
		}
	}
	if v == nil {
		return nil
	}
	return wrap(v, x.T)
}

func evalIntUnary(x *Unary) *big.Int {
	if x.Op == Real || x.Op == Imag {
		return nil
	}
	switch v := evalInt(x.X); {
	case v == nil:
		return nil
	case x.Op == Not:
		return truth(v.Sign() == 0)
	case x.Op == Neg:
		return wrap(new(big.Int).Neg(v), x.T)
	default:
		return wrap(new(big.Int).Not(v), x.T)
	}
}

func compared(op Op, order int) *big.Int {
	return truth([...]bool{
		Eq: order == 0, Ne: order != 0, Lt: order < 0, Le: order <= 0, Gt: order > 0, Ge: order >= 0,
	}[op])
}

func evalIntBinary(x *Binary) *big.Int {
	operand := evalInt
	switch t := x.X.Type(); {
	case IsFloat(t):
		if a, b := evalFloat(x.X), evalFloat(x.Y); a != nil && b != nil {
			return compared(x.Op, a.Cmp(b))
		}
		return nil
	case IsPointer(t):
		operand = evalAddress
	case !IsInteger(t):
		return nil
	}
	if x.Op.IsLogical() {
		a := operand(x.X)
		if a == nil || (a.Sign() != 0) == (x.Op == LogicalOr) {
			return a
		}
		return operand(x.Y)
	}
	// The right operand first: long chains lean left, and one that is not constant then fails at once.
	b := operand(x.Y)
	if b == nil {
		return nil
	}
	a := operand(x.X)
	switch {
	case a == nil:
		return nil
	case x.Op.IsComparison():
		return compared(x.Op, a.Cmp(b))
	}
	return arithmetic(x.Op, a, b, x.T)
}

func arithmetic(op Op, a, b *big.Int, t Type) *big.Int {
	if (op == Div || op == Rem) && b.Sign() == 0 || op.IsShift() && (!b.IsUint64() || b.Uint64() >= uint64(8*Size(t))) {
		return nil
	}
	if r, ok := smallArithmetic(op, a, b); ok {
		return wrap(number(r), t)
	}
	r := new(big.Int)
	switch op {
	case Add:
		r.Add(a, b)
	case Sub:
		r.Sub(a, b)
	case Mul:
		r.Mul(a, b)
	case Div:
		r.Quo(a, b)
	case Rem:
		r.Rem(a, b)
	case And:
		r.And(a, b)
	case Or:
		r.Or(a, b)
	case Xor:
		r.Xor(a, b)
	case Shl:
		r.Lsh(a, uint(b.Uint64()))
	case Shr:
		r.Rsh(a, uint(b.Uint64()))
	default:
		return nil
	}
	return wrap(r, t)
}

// smallArithmetic does the commonest operations, where an int64 is sure to hold the result.
func smallArithmetic(op Op, a, b *big.Int) (result int64, ok bool) {
	if a.BitLen() > 31 || b.BitLen() > 31 {
		return 0, false
	}
	switch x, y := a.Int64(), b.Int64(); op {
	case Add:
		return x + y, true
	case Sub:
		return x - y, true
	case Mul:
		return x * y, true
	case Or:
		return x | y, true
	default:
		return 0, false
	}
}

func evalBits(x *Builtin) *big.Int {
	if !x.Builtin.IsPure() || x.Builtin == Absolute {
		return nil
	}
	v := evalInt(x.Args[0])
	if x.Builtin == Ordinal {
		return v
	}
	if v == nil || v.Sign() == 0 && (x.Builtin == LeadingZeros || x.Builtin == TrailingZeros) {
		return nil
	}
	width, r := int(8*Size(x.Args[0].Type())), new(big.Int)
	switch x.Builtin {
	case LeadingZeros:
		return r.SetInt64(int64(width - v.BitLen()))
	case TrailingZeros:
		return r.SetInt64(int64(v.TrailingZeroBits()))
	default:
		for i := range width {
			if x.Builtin == ByteSwap {
				r.SetBit(r, width-8-i/8*8+i%8, v.Bit(i))
			} else if v.Bit(i) != 0 {
				r.Add(r, bigOne)
			}
		}
		return r
	}
}

// evalAddress evaluates a pointer that is a plain number, as in a hand-written offsetof.
func evalAddress(e Expr) *big.Int {
	switch x := Strip(e).(type) {
	case *Null:
		return bigZero
	case *ConstRef:
		return evalAddress(x.Const.Value)
	case *Cast:
		if IsPointer(x.X.Type()) {
			return evalAddress(x.X)
		}
		if v := evalInt(x.X); v != nil {
			return wrap(v, SizeType)
		}
	case *Offset:
		return stepped(evalAddress(x.Ptr), x.Count, Elem(x.T), x.Subtract)
	case *AddressOf:
		return evalPlace(x.X)
	case *Decay:
		return evalPlace(x.X)
	}
	return nil
}

func evalPlace(e Expr) *big.Int {
	switch x := Strip(e).(type) {
	case *Deref:
		return evalAddress(x.X)
	case *Member:
		if base := evalPlace(x.X); base != nil && measure(x.Field.Record) {
			return new(big.Int).Add(base, big.NewInt(x.Field.Offset))
		}
	case *Index:
		if IsArray(x.X.Type()) {
			return stepped(evalPlace(x.X), x.At, x.T, false)
		}
		return stepped(evalAddress(x.X), x.At, x.T, false)
	}
	return nil
}

func stepped(base *big.Int, count Expr, elem Type, back bool) *big.Int {
	if base == nil || IsVariable(elem) || !measure(elem) {
		return nil
	}
	n := evalInt(count)
	if n == nil {
		return nil
	}
	bytes := new(big.Int).Mul(n, big.NewInt(Size(elem)))
	if back {
		bytes.Neg(bytes)
	}
	return wrap(bytes.Add(base, bytes), SizeType)
}

func evalFloat(e Expr) *big.Float {
	switch x := Strip(e).(type) {
	case *FloatLit:
		if x.Exact != nil || math.IsNaN(x.Value) {
			return x.Exact
		}
		return big.NewFloat(x.Value)
	case *ConstRef:
		return evalFloat(x.Const.Value)
	case *Cast:
		if v, ok := ConstBig(x.X); ok {
			return rounded(new(big.Float).SetInt(v), x.T)
		}
		if v, ok := ConstFloat(x.X); ok {
			return rounded(v, x.T)
		}
	case *Unary:
		if v, ok := ConstFloat(x.X); ok && x.Op == Neg {
			return new(big.Float).Neg(v)
		}
	case *Conditional:
		if arm := chosenArm(x); arm != nil {
			return evalFloat(arm)
		}
	case *Binary:
		if b := evalFloat(x.Y); b != nil {
			if a := evalFloat(x.X); a != nil {
				return floatArithmetic(x.Op, a, b, x.T)
			}
		}
	}
	return nil
}

func floatArithmetic(op Op, a, b *big.Float, t Type) (r *big.Float) {
	defer func() {
		// big.Float reports a NaN result by panicking.
		if recover() != nil {
			r = nil
		}
	}()
	r = new(big.Float).SetPrec(256)
	switch op {
	case Add:
		r.Add(a, b)
	case Sub:
		r.Sub(a, b)
	case Mul:
		r.Mul(a, b)
	default:
		r.Quo(a, b)
	}
	return rounded(r, t)
}

func rounded(v *big.Float, t Type) *big.Float {
	switch BasicOf(t) {
	case Float:
		f, _ := v.Float32()
		return big.NewFloat(float64(f))
	case Double:
		f, _ := v.Float64()
		return big.NewFloat(f)
	}
	r := new(big.Float).SetPrec(Platform.LongDouble.Precision).Set(v)
	if r.MantExp(nil) > Platform.LongDouble.Limit {
		return r.SetInf(r.Signbit())
	}
	return r
}

func sameExact(a, b *big.Float) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Cmp(b) == 0
}
