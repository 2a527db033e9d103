package pointers_test

import (
	"strings"
	"testing"

	"xlate/internal/difftest"
	"xlate/semantic/infer/pointers"
)

// hidden gives back its argument, in a way that no analysis follows.
const hidden = `
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
static void *hidden(void *p) { volatile uintptr_t bits = (uintptr_t)p; return (void *)bits; }
`

// Each program is valid C, and what is said about it is false.
var falseWords = map[string]struct{ configuration, code, fault string }{
	"null": {`assert = { "get.p" = "reference" }`, `
		static int get(int *p, int use) { return use ? *p : 0; }
		int main(void) { return get(hidden(0), 0); }`, "is null"},
	"reference": {`assert = { "add.to" = "reference" }`, `
		static int *other;
		static void add(int *to) { *to += 1; *other += 2; *to += 3; }
		int main(void) { int n = 0; other = hidden(&n); add(hidden(&n)); return n; }`, "reached in another way"},
	"two references": {`assert = { "add.to" = "reference", "add.from" = "reference" }`, `
		static void add(int *to, int *from) { *to += *from; *to += *from; }
		int main(void) { int n = 1; add(hidden(&n), hidden(&n)); return n; }`, "share memory"},
	"short slice": {`assert = { "last.a" = "slice(n)" }`, `
		static int last(int *a, int n) { return a[n]; }
		int main(void) { int a[3] = {1, 2, 3}; return last(hidden(a), 2); }`, "outside its slice"},
	"long slice": {`assert = { "first.a" = "slice(n)" }`, `
		static int first(int *a, int n) { return a[n > 0]; }
		int main(void) { int a[3] = {1, 2, 3}; return first(hidden(a), 9); }`, "longer than its memory"},
	"text": {`assert = { "second.s" = "text" }`, `
		static int second(const char *s) { return s[1]; }
		int main(void) { char s[2] = {'a', 'b'}; return second(hidden(s)); }`, "no terminator"},
	"owner": {`assert = { "stack.items" = "owner" }`, `
		struct stack { char *items[2]; int count; };
		static char *top(struct stack *s) { return s->items[s->count - 1]; }
		int main(void) {
			struct stack s = {{strdup("a")}, 1};
			char *first = top(&s);
			puts(s.items[0]);
			free(first);
		}`, "handed on"},
	"member": {`assert = { "span.at" = "slice(n)" }`, `
		struct span { const int *at; int n; };
		int main(void) {
			int a[3] = {1, 2, 3};
			struct span s = {hidden(a), 2};
			return s.at[s.n];
		}`, "outside its slice"},
	"allocator": {`allocators = { same = "" }`, `
		struct pair { int a, b; };
		static void *same(size_t n) { static void *kept; if (!kept) kept = hidden(calloc(1, n)); return kept; }
		static int *kept;
		static void fill(struct pair *p) { p->a = 1; p->b = 2; p->a += p->b; *kept = 7; p->b += p->a; p->a++; }
		int main(void) {
			struct pair *p = same(sizeof *p);
			kept = same(sizeof *kept);
			fill(p);
			return p->a;
		}`, "reached in another way"},
}

func TestTheCheckerRefutesFalseWords(t *testing.T) {
	for name, c := range falseWords {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := program(t, hidden+c.code)
			if broken := brokenClaim(t, p, ""); broken != "" {
				t.Errorf("with nothing said: %s", broken)
			}
			if broken := brokenClaim(t, p, "[pointers]\n"+c.configuration); !strings.Contains(broken, c.fault) {
				t.Errorf("got %q, want %q", broken, c.fault)
			}
		})
	}
}

func TestTheCheckerNoticesABrokenAnalysis(t *testing.T) {
	pointers.SkipBodyChecks(t)
	for fault, code := range map[string]string{
		"handed on": `
			struct cell { int *value; };
			int main(void) {
				struct cell cell;
				int *p = malloc(sizeof *p);
				*p = 1;
				cell.value = p;
				*p += 1;
				printf("%d\n", *cell.value);
				free(cell.value);
			}`,
		"share memory": `
			static void add(int *to, int *from) { *to += *from; *to += *from; }
			int main(void) { int n = 1; add(&n, &n); return n; }`,
	} {
		if broken := brokenClaim(t, program(t, hidden+code), ""); !strings.Contains(broken, fault) {
			t.Errorf("got %q, want %q", broken, fault)
		}
	}
}

func TestClaimsHoldInTheTestPrograms(t *testing.T) {
	for _, p := range difftest.Programs(t, "../../../testdata/programs") {
		if strings.HasPrefix(p.Name, "macro-") || strings.HasPrefix(p.Name, "names-") {
			continue // they have hardly a pointer
		}
		t.Run(p.Name, func(t *testing.T) {
			t.Parallel()
			if broken := brokenClaim(t, p, ""); broken != "" {
				t.Error(broken)
			}
		})
	}
}
