/* Intrinsics, and assembly that only C can say. */
#include <stdio.h>

#include "lanes.h"

#define ROTATE(v, by) _mm_or_si128(_mm_slli_epi32(v, by), _mm_srli_epi32(v, 32 - (by)))

static int cells[8] = {1, -2, 300, 4000, 5, 6, 7, 8};
static int calls;

static void show(const int *four) { printf("%d: %d %d %d %d\n", ++calls, four[0], four[1], four[2], four[3]); }

static void plain(void) {
    __m128i v = _mm_loadu_si128((const __m128i *)cells);
    __m128d halves = _mm_set_pd(0.5, -4);
    v = _mm_shuffle_epi32(ROTATE(v, 3), _MM_SHUFFLE(0, 1, 2, 3));
    _mm_storeu_si128((__m128i *)(cells + 1), ROTATE(v, 5) + v);
    show(cells + 1);
    _mm_storeu_si128((__m128i *)cells, _mm_xor_si128(shifted(v, calls), _mm_srai_epi32(v, 300)));
    show(cells);
    printf("%x %g\n", _mm_movemask_epi8(_mm_cmpeq_epi8(v, _mm_set1_epi8(-1))), _mm_cvtsd_f64(halves * halves));
}

__attribute__((target("avx2,bmi2"))) static int wide(void) {
    __m256i v = _mm256_loadu_si256((const void *)cells);
    static const float half = 0.5f;
    unsigned sum;
    v = _mm256_i32gather_epi32(cells, _mm256_and_si256(v, _mm256_set1_epi32(7)), 4);
    printf("%d ", _addcarry_u32(1, -2, cells[7], &sum));
    printf("%u %g\n", sum, _mm256_cvtss_f32(_mm256_broadcast_ss(&half)));
    return _mm256_extract_epi32(_mm256_mullo_epi32(v, v), 7) + _pext_u32(cells[0], 0xf0f);
}

static void stays(void) {
    _mm_storeu_si128((__m128i *)cells, doubled(_mm_loadu_si128((const __m128i *)cells)));
    show(cells);
}

int main(void) {
    raw_write("raw\n", 4);
    plain();
    stays();
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
        printf("%d\n", wide());
    return 0;
}
