/* _Generic, typeof, statement expressions, and wide and Unicode literals. */
#include <stdio.h>
#include <uchar.h>
#include <wchar.h>

#define KIND(x) _Generic((x), char: "char", int: "int", unsigned: "unsigned", long: "long", float: "float", \
    double: "double", char *: "text", const char *: "const text", int *: "pointer", default: "other")
#define LARGER(a, b) ({ __typeof__(a) left = (a); __auto_type right = (b); left > right ? left : right; })
#define TRY(call) ({ int status = (call); if (status < 0) return status; status; })

enum colour { RED, GREEN };
struct bits { unsigned few : 3; };

static const wchar_t title[] = L"wide \u00e9\x1234";
static char16_t pairs[] = u"a\U0001F600";
static const char32_t *points = U"\U0001F600z";

static int half_int(int n) { return n / 2; }
static double half_double(double x) { return x / 2; }
#define HALF(x) _Generic((x), int: half_int, double: half_double)(x)

static int check(int n) { return n > 10 ? -n : n; }
static int add_checked(int a, int b) { int first = TRY(check(a)); return first + TRY(check(b)); }

int main(void)
{
    char c = 'c', text[] = "t";
    const char *fixed = text;
    enum colour colour = GREEN;
    struct bits b = { 1 };
    int i = 3, j = 8;
    typeof(int) count = 0;
    typeof(&i) p = &j;
    typeof(text) copy = "u";

    printf("%s %s %s %s %s %s\n", KIND(c), KIND('c'), KIND(c + 1u), KIND(text), KIND(fixed), KIND(i ? NULL : p));
    printf("%s %s %s %s %s %s\n", KIND(colour), KIND(RED), KIND(b.few + 0), KIND(1.f * 2), KIND(p - p), KIND(count++));
    _Generic(i, int: i, default: c) = 5;
    printf("%d %g %d %zu\n", HALF(i), HALF(5.0), count, sizeof copy);
    printf("%d %d\n", __builtin_types_compatible_p(typeof(p), int *), __builtin_choose_expr(sizeof c == 1, 10, 2.5));

    int larger = LARGER(i++, LARGER(j, 6));
    printf("%d %d %g\n", larger, i, LARGER(1.5, i));
    printf("%d %d %d\n", add_checked(1, 2), add_checked(11, 2), add_checked(1, 12));
    count = i > 0 && ({ int total = 0; for (int k = 0; k < i; k++) total += k; total; }) == 15;
    while (({ j--; j > 4; }))
        count += ({ if (j == 6) count += 0; j; });
    ({ count *= 2; (void)0; });
    printf("%d %d %d\n", count, i ?: 9, (i - 6) ?: j++);

    printf("%zu %zu %x %x\n", wcslen(title), sizeof title, (unsigned)title[5], (unsigned)title[6]);
    printf("%zu %x %x %x %x\n", sizeof pairs, pairs[1], pairs[2], points[0], points[1]);
    wchar_t padded[6] = L"ab" "c";
    printf("%ls %d %d %d %d\n", padded, padded[5], L'\xff', u'\u20ac', (int)L"xyz"[i - 5]);
    printf("%s %zu %d %d %d\n", u8"caf\u00e9", sizeof "a\0b", 'ab', '\377', "\x80\1019"[1]);
    return 0;
}
