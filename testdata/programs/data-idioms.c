/* Shapes that a target spells in its own way, and near misses that it must not. */
#include <stdint.h>
#include <stdio.h>

#define FIRST 'a'
#define TURN(x, n) ((x) >> (n) | (x) << (64 - (n)))

static int ranges(int n, unsigned char c, signed char small, unsigned size)
{
    int other = n + 1, found = 0;
    found = found * 2 + (n >= 3 && n <= 7);
    found = found * 2 + (n < 3 || n >= 7);
    found = found * 2 + (7 > n && 3 <= n);
    found = found * 2 + (n > 3 && n < 7);
    found = found * 2 + (n >= 3 && other <= 7);
    found = found * 2 + (size > 1 && c >= FIRST && c <= 'z');
    found = found * 2 + (size > 1 || c < 'a' || c > 'z');
    found = found * 2 + (c >= 0 && c < 256);
    found = found * 2 + (small >= -3 && small <= 200);
    found = found * 2 + (size >= 2 && size <= -1);
    found = found * 2 + (n >= 2u && n <= 5u);
    found = found * 2 + (size <= 0);
    return found;
}

static void rotations(uint32_t x, int n)
{
    uint8_t narrow = x;
    int32_t sign = x;
    printf("%x %x %x %x ", x << 5 | x >> 27, x >> (32 - n) | x << n, x << 5 | x >> 26, narrow << 3 | narrow >> 5);
    printf("%x %lx\n", (sign & 0xff) << 4 | (sign & 0xff) >> 28, TURN((uint64_t)x * x, n));
}

static int stores(int a, int b)
{
    int chosen; /* its comment moves with it */
    double scale = 2147483647;
    a = b - a;
    a = b * a;
    b = b << 1;
    if (a > b)
        chosen = a;
    else if (a == b)
        chosen = 0;
    else
        chosen = b;
    int result = chosen + (int)(scale / 1000000000);
    return result;
}

int main(void)
{
    for (int n = -1; n < 9; n++) {
        printf("%x %d ", ranges(n, 94 + n * 4, n - 4, n), stores(n, 3));
        rotations(0x89abcdefu * n, n + 2);
    }
    return 0;
}
