/* The built-ins that plain C can say. Every unit starts with this text, and keeps only what it names. */

#define __builtin_FILE() ((const char *)__FILE__)
#define __builtin_LINE() __LINE__

/* It multiplies in libgcc's order, so that it rounds alike. */
#define __XLATE_POWI(name, type) \
    static inline type name(type __base, int __exponent) { \
        unsigned __rest = __exponent < 0 ? -(unsigned)__exponent : (unsigned)__exponent; \
        type __result = __rest % 2 ? __base : 1; \
        for (__rest /= 2; __rest != 0; __rest /= 2) { \
            __base *= __base; \
            if (__rest % 2) \
                __result *= __base; \
        } \
        return __exponent < 0 ? 1 / __result : __result; \
    }
__XLATE_POWI(__builtin_powif, float)
__XLATE_POWI(__builtin_powi, double)
__XLATE_POWI(__builtin_powil, long double)
#undef __XLATE_POWI

#define __XLATE_CARRY(name, type, step) \
    static inline type name(type __a, type __b, type __carry, type *__carry_out) { \
        type __result; \
        _Bool __first = step(__a, __b, &__result); \
        _Bool __second = step(__result, __carry, &__result); \
        *__carry_out = __first || __second; \
        return __result; \
    }
__XLATE_CARRY(__builtin_addc, unsigned, __builtin_add_overflow)
__XLATE_CARRY(__builtin_addcl, unsigned long, __builtin_add_overflow)
__XLATE_CARRY(__builtin_addcll, unsigned long long, __builtin_add_overflow)
__XLATE_CARRY(__builtin_subc, unsigned, __builtin_sub_overflow)
__XLATE_CARRY(__builtin_subcl, unsigned long, __builtin_sub_overflow)
__XLATE_CARRY(__builtin_subcll, unsigned long long, __builtin_sub_overflow)
#undef __XLATE_CARRY

static inline unsigned __int128 __builtin_bswap128(unsigned __int128 __value) {
    return (unsigned __int128)__builtin_bswap64(__value) << 64 | __builtin_bswap64(__value >> 64);
}

#if defined __x86_64__ || defined __i386__
static inline void __builtin_cpu_init(void) {}
static inline void __builtin_ia32_pause(void) { __asm__ __volatile__("pause" : : : "memory"); }
static inline int __builtin_ia32_bsrsi(int __value) { return 31 - __builtin_clz(__value); }
static inline long long __builtin_ia32_bsrdi(long long __value) { return 63 - __builtin_clzll(__value); }

static inline unsigned long long __builtin_ia32_rdtsc(void) {
    unsigned __low, __high;
    __asm__ __volatile__("rdtsc" : "=a"(__low), "=d"(__high));
    return (unsigned long long)__high << 32 | __low;
}

/* The parser turns the name of a feature into these arguments. cpuid is slow, so each thread asks it once. */
static inline int __builtin_cpu_supports(int __leaf, int __register, int __bit, int __state) {
    static _Thread_local unsigned __basic[4], __extended[4], __saved, __known;
    if (!__known) {
        unsigned __highest, __b, __c, __d;
        __asm__("cpuid" : "=a"(__highest), "=b"(__b), "=c"(__c), "=d"(__d) : "0"(0), "2"(0));
        __asm__("cpuid" : "=a"(__basic[0]), "=b"(__basic[1]), "=c"(__basic[2]), "=d"(__basic[3]) : "0"(1), "2"(0));
        if (__highest >= 7)
            __asm__("cpuid" : "=a"(__extended[0]), "=b"(__extended[1]), "=c"(__extended[2]), "=d"(__extended[3])
                    : "0"(7), "2"(0));
        if (__basic[2] >> 27 & 1)
            __asm__ __volatile__("xgetbv" : "=a"(__saved), "=d"(__d) : "c"(0));
        __known = 1;
    }
    return ((__leaf == 1 ? __basic : __extended)[__register] >> __bit & 1) && (__saved & __state) == __state;
}
#endif

#ifdef __aarch64__
#define __Int8x8_t signed char __attribute__((__vector_size__(8)))
#define __Int8x16_t signed char __attribute__((__vector_size__(16)))
#define __Int16x4_t short __attribute__((__vector_size__(8)))
#define __Int16x8_t short __attribute__((__vector_size__(16)))
#define __Int32x2_t int __attribute__((__vector_size__(8)))
#define __Int32x4_t int __attribute__((__vector_size__(16)))
#define __Int64x1_t long __attribute__((__vector_size__(8)))
#define __Int64x2_t long __attribute__((__vector_size__(16)))
#define __Uint8x8_t unsigned char __attribute__((__vector_size__(8)))
#define __Uint8x16_t unsigned char __attribute__((__vector_size__(16)))
#define __Uint16x4_t unsigned short __attribute__((__vector_size__(8)))
#define __Uint16x8_t unsigned short __attribute__((__vector_size__(16)))
#define __Uint32x2_t unsigned __attribute__((__vector_size__(8)))
#define __Uint32x4_t unsigned __attribute__((__vector_size__(16)))
#define __Uint64x1_t unsigned long __attribute__((__vector_size__(8)))
#define __Uint64x2_t unsigned long __attribute__((__vector_size__(16)))
#define __Float32x2_t float __attribute__((__vector_size__(8)))
#define __Float32x4_t float __attribute__((__vector_size__(16)))
#define __Float64x1_t double __attribute__((__vector_size__(8)))
#define __Float64x2_t double __attribute__((__vector_size__(16)))
#endif
