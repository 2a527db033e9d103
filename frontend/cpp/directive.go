package cpp

import (
	"slices"
	"strconv"
	"strings"

	"xlate/support/source"
)

func (p *preprocessor) runDirective(d *directive) {
	in := p.in
	p.reach(d)
	if p.opening != nil && p.runOpenDirective(d) {
		return
	}
	pos, operands := in.tokens[d.start].Pos, in.operands(d)
	switch d.name {
	case "", "ident", "sccs":
	case "endif":
		p.orphanComment(d)
	case "define":
		if d.fault != nil {
			p.errorf(d.fault.pos, "%s", d.fault.text)
		} else {
			p.define(d.macro, in.own)
		}
	case "undef":
		if name, ok := p.macroName(d); ok {
			p.mention(name.Text, InUndef, name.Pos)
			p.undefine(name.Text)
		}
	case "if", "ifdef", "ifndef":
		p.chooseBranch(d)
	case "elif", "elifdef", "elifndef", "else":
		for ; d.name != "endif"; d = d.next {
			p.recordBranch(d, false)
			p.mentionAll(in.operands(d), InCondition)
			p.skipBranch(d)
		}
	case "include", "include_next", "import":
		p.includeDirective(d, pos)
	case "embed":
		p.embedDirective(d, pos)
	case "line":
		p.setLine(d, p.expandLine(pos, operands, InDirective))
	case "error":
		p.errorf(pos, "#error %s", spell(operands))
	case "warning":
		if in.own {
			p.warnf(pos, "#warning %s", spell(operands))
		}
	case "pragma":
		p.pragma(pos, operands)
	default:
		if in.tokens[d.start+1].Kind == Number {
			p.setLine(d, in.tokens[d.start+1:d.end])
		} else {
			p.errorf(pos, "unknown directive #%s", d.name)
		}
	}
}

// reach moves the current file to the end of a directive.
func (p *preprocessor) reach(d *directive) {
	p.flushComments(d.start + 1)
	p.in.at = d.end
}

func (p *preprocessor) macroName(d *directive) (Token, bool) {
	operands := p.in.operands(d)
	if len(operands) == 0 || operands[0].Kind != Ident {
		p.errorf(p.in.tokens[d.start].Pos, "#%s needs a macro name", d.name)
		return Token{}, false
	}
	return operands[0], true
}

func (p *preprocessor) chooseBranch(d *directive) {
	for ; d.name != "endif"; d = d.next {
		taken := p.holds(d)
		p.recordBranch(d, taken)
		if taken {
			p.seenBranches[d] = true
			return
		}
		p.skipBranch(d)
	}
}

func (p *preprocessor) holds(d *directive) bool {
	switch d.name {
	case "else":
		return true
	case "if", "elif":
		return p.condition(p.in.tokens[d.start].Pos, p.in.operands(d))
	}
	name, ok := p.macroName(d)
	if ok {
		p.mention(name.Text, InCondition, name.Pos)
	}
	// Only so do the compiler's headers declare as functions the intrinsics that take constants.
	if name.Text == "__OPTIMIZE__" && !p.in.own && strings.HasSuffix(p.in.name, "intrin.h") {
		return !strings.HasSuffix(d.name, "ndef")
	}
	return ok && (p.macro(name.Text) == nil) == strings.HasSuffix(d.name, "ndef")
}

func (p *preprocessor) recordBranch(d *directive, taken bool) {
	if p.in.own {
		p.unit.Branches = append(p.unit.Branches, Branch{p.in.tokens[d.start].Pos, taken})
	}
}

// skipBranch passes over the lines that d governs, and the directive that ends them.
func (p *preprocessor) skipBranch(d *directive) {
	in := p.in
	// Lines that an earlier inclusion read hide nothing.
	if in.own && !p.seenBranches[d] {
		p.seenBranches[d] = true
		p.mentionSkipped(d)
		p.unit.skipped = append(p.unit.skipped, skippedBranch{
			in: in.lexed, start: d.start, comments: int32(len(p.unit.Comments)), next: p.next(),
			above: p.commentAbove(),
		})
	}
	for in.own && in.comment < len(in.comments) && in.comments[in.comment].Next <= d.next.start {
		in.comment++
	}
	p.reach(d.next)
	if d.next.name == "endif" {
		p.orphanComment(d.next)
	}
}

// commentAbove gives the index of the last comment if nothing has come out since, or else -1.
func (p *preprocessor) commentAbove() int {
	comments := p.unit.Comments
	last := len(comments) - 1
	for last >= 0 && comments[last].InDirective && comments[last].Next == p.next() {
		last--
	}
	if last < 0 || comments[last].Pos.File != p.in.file || comments[last].Next != p.next() || comments[last].Trailing ||
		p.itemsAtComment != len(p.unit.Definitions)+len(p.unit.Includes) {
		return -1
	}
	return last
}

// orphanComment marks the last comment if nothing came out between it and an #endif. Where the lines before that end
// in the middle of a declaration, the comment speaks of the rest of it.
func (p *preprocessor) orphanComment(endif *directive) {
	last := p.commentAbove()
	if last < 0 {
		return
	}
	at, _ := slices.BinarySearchFunc(p.in.directives, endif.start,
		func(other *directive, start int32) int { return int(other.start - start) })
	before := p.in.tokens[endif.start-1]
	if p.in.directives[at-1].end == endif.start || before.is(";") || before.is("}") || before.is(",") {
		p.unit.Comments[last].Orphan = true
	}
}

// mentionSkipped records the names in the lines that d governs. Any call there may be that of a macro which another
// configuration defines, so a name among its arguments does not count as plain code.
func (p *preprocessor) mentionSkipped(d *directive) {
	tokens, seen := p.in.tokens, map[Mention]bool{}
	mention := func(t *Token, kind MentionKind) {
		if m := (Mention{Name: t.Text, Kind: kind, Branch: tokens[d.start].Pos}); t.Kind == Ident && !seen[m] {
			seen[m] = true
			m.Pos = t.Pos
			p.unit.Mentions = append(p.unit.Mentions, m)
		}
	}
	first, _ := slices.BinarySearchFunc(p.in.directives, d.end,
		func(other *directive, at int32) int { return int(other.start - at) })
	inner, depth := p.in.directives[first:], 0 // of parentheses, from the outermost call on
	for i := d.end; i < d.next.start; i++ {
		switch t := &tokens[i]; {
		case inner[0].start == i:
			for k := i; k < inner[0].end; k++ {
				mention(&tokens[k], InSkipped)
			}
			i, inner = inner[0].end-1, inner[1:]
		case t.Text == "(" && (depth > 0 || i == d.end || mayBeCalled(tokens[i-1])):
			depth++
		case t.Text == ")" && depth > 0:
			depth--
		case depth > 0:
			mention(t, InSkipped)
		default:
			mention(t, InSkippedCode)
		}
	}
}

func mayBeCalled(t Token) bool {
	return t.Text == ")" || t.Kind == Ident &&
		!slices.Contains([]string{"if", "while", "for", "switch", "case", "return", "sizeof"}, t.Text)
}

func (p *preprocessor) includeDirective(d *directive, pos source.Pos) {
	spelled, ok := headerOperand(p.expandLine(pos, p.in.operands(d), InDirective))
	switch {
	case !ok:
		p.errorf(pos, `#%s expects "FILE" or <FILE>`, d.name)
	case p.collecting > 0:
		p.fatalf(pos, "#%s inside the arguments of a macro", d.name)
	default:
		if file := p.include(pos, spelled, startFor(spelled, d.name == "include_next")); d.name == "import" {
			p.markOnce(file)
		}
	}
}

func (p *preprocessor) setLine(d *directive, operands []Token) {
	in := p.in
	p.requireAll("#line stands under a condition")
	if len(operands) > 0 {
		if line, err := strconv.ParseUint(operands[0].Text, 10, 32); err == nil {
			current, _ := source.Pos{File: in.file, Off: d.lineEnd}.LineCol()
			in.lineShift = int(line) - current - 1
			if len(operands) > 1 && operands[1].Kind == String {
				in.shownName = unquote(operands[1].Text)
			}
			return
		}
	}
	p.errorf(in.tokens[d.start].Pos, "#line expects a line number")
}

var (
	unescaper = strings.NewReplacer(`\"`, `"`, `\\`, `\`)
	escaper   = strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", `\n`)
)

func unquote(literal string) string {
	return unescaper.Replace(literal[strings.IndexByte(literal, '"')+1 : len(literal)-1])
}

func quote(text string) string { return `"` + escaper.Replace(text) + `"` }

func (p *preprocessor) pragma(pos source.Pos, line []Token) {
	word := func(i int) string {
		if i < len(line) {
			return line[i].Text
		}
		return ""
	}
	switch {
	case p.in == nil: // a probe changes nothing
	case word(0) == "once":
		p.markOnce(p.in.file)
	case word(0) == "push_macro" || word(0) == "pop_macro":
		if len(line) < 4 || line[2].Kind != String {
			p.errorf(pos, `#pragma %s expects ("NAME")`, word(0))
			return
		}
		name := unquote(word(2))
		p.requireAll("a macro is pushed or popped under a condition")
		p.mention(name, InDirective, line[2].Pos)
		if word(0) == "push_macro" {
			p.pushMacro(name)
		} else {
			p.popMacro(name)
		}
	case word(0) == "GCC" && word(1) == "error":
		p.errorf(pos, "%s", spell(line[2:]))
	case word(0) == "GCC" && word(1) == "system_header":
	default:
		p.mentionAll(line, InDirective)
		p.unit.Pragmas = append(p.unit.Pragmas, Pragma{Tokens: line, Pos: pos, Next: p.next()})
	}
}

func (p *preprocessor) pushMacro(name string) {
	saved := Definition{Macro: p.macro(name)}
	if i, ok := p.definitions[saved.Macro]; ok {
		saved.Own = p.unit.Definitions[i].Own
	}
	p.pushed[name] = append(p.pushed[name], saved)
}

func (p *preprocessor) popMacro(name string) {
	stack := p.pushed[name]
	if len(stack) == 0 {
		return
	}
	saved := stack[len(stack)-1]
	p.pushed[name] = stack[:len(stack)-1]
	p.undefine(name)
	if saved.Macro != nil {
		p.define(saved.Macro, saved.Own)
	}
}

// pragmaOperator runs _Pragma("..."). The regions round it are torn, as their tokens do not show all that they do.
func (p *preprocessor) pragmaOperator(name Token) {
	for r := p.region; r >= 0; r = p.unit.Regions[r].Parent {
		p.unit.Regions[r].Torn = true
	}
	var operand []Token
	for len(operand) < 3 {
		if t := p.expandNext(); t.isMark() {
			t.Flags |= torn
			p.emit(t)
		} else {
			operand = append(operand, t)
		}
	}
	if !operand[0].is("(") || operand[1].Kind != String || !operand[2].is(")") {
		p.fatalf(name.Pos, "_Pragma takes a string literal in parentheses")
	}
	line := lex(&source.File{Text: "#pragma " + unquote(operand[1].Text)}, 0).tokens[2:]
	for i := range line {
		line[i].Pos = name.Pos
	}
	p.pragma(name.Pos, line)
}
