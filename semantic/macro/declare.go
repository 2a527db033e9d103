package macro

import (
	"cmp"
	"slices"
	"strings"

	"xlate/semantic/ir"
)

// verdicts sums up what became of each own macro.
func (f *folder) verdicts() []Verdict {
	aliases := map[*ir.Macro][]ir.Symbol{}
	for s := range f.program.Symbols {
		if m := s.Info().Origin; m != nil {
			aliases[m] = append(aliases[m], s)
		}
	}
	var verdicts []Verdict
	for _, m := range f.program.Macros {
		o := f.outcomeOf(m)
		o.nameVariants(f.language)
		if !m.System {
			verdicts = append(verdicts, f.verdict(m, o, aliases[m]))
		}
	}
	return verdicts
}

func (f *folder) verdict(m *ir.Macro, o *outcome, aliases []ir.Symbol) Verdict {
	v := Verdict{Macro: m, Uses: len(m.Invocations), Extended: o.extended, Symbols: aliases, Refusal: o.refusal}
	kept := o.kept
	for _, use := range m.Invocations {
		if alias, ok := use.Type.(*ir.Typedef); ok && alias.Origin == m {
			kept++
		} else if f.isRenaming(use) && !f.textual {
			kept++
		} else if v.Refusal == nil && !o.judged[use] {
			v.Refusal = firstFailure(use, f.options.selected, aligned, outsideCode)
			v.Refusal.At = use.Site
		}
	}
	for _, made := range o.variants {
		v.Symbols = append(v.Symbols, made.symbol)
	}
	switch {
	case len(o.variants) > 0:
		v.Rule = o.variants[0].rule
	case len(f.renamed[m]) > 0 && !f.textual:
		v.Rule = Renaming
	case len(aliases) > 0:
		v.Rule = Alias
	case o.marked > 0:
		v.Rule, kept = Verbatim, o.marked
	case v.Refusal == nil:
		v.Refusal = notInvoked(m)
	}
	for _, s := range v.Symbols {
		v.Signatures = append(v.Signatures, signature(s))
	}
	v.Kept = min(kept, v.Uses)
	v.Extended = slices.DeleteFunc(v.Extended, func(rule Rule) bool { return rule == v.Rule })
	return v
}

func signature(s ir.Symbol) string {
	switch x := s.(type) {
	case *ir.Const:
		return ir.Spell(ir.Qualify(x.Type, ir.QualConst), x.Name)
	case *ir.Typedef:
		return "typedef " + ir.Spell(x.Type, x.Name)
	}
	return ir.Spell(s.(*ir.Func).Type, cmp.Or(s.Info().Written, s.Info().Name))
}

// declare puts the declarations that were made into their modules, in place of the #defines.
func (f *folder) declare(verdicts []Verdict) {
	decls := map[ir.Symbol]*ir.Decl{}
	for _, m := range f.program.Modules {
		for _, d := range m.Decls {
			if d.Defines {
				decls[d.Symbol] = d
			}
		}
	}
	added := map[position][]*ir.Decl{}
	for _, v := range f.made {
		d := &ir.Decl{Pos: v.symbol.Info().Pos, Symbol: v.symbol, Defines: true}
		_, d.Comments.BlankBefore = v.symbol.(*ir.Func)
		if all := v.place.module.Decls; v.place.index < len(all) {
			d.Pos = all[v.place.index].Pos
		}
		decls[v.symbol], added[v.place] = d, append(added[v.place], d)
	}
	for _, v := range verdicts {
		if d := decls[v.Macro]; d != nil {
			f.retire(d, v, decls)
		}
	}
	for _, m := range f.program.Modules {
		all := make([]*ir.Decl, 0, len(m.Decls))
		for i, d := range m.Decls {
			if _, left := d.Symbol.(*ir.Macro); left && !f.textual {
				d.Symbol, d.Defines = nil, false
			}
			if d.Symbol != nil || d.Include != nil || len(d.Comments.Before) > 0 {
				all = append(all, d)
			}
			all = append(all, added[position{m, i}]...)
		}
		m.Decls = slices.Concat(all, added[position{m, len(m.Decls)}])
	}
}

// retire hands the comments of a #define to the first declaration that replaces it. When there is none, the
// #define stays, as itself where the target has them and else as a comment.
func (f *folder) retire(d *ir.Decl, v Verdict, decls map[ir.Symbol]*ir.Decl) {
	comments := d.Comments
	if len(v.Symbols) == 0 && f.textual {
		return
	}
	if len(v.Symbols) == 0 {
		*d = ir.Decl{Pos: d.Pos, Comments: ir.Comments{BlankBefore: comments.BlankBefore}}
		d.Comments.Before = slices.Concat(comments.Before, f.epitaph(v), comments.After)
		return
	}
	heir := &decls[v.Symbols[0]].Comments
	heir.Before, heir.After = append(comments.Before, heir.Before...), append(comments.After, heir.After...)
	heir.BlankBefore = heir.BlankBefore || comments.BlankBefore
	d.Comments = (ir.Comments{})
	if v.Rule != Alias || f.outcomeOf(v.Macro).marked == 0 {
		d.Symbol, d.Defines = nil, false
	}
}

// epitaph gives the C text of a macro that no declaration stands for, and the reason.
func (f *folder) epitaph(v Verdict) []ir.Comment {
	m, bindings := v.Macro, f.program.Kind == ir.Bindings
	if !bindings && (f.options.NoComments || len(m.Body) == 0) {
		return nil
	}
	text := "#define " + m.Name
	if m.FunctionLike {
		params := strings.Join(m.Params, ", ")
		if m.Variadic {
			params = strings.TrimSuffix(params, "__VA_ARGS__") + "..."
		}
		text += "(" + params + ")"
	}
	if len(text)+len(m.BodyText) > longDefinition && slices.Contains(m.Body, ";") {
		text += bodyIndent + strings.Join(statementsOf(m), bodyIndent)
	} else {
		text = strings.TrimSpace(text + " " + m.BodyText)
	}
	switch {
	case len(m.Body) == 0:
	case v.Rule == Renaming:
		text += "\nWhat it names is called " + m.Name + " here."
	case bindings:
		text += "\nNot translated: " + v.Refusal.Reason + "."
	case slices.ContainsFunc(m.Invocations, isMarked):
		text += "\nNo function can stand for it: " + v.Refusal.Reason + "."
	case v.Uses > 0:
		text += "\nExpanded where it is used: " + v.Refusal.Reason + "."
	}
	return []ir.Comment{ir.NewComment(text)}
}

// A definition longer than longDefinition is quoted with a line for each statement.
const longDefinition, bodyIndent = 100, "\n  "

// statementsOf cuts the body of m after each semicolon outside parentheses.
func statementsOf(m *ir.Macro) (parts []string) {
	start, end, depth := 0, 0, 0
	for _, token := range m.Body[:len(m.Body)-1] {
		at := strings.Index(m.BodyText[end:], token)
		if at < 0 {
			break
		}
		end += at + len(token)
		switch {
		case token == "(":
			depth++
		case token == ")":
			depth--
		case token == ";" && depth == 0:
			parts, start = append(parts, strings.TrimSpace(m.BodyText[start:end])), end
		}
	}
	return append(parts, strings.TrimSpace(m.BodyText[start:]))
}

// signpost gives the comment that names an expanded invocation above its statements.
func (f *folder) signpost(x *ir.MacroStmt, list []ir.Stmt) []ir.Stmt {
	if f.depth > 0 || f.options.NoComments || f.options.Rules == None || x.Use.Macro.System || len(ir.Code(list)) == 0 {
		return nil
	}
	return []ir.Stmt{&ir.Note{StmtInfo: x.StmtInfo, Comments: []ir.Comment{ir.NewComment(x.Use.Macro.Name + ":")}}}
}

// commentsIn gives the comments that stood among the arguments of an invocation.
func commentsIn(n ir.Node) (notes []ir.Stmt) {
	ir.Walk(n, func(n ir.Node) bool {
		if note, ok := n.(*ir.Note); ok && len(note.Comments) > 0 {
			notes = append(notes, &ir.Note{StmtInfo: note.StmtInfo, Comments: note.Comments})
		}
		return true
	})
	return notes
}
