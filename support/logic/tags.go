package logic

import (
	"fmt"
	"strings"
	"sync"

	"xlate/support/source"
)

// A tag is a few letters and digits that stand for a set. At the end of a name it says where the thing so named exists,
// and it goes wherever a printer takes that name: into prototypes, imports, and names that are made from it.

const (
	tagDigits = 4
	tagLength = len(tagPrefix) + tagDigits
	tagPrefix = "q9z"
	maxTags   = 10_000
)

var numbered = struct {
	sync.Mutex
	sets    []Set
	numbers map[Set]int
}{numbers: map[Set]int{}}

// Number gives a number that stands for s.
func (s Set) Number() int {
	numbered.Lock()
	defer numbered.Unlock()
	if _, known := numbered.numbers[s]; !known {
		if len(numbered.sets) == maxTags {
			panic(&Obstacle{Options: s.Options(), What: "there are too many different conditions"})
		}
		numbered.numbers[s], numbered.sets = len(numbered.sets), append(numbered.sets, s)
	}
	return numbered.numbers[s]
}

// Numbered is the inverse of Number.
func Numbered(number int) (s Set, known bool) {
	numbered.Lock()
	defer numbered.Unlock()
	if number >= len(numbered.sets) {
		return All, false
	}
	return numbered.sets[number], true
}

// Tagged gives the name with the tag of s, in the name's own case. All has none, nor does an empty name.
func (s Set) Tagged(name string) string {
	if s == All || name == "" {
		return name
	}
	tag := fmt.Sprintf("%s%0*d", tagPrefix, tagDigits, s.Number())
	if name == strings.ToUpper(name) {
		tag = strings.ToUpper(tag)
	}
	return name + tag
}

// nextTag finds the first of what looks like a tag, or gives -1.
func nextTag(text string) (at, number int) {
	for from := 1; from < len(text); from = at + 2 {
		found := strings.IndexByte(text[from:], tagPrefix[1])
		at = from + found - 1
		if found < 0 || at+tagLength > len(text) {
			break
		}
		digits := text[at+len(tagPrefix) : at+tagLength]
		if strings.EqualFold(text[at:at+len(tagPrefix)], tagPrefix) && strings.Trim(digits, "0123456789") == "" {
			for _, digit := range digits {
				number = number*10 + int(digit-'0')
			}
			return at, number
		}
	}
	return -1, 0
}

// HasTag tells whether the text holds what looks like a tag.
func HasTag(text string) bool {
	at, _ := nextTag(text)
	return at >= 0
}

// Untagged gives the text without its tags, and the combinations that all of them hold.
func Untagged(text string) (plain string, when Set) {
	var b strings.Builder
	for {
		at, number := nextTag(text)
		if at < 0 && b.Len() == 0 {
			return text, All
		} else if at < 0 {
			return b.String() + text, when
		}
		s, _ := Numbered(number)
		b.WriteString(text[:at])
		text, when = text[at+tagLength:], when.And(s)
	}
}

// Obstacle says that one translation cannot cover the settings of some options.
type Obstacle struct {
	Options Group
	Pos     source.Pos
	What    string
}

func (o *Obstacle) Error() string { return o.What }

// Catch turns a panic with an Obstacle into an error. Defer it.
func Catch(err *error) {
	switch cause := recover().(type) {
	case nil:
	case *Obstacle:
		*err = cause
	default:
		panic(cause)
	}
}
