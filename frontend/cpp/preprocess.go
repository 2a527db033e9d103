package cpp

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"xlate/support/diag"
	"xlate/support/source"
)

// preprocessor holds the state of one unit.
type preprocessor struct {
	cache   *Cache
	opts    Options
	dialect dialect
	diags   *diag.List
	unit    *Unit
	errors  int

	macros         map[string]*Macro
	definitions    map[*Macro]int // the latest life of each macro, in unit.Definitions
	predefined     int            // how many of unit.Definitions are the compiler's
	pushed         map[string][]Definition
	mentioned      map[string]uint8 // a bit for each MentionKind
	counter        int
	itemsAtComment int // how many definitions and includes came before the last comment

	includes
	expander
	opening *opening // nil unless options stay open

	region  int32 // the innermost open region
	pending Flags // the layout of an outermost macro name, for its first token
}

// stop unwinds the preprocessor after an error that it cannot go on from.
type stop struct{}

// Preprocess reads the unit whose main file is at path. It gives nil after errors.
func Preprocess(cache *Cache, path string, opts Options, diags *diag.List) *Unit {
	return newPreprocessor(cache, opts, diags).result(path)
}

func newPreprocessor(cache *Cache, opts Options, diags *diag.List) *preprocessor {
	return &preprocessor{
		cache: cache, opts: opts, dialect: dialectOf(opts), diags: diags, unit: cache.newUnit(), region: -1,
		macros: make(map[string]*Macro, 2048), definitions: make(map[*Macro]int, 2048),
		pushed: map[string][]Definition{}, mentioned: map[string]uint8{},
	}
}

func (p *preprocessor) result(path string) *Unit {
	if !p.succeeds(func() { p.readUnit(path) }) {
		return nil
	}
	u := p.unit
	for i := range u.Definitions {
		if u.Definitions[i].Final {
			u.Definitions[i].To = p.next()
		}
	}
	u.macros, u.opts = p.macros, p.opts
	return u
}

func (p *preprocessor) succeeds(work func()) (ok bool) {
	defer func() {
		if r := recover(); r != nil && r != (stop{}) {
			panic(r)
		}
	}()
	p.active = map[*Macro]bool{}
	work()
	return p.errors == 0
}

func (p *preprocessor) readUnit(path string) {
	main, err := p.cache.open(path)
	if err != nil {
		p.fatalf(source.Pos{}, "cannot read %s: %v", path, err)
	}
	if n := p.opts.Copy; n > 0 {
		suffix := filepath.Ext(main.Abs)
		abs := fmt.Sprintf("%s_%d%s", strings.TrimSuffix(main.Abs, suffix), n+1, suffix)
		main = &source.File{Path: main.Path, Abs: abs, Text: main.Text}
	}
	p.unit.Main = main
	p.setUpSearch()
	for _, m := range builtins {
		p.macros[m.Name] = m
	}
	if IsC23(p.opts.Std) || strings.Contains(p.opts.Predefined, "__STDC_EMBED_FOUND__") {
		p.macros["__has_embed"] = &Macro{Name: "__has_embed", builtin: (*preprocessor).hasEmbed}
		p.runDirectives(c23Macros, "the macros of C23")
	}
	p.runDirectives(p.opts.Predefined, "the compiler's predefined macros")
	p.predefined = len(p.unit.Definitions)
	for _, flag := range p.opts.Defines {
		p.runDirectives(directiveFor(flag), flag)
	}
	if p.opening != nil {
		p.defineSettings()
	}
	p.unit.Tokens = slices.Grow(p.unit.Tokens, len(p.cache.tokensOf(main, p.dialect).tokens)+4096)
	p.markOwn(main, true)
	if p.opts.Prelude != "" {
		p.enter(found{file: p.cache.supplied("built-ins", p.opts.Prelude), dirIndex: -1}, source.Pos{})
		p.run()
	}
	for _, name := range p.opts.Includes {
		p.include(source.Pos{}, `"`+name+`"`, searchFromQuoted)
		p.run()
	}
	name := p.opts.Name
	if name == "" {
		name = path
	}
	p.enter(found{file: main, name: name, dirIndex: -1}, source.Pos{})
	p.run()
}

// directiveFor spells -D or -U as a directive.
func directiveFor(flag string) string {
	flag, _, _ = strings.Cut(flag, "\n")
	if name, ok := strings.CutPrefix(flag, "-U"); ok {
		return "#undef " + name
	}
	name, value, hasValue := strings.Cut(strings.TrimPrefix(flag, "-D"), "=")
	if !hasValue {
		value = "1"
	}
	return "#define " + name + " " + value
}

func (p *preprocessor) runDirectives(text, origin string) {
	l := p.cache.directivesOf(text)
	if l.fault != nil {
		p.fatalf(source.Pos{}, "in %s: %s", origin, l.fault.text)
	}
	for _, d := range l.directives {
		if d.fault != nil {
			p.errorf(source.Pos{}, "in %s: %s", origin, d.fault.text)
		} else if d.macro != nil {
			p.define(d.macro, false)
		} else if names := l.operands(d); len(names) > 0 {
			p.undefine(names[0].Text)
		}
	}
}

// run turns the open files into output.
func (p *preprocessor) run() {
	if p.opening != nil {
		p.runOpen()
	}
	for p.in != nil {
		if t := p.expandNext(); t.Kind == endOfInput {
			p.leave()
		} else {
			p.emit(t)
		}
	}
}

// next gives the index of the next output token.
func (p *preprocessor) next() int32 { return int32(len(p.unit.Tokens)) }

func (p *preprocessor) emit(t Token) {
	u := p.unit
	if len(u.Tokens)+len(u.Regions) >= maxTokens {
		p.fatalf(p.outermost.Pos, "the unit expands to more than %d tokens", maxTokens)
	}
	switch t.Kind {
	case openMark:
		p.openRegions(t)
		return
	case closeMark:
		p.closeRegions(t)
		return
	case Ident:
		if t.Text == "_Pragma" {
			p.pragmaOperator(t)
			return
		}
	case Other:
		p.reportStray(t)
	}
	if p.region >= 0 {
		t.Flags &^= LineStart | BlankLineBefore
	}
	t.Flags = t.Flags&^(painted|digraph) | p.pending
	if p.in != nil && !p.in.own {
		t.Flags |= System
	}
	t.Region, p.pending = p.region, 0
	u.Tokens = append(grown(u.Tokens), t)
}

func (p *preprocessor) reportStray(t Token) {
	if quote := strings.IndexAny(t.Text, `"'`); quote >= 0 {
		p.errorf(t.Pos, "missing terminating %c character", t.Text[quote])
	} else {
		p.errorf(t.Pos, "stray %+q in the program", t.Text)
	}
}

// openRegions opens the region of a mark, and those of the arguments that it stands for too.
func (p *preprocessor) openRegions(mark Token) {
	p.openRegion(mark)
	for s := p.spans[mark.Region]; s.inner > 0; s = p.spans[mark.Region] {
		mark.Region, mark.Pos = s.inner-1, s.innerPos
		p.openRegion(mark)
	}
}

func (p *preprocessor) closeRegions(mark Token) {
	if inner := p.spans[mark.Region].inner; inner > 0 {
		p.closeRegions(Token{Region: inner - 1, Flags: mark.Flags})
	}
	p.closeRegion(mark)
}

func (p *preprocessor) openRegion(mark Token) {
	s := &p.spans[mark.Region]
	r := Region{
		Start: p.next(), Parent: p.region, Macro: s.macro, Pos: mark.Pos, Invocation: -1, Torn: mark.Flags&torn != 0,
	}
	if s.macro == nil {
		// An invocation that was split over arguments is listed apart from its tokens, without its own arguments.
		r.Invocation, r.Param = p.spans[s.invocation].region, s.param
		if r.Invocation < 0 {
			p.unlisted = append(p.unlisted, true)
			return
		}
	}
	if p.region < 0 {
		p.pending |= mark.Flags & layout
	}
	p.unlisted = append(p.unlisted, false)
	p.region = int32(len(p.unit.Regions))
	s.region = p.region
	p.unit.Regions = append(grown(p.unit.Regions), r)
}

func (p *preprocessor) closeRegion(mark Token) {
	last := len(p.unlisted) - 1
	unlisted := p.unlisted[last]
	p.unlisted = p.unlisted[:last]
	if unlisted {
		return
	}
	r := &p.unit.Regions[p.region]
	r.End = p.next()
	r.Alias = mark.Flags&alias != 0 && !r.Torn
	r.Torn = r.Torn || mark.Flags&torn != 0
	p.spans[mark.Region].region = -1
	p.region = r.Parent
}

func (p *preprocessor) mention(name string, kind MentionKind, pos source.Pos) {
	if kind == InCondition || kind == InDirective {
		p.noteUse(p.macros[name])
	}
	if seen := p.mentioned[name]; seen&(1<<kind) == 0 {
		p.mentioned[name] = seen | 1<<kind
		p.unit.Mentions = append(p.unit.Mentions, Mention{Name: name, Kind: kind, Pos: pos})
	}
}

// mentionAll records the names among tokens, and those of the macros that they came from.
func (p *preprocessor) mentionAll(tokens []Token, kind MentionKind) {
	for i := range tokens {
		if t := &tokens[i]; t.Kind == Ident {
			p.mention(t.Text, kind, t.Pos)
		} else if t.isMark() && p.spans[t.Region].macro != nil {
			p.mention(p.spans[t.Region].macro.Name, kind, t.Pos)
		}
	}
}

func (p *preprocessor) report(severity diag.Severity, pos source.Pos, text string) {
	d := diag.Diagnostic{Severity: severity, Pos: pos, Text: text}
	if len(p.contexts) > 0 && p.outermost.Pos.File != nil && p.outermost.Pos != pos &&
		p.macros[p.outermost.Text] != nil {
		d.Notes = append(d.Notes,
			diag.Note{Pos: p.outermost.Pos, Text: "in the expansion of macro '" + p.outermost.Text + "'"})
	}
	for _, in := range slices.Backward(p.open[max(0, len(p.open)-8):]) {
		if in.includedAt.File != nil {
			d.Notes = append(d.Notes, diag.Note{Pos: in.includedAt, Text: "included from here"})
		}
	}
	p.diags.Add(d)
}

func (p *preprocessor) warnf(pos source.Pos, format string, args ...any) {
	p.report(diag.Warning, pos, fmt.Sprintf(format, args...))
}

func (p *preprocessor) errorf(pos source.Pos, format string, args ...any) {
	p.report(diag.Error, pos, fmt.Sprintf(format, args...))
	p.errors++
	if p.errors == maxErrorsPerUnit {
		panic(stop{})
	}
}

func (p *preprocessor) fatalf(pos source.Pos, format string, args ...any) {
	p.errorf(pos, format, args...)
	panic(stop{})
}
