#ifndef PARAMS
#define PARAMS(list) list
#endif
