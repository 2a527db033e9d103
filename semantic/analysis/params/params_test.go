package params_test

import (
	"slices"
	"strings"
	"testing"

	"xlate/internal/irtest"
	"xlate/semantic/analysis/params"
	"xlate/semantic/infer"
	"xlate/semantic/ir"
	"xlate/semantic/target"
)

func namesOf(p *ir.Program, holds func(*ir.Func, *ir.Var) bool) string {
	var names []string
	for f := range p.Funcs {
		for _, v := range f.Params {
			if holds(f, v) {
				names = append(names, v.Name)
			}
		}
	}
	return strings.Join(names, " ")
}

func TestOutputs(t *testing.T) {
	p := irtest.Parse(t, `
		static void set(int n, int *always, int *both, int *sometimes, int *read, int *added) {
			*always = *read;
			*read = *always;
			*added += 1;
			if (n) { *both = 1; return; }
			*both = *sometimes = 2;
		}
		int main(void) { int a, b, c = 0, d = 0, e = 0; set(1, &a, &b, &c, &d, &e); return a + b + c + d + e; }`)
	infer.Facts(p)
	infer.Types(p, target.Target{}, infer.Options{References: true})
	infer.Facts(p)
	got := namesOf(p, func(f *ir.Func, v *ir.Var) bool { return slices.Contains(params.Outputs(f), v) })
	if got != "always both" {
		t.Errorf("the outputs are %q", got)
	}
}

func TestNeverNull(t *testing.T) {
	p := irtest.Parse(t, `
		struct pair { int first, second; } *none;
		extern int absent __attribute__((weak));
		static void inner(int *passed, int *doubted) {}
		static void pointed(int *unseen) {}
		static void outer(int *local, char *text, int *once, int *through, int *weak, int *changed) {
			changed = 0;
			inner(local, once);
		}
		int main(void) {
			int n, row[2];
			void (*call)(int *) = pointed;
			pointed(&n);
			outer(&n, "text", &n, &none->first, &absent, &n);
			outer(row, "more", 0, &n, &n, &n);
		}`)
	infer.Facts(p)
	found := params.NeverNull(p)
	if got := namesOf(p, func(_ *ir.Func, v *ir.Var) bool { return found[v] }); got != "passed local text" {
		t.Errorf("never null: %q", got)
	}
}
