#include <math.h>

#include "shapes.h"

int corners(int sides);

int shapes_made;

int angles(int sides)
{
    shapes_made++;
    return 180 * (corners(sides) - 2);
}

double diagonal(double side) { return sqrt(2 * side * side); }
