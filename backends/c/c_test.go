package c_test

import (
	"testing"

	"xlate/internal/snippet"
)

func TestSpelling(t *testing.T) {
	snippet.Check(t, "c", []snippet.Case{{
		Name:   "assert stays",
		C:      "#include <assert.h>\nint f(int n) { assert(n > 1); return n; }",
		Want:   []string{"assert(n > 1);"},
		Absent: []string{"__assert_fail"},
	}, {
		Name: "fragments stay",
		C: "#define KB *1024\n#define Size u.size\nstruct s { union { int size; } u; };\n" +
			"int f(struct s *p) { return p->Size + 4 KB; }",
		Want: []string{"#define KB *1024", "p->Size + 4 KB"},
	}, {
		Name: "a fragment is not put where the author had none",
		C:    "#define KB *1024\nint f(int a, int b) { return a KB + b * 1024; }",
		Want: []string{"b * 1024"},
	}, {
		Name: "pasting, quoting and extra arguments",
		C: "int printf(const char *, ...); enum { E_full };\n#define SAY(...) printf(__VA_ARGS__)\n" +
			"#define REPORT(e) SAY(\"%s %d\", #e, E_##e)\nvoid f(void) { REPORT(full); SAY(\"x\"); }",
		Want: []string{"REPORT(full);", `SAY("x");`},
	}, {
		Name: "a disabled trace stays",
		C:    "#define Trace(x)\nint f(int n) { if (n) Trace((stderr, \"n) %d\", gone)); return n; }",
		Want: []string{"#define Trace(x)", `if (n) { Trace((stderr, "n) %d", gone)); }`},
	}, {
		Name: "designators stay",
		C:    "enum { A, B }; struct p { int x, y; } p = {.x = 1, .y = 2}; int t[] = {[A] = 3, [B] = 4};",
		Want: []string{"{.x = 1, .y = 2}", "{[A] = 3, [B] = 4}"},
	}, {
		Name: "only the casts that C would not make",
		C:    "long f(int a, unsigned char b) { return (long)a * b + (a + b); }",
		Want: []string{"(long)a * b + (a + b)"},
	}})
}
