package flow

import (
	"slices"

	"xlate/semantic/analysis/cfg"
	"xlate/semantic/ir"
	"xlate/semantic/lower/pass"
)

// EndWithReturn drops the statements that nothing reaches, and returns zero where C would fall off the end.
func EndWithReturn(_ *pass.Lowering, f *ir.Func) {
	unreached, completes := cfg.Unreached(f.Body)
	for block, dead := range unreached {
		// A declaration that is jumped over still counts.
		marked := ir.HasNode[*ir.Mark](block.Stmts...)
		for _, i := range dead {
			if !marked || !ir.IsNode[*ir.Declare](block.Stmts[i]) {
				block.Stmts[i] = nil
			}
		}
		block.Stmts = slices.DeleteFunc(block.Stmts, func(s ir.Stmt) bool { return s == nil })
	}
	if completes && !ir.IsVoid(f.Type.Result) {
		f.Body.Stmts = append(f.Body.Stmts,
			&ir.Return{StmtInfo: f.Body.StmtInfo, Value: ir.ZeroOf(f.Body.Pos, f.Type.Result)})
	}
	dropIdleJumps(f)
}
