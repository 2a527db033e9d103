/* No source includes this header. */
#include "api_types.h"

int by_flag(void);
