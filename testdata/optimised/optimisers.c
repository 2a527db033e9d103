/* What C allows and another compiler's optimiser takes for impossible. */
#include <limits.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <ucontext.h>

/* A result that is built over its own argument. */
typedef struct { long m[2][2]; } matrix;

static matrix product(matrix a, const matrix *b)
{
    matrix r;
    for (int i = 0; i < 2; i++)
        for (int j = 0; j < 2; j++)
            r.m[i][j] = a.m[i][0] * b->m[0][j] + a.m[i][1] * b->m[1][j];
    return r;
}

static matrix square(matrix a)
{
    matrix r;
    for (int i = 0; i < 2; i++)
        for (int j = 0; j < 2; j++)
            r.m[i][j] = a.m[i][0] * a.m[0][j] + a.m[i][1] * a.m[1][j];
    return r;
}

static matrix shared = { { { 1, 1 }, { 1, 0 } } };

static matrix transposed_shared(void)
{
    matrix r;
    for (int i = 0; i < 2; i++)
        for (int j = 0; j < 2; j++)
            r.m[i][j] = shared.m[j][i] + i;
    return r;
}

static long first_after_change(matrix a) { shared.m[0][0]++; return a.m[0][0]; }

static void overlaps(void)
{
    matrix f = shared, g = shared, *p = &g, row[2] = { shared, shared };
    struct { int n; matrix inner; } box = { 1, shared };

    for (int i = 0; i < 3; i++) {
        f = square(f);
        *p = product(*p, p);
        row[i % 2] = square(row[0]);
        box.inner = square(box.inner);
        shared = transposed_shared();
    }
    printf("%ld %ld %ld %ld %ld\n", f.m[1][1], g.m[1][1], row[0].m[1][1], box.inner.m[1][1], shared.m[0][1]);
    printf("%ld\n", first_after_change(shared));
}

/* Members of a local union. */
union word { int a, b; unsigned c; struct { short low, high; } halves; };

static inline int through_pointer(union word *u) { u->a = 1; u->c = 3; return u->a != 3 ? 10 : 20; }
static int in_parameter(union word u) { u.a = 1; u.b = 3; return u.a != 3 ? 10 : 20; }

static void unions(void)
{
    union word u, v, w = { 0 };
    struct { int tag; union word value; } tagged;

    u.a = 1;
    u.b = 3;
    puts(u.a != 3 || u.b != 3 ? "differ" : "agree");
    tagged.value.a = 0;
    tagged.value.halves.low = 1;
    if (tagged.value.a == 0)
        puts("lost");
    printf("%d %d\n", through_pointer(&v), in_parameter(w));
}

/* Memory of which a part was never set. */
struct setting { int given; long value; };

static void show(struct setting s, int depth)
{
    if (depth > 0) {
        show(s, depth - 1);
        show(s, depth - 1);
    }
    printf("%ld at %d\n", s.given ? s.value : -1, depth);
}

static void partly_set(int count)
{
    struct setting *a = malloc(sizeof *a), *b = aligned_alloc(16, 16), c[count], d;

    a->given = b->given = c[0].given = d.given = count > 1;
    show(*a, count);
    show(*b, count);
    show(c[0], count);
    show(d, count);
    free(a);
    free(b);
}

/* Loops from the ends of their types. */
static inline void from(int64_t start) { for (int64_t i = start; i < start + 2; i++) printf("%lld ", (long long)i); }

static void loops(void)
{
    for (long i = LONG_MIN; i < LONG_MIN + 2; i++)
        printf("%ld ", i);
    for (unsigned long i = ULONG_MAX; i > ULONG_MAX - 2; i--)
        printf("%lu ", i);
    for (long i = LONG_MAX; i >= LONG_MAX - 1; i--)
        printf("%ld ", i);
    for (long i = LONG_MIN + 2; i > LONG_MIN; i--)
        printf("%ld ", i);
    for (int i = INT_MIN; i < INT_MIN + 2; i++)
        printf("%d ", i);
    for (unsigned i = UINT_MAX; i > UINT_MAX - 2; i--)
        printf("%u ", i);
    for (unsigned long i = LONG_MAX; i <= LONG_MAX + 1UL; i++)
        printf("%lu ", i);
    from(INT64_MIN);
    puts("");
}

/* A frame that is entered again. */
static ucontext_t again;
static int passes;

static void resumed(int limit)
{
    volatile int count = 0;
    int doubled = 2 * limit;

    getcontext(&again);
    count++;
    printf("%d %d\n", count, doubled);
    if (count < limit && ++passes < 10)
        setcontext(&again);
}

/* Calls that no prototype describes, and calls that never happen. */
static int old_style(letter, count, ratio, flag) char letter; short count; float ratio; _Bool flag;
{
    printf("%d %d %g %d\n", letter, count, ratio, flag);
    return letter + count;
}

struct style { int width; char fill; };
struct totals { long sum, count, last; };

static struct totals row(struct style style, const int *extra, float scale, int count, ...)
{
    struct totals totals = { *extra, count, 0 };
    va_list rest;

    va_start(rest, count);
    while (count--) {
        totals.sum += totals.last = va_arg(rest, int) * scale;
        printf("%*ld%c", style.width, totals.last, style.fill);
    }
    va_end(rest);
    return totals;
}

typedef int handler(int);

static void calls(int never)
{
    int (*volatile call)() = old_style;
    struct totals (*volatile via)(struct style, const int *, float, int, ...) = row;
    struct style style = { 3, ',' };

    printf("%d\n", call(0x141, 70000, 7.125, 1));
    printf("%d\n", call(200, -40000, -1.0, 0));
    printf("%ld\n", via(style, &never, 2, 7, 1, 2, 3, 4, 5, 6, 7).sum);
    if (never) {
        ((void (*)(void))0)();
        (*(handler *)NULL)(((handler *)0x1000)(1));
    }
}

int main(int argc, char **argv)
{
    overlaps();
    unions();
    partly_set(argc);
    loops();
    resumed(argc + 2);
    calls(argc > 1);
    return 0;
}
