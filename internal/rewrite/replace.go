package rewrite

import (
	"cmp"
	"regexp"
	"strings"

	"xlate/frontend/cpp"
	"xlate/semantic/ir"
)

// ReplaceDefinition gives the edit that puts a comment and tokens from cpp.Lex in place of a #define of the
// current version. The definition's own comments stay, and so does the value of __LINE__ wherever it is used.
func (w *Workspace) ReplaceDefinition(m *ir.Macro, comment string, tokens []cpp.Token) Edit {
	file := m.Pos.File
	for _, c := range w.Current.definitions[m.Pos].Comments {
		if c.Pos.Off < m.End {
			comment += strings.ReplaceAll(c.Text, "\n", " ") + " "
		}
	}
	first, last := tokens[0], tokens[len(tokens)-1]
	code := first.Pos.File.Text[first.Pos.Off:last.Pos.Off] + last.Text
	lines := len(lineEnd.FindAllString(file.Text[m.Start:m.End], -1))
	if strings.Count(code, "\n") > lines && w.Current.lineMatters(file, m.End, int32(len(file.Text))) {
		code = oneLine(tokens)
	}
	code += strings.Repeat("\n", max(lines-strings.Count(code, "\n"), 0))
	text := strings.ReplaceAll(comment+code, "\n", cmp.Or(lineEnd.FindString(file.Text), "\n"))
	return Edit{File: file, Start: m.Start, End: m.End, Text: text}
}

func oneLine(tokens []cpp.Token) string {
	var text strings.Builder
	for i, t := range tokens {
		if i > 0 && t.Flags&(cpp.SpaceBefore|cpp.LineStart) != 0 {
			text.WriteByte(' ')
		}
		text.WriteString(t.Text)
	}
	return text.String()
}

// Mentions tells whether a word occurs anywhere in the own files, skipped branches included.
func (a *Analysis) Mentions(name string) bool {
	word := regexp.MustCompile(`\b` + regexp.QuoteMeta(name) + `\b`)
	for _, file := range a.files {
		if strings.Contains(file.Text, name) && word.MatchString(file.Text) {
			return true
		}
	}
	return false
}
