package features

import (
	"regexp"
	"slices"
	"strings"

	"xlate/backends/variants"
)

// A function is not written twice for the sake of a pub, a mut before a parameter, or a lint that it allows.

var (
	functionHead = regexp.MustCompile(`(?m)^(pub )?(?:const )?(?:unsafe )?(?:extern "\w+" )?fn `)
	allowLine    = regexp.MustCompile(`(?m)^#\[allow\(([\w:, ]+)\)\]\n`)
	parameter    = regexp.MustCompile(`[( ](mut )?((?:r#)?\w+): `)
)

const (
	markPublic = "pub"
	markLint   = "allow "
	markMut    = "mut "
)

// takeMarks moves the marks of a function out of its frame, and joins the lines of its head.
func takeMarks(item *variants.Piece) {
	text := item.Frame[0]
	at := functionHead.FindStringIndex(text)
	if at == nil || item.Lists == nil || strings.Contains(text[at[0]:], "/") {
		return
	}
	head, public := strings.CutPrefix(text[at[0]:], "pub ")
	if public {
		item.Marks = append(item.Marks, markPublic)
	}
	head = strings.NewReplacer("( ", "(", ", )", ")").Replace(strings.Join(strings.Fields(head), " ")) + "\n"
	head = parameter.ReplaceAllStringFunc(head, func(text string) string {
		if name, mutable := strings.CutPrefix(text[1:], markMut); mutable {
			item.Marks = append(item.Marks, markMut+name)
			return text[:1] + name
		}
		return text
	})
	for _, match := range allowLine.FindAllStringSubmatch(text[:at[0]], -1) {
		for lint := range strings.SplitSeq(match[1], ", ") {
			item.Marks = append(item.Marks, markLint+lint)
		}
	}
	item.Frame[0] = allowLine.ReplaceAllString(text[:at[0]], "") + head
}

func restoreMarks(item *variants.Piece) {
	if item.Marks == nil {
		return
	}
	at := functionHead.FindStringIndex(item.Frame[0])[0]
	above, head := item.Frame[0][:at], item.Frame[0][at:]
	var lints []string
	for _, mark := range item.Marks {
		if lint, ok := strings.CutPrefix(mark, markLint); ok {
			lints = append(lints, lint)
		} else if name, ok := strings.CutPrefix(mark, markMut); ok {
			head = strings.NewReplacer("("+name, "("+mark, ", "+name, ", "+mark).Replace(head)
		}
	}
	if lints != nil {
		above += "#[allow(" + strings.Join(lints, ", ") + ")]\n"
	}
	if slices.Contains(item.Marks, markPublic) {
		above += "pub "
	}
	item.Frame[0] = above + head
}
