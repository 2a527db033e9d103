#include <stdio.h>
#include "stack.h"

void report(const struct stack *s) { printf("%d %u\n", s->top, TOP_MIXED(s)); }

int main(void)
{
    struct stack s = {{0}, 0};
    for (unsigned word = 0x17; word < 0x10000; word *= 7)
        PUSH(&s, word);
    report(&s);
    return 0;
}
