package cpp

import (
	"slices"
	"strings"
)

// substitute appends the body tokens from..to, with the arguments put in and # and ## applied.
func (p *preprocessor) substitute(out []Token, call *invocation, from, to int) []Token {
	m := call.macro
	left := len(out) // where the operand before a ## starts
	for i := from; i < to; i++ {
		if m.roles[i] == pasteOperator {
			continue
		}
		pasted := i > from && m.roles[i-1] == pasteOperator
		if pasted && call.isCommaElision(i, to) {
			out = p.appendAfterComma(out, call, i)
			continue
		}
		start := len(out)
		out, i = p.appendOperand(out, call, i, pasted || i+1 < to && m.roles[i+1] == pasteOperator)
		if pasted {
			out = p.paste(out, left, start)
		} else {
			left = start
		}
	}
	return out
}

// appendOperand appends what the body holds at index i, and gives the last index that it used.
func (p *preprocessor) appendOperand(out []Token, call *invocation, i int, unexpanded bool) ([]Token, int) {
	m := call.macro
	start := len(out)
	switch m.roles[i] {
	case plainToken:
		return append(out, m.Body[i]), i
	case quoteOperator:
		out, end := p.appendOperand(out, call, i+1, true)
		return p.stringify(out, start, m.Body[i]), end
	case optionalGroup:
		end := m.groupEnd(i)
		call.torn = true
		if firstToken(p.expandArgument(&call.args[len(m.Params)-1])) >= 0 {
			out = p.substitute(out, call, i+2, end)
			setSpacing(out[start:], m.Body[i].Flags)
		}
		return out, end
	}
	return p.appendArgument(out, call, i, unexpanded), i
}

func (p *preprocessor) appendArgument(out []Token, call *invocation, i int, unexpanded bool) []Token {
	param, spacing := int32(call.macro.roles[i]), call.macro.Body[i].Flags&SpaceBefore
	arg := &call.args[param]
	arg.used = true
	tokens := arg.raw
	if !unexpanded {
		tokens = p.expandArgument(arg)
	}
	own := span{invocation: call.span, param: param}
	if !unexpanded && p.isOneArgument(tokens) {
		// An argument that is handed down a chain of macros would otherwise gain two marks at each.
		own.inner, own.innerPos, tokens = tokens[0].Region+1, tokens[0].Pos, tokens[1:len(tokens)-1]
	}
	p.chargeExpansion(len(tokens) + 2)
	mark := Token{Kind: openMark, Region: p.newSpan(own), Pos: arg.pos, Flags: spacing}
	out = append(append(out, mark), tokens...)
	setSpacing(out[len(out)-len(tokens):], spacing)
	mark.Kind, mark.Flags = closeMark, 0
	return append(out, mark)
}

// isOneArgument tells whether tokens are a whole argument of an outer macro, with no other marks.
func (p *preprocessor) isOneArgument(tokens []Token) bool {
	last := len(tokens) - 1
	return last > 1 && tokens[0].Kind == openMark && p.spans[tokens[0].Region].macro == nil &&
		(tokens[0].Flags|tokens[last].Flags)&torn == 0 && tokens[last].Kind == closeMark &&
		!slices.ContainsFunc(tokens[1:last], func(t Token) bool { return t.isMark() })
}

// isCommaElision tells whether the body has GNU's ", ## __VA_ARGS__" ending at index i.
func (call *invocation) isCommaElision(i, to int) bool {
	m := call.macro
	return m.Variadic && int(m.roles[i]) == len(m.Params)-1 && m.Body[i-2].is(",") &&
		(i < 3 || m.roles[i-3] != pasteOperator) && (i+1 == to || m.roles[i+1] != pasteOperator)
}

func (p *preprocessor) appendAfterComma(out []Token, call *invocation, i int) []Token {
	if call.omitted {
		return out[:len(out)-1]
	}
	start := len(out)
	out = p.appendArgument(out, call, i, true)
	// Here gcc keeps the argument's own spacing.
	raw := call.args[len(call.macro.Params)-1].raw
	out[start].Flags = 0
	copy(out[start+1:], raw)
	return out
}

func tear(marks []Token) {
	for i := range marks {
		if marks[i].isMark() {
			marks[i].Flags = marks[i].Flags&^alias | torn
		}
	}
}

// paste joins the last token of out[left:right] with the first of out[right:].
func (p *preprocessor) paste(out []Token, left, right int) []Token {
	a := right - 1
	for a >= left && out[a].isMark() {
		a--
	}
	b := len(out)
	if first := firstToken(out[right:]); first >= 0 {
		b = right + first
	}
	touched := out[max(a, left):min(b+1, len(out))]
	p.mentionAll(touched, Pasted)
	tear(touched)
	if a < left && b < len(out) {
		for i := right; i <= b; i++ {
			out[i].Flags &^= SpaceBefore
		}
	}
	if a < left || b == len(out) {
		return out
	}
	joined := out[a].spelled() + out[b].spelled()
	p.chargeText(len(joined))
	kind, text, length := scanToken(joined, p.dialect)
	if length != len(joined) {
		p.errorf(out[a].Pos, "pasting '%s' and '%s' does not give a token", out[a].Text, out[b].Text)
		return out
	}
	out[a].Kind, out[a].Text, out[a].Flags = kind, text, out[a].Flags&layout|Synthetic
	if kind == Punct && length != len(text) {
		out[a].Flags |= digraph
	}
	p.mentionAll(out[a:a+1], Pasted)
	for i := a + 1; i < b; i++ {
		out[i].Flags &^= SpaceBefore
	}
	return slices.Delete(out, b, b+1)
}

// stringify replaces the tokens of out[start:] by one literal. Their marks stay, torn.
func (p *preprocessor) stringify(out []Token, start int, hash Token) []Token {
	operand := out[start:]
	p.mentionAll(operand, Quoted)
	var text strings.Builder
	text.WriteByte('"')
	space := false
	for i := range operand {
		t := &operand[i]
		space = space || t.Flags&SpaceBefore != 0
		if t.isMark() {
			continue
		}
		if space && text.Len() > 1 {
			text.WriteByte(' ')
		}
		space = false
		if t.Kind == String || t.Kind == Char {
			text.WriteString(escaper.Replace(t.Text))
		} else {
			text.WriteString(t.spelled())
		}
		p.chargeText(len(t.Text))
	}
	text.WriteByte('"')
	literal := Token{Text: text.String(), Pos: hash.Pos, Kind: String, Flags: hash.Flags&SpaceBefore | Synthetic}
	if kind, _, length := scanToken(literal.Text, 0); kind != String || length != len(literal.Text) {
		p.errorf(hash.Pos, "'#' does not give a valid string literal here")
	}
	marks := slices.DeleteFunc(operand, func(t Token) bool { return !t.isMark() })
	tear(marks)
	for i := range marks {
		marks[i].Flags &^= layout
	}
	return slices.Insert(out[:start+len(marks)], start+min(1, len(marks)), literal)
}

func (p *preprocessor) chargeText(bytes int) {
	p.madeText += bytes
	if p.madeText > maxMadeText {
		p.fatalf(p.outermost.Pos, "'#' and '##' make more than %d MB of text", maxMadeText>>20)
	}
}
