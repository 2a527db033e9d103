/* Loops whose variable does nothing but select an element. */
#include <stdio.h>

struct point { int x, y; };
static const struct point points[] = {{1, 2}, {3, 4}, {5, 6}};
static const int weights[4] = {2, 3, 5, 7};
static const int rows[2][2] = {{1, 2}, {3, 4}};

static int total(const int *values, int count) {
    int value = 0;
    for (int i = 1; i < count; i++)
        value += values[i];
    return value;
}

/* It goes on beyond the end of the text, which it then no longer reads. */
static void pad(const char *text, int width) {
    int ended = 0;
    for (int i = 0; i < width; i++) {
        ended = ended || text[i] == 0;
        putchar(ended ? '.' : text[i]);
    }
}

int main(void) {
    int weight = 0, changing[3] = {1, 2, 3};
    for (int i = 0; i < 4; i++)
        for (int j = 1; j < 3; j++)
            weight += weights[i] * 10 + weights[j];
    for (int i = 0; i < 3; i++) {
        struct point copy = points[i];
        printf("%d %d\n", copy.x, points[i].y);
    }
    for (int i = 0; i < 2; i++)
        weight += rows[i][1] + total(rows[i], 2);
    for (int i = 0; i < 3; i++) {
        changing[2] += 5;
        weight += changing[i];
    }
    printf("%d %d %d\n", weight, total(weights, 4), total(weights, 0));
    pad("ab", 6);
    return 0;
}
