#include <stdio.h>
#include "traps.h"

int main(void)
{
    reset();
    for (int i = 0; i < COUNT; i++)
        printf("%d\n", handlers[i] == NO_HANDLER);
    return 0;
}
