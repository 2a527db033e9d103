/* Floating constants: the least and the greatest, those between two values, and the sign of NaN. */
#include <float.h>
#include <math.h>
#include <stdio.h>

#define NEGATIVE_NAN (-NAN)
#define TINY 1e-45f

static const float floats[] = {
    1e-45f, 0.8e-45f, 0.7e-45f, 2.1e-45f, 2.2e-45f, 3e-45f, 1e-40f, 1.1754942e-38f, FLT_MIN, FLT_MAX, FLT_TRUE_MIN,
    3.4028235e38f, 3.40282356e38f, 16777217.0f, 0x1p-149f, 0x1.8p-149f, 1e-50f, -1e-45f, TINY, 1e-45, FLT_MIN / 4,
    -NAN, NEGATIVE_NAN, -(double)NAN, 1e39,
};
static const double doubles[] = {
    4.9e-324, 2.5e-324, 2.4e-324, 7.4e-324, 7.5e-324, 1e-310, 2.2250738585072011e-308, DBL_MAX, DBL_TRUE_MIN,
    1.7976931348623158e308, 9007199254740993.0, 0x1p-1074, 1e-400, -4.9e-324, TINY, DBL_MIN / 3, DBL_TRUE_MIN / 2,
    DBL_TRUE_MIN * 0.75, -NAN, NAN, - -NAN, NEGATIVE_NAN, -NAN + 1, 2 * NAN, 0.0 / 0.0, -(0.0 / 0.0), -0.0, -INFINITY,
    INFINITY - INFINITY,
};

static double widen(float x) { return x; }

int main(void)
{
    float a = 1e-45f, b = -NAN, c = 2.2e-45;
    double d = 4.9e-324, e = -NAN, f = NEGATIVE_NAN, g = -NAN * 2.0;

    for (unsigned i = 0; i < sizeof floats / sizeof *floats; i++)
        printf("%u %a\n", i, floats[i]);
    for (unsigned i = 0; i < sizeof doubles / sizeof *doubles; i++)
        printf("%u %a\n", i, doubles[i]);
    printf("%a %a %a %a %a %a %a\n", a, b, c, d, e, f, g);
    printf("%f %f %f %d %d\n", -NAN, 0.0 / 0.0, widen(b), signbit(e) != 0, signbit(-NAN) != 0);
    printf("%f %f %g\n", copysign(1, e), fabs(e), TINY * 2);
    return 0;
}
