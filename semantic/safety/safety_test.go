package safety_test

import (
	"strings"
	"testing"

	"xlate/internal/snippet"
)

// Each function's name says whether it is unsafe. The members of `hidden` keep pointers raw.
const operations = `
#include <stddef.h>
#include <time.h>
union word { int i; float f; };
struct pair { int a, b; };
extern struct { int *number; struct pair *pair; int (*call)(void); } hidden;
extern int counter;
extern const int limits[4];
static const int table[4] = {1, 2, 3, 4};
int imported(void);

int safe_arithmetic(int a) { return a * 2 + table[a & 3]; }
int safe_caller(int a) { return safe_arithmetic(a); }
int safe_recursion(int a) { return a ? safe_recursion(a - 1) : 0; }
int *safe_address_of_static(void) { return &counter; }
size_t safe_offset(void) { return (size_t)&((struct pair *)0)->b; }
union word safe_union_write(void) { union word w = {0}; w.f = 1; return w; }
int safe_union_read(union word w) { return w.i; }
int safe_volatile(void) { volatile int n = 1; return n; }
long safe_time(void) { return time(NULL); }

int unsafe_deref(void) { return *hidden.number; }
int unsafe_static(void) { return counter; }
size_t unsafe_size_of_import(void) { return sizeof limits; }
int unsafe_partial_union(int n) { union { int i; char c; } u; u.c = n; return u.i; }
int unsafe_union_with_truth(int n) { union { char c; _Bool b; } u = {n}; return u.b; }
int unsafe_volatile(void) { static volatile int n = 1; return n; }
long unsafe_time(void *to) { return time(to); }
int unsafe_import(void) { return imported(); }
int unsafe_indirect(void) { return hidden.call(); }
int unsafe_cycle_b(int);
int unsafe_cycle_a(int n) { return unsafe_cycle_b(n); }
int unsafe_cycle_b(int n) { return n ? unsafe_cycle_a(n - 1) : unsafe_static(); }
typedef unsigned long (*plain)(void);
typedef size_t (*sized)(void);
plain unsafe_retyped_callback(sized f) { return f; }
`

func TestMark(t *testing.T) {
	checked := 0
	for f := range snippet.Translate(t, "rust", operations).Program.Funcs {
		checked++
		if want := strings.HasPrefix(f.Name, "unsafe_"); f.Unsafe != want {
			t.Errorf("%s: Unsafe is %v", f.Name, f.Unsafe)
		}
	}
	if checked < 16 {
		t.Errorf("only %d functions were translated", checked)
	}
}
