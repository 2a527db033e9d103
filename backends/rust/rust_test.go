package rust_test

import (
	"testing"

	"xlate/internal/snippet"
)

func TestSpelling(t *testing.T) {
	snippet.Check(t, "rust", []snippet.Case{{
		Name: "a cast before < needs parentheses",
		C:    "int f(int a, long b) { if (a < b) return 2; return 3; }",
		Want: []string{"(a as i64) < b"},
	}, {
		Name: "a size is no u64",
		C:    "#include <stddef.h>\nunsigned long f(size_t n) { return n; }",
		Want: []string{"n: usize", "n as u64"},
	}, {
		Name: "mut only where it changes",
		C:    "int f(int n) { int kept = n / 2, changed = n; changed /= kept; return changed; }",
		Want: []string{"let kept", "let mut changed"},
	}, {
		Name:   "unsafe only where it is earned",
		C:      "extern int shared; int pure(int n) { return n / 2; } int reads(void) { return shared; }",
		Want:   []string{"unsafe"},
		Absent: []string{`unsafe extern "C" fn pure`, "unsafe fn pure"},
	}, {
		Name: "an unsafe block holds no more than it must",
		C: `static int half(int n) { return n / 2; }
			int f(void *v, int n) { int *p = v; if (n > p[1]) n = half(*p); p++; n /= 3; return *p / n; }`,
		Want: []string{"if n > unsafe { *p.add(1) } {", "n = half(unsafe { *p });", "p = unsafe { p.add(1) }; n /= 3;",
			"unsafe { *p / n } }"},
	}, {
		Name: "unsafe statements in a row share a block",
		C:    "int f(void *v, int n) { int *p = v; p[1] = n; p[2] = n; n /= 2; p[3] = n; return n; }",
		Want: []string{"unsafe { *p.add(1) = n; *p.add(2) = n; } n /= 2; unsafe { *p.add(3) = n };"},
	}, {
		Name: "a macro hides no unsafe operation",
		C: "#define NEED(n) if (*p < (n)) return 0\n" +
			"int f(void *v, int a) { int *p = v; NEED(a); a /= 2; NEED(a); return a; }",
		Want:   []string{"unsafe { NEED!(a); }"},
		Absent: []string{"unsafe { *p"},
	}, {
		Name:   "a function is safe if its block is sound for every argument",
		C:      "unsigned bits(float f) { union { float f; unsigned u; } both = {f}; return both.u; }",
		Want:   []string{`pub extern "C" fn bits`, "unsafe { both.u }"},
		Absent: []string{`unsafe extern "C" fn bits`},
	}, {
		Name:   "a dense object is assigned",
		C:      "#include <string.h>\nint f(int i) { int a[4]; memset(a, 0, sizeof a); return a[i]; }",
		Want:   []string{"[0i32; 4]"},
		Absent: []string{"memset"},
	}, {
		Name: "a function that must be inlined says so",
		C: "static inline __attribute__((always_inline)) int g(int n) { return n * 3; }\n" +
			"int f(int n) { return g(n); }",
		Want: []string{"#[inline(always)] fn g"},
	}})
}
