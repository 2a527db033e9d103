package cfg_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"xlate/internal/irtest"
	"xlate/semantic/analysis/cfg"
	"xlate/semantic/ir"
	"xlate/semantic/target"
)

const prelude = `#include <setjmp.h>
int a(void), b(void), c(void), d(void); _Noreturn void x(void); void z(int *); jmp_buf buffer;
`

// successions lists each pair of calls of which the second can come next after the first. ^ is the entry and $ the
// exit.
func successions(g *cfg.Graph) string {
	pairs := map[string]bool{}
	type arrival struct {
		block *cfg.Block
		last  string
	}
	seen := map[arrival]bool{}
	var follow func(b *cfg.Block, last string)
	follow = func(b *cfg.Block, last string) {
		if seen[arrival{b, last}] {
			return
		}
		seen[arrival{b, last}] = true
		for _, n := range b.Nodes {
			if call, ok := n.(*ir.Call); ok {
				pairs[last+call.Callee().Name], last = true, call.Callee().Name
			}
		}
		if b == g.Exit {
			pairs[last+"$"] = true
		}
		for _, e := range b.Out {
			follow(e.To, last)
		}
	}
	follow(g.Entry, "^")
	return strings.Join(slices.Sorted(maps.Keys(pairs)), " ")
}

var paths = map[string]string{
	"if (a() && !b()) c(); else d();":                                            "^a ab ad bc bd c$ d$",
	"int v = a() || b(); v ? c() : d();":                                         "^a ab ac ad bc bd c$ d$",
	"while (a()) { if (b()) continue; if (c()) break; } d();":                    "^a ab ad ba bc ca cd d$",
	"do { if (a()) continue; b(); } while (c());":                                "^a ab ac bc c$ ca",
	"for (a(); b(); c()) d();":                                                   "^a ab b$ bd cb dc",
	"for (int i = 0; i < 9; i++) a();":                                           "^$ ^a a$ aa",
	"switch (a()) { case 1: b(); case 2: c(); break; case 3: ; }":                "^a a$ ab ac bc c$",
	"switch (a()) { default: b(); return; case 1: c(); } d();":                   "^a ab ac b$ cd d$",
	"a(); up: if (b()) goto out; c(); goto up; d(); out: ;":                      "^a ab b$ bc cb",
	"while (1) a(); b();":                                                        "^a aa",
	"if (a()) x(); b();":                                                         "^a ab ax b$",
	"int v = ({ if (a()) return; b(); }); c();":                                  "^a a$ ab bc c$",
	"(void)sizeof(a()); static int v = 1; b();":                                  "^b b$",
	"{ int v __attribute__((cleanup(z))); if (a()) goto out; b(); } c(); out: ;": "^a ab az bz c$ z$ zc",
}

func TestPaths(t *testing.T) {
	for body, want := range paths {
		if got := successions(cfg.New(irtest.Func(t, prelude+"void f(void) {"+body+"}"))); got != want {
			t.Errorf("%s\n got %s\nwant %s", body, got, want)
		}
	}
}

// Lowering may add paths that never run, but loses none.
func TestLoweredPaths(t *testing.T) {
	const lacks = target.FallThrough | target.GeneralFor | target.DoWhile | target.Goto | target.CleanupAttribute
	for body, want := range paths {
		p := irtest.Lower(t, prelude+"void f(void) {"+body+"}", lacks)
		got := successions(cfg.New(irtest.Find[*ir.Func](t, p, "f")))
		for pair := range strings.FieldsSeq(want) {
			if !strings.Contains(got, pair) {
				t.Errorf("%s: %s lacks %s", body, got, pair)
			}
		}
	}
}

func TestUnusualJumps(t *testing.T) {
	for body, want := range map[string]string{
		"void *p = a() ? &&one : &&two; goto *p; one: b(); two: c();": "^a ab ac bc c$",
		"switch (a()) { case 1: while (b()) { case 2: c(); } }":       "^a a$ ab ac b$ bc cb",
		"a(); if (setjmp(buffer)) { b(); return; } c(); x();":         "^a ab ac b$ bb bc cb cc cx xb xc",
	} {
		if got := successions(cfg.New(irtest.Func(t, prelude+"void f(void) {"+body+"}"))); got != want {
			t.Errorf("%s\n got %s\nwant %s", body, got, want)
		}
	}
}

func TestAProtectMayBeAbandoned(t *testing.T) {
	p := irtest.Lower(t, prelude+"void f(void) { if (setjmp(buffer)) b(); else { c(); x(); } }", target.ReturnsTwice)
	got := successions(cfg.New(irtest.Find[*ir.Func](t, p, "f")))
	if !strings.Contains(got, "cb") || !strings.Contains(got, "xb") {
		t.Errorf("got %s", got)
	}
}

func TestStructuralKnowsNoValues(t *testing.T) {
	f := irtest.Func(t, prelude+"void f(void) { if (a() && b()) x(); while (1) c(); }")
	if got, want := successions(cfg.Structural(f)), "^a a$ ab ac ax b$ bc bx c$ cc x$ xc"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAPlaceIsNotRead(t *testing.T) {
	f := irtest.Func(t, "struct s { int m[2]; }; void f(struct s *p, int i, int v, int w) { w = p->m[i] = v; }")
	var got []string
	for _, n := range cfg.New(f).Entry.Nodes {
		if ref, ok := n.(*ir.VarRef); ok {
			got = append(got, ref.Var.Name)
		} else if ir.IsNode[*ir.Assign](n) {
			got = append(got, "=")
		} else {
			got = append(got, "?")
		}
	}
	if text, want := strings.Join(got, " "), "p i v = ="; text != want {
		t.Errorf("got %s, want %s", text, want)
	}
}
