package lower

import (
	"xlate/semantic/ir"
)

// copyParameters turns each parameter that the body assigns or takes the address of into a local, which keeps
// the name and starts as a copy of a new parameter.
func copyParameters(_ *lowering, f *ir.Func) {
	changed := map[*ir.Var]bool{}
	ir.Walk(f.Body, func(n ir.Node) bool {
		switch x := n.(type) {
		case *ir.Assign, *ir.IncDec, *ir.AddressOf, *ir.Decay:
			if place := placeOf(x); place != nil {
				changed[ir.RootVar(place)] = true
			}
		case *ir.Borrow:
			if x.Write {
				changed[ir.RootVar(x.X)] = true
			}
		}
		return true
	})
	var copies []ir.Stmt
	for i, p := range f.Params {
		if !changed[p] || p.Passing != ir.ByValue {
			continue
		}
		given := ir.NewTemp(p.Pos, p.Name+"_arg", p.Type)
		given.Storage, p.Storage = ir.Parameter, ir.Automatic
		f.Params[i] = given
		copies = append(copies, declaration(p.Pos, p, ir.Ref(p.Pos, given)))
	}
	f.Body.Stmts = prepend(f.Body.Stmts, copies...)
}
