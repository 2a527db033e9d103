package c

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"xlate/backends/layout"
	"xlate/semantic/ir"
	"xlate/support/source"
)

// fragments are the macros that are put back by their patterns; see patterns.go.
type fragments struct {
	patterns map[*ir.Macro][]piece
	// invoked counts their invocations by the place of a declaration, or by the macro whose body holds them.
	invoked map[any]map[*ir.Macro]int
	depths  map[*ir.Macro]int // the most invocations that enclose one of its own
	names   map[string]bool   // of all the program's macros
}

func findFragments(p *ir.Program, system *system) *fragments {
	f := &fragments{
		patterns: map[*ir.Macro][]piece{}, invoked: map[any]map[*ir.Macro]int{}, depths: map[*ir.Macro]int{},
		names: map[string]bool{},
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
		f.names[m.Name] = true
	}
	for s := range p.Symbols {
		m, ok := s.(*ir.Macro)
		if !ok || !isFragment(m) || len(system.Macros[m.Name]) > 0 {
			continue
		}
		if pattern := patternOf(m); pattern != nil {
			f.patterns[m] = pattern
			f.count(m, starts)
		}
	}
	return f
}

// isFragment tells whether some invocation of m cannot be printed from its marks.
func isFragment(m *ir.Macro) bool {
	if m.System || m.Pos.File == nil || strings.HasPrefix(m.Name, "__") || !isPrintable(m.BodyText) {
		return false
	}
	return slices.ContainsFunc(m.Invocations, func(use *ir.Invocation) bool {
		return use.Alignment == ir.Unaligned || use.Synthetic || use.HasSeveralExtraArguments()
	})
}

func (f *fragments) count(m *ir.Macro, starts map[*source.File][]int32) {
	add := func(place any) {
		if f.invoked[place] == nil {
			f.invoked[place] = map[*ir.Macro]int{}
		}
		f.invoked[place][m]++
	}
	for _, use := range m.Invocations {
		offsets := starts[use.Site.File]
		if after, _ := slices.BinarySearch(offsets, use.Site.Off+1); after > 0 {
			add(source.Pos{File: use.Site.File, Off: offsets[after-1]})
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
	counts := p.fragments.invoked[place]
	if !p.restores || len(counts) == 0 {
		return text
	}
	macros := slices.SortedFunc(maps.Keys(counts), func(a, b *ir.Macro) int {
		return cmp.Or(p.fragments.depths[b]-p.fragments.depths[a], source.Compare(a.Pos, b.Pos))
	})
	var tokens []token
	for _, m := range macros {
		known := p.defines[m]
		if p.definers[m] == nil || known != nil && !known.asWritten || known == nil && p.definesSettled {
			continue
		}
		if tokens == nil {
			tokens = tokensOf(text)
		}
		search := &matcher{macro: m, pattern: p.fragments.patterns[m], source: text, tokens: tokens, params: params}
		search.isMacro = func(name string) bool {
			return p.fragments.names[name] || len(p.system.Macros[name]) > 0 || p.macros[name] ||
				slices.Contains(params, name)
		}
		// More matches than invocations would put the macro where the author had not.
		changed, count := p.withInvocations(search)
		if count > 0 && count <= counts[m] {
			p.use(m)
			p.defines[m] = &define{params: m.Params, body: layout.Text(m.BodyText), asWritten: true}
			text, tokens = changed, nil
		}
	}
	return text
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
