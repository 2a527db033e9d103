package cpp

import (
	"slices"

	"xlate/support/source"
)

// Expansion works as gcc's does: a macro is disabled while its replacement is on the stack of contexts.
// Provenance travels in the token stream, as a pair of marks round each expansion and each substituted
// argument. Marks are copied with the tokens, and become regions when they reach the output.

// span is what a pair of marks stands for.
type span struct {
	macro      *Macro // nil for an argument
	invocation int32  // for an argument: the span of its invocation
	param      int32
	region     int32 // the region that is open for it, or -1
	// inner is one more than the span of an argument that is all of this one, and has no marks of its own; or 0.
	inner    int32
	innerPos source.Pos
}

// context is a run of tokens that is read before the rest of the file.
type context struct {
	tokens  []Token
	at      int
	macro   *Macro     // whose replacement it is
	point   source.Pos // where __LINE__ is taken
	barrier bool       // reading stops at its end
}

type expander struct {
	contexts  []context
	active    map[*Macro]bool
	spans     []span // of the current outermost invocation
	unlisted  []bool // for each open mark, whether it has no region
	spare     [][]Token
	outermost Token

	collecting  int // argument lists being read
	nesting     int // arguments being expanded
	inDirective bool
	mentionAs   MentionKind // for the names in the directive

	work, expansionWork, madeText int
}

func (t *Token) isMark() bool { return t.Kind >= openMark }

func (p *preprocessor) buffer() []Token {
	last := len(p.spare) - 1
	if last < 0 {
		return make([]Token, 0, 32)
	}
	buffer := p.spare[last]
	p.spare = p.spare[:last]
	return buffer
}

func (p *preprocessor) release(buffer []Token) { p.spare = append(p.spare, buffer[:0]) }

func (p *preprocessor) charge(tokens int, at source.Pos) {
	p.work += tokens
	if p.work > maxWork {
		p.fatalf(at, "preprocessing the unit takes more than %d tokens", maxWork)
	}
}

func (p *preprocessor) chargeExpansion(tokens int) {
	p.expansionWork += tokens
	if p.expansionWork > maxExpansion {
		p.fatalf(p.outermost.Pos, "expanding '%s' takes more than %d tokens", p.outermost.Text, maxExpansion)
	}
	p.charge(tokens, p.outermost.Pos)
}

// read gives the next token or mark without expanding it.
func (p *preprocessor) read() Token {
	for len(p.contexts) > 0 {
		c := &p.contexts[len(p.contexts)-1]
		if c.at < len(c.tokens) {
			c.at++
			return c.tokens[c.at-1]
		}
		if c.barrier {
			return Token{Kind: endOfInput}
		}
		delete(p.active, c.macro)
		p.release(c.tokens)
		p.contexts = p.contexts[:len(p.contexts)-1]
	}
	return p.readFile()
}

func (p *preprocessor) parenthesisFollows() bool {
	for i := len(p.contexts) - 1; i >= 0; i-- {
		c := &p.contexts[i]
		for j := c.at; j < len(c.tokens); j++ {
			if !c.tokens[j].isMark() {
				return c.tokens[j].is("(")
			}
		}
		if c.barrier {
			return false
		}
	}
	return p.in != nil && int(p.in.at) < len(p.in.tokens) && p.in.tokens[p.in.at].is("(")
}

// expandNext gives the next token or mark that no macro replaces.
func (p *preprocessor) expandNext() Token {
	for {
		t := p.read()
		if t.Kind != Ident || t.Flags&painted != 0 {
			return t
		}
		if p.inDirective {
			p.mention(t.Text, p.mentionAs, t.Pos)
		}
		m := p.macro(t.Text)
		switch {
		case m == nil:
			return t
		case m.builtin != nil:
			t.Kind, t.Text = m.builtin(p, t)
			t.Flags |= Synthetic
			return t
		case p.active[m]:
			t.Flags |= painted
			return t
		case m.FunctionLike && !p.parenthesisFollows():
			return t
		}
		p.invoke(m, t)
	}
}

// invocation is one use of a macro while its replacement is being built.
type invocation struct {
	macro    *Macro
	span     int32
	args     []argument
	omitted  bool    // not even the comma before the variadic arguments was written
	torn     bool    // it holds __VA_OPT__
	stranded []Token // marks whose partners lie outside the argument that they stood in
}

type argument struct {
	raw      []Token
	expanded []Token // nil until needed
	pos      source.Pos
	used     bool
}

func (p *preprocessor) invoke(m *Macro, name Token) {
	p.noteUse(m)
	point := p.expansionPoint(name)
	call := invocation{macro: m}
	if m.FunctionLike {
		collected := p.collectArguments(&call, name)
		defer p.release(collected)
	}
	call.span = p.newSpan(span{macro: m})
	out := append(p.buffer(), Token{Kind: openMark, Region: call.span, Pos: name.Pos, Flags: name.Flags & layout})
	p.chargeExpansion(len(m.Body) + 2)
	if m.roles == nil {
		out = append(out, m.Body...)
	} else {
		out = p.substitute(out, &call, 0, len(m.Body))
	}
	setSpacing(out[1:], name.Flags)
	if call.torn {
		out[0].Flags |= torn
	}
	out = append(append(out, Token{Kind: closeMark, Region: call.span, Pos: name.Pos}), call.stranded...)
	for _, arg := range call.args {
		if !arg.used {
			p.mentionAll(arg.raw, Discarded)
		}
		if arg.expanded != nil {
			p.release(arg.expanded)
		}
	}
	p.active[m] = true
	p.contexts = append(p.contexts, context{tokens: out, macro: m, point: point})
}

func (p *preprocessor) newSpan(s span) int32 {
	s.region = -1
	p.spans = append(p.spans, s)
	return int32(len(p.spans) - 1)
}

// setSpacing gives the first token of a replacement the spacing of what it replaces.
func setSpacing(tokens []Token, flags Flags) {
	for i := range tokens {
		t := &tokens[i]
		t.Flags &^= layout
		if !t.isMark() {
			t.Flags |= flags & SpaceBefore
			return
		}
	}
}

// expansionPoint gives the place in the file on whose behalf a name is expanded.
func (p *preprocessor) expansionPoint(name Token) source.Pos {
	from := p.outermost.Pos
	if len(p.contexts) == 0 || name.Pos.File == from.File && name.Pos.Off >= from.Off {
		return name.Pos
	}
	return p.contexts[len(p.contexts)-1].point
}

// collectArguments reads the parenthesised list after name into call, and gives the buffer that holds it.
func (p *preprocessor) collectArguments(call *invocation, name Token) []Token {
	m := call.macro
	p.collecting++
	t := p.read()
	for aliased := true; t.isMark(); t = p.read() {
		of := p.spans[t.Region].macro
		aliased = aliased && t.Kind == closeMark && t.Flags&torn == 0 && of != nil && !of.FunctionLike &&
			len(of.Body) == 1
		t.Flags |= torn
		if aliased {
			t.Flags |= alias
		}
		call.stranded = append(call.stranded, t)
	}
	call.args = make([]argument, 0, len(m.Params))
	all := p.buffer()
	for start, depth, pos := 0, 0, t.Pos; depth >= 0; {
		t = p.read()
		switch {
		case t.Kind == endOfInput:
			p.fatalf(name.Pos, "the argument list of macro '%s' is never closed", m.Name)
		case t.Kind == Ident && len(p.active) > 0 && p.active[p.macro(t.Text)]:
			t.Flags |= painted
		case t.is("("):
			depth++
		case t.is(")"):
			depth--
		}
		takesRest := m.Variadic && len(call.args) == len(m.Params)-1
		if depth >= 0 && (depth > 0 || takesRest || !t.is(",")) {
			all = append(grown(all), t)
			continue
		}
		all = all[:start+len(call.strand(all[start:]))]
		call.args = append(call.args, newArgument(all[start:], pos))
		start, pos = len(all), t.Pos
	}
	p.collecting--
	p.chargeExpansion(len(all))
	p.checkArgumentCount(call, name)
	return all
}

func newArgument(raw []Token, pos source.Pos) argument {
	if len(raw) > 0 {
		pos = raw[0].Pos
	}
	return argument{raw: raw, pos: pos}
}

// strand takes the marks that lack a partner out of an argument. They go behind the expansion, in order,
// which keeps all marks properly nested.
func (call *invocation) strand(arg []Token) []Token {
	var lone []int
	for i := range arg {
		if last := len(lone) - 1; arg[i].Kind == closeMark && last >= 0 && arg[lone[last]].Kind == openMark {
			lone = lone[:last]
		} else if arg[i].isMark() {
			lone = append(lone, i)
		}
	}
	if len(lone) == 0 {
		return arg
	}
	kept := arg[:0]
	for i, t := range arg {
		if len(lone) > 0 && lone[0] == i {
			t.Flags = t.Flags&^alias | torn
			call.stranded, lone = append(call.stranded, t), lone[1:]
		} else {
			kept = append(kept, t)
		}
	}
	return kept
}

func (p *preprocessor) checkArgumentCount(call *invocation, name Token) {
	want, given := len(call.macro.Params), len(call.args)
	onlyEmpty := given == 1 && firstToken(call.args[0].raw) < 0
	switch {
	case want == 0 && onlyEmpty:
		call.stranded = append(call.stranded, call.args[0].raw...)
		call.args = nil
	case call.macro.Variadic && given == want-1:
		call.omitted = true
	case given != want:
		p.errorf(name.Pos, "macro '%s' takes %d arguments, but is given %d", name.Text, want, given)
	case want == 1 && onlyEmpty:
		call.omitted = !isISO(p.opts.Std)
	}
	for len(call.args) < want {
		call.args = append(call.args, argument{pos: name.Pos})
	}
}

// firstToken gives the index of the first element that is no mark, or -1.
func firstToken(tokens []Token) int {
	return slices.IndexFunc(tokens, func(t Token) bool { return !t.isMark() })
}

// enclose makes tokens all that there is to read, until the function that it gives is called.
func (p *preprocessor) enclose(tokens []Token, at source.Pos) (end func()) {
	depth := len(p.contexts)
	p.nesting++
	if p.nesting > maxNesting {
		p.fatalf(p.outermost.Pos, "macro arguments are nested more than %d deep", maxNesting)
	}
	p.contexts = append(p.contexts, context{tokens: tokens, barrier: true, point: at})
	return func() {
		for _, c := range p.contexts[depth:] {
			delete(p.active, c.macro)
		}
		p.contexts = p.contexts[:depth]
		p.nesting--
	}
}

func (p *preprocessor) expandArgument(arg *argument) []Token {
	if arg.expanded != nil {
		return arg.expanded
	}
	if !slices.ContainsFunc(arg.raw, func(t Token) bool { return t.Kind == Ident && p.macros[t.Text] != nil }) {
		return arg.raw
	}
	defer p.enclose(arg.raw, p.expansionPoint(Token{}))()
	out := p.buffer()
	for t := p.expandNext(); t.Kind != endOfInput; t = p.expandNext() {
		out = append(grown(out), t)
	}
	arg.expanded = out
	return out
}

// beginDirective makes the operands of a directive all that there is to read.
func (p *preprocessor) beginDirective(at source.Pos, operands []Token, kind MentionKind) (end func()) {
	outermost := p.outermost
	if p.collecting == 0 {
		p.spans, p.expansionWork = p.spans[:0], 0
	}
	p.outermost, p.inDirective, p.mentionAs = Token{Text: "#", Pos: at}, true, kind
	leave := p.enclose(operands, at)
	return func() {
		leave()
		p.outermost, p.inDirective = outermost, false
	}
}

func (p *preprocessor) expandLine(at source.Pos, operands []Token, kind MentionKind) []Token {
	defer p.beginDirective(at, operands, kind)()
	var out []Token
	for t := p.expandToken(); t.Kind != endOfInput; t = p.expandToken() {
		out = append(out, t)
	}
	return out
}

// expandToken and readToken pass over marks, which mean nothing in a directive.
func (p *preprocessor) expandToken() Token {
	for {
		if t := p.expandNext(); !t.isMark() {
			return t
		}
	}
}

func (p *preprocessor) readToken() Token {
	for {
		if t := p.read(); !t.isMark() {
			return t
		}
	}
}
