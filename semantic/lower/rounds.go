package lower

import "xlate/semantic/ir"

// endRound makes tail run at the end of each round of the loop with this label and body, also after a Continue.
func endRound(loop *ir.Label, body *ir.Block, tail ...ir.Stmt) {
	round := ir.NewBlock(body.Pos)
	ir.Rewriter{Stmt: func(out []ir.Stmt, s ir.Stmt) []ir.Stmt {
		if next, ok := s.(*ir.Continue); ok && next.Label == loop {
			if round.Label == nil {
				round.Label = newLabel(body.Pos, "next")
			}
			s = &ir.Break{StmtInfo: next.StmtInfo, Label: round.Label}
		}
		return append(out, s)
	}}.Below(body)
	if round.Label != nil {
		round.Stmts, body.Stmts = body.Stmts, []ir.Stmt{round}
	}
	body.Stmts = append(body.Stmts, tail...)
}
