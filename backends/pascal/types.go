package pascal

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"xlate/backends/decls"
	"xlate/backends/layout"
	"xlate/semantic/ir"
)

var basicNames = [...]string{
	ir.KindBool: "Boolean", ir.KindChar: "Char", ir.KindCharUnsigned: "Char", ir.KindSChar: "Int8",
	ir.KindUChar: "UInt8",
	ir.KindShort: "Int16", ir.KindUShort: "UInt16", ir.KindInt: "Int32", ir.KindUInt: "UInt32",
	ir.KindLongLong: "Int64", ir.KindULongLong: "UInt64", ir.KindInt128: "Int128",
	ir.KindUInt128: "UInt128", ir.KindFloat: "Single", ir.KindDouble: "Double", ir.KindLongDouble: "CExtended",
	ir.KindVaArgs: "TVaArg",
}

// foreignNames are how bindings spell C's types, from the unit ctypes.
var foreignNames = map[*ir.Basic]string{
	ir.SChar: "cschar", ir.UChar: "cuchar", ir.Short: "cshort", ir.UShort: "cushort", ir.Int: "cint", ir.UInt: "cuint",
	ir.Long: "clong", ir.ULong: "culong", ir.LongLong: "clonglong", ir.ULongLong: "culonglong", ir.Float: "cfloat",
	ir.Double: "cdouble",
}

func foreignTypeNames() (names []string) {
	for _, name := range slices.Sorted(maps.Values(foreignNames)) {
		names = append(names, name, "p"+name)
	}
	return names
}

func predefinedPointers() []string {
	return strings.Fields("PBoolean PChar PInt8 PUInt8 PInt16 PUInt16 PInt32 PUInt32 PInt64 PUInt64 PSingle " +
		"PDouble PPointer PPChar")
}

var (
	voidPointer = ir.PointerTo(ir.Void)
	charPointer = ir.PointerTo(ir.Char)
)

// basicName spells b by its size.
func basicName(b *ir.Basic) string {
	switch {
	case b == ir.Long || b == ir.ULong:
		return map[bool]string{true: "Int", false: "UInt"}[b.Signed] + strconv.FormatInt(8*b.Size, 10)
	case b == ir.LongDouble && !ir.IsLongDouble(b):
		b = ir.Double
	}
	return basicNames[b.Kind]
}

func isChar(t ir.Type) bool { return ir.BasicOf(t) == ir.Char || ir.BasicOf(t) == ir.CharUnsigned }

// isHuge holds for the 128-bit integers, which are records of the runtime.
func isHuge(t ir.Type) bool { return ir.IsInteger(t) && ir.Size(t) > 8 }

func isVoidPointer(t ir.Type) bool { return ir.IsPointer(t) && ir.IsVoid(ir.Elem(t)) }

// same tells whether the compiler takes a and b for one type.
func same(a, b ir.Type) bool {
	switch x := ir.Under(a).(type) {
	case *ir.Pointer:
		return ir.IsPointer(b) && same(x.Elem, ir.Elem(b))
	case *ir.Array:
		y := ir.ArrayOf(b)
		return y != nil && x.Len == y.Len && same(x.Elem, y.Elem)
	case *ir.Signature:
		y, ok := ir.Under(b).(*ir.Signature)
		return ok && x.Variadic == y.Variadic && same(x.Result, y.Result) &&
			slices.EqualFunc(x.Params, y.Params, func(p, q ir.Param) bool { return same(p.Type, q.Type) })
	case *ir.Record:
		return x == ir.RecordOf(b)
	}
	return ir.BasicOf(b) != nil && ir.ClosedEnum(a) == ir.ClosedEnum(b) &&
		basicName(ir.BasicOf(a)) == basicName(ir.BasicOf(b))
}

// isSilent tells whether s is a type that is never spelled.
func isSilent(s ir.Symbol) bool {
	switch x := s.(type) {
	case *ir.Typedef:
		internal := x.System && strings.HasPrefix(x.Name, "__") && ir.IsArithmetic(x)
		return x.NamesItsType() || ir.IsVoid(x) || internal ||
			ir.BasicOf(x) != nil && strings.EqualFold(x.Name, basicName(ir.BasicOf(x)))
	case *ir.Enum:
		return len(x.Members) > 0 && ir.Under(x.Members[0].Type) != ir.Type(x)
	}
	return false
}

// spelled gives the type whose name or structure stands for t.
func spelled(t ir.Type) ir.Type {
	for {
		switch x := t.(type) {
		case *ir.Qualified:
			t = x.Type
		case *ir.Typedef:
			if !isSilent(x) {
				return t
			}
			t = x.Type
		case *ir.Enum:
			if isSilent(x) {
				return x.Base
			}
			return t
		default:
			return t
		}
	}
}

// typeName gives an identifier for t.
func (p *printer) typeName(t ir.Type) string {
	switch x := spelled(t).(type) {
	case *ir.Basic:
		if name := foreignNames[x]; name != "" && p.program.Kind == ir.Bindings && p.item.Section != constSection {
			p.item.Imports = append(p.item.Imports, "ctypes")
			return name
		}
		if isHuge(x) || x == ir.VaArgs {
			return p.runtimeName(basicName(x))
		}
		return basicName(x)
	case *ir.Pointer:
		return p.pointerName(x.Elem)
	case *ir.Signature:
		return p.helperType("T"+cmp.Or(p.hint, "Callback")+"Fn", func(p *printer) string { return p.procedureType(x) })
	case *ir.Array:
		plain := &ir.Array{Elem: x.Elem, Len: x.Len}
		return p.helperType("T"+p.stem(p.typeName(x.Elem))+"Array"+strconv.FormatInt(max(x.Len, 0), 10),
			func(p *printer) string { return p.definition(plain) })
	case ir.Symbol:
		return p.nameOf(x)
	}
	panic("lowering left a complex type")
}

// definition is typeName for a place that can hold a type's structure.
func (p *printer) definition(t ir.Type) string {
	array, ok := spelled(t).(*ir.Array)
	if !ok {
		return p.typeName(t)
	}
	last := strconv.FormatInt(max(array.Len, 1)-1, 10)
	if array.Len > 0 && array.LenExpr != nil && isPlainConstant(array.LenExpr) {
		last = p.stepped(array.LenExpr, -1).text
	}
	return "array[0.." + last + "] of " + p.definition(array.Elem)
}

// helperType declares a type once, in the first unit that knows all its parts. One made of basic types alone stands
// beside its first use. It goes to the runtime in bindings, whose users name its unit, and in a workspace, where the
// next use may be in another program.
func (p *printer) helperType(wish string, define func(p *printer) string) string {
	it := &item{Section: typeSection, Home: p.runtime}
	if p.program.Kind != ir.Bindings && p.program.Workspace == nil && p.item.Home.Rank > 0 {
		it.Home = p.item.Home
	}
	inner := p.printerFor(it)
	inner.hint = p.hint
	text := define(inner)
	key := layout.Flat(text)
	if known := p.helpers[key]; known != nil {
		return p.use(known)
	}
	home := p.runtime
	for _, needed := range append(it.Needs, it.Ahead) {
		if needed != nil {
			home = decls.Later(home, needed.Home)
		}
	}
	if home != p.runtime {
		it.Home = home
	}
	it.Name = p.names.Claim(it, wish)
	inner.Line(it.Name + " = " + text + ";")
	it.Text, p.helpers[key], it.Home.Helpers = inner.String(), it, append(it.Home.Helpers, it)
	return p.use(it)
}

func (p *printer) pointerName(elem ir.Type) string {
	switch {
	case ir.IsVoid(elem):
		return "Pointer"
	case ir.IsFunc(elem):
		return p.typeName(elem)
	}
	if target, named := spelled(elem).(ir.Symbol); named {
		return p.helperType("P"+p.pointeeWord(target), func(p *printer) string {
			p.item.Ahead = p.items[target]
			return "^" + p.item.Ahead.Name
		})
	}
	target := p.typeName(elem)
	if slices.Contains(predefinedPointers(), "P"+target) {
		return "P" + target
	} else if basic, ok := spelled(elem).(*ir.Basic); ok && foreignNames[basic] == target {
		return "p" + target
	}
	return p.helperType("P"+p.stem(target), func(p *printer) string { return "^" + p.typeName(elem) })
}

// pointeeWord gives the name of a type without the T that sets it apart from an object.
func (g *project) pointeeWord(s ir.Symbol) string {
	if name := s.Info().Name; g.program.Kind != ir.Bindings && g.names.Of(s) == "T"+name {
		return name
	}
	return g.stem(g.names.Of(s))
}

func (p *printer) procedureType(sig *ir.Signature) string {
	text := p.heading("", sig, p.names.Params(sig), nil) + "; cdecl"
	if sig.Variadic {
		text += "; varargs"
	}
	return text
}

// heading gives "function name(...): T", or the same for a procedure. The outputs may be nil.
func (p *printer) heading(name string, sig *ir.Signature, names []string, outputs []bool) string {
	var params []string
	group, groupType, hint := "", "", p.hint
	for i, param := range sig.Params {
		p.hint = cmp.Or(param.Name, hint)
		mode, t := [...]string{ir.ByConstRef: "constref ", ir.ByRef: "var "}[param.Passing], ""
		switch {
		case outputs != nil && outputs[i]:
			mode, t = "out ", p.typeName(param.Type)
		case param.Type == ir.VaArgs:
			mode, t = "const ", "array of "+p.typeName(param.Type)
		case ir.IsArray(param.Type) && ir.ArrayOf(param.Type).Len == ir.LenUnknown:
			t = "array of " + p.typeName(ir.Elem(param.Type))
		default:
			t = p.typeName(param.Type)
		}
		if mode+t == groupType {
			group, params = group+","+layout.Fill+names[i], params[:len(params)-1]
		} else {
			group, groupType = mode+names[i], mode+t
		}
		params = append(params, layout.Group(group+": "+t))
	}
	p.hint = hint
	if name != "" {
		name = " " + name
	}
	if len(params) > 0 {
		name += layout.ListSep("(", params, ";", ")")
	}
	if ir.IsVoid(sig.Result) {
		return "procedure" + name
	}
	return "function" + name + ": " + p.typeName(sig.Result)
}

// slot is a field of a record, or padding.
type slot struct {
	field *ir.Field
	name  string
	size  int64
}

// recordLayout says how a record gets C's offsets: by the compiler's own rules, or else packed with padding.
type recordLayout struct {
	packed bool
	slots  []slot
}

// alignment gives that which the compiler gives t.
func (g *project) alignment(t ir.Type) int64 {
	switch x := ir.Under(t).(type) {
	case *ir.Array:
		if ir.Size(x) == 0 {
			return 1
		}
		return g.alignment(x.Elem)
	case *ir.Record:
		if g.layoutOf(x).packed {
			return 1
		}
	}
	if isHuge(t) {
		return 8
	}
	return ir.Align(ir.Under(t))
}

func (g *project) layoutOf(r *ir.Record) *recordLayout {
	if g.layouts[r] != nil {
		return g.layouts[r]
	}
	l, end, widest := &recordLayout{}, int64(0), int64(1)
	roundUp := func(n, multiple int64) int64 { return (n + multiple - 1) / multiple * multiple }
	for _, f := range r.Fields {
		align := g.alignment(f.Type)
		l.packed = l.packed || !r.Union && f.Offset != roundUp(end, align)
		end, widest = max(end, f.Offset+ir.Size(f.Type)), max(widest, align)
	}
	l.packed, end = l.packed || r.Complete && (r.Size != roundUp(end, widest) || r.Align != widest), 0
	pad := func(size int64) {
		l.slots = append(l.slots,
			slot{name: g.names.Claim("padding "+strconv.Itoa(len(l.slots)), "padding"), size: size})
	}
	for _, f := range r.Fields {
		if l.packed && f.Offset > end {
			pad(f.Offset - end)
		}
		l.slots, end = append(l.slots, slot{f, g.names.Of(f), ir.Size(f.Type)}), max(end, f.Offset+ir.Size(f.Type))
	}
	if l.packed && r.Size > end && r.Union {
		pad(r.Size)
	} else if l.packed && r.Size > end {
		pad(r.Size - end)
	}
	g.layouts[r] = l
	return l
}

func (p *printer) record(r *ir.Record) {
	l, keyword := p.layoutOf(r), "record"
	if l.packed {
		keyword = "packed record"
	}
	if len(l.slots)+len(r.Closing) == 0 {
		p.Line(p.item.Name + " = record end;")
		return
	}
	p.Line(p.item.Name + " = " + keyword)
	p.Indent()
	if r.Union && len(l.slots) > 0 {
		p.Line("case Int32 of")
		p.Indent()
	}
	for i, s := range l.slots {
		text, remarks := s.name+": "+p.slotType(s), &ir.Comments{}
		if r.Union {
			text = strconv.Itoa(i) + ": (" + text + ")"
		}
		if s.field != nil {
			remarks = &s.field.Comments
		}
		p.commented(remarks, func() { p.Line(text + ";") })
	}
	comments.Above(p.Writer, r.Closing)
	if r.Union && len(l.slots) > 0 {
		p.Dedent()
	}
	p.Dedent()
	p.Line("end;")
}

func (p *printer) slotType(s slot) string {
	switch {
	case s.field == nil:
		return p.definition(&ir.Array{Elem: ir.UChar, Len: s.size})
	case s.size == 0 && ir.IsArray(s.field.Type):
		return "record end"
	}
	p.hint = s.field.Name
	return p.definition(s.field.Type)
}
