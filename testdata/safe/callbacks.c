/* Functions in tables and as parameters, sorting, formatting into buffers, and the program's arguments. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct machine { int stack[8], depth; };
struct person { const char *name; int age; };
typedef void (*operation)(struct machine *);

static void add(struct machine *m) { m->depth--; m->stack[m->depth - 1] += m->stack[m->depth]; }
static void twice(struct machine *m) { m->stack[m->depth] = m->stack[m->depth - 1]; m->depth++; }
static void show(struct machine *m) { printf("%d\n", m->stack[m->depth - 1]); }

static const struct { char letter; operation run; } operations[] = {{'+', add}, {'d', twice}, {'.', show}};

static int square(int n) { return n * n; }
static int negate(int n) { return -n; }

static void apply(int *values, size_t count, int (*f)(int)) {
    for (size_t i = 0; f && i < count; i++) values[i] = f(values[i]);
}

static int by_value(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

static int by_age(const void *a, const void *b) {
    const struct person *x = a, *y = b;
    return x->age != y->age ? x->age - y->age : strcmp(x->name, y->name);
}

static int describe(char *into, size_t size, const struct person *p) {
    return snprintf(into, size, "%-5s%03d \xe9%c", p->name, p->age, '!');
}

int main(int argc, char **argv) {
    struct machine m = {{3}, 1};
    for (const char *code = argc > 1 ? argv[1] : "d+d+."; *code; code++)
        for (size_t i = 0; i < sizeof operations / sizeof operations[0]; i++)
            if (operations[i].letter == *code) operations[i].run(&m);

    int values[] = {3, -1, 2}, length = 0;
    apply(values, 3, square);
    apply(values, 2, negate);
    apply(values, 3, NULL);
    qsort(values, 3, sizeof values[0], by_value);
    char line[32];
    for (int i = 0; i < 3; i++) length += sprintf(line + length, "%d,", values[i]);
    puts(line);

    struct person people[] = {{"Cy", 41}, {"Bo", 7}, {"Al", 41}};
    qsort(people, 3, sizeof *people, by_age);
    for (int i = 0; i < 3; i++) {
        int whole = describe(line, 6 + 3 * i, &people[i]);
        printf("%d %s\n", whole, line);
    }
    return strlen(argv[0]) == 0;
}
