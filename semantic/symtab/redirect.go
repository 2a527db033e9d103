package symtab

import "xlate/semantic/ir"

// redirectAll makes everything that survives refer to survivors only.
func (l *linker) redirectAll() {
	var kept []ir.Symbol
	for _, e := range l.entities {
		if l.survivor[e.symbol] == nil {
			kept = append(kept, e.symbol)
			l.redirectSymbol(e.symbol)
		}
	}
	for _, m := range l.program.Macros {
		for _, param := range m.ProbeParams {
			l.redirectSymbol(param)
		}
	}
	// Uses are compared with their definitions, so all types have to be final first.
	for _, s := range kept {
		disagrees := false
		for root := range ir.Roots(s) {
			disagrees = l.redirect(root, true) || disagrees
		}
		if disagrees {
			reconciler.Symbol(s)
		}
	}
	for _, m := range l.program.Macros {
		if m.Probe != nil && l.redirect(m.Probe, true) {
			reconciler.Below(m.Probe)
		}
	}
}

func (l *linker) redirectSymbol(s ir.Symbol) {
	if info := s.Info(); info.Origin != nil {
		info.Origin = l.survivorOf(info.Origin).(*ir.Macro)
	}
	if linkage := ir.LinkageOf(s); linkage != nil && linkage.AliasOf != nil {
		if target := linkage.AliasOf; l.survivor[target] != nil && ir.LinkageOf(target).Weak {
			l.diags.Errorf(s.Info().Pos, "an alias of a weak definition that another overrides cannot be translated")
		}
		linkage.AliasOf = l.survivorOf(linkage.AliasOf)
	}
	switch x := s.(type) {
	case *ir.Var:
		x.Type = l.useType(x.Type)
		if x.Cleanup != nil {
			x.Cleanup = l.survivorOf(x.Cleanup).(*ir.Func)
		}
	case *ir.Func:
		l.useType(x.Type)
		for _, param := range x.Params {
			l.redirectSymbol(param)
		}
	case *ir.Const:
		x.Type = l.useType(x.Type)
	case *ir.Typedef:
		x.Type = l.useType(x.Type)
	case *ir.Record:
		for _, field := range x.Fields {
			field.Type = l.useType(field.Type)
		}
	case *ir.Enum:
		for _, member := range x.Members {
			l.redirectSymbol(member)
		}
	}
}

// redirect updates the references in a tree, and tells whether one disagrees with what it now names.
// If the tree stays in the program, the invocations and array bounds in it are noted as used.
func (l *linker) redirect(root ir.Node, stays bool) (disagrees bool) {
	refs := ir.Refs{Symbol: l.survivorOf, Type: l.redirectType}
	if stays {
		refs.Type = l.useType
	}
	ir.Walk(root, func(n ir.Node) bool {
		refs.Edit(n)
		switch x := n.(type) {
		case *ir.Declare:
			l.redirectSymbol(x.Var)
		case *ir.VarRef:
			disagrees = disagrees || misdeclared(x)
		case *ir.FuncRef:
			disagrees = disagrees || !ir.Identical(x.T, x.Func.Type)
		}
		if use := invocationOf(n); use != nil && stays {
			l.usedInvocations[use] = true
		}
		return true
	})
	return disagrees
}

func (l *linker) useType(t ir.Type) ir.Type { return l.editType(t, true) }

func (l *linker) redirectType(t ir.Type) ir.Type { return l.editType(t, false) }

// editType changes unnamed types in place: all their users need the same change, and Loose.Bounds stays true.
func (l *linker) editType(t ir.Type, used bool) ir.Type {
	edit := func(part *ir.Type) {
		if kept := l.editType(*part, used); kept != *part {
			*part = kept
		}
	}
	switch x := t.(type) {
	case *ir.Pointer:
		edit(&x.Elem)
	case *ir.Qualified:
		edit(&x.Type)
	case *ir.Array:
		edit(&x.Elem)
		if used && x.LenExpr != nil && !l.usedBounds[x] {
			l.usedBounds[x] = true
			l.redirect(x.LenExpr, true)
		}
	case *ir.Signature:
		edit(&x.Result)
		for i := range x.Params {
			edit(&x.Params[i].Type)
		}
	case ir.Symbol:
		return l.survivorOf(x).(ir.Type)
	}
	return t
}
