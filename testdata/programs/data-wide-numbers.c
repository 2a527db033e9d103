/* long double and __int128. */
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef unsigned __int128 u128;
struct holder { char c; long double x; __int128 n; };

static long double third = 1.0L / 3;
static const long double steps[] = { 0.1L, -2, 1e4000L };
static u128 big = (u128)0x0123456789abcdefULL << 64 | 0xfedcba9876543210ULL;
static __int128 minus = -5;

static void show(u128 n) { printf("%016llx%016llx\n", (unsigned long long)(n >> 64), (unsigned long long)n); }
static long double mean(long double a, int weight, long double b) { return (a * weight + b) / (weight + 1); }
static unsigned long mul_mod(unsigned long a, unsigned long b, unsigned long m) { return (u128)a * b % m; }

int main(void)
{
    long double x = 1;
    struct holder h = { 'h', 2.5, -1 };
    int halvings = 0, shift = 70;

    for (long double e = 1; x + e != x; e /= 2)
        halvings++;
    x += third; x *= 3; x -= steps[0]; x++;
    printf("%d %.20Lf %Lg %zu\n", halvings, x, steps[2], sizeof h);
    printf("%.18Lf %.18Lf %Lg\n", sqrtl(2), strtold("0.1", NULL), mean(h.x, 3, -steps[1]));
    printf("%d %d %d %d\n", steps[0] == 0.1, x > third, !x, LDBL_MAX > DBL_MAX);
    unsigned long top = -1UL;
    x = top;
    printf("%.0Lf %lu %d %g %g\n", x, (unsigned long)x, (int)-h.x, (double)third, (float)third);
    printf("%Lg %Lg %d\n", fabsl(-h.x), powl(h.x, 2), isnan(x - x) != 0);

    show(big * big);
    show(big / 1000000007);
    show(big % ((u128)1 << shift));
    show(-big ^ ~big >> 3);
    show(minus >> shift);
    show(minus / 2 * h.n);
    show(minus % 3);
    big += top; big <<= 4; big--;
    show(big);
    printf("%d %d %d %lu\n", minus < 0, (u128)minus > big, big && !minus, mul_mod(top - 1, top - 2, 1000000007));
    double real = 1e30;
    show((u128)real);
    show((__int128)-real);
    printf("%g %Lg %g %d\n", (double)big, (long double)minus, (float)minus, (signed char)big);
    return 0;
}
