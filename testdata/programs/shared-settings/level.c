/* It includes no header of the library, but LATER will need one. */
#include "settings.h"

int level = 2;
