package variants

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"xlate/backends"
	"xlate/support/logic"
)

// Generator is one whose projects can be merged.
type Generator interface {
	// Merge writes the one project that holds all rows.
	Merge(p *Project) ([]backends.File, error)
	// Choose gives the commands that build one combination of a merged project.
	Choose(build backends.Build, options []Option, c Combination) backends.Build
}

// Project is the translations that are to be merged.
type Project struct {
	*Space
	Rows      []Row
	Files     []map[string]string // for each row, the text by path; nil where the C refuses the row
	Refusals  []Refusal
	LineWidth int
	Joint     bool // the texts are those of joint programs, and hold tags and markers
}

// Row is the combinations of one translation.
type Row struct {
	Combination // one of them
	In          Set
}

// Refusal is an #error and the combinations that reach it.
type Refusal struct {
	When    Condition
	Message string // one line
}

// Paths lists the files that any row has.
func (p *Project) Paths() []string {
	paths := map[string]bool{}
	for _, files := range p.Files {
		for path := range files {
			paths[path] = true
		}
	}
	return slices.Sorted(maps.Keys(paths))
}

// Edit changes a file in each row that was translated. The text of a missing file is empty, and may stay so.
func (p *Project) Edit(path string, edit func(text string, files map[string]string) string) {
	for _, files := range p.Files {
		if files == nil {
			continue
		}
		if text := edit(files[path], files); text != "" {
			files[path] = text
		}
	}
}

// Merge gives the merged pieces of a file, and the combinations that have the file.
func (p *Project) Merge(path string, split func(text string, in Set) []*Piece) (merged []*Piece, rows Set) {
	rows = logic.None
	for row, files := range p.Files {
		if text, ok := files[path]; ok {
			in := p.Rows[row].In
			pieces := split(text, in)
			enter(pieces, in)
			merged, rows = add(merged, pieces, p.Rows[p.nearest(path, row)].In), rows.Or(in)
		}
	}
	return merged, rows
}

// nearest gives the earlier row that has the same text, or else that differs in the fewest options.
func (p *Project) nearest(path string, row int) (best int) {
	fewest := len(p.Options) + 1
	for other, files := range p.Files[:row] {
		text, ok := files[path]
		if ok && text == p.Files[row][path] {
			return other
		}
		differences := 0
		for option, state := range p.Rows[other].Combination {
			if state != p.Rows[row].Combination[option] {
				differences++
			}
		}
		if ok && differences < fewest {
			best, fewest = other, differences
		}
	}
	return best
}

// Common gives the text of a file, which must be the same in all rows that have it.
func (p *Project) Common(path string) (common string, err error) {
	for _, files := range p.Files {
		text, ok := files[path]
		if ok && common != "" && text != common {
			return "", Unmergeable(path)
		} else if ok {
			common = text
		}
	}
	return common, nil
}

// Unmergeable is the error for a file that differs where its language has no conditions.
func Unmergeable(path string) error {
	return fmt.Errorf("%s differs between the combinations, in a place that can hold no condition", path)
}

// Each makes the files of the merged project, one for each path.
func (p *Project) Each(merge func(path string) (string, error)) (files []backends.File, err error) {
	for _, path := range p.Paths() {
		text, err := merge(path)
		if err != nil {
			return nil, err
		}
		if p.Joint && logic.HasTag(text) {
			_, having := logic.Untagged(text)
			return nil, &logic.Obstacle{Options: having.Options(), What: Unmergeable(path).Error()}
		}
		files = append(files, backends.File{Path: path, Text: text})
	}
	return files, nil
}

// FreeName gives the stem, with as many digits added as make it differ from that of every file.
func (p *Project) FreeName(stem string) string {
	taken := strings.ToLower("/" + strings.Join(p.Paths(), "/"))
	for strings.Contains(taken, "/"+stem+".") {
		stem += "2"
	}
	return stem
}

// Moved tells for each line of a row's text, counted from 0, where it or the last one before it stands in the merged.
func Moved(text, merged string) []int {
	trimmed := func(text string) (lines []string) {
		for line := range strings.Lines(text) {
			lines = append(lines, strings.TrimSpace(line))
		}
		return lines
	}
	places, last := align(trimmed(merged), trimmed(text)), 0
	for i := range places {
		last = max(last, places[i])
		places[i] = last
	}
	return places
}
