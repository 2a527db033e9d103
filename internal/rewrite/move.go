package rewrite

import (
	"regexp"
	"slices"
	"strings"

	"xlate/semantic/ir"
	"xlate/semantic/macro"
	"xlate/support/source"
)

var (
	restOfLine = regexp.MustCompile(
		`^(?:[ \t\f]|\\(?:\r\n|\n|\r)|/\*(?:[^*]|\*+[^*/])*\*+/|//[^\r\n]*)*(?:\r\n|\n|\r)`)
	conditional = regexp.MustCompile(`(?:^|[\r\n])[ \t]*#[ \t]*(if|el|endif)`)
)

// endOfLine gives the offset of the next line, if only comments stand between offset and it.
func endOfLine(file *source.File, offset int32) (int32, bool) {
	rest := restOfLine.FindString(file.Text[offset:])
	return offset + int32(len(rest)), rest != ""
}

// destination is where a moved definition goes. Of those at one offset, the deeper ones come later.
type destination struct {
	offset int32
	depth  int
}

// below gives the start of the line after a declaration, following a macro that moves itself.
func (r *round) below(d *ir.Decl) (destination, bool) {
	if m, ok := d.Symbol.(*ir.Macro); ok {
		if v := r.verdictOf[m]; v != nil && v.Rewrite != nil && v.Rewrite.Below != nil {
			to, ok := r.below(v.Rewrite.Below)
			return destination{to.offset, to.depth + 1}, ok
		}
		offset, ok := endOfLine(m.Pos.File, m.End)
		return destination{offset: offset}, ok
	}
	if d.Include != nil {
		return destination{offset: d.Pos.File.LineStart(d.Pos.Line() + 1)}, true
	}
	f, isFunc := d.Symbol.(*ir.Func)
	hasBody := isFunc && d.Defines && f.Body != nil
	list := r.w.Current.terminators[d.Pos.File]
	first, _ := slices.BinarySearchFunc(list, d.Pos.Off,
		func(t terminator, offset int32) int { return int(t.offset - offset) })
	for _, t := range list[first:] {
		if t.brace == hasBody {
			offset, ok := endOfLine(d.Pos.File, t.offset+1)
			return destination{offset: offset}, ok && !t.fromMacro
		}
	}
	return destination{}, false
}

// move gives the edits that take a definition, with its comments, below what it needs.
func (r *round) move(c *candidate) *macro.Refusal {
	m, file := c.verdict.Macro, c.verdict.Macro.Pos.File
	refuse := func(reason string) *macro.Refusal {
		return &macro.Refusal{Premise: "movable", Reason: reason, At: c.verdict.Rewrite.Below.Pos}
	}
	start, startsLine := r.startWithComments(m)
	end, endsLine := endOfLine(file, m.End)
	to, found := r.below(c.verdict.Rewrite.Below)
	switch {
	case !startsLine || !endsLine || !found || c.verdict.Rewrite.Below.Pos.File != file || to.offset < end:
		return refuse("it would have to move below a later declaration, and no line starts there")
	case !balanced(file.Text[end:to.offset]):
		return refuse("it would have to move into or out of a conditional directive")
	case r.w.Current.lineMatters(file, end, to.offset):
		return refuse("moving it would change the value of __LINE__ in the lines that it passes")
	}
	moved := file.Text[start:m.Start] + c.text + file.Text[m.End:end]
	c.depth = to.depth
	c.edits = []Edit{
		{File: file, Start: start, End: end},
		{File: file, Start: to.offset, End: to.offset, Text: moved, origin: start + 1},
	}
	return nil
}

// startWithComments gives the start of the first line of a definition, or of the comments directly above it.
func (r *round) startWithComments(m *ir.Macro) (int32, bool) {
	file := m.Pos.File
	lineStart := func(offset int32) (int32, bool) {
		start := file.LineStart(source.Pos{File: file, Off: offset}.Line())
		return start, blank(file.Text[start:offset])
	}
	start, ok := lineStart(m.Start)
	if d := r.declOf[m]; ok && d != nil {
		for _, c := range slices.Backward(d.Comments.Before) {
			above, alone := lineStart(c.Pos.Off)
			if next, _ := endOfLine(file, c.Pos.Off); !alone || next != start {
				break
			}
			start = above
		}
	}
	return start, ok
}

// balanced tells whether text closes the conditional directives that it opens, and no others.
func balanced(text string) bool {
	depth := 0
	for _, match := range conditional.FindAllStringSubmatch(text, -1) {
		switch {
		case match[1] == "if":
			depth++
		case depth == 0:
			return false
		case strings.HasPrefix(match[1], "end"):
			depth--
		}
	}
	return depth == 0
}
