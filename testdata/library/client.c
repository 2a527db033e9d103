#include <stdio.h>
#include "shapes.h"

int scale(void) { return 3; }

static int whole(double side) { return (int)side; }

int main(void)
{
    struct box box = make_box(1.5, 2.25);
    boxes_made += 5;
    make_box(0, 0);
    printf("%s %s %g %d %s\n", greeting(), box.name, box.width, boxes_made, units[1]);
    printf("%d %g\n", each_side(&box, whole), total(9, 1, .5, 2, .5, 3, .5, 4, .5, 5, .5, 6, .5, 7, .5, 8, .5, 9, .5));
    return 0;
}
