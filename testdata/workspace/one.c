#include "machine.h"
#include "util.h"

struct secret {
    int value;
};

static int look(struct secret *secret) { return SUCCESSOR(secret->value) + after(verbosity); }

static int following(int value) { return value + 1; }

/* Every program has this function type, and none may need another for it. */
static int (*const step)(int) = following;

int run(void)
{
    struct tally tally = {0, 0};
    struct secret secret = {100};
    int doubled = step(3);
    add(&tally, 3);
    add(&tally, -1);
    show(&tally);
    twice(&doubled);
    printf("%d %d %d\n", peek(&secret, look), answer, doubled);
    return 0;
}
