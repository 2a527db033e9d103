package cpp

import (
	"slices"
	"strings"

	"xlate/support/source"
)

// parseMacro reads what follows "#define".
func parseMacro(at source.Pos, line []Token) (*Macro, *fault) {
	if len(line) == 0 {
		return nil, faultf(at, "#define needs a macro name")
	}
	name := line[0]
	if name.Kind != Ident || name.Text == "defined" {
		return nil, faultf(name.Pos, "'%s' cannot be a macro name", name.Text)
	}
	m := &Macro{Name: name.Text, Pos: name.Pos, Body: line[1:]}
	if len(m.Body) > 0 && m.Body[0].is("(") && m.Body[0].Flags&SpaceBefore == 0 {
		if err := m.parseParams(); err != nil {
			return nil, err
		}
	}
	if err := m.indexBody(); err != nil {
		return nil, err
	}
	return m, nil
}

func (m *Macro) parseParams() *fault {
	m.FunctionLike = true
	line := m.Body
	end := slices.IndexFunc(line, func(t Token) bool { return t.is(")") })
	if end < 0 {
		return faultf(line[0].Pos, "the parameter list of macro '%s' lacks its ')'", m.Name)
	}
	if end > 2*maxNesting {
		return faultf(line[0].Pos, "macro '%s' has more than %d parameters", m.Name, maxNesting)
	}
	m.Body = line[end+1:]
	for i := 1; end > 1 && i <= end; i += 2 {
		t := line[i]
		switch {
		case t.is("..."):
			m.Variadic, t.Text = true, "__VA_ARGS__"
		case t.Kind != Ident:
			return faultf(t.Pos, "expected a parameter name, found '%s'", t.Text)
		case slices.Contains(m.Params, t.Text):
			return faultf(t.Pos, "duplicate macro parameter '%s'", t.Text)
		case line[i+1].is("..."):
			m.Variadic = true
			i++
		}
		m.Params = append(m.Params, t.Text)
		if after := line[i+1]; i+1 != end && (m.Variadic || !after.is(",")) {
			return faultf(after.Pos, "unexpected '%s' in the parameter list of macro '%s'", after.Text, m.Name)
		}
	}
	return nil
}

// role says what substitution does with a token of a body. Values from 0 up are parameters.
type role int32

const (
	plainToken role = -1 - iota
	quoteOperator
	pasteOperator
	optionalGroup // __VA_OPT__
)

func (m *Macro) indexBody() *fault {
	m.Pastes = slices.ContainsFunc(m.Body, func(t Token) bool { return t.is("##") })
	if !m.FunctionLike && !m.Pastes {
		return nil
	}
	m.roles = make([]role, len(m.Body))
	for i, t := range m.Body {
		m.roles[i] = plainToken
		switch {
		case t.is("##"):
			m.roles[i] = pasteOperator
		case t.is("#") && m.FunctionLike:
			m.roles[i], m.Quotes = quoteOperator, true
		case t.Text == "__VA_OPT__" && m.Variadic:
			m.roles[i] = optionalGroup
		case t.Kind == Ident:
			m.roles[i] = role(slices.Index(m.Params, t.Text))
		}
	}
	return m.checkOperators(0, len(m.Body), false)
}

func (m *Macro) checkOperators(from, to int, optional bool) *fault {
	for i := from; i < to; i++ {
		pos := m.Body[i].Pos
		switch m.roles[i] {
		case pasteOperator:
			if i == from || i == to-1 {
				return faultf(pos, "'##' cannot stand at either end of a macro's body")
			}
		case quoteOperator:
			if i == to-1 || m.roles[i+1] < 0 && m.roles[i+1] != optionalGroup {
				return faultf(pos, "'#' is not followed by a macro parameter")
			}
		case optionalGroup:
			end := m.groupEnd(i)
			if end < 0 || optional {
				return faultf(pos, "__VA_OPT__ needs parentheses, and cannot nest")
			}
			if err := m.checkOperators(i+2, end, true); err != nil {
				return err
			}
			i = end
		}
	}
	return nil
}

// groupEnd finds the ')' of the __VA_OPT__ at index at, or gives -1.
func (m *Macro) groupEnd(at int) int {
	depth := 0
	for i := at + 1; i < len(m.Body); i++ {
		switch {
		case m.Body[i].is("("):
			depth++
		case depth == 0:
			return -1
		case m.Body[i].is(")"):
			depth--
			if depth == 0 {
				return i
			}
		}
	}
	return -1
}

// Spelling gives the text of each token of the body, and that of the whole. All units share them.
func (m *Macro) Spelling() (words []string, text string) {
	m.spelling.Do(func() {
		m.spelling.words = slices.Grow(m.spelling.words, len(m.Body))
		for _, t := range m.Body {
			m.spelling.words = append(m.spelling.words, t.Text)
		}
		m.spelling.text = Join(m.Body)
	})
	return slices.Clip(m.spelling.words), m.spelling.text
}

// Join gives tokens as text on one line, spaced as they were written.
func Join(tokens []Token) string {
	var text strings.Builder
	for i, t := range tokens {
		if i > 0 && (t.Flags&(SpaceBefore|LineStart) != 0 ||
			t.Kind <= Number && tokens[i-1].Kind <= Number) {
			text.WriteByte(' ')
		}
		text.WriteString(t.Text)
	}
	return strings.ToValidUTF8(text.String(), "\ufffd")
}

func (m *Macro) sameAs(other *Macro) bool {
	return m.FunctionLike == other.FunctionLike && slices.Equal(m.Params, other.Params) &&
		slices.EqualFunc(m.Body, other.Body, func(a, b Token) bool { return a.Text == b.Text })
}

func (p *preprocessor) define(m *Macro, own bool) {
	if !p.redefine(m.Name, m) {
		if old := p.macros[m.Name]; old != nil {
			if own && !old.sameAs(m) {
				p.warnf(m.Pos, "macro '%s' is redefined; it was defined at %s", m.Name, old.Pos)
			}
			p.undefine(m.Name)
		}
		p.macros[m.Name] = m
	}
	if m.builtin == nil {
		p.unit.Definitions = append(grown(p.unit.Definitions),
			Definition{Macro: m, From: p.next(), Own: own, Final: true})
		p.definitions[m] = len(p.unit.Definitions) - 1
	}
}

func (p *preprocessor) undefine(name string) {
	if p.redefine(name, nil) {
		return
	}
	if i, ok := p.definitions[p.macros[name]]; ok {
		p.unit.Definitions[i].To, p.unit.Definitions[i].Final = p.next(), false
	}
	delete(p.macros, name)
}

// noteUse records that the current file depends on m, which may be nil.
func (p *preprocessor) noteUse(m *Macro) {
	if m == nil || p.in == nil || p.in.own {
		return
	}
	if i, ok := p.definitions[m]; ok && i >= p.predefined {
		d := &p.unit.Definitions[i]
		d.SeenBySystem = d.Own || m.Pos.File == nil
	}
}
