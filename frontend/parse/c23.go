package parse

import (
	"slices"

	"modernc.org/cc/v4"

	"xlate/frontend/cpp"
	"xlate/semantic/ir"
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
