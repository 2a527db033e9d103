package tidy

import (
	"slices"
	"strings"
)

// parser reads the part of Rust that the printer writes.
type parser struct {
	text    string
	tokens  []token
	at      int
	claimed int // the token whose comments have found a place
	inMacro bool
	// stuck says that the current statement cannot be parsed. From then on, the parser sees the end of the text.
	stuck bool
}

func (p *parser) peekAt(ahead int) string {
	if p.stuck || p.at+ahead >= len(p.tokens) {
		return ""
	}
	t := &p.tokens[p.at+ahead]
	return p.text[t.start:t.end]
}

func (p *parser) peek() string { return p.peekAt(0) }

func (p *parser) next() string {
	text := p.peek()
	if text == "" || p.tokens[p.at].comments != nil && p.claimed != p.at {
		p.stuck = true
		return ""
	}
	p.at++
	return text
}

func (p *parser) accept(text string) bool { return p.peek() == text && p.next() != "" }

func (p *parser) expect(text string) { p.stuck = !p.accept(text) }

func (p *parser) takeComments() []comment {
	p.claimed = p.at
	return p.tokens[p.at].comments
}

// since gives the text from a token to the last one read.
func (p *parser) since(start int) string {
	if p.at <= start {
		return ""
	}
	return p.text[p.tokens[start].start:p.tokens[p.at-1].end]
}

func (p *parser) finish(start int, n *node) *node {
	n.source, n.inMacro = p.since(start), p.inMacro
	return n
}

// upTo reads to the first of the stops that is outside all brackets, and gives what it read.
func (p *parser) upTo(stops ...string) string {
	start := p.at
	for depth := 0; !p.stuck && (depth > 0 || !slices.Contains(stops, p.peek())); {
		depth += nesting(p.next())
	}
	p.stuck = p.stuck || strings.Contains(p.since(start), "\n")
	return p.since(start)
}

func nesting(text string) int {
	switch text {
	case "(", "[", "{":
		return 1
	case ")", "]", "}":
		return -1
	}
	return 0
}

// statements reads up to a closing brace or the end.
func (p *parser) statements() (list []statement) {
	for !p.stuck {
		first := p.tokens[p.at]
		s := statement{before: p.takeComments(), blank: first.blank, line: int(first.line)}
		if p.peek() == "}" || p.peek() == "" {
			if s.before != nil {
				list = append(list, s)
			}
			break
		}
		start := p.at
		s.node = p.statement()
		s.semicolon = p.accept(";")
		if p.stuck || !s.semicolon && p.peek() != "}" && p.tokens[p.at].line == p.tokens[p.at-1].line {
			s.node, s.semicolon = p.skipStatement(start), false
		}
		list = append(list, s)
	}
	return list
}

// skipStatement finds the end of a statement by the printer's indentation.
func (p *parser) skipStatement(start int) *node {
	p.at, p.stuck = start, false
	for depth := 0; p.peek() != ""; {
		depth += nesting(p.peek())
		p.at++
		next := p.tokens[p.at]
		startsAnother := next.line > p.tokens[p.at-1].line && next.column <= p.tokens[start].column && p.peek() != "{"
		if depth <= 0 && (startsAnother || p.peek() == "}") {
			break
		}
	}
	return p.finish(start, &node{kind: verbatim})
}

func (p *parser) statement() *node {
	start := p.at
	if n := p.item(); n != nil {
		return p.finish(start, n)
	}
	if p.startsBlock() {
		n := p.primary(true)
		if p.peek() != "." {
			return n
		}
		p.at, p.claimed = start, start
	}
	return p.expression(0, true)
}

func (p *parser) startsBlock() bool {
	switch first := p.peek(); first {
	case "{", "if", "while", "for", "loop", "match", "unsafe":
		return true
	default:
		return isLabel(first) && p.peekAt(1) == ":"
	}
}

// keyword gives the word that says what kind of item starts here.
func (p *parser) keyword() string {
	for i := 0; ; i++ {
		switch first, second := p.peekAt(i), p.peekAt(i+1); {
		case first == "pub" && second == "(":
			i += 3
		case first == "extern" && p.peekAt(i+2) == "fn":
			i++
		case first == "pub", first == "safe" && second == "fn", first == "unsafe" && second != "{":
		case first == "const" && (second == "fn" || second == "unsafe" || second == "extern"):
		case first == "const" && second == "{", first == "union" && p.peekAt(i+2) != "{",
			first == "struct" && p.peekAt(i+2) != "{":
			return ""
		default:
			return first
		}
	}
}

// item reads what is no expression, or gives nil.
func (p *parser) item() *node {
	switch p.keyword() {
	case "#":
		return p.attribute()
	case "let", "const", "static", "type":
		return p.binding()
	case "fn":
		return p.function()
	case "struct", "union":
		return p.definition(p.binding)
	case "enum":
		return p.definition(p.anyExpression)
	case "extern", "impl":
		return p.group(p.upTo("{"))
	case "macro_rules":
		n := &node{kind: group, text: p.upTo("{")}
		p.expect("{")
		n.statements = []statement{{node: p.group(p.upTo("{")), semicolon: p.accept(";")}}
		p.expect("}")
		return n
	case "use":
		n := &node{kind: imports, text: p.upTo("{", ";")}
		if !strings.HasSuffix(n.text, "::") {
			n.text += " "
		}
		if p.accept("{") {
			n.entries = p.entries("}", p.anyExpression)
		}
		return n
	}
	return nil
}

func (p *parser) attribute() *node {
	n := &node{kind: attribute, text: p.upTo("[")}
	outer := p.inMacro
	p.inMacro = true
	p.expect("[")
	n.parts = []*node{p.anyExpression()}
	p.expect("]")
	p.inMacro = outer
	return n
}

func (p *parser) group(heading string) *node {
	p.expect("{")
	n := &node{kind: group, text: strings.TrimSpace(heading), statements: p.statements()}
	p.expect("}")
	return n
}

func (p *parser) binding() *node {
	start := p.at
	n := &node{kind: binding, text: p.upTo(":", "=", ";"), parts: make([]*node, 2)}
	if p.accept(":") {
		n.parts[0] = p.typ()
	}
	if !p.accept("=") {
		return p.finish(start, n)
	}
	if strings.Contains(" "+n.text, " type ") {
		n.parts[1] = p.typ()
	} else {
		n.parts[1] = p.anyExpression()
	}
	return p.finish(start, n)
}

func (p *parser) function() *node {
	start := p.at
	p.upTo("fn")
	p.upTo("(")
	n := &node{kind: function, text: p.since(start), parts: make([]*node, 2)}
	p.expect("(")
	n.entries = p.entries(")", p.parameter)
	if p.accept("->") {
		n.parts[0] = p.typ()
	}
	if p.peek() == "{" {
		n.parts[1] = p.primary(true)
	}
	return n
}

func (p *parser) definition(element func() *node) *node {
	n := &node{kind: definition, text: p.upTo("{")}
	p.expect("{")
	n.entries = p.entries("}", element)
	return n
}

// entries reads the elements of a list, and the sign that closes it.
func (p *parser) entries(closer string, element func() *node) (list []entry) {
	for !p.stuck {
		comments, blank := p.takeComments(), p.tokens[p.at].blank
		if list != nil {
			last := &list[len(list)-1]
			if comments != nil && comments[0].trailing {
				last.after, comments = comments[0].text, comments[1:]
			}
			last.blank = len(comments) == 0 && blank || len(comments) > 0 && comments[0].blank
			if p.peek() == closer {
				last.closing, comments = comments, nil
			}
		}
		if p.peek() == closer && len(comments) == 0 {
			p.next()
			break
		}
		e := entry{before: comments}
		if docs := slices.IndexFunc(comments, isDocumentation); docs >= 0 {
			e.before = comments[:docs]
			for _, c := range comments[docs:] {
				e.heading = append(e.heading, c.text)
			}
		}
		for p.peek() == "#" {
			start := p.at
			p.attribute()
			e.heading = append(e.heading, p.since(start))
		}
		e.node = element()
		p.stuck = p.stuck || !p.accept(",") && p.peek() != closer && e.kind != arm
		list = append(list, e)
	}
	return list
}

func isDocumentation(c comment) bool {
	return strings.HasPrefix(c.text, "///") && !strings.HasPrefix(c.text, "////")
}

func (p *parser) parameter() *node {
	start := p.at
	switch {
	case p.accept("..."):
		return p.finish(start, &node{})
	case p.peekAt(1) == ":" || p.peek() == "mut" && p.peekAt(2) == ":":
		name := p.upTo(":") + p.next() + " "
		return p.finish(start, &node{kind: introduced, text: name, parts: []*node{p.typ()}})
	}
	return p.typ()
}

func (p *parser) typ() *node {
	start, n := p.at, &node{}
	switch first := p.peek(); first {
	case "*", "&":
		p.next()
		for p.peek() == "mut" || p.peek() == "const" || isLabel(p.peek()) {
			first += p.next() + " "
		}
		n = &node{kind: prefixed, text: first, parts: []*node{p.typ()}}
	case "[":
		p.next()
		n = &node{kind: parenthesis, brackets: "[]", parts: []*node{p.typ()}}
		if p.accept(";") {
			n.kind, n.parts = repeat, append(n.parts, p.anyExpression())
		}
		p.expect("]")
	case "(":
		p.next()
		n = &node{kind: call, brackets: "()", entries: p.entries(")", p.typ)}
	case "unsafe", "extern", "fn":
		n = &node{kind: functionType, text: p.upTo("(")}
		p.expect("(")
		n.entries = p.entries(")", p.parameter)
		if p.accept("->") {
			n.parts = []*node{p.typ()}
		}
	default:
		n = p.path(true)
	}
	n.isType = true
	return p.finish(start, n)
}

func (p *parser) path(isType bool) *node {
	start := p.at
	p.accept("::")
	p.next()
	for p.peek() == "::" && p.peekAt(1) != "<" {
		p.next()
		p.next()
	}
	if !p.accept("::") && (!isType || p.peek() != "<" || p.tokens[p.at].start != p.tokens[p.at-1].end) {
		return p.finish(start, &node{})
	}
	n := &node{kind: generic, text: p.since(start), brackets: "<>"}
	p.expect("<")
	n.entries = p.entries(">", p.typ)
	if p.peek() == "::" {
		n.parts = []*node{p.path(isType)}
	}
	return p.finish(start, n)
}
