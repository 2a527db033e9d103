/* What each target spells in a way of its own, where that way could go wrong. */
#include <assert.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SLOTS 8
#define HALF (SLOTS / 2 + 1)
#define ALL_BUT_ONE (0u - 2)
#define BELOW (-3)
#define BITS(n) (hold & ((1u << (n)) - 1))

typedef struct node { int type, in; struct node *end; } node;
struct padded { char tag; long value; };
struct holder { node node; int begin[SLOTS + 2]; };
enum stage { BODY, RECORD };
static int count = 5;

static void objects(node *out, const node *in)
{
    struct padded a, b;
    struct holder holder;
    int first[4] = {1, 2, 3, 4}, second[4];
    unsigned char bytes[9] = {0, 1, 2, 3, 4, 5, 6, 7, 8};
    uint32_t word;

    memset(&a, 0xff, sizeof a);
    memset(&a, 0, sizeof a);
    memcpy(&b, &a, sizeof b);
    memcpy(second, first, sizeof first);
    memset(first, 0, sizeof first[0]);
    memset(&holder, 0, sizeof holder);
    memcpy(out, in, sizeof *out);
    memcpy(&holder.node, in, sizeof(node));
    memcpy(&word, (uint32_t *)(bytes + 1), sizeof word);
    printf("%d %d %d %d %d %x\n", ((char *)&b)[1], first[0], first[1], second[3], holder.node.in + holder.begin[9], word);
    memset(out, 0, sizeof *out);
}

static void absolutes(double x, float y, int n, long wide)
{
    printf("%.17g %.9g %d %ld\n", fabs(x) + 0.2, fabsf(y) * 3, abs(n) - abs(n + 1), labs(wide));
    printf("%.17g %d %g\n", fabs(-0.1) * 3, !signbit(fabs(x * 0)), -fabs(x));
}

/* Locals that never change, and that Ada would compute exactly as constants. */
static void unchanged(int given)
{
    int large = INT_MAX, zero = 0, minus = -1, copy = given;
    double tenth = 0.1;
    unsigned wrapped = minus;
    if (given > 100)
        printf("%d %d\n", large + 1, 1 / zero);
    printf("%u %.17g %d\n", wrapped, tenth * 3 - 0.3, (char)large + copy);
}

static void numbers(unsigned u, size_t size, unsigned char byte, int n)
{
    int whole = INT_MAX;
    unsigned char narrow = n;
    long sum = size + n;
    whole += 1u;
    printf("%u %zu %u %zu %zu\n", u % SLOTS, size - HALF, u + BELOW, size + ALL_BUT_ONE, size + BELOW);
    printf("%d %d %u %d %d\n", (byte & 0x80) != 0, (byte | SLOTS) == 200, (unsigned)-1, whole, narrow);
    printf("%ld %u %d %d %d\n", sum, (u + n) / 2, u + n > u, (n & 0xff) >> 2, n >> 1);
    printf("%lu %ld %d\n", (size << 60) / u, (long)n * u, size > byte);
}

static int kind(int c)
{
    switch (c) {
    case '0': case '1': case '2': case '3': return 1;
    case '\n': case '~': return 2;
    default: return 0;
    }
}

static unsigned names(unsigned hold, int rows[][3])
{
    unsigned bits = BITS(3);
    enum stage stage = RECORD;
    int i, j, Count = count;
    for (i = 0; i < 2; i++)
        for (j = 0; j < 3; j++)
            if (rows[i][j] == 5)
                goto found;
found:
    return bits + BITS(2) + stage + BODY + Count + i * j + (*rows)[1];
}

int main(void)
{
    node in = {1, 2, NULL}, out;
    int rows[2][3] = {{1, 2, 3}, {4, 5, 6}};
    objects(&out, &in);
    absolutes(-0.1, -0.7f, -7, LONG_MIN + 1);
    unchanged(out.in);
    numbers(3, 4, 192, -300);
    printf("%d %d %d %d %d\n", kind('2'), kind('2' + 256), kind(-1), kind('~'), kind('2' - 256));
    printf("%u %s\n", names(0x1e, rows), strchr("text", 'x'));
    assert(in.type == 1 && in.end == NULL);
    fflush(stdout);
    if (out.type != 1) /* as assert does, but C output would give that its own place */
        __assert_fail("out.type == 1", "native-forms.c", 106, "main");
    return 0;
}
