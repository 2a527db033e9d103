package main

import (
	"strings"
	"testing"
)

// Each unit but the first passes over the declarations of common.h that it does not mention.
var sharingHeaders = map[string]string{
	"common.h": `#include <stdio.h>
#define PAIR(name, type) typedef struct { type a; } name##_first; typedef struct { type b[2]; } name##_second;
struct later *find(void); /* declares the tag */
typedef int number;
struct __attribute__((packed)) tight { char c; number n; };
enum { RED = 3, GREEN };
PAIR(pair, short)
/* Nobody calls this. */
static inline number unused(number n) { return n + 1; }
static const int steps[] = {1, GREEN};
static inline number green(void) { return steps[1]; }
static inline int count(void) { static int calls; return ++calls; }
static inline void leave(int *n) { printf("left %d\n", *n); }
static inline int aliased(void) { return 7; }
static inline WIDE scaled(WIDE n) { return n * 2; }
__attribute__((constructor)) static inline void greet(void) { puts("hello"); }
int second(void), third(void);
`,
	"a.c": "#define WIDE int\n#include \"common.h\"\nint nobody(void) { return count(); }\n",
	"b.c": `#define WIDE double
#include "common.h"
int other(void) __attribute__((alias("aliased")));
int second(void) {
    int guard __attribute__((cleanup(leave))) = green();
    pair_second pair = {{1, 2}};
    return pair.b[1] + other() + count() + (int)(scaled(1.25) * 10);
}
`,
	"c.c": `#define WIDE int
#include "common.h"
int main(void) {
    struct __attribute__((unused)) tight t = {1, 2};
    int first = count();
    return printf("%d %d %d\n", (int)sizeof t, first, second()) < 0;
}
`,
}

func TestUnitsShareTheReadingOfHeaders(t *testing.T) {
	f := newFolder(t, sharingHeaders)
	// No program takes a.o from the archive, so it cannot stand in for the others.
	f.expect(0, "1 program", "capture", "--", "sh", "-c", "cc -c a.c b.c && ar rc liball.a a.o b.o && cc c.c liball.a")
	for name, input := range map[string][]string{"files": {"c.c", "b.c", "a.c"}, "capture": {"-p", "build.json"}} {
		f.expect(0, "Same behaviour", append([]string{"check", "--target=c"}, input...)...)
		f.expect(0, "", append([]string{"--target=c", "--verify-ir", "-o", name}, input...)...)
		header := f.run(name, "", "find", ".", "-name", "common.h", "-exec", "cat", "{}", "+")
		for _, kept := range []string{"Nobody calls this", "number unused(", "declares the tag", "} pair_first;"} {
			if times := strings.Count(header, kept); times != 1 {
				t.Errorf("%s: %q stands %d times in\n%s", name, kept, times, header)
			}
		}
	}
}
