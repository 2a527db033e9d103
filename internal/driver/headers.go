package driver

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"xlate/backends"
	"xlate/frontend/cpp"
	"xlate/frontend/project"
	"xlate/support/source"
)

// unitHeaders is one unit's share of a backends.Headers. It is held until all units are read, so it is only lists.
type unitHeaders struct {
	settings  backends.UnitSettings
	includes  []headerInclude // those in system headers
	spellings map[*source.File]string
	names     []headerName
	macros    []*cpp.Macro
	dirs      []string
}

type headerInclude struct{ from, file *source.File }

type headerName struct {
	name string
	file *source.File
}

var featureMacro = regexp.MustCompile(`^_[A-Z_]+_(SOURCE|BITS)$`)

// describeHeaders keeps what a target with a preprocessor must know of one unit's system headers.
func describeHeaders(input project.Unit, unit *cpp.Unit) *unitHeaders {
	h := &unitHeaders{spellings: map[*source.File]string{}, names: listNames(unit.Tokens)}
	own := map[*source.File]bool{nil: true} // -include has no place
	for _, file := range unit.Own {
		own[file] = true
	}
	for _, include := range unit.Includes {
		switch from := include.Pos.File; {
		case include.Own:
		case !own[from]:
			h.includes = append(h.includes, headerInclude{from, include.File})
		case h.spellings[include.File] == "":
			h.spellings[include.File] = strings.Trim(include.Spelled, `<>"`)
		}
	}
	for _, dir := range input.SystemDirs {
		if !filepath.IsAbs(dir) {
			dir, _ = filepath.Abs(filepath.Join(input.Preprocess.Dir, dir)) // the current folder was read before
		}
		h.dirs = append(h.dirs, dir)
	}
	h.settings.Flags = input.Dialect()
	// A unit that includes none of the library's headers may get one through a macro that becomes a function.
	noLibrary := !slices.ContainsFunc(unit.Includes, func(include cpp.Include) bool {
		return include.Spelled == "<features.h>"
	})
	for _, d := range unit.Definitions {
		switch m := d.Macro; {
		case d.SeenBySystem || m.Name == "__STRICT_ANSI__" ||
			noLibrary && own[m.Pos.File] && featureMacro.MatchString(m.Name):
			h.settings.Defines = append(h.settings.Defines, spellDefinition(m))
		case !own[m.Pos.File] || m.Pos.File == nil && !isGiven(m.Name, input):
			h.macros = append(h.macros, m)
		}
	}
	return h
}

func isGiven(name string, input project.Unit) bool {
	return slices.ContainsFunc(input.Preprocess.Defines, func(flag string) bool {
		rest, ok := strings.CutPrefix(flag[len("-D"):], name)
		return ok && (rest == "" || rest[0] == '=' || rest[0] == '(')
	})
}

func spellDefinition(m *cpp.Macro) string {
	text := m.Name
	if m.FunctionLike {
		params := strings.Join(m.Params, ", ")
		if m.Variadic {
			params = strings.TrimSuffix(params, "__VA_ARGS__") + "..."
		}
		text += "(" + params + ")"
	}
	for i, token := range m.Body {
		if i == 0 || token.Flags&cpp.SpaceBefore != 0 {
			text += " "
		}
		text += token.Text
	}
	return text
}

func systemMacro(m *cpp.Macro) backends.SystemMacro {
	described := backends.SystemMacro{File: m.Pos.File, FunctionLike: m.FunctionLike}
	if len(m.Body) > 2 && m.Body[0].Kind == cpp.Ident && m.Body[1].Text == "." {
		for _, token := range m.Body {
			described.Body = append(described.Body, token.Text)
		}
	}
	return described
}

// listNames finds what system headers declare at file scope: the identifiers outside all brackets, those
// after "(*", tags and enumerators.
func listNames(tokens []cpp.Token) (names []headerName) {
	depth, enumDepth := 0, -1
	var last, beforeLast string
	for _, token := range tokens {
		if token.Flags&cpp.System == 0 {
			continue
		}
		switch name := token.Text; {
		case name == "{" && (last == "enum" || beforeLast == "enum"):
			depth++
			enumDepth = depth
		case name == "{" || name == "(":
			depth++
		case name == "}" || name == ")":
			depth--
			if depth < enumDepth {
				enumDepth = -1
			}
		case token.Kind != cpp.Ident:
		case last == "struct" || last == "union" || last == "enum":
			names = append(names, headerName{"struct " + name, token.Pos.File})
		case depth == 0 || depth == enumDepth || depth == 1 && last == "*" && beforeLast == "(":
			names = append(names, headerName{name, token.Pos.File})
		}
		last, beforeLast = token.Text, last
	}
	seen := make(map[headerName]bool, len(names)/2)
	return slices.Clone(slices.DeleteFunc(names, func(name headerName) bool {
		repeated := seen[name]
		seen[name] = true
		return repeated
	}))
}

func addNew[V comparable](list []V, value V) []V {
	if slices.Contains(list, value) {
		return list
	}
	return append(list, value)
}

// mergeHeaders joins the descriptions of all units, in their order.
func mergeHeaders(units []surveyed) *backends.Headers {
	if units[0].headers == nil {
		return nil
	}
	all := &backends.Headers{
		Units:     map[*source.File]backends.UnitSettings{},
		Includes:  map[*source.File][]*source.File{},
		Spellings: map[*source.File]string{},
		Names:     map[string][]*source.File{},
		Macros:    map[string][]backends.SystemMacro{},
	}
	for _, unit := range slices.Backward(units) {
		maps.Copy(all.Spellings, unit.headers.spellings)
	}
	seen := map[*cpp.Macro]bool{}
	for _, unit := range units {
		h := unit.headers
		all.Units[unit.unit.Main] = h.settings
		for _, include := range h.includes {
			all.Includes[include.from] = addNew(all.Includes[include.from], include.file)
		}
		for _, declared := range h.names {
			all.Names[declared.name] = addNew(all.Names[declared.name], declared.file)
		}
		for _, m := range h.macros {
			sameFile := func(known backends.SystemMacro) bool { return known.File == m.Pos.File }
			if !seen[m] && !slices.ContainsFunc(all.Macros[m.Name], sameFile) {
				all.Macros[m.Name] = append(all.Macros[m.Name], systemMacro(m))
			}
			seen[m] = true
		}
		for _, dir := range h.dirs {
			all.Dirs = addNew(all.Dirs, dir)
		}
	}
	return all
}
