/* Attributes, pragmas and built-ins that change what a program does. */
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <tgmath.h>

static void late(void) __attribute__((constructor(300)));
static void early(void) __attribute__((constructor(101)));
static void copied(void) __attribute__((copy(early)));
static int trail;
static void late(void) { trail = trail * 10 + 3; }
static void early(void) { trail = trail * 10 + 1; }
static void copied(void) { trail = trail * 10 + 1; }

enum __attribute__((mode(HI))) half { LEFT, RIGHT };
enum __attribute__((mode(DI))) wide { NEAR = -1, FAR };
enum never *unknown;

#pragma pack(push, outer, 1)
struct tight { char tag; long value; };
#pragma pack(push, 2)
#pragma pack(push, inner)
struct even { char tag; long value; };
#pragma pack(pop, outer)
struct loose { char tag; long value; };

struct __attribute__((packed)) model { char tag; int value; };
struct __attribute__((copy((struct model *)0))) follower { char tag; long value; };

struct row { int line; int *cells; int count; };
static const struct row rows[] = {{1, (int[]){}, 0}, {2, (int[]){5}, 1}};

static int twice(int n) { return 2 * n; }
int doubled(int n) __attribute__((alias("twice")));
static long again() __attribute__((alias("doubled")));
int counter = 4;
extern int tally __attribute__((alias("counter")));
#pragma weak spare = twice
int spare(int n);

#pragma redefine_extname length_of strlen
size_t length_of(const char *text);

static struct { char name[12]; int id; } account;

static unsigned long long bits(double value) {
    unsigned long long result;
    memcpy(&result, &value, sizeof result);
    return result;
}

static int ticks;
static int tick(void) { return ticks = 2 * ticks + 1; }

int main(void) {
    enum half side = RIGHT;
    volatile double base = 1.1;
    volatile float small = 2;
    char buffer[40];
    char *aligned = __builtin_alloca_with_align(5, 1024);

    side += 70000;
    printf("%d %d %zu %zu %d\n", trail, side, sizeof side, sizeof(enum wide), unknown == NULL);
    printf("%zu %zu %zu %zu\n", sizeof(struct tight), sizeof(struct even), sizeof(struct loose),
           sizeof(struct follower));
    printf("%d %d %d\n", rows[0].line, rows[1].line, rows[1].cells[0]);
    tally++;
    printf("%d %d %d %d\n", doubled(2), spare(3), counter, (int)length_of("four"));
    int (*volatile first)(int) = twice, (*volatile second)(int) = doubled;
    void *volatile third = (void *)again;
    printf("%d %d\n", first == second, third == (void *)first);
    printf("%zu %zu %zu %zu\n", __builtin_object_size(buffer + 15, 0), __builtin_object_size(account.name, 0),
           __builtin_object_size(&account.name[2], 1), __builtin_object_size(unknown, 2));
    printf("%a %a %d %d\n", __builtin_powi(base, 13), __builtin_powi(base, -3), __builtin_classify_type(account),
           __builtin_LINE());
    printf("%s %d %d\n", __builtin_FUNCTION(), (int)((size_t)aligned % 128), (int)(__builtin_bswap128(trail) >> 120));
    printf("%llx %llx\n", bits(__builtin_nan("0x123")), bits(__builtin_nans("")));
    printf("%zu %zu %zu %a\n", sizeof sqrt(small), sizeof pow(small, 2), sizeof fabs(small * I), ldexp(small, 3));
    printf("%d", -tick() + tick());
    printf(" %d", -tick() - -tick());
    printf(" %d\n", -(tick() - tick()));
    switch (trail) {
    case 200 ... 100:
        return 1;
    }
    return 0;
}
