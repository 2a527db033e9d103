#include <stdio.h>

#include "shapes.h"

static int same(int value) { return value; }

static int (*adjust)(int) = same;

int main(void)
{
    int sum = adjust(angles(4));
    printf("%d %.3f %d\n", sum, diagonal(1), shapes_made);
}
