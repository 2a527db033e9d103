package diag

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"xlate/support/source"
)

const (
	maxShown   = 200 // diagnostics of one severity in a run
	maxExcerpt = 160 // bytes of a source line
)

func (s Severity) String() string {
	if s == Warning {
		return "warning"
	}
	return "error"
}

// Sorted gives the diagnostics in order of place, each once, however many units reported it.
func (l *List) Sorted() []Diagnostic {
	l.mu.Lock()
	defer l.mu.Unlock()
	compare := func(a, b Diagnostic) int {
		return cmp.Or(source.Compare(a.Pos, b.Pos), cmp.Compare(a.Severity, b.Severity), cmp.Compare(a.Text, b.Text))
	}
	compareNotes := func(a, b Note) int { return cmp.Or(source.Compare(a.Pos, b.Pos), cmp.Compare(a.Text, b.Text)) }
	items := slices.Clone(l.items)
	slices.SortFunc(items, func(a, b Diagnostic) int {
		return cmp.Or(compare(a, b), slices.CompareFunc(a.Notes, b.Notes, compareNotes))
	})
	return slices.CompactFunc(items, func(a, b Diagnostic) bool { return compare(a, b) == 0 })
}

// Count tells how many distinct diagnostics have the given severity.
func (l *List) Count(severity Severity) int {
	count := 0
	for _, d := range l.Sorted() {
		if d.Severity == severity {
			count++
		}
	}
	return count
}

// grouped keeps the first of the warnings that say the same, and adds their number to it.
func grouped(all []Diagnostic) (shown []Diagnostic) {
	counts := map[string]int{}
	for _, d := range all {
		if d.Severity == Warning {
			counts[d.Text]++
		}
		if d.Severity != Warning || counts[d.Text] == 1 {
			shown = append(shown, d)
		}
	}
	for i, d := range shown {
		if count := counts[d.Text]; d.Severity == Warning && count > 1 {
			shown[i].Text += fmt.Sprintf(" [%d places; --report lists them]", count)
		}
	}
	return shown
}

// Render writes the diagnostics as gcc would, each with its source line, a caret and its notes.
func (l *List) Render(w io.Writer, colour bool) error {
	r := renderer{colour: colour}
	var seen [Warning + 1]int
	for _, d := range grouped(l.Sorted()) {
		seen[d.Severity]++
		if seen[d.Severity] > maxShown {
			continue
		}
		r.message(d.Pos, d.Severity.String(), d.Text)
		for _, note := range d.Notes {
			r.message(note.Pos, "note", note.Text)
		}
	}
	for severity, count := range seen {
		if count > maxShown {
			r.message(source.Pos{}, "note",
				fmt.Sprintf("%d more %ss are not shown", count-maxShown, Severity(severity)))
		}
	}
	_, err := io.WriteString(w, r.String())
	return err
}

type renderer struct {
	strings.Builder
	colour bool
}

var colours = map[string]string{"error": "1;31", "warning": "1;35", "note": "1;36", "place": "1", "caret": "1;32"}

func (r *renderer) paint(role, text string) string {
	if !r.colour {
		return text
	}
	return "\x1b[" + colours[role] + "m" + text + "\x1b[0m"
}

func (r *renderer) message(pos source.Pos, label, text string) {
	place := "xlate"
	if pos.File != nil {
		place = pos.String()
	}
	_, _ = fmt.Fprintf(r, "%s %s %s\n", r.paint("place", Printable(place)+":"), r.paint(label, label+":"),
		Printable(text))
	if pos.File == nil {
		return
	}
	before, after := excerpt(pos)
	padding := strings.Map(func(c rune) rune {
		if c == '\t' {
			return c
		}
		return ' '
	}, before)
	line, _ := pos.LineCol()
	_, _ = fmt.Fprintf(r, "%5d | %s\n      | %s%s\n", line, before+after, padding, r.paint("caret", "^"))
}

// excerpt gives the line around pos, cut in two at pos.
func excerpt(pos source.Pos) (before, after string) {
	text := pos.File.Text
	offset := min(int(pos.Off), len(text))
	before, after = text[max(0, offset-maxExcerpt):offset], text[offset:min(len(text), offset+maxExcerpt)]
	if start := strings.LastIndexAny(before, "\r\n"); start >= 0 {
		before = before[start+1:]
	} else if offset > maxExcerpt {
		before = "..." + before[maxExcerpt/2:]
	}
	if end := strings.IndexAny(after, "\r\n"); end >= 0 {
		after = after[:end]
	} else if offset+maxExcerpt < len(text) {
		after = after[:maxExcerpt/2] + "..."
	}
	return Printable(strings.TrimPrefix(before, "\ufeff")), Printable(after)
}

// Printable replaces what a terminal would obey rather than show.
func Printable(text string) string {
	return strings.Map(func(c rune) rune {
		if c != '\t' && c != '\n' && unicode.IsControl(c) {
			return unicode.ReplacementChar
		}
		return c
	}, text)
}
