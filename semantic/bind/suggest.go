package bind

import (
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"strings"

	"xlate/semantic/ir"
	"xlate/support/diag"
	"xlate/support/source"
)

// fewestSuggested is the size from which constants with one prefix look like a group.
const fewestSuggested = 3

// suggestGroups finds the integer macros that share their first two words, or the first of only two.
func (b *binder) suggestGroups() (notes []diag.Note) {
	byPrefix := map[string][]*ir.Const{}
	for s := range b.declared {
		if c, ok := s.(*ir.Const); ok && c.Origin != nil && isPlainInteger(c.Type) && valueOf(c) != nil {
			words := strings.SplitAfter(c.Name, "_")
			prefix := strings.Join(words[:min(len(words)-1, 2)], "")
			byPrefix[prefix] = append(byPrefix[prefix], c)
		}
	}
	for _, prefix := range slices.Sorted(maps.Keys(byPrefix)) {
		members, name := byPrefix[prefix], strings.ToLower(strings.Trim(prefix, "_"))
		if len(members) < fewestSuggested || name == "" {
			continue
		}
		pattern, table := prefix+"*", "enums"
		if strings.Count(prefix, "_") == 1 { // a star would take in the longer names too
			var rests []string
			for _, c := range members {
				rests = append(rests, strings.TrimPrefix(c.Name, prefix))
			}
			pattern = prefix + "{" + strings.Join(rests, ",") + "}"
		}
		if lookLikeFlags(members) {
			table = "flags"
		}
		text := fmt.Sprintf("%d constants could be one type: [bindings.%s] %s = %q", len(members), table, name, pattern)
		notes = append(notes, diag.Note{Pos: members[0].Pos, Text: text})
	}
	slices.SortStableFunc(notes, func(a, b diag.Note) int { return source.Compare(a.Pos, b.Pos) })
	return notes
}

// lookLikeFlags tells whether nearly all of the constants are single bits, and they do not just count from 0 to 2.
func lookLikeFlags(constants []*ir.Const) bool {
	others, highest := 0, 0
	for _, c := range constants {
		value := valueOf(c)
		highest = max(highest, value.BitLen())
		if bits.OnesCount64(value.Uint64()) > 1 {
			others++
		}
	}
	return highest > 2 && 5*others < len(constants)-1
}
