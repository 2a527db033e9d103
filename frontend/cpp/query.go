package cpp

import (
	"errors"
	"slices"
	"strconv"

	"xlate/support/diag"
	"xlate/support/source"
)

// Probe expands one invocation of m as if it stood at the end of the unit, with the identifiers
// __xlate_arg0, __xlate_arg1... as arguments. The result has only Tokens and Regions, and region 0 is m.
// It fails when m is no longer defined there, or does not expand cleanly. Probes may run concurrently.
func (u *Unit) Probe(m *Macro) (*Unit, bool) {
	if u.macros[m.Name] != m {
		return nil, false
	}
	var call []Token
	add := func(kind Kind, text string) { call = append(call, Token{Text: text, Kind: kind, Pos: m.Pos}) }
	add(Ident, m.Name)
	if m.FunctionLike {
		add(Punct, "(")
		for i := range m.Params {
			if i > 0 {
				add(Punct, ",")
			}
			add(Ident, "__xlate_arg"+strconv.Itoa(i))
		}
		add(Punct, ")")
	}
	p := &preprocessor{
		opts: u.opts, dialect: dialectOf(u.opts), diags: &diag.List{}, unit: &Unit{Main: u.Main}, region: -1,
		macros: u.macros, mentioned: map[string]uint8{},
	}
	p.outermost = call[0]
	ok := p.succeeds(func() {
		p.enclose(call, m.Pos)
		for t := p.expandNext(); t.Kind != endOfInput; t = p.expandNext() {
			p.emit(t)
		}
	})
	if !ok {
		return nil, false
	}
	return &Unit{Tokens: p.unit.Tokens, Regions: p.unit.Regions}, true
}

const maxBacktrace = 10

// Backtrace gives the place at which to show an error about a token, which is where the user wrote it or the
// invocation that made it, and a note for each macro on the way, outermost first.
func (u *Unit) Backtrace(token int32) (source.Pos, []diag.Note) {
	if len(u.Tokens) == 0 {
		return source.Pos{File: u.Main}, nil
	}
	t := u.Tokens[min(max(int(token), 0), len(u.Tokens)-1)]
	pos := t.Pos
	var notes []diag.Note
	for i := t.Region; i >= 0; {
		r := u.Regions[i]
		if r.Macro == nil {
			if t.Flags&Synthetic == 0 || !u.Regions[r.Invocation].Macro.holds(pos) {
				r = u.Regions[r.Invocation]
			}
		} else {
			if pos.File != nil {
				notes = append(notes, diag.Note{Pos: pos, Text: "expanded from macro '" + r.Macro.Name + "'"})
			}
			pos = r.Pos
		}
		i = r.Parent
	}
	slices.Reverse(notes)
	if len(notes) > maxBacktrace {
		notes = slices.Delete(notes, maxBacktrace/2, len(notes)-maxBacktrace/2)
	}
	return pos, notes
}

// holds tells whether pos lies in the definition.
func (m *Macro) holds(pos source.Pos) bool {
	return pos.File == m.Pos.File && pos.Off >= m.Start && pos.Off < m.End
}

// Lex splits text that holds no directive into tokens, without expanding macros.
func Lex(text string) ([]Token, error) {
	l := lex(&source.File{Text: text}, 0)
	if len(l.directives) > 0 {
		return nil, errors.New("it holds a preprocessor directive")
	}
	if l.fault != nil {
		return nil, errors.New(l.fault.text)
	}
	return l.tokens, nil
}
