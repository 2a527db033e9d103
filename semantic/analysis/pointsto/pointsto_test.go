package pointsto_test

import (
	"testing"

	"xlate/internal/irtest"
	"xlate/semantic/analysis/callgraph"
	"xlate/semantic/analysis/pointsto"
	"xlate/semantic/infer"
	"xlate/semantic/ir"
)

const prelude = `
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
static int a, b;
struct two { int *first, *second; };
union either { int *one, *other; };
static void *grab(size_t n) { void *p = malloc(n); if (!p) abort(); return p; }
static void *(*hook)(size_t) = malloc;
static void *same(size_t n) { static void *kept; if (!kept) kept = malloc(n); return kept; }
static void put(int **to, int *p) { *to = p; }
int *unknown(int *);
`

func TestWhichPointersMayMeet(t *testing.T) {
	for body, want := range map[string]bool{
		"p = &a; q = &b;": false,
		"p = &a; q = p;":  true,
		"struct two t = {&a, &b}; p = t.first; q = t.second;":                  false,
		"struct two t = {&a, &b}, u = t; p = u.first; q = &a;":                 true,
		"struct two t = {&a, &b}; p = &b; q = (&t.first)[1];":                  true,
		"union either e; e.one = p = &a; q = e.other;":                         true,
		"p = &a; put(&q, p);":                                                  true,
		"p = &a; memcpy(&q, &p, sizeof p);":                                    true,
		"p = &a; uintptr_t n = (uintptr_t)p; q = (int *)n;":                    true,
		"void *v = &a; p = v; q = &b;":                                         false,
		"p = &a; q = unknown(p);":                                              true,
		"p = &a; q = unknown(&b);":                                             false,
		"p = grab(sizeof *p); q = grab(sizeof *q);":                            false,
		"p = hook(sizeof *p); q = hook(sizeof *q);":                            false,
		"p = same(sizeof *p); q = same(sizeof *q);":                            true,
		"p = malloc(sizeof *p); q = realloc(p, 2 * sizeof *p); p = q;":         true,
		"void (*f)(int **, int *) = put; p = &a; f(&q, p);":                    true,
		"p = &a; q = (int *)memchr(p, 0, sizeof *p);":                          true,
		"struct two *t = grab(sizeof *t); t->first = p = &a; q = *(int **)t; ": true,
	} {
		program := irtest.Lower(t, prelude+"int main(void) { int *p, *q; "+body+" *q = 1; return *p; }", 0)
		infer.Facts(program)
		aliases := pointsto.New(program, callgraph.New(program), pointsto.Options{})
		list := program.Main.Body.Stmts
		hazards := aliases.HazardsOf(list[len(list)-1].(*ir.Return).Value.(*ir.Deref).X)
		met := false
		aliases.Touches(list[len(list)-2], func(touch pointsto.Touch) {
			met = met || hazards.Of(touch)&pointsto.Writes != 0
		})
		if met != want {
			t.Errorf("%s: want %v", body, want)
		}
	}
}
