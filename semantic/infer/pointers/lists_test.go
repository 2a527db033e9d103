package pointers_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// Each world has a list of its own type, and one function that walks and changes it. That is put together from the
// usual steps, with now and then one that is valid C but spoils what a link would stand for.
func TestRandomLists(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+max(*seedCount/3, 1); seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			p := program(t, randomLists(seed))
			if report := compare(t, p); report.Safe < report.Raw/2 || report.Raw == 0 {
				t.Errorf("%d pointers are safe and %d raw; the test needs both", report.Safe, report.Raw)
			}
			if broken := brokenClaim(t, p, ""); broken != "" {
				t.Error(broken)
			}
		})
	}
}

func randomLists(seed uint64) string {
	const worlds = 40
	text, calls := "#include <stdio.h>\n#include <stdlib.h>\n", ""
	for i := range uint64(worlds) {
		world := strings.Replace(listWorld, "WALK", expand(rand.New(rand.NewPCG(seed, i)), "<walk>"), 1)
		text += strings.ReplaceAll(world, "$", fmt.Sprintf("w%d_", i))
		calls += fmt.Sprintf("    w%d_run();\n", i)
	}
	return text + "int main(void) {\n" + calls + "    return 0;\n}\n"
}

const listWorld = `
typedef struct $node { int v; struct $node *next; } $node;
static $node *$make(int v) { $node *n = malloc(sizeof *n); n->v = v; n->next = NULL; return n; }
static $node *$maybe(int v) { if (v % 3 == 1) return NULL; return $make(v); }
static int $odd(const $node *n) { return n->v & 1; }
static void $grow($node *n) { if (n->v < 50) { $node *m = $make(n->v + 50); m->next = n->next; n->next = m; } }
static void $walk($node **head, int k) { WALK }
static void $run(void) {
	for (int k = 0; k < 7; k++) {
		$node *list = NULL;
		for (int i = 0; i < k; i++) { $node *n = $make(i * 5 % 7); n->next = list; list = n; }
		$walk(&list, k * 3 % 7);
		for (const $node *n = list; n; n = n->next) printf("%d ", n->v);
		putchar('\n');
	}
}
`

// Nothing is freed that could still be reached, whichever way each name is spelled out.
var listGrammar = map[string][]string{
	"walk": {
		"<start> while (cur) { if (<test>) { <unlink> free(cur); return; } <look> <step> }",
		"<start> while (cur && !(<test>)) { <look> <step> } if (!cur) return; <unlink> <seen> free(cur);",
		"<start> while (cur) { $node *next = cur->next; <look> " +
			"if (<test>) { <drop> } else { prev = cur; } cur = next; }",
		"<start> while (cur) { if (<test>) { $node *gone = cur; <unlink> cur = cur->next; free(gone); } " +
			" else { <step> } }",
		"<start> $node *n = $make(k); while (cur && !(<test>)) { <look> <step> } <insert>",
		"$node **link = head; while (*link) { $node *cur = *link; <look> if (<test>) { *link = cur->next; <seen> " +
			"free(cur); } else link = &cur->next; }",
		"$node *first = NULL, *prev = NULL; " +
			"for (int i = 0; i < k; i++) { $node *n = <fresh>; <append> } *head = first;",
	},
	"start": {"$node *prev = NULL, *cur = *head;", "$node *cur = *head; $node *prev = NULL;"},
	"test":  {"cur->v == k", "cur->v > k", "$odd(cur)", "cur->next == NULL"},
	"look": {
		"", "", "", "cur->v += 2;", `printf("<%d>", cur->v);`, "$grow(cur);", "(*head)->v++;",
		"if (cur->next) cur->next->v++;", "if (cur->v == 3) { $node *m = $make(9); m->next = *head; *head = m; }",
	},
	"seen": {"", "", `printf("[%d]", cur->v);`, `printf("[%d]", cur->next != NULL);`},
	"step": {
		"prev = cur; cur = cur->next;", "prev = cur; cur = prev->next;",
		"{ $node *after = cur->next; prev = cur; cur = after; }",
	},
	"unlink": {
		"if (prev) prev->next = cur->next; else *head = cur->next;",
		"if (prev == NULL) { *head = cur->next; } else { prev->next = cur->next; }",
		"if (!prev) *head = cur->next; else prev->next = NULL;",
	},
	"drop": {
		"if (prev) prev->next = next; else *head = next; free(cur);",
		"free(cur); if (!prev) *head = next; else prev->next = next;",
	},
	"insert": {
		"n->next = cur; if (prev) prev->next = n; else *head = n;",
		"if (prev) prev->next = n; else *head = n; n->next = cur;",
		"if (!prev) { *head = n; } else { prev->next = n; } n->v += 1; n->next = cur;",
	},
	"fresh": {"$make(i)", "$make(i)", "$maybe(i)"},
	"append": {
		"if (prev) prev->next = n; else first = n; prev = n;",
		"if (!first) { first = prev = n; } else if (prev) { prev->next = n; prev = n; }",
		"if (!n) continue; if (first == NULL) { first = prev = n; } else { prev->next = n; prev = prev->next; }",
		"if (!n) continue; if (!first) first = n; else prev->next = n; if (i != 2 || !prev) prev = n;",
	},
}

func expand(random *rand.Rand, text string) string {
	for {
		before, rest, _ := strings.Cut(text, "<")
		name, after, _ := strings.Cut(rest, ">")
		choices := listGrammar[name]
		switch {
		case rest == "":
			return text
		case choices == nil:
			return before + "<" + expand(random, rest)
		}
		text = before + choices[random.IntN(len(choices))] + after
	}
}
