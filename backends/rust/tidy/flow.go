package tidy

import (
	"slices"
	"strings"
)

// shortPattern is the widest of the alternatives that fill their lines.
const shortPattern = 20

func (f *formatter) flow(n *node, r room) string {
	switch n.kind {
	case block:
		return f.blockValue(n, r)
	case control:
		if text := f.choiceInLine(n, r); text != "" {
			return text
		}
		return f.control(n, r, false)
	case match:
		return f.match(n, r)
	case arm:
		return f.arm(n, r)
	case closure:
		return f.closure(n, r)
	}
	return f.alternatives(n, r)
}

// alone lays out n as a statement, where an if or a block is never put in one line.
func (f *formatter) alone(n *node, r room) string {
	switch {
	case r.width < 0:
		return ""
	case n.kind == control:
		return f.control(n, r, false)
	case n.kind == block && n.text != "unsafe ":
		return f.block(n, r)
	}
	return f.layout(n, r)
}

func (f *formatter) blockValue(n *node, r room) string {
	if n.isOneExpression() {
		value := f.layout(n.statements[0].node, r.after(len(n.text)))
		if isLine(value) && width(n.text+value)+len("{  }") <= r.width {
			return n.text + "{ " + value + " }"
		}
	}
	return f.block(n, r)
}

// choiceInLine gives an if with a plain value in each of its two branches in one line, if it fits.
func (f *formatter) choiceInLine(n *node, r room) string {
	if !n.parts[1].isOneExpression() || !n.parts[2].isOneExpression() {
		return ""
	}
	r.width -= len("if  {  } else {  }")
	var texts []string
	for _, part := range []*node{n.parts[0], n.parts[1].statements[0].node, n.parts[2].statements[0].node} {
		text := f.layout(part, room{width: r.width})
		if !isLine(text) || width(text) > r.width {
			return ""
		}
		texts, r.width = append(texts, text), r.width-width(text)
	}
	return "if " + texts[0] + " { " + texts[1] + " } else { " + texts[2] + " }"
}

// heading gives what stands before the opening brace of a match, an if or a loop, and else nothing.
func (f *formatter) heading(n *node, r room) string {
	switch {
	case n.kind == match:
		return f.layout(n.parts[0], r.after(len("match  {")))
	case n.kind == control && f.choiceInLine(n, r) == "":
		return f.condition(n, r, false)
	}
	return ""
}

func (f *formatter) condition(n *node, r room, afterElse bool) string {
	if n.parts[0] == nil {
		return n.text + " "
	}
	rest := f.toMargin(r).after(len(n.text) + 1)
	if afterElse {
		rest = rest.after(len("} else "))
	}
	text, gap := f.layout(n.parts[0], rest), " "
	if text == "" && n.text != "if" && rest.width >= 0 {
		text, gap = around(newline(r.indent+tab), f.layout(n.parts[0], f.line(r.indent+tab)), ""), ""
	}
	last := lastLine(text)
	if (isTall(text) || len(text) > rest.width-len(" {")) &&
		(!endsInClosers(text) || len(last)-len(strings.TrimLeft(last, " ")) > r.column()) {
		return around(n.text+gap, text, newline(r.indent))
	}
	return around(n.text+gap, text, " ")
}

func (f *formatter) control(n *node, r room, afterElse bool) string {
	var text strings.Builder
	for ; ; afterElse, r = true, f.line(r.indent) {
		head := f.condition(n, r, afterElse)
		if head == "" {
			return ""
		}
		rest := r.after(lastWidth(strings.TrimRight(head, " \n")) + 1)
		if afterElse || n.parts[2] != nil {
			rest.width = 0
		}
		text.WriteString(head)
		text.WriteString(f.block(n.parts[1], rest))
		n = n.parts[2]
		if n == nil {
			return text.String()
		}
		text.WriteString(" else ")
		if n.kind == block {
			return text.String() + f.block(n, room{indent: r.indent})
		}
	}
}

func (f *formatter) match(n *node, r room) string {
	rest := f.toMargin(r).after(len("match "))
	subject, gap := f.layout(n.parts[0], rest), " "
	if subject == "" || len(n.entries) == 0 {
		return ""
	}
	if !endsInClosers(subject) && (isTall(subject) || len(subject)+len(" {") > rest.width) {
		gap = newline(r.indent)
	}
	inner := f.line(r.indent + tab)
	arms := f.rows(n.entries, f.each(n.entries, inner), inner, listStyle{keepsBlanks: true})
	return around("match "+subject+gap+"{"+newline(inner.indent), arms, newline(r.indent)+"}")
}

func (f *formatter) alternatives(n *node, r room) string {
	if len(n.parts) == 1 {
		return f.layout(n.parts[0], r)
	}
	texts, fills := make([]string, len(n.parts)), true
	for i, part := range n.parts {
		texts[i] = f.layout(part, r)
		fills = fills && len(texts[i]) <= shortPattern && !isTall(texts[i]) && !strings.Contains(texts[i], "::") &&
			!strings.Contains(texts[i], "..")
	}
	if slices.Contains(texts, "") {
		return ""
	}
	if line := strings.Join(texts, " | "); isLine(line) && width(line) <= r.width {
		return line
	}
	text, used := texts[0], width(texts[0])
	for _, next := range texts[1:] {
		gap := " "
		used += len(" | ") + width(next)
		if !fills || used > r.width {
			gap, used = newline(r.indent), len("| ")+width(next)
		}
		text += gap + "| " + next
	}
	return text
}

func (f *formatter) arm(n *node, r room) string {
	head := f.layout(n.parts[0], r.before(len(" => {")))
	if head == "" || n.parts[1] == nil {
		return f.armBody(head, n.parts[2], r, false)
	}
	used := width(strings.TrimSpace(lastLine(head)))
	guard := f.layout(n.parts[1], r.after(used+len(" if ")).before(len(" => {")))
	if guard != "" && (used <= tab || !isTall(head+guard)) {
		return f.armBody(head+" if "+guard, n.parts[2], r, isTall(guard))
	}
	guard = f.layout(n.parts[1], f.line(r.indent+tab).after(len("if ")).before(len(" => {")))
	return f.armBody(around(head+newline(r.indent+tab)+"if ", guard, ""), n.parts[2], r, true)
}

// armBody drops the braces round a lone value, and adds them round one that reads better on lines of its own.
func (f *formatter) armBody(head string, body *node, r room, tallGuard bool) string {
	if head == "" {
		return ""
	}
	rest := r.after(advance(head, r) + len(" => "))
	for body.isOneExpression() && body.text == "" && !body.inMacro && body.statements[0].kind != macro &&
		!isTall(f.heading(body.statements[0].node, rest)) {
		body = body.statements[0].node
	}
	if body.kind == block {
		comma := ""
		if body.text == "unsafe " {
			comma = ","
		}
		if tallGuard && len(body.statements) > 0 || rest.width < len(comma) {
			return around(head+" =>"+newline(r.indent), f.alone(body, r), comma)
		}
		return around(head+" => ", f.alone(body, rest.before(len(comma))), comma)
	}
	beside := ""
	if !tallGuard {
		beside = f.alone(body, rest.before(len(",")))
	}
	if isLine(beside) && width(beside) < rest.width {
		return head + " => " + beside + ","
	}
	below := f.alone(body, f.line(r.indent+tab))
	staysBeside := !isTall(beside) || canFollowArrow(body) && firstWidth(beside) < rest.width
	if below == "" || beside != "" && staysBeside && !readsBetterBelow(beside, below) {
		return around(head+" => ", beside, ",")
	}
	if isJump(body) {
		below += ";"
	}
	brace := " {"
	if tallGuard || rest.width < 0 && isJump(body) {
		brace = newline(r.indent) + "{"
	}
	return head + " =>" + brace + newline(r.indent+tab) + below + newline(r.indent) + "}"
}

func canFollowArrow(n *node) bool {
	for n = n.operand(); n.kind == index; {
		n = n.parts[0].operand()
	}
	return canRunOn(n, true) && (n.kind != control || n.parts[0] == nil)
}

func isJump(n *node) bool {
	first, _, _ := strings.Cut(n.source, " ")
	return first == "return" || first == "break" || first == "continue"
}

// closure drops the braces round a body of one line, and adds them round a longer one.
func (f *formatter) closure(n *node, r room) string {
	body, rest := n.parts[0], r.after(len(n.text)+1)
	value := body
	if body.isOneExpression() && body.text == "" {
		value = body.statements[0].node
	}
	text := f.layout(value, rest)
	if isLine(text) || text != "" && (value.kind == block || value.kind == match || value.kind == record) {
		return n.text + " " + text
	}
	return n.text + " " + f.block(&node{kind: block, statements: []statement{{node: value}}}, rest)
}
