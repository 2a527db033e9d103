package ada

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"xlate/backends/decls"
	"xlate/backends/layout"
	"xlate/naming"
	"xlate/semantic/infer/tables"
	"xlate/semantic/ir"
	"xlate/semantic/lower/exact"
	"xlate/support/source"
)

var basicNames = [...]string{
	ir.KindBool: "Boolean", ir.KindChar: "char", ir.KindCharUnsigned: "char",
	ir.KindSChar: "signed_char", ir.KindUChar: "unsigned_char", ir.KindShort: "short", ir.KindUShort: "unsigned_short",
	ir.KindInt: "int", ir.KindUInt: "unsigned", ir.KindLong: "long", ir.KindULong: "unsigned_long",
	ir.KindLongLong: "long_long", ir.KindULongLong: "unsigned_long_long",
	ir.KindInt128: "int128", ir.KindUInt128: "unsigned_int128",
	ir.KindFloat: "C_float", ir.KindDouble: "double", ir.KindLongDouble: "long_double", ir.KindVaArgs: "Va_Arguments",
}

// operatorTypes names, by kind, the types of the runtime whose operators need a use clause.
var operatorTypes = func() []string {
	names := basicNames
	names[ir.KindVoid], names[ir.KindVaArgs] = "void_Ptr", "char_Ptr"
	return names[:]
}()

var (
	voidPointer = ir.PointerTo(ir.Void)
	charPointer = ir.PointerTo(ir.Char)
)

// shape is an Ada type. C types that differ only in typedef names, qualifiers and the like have the same one.
type shape struct {
	id  int
	key shapeKey
	t   ir.Type // the first C type that had it
}

type shapeKey struct {
	base    ir.Type // a basic type, a record, an enum of its own type or a distinct typedef
	pointee *shape
	element *shape
	length  int64
	profile string
}

type shapes map[shapeKey]*shape

func (all shapes) of(t ir.Type) *shape {
	var key shapeKey
	switch x := ir.Under(t).(type) {
	case *ir.Pointer:
		key.pointee = all.of(x.Elem)
	case *ir.Array:
		key.element, key.length = all.of(x.Elem), max(x.Len, 0)
	case *ir.Signature:
		key.profile = fmt.Sprint(all.of(x.Result).id, x.Variadic)
		for _, param := range x.Params {
			key.profile += " " + strconv.Itoa(all.of(param.Type).id)
		}
	case *ir.Record:
		key.base = x
	default:
		key.base = plain(t)
	}
	if all[key] == nil {
		all[key] = &shape{id: len(all), key: key, t: t}
	}
	return all[key]
}

// representative gives the basic type of which b is an Ada subtype.
func representative(b *ir.Basic) *ir.Basic {
	switch b {
	case ir.CharUnsigned:
		return ir.Char
	case ir.LongLong:
		return ir.Int64
	case ir.ULongLong:
		return ir.UInt64
	}
	return b
}

func (g *project) same(a, b ir.Type) bool { return a == b || g.shapes.of(a) == g.shapes.of(b) }

// isChar holds for plain char, which is a character type in Ada and so has no arithmetic.
func isChar(t ir.Type) bool { return representative(ir.BasicOf(t)) == ir.Char }

// isNumber holds for the types that are integer types in Ada too.
func isNumber(t ir.Type) bool {
	return ir.IsInteger(t) && !isChar(t) && !ir.IsBool(t) && ir.ClosedEnum(t) == nil
}

func isVoidPointer(t ir.Type) bool { return ir.IsPointer(t) && ir.IsVoid(ir.Elem(t)) }

// isCString tells whether t is Interfaces.C.Strings.chars_ptr, a private type that bindings use for strings.
func (g *project) isCString(t ir.Type) bool {
	return g.program.Kind == ir.Bindings && ir.IsPointer(t) && isChar(ir.Elem(t))
}

// homeOf gives the first unit in which the Ada type of t can be named.
func (g *project) homeOf(t ir.Type) *unit {
	if distinct := ir.DistinctOf(t); distinct != nil {
		return g.items[distinct].Home
	}
	switch x := ir.Under(t).(type) {
	case *ir.Record:
		return g.items[x].Home
	case *ir.Enum:
		if isOwnType(x) {
			return g.items[x].Home
		}
	case *ir.Pointer:
		return g.homeOf(x.Elem)
	case *ir.Array:
		return g.homeOf(x.Elem)
	case *ir.Signature:
		if placed := g.helpers[pointerKey{g.shapes.of(x)}]; placed != nil {
			return placed.Home
		}
		home := g.homeOf(x.Result)
		for _, param := range x.Params {
			home = decls.Later(home, g.homeOf(param.Type))
		}
		return home
	}
	return g.runtime
}

// plain gives t without the names of typedefs and enums, which its home may be unable to see.
func plain(t ir.Type) ir.Type {
	switch x := ir.Under(t).(type) {
	case *ir.Pointer:
		return ir.PointerTo(plain(x.Elem))
	case *ir.Array:
		return &ir.Array{Elem: plain(x.Elem), Len: x.Len}
	case *ir.Signature:
		sig := &ir.Signature{Result: plain(x.Result), Variadic: x.Variadic}
		for _, param := range x.Params {
			sig.Params = append(sig.Params, ir.Param{Name: param.Name, Type: plain(param.Type), Passing: param.Passing})
		}
		return sig
	case *ir.Record:
		return x
	case *ir.Enum:
		if isOwnType(x) {
			return x
		}
	}
	if distinct := ir.DistinctOf(t); distinct != nil {
		return distinct
	}
	return representative(ir.BasicOf(t))
}

// typeName gives a subtype mark for t.
func (p *printer) typeName(t ir.Type) string {
	switch x := t.(type) {
	case *ir.Qualified:
		return p.typeName(x.Type)
	case *ir.Basic:
		if x == ir.Bool {
			return "Boolean"
		}
		return p.runtimeName(basicNames[x.Kind])
	case *ir.Typedef:
		if x.NamesItsType() || ir.IsVoid(x) {
			return p.typeName(x.Type)
		}
	case *ir.Enum:
		if !declaresSubtype(x) {
			return p.typeName(x.Base)
		}
	case *ir.Pointer:
		return p.pointerName(x.Elem)
	case *ir.Array:
		return p.use(p.constrainedArray(x))
	case *ir.Signature:
		return p.pointerName(x)
	}
	return p.nameOf(t.(ir.Symbol))
}

// isOwnType tells whether an enum is more than a subtype of a number.
func isOwnType(e *ir.Enum) bool { return e.Closed || e.Flags }

// declaresSubtype tells whether an enum is more than a list of constants.
func declaresSubtype(e *ir.Enum) bool {
	return len(e.Members) == 0 || ir.Under(e.Members[0].Type) == ir.Type(e)
}

// indication is typeName for an object or a component, where an array's bounds can be given in place.
func (p *printer) indication(t ir.Type) string {
	if q, ok := t.(*ir.Qualified); ok {
		t = q.Type
	}
	if array, ok := t.(*ir.Array); ok {
		return p.arrayName(array.Elem) + " (" + p.bounds(array) + ")"
	}
	return p.typeName(t)
}

func (p *printer) bounds(array *ir.Array) string {
	if array.LenVar != nil || array.Len <= 0 {
		p.operatorsOf(ir.Int)
	}
	switch {
	case array.LenVar != nil:
		return "0 .. " + p.converted(ir.Ref(array.LenVar.Pos, array.LenVar), ir.Int).text + " - 1"
	case array.Len > math.MaxInt32:
		p.diags.Errorf(p.position(), "an array of more than %d elements cannot be written in Ada", math.MaxInt32)
	case array.LenExpr != nil && array.Len > 0:
		defer p.demand(exact.Static)()
		return "0 .. " + p.stepped(p.folded(ir.Convert(array.LenExpr, ir.Int)), -1).text
	}
	return "0 .. " + strconv.FormatInt(max(array.Len, 0)-1, 10)
}

func (p *printer) position() source.Pos {
	if p.item.Symbol != nil {
		return p.item.Symbol.Info().Pos
	}
	return source.Pos{}
}

// word gives t as a part of the name of another type.
func (g *project) word(t ir.Type) string {
	switch x := t.(type) {
	case *ir.Qualified:
		return g.word(x.Type)
	case *ir.Basic:
		if x == ir.Void {
			return "void"
		}
		return basicNames[x.Kind]
	case *ir.Pointer:
		if ir.IsFunc(x.Elem) {
			return g.pointerType(x.Elem).Name
		}
		return g.word(x.Elem) + "_Ptr"
	case *ir.Array:
		if tables.IndexType(x) != nil {
			return g.word(x.Elem) + tableSuffix(x)
		}
		return g.word(x.Elem) + "_Array_" + strconv.FormatInt(max(x.Len, 0), 10)
	}
	return g.stem(t.(ir.Symbol))
}

// stem gives the name of a type without the word that sets it apart from an object.
func (g *project) stem(s ir.Symbol) string {
	if g.program.Kind == ir.Bindings || strings.HasSuffix(strings.ToLower(s.Info().Name), "type") {
		return g.names.Of(s)
	}
	return strings.TrimSuffix(g.names.Of(s), "_"+naming.Role(s))
}

// aliasOf gives the typedef or enum whose name a pointer to t, or an array of it, should keep.
func aliasOf(t ir.Type) ir.Symbol {
	switch x := t.(type) {
	case *ir.Qualified:
		return aliasOf(x.Type)
	case *ir.Typedef:
		if x.NamesItsType() {
			return aliasOf(x.Type)
		}
		if x.Distinct == ir.NotDistinct {
			return x
		}
	case *ir.Enum:
		if declaresSubtype(x) && !isOwnType(x) {
			return x
		}
	}
	return nil
}

type (
	pointerKey struct{ pointee *shape }
	arrayKey   struct{ element *shape }
	rowKey     struct{ array *shape }
	aliasKey   struct {
		symbol ir.Symbol
		suffix string
	}
)

// typeHelper is helper for a type, whose name is its own.
func (g *project) typeHelper(key any, home *unit, wish string, write func(p *printer, name string)) *item {
	if it := g.helpers[key]; it != nil {
		return it
	}
	name := g.names.Claim(key, wish)
	return g.helper(key, home, name, func(p *printer) {
		p.item.Freezes = false
		write(p, name)
	})
}

// alias declares NAME_Ptr or NAME_Array for a typedef.
func (g *project) alias(s ir.Symbol, suffix string, of *item) *item {
	wish := g.stem(s) + suffix
	if !g.names.Scope().Free(wish) {
		wish = g.names.Of(s) + suffix
	}
	return g.typeHelper(aliasKey{s, suffix}, decls.Later(g.items[s].Home, of.Home), wish,
		func(p *printer, name string) {
			p.Line("subtype " + name + " is " + p.use(of) + ";")
		})
}

func (p *printer) pointerName(elem ir.Type) string {
	alias := aliasOf(elem)
	switch table, _ := elem.(*ir.Array); {
	case table != nil && tables.IndexType(table) != nil && aliasOf(table.Elem) != nil:
		return p.use(p.alias(aliasOf(table.Elem), tableSuffix(table)+"_Ptr", p.pointerType(elem)))
	case alias != nil && ir.IsFunc(elem):
		return p.nameOf(alias)
	case alias != nil:
		return p.use(p.alias(alias, "_Ptr", p.pointerType(elem)))
	}
	return p.use(p.pointerType(elem))
}

// pointerType declares the access type for pointers to elem.
func (g *project) pointerType(elem ir.Type) *item {
	key := pointerKey{g.shapes.of(elem)}
	switch {
	case g.helpers[key] != nil:
		return g.helpers[key]
	case ir.IsVoid(elem):
		return g.runtimeItem("void_Ptr")
	case isChar(elem):
		return g.runtimeItem("char_Ptr")
	case ir.IsFunc(elem):
		return g.callbackType(plain(elem).(*ir.Signature), g.homeOf(elem), "")
	}
	elem = plain(elem)
	return g.typeHelper(key, g.homeOf(elem), g.word(elem)+"_Ptr", func(p *printer, name string) {
		p.Line("type " + name + " is access all " + p.nameOnly(elem) + ";")
	})
}

// nameOnly is typeName for a place where a record may still be incomplete.
func (p *printer) nameOnly(t ir.Type) string {
	record := ir.RecordOf(t)
	if record == nil {
		return p.typeName(t)
	}
	type incompleteKey struct{ *ir.Record }
	full := p.items[record]
	return p.use(p.helper(incompleteKey{record}, full.Home, full.Name, func(p *printer) {
		p.item.Freezes, p.item.Ahead, p.item.OnlyAhead = false, full, true
		p.Line("type " + full.Name + ";")
	}))
}

func (p *printer) arrayName(elem ir.Type) string {
	if alias := aliasOf(elem); alias != nil {
		return p.use(p.alias(alias, "_Array", p.arrayType(elem)))
	}
	return p.use(p.arrayType(elem))
}

// arrayType declares the unconstrained type of all arrays of elem.
func (g *project) arrayType(elem ir.Type) *item {
	if isChar(elem) {
		return g.runtimeItem("char_Array")
	}
	elem = plain(elem)
	return g.typeHelper(arrayKey{g.shapes.of(elem)}, g.homeOf(elem), g.word(elem)+"_Array",
		func(p *printer, name string) {
			p.declareArray(name, p.typeName(ir.Int)+" range <>", elem)
		})
}

func (p *printer) declareArray(name, index string, elem ir.Type) {
	list := []string{"Convention => C"}
	if holdsPointer(elem) {
		list = append(list, "Suppress_Initialization")
	}
	component := aliasedIf(p.aliased.elements[p.shapes.of(elem)]) + p.typeName(elem)
	p.Line("type " + name + " is array (" + index + ") of" + layout.Hang + component + aspects(list...) + ";")
}

// tableSuffix tells the tables of one element apart by their index.
func tableSuffix(table *ir.Array) string {
	if index := tables.IndexType(table); index != ir.Type(ir.Int) {
		return fmt.Sprint("_Table_U", 8*ir.Size(index))
	}
	return "_Table"
}

// holdsPointer tells whether Ada would spend time on giving an object of type t a default value.
func holdsPointer(t ir.Type) bool {
	switch x := ir.Under(t).(type) {
	case *ir.Array:
		return holdsPointer(x.Elem)
	case *ir.Record:
		for _, f := range x.Fields {
			if holdsPointer(f.Type) {
				return true
			}
		}
	}
	return ir.IsPointer(t)
}

func (g *project) constrainedArray(t *ir.Array) *item {
	array := plain(t)
	return g.typeHelper(rowKey{g.shapes.of(array)}, g.homeOf(array), g.word(array), func(p *printer, name string) {
		if index := tables.IndexType(t); index != nil {
			p.declareArray(name, fmt.Sprintf("%s range 0 .. 16#%X#", p.typeName(index), t.Len-1), ir.Elem(array))
		} else {
			p.Line("subtype " + name + " is " + p.indication(array) + ";")
		}
	})
}

// operatorsOf makes the predefined operators of t visible.
func (p *printer) operatorsOf(t ir.Type) {
	kind := ir.KindVoid
	switch basic := ir.BasicOf(t); {
	case basic == ir.Bool:
		return
	case ir.ClosedEnum(t) != nil || ir.FlagsEnum(t) != nil:
		declared := p.items[ir.Under(t).(*ir.Enum)]
		p.mention(declared)
		p.useClause(declared.Home.Name)
		return
	case basic != nil:
		kind = representative(basic).Kind
	case p.isCString(t):
		kind = ir.KindVaArgs
	case !isVoidPointer(t):
		p.need(p.pointerType(ir.Elem(t)))
		return
	}
	p.useOperators(operatorTypes[kind])
}

func (p *printer) useOperators(typeName string) {
	p.runtimeName(typeName)
	p.useClause(typeName)
}
