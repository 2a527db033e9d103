package rust

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"xlate/backends/layout"
	"xlate/semantic/ir"
)

// Rust tells usize from u64 where C has one type. Those typedefs are followed here, and typeOf follows expressions.
var (
	usize = &ir.Typedef{SymbolInfo: ir.SymbolInfo{Name: "size_t", System: true}, Type: ir.ULong}
	isize = &ir.Typedef{SymbolInfo: ir.SymbolInfo{Name: "ptrdiff_t", System: true}, Type: ir.Long}

	wordTypedefs = map[string]string{
		"size_t": "usize", "uintptr_t": "usize", "ssize_t": "isize", "ptrdiff_t": "isize", "intptr_t": "isize",
	}
	fixedWidth = regexp.MustCompile(`^(u_?)?int\d+_t$`)
)

var primitives = [...]string{
	ir.KindVoid: "c_void", ir.KindBool: "bool", ir.KindChar: "i8", ir.KindCharUnsigned: "u8", ir.KindSChar: "i8",
	ir.KindUChar: "u8", ir.KindShort: "i16", ir.KindUShort: "u16", ir.KindInt: "i32", ir.KindUInt: "u32",
	ir.KindLong: "i64", ir.KindULong: "u64", ir.KindLongLong: "i64", ir.KindULongLong: "u64", ir.KindInt128: "i128",
	ir.KindUInt128: "u128", ir.KindFloat: "f32", ir.KindDouble: "f64", ir.KindLongDouble: "LongDouble",
	ir.KindVaArgs: "VaArg",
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
		if x.System && wordTypedefs[x.Name] != "" {
			return wordTypedefs[x.Name]
		}
		return primitive(x.Type)
	case *ir.Enum:
		return primitives[x.Base.Kind]
	case *ir.Basic:
		return primitives[x.Kind]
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
		t.System && (internal || wordTypedefs[t.Name] != "" || fixedWidth.MatchString(t.Name))
}

func isConst(t ir.Type) bool      { return ir.QualsOf(t)&ir.QualConst != 0 }
func isLongDouble(t ir.Type) bool { return ir.BasicOf(t) == ir.LongDouble }
func isNumber(t ir.Type) bool     { return ir.IsInteger(t) && !ir.IsBool(t) }
func isRawPointer(t ir.Type) bool { return ir.IsPointer(t) && !ir.IsFuncPointer(t) }

// sameType tells whether rustc takes a and b for one type.
func sameType(a, b ir.Type) bool {
	if a == b {
		return true
	}
	switch x := ir.Under(a).(type) {
	case *ir.Pointer:
		y, ok := ir.Under(b).(*ir.Pointer)
		return ok && (isConst(x.Elem) == isConst(y.Elem) || ir.IsFunc(x.Elem)) && sameType(x.Elem, y.Elem)
	case *ir.Array:
		y := ir.ArrayOf(b)
		return y != nil && max(x.Len, 0) == max(y.Len, 0) && sameType(x.Elem, y.Elem)
	case *ir.Signature:
		y, ok := ir.Under(b).(*ir.Signature)
		return ok && x.Variadic == y.Variadic && sameType(x.Result, y.Result) &&
			slices.EqualFunc(x.Params, y.Params, func(p, q ir.Param) bool { return sameType(p.Type, q.Type) })
	case *ir.Record:
		return x == ir.RecordOf(b)
	}
	return primitive(a) == primitive(b)
}

// containsType tells whether an object of type t is or holds one for which test holds.
func containsType(t ir.Type, test func(ir.Type) bool) bool {
	switch x := ir.Under(t).(type) {
	case *ir.Array:
		return containsType(x.Elem, test)
	case *ir.Record:
		return test(t) || slices.ContainsFunc(x.Fields, func(f *ir.Field) bool { return containsType(f.Type, test) })
	}
	return test(t)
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
			return p.name(x)
		case isLongDouble(x):
			return p.typ(ir.LongDouble)
		}
		return primitive(x)
	case *ir.Record:
		return p.name(x)
	case *ir.Enum:
		return p.name(x)
	case *ir.Pointer:
		switch {
		case ir.IsFunc(x.Elem):
			return "Option<" + p.typ(x.Elem) + ">"
		case isConst(x.Elem):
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

func (p *printer) basic(b *ir.Basic) string {
	switch {
	case b == ir.Void:
		return p.std("ffi", "c_void")
	case b == ir.Char:
		return p.std("ffi", "c_char")
	case b == ir.LongDouble:
		return p.crtType(partLongDouble, "LongDouble")
	case b == ir.VaArgs:
		return "&[" + p.crtType(partVariadic, "VaArg") + "]"
	case p.bindings() && foreignNames[b] != "":
		return p.std("ffi", foreignNames[b])
	}
	return primitives[b.Kind]
}

// length spells the bound of an array as the source did, where this module can.
func (p *printer) length(array *ir.Array) string {
	if array.LenExpr == nil || !isConstant(array.LenExpr) || !p.canName(array.LenExpr) {
		return strconv.FormatInt(max(array.Len, 0), 10)
	}
	return p.evaluated(func() string { return p.to(array.LenExpr, usize, coerced).text })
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
	return `unsafe extern "C" fn` + layout.ListComma("(", params, ")") + p.result(sig.Result, true)
}

// result spells the end of a signature.
func (p *printer) result(t ir.Type, foreign bool) string {
	switch {
	case ir.IsVoid(t):
		return ""
	case foreign && isLongDouble(t):
		return " -> " + p.crt(partLongDouble, "OnX87Stack")
	}
	return " -> " + p.typ(t)
}
