package ir

import (
	"slices"
)

// Prepend puts head at the start of a block's statements, but after a comment on the line that opens the block.
func Prepend(list []Stmt, head ...Stmt) []Stmt {
	if len(list) > 0 {
		if note, ok := list[0].(*Note); ok && note.Trailing {
			return slices.Insert(list, 1, head...)
		}
	}
	return slices.Insert(list, 0, head...)
}

// EachList replaces every statement list below n by what hook makes of it, inner lists first.
func EachList(n Node, hook func([]Stmt) []Stmt) { Rewriter{list: hook}.Below(n) }

// RewriteStmts applies hook, as in Rewriter, to the statements of list and all below them.
func RewriteStmts(list []Stmt, hook func(out []Stmt, s Stmt) []Stmt) []Stmt {
	holder := &Block{Stmts: list}
	Rewriter{Stmt: hook}.Below(holder)
	return holder.Stmts
}

// LastCode gives the index of the last statement that is not a note, or -1.
func LastCode(list []Stmt) int {
	i := len(list) - 1
	for i >= 0 && IsNode[*Note](list[i]) {
		i--
	}
	return i
}

// IsTrailingNote tells whether s is a note that ends the line before it.
func IsTrailingNote(s Stmt) bool {
	note, ok := s.(*Note)
	return ok && note.Trailing
}

// SplitNotes cuts off the notes at the end of list that introduce whatever comes next.
func SplitNotes(list []Stmt) (rest, notes []Stmt) {
	i := len(list)
	for i > 0 && IsNode[*Note](list[i-1]) && !IsTrailingNote(list[i-1]) {
		i--
	}
	return slices.Clip(list[:i]), slices.Clone(list[i:])
}

// LoopOf gives the label and the body of a loop, or nil for any other statement.
func LoopOf(s Stmt) (label **Label, body *Block) {
	switch s := s.(type) {
	case *While:
		return &s.Label, s.Body
	case *DoWhile:
		return &s.Label, s.Body
	case *For:
		return &s.Label, s.Body
	case *Counted:
		return &s.Label, s.Body
	}
	return nil, nil
}

// BranchesOf gives the blocks of which s runs at most one, once, and then ends.
func BranchesOf(s Stmt) []*Block {
	switch s := s.(type) {
	case *Block:
		return []*Block{s}
	case *If:
		if s.Else != nil {
			return []*Block{s.Then, s.Else}
		}
		return []*Block{s.Then}
	case *Match:
		bodies := make([]*Block, len(s.Arms))
		for i, arm := range s.Arms {
			bodies[i] = arm.Body
		}
		return bodies
	}
	return nil
}

// LeadingDeclarations counts the statements, from the start of list, that are declarations which pass the test,
// or their comments.
func LeadingDeclarations(list []Stmt, test func(*Declare) bool) (count int) {
	for i, s := range list {
		d, declares := s.(*Declare)
		if declares && test(d) || i == count && IsTrailingNote(s) {
			count = i + 1
		} else if !IsNode[*Note](s) {
			break
		}
	}
	return count
}
