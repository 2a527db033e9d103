#include <stdio.h>

#define LAST(s) ((s)->items[(s)->count - 1])
#define HALF(n) \
    ((n) / 2)
struct stack { int items[2], count; };

int main(void) {
    struct stack s = {{4, 6}, 2}, *p = &s;
    printf("%d %d %d\n", HALF(s.count), LAST(p), __LINE__);
    return 0;
}
