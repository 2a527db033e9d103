package rewrite

import "testing"

func rewritten(t *testing.T, source string) string {
	w, _ := apply(t, enter(t, files{"main.c": source}))
	must(0, w.Write())
	return text("main.c")
}

const constants = `#define OP_ADD 1 // plus
/* then

   minus */
#define OP_SUB (OP_ADD + 1)
#define OP_UNUSED (OP_ADD << 2)
#define OP_MUL 3

#define OP_FAR 9
#define LOOK 1
#define COPY 2
#define OTHER 5
#define IDLE 8
`

func TestRelatedConstantsShareAnEnum(t *testing.T) {
	const sum = "OP_ADD + OP_SUB + OP_MUL + OP_FAR + LOOK + COPY + OTHER"
	for main, want := range map[string]string{
		"int main(void) {\n  return " + sum + ";\n}\n": `enum {
  OP_ADD = 1, // plus
  /* then

     minus */
  OP_SUB = OP_ADD + 1,
  OP_UNUSED = OP_ADD << 2,
  OP_MUL = 3
};

enum { OP_FAR = 9 };
enum {
  LOOK = 1,
  COPY = 2
};
enum { OTHER = 5 };
#define IDLE 8
`,
		"int main(void) { return " + sum + "\n#ifdef DEBUG\n+ __LINE__\n#endif\n; }\n": `enum { OP_ADD = 1, // plus
/* then

   minus */
       OP_SUB = OP_ADD + 1,
       OP_UNUSED = OP_ADD << 2,
       OP_MUL = 3 };

enum { OP_FAR = 9 };
enum { LOOK = 1,
       COPY = 2 };
enum { OTHER = 5 };
#define IDLE 8
`,
	} {
		if got := rewritten(t, constants+main); got != want+main {
			t.Errorf("got\n%s", got)
		}
	}
}

func TestFunctionsTakeTheStyleOfTheirFile(t *testing.T) {
	const macros = `int total;
#define ADD(n) do { \
        if ((n) > 0) \
            total += (n); \
    } while (0)
#define MIXED(a, b) \
    ((a) * 2 + \
     (b))
`
	const code = "\tADD(n);\n\treturn MIXED(n, 1);\n}\n"
	for main, want := range map[string]string{
		"int f(int n)\n{\n" + code: "int total;\nstatic inline void ADD(int n)\n{\n\tif (n > 0)\n\t\ttotal += n;\n}\n" +
			"static inline int MIXED(int a, int b)\n{\n\treturn a * 2 +\n\t\tb;\n}\n",
		"int f(int n) {\n" + code: "int total;\nstatic inline void ADD(int n) {\n\tif (n > 0)\n\t\ttotal += n;\n}\n" +
			"static inline int MIXED(int a, int b) {\n\treturn a * 2 +\n\t\tb;\n}\n",
	} {
		if got := rewritten(t, macros+main); got != want+main {
			t.Errorf("got\n%s", got)
		}
	}
}
