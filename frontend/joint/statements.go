package joint

import (
	"slices"

	"xlate/support/logic"
)

// longPrefix is how many elements of a statement are worth repeating to keep a part of it from becoming a block.
const longPrefix = 300

// statements reads one entry of a block. An invocation may hold several.
func (r *reader) statements(s *side) {
	from, count := len(r.out), 0
	r.inside.start = r.at
	var clauses []span
	for ; count == 0 || !r.isCut(r.at) && r.peek() != "}"; count++ {
		if start := len(r.out); r.statement() {
			clauses = append(clauses, span{start, len(r.out)})
		}
	}
	r.takeTrailing()
	if r.out[from].isLabel && count == 1 {
		s.add(node{items: r.cut(from), harmless: true})
		return
	}
	var declared []declaration
	for _, clause := range clauses {
		if items := r.out[clause.from:clause.to]; r.startsDeclaration(firstWord(items)) {
			declared = append(declared, r.scan(items))
		} else if s.outer != nil && holdsLiteral(items) {
			s.scopes, s.until = true, endOfBlock
		}
	}
	if s.outer != nil && len(declared) > 0 {
		r.scope(s, declared, from, count == 1)
	}
	if len(r.out) > from {
		s.add(node{items: r.cut(from)})
	}
}

type span struct{ from, to int }

func firstWord(items []item) string {
	first := slices.IndexFunc(items, func(it item) bool { return it.text != "" && it.text != "__extension__" })
	return items[first].text
}

// holdsLiteral tells whether there may be a compound literal, which lives as long as its block.
func holdsLiteral(items []item) bool {
	last := ""
	for _, it := range items {
		if it.text == "{" && last == ")" {
			return true
		} else if it.text != "" {
			last = it.text
		}
	}
	return false
}

// statement reads one, or a label. It tells whether that was an expression or a declaration.
func (r *reader) statement() (isClause bool) {
	switch word := r.peek(); word {
	case "{":
		r.take()
		r.list()
		r.take()
	case "if", "while", "for", "switch":
		r.controlled()
	case "do":
		r.take()
		r.part()
		r.clause()
	case "case", "default":
		r.caseLabel()
	case "goto":
		r.take()
		if isIdentifier(r.peek()) {
			r.takeLabel()
		}
		r.clause()
	default:
		if !isIdentifier(word) || !r.follows(r.at+1, ":") {
			r.clause()
			return true
		}
		r.takeLabel()
		r.out[len(r.out)-1].isLabel = true
		r.take()
	}
	return false
}

func (r *reader) controlled() {
	word, outer := r.take(), r.inside
	r.takeBrackets()
	if word == "switch" {
		r.inside.switchWhen, r.inside.switchDepth = r.when, r.depth
	}
	r.part()
	if r.inside = outer; word == "if" && r.follows(r.at, "else") {
		r.take()
		r.part()
	}
}

// caseLabel has the whole switch repeated if only some of its combinations have the label.
func (r *reader) caseLabel() {
	if r.when != r.inside.switchWhen {
		panic(split{r.when, r.inside.switchDepth})
	}
	for choices := 0; choices >= 0; {
		switch r.take() {
		case "?":
			choices++
		case ":":
			choices--
		}
	}
}

// part reads the statement that another one controls.
func (r *reader) part() {
	if r.at-r.inside.start < longPrefix {
		r.labelled()
	} else {
		r.forms()
	}
}

func (r *reader) labelled() {
	for r.statement(); r.last == ":"; {
		r.statement()
	}
}

// forms reads one statement. If it has several forms, it becomes a block that chooses between them.
func (r *reader) forms() {
	by, ok := r.attempt(r.labelled)
	if ok {
		return
	} else if !r.isCut(r.at) {
		panic(splitBy(by))
	}
	r.noteSplit(by)
	before, from := r.state, len(r.out)
	r.when = before.when.And(by)
	r.forms()
	then, end := r.cut(from), r.at
	r.state = before
	r.when = before.when.Without(by)
	r.forms()
	if r.at > end {
		r.at, r.when, end = end, before.when.And(by), r.at
	}
	if r.skipAbsent(end); r.at != end || !r.isCut(end) {
		panic(splitBy(by))
	}
	r.when = before.when
	r.writeBranch([]node{{
		isChoice: true, when: r.when.And(by), then: []node{{items: then}}, otherwise: []node{{items: r.cut(from)}},
	}})
}

// body reads that of a function. Labels that it comes to hold twice get tags.
func (r *reader) body(name string) {
	brace := r.at
	if known, ok := r.bodies[brace]; ok && r.skims && r.when.Within(known.when) {
		r.at = known.end
		return
	}
	r.inside.function = name
	before, from := r.state, len(r.out)
	for labels := map[string][]cell(nil); ; {
		r.state, r.out = before, r.out[:from]
		r.labels = labels
		r.forms()
		if labels = r.repeatedLabels(r.out[from:]); labels == nil {
			break
		}
	}
	if r.nestsFunction {
		r.refuseGuards(r.out[from:])
	}
	r.nestsFunction = false
	r.inside.function, r.labels, r.bodies[brace] = "", nil, body{r.at, r.when}
}

func (r *reader) refuseGuards(items []item) {
	for _, it := range items {
		if it.when != r.when {
			r.refuse(it.when.Options(), "the function that ends here holds another")
		}
	}
}

// repeatedLabels gives the cells of the labels, if the items have two of one name.
func (r *reader) repeatedLabels(items []item) map[string][]cell {
	found, texts, repeated := map[string][]cell{}, map[string]logic.Set{}, false
	for _, it := range items {
		if !it.isLabel {
			continue
		}
		if other, again := texts[it.text]; again && other.Meets(it.when) {
			r.refuse(it.when.Options(), "the label "+r.text(it.at)+" is defined twice")
		} else if again {
			repeated = true
		}
		texts[it.text] = it.when
		found[r.text(it.at)] = append(found[r.text(it.at)], cell{it.when, true})
	}
	if !repeated {
		return nil
	}
	for name, cells := range found {
		if len(cells) == 1 {
			delete(found, name)
		}
	}
	return found
}

func (r *reader) takeLabel() {
	r.last = r.peek()
	r.copyElement()
	it := &r.out[len(r.out)-1]
	it.text, _ = r.nameIn(r.labels[it.text], it.text)
}
