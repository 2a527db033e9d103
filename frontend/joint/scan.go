package joint

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"xlate/support/logic"
)

func setOf(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

// words are the keywords that can start a declaration.
var words = struct{ types, others, tags, typesOfOperands, takeOperands map[string]bool }{
	types: setOf(`void char short int long float double unsigned signed __signed __signed__ _Bool __int128 __int128__
		__int128_t __uint128_t _Complex __complex __complex__ _Float16 _Float32 _Float64 _Float32x _Float64x __float80
		_Float128 __float128`),
	others: setOf(`const __const __const__ volatile __volatile __volatile__ restrict __restrict __restrict__ typedef
		extern static auto register constexpr _Thread_local thread_local __thread inline __inline __inline__ _Noreturn
		__extension__ __auto_type __label__`),
	tags:            setOf("struct union enum"),
	typesOfOperands: setOf("typeof __typeof __typeof__ typeof_unqual __typeof_unqual__ _BitInt _Atomic"),
	takeOperands: setOf(`typeof __typeof __typeof__ typeof_unqual __typeof_unqual__ _BitInt _Atomic __attribute__
		__attribute _Alignas alignas _Static_assert static_assert asm __asm __asm__`),
}

func isIdentifier(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return text != "" && (first == '_' || first == '$' || first >= utf8.RuneSelf || unicode.IsLetter(first)) &&
		!strings.ContainsAny(text, `"'`)
}

func isName(text string) bool {
	return isIdentifier(text) && !words.types[text] && !words.others[text] && !words.tags[text] &&
		!words.takeOperands[text]
}

func (p *Program) isTypeName(word string) bool {
	plain, _ := logic.Untagged(word)
	return p.typedefs[plain] || word == "bool"
}

// startsDeclaration may take a variable that hides a type for one, which does no harm.
func (p *Program) startsDeclaration(word string) bool {
	return isIdentifier(word) && (!isName(word) || p.isTypeName(word))
}

// declaration is what one declares, at a glance.
type declaration struct {
	items []item
	when  logic.Set
	// names holds the declarators and the enumerators, and tags the types that it defines.
	declarators, names, tags []item
	isStatic, hasAttribute   bool
	system                   string // the text of one in a system header

	// Of a local:
	value           int  // the index of the first "=", or 0
	isSelfContained bool // only its name leads to it, unless the code takes its address
	isMovable       bool // reaching it does nothing that can be seen
	isAssignable    bool // it is one variable, which could as well get its first value from an assignment
}

// scanner goes through the tokens of a declaration.
type scanner struct {
	declaration
	tokens []int // indexes of items
	at     int
}

func (s *scanner) word(i int) string {
	if i >= len(s.tokens) {
		return ""
	}
	return s.items[s.tokens[i]].text
}

// over gives the token after one, or after the brackets that it opens.
func (s *scanner) over(i int) int {
	for depth := nesting(s.word(i)); depth > 0 && i < len(s.tokens); depth += nesting(s.word(i)) {
		i++
	}
	return i + 1
}

// afterOperands passes attributes and the like.
func (s *scanner) afterOperands(i int) int {
	for words.takeOperands[s.word(i)] && s.word(i+1) == "(" {
		i = s.over(i + 1)
	}
	return i
}

func (r *reader) scan(items []item) declaration {
	s := &scanner{declaration: declaration{items: items, when: r.when}}
	for i, it := range items {
		if it.text != "" {
			s.tokens, s.hasAttribute = append(s.tokens, i), s.hasAttribute || words.takeOperands[it.text]
		}
	}
	specifiers := s.specifiers(r.Program)
	s.isStatic = specifiers["static"]
	s.scanDeclarators()
	if specifiers["typedef"] {
		for _, name := range s.declarators {
			r.typedefs[r.text(name.at)] = true
		}
	}
	s.names = slices.Clip(s.declarators)
	s.scanTypes()
	if r.inside.function != "" {
		s.judge(specifiers, r.unit)
	}
	return s.declaration
}

// specifiers passes them, and gives their words.
func (s *scanner) specifiers(p *Program) map[string]bool {
	found := map[string]bool{}
	for typed := false; ; s.at++ {
		switch word := s.word(s.at); {
		case words.takeOperands[word] && s.word(s.at+1) == "(":
			typed, s.at = typed || words.typesOfOperands[word], s.over(s.at+1)-1
			found[word] = true
		case words.tags[word]:
			end := s.afterOperands(s.at + 1)
			if isName(s.word(end)) {
				end++
			}
			if s.word(end) == "{" {
				end = s.over(end)
			}
			typed, s.at, found[word] = true, end-1, true
		case isIdentifier(word) && !isName(word) || !typed && p.isTypeName(word):
			typed, found[word] = typed || words.types[word] || isName(word), true
		default:
			return found
		}
	}
}

func (s *scanner) scanDeclarators() {
	for i, named, depth := s.at, false, 0; i < len(s.tokens) && s.word(i) != ";"; {
		switch word := s.word(i); {
		case words.takeOperands[word]:
			i++
		case !named && word == "(":
			depth, i = depth+1, i+1
			continue
		case !named && isName(word):
			s.declarators, named = append(s.declarators, s.items[s.tokens[i]]), true
		case word == ":":
			named = true
		case word == ")":
			depth--
		case word == "=" && s.value == 0:
			s.value = s.tokens[i]
		case word == "," && depth == 0:
			named = false
		}
		i = s.over(i)
	}
}

// scanTypes finds the tags and enumerators that are defined, at any depth.
func (s *scanner) scanTypes() {
	for i := range s.tokens {
		if !words.tags[s.word(i)] {
			continue
		}
		brace := s.afterOperands(i + 1)
		if isName(s.word(brace)) && s.word(brace+1) == "{" {
			s.tags, brace = append(s.tags, s.items[s.tokens[brace]]), brace+1
		}
		if s.word(i) != "enum" || s.word(brace) != "{" {
			continue
		}
		for k, end := brace+1, s.over(brace)-1; k < end; k = s.over(k) {
			if k == brace+1 || s.word(k-1) == "," {
				s.names = append(s.names, s.items[s.tokens[k]])
			}
		}
	}
}

// judge finds what may be done with a local.
func (s *scanner) judge(specifiers map[string]bool, u *unit) {
	isBasic, isOrdinary := true, len(s.declarators) > 0 && len(s.names)+len(s.tags) == len(s.declarators)
	for word := range specifiers {
		isBasic = isBasic && (words.types[word] || words.others[word])
		isOrdinary = isOrdinary && !words.takeOperands[word] &&
			!slices.Contains([]string{"typedef", "extern", "auto", "__auto_type", "__label__", "constexpr"}, word)
	}
	var head, value []string
	for i := s.at; i < len(s.tokens); i++ {
		if s.value > 0 && s.tokens[i] >= s.value {
			value = append(value, s.word(i))
		} else {
			head = append(head, s.word(i))
		}
	}
	all := slices.Concat(head, value)
	mentions := len(slices.DeleteFunc(slices.Clone(all), func(word string) bool { return !isName(word) }))
	isScalar := !slices.Contains(head, "[") && !slices.Contains(head, "(") && !slices.Contains(all, "{")
	isPointer, isOne := slices.Contains(head, "*"), len(s.declarators) == 1
	isOrdinary = isOrdinary && !slices.ContainsFunc(all, func(word string) bool { return words.takeOperands[word] })
	s.isSelfContained = specifiers["typedef"] || specifiers["extern"] || len(s.declarators) == 0 || s.isStatic ||
		isOrdinary && isScalar && (isBasic && !slices.Contains(all, "[") || isPointer && isOne)
	s.isMovable = isOrdinary && (s.isStatic || mentions == len(s.declarators) && !slices.Contains(head, "("))
	if !isOrdinary || !isScalar || !isOne || s.isStatic || s.value == 0 {
		return
	}
	isConstant := !isPointer && specifiers["const"] ||
		len(head) > 1 && !isName(head[len(head)-2]) && head[len(head)-2] != "*"
	name, sign := s.items[s.value-1], s.items[s.value]
	s.isAssignable = !isConstant && name.at == s.declarators[0].at && !u.elements[sign.at].inside
}
