#include <stdarg.h>
#include <string.h>
#include "gadget.h"

int gadget_count = 3;
int gadget_version(void) { return 2; }
_Complex long double gadget_turn(void) { return 1.0L + 6.0iL; }
size_t gadget_length(const char *text) { return strlen(text); }

int gadget_open(const char *name, int mode, int *status) {
    if (status)
        *status = GADGET_LATE;
    return *name && (mode & GADGET_OPEN_WRITE) ? GADGET_OK : GADGET_BUSY;
}

long gadget_set(int option, ...) {
    va_list list;
    va_start(list, option);
    long result = option == 1 ? va_arg(list, long) : option == 2 ? (long)strlen(va_arg(list, char *)) : va_arg(list, double);
    va_end(list);
    return result;
}
