package parse

import (
	"slices"
	"strings"

	"modernc.org/cc/v4"

	"xlate/semantic/ir"
)

// specifiers is the part of a declaration before its declarators.
type specifiers struct {
	span
	traits
	typ         ir.Type // nil for __auto_type
	quals       ir.Quals
	storage     string
	inline      bool
	threadLocal bool
	constexpr   bool
	bitWidth    int64    // of a _BitInt
	defined     *ir.Decl // of the record or enum whose body stands among them

	words               []string
	typeSpan, qualified span // the type specifiers, and those with the qualifiers
	storageAt           []int32
}

var nowhere = span{-1, -1}

func (s *span) add(other span) {
	if s.first < 0 {
		s.first = other.first
	}
	s.last = other.last
}

func newSpecifiers() *specifiers {
	return &specifiers{span: nowhere, typeSpan: nowhere, qualified: nowhere}
}

func (c *checker) declarationSpecifiers(list *cc.DeclarationSpecifiers) *specifiers {
	s := newSpecifiers()
	for ; list != nil; list = list.DeclarationSpecifiers {
		switch {
		case list.TypeSpecifier != nil:
			c.addType(s, list.TypeSpecifier)
		case list.TypeQualifier != nil:
			c.addQualifier(s, list.TypeQualifier)
		case list.StorageClassSpecifier != nil:
			c.addStorage(s, c.at(list.StorageClassSpecifier.Token))
		}
	}
	return c.finishSpecifiers(s)
}

func (c *checker) typeSpecifiers(list *cc.SpecifierQualifierList) *specifiers {
	s := newSpecifiers()
	for ; list != nil; list = list.SpecifierQualifierList {
		if list.TypeSpecifier != nil {
			c.addType(s, list.TypeSpecifier)
		} else if list.TypeQualifier != nil {
			c.addQualifier(s, list.TypeQualifier)
		}
	}
	return c.finishSpecifiers(s)
}

func (c *checker) addStorage(s *specifiers, token int32) {
	s.add(span{token, token})
	s.storageAt = append(s.storageAt, token)
	switch word := c.word(token); word {
	case "inline":
		s.inline = true
	case "_Noreturn":
		s.noReturn = true
	case "constexpr":
		s.constexpr = true
	case "_Thread_local":
		s.threadLocal = true
	default:
		c.require(s.storage == "", token, "a declaration has at most one storage class")
		s.storage = word
	}
}

func (c *checker) qualifier(token int32) ir.Quals {
	switch c.word(token) {
	case "const":
		return ir.QualConst
	case "volatile":
		return ir.QualVolatile
	}
	return ir.QualAtomic
}

func (c *checker) addQualifier(s *specifiers, q *cc.TypeQualifier) {
	token := c.at(q.Token)
	s.quals |= c.qualifier(token)
	s.add(span{token, token})
	s.qualified.add(span{token, token})
}

func (c *checker) addType(s *specifiers, n *cc.TypeSpecifier) {
	var t ir.Type
	var over span
	switch {
	case n.StructOrUnionSpecifier != nil:
		t, over = c.recordSpecifier(n.StructOrUnionSpecifier, s)
	case n.EnumSpecifier != nil:
		t, over = c.enumSpecifier(n.EnumSpecifier, s)
	case n.AtomicTypeSpecifier != nil:
		t, _ = c.typeName(n.AtomicTypeSpecifier.TypeName)
		t, over = ir.Qualify(t, ir.QualAtomic), span{
			c.at(n.AtomicTypeSpecifier.Token), c.brackets(n.AtomicTypeSpecifier.Token2).last,
		}
	default:
		token, invented := c.locate(n.Token)
		over = span{token, token}
		switch {
		case invented:
			s.add(span{token, token - 1})
			return
		case c.class(token) == typeofKeyword:
			over.last = c.partner[token+1]
			operand := n.ExpressionList.(*cc.UnaryExpression)
			if c.word(token) == "_BitInt" {
				c.require(operand.TypeName == nil, token, "'_BitInt' needs a number of bits")
				s.bitWidth, s.words = c.droppedConstant(operand.UnaryExpression), append(s.words, "_BitInt")
				break
			}
			t = c.typeOf(operand, span{token + 1, over.last})
			if c.word(token) == "typeof_unqual" {
				t = withoutQualifiers(t)
			}
		case c.class(token) == typeKeyword:
			s.words = append(s.words, c.word(token))
		default:
			found := c.resolve(token)
			c.require(found != nil && found.isType, token, "'"+c.text(token)+"' is no type here")
			t = found.typ
		}
	}
	if t != nil {
		c.require(s.typ == nil, over.first, "a declaration has one type; is a ';' missing before this?")
		s.typ = t
	}
	s.add(over)
	s.typeSpan.add(over)
	s.qualified.add(over)
}

func (c *checker) typeOf(n *cc.UnaryExpression, over span) ir.Type {
	if n.TypeName != nil {
		t, _ := c.typeName(n.TypeName)
		return t
	}
	x := c.expr(n.UnaryExpression)
	c.require(ir.BitFieldOf(x.e) == nil, x.first, "a bit-field has no type of its own")
	c.demand(over, ir.Unevaluated)
	c.drop(x.e)
	return typeInC(x.e)
}

// withoutQualifiers also removes those of an array's elements.
func withoutQualifiers(t ir.Type) ir.Type {
	if array := ir.ArrayOf(t); array != nil && ir.QualsOf(t) != 0 {
		return &ir.Array{Elem: withoutQualifiers(array.Elem), Len: array.Len, LenVar: array.LenVar}
	}
	return ir.Unqualified(t)
}

// saysSigned tells whether the word signed stands among the specifiers, or among those of their typedef.
func (c *checker) saysSigned(s *specifiers) bool {
	typedef, _ := ir.Unqualified(s.typ).(*ir.Typedef)
	return slices.Contains(s.words, "signed") || c.signedTypes[typedef]
}

func (c *checker) finishSpecifiers(s *specifiers) *specifiers {
	if s.first >= 0 {
		s.traits = c.takeAttributes(s.traits, span{s.first, c.after(s.last)})
	}
	if slices.Contains(s.words, "__auto_type") {
		return s
	}
	switch {
	case s.typ == nil && slices.Contains(s.words, "_BitInt"):
		unsigned := slices.Contains(s.words, "unsigned")
		c.require(len(s.words) == 1 || len(s.words) == 2 && (unsigned || c.saysSigned(s)), s.first, "this is no type")
		s.typ = c.bitIntegerType(bitInteger{s.bitWidth, !unsigned}, s.typeSpan.first)
	case s.typ == nil:
		s.typ = c.basicType(s.words, s.typeSpan.first)
	default:
		c.require(len(s.words) == 0, s.typeSpan.first, "a declaration has one type; is a ';' missing here?")
	}
	if s.vector != 0 {
		s.typ, s.vector, s.typeSpan = c.vectorOf(s.typ, s.vector, s.first), 0, nowhere
	}
	whole := func(over span) bool {
		return over.first >= 0 && s.defined == nil &&
			!slices.ContainsFunc(s.storageAt, func(i int32) bool { return over.first < i && i < over.last })
	}
	if whole(s.typeSpan) && (s.quals == 0 || !c.holdsQualifier(s.typeSpan)) {
		if tag := s.typeSpan.last; c.derives(tag) && tag == s.typeSpan.first+1 && ir.RecordOf(s.typ) != nil &&
			c.isOwnWord(c.tokens[tag].Region) && !c.isName(s.typeSpan.first) {
			s.typ = c.markType(span{tag, tag}, s.typ) // `struct FILE_STATUS`, where the macro gives the tag
		}
		s.typ = c.markType(s.typeSpan, s.typ)
	}
	c.require(s.quals&ir.QualAtomic == 0 || !ir.IsArray(s.typ), s.first, "an array cannot be atomic")
	s.typ = ir.Qualify(s.typ, s.quals)
	if s.quals != 0 && s.typeSpan.first >= 0 && whole(s.qualified) {
		s.typ = c.markType(s.qualified, s.typ)
	}
	return s
}

func (c *checker) holdsQualifier(over span) bool {
	for i := over.first; i <= over.last; i = c.over(i) {
		if c.class(i) == qualifierKeyword {
			return true
		}
	}
	return false
}

// basicTypes is keyed by the sorted keywords, without int.
var basicTypes = map[string]*ir.Basic{
	"": ir.Int, "signed": ir.Int, "unsigned": ir.UInt, "void": ir.Void, "_Bool": ir.Bool,
	"char": ir.Char, "char signed": ir.SChar, "char unsigned": ir.UChar,
	"short": ir.Short, "short signed": ir.Short, "short unsigned": ir.UShort,
	"long": ir.Long, "long signed": ir.Long, "long unsigned": ir.ULong,
	"long long": ir.LongLong, "long long signed": ir.LongLong, "long long unsigned": ir.ULongLong,
	"__int128": ir.Int128, "__int128 signed": ir.Int128, "__int128 unsigned": ir.UInt128,
	"float": ir.Float, "double": ir.Double, "double long": ir.LongDouble,
	"_Float32": ir.Float, "_Float64": ir.Double, "_Float32x": ir.Double, "_Float64x": ir.LongDouble,
}

func (c *checker) basicType(words []string, token int32) ir.Type {
	var rest []string
	ints, complexes := 0, 0
	for _, word := range words {
		switch word {
		case "int":
			ints++
		case "_Complex":
			complexes++
		case "_Float16", "_Float128", "_Decimal32", "_Decimal64", "_Decimal128":
			panic(c.unsupported(token, "the type '"+word+"'"))
		default:
			rest = append(rest, word)
		}
	}
	slices.Sort(rest)
	basic := basicTypes[strings.Join(rest, " ")]
	if basic == nil || complexes > 1 || ints > 1 || ints == 1 && (!ir.IsInteger(basic) || basic.Size == 1) {
		panic(c.invalid(token, "'%s' is no type", strings.Join(words, " ")))
	}
	c.require(ir.Platform.HasInt128 || !slices.Contains(rest, "__int128"), token, "this platform has no __int128")
	switch {
	case complexes == 0 && basic == ir.Char:
		return c.char
	case complexes == 0:
		return basic
	case len(words) == 1:
		basic = ir.Double
	case !ir.IsFloat(basic):
		panic(c.unsupported(token, "a complex integer type"))
	}
	return &ir.Complex{Elem: basic}
}
