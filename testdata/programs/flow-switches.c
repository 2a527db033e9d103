/* Checks switches: falling through, labels inside other statements, and locals that cases share. */
#include <stdio.h>
#include <stdlib.h>

static int calls;

static int counted(int value)
{
    calls++;
    return value;
}

static int short_run(int n)
{
    int sum = 0;
    switch (counted(n)) {
    case 3:
        sum += 100;
        /* falls through */
    case 2:
        sum += 20;
        /* falls through */
    case 1:
        sum += 1;
        break;
    case 7 ... 9:
        sum = 7;
    default:
        sum -= 1;
    case 11:
        sum *= 2;
    }
    return sum;
}

/* The sections change the tag that chose them. */
static int long_run(int state)
{
    int trace = 0;
    switch (state) {
    case 0: trace = trace * 3 + 1; state = 5;
    case 1: trace = trace * 3 + 2; state = 0;
    case 2: trace = trace * 3 + 1; if (trace > 10) break;
    default: trace = trace * 3 + 2;
    case 4: trace = trace * 3 + 1;
    case 5: trace = trace * 3 + 2;
    case 6: trace = trace * 3 + 1;
    case 7: trace = trace * 3 + 2;
    case 8: break;
    }
    return trace + state;
}

static void duff(char *to, const char *from, int count)
{
    int rounds = (count + 3) / 4;
    switch (count % 4) {
    case 0: do { *to++ = *from++;
    case 3:      *to++ = *from++;
    case 2:      *to++ = *from++;
    case 1:      *to++ = *from++;
            } while (--rounds > 0);
    }
    *to = 0;
}

struct walker { int place, row, column; };

/* Goes on from where the last call returned. */
static int next_cell(struct walker *w)
{
    switch (w->place) {
    case 0:
        for (w->row = 0; w->row < 3; w->row++) {
            if (w->row == 1) {
                w->place = 1;
                return 99;
    case 1:
                continue;
            }
            for (w->column = 0; w->column < 2; w->column++) {
                w->place = 2;
                return w->row * 10 + w->column;
    case 2:;
            }
        }
    }
    return -1;
}

static int shared_local(int n)
{
    switch (n) {
        int scratch;
        int *where;
    again:
        scratch += 5;
    case 0:
        if (n == 0)
            scratch = 1;
        return scratch;
    case 1: {
        int boxed = 40;
        where = &boxed;
    case 2:
        scratch = n == 1 ? *where : 2;
    }
        goto again;
    }
    return -1;
}

static int exits(int n)
{
    int total = 0;
    for (int i = 0; i < n; i++) {
        switch (i % 5) {
        case 0:
            continue;
        case 1:
            if (i > 5)
                break;
            total += 2;
            break;
        case 2:
            while (total < 1000) {
                if ((total += 7) % 2)
                    break;
            }
            break;
        case 3:
            if (n > 100)
                exit(1);
            switch (total & 1) {
            case 0: total++;
            }
        }
        total *= 2;
    }
    switch (counted(n)) {}
    switch (n) default: total++;
    return total;
}

static int wide(unsigned long long tag)
{
    switch (tag) {
    case 0xFFFFFFFFFFFFFFFFull: return 1;
    case 0x100000000ull: return 2;
    case 0: return 3;
    default: return 4;
    }
}

int main(void)
{
    char copy[16];
    struct walker w = {0, 0, 0};
    for (int n = 0; n < 12; n++)
        printf("%d: %d %d %d\n", n, short_run(n), long_run(n), exits(n));
    for (int n = 1; n < 10; n++) {
        duff(copy, "abcdefghijk", n);
        puts(copy);
    }
    for (int cell; (cell = next_cell(&w)) >= 0;)
        printf("cell %d\n", cell);
    for (int n = 0; n < 4; n++)
        printf("shared %d\n", shared_local(n));
    printf("%d %d %d %d, %d calls\n", wide(-1), wide(1ull << 32), wide(0), wide(5), calls);
    return 0;
}
