package flow

import (
	"xlate/semantic/analysis/cfg"
	"xlate/semantic/analysis/dataflow"
	"xlate/semantic/ir"
	"xlate/semantic/lower/pass"
	"xlate/semantic/strict"
)

// InitialiseLocals gives a zero to each local that may be used before it is assigned.
func InitialiseLocals(_ *pass.Lowering, f *ir.Func) {
	a := &assignments{index: map[*ir.Var]int{}}
	jumps := false
	ir.Rewriter{Stmt: func(out []ir.Stmt, s ir.Stmt) []ir.Stmt {
		out, jumps = append(out, s), jumps || isMark(s)
		switch x := s.(type) {
		case *ir.Declare:
			if x.Init != nil && x.Var.Storage == ir.Automatic && ir.Mentions(x.Init, x.Var) > 0 {
				out = append(out, takeInitialiser(x))
			}
			if x.Init == nil {
				a.index[x.Var], a.declares = len(a.declares), append(a.declares, x)
			}
		case *ir.Protect:
			a.protects = append(a.protects, x)
		}
		return out
	}, Expr: a.zeroMeasured}.Symbol(f)
	switch {
	case jumps: // one may pass a declaration
		for _, d := range a.declares {
			zeroUnlessSet(d)
		}
	case len(a.declares) > 0:
		dataflow.Solve(cfg.Structural(f), dataflow.Problem[*dataflow.Sparse]{
			Backward: true, Start: dataflow.NewSparse(), Join: (*dataflow.Sparse).Union,
			Copy:     (*dataflow.Sparse).Copy,
			Transfer: a.transfer,
		}).Each(a.check)
	}
}

func zeroUnlessSet(d *ir.Declare) {
	if d.Init == nil && d.Var.Storage == ir.Automatic && !allocates(d) {
		d.Init = ir.ZeroOf(d.Pos, d.Var.Type)
	}
}

// assignments finds the locals that may be used before they are assigned. Its state, going backward, is the set
// of those whose value is needed.
type assignments struct {
	index    map[*ir.Var]int
	declares []*ir.Declare
	protects []*ir.Protect
}

// zeroMeasured counts the size of an array as a use, since the target takes it from the array itself.
func (a *assignments) zeroMeasured(e ir.Expr) ir.Expr {
	if size, ok := e.(*ir.SizeOf); ok {
		if i, followed := a.index[strict.MeasuredArray(size)]; followed {
			zeroUnlessSet(a.declares[i])
		}
	}
	return e
}

func (a *assignments) transfer(n ir.Node, needed *dataflow.Sparse) *dataflow.Sparse {
	use := func(v *ir.Var) {
		if i, followed := a.index[v]; followed {
			needed.Add(i)
		}
	}
	set := ir.Overwritten(n)
	if set == nil {
		ir.NamedVars(n, use)
	}
	if d, ok := n.(*ir.Declare); ok {
		set = d.Var
	}
	if i, followed := a.index[set]; followed {
		needed.Remove(i)
	}
	// A protected body may be abandoned anywhere, so it may not even assign a variable that has no value.
	for _, guard := range a.protects {
		if n == ir.Node(guard.Buffer) {
			ir.EachNode(func(ref *ir.VarRef) { use(ref.Var) }, guard.Body)
			ir.EachNode(func(inner *ir.Protect) { use(inner.Status) }, guard)
			ir.EachNode(func(d *ir.Declare) {
				if i, followed := a.index[d.Var]; followed {
					needed.Remove(i)
				}
			}, guard.Body)
		}
	}
	return needed
}

func (a *assignments) check(n ir.Node, needed *dataflow.Sparse) {
	if d, ok := n.(*ir.Declare); ok {
		if i, followed := a.index[d.Var]; followed && needed.Has(i) {
			zeroUnlessSet(d)
		}
	}
}
