package cpp

import (
	"fmt"
	"strings"

	"xlate/support/source"
)

// Kinds that never leave the package.
const (
	headerName     Kind = Other + 1 + iota // <stdio.h>
	directiveStart                         // the '#' of a directive; Region is its index in the file
	endOfInput
	openMark  // an invocation or argument starts; Region is its span
	closeMark // it ends
)

// Flags that never leave the package.
const (
	painted Flags = Synthetic << (1 + iota) // the name of a macro met inside its own expansion
	digraph

	torn  = painted // on marks
	alias = digraph // on marks

	layout = SpaceBefore | LineStart | BlankLineBefore
)

// fault is an error that is reported only if a unit reaches it.
type fault struct {
	pos  source.Pos
	text string
}

func faultf(pos source.Pos, format string, args ...any) *fault {
	return &fault{pos, fmt.Sprintf(format, args...)}
}

// directive is one line that starts with '#'.
type directive struct {
	name       string
	start, end int32 // token indexes
	endOffset  int32 // in the file, of the end of its last token
	lineEnd    int32 // in the file, of the end of its line
	next       *directive
	macro      *Macro
	fault      *fault
}

// lexed is a file split into tokens. It is immutable, and shared by all units.
type lexed struct {
	file       *source.File
	tokens     []Token
	comments   []Comment // Next counts the tokens before it; within a directive, up to its "#"
	directives []*directive
	guard      string // the macro whose definition makes the file empty
	fault      *fault
}

func (l *lexed) operands(d *directive) []Token { return l.tokens[min(d.start+2, d.end):d.end:d.end] }

type lexer struct {
	*lexed
	cleaned
	dialect   dialect
	at        int
	shift     int   // the shifts before this index lie behind at
	flags     Flags // for the next token
	lineEmpty bool  // neither token nor comment stands on this line so far
	blank     bool  // an empty line stands directly above
	tokenEnd  int
	directive *directive
	comment   int // the comment that was read last if no token followed, else -1
}

func lex(file *source.File, d dialect) *lexed {
	x := &lexer{
		lexed: &lexed{file: file}, cleaned: clean(file.Text, d), dialect: d, flags: LineStart, lineEmpty: true,
		comment: -1,
	}
	x.tokens = make([]Token, 0, min(len(x.text)/8+4, maxTokens))
	for x.at < len(x.text) && x.fault == nil {
		switch c := x.text[x.at]; {
		case c == ' ' || c == '\t' || c == '\f' || c == '\v' || c == '\x1a':
			x.flags |= SpaceBefore
			x.at++
		case c == '\n':
			x.endLine()
			x.at++
		case c == '/' && x.atComment():
			x.readComment()
		default:
			x.readToken()
		}
	}
	x.endDirective()
	x.linkConditionals()
	return x.lexed
}

// pos gives the place of the next byte.
func (x *lexer) pos() source.Pos {
	for x.shift < len(x.shifts) && int(x.shifts[x.shift].from) <= x.at {
		x.shift++
	}
	if x.shift == 0 {
		return source.Pos{File: x.file, Off: int32(x.at)}
	}
	return source.Pos{File: x.file, Off: int32(x.at) + x.shifts[x.shift-1].by}
}

func (x *lexer) endLine() {
	x.endDirective()
	if x.lineEmpty && x.comment >= 0 {
		x.comments[x.comment].BlankAfter = true
	}
	x.blank = x.lineEmpty
	x.lineEmpty = true
	x.flags = LineStart | SpaceBefore
}

func (x *lexer) atComment() bool {
	rest := x.text[x.at:]
	if x.dialect&noLineComments != 0 && strings.HasPrefix(rest, "//*") {
		return false
	}
	return strings.HasPrefix(rest, "/*") || strings.HasPrefix(rest, "//")
}

func (x *lexer) readComment() {
	rest := x.text[x.at:]
	length := len(rest)
	if rest[1] == '*' {
		length = strings.Index(rest[2:], "*/") + 4
		if length < 4 {
			x.fault = faultf(x.pos(), "unterminated comment")
			return
		}
	} else if end := strings.IndexByte(rest, '\n'); end >= 0 {
		length = end
	}
	comment := Comment{
		Text: rest[:length], Pos: x.pos(), Next: int32(len(x.tokens)),
		Trailing: x.flags&LineStart == 0, InDirective: x.directive != nil, BlankBefore: x.blank && x.lineEmpty,
	}
	x.comment = len(x.comments)
	x.comments = append(x.comments, comment)
	x.at += length
	x.flags |= SpaceBefore
	x.lineEmpty = false
}

func (x *lexer) readToken() {
	rest := x.text[x.at:]
	kind, text, length := scanToken(rest, x.dialect)
	if x.directive != nil && (rest[0] == '<' || rest[0] == '"') && x.wantsHeaderName() {
		if n := headerNameLength(rest); n > 0 {
			kind, text, length = headerName, rest[:n], n
		}
	}
	t := Token{Text: text, Pos: x.pos(), Region: -1, Kind: kind, Flags: x.flags}
	if x.blank && x.lineEmpty {
		t.Flags |= BlankLineBefore
	}
	if kind == Punct && length != len(text) {
		t.Flags |= digraph
	}
	if t.Flags&LineStart != 0 && t.is("#") {
		t.Kind, t.Region = directiveStart, int32(len(x.directives))
		x.directive = &directive{start: int32(len(x.tokens))}
		x.directives = append(x.directives, x.directive)
	}
	if len(x.tokens) == maxTokens {
		x.fault = faultf(t.Pos, "the file has more than %d tokens", maxTokens)
	}
	x.tokens = append(grown(x.tokens), t)
	x.at += length
	x.tokenEnd, x.flags, x.lineEmpty, x.comment = x.at, 0, false, -1
}

// grown makes room for one more element. It doubles, where append would copy a long list many more times.
func grown[T any](list []T) []T {
	if len(list) < cap(list) {
		return list
	}
	return append(make([]T, 0, min(2*len(list), maxTokens)+16), list...)
}

func (x *lexer) wantsHeaderName() bool {
	line := x.tokens[x.directive.start:]
	if len(line) == 2 {
		return line[1].Text == "include" || line[1].Text == "include_next" || line[1].Text == "import" ||
			line[1].Text == "embed"
	}
	return len(line) > 3 && line[1].Text != "define" && line[len(line)-1].is("(") &&
		(strings.HasPrefix(line[len(line)-2].Text, "__has_include") || line[len(line)-2].Text == "__has_embed")
}

func headerNameLength(text string) int {
	closers := "\"\n"
	if text[0] == '<' {
		closers = ">\n"
	}
	if end := strings.IndexAny(text[1:], closers); end >= 0 && text[1+end] != '\n' {
		return end + 2
	}
	return 0
}

func (x *lexer) endDirective() {
	d := x.directive
	if d == nil {
		return
	}
	x.directive = nil
	d.end, d.lineEnd = int32(len(x.tokens)), x.pos().Off
	d.endOffset = x.original(x.tokenEnd-1) + 1
	if x.dialect&hasTrigraphs != 0 && trigraphAt(x.file.Text[d.endOffset-1:]) != 0 {
		d.endOffset += 2
	}
	if d.end > d.start+1 {
		d.name = x.tokens[d.start+1].Text
	}
	first := len(x.comments)
	for ; first > 0 && x.comments[first-1].Next > d.start; first-- {
		x.comments[first-1].Next = d.start + 1
	}
	if d.name != "define" {
		return
	}
	hash := x.tokens[d.start]
	d.macro, d.fault = parseMacro(hash.Pos, x.operands(d))
	if d.macro != nil {
		d.macro.Start, d.macro.End = hash.Pos.Off, d.endOffset
		d.macro.BlankBefore = hash.Flags&BlankLineBefore != 0
		for _, c := range x.comments[first:] {
			c.Next = 0
			d.macro.Comments = append(d.macro.Comments, c)
		}
	}
	x.comments, x.comment = x.comments[:first], -1
}

// linkConditionals chains each #if to its #elif, #else and #endif, so that a branch is skipped in one step.
func (x *lexer) linkConditionals() {
	var open []*directive
	for _, d := range x.directives {
		if x.fault != nil {
			return
		}
		switch d.name {
		case "if", "ifdef", "ifndef":
			open = append(open, d)
		case "elif", "elifdef", "elifndef", "else", "endif":
			last := len(open) - 1
			switch {
			case last < 0:
				x.fault = faultf(x.tokens[d.start].Pos, "#%s without #if", d.name)
			case d.name == "endif":
				open[last].next, open = d, open[:last]
			case open[last].name == "else":
				x.fault = faultf(x.tokens[d.start].Pos, "#%s after #else", d.name)
			default:
				open[last].next, open[last] = d, d
			}
		}
	}
	if x.fault == nil && len(open) > 0 {
		d := open[len(open)-1]
		x.fault = faultf(x.tokens[d.start].Pos, "#%s without #endif", d.name)
	}
	if x.fault == nil {
		x.guard = x.findGuard()
	}
}

func (l *lexed) findGuard() string {
	if len(l.directives) == 0 {
		return ""
	}
	first := l.directives[0]
	if first.start != 0 || first.next == nil || first.next.name != "endif" || int(first.next.end) != len(l.tokens) {
		return ""
	}
	t := l.operands(first)
	negated := first.name == "if" && len(t) > 2 && t[0].is("!") && t[1].Text == "defined"
	switch {
	case first.name == "ifndef" && len(t) == 1:
		return t[0].Text
	case negated && len(t) == 3:
		return t[2].Text
	case negated && len(t) == 5 && t[2].is("(") && t[4].is(")"):
		return t[3].Text
	}
	return ""
}
