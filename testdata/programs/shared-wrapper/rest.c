/* It must not come to see shell.h, which has another resize. */
#include "second.h"

static int resize PARAMS((int));
static int resize(int n) { return n + 1; }
int edit(void) { return resize(1); }
