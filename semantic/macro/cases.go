package macro

import "xlate/semantic/ir"

// takeLeadingCase leaves to the caller the case label that an invocation starts with, so that the rest can move:
//
//	#define GET(label, to) case label: state = label; to = next()
//	GET(HEAD, c);   becomes   case HEAD: GET(HEAD, c);
func (f *folder) takeLeadingCase(x *ir.MacroStmt) []ir.Stmt {
	if !f.translates {
		return nil
	}
	chain := []*ir.MacroStmt{x}
	for len(x.Body) > 0 && ir.IsNode[*ir.MacroStmt](x.Body[0]) {
		x = x.Body[0].(*ir.MacroStmt)
		chain = append(chain, x)
	}
	if len(x.Body) < 2 || !ir.IsNode[*ir.Case](x.Body[0]) {
		return nil
	}
	label := x.Body[0].(*ir.Case)
	for _, each := range chain {
		if !needsConstantsOnlyIn(label, each) {
			return nil
		}
	}
	x.Body = x.Body[1:]
	for _, each := range chain {
		unmarker(each.Use).Below(label)
		for i := range each.Use.Args {
			each.Use.Args[i].Context &^= ir.NeedsIntegerConstant
		}
	}
	label.Pos.Off-- // it is no part of the expansion, which Sites knows by its place
	return []ir.Stmt{label}
}

// needsConstantsOnlyIn tells whether label is all that asks for an argument of x to be an integer constant. Any other
// such place is a case too, or has left the tree.
func needsConstantsOnlyIn(label *ir.Case, x *ir.MacroStmt) bool {
	marks, otherCases := make([]int, len(x.Use.Args)), false
	ir.Walk(x, func(n ir.Node) bool {
		if arg, ok := n.(*ir.MacroArg); ok && arg.Use == x.Use {
			marks[arg.Param]++
		}
		otherCases = otherCases || ir.IsNode[*ir.Case](n) && n != ir.Node(label)
		return true
	})
	for i, arg := range x.Use.Args {
		if arg.Context&ir.NeedsIntegerConstant != 0 && marks[i] != arg.Substituted {
			return false
		}
	}
	return !otherCases
}
