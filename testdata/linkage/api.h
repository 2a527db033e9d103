#include "api_types.h"

int shown(struct handle *h, struct point p);
int other_name(struct handle *h, struct point p);
int only_name(void);
int hook(void);
extern int limit;
int withdrawn(void) __attribute__((visibility("hidden")));
