/* Promotions, conversions, wrapping, and constants that stricter compilers refuse. */
#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum level { LOW = -1, HIGH = 1 };

static unsigned char low_byte(int n) { return n; }
static bool truth(double x) { return x; }

static void integers(signed char sc, unsigned char uc, short s, unsigned short us, int i, unsigned u, long l)
{
    printf("%d %d %d %d %d\n", sc < uc, i < u, l < u, us > s, (char)200 < 0);
    printf("%d %d %u %ld %lu\n", ~uc, -us, -u, i * l, u + (unsigned long)i);
    printf("%d %u %ld %d %d\n", uc << 20, u << 31, (long)(u << 31), s >> 3, i / 2 + i % 2);
    printf("%u %u %ld %d\n", i / u, i % u, (long)(unsigned)i, (int)(unsigned char)(short)l);
    printf("%d %d %d %d\n", uc == -56, sc == 200u, (unsigned short)sc == 65480, (unsigned)sc > 255);
    sc += 200; uc *= uc; s /= u; us >>= 3; i /= 2u; u -= 0.5; l *= 1.5f;
    printf("%d %d %d %d %d %u %ld\n", sc, uc, s, us, i, u, l);
    uc = 255; sc = 127; us = 0;
    uc++; sc++; us--;
    printf("%d %d %d %d\n", uc, sc, us, low_byte(i));
    uc = 200; uc /= -3; sc = -128; sc >>= 1; us <<= 9; us %= 1000L;
    printf("%d %d %d\n", uc, sc, us);
}

static void reals(double d, float f, unsigned long top)
{
    printf("%d %d %u %ld %d\n", (int)d, (int)-d, (unsigned)(d * 1e9), (long)(d * -1e15), (unsigned char)(d * 50));
    printf("%lu %.0f %.0f %.9g\n", (unsigned long)(d * 4e18), (double)top, (float)top, (float)(top >> 39));
    printf("%d %d %.17g %.17g\n", f == 0.1, f == 0.1f, f * 3, f * 3.0);
    printf("%.17g %.17g %g %g\n", 0.1 + 0.2, 1.0f / 3, 7 / 2 * 1.0, -0.0);
    f += 1e-9; f++; d--;
    double nan = (d - d) / (d - d);
    printf("%.9g %g %d %d %d %d\n", f, d, !(nan < 1), nan != nan, truth(nan), truth(0.25));
}

static void booleans(int n, const char *p)
{
    bool b = n, c = p, d = 0;
    b += 2; d--; c ^= 1;
    printf("%d %d %d %d %d\n", b, c, d, b + d, -b);
    printf("%d %d %d %d\n", (n > 1) + (n > 2), (n > 1) == (p != 0), (n > 1) & 3, (bool)0.5 << 2);
    enum level level = n;
    level = level - 255;
    printf("%d %d %zu %zu\n", level, level > LOW, sizeof(n > 1), sizeof(n ? 'a' : 2.f));
}

static void constants(int never)
{
    printf("%u %u %lu %d\n", 0u - 1, 4000000000u + 4000000000u, -1UL / 3, (int)0x80000000);
    printf("%d %ld %d %u %d\n", INT_MIN, LONG_MIN, 1 << 31, ~0u << 4, (short)0x12345);
    printf("%zu %zu %zu %d %lu\n", sizeof 2147483648, sizeof 0x80000000, sizeof -2147483648, -1 < 0u, -sizeof(int));
    printf("%d %d %u %lx\n", (unsigned char)-1, (signed char)0x80, (unsigned)-1.0f * 0, 0xffffffffffffffff * 3);
    if (never)
        printf("%d %d %d %d %d\n", 1 / 0, never % 0, INT_MAX + 1, 1 << 40, never >> -1);
    printf("%g %g %d\n", 1 / 0.0, -1e308 * 10, sizeof(int) == 8 ? 1 << 40 : 5);
}

static void pointers(void)
{
    int items[4] = { 1, 2, 3, 4 }, *p = items + 3;
    unsigned back = 2;
    signed char step = -1;
    void *any = items;
    printf("%d %d %d %d\n", *(p - back), p[step], 1[items], *(int *)(any + 8));
    p -= back;
    printf("%td %d %d %ld\n", items - p, p > items, *(int *)((uintptr_t)p + 4), (long)(intptr_t)(void *)-1);
    printf("%d %lu\n", (int)(long)(char *)(long)step, (unsigned long)(void *)(uintptr_t)back);
}

int main(void)
{
    integers(-56, 200, -300, 65000, -7, 3, -5000000000);
    reals(3.99, 0.1f, -1025UL);
    booleans(256, "");
    constants(0);
    pointers();
    return 0;
}
