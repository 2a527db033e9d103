package naming

import (
	"fmt"
	"path"
	"path/filepath"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Identifier makes name an identifier of ASCII letters, digits and underscores that starts with no digit.
// Accents are dropped, other letters are spelled by their code point, and anything else becomes "_".
func Identifier(name string) string {
	if strings.IndexFunc(name, func(r rune) bool { return !isWord(r) }) >= 0 {
		var b strings.Builder
		for _, r := range norm.NFD.String(name) {
			switch {
			case isWord(r):
				b.WriteRune(r)
			case unicode.IsLetter(r):
				fmt.Fprintf(&b, "u%04x", r)
			case !unicode.IsMark(r):
				b.WriteByte('_')
			}
		}
		name = b.String()
	}
	if name == "" || name[0] <= '9' {
		return "n" + name
	}
	return name
}

func isWord(r rune) bool {
	return r == '_' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
}

// ModuleNames proposes a name for the module of each file, to be claimed in a Scope, which makes them legal
// and unique. The name is the file's stem, as in "zlib". A header beside a source file of the same stem gets
// its extension too ("zlib_h"), and files that still clash get their folder ("lib_util", "tools_util").
func ModuleNames(paths []string) []string {
	names := make([]string, len(paths))
	for i, file := range paths {
		base := filepath.Base(file)
		names[i] = Identifier(strings.TrimSuffix(base, path.Ext(base)))
	}
	sources := map[string]bool{}
	for i, file := range paths {
		if path.Ext(file) == ".c" {
			sources[strings.ToLower(names[i])] = true
		}
	}
	count := map[string]int{}
	for i, file := range paths {
		if path.Ext(file) != ".c" && sources[strings.ToLower(names[i])] {
			names[i] = Identifier(filepath.Base(file))
		}
		count[strings.ToLower(names[i])]++
	}
	for i, file := range paths {
		folder := filepath.Base(filepath.Dir(file))
		if count[strings.ToLower(names[i])] > 1 && strings.Trim(folder, "./") != "" {
			names[i] = Identifier(folder + "_" + names[i])
		}
	}
	return names
}

// Modules claims in s a name for the module of each file, and returns the names in the order of paths.
func (s *Scope) Modules(paths []string) []string {
	type module string
	names := ModuleNames(paths)
	requests := make([]Request, len(names))
	for i, name := range names {
		requests[i] = Request{Key: module(paths[i]), Name: name}
	}
	s.Claim(requests)
	for i := range names {
		names[i] = s.Name(module(paths[i]))
	}
	return names
}
