package infer

import (
	"slices"

	"xlate/semantic/analysis/cfg"
	"xlate/semantic/analysis/escape"
	"xlate/semantic/analysis/liveness"
	"xlate/semantic/ir"
)

// removeDeadInitialisers drops the first value of each local that is always assigned before it is read. It goes by
// the paths that a target's compiler sees, so that none then misses the value.
func removeDeadInitialisers(f *ir.Func) {
	var declares []*ir.Declare
	overwritten := map[*ir.Var]bool{}
	ir.Walk(f.Body, func(n ir.Node) bool {
		if d, ok := n.(*ir.Declare); ok && d.Init != nil {
			declares = append(declares, d)
		} else if v := ir.Overwritten(n); v != nil {
			overwritten[v] = true
		}
		return true
	})
	declares = slices.DeleteFunc(declares, func(d *ir.Declare) bool {
		return !overwritten[d.Var] || !isPlain(d.Var.Type) || ir.HasEffects(d.Init)
	})
	if len(declares) == 0 {
		return
	}
	escapes := escape.In(f.Body)
	var variables []*ir.Var
	for _, d := range declares {
		if escapes.IsPrivate(d.Var) {
			variables = append(variables, d.Var)
		}
	}
	live := liveness.Solve(cfg.Structural(f), variables)
	for _, d := range declares {
		if live.IsDead(d) {
			d.Init = nil
		}
	}
}
