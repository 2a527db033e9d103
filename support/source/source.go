// Package source holds input files and places in them.
package source

import (
	"cmp"
	"fmt"
	"sort"
	"sync"
)

// File is one input file. A run holds one File per real path, so pointers can be compared.
type File struct {
	Path string // as shown to the user
	Abs  string // absolute, with links resolved
	Text string // the bytes on disk, untouched

	once  sync.Once
	lines []int32
}

// Pos is a byte offset in a file. The zero Pos is nowhere.
type Pos struct {
	File *File
	Off  int32
}

// LineCol gives the line and the byte column, both counted from 1.
func (p Pos) LineCol() (line, col int) {
	if p.File == nil {
		return 0, 0
	}
	starts := p.File.lineStarts()
	line = sort.Search(len(starts), func(i int) bool { return starts[i] > p.Off })
	return line, int(p.Off-starts[line-1]) + 1
}

// Line gives the line, counted from 1.
func (p Pos) Line() int {
	line, _ := p.LineCol()
	return line
}

// LineStart gives the offset at which a line starts, or the end of the file for a line beyond it.
func (f *File) LineStart(line int) int32 {
	if starts := f.lineStarts(); line <= len(starts) {
		return starts[max(line, 1)-1]
	}
	return int32(len(f.Text))
}

func (p Pos) String() string {
	if p.File == nil {
		return "<built-in>"
	}
	line, col := p.LineCol()
	return fmt.Sprintf("%s:%d:%d", p.File.Path, line, col)
}

// Compare orders places by file, then offset, the same way in every run.
func Compare(a, b Pos) int {
	switch {
	case a.File == b.File:
		return cmp.Compare(a.Off, b.Off)
	case a.File == nil:
		return -1
	case b.File == nil:
		return 1
	}
	return cmp.Or(cmp.Compare(a.File.Abs, b.File.Abs), cmp.Compare(a.Off, b.Off))
}

func (f *File) lineStarts() []int32 {
	f.once.Do(func() {
		f.lines = []int32{0}
		for i := range len(f.Text) {
			loneCR := f.Text[i] == '\r' && (i+1 == len(f.Text) || f.Text[i+1] != '\n')
			if f.Text[i] == '\n' || loneCR {
				f.lines = append(f.lines, int32(i+1))
			}
		}
	})
	return f.lines
}
