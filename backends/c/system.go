package c

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"xlate/backends"
	"xlate/semantic/ir"
	"xlate/support/source"
)

// system answers what the system headers provide. Without a description of them, the program declares all that
// it uses of the C library itself.
type system struct {
	backends.Headers
	included bool
	files    map[*source.File]bool
	closures map[*source.File]map[*source.File]bool
	roots    []*source.File    // those that own code includes, the smallest first
	paths    map[string]string // "outer.inner" to the macro that stands for it
}

func newSystem(headers *backends.Headers) *system {
	s := &system{
		files: map[*source.File]bool{}, closures: map[*source.File]map[*source.File]bool{}, paths: map[string]string{},
	}
	if headers == nil {
		return s
	}
	s.Headers, s.included = *headers, true
	for root := range s.Spellings {
		s.closures[root] = map[*source.File]bool{}
		s.reach(root, s.closures[root])
		maps.Copy(s.files, s.closures[root])
	}
	s.roots = slices.SortedFunc(maps.Keys(s.Spellings), func(a, b *source.File) int {
		return cmp.Or(cmp.Compare(len(s.closures[a]), len(s.closures[b])), cmp.Compare(a.Abs, b.Abs))
	})
	for name, macros := range s.Macros {
		for _, m := range macros {
			if path := strings.Join(m.Body, ""); path != "" && !m.FunctionLike &&
				(s.paths[path] == "" || name < s.paths[path]) {
				s.paths[path] = name
			}
		}
	}
	return s
}

func (s *system) reach(file *source.File, reached map[*source.File]bool) {
	if !reached[file] {
		reached[file] = true
		for _, next := range s.Includes[file] {
			s.reach(next, reached)
		}
	}
}

// declares tells whether a system header holds the declaration of symbol.
func (s *system) declares(symbol ir.Symbol) bool {
	info := symbol.Info()
	if !s.included || !info.System || info.Origin != nil {
		return false
	}
	switch x := symbol.(type) {
	case *ir.Func, *ir.Var, *ir.Typedef:
		return !info.Invented && len(s.Names[info.Name]) > 0
	case *ir.Const:
		return x.Enum != nil && s.declares(x.Enum)
	}
	return s.files[info.Pos.File]
}

// headersFor gives the headers of which any one meets the need.
func (s *system) headersFor(n need) []*source.File {
	info := n.symbol.Info()
	switch n.symbol.(type) {
	case *ir.Func, *ir.Var, *ir.Typedef:
		return s.Names[info.Name]
	case *ir.Macro:
		files := []*source.File{info.Pos.File}
		for _, m := range s.Macros[info.Name] {
			files = append(files, m.File)
		}
		return files
	case *ir.Record:
		if !n.complete {
			return s.Names["struct "+info.Name]
		}
	}
	return []*source.File{info.Pos.File}
}

// rootFor picks a header that own code includes somewhere and that leads to one of files.
func (s *system) rootFor(files []*source.File) *source.File {
	for _, root := range s.roots {
		if slices.ContainsFunc(files, func(f *source.File) bool { return s.closures[root][f] }) {
			return root
		}
	}
	return nil
}

// featureMacros gives the definitions that the system headers of a unit must see, as "NAME VALUE". A macro in
// lower case replaced a name, which the program no longer uses.
func (s *system) featureMacros(unit *source.File) []string {
	var kept []string
	seen := map[string]bool{}
	for _, definition := range s.Units[unit].Defines {
		name := macroName(definition)
		if !seen[name] && name == strings.ToUpper(name) {
			seen[name], kept = true, append(kept, definition)
		}
	}
	return kept
}

func macroName(definition string) string {
	return definition[:strings.IndexAny(definition+" ", " (")]
}

// The standard headers that the printer may ask for by itself.
const (
	stdarg  = "stdarg.h"
	stdbool = "stdbool.h"
	stddef  = "stddef.h"
	setjmp  = "setjmp.h"
	// sizeAndNull asks for just size_t and NULL, which several headers give.
	sizeAndNull = "size_t and NULL"
)

var standardNames = map[string][]string{
	stdarg:  {"va_list", "va_start", "va_arg", "va_copy", "va_end"},
	stdbool: {"bool", "true", "false"},
	stddef:  {"NULL", "offsetof", "size_t", "ptrdiff_t", "wchar_t", "max_align_t"},
}

var givesSizeAndNull = []string{stddef, "stdio.h", "stdlib.h", "string.h", "time.h", "wchar.h", "unistd.h"}

// standardHeader names the compiler's header that symbol must be asked of. Other headers include just parts of
// these, so reaching one through them proves nothing.
func standardHeader(symbol ir.Symbol) string {
	info := symbol.Info()
	switch {
	case info.Name == "size_t" || info.Name == "NULL":
		return sizeAndNull
	case info.Name == "va_list":
		return stdarg
	case info.Pos.File != nil &&
		(filepath.Base(info.Pos.File.Abs) == stddef || filepath.Base(info.Pos.File.Abs) == stdarg):
		return filepath.Base(info.Pos.File.Abs)
	}
	return ""
}
