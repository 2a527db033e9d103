/* Loops and switches that take a target's own forms, beside those that only look as if they could. */
#include <setjmp.h>
#include <stdio.h>
#include <string.h>

enum stage { HEAD, SIZE, BODY, TAIL, DONE };
struct machine { enum stage stage; unsigned trace; int count; };
static int limit = 4;

static void note(struct machine *m, int step) { m->trace = m->trace * 7 + step; }
static void finish(struct machine *m) { m->stage = DONE; }
static int shrink(void) { return limit--; }

static unsigned decode(struct machine *m, struct machine *alias, int fuel)
{
    for (;;)
        switch (m->stage) {
        case HEAD:
            note(m, 1);
            m->stage = SIZE;
            /* fall through */
        case SIZE:
            m->stage = BODY;
            if (fuel-- == 0)
                return m->trace;
            if (fuel == 1)
                break;
            /* fall through */
        case BODY:
            m->stage = TAIL;
            note(m, 3);
            finish(alias); /* the selector no longer names the next label */
        case TAIL:
            note(m, 4);
            m->stage = HEAD; /* nor does it here */
        case DONE:
            note(m, 5);
            return m->trace;
        }
}

static int carried(int state)
{
    while (1) {
        switch (state) {
            int kept;
        case 0:
            kept = 7;
            state = 1;
        case 1:
            kept *= 3;
            state = 2;
        case 2:
            return kept;
        }
    }
}

static int moved_selector(void)
{
    int next[3] = {0, 2, 2}, sum = 0;
    for (;;)
        switch (next[next[0]]) {
        case 0:
            next[next[0]] = 1;
        case 1:
            sum += 10;
        case 2:
            return sum + 1;
        }
}

static unsigned tail(const char *text, int length)
{
    unsigned hash = 0;
    for (int round = 0; round < 2; round++) {
        switch (length--) {
        case 9:
            continue;
        case 5:
            hash += 5;
        default:
            hash *= 3;
        case 3:
            hash += text[2] << 16;
            if (round)
                break;
        case 2:
            hash += text[1] << 8;
            length = 3;
        case 1:
            hash += text[0];
        }
        hash ^= 1;
    }
    return hash;
}

static int kind(int c)
{
    switch (c) {
    case '0': case '1': case '2': case '3': case '4': case '6': case '7': case '8': case '9': case ':':
        return 1;
    case 1: case 2: case 3: case 4: case 5: case -1: case 0:
        return 2;
    }
    return 0;
}

static int counters(struct machine *m, int *count, const char *text)
{
    int i = -1, sum = 0, *p = count;
    for (i = 0; i < 3; i++)
        sum += i;
    for (i = 0; i < 9; i++)
        if (text[i] == 'c')
            break;
    sum = sum * 10 + i;
    i = 0;
    while (i < (int)strlen(text)) {
        sum += text[i];
        i++;
    }
    for (i = 0; i < m->count; i++)
        m->trace += i;
    for (i = 0; i < m->count; i++)
        sum += --*count;
    for (i = 0; i < limit; i++)
        sum += shrink();
    for (i = 0, p = count; i < 1; i++, p++) {
        if (*p == 0)
            continue;
        sum += *p;
    }
    for (i = 0; i < 20; i += 3) {
        int i = sum % 3;
        if (i == 1) {
            sum++;
            continue;
        }
        sum += 2;
    }
    for (i = 0; i < 5; i++)
        if (i == 3)
            goto found;
    i = -1;
found:
    return sum * 10 + i + (int)(p - count);
}

static jmp_buf landing;

static int first_values(int n)
{
    int always = 0, sometimes = 5, jumped = 6;
    volatile int armed = 1;
    if (n)
        always = 1, sometimes = 2;
    else
        always = 3;
    if (setjmp(landing) == 0) {
        armed = 0;
        if (n)
            longjmp(landing, 1);
        jumped = 1;
    }
    return ((always * 10 + sometimes) * 10 + jumped) * 10 + armed;
}

int main(void)
{
    for (int start = HEAD; start <= DONE; start++)
        for (int fuel = 0; fuel < 4; fuel++) {
            struct machine m = {start, 0, 0};
            printf("%u ", decode(&m, &m, fuel));
        }
    printf("\n%d %d\n", carried(0), moved_selector());
    for (int length = 0; length < 11; length++)
        printf("%u ", tail("abc", length));
    for (int c = -2; c < 64; c++)
        printf("%d", kind(c));
    struct machine m = {HEAD, 0, 6};
    int sum = counters(&m, &m.count, "abcd");
    printf("\n%d %u %d %d\n", sum, m.trace, first_values(0), first_values(1));
    return 0;
}
