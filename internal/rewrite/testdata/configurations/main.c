/* Each macro whose name starts with KEEP must stay one, or some configuration would change. The others convert. */
#include <assert.h>
#include <stdio.h>
#ifdef OTHER
#include "other.h"
#endif

#ifndef SCALE
#define SCALE 2
#endif
#define KEEP_GROW(x) ((x) * SCALE)
#define KEEP_MORE (SCALE + 1)
#define KEEP_DEEP(x) (KEEP_GROW(x) + 1)
#define KEEP_TWICE(x) ((x) + (x))
#define KEEP_PASSED(x) ((x) - 1)
#define KEEP_PASSING(x) KEEP_PASSED(x)
#define KEEP_GIVEN(x) ((x) * GIVEN)

#ifdef OTHER
#define CHECK(n) if ((n) > 3) return -1
#define KEEP_TRACE(x) printf("%g\n", (double)(x))
#define REAL double
#define KEEP_TEXT(x) KEEP_QUOTE(x)
typedef double real;
static double level = 1.5;
#else
#define CHECK(n) (void)(n)
#define KEEP_TRACE(x)
#define REAL int
#define KEEP_TEXT(x) "none"
typedef int real;
static int level = 1;
static int only_here(int n) { return n; }
#endif
#define KEEP_QUOTE(x) #x

typedef REAL number;
struct box {
    REAL side;
    number weight;
    int count;
#ifndef OTHER
    int extra;
#endif
#ifdef OTHER
    double
#else
    int
#endif
    split;
};

static int total;
#define KEEP_PUT(n) do { CHECK(n); total += (n); } while (0)
#define KEEP_HALF(x) ((real)(x) / 2)
#define KEEP_LEVEL(x) (level * (x))
#define KEEP_SIDE(b) ((b)->side)
#define KEEP_SPLIT(b) ((b)->split)
#define KEEP_HEAVIER(b) ((b)->weight + 1)
#define KEEP_EXTRA(b) ((b)->extra)
#define KEEP_CALL(n) only_here(n)
#define KEEP_SQUARE(x) ((x) * (x))
#define KEEP_CUBE(x) ((x) * (x) * (x))
#define KEEP_NEGATED(x) (-(x))
#define KEEP_SHOWN 7
#define KEEP_RATIO 1.25
#define WEIGHT(b) ((b)->weight)
#define COUNT(b) ((b)->count + LIMIT)
#define LIMIT 8
#define MASK (LIMIT - 1)
#ifndef OTHER
#define INSIDE(n) only_here(n)
#endif

/* Defaults, alternatives and #undef. */
#ifndef KEEP_ASKED
#define KEEP_ASKED 1
#endif
#if !defined(LESS) && !defined(OTHER)
#define LESS(x) ((x) - 1)
#elif !defined(LESS)
#define LESS(x) ((x) - 0.5)
#endif
#ifdef OTHER
#define DEPTH 3
#define LARGE 3000000000
#define KEEP_READ 2
#define counter lib_counter
typedef long word;
#else
#define DEPTH 4
#define LARGE 3
#define KEEP_READ 1
typedef short word;
typedef int lone;
#endif
#define KEEP_LARGER (LARGE + 1)
#define KEEP_READER (KEEP_READ + 1)
#if defined OTHER && KEEP_READER > 2 || defined KEEP_ASKED && KEEP_ASKED > 1
#define KEEP_DEEPER
#endif
static int counter;
#define CELLS (DEPTH * 2)
#define COUNTED(x) (counter + (x))
#define AS_WORD(x) ((word)(x))
#define KEEP_LONE(x) ((lone)(x))
#define KEEP_SHIFTED(x) ((x) << 1)
#define FLAG KEEP_SHIFTED(2)
#define SAME 6
#define KEEP_REUSED 1
#define TIDIED(x) ((x) + 2)
static int tidy(int n) { return TIDIED(n) + KEEP_REUSED; }
#undef TIDIED
#undef KEEP_REUSED
#ifdef OTHER
#define SAME 6
static int KEEP_REUSED = FLAG;
#endif

static void show(int n) {
    word w = n;
    printf("%g %g %d %d %d %d\n", 1.0 * LESS(n), 1.0 * KEEP_LARGER, CELLS, COUNTED(n), FLAG, KEEP_READER);
    printf("%ld %d %d %d\n", (long)AS_WORD(w), tidy(n), SAME, KEEP_ASKED);
#ifdef KEEP_DEEPER
    puts("deeper");
#endif
#ifdef OTHER
    printf("%d\n", KEEP_REUSED);
#else
    printf("%d\n", KEEP_LONE(n));
#endif
}

static int put(int n) {
    KEEP_PUT(n);
    return 0;
}

int main(int argc, char **argv) {
    struct box b = {0};
    REAL r = 2.5;
    (void)argv;
    show(argc);
    b.side = b.weight = b.split = r;
    printf("%g %g %g\n", 1.0 * KEEP_GROW(argc), 1.0 * KEEP_MORE, 1.0 * KEEP_DEEP(argc));
    printf("%g %g %g\n", 1.0 * KEEP_TWICE(SCALE), 1.0 * KEEP_PASSING(SCALE), 1.0 * KEEP_GIVEN(argc));
    printf("%d %g %g\n", put(5), 1.0 * KEEP_HALF(argc), 1.0 * KEEP_LEVEL(argc));
    printf("%g %g %g\n", 1.0 * KEEP_SIDE(&b), 1.0 * KEEP_SPLIT(&b), 1.0 * KEEP_HEAVIER(&b));
    printf("%g %d %d %s %d\n", 1.0 * KEEP_SQUARE(r), KEEP_CUBE(argc), KEEP_NEGATED(argc), KEEP_TEXT(KEEP_SHOWN), KEEP_SHOWN);
    printf("%g %d %d\n", 1.0 * WEIGHT(&b), COUNT(&b), MASK);
    KEEP_TRACE(KEEP_CUBE(1.5));
    assert(argc < MASK);
#ifdef OTHER
    printf("%g %d\n", NEGATIVE, MASK);
#else
    printf("%d %d %d %g\n", KEEP_EXTRA(&b), KEEP_CALL(argc), INSIDE(argc), KEEP_RATIO);
#endif
    return 0;
}
