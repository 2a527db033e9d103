#include <stdio.h>

#define PLAIN (1 << 2)
#define TESTED 2
#define ARGUMENT 3
#define UNSIGNED 4u
#define LOOSE 2 + 3
#define INNER 6
#define OUTER (INNER)
#define TWICE(x) (2 * (x))

int main(void) {
#ifdef OTHER
    int table[PLAIN] = {UNSIGNED, LOOSE * 2};
#if TESTED > 1 || OUTER
    puts(QUOTE(ARGUMENT));
#endif
    table[0] = TWICE(1.5);
#endif
    printf("%d %d %d %u %d %d %d\n", PLAIN, TESTED, ARGUMENT, UNSIGNED, LOOSE, OUTER, TWICE(1));
    return 0;
}
