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
		"void f(void) { x: asm goto(\"jmp %l1\" :::: x); }":                 "'%l1' is no label",
		"void *f(int n) { int g(void) { return n; } return g; }":            "the address of a nested function",
		"typedef int v __attribute__((vector_size(16))); void f(v);":        "cannot pass a vector to or from C",
		"int f(void) { return __builtin_cpu_is(\"amd\"); }":                 "'__builtin_cpu_is' cannot",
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

// Each line is C that gcc rejects, and then a part of our message.
const invalidC = `
void f(int n) { switch (n) { case 1 ... 5: case 3:; } } => already has a case
void f(unsigned n) { switch (n) { case 9: case -1: case 2 ... -2:; } } => already has a case
void f(int n) { goto x; int a[n]; x:; } => jumps into the scope of a variable array
void f(int n) { { typedef int t[n]; x:; } goto x; } => jumps into the scope of a variable array
void f(int n) { switch (n) { int a[n]; case 1:; } } => jumps into the scope of a variable array
void f(int n) { goto x; ({ x:; 1; }); } => jumps into a statement expression
void f(int n) { switch (n) { ({ default:; 1; }); } } => jumps into a statement expression
enum { A = 2147483647, B }; => too large for its type
enum { A = 4294967295u, B }; => too large for its type
enum e; enum e x; => never defined
struct s { const int a; }; void f(struct s *p) { *p = p[1]; } => read-only
void f(void) { register struct { int x; } a; int *p = &a.x; } => no address
void f(void) { for (static int i;;); } => only automatic variables
int f(void) { return _Generic(1, int: 1, int: 2); } => two associations
struct s { int a[]; }; => another member
typedef int t; typedef const int t; => another type
_Alignas(1) int x; => cannot lower
struct s { _Atomic int a : 3; }; => neither
int x; _Thread_local int x; => with and without
void f(int n) { extern int (*a)[n]; } => variable array
int a[static 3]; => only a parameter
static int x __attribute__((weak)); => only an external name
void f(void) __attribute__((alias("g"))); => must define 'g'
`

func TestInvalidCIsRefused(t *testing.T) {
	for line := range strings.Lines(strings.TrimSpace(invalidC)) {
		text, want, _ := strings.Cut(strings.TrimSpace(line), " => ")
		if got, translations := messages(t, text, false); translations != nil || !strings.Contains(got, want) {
			t.Errorf("%s\ngave %.300s\nwant %s", text, got, want)
		}
	}
}

func TestNothingIsDroppedInSilence(t *testing.T) {
	for text, want := range map[string]string{
		"int x __attribute__((made_up));":                        "warning: the attribute 'made_up' is unknown",
		"int x [[vendor::aligned(64)]];":                         "warning: the attribute 'aligned' is unknown",
		"__attribute__((optimize(\"Ofast\"))) void f(void) {}":   "warning: the optimisation -Ofast is not followed",
		"__attribute__((symver(\"f@V1\"))) void f(void) {}":      "error: the attribute 'symver' cannot be translated",
		"#pragma GCC made_up\nint x;":                            "warning: '#pragma GCC made_up' is unknown",
		"#pragma GCC optimize(\"trapv\")\nint x;":                "error: the optimisation -ftrapv cannot",
		"#pragma pack(3)\nint x;":                                "warning: this '#pragma pack' does nothing",
		"void f(void) { _mm_pause(); }":                          "error: the intrinsic '_mm_pause'",
		"void *f(void) { return __builtin_made_up(); }":          "error: the built-in '__builtin_made_up'",
		"#pragma GCC diagnostic push\n[[nodiscard]] int f(int);": "",
	} {
		if got, _ := messages(t, text, false); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s\ngave %.300s\nwant %s", text, got, want)
		}
	}
}

func TestCommentAboveRemovedCodeDescribesNothing(t *testing.T) {
	_, translations := messages(t, `/* Gone first. */
#ifdef ABSENT
int gone(void);
#endif
int stays(void) { return 1; }
/* Kept for real. */
#ifdef ABSENT
__attribute__((cold))
#endif
int real(void) { return 2; }
struct s {
    /* Gone member. */
#if 0
    int gone;
#endif
    int left;
};
`, false)
	var text string
	for _, file := range translations[0].Output.Files {
		text += file.Text
	}
	if strings.Count(text, "// Gone") != 2 || strings.Contains(text, "/// Gone") ||
		!strings.Contains(text, "/// Kept") {
		t.Error(text)
	}
}

func TestKeepGoingLeavesOutOnlyTheFunctionAtFault(t *testing.T) {
	got, translations := messages(t,
		"void spin(void) { __builtin_return_address(0); }\nint one(void) { spin(); return 1; }\n",
		true)
	if len(translations) != 1 || translations[0].Untranslated() != 1 ||
		!strings.Contains(got, "spin is left untranslated") {
		t.Fatalf("got %d translations and %s", len(translations), got)
	}
}
