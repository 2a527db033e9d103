/* Macros that are no whole expression or statement: joined strings, member paths, heads of loops, case labels, hooks. */
#include <stdio.h>
#include <string.h>

#define MAJOR "5"
#define MINOR "4"
#define NOTHING ""
#define VERSION MAJOR "." MINOR
#define SAME VERSION
#define ROOT "/usr/\tlocal/"
#define HOME ROOT "share/" SAME NOTHING "/"
#define WITH_NUL MAJOR "\0" MINOR
#define LITERAL(s) show("" s, sizeof(s) - 1)

#define Count u.counted.n
#define Limit most
#define READER reader
#define WORDS (32 / sizeof(size_t) - 1)
#define BELOW (sizeof(int) - 8)
#define swap32 __builtin_bswap32

#define lock(s) ((void)0)
#define trace(s, n)
#define settle(s) do { } while (0)
#define check(c) ((void)0)

#define EACH(item, list) for (item = (list); item; item = item->next)
#define TIMES(i, n) for (int i = 0; i < (n); i++)
#define EACH_ODD(item, list) for (item = (list); item; item = item->next) if (item->Count & 1)

#define NEED(label, to, bits) case label: r->state = label; if (r->left < bits) goto starved; to = r->word & ((1 << bits) - 1); r->word >>= bits; r->left -= bits
#define NEED_BYTE(label, to) NEED(label, to, 8)
#define ROW(name, weight) {#name, weight * 2, 0}
#define CHECK_ALL(a, b, c) do { if ((a) + (b) != (c)) return __LINE__; } while (0)

enum { FIRST, SECOND, THIRD };
struct node { union { struct { int n; } counted; long whole; } u; int most; struct node *next; };
struct padded { struct padded *next; long words[WORDS]; char rest[sizeof(short) + 1]; };
struct reader { int state, left; unsigned word; int a, b; };
static const struct { const char *name; int weight, spare; } rows[] = {ROW(one, 1), ROW(two, 2), ROW(three, 3)};
static const char *const kept = HOME;

static void show(const char *text, size_t length) { printf("%s %zu\n", text, length); }

static const char *version(void) { return VERSION; }

static int total(struct node *list, int step) {
    struct node *at;
    int sum = 0;
    lock(list);
    trace(list, step);
    check(step > 0);
    EACH(at, list) {
        at->Count += step;
        if (at->Count > at->Limit) break;
        TIMES(k, at->Count) sum += k;
        TIMES(k, step) sum += k;
    }
    EACH(at, list) {
        if (at->Count == 3) continue;
        sum += at->Count;
    }
    EACH_ODD(at, list) sum *= 2;
    TIMES(i, step) TIMES(j, i) {
        if (j == 2) goto done;
        sum += i * j;
    }
done:
    settle(list);
    return sum + (at != NULL);
}

static int resume(struct READER *r) {
    int last = 0;
    switch (r->state) {
        NEED(FIRST, r->a, 3);
        NEED_BYTE(SECOND, r->b);
        NEED_BYTE(THIRD, last);
    }
    return r->a + r->b + last;
starved:
    return -r->state;
}

static int first_weight(const struct node *n) {
    if (n == NULL || n->Limit == 0 || n->next == NULL) return -1;
    return n->Limit + n->next->Limit;
}

static int long_call(int the_first_of_the_long_names, int the_second_of_the_long_names) {
    CHECK_ALL(the_first_of_the_long_names * the_second_of_the_long_names, the_second_of_the_long_names ? 1 : 2,
              the_first_of_the_long_names * the_second_of_the_long_names + 1);
    return 0;
}

int main(void) {
    struct node c = {{{5}}, 4, NULL}, b = {{{2}}, 9, &c}, a = {{{0}}, 9, &b};
    struct reader r = {FIRST, 12, 0x5a5a5u, 0, 0};
    char copy[] = VERSION;
    int *counter = &a.Count;
    const char *early = version();
    LITERAL(VERSION);
    LITERAL("plain");
    puts("in " HOME ", version " MAJOR);
    printf("%s" MAJOR "%d\n", "" MINOR, *(NOTHING MINOR));
    show(MINOR NOTHING, sizeof(MAJOR MINOR));
    show(HOME, sizeof HOME);
    show(WITH_NUL + 2, sizeof WITH_NUL);
    show(MAJOR, strlen(kept));
    switch (VERSION[2]) {
    case '4': puts(copy);
    }
    printf("%d %d\n", total(&a, 1), *counter);
    printf("%d\n", total(&a, 5));
    printf("%d\n", resume(&r));
    r.left += 8;
    printf("%d\n", resume(&r));
    printf("%x\n", swap32(r.word + 0x11223344));
    printf("%s %d %d %d %d\n", rows[2].name, rows[1].weight, first_weight(&a), first_weight(NULL), long_call(3, 4));
    switch (strlen(early)) {
    case WORDS: printf("%s %zu %zu %d\n", early, sizeof(struct padded), BELOW, (int)BELOW);
    }
    return 0;
}
