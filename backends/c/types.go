package c

import (
	"strconv"
	"strings"

	"xlate/backends/layout"
	"xlate/semantic/ir"
)

// isBuiltinType recognises the typedefs that the compiler makes, and the ones that only rename its va_list.
func isBuiltinType(s ir.Symbol) bool {
	t, ok := s.(*ir.Typedef)
	if !ok || !t.System {
		return false
	}
	return ir.IsArray(t) && ir.IsVaList(ir.RecordOf(ir.Elem(t))) || ir.IsVaList(ir.RecordOf(t)) ||
		strings.HasPrefix(t.Name, "__builtin_") ||
		strings.HasSuffix(t.Name, "int128_t") || strings.HasPrefix(t.Name, "_Float") || t.Name == "__float128"
}

// specifierOf gives the type that a declaration of type t starts with.
func specifierOf(t ir.Type) ir.Type {
	switch x := t.(type) {
	case *ir.Pointer:
		return specifierOf(x.Elem)
	case *ir.Array:
		return specifierOf(x.Elem)
	case *ir.Qualified:
		return specifierOf(x.Type)
	}
	return t
}

func (p *printer) typeName(t ir.Type) string { return p.declare(t, "") }

func (p *printer) declare(t ir.Type, name string) string {
	specifier, declarator := p.split(t, 0, name, nil)
	return join(specifier, declarator)
}

func join(words ...string) string {
	text := ""
	for _, word := range words {
		if text != "" && word != "" {
			text += " "
		}
		text += word
	}
	return text
}

// split spells a declaration in its two halves. field is the one being declared, if any.
func (p *printer) split(t ir.Type, quals ir.Quals, inner string, field *ir.Field) (specifier, declarator string) {
	grouped := inner
	if strings.HasPrefix(inner, "*") {
		grouped = "(" + inner + ")"
	}
	switch x := t.(type) {
	case *ir.Qualified:
		return p.split(x.Type, quals|x.Quals, inner, field)
	case *ir.Pointer:
		return p.split(x.Elem, 0, "*"+join(quals.String(), inner), field)
	case *ir.Array:
		if ir.IsVaList(ir.RecordOf(x.Elem)) && x.Len == 1 && ir.Platform.List.IsArray {
			return p.standard(stdarg, "va_list", "__builtin_va_list"), inner
		}
		if r := ir.RecordOf(x.Elem); r == nil || p.nested[r] == nil {
			p.complete(x.Elem)
		}
		return p.split(x.Elem, quals, grouped+"["+p.bound(x)+"]", field)
	case *ir.Signature:
		return p.split(x.Result, 0, grouped+p.parameters(x, nil), nil)
	case *ir.Typedef:
		if isBuiltinType(x) || p.available != nil && !p.available(x) || p.definers[x] == nil && !p.system.declares(x) {
			return p.split(x.Type, quals, inner, field)
		}
	case *ir.Basic:
		if x == ir.VaArgs {
			return p.split(ir.PointerTo(ir.Void), quals, inner, field)
		}
	}
	return join(quals.String(), p.specifier(t, field)), inner
}

func (p *printer) bound(a *ir.Array) string {
	switch {
	case a.Len == ir.LenVariable && a.LenVar != nil && p.function != nil:
		return p.nameOf(a.LenVar)
	case a.Len == ir.LenVariable && p.available != nil:
		return "*"
	case a.Len < 0:
		return ""
	case a.LenExpr != nil && p.allAvailable(a.LenExpr):
		defer set(&p.constant, true)()
		return p.same(a.LenExpr).at(precConditional)
	}
	return strconv.FormatInt(a.Len, 10)
}

// allAvailable also rules out the macros in a prototype's bound, whose definitions are already printed.
func (p *printer) allAvailable(e ir.Expr) bool {
	all := true
	if p.available != nil {
		ir.NodeUses(e, func(s ir.Symbol) { all = all && p.available(ownerOf(s)) })
		ir.Walk(e, func(n ir.Node) bool {
			_, macro := n.(*ir.MacroUse)
			all = all && !macro
			return all
		})
	}
	return all
}

// ownerOf gives the symbol whose definition declares s.
func ownerOf(s ir.Symbol) ir.Symbol {
	if c, ok := s.(*ir.Const); ok && c.Enum != nil {
		return c.Enum
	}
	return s
}

// parameters spells a parameter list, with the variables of a definition if there are any.
func (p *printer) parameters(sig *ir.Signature, vars []*ir.Var) string {
	defer set(&p.inner, true)()
	var list, names []string
	if vars == nil {
		names = p.table.Params(sig)
	}
	for i, param := range sig.Params {
		t, name := param.Type, ""
		if vars != nil {
			t, name = writable(vars[i]), p.nameOf(vars[i])
		} else if param.Name != "" && !p.macros[names[i]] {
			name = names[i]
		}
		switch {
		case param.Passing != ir.ByValue:
			t = ir.PointerTo(t)
		case ir.IsPointer(t) && ir.IsVaList(ir.RecordOf(ir.Elem(t))):
			t = &ir.Array{Elem: ir.Elem(t), Len: 1}
		}
		list = append(list, p.declare(t, name))
	}
	if sig.Variadic && len(list) > 0 {
		list = append(list, "...")
	} else if len(list) == 0 && !sig.Unprototyped && !sig.Variadic {
		return "(void)"
	}
	return layout.List("(", list, ")")
}

// writable drops the const of a variable whose initialiser a lowering made an assignment.
func writable(v *ir.Var) ir.Type {
	if v.Assigned && ir.QualsOf(v.Type)&ir.QualConst != 0 {
		return withoutConst(v.Type)
	}
	return v.Type
}

func withoutConst(t ir.Type) ir.Type {
	if array := ir.ArrayOf(t); array != nil {
		plain := *array
		plain.Elem = withoutConst(array.Elem)
		return &plain
	}
	return ir.Qualify(ir.Unqualified(t), ir.QualsOf(t)&^ir.QualConst)
}

func (p *printer) specifier(t ir.Type, field *ir.Field) string {
	switch x := t.(type) {
	case *ir.Basic:
		if x == ir.Bool {
			return p.standard(stdbool, "bool", x.Name)
		}
		return x.Name
	case *ir.Complex:
		return x.Elem.Name + " _Complex"
	case *ir.Typedef:
		return p.use(x)
	case *ir.Enum:
		return p.enumName(x)
	}
	r := t.(*ir.Record)
	if field != nil && p.nested[r] == field {
		return layout.Block(recordKeyword(r)+" {", []string{p.w.Capture(func() { p.fields(r) })},
			"}"+p.recordAttributes(r))
	}
	return p.recordName(r)
}

func (p *printer) enumName(e *ir.Enum) string {
	untagged := e.Anonymous && (p.system.declares(e) || p.available != nil && e.Invented && !p.namedEnums[e])
	if untagged || e.Members == nil || p.available != nil && !p.available(e) {
		return e.Base.Name
	}
	p.namedEnums[e] = p.namedEnums[e] || !p.muted
	return "enum " + p.use(e)
}

func recordKeyword(r *ir.Record) string {
	if r.Union {
		return "union"
	}
	return "struct"
}

func (p *printer) recordName(r *ir.Record) string {
	switch {
	case r.Vector:
		return vectorType(r)
	case ir.IsVaList(r) && !ir.Platform.List.IsArray:
		return p.standard(stdarg, "va_list", "__builtin_va_list")
	case ir.IsVaList(r):
		return "__typeof__(**(__builtin_va_list *)0)"
	case r.Anonymous && p.system.declares(r):
		return p.systemRecord(r)
	case p.muted:
	case p.nested[r] != nil:
		p.tagged[r] = true
	case p.inner:
		p.need(need{symbol: r})
	default:
		p.tags = append(p.tags, r)
	}
	return recordKeyword(r) + " " + p.nameOf(r)
}

// systemRecord spells a record that its header left without a tag.
func (p *printer) systemRecord(r *ir.Record) string {
	p.complete(r)
	if !r.Invented {
		return r.Name
	}
	reach := func(object string, t ir.Type) string {
		for ; ir.Elem(t) != nil; t = ir.Elem(t) {
			object = "*" + object
		}
		return "__typeof__(" + object + ")"
	}
	for s := range p.program.System.Symbols {
		switch x := s.(type) {
		case *ir.Typedef:
			if specifierOf(x.Type) == ir.Type(r) {
				return reach("*("+p.use(x)+" *)0", x.Type)
			}
		case *ir.Record:
			for _, f := range x.Fields {
				if specifierOf(f.Type) == ir.Type(r) && !f.Anonymous {
					for outer := p.holderOf(x); outer != nil; outer = p.holderOf(x) {
						x = outer
					}
					return reach("(("+p.recordName(x)+" *)0)->"+f.Name, f.Type)
				}
			}
		}
	}
	panic("the system header gives no way to name " + r.Name)
}

// holderOf gives the system record that has r as an anonymous member, or nil.
func (p *printer) holderOf(r *ir.Record) *ir.Record {
	for s := range p.program.System.Symbols {
		if outer, ok := s.(*ir.Record); ok {
			for _, f := range outer.Fields {
				if f.Anonymous && ir.RecordOf(f.Type) == r {
					return outer
				}
			}
		}
	}
	return nil
}
