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
		Name:   "a dense object is assigned",
		C:      "#include <string.h>\nint f(int i) { int a[4]; memset(a, 0, sizeof a); return a[i]; }",
		Want:   []string{"[0; 4]"},
		Absent: []string{"memset"},
	}})
}
