package dataflow_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"xlate/internal/irtest"
	"xlate/semantic/analysis/cfg"
	"xlate/semantic/analysis/dataflow"
	"xlate/semantic/ir"
)

// atProbe solves the problem for a body over the parameters 0 to 2, and gives the state at its call of probe.
func atProbe[S any](t *testing.T, body string, problem func(f *ir.Func) dataflow.Problem[S], show func(S) any) string {
	f := irtest.Func(t, "void probe(void); _Noreturn void die(void); void f(int *p, int *q, int *r) {"+body+"}")
	found := "unreached"
	dataflow.Solve(cfg.New(f), problem(f)).Each(func(n ir.Node, state S) {
		if call, ok := n.(*ir.Call); ok && call.Callee().Name == "probe" {
			found = fmt.Sprint(show(state))
		}
	})
	return found
}

func members(b dataflow.Bits) any { return slices.Collect(b.All) }

func indexOf(f *ir.Func, x ir.Expr) int {
	return slices.Index(f.Params, ir.RootVar(ir.WithoutCasts(x)))
}

func TestForwardWithRefinement(t *testing.T) {
	notNull := func(f *ir.Func) dataflow.Problem[dataflow.Bits] {
		return dataflow.Problem[dataflow.Bits]{
			Start: dataflow.NewBits(3), Join: dataflow.Bits.Intersection, Copy: dataflow.Bits.Copy,
			Transfer: func(n ir.Node, s dataflow.Bits) dataflow.Bits {
				if assign, ok := n.(*ir.Assign); ok {
					s.Remove(indexOf(f, assign.Target))
				}
				return s
			},
			Refine: func(e *cfg.Edge, s dataflow.Bits) (dataflow.Bits, bool) {
				if e.Kind == cfg.True {
					s.Add(indexOf(f, e.Cond))
				}
				return s, e.Kind == cfg.True || !s.Has(indexOf(f, e.Cond))
			},
		}
	}
	for body, want := range map[string]string{
		"if (p && q) probe();":                            "[0 1]",
		"if (p || q) probe();":                            "[]",
		"if (!p || !r) die(); probe();":                   "[0 2]",
		"if (p && q) while (r) { probe(); q = 0; }":       "[0 2]",
		"if (p) if (!p) probe();":                         "unreached",
		"if (!p) goto out; if (!q) return; out: probe();": "[]",
	} {
		if got := atProbe(t, body, notNull, members); got != want {
			t.Errorf("%s: got %s, want %s", body, got, want)
		}
	}
}

func TestBackward(t *testing.T) {
	live := func(f *ir.Func) dataflow.Problem[dataflow.Bits] {
		return dataflow.Problem[dataflow.Bits]{
			Backward: true, Start: dataflow.NewBits(3), Join: dataflow.Bits.Union, Copy: dataflow.Bits.Copy,
			Transfer: func(n ir.Node, s dataflow.Bits) dataflow.Bits {
				switch x := n.(type) {
				case *ir.Assign:
					s.Remove(indexOf(f, x.Target))
				case *ir.VarRef:
					s.Add(indexOf(f, x))
				}
				return s
			},
		}
	}
	for body, want := range map[string]string{
		"probe(); p = q; r = p;":              "[1]",
		"while (p) { q = r; probe(); }":       "[0 2]",
		"for (;;) { p = q; probe(); }":        "[1]",
		"probe(); if (p) for (;;) q = r;":     "[0 2]",
		"probe(); if (p) { r = q; die(); } ;": "[0 1]",
	} {
		if got := atProbe(t, body, live, members); got != want {
			t.Errorf("%s: got %s, want %s", body, got, want)
		}
	}
}

func TestWideningEndsAClimb(t *testing.T) {
	stores := func(*ir.Func) dataflow.Problem[float64] {
		return dataflow.Problem[float64]{
			Join: func(old, incoming float64) (float64, bool) { return max(old, incoming), incoming > old },
			Widen: func(old, incoming float64) (float64, bool) {
				if incoming > old {
					return math.Inf(1), true
				}
				return old, false
			},
			Transfer: func(n ir.Node, count float64) float64 {
				if ir.IsNode[*ir.Assign](n) {
					count++
				}
				return count
			},
		}
	}
	for body, want := range map[string]string{
		"if (p) q = r = 0; else q = 0; probe();": "2",
		"while (p) p = q; probe();":              "+Inf",
	} {
		if got := atProbe(t, body, stores, func(count float64) any { return count }); got != want {
			t.Errorf("%s: got %s, want %s", body, got, want)
		}
	}
}
