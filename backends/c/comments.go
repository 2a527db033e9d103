package c

import (
	"strings"

	"xlate/backends/layout"
	"xlate/semantic/ir"
)

var delimiters = strings.NewReplacer("*/", "* /", "/*", "/ *", "\r", " ")

// spellComment keeps a comment as it was written, less the indentation that it had.
func spellComment(c ir.Comment) string {
	raw := strings.TrimRight(c.Raw, " \t\f\v\r")
	if raw == "" || strings.HasSuffix(raw, `\`) || strings.ContainsRune(raw, '\r') || splices(raw) {
		var lines []string
		for _, line := range c.Lines {
			// The replacer does not look again at what it has passed, as in "*/*".
			lines = append(lines, delimiters.Replace(delimiters.Replace(line)))
		}
		return "/* " + strings.Join(lines, "\n   ") + " */"
	}
	lines := strings.Split(raw, "\n")
	if len(lines) > 1 {
		_, column := c.Pos.LineCol()
		for i, line := range lines[1:] {
			indent := len(line) - len(strings.TrimLeft(line, " \t"))
			lines[i+1] = line[min(indent, max(column-1, 0)):]
		}
	}
	return strings.Join(lines, "\n")
}

// splices tells whether trimming the lines of a comment could join a "*" and a "/".
func splices(raw string) bool {
	for line := range strings.Lines(raw) {
		if strings.HasSuffix(strings.TrimSpace(line), `*\`) {
			return true
		}
	}
	return false
}

func isTall(c ir.Comment) bool { return len(c.Lines) > 1 || strings.Contains(c.Raw, "\n") }

func writeComments(w *layout.Writer, comments []ir.Comment) {
	for _, c := range comments {
		if c.BlankBefore {
			w.Blank()
		}
		if c.Lines != nil {
			w.Raw(spellComment(c))
		}
	}
}

// writeBefore also writes the comments that are too tall to stand after the declaration.
func writeBefore(w *layout.Writer, comments ir.Comments) {
	if comments.BlankBefore {
		w.Blank()
	}
	writeComments(w, comments.Before)
	for _, c := range comments.After {
		if isTall(c) {
			w.Raw(spellComment(c))
		}
	}
}

func writeAfter(w *layout.Writer, comments ir.Comments) {
	first := true
	for _, c := range comments.After {
		switch {
		case isTall(c):
		case first:
			w.Trailing(spellComment(c))
			first = false
		default:
			w.Raw(spellComment(c))
		}
	}
}

// note writes comments or a blank line between statements.
func (p *printer) note(n *ir.Note) {
	if len(n.Comments) == 0 {
		p.w.Blank()
		return
	}
	p.spoilMacros()
	comments := n.Comments
	if n.Trailing && !isTall(comments[0]) {
		p.w.Trailing(spellComment(comments[0]))
		comments = comments[1:]
	}
	writeComments(p.w, comments)
}
