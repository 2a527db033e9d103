#include "second.h"
#include "shell.h"

int both(handler *h) { return h(4); }
