package parse

import (
	"strings"

	"xlate/frontend/cpp"
)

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
