package macro

import (
	"slices"

	"xlate/semantic/ir"
)

// noteSkipped records that a branch which is not compiled reaches m, and so the macros of its body.
func (j *judge) noteSkipped(m *ir.Macro, mention ir.Mention) {
	if known, ok := j.skipped[m]; ok && (known.Kind == ir.InSkipped || known.Kind == mention.Kind) {
		return
	}
	j.skipped[m] = mention
	if m.FunctionLike || m.Pastes || holdsCall(m.Body) {
		mention.Kind = ir.InSkipped
	}
	for _, word := range m.Body {
		for _, inner := range j.named[word] {
			if !slices.Contains(m.Params, word) {
				j.noteSkipped(inner, mention)
			}
		}
	}
}

func holdsCall(words []string) bool {
	for i := 1; i < len(words); i++ {
		if last := words[i-1][len(words[i-1])-1]; words[i] == "(" && (last == ')' || isWordByte(last)) {
			return true
		}
	}
	return false
}

func isWordByte(b byte) bool {
	return b == '_' || b == '$' || b >= 0x80 || b >= '0' && b <= '9' || b|0x20 >= 'a' && b|0x20 <= 'z'
}

// allUsesSeen holds when no skipped branch uses the macro. The exception is an int that is one operand wherever it
// stands: in plain code, nothing can tell it from its enumerator.
func (d *definition) allUsesSeen() *Refusal {
	mention, skipped := d.skipped[d.macro]
	if !skipped || mention.Kind == ir.InSkippedCode && d.rule == Enumerator && !d.macro.Local && isPlainInt(d.macro) &&
		d.everywhere(oneType(ir.Int)) == nil {
		return nil
	}
	return refuse("all uses seen", "a branch of #if that this configuration skips uses it").at(mention.Pos)
}

// isPlainInt tells whether the body of m is a number, or a formula of numbers in parentheses, and so means the same in
// every configuration.
func isPlainInt(m *ir.Macro) bool {
	depth := 0
	for i, word := range m.Body {
		switch {
		case word == "(":
			depth++
		case word == ")":
			depth--
		case word[0] > '9' && isWordByte(word[0]):
			return false
		}
		if depth == 0 && i < len(m.Body)-1 && (i > 0 || word != "-") {
			return false
		}
	}
	return true
}
