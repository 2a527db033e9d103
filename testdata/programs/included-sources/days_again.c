#define DAYS days_again
#include "days.c"
