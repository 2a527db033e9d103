package naming

import "xlate/semantic/ir"

// yieldingTypes finds the types that are named like a variable, a member or a function that cannot hide them. The
// object is the one that is read more often, so the type takes another name.
func (n *Names) yieldingTypes(p *ir.Program) map[ir.Symbol]bool {
	named, yielding := map[string][]ir.Symbol{}, map[ir.Symbol]bool{}
	key := func(s ir.Symbol) string { return n.values.fold(n.wish(s)) }
	for s := range p.Symbols {
		if isType(s) {
			named[key(s)] = append(named[key(s)], s)
		}
	}
	clash := func(object ir.Symbol, mentioned func() useSet) {
		if object.Info().Invented {
			return
		}
		for _, t := range named[key(object)] {
			yielding[t] = yielding[t] || mentioned == nil || mentioned()[t]
		}
	}
	for s := range p.Symbols {
		var used useSet
		mentioned := func() useSet {
			if used == nil {
				used = useSet{}
				ir.SymbolUses(s, used.add)
			}
			return used
		}
		switch x := s.(type) {
		case *ir.Record:
			for _, f := range x.Fields {
				clash(f, mentioned)
			}
		case *ir.Var, *ir.Const:
			clash(s, nil)
		case *ir.Func:
			clash(s, nil)
			eachLocal(x, func(v *ir.Var) { clash(v, mentioned) })
		}
	}
	return yielding
}

func eachLocal(f *ir.Func, visit func(*ir.Var)) {
	for _, v := range f.Params {
		visit(v)
	}
	if f.Body == nil {
		return
	}
	ir.Walk(f.Body, func(n ir.Node) bool {
		if d, ok := n.(*ir.Declare); ok {
			visit(d.Var)
		}
		_, expression := n.(ir.Expr)
		return !expression
	})
}

// Role says in a word what s is, for a name that needs more than C gave it.
func Role(s ir.Symbol) string {
	switch x := s.(type) {
	case ir.Type:
		return "Type"
	case *ir.Const:
		return "Const"
	case *ir.Field:
		return "Field"
	case *ir.Label:
		return "Label"
	case *ir.Func:
		if ir.IsVoid(x.Type.Result) {
			return "Proc"
		}
		return "Func"
	case *ir.Var:
		if x.Storage == ir.Parameter {
			return "Arg"
		}
	}
	return "Var"
}

func repeatedNames(p *ir.Program) map[string]bool {
	homes, repeated := map[string]*ir.Module{}, map[string]bool{}
	note := func(s ir.Symbol) {
		info := s.Info()
		if home := homes[info.Name]; home != nil && home != info.Module {
			repeated[info.Name] = true
		}
		homes[info.Name] = info.Module
	}
	for s := range p.Symbols {
		note(s)
		if enum, ok := s.(*ir.Enum); ok {
			for _, member := range enum.Members {
				note(member)
			}
		}
	}
	return repeated
}

// clashWord gives the suffix that tells s from another of its name: its file, its type or its role. What a library
// exports keeps the number under which clients know it.
func (n *Names) clashWord(s ir.Symbol) string {
	info, word := s.Info(), Role(s)
	switch v, _ := s.(*ir.Var); {
	case n.options.SecondName == nil || n.library && ir.LinkageOrNone(s).Exported:
		return ""
	case info.Module != nil && n.repeated[info.Name]:
		word = info.Module.Name
	case v != nil && v.Storage == ir.Automatic && !n.options.Shadowing:
		switch t := ir.Unqualified(v.Type).(type) {
		case *ir.Typedef, *ir.Basic:
			word = ir.Spell(t, "")
		}
	}
	return n.values.rules.Legalize("x_" + word)[1:]
}

// isQualifiable tells whether s is a module's function, variable or constant.
func isQualifiable(s ir.Symbol) bool {
	switch x := s.(type) {
	case *ir.Func, *ir.Const:
		return true
	case *ir.Var:
		return x.Storage == ir.Global
	}
	return false
}

// usable gives the name that s wishes for, or its second name if it cannot have that.
func (n *Names) usable(s ir.Symbol, wish string) string {
	if n.options.SecondName == nil || wish == "" {
		return wish
	}
	legal := n.values.rules.Legalize(wish)
	_, chosen := n.options.Renames[s.Info().Name]
	if n.values.reserved[n.values.fold(legal)] || n.yielding[s] && !chosen {
		return n.options.SecondName(s, legal)
	}
	return wish
}
