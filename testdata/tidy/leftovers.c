/* What gcc builds without a word, and rustc would warn of. */
#include <stdio.h>
#include <stdlib.h>

struct NeverUsed { int member; };
int neverCalled(int n) { return n ? neverCalled(n - 1) : 0; }

static int ignores(int unused, int overwritten)
{
    overwritten = rand() < 0;
    return overwritten;
}

int main(void)
{
    int last = ignores(1, 2);
    printf("%d\n", last);
    last = ignores(3, 4);
    return 0;
}
