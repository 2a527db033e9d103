/* What C23 adds. The reference is gcc 15. */
#include <limits.h>
#include <stdarg.h>
#include <stdckdint.h>
#include <stddef.h>
#include <stdio.h>

#if !true || false || 1'000 != 1000 || __STDC_VERSION__ < 202311L || !__has_c_attribute(nodiscard)
#error "conditions"
#endif
#ifdef ABSENT
#elifdef __STDC__
#define BRANCH 1
#elifndef ABSENT
#define BRANCH 2
#endif
#define SAY(format, ...) printf(format "\n" __VA_OPT__(, ) __VA_ARGS__)
#define KIND(x) \
    _Generic(x, bool: "bool", nullptr_t: "null", void *: "pointer", int: "int", double: "double", \
             unsigned char: "byte", unsigned _BitInt(3): "u3", _BitInt(40): "s40", long: "long", default: "other")
#define MILLION 1'000'000

enum level : unsigned char { LOW, HIGH = 200 };
enum sign : signed char { PLUS = 1 };
enum big : long;
enum big : long { SMALL = 1 };
enum : unsigned { ALL = 1 };
enum wide { NARROW = 1, WIDE = 0x1'0000'0000 };
struct [[gnu::packed]] pair { char tag; enum level level : 8; int value; };
struct point { int x, y; };
struct point { int x, y; };

constexpr int count = 3;
constexpr struct point origin = {count, 2 * count};
static_assert(count == 3);
static thread_local alignas(8) int slots[count + origin.y];

static const unsigned char data[] = {
#embed "data.bin"
};
static const int clipped[] = {
#embed "data.bin" limit(1 + 1) prefix(7, ) suffix(, 9)
    ,
#embed "empty.bin" if_empty(-1)
};
#if __has_embed("data.bin") != __STDC_EMBED_FOUND__ || __has_embed("empty.bin") != 2 || __has_embed("absent")
#error "resources"
#endif

[[nodiscard]] static int nothing() { return 1; }
static int second(int, [[maybe_unused]] int b) { return b; }
[[noreturn]] static void never(void) { unreachable(); }

static int sum(int n, ...) {
    va_list list;
    int total = 0;
    va_start(list);
    while (n-- > 0)
        total += va_arg(list, int);
    va_end(list);
    return total;
}

static int next(void) { return ++*&(static int){10}; }

typedef unsigned _BitInt(24) u24;
struct bits { _BitInt(7) small; u24 medium; _BitInt(100) large; };
static u24 halve(u24 n) { return n / 2; }

static void bit_integers(void) {
    struct bits b = {60, 0xffffff, 1}, *p = &b;
    unsigned _BitInt(3) three = 7uwb;
    _BitInt(40) forty = -1;
    long plain = 5;

    p->small += 10;
    p->medium++;
    b.large <<= 99;
    SAY("%d %u %ld %zu %zu", (int)b.small, (unsigned)b.medium, (long)(b.large >> 90), sizeof b, alignof(_BitInt(100)));
    SAY("%d %d %d %d", (int)(three + three), three + 1, (int)-three, (int)(unsigned _BitInt(3))(forty >> 3));
    SAY("%s %s %s %s", KIND(three * 2uwb), KIND(three + 1), KIND(forty + 1u), KIND(plain ? forty : plain));
    plain /= (unsigned _BitInt(40))2;
    int before = three--;
    SAY("%ld %d %d %u %d", plain, before, (int)three, (unsigned)halve(-1), forty < 1u);
    SAY("%d %ld %d", (int)(u24)300.7, (long)(0x1'0000'0000'0000'0000wb >> 60), BITINT_MAXWIDTH >= 128);
}

int main() {
    auto half = 1.5;
    const auto text = "text";
    constexpr auto width = count + 1;
    typeof_unqual(count) changing = 0b101;
    typeof(half) copy = half;
    nullptr_t null = nullptr;
    bool flag = half;
    int n = 3, fixed[width] = {1}, variable[n] = {}, result;
    struct point zero = {};
    enum sign sign = -5;

    changing++;
    SAY("%g %s %d %g %d %zu %d", half, text, changing, copy, flag, sizeof fixed, variable[2] + zero.y);
    SAY("%s %s %s %s %s %s", KIND(true), KIND(null), KIND((void *)0), KIND(u8'a'), KIND(HIGH), KIND(SMALL));
    SAY("%zu %zu %zu %d %d %zu", sizeof(enum level), sizeof(enum big), sizeof(struct pair), sign, ALL - 2 > 0,
        sizeof NARROW);
    SAY("%zu %d %zu %d %d %d", sizeof data, data[3], sizeof clipped / sizeof *clipped, clipped[2], clipped[4], BRANCH);
    SAY("%d %d %d %zu %g", nothing(), second(1, MILLION), sum(2, 3, 4), sizeof slots, 1'0.2'5);
    SAY("%d %s", _Generic(&nothing, int (*)(int): 0, default: 1), "??!");
    bool over = ckd_add(&result, INT_MAX, 1);
    SAY("%d %d", over, result);
    over = ckd_mul(&result, 6, 7L);
    next();
    SAY("%d %d %d %d", over, result, next(), null == nullptr);
    switch (n) {
    case width:
        never();
    case count:
        [[fallthrough]];
    default:
        int declared = 1;
        n += declared;
        goto end;
    end:
    }
    bit_integers();
    SAY("done");
}
