/* It is compiled on its own, and again through days_again.c. Each such file has a BASE of its own. */
#ifndef DAYS
#define DAYS days
#endif
#define BASE 365

int DAYS(int n) { return BASE + n; }
