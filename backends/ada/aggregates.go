package ada

import (
	"slices"
	"strconv"

	"xlate/backends/layout"
	"xlate/semantic/ir"
)

func aggregateOf(items ...string) value { return universal(layout.List("(", items, ")")) }

func (p *printer) zero(t ir.Type) value {
	if ir.IsScalar(t) {
		return p.expr(ir.ZeroOf(p.position(), t))
	}
	return p.aggregate(&ir.InitList{ExprInfo: ir.At(p.position(), t)})
}

func (p *printer) aggregate(x *ir.InitList) value {
	array, record := ir.ArrayOf(x.T), ir.RecordOf(x.T)
	switch {
	case array != nil:
		return p.arrayAggregate(x.Elems, array)
	case len(components(record)) == 0:
		return aggregateOf("null record")
	case record.Union:
		return p.unionAggregate(x, components(record))
	}
	var items []string
	rest := x.Elems
	for _, f := range components(record) {
		if len(rest) > 0 && rest[0].Field == f {
			items, rest = append(items, p.association(rest[0])), rest[1:]
		} else {
			items = append(items, p.association(&ir.InitElem{Field: f, Value: ir.ZeroOf(x.Pos, f.Type)}))
		}
	}
	return aggregateOf(items...)
}

func (p *printer) association(elem *ir.InitElem) string {
	return comments.Around(p.names.Of(elem.Field)+" =>"+layout.Hang+p.stored(elem.Field, elem.Value).text,
		elem.Comments)
}

// unionAggregate zeroes a union through its largest member.
func (p *printer) unionAggregate(x *ir.InitList, fields []*ir.Field) value {
	largest := slices.MaxFunc(fields, func(a, b *ir.Field) int { return int(bitsOf(a) - bitsOf(b)) })
	elem := &ir.InitElem{Field: largest, Value: ir.ZeroOf(x.Pos, largest.Type)}
	if len(x.Elems) > 0 && (!ir.IsZero(x) || bitsOf(x.Elems[0].Field) == bitsOf(largest)) {
		elem = x.Elems[0]
	}
	if bitsOf(elem.Field) < bitsOf(largest) {
		return call(p.use(p.paddedMember(elem.Field)),
			aggregateOf(p.stored(elem.Field, elem.Value).text, "Rest => (others => 0)"))
	}
	return aggregateOf(discriminant+" => "+strconv.Itoa(slices.Index(fields, elem.Field)), p.association(elem))
}

func bitsOf(f *ir.Field) int64 {
	if f.BitField {
		return f.Bits
	}
	return 8 * ir.Size(f.Type)
}

func (p *printer) arrayAggregate(elems []*ir.InitElem, array *ir.Array) value {
	if len(elems) == 1 && elems[0].Comments == nil && ir.IsZero(elems[0].Value) {
		elems = nil
	}
	count := int64(len(elems))
	positional := count > 0 && elems[count-1].Index == count-1 && array.Len > 1
	items := make([]string, 0, count+1)
	for _, elem := range elems {
		var text string
		if row, ok := elem.Value.(*ir.InitList); ok && count >= layout.LeastRows && isPlainRow(row) {
			text = p.positional(row).text
		} else {
			text = p.expr(elem.Value).text
		}
		if !positional {
			text = strconv.FormatInt(elem.Index, 10) + " =>" + layout.Hang + text
		}
		items = append(items, comments.Around(text, elem.Comments))
	}
	if count < array.Len || count == 0 {
		items = append(items, "others =>"+layout.Hang+p.zero(array.Elem).text)
	}
	return universal(layout.Table("(", items, ")"))
}

// isPlainRow tells whether the C gives each member of a small record, in order and without naming it.
func isPlainRow(row *ir.InitList) bool {
	const mostColumns = 4
	record := ir.RecordOf(row.T)
	return record != nil && !record.Union && len(row.Elems) == len(record.Fields) && len(row.Elems) > 1 &&
		len(row.Elems) <= mostColumns && !slices.ContainsFunc(row.Elems, func(elem *ir.InitElem) bool {
		return elem.Designated || elem.Comments != nil
	})
}

func (p *printer) positional(row *ir.InitList) value {
	items := make([]string, len(row.Elems))
	for i, elem := range row.Elems {
		items[i] = p.stored(elem.Field, elem.Value).text
	}
	return aggregateOf(items...)
}

// paddedMember declares the function that makes a union of a short member and zeros, as gcc's initialisers do.
func (g *project) paddedMember(f *ir.Field) *item {
	stem := g.names.Of(f.Record) + "_" + g.names.Of(f)
	function := g.names.Claim(helperKey{name: stem, a: g.shapes.of(f.Record)}, "With_"+stem)
	return g.helper(f, g.homeOf(f.Record), function, func(p *printer) {
		padded, rest := p.names.Claim(p.item, stem+"_Padded"),
			&ir.Array{Elem: ir.UChar, Len: f.Record.Size - ir.Size(f.Type)}
		p.with("Ada.Unchecked_Conversion")
		p.hide("Value", "Rest")
		fields := []string{"Value : " + p.indication(plain(storedType(f))) + ";", "Rest : " + p.indication(rest) + ";"}
		p.Line(layout.Block("type "+padded+" is record", fields, "end record with Convention => C;"))
		p.Line("function " + function + " is new" + layout.Hang +
			call("Ada.Unchecked_Conversion", name(padded), name(p.typeName(f.Record))).text + ";")
	})
}
