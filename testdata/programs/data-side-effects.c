/* Effects inside expressions, and the order in which gcc evaluates operands. */
#include <stdio.h>

struct stack { int items[8], *top, count; };

static int ticks, cells[8];
static int next(void) { return ++ticks; }
static int noisy(int n) { printf("<%d>", n); return n; }
static int *cell(int n) { printf("[%d]", n); return &cells[n]; }
static int three(int a, int b, int c) { return a * 100 + b * 10 + c; }
static int post(int *p) { return (*p)++; }
static int last_use(int n) { return n++; }
static int count_up(void) { return ticks++; }

static void steps(void)
{
    int i, j = 5, k = 2, a[6] = { 0 };
    char text[8], *to = text;
    const char *from = "copy";
    struct stack s = { .count = 0 }, *p = &s;

    i = j++ - ++k;
    if (i++)
        printf("%d %d %d\n", i, j, k);
    while ((*to++ = *from++))
        k++;
    i = 0;
    a[i++] = 7; a[i++] += 2; a[++i]--; a[a[1]++]++;
    i = j = k += 3;
    printf("%s %d %d %d %d %d %d\n", text, a[0], a[1], a[2], a[3], i, j);
    s.top = s.items;
    *p->top++ = 4; *p->top++ = 5; p->items[p->count++] *= 3;
    i = *--p->top;
    j = (k = 300, (unsigned char)k) + (text[0] = k + 100);
    k = post(&i) + last_use(3);
    printf("%d %d %d %d %d\n", s.items[0], s.count, i, j, k);
    a[0] = 0;
    i = a[a[0]] = 3;
    printf("%d %d\n", i, a[0]);
}

static void guards(int n)
{
    int i = 0, j = 0, k;
    k = n > 5 && i++;
    k += n > 1 || j++;
    k += n ? i++ : j--;
    n && noisy(1);
    n || noisy(2);
    n > 9 ? (void)noisy(3) : (void)(j += 10);
    if (n && (i += 2) > 2 && (j++, noisy(4)))
        k += 100;
    else if (j-- || i--)
        k += 200;
    printf(" %d %d %d\n", i, j, k);
    do {
        if (i == 2)
            continue;
        k++;
    } while (i-- > 0 && (j += i) < 50);
    for (i = 0, j = 9; k = i * j, i++ < j--; k++)
        if (i & 1)
            continue;
    while (n-- > 0 || (k -= 7) > 0)
        j++;
    switch (i++, j++) {
    default:
        printf("%d %d %d %d\n", i, j, k, n);
    }
}

static void order(void)
{
    printf("%d %d\n", next(), next());
    printf("%d\n", next() - next());
    printf(" %d\n", three(noisy(1), noisy(2), noisy(3)));
    printf(" %d\n", noisy(1) + noisy(2) * noisy(3));
    printf(" %d\n", noisy(1) < noisy(2));
    *cell(1) = noisy(2);
    *cell(2) = noisy(3) + 1;
    *cell(3) += noisy(4);
    *cell(4) = *cell(1);
    int list[3] = { noisy(5), noisy(6), noisy(7) };
    printf(" %d %d\n", list[2], cells[4]);
    ticks = 1;
    int sum = ticks + next();
    int difference = ticks - next();
    ticks += next();
    printf("%d %d %d\n", sum, difference, ticks);
    ticks = 0;
    cells[ticks] = next();
    printf("%d %d\n", cells[0], three(ticks, count_up(), ticks));
}

int main(void)
{
    steps();
    guards(0);
    guards(3);
    order();
    return 0;
}
