#include <stdio.h>

#include "shapes.h"

int main(void)
{
    int sum = angles(4);
    printf("%d %.3f %d\n", sum, diagonal(1), shapes_made);
}
