package parse

import (
	"math/bits"
	"strings"

	"modernc.org/cc/v4"

	"xlate/frontend/cpp"
	"xlate/frontend/literal"
	"xlate/semantic/ir"
)

// attribute is a GNU attribute, an _Alignas or an asm label.
type attribute struct {
	name string
	at   int32
	open int32 // the parenthesis before its arguments, or -1
}

// meaningful lists the attributes that change behaviour, and whether they can be translated.
var meaningful = map[string]bool{
	"aligned": true, "packed": true, "mode": true, "transparent_union": true, "cleanup": true, "weak": true,
	"constructor": true, "destructor": true, "noreturn": true, "alias": true,
	"vector_size": false, "ext_vector_type": false, "weakref": false, "ifunc": false, "naked": false,
	"scalar_storage_order": false, "ms_struct": false, "ms_abi": false, "interrupt": false,
}

// readAttributes lists the meaningful attributes inside the bracket at open.
func (s *stream) readAttributes(open int32) []attribute {
	var found []attribute
	for _, part := range s.split(open) {
		i := part.first
		for s.text(i+1) == ":" || s.text(i+1) == "::" || s.text(i) == ":" || s.text(i) == "::" {
			i++
		}
		a := attribute{strings.Trim(s.text(i), "_"), i, -1}
		if s.text(i+1) == "(" {
			a.open = i + 1
		}
		if _, ok := meaningful[a.name]; ok {
			found = append(found, a)
		}
	}
	return found
}

// traits is what the attributes of one declaration say.
type traits struct {
	align                   int64
	mode                    int64 // the size in bytes that an integer type is given
	packed, transparent     bool
	weak, noReturn          bool
	constructor, destructor int
	cleanup                 *ir.Func
	linkName                string
	alias                   int32 // the token that names what this is another name for, or 0
}

// takeAttributes adds to t the attributes that stand before any of the tokens, and that nothing inner has taken.
func (c *checker) takeAttributes(t traits, over span) traits {
	for i := over.first; i <= over.last && len(c.attributes) > 0; i++ {
		if i > 0 && c.hidden[i-1] {
			list := c.attributes[i]
			delete(c.attributes, i)
			for _, a := range list {
				c.apply(&t, a)
			}
		}
	}
	return t
}

const defaultPriority = 65535

func (c *checker) apply(t *traits, a attribute) {
	switch a.name {
	case "aligned":
		align := c.attributeNumber(a, ir.Platform.MaxAlign)
		c.require(align >= 0 && bits.OnesCount64(uint64(align)) <= 1 && align <= 1<<28, a.at,
			"the alignment is no power of two up to 2^28")
		t.align = max(t.align, align)
	case "packed":
		t.packed = true
	case "transparent_union":
		t.transparent = true
	case "weak":
		t.weak = true
	case "noreturn":
		t.noReturn = true
	case "constructor":
		t.constructor = int(c.attributeNumber(a, defaultPriority))
	case "destructor":
		t.destructor = int(c.attributeNumber(a, defaultPriority))
	case "mode":
		sizes := map[string]int64{"QI": 1, "byte": 1, "HI": 2, "SI": 4, "DI": 8, "word": ir.Long.Size, "pointer": ir.Long.Size}
		if ir.Platform.HasInt128 {
			sizes["TI"] = 16
		}
		t.mode = sizes[strings.Trim(c.text(a.open+1), "_")]
		if t.mode == 0 {
			panic(c.unsupported(a.at, "this machine mode"))
		}
	case "cleanup":
		ref, ok := c.identifier(a.open + 1).(*ir.FuncRef)
		c.require(ok && len(ref.Func.Type.Params) == 1, a.at, "'cleanup' needs a function of one parameter")
		t.cleanup = ref.Func
	case "alias":
		c.require(a.open >= 0 && c.is(a.open+1, cpp.String), a.at, "'alias' needs a name in quotes")
		t.alias = a.open + 1
	case "asm":
		name, _ := c.stringLiteral(a.open + 1).e.(*ir.StringLit)
		t.linkName = name.Value
	case "vector_size", "ext_vector_type":
		panic(c.unsupported(a.at, "a vector type"))
	default:
		panic(c.unsupported(a.at, "the attribute '"+a.name+"'"))
	}
}

// attributeNumber evaluates an attribute's argument. For a type, as in _Alignas(long), it gives the alignment.
func (c *checker) attributeNumber(a attribute, otherwise int64) int64 {
	if a.open < 0 || c.partner[a.open] == a.open+1 {
		return otherwise
	}
	inside := span{a.open, c.partner[a.open]}
	reveal := func(hidden bool) {
		for i := inside.first; i <= inside.last; i++ {
			c.hidden[i] = hidden
		}
	}
	outer := c.origin
	defer func() { c.origin = outer; reveal(true) }()
	reveal(false)
	measure := c.parseStatements("sizeof", inside,
		";").BlockItem.Statement.ExpressionStatement.ExpressionList.(*cc.UnaryExpression)
	if measure.TypeName != nil {
		t, _ := c.typeName(measure.TypeName)
		return ir.Align(t)
	}
	return c.droppedConstant(measure.UnaryExpression)
}

// resized applies attribute mode.
func (c *checker) resized(t ir.Type, with traits, token int32) ir.Type {
	if with.mode == 0 {
		return t
	}
	if !ir.IsInteger(t) {
		panic(c.unsupported(token, "the attribute 'mode' on this type"))
	}
	return ir.Qualify(ir.IntegerOfSize(with.mode, ir.IsSigned(t)), ir.QualsOf(t))
}

// packing is the value of #pragma pack from a token on.
type packing struct {
	from int32
	cap  int64
}

func (c *checker) readPragmas() {
	var current int64
	var stack []int64
	for _, pragma := range c.unit.Pragmas {
		if len(pragma.Tokens) == 0 {
			continue
		}
		switch name := pragma.Tokens[0].Text; name {
		case "redefine_extname", "scalar_storage_order", "ms_struct":
			c.diags.Errorf(pragma.Pos, "'#pragma %s' cannot be translated", name)
		case "weak":
			c.diags.Errorf(pragma.Pos,
				"'#pragma weak' cannot be translated; write __attribute__((weak)) on the declaration")
		case "pack":
			if len(pragma.Tokens) <= len("p()") {
				current = 0
			}
			for _, t := range pragma.Tokens[1:] {
				switch {
				case t.Text == "push":
					stack = append(stack, current)
				case t.Text == "pop" && len(stack) > 0:
					current, stack = stack[len(stack)-1], stack[:len(stack)-1]
				case t.Kind == cpp.Number:
					if number, err := literal.Number(t.Text); err == nil {
						if n, _ := ir.ConstInt(number); n <= 16 && bits.OnesCount64(uint64(n)) <= 1 {
							current = n
						}
					}
				}
			}
			c.packs = append(c.packs, packing{pragma.Next, current})
		}
	}
}
