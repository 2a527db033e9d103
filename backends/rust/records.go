package rust

import (
	"fmt"
	"slices"
	"strings"

	"xlate/backends/layout"
	"xlate/naming"
	"xlate/semantic/ir"
	"xlate/semantic/strict"
)

// shape says how a record gets C's layout. Rust cannot both pack a record and align it, so such a record wraps
// its misplaced fields instead.
type shape struct {
	pack, align int64
	unaligned   map[*ir.Field]bool
}

func (c *crate) shapeRecords() {
	c.shapes = map[*ir.Record]*shape{}
	for s := range c.program.Symbols {
		if record, ok := s.(*ir.Record); ok {
			c.shapeOf(record)
		}
	}
}

func (c *crate) shapeOf(record *ir.Record) *shape {
	if c.shapes[record] != nil {
		return c.shapes[record]
	}
	s, widest := &shape{unaligned: map[*ir.Field]bool{}}, int64(1)
	for _, f := range record.Fields {
		if align := strict.Align(f.Type); align > record.Align || f.Offset%align != 0 {
			s.unaligned[f] = true
		} else {
			widest = max(widest, align)
		}
	}
	isAligned := func(t ir.Type) bool {
		return ir.IsLongDouble(t) && ir.Align(t) > ir.Platform.WordSize ||
			ir.RecordOf(t) != nil && c.shapeOf(ir.RecordOf(t)).align != 0
	}
	resistsPacking := func(f *ir.Field) bool {
		return f.Offset%min(strict.Align(f.Type), record.Align) != 0 || ir.ContainsType(f.Type, isAligned)
	}
	reachesAlign := func(f *ir.Field) bool { return strict.Align(f.Type) >= record.Align }
	if len(s.unaligned) > 0 && !slices.ContainsFunc(record.Fields, resistsPacking) &&
		slices.ContainsFunc(record.Fields, reachesAlign) {
		s.pack, s.unaligned = record.Align, nil
	} else if record.Align > widest {
		s.align = record.Align
	}
	c.shapes[record] = s
	return s
}

func (s *shape) representation() string {
	switch {
	case s.pack == 1:
		return "C, packed"
	case s.pack > 1:
		return fmt.Sprintf("C, packed(%d)", s.pack)
	case s.align != 0:
		return fmt.Sprintf("C, align(%d)", s.align)
	}
	return "C"
}

func (p *printer) record(r *ir.Record) {
	shape, keyword := p.shapes[r], "struct"
	if r.Union && len(r.Fields) > 0 {
		keyword = "union"
	}
	p.recordItems[r] = p.current
	defer p.recordMethods(r)
	if !holdsOwner(r) {
		p.w.Line("#[derive(Clone, Copy)]")
	}
	p.w.Line("#[repr(" + shape.representation() + ")]")
	p.w.Line(p.visibility() + keyword + " " + p.name(r) + p.defineType(r) + " {")
	defer p.inferLifetimes()
	p.w.Indent()
	if len(r.Fields) == 0 {
		p.w.Line("_opaque: [u8; 0],")
	}
	for _, f := range r.Fields {
		p.document(f.Comments)
		t := p.typ(f.Type)
		if shape.unaligned[f] {
			t = p.crt(partAlignment, "Unaligned") + "<" + t + ">"
		}
		p.w.Line("pub " + p.names.Of(f) + ": " + t + ",")
		lineComments.After(p.w, f.Comments.After)
	}
	lineComments.Above(p.w, r.Closing)
	p.w.Dedent()
	p.w.Line("}")
}

// closedEnum declares a type that has only its enumerators for values.
func (p *printer) closedEnum(e *ir.Enum) {
	p.w.Line("#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]")
	p.w.Line("#[repr(" + primitives[e.Base.Kind] + ")]")
	p.w.Line(p.visibility() + "enum " + p.name(e) + " {")
	p.w.Indent()
	for _, member := range e.Members {
		p.document(member.Comments)
		text := p.variant(member)
		if member.Value != nil {
			text += " = " + digits(ir.WrittenValue(member)).text
		}
		p.w.Line(text + ",")
		lineComments.After(p.w, member.Comments.After)
		if !member.Produced {
			p.lints["dead_code"] = true
		}
	}
	lineComments.Above(p.w, e.Closing)
	p.w.Dedent()
	p.w.Line("}")
}

// variant names an enumerator within its closed enum, where Rust spells it like a type.
func (p *printer) variant(member *ir.Const) string {
	name := p.names.Of(member)
	native := naming.Camel(name)
	clashes := func(other *ir.Const) bool { return other != member && naming.Camel(p.names.Of(other)) == native }
	switch {
	case !p.options.NativeNames:
	case native != "" && legalName(native) == native && !slices.ContainsFunc(member.Enum.Members, clashes):
		return native[len(p.sharedPrefix(member.Enum)):]
	default:
		p.lints["non_camel_case_types"] = true
	}
	return name
}

// sharedPrefix gives the words that every variant starts with, which the name of the enum makes needless.
func (p *printer) sharedPrefix(e *ir.Enum) (prefix string) {
	first := naming.Camel(p.names.Of(e.Members[0]))
	for end := 1; end < len(first) && len(e.Members) > 1; end++ {
		if !slices.ContainsFunc(e.Members, func(member *ir.Const) bool {
			rest, found := strings.CutPrefix(naming.Camel(p.names.Of(member)), first[:end])
			return !found || rest == "" || rest[0] < 'A' || rest[0] > 'Z' || legalName(rest) != rest
		}) {
			prefix = first[:end]
		}
	}
	return prefix
}

func (p *printer) enum(e *ir.Enum) {
	if e.Closed {
		p.closedEnum(e)
		return
	}
	if e.Flags {
		p.flagsType(e)
		return
	}
	if !e.Invented || e.Uses > 0 || len(e.Members) == 0 || e.Members[0].Type == ir.Type(e) {
		p.w.Line(p.visibility() + "type " + p.name(e) + " = " + p.typ(e.Base) + ";")
	}
	for _, member := range e.Members {
		p.document(member.Comments)
		value := member.Value
		if value == nil || !isConstant(value) {
			value = ir.NewInt(member.Pos, member.Type, member.Int)
		}
		p.beginItem(member)
		p.namedConstant(member, value)
		lineComments.After(p.w, member.Comments.After)
	}
	lineComments.Above(p.w, e.Closing)
}

const partFlags = "flags"

// flagsType declares a struct round the bits of an enum of flags, and its enumerators.
func (p *printer) flagsType(e *ir.Enum) {
	p.w.Line("#[derive(Clone, Copy, PartialEq, Eq)]")
	p.w.Line("#[repr(transparent)]")
	// A tuple struct would take its name from the variables too.
	p.w.Line(layout.Block(p.visibility()+"struct "+p.name(e)+" {", []string{"pub bits: " + p.typ(e.Base) + ","}, "}"))
	p.w.Line(p.crt(partFlags, "flags") + "!(" + p.name(e) + ");")
	for _, member := range e.Members {
		p.document(member.Comments)
		p.beginItem(member)
		var text string
		if member.Value == nil || isLiteral(member.Value) || !isConstant(member.Value) {
			text = p.fromBits(e, digits(ir.WrittenValue(member))).text
		} else {
			text = p.evaluated(member.Value, e)
		}
		p.w.Line(p.visibility() + "const " + p.name(member) + ": " + p.name(e) + " =" + layout.Hang + text + ";")
		lineComments.After(p.w, member.Comments.After)
	}
	lineComments.Above(p.w, e.Closing)
}

// flags prints x if it makes or tests a set of flags in a way that has a form of its own.
func (p *printer) flags(x ir.Expr) (value, bool) {
	e := ir.FlagsEnum(x.Type())
	switch x := x.(type) {
	case *ir.Cast:
		if e != nil && ir.FlagsEnum(x.X.Type()) == nil {
			return p.fromBits(e, p.to(x.X, e.Base, coerced)), true
		}
	case *ir.Unary, *ir.Binary:
		if test, ok := x.(*ir.Binary); ok && test.Op.IsComparison() && ir.FlagsEnum(test.X.Type()) != nil {
			return p.flagsTest(test), true
		}
		if e != nil && p.constant {
			return p.fromBits(e, p.bits(x)), true
		}
	}
	return value{}, false
}

func (p *printer) fromBits(e *ir.Enum, bits value) value {
	return call(p.name(e)+"::from_bits", bits.text)
}

// bits gives the number in a set of flags. The compiler evaluates no operator of a struct.
func (p *printer) bits(x ir.Expr) value {
	if complement, ok := x.(*ir.Unary); ok && p.constant {
		return p.bits(complement.X).prefixed("!")
	}
	if both, ok := x.(*ir.Binary); ok && p.constant {
		return binary(both.Op, p.bits(both.X), p.bits(both.Y))
	}
	return p.natural(x, alone).field("bits")
}

func (p *printer) flagsTest(x *ir.Binary) value {
	if p.constant {
		return binary(x.Op, p.bits(x.X), p.bits(x.Y))
	}
	if !isLiteral(x.Y) {
		return binary(x.Op, p.copied(x.X, inferred), p.copied(x.Y, inferred))
	}
	var test value
	holdsIfEmpty := true
	if both, ok := x.X.(*ir.Binary); ok && both.Op == ir.And {
		test, holdsIfEmpty = p.natural(both.X, alone).method("intersects", p.operand(both.Y)), false
	} else {
		test = p.natural(x.X, alone).method("is_empty")
	}
	if holdsIfEmpty != (x.Op == ir.Eq) {
		return test.prefixed("!")
	}
	return test
}
