/* Complex numbers. */
#include <complex.h>
#include <stdio.h>

#define UNIT (0.6 + 0.8 * I)

typedef double complex number;
struct signal { int id; float complex at[2]; };

static number origin = 1.5 - 2.0 * I;
static struct signal signal = { 1, { I, 2 } };

static void show(number z) { printf("%.15g %+.15gi\n", creal(z), cimag(z)); }
static number square(number z) { return z * z; }

int main(void)
{
    number z = origin, w = CMPLX(-0.25, 3);
    float complex f = signal.at[0] + signal.at[1];
    long double complex l = z;
    int n = 3;

    show(z + w); show(z - w); show(z * w); show(z / w); show(w / z);
    show(-z); show(conj(z)); show(~w); show(square(UNIT));
    show(z * n); show(2 - z); show(1 / w); show(z / 4); show(f * z);
    z += w; z *= 2; z /= f; z -= 1;
    show(z);
    __real__ z = 7;
    __imag__ z += 1;
    show(z);
    f /= signal.at[0] + 3;
    show(f);
    l = l * l / (l + 1);
    printf("%.18Lg %.18Lg\n", creall(l), cimagl(l));
    printf("%d %d %d %d %d\n", z == w, z != w, !z, w ? 1 : 2, (int)z);
    printf("%.12g %.12g %g\n", cabs(w), carg(w), cabsf(f));
    show(cexp(w)); show(csqrt(w)); show(csqrtf(f));
    printf("%zu %zu %zu %g\n", sizeof z, sizeof signal, sizeof l, ((double *)&w)[1]);
    return 0;
}
