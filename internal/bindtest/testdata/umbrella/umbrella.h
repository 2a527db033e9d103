#ifndef UMBRELLA_H
#define UMBRELLA_H 1
#include <parts/base.h>
#include <parts/types.h>
#endif
