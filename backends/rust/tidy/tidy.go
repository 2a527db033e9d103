// Package tidy breaks the lines of the Rust that the printer has written where rustfmt would, under Config, so that
// `cargo fmt` has nothing to change. It moves white space, and adds or drops only a list's last comma and the braces
// round an arm or a closure. A statement that it cannot parse or fit stays as it is, as it does in rustfmt.
package tidy

import (
	"fmt"
	"slices"
	"strings"
)

// Config gives the rustfmt.toml for lines of that width.
func Config(width int) string {
	return fmt.Sprintf("max_width = %d\nuse_small_heuristics = \"Max\"\nstyle_edition = \"2024\"\n", width)
}

// Skip is the attribute of a statement whose labelled blocks, each starting the one before, stay at one depth.
const Skip = "#[rustfmt::skip]"

// itemEnd stands only between two items of a file.
const itemEnd = "\n}\n\n"

// Format lays out a file. It also tells for the line on which an item started where that is now.
func Format(text string, width int) (tidied string, moved func(line int) int) {
	out := &page{formatter: &formatter{width: width}, items: []move{}}
	out.Grow(len(text) + len(text)/8)
	line := 1
	var tokens []token
	for part := range strings.SplitAfterSeq(text, itemEnd) { // so that little of a large file is parsed at a time
		tokens = scan(part, line, tokens)
		p := &parser{text: part, tokens: tokens}
		items := p.statements()
		if p.peek() != "" {
			return text, func(line int) int { return line }
		}
		if line > 1 && items != nil {
			out.WriteByte('\n')
		}
		out.statements(items, 0, false)
		line += strings.Count(part, "\n")
	}
	return strings.TrimPrefix(out.String(), "\n") + "\n", out.moved
}

// move is the line on which an item started, and the one on which it does now.
type move struct{ from, to int }

func (p *page) moved(line int) int {
	i, _ := slices.BinarySearchFunc(p.items, line, func(m move, line int) int { return m.from - line })
	if i == len(p.items) {
		return p.count
	}
	return p.items[i].to
}

// page gathers statements, each after a line break.
type page struct {
	*formatter
	strings.Builder
	items   []move // nil inside a function
	counted int    // the part of the text whose line breaks are in count
	count   int
}

func (p *page) start(indent int, blank bool) {
	if blank {
		p.WriteByte('\n')
	}
	p.WriteString(newline(indent))
}

// statements writes a list, which follows an opening brace unless it continues another.
func (p *page) statements(list []statement, indent int, continues bool) {
	for i, s := range list {
		begun := i > 0 || continues
		for _, c := range s.before {
			if c.trailing && begun {
				p.WriteByte(' ')
			} else {
				p.start(indent, c.blank && begun)
			}
			p.WriteString(c.text)
			begun = true
		}
		if s.node == nil {
			return
		}
		p.start(indent, s.blank && begun)
		if p.items != nil {
			p.count, p.counted = p.count+strings.Count(p.String()[p.counted:], "\n"), p.Len()
			p.items = append(p.items, move{s.line, p.count})
		}
		if i > 0 && list[i-1].source == Skip && s.kind == block {
			p.staircase(s.node, indent)
			continue
		}
		p.statement(s, indent, i == len(list)-1 || list[i+1].node == nil)
	}
}

func (p *page) statement(s statement, indent int, last bool) {
	r, end := p.line(indent), ""
	if s.semicolon || isJump(s.node) {
		end = ";"
	}
	text := ""
	r = r.before(len(end))
	switch {
	case s.kind == group:
		p.WriteString(s.text + " {")
		p.statements(s.statements, indent+tab, false)
		text = "}"
		if len(s.statements) > 0 {
			text = newline(indent) + "}"
		}
	case s.kind > binding:
		text = p.item(s.node, r)
	case last && end == "":
		text = p.layout(s.node, r)
	default:
		text = p.alone(s.node, r)
	}
	if text == "" {
		text = s.source
	}
	p.WriteString(text)
	p.WriteString(end)
}

func (p *page) staircase(n *node, indent int) {
	stairs := []*node{n}
	for len(n.statements) > 0 && n.statements[0].node != nil && len(n.statements[0].before) == 0 &&
		n.statements[0].kind == block && strings.HasPrefix(n.statements[0].text, "'") {
		n = n.statements[0].node
		stairs = append(stairs, n)
	}
	for i, stair := range stairs {
		if i > 0 && lastWidth(p.String())+len(stair.text)+len(" {") > p.width {
			p.start(indent, false)
		} else if i > 0 {
			p.WriteByte(' ')
		}
		p.WriteString(stair.text + "{")
	}
	for i, stair := range slices.Backward(stairs) {
		if i == len(stairs)-1 {
			p.statements(stair.statements, indent+tab, false)
		} else {
			p.statements(stair.statements[1:], indent+tab, true)
		}
		p.WriteString(newline(indent) + "}")
	}
	p.WriteByte(';')
}

// block lays out n over several lines, unless it is empty.
func (f *formatter) block(n *node, r room) string {
	if len(n.statements) == 0 && r.width >= len("{}") {
		return n.text + "{}"
	}
	inside := room{width: -1, indent: r.indent} // all that the layout depends on
	if i := slices.IndexFunc(n.tried, func(a attempt) bool { return a.room == inside }); i >= 0 {
		return n.tried[i].text
	}
	p := &page{formatter: &formatter{width: f.width}}
	p.WriteString(n.text + "{")
	list := n.statements
	if last := len(list) - 1; n.beforeElse && last > 0 && list[last].node == nil && list[last].before[0].trailing {
		// rustfmt takes the comments after a trailing one for those of the else.
		p.statements(list[:last], r.indent+tab, false)
		p.statements(list[last:], r.indent, true)
	} else {
		p.statements(list, r.indent+tab, false)
	}
	p.WriteString(newline(r.indent) + "}")
	n.tried = append(n.tried, attempt{room: inside, text: p.String()})
	return p.String()
}

func (f *formatter) item(n *node, r room) string {
	inner := f.line(r.indent + tab).before(len(","))
	switch n.kind {
	case function:
		return f.function(n, r)
	case definition:
		style := listStyle{separator: ",", last: ",", keepsBlanks: true}
		rows := f.rows(n.entries, f.each(n.entries, inner), inner, style)
		return around(n.text+" {"+newline(inner.indent), rows, newline(r.indent)+"}")
	case imports:
		names := f.each(n.entries, inner)
		if fitInLine(names, r.width-len(n.text)-len("{} ,")) {
			return around(n.text+"{", joined(names), "}")
		}
		rows := f.rows(n.entries, names, f.line(inner.indent).before(1),
			listStyle{separator: ",", last: ",", fills: true})
		return around(n.text+"{"+newline(inner.indent), rows, newline(r.indent)+"}")
	case attribute:
		return around(n.text+"[", f.layout(n.parts[0], r.after(len(n.text)+1).before(1)), "]")
	}
	return ""
}

func (f *formatter) function(n *node, r room) string {
	result, body := "", n.parts[1]
	if n.parts[0] != nil {
		result = " -> " + f.layout(n.parts[0], f.line(r.indent).after(len("-> ")))
	}
	columns := r.width - len(n.text) - len("()") - len(result)
	if body != nil {
		columns -= len(" {")
	}
	head := around(n.text, f.parameters(n.entries, f.line(r.indent+tab).before(len(",")), columns), "")
	if !isTall(head) && result != "" && r.indent+len(head)+len(result)+len(" {") > f.width {
		result = newline(r.indent) + result[1:]
	}
	head = around("", head, result)
	if head == "" || strings.HasSuffix(result, "-> ") {
		return ""
	}
	if body == nil {
		return head
	}
	rest := r.after(lastWidth(head) + 1)
	if isTall(head) {
		rest.width = 0
	}
	return head + " " + f.block(body, rest)
}

func (f *formatter) binding(n *node, r room) string {
	t, value, left := n.parts[0], n.parts[1], n.text
	switch {
	case n.brackets == "in":
		return f.assigned(left, value, r)
	case t != nil && value == nil && !strings.HasPrefix(left, "let "):
		return f.assigned(left+":", t, r)
	case t != nil:
		left = around(n.text+": ", f.layout(t, r.after(len(left)+len(": ")).before(1)), "")
		if left == "" && !strings.HasPrefix(n.text, "let ") {
			left = around(n.text+":"+newline(r.indent+tab), f.layout(t, f.line(r.indent+tab)), "")
		}
	}
	if value == nil || left == "" {
		return left
	}
	return f.assigned(left+" =", value, r)
}
