package assist

import (
	"os"
	"strings"
	"testing"
	"time"
)

const (
	twice = `int base(int n) { return n; }
#define TWICE(x) (base(x) /* doubled */ * 2)
int other(int n) { return n; }
int main(void) { int a = 3; return TWICE(a) - 6; }
`
	rightTwice = "static inline int TWICE(int x) { return base(x) * 2; }"
	wrongTwice = "static inline int TWICE(int x) { return base(x) * 3; }"
	size       = "#define SIZE 8\nstruct s { char bytes[SIZE]; } s;\n"
	limit      = "#define LIMIT 8\nint f(void) { return LIMIT; }\n"
	build      = "gcc main.c && ./a.out"
)

func TestGates(t *testing.T) {
	for _, c := range []struct{ source, proposal, gate, message string }{
		{twice, "#undef TWICE\n" + rightTwice, gateDeclarations, "directive"},
		{twice, rightTwice + "\n%:include \"main.c\"", gateDeclarations, "directive"},
		{twice, rightTwice + " // \\ \nint x;", gateDeclarations, "splice"},
		{twice, `_Pragma("pack(1)") ` + rightTwice, gateDeclarations, "_Pragma"},
		{twice, "__attribute__((constructor)) " + rightTwice, gateDeclarations, "__attribute__"},
		{twice, "/* \u202e */" + rightTwice, gateDeclarations, "cannot be seen"},
		{twice, rightTwice + " /* open", gateDeclarations, "unterminated"},
		{twice, rightTwice + " static", gateDeclarations, "whole C declarations"},
		{twice, "static int TWICE(int x) { return x +* ; }", gateDeclarations, "error"},
		{twice, "static int DOUBLE(int x) { return x; }", gateDeclarations, "does not declare TWICE"},
		{twice, "int TWICE(int x) { return base(x) * 2; }", gateDeclarations, "must be static"},
		{twice, rightTwice + " enum { SPARE };", gateDeclarations, "does not need"},
		{
			twice, "enum { a = 2 }; static int TWICE(int x) { return base(x) * a; }", gateDeclarations,
			"already uses the name a",
		},
		{twice, "static int TWICE(int x) { static int n; return base(x) + n++; }", gateDeclarations, "keeps state"},
		{twice, "static int TWICE(int x, int y) { return base(x) * y; }", gateCallSites, "TWICE(a)"},
		{size, "enum { SIZE = 9 };", gateLayouts, "struct s has size 8"},
		{twice, "static int TWICE(int x) { return x * 2; }", gateReach, "the macro uses base"},
		{twice, "static int TWICE(int x) { int other(int); return base(x) + other(x); }", gateDeclarations, "other"},
		{"int other(void);\n" + strings.Split(twice, "int other")[0] + "int f(void) { return TWICE(1); }",
			"static int TWICE(int x) { return base(x) + other(); }", gateReach, "the proposal uses other"},
		{twice, "static long TWICE(int x) { return base(x) * 2; }", gateTypes, "was int and would be long"},
		{"#define COUNT unsigned\nCOUNT n;\n", "typedef int COUNT;", gateTypes, "was unsigned int"},
		{limit, "enum { LIMIT = 9 };", gateValues, "was 8 and would be 9"},
		{
			"int depth;\n#define DEPTH depth\nint f(void) { return DEPTH; }\n", "static int DEPTH;", gateDeclarations,
			"const",
		},
		{
			"int depth;\n#define DEPTH depth\nint f(void) { return DEPTH; }\n", "static const int DEPTH = 0;",
			gateReach, "depth",
		},
		{
			"#define NAME \"ab\"\nconst char *f(void) { return NAME; }\n", `static const char NAME[] = "ba";`,
			gateValues, `"ab"`,
		},
		{twice, "static int TWICE(int x) { int idle; return base(x) * 2; }", gateCompiler, "unused variable"},

		{twice, rightTwice, "", ""},
		{
			twice, "static int times_two(int n) { return n * 2; }\nstatic int TWICE(int x) { return " +
				"times_two(base(x)); } // end", "", "",
		},
		{size, "enum { SIZE = 8 };", "", ""},
		{limit, "static const int LIMIT = 8;", "", ""},
		{"#define COUNT unsigned\nCOUNT n;\n", "typedef unsigned COUNT;", "", ""},
		{"#define NAME \"ab\"\nconst char *f(void) { return NAME; }\n", `static const char NAME[] = "ab";`, "", ""},
		{"#define ODD(n) ((n) % 2 != 0)\nint f(int i, long l) { return ODD(i) + ODD(ODD(l)); }\n",
			"static inline int ODD(long n) { return n % 2 != 0; }", "", ""},
		{"void put(int);\n#define BOTH(n) do { put(n); put(-(n)); } while (0)\nvoid f(void) { BOTH(1); }\n",
			"static inline void BOTH(int n) { put(n); put(-n); }", "", ""},
	} {
		t.Run(c.proposal, func(t *testing.T) {
			f := newFixture(t, c.source, proposes(c.proposal))
			outcome := Rejected
			if c.gate == "" {
				outcome = Passed
			}
			f.expect(f.run(), outcome, c.gate, c.message)
		})
	}
}

// Such a macro is never chosen, so the gate is the second line of defence.
func TestConditionsGate(t *testing.T) {
	f := newFixture(t, limit+"#if LIMIT > 4\nint wide;\n#endif\n", proposes("enum { LIMIT = 8 };"))
	c := &consultation{macro: f.verdicts[0].Macro, messages: opening(ZeroShot, "")}
	must(0, consult(t.Context(), f.w, []*consultation{c}, f.options))
	f.expect(c.Result, Rejected, gateConditions, "#if LIMIT > 4")
}

func TestCommandGateAndRetry(t *testing.T) {
	f := newFixture(t, twice, proposes(wrongTwice), proposes(rightTwice))
	f.options.TestCommand = build
	f.expect(f.run(), Rejected, gateTests, "exit status 3")

	f.options.Attempts = 2
	got := f.run()
	f.expect(got, Passed, "", "")
	if got.Attempts != 2 || len(f.bodies) != 2 || !strings.Contains(f.bodies[1], "exit status 3") {
		t.Errorf("%d attempts; the second request must hold the gate's message: %q", got.Attempts, f.bodies)
	}
	if want := "+" + mark + "/* doubled */ " + rightTwice + "\n"; !strings.Contains(f.w.Diff(), want) {
		t.Errorf("the patch lacks %q:\n%s", want, f.w.Diff())
	}
	if left := must(os.ReadDir(".")); len(left) != 1 || string(must(os.ReadFile("main.c"))) != twice {
		t.Errorf("the test command changed the project: %v", left)
	}
}

func TestAttemptsAreBounded(t *testing.T) {
	f := newFixture(t, limit, proposes("enum { LIMIT = 9 };"))
	f.options.Attempts = 3
	if got := f.run(); got.Attempts != 3 || len(f.bodies) != 3 {
		t.Errorf("%d attempts in %d requests", got.Attempts, len(f.bodies))
	}
}

func TestCommandThatHangs(t *testing.T) {
	f := newFixture(t, twice, proposes(rightTwice))
	f.options.TestCommand, f.options.TestTimeout = "! grep -q proposed main.c || sleep 600", time.Second
	f.expect(f.run(), Rejected, gateTests, "did not finish")
}

func TestCommandMustPassBeforehand(t *testing.T) {
	f := newFixture(t, twice, proposes(rightTwice))
	f.options.TestCommand = "echo broken; exit 1"
	if _, err := Run(t.Context(), f.w, f.verdicts, f.options); err == nil ||
		!strings.Contains(err.Error(), "broken") || len(f.bodies) > 0 {
		t.Errorf("got %v after %d requests", err, len(f.bodies))
	}
}

func TestProposalKeepsLineNumbers(t *testing.T) {
	f := newFixture(t, limit+"int line = __LINE__;\n", proposes("enum {\n  LIMIT = 8 // bytes\n};"))
	f.run()
	if !strings.Contains(f.w.Diff(), "+"+mark+"enum { LIMIT = 8 };\n") {
		t.Errorf("got\n%s", f.w.Diff())
	}
}

func TestMacrosThatAreNotSent(t *testing.T) {
	for source, reason := range map[string]string{
		limit + "#ifdef LIMIT\n#endif\n":                                       "conditional",
		limit + "#if 0\nint x = LIMIT;\n#endif\n":                              "skips",
		"#define SKIPPED 1\nint x = SKIPPED;":                                  "macros.skip",
		"#define M(x) x##1\nint M(a);":                                         "pastes",
		"#define M 1 +\nint x = M 2;":                                          "fragment",
		"#define M __LINE__\nint x = M;":                                       "its place",
		"#define M(x) (x + n)\nint f(int n) { return M(1); }":                  "caller's variable n",
		"#define M(x) if (x) return\nvoid f(int n) { M(n); }":                  "jumps",
		"#define M(x) ((x)++)\nvoid f(int n) { M(n); }":                        "assigns",
		"#define M(x) sizeof(x)\nint f(void) { char a[3]; return M(a); }":      "size",
		"#define M(x) ((x) + (x))\nint f(int *n) { return M(n[0] += 1); }":     "twice",
		"#define M(c, x) ((c) && (x))\nint f(int n) { return M(n > 1, n++); }": "not at all",
	} {
		t.Run(reason, func(t *testing.T) {
			f := newFixture(t, source, proposes(""))
			f.expect(f.run(), NotAsked, "", reason)
			if len(f.bodies) > 0 {
				t.Errorf("sent %q", f.bodies)
			}
		})
	}
}
