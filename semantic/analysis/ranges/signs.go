package ranges

import "xlate/semantic/ir"

// Signs knows the signed variables and results of a whole program that are never negative. It takes signed
// arithmetic not to overflow, as C does, so it must not decide what a program computes.
type Signs struct {
	negative map[ir.Symbol]bool
}

// SignsOf follows every store of a lowered program. It needs the facts.
func SignsOf(p *ir.Program) *Signs {
	s := &Signs{map[ir.Symbol]bool{}}
	feeds := map[ir.Symbol][]ir.Symbol{}
	pending := []ir.Symbol{nil}
	store := func(to ir.Symbol, value ir.Expr) {
		if to == nil || value == nil || !ir.IsInteger(value.Type()) {
			return
		}
		if !dependsOn(value, func(from ir.Symbol) bool { feeds[from] = append(feeds[from], to); return true }) {
			feeds[nil] = append(feeds[nil], to)
		}
	}
	for symbol := range p.Symbols {
		f, _ := symbol.(*ir.Func)
		if v, ok := symbol.(*ir.Var); ok {
			store(v, v.Init)
		}
		for root := range ir.Roots(symbol) {
			ir.Walk(root, func(n ir.Node) bool { visitStores(f, n, store); return true })
		}
		if f != nil && (f.CallableFromC() || f.Weak || f.Entry != nil) {
			for _, param := range f.Params {
				feeds[nil] = append(feeds[nil], param)
			}
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		for _, to := range feeds[pending[0]] {
			if !s.negative[to] {
				s.negative[to], pending = true, append(pending, to)
			}
		}
	}
	return s
}

func visitStores(f *ir.Func, n ir.Node, store func(ir.Symbol, ir.Expr)) {
	switch x := n.(type) {
	case *ir.Declare:
		store(x.Var, x.Init)
	case *ir.Counted:
		if x.Down {
			store(x.Var, x.Limit)
		} else {
			store(x.Var, x.From)
		}
	case *ir.Return:
		store(f, x.Value)
	case *ir.Protect:
		store(x.Status, ir.NewInt(x.Pos, ir.Int, -1))
	case *ir.Assign:
		if ref, ok := x.Target.(*ir.VarRef); ok && x.Op == ir.OpNone {
			store(ref.Var, x.Value)
		} else if ok {
			store(ref.Var, &ir.Binary{ExprInfo: x.ExprInfo, Op: x.Op, X: ref, Y: x.Value})
		}
	case *ir.Call:
		if callee := x.Callee(); callee != nil {
			for i, param := range callee.Params[:min(len(callee.Params), len(x.Args))] {
				store(param, x.Args[i])
			}
		}
	}
}

// IsNeverNegative tells whether x, taken as a signed number of its width, is at least zero.
func (s *Signs) IsNeverNegative(x ir.Expr) bool {
	return dependsOn(x, func(from ir.Symbol) bool { return !s.negative[from] })
}

// dependsOn tells whether x is never negative, given that each symbol for which trusted holds is not.
func dependsOn(x ir.Expr, trusted func(ir.Symbol) bool) bool {
	if values := Of(x); values.Low >= 0 && values.isExact(x.Type()) {
		return true
	}
	switch x := x.(type) {
	case *ir.VarRef:
		v := x.Var
		narrow := ir.Size(v.Type) < ir.Size(ir.Int) // it wraps without overflowing
		hidden := v.AddressTaken || v.Exported || v.Storage == ir.Global && !v.Defined || v.Passing != ir.ByValue
		return !ir.IsSigned(v.Type) || !narrow && !hidden && trusted(v)
	case *ir.Member, *ir.Index, *ir.Deref:
		return !ir.IsSigned(x.Type())
	case *ir.Call:
		f := x.Callee()
		return !ir.IsSigned(x.T) || f != nil && f.Body != nil && !f.Weak && trusted(f)
	case *ir.Cast:
		// A length that becomes an int is taken to fit.
		return ir.IsInteger(x.X.Type()) && ir.Size(x.T) >= ir.Size(ir.Int) && dependsOn(x.X, trusted) &&
			(ir.IsSigned(x.X.Type()) || ir.Holds(x.T, x.X.Type()) || ir.IsNode[*ir.Call](x.X) || !ir.IsSigned(x.T))
	case *ir.Conditional:
		return dependsOn(x.Then, trusted) && dependsOn(x.Else, trusted)
	case *ir.Binary:
		switch x.Op {
		case ir.Add, ir.Mul, ir.Div:
			return dependsOn(x.X, trusted) && dependsOn(x.Y, trusted)
		case ir.Rem, ir.Shr:
			return dependsOn(x.X, trusted)
		default:
		}
	}
	return false
}
