package tidy

import "strings"

// How tightly the operators bind.
const (
	bindsAssignment = 1
	bindsInterval   = 2
	bindsBitOr      = 6
	bindsCast       = 12
)

func bindingPower(op string) int {
	switch op {
	case "=", "+=", "-=", "*=", "/=", "%=", "^=", "&=", "|=", "<<=", ">>=":
		return bindsAssignment
	case "..", "..=":
		return bindsInterval
	case "||":
		return 3
	case "&&":
		return 4
	case "==", "!=", "<", "<=", ">", ">=":
		return 5
	case "|":
		return bindsBitOr
	case "^":
		return 7
	case "&":
		return 8
	case "<<", ">>":
		return 9
	case "+", "-":
		return 10
	case "*", "/", "%":
		return 11
	case "as":
		return bindsCast
	}
	return 0
}

// operator gives the one that starts here, and the number of its tokens.
func (p *parser) operator() (op string, count int) {
	op, count = p.peek(), 1
	for (op == ">" || op == ">>") && p.tokens[p.at+count].start == p.tokens[p.at+count-1].end &&
		(p.peekAt(count) == ">" || p.peekAt(count) == "=") {
		op, count = op+p.peekAt(count), count+1
	}
	return op, count
}

func (p *parser) anyExpression() *node { return p.expression(0, true) }

// expression reads the operators that bind tighter than above. With records, a brace after a name opens a record.
func (p *parser) expression(above int, records bool) *node {
	start := p.at
	left := p.unary(records)
	for {
		op, count := p.operator()
		power := bindingPower(op)
		if power <= above {
			return left
		}
		for range count {
			p.next()
		}
		n := &node{kind: binary, text: op, parts: []*node{left, nil}}
		switch {
		case power == bindsCast:
			n.kind, n.parts[1] = cast, p.typ()
		case power == bindsAssignment:
			n.kind, n.parts[1] = assignment, p.expression(0, records)
		case power == bindsInterval && p.endsExpression():
			n.kind, n.brackets, n.parts = parenthesis, op, n.parts[:1]
		case power == bindsInterval:
			n.kind, n.parts[1] = interval, p.expression(power, records)
		default:
			n.parts[1] = p.expression(power, records)
		}
		left = p.finish(start, n)
	}
}

func (p *parser) endsExpression() bool {
	next := p.peek()
	return next == "" || next == ";" || next == "," || next == "=>" || nesting(next) < 0
}

func (p *parser) unary(records bool) *node {
	start := p.at
	var n *node
	switch first := p.peek(); first {
	case "-", "!", "*", "&", "&&":
		n = &node{kind: prefixed, text: p.next()}
		if first == "&" && p.peek() == "raw" && (p.peekAt(1) == "mut" || p.peekAt(1) == "const") {
			n.text += p.next() + " " + p.next() + " "
		} else if p.accept("mut") {
			n.text += "mut "
		}
		n.parts = []*node{p.unary(records)}
	case "return", "break", "continue", "..", "..=":
		n = &node{kind: introduced, text: p.next()}
		if isLabel(p.peek()) && p.peekAt(1) != ":" {
			n.text += " " + p.next()
		}
		if p.endsExpression() {
			return p.finish(start, &node{kind: variable})
		}
		if first[0] != '.' {
			n.text += " "
		}
		n.parts = []*node{p.expression(0, records)}
	case "let":
		n = &node{kind: binding, text: p.upTo("=")}
		p.next()
		n.parts = []*node{nil, p.expression(bindingPower("&&"), false)}
	case "|", "||":
		if p.next() == "|" {
			p.upTo("|")
			p.next()
		}
		n = &node{kind: closure, text: p.since(start)}
		n.parts = []*node{p.expression(0, records)}
	default:
		return p.postfix(records)
	}
	return p.finish(start, n)
}

func (p *parser) postfix(records bool) *node {
	start := p.at
	n := p.primary(records)
	for {
		switch {
		case p.accept("("):
			n = &node{kind: call, brackets: "()", parts: []*node{n}, entries: p.entries(")", p.anyExpression)}
		case p.accept("["):
			n = &node{kind: index, parts: []*node{n, p.anyExpression()}}
			p.expect("]")
		case p.peek() == ".":
			if n.kind != chain {
				n = &node{kind: chain, parts: []*node{n}}
			}
			n.parts = append(n.parts, p.link())
		default:
			return n
		}
		p.finish(start, n)
	}
}

func (p *parser) link() *node {
	start := p.at
	p.next()
	n := &node{kind: link, parts: []*node{p.path(false)}}
	n.text = "." + n.parts[0].source
	if p.accept("(") {
		n.brackets, n.entries = "()", p.entries(")", p.anyExpression)
	}
	p.stuck = p.stuck || strings.Contains(n.text, "\n")
	return p.finish(start, n)
}

func (p *parser) primary(records bool) *node {
	start, label := p.at, ""
	if isLabel(p.peek()) && p.peekAt(1) == ":" || p.peek() == "unsafe" || p.peek() == "const" {
		label = p.upTo("{", "loop", "while", "for") + " "
	}
	var n *node
	switch first := p.peek(); {
	case p.accept("{"):
		outer := p.inMacro
		p.inMacro = outer && label != "unsafe " // rustfmt forgets the macro in a block of several lines
		n = &node{kind: block, text: label, statements: p.statements()}
		p.inMacro = outer
		p.expect("}")
	case first == "if" || first == "while" || first == "loop" || first == "for":
		n = p.control(label)
	case p.accept("match"):
		n = &node{kind: match, parts: []*node{p.expression(0, false)}}
		p.expect("{")
		n.entries = p.entries("}", p.arm)
	case p.accept("("):
		n = &node{kind: call, brackets: "()", entries: p.entries(")", p.anyExpression)}
		if len(n.entries) == 1 {
			n.kind, n.parts = parenthesis, []*node{n.entries[0].node}
			p.stuck = p.stuck || hasComments(n.entries) || strings.HasSuffix(p.since(start), ",)")
		}
	case p.accept("["):
		n = p.array()
	case first == "" || !isWordByte(first[0]) && first[0] != '"' && first[0] != '\'':
		n, p.stuck = &node{}, true
	default:
		n = p.named(records)
	}
	return p.finish(start, n)
}

func (p *parser) array() *node {
	n := &node{kind: array, brackets: "[]"}
	n.entries = p.entries("]", func() *node {
		element := p.anyExpression()
		if p.accept(";") {
			n.kind, n.parts = repeat, []*node{element, p.anyExpression()}
		}
		return element
	})
	return n
}

// named reads a path or a literal, or the macro or record that it starts.
func (p *parser) named(records bool) *node {
	n := p.path(false)
	switch {
	case p.peek() == "!" && (p.peekAt(1) == "(" || p.peekAt(1) == "["):
		n = &node{kind: macro, text: n.source + p.next(), brackets: "()"}
		if p.next() == "[" {
			n.brackets = "[]"
		}
		outer := p.inMacro
		p.inMacro = true
		n.entries = p.entries(n.brackets[1:], p.anyExpression)
		p.inMacro = outer
	case records && p.accept("{"):
		n = &node{kind: record, text: n.source, entries: p.entries("}", p.member)}
	}
	return n
}

func (p *parser) member() *node {
	if p.peekAt(1) != ":" {
		return p.anyExpression()
	}
	start := p.at
	return p.finish(start, &node{kind: member, text: p.next() + p.next(), parts: []*node{p.anyExpression()}})
}

func (p *parser) control(label string) *node {
	start := p.at
	keyword := p.next()
	n := &node{kind: control, text: label + keyword, parts: make([]*node, 3)}
	switch keyword {
	case "for":
		head := &node{kind: binding, text: p.upTo("in") + " " + p.next(), brackets: "in"}
		head.parts = []*node{nil, p.expression(0, false)}
		n.parts[0] = p.finish(start+1, head)
	case "if", "while":
		n.parts[0] = p.expression(0, false)
	}
	p.stuck = p.stuck || p.peek() != "{"
	n.parts[1] = p.primary(true)
	if p.accept("else") {
		n.parts[1].beforeElse, n.parts[2] = true, p.primary(true)
	}
	return n
}

func (p *parser) arm() *node {
	start := p.at
	n := &node{kind: arm, parts: []*node{p.pattern(), nil, nil}}
	if p.accept("if") {
		n.parts[1] = p.anyExpression()
	}
	p.expect("=>")
	if p.peek() == "{" {
		n.parts[2] = p.primary(true)
	} else {
		n.parts[2] = p.anyExpression()
	}
	return p.finish(start, n)
}

func (p *parser) pattern() *node {
	start, n := p.at, &node{kind: alternatives}
	for more := true; more; more = p.accept("|") {
		first := p.at
		if p.peekAt(1) != "(" {
			leaf, text := &node{}, p.upTo("|", "if", "=>", ")", ",")
			if p.at == first+1 && !isDigit(text[0]) && !strings.Contains(text, "'") {
				leaf.kind = variable
			}
			n.parts = append(n.parts, p.finish(first, leaf))
			continue
		}
		variant := &node{kind: call, brackets: "()", parts: []*node{p.path(false)}}
		p.next()
		variant.entries = p.entries(")", p.pattern)
		n.parts = append(n.parts, p.finish(first, variant))
	}
	return p.finish(start, n)
}
