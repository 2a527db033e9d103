#include "machine.h"
#include "shapes.h"
#include "util.h"

const char *greeting(void) { return "overridden"; }

void fail(const char *why) { printf("two's own fail: %s\n", why); }

/* The shared library has another of this name, which it hides. */
int corners(int sides) { return -sides; }

static int (*const step)(int) = corners;

int run(void)
{
    struct tally tally = {0, 0};
    int doubled = after(step(-5));
    add(&tally, 2);
    add(&tally, -1);
    show(&tally);
    twice(&doubled);
    printf("%d %d %d %d\n", verbosity, corners(3), angles(3), doubled);
    return 3;
}
