/* An argument that calls a function may be evaluated once instead of twice only if nothing can tell. */
#include <stdio.h>
#include <string.h>

#define LARGER(a, b) ((a) > (b) ? (a) : (b))
#define BUMP_THEN(x) (level++, (x))
#define GUARDED(p, x) ((p) ? (x) : -1)

static int level, calls;

static int square(int n) { return n * n; }
static int current(void) { return level; }
static int counted(int n) { return n + calls++; }
static int first(const int *p) { return *p; }

int main(void)
{
    const int *nothing = NULL;
    printf("%d\n", LARGER(square(3), (int)strlen("four")));
    printf("%d\n", LARGER(counted(5), 1));
    printf("%d\n", BUMP_THEN(current()));
    printf("%d\n", GUARDED(nothing, first(nothing)));
    printf("%d %d\n", level, calls);
    return 0;
}
