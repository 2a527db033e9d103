package joint

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"xlate/frontend/cpp"
	"xlate/support/logic"
)

// A statement with too many forms may still have parts that are independent. These rewrites give it fewer, at some cost
// to its looks, so they wait until they are needed.

// crowded is the panic of a statement that has too many forms.
type crowded struct {
	at       int32
	obstacle *logic.Obstacle
}

// thin rewrites the statement that starts at an element, and tells whether it could.
func (u *unit) thin(start int32) bool {
	insertions := u.hoistNumbers(start)
	if u.text(start) == "switch" && len(insertions) == 0 {
		insertions = u.shareCases(start)
	}
	for _, at := range slices.Backward(slices.Sorted(maps.Keys(insertions))) {
		u.elements = slices.Insert(u.elements, int(at), insertions[at]...)
	}
	u.bodies = map[int32]body{}
	return len(insertions) > 0
}

// spell makes elements of words, at the place of another element.
func (u *unit) spell(text string, near int32, when logic.Set) (elements []element) {
	for word := range strings.FieldsSeq(text) {
		t := cpp.Token{Text: word, Pos: u.site(near), Region: -1, Kind: cpp.Punct, Flags: cpp.SpaceBefore}
		if isIdentifier(word) {
			t.Kind = cpp.Ident
		}
		elements, u.Tokens = append(elements, element{index: int32(len(u.Tokens)), when: when}), append(u.Tokens, t)
	}
	return elements
}

// freshName gives a name like a wish that no token has.
func (u *unit) freshName(wish string) string {
	for n, name := 2, wish; ; n, name = n+1, fmt.Sprint(wish, n) {
		if !slices.ContainsFunc(u.Tokens, func(t cpp.Token) bool { return t.Text == name }) {
			return name
		}
	}
}

// hoistNumbers gives a variable to each macro that is an int in every combination, but not the same:
//
//	f(A, B);    int a_value; a_value = A; int b_value; b_value = B; f(a_value, b_value);
func (u *unit) hoistNumbers(start int32) map[int32][]element {
	var ahead []element
	when := u.elements[start].when
	for at := start + 1; int(at) < len(u.elements) && u.text(at) != ";" && u.text(at) != "{"; at++ {
		forms := u.numbersAt(at, when)
		if len(forms) < 2 {
			continue
		}
		name := u.freshName(strings.ToLower(u.Regions[u.outermost(u.Tokens[u.elements[at].index].Region)].Macro.Name) +
			"_value")
		ahead = append(ahead, u.spell("int "+name+" ;", start, when)...)
		for _, form := range forms {
			having := form[0].when
			ahead = slices.Concat(ahead, u.spell(name+" =", start, having), form, u.spell(";", start, having))
			for i := range form {
				form[i].when = logic.None
			}
		}
		u.elements[at] = u.spell(name, at, when)[0]
	}
	if ahead == nil {
		return nil
	}
	return map[int32][]element{start: ahead}
}

// numbersAt gives the invocations from an element on, if each is a plain int and they share out some combinations.
func (u *unit) numbersAt(at int32, when logic.Set) (forms [][]element) {
	for left := when; left != logic.None; {
		first, text := u.elements[at], ""
		if first.kind != token || first.inside || u.Tokens[first.index].Region < 0 || !first.when.Within(left) {
			return nil
		}
		start := at
		for ; at == start || u.elements[at].inside; at++ {
			text += u.text(at)
		}
		digits := strings.TrimPrefix(strings.TrimSuffix(strings.TrimPrefix(text, "("), ")"), "-")
		_, err := strconv.ParseInt(digits, 0, 32)
		if err != nil || strings.Count(text, "(") != strings.Count(text, ")") {
			return nil
		}
		forms, left = append(forms, u.elements[start:at]), left.Without(first.when)
	}
	return forms
}

// shareCases gives every combination the labels of a switch that nothing falls into. Those that lacked one go on to
// the default:
//
//	#ifdef A                  case 1:
//	case 1: f(); break;       if (A) { f(); break; } else goto other_cases;
//	#endif
func (u *unit) shareCases(start int32) map[int32][]element {
	when, leave := u.elements[start].when, "break ;"
	insertions := map[int32][]element{}
	var optional []int32
	var open []logic.Set // of each brace
	for at, closed := start+1, false; !closed; at++ {
		word, having := u.text(at), u.elements[at].when
		switch {
		case int(at)+1 == len(u.elements), word == "switch", word == ";" && len(open) == 0,
			word == "}" && (len(open) == 0 || open[len(open)-1] != having),
			word == "default" && (len(open) != 1 || having != when || u.text(at+1) != ":" || !u.isCut(at+2)):
			return nil
		case word == "default":
			name := u.freshName("other_cases")
			leave, insertions[at+2] = "goto "+name+" ;", u.spell(name+" :", at, when)
		case word == "case" && len(open) == 1 && having != when && u.isAfterJump(at, when):
			optional = append(optional, at)
		case word == "{":
			open = append(open, having)
		case word == "}":
			open, closed = open[:len(open)-1], len(open) == 1
		}
	}
	shared := false
	for _, at := range optional {
		having, label := u.elements[at].when, u.elements[at:]
		label = label[:1+slices.IndexFunc(label, func(e element) bool {
			return e.kind == token && u.Tokens[e.index].Text == ":"
		})]
		end := at + int32(len(label))
		if u.elements[end].inside || slices.ContainsFunc(label, func(e element) bool { return e.when != having }) {
			continue
		}
		for i := range label {
			label[i].when = when
		}
		insertions[end], shared = u.spell(leave, at, when.Without(having)), true
	}
	if !shared {
		return nil
	}
	return insertions
}

// isAfterJump tells whether, in each of some combinations, what stands before an element is the opening brace of a
// block or a statement that jumps.
func (u *unit) isAfterJump(at int32, when logic.Set) bool {
	for left := when; left != logic.None; left = left.Without(u.elements[at].when) {
		for at--; u.elements[at].kind != token || !left.Meets(u.elements[at].when); {
			at--
		}
		if u.text(at) != "{" && !u.endsJump(at) {
			return false
		}
	}
	return true
}

func (u *unit) endsJump(semicolon int32) bool {
	when, first := u.elements[semicolon].when, ""
	for at := semicolon - 1; u.text(semicolon) == ";" && u.elements[at].when == when; at-- {
		switch word := u.text(at); word {
		case "":
		case ";", "{", "}", ":":
			return slices.Contains([]string{"break", "return", "continue", "goto"}, first)
		default:
			first = word
		}
	}
	return false
}
