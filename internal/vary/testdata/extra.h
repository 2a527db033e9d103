#ifndef extra_h
#define extra_h
static int calls;
static int twice(int n) { return 2 * n + calls++; }
#endif
