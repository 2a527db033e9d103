package ada_test

import (
	"testing"

	"xlate/internal/snippet"
)

func TestSpelling(t *testing.T) {
	snippet.Check(t, "ada", []snippet.Case{{
		Name: "a constant used at two types has none",
		C:    "#define N 8\n#define M 3\nunsigned f(unsigned u, int i) { return i > M ? u % N : u % (N + 1); }",
		Want: []string{"N : constant := 8;", "M : constant int := 3;", "u rem N else u rem (N + 1)"},
	}, {
		Name: "locals that never change",
		C: "double f(int n) { int twice = 2 * n, four = 4; double tenth = 0.1;" +
			"return twice + 9 / four + tenth * 3; }",
		Want: []string{"twice : constant int", "four : constant int", "tenth : double"},
	}, {
		Name: "a type yields to an object, and a keyword takes a word",
		C: "struct stage { int type; }; struct job { struct stage stage; };" +
			"int f(struct job in) { return in.stage.type; }",
		Want: []string{"stage : stage_Type;", "in_Arg.stage.type_Field"},
	}, {
		Name: "a hidden name is qualified",
		C:    "int Total; int f(int total) { return total + Total; }",
		Want: []string{"total + Unit.Total"},
	}, {
		Name:   "a temporary opens no block",
		C:      "int g(void); int f(int n) { int a, b; do { a = g(); b = g(); } while (n--); return a + b; }",
		Want:   []string{"a, b, old_n : int;"},
		Absent: []string{"declare"},
	}, {
		Name:   "bits of a byte need no conversion",
		C:      "int f(unsigned char flags) { if (flags & 16) return 2; return 3; }",
		Absent: []string{"int (flags)"},
	}, {
		Name: "bounds and cases",
		C:    "#define N 8\nint a[N + 2]; int f(int c) { switch (c) { case 'a': return 2; } return 3; }",
		Want: []string{"(0 .. N + 1)", "case As_ASCII (c) is when 'a' =>"},
	}, {
		Name: "library calls",
		C: "#include <assert.h>\n#include <math.h>\n#include <stdlib.h>\n" +
			"double f(double x) { assert(getenv(\"A\")); return fabs(x); }",
		Want: []string{"procedure Assert", `getenv ("A" & nul) /= null`, "return abs x;"},
	}, {
		Name: "a negation that GNAT would ask about",
		C:    "unsigned f(unsigned a, unsigned b) { return ~a & b; }",
		Want: []string{"(not a) and b"},
	}, {
		Name: "an access is made in the standard way where that is legal",
		C: "struct s { int n; } g; const int k = 1; void (*use)(const int *);\n" +
			"void f(void) { int local = 0; use(&g.n); use(&local); use(&k); }",
		Want: []string{"n : aliased int;", "g.n'Access", "local'Unchecked_Access", "k'Unrestricted_Access"},
	}, {
		Name: "pointers are ordered by operators",
		C:    "int *low, *high; int f(void) { return low < high ? 2 : 3; }",
		Want: []string{"if low < high then"},
	}, {
		Name: "a string keeps the macros that it is joined from",
		C:    "#define ROOT \"/usr\"\nconst char *f(void) { return ROOT \"/lib\"; }",
		Want: []string{`ROOT : constant char_Array := "/usr";`, `ROOT & "/lib" & nul`},
	}, {
		Name: "a bound may measure a number",
		C:    "#define WORDS (64 / sizeof(long))\nlong a[WORDS];",
		Want: []string{"(0 .. int (WORDS) - 1)"},
	}, {
		Name: "flags have a type of their own",
		C: "enum mode { READ = 1, WRITE = 2 }; static enum mode allowed = READ;\n" +
			"int main(void) { allowed |= WRITE; return allowed & READ ? 2 : 3; }",
		Want: []string{"type mode is new unsigned;", "allowed := allowed or WRITE;"},
	}})
}
