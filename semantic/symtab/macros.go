package symtab

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/support/source"
)

// mergeMacros makes one macro of each #define, and of the definitions that system headers repeat.
func (l *linker) mergeMacros() {
	type key struct {
		name, body string
		pos        source.Pos
	}
	kept := map[key]*ir.Macro{}
	for _, unit := range l.units {
		for _, m := range unit.Macros {
			k := key{m.Name, m.BodyText, m.Pos}
			if !l.own[m.Pos.File] && !m.FunctionLike {
				k.pos = source.Pos{}
			}
			first := kept[k]
			if first == nil {
				kept[k], l.program.Macros = m, append(l.program.Macros, m)
				continue
			}
			l.survivor[m] = first
			first.Mentions = append(first.Mentions, m.Mentions...)
			first.Local, first.InFunction = first.Local || m.Local, first.InFunction || m.InFunction
			if first.Probe == nil && (m.Probe != nil || first.ProbeNote == "") {
				first.Probe, first.ProbeParams, first.ProbeNote = m.Probe, m.ProbeParams, m.ProbeNote
				first.Late = m.Late
			}
			for _, use := range m.Invocations {
				use.Macro = first
			}
		}
	}
	for _, m := range l.program.Macros {
		if m.Probe != nil {
			ir.Walk(m.Probe, l.redirectInvocation)
		}
	}
}

// redirectInvocation is for the marks in a probe, whose invocations no macro lists.
func (l *linker) redirectInvocation(n ir.Node) bool {
	for use := invocationOf(n); use != nil; use = use.Parent {
		use.Macro = l.survivorOf(use.Macro).(*ir.Macro)
	}
	return true
}

// invocationOf gives the invocation that n is a mark of, or nil.
func invocationOf(n ir.Node) *ir.Invocation {
	switch x := n.(type) {
	case *ir.MacroUse:
		return x.Use
	case *ir.MacroArg:
		return x.Use
	case *ir.MacroStmt:
		return x.Use
	}
	return nil
}

// gatherLoose keeps the loose expressions of all units, but for the copies that merging left unused.
func (l *linker) gatherLoose() {
	earlier := map[source.Pos][]ir.Expr{}
	for _, unit := range l.units {
		var kept []ir.Expr
		keep := func(e *ir.Expr, used bool) bool {
			l.redirect(*e, false)
			if !used && slices.ContainsFunc(earlier[(*e).Position()],
				func(other ir.Expr) bool { return ir.Equal(*e, other) }) {
				return false
			}
			l.redirect(*e, true)
			*e = reconciler.Rewrite(*e)
			kept = append(kept, *e)
			return true
		}
		for _, array := range unit.Bounds {
			if used := l.usedBounds[array]; keep(&array.LenExpr, used) {
				l.redirectType(array)
				l.program.Bounds = append(l.program.Bounds, array)
			}
		}
		for _, e := range unit.Dropped {
			if keep(&e, false) {
				l.program.Dropped = append(l.program.Dropped, e)
			}
		}
		for _, e := range kept {
			earlier[e.Position()] = append(earlier[e.Position()], e)
		}
	}
}

// gatherInvocations gives each macro the invocations of all units, but for those in copies that were merged away.
func (l *linker) gatherInvocations() {
	type key struct {
		macro     *ir.Macro
		pos, site source.Pos
		alignment ir.Alignment
		context   ir.Context
	}
	type sighting struct {
		unit *ir.Unit
		use  *ir.Invocation
	}
	first := map[key]sighting{}
	for _, unit := range l.units {
		for _, m := range unit.Macros {
			uses := m.Invocations
			m.Invocations = nil
			for _, use := range uses {
				use.Type = l.redirectType(use.Type)
				for i := range use.Args {
					use.Args[i].Type = l.redirectType(use.Args[i].Type)
				}
				if use.Site.File == unit.Main && l.usedInvocations[use] { // by far the most; no need to file them
					use.Macro.Invocations = append(use.Macro.Invocations, use)
					continue
				}
				k := key{use.Macro, use.Pos, use.Site, use.Alignment, use.Context}
				seen, repeated := first[k]
				if !repeated {
					first[k] = sighting{unit, use}
				}
				isCopy := repeated && seen.unit != unit && (use.Type == nil || ir.Identical(use.Type, seen.use.Type))
				if l.usedInvocations[use] || !isCopy {
					use.Macro.Invocations = append(use.Macro.Invocations, use)
				}
			}
		}
	}
}
