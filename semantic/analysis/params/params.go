// Package params tells what a function may promise of its parameters: that one is only a result, or is never null.
package params

import (
	"slices"

	"xlate/semantic/analysis/callgraph"
	"xlate/semantic/analysis/cfg"
	"xlate/semantic/analysis/dataflow"
	"xlate/semantic/ir"
)

// Outputs gives the scalars that f takes by reference, and that it assigns on every path before any other use and
// before it returns. It needs the facts.
func Outputs(f *ir.Func) (outputs []*ir.Var) {
	for _, v := range f.Params {
		if v.Passing == ir.ByRef && ir.IsScalar(v.Type) && v.Assigned && !v.AddressTaken {
			outputs = append(outputs, v)
		}
	}
	if outputs == nil || f.Assembly != nil {
		return nil
	}
	graph, used := cfg.New(f), dataflow.NewBits(len(outputs))
	note := func(i int, assigned dataflow.Bits) {
		if i >= 0 && !assigned.Has(i) {
			used.Add(i)
		}
	}
	solution := dataflow.Solve(graph, dataflow.Problem[dataflow.Bits]{
		Start: dataflow.NewBits(len(outputs)), Join: dataflow.Bits.Intersection, Copy: dataflow.Bits.Copy,
		Transfer: func(n ir.Node, assigned dataflow.Bits) dataflow.Bits {
			if i := slices.Index(outputs, ir.Overwritten(n)); i >= 0 {
				assigned.Add(i)
			} else {
				ir.NamedVars(n, func(v *ir.Var) { note(slices.Index(outputs, v), assigned) })
			}
			return assigned
		},
	})
	if graph.Exit == nil {
		return nil
	}
	atExit, _ := solution.Into(graph.Exit)
	var found []*ir.Var
	for i, v := range outputs {
		if atExit.Has(i) && !used.Has(i) {
			found = append(found, v)
		}
	}
	return found
}

// NeverNull gives the pointer parameters whose every argument is the address of a variable, of a part of one or of a
// string, or is another such parameter. It needs the facts.
func NeverNull(p *ir.Program) map[*ir.Var]bool {
	found := map[*ir.Var]bool{}
	if !p.IsClosed() {
		return found
	}
	calls, passedOn := callgraph.New(p), map[*ir.Var][]*ir.Var{}
	var doubted []*ir.Var
	for f := range p.Funcs {
		known := !calls.HasUnseenCallers(f) && len(calls.To(f)) > 0
		for i, v := range f.Params {
			if !ir.IsDataPointer(v.Type) || v.Passing != ir.ByValue {
				continue
			}
			found[v] = known && !v.Assigned && !v.AddressTaken
			for _, site := range calls.To(f) {
				if !found[v] {
					break
				}
				var source *ir.Var
				source, found[v] = sourceOf(site.Call, i)
				passedOn[source] = append(passedOn[source], v)
			}
			if !found[v] {
				doubted = append(doubted, v)
			}
		}
	}
	for ; len(doubted) > 0; doubted = doubted[1:] {
		for _, v := range passedOn[doubted[0]] {
			if found[v] {
				found[v], doubted = false, append(doubted, v)
			}
		}
	}
	return found
}

// sourceOf tells whether an argument is not null, provided that the parameter which it also gives, if any, is not.
func sourceOf(call *ir.Call, index int) (source *ir.Var, valid bool) {
	if call == nil || index >= len(call.Args) {
		return nil, false
	}
	switch x := ir.WithoutPointerCasts(call.Args[index]).(type) {
	case *ir.VarRef:
		v := x.Var
		return v, v.Storage == ir.Parameter && v.Passing == ir.ByValue && ir.IsDataPointer(v.Type)
	case *ir.AddressOf, *ir.Decay:
		place := ir.PlaceOf(x)
		if decay, ok := x.(*ir.Decay); ok && ir.TextOf(decay.X) != nil {
			return nil, true
		}
		if place != nil {
			root := ir.RootVar(place)
			return nil, root != nil && !root.Weak
		}
	}
	return nil, false
}
