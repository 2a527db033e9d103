package build

import (
	"xlate/semantic/ir"
	"xlate/support/source"
)

// IfThen makes an If without an Else.
func IfThen(cond ir.Expr, then ...ir.Stmt) *ir.If {
	return &ir.If{StmtInfo: ir.StmtInfo{Pos: cond.Position()}, Cond: cond, Then: ir.NewBlock(cond.Position(), then...)}
}

// Declaration declares v. init may be nil.
func Declaration(pos source.Pos, v *ir.Var, init ir.Expr) *ir.Declare {
	return &ir.Declare{StmtInfo: ir.StmtInfo{Pos: pos}, Var: v, Init: init}
}

// NewLabel makes an invented label.
func NewLabel(pos source.Pos, name string) *ir.Label {
	return &ir.Label{SymbolInfo: ir.SymbolInfo{Name: name, Pos: pos, Invented: true}}
}

// MarkOf makes the place of a label.
func MarkOf(label *ir.Label) *ir.Mark {
	return &ir.Mark{StmtInfo: ir.StmtInfo{Pos: label.Pos}, Label: label}
}

// JumpTo makes a Goto.
func JumpTo(pos source.Pos, label *ir.Label) *ir.Goto {
	return &ir.Goto{StmtInfo: ir.StmtInfo{Pos: pos}, Label: label}
}

// BreakOf leaves the statement with this label.
func BreakOf(pos source.Pos, label *ir.Label) *ir.Break {
	return &ir.Break{StmtInfo: ir.StmtInfo{Pos: pos}, Label: label}
}

// Forever makes a loop without a test.
func Forever(pos source.Pos, label *ir.Label, body ...ir.Stmt) *ir.While {
	return &ir.While{StmtInfo: ir.StmtInfo{Pos: pos}, Label: label, Body: ir.NewBlock(pos, body...)}
}

// EndRound makes tail run at the end of each round of the loop with this label and body, also after a Continue.
func EndRound(loop *ir.Label, body *ir.Block, tail ...ir.Stmt) {
	round := ir.NewBlock(body.Pos)
	ir.Rewriter{Stmt: func(out []ir.Stmt, s ir.Stmt) []ir.Stmt {
		if next, ok := s.(*ir.Continue); ok && next.Label == loop {
			if round.Label == nil {
				round.Label = NewLabel(body.Pos, "next")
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

// Set assigns a copy of value to a copy of target.
func Set(target, value ir.Expr) ir.Stmt {
	return ir.Do(ir.NewAssign(ir.Clone(target), ir.Clone(value)))
}

// When is IfThen on a copy of cond.
func When(cond ir.Expr, then ...ir.Stmt) *ir.If { return IfThen(ir.Clone(cond), then...) }

// Else gives branch its other half.
func Else(branch *ir.If, list ...ir.Stmt) *ir.If {
	branch.Else = ir.NewBlock(branch.Pos, list...)
	return branch
}
