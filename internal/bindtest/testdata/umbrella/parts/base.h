#pragma once
#define BASE 3
#define NEXT(n) ((n) + 1)
#define MOTTO "go"
int base(int);
