package layout

import (
	"bytes"
	"fmt"
	"strings"
)

// Writer gathers the lines of one file.
type Writer struct {
	unit, width int
	depth       int
	out         []byte
	lines       int  // finished lines in out
	blankWanted bool // a blank line comes before the next line
	blockStart  bool // nothing was written since the start or since Indent
	codeEnd     int  // where the last line's code ends in out, before any trailing comment
	captured    *capture

	// The state of the line being written.
	pieces     []piece
	remarks    []string
	lineStart  int
	lineIndent int
	column     int
	trimNext   bool
}

// capture holds lines that are kept as marked text.
type capture struct {
	lines []string
	depth int
}

// NewWriter makes a Writer that indents by unit spaces and keeps lines within width columns.
func NewWriter(unit, width int) *Writer {
	return &Writer{unit: unit, width: width, blockStart: true}
}

// Line writes the marked text s as a line, or as several if it does not fit.
func (w *Writer) Line(s string) {
	if w.captured != nil {
		w.keep(s)
		return
	}
	w.begin()
	if width, forced := measure(s); forced || w.column+width > w.width {
		w.breakLines(s, w.column)
	} else {
		w.out = appendFlat(w.out, s)
	}
	w.endLine()
}

// Linef is Line with a format.
func (w *Writer) Linef(format string, args ...any) { w.Line(fmt.Sprintf(format, args...)) }

// Raw writes plain text, such as a comment or embedded source, without breaking it or reading marks in it.
// Each of its lines is indented.
func (w *Writer) Raw(text string) {
	for line := range strings.SplitSeq(strings.TrimSuffix(text, "\n"), "\n") {
		if w.captured != nil {
			w.keep(Text(line))
			continue
		}
		w.begin()
		w.out = append(w.out, line...)
		w.endLine()
	}
}

// Trailing appends a space and a one-line comment, which is plain text with its delimiters, to the last line.
func (w *Writer) Trailing(comment string) {
	switch {
	case w.captured != nil && len(w.captured.lines) > 0:
		w.captured.lines[len(w.captured.lines)-1] += Remark(comment)
	case w.captured != nil || w.lines == 0:
		w.Raw(comment)
	default:
		w.out = append(append(append(w.out[:len(w.out)-1], ' '), comment...), '\n')
	}
}

// Append adds s, unbroken, to the code of the last line, before any trailing comment. It suits a ";" that
// is only known to be needed later.
func (w *Writer) Append(s string) {
	switch {
	case w.captured != nil && len(w.captured.lines) > 0:
		w.captured.lines[len(w.captured.lines)-1] += s
	case w.captured != nil || w.lines == 0:
		w.Line(s)
	default:
		rest := string(w.out[w.codeEnd:])
		w.out = appendFlat(w.out[:w.codeEnd], s)
		w.codeEnd = len(w.out)
		w.out = append(w.out, rest...)
	}
}

// Continue adds finished text, such as another Writer's, from the end of the last line on.
func (w *Writer) Continue(text string) {
	w.out = append(w.out[:len(w.out)-1], text...)
	w.lines, w.codeEnd = w.lines-1+strings.Count(text, "\n"), len(w.out)-1
}

// Blank asks for an empty line before the next line. Requests never add up, and one is dropped at the start
// and the end of the file, directly after Indent and directly before Dedent.
func (w *Writer) Blank() { w.blankWanted = w.blankWanted || !w.blockStart }

// Indent moves the following lines one unit to the right.
func (w *Writer) Indent() {
	w.depth++
	w.blockStart = true
}

// Dedent undoes Indent.
func (w *Writer) Dedent() {
	w.depth--
	w.blankWanted = false
}

// Mark gives the number, counted from 1, that the next line will have.
func (w *Writer) Mark() int {
	if w.blankWanted {
		return w.lines + 2
	}
	return w.lines + 1
}

// Lines counts the lines written so far.
func (w *Writer) Lines() int { return w.lines }

// Capture runs write and returns the lines that it writes as marked text, instead of writing them. With
// [Block] it puts statements inside an expression.
func (w *Writer) Capture(write func()) string {
	outer, blankWanted, blockStart := w.captured, w.blankWanted, w.blockStart
	inner := &capture{depth: w.depth}
	w.captured, w.blankWanted, w.blockStart = inner, false, true
	write()
	w.captured, w.blankWanted, w.blockStart = outer, blankWanted, blockStart
	return strings.Join(inner.lines, Newline)
}

// Bytes gives the text written so far.
func (w *Writer) Bytes() []byte { return w.out }

// String gives the text written so far.
func (w *Writer) String() string { return string(w.out) }

func (w *Writer) keep(s string) {
	c := w.captured
	if w.blankWanted {
		c.lines = append(c.lines, "")
	}
	w.blankWanted, w.blockStart = false, false
	c.lines = append(c.lines, strings.Repeat(" ", max(0, w.depth-c.depth)*w.unit)+Group(s))
}

func (w *Writer) begin() {
	if w.blankWanted {
		w.out = append(w.out, '\n')
		w.lines++
	}
	w.blankWanted, w.blockStart = false, false
	w.startLine(w.depth * w.unit)
}

func (w *Writer) startLine(indent int) {
	w.lineStart, w.lineIndent, w.column, w.trimNext = len(w.out), indent, indent, false
	for range indent {
		w.out = append(w.out, ' ')
	}
}

func (w *Writer) endLine() {
	w.out = w.out[:w.lineStart+len(bytes.TrimRight(w.out[w.lineStart:], " "))]
	w.codeEnd = len(w.out)
	for _, remark := range w.remarks {
		w.out = appendFlat(append(w.out, ' '), remark)
	}
	w.remarks = w.remarks[:0]
	w.out = append(w.out, '\n')
	w.lines++
}
