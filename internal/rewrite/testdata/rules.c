#include <stdio.h>

#define WIDTH  8   /* aligned */
#define AREA   (WIDTH * WIDTH)
#define RATIO  1.5
#define COUNT_T unsigned long

/* Above. */
#define SQUARE(x) ((x) * (x)) // beside
#define SHOW(label, n) \
    do { \
        /* inside */ \
        printf("%s %d\n", (label), (n)); \
    } while (0)

/* It needs the record. */
#define LENGTH(p) ((p)->end - (p)->start)
struct span { int start, end; };

#define TWICE(x) ((x) + (x))
#define VERBOSE 1

int main(void) {
    struct span s = {2, 7}, *p = &s;
    COUNT_T cells = AREA;
    int i = 1;
    SHOW("square", SQUARE(s.end));
    SHOW("length", LENGTH(p));
    printf("%d\n", TWICE(putchar('0' + i)));
    printf("%g\n", RATIO);
#if VERBOSE
    printf("%lu\n", cells);
#endif
    return 0;
}
