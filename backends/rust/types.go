package rust

import (
	"regexp"
	"strconv"
	"strings"

	"xlate/backends/layout"
	"xlate/semantic/ir"
	"xlate/semantic/strict"
)

var (
	usize, isize = strict.Size, strict.Distance

	wordNames  = map[*ir.Typedef]string{usize: "usize", isize: "isize"}
	fixedWidth = regexp.MustCompile(`^(u_?)?int\d+_t$`)
)

var primitives = [...]string{
	ir.KindVoid: "c_void", ir.KindBool: "bool", ir.KindChar: "i8", ir.KindCharUnsigned: "u8", ir.KindSChar: "i8",
	ir.KindUChar: "u8", ir.KindShort: "i16", ir.KindUShort: "u16", ir.KindInt: "i32", ir.KindUInt: "u32",
	ir.KindLongLong: "i64", ir.KindULongLong: "u64", ir.KindInt128: "i128",
	ir.KindUInt128: "u128", ir.KindFloat: "f32", ir.KindDouble: "f64",
	ir.KindVaArgs: "VaArg",
}

func primitiveOf(b *ir.Basic) string {
	switch {
	case ir.IsLongDouble(b):
		return "LongDouble"
	case b == ir.LongDouble:
		b = ir.Double
	case b == ir.Long || b == ir.ULong:
		return map[bool]string{true: "i", false: "u"}[b.Signed] + strconv.FormatInt(8*b.Size, 10)
	}
	return primitives[b.Kind]
}

// foreignNames are how bindings spell C's types.
var foreignNames = map[*ir.Basic]string{
	ir.SChar: "c_schar", ir.UChar: "c_uchar", ir.Short: "c_short", ir.UShort: "c_ushort", ir.Int: "c_int",
	ir.UInt: "c_uint",
	ir.Long: "c_long", ir.ULong: "c_ulong", ir.LongLong: "c_longlong", ir.ULongLong: "c_ulonglong",
}

// primitive gives the Rust type behind a basic type or an enum, or "" for any other.
func primitive(t ir.Type) string {
	switch x := t.(type) {
	case *ir.Qualified:
		return primitive(x.Type)
	case *ir.Typedef:
		if word := strict.WordNamed(x); word != nil {
			return wordNames[word]
		}
		return primitive(x.Type)
	case *ir.Enum:
		return primitiveOf(x.Base)
	case *ir.Basic:
		return primitiveOf(x)
	}
	return ""
}

// isTransparent tells whether s is a typedef that is never spelled, because Rust says the same without it.
func isTransparent(s ir.Symbol) bool {
	t, ok := s.(*ir.Typedef)
	if !ok {
		return false
	}
	internal := strings.HasPrefix(t.Name, "__") && ir.IsArithmetic(t)
	return t.NamesItsType() || t.Name == primitive(t) ||
		t.System && (internal || strict.WordNamed(t) != nil || fixedWidth.MatchString(t.Name))
}

// typ spells t.
func (p *printer) typ(t ir.Type) string {
	switch x := t.(type) {
	case *ir.Qualified:
		return p.typ(x.Type)
	case *ir.Typedef:
		switch {
		case x.NamesItsType():
			return p.typ(x.Type)
		case !isTransparent(x):
			return p.namedType(x, x)
		case ir.IsLongDouble(x):
			return p.typ(ir.LongDouble)
		}
		return primitive(x)
	case *ir.Record:
		return p.namedType(x, x)
	case *ir.Enum:
		return p.name(x)
	case *ir.Pointer:
		switch {
		case x.Kind != ir.Raw:
			return p.safeType(x)
		case isNeverNull(x):
			return p.typ(x.Elem)
		case ir.IsFunc(x.Elem):
			return "Option<" + p.typ(x.Elem) + ">"
		case ir.IsConst(x.Elem):
			return "*const " + p.typ(x.Elem)
		}
		return "*mut " + p.typ(x.Elem)
	case *ir.Array:
		return "[" + p.typ(x.Elem) + "; " + p.length(x) + "]"
	case *ir.Signature:
		return p.functionType(x)
	}
	return p.basic(t.(*ir.Basic))
}

// isNeverNull holds for a pointer to a function that is no Option.
func isNeverNull(t ir.Type) bool { return ir.IsFuncPointer(t) && ir.SignatureOf(t).NeverNull }

func (p *printer) basic(b *ir.Basic) string {
	switch {
	case b == ir.Void:
		return p.std("ffi", "c_void")
	case b == ir.PlainChar:
		return p.std("ffi", "c_char")
	case ir.IsLongDouble(b):
		return p.crtType(partLongDouble, "LongDouble")
	case b == ir.VaArgs:
		return "&[" + p.crtType(partVariadic, "VaArg") + "]"
	case p.bindings() && foreignNames[b] != "":
		return p.std("ffi", foreignNames[b])
	}
	return primitiveOf(b)
}

// length spells the bound of an array as the source did, where this module can.
func (p *printer) length(array *ir.Array) string {
	if array.LenExpr == nil || !isConstant(array.LenExpr) || !p.canName(array.LenExpr) {
		return strconv.FormatInt(max(array.Len, 0), 10)
	}
	return p.evaluated(array.LenExpr, usize)
}

func (p *printer) canName(e ir.Expr) bool {
	visible := true
	ir.NodeUses(e, func(s ir.Symbol) {
		visible = visible && (isTransparent(s) || p.names.Of(s) != "" && (s.Info().Module == p.module || isPublic(s)))
	})
	return visible
}

func (p *printer) functionType(sig *ir.Signature) string {
	var params []string
	for _, param := range sig.Params {
		text := p.typ(param.Type)
		if p.bindings() && param.Name != "" {
			text = legalName(param.Name) + ": " + text
		}
		params = append(params, text)
	}
	if sig.Variadic {
		params = append(params, "...")
	}
	head := `unsafe extern "C" fn`
	if sig.Own {
		head = map[bool]string{true: "unsafe fn", false: "fn"}[sig.Unsafe]
	}
	return head + layout.ListComma("(", params, ")") + p.result(sig.Result, true)
}

// result spells the end of a signature.
func (p *printer) result(t ir.Type, foreign bool) string {
	switch {
	case ir.IsVoid(t):
		return ""
	case foreign && ir.ReturnsOnX87(t):
		return " -> " + p.crt(partLongDouble, "OnX87Stack")
	}
	return " -> " + p.typ(t)
}

// The printer's viewLifetime is how the declaration at hand names the lifetime of views: "" where Rust infers it.

func (p *printer) lifetimeOf(t *ir.Pointer) string {
	name := map[ir.Lifetime]string{ir.OfResult: "'a", ir.OfViews: p.viewLifetime, ir.Forever: "'static"}[t.Lifetime]
	if name == "" {
		return ""
	}
	return name + " "
}

// namedType spells a record or a typedef.
func (p *printer) namedType(s ir.Symbol, t ir.Type) string {
	if p.viewLifetime != "" && ir.CountViews(t) > 0 {
		return p.name(s) + "<" + p.viewLifetime + ">"
	}
	return p.name(s)
}

// defineType starts the definition of t, and gives its parameter list. The caller ends it with inferLifetimes.
func (p *printer) defineType(t ir.Type) string {
	if ir.CountViews(t) == 0 {
		p.viewLifetime = "'static" // for a raw pointer to a view, which is never followed
		return ""
	}
	p.viewLifetime = "'a"
	return "<'a>"
}

// defineSignature does the same for a function.
func (p *printer) defineSignature(f *ir.Func) string {
	var names []string
	if result := ir.PointerOf(f.Type.Result); result != nil && result.Lifetime == ir.OfResult {
		names = append(names, "'a")
	}
	views := 2 * ir.CountViews(f.Type.Result)
	for _, param := range f.Params {
		views += ir.CountViews(param.Type)
	}
	if views > 1 {
		p.viewLifetime = []string{"'a", "'b"}[len(names)]
		names = append(names, p.viewLifetime)
	}
	if names == nil {
		return ""
	}
	return "<" + strings.Join(names, ", ") + ">"
}

func (p *printer) inferLifetimes() { p.viewLifetime = "" }

func anyLifetime(r *ir.Record) string {
	if r.View {
		return "<'_>"
	}
	return ""
}
