package joint

import (
	"math"
	"slices"

	"xlate/frontend/cpp"
	"xlate/support/logic"
)

// reader goes through a unit for some combinations. It knows only as much of C as tells where statements and
// declarations end. When it meets something that only a part of its combinations have, it panics with a split, and
// the innermost statement that can is read again for that part and for the rest.
type reader struct {
	*Program
	*unit
	state
	skims bool // only the declarations at file scope matter

	out           []item
	declarations  []declaration
	functions     []function
	nestsFunction bool                  // the body at hand does
	splits        map[int32][]logic.Set // for which a statement has been split
	systemRead    map[string]bool       // the system declarations that only some combinations have
	entryStart    int32                 // of the entry of a list that was split last
	relation      relation
}

// state is what a split takes back.
type state struct {
	at     int32
	when   logic.Set
	last   string // the token before
	depth  int    // how many attempts are open
	inside struct {
		function string
		member   bool
		// switchWhen and switchDepth are those at the start of the innermost switch.
		switchWhen  logic.Set
		switchDepth int
		start       int32 // of the innermost statement of a list
	}
	locals []local
	labels map[string][]cell
}

// split asks to read for a set and for the rest, in an attempt that is at most so deep.
type split struct {
	by    logic.Set
	depth int
}

func splitBy(s logic.Set) split { return split{s, math.MaxInt} }

// relation holds the last answer of share, since neighbouring elements mostly have the same set.
type relation struct {
	when, other, shared logic.Set
}

// share gives the combinations at hand that have an element.
func (r *reader) share(at int32) logic.Set {
	if other := r.elements[at].when; other != r.relation.other || r.when != r.relation.when {
		r.relation = relation{r.when, other, r.when.And(other)}
	}
	return r.relation.shared
}

func (r *reader) atEnd() bool { return int(r.at) == len(r.elements) }

// isCut tells whether something may be put before an element.
func (u *unit) isCut(at int32) bool { return int(at) == len(u.elements) || !u.elements[at].inside }

// skipAbsent passes what none of the combinations has, up to a limit.
func (r *reader) skipAbsent(limit int32) {
	for r.at < limit && r.share(r.at) == logic.None {
		r.at++
	}
}

func (r *reader) copyElement() {
	r.out = append(r.out, item{at: r.at, text: r.text(r.at), when: r.when, atFileScope: r.inside.function == ""})
	r.at++
}

// peek goes to the next token and gives it, or nothing at the end.
func (r *reader) peek() string {
	for !r.atEnd() {
		switch shared, kind := r.share(r.at), r.elements[r.at].kind; {
		case shared == logic.None:
			r.at++
		case shared != r.when && kind != comment:
			panic(splitBy(shared))
		case kind == token:
			return r.text(r.at)
		default:
			r.copyElement()
		}
	}
	return ""
}

func (r *reader) take() string {
	text := r.peek()
	if text == "" {
		r.refuse(r.when.Options(), "the file ends too soon")
	}
	r.copyElement()
	if !r.inside.member {
		r.lookUp(&r.out[len(r.out)-1], r.last)
	}
	r.last = text
	return text
}

// follows tells whether a word is the first token from an element on. It moves nothing.
func (r *reader) follows(from int32, word string) bool {
	having := r.having(from, word)
	if having != logic.None && having != r.when {
		panic(splitBy(having))
	}
	return having == r.when
}

// having gives the combinations at hand in which a word is the first token from an element on.
func (r *reader) having(from int32, word string) logic.Set {
	having := logic.None
	for left := r.when; left != logic.None && int(from) < len(r.elements); from++ {
		e := &r.elements[from]
		if e.kind != token {
			continue
		}
		if r.text(from) == word {
			having = having.Or(left.And(e.when))
		}
		if left == e.when {
			break
		}
		left = left.Without(e.when)
	}
	return having
}

// takeTrailing takes the comments at the end of the line.
func (r *reader) takeTrailing() {
	for !r.atEnd() && r.elements[r.at].kind == comment && r.share(r.at) == r.when &&
		r.Comments[r.elements[r.at].index].Trailing {
		r.copyElement()
	}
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

// takeBrackets takes a token, and all up to its partner if it opens a bracket.
func (r *reader) takeBrackets() {
	for depth := nesting(r.take()); depth > 0; {
		depth += nesting(r.take())
	}
}

func (r *reader) refuse(options logic.Group, what string) {
	panic(&logic.Obstacle{Options: options, Pos: r.site(r.at), What: what})
}

// attempt reads something, or else takes all back and tells by what to split.
func (r *reader) attempt(read func()) (by logic.Set, ok bool) {
	before, items := r.state, len(r.out)
	defer func() {
		if ok {
			return
		}
		cause := recover()
		asked, isSplit := cause.(split)
		if !isSplit || asked.depth <= before.depth {
			panic(cause)
		}
		r.state, r.out, by = before, r.out[:items], asked.by
	}()
	r.depth++
	read()
	r.depth--
	return by, true
}

// noteSplit counts the forms of what starts at the next element.
func (r *reader) noteSplit(by logic.Set) {
	if !slices.Contains(r.splits[r.at], r.when) {
		r.splits[r.at] = append(r.splits[r.at], r.when)
	}
	if len(r.splits[r.at]) >= MaxForms {
		options := by.Options()
		for _, when := range r.splits[r.at] {
			options |= when.Options()
		}
		obstacle := &logic.Obstacle{Options: options, Pos: r.site(r.at), What: "they give this too many forms"}
		if r.inside.function != "" && r.at == r.entryStart {
			panic(crowded{r.at, obstacle})
		}
		panic(obstacle)
	}
}

// cut takes the items from one on out of the output.
func (r *reader) cut(from int) []item {
	items := slices.Clone(r.out[from:])
	r.out = r.out[:from]
	return items
}

func (r *reader) invent(words ...string) {
	for _, word := range words {
		r.out = append(r.out, item{at: invented, text: word, when: r.when})
	}
}

func (r *reader) isSystem(it item) bool {
	t := r.token(it)
	return t != nil && t.Flags&cpp.System != 0
}
