/* Forms that real programs use, each of which a target once failed on. */
#include <limits.h>
#include <setjmp.h>
#include <stdio.h>
#include <string.h>

typedef struct core core;
struct core { core *next; int number; };

#define IS_EMPTY(p) (strcmp(p, "") == 0)

static int classify(const char *text)
{
    int n = 0;
    switch (sscanf(text, "%d", &n)) {
    case 1: return n;
    default: return IS_EMPTY(text) ? -1 : -2;
    }
}

#define ESCAPE -127

static int is_escape(char c) { return c == ESCAPE; }
static int narrowed(signed char c) { return is_escape(c) + is_escape(ESCAPE); }

static int complaints;
#define complain (*(complaints++, printf))

static void add_complaints(int n) { complaints += n; }
#define ADD add_complaints
static void (*adder)(int);

static jmp_buf escape;

static int guarded(int armed, int other)
{
    volatile int rounds = 0;
    int status = 0;
    if (!armed || !(status = setjmp(escape))) {
        if (armed && ++rounds) longjmp(escape, 7);
    }
    if (other ? setjmp(escape) : 1)
        return status + rounds;
    rounds += 10;
    longjmp(escape, 1);
}

int doubled(int n) __attribute__((alias("twice")));
int twice(int n) { return 2 * n; }

static char fits[__builtin_mul_overflow_p(INT_MAX, 2, 0) + 2 * __builtin_add_overflow_p(1, 2, (char)0) + 1];

/* The second argument of fwrite still needs a pointer into the first. */
static void print_groups(const char *s)
{
    unsigned char group[4], *next = NULL;
    for (; *s; s++) {
        if (!next) {
            group[0] = '<';
            next = group + 1;
        } else if (*s == ' ') {
            fwrite(group, next - group, 1, stdout);
            next = NULL;
        } else {
            *next = *s;
            next++;
        }
    }
}

int main(int argc, char **argv)
{
    char only_measured[40];
    print_groups("ab cd ");
    printf("%zu\n", sizeof only_measured);
    core first = {NULL, 3};
    (void)argv;
    printf("%d %d %d %d\n", first.number, classify("12"), classify(""), classify("x"));
    printf("%d %d %d\n", guarded(0, 0), guarded(1, 0), guarded(1, 1));
    printf("%d %zu %d %d\n", doubled(4), sizeof fits, __builtin_sub_overflow_p(0, argc, 0u), __builtin_mul_overflow_p(argc, 100, (char)0));
    printf("%d\n", narrowed(-126 - argc));
    char flags[2] = {6, 3};
    if (flags[argc] &= ESCAPE) printf("%d\n", flags[1] *= 100);
    printf("%td\n", (short *)24 - (short *)8);
    adder = ADD;
    if (adder == ADD) ADD(0);
    double nan = (argc - 1.0) / (argc - 1.0);
    if (nan < 1.0) ; else puts("not less");
    complain("%d\n", 5);
    return complaints - 1;
}
