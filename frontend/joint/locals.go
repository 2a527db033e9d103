package joint

import (
	"math"
	"slices"

	"xlate/support/logic"
)

// A conditional opens no scope, but the branch of a guard does. So a local that is declared in one either takes all its
// uses into the branch, or is declared before the guard:
//
//	#ifdef A                  if (A) { int n = f(); g(); h(n); }         int n;
//	int n = f();              else { g(); }                              if (A) { n = f(); }
//	#endif                                                               g();
//	g(); ... h(n)                                                        if (A) { h(n); }

const endOfBlock = math.MaxInt32

// local is a variable that has been moved before its guard, and so has a tag.
type local struct {
	name string
	cell
}

// reach is how far the scope of a declaration matters.
type reach struct {
	until    int32
	isShared bool // other combinations have code up to there, which would be repeated
	isPlain  bool // nothing else up to there depends on the options
}

// scope places the declarations that the output ends with, from an item on.
func (r *reader) scope(s *side, declared []declaration, from int, alone bool) {
	d, found := declared[0], r.reachOf(declared)
	home := s
	for !home.scopes {
		home = home.outer
	}
	moves := alone && s != home && (found.isShared || !found.isPlain)
	same := moves && d.isAssignable && r.isSameIn(s, home, d)
	switch {
	case moves && d.isMovable && d.value == 0, moves && !found.isPlain && !d.isAssignable && d.isMovable:
		r.tagLocals(d)
		home.add(node{items: r.cut(from)})
	case moves && !found.isPlain && d.isAssignable:
		if !same {
			r.tagLocals(d)
		}
		r.assign(home, d, from, same)
	default:
		home, s.scopes = s, true
	}
	home.until = max(home.until, found.until)
}

func (r *reader) tagLocals(d declaration) {
	for _, name := range d.names {
		plain := r.text(name.at)
		r.locals = append(slices.Clip(r.locals), local{plain, cell{r.when, true}})
		for i := range d.items {
			if it := &d.items[i]; it.at >= name.at && it.text == name.text && !isSelector(d.items[:i]) {
				it.text = r.when.Tagged(plain)
			}
		}
	}
}

func isSelector(before []item) bool {
	return len(before) > 0 && selects(before[len(before)-1].text)
}

// isSameIn tells whether all combinations of home have the declaration up to its value, with nothing before it.
func (r *reader) isSameIn(s, home *side, d declaration) bool {
	for ; s != home; s = s.outer {
		if len(s.nodes) > 0 {
			return false
		}
	}
	return !slices.ContainsFunc(d.items[:d.value], func(it item) bool {
		return !home.when.Within(r.elements[it.at].when) || it.text != r.text(it.at)
	})
}

// assign leaves the variable to home, and makes an assignment of its first value.
func (r *reader) assign(home *side, d declaration, from int, same bool) {
	items := r.cut(from)
	name := items[d.value-1]
	if !same || !home.floated[name.at] {
		home.add(node{items: append(slices.Clone(items[:d.value]), item{at: invented, text: ";"})})
	}
	if home.floated == nil {
		home.floated = map[int32]bool{}
	}
	home.floated[name.at] = same
	r.invent(name.text)
	r.out = append(r.out, items[d.value:]...)
}

// reachOf looks through the rest of the block.
func (r *reader) reachOf(declared []declaration) reach {
	names, lasts := map[string]bool{}, false
	for _, d := range declared {
		lasts = lasts || !d.isSelfContained
		for _, name := range slices.Concat(d.names, d.tags) {
			names[r.text(name.at)] = true
		}
	}
	found, soFar := reach{until: r.at - 1, isPlain: true}, reach{isPlain: true}
	var open []logic.Set
	addressed := false
	for at := r.at; int(at) < len(r.elements); at++ {
		shared, text := r.share(at), r.text(at)
		if shared == logic.None || text == "" {
			continue
		}
		switch {
		case text == "{":
			open = append(open, shared)
		case text == "}" && len(open) > 0 && open[len(open)-1] == shared:
			open = open[:len(open)-1]
		case text == "}" && len(open) == 0 && shared == r.when && !lasts:
			return found
		case text == "}":
			return reach{endOfBlock, soFar.isShared, soFar.isPlain && shared == r.when}
		}
		soFar = reach{at, soFar.isShared || !r.elements[at].when.Within(r.when), soFar.isPlain && shared == r.when}
		if names[text] {
			found, lasts = soFar, lasts || addressed
		}
		addressed = text == "&" || addressed && text == "("
	}
	return found
}
