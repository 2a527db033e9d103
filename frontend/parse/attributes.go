package parse

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"
	"unicode"

	"modernc.org/cc/v4"

	"xlate/frontend/cpp"
	"xlate/frontend/gnu"
	"xlate/semantic/ir"
	"xlate/semantic/platform"
)

// attribute is a GNU attribute, an _Alignas or an asm label.
type attribute struct {
	name string
	at   int32
	open int32 // the parenthesis before its arguments, or -1
}

// readAttributes lists the attributes inside the bracket at open that a declaration must act on, and warns of those
// that are not followed.
func (c *checker) readAttributes(open int32) []attribute {
	var found []attribute
	for _, part := range c.split(open) {
		if part.first > part.last {
			continue
		}
		a, prefix := attribute{at: part.first, open: -1}, ""
		if c.text(a.at+1) == ":" && c.text(a.at+2) == ":" {
			prefix, a.at = strings.Trim(c.text(a.at), "_"), a.at+3
		}
		a.name = strings.Trim(c.text(a.at), "_")
		if c.text(a.at+1) == "(" {
			a.open = a.at + 1
		}
		entry := gnu.Attribute(a.name)
		standard := slices.Contains(cpp.StandardAttributes, a.name)
		if c.text(open) == "[" && prefix != "gnu" && (prefix != "" || !standard) {
			entry = gnu.Entry{}
		}
		switch entry.Treatment {
		case gnu.Honoured, gnu.Refused:
			found = append(found, a)
		case gnu.Dropped:
			c.warnOnce(a.at, "the attribute '"+a.name+"' is not followed: "+entry.Reason)
		case gnu.Unknown:
			c.warnOnce(a.at, "the attribute '"+a.name+"' is unknown, and is not followed")
		}
	}
	return found
}

// warnOnce is warn for what a macro may repeat throughout a unit.
func (c *checker) warnOnce(token int32, text string) {
	if !c.warned[text] && c.tokens[token].Flags&systemFlag == 0 && c.probe == nil {
		c.warned[text] = true
		c.warn(token, "%s", text)
	}
}

// traits is what the attributes of one declaration say.
type traits struct {
	align                   int64
	alignas                 int32 // the token of an _Alignas that asks for something, or 0
	mode                    int64 // the size in bytes that an integer type is given
	packed, transparent     bool
	noReturn, used          bool
	alwaysInline            bool
	onlyInlined             bool // attribute gnu_inline
	constructor, destructor int
	interrupt               bool
	cleanup                 *ir.Func
	section                 string
	microsoft               bool   // attribute ms_struct
	vector                  int64  // the size that attribute vector_size gives
	features                string // those of attribute target, each after a comma
	byteOrder               string

	// The attribute copy leaves these out.
	weak, weakRef               bool
	linkName, alias, visibility string
}

// inherited gives t with what the attribute copy would take from other.
func (t traits) inherited(other traits) traits {
	t.align, t.packed = max(t.align, other.align), t.packed || other.packed
	t.alwaysInline = t.alwaysInline || other.alwaysInline
	t.noReturn, t.used, t.section = t.noReturn || other.noReturn, t.used || other.used, cmp.Or(t.section, other.section)
	t.constructor, t.destructor = cmp.Or(t.constructor, other.constructor), cmp.Or(t.destructor, other.destructor)
	t.cleanup = cmp.Or(t.cleanup, other.cleanup)
	return t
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

const (
	defaultPriority = 65535
	bigEndian       = "big-endian"
)

func (c *checker) apply(t *traits, a attribute) {
	switch a.name {
	case "aligned":
		align := c.attributeNumber(a, ir.Platform.MaxAlign)
		c.require(align >= 0 && bits.OnesCount64(uint64(align)) <= 1 && align <= 1<<28, a.at,
			"the alignment is no power of two up to 2^28")
		t.align = max(t.align, align)
		if c.class(a.at) == alignasKeyword && align > 0 {
			t.alignas = a.at
		}
	case "packed":
		t.packed = true
	case "transparent_union":
		t.transparent = true
	case "weak":
		t.weak = true
	case "always_inline":
		t.alwaysInline = true
	case "noreturn", "Noreturn":
		t.noReturn = true
	case "interrupt", "isr":
		if !c.options.PlainHandlers {
			panic(c.unsupported(a.at, "the attribute 'interrupt', except on a Cortex-M processor,"))
		}
		t.interrupt = true
	case "constructor":
		t.constructor = int(c.attributeNumber(a, defaultPriority))
	case "destructor":
		t.destructor = int(c.attributeNumber(a, defaultPriority))
	case "mode":
		sizes := map[string]int64{
			"QI": 1, "byte": 1, "HI": 2, "SI": 4, "DI": 8, "word": ir.Long.Size, "pointer": ir.Long.Size,
		}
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
	case "weakref":
		t.weakRef = true
		if a.open >= 0 {
			t.alias = c.attributeText(a)
		}
	case "alias":
		t.alias = c.attributeText(a)
	case "asm":
		t.linkName = c.attributeText(a)
	case "section":
		t.section = c.attributeText(a)
	case "visibility":
		t.visibility = c.attributeText(a)
		c.require(slices.Contains([]string{"default", "hidden", "internal", "protected"}, t.visibility), a.at,
			"a visibility is default, hidden, internal or protected")
	case "used", "retain":
		t.used = true
	case "gnu_inline":
		t.onlyInlined = true
	case "gcc_struct", "ms_struct":
		t.microsoft = a.name == "ms_struct" && isX86()
	case "scalar_storage_order":
		t.byteOrder = c.attributeText(a)
		c.require(t.byteOrder == bigEndian || t.byteOrder == "little-endian", a.at, "this is no order of bytes")
	case "copy":
		*t = t.inherited(c.copiedTraits(a))
	case "optimize":
		c.require(a.open >= 0, a.at, "'optimize' needs an argument")
		if refused := c.judgeOptimisations(c.tokens[a.open:c.partner[a.open]], c.pos(a.at)); refused != "" {
			panic(c.unsupported(a.at, "the optimisation "+refused))
		}
	case "callee_pop_aggregate_return", "fastcall", "regparm", "sseregparm", "stdcall", "thiscall":
		if ir.Platform.Arch == platform.I686 {
			panic(c.unsupported(a.at, "the attribute '"+a.name+"'"))
		}
	case "vector_size":
		t.vector = c.attributeNumber(a, 0)
	case "target":
		c.require(a.open >= 0, a.at, "'target' needs an argument")
		t.features += featuresIn(c.tokens[a.open:c.partner[a.open]])
	default:
		panic(c.unsupported(a.at, "the attribute '"+a.name+"'"))
	}
}

func (c *checker) attributeText(a attribute) string {
	c.require(a.open >= 0 && c.is(a.open+1, cpp.String), a.at, "'"+a.name+"' needs a name in quotes")
	text, _ := c.stringLiteral(a.open + 1).e.(*ir.StringLit)
	c.require(text.Value != "" && !strings.ContainsFunc(text.Value, unicode.IsControl), a.at, "this is no name")
	return text.Value
}

// withOperand parses an attribute's argument as the operand of sizeof, for read.
func (c *checker) withOperand(a attribute, read func(measure *cc.UnaryExpression)) {
	c.withHidden("sizeof", span{a.open, c.partner[a.open]}, ";", read)
}

// withHidden parses tokens that the feeder kept aside, between text that makes a sizeof of them, for read.
func (c *checker) withHidden(before string, inside span, after string, read func(measure *cc.UnaryExpression)) {
	reveal := func(hidden bool) {
		for i := inside.first; i <= inside.last; i++ {
			c.hidden[i] = hidden
		}
	}
	outer := c.origin
	defer func() { c.origin = outer; reveal(true) }()
	reveal(false)
	statement := c.parseStatements(before, inside, after).BlockItem.Statement
	read(statement.ExpressionStatement.ExpressionList.(*cc.UnaryExpression))
}

// attributeNumber evaluates an attribute's argument. For a type, as in _Alignas(long), it gives the alignment.
func (c *checker) attributeNumber(a attribute, number int64) int64 {
	if a.open < 0 || c.partner[a.open] == a.open+1 {
		return number
	}
	c.withOperand(a, func(measure *cc.UnaryExpression) {
		if measure.TypeName == nil {
			number = c.droppedConstant(measure.UnaryExpression)
			return
		}
		t, _ := c.typeName(measure.TypeName)
		number = ir.Align(t)
	})
	return number
}

// copiedTraits gives those of what the attribute copy names, and of its type.
func (c *checker) copiedTraits(a attribute) (copied traits) {
	c.require(a.open >= 0, a.at, "'copy' needs an argument")
	c.withOperand(a, func(measure *cc.UnaryExpression) {
		c.require(measure.TypeName == nil, a.at, "'copy' needs an expression")
		e := ir.Strip(c.unevaluated(measure.UnaryExpression, 0).e)
		if address, ok := e.(*ir.AddressOf); ok {
			e = ir.Strip(address.X)
		}
		switch x := e.(type) {
		case *ir.FuncRef:
			copied = c.traitsOf[x.Func]
		case *ir.VarRef:
			copied = c.traitsOf[x.Var]
		case *ir.Member:
			copied = c.traitsOf[x.Field]
		}
		t := e.Type()
		if ir.IsPointer(t) {
			t = ir.Elem(t)
		}
		if typedef, ok := t.(*ir.Typedef); ok {
			copied.align = max(copied.align, typedef.Align)
		}
		if record := ir.RecordOf(t); record != nil {
			copied = copied.inherited(c.traitsOf[record])
		}
	})
	return copied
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
