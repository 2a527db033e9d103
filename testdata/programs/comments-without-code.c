/* A body of which only the comments are left must not open a section of variables. */
#include <stdio.h>

#define UNUSED(x) (void)(x)

static void nothing(int a, int b) /* heading */
{                                 /* brace */
    UNUSED(a);                    /* first */
    UNUSED(b);                    /* second */
}

int main(void)
{
    nothing(1, 2);
    puts("done");
    return 0;
}
