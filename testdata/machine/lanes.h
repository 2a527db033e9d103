#include <immintrin.h>

static inline __m128i shifted(__m128i v, int count) { return _mm_slli_epi32(v, count); }

static inline __m128i doubled(__m128i v) {
    __asm__("paddd %0, %0" : "+x"(v));
    return v;
}

static inline long raw_write(const char *text, long length) {
    register long number __asm__("rax") = 1;
    __asm__ volatile("jmp .Lskip%=\n.Lskip%=: syscall" : "+r"(number) : "D"(1L), "S"(text), "d"(length) : "rcx", "r11",
                     "memory");
    return number;
}
