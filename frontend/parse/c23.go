package parse

import (
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"regexp"
	"slices"
	"strings"

	"modernc.org/cc/v4"

	"xlate/frontend/cpp"
	"xlate/frontend/literal"
	"xlate/semantic/ir"
	"xlate/semantic/platform"
)

// nullPointer is nullptr_t. Only _Generic tells it from void *.
var nullPointer = ir.PointerTo(ir.Void)

func (c *checker) isC23() bool { return cpp.IsC23(c.options.Std) }

// predefinedConstant gives true, false or nullptr.
func (c *checker) predefinedConstant(token int32) ir.Expr {
	if c.word(token) == "nullptr" {
		return &ir.Null{ExprInfo: c.typed(token, nullPointer)}
	}
	return ir.NewBool(c.pos(token), c.word(token) == "true")
}

// inferAutos reads as __auto_type each auto that stands among specifiers without a type.
func (s *stream) inferAutos() {
	isTypeless := func(i int32) bool { return s.class(i) == qualifierKeyword || s.class(i) == storageKeyword }
	for index := range s.tokens {
		i := int32(index)
		if s.word(i) != "auto" {
			continue
		}
		before, after := i-1, i+1
		for isTypeless(before) {
			before--
		}
		for isTypeless(after) {
			after++
		}
		if s.class(before) != typeKeyword && !s.isName(before) && s.isName(after) &&
			(s.text(after+1) == "=" || s.class(after+1) == attributeKeyword || s.isAttribute(after+1)) {
			s.keyword[i] = keywordIndex["__auto_type"]
		}
	}
}

// isAttribute tells whether [[ starts at a token.
func (s *stream) isAttribute(i int32) bool { return s.text(i) == "[" && s.text(i+1) == "[" }

// afterAttributes gives the first token from i on that is no part of an attribute.
func (s *stream) afterAttributes(i int32) int32 {
	for {
		switch {
		case s.class(i) == attributeKeyword:
			i = s.over(i + 1)
		case s.isAttribute(i):
			i = s.over(i)
		default:
			return i
		}
	}
}

// fixedType gives the tokens of the type after the colon of `enum tag : type`, or nowhere. Inside a record that colon
// may start the width of a bit-field instead, so there a list must follow.
func (s *stream) fixedType(keyword int32, inRecord bool) span {
	colon := s.afterAttributes(keyword + 1)
	if s.isName(colon) {
		colon++
	}
	if s.word(keyword) != "enum" || s.text(colon) != ":" {
		return nowhere
	}
	end := colon + 1
	for s.is(end, cpp.Ident) || s.text(end) == "(" && s.class(end-1) == typeofKeyword {
		end = s.over(end)
	}
	if end > colon+1 && (s.text(end) == "{" || s.text(end) == ";" && !inRecord) {
		return span{colon + 1, end - 1}
	}
	return nowhere
}

// fixedBase reads the type that the feeder kept aside from the enum at a token, or gives nil.
func (c *checker) fixedBase(keyword int32) (base *ir.Basic) {
	over := c.fixedType(keyword, false)
	if over == nowhere || !c.hidden[over.first] {
		return nil
	}
	c.withHidden("sizeof (", over, ");", func(measure *cc.UnaryExpression) {
		c.require(measure.TypeName != nil, over.first, "expected a type")
		t, _ := c.typeName(measure.TypeName)
		_, plain := ir.Under(t).(*ir.Basic)
		c.require(plain && ir.IsInteger(t) && c.bitWidth(t) == 0, over.first, "an enum's type must be an integer type")
		if ir.IsBool(t) || ir.Size(t) > 8 {
			panic(c.unsupported(over.first, "an enum of the type "+quoted(t)))
		}
		base = ir.BasicOf(t)
	})
	return base
}

// namesOnlyConstexprs tells whether each variable in e is a constexpr, and there is one.
func (c *checker) namesOnlyConstexprs(e ir.Expr) bool {
	some, others := false, false
	ir.EachNode(func(ref *ir.VarRef) {
		some, others = some || c.constexprs[ref.Var], others || !c.constexprs[ref.Var]
	}, ir.Do(e))
	return some && !others
}

// clearVariableArray gives the statement that the initialiser {} of a variable array stands for.
func (c *checker) clearVariableArray(v *ir.Var, token int32) ir.Stmt {
	at := span{token, token}
	pos := c.pos(token)
	return ir.Do(c.callLibrary("memset", &site{name: token, span: at},
		operand{ir.Ref(pos, v), at}, operand{ir.NewInt(pos, ir.Int, 0), at},
		operand{c.variableSize(v.Type, token), at}))
}

// storedLiteral applies the storage classes that the feeder kept aside from a compound literal.
func (c *checker) storedLiteral(literal *ir.CompoundLit, open int32) ir.Expr {
	static, threadLocal := false, false
	for i := open + 1; i < c.partner[open]; i = c.over(i) {
		static, threadLocal = static || c.word(i) == "static", threadLocal || c.word(i) == "_Thread_local"
		if c.word(i) == "constexpr" {
			literal.T = ir.Qualify(literal.T, ir.QualConst)
		}
	}
	if threadLocal && c.fn == nil {
		panic(c.unsupported(open, "a thread-local compound literal outside a function"))
	}
	if !static || c.fn == nil {
		return literal
	}
	v := ir.NewTemp(literal.Pos, "literal", literal.T)
	v.Type, v.Storage, v.ThreadLocal = literal.T, ir.StaticLocal, threadLocal
	c.fn.pending = append(c.fn.pending,
		&ir.Declare{StmtInfo: ir.StmtInfo{Pos: v.Pos}, Var: v, Init: c.static(literal.Init, open)})
	return ir.Ref(v.Pos, v)
}

// repeats tells whether a record is defined as an earlier one of its tag was, which in C23 makes them one type.
func repeats(record, earlier *ir.Record) bool {
	return record.Union == earlier.Union && record.Size == earlier.Size && record.Align == earlier.Align &&
		slices.EqualFunc(record.Fields, earlier.Fields, func(f, g *ir.Field) bool {
			inner, other := ir.RecordOf(f.Type), ir.RecordOf(g.Type)
			alike := compatible(f.Type, g.Type) || ir.RecordOf(ir.Elem(f.Type)) == record &&
				ir.RecordOf(ir.Elem(g.Type)) == earlier || inner != nil && other != nil && inner.Anonymous &&
				other.Anonymous && repeats(inner, other)
			return alike && f.Name == g.Name && f.Offset == g.Offset && f.Bits == g.Bits &&
				ir.QualsOf(f.Type) == ir.QualsOf(g.Type)
		})
}

// A _BitInt is a typedef of the smallest integer type that holds it. Whatever makes a value of one reduces it to its
// width, and so does a read of one that other code may have stored, since the ABI leaves the further bits open.

type bitInteger struct {
	width  int64
	signed bool
}

const maxBitWidth = 128

func (c *checker) bitIntegerType(b bitInteger, token int32) ir.Type {
	c.require(b.width >= 2 || b.width == 1 && !b.signed, token, "this is too few bits for a _BitInt")
	if b.width > maxBitWidth || b.width > 64 && !ir.Platform.HasInt128 {
		panic(c.unsupported(token, fmt.Sprint("a _BitInt of ", b.width, " bits")))
	}
	if known := c.bitTypes[b]; known != nil {
		return known
	}
	size := int64(1) << bits.Len64(uint64(b.width-1)/8)
	name := fmt.Sprint(map[bool]string{false: "u"}[b.signed], "bitint", b.width)
	typedef := &ir.Typedef{
		SymbolInfo: ir.SymbolInfo{Name: name, System: true, Invented: true}, Type: ir.IntegerOfSize(size, b.signed),
	}
	if size > 8 && ir.Platform.Arch == platform.X8664 {
		typedef.Align = 8
	}
	c.bitTypes[b], c.bitWidths[typedef] = typedef, b.width
	c.emit(typedef, true)
	return typedef
}

// bitWidth gives that of a _BitInt, and 0 for any other type.
func (c *checker) bitWidth(t ir.Type) int64 {
	for len(c.bitWidths) > 0 {
		switch x := t.(type) {
		case *ir.Qualified:
			t = x.Type
		case *ir.Typedef:
			if width := c.bitWidths[x]; width != 0 {
				return width
			}
			t = x.Type
		default:
			return 0
		}
	}
	return 0
}

// hasSpareBits tells whether t is a _BitInt that does not fill its bytes.
func (c *checker) hasSpareBits(t ir.Type) bool {
	return c.bitWidth(t) != 0 && c.bitWidth(t) < 8*ir.Size(t)
}

var bitSuffix = regexp.MustCompile(`^(.*?)([uU]?)(?:wb|WB)([uU]?)$`)

// number reads a constant, which with the suffix wb has the narrowest _BitInt that holds it.
func (c *checker) number(token int32) ir.Expr {
	text := strings.ReplaceAll(c.text(token), "'", "")
	var parts []string
	if strings.Contains(text, "wb") || strings.Contains(text, "WB") {
		parts = bitSuffix.FindStringSubmatch(text)
	}
	if parts == nil {
		e, err := literal.Number(text)
		return c.placed(e, err, token)
	}
	value, valid := new(big.Int).SetString(parts[1], 0)
	c.require(valid, token, "this is not a valid number")
	b := bitInteger{max(int64(value.BitLen()), 1), parts[2]+parts[3] == ""}
	if b.signed {
		b.width++
	}
	t, pos := c.bitIntegerType(b, token), c.pos(token)
	if value.IsInt64() {
		return ir.NewInt(pos, t, value.Int64())
	}
	half := func(part *big.Int) ir.Expr {
		low := new(big.Int).And(part, new(big.Int).SetUint64(math.MaxUint64))
		return ir.Convert(ir.NewInt(pos, ir.UInt64, int64(low.Uint64())), ir.Under(t))
	}
	if value.IsUint64() {
		return retyped(half(value), t)
	}
	high := ir.NewBinary(ir.Shl, half(new(big.Int).Rsh(value, 64)), ir.NewInt(pos, ir.Int, 64))
	return retyped(ir.NewBinary(ir.Or, high, half(value)), t)
}

// retyped converts e so that it has t itself as its type, which ir.Convert does not promise of a typedef.
func retyped(e ir.Expr, t ir.Type) ir.Expr {
	t = ir.Unqualified(t)
	e = ir.Convert(e, t)
	if e.Type() == t {
		return e
	}
	switch e.(type) {
	case *ir.IntLit, *ir.Binary, *ir.Cast:
		e.Info().T = t
		return e
	}
	return &ir.Cast{ExprInfo: ir.At(e.Position(), t), X: e, Implicit: true}
}

// converted is ir.Convert for types of which either may be a _BitInt.
func (c *checker) converted(e ir.Expr, t ir.Type) ir.Expr {
	from, to := c.bitWidth(e.Type()), c.bitWidth(t)
	switch {
	case from == 0 && to == 0:
		return ir.Convert(e, t)
	case !c.hasSpareBits(t) || from != 0 && from <= to && ir.IsSigned(e.Type()) == ir.IsSigned(t):
		return retyped(e, t)
	}
	if value, constant := ir.ConstBig(e); constant && value.Sign() >= 0 && int64(value.BitLen()) < to {
		return retyped(e, t)
	}
	return c.reduced(e, t)
}

// reduced gives the low bits of e as the _BitInt t.
func (c *checker) reduced(e ir.Expr, t ir.Type) ir.Expr {
	whole, pos := ir.BasicOf(ir.Promoted(t)), e.Position()
	if ir.IsFloat(e.Type()) || ir.IsComplex(e.Type()) {
		e = ir.Convert(e, t)
	}
	spare := func() ir.Expr { return ir.NewInt(pos, ir.Int, 8*whole.Size-c.bitWidth(t)) }
	if !ir.IsSigned(t) && c.bitWidth(t) < 64 {
		mask := ir.NewInt(pos, whole, 1<<c.bitWidth(t)-1)
		mask.Text = fmt.Sprintf("0x%x", mask.Value)
		return retyped(ir.NewBinary(ir.And, retyped(e, whole), mask), t)
	}
	raised := ir.NewBinary(ir.Shl, retyped(e, ir.Unsigned(whole)), spare())
	return retyped(ir.NewBinary(ir.Shr, ir.Convert(raised, whole), spare()), t)
}

// loaded gives the value of an operand, reduced if other code may have stored it.
func (c *checker) loaded(e ir.Expr) ir.Expr {
	if !c.hasSpareBits(e.Type()) {
		return e
	}
	switch x := ir.Strip(e).(type) {
	case *ir.VarRef:
		if x.Var.External || x.Var.Storage == ir.Parameter && c.fn != nil && c.fn.External {
			return c.reduced(e, e.Type())
		}
	case *ir.Call:
		if f := x.Callee(); f == nil || !f.Defined {
			return c.reduced(e, e.Type())
		}
	case *ir.Deref, *ir.Index, *ir.Member:
		return c.reduced(e, e.Type())
	}
	return e
}

// commonType applies the usual arithmetic conversions, which never promote a _BitInt.
func (c *checker) commonType(a, b ir.Expr) ir.Type {
	s, t := promotedType(a), promotedType(b)
	if c.bitWidth(a.Type())+c.bitWidth(b.Type()) == 0 || !ir.IsInteger(s) || !ir.IsInteger(t) {
		return ir.Common(s, t)
	}
	// At equal widths the standard type has the higher rank.
	rank := func(e ir.Expr, promoted ir.Type) (ir.Type, int64) {
		if width := c.bitWidth(e.Type()); width != 0 {
			return ir.Unqualified(e.Type()), 2 * width
		}
		return ir.BasicOf(promoted), 2*8*ir.Size(promoted) + 1
	}
	s, sRank := rank(a, s)
	t, tRank := rank(b, t)
	if tRank > sRank || tRank == sRank && !ir.IsSigned(t) {
		s, sRank, t, tRank = t, tRank, s, sRank
	}
	if sRank/2 == tRank/2 && ir.IsSigned(s) && !ir.IsSigned(t) {
		return ir.Unsigned(ir.BasicOf(s))
	}
	return s
}

// bitOperation applies an operator to numbers of which one at least is a _BitInt.
func (c *checker) bitOperation(op ir.Op, a, b ir.Expr) ir.Expr {
	t := c.commonType(a, b)
	if op.IsShift() {
		t = promotedType(a)
		if c.bitWidth(a.Type()) != 0 {
			t = a.Type()
		}
	} else {
		b = c.converted(b, t)
	}
	e := ir.NewBinary(op, promoted(c.converted(a, t)), promoted(b))
	switch {
	case op.IsComparison():
		return e
	case !c.hasSpareBits(t) || slices.Contains([]ir.Op{ir.And, ir.Or, ir.Xor, ir.Shr, ir.Div, ir.Rem}, op):
		return retyped(e, t)
	}
	return c.reduced(e, t)
}

// updated spells out a compound assignment, ++ or --, for an operation that no Assign can make.
func (c *checker) updated(x operand, postfix bool, change func(old operand) ir.Expr) ir.Expr {
	place, first := x.e, ir.Expr(nil)
	again := ir.Clone(place)
	if ir.BitFieldOf(place) == nil && (ir.HasEffects(place) || hasMarks(place)) {
		pointer := c.temporary("place", ir.PointerTo(place.Type()), x.first)
		first = ir.NewAssign(ir.Ref(pointer.Pos, pointer), ir.NewAddress(place))
		place, again = ir.NewDeref(ir.Ref(pointer.Pos, pointer)), ir.NewDeref(ir.Ref(pointer.Pos, pointer))
	} else if ir.HasEffects(place) {
		panic(c.unsupported(x.first, "this change of a bit-field"))
	}
	if ir.QualsOf(place.Type())&ir.QualAtomic != 0 {
		panic(c.unsupported(x.first, "this change of an atomic object"))
	}
	store := func(old ir.Expr) ir.Expr {
		return ir.NewAssign(place, c.assigned(operand{change(operand{old, x.span}), x.span}, place.Type()))
	}
	var e ir.Expr
	if postfix {
		old := c.temporary("old", place.Type(), x.first)
		ref := func() ir.Expr { return ir.Ref(old.Pos, old) }
		e = sequence(sequence(ir.NewAssign(ref(), c.loaded(again)), store(ref())), ref())
	} else {
		e = store(again)
	}
	if first != nil {
		return sequence(first, e)
	}
	return e
}
