// Package layout breaks lines for every printer.
//
// A printer builds an expression as a plain string and marks, with the helpers of this package, where a
// line may break. The marks are zero-width control bytes, so marked strings concatenate like any others:
//
//	call := name + layout.List("(", args, ")")
//	sum := layout.Group(left + layout.Fill + "+ " + right)
//	w.Line(target + " =" + layout.Hang + sum + ";")
//
// A [Writer] breaks the outermost groups first, in time linear in the text. A continuation line is indented
// one unit more than the line on which its group began. A whole line counts as a group.
//
// Text that the user wrote must pass through [Text] unless it is known to hold no control character.
// [Writer.Raw], [Writer.Trailing] and [Remark] take such text as it is.
package layout

import "strings"

// The places where a line may break.
const (
	// Space is a space. If its group does not fit on the line, every Space and Soft of that group breaks.
	Space = string(opSpace)
	// Soft is like Space, but is nothing when it does not break.
	Soft = string(opSoft)
	// Fill is a space that breaks only if the text up to the next break of its own group does not fit.
	// It suits chains of operators.
	Fill = string(opFill)
	// Hang is a space that breaks as a last resort: only if the text up to the very next break, in
	// whatever group, does not fit. It suits the place after "=".
	Hang = string(opHang)
	// Return is a space that breaks with its group, back to where the group began. It suits a closing brace.
	Return = string(opEnd) + " "
	// Break always breaks, as a Space of its group would, and so breaks the groups round it.
	Break = string(opForce) + Space
	// Newline always breaks, to the indentation of the innermost Block or else of the Writer.
	Newline = string(opNewline)
)

const (
	opOpen      byte = 0x01
	opOpenFlush byte = 0x02 // a group whose continuation lines are not indented
	opClose     byte = 0x03
	opSpace     byte = 0x04
	opSoft      byte = 0x05
	opFill      byte = 0x06
	opHang      byte = 0x08
	opNewline   byte = '\n'
	opEnd       byte = 0x0e // breaks with its group, back to where the group began
	opComma     byte = 0x0f // a comma if the group is broken
	opIndent    byte = 0x10
	opDedent    byte = 0x11 // ends a block, and breaks back to where it began
	opRemark    byte = 0x12 // before and after text that waits for the end of the line
	opEscape    byte = 0x13 // the next byte, less escapeShift, is text
	opForce     byte = 0x14 // the enclosing groups do not fit

	escapeShift = 0x40
)

func isOp(c byte) bool {
	return c <= opForce && c != 0 && c != '\t' && (c < '\v' || c > '\r')
}

// shortItem is the widest item of a list that is filled rather than set one item to a line.
const shortItem = 12

// Text protects s, so that none of its bytes acts as a mark.
func Text(s string) string {
	for i := range len(s) {
		if isOp(s[i]) {
			return escape(s)
		}
	}
	return s
}

func escape(s string) string {
	out := make([]byte, 0, len(s)+4)
	for i := range len(s) {
		if c := s[i]; isOp(c) {
			out = append(out, opEscape, c+escapeShift)
		} else {
			out = append(out, c)
		}
	}
	return string(out)
}

// Group makes s a unit that stays on one line if it fits.
func Group(s string) string { return string(opOpen) + s + string(opClose) }

// Remark puts a comment, given with its delimiters, at the end of the output line that holds this place,
// and makes the next break happen. Append it to an item of a list: it comes out after the item's comma.
func Remark(comment string) string {
	return string(opRemark) + Text(comment) + string(opRemark)
}

// Block sets lines one unit deeper than the current line, with open before them and closer on a line of its
// own. An element of lines may be the result of [Writer.Capture].
func Block(open string, lines []string, closer string) string {
	return open + string(opIndent) + Newline + strings.Join(lines, Newline) + string(opDedent) + closer
}

// List joins items with commas. If they do not fit, they move to a line of their own; if they still do not,
// each gets a line, except that short items fill the lines. closer follows the last item directly.
func List(open string, items []string, closer string) string {
	return list(open, items, ",", "", closer, shortItem)
}

// ListSep is List with another separator, such as ";".
func ListSep(open string, items []string, separator, closer string) string {
	return list(open, items, separator, "", closer, shortItem)
}

// ListComma is List, but when it breaks, the last item gets a comma too and closer gets a line of its own.
// A space at the end of open, as in "Point { ", and at the start of closer is dropped at a break.
func ListComma(open string, items []string, closer string) string {
	return list(open, items, ",", string(opComma)+string(opEnd), closer, shortItem)
}

// LeastRows is the length from which a list is a table, and shortRow the widest row that then fills the lines.
const (
	LeastRows = 16
	shortRow  = 30
)

// Table is List for the elements of an array.
func Table(open string, items []string, closer string) string {
	if len(items) < LeastRows {
		return List(open, items, closer)
	}
	return list(open, items, ",", "", closer, shortRow)
}

func list(open string, items []string, separator, ending, closer string, widest int) string {
	if len(items) == 0 {
		return open + closer
	}
	size, short, tall := 0, true, false
	for _, item := range items {
		size += len(item) + len(separator) + 1
		code := item[strings.LastIndex(item, Break)+1:] // without the comments above it
		short = short && (len(code) <= 4*widest || strings.IndexByte(code, opRemark) >= 0) &&
			Width(code) <= widest
		tall = tall || len(items) > 1 && strings.IndexByte(item, opNewline) >= 0
	}
	gap := opSpace
	if short && !tall {
		gap = opFill
	}
	var b strings.Builder
	b.Grow(len(open) + size + len(closer) + 8)
	b.WriteString(open)
	b.WriteString(string(opOpen) + Soft + string(opOpenFlush))
	if tall {
		b.WriteByte(opForce)
	}
	for i, item := range items {
		if i > 0 {
			b.WriteString(separator)
			if gap == opFill && strings.Contains(item, Break) {
				b.WriteByte(opSpace)
			} else {
				b.WriteByte(gap)
			}
		}
		b.WriteString(item)
	}
	b.WriteByte(opClose)
	b.WriteString(ending)
	b.WriteByte(opClose)
	b.WriteString(closer)
	return b.String()
}

// Flat gives s on one line, without marks or remarks. The result is plain text.
func Flat(s string) string { return string(appendFlat(make([]byte, 0, len(s)), s)) }

func appendFlat(out []byte, s string) []byte {
	start := 0
	for i := 0; i < len(s); i++ {
		c := s[i]
		if !isOp(c) {
			continue
		}
		out = append(out, s[start:i]...)
		switch c {
		case opSpace, opFill, opHang, opNewline, opDedent:
			out = append(out, ' ')
		case opEscape:
			i++
			if i < len(s) {
				out = append(out, s[i]-escapeShift)
			}
		case opRemark:
			i += 1 + strings.IndexByte(s[i+1:], opRemark)
		}
		start = min(i+1, len(s))
	}
	return append(out, s[start:]...)
}

// Width counts the columns of Flat(s).
func Width(s string) int {
	width, _ := measure(s)
	return width
}

// measure also tells whether s holds a mark that rules out printing it flat.
func measure(s string) (width int, forced bool) {
	for i := 0; i < len(s); i++ {
		switch c := s[i]; {
		case !isOp(c):
			if c&0xc0 != 0x80 {
				width++
			}
		case c == opSpace || c == opFill || c == opHang:
			width++
		case c == opNewline || c == opDedent:
			width++
			forced = true
		case c == opForce:
			forced = true
		case c == opRemark:
			i += 1 + strings.IndexByte(s[i+1:], opRemark)
			forced = true
		}
	}
	return width, forced
}
