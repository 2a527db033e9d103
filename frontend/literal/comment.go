package literal

import (
	"strings"
	"unicode/utf8"

	"xlate/frontend/cpp"
	"xlate/semantic/ir"
)

const blanks = " \t\f\v\r"

// Comment gives a comment in the IR's form. It has at least one line.
func Comment(c cpp.Comment) ir.Comment {
	raw := asUTF8(c.Text)
	comment := ir.Comment{Raw: raw, Pos: c.Pos, BlankBefore: c.BlankBefore}
	if text, ok := strings.CutPrefix(raw, "//"); ok {
		// Only one blank goes, so that a run of line comments keeps its shape.
		comment.Lines = []string{strings.TrimRight(strings.TrimPrefix(withoutMarker(text, "/"), " "), blanks)}
	} else {
		comment.Lines = blockLines(strings.TrimSuffix(strings.TrimPrefix(raw, "/*"), "*/"))
	}
	return comment
}

// asUTF8 reads the bytes that are not UTF-8 as Latin-1, which they most often are.
func asUTF8(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	var out strings.Builder
	for text != "" {
		r, length := utf8.DecodeRuneInString(text)
		if length == 1 {
			r = rune(text[0])
		}
		out.WriteRune(r)
		text = text[length:]
	}
	return out.String()
}

// withoutMarker drops the rest of a documentation comment's opening, as in "/**", but keeps a drawn rule.
func withoutMarker(text, mark string) string {
	if strings.HasPrefix(text, mark+mark) {
		return text
	}
	return strings.TrimPrefix(text, mark)
}

func blockLines(text string) []string {
	lines := strings.Split(withoutMarker(text, "*"), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, blanks)
	}
	if last := len(lines) - 1; last > 0 && strings.TrimLeft(lines[last], blanks) == "*" {
		lines[last] = "" // the comment ends in "**/"
	}
	lines[0] = strings.TrimLeft(lines[0], blanks)
	removeStars(lines[1:])
	dedent(lines[1:])
	for len(lines) > 1 && lines[0] == "" {
		lines = lines[1:]
	}
	for len(lines) > 1 && lines[len(lines)-1] == "" {
		lines = lines[:len(lines)-1]
	}
	return lines
}

// removeStars removes a margin of stars, when every line that is not empty has one.
func removeStars(lines []string) {
	margin := "**"
	for _, line := range lines {
		if line != "" {
			margin = commonPrefix(margin, strings.TrimLeft(line, blanks))
		}
	}
	if margin == "" {
		return
	}
	for i, line := range lines {
		lines[i] = strings.TrimPrefix(strings.TrimLeft(line, blanks), margin)
	}
}

// dedent removes the indentation that all lines share. A rule of stars has no say in it.
func dedent(lines []string) {
	common, found := "", false
	for _, line := range lines {
		if strings.Trim(line, "*") == "" {
			continue
		}
		indent := line[:len(line)-len(strings.TrimLeft(line, blanks))]
		if found {
			indent = commonPrefix(common, indent)
		}
		common, found = indent, true
	}
	for i, line := range lines {
		lines[i] = strings.TrimPrefix(line, common)
	}
}

func commonPrefix(a, b string) string {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return a[:n]
}
