#include "machine.h"
#include "util.h"

struct secret {
    int value;
};

static int look(struct secret *secret) { return SUCCESSOR(secret->value) + after(verbosity); }

int run(void)
{
    struct tally tally = {0, 0};
    struct secret secret = {100};
    int doubled = 4;
    add(&tally, 3);
    add(&tally, -1);
    show(&tally);
    twice(&doubled);
    printf("%d %d %d\n", peek(&secret, look), answer, doubled);
    return 0;
}
