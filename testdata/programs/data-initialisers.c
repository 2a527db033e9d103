/* Designators, omitted braces, compound literals, and static initialisers that hold addresses. */
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

struct point { int x, y; };
struct shape { char name[4]; struct point corners[2]; const struct point *centre; };
struct node { struct node *next; int value; };
typedef int (*operation)(int);

static int negate(int n) { return -n; }
static int twice(int n) { return 2 * n; }

static int sparse[] = { [4] = 1, 2, [1] = 3, [7 ... 9] = 4, [8] = 5 };
static int grid[2][3] = { 1, 2, 3, 4 };
static struct shape shapes[] = {
    { "box", 1, 2, 3, 4 },
    [2] = { .corners[1].y = 9, .name = "full", .centre = &(struct point){ 5, 6 } },
};
static int *primes = (int[]){ 2, 3, 5, 7 };
extern struct node second;
static struct node first = { &second, 1 };
struct node second = { &first, 2 };
static int *inside = &grid[1][0] + 1, *end = sparse + sizeof sparse / sizeof *sparse, *past = &sparse[10];
static const char *tail = "initial" + 4, *names[] = { [1] = "one", [3] = &"three"[1] };
static const unsigned char *bytes = (const unsigned char *)"\xff\x01";
static uintptr_t address = (uintptr_t)&second;
static char *raw = (char *)&second + offsetof(struct node, value);
static const struct { const char *name; operation run; } operations[] = { { "negate", negate }, { "twice", &twice }, { 0 } };
static operation marker = (operation)-1;
static void *untyped = (void *)twice;
static double ratio = 1 / 3.0 + (sizeof(long) > 4 ? 1 : 2), endless = 1.0 / 0.0;
static unsigned wrapped = -1 * 2u, chosen = 0 ? 1 / 0 : 3;
static char rows[2][3] = { "ab", "cde" };
int tentative[2];
int tentative[2];

static int next_ticket(void)
{
    static int ticket = 100;
    static int *const where = &ticket;
    static uintptr_t as_number = (uintptr_t)&ticket;
    return ++*where + (as_number == (uintptr_t)where);
}

static int area(struct point p) { return p.x * p.y; }
static int total(const int *items, int count) { return count ? *items + total(items + 1, count - 1) : 0; }

int main(void)
{
    int n = 4;
    printf("%zu %d %d %d\n", sizeof sparse, total(sparse, 10), sparse[8], total(grid[1], 3));
    printf("%zu %s %d %.4s %d %d\n", sizeof shapes / sizeof *shapes, shapes[0].name, shapes[0].corners[1].x,
           shapes[2].name, shapes[2].corners[1].y, shapes[2].centre->y);
    primes[0] += 9;
    printf("%d %d %d %td %d\n", total(primes, 4), first.next->next->value, *inside, end - sparse, past == end);
    printf("%s %s %d %d %d %d\n", tail, names[3], !names[2], bytes[0], address == (uintptr_t)&second, *(int *)raw);
    for (int i = 0; operations[i].name; i++)
        printf("%s %d\n", operations[i].name, operations[i].run(n));
    printf("%d %d %g %g %u %u %c %d\n", marker == (operation)-1, ((operation)untyped)(8), ratio, endless, wrapped, chosen,
           rows[1][2], tentative[1]);
    next_ticket();
    printf("%d\n", next_ticket());

    for (int round = 0; round < 2; round++) {
        int fresh[5] = { n, [3] = round };
        char text[8] = "ab";
        struct shape local = { .corners = { [1] = { n, n + 1 } }, .centre = &local.corners[1] };
        int *counter = &(int){ 10 };
        *counter += fresh[1] + text[5] + 1;
        fresh[1] = text[5] = 50;
        printf("%d %d %d\n", *counter, total(fresh, 5), area(*local.centre));
    }
    struct point p = { 1, 2 }, pair[2] = { p, { .y = p.x } };
    p = (struct point){ p.y, p.x };
    printf("%d %d %d %d\n", p.x, p.y, pair[1].y, area((struct point){ .y = n, .x = 3 }));
    printf("%d %c %d %zu\n", total((int[]){ n, n, 1 }, 3), (char[]){ "xyz" }[n - 3], (struct point){ 7, 8 }.y, sizeof (char[]){ "abc" });
    p = n > 3 ? (struct point){ 0 } : pair[0];
    int braced = { 6 };
    printf("%d %d\n", p.x, braced);
    return 0;
}
