package parse

import (
	"cmp"
	"slices"

	"xlate/frontend/cpp"
	"xlate/frontend/literal"
	"xlate/semantic/ir"
	"xlate/support/source"
)

// itemCursor says how far the unit's #define and #include lines have been declared.
type itemCursor struct {
	definition, include int
	declared            map[*cpp.Macro]bool
}

// fileItem is one of the things that stand between declarations.
type fileItem struct {
	pos     source.Pos
	comment *cpp.Comment
	macro   *cpp.Macro
	include *cpp.Include
}

// itemsBefore declares the macros, includes and free comments that stand before a token. It gives the comments
// that belong to the declaration which starts there.
func (c *checker) itemsBefore(token int32) ir.Comments {
	var here *source.File
	if int(token) < len(c.tokens) {
		here = c.pos(token).File
	}
	var above []cpp.Comment
	var previous *ir.Decl // the directive just above, which may take more comments
	var file *source.File
	apart := false // an orphan stands above, so a blank line must follow
	flush := func() { c.standAlone(commentsOf(above)); above = nil }
	for _, next := range c.pendingItems(token, here) {
		if next.pos.File != file {
			flush()
			file, previous = next.pos.File, nil
		}
		switch comment := next.comment; {
		case comment == nil:
			previous, above = c.declareDirective(next, above), nil
			previous.Comments.BlankBefore, apart = previous.Comments.BlankBefore || apart, false
		case previous != nil && belongsAfter(previous, *comment):
			previous.Comments.After = append(previous.Comments.After, literal.Comment(*comment))
		case !comment.InDirective:
			previous, above = nil, append(above, *comment)
			apart = apart || comment.Orphan
			if comment.BlankAfter || comment.Orphan {
				flush()
			}
		}
	}
	if file != here {
		flush()
	}
	comments := commentsOf(above)
	if len(above) == 0 && here != nil {
		comments.BlankBefore = c.tokens[token].Flags&cpp.BlankLineBefore != 0
	}
	comments.BlankBefore = comments.BlankBefore || apart
	return comments
}

// pendingItems takes what stands before a token, file by file, with those of the file `last` at the end.
func (c *checker) pendingItems(token int32, last *source.File) []fileItem {
	var items []fileItem
	for u := c.unit; c.nextComment < len(u.Comments) && u.Comments[c.nextComment].Next <= token; c.nextComment++ {
		items = append(items, fileItem{pos: u.Comments[c.nextComment].Pos, comment: &u.Comments[c.nextComment]})
	}
	for _, m := range c.newDefinitions(token) {
		items = append(items, fileItem{pos: m.Pos, macro: m})
	}
	for u := c.unit; c.items.include < len(u.Includes) && u.Includes[c.items.include].Next <= token; c.items.include++ {
		if include := &u.Includes[c.items.include]; slices.Contains(u.Own, include.Pos.File) {
			items = append(items, fileItem{pos: include.Pos, include: include})
		}
	}
	rank := map[*source.File]int{last: len(items)}
	for i, next := range items {
		if _, ranked := rank[next.pos.File]; !ranked {
			rank[next.pos.File] = i
		}
	}
	slices.SortStableFunc(items, func(a, b fileItem) int {
		return cmp.Or(rank[a.pos.File]-rank[b.pos.File], int(a.pos.Off-b.pos.Off))
	})
	return items
}

// newDefinitions takes the own macros that are first defined before a token.
func (c *checker) newDefinitions(token int32) (macros []*cpp.Macro) {
	if c.items.declared == nil {
		c.items.declared = map[*cpp.Macro]bool{}
	}
	for all := c.unit.Definitions; c.items.definition < len(all) &&
		all[c.items.definition].From <= token; c.items.definition++ {
		if next := all[c.items.definition]; next.Own && !c.items.declared[next.Macro] {
			c.items.declared[next.Macro], macros = true, append(macros, next.Macro)
		}
	}
	return macros
}

func (c *checker) declareDirective(directive fileItem, above []cpp.Comment) *ir.Decl {
	decl := &ir.Decl{Pos: directive.pos, Comments: commentsOf(above)}
	if m := directive.macro; m != nil {
		decl.Symbol, decl.Defines, decl.Comments.After = c.macro(m), true, commentsOf(m.Comments).Before
		decl.Comments.BlankBefore = decl.Comments.BlankBefore || len(above) == 0 && m.BlankBefore
	} else {
		decl.Include = &ir.Include{
			Spelled: directive.include.Spelled, File: directive.include.File, Own: directive.include.Own,
		}
	}
	c.out.Decls = append(c.out.Decls, decl)
	return decl
}

// belongsAfter tells whether a comment ends the line of a directive, or goes on with the one that does.
func belongsAfter(directive *ir.Decl, comment cpp.Comment) bool {
	if after := directive.Comments.After; len(after) > 0 && !comment.InDirective {
		return continues(after[len(after)-1].Pos, comment)
	}
	return directive.Include != nil && comment.InDirective && lineStart(comment.Pos) == lineStart(directive.Pos)
}

// declareLocalMacros declares the macros that are defined inside a declaration, just before it.
func (c *checker) declareLocalMacros(ch *chunk) {
	for _, m := range c.newDefinitions(ch.last) {
		decl := c.declareDirective(fileItem{pos: c.site, macro: m}, nil)
		macro := decl.Symbol.(*ir.Macro)
		macro.Local, macro.InFunction = true, c.text(ch.last) == "}"
	}
	for all := c.unit.Includes; c.items.include < len(all) && all[c.items.include].Next <= ch.last; {
		c.items.include++
	}
}

// standAlone adds comments that belong to no declaration.
func (c *checker) standAlone(comments ir.Comments) {
	if len(comments.Before) > 0 {
		c.out.Decls = append(c.out.Decls, &ir.Decl{Pos: comments.Before[0].Pos, Comments: comments})
	}
}
