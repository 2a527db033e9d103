package variants

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"xlate/semantic/lower/presence"
	"xlate/support/logic"
)

// Syntax tells where the declarations of a language with conditional lines start and end.
type Syntax struct {
	// Opaque gives the length of the comment or literal that stands at an index, or 0.
	Opaque func(text string, at int) (length int, isComment bool)
	// Ends tells whether the next line starts something new, if no parenthesis is open.
	Ends func(code string) bool
	// Extent gives the line after the last one of what starts at a line.
	Extent func(lines []Line, start int) int
	// MayGo tells whether what starts at a line is a declaration, and so may be left out where its names are missing.
	MayGo func(lines []Line, start int) bool
	// Named, which may be nil, matches a declaration. Its groups are the name, and the colon of an object.
	Named *regexp.Regexp
	// Member, which may be nil, matches the start of a named member's value in an aggregate, from the separator on.
	Member *regexp.Regexp

	Filler      string
	False, True string
}

// Line is one of a text.
type Line struct {
	Code   string // trimmed and untagged, without comments, and with each literal as a 0
	Indent int
	Depth  int // of parentheses, after it
	Braces int // after it
	Start  int // the first line of what it is a part of

	having Set // the combinations that have all its names
	// declared holds those that must have what it declares. It is None for a helper, which may go with what it names.
	declared Set
}

// scan takes the tags out of the pieces.
func (s Syntax) scan(pieces []*Piece) []Line {
	lines := make([]Line, len(pieces))
	var code []byte
	var openers []int
	depth, start := 0, 0
	for i, p := range pieces {
		if p.BlankBefore && depth == 0 && len(openers) == 0 {
			start = i
		}
		text, having, declared := p.Frame[0], logic.All, s.declaredBy(p.Frame[0])
		if _, _, isMarker := Marker(text); isMarker {
			lines[i] = Line{Code: ";", Indent: len(indentOf(text)), Depth: depth, Braces: len(openers), Start: i}
			if depth == 0 {
				start = i + 1
			}
			continue
		}
		if logic.HasTag(text) {
			_, having = logic.Untagged(ReplaceTests(text, func(Set) string { return "" }))
			if !testCall.MatchString(text) {
				p.Frame[0], _ = logic.Untagged(text)
			}
			text = p.Frame[0]
		}
		code = code[:0]
		for at := 0; at < len(text); at++ {
			if length, isComment := s.Opaque(text, at); length > 0 {
				if at += length - 1; !isComment {
					code = append(code, '0')
				}
				continue
			}
			switch code = append(code, text[at]); text[at] {
			case '(':
				depth++
			case ')':
				depth--
			case '{':
				openers = append(openers, start)
			case '}':
				start, openers = min(start, openers[len(openers)-1]), openers[:len(openers)-1]
			}
		}
		lines[i] = Line{
			strings.TrimSpace(string(code)), len(indentOf(text)), depth, len(openers), start, having, declared,
		}
		if depth == 0 && (lines[i].Code == "" && start == i || s.Ends(lines[i].Code)) {
			start = i + 1
		}
	}
	return lines
}

func (s Syntax) declaredBy(line string) Set {
	if s.Named == nil || !logic.HasTag(line) {
		return logic.None
	}
	match := s.Named.FindStringSubmatch(line)
	if match == nil || !logic.HasTag(match[1]) && match[2] == "" {
		return logic.None
	}
	_, having := logic.Untagged(match[1])
	return having
}

// resolver takes the lines of a joint program's text apart.
type resolver struct {
	Syntax
	pieces []*Piece
	lines  []Line
}

// resolve gives the pieces with the combinations that have them.
func (s Syntax) resolve(pieces []*Piece, place func([]*Piece) []*Piece, when Set) []*Piece {
	r := &resolver{Syntax: s, pieces: pieces, lines: s.scan(pieces)}
	for _, l := range r.lines {
		r.lines[l.Start].having = r.lines[l.Start].having.And(l.having)
	}
	place(pieces)
	return r.stretch(0, len(pieces), when)
}

func (r *resolver) stretch(from, to int, when Set) []*Piece {
	return Resolve(r.pieces[from:to], when, r.Filler, func(layers *Layers, at int, when Set) int {
		first := from + at
		start := first
		for start+1 < to && r.lines[start].Code == "" && !r.pieces[start+1].BlankBefore { // comments above it
			start++
		}
		having := when.And(r.lines[start].having)
		if having == when || r.lines[start].Start != start {
			for _, p := range r.pieces[first:max(start, first+1)] {
				r.addLine(layers, p, when)
			}
			return max(start, first+1) - from
		}
		end := r.Extent(r.lines, start)
		if end > to || !r.MayGo(r.lines, start) || !when.And(r.lines[start].declared).Within(having) {
			panic(Stray(r.pieces[start].Frame[0], r.lines[start].having))
		}
		if having == logic.None { // the comments may be of what it was put before
			layers.Add(when, r.stretch(first, start, when)...)
		} else {
			layers.Add(having, r.stretch(first, end, having)...)
		}
		return end - from
	})
}

// addLine writes one that tests a set once for each answer.
func (r *resolver) addLine(layers *Layers, p *Piece, when Set) {
	tested := when
	ReplaceTests(p.Frame[0], func(set Set) string {
		if when.Meets(set) && !when.Within(set) {
			tested = when.And(set)
		}
		return ""
	})
	if tested != when {
		other := *p
		other.Frame = slices.Clone(p.Frame)
		r.addLine(layers, p, tested)
		r.addLine(layers, &other, when.Without(tested))
		return
	}
	if strings.Contains(p.Frame[0], presence.Test) {
		p.Frame[0], _ = logic.Untagged(ReplaceTests(p.Frame[0], func(set Set) string {
			return map[bool]string{false: r.False, true: r.True}[when.Within(set)]
		}))
	}
	p.In = when
	layers.Add(when, p)
}

// isolateMembers gives each value of a member that only some combinations have a line of its own, between markers.
// It takes the separator before it along: the first member is always there.
func (s Syntax) isolateMembers(text string) string {
	var b strings.Builder
	var open []int // the depths of the members being written
	depth, indent := 0, ""
	mark := func(number int) string {
		return fmt.Sprintf("\n%s%s(%d);\n%[1]s", indent, logic.None.Tagged(presence.Mark), number)
	}
	for at := 0; at < len(text); at++ {
		if length, _ := s.Opaque(text, at); length > 0 {
			b.WriteString(text[at : at+length])
			at += length - 1
			continue
		}
		c := text[at]
		if len(open) > 0 && open[len(open)-1] == depth && (c == ',' || c == ';' || c == ')') {
			open = open[:len(open)-1]
			b.WriteString(mark(presence.End))
		}
		switch c {
		case '(':
			if depth++; depth == 1 {
				indent = indentOf(text[strings.LastIndexByte(text[:at], '\n')+1:]) + "  "
			}
		case ')':
			depth--
		case ',', ';':
			if ahead := text[at:min(len(text), at+200)]; depth > 0 && logic.HasTag(ahead) {
				if head := s.Member.FindString(ahead); logic.HasTag(head) {
					plain, having := logic.Untagged(strings.TrimSpace(head[1:]))
					b.WriteString(mark(presence.Open+having.Number()) + head[:1] + " " + plain)
					open, at = append(open, depth), at+len(head)-1
					continue
				}
			}
		}
		b.WriteByte(c)
	}
	return blankLine.ReplaceAllString(b.String(), "\n")
}

var blankLine = regexp.MustCompile(`\n +\n`)

// Indented is an Extent: a line, what continues it or is further indented, and then the same for as long as a line of
// the same indentation belongs to it. closes tells the last of those.
func Indented(lines []Line, start int, belongs, closes func(code string) bool) int {
	indent, end := lines[start].Indent, start+1
	for at, closed := end, false; at < len(lines); at++ {
		switch l := lines[at]; {
		case strings.Trim(l.Code, "0") == "" && l.Indent <= indent: // a comment or a directive
			continue
		case l.Start < at || l.Indent > indent:
		case closed || l.Indent < indent || !belongs(l.Code):
			return end
		default:
			closed = closes(l.Code)
		}
		end = at + 1
	}
	return end
}

// Until gives the length of text from an index to the end of the first closer after skip bytes, or else of all.
func Until(text string, at, skip int, closer string) int {
	if found := strings.Index(text[at+skip:], closer); found >= 0 {
		return skip + found + len(closer)
	}
	return len(text) - at
}
