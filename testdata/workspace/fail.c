#include "util.h"

void fail(const char *why) { printf("the library's fail: %s\n", why); }
