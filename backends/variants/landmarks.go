package variants

import (
	"fmt"
	"regexp"
)

// A landmark is a comment that every row has where a conditional directive stood. It keeps the lines of one branch
// from being paired with their like in another, and is gone from the merged text.

// Landmark gives the text of a landmark, as C.
func Landmark(number int) string { return fmt.Sprintf("/* xlate-landmark-%d */", number) }

const landmark = `(?:/\*|//+|--|\{) *xlate-landmark-\d+(?: *\*/| *\})?`

var (
	onlyLandmark = regexp.MustCompile(`^ *` + landmark + `\n$`)
	anyLandmark  = regexp.MustCompile(`(?m)^ *` + landmark + `\n| *` + landmark)
)

// WithoutLandmarks drops the pieces that are landmarks.
func WithoutLandmarks(pieces []*Piece) (kept []*Piece) {
	blank := false
	for _, p := range pieces {
		blank = blank || p.BlankBefore
		if onlyLandmark.MatchString(p.Frame[0]) {
			continue
		}
		for i, list := range p.Lists {
			p.Lists[i] = WithoutLandmarks(list)
		}
		kept, p.BlankBefore, blank = append(kept, p), blank, false
	}
	return kept
}
