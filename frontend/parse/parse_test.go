package parse_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"xlate/backends/registry"
	"xlate/internal/config"
	"xlate/internal/driver"
	"xlate/support/diag"
)

func messages(t *testing.T, text string, keepGoing bool) (string, []*driver.Translation) {
	file := filepath.Join(t.TempDir(), "in.c")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	options := driver.Options{
		Files: []string{file}, Config: config.Default(), Generator: registry.Find("rust"), KeepGoing: keepGoing,
		Verify: true,
	}
	var diags diag.List
	project, err := driver.Load(options, &diags)
	if err != nil {
		t.Fatal(err)
	}
	translations := driver.Translate(project, options, &diags)
	var out strings.Builder
	if err := diags.Render(&out, false); err != nil {
		t.Fatal(err)
	}
	return out.String(), translations
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"int f(void) { return x; }":   "1:22: error: 'x' is not declared",
		"int f(void) { return 1 +; }": "1:25: error:",
		"size_t n;":                   "error:",
		"struct s { int a; } v; int f(void) { return v.b; }":                "has no member 'b'",
		"void f(void) { const int a = 1; a = 2; }":                          "read-only",
		"void f(void) { 1 = 2; }":                                           "cannot be assigned",
		"int g(int); int f(void) { return g(1, 2); }":                       "needs 1 arguments",
		"int a; int b = a;":                                                 "not constant",
		"void f(void) { goto out; }":                                        "'out' is not defined",
		"void f(void) { break; }":                                           "in no loop or switch",
		"void f(int n) { switch (n) { case 1: case 1:; } }":                 "already has a case",
		"int a[2] = { [2] = 1 };":                                           "outside the array",
		"struct s { int a; } v; int f(void) { return v + 1; }":              "'+' cannot take",
		"int f(void) { return 1; } int f(void) { return 2; }":               "defined twice",
		"_Static_assert(0, \"no\");":                                        "static assertion failed",
		"class A { public: int a; };":                                       "C++",
		"void f(void) { __asm__(\"nop\"); }":                                "inline assembly cannot be translated",
		"int f(void) { int g(void) { return 1; } return g(); }":             "a nested function cannot be translated",
		"typedef int v4 __attribute__((vector_size(16)));":                  "a vector type cannot be translated",
		"int f(void) { return __builtin_cpu_is(\"amd\"); }":                 "the built-in '__builtin_cpu_is' cannot be translated",
		"#define BAD(p) p->x\nint f(int n) { return BAD(n); }":              "BAD",
		"int n = " + strings.Repeat("(", 100_000) + "1":                     "nest more than",
		"int f(void) { return x; }\nint g(void) { return y; }":              "'y' is not declared",
		"void f(void) { double d = (double)&d; }":                           "cannot be cast",
		"int f(void) { return _Generic(1, long: 1, float: 2); }":            "no association",
		"struct s { int a : 3; } v; int *f(void) { return &v.a; }":          "no address",
		"void f(void) { int a; int a; }":                                    "declared twice",
		"struct s; struct s f(struct s *p) { return *p; }":                  "error:",
		"void f(void) { static int n; int m; static int *p = &m; }":         "not constant",
		"void f(void) { int a[2], b[2]; a = b; }":                           "an array cannot be assigned",
		"int f(int n) { return n(); }":                                      "cannot be called",
		"void f(void) { if ((struct { int a; }){ 1 }) return; }":            "a condition cannot",
		"int f(void) { return 1; }\n}":                                      "closes nothing",
		"void f(void) { void *p = __builtin_return_address(0); }":           "cannot be translated",
		"#include <stdarg.h>\nvoid f(int n) { va_list l; va_start(l, n); }": "takes '...'",
	} {
		if got, translations := messages(t, text, false); translations != nil || !strings.Contains(got, want) ||
			strings.Contains(got, "internal error") {
			t.Errorf("%.80s\ngave %.300s\nwant %s", text, got, want)
		}
	}
}

func TestKeepGoingLeavesOutOnlyTheFunctionAtFault(t *testing.T) {
	got, translations := messages(t, "void spin(void) { __asm__(\"pause\"); }\nint one(void) { spin(); return 1; }\n",
		true)
	if len(translations) != 1 || translations[0].Untranslated() != 1 ||
		!strings.Contains(got, "spin is left untranslated") {
		t.Fatalf("got %d translations and %s", len(translations), got)
	}
}
