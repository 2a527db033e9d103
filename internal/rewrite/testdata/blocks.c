#include <stdio.h>

#define SHOW(n) { printf("%d\n", (n)); }
#define SHOW_ODD(n) if ((n) & 1) { puts("odd"); }
#define BARE(n) { printf("%d\n", (n)); }

int main(void) {
    int i = 3;
    SHOW(i);
    SHOW_ODD(i);
    BARE(i);
    BARE(i)
    return 0;
}
