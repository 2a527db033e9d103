/* Arithmetic that wraps by definition, or that programs trust to. */
#include <limits.h>
#include <stdint.h>
#include <stdio.h>

#define SCRAMBLE(h) ((h) * 2654435761u + 0x9e3779b9u)

static unsigned mix(unsigned h) { return h * 2654435761u; }
static uint32_t rotate(uint32_t x, int n) { return x << n | x >> (32 - n); }
static unsigned long magnitude(long n) { return n < 0 ? -n : n; }
static unsigned pair(unsigned char high, unsigned char low) { return high * 256u + low; }

static size_t count_down(size_t n)
{
    size_t rounds = 0;
    while (n--)
        rounds++;
    return rounds + n;
}

static void narrow(int step)
{
    signed char small = 127;
    unsigned char byte = 0;
    short half = SHRT_MIN;
    unsigned short wide = 65535;
    int whole = INT_MAX, product = INT_MAX;
    volatile unsigned seen = 0;
    struct { unsigned three : 3; int five : 5; } bits = {7, 15};
    _Atomic int shared = INT_MAX;
    small += step, byte--, half -= step, wide *= 3, whole += (unsigned)step, product *= 3L * step, seen -= step;
    bits.three++, bits.five += step;
    int next = ++shared;
    printf("%d %d %d %d %d %d %u %d %d %d\n", small, byte, half, wide, whole, product, seen, bits.three, bits.five, next);
}

int main(void)
{
    volatile int one = 1;
    int sum;
    unsigned __int128 huge = -one;
    printf("%u %u %x %lu %u\n", mix(one * 99), SCRAMBLE(one + 98u), rotate(5, one - 1), magnitude(LONG_MIN + one - 1),
           pair(255, one));
    printf("%zu %lu %u\n", count_down(one), (unsigned long)(huge * huge + 1), 0u - 1);
    printf("%d\n", __builtin_add_overflow(INT_MAX, one, &sum));
    narrow(one);
    return 0;
}
