package parse

import (
	"strings"

	"modernc.org/cc/v4"

	"xlate/frontend/cpp"
	"xlate/semantic/ir"
	"xlate/support/source"
)

const systemFlag = cpp.System

// stream is a run of tokens, with what has been learned about each. Tokens are known by their index.
type stream struct {
	unit       *cpp.Unit
	tokens     []cpp.Token
	keyword    []uint8
	partner    []int32      // of a bracket
	hidden     []bool       // cc/v4 never sees it: part of an attribute, or noise
	contexts   []ir.Context // what its surroundings demand
	attributes map[int32][]attribute
	regions    []region
	// origin gives the token behind each byte of the text that cc/v4 parsed. For an invented token it is the
	// complement of a neighbour.
	origin      []int32
	nextComment int
}

// span is the tokens from first to last, both included.
type span struct{ first, last int32 }

func newStream(unit *cpp.Unit, std string) *stream {
	count := len(unit.Tokens)
	s := &stream{
		unit: unit, tokens: unit.Tokens, keyword: make([]uint8, count), partner: make([]int32, count),
		hidden: make([]bool, count), contexts: make([]ir.Context, count), attributes: map[int32][]attribute{},
	}
	for i := range s.tokens {
		if t := &s.tokens[i]; t.Kind == cpp.Ident {
			if index := keywordIndex[t.Text]; index != 0 && reserved(t.Text, std) {
				s.keyword[i] = index
			}
		}
	}
	if cpp.IsC23(std) {
		s.inferAutos()
	}
	s.resetRegions()
	return s
}

// text gives a token's spelling, or nothing outside the stream.
func (s *stream) text(i int32) string {
	if i < 0 || int(i) >= len(s.tokens) {
		return ""
	}
	return s.tokens[i].Text
}

func (s *stream) class(i int32) class {
	if i < 0 || int(i) >= len(s.tokens) {
		return notKeyword
	}
	return keywords[s.keyword[i]].class
}

// word gives the usual spelling of a keyword, or nothing.
func (s *stream) word(i int32) string {
	if s.class(i) == notKeyword {
		return ""
	}
	return keywords[s.keyword[i]].word
}

func (s *stream) is(i int32, kind cpp.Kind) bool {
	return i >= 0 && int(i) < len(s.tokens) && s.tokens[i].Kind == kind
}

func (s *stream) isName(i int32) bool { return s.is(i, cpp.Ident) && s.keyword[i] == 0 }

func (s *stream) opens(i int32) bool { return int(i) < len(s.partner) && s.partner[i] > i }

// over gives the index after the token at i, or after the brackets that it opens.
func (s *stream) over(i int32) int32 {
	if s.opens(i) {
		return s.partner[i] + 1
	}
	return i + 1
}

// after gives the next token that cc/v4 sees.
func (s *stream) after(i int32) int32 {
	for i++; int(i) < len(s.tokens) && s.hidden[i]; {
		i++
	}
	return i
}

// pos gives the place of a token, or of the outermost invocation that made it.
func (s *stream) pos(i int32) source.Pos {
	if r := s.tokens[i].Region; r >= 0 {
		return s.unit.Regions[s.regions[r].outermost].Pos
	}
	return s.tokens[i].Pos
}

// at gives the token behind one of cc/v4's.
func (s *stream) at(t cc.Token) int32 {
	i, _ := s.locate(t)
	return i
}

func (s *stream) locate(t cc.Token) (i int32, invented bool) {
	i = s.origin[t.Position().Offset]
	if i < 0 {
		return ^i, true
	}
	return i, false
}

// start gives the first token of a node.
func (s *stream) start(n cc.Node) int32 {
	i := s.origin[n.Position().Offset]
	return max(i, ^i)
}

// brackets gives the span of the brackets that t opens.
func (s *stream) brackets(t cc.Token) span {
	open := s.at(t)
	return span{open, s.partner[open]}
}

var closers = map[string]string{"(": ")", "[": "]", "{": "}"}

// matchBrackets pairs the brackets, and refuses what would nest too deep for a recursive parser.
func (s *stream) matchBrackets() {
	type level struct{ open, run, elses int32 }
	stack := []level{{open: -1}}
	for index := range s.tokens {
		i, t, top := int32(index), &s.tokens[index], &stack[len(stack)-1]
		top.run++
		if top.run > maxRun {
			panic(s.invalid(i, "this expression is longer than %d tokens", maxRun))
		}
		if t.Kind == cpp.Ident && s.class(i) == plainKeyword {
			s.countElse(i, &top.elses)
		}
		if t.Kind != cpp.Punct || len(t.Text) != 1 {
			continue
		}
		switch t.Text[0] {
		case ';', ',':
			top.run = 0
		case '(', '[', '{':
			stack = append(stack, level{open: i})
			if len(stack) > maxBrackets+1 {
				panic(s.invalid(i, "brackets nest more than %d deep here", maxBrackets))
			}
		case ')', ']', '}':
			if top.open < 0 {
				panic(s.invalid(i, "this '%s' closes nothing", t.Text))
			}
			if want := closers[s.text(top.open)]; want != t.Text {
				failed := s.invalid(i, "expected '%s' before '%s'", want, t.Text)
				failed.Notes = append(failed.Notes, s.noteAt(top.open, "to match this '"+s.text(top.open)+"'"))
				panic(failed)
			}
			s.partner[i], s.partner[top.open] = top.open, i
			stack = stack[:len(stack)-1]
			if t.Text == "}" {
				stack[len(stack)-1].run = 0
			}
		}
	}
	if open := stack[len(stack)-1].open; open >= 0 {
		panic(s.invalid(open, "this '%s' is never closed", s.text(open)))
	}
}

func (s *stream) countElse(i int32, elses *int32) {
	switch {
	case s.word(i) == "else":
		*elses++
		if *elses > maxDepth {
			panic(s.invalid(i, "this else-if chain is longer than %d", maxDepth))
		}
	case s.word(i) == "if" && s.word(i-1) != "else":
		*elses = 0
	}
}

// demand notes what the surroundings ask of some tokens.
func (s *stream) demand(over span, context ir.Context) {
	for i := over.first; i <= over.last; i++ {
		s.contexts[i] |= context
	}
}

// class groups the keywords by what the parser does with them.
type class uint8

const (
	notKeyword class = iota
	plainKeyword
	typeKeyword
	qualifierKeyword
	storageKeyword // function specifiers too
	tagKeyword
	typeofKeyword
	attributeKeyword
	alignasKeyword
	asmKeyword
	constantKeyword
	noiseKeyword // it changes nothing that a translation keeps
)

type keyword struct {
	class class
	word  string // the one spelling by which the checker knows it
}

// keywords is indexed by the values of keywordIndex; entry 0 stands for every other token.
var keywords, keywordIndex = indexKeywords(map[class]string{
	plainKeyword: "break case continue default do else for goto if return sizeof switch while __label__ " +
		"_Static_assert=static_assert _Alignof=alignof=__alignof=__alignof__ __real__=__real __imag__=__imag",
	typeKeyword: "void char short int long float double unsigned signed=__signed=__signed__ _Bool=bool " +
		"__int128=__int128__ " +
		"_Complex=__complex=__complex__ __auto_type _Float16 _Float32 _Float64 _Float32x _Float64x=__float80 " +
		"_Float128=__float128 _Decimal32 _Decimal64 _Decimal128",
	qualifierKeyword: "const=__const=__const__ volatile=__volatile=__volatile__ _Atomic",
	storageKeyword: "typedef extern static auto register constexpr _Thread_local=thread_local=__thread " +
		"inline=__inline=__inline__ _Noreturn",
	tagKeyword:       "struct union enum",
	typeofKeyword:    "typeof=__typeof=__typeof__ typeof_unqual=__typeof_unqual=__typeof_unqual__ _BitInt",
	attributeKeyword: "__attribute__=__attribute",
	alignasKeyword:   "_Alignas=alignas",
	constantKeyword:  "true false nullptr",
	asmKeyword:       "asm=__asm=__asm__",
	noiseKeyword:     "restrict=__restrict=__restrict__ __extension__",
})

func indexKeywords(lists map[class]string) ([]keyword, map[string]uint8) {
	table, index := []keyword{{}}, map[string]uint8{}
	for class, list := range lists {
		for group := range strings.FieldsSeq(list) {
			spellings := strings.Split(group, "=")
			for _, spelling := range spellings {
				index[spelling] = uint8(len(table))
			}
			table = append(table, keyword{class, spellings[0]})
		}
	}
	return table, index
}

// reserved tells whether a keyword of gnu23 is one in the dialect std.
func reserved(spelling, std string) bool {
	old := std == "kr" || strings.HasSuffix(std, "89") || strings.HasSuffix(std, "90")
	iso := strings.HasPrefix(std, "c")
	switch spelling {
	case "asm":
		return !iso
	case "typeof":
		return !iso || cpp.IsC23(std)
	case "bool", "true", "false", "nullptr", "constexpr", "typeof_unqual", "static_assert", "thread_local", "alignas",
		"alignof":
		return cpp.IsC23(std)
	case "inline":
		return !old || strings.HasPrefix(std, "gnu")
	case "restrict":
		return !old
	}
	return true
}
