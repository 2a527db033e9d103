/* Variables, members, results and constants that may take another integer type, beside those that must not. */
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ROOM 6
#define DIRTY 0x40
#define WIDE 0x140
#define ESCAPE '%'
#define END (-1)
#define FIRST 0
#define NIBBLE 15

enum token { NAME = 257, NUMBER };

struct queue { char tag; int filled; int items[ROOM]; };
struct outer { char before; struct queue queue; short after; };
struct measured { int filled; int items[ROOM]; };
struct pair { int at, other; };
struct cell { unsigned char bits; signed char small; unsigned short wide; };

static int table[256], cursor, backwards = 3;

static void put(struct queue *q, int item)
{
    q->items[q->filled] = item;
    table[q->filled] += q->items[q->filled];
    q->filled++;
}

static int slot(int row, int column) { return row * 4 + column; }
static int sum(const int *values, int from, int to)
{
    int total = values[from] * values[to];
    for (int i = from; i < to; i++)
        total += values[i] + values[i + 1];
    return total;
}
static int near(const int *middle, int step) { return middle[step] + middle[step] * middle[step]; }
static int pointed(const int *values, int at) { return values[at] + values[at] * values[at]; }
static int find(int wanted)
{
    for (int i = 0; i < ROOM; i++)
        if (table[i] == wanted)
            return i;
    return -1;
}

static void indexes(void)
{
    struct outer o = {'a', {'b', 0, {0}}, 7};
    struct queue *heap = malloc(sizeof *heap);
    memset(heap, 0, sizeof *heap);
    for (int i = 0; i < 3; i++) {
        put(&o.queue, i + 5);
        put(heap, i * 2);
        table[cursor] += table[cursor + 1] + table[cursor];
        cursor++;
        backwards -= 2;
        table[10 + backwards] += table[9 + backwards] + (table + 20)[backwards] + (table + 21)[backwards];
    }
    memcpy(heap, &o.queue, sizeof *heap);
    printf("%c %c %d %d %d\n", o.before, heap->tag, heap->filled - 9, heap->items[heap->filled - 1], o.after);
    free(heap);

    struct measured m = {1, {4, 5}};
    m.items[m.filled] += m.items[m.filled] + table[m.filled];
    printf("%d %d %d\n", (int)sizeof m, (int)offsetof(struct measured, items), m.items[1]);

    struct pair p = {1, 2};
    memset(&p, 0xff, sizeof p);
    printf("%d\n", (table + 2)[p.at] + (table + 3)[p.at] + (table + 4)[p.at]);

    int (*through)(const int *, int) = pointed;
    slot(1, 1);
    table[slot(1, 2)] = table[slot(0, 1)] + table[slot(0, 2)];
    printf("%d %d %d\n", sum(table, 1, 6), sum(table, 4, 2), near(table + 2, 1) + near(table + 2, -1));
    printf("%d %d\n", pointed(table, 1), through(table + 2, -1));
    printf("%d\n", (table + 1)[find(-7)] + (table + 2)[find(-7)] + (table + 3)[find(table[2])]);
}

static int kind(int c)
{
    switch (c) {
    case 'a': case 'e': return 1;
    case ESCAPE: return 2;
    case ' ': return 3;
    }
    return c == '.' || c == ',' ? 4 : 0;
}

static int kind_or_end(int c)
{
    switch (c) {
    case 'a': case 'e': return 1;
    case ' ': return 3;
    case END: case '\n': return 5;
    case 'b': case 'c': return 6;
    case 0xe9: return 7;
    default: return c == '.' || c == ',' ? 4 : 0;
    }
}

static int closing(int opening) { return opening == '(' ? ')' : opening == '[' ? ']' : '?'; }
static int next_token(int c) { return c >= '0' && c <= '9' ? NUMBER : c == '_' ? NAME : c; }

static void lengths(const char *text)
{
    static char room[sizeof "a\tb" + 1];
    unsigned short counts[ROOM + 2], *some = calloc(4, sizeof *some);
    for (int i = 0; i < ROOM + 2; i++)
        counts[i] = 7;
    for (int i = 0; i <= 2; i++)
        counts[i] = NIBBLE;
    for (size_t i = 0; i < strlen(text) % 4; i++)
        some[i] = 9;
    printf("%d %d %d %d ", counts[2], counts[3], some[0], some[3]);
    printf("%zu %zu %zu %d\n", sizeof room, sizeof("\351\"") - sizeof(""), sizeof "a\0b",
           !strncmp(text, "ab", sizeof "ab" - 1));
    free(some);
}

static void characters(const char *text)
{
    for (const char *s = text; *s; s++) {
        char c = *s;
        int as_byte = (unsigned char)*s, as_written = *s;
        if (c == 'a' || c == 'e' || c == ' ' || c == ESCAPE || c == ',' || c == '.')
            printf("<%c %d>", c, c);
        if (c < ' ' || (c >= 'A' && c <= 'Z') || (*s >= '0' && *s <= '9') || *s < 'a' || *s > 'z')
            putchar('!');
        if (as_byte == 'a' || as_byte == '.' || as_byte > '~' || as_written == 'e' || as_written < '!')
            putchar('#');
        printf("%d%d%d %d %d, ", kind(as_byte), kind_or_end(as_written), kind_or_end(as_byte), as_written - '0',
               next_token(as_byte));
    }
    printf("%d %d %d %c%c\n", kind('e'), kind_or_end(END), kind_or_end('a' + 256), closing('('), closing('x'));
}

static void operations(struct cell c, int count)
{
    printf("%d%d%d%d%d ", (c.bits & DIRTY) != 0, (c.bits & WIDE) == WIDE, (c.small & 0x80) != 0,
           (c.small & ~NIBBLE) == -16, (c.bits & ~NIBBLE) == 0xf0);
    printf("%d%d%d%d ", c.bits >= FIRST, (c.bits ^ c.small) < 0, (~c.bits & DIRTY) == 0, (c.bits | DIRTY) > 200);
    printf("%u %u %ld %lu ", (unsigned)(c.bits + c.wide), (unsigned)(c.bits - c.wide) / 3, (long)(c.wide * c.bits - 9),
           (unsigned long)(c.small | c.bits));
    printf("%lu %lu %ld ", (unsigned long)~c.bits, (unsigned long)~(unsigned)c.bits, (long)(c.bits << count));
    printf("%d %d %d ", (unsigned char)(c.wide >> 4), (unsigned char)(c.bits >> count), (c.bits >> 9) != 0);
    printf("%d %d ", (unsigned char)(c.small / 2), (signed char)(c.bits % 7 - c.bits / 2));
    printf("%ld %d ", (long)(count ? c.small : c.wide), table[(c.bits & NIBBLE) + 1] + (table + 130)[c.small + 1]);
    printf("%d %d %d ", (unsigned char)(c.bits - '0'), (unsigned short)(c.wide + c.wide) / 2,
           (unsigned char)(c.bits * c.bits + 1));
    c.wide = c.wide + c.wide;
    c.bits &= ~DIRTY;
    c.wide = c.wide | WIDE;
    c.small = ~c.small & c.bits;
    printf("%d %d %d\n", c.bits, c.wide, c.small);
}

struct command { const char *name; int (*run)(int, int); };
struct hook { int id; void (*notify)(long); };

static int add(int a, int b) { return a + b; }
static int subtract(int a, int b) { return a - b; }
static void announce(long n) { printf("%ld\n", n); }
static double half(double x) { return x / 2; }
static int apply(int (*f)(int, int), int n) { return f(n, 2) + (*f)(n, 3); }

static void callbacks(int n)
{
    static const struct command commands[] = {{"add", add}, {"subtract", subtract}};
    struct hook hooks[2] = {{1, announce}};
    double (*maybe)(double) = n > 5 ? half : NULL;
    for (int i = 0; i < 2; i++)
        printf("%s %d %d\n", commands[i].name, commands[i].run(n, 1), apply(i ? add : subtract, n));
    hooks[0].notify(hooks[1].id);
    if (maybe)
        printf("%.1f\n", maybe(n));
}

int main(void)
{
    indexes();
    lengths("abc");
    lengths("");
    characters("a e%,.Z7_\n\351");
    operations((struct cell){0xf3, -3, 0xfff0}, 1);
    operations((struct cell){0x05, 100, 2}, 12);
    operations((struct cell){0, -128, 0}, 0);
    callbacks(3);
    callbacks(7);
    return 0;
}
