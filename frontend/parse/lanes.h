/* The built-ins behind the integer intrinsics of SSE2, those that move or gather single lanes and a few scalar ones,
   in plain C for the targets that lack them. */
#if defined __x86_64__ || defined __i386__
#define __i8 char __attribute__((__vector_size__(16)))
#define __i16 short __attribute__((__vector_size__(16)))
#define __i32 int __attribute__((__vector_size__(16)))
#define __i64 long long __attribute__((__vector_size__(16)))
#define __f32 float __attribute__((__vector_size__(16)))
#define __f64 double __attribute__((__vector_size__(16)))
#define __S8(lane) (signed char)(lane)
#define __U8(lane) (unsigned char)(lane)
#define __U16(lane) (unsigned short)(lane)
#define __CLAMP(value, low, high) ((value) < (low) ? (low) : (value) > (high) ? (high) : (value))

/* Lane __i of the result is an expression in the parameters __a and __b. */
#define __LANES(name, result, first, second, ...) \
    static inline result __builtin_ia32_##name(first __a, second __b) { \
        result __r; \
        for (int __i = 0; __i < (int)(sizeof __r / sizeof __r[0]); __i++) \
            __r[__i] = __VA_ARGS__; \
        return __r; \
    }

__LANES(psllwi128, __i16, __i16, unsigned, __b > 15 ? 0 : __U16(__a[__i]) << __b)
__LANES(pslldi128, __i32, __i32, unsigned, __b > 31 ? 0 : (unsigned)__a[__i] << __b)
__LANES(psllqi128, __i64, __i64, unsigned, __b > 63 ? 0 : (unsigned long long)__a[__i] << __b)
__LANES(psrlwi128, __i16, __i16, unsigned, __b > 15 ? 0 : __U16(__a[__i]) >> __b)
__LANES(psrldi128, __i32, __i32, unsigned, __b > 31 ? 0 : (unsigned)__a[__i] >> __b)
__LANES(psrlqi128, __i64, __i64, unsigned, __b > 63 ? 0 : (unsigned long long)__a[__i] >> __b)
__LANES(psrawi128, __i16, __i16, unsigned, __a[__i] >> (__b > 15 ? 15 : __b))
__LANES(psradi128, __i32, __i32, unsigned, __a[__i] >> (__b > 31 ? 31 : __b))

__LANES(pshufd, __i32, __i32, int, __a[__b >> 2 * __i & 3])
__LANES(pshuflw, __i16, __i16, int, __a[__i < 4 ? __b >> 2 * __i & 3 : __i])
__LANES(pshufhw, __i16, __i16, int, __a[__i < 4 ? __i : 4 + (__b >> 2 * (__i - 4) & 3)])
__LANES(pshufb128, __i8, __i8, __i8, __b[__i] & 128 ? 0 : __a[__b[__i] & 15])
__LANES(punpcklbw128, __i8, __i8, __i8, __i % 2 ? __b[__i / 2] : __a[__i / 2])
__LANES(punpcklwd128, __i16, __i16, __i16, __i % 2 ? __b[__i / 2] : __a[__i / 2])
__LANES(punpckldq128, __i32, __i32, __i32, __i % 2 ? __b[__i / 2] : __a[__i / 2])
__LANES(punpcklqdq128, __i64, __i64, __i64, __i ? __b[0] : __a[0])
__LANES(punpckhbw128, __i8, __i8, __i8, __i % 2 ? __b[8 + __i / 2] : __a[8 + __i / 2])
__LANES(punpckhwd128, __i16, __i16, __i16, __i % 2 ? __b[4 + __i / 2] : __a[4 + __i / 2])
__LANES(punpckhdq128, __i32, __i32, __i32, __i % 2 ? __b[2 + __i / 2] : __a[2 + __i / 2])
__LANES(punpckhqdq128, __i64, __i64, __i64, __i ? __b[1] : __a[1])
__LANES(packsswb128, __i8, __i16, __i16, __CLAMP(__i < 8 ? __a[__i] : __b[__i - 8], -128, 127))
__LANES(packuswb128, __i8, __i16, __i16, __CLAMP(__i < 8 ? __a[__i] : __b[__i - 8], 0, 255))
__LANES(packssdw128, __i16, __i32, __i32, __CLAMP(__i < 4 ? __a[__i] : __b[__i - 4], -32768, 32767))

__LANES(paddsb128, __i8, __i8, __i8, __CLAMP(__S8(__a[__i]) + __S8(__b[__i]), -128, 127))
__LANES(psubsb128, __i8, __i8, __i8, __CLAMP(__S8(__a[__i]) - __S8(__b[__i]), -128, 127))
__LANES(paddusb128, __i8, __i8, __i8, __CLAMP(__U8(__a[__i]) + __U8(__b[__i]), 0, 255))
__LANES(psubusb128, __i8, __i8, __i8, __CLAMP(__U8(__a[__i]) - __U8(__b[__i]), 0, 255))
__LANES(paddsw128, __i16, __i16, __i16, __CLAMP(__a[__i] + __b[__i], -32768, 32767))
__LANES(psubsw128, __i16, __i16, __i16, __CLAMP(__a[__i] - __b[__i], -32768, 32767))
__LANES(paddusw128, __i16, __i16, __i16, __CLAMP(__U16(__a[__i]) + __U16(__b[__i]), 0, 65535))
__LANES(psubusw128, __i16, __i16, __i16, __CLAMP(__U16(__a[__i]) - __U16(__b[__i]), 0, 65535))
__LANES(pavgb128, __i8, __i8, __i8, (__U8(__a[__i]) + __U8(__b[__i]) + 1) / 2)
__LANES(pavgw128, __i16, __i16, __i16, (__U16(__a[__i]) + __U16(__b[__i]) + 1) / 2)
__LANES(pmaxub128, __i8, __i8, __i8, __U8(__a[__i]) > __U8(__b[__i]) ? __a[__i] : __b[__i])
__LANES(pminub128, __i8, __i8, __i8, __U8(__a[__i]) < __U8(__b[__i]) ? __a[__i] : __b[__i])
__LANES(pmaxsw128, __i16, __i16, __i16, __a[__i] > __b[__i] ? __a[__i] : __b[__i])
__LANES(pminsw128, __i16, __i16, __i16, __a[__i] < __b[__i] ? __a[__i] : __b[__i])
__LANES(pandn128, __i64, __i64, __i64, ~__a[__i] & __b[__i])
__LANES(pmulhw128, __i16, __i16, __i16, __a[__i] * __b[__i] >> 16)
__LANES(pmulhuw128, __i16, __i16, __i16, (unsigned)__U16(__a[__i]) * __U16(__b[__i]) >> 16)
__LANES(pmuludq128, __i64, __i32, __i32, (unsigned long long)(unsigned)__a[2 * __i] * (unsigned)__b[2 * __i])
__LANES(pmaddwd128, __i32, __i16, __i16,
        (long long)__a[2 * __i] * __b[2 * __i] + (long long)__a[2 * __i + 1] * __b[2 * __i + 1])

/* These two count in bits, and move whole bytes. */
static inline __i64 __builtin_ia32_pslldqi128(__i64 __a, int __bits) {
    __i8 __bytes = (__i8)__a, __r;
    for (int __i = 0; __i < 16; __i++)
        __r[__i] = __i < __bits / 8 ? 0 : __bytes[__i - __bits / 8];
    return (__i64)__r;
}

static inline __i64 __builtin_ia32_psrldqi128(__i64 __a, int __bits) {
    __i8 __bytes = (__i8)__a, __r;
    for (int __i = 0; __i < 16; __i++)
        __r[__i] = __i + __bits / 8 > 15 ? 0 : __bytes[__i + __bits / 8];
    return (__i64)__r;
}

static inline __i64 __builtin_ia32_psadbw128(__i8 __a, __i8 __b) {
    __i64 __r = {0, 0};
    for (int __i = 0; __i < 16; __i++) {
        int __difference = __U8(__a[__i]) - __U8(__b[__i]);
        __r[__i / 8] += __difference < 0 ? -__difference : __difference;
    }
    return __r;
}

static inline int __builtin_ia32_pmovmskb128(__i8 __a) {
    int __mask = 0;
    for (int __i = 0; __i < 16; __i++)
        __mask |= __U8(__a[__i]) >> 7 << __i;
    return __mask;
}

#define __ONE_LANE(name, vector, lane) \
    static inline lane __builtin_ia32_vec_ext_##name(vector __a, int __lane) { return __a[__lane]; } \
    static inline vector __builtin_ia32_vec_set_##name(vector __a, lane __value, int __lane) { \
        __a[__lane] = __value; \
        return __a; \
    }

__ONE_LANE(v16qi, __i8, char)
__ONE_LANE(v8hi, __i16, short)
__ONE_LANE(v4si, __i32, int)
__ONE_LANE(v2di, __i64, long long)
__ONE_LANE(v4sf, __f32, float)

__LANES(movss, __f32, __f32, __f32, __i ? __a[__i] : __b[0])
__LANES(movlhps, __f32, __f32, __f32, __i < 2 ? __a[__i] : __b[__i - 2])
__LANES(movhlps, __f32, __f32, __f32, __i < 2 ? __b[__i + 2] : __a[__i])
__LANES(unpcklps, __f32, __f32, __f32, __i % 2 ? __b[__i / 2] : __a[__i / 2])
__LANES(unpckhps, __f32, __f32, __f32, __i % 2 ? __b[2 + __i / 2] : __a[2 + __i / 2])
__LANES(movsd, __f64, __f64, __f64, __i ? __a[__i] : __b[0])

static inline __f32 __builtin_ia32_shufps(__f32 __a, __f32 __b, int __from) {
    return (__f32){__a[__from & 3], __a[__from >> 2 & 3], __b[__from >> 4 & 3], __b[__from >> 6 & 3]};
}

static inline __f64 __builtin_ia32_shufpd(__f64 __a, __f64 __b, int __from) {
    return (__f64){__a[__from & 1], __b[__from >> 1 & 1]};
}

/* The top bit of a mask's lane decides whether that lane is loaded. Lanes that have no index are cleared. */
#define __OF(lane, count) lane __attribute__((__vector_size__(count * sizeof(lane))))
#define __GATHER(name, lane, bits, count, index, indices) \
    static inline __OF(lane, count) __builtin_ia32_gather##name(__OF(lane, count) __r, const void *__base, \
                                                                __OF(index, indices) __at, __OF(lane, count) __mask, \
                                                                int __scale) { \
        __OF(bits, count) __wanted = (__OF(bits, count))__mask; \
        for (int __i = 0; __i < count; __i++) { \
            lane __loaded = 0; \
            if (__i < indices && __wanted[__i] >= 0) \
                continue; \
            if (__i < indices) \
                __builtin_memcpy(&__loaded, (const char *)__base + (long long)__at[__i] * __scale, sizeof __loaded); \
            __r[__i] = __loaded; \
        } \
        return __r; \
    }
#define __GATHERS(kind, narrow, broad) \
    __GATHER(siv2d##kind, broad, long long, 2, int, 4) \
    __GATHER(siv4d##kind, broad, long long, 4, int, 4) \
    __GATHER(div2d##kind, broad, long long, 2, long long, 2) \
    __GATHER(div4d##kind, broad, long long, 4, long long, 4) \
    __GATHER(siv4s##kind, narrow, int, 4, int, 4) \
    __GATHER(siv8s##kind, narrow, int, 8, int, 8) \
    __GATHER(div4s##kind, narrow, int, 4, long long, 2) \
    __GATHER(div4s##kind##256, narrow, int, 4, long long, 4)

__GATHERS(i, int, long long)
__GATHERS(f, float, double)

static inline unsigned long long __builtin_ia32_bextr_u64(unsigned long long __a, unsigned long long __field) {
    unsigned __start = __field & 255, __length = __field >> 8 & 255;
    return __start > 63 ? 0 : __length > 63 ? __a >> __start : __a >> __start & ((1ULL << __length) - 1);
}

static inline unsigned __builtin_ia32_bextr_u32(unsigned __a, unsigned __field) {
    return __builtin_ia32_bextr_u64(__a, __field);
}

#define __ROTATIONS(suffix, type, bits) \
    static inline type __builtin_ia32_rol##suffix(type __a, int __by) { \
        return __a << (__by & (bits - 1)) | __a >> (-__by & (bits - 1)); \
    } \
    static inline type __builtin_ia32_ror##suffix(type __a, int __by) { \
        return __a >> (__by & (bits - 1)) | __a << (-__by & (bits - 1)); \
    }

__ROTATIONS(qi, unsigned char, 8)
__ROTATIONS(hi, unsigned short, 16)

static inline unsigned short __builtin_ia32_lzcnt_u16(unsigned short __a) { return __a ? __builtin_clz(__a) - 16 : 16; }

static inline void __builtin_ia32_ldmxcsr(unsigned __modes) { __asm__ __volatile__("ldmxcsr %0" : : "m"(__modes)); }

static inline unsigned __builtin_ia32_stmxcsr(void) {
    unsigned __modes;
    __asm__ __volatile__("stmxcsr %0" : "=m"(__modes));
    return __modes;
}

#define __wide int __attribute__((__vector_size__(32)))
__LANES(vextractf128_si256, __i32, __wide, int, __a[4 * (__b & 1) + __i])

static inline __wide __builtin_ia32_vinsertf128_si256(__wide __a, __i32 __b, int __half) {
    for (int __i = 0; __i < 4; __i++)
        __a[4 * (__half & 1) + __i] = __b[__i];
    return __a;
}

#undef __i8
#undef __i16
#undef __i32
#undef __i64
#undef __f32
#undef __f64
#undef __S8
#undef __U8
#undef __U16
#undef __CLAMP
#undef __LANES
#undef __ONE_LANE
#undef __OF
#undef __GATHER
#undef __GATHERS
#undef __ROTATIONS
#undef __wide
#endif
