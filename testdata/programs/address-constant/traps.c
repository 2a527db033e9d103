#include "traps.h"

void (*handlers[COUNT])(int) = {NO_HANDLER};

void reset(void) { handlers[1] = NO_HANDLER; }
