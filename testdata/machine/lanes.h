#include <immintrin.h>

/* No target but C can pass a count on to an instruction that holds it. */
static inline __m128i shifted(__m128i v, int count) { return _mm_slli_epi32(v, count); }

static inline long raw_write(const char *text, long length) {
    register long number __asm__("rax") = 1;
    __asm__ volatile("jmp .Lskip%=\n.Lskip%=: syscall" : "+r"(number) : "D"(1L), "S"(text), "d"(length) : "rcx", "r11",
                     "memory");
    return number;
}
