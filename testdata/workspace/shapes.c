#include <math.h>

#include "machine.h"
#include "shapes.h"

int corners(int sides);

int shapes_made;
static int straight = 180;

int angles(int sides)
{
    shapes_made = SUCCESSOR(shapes_made);
    return straight * (corners(sides) - 2);
}

double diagonal(double side) { return sqrt(2 * side * side); }
