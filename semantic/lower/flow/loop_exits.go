package flow

import "xlate/semantic/ir"

// GotosToExits turns a jump to the place just behind a loop that it stands in into a Break. With innermostOnly it
// leaves those that pass another loop.
//
//	while (a) { if (b) goto done; } done:  becomes  while (a) { if (b) break; }
func GotosToExits(f *ir.Func, innermostOnly bool) {
	jumps := map[*ir.Label]int{}
	ir.EachNode(func(jump *ir.Goto) { jumps[jump.Label]++ }, f.Body)
	if len(jumps) == 0 {
		return
	}
	ir.EachList(f.Body, func(list []ir.Stmt) []ir.Stmt {
		out := list[:0]
		for _, s := range list {
			mark, ok := s.(*ir.Mark)
			if last := ir.LastCode(out); ok && last >= 0 && !mark.Label.AddressTaken {
				replaced := exitInstead(out[last], mark.Label, innermostOnly)
				if replaced > 0 && replaced == jumps[mark.Label] {
					continue
				}
			}
			out = append(out, s)
		}
		return out
	})
}

// exitInstead makes the jumps to target leave the loop s, and counts them.
func exitInstead(s ir.Stmt, target *ir.Label, innermostOnly bool) (count int) {
	label, body := ir.LoopOf(s)
	if body == nil {
		return 0
	}
	var editor ir.Editor
	editor.Stmts = func(list []ir.Stmt) []ir.Stmt {
		for i, inner := range list {
			_, innerBody := ir.LoopOf(inner)
			if jump, ok := inner.(*ir.Goto); ok && jump.Label == target {
				if *label == nil {
					*label = &ir.Label{}
				}
				list[i] = &ir.Break{StmtInfo: jump.StmtInfo, Label: *label}
				count++
			} else if innerBody == nil || !innermostOnly {
				editor.Children(inner)
			}
		}
		return list
	}
	editor.Children(body)
	return count
}
