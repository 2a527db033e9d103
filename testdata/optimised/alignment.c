/* Alignment that is raised or lowered: statics, thread-locals, variable arrays, typedefs and atomic records. */
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static unsigned rest(const volatile void *object, unsigned unit)
{
    volatile uintptr_t address = (uintptr_t)object;
    return address % unit;
}

struct line { int cells[3]; } __attribute__((aligned(128)));
typedef long wide_long __attribute__((aligned(256)));

static char before = 1;
static int small[5] __attribute__((aligned(64))) = { 1, 2, 3, 4, 5 };
static unsigned char page[100] __attribute__((aligned(4096)));
long counter __attribute__((aligned(256))) = 9;
static const char text[] __attribute__((aligned(512))) = "text";
static struct line lines[2] = { { { 1, 2, 3 } }, { { 4, 5, 6 } } };
static wide_long typed = 7;
static unsigned char *into_page = &page[3];
static struct { long *next; int n; } linked __attribute__((aligned(128))) = { &counter, 2 };

static _Thread_local char flag = 1;
static _Thread_local int scratch[3] __attribute__((aligned(64)));
static _Thread_local long tally __attribute__((aligned(256))) = 12;
static _Thread_local struct line own_line;

static void statics(void)
{
    static short inner[4] __attribute__((aligned(1024))) = { 8, 9 };
    struct line local = { { before } };
    char bytes[3] __attribute__((aligned(512))) = "ab";

    page[3] = before + flag;
    printf("%u %u %u %u ", rest(small, 64), rest(page, 4096), rest(&counter, 256), rest(text, 512));
    printf("%u %u %u %u\n", rest(&lines[1], 128), rest(&typed, 256), rest(&linked, 128), rest(inner, 1024));
    printf("%u %u %u ", rest(scratch, 64), rest(&tally, 256), rest(&own_line, 128));
    printf("%u %u\n", rest(&local, 128), rest(bytes, 512));
    tally += ++inner[1];
    printf("%d %d %ld %s %d %ld ", small[4], *into_page, *linked.next, text, lines[1].cells[2], typed);
    printf("%ld %d %zu\n", tally, inner[1], sizeof page);
}

static void variable_arrays(int n)
{
    char spacer[n];
    int cells[n] __attribute__((aligned(256)));
    struct line rows[n][2];

    for (int k = 0; k < n; k++)
        rows[k][1].cells[2] = cells[k] = spacer[k] = k;
    printf("%u %u %d %zu\n", rest(cells, 256), rest(rows, 128), rows[n - 1][1].cells[2] + cells[n - 1], sizeof rows);
}

#ifdef __SIZEOF_INT128__
typedef unsigned __int128 widest;
#else
typedef unsigned long long widest;
#endif
struct block { double a, b; } __attribute__((aligned(16)));
typedef unsigned loose32 __attribute__((aligned(1), may_alias));
typedef widest loose_wide __attribute__((aligned(1), may_alias));
typedef double loose_double __attribute__((aligned(1), may_alias));
typedef struct block loose_block __attribute__((aligned(1), may_alias));
struct frame { char kind; loose32 length; char end; };
struct tight { char tag; widest values[2]; double reals[1]; } __attribute__((packed));

static _Alignas(16) unsigned char bytes[160];

static void copy_one(loose_wide *to, const loose_wide *from) { *to = *from; }
static void copy_two(loose_wide *to, const loose_wide *from) { to[0] = from[1]; to[1] = from[0]; }
static void copy_block(loose_block *to, const loose_block *from) { *to = *from; to->a += to->b; }
static void copy_tight(struct tight *t, int i) { t->values[i] = t->values[1 - i]; t->reals[i - 1] = 2.5; }
static void twice(loose_double *p) { *p *= 2; }

static void lowered(void)
{
    void (*volatile one)(loose_wide *, const loose_wide *) = copy_one, (*volatile two)(loose_wide *, const loose_wide *) = copy_two;
    void (*volatile block)(loose_block *, const loose_block *) = copy_block;
    void (*volatile tight)(struct tight *, int) = copy_tight;
    struct frame frame = { 'a', 70000, 'z' };
    volatile int odd = 1;
    unsigned sum = 0;

    for (int k = 0; k < 160; k++)
        bytes[k] = k % 50;
    one((loose_wide *)(bytes + 35), (loose_wide *)(bytes + odd));
    two((loose_wide *)(bytes + 53), (loose_wide *)(bytes + 3));
    block((loose_block *)(bytes + 87), (loose_block *)(bytes + 5));
    tight((struct tight *)(bytes + 112), odd);
    twice((loose_double *)(bytes + odd));
    for (int k = 0; k < 156; k++)
        sum = sum * 31 + *(loose32 *)(bytes + k);
    printf("%u %zu %zu %u\n", sum, sizeof frame, offsetof(struct frame, length), frame.length);
}

struct pair { int left, right; };
struct odd { char c[3]; };
struct holder { char tag; _Atomic struct pair value; char mark; _Atomic struct odd odd; _Atomic long long count; };

int main(void)
{
    statics();
    statics();
    for (int n = 1; n < 20; n += 7)
        variable_arrays(n);
    lowered();
    printf("%zu %zu %zu ", _Alignof(_Atomic struct pair), _Alignof(_Atomic struct odd), sizeof(struct holder));
    printf("%zu %zu ", offsetof(struct holder, value), offsetof(struct holder, count));
    printf("%zu %zu\n", _Alignof(double), __alignof__(double));
    return 0;
}
