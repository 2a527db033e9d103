/* Checks which loops merely count, and loops and locals in the forms that targets lack. */
#include <limits.h>
#include <stdio.h>

static int limit = 5;

static void shrink(void) { limit--; }

static int up_to(int n)
{
    int rounds = 0;
    for (int i = 0; i < n; i++)
        rounds++;
    return rounds;
}

static int down_to(int from, int end)
{
    int rounds = 0;
    for (int i = from; i > end; i--)
        rounds++;
    for (int i = from; i >= end && rounds < 50; i -= 1)
        rounds += 10;
    return rounds;
}

static unsigned long sum_below(unsigned long n)
{
    unsigned long i, sum = 0;
    for (i = 0; i < n; i++)
        sum += i;
    for (i = n; i > 0; --i)
        sum += i;
    return sum;
}

static int wraps(unsigned last)
{
    int rounds = 0;
    for (unsigned i = last - 1; i <= last; i++)
        if (++rounds == 5)
            break;
    for (unsigned i = 1; i >= 0; i--)
        if (++rounds == 9)
            break;
    return rounds;
}

static void moving_limits(void)
{
    int n = 6, cells[2] = {6, 0}, *alias = cells, rounds = 0;
    for (int i = 0; i < limit; i++, rounds++)
        shrink();
    for (int i = 0; i < limit + 2; i++) {
        shrink();
        rounds++;
    }
    for (int i = 0; i < n; i++) {
        n--;
        rounds++;
    }
    for (int i = 0; i < cells[0]; i++) {
        --*alias;
        rounds++;
    }
    printf("%d rounds\n", rounds);
}

static int counter_outlives(int stop)
{
    int i, j, rounds = 0;
    for (i = 0; i < 4; i++)
        if (i == stop)
            break;
    for (j = 0; j < 9; j++) {
        rounds++;
        for (j = j + 0; j < 3; j++)
            rounds += 100;
    }
    return i * 1000 + rounds;
}

static int continues(int n)
{
    int sum = 0, i = 0;
    do {
        if (++i % 2)
            continue;
        sum += i;
    } while (i < n);
    for (int step = 1; step < 40; step *= 2) {
        int step_squared = step * step;
        if (step_squared == 4)
            continue;
        if (n > 3) {
            if (step == 8)
                continue;
            sum++;
        }
        int step = 1000; /* hides the counter from here on */
        sum += step;
    }
    do {
        if (n == 1)
            continue;
        if (n == 2)
            break;
        sum = -sum;
    } while (0);
    return sum;
}

static int set_on_some_paths(int n)
{
    int value, *unused_yet, pair[2];
    if (n > 0)
        value = n;
    while (n-- > 0) {
        int previous;
        unused_yet = &previous;
        *unused_yet = value;
        pair[n & 1] = previous;
        value += pair[n & 1];
    }
    {
        int twin = 1;
        n += twin;
    }
    {
        const int twin = 2;
        n += twin;
    }
    if (n == 2)
        return 0;
}

/* A step in the test, whose last value is read or not. */
static void countdowns(int n, unsigned size)
{
    int total = 0, a = n, b = n, c = n, d = 0;
    unsigned char narrow = (unsigned char)n;
    while (a--) {
        if (a == 1)
            continue;
        total += a;
    }
    while (b-- > 0)
        if (b == 2)
            break;
    while (total < 9 && c--)
        total += c;
    while (d++ < n && d < 3)
        total += d;
    while (narrow--)
        total++;
    printf("%d %d %d %d %d %d\n", total, a, b, c, d, narrow);
    while (size-- && total < 40) {
        if (size == 1)
            break;
        total += (int)size;
    }
    for (int round = 0; round < 2; round++)
        while (n-- > 1)
            if (n == 3)
                break;
    printf("%d\n", total);
}

int main(void)
{
    for (int n = 0; n < 6; n++)
        countdowns(n, (unsigned)n);
    printf("%d %d %d\n", up_to(3), up_to(0), up_to(INT_MIN));
    printf("%d %d %d\n", down_to(3, 0), down_to(0, INT_MAX), down_to(INT_MAX, INT_MAX - 1));
    printf("%lu %lu\n", sum_below(0), sum_below(10));
    printf("%d %d\n", wraps(7), wraps(UINT_MAX));
    moving_limits();
    for (int n = 0; n <= 5; n++)
        printf("%d %d %d\n", counter_outlives(n), continues(n), set_on_some_paths(n));
    for (int i = INT_MAX - 2; i < INT_MAX; i++)
        printf("%d\n", i);
    return 0;
}
