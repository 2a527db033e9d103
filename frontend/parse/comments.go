package parse

import (
	"strings"

	"xlate/frontend/cpp"
	"xlate/frontend/literal"
	"xlate/semantic/ir"
	"xlate/support/source"
)

func commentsOf(list []cpp.Comment) (comments ir.Comments) {
	for _, comment := range list {
		comments.Before = append(comments.Before, literal.Comment(comment))
	}
	comments.BlankBefore = len(list) > 0 && list[0].BlankBefore
	return comments
}

// maxLine bounds the search for the start of a line, so that many comments on one line cost no more than a few.
const maxLine = 1000

func lineStart(pos source.Pos) int32 {
	from := max(pos.Off-maxLine, 0)
	return from + int32(strings.LastIndexByte(pos.File.Text[from:pos.Off], '\n')) + 1
}

// continues tells whether a comment stands directly below, and in line with, one that ended a line of code.
func continues(above source.Pos, comment cpp.Comment) bool {
	const leastColumn = 12
	column := comment.Pos.Off - lineStart(comment.Pos)
	return !comment.BlankBefore && !comment.Trailing && above.File == comment.Pos.File && column >= leastColumn &&
		column == above.Off-lineStart(above)
}

// takeComments takes comments for as long as they are wanted. Those on directive lines speak of the directive,
// which no translation has.
func (s *stream) takeComments(wanted func(next cpp.Comment, taken []ir.Comment) bool) (taken []ir.Comment) {
	for all := s.unit.Comments; s.nextComment < len(all) && wanted(all[s.nextComment], taken); s.nextComment++ {
		if !all[s.nextComment].InDirective {
			taken = append(taken, literal.Comment(all[s.nextComment]))
		}
	}
	return taken
}

// leading takes the comments that stand before a token.
func (s *stream) leading(token int32) (comments ir.Comments) {
	if s.insideMacro(token) {
		return comments
	}
	comments.Before = s.takeComments(func(next cpp.Comment, _ []ir.Comment) bool { return next.Next <= token })
	if len(comments.Before) > 0 {
		comments.BlankBefore = comments.Before[0].BlankBefore
	} else {
		comments.BlankBefore = s.blankAbove(token)
	}
	return comments
}

// aboveMember is leading for a member of a record or enum, which orphans do not describe.
func (s *stream) aboveMember(token int32) ir.Comments {
	first := s.nextComment
	comments := s.leading(token)
	var parted []ir.Comment
	for _, taken := range s.unit.Comments[first:s.nextComment] {
		if !taken.InDirective {
			parted = append(parted, literal.Comment(taken))
		}
		if taken.Orphan {
			parted = append(parted, ir.Comment{BlankBefore: true})
		}
	}
	comments.Before = parted
	return comments
}

func (s *stream) blankAbove(token int32) bool {
	return s.tokens[s.before(token)+1].Flags&cpp.BlankLineBefore != 0
}

// trailing takes the comments up to a token, and those that end its line.
func (s *stream) trailing(last int32) []ir.Comment {
	if s.insideMacro(last + 1) {
		return nil
	}
	return s.takeComments(func(next cpp.Comment, taken []ir.Comment) bool {
		return next.Next <= last || next.Next == last+1 && !next.InDirective &&
			(next.Trailing || len(taken) > 0 && continues(taken[len(taken)-1].Pos, next))
	})
}

func (s *stream) appendTrailing(stmts []ir.Stmt, last int32) []ir.Stmt {
	comments := s.trailing(last)
	if len(comments) > 0 {
		stmts = append(stmts, &ir.Note{StmtInfo: ir.StmtInfo{Pos: comments[0].Pos}, Comments: comments, Trailing: true})
	}
	return stmts
}

// appendLeading adds the comments and the blank line that stand before a token.
func (s *stream) appendLeading(stmts []ir.Stmt, token int32) []ir.Stmt {
	if s.insideMacro(token) {
		return stmts
	}
	at := ir.StmtInfo{Pos: s.pos(token)}
	comments := s.leading(token).Before
	if len(comments) > 0 {
		stmts = append(stmts, &ir.Note{StmtInfo: at, Comments: comments})
	}
	if len(stmts) > 0 && s.blankAbove(token) && s.text(token) != "}" {
		stmts = append(stmts, &ir.Note{StmtInfo: at})
	}
	return stmts
}

// parameterComments takes the comments among a function's parameters, each led by its parameter's name.
func (s *stream) parameterComments(p *prototype) (comments []ir.Comment) {
	if p == nil {
		return nil
	}
	for s.nextComment < len(s.unit.Comments) {
		next := s.unit.Comments[s.nextComment]
		ends := p.oldStyle != nil && next.Trailing && next.Next == p.last+1
		if next.Next > p.last && !ends {
			break
		}
		s.nextComment++
		if next.InDirective {
			continue
		}
		comment := literal.Comment(next)
		if name := p.subjectOf(next); name != "" {
			comment.Lines[0], comment.Raw = name+": "+strings.TrimSpace(comment.Lines[0]), ""
		}
		comment.BlankBefore, comments = false, append(comments, comment)
	}
	return comments
}

// subjectOf gives the name of the parameter that a comment follows on its line, or nothing.
func (p *prototype) subjectOf(comment cpp.Comment) (name string) {
	nearest := int32(-1)
	for i, start := range p.starts {
		if comment.Trailing && start < comment.Next && start > nearest {
			nearest, name = start, p.params[i].Name
		}
	}
	return name
}
