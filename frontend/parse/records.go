package parse

import (
	"cmp"
	"slices"

	"modernc.org/cc/v4"

	"xlate/semantic/ir"
	"xlate/semantic/platform"
)

// tagged finds the struct, union or enum whose keyword stands at a token. It gives the tag's token, or -1, and
// the symbol that the tag already names, if any.
func (c *checker) tagged(keyword int32, defines bool) (int32, ir.Symbol) {
	tag := c.after(keyword)
	if !c.isName(tag) {
		return -1, nil
	}
	found := c.scope.tags[c.text(tag)]
	if found == nil && !defines && c.text(c.after(tag)) != ";" {
		found = c.scope.findTag(c.text(tag))
	}
	kind := "enum"
	if record, ok := found.(*ir.Record); ok {
		kind = map[bool]string{false: "struct", true: "union"}[record.Union]
	}
	if found != nil && kind != c.word(keyword) {
		panic(c.clash(tag, "'%s' is the tag of another kind of type", found))
	}
	return tag, found
}

func (c *checker) recordSpecifier(n *cc.StructOrUnionSpecifier, s *specifiers) (ir.Type, span) {
	keyword, defines := c.at(n.StructOrUnion.Token), n.Case == cc.StructOrUnionSpecifierDef
	tag, found := c.tagged(keyword, defines)
	record, _ := found.(*ir.Record)
	earlier, _ := c.scope.findTag(c.text(tag)).(*ir.Record)
	repeatable := defines && c.isC23() && earlier != nil && earlier.Complete
	if repeatable {
		record = nil
	}
	if record == nil {
		record = &ir.Record{
			SymbolInfo: c.symbol(c.text(tag), max(tag, keyword)), Union: c.word(keyword) == "union",
			Anonymous: tag < 0, Local: c.fn != nil,
		}
		if tag >= 0 {
			c.tagScope(defines).defineTag(record.Name, record)
		}
	}
	if !defines {
		if found == nil {
			decl := c.emit(record, false)
			if c.text(c.after(tag)) == ";" {
				s.defined = decl
			}
		}
		return record, span{keyword, tag}
	}
	if record.Complete {
		panic(c.clash(tag, "'%s' is defined twice", record))
	}
	record.SymbolInfo = c.symbol(record.Name, max(tag, keyword))
	body := c.brackets(n.Token2)
	attributes := c.takeAttributes(traits{}, span{keyword + 1, body.first})
	var fieldTraits []traits
	for list := n.StructDeclarationList; list != nil; list = list.StructDeclarationList {
		fieldTraits = append(fieldTraits, c.memberDeclaration(record, list.StructDeclaration)...)
	}
	record.Closing = c.leading(body.last).Before
	attributes = c.takeAttributes(attributes, span{body.last + 1, c.after(body.last)})
	c.checkMembers(record, body.first)
	attributes.packed = attributes.packed || c.options.Layout.Packed
	attributes.byteOrder = cmp.Or(attributes.byteOrder, c.modeAt(body.last).byteOrder)
	if attributes.byteOrder == bigEndian && c.options.Header {
		panic(c.unsupported(keyword, "in bindings, a big-endian record"))
	}
	layOut(record, fieldTraits, attributes, c.modeAt(body.last).pack)
	if repeatable && repeats(record, earlier) {
		c.scope.defineTag(earlier.Name, earlier)
		return earlier, span{keyword, body.last}
	} else if repeatable && found != nil {
		panic(c.clash(tag, "'%s' is defined twice, and differently", earlier))
	}
	c.require(record.Size >= 0 && record.Size <= maxObjectSize/8, body.first, "this type is too large")
	c.indexMembers(record, body.first)
	c.transparent[record], c.traitsOf[record] = attributes.transparent, attributes
	s.defined = c.emit(record, true)
	return record, span{keyword, body.last}
}

// tagScope gives the scope for a new tag. In C, one that a prototype mentions first ends with it, which nobody
// means: code that gcc only warns about then works when the tag is declared outside.
func (c *checker) tagScope(defines bool) *scope {
	if c.fn == nil && !defines {
		return c.file
	}
	return c.scope
}

// memberDeclaration adds the members of one declaration, and gives the attributes of each.
func (c *checker) memberDeclaration(record *ir.Record, n *cc.StructDeclaration) []traits {
	if n.StaticAssertDeclaration != nil {
		c.staticAssertion(n.StaticAssertDeclaration)
		return nil
	}
	comments := c.aboveMember(c.start(n.SpecifierQualifierList))
	s := c.typeSpecifiers(n.SpecifierQualifierList)
	c.require(s.typ != nil, s.first, "a member needs a type")
	var all []traits
	add := func(field *ir.Field, with traits, last int32) {
		field.Record, field.Comments, comments = record, comments, ir.Comments{}
		field.Comments.After = c.trailing(c.after(last))
		record.Fields, all = append(record.Fields, field), append(all, with)
		if with != (traits{}) {
			c.traitsOf[field] = with
		}
	}
	if inner := ir.RecordOf(s.typ); n.StructDeclaratorList == nil && inner != nil && inner.Anonymous &&
		s.defined != nil {
		add(&ir.Field{SymbolInfo: c.symbol("", s.first), Type: s.typ, Anonymous: true}, s.traits, s.last)
	}
	from := s.last + 1
	for list := n.StructDeclaratorList; list != nil; list = list.StructDeclaratorList {
		d := c.readDeclarator(s, list.StructDeclarator.Declarator, nil, from)
		field := &ir.Field{
			SymbolInfo: c.symbol(c.text(d.name), max(d.name, s.first)), Type: d.typ, Anonymous: d.name < 0,
		}
		if width := list.StructDeclarator.ConstantExpression; width != nil {
			c.bitField(field, d, width)
			if c.options.Layout.UnsignedBitFields && !c.saysSigned(s) && ir.Under(d.typ) == ir.BasicOf(d.typ) {
				field.Type = ir.Qualify(ir.Unsigned(ir.BasicOf(d.typ)), ir.QualsOf(d.typ))
			}
		}
		if ir.IsVariablyModified(d.typ) {
			panic(c.unsupported(d.name, "a member with a variable array type"))
		}
		if !ir.IsComplete(d.typ) && !ir.IsArray(d.typ) {
			panic(c.invalid(d.name, "the member '%s' has the type %s, which has no size here", field.Name,
				quoted(d.typ)))
		}
		add(field, d.traits, d.last)
		from = d.last + 1
	}
	return all
}

func (c *checker) bitField(field *ir.Field, d *declarator, width cc.ExpressionNode) {
	x := c.expr(width)
	field.BitField, field.Bits = true, c.constant(x)
	c.drop(x.e)
	d.last = x.last
	d.traits = c.takeAttributes(d.traits, span{x.last + 1, c.after(x.last)})
	c.require(ir.IsInteger(field.Type), x.first, "a bit-field must have an integer type")
	if c.bitWidth(field.Type) != 0 {
		panic(c.unsupported(x.first, "a bit-field of a _BitInt"))
	}
	c.require(ir.QualsOf(field.Type)&ir.QualAtomic == 0 && d.alignas == 0, x.first,
		"a bit-field can have neither '_Atomic' nor '_Alignas'")
	fits := field.Bits <= 8*ir.Size(field.Type) && (field.Bits <= 1 || !ir.IsBool(field.Type))
	c.require(fits && (field.Bits > 0 || field.Bits == 0 && field.Anonymous), x.first,
		"this width does not suit the bit-field's type")
}

func (c *checker) checkMembers(record *ir.Record, brace int32) {
	for i, field := range record.Fields {
		if !ir.IsComplete(field.Type) && (record.Union || i+1 < len(record.Fields)) {
			panic(c.invalid(brace, "the flexible array '%s' must be the last member of a struct", field.Name))
		}
		c.require(ir.IsComplete(field.Type) || i > 0 || c.isC23(), brace,
			"a flexible array needs another member before it")
	}
}

// indexMembers files the path to each member's name.
func (c *checker) indexMembers(record *ir.Record, brace int32) {
	paths := make(map[string][]*ir.Field, len(record.Fields))
	var add func(above []*ir.Field, r *ir.Record)
	add = func(above []*ir.Field, r *ir.Record) {
		for _, field := range r.Fields {
			path := append(slices.Clip(above), field)
			if inner := ir.RecordOf(field.Type); field.Anonymous && inner != nil {
				add(path, inner)
			} else if !field.Anonymous {
				if paths[field.Name] != nil {
					failed := c.invalid(brace, "the member '%s' is declared twice", field.Name)
					failed.Pos = field.Pos
					panic(failed)
				}
				paths[field.Name] = path
			}
		}
	}
	add(nil, record)
	c.members[record] = paths
}

// memberPath gives the fields that lead to the member which a token names.
func (c *checker) memberPath(t ir.Type, name int32) []*ir.Field {
	record := ir.RecordOf(t)
	switch {
	case record == nil:
		panic(c.invalid(name, "%s is no struct or union, so it has no member '%s'", quoted(t), c.text(name)))
	case !record.Complete:
		panic(c.invalid(name, "%s is not defined here, so it has no member '%s'", quoted(t), c.text(name)))
	case c.members[record][c.text(name)] == nil:
		panic(c.invalid(name, "%s has no member '%s'", quoted(t), c.text(name)))
	}
	return c.members[record][c.text(name)]
}

// layOut places the members of a record. pack is the value of #pragma pack, or 0.
func layOut(record *ir.Record, fields []traits, whole traits, pack int64) {
	asked := platform.Record{Union: record.Union, Raised: whole.align, Pack: pack, Microsoft: whole.microsoft}
	bare := platform.Record{Union: record.Union}
	for i, field := range record.Fields {
		member := platform.Member{
			Size: ir.Size(field.Type), Align: ir.PlainAlign(field.Type),
			BitField: field.BitField, Bits: field.Bits, Unnamed: field.Anonymous,
		}
		bare.Members = append(bare.Members, member)
		member.Align, member.Raised = ir.Align(field.Type), fields[i].align
		member.Packed = whole.packed || fields[i].packed
		asked.Members = append(asked.Members, member)
	}
	placed, plain := ir.Platform.LayOut(asked), ir.Platform.LayOut(bare)
	for i, field := range record.Fields {
		field.Offset, field.Align = placed.Bits[i]/8, placed.Aligns[i]
		if field.BitField {
			field.BitOffset = placed.Bits[i]
		}
	}
	record.Complete, record.Size, record.Align, record.Pack = true, placed.Size, placed.Align, pack
	record.Natural = placed.Size == plain.Size && placed.Align == plain.Align && slices.Equal(placed.Bits, plain.Bits)
	record.Microsoft, record.BigEndian = whole.microsoft, whole.byteOrder == bigEndian
	if whole.packed {
		record.Pack = 1
	}
}
