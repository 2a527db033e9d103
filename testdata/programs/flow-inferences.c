/* Checks booleans, references, unused code and unfolded output, beside cases that only look like them. */
#include <stdio.h>
#include <string.h>

#define TRUE 1
#define FALSE 0
#define TRACE(x) do { if (0) printf("%d\n", x); } while (0)

struct account { int balance; char owner[8]; struct { short low, high; } range; };

static int verbose = FALSE;
static int ticks;
static int *kept;

static int tick(void) { return ++ticks; }
static int is_even(int n) { return n % 2 == 0; }
static int either(int a, int b) { return a ? TRUE : b; }
static int low_bit(int n) { return n & 1; }

static void booleans(int n)
{
    int found = 0, count = 0, level = 0;
    char even = is_even(n);
    if (n > 1)
        found = 1, count = 1, level = 2;
    count += even;
    verbose = either(found, even);
    if (found == 1 && level && (even = !even) != FALSE)
        printf("odd and found\n");
    printf("%d %d %d %d %d %d\n", found, count, level, even, verbose, low_bit(n) ? (int)sizeof found : 0);
}

static void add(int *sum, const int *amount) { *sum += *amount; }
static void add_twice(int *sum, const int *amount) { *sum += *amount; *sum += *amount; }
static void widen(short *low, short *high) { --*low; ++*high; }
static void keep(int *p) { kept = p; }
static void bump_both(int *p) { ++*p; *kept *= 2; ++*p; }
static void bump_ticks(int *p) { ++*p; tick(); ++*p; }
static int length_of(const char *first) { return strlen(first); }
static void clear(int *first, int count) { memset(first, 0, count * sizeof *first); }
static void maybe_set(int *p, int wanted) { if (wanted) *p = 1; }

static void open_account(struct account *a, int amount)
{
    memset(a, 0, sizeof *a);
    strcpy(a->owner, "first");
    add(&a->balance, &amount);
    widen(&a->range.low, &a->range.high);
}

static void show(const struct account *a)
{
    printf("%s %d %hd %hd\n", a->owner, a->balance, a->range.low, a->range.high);
}

static void references(void)
{
    struct account a;
    int aliased = 3, escaped = 5, cells[3] = {1, 2, 3};
    char text[] = "four";
    open_account(&a, 70);
    show(&a);
    add_twice(&aliased, &aliased);
    keep(&escaped);
    bump_both(&escaped);
    bump_ticks(&ticks);
    clear(&cells[0], 2);
    maybe_set(NULL, 0);
    printf("%d %d %d %d %d %d\n", aliased, escaped, ticks, length_of(&text[0]), cells[1], cells[2]);
}

static void unused(void)
{
    int never_read = tick(), feeds_it = 4, later;
    never_read += feeds_it;
    later = tick();
    TRACE(tick());
    (void)later;
    printf("%d ticks\n", ticks);
}

static void output(void)
{
    printf("[%5d] [%-5d] [%05d] [%u] [%ld] [%zu]\n", -42, 42, -42, -1, -5000000000L, sizeof ticks);
    printf("[%hhd] [%hu] 100%% {braces} \"quotes\"\n", 200, 70000);
    printf("%d %d\n", tick(), tick());
    putchar('a' + ticks % 2);
    putchar('\n');
    fputs("no newline at the end", stdout);
}

int main(void)
{
    for (int n = 0; n < 4; n++)
        booleans(n);
    references();
    unused();
    output();
    return 0;
}
