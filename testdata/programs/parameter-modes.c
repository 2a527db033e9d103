/* Parameters that Ada and Pascal can take by mode, and ones where a copy or a lost address would show. */
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct point { int x, y; };
struct state { long count; int history[4]; struct point at; char name[8]; long sum; };
struct text { int length; char bytes[1]; };
struct big { long a, b, c; };

static struct state settings = {3, {1, 2, 3, 4}, {5, 6}, "fixed", 0};
static const int primes[] = {2, 3, 5, 7};
static const int limit = 9;
static int total, *last;
static jmp_buf escape;

/* These get modes. */
static void step(struct point *point, int by) { point->x += by, point->y -= by; }
static void add(int *to, int amount) { *to += amount; }
static int twice(int *number, int old) { return *number += old; }
static void show(const struct state *shown) { printf("%s %ld %d\n", shown->name, shown->count, shown->at.x); }
static void reset(struct state *cleared) { memset(cleared, 0, sizeof *cleared); }

static int sum(const int *terms, int count)
{
    int result = 0;
    for (int i = 0; i < count; i++)
        result += terms[i];
    return result + (int)(sizeof terms - sizeof(void *) + sizeof *terms - sizeof(int));
}

static int fill(int *cells, int count)
{
    for (int i = 0; i < count; i++)
        *(cells + i) = i * i;
    add(&cells[1], *cells + 4);
    return sum(cells, count);
}

static void shout(char *letters)
{
    for (int i = 0; letters[i]; i++)
        letters[i] -= 'a' - 'A';
}

static void advance(struct state *state)
{
    step(&state->at, 2);
    state->sum = fill(state->history, 4);
    state->count++;
    strcpy(state->name, "heap");
    shout(state->name);
    show(state);
}

/* These must not. */
static void both(int *a, int *b) { *a += 1, *b *= 2, *a += *b; }
static void beside_global(int *p) { *p += 1, total *= 2, *p += 1; }
static void keep(int *p) { *p = 1, last = p; }
static int is_same(const int *p) { return *p + (p == &total); }
static int holds(const int *member) { return member == &settings.at.y; }
static int has_member(const struct point *p) { return p->x + holds(&p->y); }
static int unless(const int *p, int skip) { return skip ? 0 : *p; }
static int peek_or_set(int *p, int set) { int old = *p; if (set) *p = set; return old; }
static void give_up(int *p) { *p = 42; longjmp(escape, 1); }
static void finish(int *p) { *p = 77; exit(0); }
static int second(const struct text *t) { return t->length + t->bytes[t->length - 1]; }
static int before(const int *p) { return p[-1]; }
static void shift(int *to, const int *from) { to[1] = from[0], to[2] = from[1]; }
static int read_late(const int *p, int other) { return *p + other; }
static int bump_total(void) { return ++total; }
static struct big swapped(const struct big *b) { struct big r; r.a = b->c, r.b = b->b, r.c = b->a; return r; }
static void turn(struct big *b) { *b = swapped(b); }

static int status;
static void report(void) { printf("exit %d\n", status); }

static void jump(int *p)
{
    if (!setjmp(escape))
        give_up(p);
}

/* GNAT refuses a call inside a comparison that passes one variable both by value and to be written. */
static int step_over(const char *text, const char **end)
{
    *end = text + 1;
    return *text;
}

static int step_twice(const char *text, const char **end)
{
    *end = text + 2;
    return *text - '-';
}

static const char *after_sign(const char *text)
{
    const char *at = text;
    const char *next = text;
    if (step_over(at, &at) != '-')
        return text;
    if (step_twice(next, &next))
        return next;
    return at;
}

int main(void)
{
    struct state *state = malloc(sizeof *state);
    int *cell = calloc(1, sizeof *cell), *none = NULL, row[3] = {1, 2, 3};
    static int counter = 4;
    reset(state);
    advance(state);
    show(&settings);
    add(cell, sum(primes, 4));
    printf("%d %ld\n", *cell, state->sum);
    int doubled = twice(&counter, counter);
    printf("%d %d\n", doubled, counter);

    both(cell, cell);
    beside_global(&total);
    printf("%d %d\n", *cell, total);
    keep(cell);
    *last += 5;
    printf("%d %d %d\n", *cell, is_same(&total), has_member(&settings.at));
    printf("%d %d\n", unless(none, 1), peek_or_set((int *)&limit, 0));
    jump(cell);
    struct text *text = malloc(sizeof *text + 40);
    text->length = 30, text->bytes[text->length - 1] = 3;
    shift(row, row);
    printf("%d %d %d %d\n", *cell, second(text), before(row + 1), row[2]);
    printf("%d\n", read_late(&total, bump_total()));
    struct big *big = calloc(1, sizeof *big);
    big->a = 1, big->c = 3;
    turn(big);
    printf("%ld %ld\n", big->a, big->c);
    puts(after_sign("-12"));
    atexit(report);
    finish(&status);
}
