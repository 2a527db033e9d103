/* The built-ins that plain C can say. Every unit starts with this text, and keeps only what it names. */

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
