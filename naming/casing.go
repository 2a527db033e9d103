package naming

import (
	"strings"
	"unicode"

	"xlate/semantic/ir"
)

// Case respells a name, word by word.
type Case func(name string) string

// Casing says how a language's programmers spell each kind of name. A nil Case keeps C's spelling.
type Casing struct {
	Types, Constants, Statics Case
	Others                    Case // functions, parameters, locals, members and labels
}

// Apply gives name as this kind of symbol should be spelled. What the system declares keeps its well-known name.
func (c Casing) Apply(s ir.Symbol, name string) string {
	chosen := c.Others
	switch x := s.(type) {
	case ir.Type:
		chosen = c.Types
	case *ir.Const:
		chosen = c.Constants
	case *ir.Var:
		if ir.IsStatic(x) {
			chosen = c.Statics
		}
	case *ir.Field:
		s = x.Record
	}
	if chosen == nil || s.Info().System || len(words(name)) == 0 {
		return name
	}
	return chosen(name)
}

// Snake gives "read_utf8_name". It keeps underscores at the start, which mark a name as internal or unused.
func Snake(name string) string {
	return leading(name) + strings.ToLower(strings.Join(words(name), "_"))
}

// UpperSnake gives "READ_UTF8_NAME".
func UpperSnake(name string) string { return strings.ToUpper(Snake(name)) }

// Camel gives "ReadUtf8Name".
func Camel(name string) string {
	text := ""
	for _, word := range words(name) {
		if text != "" && isDigit(text[len(text)-1]) && isDigit(word[0]) {
			text += "_" // v1_2 is not v12
		}
		text += capitalised(word)
	}
	return text
}

// Mixed gives "Read_Utf8_Name".
func Mixed(name string) string {
	parts := words(name)
	for i, word := range parts {
		parts[i] = capitalised(word)
	}
	return strings.Join(parts, "_")
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func capitalised(word string) string { return strings.ToUpper(word[:1]) + strings.ToLower(word[1:]) }

func leading(name string) string { return name[:len(name)-len(strings.TrimLeft(name, "_"))] }

// words splits a name at underscores and where a capital starts a word: "cJSON_AddItem" is c, JSON, Add, Item.
func words(name string) (all []string) {
	if name == "" {
		return nil
	}
	for _, part := range strings.FieldsFunc(Identifier(name), func(r rune) bool { return r == '_' }) {
		start := 0
		for i := 1; i < len(part); i++ {
			lowerNext := i+1 < len(part) && unicode.IsLower(rune(part[i+1]))
			if unicode.IsUpper(rune(part[i])) && (unicode.IsLower(rune(part[i-1])) || lowerNext) {
				all, start = append(all, part[start:i]), i
			}
		}
		all = append(all, part[start:])
	}
	return all
}
