#include <stdio.h>

enum { MAX_READINGS = 4 }; /* size of the buffer */
enum { LIMIT = 100 };

static inline int CLAMP(int v, int hi) {
    return v > hi ? hi : v;
}

static int readings[MAX_READINGS] = {7, 250, 31, 0x04};

/* Adds the readings to *sum; tells whether any was cut down. */
static int add_readings(int *sum) {
    int clipped = 0;
    for (int i = 0; i < MAX_READINGS; i++) {
        if (readings[i] > LIMIT) {
            clipped = 1; /* keep going */
        }
        *sum += CLAMP(readings[i], LIMIT);
    }
    return clipped;
}

int main(void) {
    int sum = 0;
    if (add_readings(&sum)) {
        printf("clipped, sum %d\n", sum);
    }
    return 0;
}
