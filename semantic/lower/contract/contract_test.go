package contract_test

import (
	"errors"
	"testing"

	"xlate/internal/irtest"
	"xlate/semantic/ir"
	"xlate/semantic/lower/contract"
	"xlate/semantic/target"
)

func check(p *ir.Program, gone target.Feature) (err error) {
	for s := range p.Symbols {
		err = errors.Join(err, contract.Check(s, gone))
	}
	return err
}

func TestEachFeatureIsSeenUntilItIsLowered(t *testing.T) {
	for feature, body := range map[target.Feature]string{
		target.EffectsInExpressions: "return n++;",
		target.AtomicObjects:        "_Atomic int a; a += n;",
		target.CompoundLiterals:     "return *(int[]){n};",
		target.UncheckedIndexing:    "int a[1]; return a[1];",
		target.VariableArrays:       "int a[n]; return a[0];",
		target.OverflowTests:        "return __builtin_add_overflow(n, n, &n);",
		target.UnprototypedCalls:    "int g(); return g(n);",
		target.AssignableParameters: "n = 1;",
		target.StaticLocals:         "static int a; return a;",
		target.ImplicitPadding:      "struct { char a; _Alignas(8) char b; } s; return s.b;",
		target.FallThrough:          "switch (n) { case 1: return 1; }",
		target.GeneralFor:           "for (; n; ) return 1;",
		target.DoWhile:              "do n--; while (n);",
		target.Goto:                 "goto out; out: return 1;",
		target.JumpsInward:          "goto in; if (n) { in: return 1; }",
		target.BlockExits:           "switch (n) { case 1: break; }",
		target.Continue:             "while (n--) continue;",
		target.FallingOffTheEnd:     "if (n) return 1;",
		target.NestedLocals:         "if (n) { int a = n; return a; }",
	} {
		text := "int f(int n) {" + body + "}"
		if check(irtest.Parse(t, text), feature) == nil {
			t.Errorf("%v is not seen in %s", feature, body)
		}
		if err := check(irtest.Lower(t, text, feature), feature); err != nil {
			t.Error(err)
		}
	}
}
