#include "util.h"

int peek(struct secret *secret, int (*look)(struct secret *)) { return look(secret) + verbosity; }

int twice(int *value) { return *value *= 2; }
