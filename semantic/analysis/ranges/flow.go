package ranges

import (
	"math"
	"slices"

	"xlate/semantic/analysis/cfg"
	"xlate/semantic/analysis/dataflow"
	"xlate/semantic/analysis/escape"
	"xlate/semantic/ir"
)

// Flow holds what the assignments and tests of one function say of its private integers, wherever one is read.
type Flow struct {
	escapes *escape.Facts
	reads   map[*ir.VarRef]Interval
	whole   *Whole // may be nil
}

// bound is what is known of one variable.
type bound struct {
	variable *ir.Var
	Interval
}

// bounds is the state at one point. It is never changed in place.
type bounds []bound

// maxBounds keeps the analysis linear. The oldest bound is forgotten first.
const maxBounds = 24

// Solve follows the variables of a function.
func Solve(g *cfg.Graph, escapes *escape.Facts) *Flow { return solve(g, escapes, nil) }

func solve(g *cfg.Graph, escapes *escape.Facts, whole *Whole) *Flow {
	f := &Flow{escapes: escapes, reads: map[*ir.VarRef]Interval{}, whole: whole}
	dataflow.Solve(g, dataflow.Problem[bounds]{
		Join:     func(old, incoming bounds) (bounds, bool) { return old.merge(incoming, false) },
		Widen:    func(old, incoming bounds) (bounds, bool) { return old.merge(incoming, true) },
		Transfer: f.transfer, Refine: f.refine,
	}).Each(func(n ir.Node, state bounds) {
		if ref, ok := ir.PlaceOf(n).(*ir.VarRef); ok {
			if known, ok := state.find(ref); ok {
				f.reads[ref] = known
			}
		}
	})
	return f
}

// Of gives the values of the integer x where it stands in the function.
// The target of an assignment has its old value.
func (f *Flow) Of(x ir.Expr) Interval { return evaluator{variable: f.find, whole: f.whole}.of(x) }

// Stored gives the values that an assignment to an integer stores.
func (f *Flow) Stored(x *ir.Assign) Interval {
	return evaluator{variable: f.find, whole: f.whole}.stored(x, x.T)
}

func (f *Flow) find(ref *ir.VarRef) (Interval, bool) {
	known, ok := f.reads[ref]
	return known, ok
}

func (s bounds) index(v *ir.Var) int {
	return slices.IndexFunc(s, func(b bound) bool { return b.variable == v })
}

func (s bounds) find(ref *ir.VarRef) (Interval, bool) {
	if i := s.index(ref.Var); i >= 0 {
		return s[i].Interval, true
	}
	return Interval{}, false
}

// in gives the values of x in the state s.
func (f *Flow) in(s bounds, x ir.Expr) Interval {
	return evaluator{variable: s.find, whole: f.whole}.of(x)
}

func (s bounds) with(v *ir.Var, values Interval) bounds {
	if i := s.index(v); i >= 0 {
		s = slices.Concat(s[:i], s[i+1:])
	}
	if values == OfType(v.Type) {
		return s
	}
	return append(slices.Clip(s[max(len(s)+1-maxBounds, 0):]), bound{v, values})
}

func (s bounds) merge(other bounds, widen bool) (bounds, bool) {
	var merged bounds
	for _, b := range s {
		i := other.index(b.variable)
		if i < 0 {
			continue
		}
		both, all := b.hull(other[i].Interval), OfType(b.variable.Type)
		if widen && both.Low < b.Low {
			both.Low = all.Low
		}
		if widen && both.High > b.High {
			both.High = all.High
		}
		if both != all {
			merged = append(merged, bound{b.variable, both})
		}
	}
	return merged, !slices.Equal(s, merged)
}

func (f *Flow) follows(v *ir.Var) bool {
	return v != nil && ir.IsInteger(v.Type) && ir.QualsOf(v.Type)&^ir.QualConst == 0 && f.escapes.IsPrivate(v)
}

func (f *Flow) transfer(n ir.Node, s bounds) bounds {
	v, _ := escape.Step(n)
	switch x := n.(type) {
	case *ir.Declare:
		v = x.Var
	case *ir.Counted:
		v = x.Var
	case *ir.Call:
		for _, arg := range x.Args {
			s = f.transferBorrow(arg, s)
		}
	}
	if !f.follows(v) {
		return s
	}
	return s.with(v, evaluator{variable: s.find, whole: f.whole}.stored(n, v.Type))
}

func (f *Flow) transferBorrow(arg ir.Expr, s bounds) bounds {
	if ir.IsNode[*ir.Borrow](arg) {
		return f.transfer(arg, s)
	}
	return s
}

func (f *Flow) refine(e *cfg.Edge, s bounds) (bounds, bool) {
	if e.Kind == cfg.Case {
		values := Of(e.Cases[0].Low)
		for _, c := range e.Cases {
			ir.Children(c, func(n ir.Node) { values = values.hull(Of(n.(ir.Expr))) })
		}
		return f.narrow(s, e.Cond, ir.Eq, values), true
	}
	test, ok := e.Cond.(*ir.Binary)
	if ok && e.Kind == cfg.False {
		test, ok = ir.Negate(test).(*ir.Binary)
	}
	if !ok || e.Kind == cfg.Default || !test.Op.IsComparison() || !ir.IsInteger(test.X.Type()) {
		return s, true
	}
	mirrored := [...]ir.Op{ir.Eq: ir.Eq, ir.Ne: ir.Ne, ir.Lt: ir.Gt, ir.Le: ir.Ge, ir.Gt: ir.Lt, ir.Ge: ir.Le}[test.Op]
	left, right := f.in(s, test.X), f.in(s, test.Y)
	return f.narrow(f.narrow(s, test.X, test.Op, right), test.Y, mirrored, left), true
}

// narrow takes in that x op other holds. A test that cannot hold says nothing, so that no code counts as dead for
// the value of a named constant.
func (f *Flow) narrow(s bounds, x ir.Expr, op ir.Op, other Interval) bounds {
	exact := other.isExact(x.Type())
	x = ir.Strip(x)
	if cast, ok := x.(*ir.Cast); ok && ir.IsInteger(cast.X.Type()) && ir.Holds(cast.T, cast.X.Type()) {
		x = ir.Strip(cast.X)
	}
	ref, ok := x.(*ir.VarRef)
	if !ok || !f.follows(ref.Var) {
		return s
	}
	values := f.in(s, ref)
	if op == ir.Lt && exact && other.High > values.Low {
		other.High--
	}
	if op == ir.Gt && exact && other.Low < values.High {
		other.Low++
	}
	if op == ir.Ne && exact && other == (Interval{values.Low, values.Low}) && values.Low < values.High {
		values.Low++
	}
	if op == ir.Eq || op == ir.Lt || op == ir.Le {
		values.High = min(values.High, other.High)
	}
	if op == ir.Eq || op == ir.Gt || op == ir.Ge {
		values.Low = max(values.Low, other.Low)
	}
	if values.Low > values.High {
		return s
	}
	return s.with(ref.Var, values)
}

// stored gives the values that n gives to its variable, which has type t.
func (e evaluator) stored(n ir.Node, t ir.Type) Interval {
	switch x := n.(type) {
	case *ir.Declare:
		if x.Init != nil {
			return e.of(x.Init)
		}
	case *ir.Assign:
		if x.Op == ir.OpNone {
			return e.of(x.Value)
		}
		if ir.IsInteger(x.Compute) {
			return converted(e.apply(x.Op, converted(e.of(x.Target), t, x.Compute), e.of(x.Value), x.Compute),
				x.Compute, t)
		}
	case *ir.IncDec:
		if x.Decrement {
			return e.apply(ir.Sub, e.of(x.Target), Interval{1, 1}, t)
		}
		return e.apply(ir.Add, e.of(x.Target), Interval{1, 1}, t)
	case *ir.Counted:
		// What holds at the start of any round includes what held when the bounds were evaluated.
		from, limit := e.of(x.From), e.of(x.Limit)
		if x.Exclusive && x.Down && limit.Low > math.MinInt64 {
			limit.Low = min(limit.Low, math.MaxInt64-1) + 1
		} else if x.Exclusive && limit.isExact(t) {
			limit.High = max(limit.High, math.MinInt64+1) - 1
		}
		if x.Down {
			from, limit = limit, from
		}
		return Interval{from.Low, max(from.Low, limit.High)}
	}
	return OfType(t)
}
