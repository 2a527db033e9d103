package layout

import (
	"math"
	"strings"
)

// piece is one mark and the text that follows it.
type piece struct {
	op     byte
	forced bool // of an opening: the group holds a remark or opForce before its first Newline
	start  int  // columns before the mark, were everything flat
	reach  int  // of an opening or a break: the flat column up to which text must fit
	text   string
	remark string
}

// frame is an open group.
type frame struct {
	base, indent int // of the line on which it began, and of its continuation lines
	broken       bool
}

func isBreak(op byte) bool {
	return op >= opSpace && op <= opHang || op == opNewline || op == opEnd || op == opDedent
}

func flatWidth(op byte) int {
	if op == opSpace || op == opFill || op == opHang {
		return 1
	}
	return 0
}

// split cuts s, as one group, at its marks.
func split(pieces []piece, s string) (_ []piece, columns int) {
	next := piece{op: opOpen}
	for {
		n := 0
		for n < len(s) && (!isOp(s[n]) || s[n] == opEscape) {
			n++
		}
		next.start, next.text = columns, s[:n]
		columns += flatWidth(next.op) + Width(next.text)
		pieces = append(pieces, next)
		if n == len(s) {
			return append(pieces, piece{op: opClose, start: columns}), columns
		}
		next, s = piece{op: s[n]}, s[n+1:]
		if next.op == opRemark {
			next.remark, s, _ = strings.Cut(s, string(opRemark))
		}
	}
}

// findReaches works out, from right to left, how much text each group and each break answers for.
func findReaches(pieces []piece, columns int) {
	type group struct{ end, ownBreak int }
	stack := []group{{columns, columns}}
	anyBreak, newline, force := columns, columns, math.MaxInt
	forceIndex, closeIndexes := math.MaxInt, []int{len(pieces)}
	for i := len(pieces) - 1; i >= 0; i-- {
		p, top := &pieces[i], len(stack)-1
		switch p.op {
		case opClose:
			stack = append(stack, group{anyBreak, anyBreak})
			closeIndexes = append(closeIndexes, i)
		case opOpen, opOpenFlush:
			p.reach = min(stack[top].end, newline)
			p.forced = forceIndex < closeIndexes[top] && force <= newline
			if top > 0 {
				stack, closeIndexes = stack[:top], closeIndexes[:top]
			}
		case opRemark, opForce:
			forceIndex, force = i, p.start
		case opHang:
			p.reach = anyBreak
		case opNewline, opDedent:
			newline = p.start
		default:
			p.reach = min(stack[top].ownBreak, newline)
		}
		if isBreak(p.op) {
			anyBreak = p.start
			if p.op == opEnd {
				anyBreak++ // the comma
			}
			if p.op != opHang {
				stack[top].ownBreak = anyBreak
			}
		}
	}
}

// breakLines writes s, which starts at the given column of the current line.
func (w *Writer) breakLines(s string, column int) {
	var columns int
	w.pieces, columns = split(w.pieces[:0], s)
	findReaches(w.pieces, columns)
	w.column = column
	groups := []frame{{}}
	blocks := []frame{{indent: w.depth * w.unit}}
	for i := range w.pieces {
		p, group := &w.pieces[i], groups[len(groups)-1]
		fits := w.column+p.reach-p.start <= w.width
		switch p.op {
		case opOpen:
			groups = append(groups, frame{w.lineIndent, w.deeper(), p.forced || !fits})
		case opOpenFlush:
			groups = append(groups, frame{w.lineIndent, w.lineIndent, p.forced || !fits})
		case opClose:
			groups = groups[:max(1, len(groups)-1)]
		case opSpace, opSoft:
			w.gap(p.op, group.broken || !fits, group.indent)
		case opFill, opHang:
			w.gap(p.op, !fits && w.column > group.indent || len(w.remarks) > 0, group.indent)
		case opEnd:
			w.gap(p.op, group.broken, group.base)
		case opComma:
			if group.broken {
				w.put(",")
			}
		case opIndent:
			blocks = append(blocks, frame{base: w.lineIndent, indent: w.lineIndent + w.unit})
		case opDedent:
			if last := len(blocks) - 1; last > 0 {
				w.newline(blocks[last].base)
				blocks = blocks[:last]
			}
		case opNewline:
			w.newline(blocks[len(blocks)-1].indent)
			// Captured lines carry their own depth as leading spaces.
			w.lineIndent += len(p.text) - len(strings.TrimLeft(p.text, " "))
		case opRemark:
			w.remarks = append(w.remarks, p.remark)
		}
		if p.op == opEnd && group.broken {
			w.trimNext = true
		}
		w.put(p.text)
	}
}

// deeper gives the indentation of a continuation line. It stops growing where it would leave no room.
func (w *Writer) deeper() int {
	limit := max(w.width*3/5, (w.depth+2)*w.unit)
	return max(w.lineIndent, min(w.lineIndent+w.unit, limit))
}

func (w *Writer) gap(op byte, breaks bool, indent int) {
	if breaks {
		w.newline(indent)
	} else if flatWidth(op) > 0 {
		w.put(" ")
	}
}

func (w *Writer) put(text string) {
	if text == "" {
		return
	}
	if w.trimNext {
		text, w.trimNext = strings.TrimPrefix(text, " "), false
	}
	w.out = appendFlat(w.out, text)
	w.column += Width(text)
}

func (w *Writer) newline(indent int) {
	w.endLine()
	w.startLine(indent)
}
