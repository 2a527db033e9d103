package flow

import (
	"slices"

	"xlate/semantic/ir"
)

// joinChoices turns an If whose branches do nothing but give a local its only value into one assignment.
//
//	int n; if (c) n = 1; else n = 2;    becomes    int n; n = c ? 1 : 2;
func joinChoices(f *ir.Func) {
	stores, unset := map[*ir.Var]int{}, map[*ir.Var]bool{}
	ir.Walk(f.Body, func(n ir.Node) bool {
		switch x := n.(type) {
		case *ir.Declare:
			unset[x.Var] = x.Init == nil && x.Var.Storage == ir.Automatic && ir.IsScalar(x.Var.Type)
		case *ir.Assign:
			stores[ir.RootVar(x.Target)]++
		}
		return true
	})
	ir.EachList(f.Body, func(list []ir.Stmt) []ir.Stmt {
		for i, s := range list {
			if v, value, count := choiceIn(s, maxChoices); count > 1 && unset[v] && stores[v] == count {
				assign := &ir.Assign{
					ExprInfo: ir.At(s.Position(), value.Type()), Target: ir.Ref(s.Position(), v), Value: value,
				}
				list[i] = ir.Do(assign)
			}
		}
		return list
	})
}

// maxChoices is the length of the longest chain of tests that reads well as a value.
const maxChoices = 8

// choiceIn gives the variable that s assigns on each of its paths, the value, and the number of paths, or 0.
func choiceIn(s ir.Stmt, most int) (v *ir.Var, value ir.Expr, count int) {
	x, ok := s.(*ir.If)
	if !ok {
		v, value = ir.WholeAssignment(s)
		if v == nil || ir.QualsOf(v.Type) != 0 {
			return nil, nil, 0
		}
		return v, value, 1
	}
	isLone := func(b *ir.Block) bool { return b != nil && b.Label == nil && len(b.Stmts) == 1 }
	if most == 0 || !isLone(x.Then) || !isLone(x.Else) {
		return nil, nil, 0
	}
	v, then, _ := choiceIn(x.Then.Stmts[0], 0)
	other, otherwise, count := choiceIn(x.Else.Stmts[0], most-1)
	if v == nil || v != other {
		return nil, nil, 0
	}
	return v, &ir.Conditional{ExprInfo: ir.At(x.Pos, v.Type), Cond: x.Cond, Then: then, Else: otherwise}, count + 1
}

// returnDirectly gives back the value of a local that is declared only to be returned at once.
func returnDirectly(list []ir.Stmt) []ir.Stmt {
	last := ir.LastCode(list)
	if last < 1 {
		return list
	}
	result, _ := list[last].(*ir.Return)
	at := ir.LastCode(list[:last])
	if result == nil || at < 0 {
		return list
	}
	ref, _ := result.Value.(*ir.VarRef)
	d, _ := list[at].(*ir.Declare)
	hasComments := func(s ir.Stmt) bool { return len(s.(*ir.Note).Comments) > 0 }
	if ref == nil || d == nil || d.Var != ref.Var || d.Init == nil || d.Var.Storage != ir.Automatic || allocates(d) ||
		!ir.IsScalar(d.Var.Type) || ir.IsVolatile(ref) || ir.Mentions(d.Init, d.Var) > 0 ||
		slices.ContainsFunc(list[at+1:last], hasComments) {
		return list
	}
	result.Value = d.Init
	return slices.Delete(list, at, last)
}
