#include <stdio.h>

/* A variable is last read inside a loop, then gets a new value, all before the first goto. */
static long weigh(const long *items, int count, long scale)
{
    long total = 0;
    int i = 0;
    while (i < count) {
        total += scale;
        total += items[i] * 3 + (items[i] >> 1);
        i++;
    }
    scale = 2;
    if (total < 0)
        goto out;
    total *= scale;
out:
    return total;
}

static double shrink(double factor, int count)
{
    double total = 0;
    for (int i = 0; i < count; i++) {
        total += factor;
        total += (i + 0.5) * (i + 1.5);
    }
    factor = 2;
    if (total < 0)
        goto out;
    total /= factor;
out:
    return total;
}

/* The label comes with an inline function. */
static inline long clamp(long value)
{
    if (value < 0)
        goto out;
    value += 1;
out:
    return value;
}

static long weigh_clamped(const long *items, int count, long scale)
{
    long total = 0;
    int i = 0;
    while (i < count) {
        total += scale;
        total += items[i] * 3 + (items[i] >> 1);
        i++;
    }
    scale = total;
    return clamp(scale);
}

int main(void)
{
    long items[] = {1, 20, 300, 4000};
    printf("%ld %g %ld\n", weigh(items, 4, 7), shrink(0.25, 4), weigh_clamped(items, 4, 7));
    return 0;
}
