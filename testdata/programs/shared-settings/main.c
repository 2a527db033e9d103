#include "settings.h"
#include <dirent.h>
#include <stdio.h>

extern int level;

int main(void)
{
    ino64_t first = 1, second = level;
    printf("%d\n", LATER(second, first));
    return 0;
}
