package rust_test

import (
	"strings"
	"testing"

	"xlate/internal/snippet"
)

func TestMacroRules(t *testing.T) {
	snippet.Check(t, "rust", []snippet.Case{{
		Name: "a macro that captures is defined where that is in scope",
		C: "#define NEED(n) if (left < (n)) goto out\nvoid use(int);\n" +
			"void f(int left) { use(1); NEED(2); use(2); NEED(left / 2); use(3); out: use(4); }",
		Want:   []string{"'out: { macro_rules! NEED { ($n:expr) => { if left < $n {", "NEED!(2);", "NEED!(left / 2);"},
		Absent: []string{"// NEED:"},
	}, {
		Name: "one that does not serves the whole module",
		C: "#define CHECK(call) do { int status = call; if (status) return status; } while (0)\nint g(int);\n" +
			"int f(void) { CHECK(g(1)); return 7; }\nint h(void) { CHECK(g(2)); return 8; }",
		Want:   []string{"let status = $call;", "CHECK!(g(1));", "CHECK!(g(2));"},
		Absent: []string{"CHECK_2"},
	}, {
		Name:   "an argument that is no expression leaves the expansion",
		C:      "#define STOP(op) if (a op b) return 5\nint f(int a, int b) { STOP(<); return 7; }",
		Want:   []string{"// STOP:"},
		Absent: []string{"macro_rules! STOP"},
	}, {
		Name: "one that changes its caller's variables names them",
		C: "#define DROP(n) (bits >>= (n), left -= (n))\n" +
			"int f(int bits, int left) { DROP(3); return bits + left; }",
		Want:   []string{"bits >>= $n;", "DROP!(3);"},
		Absent: []string{"fn DROP"},
	}, {
		Name: "a variadic one hands its further arguments on",
		C: "#define LOG(level, ...) if (level < limit) say(__VA_ARGS__)\nint limit; void say(int, ...);\n" +
			"void f(void) { LOG(1, 2); LOG(3, 4, 5); }",
		Want: []string{"($level:expr, $($args:tt)*) =>", "say($($args)*);", "LOG!(1, 2);", "LOG!(3, 4, 5);"},
	}, {
		Name: "one that gives a value takes a type",
		C: "#define NEW(t) ((t *)get(sizeof(t)))\nvoid *get(unsigned long); int *a; double *b;\n" +
			"void f(void) { a = NEW(int); b = NEW(double); }",
		Want: []string{"($t:ty) =>", "size_of::<$t>()", "NEW!(i32)", "NEW!(f64)"},
	}, {
		Name: "an argument may be a call without a value",
		C:    "#define LOCKED(act) (lock(), (act), lock())\nvoid lock(void), g(int);\nvoid f(void) { LOCKED(g(1)); }",
		Want: []string{"$act;", "LOCKED!(g(1));"},
	}, {
		Name: "one that chooses among numbers of several types is one generic function",
		C: "#define MAX(a, b) ((a) > (b) ? (a) : (b))\n" +
			"double f(int n, double x) { return MAX(n, 1) + MAX(x, 0.5) + MAX(1L, 2L); }",
		Want:   []string{"fn MAX<T: PartialOrd>(a: T, b: T) -> T", "MAX(x, 0.5)", "MAX::<i64>(1, 2)"},
		Absent: []string{"MAX_double"},
	}, {
		Name: "one that opens a loop takes its body, and the name of its counter",
		C:    "#define TIMES(i, n) for (int i = 0; i < (n); i++)\nvoid g(int);\nvoid f(int n) { TIMES(k, n) g(k); }",
		Want: []string{"($i:ident, $n:expr, $body:block) =>", "TIMES!(k, n, {"},
	}, {
		Name: "a path to a member takes the record",
		C:    "#define Freq fc.freq\nstruct s { struct { int freq; } fc; };\nint f(struct s v) { return v.Freq; }",
		Want: []string{"$record.fc.freq", "Freq!(v)"},
	}, {
		Name: "the rows of a table",
		C: "#define ROW(id) {#id, id}\nstruct row { const char *name; int id; };\nenum { A, B };\n" +
			"struct row rows[] = {ROW(A), ROW(B)};",
		Want: []string{`ROW!(A, c"A")`},
	}, {
		Name: "a string keeps the macros that it is joined from",
		C:    "#define ROOT \"/usr\"\nconst char *f(void) { return ROOT \"/lib\"; }",
		Want: []string{`crt::join!(ROOT, c"/lib")`},
	}, {
		Name: "one that does nothing is a call only if it is given variables",
		C: "#define lock(s) ((void)0)\n#define check(c) ((void)0)\n" +
			"int f(int state) { lock(state); check(state > 0); check(state); return state; }",
		Want:   []string{"lock(state);"},
		Absent: []string{"fn check"},
	}, {
		Name: "a long invocation ends without a comma",
		C: "#define TRY(a, b) if (a) return b\nint g(const char *);\n" +
			"int f(void) { TRY(g(\"" + strings.Repeat("too long to lay out ", 6) + "\"), 77); return 7; }",
		Want: []string{"!= 0, 77);"},
	}, {
		Name: "the instances of a template keep their own names",
		C: "#define NAME first\nstatic int NAME(void) { return 2; }\n#undef NAME\n" +
			"#define NAME second\nstatic int NAME(void) { return 3; }\nint f(void) { return first() + second(); }",
		Want: []string{"fn first()", "fn second()"},
	}})
}
