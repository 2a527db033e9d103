package rust_test

import (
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
	}})
}
