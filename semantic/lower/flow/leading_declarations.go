package flow

import (
	"slices"

	"xlate/semantic/ir"
)

// DeclareFirst makes each block start with its declarations. One that follows code moves up and leaves an
// assignment, unless it is of a variable array, which starts a block of its own.
//
//	f(); int n = g();  becomes  int n; f(); n = g();
func DeclareFirst(f *ir.Func) { ir.EachList(f.Body, declarationsFirst) }

func declarationsFirst(list []ir.Stmt) []ir.Stmt {
	count := ir.LeadingDeclarations(list, canLead)
	if !slices.ContainsFunc(list[count:], func(s ir.Stmt) bool { return ir.IsNode[*ir.Declare](s) }) {
		return list
	}
	head, list := slices.Clone(list[:count]), list[count:]
	var code []ir.Stmt
	for i := 0; i < len(list); i++ {
		d, declares := list[i].(*ir.Declare)
		switch {
		case !declares:
			code = append(code, list[i])
		case ir.IsVariable(d.Var.Type):
			end := i + 1
			for end < len(list) && !isTargetFrom(list[end], list[:i]) {
				end++
			}
			code, i = append(code, ir.NewBlock(d.Pos, declarationsFirst(slices.Clone(list[i:end]))...)), end-1
		case d.Init == nil || ir.IsStatic(d.Var):
			head = append(head, d)
		default:
			store := &ir.Assign{ExprInfo: ir.At(d.Pos, d.Var.Type), Target: ir.Ref(d.Pos, d.Var), Value: d.Init}
			head, code, d.Init = append(head, d), append(code, ir.Do(store)), nil
		}
	}
	return append(head, code...)
}

// canLead leaves out a value that names its own variable, or that a long jump may return to.
func canLead(d *ir.Declare) bool {
	return d.Init == nil || ir.Mentions(d.Init, d.Var) == 0 && !ir.HoldsSetJump(d.Init)
}

func isTargetFrom(s ir.Stmt, earlier []ir.Stmt) (found bool) {
	if mark, ok := s.(*ir.Mark); ok {
		ir.EachNode(func(jump *ir.Goto) { found = found || jump.Label == mark.Label }, earlier...)
	}
	return found
}
