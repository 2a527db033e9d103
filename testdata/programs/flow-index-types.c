/* Counters and constants that may take the type of an index, beside those that must not. */
#include <limits.h>
#include <stdio.h>
#include <string.h>

#define SLOTS 8
#define LAST (SLOTS - 1)
#define BELOW (SLOTS - 9)
#define CHOICE 2

static int table[SLOTS], grid[SLOTS][CHOICE + 1];

static int sum(const int *values, int count)
{
    int total = 0;
    for (int i = 0; i < count; i++)
        total += values[i] * values[i] + values[i] + table[i];
    for (int i = 0; i <= count; i++)
        total += table[i] + table[i] * table[i] + 1;
    for (int i = 1; i <= count; i++)
        total += table[i] - table[i - 1] + table[i] * 3;
    for (int i = count - 1; i >= 0; i--)
        total += table[i] + table[i] * table[i];
    return total;
}

static int around(const int *middle, int reach)
{
    int total = 0;
    for (int i = 0; i < 3; i++)
        total += middle[i - 2] + middle[i] + middle[i / 2] + (i - 1 < 0) + (i > reach) + middle[i];
    int k = 1;
    k -= 2;
    return total + middle[k] + middle[k] * middle[k + 1];
}

static int length(const char *text)
{
    int k = 0;
    while (text[k] && text[k] != ',' && text[k + 1] != ';')
        k++;
    return k - 5;
}

static unsigned wrapped(void)
{
    unsigned total = 0, at = UINT_MAX - 1;
    for (int round = 0; round < 4; round++) {
        at += 1;
        total += table[at % SLOTS] + table[at % 3] + table[at & LAST] + (at < 2);
    }
    return total;
}

int main(void)
{
    for (int i = 0; i < SLOTS; i++) {
        table[i] = i * i - 9;
        for (int j = 0; j <= CHOICE; j++)
            grid[i][j] = table[i] + table[LAST - i] + grid[i][j] + table[j];
    }
    for (int count = -2; count < 6; count++)
        switch (count) {
        case CHOICE:
            break;
        default:
            printf("%d %d %d\n", sum(table, count), around(table + 4, count), count < SLOTS);
        }
    for (int i = 0; i < SLOTS; i++)
        printf("%d %d %d %.1f %ld\n", i, table[i], grid[i][1], i * 0.5, (long)table[i] - i);
    printf("%d %d %u %d %d\n", length("ab,c"), length(""), wrapped(), BELOW, -SLOTS / 3);
    return 0;
}
