package joint

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"xlate/frontend/cpp"
	"xlate/support/logic"
)

// cell is some combinations in which a name means the same.
type cell struct {
	when     logic.Set
	declared bool // so the name has a tag there
}

// tagSpace keeps the names of structs, unions and enums apart from the others.
const tagSpace = "struct "

func selects(word string) bool { return word == "." || word == "->" }

// lookUp gives a token the tag that its name has in the combinations at hand.
func (r *reader) lookUp(it *item, before string) {
	t := r.token(*it)
	if it.named || t.Kind != cpp.Ident || selects(before) {
		return
	}
	it.named = true
	switch t.Text {
	case "__func__", "__FUNCTION__", "__PRETTY_FUNCTION__":
		if name, _ := logic.Untagged(r.inside.function); name != r.inside.function {
			it.text = strconv.Quote(name)
		}
		return
	}
	if words.tags[before] {
		it.text, _ = r.nameIn(r.cells[tagSpace+t.Text], t.Text)
		return
	}
	for _, l := range slices.Backward(r.locals) {
		if l.name != t.Text {
			continue
		}
		if name, found := r.nameIn([]cell{l.cell}, t.Text); found {
			it.text = name
			return
		}
	}
	if !r.isSystem(*it) {
		it.text, _ = r.nameIn(r.cells[t.Text], t.Text)
	}
}

func (r *reader) nameIn(cells []cell, name string) (tagged string, found bool) {
	for _, c := range cells {
		switch shared := r.when.And(c.when); {
		case shared == logic.None:
		case shared != r.when:
			panic(splitBy(shared))
		case c.declared:
			return c.when.Tagged(name), true
		}
	}
	return name, false
}

// sighting is one declaration of a name at file scope.
type sighting struct {
	*declaration
	unit *unit
	at   int32
}

// splitNames gives cells to the names that different combinations declare differently, and tells whether that changed
// any. The declarations that mention those then differ too.
func (p *Program) splitNames() (changed bool) {
	sightings := map[string][]sighting{}
	for _, u := range p.units {
		declarations := p.read(u, true).declarations
		for i := range declarations {
			d := &declarations[i]
			for k, name := range slices.Concat(d.names, d.tags) {
				key := u.text(name.at)
				if k >= len(d.names) {
					key = tagSpace + key
				}
				sightings[key] = append(sightings[key], sighting{d, u, name.at})
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(sightings)) {
		if all := sightings[name]; p.cells[name] != nil || p.differ(all) {
			cells := p.cellsOf(name, all)
			changed, p.cells[name] = changed || !slices.Equal(cells, p.cells[name]), cells
		}
	}
	return changed
}

// differ tells whether no combination has both of two declarations that would be of one thing, or only some have its
// attributes.
func (p *Program) differ(all []sighting) bool {
	partial := slices.DeleteFunc(slices.Clone(all), func(s sighting) bool { return s.when == p.Valid })
	for i, a := range partial {
		isWider := func(b sighting) bool { return !b.when.Within(a.when) && (a.unit == b.unit || !b.isStatic) }
		if a.hasAttribute && a.system == "" && slices.ContainsFunc(all, isWider) {
			return true
		}
		for _, b := range partial[:i] {
			isRepeat := a.system != "" && b.system != "" && (a.system == b.system || !definesType(a.system))
			if !isRepeat && !a.when.Meets(b.when) && (a.unit == b.unit || !a.isStatic && !b.isStatic) {
				return true
			}
		}
	}
	return false
}

func definesType(text string) bool {
	return strings.Contains(text, "typedef ") || strings.Contains(text, "{")
}

func (p *Program) cellsOf(name string, all []sighting) []cell {
	cells := []cell{{when: p.Valid}}
	var options logic.Group
	for _, s := range all {
		options |= s.when.Options()
	}
	for _, s := range all {
		var finer []cell
		for _, c := range cells {
			finer = append(finer, cell{c.when.And(s.when), true}, cell{c.when.Without(s.when), c.declared})
		}
		cells = slices.DeleteFunc(finer, func(c cell) bool { return c.when == logic.None })
		obstacle := &logic.Obstacle{Options: options, Pos: s.unit.site(s.at)}
		switch {
		case s.system != "" || isKnownByName(name) || s.unit.pragmasName(name):
			obstacle.What = "they decide what " + name + " is"
		case len(cells) > MaxForms:
			obstacle.What = "they give " + name + " too many forms"
		default:
			continue
		}
		panic(obstacle)
	}
	return cells
}

func (u *unit) pragmasName(name string) bool {
	return slices.ContainsFunc(u.Pragmas, func(p cpp.Pragma) bool {
		return slices.ContainsFunc(p.Tokens, func(t cpp.Token) bool { return t.Text == name })
	})
}

// isKnownByName holds for the functions that the parser or the linker would not know with a tag.
func isKnownByName(name string) bool {
	return name == "main" || name == "alloca" || strings.HasSuffix(name, "jmp")
}
