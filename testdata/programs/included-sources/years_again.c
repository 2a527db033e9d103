#define YEARS years_again
#include "years.c"
