package rewrite

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"xlate/semantic/ir"
	"xlate/support/source"
)

// style is how a file lays out its functions and types.
type style struct {
	indent                             string
	functionBraceAlone, typeBraceAlone bool // on a line of its own
}

// styleCounts counts how often each choice of style is made.
type styleCounts struct {
	indents                        map[string]int
	functionsAlone, typesAlone     int
	functionsTogether, typesJoined int
}

// add counts the braces that open a definition at the left margin, and the indentation of the line after each.
func (h *styleCounts) add(text string) {
	above, opened := "", false
	for line := range strings.Lines(text) {
		code := strings.TrimSpace(line)
		if code == "" || code[0] == '#' {
			continue
		}
		margin := marginOf(line)
		if opened && margin != "" && code[0] != '/' {
			h.indents[margin]++
		}
		opened = margin == "" && strings.HasSuffix(code, "{") && !strings.HasPrefix(code, "extern \"")
		switch alone := code == "{"; {
		case !opened:
		case alone && strings.ContainsAny(above, ");"):
			h.functionsAlone++
		case alone:
			h.typesAlone++
		case strings.Contains(code, ")"):
			h.functionsTogether++
		default:
			h.typesJoined++
		}
		above = code
	}
}

// over gives the style that the counts show, and otherwise that of fallback.
func (h *styleCounts) over(fallback style) style {
	for _, indent := range slices.Sorted(maps.Keys(h.indents)) {
		if h.indents[indent] > h.indents[fallback.indent] {
			fallback.indent = indent
		}
	}
	if h.functionsAlone != h.functionsTogether {
		fallback.functionBraceAlone = h.functionsAlone > h.functionsTogether
	}
	if h.typesAlone != h.typesJoined {
		fallback.typeBraceAlone = h.typesAlone > h.typesJoined
	}
	return fallback
}

// stylesOf gives the style of each file. What one does not show, it takes from all together.
func stylesOf(files map[string]*source.File) map[*source.File]style {
	all, styles := styleCounts{indents: map[string]int{}}, map[*source.File]style{}
	for _, file := range files {
		all.add(file.Text)
	}
	common := all.over(style{indent: "    "})
	for _, file := range files {
		own := styleCounts{indents: map[string]int{}}
		own.add(file.Text)
		styles[file] = own.over(common)
	}
	return styles
}

func marginOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

func width(margin string) int { return len(strings.ReplaceAll(margin, "\t", "        ")) }

// layout is how to write a declaration at one place.
type layout struct {
	style
	margin, newLine string
	linesCount      bool // __LINE__ may tell if the lines below move
}

func (r *round) layoutAt(m *ir.Macro) layout {
	file := m.Pos.File
	start := source.Pos{File: file, Off: m.Start}
	return layout{
		style: r.styles[file], margin: marginOf(file.Text[file.LineStart(start.Line()):m.Start]),
		newLine: cmp.Or(lineEnd.FindString(file.Text), "\n"), linesCount: r.linesCount(start),
	}
}

func (r *round) linesCount(below source.Pos) bool { return r.lastLineUse[below.File] > below.Off }

func (l layout) brace(alone bool) string {
	if alone {
		return l.newLine + l.margin + "{"
	}
	return " {"
}

// function joins a head and a block. One whose #define had line ends takes the file's style, if there is room.
func (l layout) function(head, gap string, block []piece, lineEnds int) string {
	asWritten, inner := head+gap+join(block), block[1:len(block)-1]
	spliced := slices.ContainsFunc(inner, func(p piece) bool { return lineEnd.MatchString(p.text) })
	if lineEnds == 0 || spliced || len(inner) == 0 {
		return asWritten
	}
	lines := lineEnd.Split(inner[0].gap+join(inner)+block[len(block)-1].gap, -1)
	if note := strings.TrimSpace(gap); note != "" {
		head += " " + note
	}
	text := head + l.brace(l.functionBraceAlone) + l.newLine
	for _, line := range l.reindent(lines) {
		text += strings.TrimRight(l.margin+l.indent+line, " \t") + l.newLine
	}
	text += l.margin + "}"
	if l.linesCount && countLineEnds(text) > lineEnds {
		return asWritten
	}
	return text
}

// reindent moves the lines between two braces to the left margin. The first is the rest of the opening brace's line.
func (l layout) reindent(lines []string) (moved []string) {
	first, rest := strings.TrimSpace(lines[0]), lines[1:]
	for len(rest) > 0 && blank(rest[len(rest)-1]) {
		rest = rest[:len(rest)-1]
	}
	var margins []string
	for _, line := range rest {
		if !blank(line) {
			margins = append(margins, marginOf(line))
		}
	}
	if first != "" {
		moved = append(moved, first)
	}
	if margins == nil {
		return moved
	}
	common, deeper := slices.MinFunc(margins, func(a, b string) int { return width(a) - width(b) }), ""
	if first != "" && !strings.ContainsAny(first[len(first)-1:], ";}/") && margins[0] == common &&
		!strings.HasPrefix(strings.TrimSpace(rest[0]), "{") {
		deeper = l.indent // they go on with the first line's statement
	}
	// Each deeper margin is one step of the file's own.
	var widths []int
	for _, margin := range margins {
		widths = append(widths, width(margin))
	}
	slices.Sort(widths)
	widths = slices.Compact(widths)
	for _, line := range rest {
		steps := max(0, slices.Index(widths, width(marginOf(line))))
		moved = append(moved, deeper+strings.Repeat(l.indent, steps)+strings.TrimLeft(line, " \t"))
	}
	return moved
}
