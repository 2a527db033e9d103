package effects_test

import (
	"testing"

	"xlate/internal/irtest"
	"xlate/semantic/analysis"
	"xlate/semantic/analysis/effects"
	"xlate/semantic/ir"
)

const prelude = `#include <stdio.h>
#include <string.h>
struct pair { int x, y; unsigned low : 4, high : 4; };
union pun { int whole; short half; };
static int counter, other, fixed, shown; int *shown_at = &shown; volatile int device;
static int bump(void) { return counter++; }
static int odd(int n);
static int even(int n) { return n ? odd(n - 1) : bump(); }
static int odd(int n) { return even(n - 1); }
static int square(int n) { int result = n * n; return result; }
static int peek(struct pair *p) { return p->x; }
int unknown(void);
int main(void) { other++; }
void f(int n, int *p, char *text, struct pair *a, struct pair *b, union pun *u) { int table[8];`

func TestPairs(t *testing.T) {
	const free, ordered, conflict = "free", "ordered", "conflict"
	for code, want := range map[string]string{
		"n++; n;":                       conflict,
		"n++; unknown();":               free,
		"*p = 1; n;":                    free,
		"*p = 1; shown;":                conflict,
		"*p = 1; counter;":              free,
		"odd(1); counter;":              conflict,
		"odd(1); other;":                free,
		"unknown(); counter;":           conflict,
		"unknown(); fixed;":             free,
		"square(2); *p = 1;":            free,
		"peek(a); *p = 1;":              conflict,
		"a->x = 1; b->y;":               free,
		"a->x = 1; b->x;":               conflict,
		"a->x = 1; *b;":                 conflict,
		"a->x = 1; *p;":                 conflict,
		"a->x = 1; shown;":              conflict,
		"a->low = 1; a->high;":          conflict,
		"u->whole = 1; u->half;":        conflict,
		"strlen(text); *p;":             free,
		"strlen(text); *p = 1;":         conflict,
		"memset(p, 0, 4); counter;":     free,
		"memset(p, 0, 4); a->x;":        conflict,
		"device; putchar(1);":           conflict,
		"unknown(); 1 / n;":             ordered,
		"unknown(); table[n];":          ordered,
		"unknown(); table[n & 7] >> 3;": free,
	} {
		p := irtest.Parse(t, prelude+code+"}")
		s, body := effects.Analysis.Of(analysis.NewCache(p)), irtest.Find[*ir.Func](t, p, "f").Body.Stmts
		first, second, got := s.Of(body[1]), s.Of(body[2]), free
		if first.Conflicts(second) && second.Conflicts(first) {
			got = conflict
		} else if !first.Commutes(second) {
			got = ordered
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", code, got, want)
		}
	}
}
