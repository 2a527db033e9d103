package pointers_test

import "testing"

const view = `
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
typedef struct { const char *p; int n; } View;
`

// In each of these, a record that borrowed its text would not build, or would be wrong.
var viewTraps = map[string]string{
	"written meanwhile": `
		int main(void) { char a[8] = "abc"; View v = {a, 3}; a[0] = 'x'; puts(v.p); }`,
	"written by the callee": `
		static void show(View *v, char *s) { s[1] = 'q'; puts(v->p); }
		int main(void) { char a[8] = "abc"; View v; v.p = a; show(&v, a); }`,
	"written after the view": `
		static const char *get(View *v) { return v->p; }
		int main(void) { char a[8] = "abc"; View v = {a, 3}; const char *q = get(&v); a[0] = 'y'; puts(q); }`,
	"written in the initialiser": `
		static int poke(char *s) { return s[0]++; }
		int main(void) { char a[8] = "abc"; View v = {a, poke(a)}; puts(v.p); }`,
	"kept in a static": `
		static View kept;
		static void keep(const char *s) { kept.p = s; }
		int main(void) { char a[8] = "abc"; keep(a); puts(kept.p); }`,
	"outlives its text": `
		int main(void) {
			View v = {"", 0};
			for (int i = 0; i < 2; i++) { char b[4] = "x"; b[0] += i; v.p = b; puts(v.p); }
		}`,
	"beside the caller's": `
		static int both(View *in) { char own[3] = "ok"; View v = {own, 2}; return v.p[0] + in->p[0]; }
		int main(void) { char a[4] = "n"; View w = {a, 1}; printf("%d\n", both(&w)); }`,
	"points into itself": `
		struct self { char text[8]; const char *p; };
		static int use(struct self *s) { s->text[0] = 'k'; return s->p[0]; }
		int main(void) { struct self s = {"abc"}; s.p = s.text; printf("%d\n", use(&s)); }`,
}

func TestViewsThatMustStayRaw(t *testing.T) {
	for name, code := range viewTraps {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if compare(t, program(t, view+code)).Raw == 0 {
				t.Error("no pointer is raw")
			}
		})
	}
}

func TestAStaticThatIsAlsoAnArgument(t *testing.T) {
	t.Parallel()
	compare(t, program(t, `
		static int total = 2, calls;
		static void add(int *p) { calls++; total += *p; *p += total; }
		int main(void) { add(&total); return total + calls; }`))
}

func TestEveryPartOfAGuardStays(t *testing.T) {
	t.Parallel()
	compare(t, program(t, view+`
		static int last(int n, const int *p) { if (n == 0 || !p) return -1; return *p; }
		static int first(const int *p, int n) { if (p == NULL || n == 0) return -2; return *p; }
		static int both(const int *p, const int *q) { if (!p || !q) return -3; return *p + *q; }
		int main(void) {
			int x = 4;
			printf("%d %d %d\n", last(0, &x), last(1, NULL), last(1, &x));
			printf("%d %d %d\n", first(&x, 0), first(NULL, 1), first(&x, 1));
			printf("%d %d %d\n", both(&x, NULL), both(NULL, &x), both(&x, &x));
		}`))
}

func TestAllocationsBeyondMemory(t *testing.T) {
	t.Parallel()
	compare(t, program(t, view+`
		int main(void) {
			int *wraps = calloc((size_t)1 << 62, 8 * sizeof(int)), *kept = malloc(sizeof(int));
			*kept = 5;
			int *grown = realloc(kept, sizeof(int) << 58);
			printf("%d %d\n", !wraps, grown ? 0 : *kept);
		}`))
}

func TestFaultsFoundInRandomPrograms(t *testing.T) {
	t.Parallel()
	compare(t, program(t, `
		static int number = 1, *raw = &number;
		static int **const constant = 0;
		int main(void) {
			int *p = raw + (long)raw % 1, **holder = &p;
			*p = 2;
			const char *words[2] = {"a", "b"}, **volatile other = 0;
			return **holder + (constant != 0) + (words + 1 == other);
		}`))
}
