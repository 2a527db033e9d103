extern int shapes_made;

int angles(int sides);
double diagonal(double side);
