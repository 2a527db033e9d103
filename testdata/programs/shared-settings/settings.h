#define _GNU_SOURCE 1
#define LATER(a, b) ((a) > (b))
