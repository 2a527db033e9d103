package ir

import (
	"strings"

	"xlate/support/source"
)

// Comment is one C comment. Its text is arbitrary UTF-8: a printer must keep it from acting as syntax.
// One without Lines is a blank line, which parts the comments above it from the member below.
type Comment struct {
	Lines       []string // without delimiters, leading stars and common indentation
	Raw         string   // as written, with its delimiters; empty for a comment that xlate adds
	Pos         source.Pos
	BlankBefore bool
}

// Comments are those that belong to a declaration, a member, an enumerator or an initialiser element.
type Comments struct {
	Before      []Comment
	After       []Comment // on the same line, and their continuations
	BlankBefore bool      // above the first of Before, or above the thing itself
}

// NewComment makes a comment that xlate adds.
func NewComment(text string) Comment { return Comment{Lines: strings.Split(text, "\n")} }

// Code gives the statements that are not notes. It returns list itself when there are none.
func Code(list []Stmt) []Stmt {
	for i, s := range list {
		if _, note := s.(*Note); note {
			code := append(make([]Stmt, 0, len(list)-1), list[:i]...)
			for _, s := range list[i+1:] {
				if _, note := s.(*Note); !note {
					code = append(code, s)
				}
			}
			return code
		}
	}
	return list
}
