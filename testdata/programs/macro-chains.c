/* Chains of declarations, long enough for their formulas to be read only once. */
#include <stdio.h>

enum { START = 1 };
#define M0 (START + 0u)
#define M1 (M0 + 1)
#define M2 (M1 + 1)
#define M3 (M2 + 1)
#define M4 (M3 + 1)
#define M5 (M4 + 1)
#define M6 (M5 + 1)
#define M7 (M6 + 1)
#define M8 (M7 + 1)
#define M9 (M8 + 1)
#define M10 (M9 + 1)
#define M11 (M10 + 1)
#define M12 (M11 + 1)
#define M13 (M12 + 1)
#define M14 (M13 + 1)
#define M15 (M14 + 1)
#define M16 (M15 + 1)
#define M17 (M16 + 1)
#define M18 (M17 + 1)
#define M19 (M18 + 1)
#define M20 (M19 + 1)
#define M21 (M20 + 1)
#define M22 (M21 + 1)
#define M23 (M22 + 1)
#define M24 (M23 + 1)
#define M25 (M24 + 1)
#define M26 (M25 + 1)
#define M27 (M26 + 1)
#define M28 (M27 + 1)
#define M29 (M28 + 1)
#define M30 (M29 + 1)

#define SAME(a) a
#define D1(a) (SAME(a) + 1)
#define D2(a) (D1(a) * 2)
#define D3(a) (D2(a) - D1(a))
#define QUOTE(a) #a
#define SHOW(a) QUOTE(a)
#define SHOWN(a) SHOW(a)
#define JOIN(a, b) a##b
#define JOINED(a, b) JOIN(a, b)
#define JOINING(a, b) JOINED(a, b)
#define PICK(items, count) ((count) ? (items)[0] : -1)

#define TWO(from, to) typedef from to##_half; typedef to##_half to;
#define FOUR(from, to) TWO(from, to##_a) TWO(to##_a, to)
#define SIXTEEN(from, to) FOUR(from, to##_b) FOUR(to##_b, to##_c) FOUR(to##_c, to##_d) FOUR(to##_d, to)
SIXTEEN(const unsigned char, near) SIXTEEN(near, far) SIXTEEN(far, farthest)

/* Long formulas, which come again with the same variables, with others and with arguments that are none. */
#define G0(a, b) ((a) * 2 - (b))
#define G1(a, b) (G0(a, b) + 1 + 2 + 3 + 4 + 5 + 6 + 7 + 8 + (b) / 2)
#define G2(a, b) (G1(a, b) + 1 + 2 + 3 + 4 + 5 + 6 + 7 + 8 + (b) / 3)
#define G3(a, b) (G2(a, b) + 1 + 2 + 3 + 4 + 5 + 6 + 7 + 8 + (b) / 4)
#define G4(a, b) (G3(a, b) + 1 + 2 + 3 + 4 + 5 + 6 + 7 + 8 + (b) / 5)
#define G5(a, b) (G4(a, b) + 1 + 2 + 3 + 4 + 5 + 6 + 7 + 8 + (b) / 6)
#define G6(a, b) (G5(a, b) + 1 + 2 + 3 + 4 + 5 + 6 + 7 + 8 + (b) / 7)
#define G7(a, b) (G6(a, b) + 1 + 2 + 3 + 4 + 5 + 6 + 7 + 8 + (b) / 8)

static void formulas(int n, int m, double real)
{
    printf("%d %d %d\n", G6(n, m), G7(n, m), G7(n, m));
    n += 5;
    printf("%d %d %d %d\n", G7(n, m), G7(m, n), G7(n + 1, 3), G7(n, n));
    {
        unsigned char n = 200;
        printf("%d %d %g %g\n", G7(n, m), G7(n, m), G7(real, m), G7(real, m));
    }
}

static char table[M30];

static unsigned shadowed(void)
{
    enum { START = -40 };
    return M30 + M29;
}

int main(int argc, char **argv)
{
    farthest wrapped = (farthest)(argc + 300);
    switch (argc + 29) {
    case M29:
        printf("%u %u %u %zu %d\n", M30, M28, shadowed(), sizeof table, -1 < M30);
    }
    printf("%d %s %d %d\n", D3(argc), SHOWN(1 + SAME( 2 )), JOINING(1, 2), wrapped);
    formulas(argc, 40, 0.5);
    return PICK(argv[0], 0) + 1;
}
