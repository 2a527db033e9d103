package pascal_test

import (
	"testing"

	"xlate/internal/snippet"
)

func TestSpelling(t *testing.T) {
	snippet.Check(t, "pascal", []snippet.Case{{
		Name:   "members and keywords",
		C:      "struct node { int type; struct node *next; }; int f(struct node *node) { return node->next->type; }",
		Want:   []string{"Pnode = ^Tnode;", "node.next.&type"},
		Absent: []string{"^."},
	}, {
		Name: "variables of one type share a line",
		C:    "long f(int n) { int i = n; long sum = n; int j = n; int k = n; /* last */ return i + j + k + sum; }",
		Want: []string{"var i, j", "sum: Int64;"},
	}, {
		Name:   "only typecasts that change a result",
		C:      "unsigned char b; int f(unsigned u, int i, long l) { b = i; return l < i ? (u + i) / 2 : 7; }",
		Want:   []string{"b := i;", "l < i", "UInt32(u + i) div 2"},
		Absent: []string{"Int64(i)"},
	}, {
		Name: "a shift of what is never negative",
		C:    "int f(int n) { if (n < 0) return n >> 1; return n >> 2; }",
		Want: []string{"SarLongint(n, 1)", "n shr 2"},
	}, {
		Name:   "a whole object is filled",
		C:      "#include <string.h>\nstruct s { char c; long l; } s; void f(void) { memset(&s, 0, sizeof s); }",
		Want:   []string{"FillChar(s, SizeOf(s), 0);"},
		Absent: []string{"memset"},
	}, {
		Name:   "a procedure type stands beside its first use",
		C:      "struct hooks { void (*report)(int); } hooks;",
		Want:   []string{"TreportFn = procedure"},
		Absent: []string{"unit c_runtime"},
	}, {
		Name: "a loop keeps its test only where its limit might wrap",
		C: "void g(int); static void f(int n) { for (int i = 0; i < n; i++) g(i); }\n" +
			"void h(int m) { f(3); f(5); for (int i = 0; i < m; i++) g(i); }",
		Want:   []string{"if m > 0 then"},
		Absent: []string{"if n > 0 then"},
	}, {
		Name: "a case label stays with the caller of the macro that starts with it",
		C: "#define STEP(label) case label: g(label); g(0)\nvoid g(int);\n" +
			"void f(int n) { switch (n) { STEP(1); break; STEP(2); } }",
		Want: []string{"1: STEP(1);"},
	}, {
		Name: "a static formula is inline",
		C:    "static int low(const int *p) { return p[1] & 7; } int f(const int *p) { return low(p); }",
		Want: []string{"): Int32; inline;"},
	}})
}
