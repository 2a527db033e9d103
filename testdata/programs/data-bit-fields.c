/* Bit-fields: layout, signs, promotion, updates and initialisers. */
#include <stdio.h>
#include <string.h>

enum mode { IDLE, BUSY, DONE, FAILED };

struct flags {
    unsigned ready : 1; /* set once */
    int level : 5;
    enum mode mode : 2;
    _Bool seen : 1;
    unsigned : 3;
    unsigned count : 12;
    unsigned : 0;
    signed char tiny : 3;
    char after;
};
struct wide { unsigned long long low : 40, high : 24; long sign : 33; unsigned whole : 32; };
struct __attribute__((packed)) tight { char tag; unsigned a : 7, b : 31, c : 18; long long d : 63; };
struct shared { char first; int bits : 20; short last; };
union overlay { unsigned all; unsigned low : 4; struct { unsigned a : 4, b : 4; }; };

static struct flags preset = { 1, -7, DONE, 1, 4000, -2, 'x' };
static const struct tight table[] = { { 't', 100, 0x7ffffffe, 200000, -5 }, { .c = 9 } };
static struct flags current;
static int calls;

static void dump(const char *name, const void *object, size_t size)
{
    printf("%s", name);
    for (size_t i = 0; i < size; i++)
        printf(" %02x", ((const unsigned char *)object)[i]);
    printf("\n");
}

static struct flags *locate(void) { calls++; return &current; }
static int change_neighbour(void) { current.count = 77; return 3; }
static struct flags by_value(struct flags f) { f.level--; return f; }

int main(void)
{
    struct wide w;
    struct tight t;
    struct shared s;
    union overlay u = { 0xabcd };
    volatile struct flags v = { 0 };
    int n = 40, got;

    dump("preset", &preset, sizeof preset);
    dump("table", table, sizeof table);
    printf("%zu %zu %zu\n", sizeof w, sizeof t, sizeof s);

    memset(&w, 0, sizeof w);
    w.low = -1; w.high = 0x1234567; w.sign = 1L << 32; w.whole = -1;
    dump("wide", &w, sizeof w);
    printf("%llx %x %ld %d\n", (unsigned long long)w.low, (unsigned)w.high, (long)w.sign, w.whole > 0);

    memset(&t, 0, sizeof t);
    t.a = n * 5; t.b = -n; t.c += 300000; t.d = -n; t.d /= 3;
    dump("tight", &t, sizeof t);
    printf("%d %d %d %lld\n", t.a, t.b, t.c, (long long)t.d);

    memset(&s, 0xff, sizeof s);
    s.bits = 5;
    dump("shared", &s, sizeof s);

    got = (current.level = n);
    printf("%d %d\n", got, current.ready - 1 < 0);
    got = current.ready++;
    got += ++current.ready * 10;
    current.seen = 2;
    current.mode = FAILED;
    current.count -= 1;
    printf("%d %d %d %d\n", got, current.seen, current.mode, current.count);
    locate()->level = 15;
    locate()->level++;
    got = locate()->count >>= 4;
    printf("%d %d %d\n", calls, current.level, got);
    current.level = change_neighbour();
    printf("%d %d %d\n", current.level, current.count, by_value(current).level);

    struct flags made = { .level = n, .count = n * n, .tiny = 3 };
    made.tiny += 1;
    v.level = 9; v.level *= 2; v.count = v.level;
    u.b ^= 15; u.low = 1;
    printf("%d %d %d %d %d %x\n", made.level, made.count, made.tiny, v.level, v.count, u.all);
    return 0;
}
