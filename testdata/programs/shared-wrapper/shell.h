/* Units read this under either definition of PARAMS. */
#include "first.h"
typedef int amount;
typedef int handler PARAMS((amount));
int resize PARAMS((char *));
int edit PARAMS((void));
int both PARAMS((handler *));
