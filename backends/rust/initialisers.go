package rust

import (
	"strconv"

	"xlate/backends/layout"
	"xlate/semantic/ir"
)

// maxSpelledZeros is the number of omitted parts that read better written out.
const maxSpelledZeros = 3

func (p *printer) initList(x *ir.InitList, t ir.Type) value {
	array, record := ir.ArrayOf(t), ir.RecordOf(t)
	switch {
	case len(x.Elems) == 0 || len(x.Elems) == 1 && x.Elems[0].Comments == nil && ir.IsZero(x):
		return p.zero(t, alone)
	case array != nil:
		return p.arrayValue(x, array)
	case record.Union:
		return p.unionValue(x.Elems[0], t)
	}
	given := map[*ir.Field]*ir.InitElem{}
	for _, elem := range x.Elems {
		given[elem.Field] = elem
	}
	var items []string
	spellsZeros := len(record.Fields)-len(given) <= maxSpelledZeros || holdsSafePointer(record) ||
		ir.ContainsType(record, isNeverNull)
	for _, field := range record.Fields {
		if elem := given[field]; elem != nil {
			items = append(items, lineComments.Around(p.fieldValue(field, elem.Value), elem.Comments))
		} else if spellsZeros {
			items = append(items, p.fieldValue(field, ir.ZeroOf(x.Pos, field.Type)))
		}
	}
	if spellsZeros {
		return structValue(layout.ListComma(p.name(record)+" { ", items, " }"))
	}
	// No comma may follow the base of a struct expression.
	return structValue(layout.List(p.name(record)+" { ", append(items, ".."+p.zero(t, coerced).text), " }"))
}

// structValue needs parentheses where it is an operand, since a condition cannot hold its braces.
func structValue(text string) value { return value{text: text, prec: precBlock} }

func (p *printer) stored(field *ir.Field, e ir.Expr) string {
	text := p.to(e, field.Type, coerced).text
	if p.shapes[field.Record].unaligned[field] {
		return call(p.crt(partAlignment, "Unaligned"), text).text
	}
	return text
}

func (p *printer) fieldValue(field *ir.Field, e ir.Expr) string {
	name, text := p.names.Of(field), p.stored(field, e)
	if name == text {
		return name
	}
	return name + ": " + text
}

func (p *printer) unionValue(elem *ir.InitElem, t ir.Type) value {
	if ir.Size(elem.Field.Type) == ir.Size(t) {
		item := lineComments.Around(p.fieldValue(elem.Field, elem.Value), elem.Comments)
		return structValue(layout.ListComma(p.name(elem.Field.Record)+" { ", []string{item}, " }"))
	}
	return p.filled(t, []*ir.InitElem{elem})
}

// filled spells an object that is zero but for some parts.
func (p *printer) filled(t ir.Type, elems []*ir.InitElem) value {
	name := p.ownName("value")
	lines := []string{"let mut " + name + ": " + p.typ(t) + " = " + p.zero(t, coerced).text + ";"}
	for _, elem := range elems {
		var store string
		if elem.Field != nil {
			store = "." + p.names.Of(elem.Field) + " = " + p.stored(elem.Field, elem.Value)
		} else {
			store = "[" + strconv.FormatInt(elem.Index, 10) + "] = " + p.to(elem.Value, ir.Elem(t), coerced).text
		}
		if elem.Comments != nil {
			for _, line := range lineComments.Lines(append(elem.Comments.Before, elem.Comments.After...)) {
				lines = append(lines, layout.Text(line))
			}
		}
		lines = append(lines, layout.Group(name+store+";"))
	}
	return value{text: layout.Block("{", append(lines, name), "}"), prec: precBlock, isBlock: true}
}

func (p *printer) arrayValue(x *ir.InitList, array *ir.Array) value {
	count := x.Elems[len(x.Elems)-1].Index + 1
	if gaps := count - int64(len(x.Elems)); gaps > max(int64(len(x.Elems)), maxSpelledZeros) &&
		!holdsOwner(array) || holdsSafePointer(array) && !holdsOwner(array) && array.Len-count > maxSpelledZeros {
		return p.filled(array, x.Elems)
	}
	if array.Len-count <= maxSpelledZeros || holdsOwner(array) {
		count = max(count, array.Len)
	}
	items, rest := make([]string, count), x.Elems
	for i := range items {
		if len(rest) == 0 || rest[0].Index != int64(i) {
			items[i] = p.zero(array.Elem, coerced).text
			continue
		}
		items[i], rest = lineComments.Around(p.to(rest[0].Value, array.Elem, coerced).text, rest[0].Comments), rest[1:]
	}
	list := layout.ListComma("[", items, "]")
	if count < array.Len {
		return call(p.crt(partArrays, "padded"), list, p.zero(array.Elem, coerced).text)
	}
	return atom(list)
}
