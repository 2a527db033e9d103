package backends

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"xlate/backends/layout"
	"xlate/semantic/ir"
)

// Comments prints comments that end with their line, so that no text can close one.
type Comments struct {
	Opener string // with the space after it
	Gap    string // between code and a comment, beyond one space
}

// inert replaces what a compiler might take for the end of a line or file, or what turns text round on screen.
func inert(line string) string {
	return strings.TrimRight(strings.Map(func(r rune) rune {
		if (r < ' ' || r > '~') && r != '\t' &&
			unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			return ' '
		}
		return r
	}, line), " \t")
}

// maxCommentLine stays below the longest line that any compiler takes.
const maxCommentLine = 8000

// Lines spells the lines of some comments.
func (style Comments) Lines(comments []ir.Comment) (lines []string) {
	for _, comment := range comments {
		for _, line := range comment.Lines {
			text := inert(line)
			for len(text) > maxCommentLine {
				cut := maxCommentLine
				for !utf8.RuneStart(text[cut]) {
					cut--
				}
				lines, text = append(lines, style.Opener+text[:cut]), text[cut:]
			}
			lines = append(lines, strings.TrimRight(style.Opener+text, " "))
		}
	}
	return lines
}

// Above writes comments on lines of their own.
func (style Comments) Above(w *layout.Writer, comments []ir.Comment) {
	for i, comment := range comments {
		if comment.BlankBefore {
			w.Blank()
		}
		for _, line := range style.Lines(comments[i : i+1]) {
			w.Raw(line)
		}
	}
}

// Before writes what stands above a declaration or a member.
func (style Comments) Before(w *layout.Writer, comments ir.Comments) {
	if comments.BlankBefore {
		w.Blank()
	}
	style.Above(w, comments.Before)
}

// After writes comments from the end of the last line on.
func (style Comments) After(w *layout.Writer, comments []ir.Comment) {
	for i, line := range style.Lines(comments) {
		if i == 0 && w.Lines() > 0 {
			w.Trailing(style.Gap + line)
		} else {
			w.Raw(line)
		}
	}
}

// Note writes the comments or the blank line between two statements.
func (style Comments) Note(w *layout.Writer, note *ir.Note) {
	switch {
	case len(note.Comments) == 0:
		w.Blank()
	case note.Trailing:
		style.After(w, note.Comments)
	default:
		style.Above(w, note.Comments)
	}
}

// Around puts the comments of an initialiser's element round its text, for a list of package layout.
func (style Comments) Around(item string, comments *ir.Comments) string {
	if comments == nil {
		return item
	}
	var text strings.Builder
	for _, line := range style.Lines(comments.Before) {
		text.WriteString(layout.Text(line) + layout.Break)
	}
	text.WriteString(item)
	if after := style.Lines(comments.After); len(after) > 0 {
		for i := range after[1:] {
			after[i+1] = strings.TrimSpace(strings.TrimPrefix(after[i+1], strings.TrimSpace(style.Opener)))
		}
		text.WriteString(layout.Remark(style.Gap + strings.Join(after, " ")))
	}
	return text.String()
}

// Alone writes the comments of a declaration that the target does not print.
func (style Comments) Alone(w *layout.Writer, comments ir.Comments) {
	if len(comments.Before)+len(comments.After) > 0 {
		style.Before(w, comments)
		style.Above(w, comments.After)
	}
}

// Untranslated gives the comment that holds the C text of a function which --keep-going left out.
func Untranslated(f *ir.Func) []ir.Comment {
	if f.Untranslated == "" {
		return nil
	}
	return []ir.Comment{ir.NewComment("Not translated; link a definition of it. Its C text was:\n" + f.Untranslated)}
}
