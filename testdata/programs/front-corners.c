/* Corners of typing and initialisation, and shapes that a target's compiler once got wrong. */
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>

typedef struct node node;
struct node {
    int first;
#define HEAD_SIZE offsetof(node, rest)
    long rest;
};

_Static_assert(sizeof(node) == 16, "two words");

typedef union tree *tree;
struct branch { tree left; int weight; };
union tree { struct branch branch; long leaf; };

enum mode { READ, WRITE };
#define PACK(a, b, m) (((a) << 4) | ((b) << 3) | (m))
static const unsigned char modes[] = { PACK(0, 1, READ), PACK(1, 0, WRITE) };

#define DEPTH(n) depth_of(n)
static int depth_of(int n) { return n ? 1 + DEPTH(n - 1) : 0; }

static struct { unsigned long low : 31; long middle : 27; unsigned long wide : 40; } packed = { 1, -5, 0xffffffffff };
static union { char letter; long whole; } mixed = { 'a' };
static int ranges[6] = { [1 ... 3] = 7, [2] = 1, 9 };
static const int two = 2;
static int folded = two * 3 + "abc"[1];

static int ticks;
static int tick(int by) { return ticks += by; }

static int sum(int first, ...)
{
    va_list list;
    va_start(list, first);
    first += va_arg(list, int);
    va_end(list);
    return first;
}

typedef int step(int);
static step *next_step;
static int again(int n) { next_step = again; return n + 1; }

static inline int peek(const char *text, int n) { return n ? text[n] : 0; }

static int entered(int n)
{
    if (n)
        goto inside;
    if (0) {
    inside:
        n *= 2;
    }
    return n;
}

static int outer_value(int n, int *outer) { int own = n; return n ? outer_value(n - 1, &own) : *outer; }

static inline unsigned long negated(unsigned long x) { return -x; }
static float *punned = (float *)&ticks;

int main(int argc, char **argv)
{
    volatile int plain = 1, *volatile pointer = &plain, *volatile *indirect = &pointer;
    unsigned long far = 0x123456789abcdef0 + argc;
    short chosen = argc > 5 ? -1 : argc;
    (void)argv;
    printf("%zu %d %d %d\n", HEAD_SIZE, modes[0], modes[1], DEPTH(3));
    printf("%ld %lx %ld %d %d %d\n", (long)packed.middle, (unsigned long)(packed.wide + 2), mixed.whole, ranges[2], ranges[3], folded);
    printf("%d %d %d %d\n", sum(1, tick(2)) + sum(tick(1), 4), next_step == NULL, peek(NULL, 0), entered(4));
    again(0);
    printf("%d %d %lx %d %d\n", next_step(1), **indirect + *pointer, (far >> 33) << 35, chosen, argc ?: 9);
    printf("%d %lx %d %ld %La\n", outer_value(5, NULL), negated(1ul << 63), (int *)punned == &ticks, (long)((short *)0 + argc), 0x1p-500L);
    return 0;
}
