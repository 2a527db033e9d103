package c

import (
	"slices"
	"strings"

	"xlate/semantic/ir"
)

// A macro that is no whole expression or statement, such as `#define KB *1024`, or that pastes or quotes, leaves no
// mark in the tree. Its body is looked for in the printed text instead, token for token, with any balanced run of
// tokens for a parameter. The preprocessor turns the invocation back into just those tokens.

func nesting(text string) int {
	switch text {
	case "(", "[", "{":
		return 1
	case ")", "]", "}":
		return -1
	}
	return 0
}

// piece is one element of a macro's body.
type piece struct {
	text, suffix string // the token; or, round a pasted parameter, what is pasted to it
	param        int    // -1 for a plain token
	pasted       bool
	quoted       bool
	enclosed     bool // a parameter with its parentheses, which a plain operand can do without
}

func (p piece) isFree() bool { return p.param >= 0 && !p.pasted && !p.quoted }

// piecesOf reads the body of m, and tells whether it could.
func piecesOf(m *ir.Macro) (pieces []piece, ok bool) {
	body := m.Body
	param := func(text string) int {
		return slices.IndexFunc(m.Params, func(name string) bool {
			return name == text || name == "..." && text == "__VA_ARGS__"
		})
	}
	for len(body) > 0 {
		next, length := piece{text: body[0], param: param(body[0])}, 1
		if body[0] == "#" && len(body) > 1 && param(body[1]) >= 0 {
			next, length = piece{param: param(body[1]), quoted: true}, 2
		} else if len(body) > 2 && body[1] == "##" {
			next, length = pastedPiece(body, param)
		}
		if m.Variadic && len(body) > 2 && body[0] == "," && body[1] == "##" && param(body[2]) == len(m.Params)-1 {
			next, length = piece{text: ",", param: -1}, 2 // the comma stays where there are arguments
		}
		if length == 0 {
			return nil, false
		}
		pieces, body = append(pieces, next), body[length:]
	}
	return pieces, true
}

// patternOf gives the body of m as a pattern, or nil if it cannot be told where a match starts and ends.
func patternOf(m *ir.Macro) []piece {
	pattern, ok := piecesOf(m)
	depth := 0
	for _, next := range pattern {
		depth += nesting(next.text)
		if depth < 0 || depth == 0 && next.text == "," || next.text == m.Name && next.param < 0 {
			return nil
		}
	}
	if !ok || depth != 0 || len(pattern) == 0 || pattern[0].isFree() || pattern[len(pattern)-1].isFree() {
		return nil
	}
	for i := range m.Params {
		if !slices.ContainsFunc(pattern, func(p piece) bool { return p.param == i }) {
			return nil
		}
	}
	return pattern
}

// pastedPiece reads `a ## b ## c` with exactly one parameter among words, and gives its length, or else 0.
func pastedPiece(body []string, param func(string) int) (p piece, length int) {
	p = piece{param: -1, pasted: true}
	for ; ; length += 2 {
		switch operand := body[length]; {
		case !isIdentifier(operand), param(operand) >= 0 && p.param >= 0:
			return p, 0
		case param(operand) >= 0:
			p.param = param(operand)
		case p.param < 0:
			p.text += operand
		default:
			p.suffix += operand
		}
		if length+2 >= len(body) || body[length+1] != "##" {
			break
		}
	}
	if p.param < 0 || p.text+p.suffix == "" {
		return p, 0
	}
	return p, length + 1
}

// matcher looks for one macro's body in one text.
type matcher struct {
	macro   *ir.Macro
	pattern []piece
	source  string
	tokens  []token
	// isMacro tells the names that the preprocessor would replace, or that are parameters in the text.
	isMacro func(name string) bool
	params  []string // of the #define whose body the text is
	args    []string
}

// maxArgument bounds the tokens of one argument.
const maxArgument = 400

// match gives the index behind the match that starts at the token i, or 0.
func (m *matcher) match(i int) int {
	m.args = make([]string, len(m.macro.Params))
	for k, p := range m.pattern {
		if i >= len(m.tokens) || m.tokens[i].isBarrier() {
			return 0
		}
		text, length := m.tokens[i].text, 1
		switch {
		case p.param < 0:
			if text != p.text || slices.Contains(m.params, text) {
				return 0
			}
			i++
			continue
		case p.enclosed && text == "(":
			length = m.argumentLength(i+1, p.param, piece{text: ")", param: -1}) + 2
			text = m.joined(i+1, i+length-1)
		case p.enclosed:
			length = m.operandLength(i, m.pattern[k+1])
			text = m.joined(i, i+length)
		case p.isFree():
			length = m.argumentLength(i, p.param, m.pattern[k+1])
			text = m.joined(i, i+length)
		default:
			text = m.operand(p, text)
		}
		if text == "" || m.args[p.param] != "" && m.args[p.param] != text {
			return 0
		}
		m.args[p.param] = text
		i += length
	}
	return i
}

// operand gives the word that # or ## would make text of, or nothing.
func (m *matcher) operand(p piece, text string) string {
	prefix, suffix := p.text, p.suffix
	if p.quoted {
		prefix, suffix = `"`, `"`
	}
	inner, hasPrefix := strings.CutPrefix(text, prefix)
	inner, hasSuffix := strings.CutSuffix(inner, suffix)
	if !hasPrefix || !hasSuffix || !isIdentifier(inner) || m.isMacro(inner) || slices.Contains(m.params, text) {
		return ""
	}
	return inner
}

// argumentLength counts the balanced tokens from i up to the one that the pattern wants next, or gives 0.
func (m *matcher) argumentLength(i, param int, next piece) int {
	takesCommas := m.macro.Variadic && param == len(m.macro.Params)-1
	depth, parentheses := 0, 0
	for length, t := range m.tokens[i:min(i+maxArgument, len(m.tokens))] {
		if depth == 0 && length > 0 && next.param < 0 && t.text == next.text {
			return length
		}
		depth += nesting(t.text)
		if t.text == "(" || t.text == ")" {
			parentheses += nesting(t.text)
		}
		if depth < 0 || t.isBarrier() || t.text == ";" || t.text == "," && parentheses == 0 && !takesCommas {
			break
		}
	}
	return 0
}

// operandLength counts the tokens from i that are a number, or a name with its members, up to the next piece; or 0.
func (m *matcher) operandLength(i int, next piece) int {
	for end := i + 1; end < len(m.tokens) && isIdentifier(m.tokens[end-1].text); end += 2 {
		text := m.tokens[end].text
		isLast := end+2 >= len(m.tokens) || m.tokens[end+2].text != text
		if text != "." && text != "->" || text == next.text && isLast {
			return end - i
		}
	}
	return 0
}

// maxGroups bounds the parentheses of a loop's head that the printer may have dropped.
const maxGroups = 4

// headForms gives the patterns for a macro that is the head of a loop, with and without each pair of parentheses that
// only groups. For any other it gives just its own.
func headForms(pattern []piece) [][]piece {
	isJoined := slices.ContainsFunc(pattern, func(p piece) bool { return p.pasted || p.quoted })
	if isJoined || pattern[0].text != "for" && pattern[0].text != "while" || pattern[len(pattern)-1].text != ")" {
		return [][]piece{pattern}
	}
	var whole []piece
	var open []int
	var groups [][2]int
	for _, p := range pattern {
		last := len(whole)
		whole = append(whole, p)
		switch p.text {
		case "(":
			open = append(open, last)
		case ")":
			start := open[len(open)-1]
			open = open[:len(open)-1]
			switch before := whole[start-1]; {
			case before.param >= 0 || isIdentifier(before.text) || before.text == ")":
			case last == start+2 && whole[start+1].isFree():
				whole[start+1].enclosed = true
				whole = append(whole[:start], whole[start+1])
			case len(groups) < maxGroups:
				groups = append(groups, [2]int{start, last})
			}
		}
	}
	forms := make([][]piece, 1<<len(groups))
	for dropped := range forms {
		for i, p := range whole {
			group := slices.IndexFunc(groups, func(g [2]int) bool { return g[0] == i || g[1] == i })
			if group < 0 || dropped>>group&1 == 0 {
				forms[dropped] = append(forms[dropped], p)
			}
		}
	}
	return forms
}

// joined gives the text of some tokens on one line.
func (m *matcher) joined(from, to int) string {
	var text strings.Builder
	for i := from; i < to; i++ {
		t := m.tokens[i]
		if i > from {
			gap := m.source[m.tokens[i-1].end:t.start]
			broken := strings.Contains(gap, "\n") && (nesting(m.tokens[i-1].text) > 0 || nesting(t.text) < 0)
			if gap != "" && !broken {
				text.WriteByte(' ')
			}
		}
		text.WriteString(t.text)
	}
	return text.String()
}
