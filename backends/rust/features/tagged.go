package features

import (
	"regexp"
	"slices"
	"strings"

	"xlate/backends/variants"
	"xlate/support/logic"
)

// resolver finds which combinations have each piece of a joint program's text.
type resolver struct{ *variants.Space }

func (r resolver) file(items []*variants.Piece, when variants.Set) []*variants.Piece {
	items = r.list(items, when, true)
	narrowImports(items)
	return slices.DeleteFunc(items, func(item *variants.Piece) bool { return item.In == logic.None })
}

var (
	member       = regexp.MustCompile(`^(pub(\(\))? )?[\w#]+: .*,$`)
	memberInLine = regexp.MustCompile(`[{,]\s+(?:r#)?\w+(?i:q9z)\d{4}: `)
)

func (r resolver) list(pieces []*variants.Piece, when variants.Set, areItems bool) []*variants.Piece {
	return variants.Resolve(pieces, when, "", func(layers *variants.Layers, at int, when variants.Set) int {
		p, having := pieces[at], when
		if isAlways(p) {
			layers.Add(when, r.list(outdented(p.Lists[0]), when, false)...)
			return at + 1
		}
		for i, text := range p.Frame {
			if logic.HasTag(text) {
				var own variants.Set
				p.Frame[i], own = logic.Untagged(r.inLine(text, when))
				having = having.And(own)
			}
		}
		if having != when && !areItems {
			if code := outline(p); !member.MatchString(code) && !isItem(code) {
				panic(variants.Stray(p.Frame[0], having))
			}
		}
		for i, list := range p.Lists {
			p.Lists[i] = r.list(list, having, false)
		}
		if len(p.Lists) == 1 && functionHead.MatchString(p.Frame[0]) {
			endWithValues(p.Lists[0])
		}
		p.In = having
		layers.Add(having, p)
		return at + 1
	})
}

// isAlways tells an if that only hides a jump from the printer.
func isAlways(p *variants.Piece) bool {
	return len(p.Lists) == 1 && strings.TrimSpace(variants.ReplaceTests(p.Frame[0], func(set variants.Set) string {
		return map[bool]string{true: "\x00"}[set == logic.All]
	})) == "if \x00 {"
}

func outdented(pieces []*variants.Piece) []*variants.Piece {
	for _, p := range pieces {
		for i, frame := range p.Frame {
			p.Frame[i] = ""
			for _, l := range scan(frame) {
				p.Frame[i] += strings.TrimPrefix(l.text, "    ")
			}
		}
		for _, list := range p.Lists {
			outdented(list)
		}
	}
	return pieces
}

func isItem(code string) bool {
	return declaration.MatchString(strings.TrimPrefix(code, "safe ")) && !strings.HasPrefix(code, "let ")
}

// inLine spells the conditions that stand within a line: tests, and those of a literal's fields.
func (r resolver) inLine(text string, when variants.Set) string {
	spell := func(set variants.Set) string { return Logic.Spell(r.Condition(set, when), r.Options) }
	text = variants.ReplaceTests(text, func(set variants.Set) string {
		switch {
		case when.Within(set):
			return "true"
		case !when.Meets(set):
			return "false"
		}
		return "cfg!(" + spell(set) + ")"
	})
	return memberInLine.ReplaceAllStringFunc(text, func(field string) string {
		plain, having := logic.Untagged(field)
		condition := "any()"
		if when.Within(having) {
			return plain
		} else if when.Meets(having) {
			condition = spell(having)
		}
		return plain[:1] + " #[cfg(" + condition + ")] " + strings.TrimLeft(plain[1:], " \n")
	})
}

var lastReturn = regexp.MustCompile(`(?s)^( *)return\b ?(.*);\n$`)

// endWithValues turns a return that ends a function in its combinations into the value of the body.
func endWithValues(list []*variants.Piece) {
	followed := logic.None
	for _, p := range slices.Backward(list) {
		match := lastReturn.FindStringSubmatch(p.Frame[0])
		switch {
		case p.In.Meets(followed):
		case match != nil && match[2] != "" && p.Lists == nil:
			p.Frame[0] = match[1] + match[2] + "\n"
		case strings.TrimSpace(p.Frame[0]) == "{" && len(p.Lists) == 1:
			endWithValues(p.Lists[0])
		}
		if followed != logic.All && outline(p) != "" {
			followed = followed.Or(p.In)
		}
	}
}

// narrowImports leaves each to the combinations that use its name.
func narrowImports(items []*variants.Piece) {
	users := map[string]variants.Set{}
	imported := func(p *variants.Piece) string {
		if match := importList.FindStringSubmatch(p.Frame[0]); match != nil && !strings.HasPrefix(match[1], "pub") {
			if match[2] == "self" {
				path := strings.TrimSuffix(match[1], "::")
				return path[strings.LastIndexAny(path, " :")+1:]
			}
			return match[2][strings.LastIndexAny(match[2], " #")+1:]
		}
		return ""
	}
	for _, item := range items {
		if name := imported(item); name != "" {
			users[name] = logic.None
		}
	}
	var visit func(pieces []*variants.Piece)
	visit = func(pieces []*variants.Piece) {
		for _, p := range pieces {
			for _, l := range scan(strings.Join(p.Frame, "")) {
				for word := range strings.FieldsFuncSeq(l.code+" "+formatArguments(l.text), endsWord) {
					if known, ok := users[word]; ok {
						users[word] = known.Or(p.In)
					}
				}
			}
			for _, list := range p.Lists {
				visit(list)
			}
		}
	}
	visit(slices.DeleteFunc(slices.Clone(items), func(p *variants.Piece) bool { return imported(p) != "" }))
	for _, item := range items {
		// A trait is used without its name.
		if using, ok := users[imported(item)]; ok && using != logic.None {
			item.In = item.In.And(using)
		}
	}
}

var formatArgument = regexp.MustCompile(`\{\w+[:}]`)

// formatArguments gives the names that a format string may capture.
func formatArguments(text string) string {
	if !strings.Contains(text, `"`) {
		return ""
	}
	return strings.Join(formatArgument.FindAllString(text, -1), " ")
}

func endsWord(r rune) bool {
	return r != '_' && (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z')
}
