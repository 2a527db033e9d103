/* Jumps out of assembly, flags as outputs, named registers, and header macros that name built-ins. */
#include <stdio.h>
#include <x86intrin.h>

static int sign(int x) {
    __asm__ goto("testl %0, %0; js %l[below]; jz %l2" : : "r"(x) : "cc" : below, zero);
    return 1;
below:
    return -1;
zero:
    return 0;
}

static int steps(int left, int by) {
    int count = 0;
again:
    count++;
    __asm__ goto("subl %1, %0; jg %l3" : "+r"(left) : "r"(by) : "cc" : again);
    return count * 100 + left;
}

static int overflows(int a, int b) {
    int over;
    _Bool zero;
    __asm__("addl %3, %0" : "+r"(a), "=@cco"(over), "=@ccz"(zero) : "r"(b));
    return over * 2 + zero;
}

static long pinned(long a, long b) {
    register long sum __asm__("r10") = a;
    register long other __asm__("r8") = b;
    register long twice __asm__("rcx");
    __asm__("addq %%r8, %%r10; leaq (%%r10,%%r10), %%rcx" : "+r"(sum), "=r"(twice) : "r"(other) : "cc");
    return sum * 1000 + twice;
}

static void transpose(float *m) {
    __m128 a = _mm_loadu_ps(m), b = _mm_loadu_ps(m + 4), c = _mm_loadu_ps(m + 8), d = _mm_loadu_ps(m + 12);
    _MM_TRANSPOSE4_PS(a, b, c, d);
    _mm_storeu_ps(m, b + d);
    _mm_storeu_ps(m + 4, a - c);
}

int main(void) {
    float m[16];
    for (int i = 0; i < 16; i++)
        m[i] = i * i;
    transpose(m);
    printf("%g %g %g %g %g\n", m[0], m[1], m[2], m[3], m[7]);
    printf("%d %d %d %d\n", sign(-5), sign(0), sign(7), steps(10, 4));
    printf("%d %d %d %ld\n", overflows(0x7fffffff, 1), overflows(-1, 1), overflows(1, 1), pinned(3, 4));
    _MM_SET_ROUNDING_MODE(_MM_ROUND_UP);
    printf("%x %x %x\n", _MM_GET_ROUNDING_MODE(), __rorw(0x1234, sign(1) + 3), __rolb(0x81, 9));
    return 0;
}
