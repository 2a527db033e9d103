package flow

import (
	"xlate/semantic/analysis/cfg"
	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/lower/pass"
)

// maxChainDepth is how far to the right a chain of tests may drift before it is laid out flat.
const maxChainDepth = 16

// FlattenChains lays out a long chain of tests as a list with early exits. Where each test needs statements before
// it, every link of an else-if, && or ?: chain would otherwise stand one level deeper than the last.
func FlattenChains(_ *pass.Lowering, f *ir.Func) {
	ir.EachNode(func(b *ir.Block) {
		for i, s := range b.Stmts {
			if first, ok := s.(*ir.If); ok && isDeepChain(first) {
				b.Stmts[i] = flattened(first)
			}
		}
	}, f.Body)
}

// nextLink gives the branch in which a chain goes on, and the place there of the If that ends it.
func nextLink(link *ir.If) (branch *ir.Block, at int, goesOn bool) {
	branch = link.Else
	if branch == nil {
		branch = link.Then
	}
	at = ir.LastCode(branch.Stmts)
	return branch, at, branch.Label == nil && at >= 0 && ir.IsNode[*ir.If](branch.Stmts[at])
}

func isDeepChain(link *ir.If) bool {
	for depth := 0; depth <= maxChainDepth; {
		branch, at, goesOn := nextLink(link)
		if !goesOn {
			return false
		}
		if link.Else == nil || ir.LastCode(branch.Stmts[:at]) >= 0 {
			depth++
		}
		link = branch.Stmts[at].(*ir.If)
	}
	return true
}

func flattened(link *ir.If) *ir.Block {
	chain := ir.NewBlock(link.Pos)
	chain.Label = build.NewLabel(link.Pos, "chain")
	var closingNotes []ir.Stmt
	for {
		branch, at, goesOn := nextLink(link)
		chain.Stmts = append(chain.Stmts, link)
		if !goesOn {
			chain.Stmts = append(chain.Stmts, closingNotes...)
			return chain
		}
		if link.Else == nil {
			link.Cond, link.Then = build.Opposite(link.Cond), ir.NewBlock(link.Pos)
		}
		if cfg.Completes(link.Then.Stmts...) {
			link.Then.Stmts = append(link.Then.Stmts, build.BreakOf(link.Pos, chain.Label))
		}
		link.Else = nil
		chain.Stmts = append(chain.Stmts, branch.Stmts[:at]...)
		closingNotes = append(closingNotes, branch.Stmts[at+1:]...)
		link = branch.Stmts[at].(*ir.If)
	}
}
