#include <stdio.h>
#include "shell.h"

int resize(char *text) { return *text; }
static int twice(int n) { return 2 * n; }

int main(void) {
    printf("%d %d %d\n", resize("a"), edit(), both(twice));
    return 0;
}
