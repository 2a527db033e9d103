package c

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"xlate/backends/layout"
	"xlate/semantic/ir"
	"xlate/semantic/macro"
	"xlate/support/source"
)

// fragments are the macros that are put back by their patterns; see patterns.go.
type fragments struct {
	patterns map[*ir.Macro][]piece
	// invoked counts their invocations by the place of a declaration, or by the macro whose body holds them.
	invoked map[any]map[*ir.Macro]int
	depths  map[*ir.Macro]int      // the most invocations that enclose one of its own
	names   map[string][]*ir.Macro // all the program's macros
	// wrappers holds the invocations of macros that give back their argument, by the place of a declaration.
	wrappers map[any][]*ir.Invocation
	placed   map[*ir.Macro]bool // see asksItsPlace
	// disputed holds the places where units invoke different definitions of a name. A file may not see the one chosen.
	disputed map[source.Pos]bool
}

func findFragments(p *ir.Program, system *system) *fragments {
	f := &fragments{
		patterns: map[*ir.Macro][]piece{}, invoked: map[any]map[*ir.Macro]int{}, depths: map[*ir.Macro]int{},
		names: map[string][]*ir.Macro{}, wrappers: map[any][]*ir.Invocation{}, placed: map[*ir.Macro]bool{},
	}
	starts := map[*source.File][]int32{}
	for _, m := range p.Modules {
		for _, d := range m.Decls {
			if _, isMacro := d.Symbol.(*ir.Macro); d.Symbol != nil && !isMacro && d.Symbol.Info().Origin == nil {
				starts[d.Pos.File] = append(starts[d.Pos.File], d.Pos.Off)
			}
		}
	}
	for _, offsets := range starts {
		slices.Sort(offsets)
	}
	for _, m := range p.Macros {
		f.names[m.Name] = append(f.names[m.Name], m)
	}
	f.findDisputed()
	for s := range p.Symbols {
		m, ok := s.(*ir.Macro)
		if !ok || !isFragment(m) || len(system.Macros[m.Name]) > 0 {
			continue
		}
		if isWrapper(m) {
			f.patterns[m] = nil
			for _, use := range m.Invocations {
				if place, found := declarationAt(use, starts); found && use.Parent == nil && !f.disputed[use.Pos] {
					f.wrappers[place] = append(f.wrappers[place], use)
				}
			}
		} else if name := wordOf(m); name != "" {
			f.patterns[m] = []piece{{text: name, param: -1}}
			f.count(m, starts)
		} else if pattern := patternOf(m); pattern != nil {
			f.patterns[m] = pattern
			f.count(m, starts)
		}
	}
	return f
}

func (f *fragments) findDisputed() {
	f.disputed = map[source.Pos]bool{}
	for _, namesakes := range f.names {
		if len(namesakes) == 1 {
			continue
		}
		invoked := map[source.Pos]*ir.Macro{}
		for _, m := range namesakes {
			for _, use := range m.Invocations {
				f.disputed[use.Pos] = f.disputed[use.Pos] || invoked[use.Pos] != nil && invoked[use.Pos] != m
				invoked[use.Pos] = m
			}
		}
	}
}

// isFragment tells whether some invocation of m cannot be printed from its marks.
func isFragment(m *ir.Macro) bool {
	if m.System || m.Pos.File == nil || strings.HasPrefix(m.Name, "__") || !isPrintable(m.BodyText) {
		return false
	}
	return slices.ContainsFunc(m.Invocations, func(use *ir.Invocation) bool {
		return use.Alignment == ir.Unaligned || use.Alignment == ir.AlignedType && isWrapper(m) || use.Synthetic ||
			use.HasSeveralExtraArguments()
	})
}

// isWrapper tells whether m just gives back its argument, as one does that elsewhere adds an attribute.
func isWrapper(m *ir.Macro) bool {
	return len(m.Params) == 1 && !m.Variadic && slices.Equal(m.Body, m.Params)
}

// wordOf gives the name that every invocation of m pastes together, or nothing.
func wordOf(m *ir.Macro) string {
	name := m.Invocations[0].Word
	if name == m.Name || slices.ContainsFunc(m.Invocations, func(use *ir.Invocation) bool {
		return use.Word != name || !use.Synthetic
	}) {
		return ""
	}
	return name
}

// asksItsPlace tells whether the body of m, or of a macro that it names, has a word such as __LINE__.
func (f *fragments) asksItsPlace(m *ir.Macro) bool {
	asks, known := f.placed[m]
	if !known {
		f.placed[m] = false // a macro does not expand inside itself
		asks = slices.ContainsFunc(m.Body, func(name string) bool {
			return macro.TellsPlace(name) || slices.ContainsFunc(f.names[name], f.asksItsPlace)
		})
		f.placed[m] = asks
	}
	return asks
}

// declarationAt gives the place of the declaration that holds an invocation.
func declarationAt(use *ir.Invocation, starts map[*source.File][]int32) (place source.Pos, found bool) {
	offsets := starts[use.Site.File]
	after, _ := slices.BinarySearch(offsets, use.Site.Off+1)
	if after == 0 {
		return place, false
	}
	return source.Pos{File: use.Site.File, Off: offsets[after-1]}, true
}

// wrapped puts the wrappers back round their arguments in the head of a declaration.
func (p *printer) wrapped(text string, place any) string {
	for _, use := range p.fragments.wrappers[place] {
		m := use.Macro
		head := text[:strings.IndexAny(text+"{", "{=")]
		tokens, wanted := tokensOf(head), tokensOf(use.Args[0].Text)
		if len(wanted) == 0 || p.definers[m] == nil || p.defines[m] != nil && !p.defines[m].asWritten {
			continue
		}
		for i := 0; i+len(wanted) <= len(tokens); i++ {
			run := tokens[i : i+len(wanted)]
			start, end := run[0].start, run[len(run)-1].end
			if !slices.EqualFunc(run, wanted, func(a, b token) bool { return a.text == b.text }) {
				continue
			}
			if hasBareComma(head[start:end]) || i > 0 && p.isMacro(tokens[i-1].text) ||
				slices.ContainsFunc(run, token.isBarrier) {
				break
			}
			before, after := text[:start], text[end:]
			if i > 0 && tokens[i-1].end == start && isWord(tokens[i-1].text) {
				before += " "
			}
			if after != "" && isWord(after[:1]) {
				after = " " + after
			}
			p.defines[m] = &define{params: m.Params, body: m.BodyText, asWritten: true}
			text = before + p.use(m) + "(" + text[start:end] + ")" + after
			break
		}
	}
	return text
}

func (f *fragments) count(m *ir.Macro, starts map[*source.File][]int32) {
	add := func(place any) {
		if f.invoked[place] == nil {
			f.invoked[place] = map[*ir.Macro]int{}
		}
		f.invoked[place][m]++
	}
	for _, use := range m.Invocations {
		if place, found := declarationAt(use, starts); found && (use.Parent != nil || !f.disputed[use.Pos]) {
			add(place)
		}
		depth := 0
		for outer := use.Parent; outer != nil; outer = outer.Parent {
			add(outer.Macro)
			depth++
		}
		f.depths[m] = max(f.depths[m], depth)
	}
}

// restored gives text with the invocations that the source had at place, inner ones first. params are those of the
// #define whose body it is.
func (p *printer) restored(text string, place any, params []string) string {
	if !p.restores {
		return text
	}
	text = p.wrapped(text, place)
	counts := p.fragments.invoked[place]
	macros := slices.SortedFunc(maps.Keys(counts), func(a, b *ir.Macro) int {
		return cmp.Or(p.fragments.depths[b]-p.fragments.depths[a], source.Compare(a.Pos, b.Pos))
	})
	var tokens []token
	for _, m := range macros {
		known := p.defines[m]
		if p.definers[m] == nil || known == nil && p.definesSettled {
			continue
		}
		for _, form := range headForms(p.fragments.patterns[m]) {
			body := bodyOf(m, form)
			// Where marks have given the body, a number that equals it is more likely to be another.
			if known != nil && (known.flat != body || !known.asWritten && !isNameOrText(body)) {
				continue
			}
			if tokens == nil {
				tokens = tokensOf(text)
			}
			search := &matcher{macro: m, pattern: form, source: text, tokens: tokens, params: params}
			search.isMacro = func(name string) bool { return p.isMacro(name) || slices.Contains(params, name) }
			// More matches than invocations would put the macro where the author had not.
			changed, count := p.withInvocations(search)
			if count > 0 && count <= counts[m] {
				p.use(m)
				written := &define{params: m.Params, body: layout.Text(body), flat: body, asWritten: true}
				p.defines[m] = cmp.Or(known, written)
				text, tokens = changed, nil
				break
			}
		}
	}
	return text
}

func isNameOrText(body string) bool {
	return strings.Contains(body, `"`) || isIdentifier(body) && (body[0] < '0' || body[0] > '9')
}

// bodyOf gives the text of m that a pattern stands for: its own, less the parentheses that the pattern lacks.
func bodyOf(m *ir.Macro, pattern []piece) string {
	if len(pattern) == 1 && !m.FunctionLike {
		return pattern[0].text
	}
	if pattern[0].text != "for" && pattern[0].text != "while" || m.Pastes || m.Quotes {
		return m.BodyText
	}
	var body strings.Builder
	for i, p := range pattern {
		if i > 0 && isSpaced(pattern[i-1], p) {
			body.WriteByte(' ')
		}
		if p.enclosed {
			p.text = "(" + p.text + ")"
		}
		body.WriteString(p.text)
	}
	return body.String()
}

// isSpaced tells whether a space stands between two pieces of a loop's head.
func isSpaced(a, b piece) bool {
	isOperand := func(p piece) bool { return isIdentifier(p.text) && p.text != "for" && p.text != "while" }
	switch {
	case slices.Contains([]string{"(", "[", "->", ".", "!"}, a.text):
		return false
	case b.text == "(" || b.text == "[" || b.text == "++" || b.text == "--":
		return !isOperand(a)
	}
	return !slices.Contains([]string{")", "]", "->", ".", ";", ","}, b.text)
}

// withInvocations replaces each match.
func (p *printer) withInvocations(m *matcher) (text string, count int) {
	var out strings.Builder
	done := 0
	for i := 0; i < len(m.tokens); i++ {
		first := m.pattern[0]
		if first.param < 0 && first.text != m.tokens[i].text || m.isHeldByNeighbours(i) {
			continue
		}
		end := m.match(i)
		if end == 0 {
			continue
		}
		before := m.source[done:m.tokens[i].start]
		if i > 0 && m.tokens[i-1].end == m.tokens[i].start && isWord(m.tokens[i-1].text) {
			before += " "
		}
		out.WriteString(before)
		out.WriteString(p.invocationText(m, i, end))
		done, i = m.tokens[end-1].end, end-1
		count++
	}
	return out.String() + m.source[done:], count
}

// isWord tells whether a token would join a name that touches it.
func isWord(text string) bool { return word.MatchString(text) }

// isHeldByNeighbours tells whether a match at i may be the parentheses of a macro's invocation, or all of an
// argument that one pastes or quotes.
func (m *matcher) isHeldByNeighbours(i int) bool {
	if i == 0 {
		return false
	}
	before := m.tokens[i-1].text
	if m.tokens[i].text == "(" {
		return isIdentifier(before)
	}
	return len(m.pattern) == 1 && (before == "(" || before == ",") && i+1 < len(m.tokens) &&
		(m.tokens[i+1].text == ")" || m.tokens[i+1].text == ",") && m.pattern[0].param < 0
}

func (p *printer) invocationText(m *matcher, from, to int) string {
	text := p.nameOf(m.macro)
	if m.macro.FunctionLike {
		text += "(" + strings.Join(m.args, ", ") + ")"
	}
	next := ""
	if to < len(m.tokens) {
		next = m.tokens[to].text
	}
	last := m.tokens[to-1].text
	isStatement := last == "}" && slices.Contains([]string{"if", "for", "while", "switch"}, m.tokens[from].text)
	switch {
	case (isStatement || last == ";" && m.tokens[from].text == "return") && next != "else" && next != "while":
		text += ";" // an empty statement, which reads as the author's did
	case next != "" && m.tokens[to].start == m.tokens[to-1].end && isWord(next):
		text += " "
	}
	start := strings.LastIndexByte(m.source[:m.tokens[from].start], '\n') + 1
	if column := m.tokens[from].start - start; column+len(text) > p.options.LineWidth && m.macro.FunctionLike {
		line := m.source[start:]
		indent := line[:len(line)-len(strings.TrimLeft(line, " "))] + strings.Repeat(" ", indentWidth)
		text = strings.Replace(text, "(", "(\n"+indent, 1)
	}
	return text
}

// vanishing copies from the source the invocation of a macro that expands to nothing, whatever it is given.
func (p *printer) vanishing(use *ir.Invocation) {
	m := use.Macro
	rest, named := strings.CutPrefix(use.Pos.File.Text[use.Pos.Off:], m.Name)
	if !named || p.definers[m] == nil {
		return
	}
	rest = rest[:min(len(rest), maxVanishing)]
	arguments := &matcher{source: rest, tokens: tokensOf(rest)}
	depth := 0
	for i, t := range arguments.tokens {
		if t.text == "(" || t.text == ")" {
			depth += nesting(t.text)
		}
		if t.isBarrier() || t.text == `\` || !isPrintable(t.text) || i == 0 && t.text != "(" {
			return
		}
		if depth == 0 {
			p.defines[m] = &define{params: m.Params, asWritten: true}
			p.w.Line(p.use(m) + layout.Text(arguments.joined(0, i+1)) + ";")
			return
		}
	}
}

// maxVanishing bounds the bytes of such an invocation.
const maxVanishing = 500
