/* Variadic definitions: every kind of argument, copies of lists, and calls through pointers. */
#include <stdarg.h>
#include <stdio.h>

struct pair { int a; double b; };
struct triple { char c[3]; };
struct large { long v[4]; };

static long sum(int count, ...)
{
    va_list args;
    long total = 0;
    va_start(args, count);
    while (count--)
        total += va_arg(args, int);
    va_end(args);
    return total;
}

static void show(const char *kinds, ...)
{
    va_list args;
    va_start(args, kinds);
    for (; *kinds; kinds++) {
        switch (*kinds) {
        case 'i': printf(" %d", va_arg(args, int)); break;
        case 'u': printf(" %llu", va_arg(args, unsigned long long)); break;
        case 'd': printf(" %g", va_arg(args, double)); break;
        case 's': printf(" %s", va_arg(args, char *)); break;
        case 'f': printf(" %ld", va_arg(args, long (*)(int, ...))(2, 20, 22)); break;
        }
    }
    va_end(args);
    printf("\n");
}

static void unusual(int first, ...)
{
    va_list args;
    va_start(args, first);
    struct pair p = va_arg(args, struct pair);
    long double wide = va_arg(args, long double);
    struct triple t = va_arg(args, struct triple);
    struct large l = va_arg(args, struct large);
    __int128 huge = va_arg(args, __int128);
    printf("%d %g %Lg %c %ld %ld %d\n", p.a, p.b, wide, t.c[2], l.v[3], (long)(huge >> 64), va_arg(args, int));
    va_end(args);
}

static int measure_then_print(const char *format, va_list args)
{
    va_list again;
    va_copy(again, args);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    vprintf(format, args);
    return length;
}

static int say(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    int length = measure_then_print(format, args);
    va_end(args);
    return length;
}

struct cursor { va_list args; int taken; };
static int take(struct cursor *c) { c->taken++; return va_arg(c->args, int); }

static double twice(double scale, ...)
{
    struct cursor c = { .taken = 0 };
    int total = 0;
    for (int round = 0; round < 2; round++) {
        va_start(c.args, scale);
        for (int n; (n = take(&c)) != 0;)
            total += n;
        va_end(c.args);
    }
    return total * scale + c.taken;
}

static int ignore_rest(int n, ...) { return n; }

int main(void)
{
    int (*through)(const char *, ...) = say;
    char small = -3;
    float single = 1.5f;

    printf("%ld %ld\n", sum(0), sum(9, 1, 2, 3, 4, 5, 6, 7, 8, small));
    show("iudsf", small, -1ULL, single, "text", sum);
    show("ddddddddddi", 1., 2., 3., 4., 5., 6., 7., 8., 9., 10., single > 1);
    unusual(0, (struct pair){ 1, 2.5 }, 3.25L, (struct triple){ "abc" }, (struct large){ { 1, 2, 3, 4 } }, (__int128)5 << 64, 6);
    printf("%d\n", say("%s %5.2f %ld\n", "direct", 2.0, -7L));
    printf("%d\n", through("%d %d %d %d %d %d %d %g\n", 1, 2, 3, 4, 5, 6, 7, 0.5));
    printf("%g %d\n", twice(0.5, 1, 2, 3, 0), ignore_rest(4, "x", 2.0));
    return 0;
}
