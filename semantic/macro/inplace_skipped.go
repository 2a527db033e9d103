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
		inside := source.Pos{File: mention.Branch.File, Off: mention.Branch.Off + 1}
		if mention.Kind == ir.Discarded ||
			inside.File != nil && !j.Compiles(mention.Branch, m.Pos) && !j.Apart(inside, m.Pos) {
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
			if !slices.Contains(m.Params, word) && !j.Apart(inner.Pos, m.Pos) {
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
	if !skipped {
		return nil
	}
	if _, tested := d.Tested(m); d.rule == Enumerator && !m.Local && !tested && !d.Spelled(m) && d.isOneOperand(m) &&
		d.everywhere(oneType(ir.Int)) == nil {
		return nil
	}
	return refuse("all uses seen", "code that this configuration skips or drops uses it").at(at)
}

// isOneOperand tells whether the body of m expands to one token, or to a formula in parentheses.
func (j *judge) isOneOperand(m *ir.Macro) bool {
	body := m.Body
	if len(body) > 1 && body[0] == "-" {
		body = body[1:]
	}
	switch {
	case isEnclosed(body):
		return true
	case len(body) == 0 || slices.Contains(m.Params, body[0]) || len(body) > 1 && !isEnclosed(body[1:]):
		return false
	}
	head := slices.DeleteFunc(slices.Clone(j.inner[m]), func(inner *ir.Macro) bool { return inner.Name != body[0] })
	return (len(body) == 1 || len(head) > 0) && !slices.ContainsFunc(head, func(inner *ir.Macro) bool {
		return inner.FunctionLike != (len(body) > 1) || !j.isOneOperand(inner)
	})
}

// isEnclosed tells whether one pair of parentheses holds all the words.
func isEnclosed(words []string) bool {
	depth := 0
	for i, word := range words {
		switch word {
		case "(":
			depth++
		case ")":
			depth--
		}
		if depth == 0 {
			return i > 0 && i == len(words)-1
		}
	}
	return false
}
