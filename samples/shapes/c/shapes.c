/* The shapes that recur most in real programs. */

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <stdbool.h>

enum { SLOTS = 8 };

static inline double LARGER(double a, double b) {
    return a > b ? a : b;
}

static inline bool NEED(int n, int left) {
    return left < n;
}

static inline void TAKE(int n, unsigned int *value, unsigned int *hold, int *left) {
    *value = *hold & ((1u << n) - 1);
    *hold >>= n;
    *left -= n;
}

enum stage {
    HEAD,
    SIZE,
    BODY,
    DONE,
};

struct decoder {
    enum stage stage;
    unsigned int size;
    unsigned int sum;
    int seen[SLOTS + 2];
    void (*report)(unsigned int);
};

static int step(struct decoder *d, unsigned int hold, int left) {
    unsigned int value = 0;
    for (;;) {
        switch (d->stage) {
        case HEAD:
            if (NEED(4, left)) {
                goto starved;
            }
            TAKE(4, &value, &hold, &left);
            d->seen[value % SLOTS]++;
            d->stage = SIZE;
            /* fall through */
        case SIZE:
            if (NEED(3, left)) {
                goto starved;
            }
            TAKE(3, &value, &hold, &left);
            d->size = value;
            d->stage = BODY;
            /* fall through */
        case BODY:
            if (NEED(8, left)) {
                goto starved;
            }
            TAKE(8, &value, &hold, &left);
            d->sum += value;
            d->stage = DONE;
            /* fall through */
        case DONE:
            d->report(d->sum);
            return 1;
        }
    }
starved:
    return 0;
}

static int kind(int c) {
    switch (c) {
    case '0':
    case '1':
    case '2':
    case '3':
    case '4':
    case '5':
    case '6':
    case '7':
    case '8':
    case '9':
        return 1;
    default:
        return 0;
    }
}

static void show(unsigned int sum) {
    fprintf(stderr, "%u\n", sum);
}

static double spread(const int *in, int n, double *out) {
    int i;
    double top = 0.0;
    for (i = 0; i < n; i++) {
        if (in[i] == 0) {
            continue;
        }
        out[i] = fabs(in[i] * 0.5);
        top = LARGER(top, out[i]);
    }
    for (i = 0; i < n; i++) {
        out[i] /= top;
    }
    return top + i;
}

int main(void) {
    struct decoder d = {.stage = HEAD, .report = show};
    double out[SLOTS];
    memset(out, 0, sizeof(out));
    assert(step(&d, 0x12345, 20));
    printf("%.1f %d\n", spread(d.seen, SLOTS, out), kind('7') > 0 ? kind('7') : 0);
    return 0;
}
