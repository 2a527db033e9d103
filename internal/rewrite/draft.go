package rewrite

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"xlate/support/source"
)

// Edit replaces bytes of a file of the current version.
type Edit struct {
	File       *source.File
	Start, End int32
	Text       string
	origin     int32 // for moved text, one more than the offset that it came from
}

// Draft is the current version with some edits applied.
type Draft struct {
	base  *Analysis
	texts map[string]string
	// oldLines gives, for each line of an edited file, its number in the current version.
	oldLines map[string][]int
}

// place is a line of the current version.
type place struct {
	path string // real
	line int
}

func placeOf(pos source.Pos) place {
	if pos.File == nil {
		return place{}
	}
	return place{pos.File.Abs, pos.Line()}
}

// Draft applies edits that do not overlap. Insertions at one offset keep their order.
func (w *Workspace) Draft(edits []Edit) *Draft {
	d := &Draft{base: w.Current, texts: maps.Clone(w.Current.texts), oldLines: map[string][]int{}}
	byFile := map[*source.File][]Edit{}
	for _, e := range edits {
		byFile[e.File] = append(byFile[e.File], e)
	}
	for file, edits := range byFile {
		slices.SortStableFunc(edits, func(a, b Edit) int {
			return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
		})
		var text strings.Builder
		lines, atLineStart := []int{0}, true
		add := func(part string, from, to int32) {
			line, last := source.Pos{File: file, Off: from}.Line(), source.Pos{File: file, Off: to}.Line()
			text.WriteString(part)
			for i := range len(part) {
				if atLineStart {
					lines = append(lines, min(line, last))
				}
				atLineStart = part[i] == '\n' || part[i] == '\r' && !strings.HasPrefix(part[i:], "\r\n")
				if atLineStart {
					line++
				}
			}
		}
		at := int32(0)
		for _, e := range edits {
			add(file.Text[at:e.Start], at, e.Start)
			if e.origin > 0 {
				add(e.Text, e.origin-1, e.Start)
			} else {
				add(e.Text, e.Start, e.End)
			}
			at = e.End
		}
		add(file.Text[at:], at, int32(len(file.Text)))
		d.texts[file.Abs], d.oldLines[file.Abs] = text.String(), lines
	}
	return d
}

// old maps a line of the draft back to the current version.
func (d *Draft) old(at place) place {
	if lines := d.oldLines[at.path]; lines != nil {
		at.line = lines[min(max(at.line, 0), len(lines)-1)]
	}
	return at
}

func (d *Draft) touches(unit *unitFacts) bool {
	return slices.ContainsFunc(unit.own, func(file *source.File) bool { return d.oldLines[file.Abs] != nil })
}

// Fault is a reason not to accept a draft.
type Fault struct {
	Text   string
	places []place // the fault's own, then those of its notes
	unit   int     // the unit that the compiler found it in
}
