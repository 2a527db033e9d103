package parse

import (
	"math"
	"math/big"

	"modernc.org/cc/v4"

	"xlate/semantic/ir"
)

func (c *checker) enumSpecifier(n *cc.EnumSpecifier, s *specifiers) (ir.Type, span) {
	keyword, defines := c.at(n.Token), n.Case == cc.EnumSpecifierDef
	base := c.fixedBase(keyword)
	tag, found := c.tagged(keyword, defines)
	enum, _ := found.(*ir.Enum)
	if enum == nil {
		enum = &ir.Enum{SymbolInfo: c.symbol(c.text(tag), max(tag, keyword)), Base: ir.UInt, Anonymous: tag < 0}
		if tag >= 0 {
			c.tagScope(defines).defineTag(enum.Name, enum)
		}
	}
	if base != nil {
		c.require(!enum.Typed || enum.Base == base, keyword, "this enum was declared with another type")
		enum.Base, enum.Typed = base, true
	}
	if !defines {
		if found == nil {
			c.emit(enum, false)
		}
		return enum, span{keyword, tag}
	}
	if enum.Members != nil {
		panic(c.clash(tag, "'%s' is defined twice", enum))
	}
	enum.SymbolInfo = c.symbol(enum.Name, max(tag, keyword))
	body := c.brackets(n.Token3)
	attributes := c.takeAttributes(traits{}, span{keyword + 1, body.first})
	low, high, next := new(big.Int), new(big.Int), new(big.Int)
	for list := n.EnumeratorList; list != nil; list = list.EnumeratorList {
		if last := len(enum.Members) - 1; last >= 0 && list.Enumerator.ConstantExpression == nil {
			c.require(ir.Fits(next, enum.Members[last].Type) || c.isC23(), c.at(list.Enumerator.Token),
				"the value after the previous enumerator's is too large for its type")
		}
		value := c.enumerator(enum, list.Enumerator, next)
		if value.Cmp(low) < 0 {
			low = value
		} else if value.Cmp(high) > 0 {
			high = value
		}
		next = new(big.Int).Add(value, big.NewInt(1))
	}
	enum.Closing = c.leading(body.last).Before
	attributes = c.takeAttributes(attributes, span{body.last + 1, c.after(body.last)})
	if enum.Typed {
		c.require(ir.Fits(low, enum.Base) && ir.Fits(high, enum.Base), body.first,
			"a value does not fit this enum's type")
	} else {
		enum.Base = c.enumBase(low, high, attributes, body.first)
		enum.Typed = c.isC23() && (!ir.Fits(low, ir.Int) || !ir.Fits(high, ir.Int))
	}
	retypeEnumerators(enum, tag >= 0 || c.text(c.after(body.last)) != ";")
	s.defined = c.emit(enum, true)
	return enum, span{keyword, body.last}
}

// enumerator declares one, and gives its value. Until the enum is complete it has type int, where that holds it.
func (c *checker) enumerator(enum *ir.Enum, n *cc.Enumerator, value *big.Int) *big.Int {
	name := c.at(n.Token)
	member := &ir.Const{SymbolInfo: c.symbol(c.text(name), name), Enum: enum, Type: ir.Int}
	member.Comments = c.aboveMember(name)
	last := name
	if n.ConstantExpression != nil {
		x := c.expr(n.ConstantExpression)
		c.constant(x)
		member.Value, last = c.value(x), x.last
		value, _ = ir.ConstBig(member.Value)
		if value == nil || mentionsLocal(member.Value) {
			c.drop(member.Value)
			member.Value = ir.NewInt(member.Pos, member.Value.Type(), c.constant(x))
			value, _ = ir.ConstBig(member.Value)
		}
	}
	switch {
	case value.IsInt64():
		member.Int = value.Int64()
		if !fitsInt(member.Int, ir.Int64) {
			member.Type = ir.Int64
			if member.Value != nil {
				member.Type = ir.BasicOf(member.Value.Type())
			} else if previous := enum.Members[len(enum.Members)-1].Type; ir.Fits(value, previous) {
				member.Type = previous
			}
		}
	case value.IsUint64():
		member.Int, member.Type = int64(value.Uint64()), ir.UInt64
	default:
		panic(c.invalid(name, "the value of '%s' is too large", member.Name))
	}
	if enum.Typed {
		member.Type = enum.Base
	}
	if c.text(c.after(last)) == "," {
		last = c.after(last)
	}
	member.Comments.After = c.trailing(last)
	c.defineOnce(name, &entry{symbol: member})
	enum.Members = append(enum.Members, member)
	return value
}

// fitsInt tells whether int holds the value that these bits have in type t.
func fitsInt(bits int64, t ir.Type) bool {
	return bits <= math.MaxInt32 && (bits >= 0 || ir.IsSigned(t) && bits >= math.MinInt32)
}

func (c *checker) enumBase(low, high *big.Int, with traits, brace int32) *ir.Basic {
	signed := low.Sign() < 0
	needed := int64(max(high.BitLen(), new(big.Int).Not(low).BitLen()))
	if signed {
		needed++
	}
	size := int64(4)
	if with.packed || c.options.Layout.ShortEnums {
		size = 1
	}
	for 8*size < needed {
		size *= 2
	}
	c.require(size <= 8, brace, "no integer type holds all the values of this enum")
	if with.mode != 0 {
		size = with.mode
	}
	return ir.IntegerOfSize(size, signed)
}

// retypeEnumerators gives them their final type: the enum itself, if anything can have that type.
func retypeEnumerators(enum *ir.Enum, usable bool) {
	for _, member := range enum.Members {
		if usable {
			member.Type = enum
		} else if member.Type != ir.Int || enum.Typed {
			member.Type = enum.Base
		}
	}
	earlier := ir.Rewriter{Expr: func(e ir.Expr) ir.Expr {
		ref, ok := e.(*ir.ConstRef)
		if !ok || ref.Const.Enum != enum {
			return e
		}
		had := ref.T
		ref.T = ref.Const.Type
		return ir.Convert(ref, had)
	}}
	for _, member := range enum.Members {
		if member.Value != nil {
			member.Value = ir.Convert(earlier.Rewrite(member.Value), member.Type)
		}
	}
}

// isOpaqueEnum tells whether t is an enum that has only been mentioned so far.
func isOpaqueEnum(t ir.Type) bool {
	enum, ok := ir.Under(t).(*ir.Enum)
	return ok && enum.Members == nil && !enum.Typed
}
