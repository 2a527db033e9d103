package variants

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"xlate/semantic/lower/presence"
	"xlate/support/logic"
)

// The text of a joint program says itself which combinations have each part: a declaration by the tags of its names,
// and statements by the markers round them. See package presence.

const markerCall = `\w*(?i:q9z)\d{4} ?\((\d+)\)`

var (
	markLine = regexp.MustCompile(`^\s*[\w.:]*` + presence.Mark + markerCall + `;? *`)
	testCall = regexp.MustCompile(`[\w.:]*` + presence.Test + markerCall)
)

// Marker reads a line that calls presence.Mark. It gives the argument, and the line without the call or else nothing.
func Marker(line string) (number int, rest string, found bool) {
	if !strings.Contains(line, presence.Mark) {
		return 0, "", false
	}
	match := markLine.FindStringSubmatch(line)
	if match == nil {
		return 0, "", false
	}
	number, _ = strconv.Atoi(match[1]) // it is digits
	if rest = line[len(match[0]):]; strings.TrimSpace(rest) == "" {
		return number, "", true
	}
	return number, indentOf(line) + rest, true
}

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " "))] }

// Opened gives the set for an argument of presence.Mark.
func Opened(number int) Set {
	set, _ := logic.Numbered(number - presence.Open)
	return set
}

// ReplaceTests replaces each call of presence.Test.
func ReplaceTests(text string, spell func(Set) string) string {
	if !strings.Contains(text, presence.Test) {
		return text
	}
	return testCall.ReplaceAllStringFunc(text, func(call string) string {
		number, _ := strconv.Atoi(testCall.FindStringSubmatch(call)[1]) // it is digits
		set, _ := logic.Numbered(number)
		return spell(set)
	})
}

// Stray is the obstacle of a text that is to be there in combinations which lack something that it names.
func Stray(text string, having Set) *logic.Obstacle {
	plain, _ := logic.Untagged(strings.TrimSpace(text))
	line, _, _ := strings.Cut(plain, "\n")
	return &logic.Obstacle{Options: having.Options(), What: "no condition can govern `" + line + "`"}
}

// Layers is a list in the making. What no combination has together is merged.
type Layers struct {
	pieces, pending []*Piece
	when            Set // of the pending ones
}

// Add appends pieces that only some combinations have.
func (l *Layers) Add(when Set, pieces ...*Piece) {
	if when == logic.None {
		return
	}
	if when != l.when {
		l.pieces, l.when = l.Pieces(), when
	}
	l.pending = append(l.pending, pieces...)
}

// Pieces gives the list.
func (l *Layers) Pieces() []*Piece {
	from := len(l.pieces)
	for len(l.pending) > 0 && from > 0 && !l.pieces[from-1].In.Meets(l.when) {
		from--
	}
	if tail := slices.Clone(l.pieces[from:]); len(tail) > 0 {
		l.pending = add(tail, l.pending, tail[len(tail)-1].In)
	}
	l.pieces, l.pending = append(l.pieces[:from], l.pending...), nil
	return l.pieces
}

// Resolve gives the pieces of a list that some combinations have, without its markers. each adds those for the piece at
// an index, and gives the index after all that it has taken.
func Resolve(list []*Piece, when Set, filler string, each func(to *Layers, at int, when Set) (next int)) []*Piece {
	at := 0
	var branch func(when Set) (pieces []*Piece, closer int)
	branch = func(when Set) ([]*Piece, int) {
		layers := &Layers{when: when}
		for at < len(list) {
			marked := list[at]
			number, comment, isMarker := Marker(marked.Frame[0])
			if !isMarker {
				at = each(layers, at, when)
				continue
			}
			if at++; at < len(list) && number != presence.Otherwise {
				list[at].BlankBefore = list[at].BlankBefore || marked.BlankBefore
			}
			if comment != "" {
				layers.Add(when, &Piece{Frame: []string{comment}, In: when})
			}
			switch {
			case number == presence.Filler && filler != "":
				layers.Add(when, &Piece{Frame: []string{indentOf(marked.Frame[0]) + filler + "\n"}, In: when})
			case number < presence.Filler:
				return layers.Pieces(), number
			case number >= presence.Open:
				then, closer := branch(when.And(Opened(number)))
				if layers.Add(when.And(Opened(number)), then...); closer == presence.Otherwise {
					then, closer = branch(when.Without(Opened(number)))
					layers.Add(when.Without(Opened(number)), then...)
				}
				if closer != presence.End {
					panic(Stray(marked.Frame[0], Opened(number)))
				}
			}
		}
		return layers.Pieces(), -1
	}
	pieces, closer := branch(when)
	if closer >= 0 {
		panic(Stray(list[at-1].Frame[0], when))
	}
	return pieces
}
