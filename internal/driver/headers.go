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

func newHeaders() *backends.Headers {
	return &backends.Headers{
		Units:     map[*source.File]backends.UnitSettings{},
		Includes:  map[*source.File][]*source.File{},
		Spellings: map[*source.File]string{},
		Names:     map[string][]*source.File{},
		Macros:    map[string][]backends.SystemMacro{},
	}
}

var featureMacro = regexp.MustCompile(`^_[A-Z_]+_(SOURCE|BITS)$`)

// describeHeaders keeps what a target with a preprocessor must know of one unit's system headers.
func describeHeaders(input project.Unit, unit *cpp.Unit) *backends.Headers {
	h := newHeaders()
	own := map[*source.File]bool{nil: true} // -include has no place
	for _, file := range unit.Own {
		own[file] = true
	}
	for _, include := range unit.Includes {
		switch from := include.Pos.File; {
		case include.Own:
		case !own[from]:
			h.Includes[from] = append(h.Includes[from], include.File)
		case h.Spellings[include.File] == "":
			h.Spellings[include.File] = strings.Trim(include.Spelled, `<>"`)
		}
	}
	for _, dir := range input.SystemDirs {
		if !filepath.IsAbs(dir) {
			dir, _ = filepath.Abs(filepath.Join(input.Preprocess.Dir, dir)) // the current folder was read before
		}
		h.Dirs = append(h.Dirs, dir)
	}
	settings := backends.UnitSettings{Flags: input.Dialect()}
	// A unit that includes none of the library's headers may get one through a macro that becomes a function.
	noLibrary := !slices.ContainsFunc(unit.Includes, func(include cpp.Include) bool {
		return include.Spelled == "<features.h>"
	})
	for _, d := range unit.Definitions {
		switch m := d.Macro; {
		case d.SeenBySystem || m.Name == "__STRICT_ANSI__" ||
			noLibrary && own[m.Pos.File] && featureMacro.MatchString(m.Name):
			settings.Defines = append(settings.Defines, spellDefinition(m))
		case !own[m.Pos.File] || m.Pos.File == nil && !isGiven(m.Name, input):
			h.Macros[m.Name] = append(h.Macros[m.Name], systemMacro(m))
		}
	}
	h.Units[unit.Main] = settings
	listNames(unit.Tokens, h.Names)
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
func listNames(tokens []cpp.Token, names map[string][]*source.File) {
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
			addNew(names, "struct "+name, token.Pos.File)
		case depth == 0 || depth == enumDepth || depth == 1 && last == "*" && beforeLast == "(":
			addNew(names, name, token.Pos.File)
		}
		last, beforeLast = token.Text, last
	}
}

func addNew[K, V comparable](lists map[K][]V, key K, values ...V) {
	for _, value := range values {
		if !slices.Contains(lists[key], value) {
			lists[key] = append(lists[key], value)
		}
	}
}

// mergeHeaders joins the descriptions of all units, in their order.
func mergeHeaders(units []surveyed) *backends.Headers {
	if units[0].headers == nil {
		return nil
	}
	all := newHeaders()
	for _, unit := range slices.Backward(units) {
		maps.Copy(all.Spellings, unit.headers.Spellings)
	}
	for _, unit := range units {
		h := unit.headers
		maps.Copy(all.Units, h.Units)
		for file, included := range h.Includes {
			addNew(all.Includes, file, included...)
		}
		for name, files := range h.Names {
			addNew(all.Names, name, files...)
		}
		for name, macros := range h.Macros {
			for _, m := range macros {
				if !slices.ContainsFunc(all.Macros[name],
					func(known backends.SystemMacro) bool { return known.File == m.File }) {
					all.Macros[name] = append(all.Macros[name], m)
				}
			}
		}
		for _, dir := range h.Dirs {
			if !slices.Contains(all.Dirs, dir) {
				all.Dirs = append(all.Dirs, dir)
			}
		}
	}
	return all
}
