// Package flow holds the passes that give loops, jumps and locals a form that the target has.
package flow

import (
	"slices"

	"xlate/semantic/analysis/cfg"
	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
)

func isMark(s ir.Stmt) bool { return ir.IsNode[*ir.Mark](s) }

// thenJump ends list with a jump to label, unless it never gets to its end.
func thenJump(list []ir.Stmt, label *ir.Label) []ir.Stmt {
	if cfg.Completes(list...) {
		return append(slices.Clip(list), build.JumpTo(label.Pos, label))
	}
	return list
}

// dropIdleJumps removes each Goto that leads to the next statement, and each Mark that nothing names.
func dropIdleJumps(f *ir.Func) {
	named := map[*ir.Label]int{}
	ir.EachNode(func(jump *ir.Goto) { named[jump.Label]++ }, f.Body)
	ir.EachNode(func(address *ir.LabelAddress) { named[address.Label]++ }, f.Body)
	ir.EachList(f.Body, func(list []ir.Stmt) []ir.Stmt {
		var last *ir.Goto
		at := 0
		for i, s := range list {
			switch s := s.(type) {
			case *ir.Note:
			case *ir.Mark:
				if last != nil && last.Label == s.Label {
					named[s.Label]--
					list[at], last = nil, nil
				}
			default:
				last, _ = s.(*ir.Goto)
				at = i
			}
		}
		return slices.DeleteFunc(list, func(s ir.Stmt) bool {
			mark, ok := s.(*ir.Mark)
			return s == nil || ok && named[mark.Label] == 0
		})
	})
}
