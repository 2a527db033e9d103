#include "squares.h"
#include "util.h"

__attribute__((weak)) const char *greeting(void) { return "default"; }

__attribute__((constructor)) static void prepare(void) { verbosity += 10; }

void add(struct tally *tally, int value)
{
    if (value < 0) {
        fail(greeting());
        return;
    }
    tally->count++;
    tally->total += squares[value];
}
