#include <stdio.h>

#include "compat.h"

int main(void) {
    int total = measure("one");
    total += measure("three");
    printf("%d\n", total);
    return 0;
}
