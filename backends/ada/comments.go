package ada

import (
	"slices"
	"strings"
	"unicode"

	"xlate/backends/layout"
	"xlate/semantic/ir"
)

// longestComment keeps a line well below GNAT's limit of 32,766 characters.
const longestComment = 4000

func hasComments(c *ir.Comments) bool { return c != nil && len(c.Before)+len(c.After) > 0 }

// commentLines gives the lines of c as Ada comments. A control character could end one, so it becomes a space.
func commentLines(c ir.Comment) (lines []string) {
	for _, line := range c.Lines {
		text := []rune(strings.Map(func(r rune) rune {
			if unicode.IsControl(r) && r != '\t' {
				return ' '
			}
			return r
		}, line))
		if len(text) == 0 {
			lines = append(lines, "--")
		}
		for piece := range slices.Chunk(text, longestComment) {
			lines = append(lines, "--  "+string(piece))
		}
	}
	return lines
}

func writeComments(w *layout.Writer, comments []ir.Comment) {
	for _, c := range comments {
		if c.BlankBefore {
			w.Blank()
		}
		for _, line := range commentLines(c) {
			w.Raw(line)
		}
	}
}

// writeTrailing puts the first line of comments at the end of the last line written, and the others below.
func writeTrailing(w *layout.Writer, comments []ir.Comment) {
	first := true
	for _, c := range comments {
		for _, line := range commentLines(c) {
			if first && w.Lines() > 0 {
				w.Trailing(" " + line)
			} else {
				w.Raw(line)
			}
			first = false
		}
	}
}

// commented surrounds what print writes with its comments.
func (p *printer) commented(c *ir.Comments, print func()) {
	if c.BlankBefore {
		p.Blank()
	}
	writeComments(p.Writer, c.Before)
	print()
	writeTrailing(p.Writer, c.After)
}

// remarked attaches comments to an element of an aggregate.
func remarked(text string, c *ir.Comments) string {
	if !hasComments(c) {
		return text
	}
	var before strings.Builder
	for _, comment := range c.Before {
		for _, line := range commentLines(comment) {
			before.WriteString(layout.Text(line) + layout.Newline)
		}
	}
	for _, comment := range c.After {
		text += layout.Remark(" " + strings.Join(commentLines(comment), " "))
	}
	return before.String() + text
}
