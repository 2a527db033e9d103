package tidy

import (
	"slices"
	"strings"
)

// token is a word, a literal or a sign, with the comments that stand before it.
type token struct {
	start, end   int32
	line, column int32
	blank        bool // an empty line comes directly before it
	comments     []comment
}

// comment is one line that starts with "//".
type comment struct {
	text     string
	trailing bool // it follows code on its line
	blank    bool // an empty line comes directly before it
}

// signs are those of several characters, longest first. A ">" always stands alone, since it may close a generic.
var signs = strings.Fields("<<= ..= ... :: -> => == != <= && || += -= *= /= %= ^= &= |= << ..")

func isWordByte(c byte) bool {
	return c == '_' || c == '$' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// scan cuts text, which starts on that line, into tokens, for which it may take the room of spare. The last one is
// empty.
func scan(text string, line int, spare []token) []token {
	tokens := slices.Grow(spare[:0], len(text)/6)
	var next token
	lineStart, breaks := 0, 0
	for i := 0; i < len(text); {
		switch {
		case text[i] == ' ':
			i++
		case text[i] == '\n':
			i, line, lineStart, breaks = i+1, line+1, i+1, breaks+1
		case strings.HasPrefix(text[i:], "//"):
			whole, _, _ := strings.Cut(text[i:], "\n")
			next.comments = append(next.comments, comment{strings.TrimSpace(whole), breaks == 0 && i > 0, breaks > 1})
			i, breaks = i+len(whole), 0
		default:
			end := tokenEnd(text, i)
			next.start, next.end, next.line, next.column = int32(i), int32(end), int32(line), int32(i-lineStart)
			next.blank = breaks > 1
			tokens, next = append(tokens, next), token{}
			if text[end-1] == '"' {
				line += strings.Count(text[i:end], "\n")
			}
			i, breaks = end, 0
		}
	}
	next.start, next.end, next.line = int32(len(text)), int32(len(text)), int32(line)
	return append(tokens, next)
}

func tokenEnd(text string, i int) int {
	switch c := text[i]; {
	case c == '"' || c == '\'' && !isLabel(text[i:]):
		return quoteEnd(text, i)
	case c == '\'' || isWordByte(c):
		return wordEnd(text, i)
	case strings.IndexByte("(){}[],;", c) >= 0:
		return i + 1
	}
	for _, sign := range signs {
		if sign[0] == text[i] && strings.HasPrefix(text[i:], sign) {
			return i + len(sign)
		}
	}
	return i + 1
}

// isLabel tells whether text starts with a label or a lifetime.
func isLabel(text string) bool {
	return len(text) > 1 && text[0] == '\'' && isWordByte(text[1]) && !strings.HasPrefix(text[2:], "'")
}

func quoteEnd(text string, i int) int {
	for quote := text[i]; i+1 < len(text); i++ {
		switch text[i+1] {
		case '\\':
			i++
		case quote:
			return i + 2
		}
	}
	return len(text)
}

// wordEnd also takes a literal with its prefix, and a number with the comment that explains it.
func wordEnd(text string, start int) int {
	i, number := start+1, isDigit(text[start])
	at := func(k int) byte { return text[min(k, len(text)-1)] }
	decimal := number && at(i) != 'x' && (start == 0 || text[start-1] != '.' || start > 1 && text[start-2] == '.')
	for i < len(text) && (isWordByte(text[i]) ||
		decimal && isDigit(at(i+1)) && (text[i] == '.' || text[i-1] == 'e' && (text[i] == '-' || text[i] == '+'))) {
		i++
	}
	switch word := text[start:i]; {
	case (word == "b" || word == "c") && at(i) == '"', word == "b" && at(i) == '\'':
		return quoteEnd(text, i)
	case word == "r" && at(i) == '#':
		return wordEnd(text, i+1)
	case number && strings.HasPrefix(text[i:], " /* "):
		return i + strings.Index(text[i:], " */") + len(" */")
	}
	return i
}
