package c

import (
	"fmt"
	"slices"
	"strings"

	"xlate/semantic/ir"
)

const packEnd = "#pragma pack(pop)"

// isTransparent tells whether f is printed without a name, so that its members count as its record's.
func (g *project) isTransparent(f *ir.Field) bool {
	return f.Anonymous && !f.BitField && (g.nested[ir.RecordOf(f.Type)] == f || g.system.declares(f.Record))
}

func (p *printer) record(r *ir.Record, prefix, suffix string) {
	if r.Pack > 1 && !r.Natural {
		p.w.Linef("#pragma pack(push, %d)", r.Pack)
		defer p.w.Line(packEnd)
	}
	p.w.Line(prefix + recordKeyword(r) + " " + p.nameOf(r) + " {")
	p.w.Indent()
	p.fields(r)
	p.w.Dedent()
	p.w.Line("}" + p.recordAttributes(r) + suffix + ";")
}

func (p *printer) fields(r *ir.Record) {
	aligns := placements(r)
	for i, f := range r.Fields {
		name, width := p.nameOf(f), ""
		if p.isTransparent(f) || f.Anonymous && f.BitField {
			name = ""
		}
		if f.BitField {
			width = fmt.Sprint(": ", f.Bits)
		}
		if inner := ir.RecordOf(f.Type); inner == nil || p.nested[inner] != f {
			p.complete(f.Type)
		}
		var attributes []string
		usual := usualAlign(r, f)
		if aligns[i] < usual {
			attributes, usual = append(attributes, "packed"), 1
		}
		if aligns[i] > usual {
			attributes = append(attributes, fmt.Sprintf("aligned(%d)", aligns[i]))
		}
		specifier, declarator := p.split(f.Type, 0, name, f)
		writeBefore(p.w, f.Comments)
		p.w.Line(join(specifier, declarator, width, attribute(attributes...)) + ";")
		writeAfter(p.w, f.Comments)
	}
	writeComments(p.w, r.Closing)
}

// usualAlign gives the alignment that f gets without attributes of its own.
func usualAlign(r *ir.Record, f *ir.Field) int64 {
	if r.Pack > 0 && !r.Natural {
		return min(r.Pack, ir.Align(f.Type))
	}
	return ir.Align(f.Type)
}

// placements gives each field an alignment that puts it at its offset. That is the one it was placed with,
// unless a lowering has filled the gaps with fields.
func placements(r *ir.Record) []int64 {
	aligns := make([]int64, len(r.Fields))
	for i, f := range r.Fields {
		aligns[i] = usualAlign(r, f)
		if !r.Natural && f.Align > 0 && (!f.BitField || f.Bits > 0) {
			aligns[i] = f.Align
		}
		if !r.Natural && !f.BitField && (f.Offset%aligns[i] != 0 || aligns[i] > r.Align) {
			aligns[i] = 1
		}
	}
	return aligns
}

func (p *printer) recordAttributes(r *ir.Record) string {
	var attributes []string
	if r.Pack == 1 && !r.Natural {
		attributes = append(attributes, "packed")
	}
	if r.Microsoft {
		attributes = append(attributes, "ms_struct")
	}
	if r.BigEndian {
		attributes = append(attributes, `scalar_storage_order("big-endian")`)
	}
	widest := int64(1)
	for i, align := range placements(r) {
		if f := r.Fields[i]; !f.BitField || !f.Anonymous {
			widest = max(widest, align)
		}
	}
	if r.Align > widest {
		attributes = append(attributes, fmt.Sprintf("aligned(%d)", r.Align))
	}
	if len(attributes) == 0 {
		return ""
	}
	return " " + attribute(attributes...)
}

func attribute(list ...string) string {
	if len(list) == 0 {
		return ""
	}
	return "__attribute__((" + strings.Join(list, ", ") + "))"
}

func (p *printer) enum(e *ir.Enum, prefix, suffix string) {
	defer set(&p.constant, true)()
	tag, packed := p.nameOf(e), ""
	if e.Anonymous && e.Invented && !p.namedEnums[e] {
		tag = ""
	}
	if e.Members == nil {
		p.w.Line("enum " + tag + ";")
		return
	}
	size, signed := naturalBase(e)
	if size != e.Base.Size || p.hasShortEnums() {
		packed = " " + attribute("mode("+map[int64]string{1: "QI", 2: "HI", 4: "SI", 8: "DI"}[e.Base.Size]+")")
	}
	p.w.Line(prefix + join("enum", tag, "{"))
	p.w.Indent()
	next := int64(0)
	for _, member := range e.Members {
		line := p.nameOf(member)
		// A value of flags is computed in their own type, which C does not have yet.
		if member.Value != nil && !e.Flags {
			line += " = " + p.enumValue(member.Value)
		} else if member.Int != next {
			line += fmt.Sprint(" = ", member.Int)
		}
		next = member.Int + 1
		writeBefore(p.w, member.Comments)
		p.w.Line(line + ",")
		writeAfter(p.w, member.Comments)
	}
	if e.Base.Signed && !signed {
		p.w.Line(p.invent(p.nameOf(e.Members[0])+"_is_signed") + " = -1,")
	}
	writeComments(p.w, e.Closing)
	p.w.Dedent()
	p.w.Line("}" + packed + suffix + ";")
}

func (g *project) hasShortEnums() bool {
	for _, unit := range g.system.Units {
		if slices.Contains(unit.Flags, "-fshort-enums") {
			return true
		}
	}
	return false
}

// naturalBase describes the type that gcc gives an enum of these values.
func naturalBase(e *ir.Enum) (size int64, signed bool) {
	size = ir.Int.Size
	for _, member := range e.Members {
		signed = signed || member.Int < 0 && e.Base.Signed
		if e.Base.Signed && member.Int != int64(int32(member.Int)) || !e.Base.Signed && member.Int>>32 != 0 {
			size = ir.Int64.Size
		}
	}
	return size, signed
}

// enumValue leaves out the conversion to the enum itself, which is not complete yet.
func (p *printer) enumValue(e ir.Expr) string {
	if cast, ok := e.(*ir.Cast); ok && cast.Implicit {
		e = cast.X
	}
	return p.same(e).at(precConditional)
}
