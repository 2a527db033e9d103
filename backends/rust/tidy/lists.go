package tidy

import (
	"cmp"
	"slices"
	"strings"
)

// shortEntry is the widest element of a list that fills its lines.
const shortEntry = 10

// formatAt gives the place of the format among the arguments of a macro that has one.
var formatAt = map[string]int{
	"print!": 0, "println!": 0, "eprint!": 0, "eprintln!": 0, "format!": 0, "panic!": 0, "unreachable!": 0,
	"assert!": 1, "debug_assert!": 1, "write!": 1, "writeln!": 1,
}

func (f *formatter) list(n *node, r room) string {
	switch n.kind {
	case call:
		if n.parts == nil {
			return f.arguments("", n, r)
		}
		if callee := f.layout(n.parts[0], r); callee != "" {
			return f.arguments(callee, n, r)
		}
	case link:
		if n.brackets == "" {
			return n.text
		}
		return f.arguments(n.text, n, r)
	case macro, array:
		return f.arguments(n.text, n, r)
	case generic:
		name := strings.TrimSuffix(n.text, "::")
		if len(name) > r.width {
			return ""
		}
		text := around(n.text, f.arguments("", n, r.after(len(name))), "")
		if n.parts != nil {
			return around("", text, n.parts[0].source)
		}
		return text
	case record:
		return f.record(n, r)
	case member:
		if value := f.layout(n.parts[0], r.after(len(n.text)+1)); value != "" || r.width <= len(n.text) {
			return around(n.text+" ", value, "")
		}
		return around(n.text+newline(r.indent+tab), f.layout(n.parts[0], f.line(r.indent+tab)), "")
	case functionType:
		return f.functionType(n, r)
	}
	return ""
}

func hasComments(entries []entry) bool {
	return slices.ContainsFunc(entries, func(e entry) bool {
		return len(e.before)+len(e.heading)+len(e.after)+len(e.closing) > 0
	})
}

func (f *formatter) each(entries []entry, r room) []string {
	texts := make([]string, len(entries))
	for i, e := range entries {
		texts[i] = f.layout(e.node, r)
	}
	return texts
}

func fitInLine(texts []string, columns int) bool {
	total := -len(", ")
	for _, text := range texts {
		total += width(text) + len(", ")
		if total > columns || isTall(text) {
			return false
		}
	}
	return true
}

func joined(texts []string) string {
	if slices.Contains(texts, "") {
		return ""
	}
	return strings.Join(texts, ", ")
}

// arguments lays out the entries of n after head: in one line, with only the last running on, or below it.
func (f *formatter) arguments(head string, n *node, r room) string {
	open, end := head+n.brackets[:1], n.brackets[1:]
	if len(n.entries) == 0 {
		if r.width-lastWidth(head) < len("()") {
			return open + newline(r.indent) + end
		}
		return open + end
	}
	inner := f.line(r.indent + tab).before(len(","))
	texts, columns := f.each(n.entries, inner), max(r.width-advance(head, r)-len("()"), 0)
	line, inLine := texts, false
	if !hasComments(n.entries) {
		line, inLine = f.runningOn(head, n, texts, r, columns)
	}
	last := ","
	if n.inMacro && n.kind != generic || n.kind == macro {
		last = ""
	}
	at, isFormat := formatAt[head]
	var body string
	switch simple := !slices.ContainsFunc(n.entries, func(e entry) bool { return !isSimple(e.node) }); {
	case inLine:
		body = joined(line)
		if firstWidth(body)+1 <= r.width-lastWidth(head) {
			return around(open, body, end)
		}
	case slices.Contains(texts, ""):
	case isFormat && simple && len(texts) > at && fitInLine(texts[:at], inner.width) &&
		fitInLine(texts[at+1:], inner.width):
		lines := []string{joined(texts[:at]), texts[at], joined(texts[at+1:])}
		body = strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }),
			","+newline(inner.indent))
	case !isFormat && simple && !slices.ContainsFunc(texts, func(text string) bool { return len(text) > shortEntry }):
		body = f.rows(n.entries, texts, inner, listStyle{fills: true, separator: ",", last: last})
	default:
		body = f.rows(n.entries, texts, inner, listStyle{separator: ",", last: last})
	}
	return around(open+newline(inner.indent), body, newline(r.indent)+end)
}

// runningOn gives the entries as they stand in the line of head, if they can. The last may take further lines.
func (f *formatter) runningOn(head string, n *node, texts []string, r room, columns int) ([]string, bool) {
	count := len(texts)
	last := n.entries[count-1].node
	shortHead := count == 1 && len(head) < tab && !last.isType && last.kind != alternatives
	if !shortHead && !canRunOn(last, count == 1) {
		return texts, fitInLine(texts, columns)
	}
	rest := r.after(lastWidth(head) + 1).before(1)
	rest.width = max(rest.width, 0)
	for _, text := range texts[:count-1] {
		rest = rest.after(len(text) + len(", "))
	}
	outer := f.unbrokenChains
	f.unbrokenChains = outer || last.operand().isMethodCall() && !shortHead
	end := ""
	if rest.width >= 0 && !isTall(f.heading(last, rest)) {
		end = f.layout(last, rest)
	}
	f.unbrokenChains = outer
	if end == "" || !fitInLine(append(texts[:count-1:count-1], firstLine(end)), columns) {
		return texts, fitInLine(texts, columns)
	}
	if count == 1 && height(end) == 2 && isLine(texts[0]) {
		return texts, true
	}
	return append(texts[:count-1:count-1], end), true
}

func canRunOn(n *node, alone bool) bool {
	n = n.operand()
	switch n.kind {
	case block:
		return n.text != "const "
	case closure:
		return true
	case control, match, array, record, macro, call:
		return alone
	}
	return alone && n.isMethodCall()
}

func isSimple(n *node) bool {
	n = n.operand()
	switch n.kind {
	case word:
		return !n.isType && (!strings.Contains(n.source, "::") || strings.HasSuffix(n.source, `"`))
	case generic:
		return !n.isType && n.parts == nil && strings.Count(n.text, "::") == 1
	case index, repeat:
		return isSimple(n.parts[0]) && isSimple(n.parts[1])
	case chain:
		return isSimple(n.parts[0]) && !slices.ContainsFunc(n.parts[1:], func(link *node) bool {
			return link.brackets != ""
		})
	}
	return false
}

// listStyle says how entries stand below each other.
type listStyle struct {
	separator, last string // what follows an entry, and the last one
	fills           bool   // a line takes as many as fit
	keepsBlanks     bool
}

// rows lays out entries that take several lines, with their comments. Those at the ends of lines are aligned.
func (f *formatter) rows(entries []entry, texts []string, r room, style listStyle) string {
	if slices.Contains(texts, "") {
		return ""
	}
	var out strings.Builder
	gap, used, aligned, wrapped := newline(r.indent), 0, -1, false
	texts = slices.Clone(texts)
	for i, e := range entries {
		if e.heading != nil {
			texts[i] = strings.Join(e.heading, gap) + gap + texts[i]
		}
	}
	for i, e := range entries {
		last := i == len(entries)-1
		size := width(texts[i]) + commentsWidth(e)
		if !last || wrapped {
			size += len(style.separator)
		}
		switch {
		case i == 0:
		case style.fills && used+1+size <= r.width && entries[i-1].after == "":
			out.WriteByte(' ')
			used++
		default:
			out.WriteString(gap)
			used, wrapped = 0, true
		}
		used += size
		if len(e.before) > 0 {
			out.WriteString(commentLines(e.before, gap) + gap)
			used, aligned = width(texts[i]), -1
		}
		separator := style.separator
		if last {
			separator = style.last
		}
		if e.kind == word && isDigit(texts[i][0]) && strings.HasSuffix(texts[i], "*/") {
			out.WriteString(strings.Replace(texts[i], " ", separator+" ", 1))
		} else {
			out.WriteString(texts[i] + separator)
		}
		if e.after == "" {
			aligned = -1
		} else {
			aligned = f.commentColumn(entries[i:], texts[i:], lastWidth(out.String()), aligned)
			if last && aligned >= 0 && style.last != style.separator {
				out.WriteByte(' ')
			}
			out.WriteString(strings.Repeat(" ", max(aligned-width(texts[i])+height(texts[i])-1, 0)+1) + e.after)
		}
		if len(e.closing) > 0 {
			out.WriteString(closingComments(e, gap,
				r.indent+cmp.Or(max(aligned, 0), width(strings.TrimSpace(lastLine(texts[i]))))+len(", ")))
		}
		if style.keepsBlanks && e.blank && !last {
			out.WriteByte('\n')
			aligned = -1
		}
	}
	return out.String()
}

// closingComments gives those after the last entry. They continue a comment on its line, which starts at column.
func closingComments(e entry, gap string, column int) string {
	if e.after == "" {
		return gap + commentLines(e.closing, gap)
	}
	gap = newline(column)
	if e.closing[0].blank {
		return "\n" + gap + commentLines(e.closing, gap)
	}
	return gap + commentLines(e.closing, gap)
}

func commentsWidth(e entry) (total int) {
	const delimiters = len(" /*  */") - 1
	for _, c := range e.before {
		total += len(c.text)
	}
	if len(e.before) > 0 {
		total += delimiters
	}
	if e.after != "" {
		total += len(e.after) + delimiters
	}
	return total
}

func commentLines(comments []comment, gap string) string {
	text := comments[0].text
	for _, c := range comments[1:] {
		if c.blank {
			text += "\n"
		}
		text += gap + c.text
	}
	return text
}

// commentColumn gives the width to which the first entry is padded before its comment, or -1. It keeps that of the
// entries above while the comment fits, and else takes the widest of the run that starts here.
func (f *formatter) commentColumn(entries []entry, texts []string, end, above int) int {
	end += width(entries[0].after)
	if above >= 0 && end+max(above-width(texts[0]), 0)+1 <= f.width {
		return above
	}
	if len(entries) == 1 || isTall(texts[0]) {
		return -1
	}
	widest := width(texts[0])
	for i := 1; i < len(entries) && !entries[i-1].blank; i++ {
		e := entries[i]
		if isTall(texts[i]) || len(e.before)+len(e.closing) > 0 || e.after == "" || width(texts[i])+end > f.width {
			break
		}
		widest = max(widest, width(texts[i]))
	}
	return widest
}

func (f *formatter) record(n *node, r room) string {
	if len(n.text)+len(" {") > r.width {
		return ""
	}
	if len(n.entries) == 0 {
		return n.text + " {}"
	}
	inner := f.line(r.indent + tab)
	texts := f.each(n.entries, inner.before(len(",")))
	if !hasComments(n.entries) && fitInLine(texts, r.width-len(n.text)-len(" {  }")) {
		return around(n.text+" { ", joined(texts), " }")
	}
	style := listStyle{separator: ",", last: ",", keepsBlanks: true}
	if n.inMacro || strings.HasPrefix(texts[len(texts)-1], "..") {
		style.last = ""
	}
	return around(n.text+" {"+newline(inner.indent), f.rows(n.entries, texts, inner, style), newline(r.indent)+"}")
}

// parameters lays them out in their brackets, in one line if they fit that many columns.
func (f *formatter) parameters(entries []entry, inner room, columns int) string {
	texts := f.each(entries, inner)
	if len(entries) == 0 {
		return "()"
	}
	if fitInLine(texts, columns) && !hasComments(entries) {
		return around("(", joined(texts), ")")
	}
	style := listStyle{separator: ",", last: ","}
	if texts[len(texts)-1] == "..." {
		style.last = ""
	}
	return around("("+newline(inner.indent), f.rows(entries, texts, inner, style), newline(inner.indent-tab)+")")
}

func (f *formatter) functionType(n *node, r room) string {
	r = r.after(len(n.text))
	result := ""
	if n.parts != nil {
		result = around(" -> ", f.layout(n.parts[0], r.after(len(" -> "))), "")
	}
	if r.width < 0 || n.parts != nil && result == "" {
		return ""
	}
	columns := r.width - len("()") - len(result)
	parameters := f.parameters(n.entries, f.line(r.indent+tab), columns)
	if result != "" && lastWidth(parameters)+firstWidth(result) > r.width {
		result = newline(r.indent+tab) + result[1:]
	}
	return around(n.text, parameters, result)
}
