/* The built-ins behind the integer intrinsics of SSE2, lane by lane, for the targets that have no intrinsics. */
#if defined __x86_64__ || defined __i386__
#define __i8 char __attribute__((__vector_size__(16)))
#define __i16 short __attribute__((__vector_size__(16)))
#define __i32 int __attribute__((__vector_size__(16)))
#define __i64 long long __attribute__((__vector_size__(16)))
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

static inline __i16 __builtin_ia32_vec_set_v8hi(__i16 __a, int __value, int __lane) {
    __a[__lane] = __value;
    return __a;
}

static inline short __builtin_ia32_vec_ext_v8hi(__i16 __a, int __lane) { return __a[__lane]; }
static inline int __builtin_ia32_vec_ext_v4si(__i32 __a, int __lane) { return __a[__lane]; }
static inline long long __builtin_ia32_vec_ext_v2di(__i64 __a, int __lane) { return __a[__lane]; }

#undef __i8
#undef __i16
#undef __i32
#undef __i64
#undef __S8
#undef __U8
#undef __U16
#undef __CLAMP
#undef __LANES
#endif
