package joint

import (
	"slices"
	"strings"

	"xlate/frontend/cpp"
	"xlate/support/logic"
)

// read goes through a whole unit.
func (p *Program) read(u *unit, skims bool) (r *reader) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case crowded:
			if !u.thin(cause.at) {
				panic(cause.obstacle)
			}
			r = p.read(u, skims)
		default:
			panic(cause)
		}
	}()
	r = &reader{Program: p, unit: u, skims: skims, splits: map[int32][]logic.Set{}, systemRead: map[string]bool{}}
	r.when = p.Valid
	if _, ok := r.attempt(r.list); !ok || !r.atEnd() {
		r.refuse(0, "the braces do not match")
	}
	return r
}

// fileScopeEntry reads the declarations that come next, with the comments above them, unless that would need a split.
func (r *reader) fileScopeEntry() (found bool) {
	first := r.at
	for int(first) < len(r.elements) && (r.elements[first].kind == comment || r.share(first) == logic.None) {
		first++
	}
	if int(first) == len(r.elements) || r.share(first) != r.when || r.elements[first].kind != token {
		return false
	}
	var declared []declaration
	start := len(r.out)
	for more := true; more; more = !r.isCut(r.at) {
		from := len(r.out)
		hasBody := r.clause()
		d := r.scan(r.out[from:])
		if d.items = nil; r.Tokens[r.elements[first].index].Flags&cpp.System != 0 {
			if hasBody {
				r.takeBrackets()
			}
			d.system = wordsOf(r.out[from:])
		} else if hasBody && len(d.names) > 0 {
			d.hasAttribute = false // all that have the function have these
			f := function{name: d.names[0].text, start: first, brace: r.at, when: r.when}
			for r.text(f.brace) != "{" {
				f.brace++
			}
			r.body(f.name)
			f.end = r.at
			r.functions = append(r.functions, f)
		} else if hasBody {
			r.refuse(0, "this block is no function's body")
		}
		declared = append(declared, d)
	}
	if text := declared[0].system; text != "" && r.when != r.Valid {
		if r.systemRead[text] { // other combinations have read it at another place
			kept := slices.DeleteFunc(r.out[start:], func(it item) bool { return r.elements[it.at].kind != comment })
			r.out = r.out[:start+len(kept)]
		}
		r.systemRead[text] = true
	}
	r.takeTrailing()
	r.declarations = append(r.declarations, declared...)
	return true
}

func wordsOf(items []item) string {
	var b strings.Builder
	for _, it := range items {
		if it.text != "" {
			b.WriteString(it.text + " ")
		}
	}
	return b.String()
}

// clause reads an expression statement or a declaration. It stops before the body of a function, and says so.
func (r *reader) clause() (hasBody bool) {
	var hasValue, hasParameters, isOldStyle bool
	atFileScope := r.inside.function == "" && !r.inside.member
	declares := r.inside.function != "" && r.startsDeclaration(r.peek())
	for depth := 0; ; {
		if atFileScope && depth == 0 && !hasValue && r.having(r.at, "{") == r.when {
			return true
		}
		word := r.peek()
		if declares && depth == 0 && !hasValue && word == "{" {
			r.nestsFunction = true
			r.takeBrackets()
			return false
		}
		if atFileScope && depth == 0 && !hasValue {
			isOldStyle = isOldStyle || hasParameters && r.last == ")" && !words.takeOperands[word] &&
				r.startsDeclaration(word)
			hasParameters = hasParameters || word == "(" && !words.takeOperands[r.last]
		}
		if words.tags[word] {
			r.tagged()
			continue
		}
		r.take()
		depth += nesting(word)
		switch {
		case depth < 0:
			r.refuse(r.when.Options(), "a statement is not complete in every combination")
		case depth == 0 && word == "=":
			hasValue = true
		case depth == 0 && word == ";" && !isOldStyle:
			return false
		}
	}
}

// tagged reads a struct, union or enum specifier.
func (r *reader) tagged() {
	keyword := r.take()
	for words.takeOperands[r.peek()] {
		r.take()
		r.takeBrackets()
	}
	if r.last = keyword; isIdentifier(r.peek()) {
		r.take()
	}
	switch {
	case !r.follows(r.at, "{"):
	case keyword == "enum":
		r.takeBrackets()
	default:
		r.take()
		r.members(keyword == "struct" && r.inside.function == "")
		r.take()
	}
}

// members reads those of a record. If some may be optional, all but the first may be there in only some combinations.
func (r *reader) members(mayBeOptional bool) {
	outer, wasMember := r.when, r.inside.member
	r.inside.member = true
	names := map[string]logic.Set{}
	for {
		for !r.atEnd() && (r.share(r.at) == logic.None || r.elements[r.at].kind == comment) {
			if r.share(r.at) == logic.None {
				r.at++
			} else {
				r.copyElement()
			}
		}
		start, from := r.at, len(r.out)
		if !r.atEnd() && mayBeOptional && len(names) > 0 && r.isCut(start) && r.elements[start].kind == token &&
			r.text(start) != "}" {
			r.when = r.share(start)
		} else if r.peek() == "}" {
			break
		}
		own := r.member(from)
		for !r.isCut(r.at) && r.when != outer && r.peek() != "}" {
			own = append(own, r.member(len(r.out))...)
		}
		optional := r.when
		if r.when = outer; optional != outer && !r.mayLack(optional, start, own) {
			panic(splitBy(optional))
		}
		for _, name := range own {
			if other, again := names[name.text]; again && other.And(optional) != outer {
				panic(splitBy(narrower(other, optional, outer)))
			}
			if names[name.text] = optional; optional != outer {
				r.markOptional(from, name)
			}
		}
	}
	r.inside.member = wasMember
}

// member reads one declaration, and gives its names. Those stay as they are.
func (r *reader) member(from int) []item {
	r.clause()
	d := r.scan(r.out[from:])
	last := ""
	for i := range d.items {
		it := &d.items[i]
		isDeclared := slices.ContainsFunc(d.declarators, func(name item) bool { return name.at == it.at })
		if it.named = it.named || isDeclared; it.text != "" {
			r.lookUp(it, last)
			last = it.text
		}
	}
	return d.declarators
}

// mayLack tells whether the members that have just been read are simply missing in the other combinations.
func (r *reader) mayLack(having logic.Set, start int32, names []item) bool {
	for at := start; at < r.at; at++ {
		if r.elements[at].kind != comment && !r.share(at).Within(having) {
			return false
		}
	}
	return len(names) > 0 && r.isCut(r.at) &&
		!slices.ContainsFunc(names, func(name item) bool { return r.isSystem(name) || r.fixed[r.site(name.at)] })
}

func (r *reader) markOptional(from int, name item) {
	i := slices.IndexFunc(r.out[from:], func(it item) bool { return it.at == name.at })
	r.out[from+i].isOptional = true
}

// narrower gives that of two sets which is not the whole.
func narrower(a, b, whole logic.Set) logic.Set {
	if a == whole {
		return b
	}
	return a
}
