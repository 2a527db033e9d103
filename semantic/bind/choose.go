package bind

import (
	"maps"
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/macro"
	"xlate/support/source"
)

// choose applies allow and deny.
func (b *binder) choose() {
	if len(b.Allow)+len(b.Deny) == 0 {
		return
	}
	allowed, denied := b.matching("bindings.allow", b.Allow), b.matching("bindings.deny", b.Deny)
	reasons := map[ir.Symbol]string{}
	for s := range denied {
		if isObject(s) {
			reasons[s] = "bindings.deny names it"
		}
	}
	b.addDependents(reasons)
	kept := map[ir.Symbol]bool{}
	for s := range b.declared {
		if (len(b.Allow) == 0 || allowed[s]) && !denied[s] && reasons[s] == "" {
			kept[s] = true
		}
	}
	reach(kept)
	for s := range b.program.Symbols {
		switch t, _ := s.(*ir.Typedef); {
		case kept[s] && denied[s]:
			b.diags.Warnf(s.Info().Pos, "bindings.deny names '%s', but it stays: what is bound needs it", s.Info().Name)
		case kept[s] || reasons[s] != "":
		case denied[s]:
			reasons[s] = "bindings.deny names it"
		case t == nil || !t.NamesItsType() || !kept[t.Type.(ir.Symbol)]:
			reasons[s] = "bindings.allow does not name it"
		}
	}
	b.leaveOut(reasons)
	b.removeEnumerators(denied)
	b.dropComments()
}

// isObject tells whether s stands for code or data, which the library may lack.
func isObject(s ir.Symbol) bool {
	switch s.(type) {
	case *ir.Func, *ir.Var:
		return true
	}
	return false
}

// addDependents gives a reason to all that needs a symbol which has one.
func (b *binder) addDependents(reasons map[ir.Symbol]string) {
	users := map[ir.Symbol][]ir.Symbol{}
	var queue []ir.Symbol
	for s := range b.program.Symbols {
		if _, isType := s.(ir.Type); !isType {
			ir.SymbolUses(s, func(used ir.Symbol) { users[used] = append(users[used], s) })
		}
		if reasons[s] != "" {
			queue = append(queue, s)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, user := range users[queue[0]] {
			if reasons[user] == "" {
				reasons[user], queue = "it needs "+queue[0].Info().Name+", which is left out", append(queue, user)
			}
		}
	}
}

// leaveOut removes symbols that nothing else needs, with their comments.
func (b *binder) leaveOut(reasons map[ir.Symbol]string) {
	gone := func(s ir.Symbol) bool { return reasons[s] != "" }
	for _, m := range b.program.Modules {
		m.Decls = slices.DeleteFunc(m.Decls, func(d *ir.Decl) bool { return gone(d.Symbol) })
	}
	for s := range b.program.Symbols {
		if f, ok := s.(*ir.Func); ok {
			f.Overloads = slices.DeleteFunc(slices.Clone(f.Overloads), func(o *ir.Func) bool { return gone(o) })
		}
	}
	b.program.Bounds = slices.DeleteFunc(b.program.Bounds, func(array *ir.Array) (stale bool) {
		ir.TypeUses(array, func(s ir.Symbol, _ bool) {
			c, _ := s.(*ir.Const)
			stale = stale || gone(s) || c != nil && c.Enum != nil && gone(c.Enum)
		})
		return stale
	})
	for i, v := range b.verdicts {
		if len(v.Symbols) > 0 && !slices.ContainsFunc(v.Symbols, func(s ir.Symbol) bool { return !gone(s) }) {
			refusal := &macro.Refusal{Premise: "selected", Reason: reasons[v.Symbols[0]]}
			b.verdicts[i] = macro.Verdict{Macro: v.Macro, Uses: v.Uses, Refusal: refusal}
		}
	}
}

// removeEnumerators takes those among symbols out of their enums.
func (b *binder) removeEnumerators(symbols map[ir.Symbol]bool) {
	symbols = maps.Clone(symbols)
	maps.DeleteFunc(symbols, func(s ir.Symbol, _ bool) bool {
		c, ok := s.(*ir.Const)
		return !ok || c.Enum == nil
	})
	b.useValuesOf(symbols)
	for s := range b.program.Symbols {
		enum, ok := s.(*ir.Enum)
		if !ok {
			continue
		}
		var members []*ir.Const
		for i, member := range enum.Members {
			if i > 0 && symbols[enum.Members[i-1]] && member.Value == nil {
				member.Value = ir.NewInt(member.Pos, member.Type, member.Int)
			}
			if !symbols[member] {
				members = append(members, member)
			}
		}
		enum.Members = members
	}
}

// useValuesOf makes the program independent of some integer constants.
func (b *binder) useValuesOf(constants map[ir.Symbol]bool) {
	b.rewrite(func(e ir.Expr) ir.Expr {
		if ref, ok := e.(*ir.ConstRef); ok && constants[ref.Const] {
			value, _ := ir.ConstInt(ref)
			return ir.NewInt(ref.Pos, ref.T, value)
		}
		return e
	})
}

// dropComments removes the notes on the macros that are not wanted. Under allow all comments that stand alone go, as
// most describe what is left out; a file's first stays, since it holds the licence.
func (b *binder) dropComments() {
	denied, unwanted := matcher(b.Deny...), map[source.Pos]bool{}
	for _, v := range b.verdicts {
		if m := v.Macro; denied(m.Name) {
			unwanted[m.Pos], unwanted[source.Pos{File: m.Pos.File, Off: m.Start}] = true, true
		}
	}
	for _, m := range b.program.Modules {
		for i, d := range m.Decls {
			if d.Symbol == nil && (unwanted[d.Pos] || len(b.Allow) > 0 && i > 0) {
				d.Comments = ir.Comments{}
			}
		}
	}
}
