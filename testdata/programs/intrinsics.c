/* flags: -mssse3 */
/* The integer intrinsics that every target has. */
#include <stdio.h>
#include <tmmintrin.h>

static const unsigned char bytes[] = "\x80\x7f\xff\x00\x01\x80\x35\xc2\xfe\x7f\x10\x00\x00\x80\x99\x03"
                                     "\x85\x7f\x02\x81\xff\xff\x0b\x70\x07\x40\xe0\xff\x00\x80\x0e\x00";

static void show(__m128i v) {
    unsigned long long halves[2];
    _mm_storeu_si128((__m128i *)halves, v);
    printf("%016llx%016llx %04x\n", halves[1], halves[0], _mm_movemask_epi8(v));
}

#define BOTH(name) show(_mm_##name(a, b))
#define SHIFT(name) show(_mm_##name(a, 3)), show(_mm_##name(a, 70))

int main(void) {
    __m128i a = _mm_loadu_si128((const __m128i *)bytes), b = _mm_loadu_si128((const __m128i *)(bytes + 16));
    SHIFT(slli_epi16), SHIFT(slli_epi32), SHIFT(slli_epi64), SHIFT(srli_epi16), SHIFT(srli_epi32), SHIFT(srli_epi64);
    SHIFT(srai_epi16), SHIFT(srai_epi32), SHIFT(slli_si128), SHIFT(srli_si128);
    SHIFT(shuffle_epi32), SHIFT(shufflelo_epi16), SHIFT(shufflehi_epi16);
    BOTH(unpacklo_epi8), BOTH(unpacklo_epi16), BOTH(unpacklo_epi32), BOTH(unpacklo_epi64), BOTH(shuffle_epi8);
    BOTH(unpackhi_epi8), BOTH(unpackhi_epi16), BOTH(unpackhi_epi32), BOTH(unpackhi_epi64);
    BOTH(packs_epi16), BOTH(packus_epi16), BOTH(packs_epi32), BOTH(avg_epu8), BOTH(avg_epu16);
    BOTH(adds_epi8), BOTH(subs_epi8), BOTH(adds_epu8), BOTH(subs_epu8), BOTH(add_epi64), BOTH(cmpgt_epi8);
    BOTH(adds_epi16), BOTH(subs_epi16), BOTH(adds_epu16), BOTH(subs_epu16), BOTH(andnot_si128), BOTH(sad_epu8);
    BOTH(max_epu8), BOTH(min_epu8), BOTH(max_epi16), BOTH(min_epi16), BOTH(mullo_epi16);
    BOTH(mulhi_epi16), BOTH(mulhi_epu16), BOTH(mul_epu32), BOTH(madd_epi16);
    show(_mm_insert_epi16(_mm_set1_epi32(_mm_cvtsi128_si32(b)), _mm_extract_epi16(a, 2), 5));
    return 0;
}
