struct handle { int secret; };

#pragma GCC visibility push(default)
#include "api.h"
int beyond_api(void) { return 9; }
#pragma GCC visibility push(hidden)
int by_pragma(void) { return 1; }
#pragma GCC visibility pop
#pragma GCC visibility pop

int by_flag(void) { return 2; }
int by_flag_data = 3;
int withdrawn(void) { return 4; }

__attribute__((weak)) int hook(void) { return 100; }
__attribute__((weak)) int limit = 200;

int shown(struct handle *h, struct point p) {
    return by_pragma() + by_flag() + by_flag_data + withdrawn() + hook() + limit + p.x + (h ? h->secret : 0);
}
int other_name(struct handle *h, struct point p) __attribute__((alias("shown")));

static int inner(void) { return 7; }
int only_name(void) __attribute__((alias("inner")));
