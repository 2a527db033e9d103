#include "stack.h"

void grow(struct stack *s)
{
    report(s);
    s->top = 0;
    PUSH(s, 0x99u);
}
