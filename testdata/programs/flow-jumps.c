/* Checks gotos in every direction, computed ones, and the locals that they pass. */
#include <stdio.h>

static int unwinding(int fail_at)
{
    int held = 0;
    if (fail_at == 0)
        goto out;
    const int first = 1;
    held += first;
    if (fail_at == 1)
        goto drop_first;
    int second[2] = {10, 20};
    held += second[1];
    if (fail_at == 2)
        goto drop_second;
    held += 1000;
drop_second: /* in reverse order */
    held -= second[0];
drop_first:
    held *= first + 1;
out:
    return held;
}

static int retrying(int n)
{
    int tries = 0;
    int *first_seen = 0;
retry:;
    static int total;
    int seen = n;
    first_seen = &seen;
    total++;
    if (++tries < 3)
        goto retry;
    if (n % 2)
        goto odd;
done:
    return tries + *first_seen + total;
odd:
    tries *= 10;
    goto done;
}

/* A loop with two ways in. */
static int irreducible(int n)
{
    int steps = 0;
    if (n & 1)
        goto triple;
halve:
    n /= 2;
    steps++;
    if (n == 1)
        return steps;
    if (n % 2 == 0)
        goto halve;
triple:
    n = 3 * n + 1;
    steps++;
    goto halve;
}

static int between_branches(int n)
{
    if (n > 2) {
        int bonus = n * 2;
    again:
        n += bonus;
        bonus = 0;
    common:
        n++;
        if (n == 10)
            goto again;
    } else if (n == 1) {
        n = 20;
        goto common;
    } else {
        if (n == 0)
            goto inner;
        for (n = 5; n < 9; n++) {
            while (n % 3) {
                n += 2;
    inner:
                n += 2;
            }
        }
    }
    return n;
}

static int searching(int wanted)
{
    int row, column;
    for (row = 0; row < 5; row++) {
        for (column = 0; column < 5; column++) {
            if (column > row)
                goto next_row;
            if (row * column == wanted)
                goto found;
        }
    next_row:;
    }
    return -1;
found:
    return row * 10 + column;
}

static int with_array(int n)
{
    int sum = 0;
top:
    n--;
    int cells[n + 1];
    cells[n] = n;
    if (n % 2)
        goto skip;
    cells[n] *= 10;
skip:
    sum += cells[n];
    if (n > 0)
        goto top;
    return sum;
}

static int by_table(const unsigned char *code)
{
    static const void *const handlers[] = {&&halt, &&add, &&twice, &&add, &&both};
    int value = 0;
    goto *handlers[*code++];
both:
    value -= 5;
add:
    value++;
    goto *handlers[*code++];
twice:
    value *= 2;
    goto *handlers[*code++];
halt:
    return value;
}

static int by_address(int n)
{
    static const int offsets[] = {0, 1};
    void *back = n > 2 ? &&large : &&small;
    int rounds = offsets[n & 1];
    while (rounds < 3) {
        rounds++;
        if (back != 0 && rounds == 2)
            goto *back;
        continue;
    small:
        n += 10;
    }
    return n;
large:
    n = -n;
    back = &&small;
    goto *back;
}

static int leaves_expression(int n)
{
    int half = ({
        if (n % 2)
            goto odd;
        n / 2;
    });
    return half;
odd:
    return -1;
}

int main(void)
{
    static const unsigned char code[] = {1, 2, 3, 2, 4, 2, 0};
    for (int n = 0; n < 5; n++) {
        printf("%d: %d %d %d", n, unwinding(n), retrying(n), irreducible(n + 5));
        printf(" %d %d %d", between_branches(n), searching(n * 3), with_array(n + 1));
        printf(" %d %d\n", by_address(n), leaves_expression(n));
    }
    printf("%d\n", by_table(code));
    return 0;
}
