package escape_test

import (
	"testing"

	"xlate/internal/irtest"
	"xlate/semantic/analysis"
	"xlate/semantic/analysis/escape"
	"xlate/semantic/ir"
)

func TestFacts(t *testing.T) {
	p := irtest.Parse(t, `extern int imported; static int counter, listed; int *list[] = {&listed}; void tidy(int *);
int f(int read, int *pointer) {
	int measured, tidied __attribute__((cleanup(tidy))), indexed[2], decayed[2];
	struct { int m; } part;
	pointer[0] = indexed[read] = counter++, tidy(decayed), tidy(&part.m);
	return sizeof(&measured) + imported;
}`)
	facts := escape.Analysis.Of(analysis.NewCache(p))
	type verdict struct{ assigned, exposed, private bool }
	for name, want := range map[string]verdict{
		"read": {private: true}, "pointer": {private: true}, "measured": {private: true},
		"indexed": {assigned: true, private: true}, "counter": {assigned: true},
		"imported": {exposed: true}, "listed": {exposed: true}, "tidied": {exposed: true},
		"decayed": {exposed: true}, "part": {exposed: true},
	} {
		v := irtest.Find[*ir.Var](t, p, name)
		if got := (verdict{facts.Assigned(v), facts.Exposed(v), facts.IsPrivate(v)}); got != want {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}
