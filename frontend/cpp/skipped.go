package cpp

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"xlate/support/source"
)

// skippedBranch is a branch of an own file that was left out, and where it would have stood.
type skippedBranch struct {
	in             *lexed
	start          int32 // the first token of its directive
	comments, next int32 // how many comments and tokens came before it
	above          int   // the comment that stands directly above it, or -1
}

// CommentOnSkipped adds a comment for each branch that the unit leaves out, unless elsewhere, which may be nil, says
// that another reading takes it.
func (u *Unit) CommentOnSkipped(elsewhere func(directive source.Pos) bool) {
	taken := map[source.Pos]bool{}
	for _, b := range u.Branches {
		taken[b.Pos] = taken[b.Pos] || b.Taken
	}
	var comments []Comment
	done := int32(0)
	for _, s := range u.skipped {
		hash := s.in.tokens[s.start]
		title := s.title()
		if title == "" || taken[hash.Pos] || elsewhere != nil && elsewhere(hash.Pos) {
			continue
		}
		text := fmt.Sprintf("Not translated: %s (%s:%d)", title, filepath.Base(hash.Pos.File.Path), hash.Pos.Line())
		// It must not part a comment from what that describes.
		apart := s.above < 0 || u.Comments[s.above].Orphan || u.Comments[s.above].BlankAfter
		comments = append(append(comments, u.Comments[done:s.comments]...), Comment{
			Text: "/* " + strings.ReplaceAll(text, "*/", "* /") + " */", Pos: hash.Pos, Next: s.next,
			BlankBefore: hash.Flags&BlankLineBefore != 0, BlankAfter: apart, Orphan: apart,
		})
		done = s.comments
	}
	u.Comments = append(comments, u.Comments[done:]...)
}

// title names the branch. It is empty if no C is lost with it: it holds nothing, or an #error, or is for C++.
func (s skippedBranch) title() string {
	all := s.in.directives
	at, _ := slices.BinarySearchFunc(all, s.start, func(d *directive, start int32) int { return int(d.start - start) })
	d, inner := all[at], all[at+1]
	if d.end == d.next.start || inner.name == "error" && inner.start == d.end {
		return ""
	}
	title := ""
	if d.name == "else" {
		for all[at].next != d {
			at--
		}
		d, title = all[at], "#else of "
	}
	condition := spell(s.in.operands(d))
	if title == "" && (condition == "__cplusplus" || condition == "defined(__cplusplus)") {
		return ""
	}
	const longest = 60
	if runes := []rune(condition); len(runes) > longest {
		condition = string(runes[:longest]) + "..."
	}
	return title + "#" + d.name + " " + condition
}
