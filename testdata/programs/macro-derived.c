/* Macros that paste, quote, measure, rename, scale or initialise, and ones that only return. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define KB *(1 << 10)
#define checksum own_checksum
#define total own_total
#define GLUE(a, b) a##b
#define doubled GLUE(own_, doubled)
#define allocate malloc
#define release free

enum code { CODE_OK, CODE_SHORT, CODE_LONG };
struct pair { int low, high; };
struct box { struct pair size; const char *name; long weight; };
struct queue { int *start, *end; };
struct token { int kind; long value; };

#define PAIR_INIT {3, 4}
#define BOX_INIT(text) {PAIR_INIT, text, 7}
#define PARTLY {{1}}
#define FAIL(e) return failure(CODE_##e)
#define FAIL_IF(c, e) if (c) FAIL(e)
#define TALLY(name) (count_##name += 2, printf("%s %d\n", #name, count_##name))
#define RUN(n) run("case " #n, data_##n, sizeof data_##n / sizeof data_##n[0])
#define SAY(s) say("" s, sizeof(s) - 1)
#define LENGTH(s) (sizeof(s) - sizeof(""))
#define COUNT(a) (sizeof(a) / sizeof((a)[0]))
#define NEW(t, n) ((t *)zeroed((n) * sizeof(t)))
#define CLEAR(p) memset(p, 0, sizeof *(p))
#define SWAP(t, a, b) do { t kept = a; a = b; b = kept; } while (0)
#define WHERE(what) where(what, __func__, __LINE__)
#define TWICE_WHERE(what) (WHERE(what) + WHERE(what + 1))
#define DROP(q) (free((q).start), (q).start = (q).end = 0)
#define GUARDED(q) (stop(), (q).start = 0)
#define TOKEN(t, v) (memset(&(t), 0, sizeof(struct token)), (t).kind = 1, (t).value += (v) + 1)
#define LOG(level, ...) do { if (verbosity >= (level)) printf(__VA_ARGS__); } while (0)
#define NOTE(...) note("note", __VA_ARGS__)
#define NEXT(q) ((q)->start < (q)->end ? *(q)->start++ : refill(q))
#define LARGER(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(x, low, high) ((x) < (low) ? (low) : (x) > (high) ? (high) : (x))
#define EACH(i, n) for (i = 0; i < (n); i++)
#define PUBLIC(type) type
#define ARGS(list) list

PUBLIC(int) checksum ARGS((const char *text));

int total;
static int count_a, count_b = 10, verbosity = 1;
static const int data_1[] = {1, 2, 3}, data_2[] = {4, 5};
static struct { void *(*get)(size_t); void (*put)(void *); } hooks = {allocate, release};

PUBLIC(int) checksum(const char *text) { return *text ? *text + checksum(text + 1) : total++; }
static int doubled(int n) { return 2 * n; }
static int failure(enum code c) { return -(int)c; }
static void say(const char *text, size_t length) { printf("%s %zu\n", text, length); }
static void *zeroed(size_t size) { return calloc(1, size); }
static int where(int what, const char *function, int line) { return printf("%d %s %d\n", what, function, line); }
static void stop(void) { exit(0); }
static int refill(struct queue *q) { return q->start == q->end ? -1 : -2; }
static void note(const char *kind, int first, ...) { printf("%s %d\n", kind, first); }

static void run(const char *name, const int *data, size_t count) { printf("%s %d\n", name, data[count - 1]); }

static int check(int n) {
    FAIL_IF(n < 2, SHORT);
    FAIL_IF(n > 9, LONG);
    if (n == 5) FAIL(LONG);
    FAIL(OK);
}

static void initialisers(void) {
    struct pair p = PAIR_INIT;
    struct box b = BOX_INIT("b"), c = {PAIR_INIT, "c", 1}, partly = PARTLY;
    static struct box kept = BOX_INIT("kept");
    struct box changed = {.size = PAIR_INIT, .size.low = 9};
    printf("%d %d %s %ld %d %d\n", p.low, b.size.high, b.name, b.weight, c.size.low, partly.size.high);
    printf("%s %d %d\n", kept.name, changed.size.low, changed.size.high);
}

static void sizes(void) {
    int *numbers = NEW(int, 3), x = 1, y = 2;
    struct pair *pairs = NEW(struct pair, 2), one = {1, 2};
    double u = 0.5, v = 1.5;
    char buffer[2 KB + LENGTH("abc")] = "";
    SAY("literal");
    SAY("two" "parts");
    CLEAR(&one);
    CLEAR(&u);
    SWAP(int, x, y);
    SWAP(double, u, v);
    printf("%zu %zu %zu %d\n", LENGTH("four"), COUNT(data_1), sizeof buffer, 3 + x KB / 2);
    printf("%d %d %d %d %g %g\n", numbers[2], pairs[1].high, one.high, x, u, v);
    free(numbers);
    free(pairs);
}

static void by_name(void) {
    int values[2] = {5, 6}, i, sum = 0;
    struct queue q = {values, values + 2}, *all[1] = {&q}, owned = {0, 0}, *at = &owned;
    struct token t = {7, 8}, other = {9, 10};
    EACH(i, 3) sum = sum * 10 + NEXT(all[0]);
    owned.start = hooks.get(sizeof(int));
    DROP(*at);
    TOKEN(t, other.value);
    printf("%d %d %ld\n", sum, !owned.start, t.value);
    TOKEN(t, t.value);
    printf("%ld %d %d\n", t.value, hooks.get == malloc, hooks.put == release);
}

static void several_types(unsigned char small, unsigned long big, double real) {
    int n = -3;
    printf("%d %lu %g %ld\n", LARGER(n, 2), LARGER(big, big / 2), LARGER(real, 0.25), LARGER(1L << 40, 2L) / 3);
    printf("%lu %d %g\n", LARGER(1UL, 2UL) - 3, LARGER(small, 3), (double)LARGER(3, 4) / 8);
    printf("%d %g %lu\n", CLAMP(n, 0, 9), CLAMP(real, 0.0, 1.0), CLAMP(big, 1UL, 5000000000UL));
}

static void each_name(void) {
    static const int codes[3] = {7, 8, 9};
    for (size_t i = 0; i < 3; i++) {
        printf("%d", codes[i]);
        LOG(1, " %d\n", codes[i]);
    }
}

int main(int argc, char **argv) {
    int (*function)(int) = doubled;
    struct queue *none = argc > 5 ? (struct queue *)argv : 0;
    printf("%d %d\n", checksum("ab"), function(doubled(2)));
    printf("%d %d %d %d %d\n", total, check(1), check(10), check(5), check(3));
    TALLY(a);
    TALLY(b);
    RUN(1);
    RUN(2);
    WHERE(1);
    printf("%d\n", TWICE_WHERE(argc) > 0);
    LOG(1, "plain\n");
    LOG(1, "%d and %s", argc, "text");
    LOG(2, "%d\n", *none->start);
    LOG(0, " {%5.2f}\n", 0.5);
    NOTE(1);
    NOTE(2, 3.0, "four");
    initialisers();
    sizes();
    each_name();
    by_name();
    several_types(200, 1UL << 35, 2.5);
    GUARDED(*none);
    return 1;
}
