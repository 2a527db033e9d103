package rewrite

import (
	"regexp"
	"slices"
	"strings"

	"xlate/semantic/macro"
	"xlate/support/source"
)

const (
	enumStart = "enum { "
	enumEnd   = " };"
)

var (
	comment = regexp.MustCompile(`(?s)/\*.*?\*/|//[^\r\n]*`)
	// emptyLine ends a group. It also matches the lines that a continued #define leaves behind.
	emptyLine = regexp.MustCompile(`\n[ \t\r]*\n`)
)

// joinEnums gives the edits of the candidates, with one enum for each run of related constants. Every line stays where
// it was, and every name in its column.
func joinEnums(candidates []*candidate) (edits []Edit) {
	var constants []*candidate
	for _, c := range candidates {
		if c.verdict.Rule == macro.Enumerator && len(c.edits) == 1 && strings.HasSuffix(c.text, enumEnd) {
			constants = append(constants, c)
		} else {
			edits = append(edits, c.edits...)
		}
	}
	slices.SortFunc(constants, func(a, b *candidate) int {
		return source.Compare(a.verdict.Macro.Pos, b.verdict.Macro.Pos)
	})
	for i, c := range constants {
		edit := c.edits[0]
		if i > 0 && related(constants[i-1], c) {
			last := &edits[len(edits)-1]
			last.Text = strings.TrimSuffix(last.Text, enumEnd) + ","
			edit.Text = strings.Repeat(" ", len(enumStart)) + strings.TrimPrefix(edit.Text, enumStart)
		}
		edits = append(edits, edit)
	}
	return edits
}

// related tells whether only comments stand between two definitions, and their names start or end with the same word.
func related(above, below *candidate) bool {
	a, b := above.verdict.Macro, below.verdict.Macro
	if a.Pos.File != b.Pos.File {
		return false
	}
	between := a.Pos.File.Text[a.End:b.Start]
	if strings.TrimSpace(comment.ReplaceAllString(between, "")) != "" ||
		emptyLine.MatchString(comment.ReplaceAllString(between, ";")) {
		return false
	}
	x, y := strings.Split(strings.Trim(a.Name, "_"), "_"), strings.Split(strings.Trim(b.Name, "_"), "_")
	return x[0] == y[0] || x[len(x)-1] == y[len(y)-1]
}
