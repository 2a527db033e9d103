package macro_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"xlate/backends/registry"
	"xlate/internal/config"
	"xlate/internal/difftest"
	"xlate/internal/driver"
	"xlate/semantic/macro"
)

// verdict translates a definition of M and some statements that use it, for a target that has no macros of its own.
func verdict(t *testing.T, rules, definition, uses string) macro.Verdict {
	file := filepath.Join(t.TempDir(), "in.c")
	text := "int g, next(void); struct s { int a, b : 3; } v, *p;\n" + definition + "\nint f(int n, double d) { " +
		uses + "; return n; }\n"
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	options := driver.Options{
		Files: []string{file}, Config: config.Default(), Generator: registry.Find("ada"), Verify: true,
	}
	options.Config.Macros.Rules = rules
	verdicts := difftest.Translate(t, options).Verdicts
	return verdicts[slices.IndexFunc(verdicts, func(v macro.Verdict) bool { return v.Macro.Name == "M" })]
}

func TestRules(t *testing.T) {
	for _, c := range []struct {
		definition, uses string
		rule             macro.Rule
	}{
		{"#define M 1.5", "d = M", macro.Variable},
		{"#define M (1 << 4)", "n = M", macro.Enumerator},
		{"#define M(x) ((x) * 2)", "n = M(n)", macro.Function},
		{"#define M(x) do { g = x; } while (0)", "M(n)", macro.Procedure},
		{"#define N 2\n#define M (N + 1)", "n = M", macro.Nested},
		{"#define M(x) ((x) < 0)", "n = M(n) + M(d)", macro.Polymorphic},
		{"#define M(x) ((x) += 2)", "M(n)", macro.ByReference},
		{"#define M(x) ((x) + n)", "g = M(1)", macro.Capturing},
		{"#define M(q) ((q)->a)", "M(p) = 1", macro.Place},
		{"#define M (g + 1)", "n = M", macro.Computed},
		{"#define M unsigned long", "M wide = n; g = wide", macro.Alias},
		{"#define M next", "n = M()", macro.Alias},
		{"#define M(x) if (x) return 1", "M(g)", macro.Jumping},
		{"#define M(x) return g + (x)", "if (d) M(n)", macro.Function},
		{"#define M(x) (g##x + 1)", "int g1 = 0, g2 = 1; n = M(1) + M(2)", macro.Derived},
		{"#define M(t) (sizeof(t) * 8)", "n = M(int) + M(char)", macro.Derived},
		{"#define M (g + __LINE__)", "n = M", macro.Derived},
		{"#define M *1024", "n = n M", macro.Enumerator},
		{"#define M {1, 2}", "struct s w = M; v = w", macro.Computed},
		{"#define M own_m\nstatic int M(void) { return 1; }", "n = M()", macro.Renaming},
	} {
		v := verdict(t, macro.Extended, c.definition, c.uses)
		if v.Kept != v.Uses || v.Rule != c.rule && !slices.Contains(v.Extended, c.rule) {
			t.Errorf("%s: kept %d of %d as %q %q, want %q", c.definition, v.Kept, v.Uses, v.Rule, v.Extended, c.rule)
		}
	}
}

func TestPremises(t *testing.T) {
	for _, c := range []struct{ definition, uses, premise string }{
		{"#define M(a, b) a + b", "n = M(1, 2) * 3", "aligned"},
		{"#define M(x) ((x) + (x))", "n = M(next())", "call by value"},
		{"#define M(x) (g ? (x) : 0)", "n = M(next())", "call by value"},
		{"#define M(x) (n++, (x))", "g = M(n)", "call by value"},
		{"#define M(q, x) ((q) ? (x) : 0)", "n = M(p, p->a)", "harmless"},
		{"#define M __COUNTER__", "n = M", "same everywhere"},
		{"#define M __LINE__", "n = M", "does something"},
		{"#define M 0", "p = M", "not null"},
		{"#define M \"ab\"", "char text[] = M; g = text[n]", "whole string"},
		{"#define M(x) v.x##a", "n = M()", "plain tokens"},
		{"#define M {1}", "struct s w = M; v = w", "value"},
		{"#define M(op) (g op 1)", "n = M(+)", "expression arguments"},
		{"#define M(x) ((__typeof__(x))g)", "n = M(d)", "evaluated arguments"},
		{"#define M(x) ((x) = 1)", "M(v.b)", "addressable"},
		{"#define M() do { static int calls; g = calls++; } while (0)", "M()", "movable body"},
		{"#define M(x) int made = x", "M(1); n = made", "declares nothing"},
		{"#define M(x) do { if (x) return 1; if (g) return 2; } while (0)", "M(n)", "one exit"},
		{"#define M(x) ((x) + 1)", "switch (n) { case M(1): g++; }", "run-time arguments"},
	} {
		if v := verdict(t, macro.Extended, c.definition, c.uses); v.Kept != 0 || v.Refusal == nil ||
			v.Refusal.Premise != c.premise {
			t.Errorf("%s: kept %d with %+v, want the premise %q", c.definition, v.Kept, v.Refusal, c.premise)
		}
	}
}

func TestDecidesPerInvocation(t *testing.T) {
	if v := verdict(t, macro.Extended, "#define M(x) ((x) * (x))", "n = M(n); g = M(next())"); v.Kept != 1 ||
		v.Uses != 2 {
		t.Errorf("kept %d of %d", v.Kept, v.Uses)
	}
}

func TestStrictRulesLeaveOutTheExtendedOnes(t *testing.T) {
	if v := verdict(t, macro.Strict, "#define M(x) ((x) + n)", "g = M(1)"); v.Kept != 0 ||
		v.Refusal.Premise != "base rules" {
		t.Errorf("kept %d with %+v", v.Kept, v.Refusal)
	}
}
