/* It is compiled on its own, and again through years_again.c. Each such file has a BASE of its own. */
#ifndef YEARS
#define YEARS years
#endif
#define BASE 1900

int YEARS(int n) { return BASE + n; }
