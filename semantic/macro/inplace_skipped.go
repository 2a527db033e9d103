package macro

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/support/source"
)

// noteUnseenUses records where code that is not compiled names m: a skipped branch, a header that only such a branch
// includes, or an argument that a macro drops, as a disabled assertion does.
func (j *judge) noteUnseenUses(m *ir.Macro) {
	for _, mention := range m.Mentions {
		if mention.Kind == ir.Discarded || mention.Branch.File != nil && !j.Compiles(mention.Branch, m.Pos) {
			j.noteSkipped(m, mention.Pos)
		}
	}
	if at := j.InUnreadHeader(m.Name); at.File != nil {
		j.noteSkipped(m, at)
	}
}

// noteSkipped records that code which is not compiled reaches m, and so the macros of its body.
func (j *judge) noteSkipped(m *ir.Macro, at source.Pos) {
	if _, known := j.skipped[m]; known {
		return
	}
	j.skipped[m] = at
	for _, word := range m.Body {
		for _, inner := range j.named[word] {
			if !slices.Contains(m.Params, word) {
				j.noteSkipped(inner, at)
			}
		}
	}
}

// allUsesSeen holds when all code that uses the macro is compiled. The exception is an int that is one operand
// wherever it stands: in plain code, nothing can tell it from its enumerator.
func (d *definition) allUsesSeen() *Refusal {
	m := d.macro
	at, skipped := d.skipped[m]
	if !skipped || d.rule == Enumerator && !m.Local && !d.Delicate(m.Name) && d.isOneOperand(m) &&
		d.everywhere(oneType(ir.Int)) == nil {
		return nil
	}
	return refuse("all uses seen", "code that this configuration skips or drops uses it").at(at)
}

// isOneOperand tells whether the body of m expands to one token, or to a formula in parentheses.
func (j *judge) isOneOperand(m *ir.Macro) bool {
	depth := 0
	for i, word := range m.Body {
		switch word {
		case "(":
			depth++
		case ")":
			depth--
		}
		if depth == 0 && i < len(m.Body)-1 && (i > 0 || word != "-") {
			return false
		}
	}
	isFormula := func(inner *ir.Macro) bool { return !j.isOneOperand(inner) }
	return len(m.Body) > 2 || !slices.ContainsFunc(j.inner[m], isFormula)
}
