/* Each line of output says which way a condition went. */
#define ONE 1
#define IS(x) defined(x)
#define HAS_ONE defined ONE
#if -1 < 0u
a
#elif -1 >> 70 == -1 && (1 << 63) < 0 && 1 << -1 == 0 && -7 / 2 == -3 && -7 % 2 == -1
b
#endif
#if 0 && 1 / 0 || (1 ? 2 : 1 / 0) == 2 && (0 ? 1u : -1) > 0 && (1, 0) == 0
c
#endif
#if '\377' < 0 && 'ab' == 0x6162 && L'\xffff' > 0 && '\n' == 10 && '\'' == 39
d
#endif
#if 0xffffffffffffffff > 0 && 010 == 8 && 0b11 == 3 && 1LL + 1ul == 2 && !UNKNOWN && ~0 == -1
e
#endif
#if HAS_ONE && !IS(NOTHING) && defined __has_include && defined(__FILE__)
f
#endif
#if 0
don't mind "this
#bogus
#if 1 +
#endif
#elif 1
g
#elif 1 / 0
#else
#endif
#define HEADER <stddef.h>
#if __has_include(<stdio.h>) && !__has_include("absent.h") && __has_include(HEADER) && !__has_include(<linux>)
h
#endif
#if __has_attribute(__packed__) && !__has_attribute(musttail) && __has_builtin(__builtin_expect)
__has_c_attribute(nodiscard) __has_attribute(fallthrough) __has_c_attribute(packed) __has_builtin(__builtin_assume)
#endif
#include HEADER
#define NAME(x) #x
#include NAME(inc/once.h)
#include "inc/../inc/once.h"
#include <chain.h>
"what??!" __BASE_FILE__
