#include "compat.h"

int own_measure(const char *text) { return *text ? 1 + own_measure(text + 1) : 0; }
