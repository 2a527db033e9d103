package c

import "strings"

// token is a preprocessing token of printed text, or a comment or a directive, which nothing matches.
type token struct {
	text       string
	start, end int
}

func (t token) isBarrier() bool {
	return strings.HasPrefix(t.text, "/*") || strings.HasPrefix(t.text, "//") ||
		strings.HasPrefix(strings.TrimSpace(t.text), "#")
}

func tokensOf(text string) []token {
	tokens := make([]token, 0, len(text)/4)
	for start := 0; start < len(text); {
		rest := text[start:]
		var length int
		switch {
		case (start == 0 || text[start-1] == '\n') && strings.HasPrefix(strings.TrimLeft(rest, " \t"), "#"):
			length = lineLength(rest)
		case strings.IndexByte(" \t\n\f\r", rest[0]) >= 0:
			start++
			continue
		default:
			length = tokenLength(rest)
		}
		tokens = append(tokens, token{rest[:length], start, start + length})
		start += length
	}
	return tokens
}

func lineLength(text string) int {
	line, _, _ := strings.Cut(text, "\n")
	return len(line)
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func isAlphanumeric(c byte) bool { return isDigit(c) || c == '_' || c|0x20 >= 'a' && c|0x20 <= 'z' }

func isWordByte(c byte) bool { return isAlphanumeric(c) || c == '$' || c >= 0x80 }

func tokenLength(text string) int {
	switch first := text[0]; {
	case isDigit(first) || first == '.' && len(text) > 1 && isDigit(text[1]):
		return numberLength(text)
	case isWordByte(first):
		return wordLength(text)
	case first == '"' || first == '\'':
		return max(quotedLength(text), 1)
	case strings.HasPrefix(text, "//"):
		return lineLength(text)
	case strings.HasPrefix(text, "/*") && strings.Contains(text[2:], "*/"):
		return strings.Index(text[2:], "*/") + len("/**/")
	}
	switch text[:min(3, len(text))] {
	case "...", "<<=", ">>=":
		return 3
	}
	switch text[:min(2, len(text))] {
	case "->", "++", "--", "<<", ">>", "&&", "||", "-=", "+=", "*=", "/=", "%=", "&=", "|=", "^=", "<=", ">=", "==",
		"!=":
		return 2
	}
	return 1
}

func numberLength(text string) int {
	for i := 1; i < len(text); i++ {
		c, before := text[i], text[i-1]|0x20
		isExponentSign := (c == '+' || c == '-') && (before == 'e' || before == 'p')
		if !isAlphanumeric(c) && c != '.' && !isExponentSign {
			return i
		}
	}
	return len(text)
}

// wordLength also takes the literal that the word is the prefix of.
func wordLength(text string) int {
	length := 1
	for length < len(text) && isWordByte(text[length]) {
		length++
	}
	switch text[:length] {
	case "L", "u", "U", "u8":
		return length + quotedLength(text[length:])
	}
	return length
}

// quotedLength is 0 unless text starts with a whole literal.
func quotedLength(text string) int {
	if text == "" || text[0] != '"' && text[0] != '\'' {
		return 0
	}
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case text[0]:
			return i + 1
		case '\\':
			i++
		}
	}
	return 0
}
