package decls

import (
	"strings"
	"testing"
)

func add(u *Unit, text string, needs ...*Item) *Item {
	it := &Item{Home: u, Text: text, Needs: needs}
	u.Items = append(u.Items, it)
	return it
}

func routine(u *Unit, name string) (heading, definition *Item) {
	heading = add(u, "declare-"+name)
	definition = add(u, "body-"+name, heading)
	heading.Definition, definition.Heading, definition.Alone = definition, heading, name
	return heading, definition
}

func expect(t *testing.T, part *Part, want string) {
	t.Helper()
	var texts []string
	for _, it := range part.Items {
		texts = append(texts, it.Text)
	}
	if got := strings.Join(texts, " "); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOnlyACycleDeclaresARoutineAhead(t *testing.T) {
	u := &Unit{}
	routine(u, "leaf")
	even, evenBody := routine(u, "even")
	odd, oddBody := routine(u, "odd")
	evenBody.Needs, oddBody.Needs = append(evenBody.Needs, odd), append(oddBody.Needs, even)
	expect(t, Arrange(u, false), "leaf declare-odd even body-odd")
}

func TestAnotherUnitsNeedsAreShown(t *testing.T) {
	a, b := &Unit{}, &Unit{Rank: 1}
	add(a, "hidden")
	add(b, "user", add(a, "shared", add(a, "part")))
	Publish([]*Unit{a, b})
	expect(t, Arrange(a, true), "part shared")
	expect(t, Arrange(a, false), "hidden")
}

func TestTypesNamedAheadAreCompletedInTime(t *testing.T) {
	u := &Unit{}
	pointer, constant, variable := add(u, "pointer"), add(u, "constant"), add(u, "variable")
	record := add(u, "record", pointer)
	pointer.Ahead, record.Section, constant.MovesUp, variable.Freezes = record, "type", true, true
	late := add(u, "announcement")
	late.Ahead, late.OnlyAhead = record, true
	expect(t, Arrange(u, false), "constant pointer record variable")
}
