package tidy

import (
	"strings"
	"unicode/utf8"
)

const tab = 4

// room is the space for a node. A layout that does not fit is the empty string, and none fits a negative width.
type room struct {
	width  int // of the first line; the last may end in the same column
	indent int // of the block that it is in
	offset int // from there to where it starts
}

func (r room) column() int { return r.indent + r.offset }

// after leaves out columns at the start, and before at the end.
func (r room) after(columns int) room { return room{r.width - columns, r.indent, r.offset + columns} }

func (r room) before(columns int) room { return room{r.width - columns, r.indent, r.offset} }

// line gives a whole line at that indentation.
func (f *formatter) line(indent int) room { return room{width: max(f.width-indent, 0), indent: indent} }

// reserved counts the columns that are kept free for what follows r.
func (f *formatter) reserved(r room) int { return max(f.width-r.column()-r.width, 0) }

// below gives a continuation line for r.
func (f *formatter) below(r room) room { return f.line(r.indent + tab).before(f.reserved(r)) }

// toMargin gives r with nothing reserved.
func (f *formatter) toMargin(r room) room {
	return room{max(f.width-r.column(), 0), r.indent, r.offset}
}

func (f *formatter) fits(text string, r room) bool {
	if firstWidth(text) > r.width {
		return false
	}
	_, rest, tall := strings.Cut(text, "\n")
	for line := range strings.SplitSeq(rest, "\n") {
		if len(line) > f.width && width(line) > f.width && width(withoutComment(line)) > f.width {
			return false
		}
	}
	return !tall || lastWidth(text) <= r.column()+r.width
}

func withoutComment(line string) string {
	if comments := scan(line, 1, nil); len(comments[len(comments)-1].comments) > 0 {
		return strings.TrimSuffix(line, comments[len(comments)-1].comments[0].text)
	}
	return line
}

func (f *formatter) ifFits(text string, r room) string {
	if f.fits(text, r) {
		return text
	}
	return ""
}

func width(line string) int { return utf8.RuneCountInString(line) }

func isTall(text string) bool { return strings.IndexByte(text, '\n') >= 0 }

func isLine(text string) bool { return text != "" && !isTall(text) }

func height(text string) int { return strings.Count(text, "\n") + 1 }

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

func lastLine(text string) string { return text[strings.LastIndexByte(text, '\n')+1:] }

func firstWidth(text string) int { return width(firstLine(text)) }

func lastWidth(text string) int { return width(lastLine(text)) }

// advance gives the columns by which text, laid out in r, moves on from the start of r.
func advance(text string, r room) int {
	if isTall(text) {
		return max(lastWidth(text)-r.column(), 0)
	}
	return width(text)
}

// endsInClosers tells whether the last line holds nothing but closing brackets.
func endsInClosers(text string) bool { return strings.Trim(lastLine(text), " ()]}?>") == "" }

var margin = "\n" + strings.Repeat(" ", 128)

func newline(indent int) string {
	if indent < len(margin) {
		return margin[:indent+1]
	}
	return "\n" + strings.Repeat(" ", indent)
}

// around puts text between two others, unless it is the layout that did not fit.
func around(before, text, after string) string {
	if text == "" {
		return ""
	}
	return before + text + after
}
