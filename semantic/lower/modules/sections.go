package modules

import (
	"regexp"
	"slices"
	"strings"

	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/lower/pass"
	"xlate/semantic/platform"
)

var startUpSection = regexp.MustCompile(`^\.((pre)?init|fini|ctors|dtors)(_array)?(\.|$)`)

// RefuseStartUpSections reports what the loader would run out of order with the target's own start-up.
func RefuseStartUpSections(l *pass.Lowering) {
	for s := range l.Program.Symbols {
		if linkage := ir.LinkageOf(s); linkage != nil && linkage.Defined &&
			startUpSection.MatchString(linkage.Section) {
			l.Diags.Errorf(s.Info().Pos, "'%s' cannot be translated in the section %s; use the attribute constructor "+
				"or destructor", s.Info().Name, linkage.Section)
		}
	}
}

// GatherSections makes one record of the variables of each section whose bounds the program uses.
func GatherSections(l *pass.Lowering) {
	members, bounds := map[string][]ir.Symbol{}, map[string][]*ir.Var{}
	var names []string
	for s := range l.Program.Symbols {
		linkage := ir.LinkageOf(s)
		if linkage == nil {
			continue
		}
		if v, ok := s.(*ir.Var); ok && !v.Defined && boundOf(v) != "" {
			bounds[boundOf(v)] = append(bounds[boundOf(v)], v)
		}
		if name := linkage.Section; name != "" && linkage.Defined {
			if members[name] == nil {
				names = append(names, name)
			}
			members[name] = append(members[name], s)
		}
		linkage.Section = ""
	}
	places := map[*ir.Var]func() ir.Expr{}
	for _, name := range names {
		misfit := slices.IndexFunc(members[name], func(s ir.Symbol) bool {
			v, ok := s.(*ir.Var)
			return !ok || v.Exported && l.Program.Kind == ir.Library || v.ThreadLocal
		})
		switch {
		case bounds[name] == nil:
			l.Diags.Warnf(members[name][0].Info().Pos, "this target has no named sections, so what is in %s goes to "+
				"the usual ones", name)
		case misfit >= 0:
			l.Diags.Errorf(members[name][misfit].Info().Pos, "the section %s cannot be translated: this target has no "+
				"named sections, and this member is no variable, is thread-local, or is exported (see --api)", name)
		default:
			gather(name, members[name], bounds[name], places)
		}
	}
	if len(places) > 0 {
		relocate(l.Program, places)
	}
}

// boundOf gives the section whose start or end the linker gives this name, or nothing.
func boundOf(v *ir.Var) string {
	for _, prefix := range []string{"__start_", "__stop_"} {
		if name, ok := strings.CutPrefix(v.LinkName, prefix); ok {
			return name
		}
	}
	return ""
}

// gather declares the record, and adds to places what stands for each member and bound.
func gather(name string, members []ir.Symbol, bounds []*ir.Var, places map[*ir.Var]func() ir.Expr) {
	first := members[0].Info()
	record := &ir.Record{
		SymbolInfo: ir.SymbolInfo{Name: name + "_members", Pos: first.Pos, Invented: true},
		Complete:   true, Natural: true, Align: 1,
	}
	init := &ir.InitList{ExprInfo: ir.At(first.Pos, record)}
	whole := &ir.Var{
		SymbolInfo: ir.SymbolInfo{Name: name + "_section", Pos: first.Pos, Invented: true},
		Linkage:    ir.Linkage{Defined: true, Kept: true}, Type: record, Storage: ir.Global, Init: init,
	}
	var end int64
	for _, s := range members {
		v := s.(*ir.Var)
		field := &ir.Field{
			SymbolInfo: ir.SymbolInfo{Name: v.Name, Pos: v.Pos, Invented: true}, Record: record, Type: v.Type,
			Align: max(v.Align, ir.Align(v.Type)),
		}
		field.Offset = platform.RoundUp(end, field.Align)
		end = field.Offset + ir.Size(v.Type)
		record.Fields, record.Align = append(record.Fields, field), max(record.Align, field.Align)
		record.Natural = record.Natural && field.Align == ir.PlainAlign(v.Type)
		if v.Init != nil {
			init.Elems = append(init.Elems, &ir.InitElem{Field: field, Value: v.Init})
		}
		places[v] = func() ir.Expr { return ir.NewMember(ir.Ref(v.Pos, whole), field) }
	}
	record.Size = platform.RoundUp(end, record.Align)
	first.Module.Add(record)
	first.Module.Add(whole)
	for _, v := range bounds {
		places[v] = func() ir.Expr {
			at := ir.NewAddress(ir.Ref(v.Pos, whole))
			if strings.HasPrefix(v.LinkName, "__stop_") {
				bytes := ir.Convert(at, ir.PointerTo(ir.UChar))
				at = &ir.Offset{ExprInfo: ir.At(v.Pos, bytes.Type()), Ptr: bytes, Count: build.Number(end)}
			}
			return ir.NewDeref(ir.Convert(at, ir.PointerTo(v.Type)))
		}
	}
}

// relocate replaces variables by other places, and removes their declarations.
func relocate(p *ir.Program, places map[*ir.Var]func() ir.Expr) {
	for _, m := range p.Modules {
		for _, d := range m.Decls {
			if v, ok := d.Symbol.(*ir.Var); ok && places[v] != nil {
				d.Symbol, d.Defines = nil, false
			}
		}
	}
	rewriter := ir.Rewriter{Expr: func(e ir.Expr) ir.Expr {
		switch x := e.(type) {
		case *ir.VarRef:
			if place := places[x.Var]; place != nil {
				return place()
			}
		case *ir.SizeOf:
			if ref, ok := x.Operand.(*ir.VarRef); !ok || places[ref.Var] != nil {
				x.Operand = nil
			}
		case *ir.AddressOf:
			if deref, ok := x.X.(*ir.Deref); ok {
				return deref.X
			}
		case *ir.Decay:
			if deref, ok := x.X.(*ir.Deref); ok && !ir.IsComplete(deref.T) {
				if cast, ok := deref.X.(*ir.Cast); ok {
					return ir.Convert(cast.X, x.T)
				}
			}
		}
		return e
	}}
	for s := range p.Symbols {
		rewriter.Symbol(s)
	}
}
