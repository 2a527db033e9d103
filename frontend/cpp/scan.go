package cpp

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

var identChars = func() (table [256]bool) {
	for c := range table {
		table[c] = c == '_' || c == '$' || isDigit(byte(c)) || c|0x20 >= 'a' && c|0x20 <= 'z'
	}
	return table
}()

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

// scanToken reads the token that text starts with, and gives its kind, its spelling and its length in text.
func scanToken(text string, d dialect) (kind Kind, spelling string, length int) {
	c := text[0]
	switch {
	case isDigit(c) || c == '.' && len(text) > 1 && isDigit(text[1]):
		length = scanNumber(text, d)
		return Number, text[:length], length
	case c == '"' || c == '\'':
		return scanLiteral(text, 0)
	case identChars[c] || c >= utf8.RuneSelf || c == '\\':
		spelling, length = scanIdent(text)
		if length == 0 {
			_, length = utf8.DecodeRuneInString(text)
			return Other, text[:length], length
		}
		if length <= 2 && length < len(text) && isLiteralPrefix(spelling, text[length], d) {
			return scanLiteral(text, length)
		}
		return Ident, spelling, length
	}
	return scanPunct(text)
}

func isLiteralPrefix(prefix string, quote byte, d dialect) bool {
	if quote != '"' && quote != '\'' {
		return false
	}
	return prefix == "L" || d&noUnicodeLiterals == 0 &&
		(prefix == "u" || prefix == "U" || prefix == "u8" && (quote == '"' || d&c23Literals != 0))
}

func scanNumber(text string, d dialect) int {
	i := 1
	for ; i < len(text); i++ {
		c, before := text[i], text[i-1]|0x20
		if c == '\'' && d&c23Literals != 0 && i+1 < len(text) && identChars[text[i+1]] {
			continue
		}
		if !identChars[c] && c != '.' && (c != '+' && c != '-' || before != 'e' && before != 'p') {
			break
		}
	}
	return i
}

// scanLiteral reads a literal whose quote is at start. As in gcc, an unclosed one takes the rest of the line.
func scanLiteral(text string, start int) (Kind, string, int) {
	quote := text[start]
	i := start + 1
	for ; i < len(text) && text[i] != '\n'; i++ {
		if text[i] == quote {
			if quote == '"' {
				return String, text[:i+1], i + 1
			}
			return Char, text[:i+1], i + 1
		}
		if text[i] == '\\' && i+1 < len(text) && text[i+1] != '\n' {
			i++
		}
	}
	return Other, text[:i], i
}

// scanIdent spells universal character names in UTF-8, so that each name has one spelling.
func scanIdent(text string) (string, int) {
	i := 0
	for i < len(text) && identChars[text[i]] {
		i++
	}
	if i == len(text) || text[i] < utf8.RuneSelf && text[i] != '\\' {
		return text[:i], i
	}
	name := []byte(text[:i])
	for i < len(text) {
		r, n := utf8.DecodeRuneInString(text[i:])
		if r == '\\' {
			r, n = universalName(text[i:])
		}
		if !isIdentRune(r) {
			break
		}
		name = utf8.AppendRune(name, r)
		i += n
	}
	return string(name), i
}

func isIdentRune(r rune) bool {
	if r < utf8.RuneSelf {
		return identChars[r]
	}
	return r != utf8.RuneError &&
		(unicode.In(r, unicode.L, unicode.M, unicode.N, unicode.Pc) || r == '·' || r >= 0x10000)
}

// universalName reads \uXXXX or \UXXXXXXXX, and gives 0 for anything else.
func universalName(text string) (rune, int) {
	length := 6
	if strings.HasPrefix(text, `\U`) {
		length = 10
	} else if !strings.HasPrefix(text, `\u`) {
		return 0, 0
	}
	if len(text) < length {
		return 0, 0
	}
	value, err := strconv.ParseUint(text[2:length], 16, 31)
	if err != nil || value < 0xa0 || !utf8.ValidRune(rune(value)) {
		return 0, 0
	}
	return rune(value), length
}

func scanPunct(text string) (Kind, string, int) {
	switch text[0] {
	case '(', ')', ',', ';', '{', '}', '[', ']', '~', '?':
		return Punct, text[:1], 1
	}
	if strings.HasPrefix(text, "%:%:") {
		return Punct, "##", 4
	}
	switch three := text[:min(3, len(text))]; three {
	case "...", "<<=", ">>=":
		return Punct, three, 3
	}
	switch two := text[:min(2, len(text))]; two {
	case "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "##",
		"*=", "/=", "%=", "+=", "-=", "&=", "^=", "|=":
		return Punct, two, 2
	case "<:", ":>", "<%", "%>", "%:":
		return Punct, digraphs[two], 2
	}
	if strings.IndexByte(".&*+-!/%<>^|:=#", text[0]) >= 0 {
		return Punct, text[:1], 1
	}
	return Other, text[:1], 1
}

var digraphs = map[string]string{"<:": "[", ":>": "]", "<%": "{", "%>": "}", "%:": "#"}

// spelled gives the token as it was written, which only # and ## can tell from its Text.
func (t *Token) spelled() string {
	if t.Kind != Punct || t.Flags&digraph == 0 {
		return t.Text
	}
	for written, meant := range digraphs {
		if meant == t.Text {
			return written
		}
	}
	return "%:%:"
}

func (t *Token) is(punct string) bool { return t.Kind == Punct && t.Text == punct }
