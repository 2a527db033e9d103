package liveness_test

import (
	"testing"

	"xlate/internal/irtest"
	"xlate/semantic/analysis/cfg"
	"xlate/semantic/analysis/liveness"
	"xlate/semantic/ir"
)

func solve(t *testing.T, body string) (*ir.Func, *liveness.Ranges) {
	f := irtest.Func(t, "int g(int); void f(int n) { int v = 0;"+body+"}")
	return f, liveness.Solve(cfg.New(f), []*ir.Var{f.Body.Stmts[0].(*ir.Declare).Var})
}

func TestDeadStores(t *testing.T) {
	for body, want := range map[string]bool{
		"v = 1; g(v);":                        true,
		"if (n) v = 1; else v = 2; g(v);":     true,
		"while (g(0)) { v = n; g(v); }":       true,
		"if (n) v = 1; g(v);":                 false,
		"v += 1;":                             false,
		"n && (v = 1); g(v);":                 false,
		"if (n) goto out; v = 1; out: g(v);":  false,
		"for (;;) { if (n) g(v); v = g(0); }": false,
	} {
		if f, ranges := solve(t, body); ranges.IsDead(f.Body.Stmts[0]) != want {
			t.Errorf("%s: want %v", body, want)
		}
	}
}

func TestRangeOfALoop(t *testing.T) {
	const loop = "for (v = 0; v < n; v++)"
	for body, want := range map[string]bool{
		loop + "g(v);":                                      true,
		loop + "g(v); v = 5; g(v);":                         true,
		loop + "if (g(v)) { g(v); return; }":                true,
		loop + "g(v); g(v);":                                false,
		loop + "if (g(v)) goto out; v = 1; out: g(v);":      false,
		"while (g(0)) { if (n) g(v);" + loop + "g(v); }":    false,
		"while (g(0)) { v = 1; g(v);" + loop + "g(v); } ;;": true,
	} {
		f, ranges := solve(t, body)
		ir.EachNode(func(loop *ir.For) {
			if ranges.IsWithin(loop.Init[0].(*ir.ExprStmt).X, loop) != want {
				t.Errorf("%s: want %v", body, want)
			}
		}, f.Body)
	}
}
