/* A valued option, a refused combination, a name that the code also uses, and comments that look like syntax. */
#include <stdio.h>
#ifdef EXTRA
#include "extra.h"
#endif

#if MODE == 3 && defined(EXTRA)
#error "mode 3 has {no} extras"
#endif

#ifndef EXTRA
static const int EXTRA = 40;
#endif

int main(void) {
#if MODE > 1
    /* Don't { close
       #endif this */
    int steps = MODE * 2;
#else
    int steps = 1;
#endif
#ifdef extra_h
    steps += twice(steps);
#endif
    printf("%d %d\n", steps, EXTRA);
    return 0;
}
