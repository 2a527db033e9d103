/* The common built-in functions. */
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>

struct entry { char key; long values[3]; };

static int sign(int n)
{
    if (__builtin_expect(n > 0, 1))
        return 1;
    if (n <= 0)
        return -(n < 0);
    __builtin_unreachable();
}

#define TEST(operation, type, a, b) do { \
    type result; \
    int overflowed = __builtin_##operation##_overflow(a, b, &result); \
    printf(" %d:%lld", overflowed, (long long)result); \
} while (0)

int main(void)
{
    unsigned word = 0x00f01200;
    unsigned long long wide = 1ULL << 40;
    int most = INT_MAX, minus = -1;
    long least = LONG_MIN;
    size_t size = SIZE_MAX / 2 + 1;
    char text[8];
    double zero = 0, x = -2.5;

    printf("%d %d %d %d %d\n", __builtin_clz(word), __builtin_ctz(word), __builtin_popcount(word), __builtin_parity(word), __builtin_ffs(word));
    printf("%d %d %d %d\n", __builtin_clzll(wide), __builtin_ctzl(wide), __builtin_popcountll(wide - 1), __builtin_ffsll(0));
    printf("%x %x %lx\n", __builtin_bswap16(word), __builtin_bswap32(word), __builtin_bswap64(wide + 1));

    TEST(add, int, most, 1); TEST(add, long, most, 1); TEST(sub, unsigned, 1, 2); TEST(sub, long, least, 1);
    TEST(mul, size_t, size, 2); TEST(mul, long, least, minus); TEST(mul, unsigned char, 15, 17); TEST(add, size_t, size, minus);
    TEST(mul, size_t, size, minus); TEST(sub, short, word, word + 1); TEST(mul, __int128, size, size); TEST(add, int, (__int128)least, size);
    TEST(sadd, int, most, minus); TEST(umull, unsigned long, wide, wide);
    printf("\n");

    __builtin_memset(text, 0, sizeof text);
    __builtin_memcpy(text, "abc", 3);
    __builtin_prefetch(text);
    printf("%zu %d %d %zu\n", __builtin_strlen(text), __builtin_strcmp(text, "abd") < 0, __builtin_abs(minus), __builtin_offsetof(struct entry, values[2]));
    printf("%d %d %d %c\n", __builtin_constant_p(3 * 4), sign(minus), sign(most), *(char *)__builtin_assume_aligned(text, 1));
    printf("%g %g %g %g\n", __builtin_inf(), HUGE_VAL, __builtin_fabs(x), __builtin_copysign(1, x));
    printf("%d %d %d %d %d\n", !!isnan(NAN), isinf(1 / zero) != 0, !!isfinite(x), !!signbit(-zero), !!isnormal(zero));
    printf("%d %d %d %d\n", fpclassify(x) == FP_NORMAL, isgreater(x, NAN), isunordered(x, NAN), islessequal(x, zero));
    return 0;
}
