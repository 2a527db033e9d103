#pragma once
#include <parts/base.h>
#define TOP NEXT(BASE)
enum small : unsigned char { LEAST };
enum small least(void);
