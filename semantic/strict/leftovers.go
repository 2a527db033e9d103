package strict

import (
	"xlate/semantic/analysis/cfg"
	"xlate/semantic/analysis/dataflow"
	"xlate/semantic/ir"
)

// Leftovers says what a function holds that has no use, and that a strict compiler would point out.
type Leftovers struct {
	Variables   bool // a local or parameter that nothing reads
	Assignments bool // a value that nothing reads
	Code        bool // a statement that nothing reaches
}

// FindLeftovers may find a few that the compiler would not.
func FindLeftovers(f *ir.Func) (found Leftovers) {
	index := map[*ir.Var]int{}
	for _, v := range f.Params {
		index[v] = len(index)
	}
	ir.EachNode(func(d *ir.Declare) {
		if !ir.IsStatic(d.Var) {
			index[d.Var] = len(index)
		}
	}, f.Body)
	read := dataflow.NewSparse()
	reads := func(n ir.Node, into *dataflow.Sparse) {
		ir.NamedVars(n, func(v *ir.Var) {
			if i, ok := index[v]; ok && v != storedIn(n) {
				into.Add(i)
			}
		})
	}
	graph := cfg.New(f)
	live := dataflow.Solve(graph, dataflow.Problem[*dataflow.Sparse]{
		Backward: true, Start: read.Copy(), Join: (*dataflow.Sparse).Union,
		Copy: (*dataflow.Sparse).Copy,
		Transfer: func(n ir.Node, live *dataflow.Sparse) *dataflow.Sparse {
			if i, ok := index[storedIn(n)]; ok && (ir.IsNode[*ir.Declare](n) || ir.Overwritten(n) != nil) {
				live.Remove(i)
			}
			reads(n, live)
			return live
		},
	})
	live.Each(func(n ir.Node, after *dataflow.Sparse) {
		reads(n, read)
		v := storedIn(n)
		if i, ok := index[v]; ok && !after.Has(i) {
			declared, declares := n.(*ir.Declare)
			found.Assignments = found.Assignments || !declares || declared.Init != nil && v.Assigned
		}
	})
	atEntry := live.OutOf(graph.Entry)
	for v, i := range index {
		found.Variables = found.Variables || !read.Has(i) && (v.Name == "" || v.Name[0] != '_')
		overwritten := v.Storage == ir.Parameter && v.Assigned && v.Passing == ir.ByValue && !atEntry.Has(i)
		found.Assignments = found.Assignments || overwritten
	}
	found.Code = hasUnreachedCode(graph) && (ir.Contains(f.Body, diverges) || hasUnreachedCode(cfg.Structural(f)))
	return found
}

// storedIn gives the variable that n gives a value to, wholly or in part, and of which it reads at most the old value.
func storedIn(n ir.Node) *ir.Var {
	switch x := n.(type) {
	case *ir.Declare:
		return x.Var
	case *ir.Assign:
		if v := ir.RootVar(x.Target); v != nil && v.Passing == ir.ByValue && !ir.IsVolatile(x.Target) {
			return v
		}
	}
	return nil
}

func hasUnreachedCode(g *cfg.Graph) bool {
	reached := 0
	for _, b := range g.Blocks {
		for _, n := range b.Nodes {
			if isStep(n) {
				reached++
			}
		}
	}
	ir.Walk(g.Func.Body, func(n ir.Node) bool {
		if isStep(n) {
			reached--
		}
		return true
	})
	return reached < 0
}

func isStep(n ir.Node) bool {
	switch n.(type) {
	case *ir.Return, *ir.Print, *ir.Assign, *ir.Call:
		return true
	}
	return false
}

// diverges tells whether the compiler knows that n never returns.
func diverges(n ir.Node) bool {
	switch x := n.(type) {
	case *ir.Call:
		_, asserts := ir.FailedAssertion(x)
		return asserts
	case *ir.Builtin:
		return x.Builtin == ir.Unreachable || x.Builtin == ir.LongJump
	}
	return false
}
