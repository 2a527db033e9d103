/* long double in calls: as a constant, after any number of words, as a result, in a record and as a complex number. */
#include <complex.h>
#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#define PI 3.14159265358979323846L

static const long double table[] = { LDBL_TRUE_MIN, LDBL_MIN, LDBL_MAX, LDBL_EPSILON, -NAN, 0.1L, 0.1, -INFINITY };

static long double sum(long double start, int words, ...)
{
    va_list rest;

    va_start(rest, words);
    while (words--)
        start += va_arg(rest, long);
    start += va_arg(rest, long double);
    start += va_arg(rest, int);
    va_end(rest);
    return start;
}

static long double late(long a, long b, long c, long d, long e, long f, long g, long double x, int h)
{
    return a + b + c + d + e + f + g + x + h;
}

static long double complex turned(long double complex z) { return z * I; }

int main(void)
{
    long double (*volatile through)(long, long, long, long, long, long, long, long double, int) = late;
    long double complex (*volatile change)(long double complex) = turned;
    volatile long double x = 0.5L;
    long double complex z = csqrtl(-16 * x * x + (x - x) * I);

    printf("%Lg %Lg %Lg %Lg %Lg\n", x, PI, LDBL_MAX, PI * 2, -NAN * 1.0L);
    printf("%Lg %Lg %Lg %Lg\n", -x, x + 1, (long double)3, sqrtl(x));
    printf("%d %d %d %d %d %d %Lg %d %Lg\n", 1, 2, 3, 4, 5, 6, x, 7, PI);
    for (unsigned i = 0; i < sizeof table / sizeof *table; i++)
        printf("%La\n", table[i]);
    printf("%Lg %Lg\n", sum(1, 0, 0.25L, 10), sum(x, 5, 1L, 2L, 3L, 4L, 5L, x, 11));
    printf("%Lg %Lg\n", sum(PI, 6, 1L, 2L, 3L, 4L, 5L, 6L, PI, 12), through(1, 2, 3, 4, 5, 6, 7, x, 8));
    printf("%d %d %d %d %g ", x < PI, x >= 0.5, x == 1, !x, (double)(x / 3));
    printf("%La %d %llu %g\n", x / 3 - 18446744073709551615ULL, (int)(x * -7), (unsigned long long)(x * 3e19), (float)x);
    printf("%Lg %Lg\n", creall(z), cimagl(z));
    for (int i = 0; i < 20; i++)
        z = change(z) + 1;
    change = cexpl;
    printf("%Lg %Lg %Lg\n", creall(z), cimagl(z), cimagl(change(z)));
    return 0;
}
