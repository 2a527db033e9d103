#define LIMIT 8
int f(int n) { return n < LIMIT; }
